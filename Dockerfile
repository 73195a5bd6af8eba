# The HTTP service, which needs the network only to build.
# It starts only with a token, or with --open after the image's name.
#   docker build -t corefsieve . && docker run --rm -e COREFSIEVE_TOKEN -p 127.0.0.1:8000:8000 corefsieve
FROM python:3.11-slim
ENV OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 COREFSIEVE_OFFLINE=1
COPY pyproject.toml setup.cfg README.md LICENSE /source/
COPY corefsieve /source/corefsieve
RUN pip install --no-cache-dir "/source[server]" && rm -r /source \
    && useradd --system --uid 10001 corefsieve
USER 10001
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health')"]
ENTRYPOINT ["corefsieve", "serve", "--host", "0.0.0.0"]
