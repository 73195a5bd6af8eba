import asyncio
import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from corefsieve.errors import SettingError
from tests.corpus.stand_ins import Obedient, wait_for

pytest.importorskip("fastapi")
pytest.importorskip("uvicorn")
httpx = pytest.importorskip("httpx")

from fastapi.testclient import TestClient  # noqa: E402

from corefsieve.integrations.service import create_app, guard, messages  # noqa: E402

TEXT = "Ada lost her keys."
BEARER = {"Authorization": "Bearer sesame"}


@pytest.fixture(scope="module")
def served():
    """The real command, on a free loopback port."""
    environment = {"PYTHONPATH": str(Path(__file__).parents[2]), "COREFSIEVE_TOKEN": "sesame"}
    command = [sys.executable, "-m", "corefsieve", "serve", "--port", "0", "--max-body", "5000"]
    with subprocess.Popen(
        command, env=os.environ | environment, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            url = next(line for line in server.stderr if "serving on" in line).split()[-1]
            assert url.startswith("http://127.0.0.1:")
            with httpx.Client(base_url=url, headers=BEARER, timeout=60, trust_env=False) as client:
                yield client
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.stderr.read()


@pytest.fixture
def narrow():
    """One worker, and no place to wait."""
    with TestClient(create_app(Obedient(), queue=0)) as client:
        yield client


def test_resolve_answers_as_the_openapi_document_says(served):
    answer = served.post("/resolve", json={"id": 7, "text": TEXT}).json()

    assert [m["text"] for m in answer["clusters"][0]["mentions"]] == ["Ada", "her"]
    assert answer["id"] == 7
    assert messages.Resolved(**answer).model_dump(mode="json") == answer
    assert {"/resolve", "/rewrite", "/health"} <= set(served.get("/openapi.json").json()["paths"])


def test_rewrite_takes_options(served):
    body = {"text": TEXT, "threshold": 0, "names": {"Ada": "Ms Byron"}}
    answer = served.post("/rewrite", json=body).json()

    assert "lost Ms Byron's keys" in answer["text"]
    assert messages.Rewritten(**answer).model_dump(mode="json") == answer


@pytest.mark.parametrize("text", ["", "Ada \ud800 left."])
def test_odd_text_comes_back_whole(served, text):
    body = '{"text": "' + text.encode("unicode_escape").decode() + '"}'
    answer = served.post("/resolve", content=body, headers={"Content-Type": "application/json"})

    assert answer.json()["text"] == text


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer sesam", "Basic sesame", b"Bearer \xe9"])
def test_work_needs_the_token_and_health_does_not(served, header):
    headers = {"Authorization": header}

    assert served.post("/resolve", json={"text": TEXT}, headers=headers).status_code == 401
    assert served.get("/health", headers=headers).json()["status"] == "ok"


BAD_BODIES = {
    "broken": ("/resolve", '{"text": ', "broken JSON"),
    "no object": ("/resolve", "[]", "send a JSON object"),
    "no text": ("/resolve", "{}", "text: Field required"),
    "a number": ("/resolve", '{"text": 1}', "text: "),
    "a model": ("/resolve", '{"text": "", "model": "other"}', "model: Extra inputs"),
    "a scheme file": ("/rewrite", '{"text": "", "scheme": "mine.toml"}', "scheme: Extra inputs"),
    "unknown kind": ("/rewrite", '{"text": "", "kinds": "verbs"}', "unknown kind"),
    "not a number": ("/rewrite", '{"text": "", "threshold": NaN}', "threshold: "),
}


@pytest.mark.parametrize(("route", "body", "cause"), BAD_BODIES.values(), ids=BAD_BODIES)
def test_bad_body_names_its_fault(served, route, body, cause):
    answer = served.post(route, content=body, headers={"Content-Type": "application/json"})

    assert answer.status_code == 422
    assert cause in answer.json()["detail"]


@pytest.mark.parametrize("body", [b" " * 5001, [b" " * 3000] * 2], ids=["declared", "chunked"])
def test_large_body_is_refused(served, body):
    assert served.post("/resolve", content=body).status_code == 413


def test_long_document_fills_the_queue_but_not_the_health_route(narrow, tmp_path):
    flag = tmp_path / "flag"
    with ThreadPoolExecutor(1) as background:
        slow = background.submit(narrow.post, "/resolve", json={"text": f"wait {flag}"})
        wait_for(flag.exists)
        health, refused = narrow.get("/health"), narrow.post("/resolve", json={"text": ""})
        flag.unlink()

    assert [health.status_code, refused.status_code, slow.result().status_code] == [200, 503, 200]
    assert refused.headers["Retry-After"]
    assert narrow.post("/resolve", json={"text": ""}).status_code == 200


def test_dead_worker_fails_one_request_and_is_replaced(narrow):
    answers = [narrow.post("/resolve", json={"text": text}) for text in ("die", "fine")]

    assert [answer.status_code for answer in answers] == [503, 200]


def test_body_that_never_comes_gives_its_place_back(monkeypatch):
    monkeypatch.setattr(guard, "BODY_SECONDS", 0.01)
    checked = guard.Guard(None, token=None, places=1, max_body=100)
    sent = []

    async def send(message):
        sent.append(message.get("status"))

    for _ in range(2):
        scope = {"type": "http", "method": "POST", "headers": []}
        asyncio.run(checked(scope, lambda: asyncio.sleep(60), send))

    assert sent == [408, None, 408, None]


def test_empty_token_is_refused():
    with pytest.raises(SettingError, match="token is empty"):
        create_app(Obedient(), token="")


def test_busy_port_gets_one_message(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, err = cli("serve", "--port", taken.getsockname()[1])

    assert (status, err.count("\n")) == (2, 1)
    assert "cannot listen" in err
