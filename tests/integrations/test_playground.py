"""The playground and the explanation's page, in a real browser."""

import json
import shutil
import signal
import subprocess
import sys
from urllib.parse import urlencode

import pytest

import corefsieve
from corefsieve import formats

pytest.importorskip("fastapi")
httpx = pytest.importorskip("httpx")
playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

LETTER = "Tom showed the letter to Sam. He hid it."
MARKUP = '😀 <img src=x onerror="window.hit=1"> </script><b>Ada</b> left. Tom lost his keys.'


@pytest.fixture(scope="module")
def url():
    command = [sys.executable, "-m", "corefsieve", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(line for line in server.stderr if "serving on" in line).split()[-1]
        finally:
            server.send_signal(signal.SIGINT)


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    opened, faults = browser.new_page(), []
    opened.on("pageerror", faults.append)
    yield opened
    opened.close()
    assert faults == []


def visit(page, url, **state):
    page.goto(f"{url}/#{urlencode(state)}")
    page.wait_for_selector(".text")


def linked(page):
    return page.locator("section").first.locator(".linked")


def saved(page, tmp_path, source):
    (path := tmp_path / "why.html").write_text(corefsieve.explain(source).to_html(), "utf-8")
    page.goto(path.as_uri())


def test_typing_a_text_by_keyboard_alone(page, url):
    visit(page, url)
    page.keyboard.press("Tab")
    page.keyboard.press("Control+a")
    page.keyboard.type("Ada lost her keys.")
    page.keyboard.press("Control+Enter")
    expect(linked(page)).to_have_text(["Ada", "her"])

    linked(page).first.press("Enter")

    expect(page.locator(".reason h2")).to_have_text("“Ada”")


def test_switches_and_weights_change_the_answer_and_are_shared(page, url):
    visit(page, url, text=LETTER, algorithm="lappin-leass")
    expect(linked(page)).to_have_text(["Tom", "the letter", "He", "it"])
    page.get_by_text("Salience weights").click()
    page.fill("[name=indirect]", "160")
    page.keyboard.press("Tab")
    expect(linked(page)).to_have_text(["the letter", "Sam", "He", "it"])

    page.reload()

    expect(linked(page)).to_have_text(["the letter", "Sam", "He", "it"])
    page.locator("summary", has_text="Sieves").first.click()
    page.uncheck("[name=lappin-leass]")
    expect(linked(page)).to_have_count(0)


def test_a_constraint_can_be_switched_off(page, url):
    visit(page, url, text="Ada blamed her.")
    expect(page.locator(".reason")).to_contain_text("B: a pronoun is free")

    page.locator("summary", has_text="Constraints").click()
    page.uncheck("[name=principle-b]")

    expect(linked(page)).to_have_text(["Ada", "her"])


def test_two_algorithms_side_by_side_fit_a_phone(page, url):
    page.set_viewport_size({"width": 375, "height": 700})
    visit(page, url, text=LETTER, algorithm="hobbs", compare="lappin-leass")

    expect(page.locator("section").first).to_contain_text("Hobbs's walk")
    expect(page.locator("section").last).to_contain_text("Salience, sentence by sentence")
    page.wait_for_selector("img.tree")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_markup_stays_text(page, url):
    visit(page, url, text=MARKUP, algorithm="hobbs")

    assert page.locator(".text").first.text_content() == MARKUP
    assert linked(page).all_text_contents()[-2:] == ["Tom", "his"]
    assert page.evaluate("window.hit") is None


def test_saved_page_needs_no_network_and_replays_the_sieves(page, tmp_path):
    asked = []
    page.on("request", lambda request: asked.append(request.url.partition(":")[0]))
    saved(page, tmp_path, LETTER)
    page.locator(".mention", has_text="He").last.click()
    page.get_by_text("Why not another phrase?").click()
    page.locator(".mention", has_text="letter").click()
    expect(page.locator(".reason table").first).to_contain_text("gender-agrees")
    assert page.locator(".linked").count()

    page.locator(".stage").press("Home")

    expect(page.locator(".linked")).to_have_count(0)
    assert set(asked) <= {"file", "data"}


def test_gold_is_shown_and_a_wrong_link_marked(page, tmp_path):
    line = {
        "doc_key": "a",
        "sentences": ["Ada lost her keys".split()],
        "clusters": [[[2, 2], [3, 3]]],
    }
    (gold := tmp_path / "a.jsonlines").write_text(json.dumps(line))
    saved(page, tmp_path, next(iter(formats.read(gold))))

    expect(page.locator(".gold .linked")).to_have_text(["her", "keys"])
    expect(page.locator(".astray")).to_have_text(["Ada", "her"])


def test_a_long_text_is_paged(page, tmp_path):
    text = "Ada lost her keys in the garden.\n\n" * 400
    saved(page, tmp_path, text)
    shown = page.locator(".text").text_content()
    assert len(shown) < len(text) / 2

    for _ in range(2):
        page.get_by_text("Next").click()
        shown += page.locator(".text").text_content()

    assert shown == text


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"scheme": "house.toml"}, "unknown scheme"),
        ({"algorithm": "hobs"}, "did you mean 'hobbs'"),
        ({"disable": ["principle-x"]}, "unknown constraint"),
        ({"without": ["nothing"]}, "unknown sieve"),
        ({"weights": {"he-she": {"salince": 1}}}, "did you mean 'salience'"),
        ({"text": "a" * 100_001}, "at most 100000"),
    ],
)
def test_explain_route_refuses(url, body, cause):
    answer = httpx.post(f"{url}/explain", json={"text": LETTER} | body, trust_env=False, timeout=60)

    assert answer.status_code == 422
    assert cause in answer.json()["detail"]
