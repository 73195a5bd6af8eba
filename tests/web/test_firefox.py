"""The pages in Firefox, driven with real key presses through WebDriver BiDi."""

import json
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

import corefsieve

pytest.importorskip("fastapi")
client = pytest.importorskip("websockets.sync.client")
pytestmark = pytest.mark.slow

TAB, ENTER, SHIFT, CONTROL, ESCAPE, LEFT, RIGHT = "\ue004\ue007\ue008\ue009\ue00c\ue012\ue014"
OFFLINE = ("network.dns.disabled", "network.dns.disablePrefetch")


@contextmanager
def listening(command, banner):
    """Start a program, and give the address that it announces."""
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as program:
        try:
            yield next(line for line in program.stderr if banner in line).split()[-1]
        finally:
            program.terminate()  # a background job ignores an interrupt


class Tab:
    def __init__(self, socket):
        self.socket, self.errors = socket, []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (answer := json.loads(self.socket.recv(60)))["type"] == "event":
            self.errors += [answer["params"]["text"]] * (answer["params"]["level"] == "error")
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def press(self, *chords):
        actions = [
            {"type": kind, "value": key}
            for chord in chords
            for kind, keys in (("keyDown", chord), ("keyUp", chord[::-1]))
            for key in keys
        ]
        keyboard = {"type": "key", "id": "keyboard", "actions": actions}
        self.send("input.performActions", context=self.context, actions=[keyboard])

    def read(self, selector):
        script = f"[...document.querySelectorAll({selector!r})].map(n => n.textContent).join('|')"
        target = {"context": self.context}
        found = self.send("script.evaluate", expression=script, target=target, awaitPromise=False)
        return found["result"]["value"]

    def expect(self, selector, words):
        deadline = time.monotonic() + 30
        while words not in self.read(selector) and time.monotonic() < deadline:
            time.sleep(0.1)
        assert words in self.read(selector)
        assert self.errors == []

    def tab_to(self, selector):
        for _ in range(30):
            if self.read(f"{selector}:focus"):
                return
            self.press(TAB)
        pytest.fail(f"the Tab key never reaches {selector}")


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("Firefox is not installed")
    profile = tmp_path_factory.mktemp("firefox")
    # Left to itself, Firefox calls its maker's servers.
    (profile / "user.js").write_text("".join(f'user_pref("{name}", true);\n' for name in OFFLINE))
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with listening(command, "BiDi listening") as url, client.connect(f"{url}/session") as socket:
        yield Tab(socket)


def ask_why_not(tab):
    """Pick the first phrase and ask about the second, then let go."""
    tab.tab_to(".mention")
    tab.press(LEFT, ENTER, RIGHT, SHIFT + ENTER)
    tab.expect(".pair", "Principle B")
    tab.press(ESCAPE)
    tab.expect(".reason h2", "Why?")


def test_the_playground(tab):
    command = [sys.executable, "-m", "corefsieve", "serve", "--port", "0"]
    with listening(command, "serving on") as url:
        tab.open(url)
        tab.expect(".reason h2", "“")
        tab.press(TAB, CONTROL + "a", *"Ada blamed her.", CONTROL + ENTER)
        tab.expect(".text", "Ada blamed her.")
        ask_why_not(tab)


def test_the_editor(tab, tmp_path):
    (tmp_path / "a.txt").write_text("Ada slept badly. She was tired.")
    command = [sys.executable, "-m", "corefsieve", "annotate", tmp_path]
    with listening(command, "serving on") as url:
        tab.open(url)
        tab.expect("#text", "Ada slept")
        tab.press(RIGHT, RIGHT, "e")
        tab.expect("#picked h2", "“She”, one of 1")
        tab.press("u")
        tab.expect("#picked h2", "“She”, one of 2")
        tab.press("t", *"poet", ENTER, "w", RIGHT, SHIFT + RIGHT, "a")
        tab.expect("#picked h2", "“was tired”, one of 1")
        tab.open(url)
        tab.expect(".mention", "Ada|She|was tired")
        tab.expect("#types option", "poet")


def test_the_cast(tab, cli, tmp_path):
    scene = '"Is it late, Mr. Gray?" asked Mrs. Holt.\n\n"It is," said Mr. Gray.\n\n'
    (tmp_path / "book.txt").write_text(scene * 3)
    cli("cast", tmp_path / "book.txt", "-o", tmp_path / "cast.html")
    tab.open((tmp_path / "cast.html").as_uri())
    tab.expect("#about h2", "Mr. Gray")
    tab.tab_to(".node")
    tab.press(TAB, ENTER)
    tab.expect("#about h2", "Mrs. Holt")
    tab.tab_to("#about button")
    tab.press(TAB, " ")
    tab.expect("#passages h3", "Mrs. Holt: quotations (3)")
    tab.expect("#passages mark", "Is it late")


def test_a_saved_explanation(tab, tmp_path):
    (path := tmp_path / "why.html").write_text(
        corefsieve.explain("Ada blamed her.").to_html(), "utf-8"
    )
    tab.open(path.as_uri())
    ask_why_not(tab)
