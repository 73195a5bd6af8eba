# The HTTP service, with its model inside. It needs the network only to build.
# It starts only with a token, or with --open after the image's name.
#   docker build -t corefsieve . && docker run --rm -e COREFSIEVE_TOKEN -p 127.0.0.1:8000:8000 corefsieve
FROM python:3.11-slim
ENV XDG_CACHE_HOME=/opt/models OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
COPY pyproject.toml setup.cfg README.md LICENSE /source/
COPY corefsieve /source/corefsieve
RUN pip install --no-cache-dir "/source[server]" && rm -r /source \
    && corefsieve download && chmod -R a+rX /opt/models \
    && useradd --system --uid 10001 corefsieve
ENV COREFSIEVE_OFFLINE=1
USER 10001
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health')"]
ENTRYPOINT ["corefsieve", "serve", "--host", "0.0.0.0"]
