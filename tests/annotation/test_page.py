"""The annotation page, in a real browser."""

import subprocess
import sys
from contextlib import contextmanager

import pytest

from corefsieve import formats

pytest.importorskip("fastapi")
httpx = pytest.importorskip("httpx")
expect = pytest.importorskip("playwright.sync_api").expect

TEXT = "😀 Tom met Sam at the old mill. He waved. Ada lost her keys. <b>Ada</b> found them."


@contextmanager
def serving(folder):
    command = [sys.executable, "-m", "corefsieve", "annotate", folder]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(line for line in server.stderr if "serving on" in line).split()[-1]
        finally:
            server.kill()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("texts")
    for name in ("keys", "mouse", "queue", "tabs"):
        (folder / f"{name}.txt").write_text(TEXT, "utf-8")
    (folder / "long.txt").write_text(f"{TEXT}\n\n" * 600, "utf-8")
    with serving(folder) as url:
        yield url, folder


def visit(page, url, name):
    page.goto(f"{url}/#{name}.txt")
    page.wait_for_selector(".mention")


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def mention(page, text):
    return page.locator(".mention").filter(has_text=text).last


def saved(folder, name):
    (document,) = (d for d in formats.read(folder / "corefsieve-labels") if d.id == f"{name}.txt")
    return [[document.text[a:b] for a, b in spans] for spans in document.cluster_ranges()]


def test_by_keyboard_alone(page, site):
    visit(page, site[0], "keys")
    press(page, "ArrowRight w ArrowRight ArrowRight ArrowRight ArrowRight")
    press(page, "ArrowRight Shift+ArrowRight a [")
    expect(page.locator(".picked")).to_have_text("the old mill")
    press(page, "t")
    expect(page.locator("#type")).to_be_focused()
    page.keyboard.type("building\n")
    press(page, "m ArrowRight Enter")
    expect(page.locator(".mate")).to_contain_text(["the old mill", "He"])
    press(page, "u u u u")
    expect(page.locator("#undo")).to_be_disabled()
    press(page, "U")
    expect(mention(page, "old mill")).to_have_text("old mill")

    assert ["old mill"] in saved(site[1], "keys")


def test_by_mouse_alone(page, site):
    visit(page, site[0], "mouse")
    box = page.evaluate(
        """() => { const node = [...text.childNodes].find(n => n.data?.includes("Sam"));
        const range = new Range(), at = node.data.indexOf("Sam");
        range.setStart(node, at); range.setEnd(node, at + 3);
        return range.getBoundingClientRect().toJSON(); }"""
    )
    page.mouse.move(box["left"] + 1, box["top"] + 8)
    page.mouse.down()
    page.mouse.move(box["right"] - 1, box["top"] + 8, steps=4)
    page.mouse.up()
    page.get_by_text("Add as a mention").click()
    expect(page.locator(".picked")).to_have_text("Sam")
    page.locator(".mention").get_by_text("her", exact=True).click()
    page.get_by_text("Nested: her keys").click()
    page.get_by_text("Merge its entity").click()
    mention(page, "Sam").click()
    expect(page.locator(".mate")).to_contain_text(["Sam", "her keys"])

    assert page.locator("#text b").count() == 0
    assert {"Sam", "her keys"} <= set(next(e for e in saved(site[1], "mouse") if "Sam" in e))


def test_the_queue_asks_the_least_sure_first(page, site):
    url = site[0]
    asked = httpx.get(f"{url}/document?name=queue.txt").json()["questions"]
    visit(page, url, "queue")
    expect(page.locator("#question")).to_contain_text(asked[0]["reason"])
    press(page, " ".join("y" * (len(asked) + 2)))
    expect(page.locator("#question")).to_have_text("No questions are left")

    assert [q["sureness"] for q in asked] == sorted(q["sureness"] for q in asked)


def test_a_second_tab_is_told_and_shown(page, browser, site):
    second = browser.new_page()
    visit(page, site[0], "tabs")
    visit(second, site[0], "tabs")
    press(page, "ArrowRight d")
    expect(page.locator("#status")).to_have_text("Saved.")
    press(second, "y")
    expect(second.locator("#status")).to_contain_text("another tab")
    expect(second.locator(".mention").filter(has_text="Tom")).to_have_count(0)
    second.close()


def test_a_long_document_is_shown_a_page_at_a_time(page, site):
    visit(page, site[0], "long")
    press(page, "PageDown ArrowRight e")
    expect(page.locator("#status")).to_have_text("Saved.")

    assert len(page.inner_text("#text")) < 10_000
    assert page.input_value("#pages input") == "2"


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "http://other.test"}, {"Host": "other.test"}, {"Sec-Fetch-Site": "cross-site"}],
)
def test_other_sites_are_refused(site, headers):
    edit = httpx.post(f"{site[0]}/edit?name=queue.txt", json={"action": "done"}, headers=headers)
    read = httpx.get(f"{site[0]}/document?name=queue.txt", headers=headers)

    assert {edit.status_code, read.status_code} <= {400, 403}


def test_learning_from_done_documents_after_a_kill(page, tmp_path):
    for name, who in zip("abc", ("Ada", "Eve", "Ida"), strict=True):
        (tmp_path / f"{name}.txt").write_text(f"{who} saw a boat near the mill. She waved.")
    with serving(tmp_path) as url:
        for name in ("a.txt", "b.txt"):
            spans = [[8, 14], [20, 28]]
            edits = [*({"action": "add", "span": span} for span in spans), {"action": "done"}]
            for revision, edit in enumerate(edits):
                httpx.post(f"{url}/edit?name={name}", json={**edit, "revision": revision})
    with serving(tmp_path) as url:
        page.goto(url)
        expect(page.locator(".mention")).to_have_text(["Ida", "She"])
        page.click("#adapt")
        expect(page.locator("#learnt")).to_contain_text("Cross-validated", timeout=120_000)
        expect(page.locator(".mention")).to_contain_text(["Ida", "the mill", "She"])
