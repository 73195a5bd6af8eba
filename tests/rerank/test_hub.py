"""The real client of the model hub, against a small stand-in for the hub on loopback."""

import threading
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from corefsieve import ModelError
from corefsieve.rerank import encoder, hub, load_reranker, pretrained

constants = pytest.importorskip("huggingface_hub.constants")
pytest.importorskip("onnxruntime")

SAMPLE = Path(__file__).parents[1] / "samples/reranker-version-1-neural"
ENCODER = "Xenova/all-MiniLM-L6-v2"
PINNED = hub.REVISIONS[ENCODER]
NAMES = ("tokenizer.json", encoder.GRAPHS[0])


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        body = self.server.files.get(self.path)
        status, code = self.server.refusal or ((200, "") if body else (404, "EntryNotFound"))
        self.send_response(status)
        self.send_header("X-Error-Code", code)
        self.send_header("X-Repo-Commit", PINNED)
        self.send_header("ETag", sha256(body or b"").hexdigest())
        self.send_header("Content-Length", len(body or b""))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        if self.path in self.server.files:
            self.server.sent.append(self.path)
            self.wfile.write(self.server.files[self.path])

    def log_message(self, *_):
        pass


@pytest.fixture
def served(monkeypatch, tmp_path):
    """An empty cache, and a hub that has the encoder at its pinned commit only."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.refusal, server.sent = None, []
        server.files = {
            f"/{ENCODER}/{PINNED}/{name}": hub.fetch(ENCODER, name).read_bytes() for name in NAMES
        }
        monkeypatch.setattr(constants, "ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        address = constants.ENDPOINT + "/{repo_id}/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", address)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        encoder._load.cache_clear()
        yield server
        server.shutdown()


def download():
    encoder._load.cache_clear()
    load_reranker(SAMPLE).download()


def test_every_stock_model_is_pinned():
    defaults = {pretrained.MaskedLanguageModel.default, pretrained.QuestionAnswering.default}

    assert defaults | {ENCODER, load_reranker("neural-large").encoder} == set(hub.REVISIONS)


def test_download_leaves_sound_files_and_fetches_damaged_ones_again(served):
    download()
    graph = hub.fetch(ENCODER, NAMES[1])
    whole = graph.read_bytes()
    # Another program's file, under a name that is no hash of it.
    (blob := Path(graph.resolve().parent, "0" * 64)).write_text("theirs")
    (theirs := graph.with_name("other.onnx")).symlink_to(blob)
    download()

    assert len(served.sent) == 2
    graph.write_bytes(whole[:1000])
    download()
    assert (graph.read_bytes() == whole, theirs.read_text()) == (True, "theirs")


@pytest.mark.parametrize(
    ("refusal", "cause"),
    [
        ((407, ""), "network failed: .*407"),
        ((404, "RepoNotFound"), "no such model"),
        ((404, "EntryNotFound"), "has no tokenizer.json"),
    ],
)
def test_a_failure_names_its_true_cause(served, refusal, cause):
    served.refusal = refusal

    with pytest.raises(ModelError, match=cause):
        download()
