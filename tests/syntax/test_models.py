import hashlib
import io
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import spacy

import corefsieve
from corefsieve.syntax import models

FAILURES = {}


@pytest.fixture
def empty_machine(monkeypatch, tmp_path):
    """No installed model, no cache and no conda, and a wheel on a loopback server."""
    with zipfile.ZipFile(wheel := io.BytesIO(), "w") as archive:
        archive.writestr(f"{models.NAME}/{models.RELEASE}/config.cfg", "[nlp]")
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(503 if len(asked) <= FAILURES.get("first", 0) else 200)
            self.end_headers()
            self.wfile.write(wheel.getvalue())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setattr(models, "WHEEL_URL", f"http://127.0.0.1:{server.server_port}/m.whl")
        monkeypatch.setattr(models, "WHEEL_SHA256", hashlib.sha256(wheel.getvalue()).hexdigest())
        monkeypatch.setattr(models, "find_spec", lambda _: None)
        monkeypatch.setattr(models, "_PAUSE_SECONDS", 0)
        monkeypatch.setattr(models, "CONDA_PROGRAMS", ())
        monkeypatch.setattr("pooch.os_cache", lambda _: tmp_path)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("COREFSIEVE_OFFLINE", raising=False)
        yield asked
        server.shutdown()


def test_model_is_fetched_once_with_one_line(empty_machine, capsys):
    first, second = models.stock_model(), models.stock_model()

    assert first == second
    assert (first / "config.cfg").read_text() == "[nlp]"
    assert len(empty_machine) == len(capsys.readouterr().err.splitlines()) == 1


def test_several_may_fetch_at_once(empty_machine, tmp_path):
    with ThreadPoolExecutor(4) as pool:
        folders = set(pool.map(lambda _: models.stock_model(), range(4)))

    assert folders == set(tmp_path.iterdir()) == {tmp_path / models.RELEASE}


def test_a_wrong_checksum_leaves_nothing(empty_machine, monkeypatch, tmp_path):
    monkeypatch.setattr(models, "WHEEL_SHA256", "0" * 64)

    with pytest.raises(corefsieve.ModelError, match=r"wrong SHA-256.*corefsieve download"):
        models.stock_model()
    assert list(tmp_path.iterdir()) == []


def test_a_failed_download_is_tried_again(empty_machine, monkeypatch):
    monkeypatch.setitem(FAILURES, "first", 2)

    assert (models.stock_model() / "config.cfg").is_file()
    assert len(empty_machine) == 3


@pytest.mark.parametrize("left", ["config.cfg", "meta.json"])
def test_download_repairs_a_damaged_cache(empty_machine, cli, tmp_path, left):
    (folder := tmp_path / models.RELEASE).mkdir()
    (folder / left).write_text("damaged")

    assert cli("download").status == 0
    assert [path.read_text() for path in folder.iterdir()] == ["[nlp]"]


def test_another_model_keeps_its_attribute_ruler(tmp_path):
    nlp = spacy.load(models.stock_model(), exclude=["ner", "lemmatizer"])
    nlp.get_pipe("attribute_ruler").add([[{"LOWER": "aspirin"}]], {"TAG": "NNP"})
    nlp.to_disk(tmp_path)

    assert corefsieve.Resolver(model=str(tmp_path)).parse("We took aspirin.").tokens[2].tag == "NNP"


def test_offline_asks_nothing(empty_machine, monkeypatch):
    monkeypatch.setenv("COREFSIEVE_OFFLINE", "1")

    with pytest.raises(corefsieve.ModelError, match="COREFSIEVE_OFFLINE"):
        models.stock_model()
    assert empty_machine == []


def test_an_unknown_model_is_named():
    with pytest.raises(corefsieve.ModelError, match="no_such_model"):
        corefsieve.resolve("Ada left.", model="no_such_model")
