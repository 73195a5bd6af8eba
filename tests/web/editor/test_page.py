"""The annotation page, in a real browser."""

import json
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

from corefsieve import formats
from corefsieve.web.editor.workspace import Workspace
from tests.corpus.stand_ins import wait_for

pytest.importorskip("fastapi_offline")
uvicorn = pytest.importorskip("uvicorn")
httpx = pytest.importorskip("httpx")
expect = pytest.importorskip("playwright.sync_api").expect

from corefsieve.integrations.service.server import listen  # noqa: E402
from corefsieve.web.editor.app import create_app  # noqa: E402

TEXT = "😀 Tom met Sam at the old mill. He waved. Ada lost her keys. <b>Ada</b> found them."


@contextmanager
def running(folder):
    """The real command, which is killed at the end."""
    command = [sys.executable, "-m", "corefsieve", "annotate", folder]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(line for line in server.stderr if "serving on" in line).split()[-1]
        finally:
            server.kill()


@contextmanager
def serving(folder):
    with listen("127.0.0.1", 0) as listener:
        app = create_app(Workspace(folder, print))
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            wait_for(lambda: server.started)
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("texts")
    for name in "keys mouse queue tabs type fast edge done skip place other busy".split():
        (folder / f"{name}.txt").write_text(TEXT, "utf-8")
    (folder / "long.txt").write_text(f"{TEXT}\n\n" * 200, "utf-8")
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


def test_a_second_tab_is_told_for_good_and_catches_up(page, browser, site):
    second = browser.new_page()
    visit(page, site[0], "tabs")
    visit(second, site[0], "tabs")
    press(page, "ArrowRight d")
    expect(page.locator("#status")).to_have_text("Saved.")
    press(second, "y")
    expect(second.locator("#unsaved")).to_contain_text("another tab")
    expect(second.locator(".mention").filter(has_text="Tom")).to_have_count(0)
    press(second, "q ArrowRight e")
    expect(second.locator("#status")).to_have_text("Saved.")
    expect(second.locator("#unsaved")).to_be_in_viewport()
    second.click("#unsaved button")
    expect(second.locator("#unsaved")).to_be_hidden()
    second.close()


def test_an_edit_with_no_server_is_plainly_not_saved(page, tmp_path):
    (tmp_path / "a.txt").write_text(f"{TEXT}\n\n" * 40, "utf-8")
    with serving(tmp_path) as url:
        visit(page, url, "a")
    mention(page, "them").click()
    press(page, "d ArrowLeft q")
    expect(page.locator("#unsaved")).to_contain_text("Not saved: your change to “them”")
    expect(page.locator("#unsaved")).to_be_in_viewport(ratio=1)

    assert page.evaluate("scrollY") > 500
    page.click("#done")
    expect(page.locator("#unsaved li")).to_have_count(2)
    expect(page.locator("#done")).not_to_be_checked()


def types(folder, name):
    (path,) = folder.glob(f"corefsieve-labels/{name}.txt.*")
    return [cluster["type"] for cluster in json.loads(path.read_text("utf-8"))["clusters"]]


def test_a_type_is_typed_and_escape_cancels(page, site):
    visit(page, site[0], "type")
    press(page, "ArrowRight t")
    page.keyboard.type("dock workerx")
    press(page, "Backspace Enter")
    expect(page.locator("#status")).to_have_text("Saved.")
    press(page, "t x Escape")
    expect(page.locator("#type")).to_have_value("dock worker")
    expect(page.locator("#text")).to_be_focused()

    assert types(site[1], "type")[0] == "dock worker"


def slow_down(page):
    """Hold back requests, as a long document would, between the page's `hold()` and `release()`.

    The browser's own interception starts a moment after it is asked for, and can miss a request.
    """
    page.add_init_script(
        """const send = window.fetch;
        window.hold = () => { window.gate = new Promise(open => { window.release = open; }); };
        window.fetch = async (...request) => { await window.gate; return send(...request); };"""
    )


def test_a_type_that_is_typed_during_a_save_is_no_row_of_commands(page, site):
    slow_down(page)
    visit(page, site[0], "fast")
    page.evaluate("hold()")
    press(page, "ArrowRight e t")
    page.keyboard.type("dog shed\n")
    expect(page.locator("#busy")).to_be_visible()
    with page.expect_response(lambda answer: "dog shed" in (answer.request.post_data or "")):
        page.evaluate("release()")

    assert (types(site[1], "fast")[0], saved(site[1], "fast")[0]) == ("dog shed", ["Tom"])


def test_an_edge_steps_over_another_mentions(page, site):
    visit(page, site[0], "edge")
    page.locator(".mention").get_by_text("her", exact=True).click()
    press(page, "} }")
    expect(page.locator(".picked")).to_contain_text("her keys. <")
    press(page, "{ { {")
    expect(page.locator("#status")).to_contain_text("no further")

    assert {("Ada", "her", "Ada"), ("her keys", "them")} <= set(map(tuple, saved(site[1], "edge")))


def test_unticking_done_brings_the_open_questions_back(page, site):
    visit(page, site[0], "done")
    press(page, "y")
    expect(page.locator("#status")).to_have_text("Saved.")
    asked = page.inner_text("#question")
    page.locator("#done").press("Space")
    expect(page.locator("#question")).to_have_text("No questions are left")
    page.reload()
    expect(page.locator("#done")).to_be_checked()
    page.locator("#done").press("Space")

    expect(page.locator("#question")).to_have_text(asked, use_inner_text=True)


