"""The main job of the base install and of each extra: python main_jobs.py NAME..."""

import json
import subprocess
import sys
from pathlib import Path
from urllib.request import Request, urlopen
from zipfile import ZipFile

TEXT, REWRITTEN = "Ada Byron left. She was tired.", "Ada Byron left. Ada Byron was tired."
PROGRAM = [sys.executable, "-m", "corefsieve"]


def command(*arguments):
    return subprocess.run(
        [*PROGRAM, *arguments], check=True, stdout=subprocess.PIPE
    ).stdout.decode()


def rewrites(*options):
    assert command("rewrite", "--text", TEXT, *options).strip() == REWRITTEN


def base():
    rewrites("--fast")
    rewrites()
    assert "NP" in command("explain", "--text", TEXT, "--sieves", "hobbs", "--mention", "She")
    assert "<html" in command("explain", "--text", TEXT, "--format", "html")
    Path("a.ptb").write_text("(S (NP (NNP Ann)) (VP (VBD lost) (NP (PRP$ her) (NNS keys))))")
    assert "Ann | her" in command("resolve", "a.ptb", "--syntax", "gold", "--sieves", "hobbs")
    assert "[weights.it]" in command("scheme", "ontonotes")


def server():
    with subprocess.Popen([*PROGRAM, "serve", "--port", "0"], stderr=subprocess.PIPE) as service:
        try:
            url = next(line for line in service.stderr if b"serving on" in line).split()[-1]
            body, headers = (
                json.dumps({"text": TEXT}).encode(),
                {"Content-Type": "application/json"},
            )
            with urlopen(Request(f"{url.decode()}/rewrite", body, headers)) as answer:
                assert json.load(answer)["text"] == REWRITTEN
        finally:
            service.terminate()


def cluster():
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=1, **options) as workers:
        rewrites("--scheduler", workers.scheduler_address)


def documents():
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    body = f'<document xmlns="{namespace}"><body><p><r><t>{TEXT}</t></r></p></body></document>'
    with ZipFile("a.docx", "w") as archive:
        archive.writestr("word/document.xml", body)
    Path("a.pdf").write_text(
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        "2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        "3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R"
        "/Resources<</Font<</F<</Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n"
        f"4 0 obj<</Length 0>>stream\nBT /F 12 Tf 50 400 Td ({TEXT}) Tj ET\nendstream endobj\n"
        "trailer\n<</Root 1 0 R>>\n"
    )
    assert command("rewrite", "a.docx").strip() == command("rewrite", "a.pdf").strip() == REWRITTEN


def parquet():
    from pyarrow.parquet import read_table

    command("resolve", "--text", TEXT, "--output", "a.parquet")
    assert read_table("a.parquet")["text"].to_pylist() == [TEXT]


def learn():
    words = [["Tom", "met", "Sam", "."], ["He", "left", "."]]
    record = {"sentences": words, "clusters": [[[0, 0], [4, 4]]]}
    lines = (json.dumps(record | {"doc_key": str(number)}) for number in range(30))
    Path("a.jsonlines").write_text("\n".join(lines))
    command("train", "a.jsonlines", "--output", "trained")
    rewrites("--reranker", "trained")


def neural():
    rewrites("--reranker", "neural")
    rewrites("--reranker", "neural-large")


def transformers():
    rewrites("--reranker", "masked-lm:distilbert/distilbert-base-uncased")


def langchain():
    from langchain_core.documents import Document

    from corefsieve.integrations.langchain import CoreferenceTransformer

    (document,) = CoreferenceTransformer().transform_documents([Document(TEXT)])
    assert document.page_content == REWRITTEN


def llamaindex():
    from llama_index.core import Document

    from corefsieve.integrations.llamaindex import CoreferenceTransform

    (node,) = CoreferenceTransform()([Document(text=TEXT)])
    assert node.get_content() == REWRITTEN


if __name__ == "__main__":
    for name in sys.argv[1:]:
        globals()[name]()
        print(f"{Path(sys.prefix).name}: the main job of '{name}' works", flush=True)
