import asyncio
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path

import pytest

from tests.corpus.stand_ins import Obedient, wait_for

pytest.importorskip("fastapi_offline")
uvicorn = pytest.importorskip("uvicorn")
httpx = pytest.importorskip("httpx")

from fastapi import FastAPI  # noqa: E402
from fastapi.testclient import TestClient  # noqa: E402

from corefsieve.integrations.service import backend, create_app, guard, messages, server  # noqa: E402
from corefsieve.integrations.service.explained import Explained  # noqa: E402

TEXT = "Ada lost her keys."
BEARER = {"Authorization": "Bearer sesame"}


@pytest.fixture(scope="module")
def served():
    """The real command, on a free loopback port."""
    environment = {"PYTHONPATH": str(Path(__file__).parents[2]), "COREFSIEVE_TOKEN": "sesame"}
    command = [sys.executable, "-m", "corefsieve", "serve", "--port", "0", "--max-body", "5000"]
    with subprocess.Popen(
        command, env=os.environ | environment, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            url = next(line for line in process.stderr if "serving on" in line).split()[-1]
            assert url.startswith("http://127.0.0.1:")
            with httpx.Client(base_url=url, headers=BEARER, timeout=60, trust_env=False) as client:
                yield client
        finally:
            process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()


@pytest.fixture
def narrow():
    """One worker, and no place to wait."""
    with TestClient(create_app(Obedient(), queue=0)) as client:
        yield client


@pytest.fixture
def address(monkeypatch):
    """A real server in this process, with one worker and one place to wait."""
    running = []
    real = uvicorn.Server
    monkeypatch.setattr(uvicorn, "Server", lambda c: running.append(real(c)) or running[0])
    with server.listen("127.0.0.1", 0) as listener:
        app = create_app(Obedient(), queue=1)
        thread = threading.Thread(target=server.serve, args=(app, listener, lambda: None))
        thread.start()
        wait_for(lambda: running)
        yield listener.getsockname()
        running[0].should_exit = True
        thread.join()


def send(address, text):
    """Post a text, and return the connection without waiting for the answer."""
    body = json.dumps({"text": text})
    connection = socket.create_connection(address, timeout=60)
    head = f"Host: test\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
    connection.sendall(f"POST /resolve HTTP/1.1\r\n{head}\r\n\r\n{body}".encode())
    return connection


def status_of(address, text):
    with send(address, text) as connection:
        return int(connection.recv(100).split()[1])


def test_resolve_answers_as_the_openapi_document_says(served):
    answer = served.post("/resolve", json={"id": 7, "text": TEXT}).json()

    assert [m["text"] for m in answer["clusters"][0]["mentions"]] == ["Ada", "her"]
    assert answer["id"] == 7
    assert (
        messages.Resolved(**answer).model_dump(mode="json", exclude_unset=True).keys()
        == answer.keys()
    )
    assert {"/resolve", "/rewrite", "/health"} <= set(served.get("/openapi.json").json()["paths"])


def test_rewrite_takes_options(served):
    body = {"text": TEXT, "threshold": 0, "names": {"Ada": "Ms Byron"}}
    answer = served.post("/rewrite", json=body).json()

    assert "lost Ms Byron's keys" in answer["text"]
    assert messages.Rewritten(**answer).model_dump(mode="json", exclude_unset=True) == answer


@pytest.mark.parametrize("route", ["/rewrite", "/chunks"])
def test_a_name_that_matches_nothing_is_told_to_the_caller(served, route):
    answer = served.post(route, json={"text": TEXT, "only": ["Zed"]}).json()

    assert answer["warnings"] == ["'Zed' matches nothing in the text"]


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


def test_work_stops_when_its_client_hangs_up(address, tmp_path, monkeypatch):
    monkeypatch.setattr(backend, "GRACE_SECONDS", 0.05)
    running, waiting = tmp_path / "running", tmp_path / "waiting"
    with send(address, f"wait {running}"):
        wait_for(running.exists)
        with send(address, f"wait {waiting}"):
            assert status_of(address, "") == 503
        with send(address, "") as next_in_line:
            assert status_of(address, "") == 503
            running.unlink()
            assert b" 200 " in next_in_line.recv(100)
    assert not waiting.exists()

    endless = tmp_path / "endless"
    with send(address, f"wait {endless}"):
        wait_for(endless.exists)
    assert status_of(address, "") == 200
    with pytest.raises(ProcessLookupError):
        os.kill(int(endless.read_text()), 0)


def test_slow_headers_are_cut_off_and_slow_work_is_not(address, tmp_path, monkeypatch):
    monkeypatch.setattr(server, "HEADER_SECONDS", 0.5)
    whole, half = b"GET /health HTTP/1.1\r\nHost: test\r\n\r\n", b"POST /resolve HTTP/1.1\r\nHo"
    flag, heard = tmp_path / "flag", []
    with send(address, f"wait {flag}") as slow:
        for sent in (b"", half, whole + half):
            with socket.create_connection(address, timeout=60) as connection:
                connection.sendall(sent)
                answers = connection.makefile("rb").read().split(b"HTTP/1.1 ")[1:]
            heard.append([int(answer[:3]) for answer in answers])
        wait_for(flag.exists)
        flag.unlink()

        assert b" 200 " in slow.recv(100)
    assert heard == [[], [408], [200, 408]]


@pytest.mark.parametrize("route", ["/health", "/"])
def test_head_is_answered(served, route):
    answer = served.head(route)

    assert (answer.status_code, answer.content) == (200, b"")


def test_mounted_in_another_application():
    outer, inner = FastAPI(), create_app(Obedient(), token="sesame")
    outer.mount("/coref", inner)
    with TestClient(outer) as client:
        answer = client.post("/coref/resolve", json={"text": "fine"}, headers=BEARER)
        stranger = client.post("/coref/resolve", json={"text": "fine"})
        docs = client.get("/coref/docs").text
    inner.state.workers.close()

    assert (answer.json()["text"], stranger.status_code) == ("fine", 401)
    assert "/coref/openapi.json" in docs


def test_openapi_lists_every_status_and_the_shape_of_every_answer(served):
    paths = served.get("/openapi.json").json()["paths"]
    unreadable = served.post(
        "/resolve", content=b'{"text": "\xe9"}', headers={"Content-Type": "application/json"}
    )

    assert unreadable.status_code == 400
    for answers in (path["post"]["responses"] for path in paths.values() if "post" in path):
        assert set(answers) == {"200", "400", "401", "403", "408", "413", "422", "503"}
        assert all("$ref" in a["content"]["application/json"]["schema"] for a in answers.values())


def test_explain_answers_as_the_openapi_document_says(served):
    answer = served.post("/explain", json={"text": "Tom met Sam and Ada. He left."}).json()

    assert any(mention.decisions for mention in Explained(**answer).mentions)


def test_docs_page_works_with_no_internet(served):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (program := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    home, outside = str(served.base_url).rstrip("/"), []

    def only_home(route):
        if route.request.url.startswith(f"{home}/"):
            route.continue_()
        else:
            outside.append(route.request.url)
            route.abort()

    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=program).new_page()
        page.set_default_timeout(90_000)
        page.route("**/*", only_home)
        page.goto(f"{home}/docs")
        page.locator(".opblock-summary", has_text="/health").click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()

        assert '"ok"' in page.locator(".live-responses-table").inner_text()
    assert outside == []


class Unbound:
    """Stands in for a listener, so that no test opens a port to other machines."""

    def __init__(self, host):
        self.getsockname = lambda: (host, 8000)


@pytest.fixture
def started(cli, monkeypatch):
    """Run the command up to where it would serve. Gives its run, and a client if it got there."""
    monkeypatch.delenv("COREFSIEVE_TOKEN", raising=False)

    def start(*options):
        apps = []
        monkeypatch.setattr(server, "serve", lambda app, *_: apps.append(app))
        run = cli("serve", "--port", 0, *options)
        return run, TestClient(apps[0], "http://127.0.0.1:8000") if apps else None

    return start


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "LocalHost:8000"}, 200),
        ({"Host": "[::1]:8000", "Origin": "http://[::1]:8000"}, 200),
        ({"Host": "other.test:8000", "Origin": "http://other.test:8000"}, 400),
        ({"Host": "localhost.other.test"}, 400),
        ({"Origin": "http://other.test"}, 403),
        ({"Origin": "http://127.0.0.1:3000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_on_loopback_other_sites_are_refused(started, headers, status):
    _, client = started()

    assert client.get("/health", headers=headers).status_code == status
    assert client.post("/resolve", headers=headers).status_code == {200: 422}.get(status, status)


def test_a_link_from_another_site_opens_the_playground(served):
    assert served.get("/", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


@pytest.mark.parametrize("name", ["Proxy.test", "https://proxy.test:8443/"])
def test_a_proxys_name_can_be_allowed(started, name):
    _, client = started("--allow-host", name)
    sent = [{"Host": "proxy.test"}, {"Origin": "https://proxy.test"}, {"Host": "other.test"}]

    assert [client.get("/health", headers=each).status_code for each in sent] == [200, 200, 400]


def test_another_address_needs_a_token_or_to_be_open_on_purpose(started, monkeypatch):
    monkeypatch.setattr(server, "listen", lambda host, port: nullcontext(Unbound(host)))
    named = {"Host": "service.test"}
    run, client = started("--host", "0.0.0.0")

    assert (run.status, client) == (2, None)
    assert "set COREFSIEVE_TOKEN, or give --open" in run.err
    for option, status in ("--open", 422), ("--token=sesame", 401):
        _, client = started("--host", "0.0.0.0", option)
        assert client.post("/resolve", headers=named).status_code == status


@pytest.mark.parametrize("token", ["", " "])
def test_an_empty_token_is_an_error(started, monkeypatch, token):
    runs = [started("--token", token)[0]]
    monkeypatch.setenv("COREFSIEVE_TOKEN", token)
    runs += [started()[0], started("--open")[0]]

    assert all(run.status == 2 and "token is empty" in run.err for run in runs)


def test_busy_port_gets_one_message(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, err = cli("serve", "--port", taken.getsockname()[1])

    assert (status, err.count("\n")) == (2, 1)
    assert "cannot listen" in err