def test_skipped_questions_come_round_again(page, site):
    count = len(httpx.get(f"{site[0]}/document?name=skip.txt").json()["questions"])
    visit(page, site[0], "skip")
    first = page.inner_text("#question h2")
    press(page, "k " * count)

    expect(page.locator("#status")).to_contain_text("offered again")
    expect(page.locator("#question h2")).to_have_text(first)


def test_the_keys_go_on_from_the_same_place(page, site):
    visit(page, site[0], "other")
    page.locator("#document").press("ArrowDown")
    expect(page).to_have_url(f"{site[0]}/#place.txt")
    press(page, "ArrowRight ArrowRight ArrowRight ArrowRight ArrowRight")
    expect(page.locator(".picked")).to_have_text("her")
    press(page, "d ArrowLeft")
    expect(page.locator(".picked")).to_have_text("her keys")
    page.click("#undo")
    expect(page.locator("#undo")).to_be_disabled()
    press(page, "ArrowLeft Escape ArrowRight ArrowRight")
    expect(page.locator(".picked")).to_have_text("her keys")


def test_the_page_shows_that_it_is_busy(page, site):
    slow_down(page)
    visit(page, site[0], "other")
    steps = {
        "Opening busy.txt…": lambda: page.select_option("#document", "busy.txt"),
        "Saving…": lambda: press(page, "y"),
    }
    for doing, step in steps.items():
        page.evaluate("hold()")
        step()
        expect(page.locator("#busy")).to_be_in_viewport()
        expect(page.locator("#status")).to_have_text(doing)
        page.evaluate("release()")
        expect(page.locator("#busy")).to_be_hidden()


def test_each_file_that_is_left_out_is_named_with_its_cause(page, tmp_path):
    files = {"a.txt": b"Hi.", "empty.txt": b" ", "<i>.png": b"\x89PNG", "bad.txt": b"\0\0"}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    with serving(tmp_path) as url:
        page.goto(url)
        causes = ["<i>.png: its ending", "bad.txt: a binary file", "empty.txt: it holds no text"]
        expect(page.locator("#left-out li")).to_contain_text(causes)
        page.locator("#left-out summary").press("Enter")
        expect(page.locator("#left-out ul")).to_be_hidden()


def test_labels_follow_their_row(page, tmp_path):
    (table := tmp_path / "a.csv").write_text("text\nAda lost her keys.\n")
    with serving(tmp_path) as url:
        page.goto(url)
        page.wait_for_selector(".mention")
        press(page, "ArrowRight e")
        expect(page.locator("#status")).to_have_text("Saved.")
        table.write_text("text\nTom lost his hat.\nAda lost her keys.\n")
        page.reload()
        expect(page.locator("#document option")).to_have_text(["a.csv:2 (new)", "a.csv:3 (begun)"])
        expect(page.locator(".mention")).to_have_text(["Tom", "his"])
        page.locator("#document").press("ArrowDown")
        expect(page.locator(".fixed")).to_have_text("Ada")


def test_removed_text_is_pointed_out_and_can_be_dropped(page, tmp_path):
    (tmp_path / "a.txt").write_text("Eve is ill. Ada lost her keys.")
    (tmp_path / "b.txt").write_text("Eve lost her job.")
    page.on("dialog", lambda dialog: dialog.accept())
    with serving(tmp_path) as url:
        for name, span in ("a.txt", [25, 29]), ("b.txt", [0, 3]):
            httpx.post(f"{url}/edit?name={name}", json={"action": "add", "span": span})
        (tmp_path / "a.txt").write_text("Ada lost her keys.")
        (tmp_path / "b.txt").unlink()
        page.goto(url)
        notes = page.locator("#old-text li")
        expect(notes).to_contain_text(["a.txt has changed", "b.txt is gone"])
        for left in 1, 0:
            expect(page.locator(".fixed")).to_be_visible()
            notes.first.locator("button").press("Enter")
            expect(notes).to_have_count(left)
        expect(page.locator(".fixed")).to_have_text("keys")

    assert ["Eve" in path.read_text() for path in tmp_path.glob("*/*")] == [False]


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
        (tmp_path / f"{name}.txt").chmod(0o600)
    with running(tmp_path) as url:
        for name in ("a.txt", "b.txt"):
            spans = [[8, 14], [20, 28]]
            edits = [*({"action": "add", "span": span} for span in spans), {"action": "done"}]
            for revision, edit in enumerate(edits):
                httpx.post(f"{url}/edit?name={name}", json={**edit, "revision": revision})
    with serving(tmp_path) as url:
        page.goto(url)
        expect(page.locator(".mention")).to_have_text(["Ida", "She"])
        page.locator("#adapt").press("Enter")
        learnt = page.locator("#learnt")
        learnt.get_by_role("button", name="Stop").press("Enter")
        expect(learnt).to_contain_text("Stopped")
        page.locator("#adapt").press("Enter")
        expect(learnt).to_contain_text("with 'ontonotes', the scheme in use", timeout=120_000)
        expect(page.locator(".mention")).to_contain_text(["Ida", "the mill", "She"])
        page.locator("#adapt").press("Enter")
        expect(learnt).to_contain_text("with 'scheme-1.toml', the scheme in use", timeout=120_000)
        expect(learnt).to_contain_text("The scheme stays as it is")
        press(page, "ArrowRight")
        expect(page.locator(".picked")).to_have_text("Ida")

    labels = tmp_path / "corefsieve-labels"
    assert [path.name for path in labels.glob("*.toml")] == ["scheme-1.toml"]
    assert not any(path.stat().st_mode & 0o077 for path in (labels, *labels.iterdir()))
