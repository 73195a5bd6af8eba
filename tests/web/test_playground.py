"""The playground and the explanation's page, in a real browser."""

import json
import signal
import subprocess
import sys
from itertools import combinations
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


def visit(page, url, **state):
    page.goto(f"{url}/#{urlencode(state)}")
    page.wait_for_selector(".text")


def linked(page):
    return page.locator("section").first.locator(".linked")


def saved(page, tmp_path, source):
    (path := tmp_path / "why.html").write_text(corefsieve.explain(source).to_html(), "utf-8")
    page.goto(path.as_uri())
    page.wait_for_selector(".text")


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
    expect(page.locator(".pair")).to_contain_text("gender-agrees")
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


def ask_why_not(page, one, other):
    page.locator(".mention").get_by_text(one, exact=True).first.click()
    page.locator(".mention").get_by_text(other, exact=True).first.click(modifiers=["Shift"])
    return page.locator(".pair")


@pytest.mark.parametrize(
    ("text", "one", "other", "reason"),
    [
        ("He saw Tom.", "He", "Tom", "Principle C"),
        (
            "Tom is a doctor.",
            "Tom",
            "a doctor",
            "as a predicate, which this scheme does not report",
        ),
    ],
)
def test_why_not_gives_the_real_reason(page, url, text, one, other, reason):
    visit(page, url, text=text)

    expect(ask_why_not(page, one, other)).to_contain_text(reason)


def test_the_page_gives_the_reasons_that_python_gives(page, tmp_path):
    text = "Ann met the judges. She said that Tom, a clerk, had hurt himself. They sent him a card."
    explanation = corefsieve.explain(text)
    saved(page, tmp_path, text)
    shown = page.eval_on_selector_all("[data-id]", "all => all.map(node => +node.dataset.id)")
    mentions = [m for m in explanation.to_dict()["mentions"] if m["id"] in shown]
    for one, other in combinations(mentions, 2):
        page.dispatch_event(f'[data-id="{one["id"]}"]', "click")
        page.dispatch_event(f'[data-id="{other["id"]}"]', "click", {"shiftKey": True})
        said = [
            line.replace("“", '"').replace("”", '"')
            for line in page.locator(".pair p").all_text_contents()
        ]
        reasons = explanation.why_not((one["start"], one["end"]), (other["start"], other["end"]))

        assert said and set(said) <= set(reasons)


def test_the_answer_follows_the_slider(page, url):
    visit(page, url, text="Ada lost her keys.")
    answer = ask_why_not(page, "her", "Ada")
    expect(answer).to_contain_text("in one cluster")
    page.locator(".stage").press("Home")

    expect(answer).to_contain_text("No sieve so far")


def test_back_and_reload_restore_text_settings_and_pick(page, url):
    visit(page, url, text="Ada blamed her.", disable="principle-b")
    expect(page.locator("#disable-off")).to_be_visible()
    linked(page).first.click()
    for text in ("Tom left.", "Eve sang."):
        page.fill("#text", text)
        page.click("#run")
        expect(page.locator(".text")).to_have_text(text)
    page.go_back()
    expect(page.locator(".text")).to_have_text("Tom left.")
    page.go_back()
    page.reload()
    expect(page.locator(".picked")).to_have_text("Ada")
    page.select_option("#scheme", "gum")

    expect(page.locator("#disable-off")).to_have_text(" (off: principle-b)")
    assert "disable=principle-b" in page.url


@pytest.mark.parametrize("width", [375, 1280])
def test_the_panel_is_in_sight_and_one_tab_away(page, url, width):
    page.set_viewport_size({"width": width, "height": 700})
    visit(page, url, text="Ada lost her keys in the garden. " * 140)
    linked(page).nth(60).click()
    expect(page.locator(".reason h2")).to_be_in_viewport()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Tab")

    expect(page.locator(".reason")).to_be_focused()


def test_a_link_shares_the_text_just_typed(page, url):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(page, url)
    page.locator("#text").press("Control+a")
    page.keyboard.type("Eve sang.")
    page.click("#share")
    expect(page.locator("#status")).to_have_text("Link copied.")

    assert "text=Eve+sang." in page.evaluate("navigator.clipboard.readText()")


def is_uncovered(phrase):
    return phrase.evaluate(
        """node => { const { x, y, width, height } = node.getClientRects()[0];
        return node.contains(document.elementFromPoint(x + width / 2, y + height / 2)); }"""
    )


@pytest.mark.parametrize(("width", "compare"), [(375, ""), (1280, ""), (1280, "hobbs")])
def test_the_picked_phrase_is_scrolled_to_and_never_covered(page, url, width, compare):
    page.set_viewport_size({"width": width, "height": 720})
    text = "Ada lost her keys in the garden. " * 60 + "Tom lost his hat."
    visit(page, url, text=text, compare=compare, pick=f"{len(text) - 8}:{len(text) - 5}")
    section = page.locator("section").first
    words, panel = (section.locator(part).bounding_box() for part in (".text", ".reason"))

    assert panel["y"] >= words["y"] + words["height"] or panel["x"] >= words["x"] + words["width"]
    assert is_uncovered(section.locator(".picked"))
    expect(section.locator(".reason h2")).to_be_in_viewport()
    for name in "Ada", "Tom":
        section.locator(".legend button", has_text=name).first.click()
        expect(section.locator(".picked")).to_have_text(name)
        assert is_uncovered(section.locator(".picked"))


def test_escape_clears_the_selection(page, url):
    visit(page, url, text=LETTER, compare="hobbs")
    expect(page.locator(".picked")).to_have_count(2)
    page.keyboard.press("Escape")
    expect(page.locator(".picked, .mate")).to_have_count(0)
    linked(page).first.click()
    page.keyboard.press("Escape")

    expect(page.locator(".reason h2")).to_have_text(["Why?", "Why?"])
    assert page.url.endswith("pick=")


def test_phrases_with_the_same_words_are_told_apart(page, url):
    visit(page, url, text="Tom saw the dogs. He fed them, and then he washed them.")

    expect(page.locator(".reason h2")).to_have_text("“them” (2nd of 2)")
    expect(page.locator(".reason p:has(mark)")).to_contain_text("he washed them.")
    expect(page.locator(".reason")).to_contain_text("them (1st of 2)")


def test_a_shortened_phrase_shows_both_of_its_edges(page, url):
    phrase = "The very old and rather tired man in the long grey coat with the big brass buttons"
    text = f"{phrase} was late… He wept."
    visit(page, url, text=text, pick=f"0:{len(phrase)}")

    expect(page.locator(".reason h2")).to_contain_text("… the big brass buttons”")
    assert f'… big brass buttons" (0:{len(phrase)})' in corefsieve.explain(text).to_text("man")


def test_trees_fit_and_the_theme_can_be_dark(page, url):
    page.emulate_media(color_scheme="dark")
    visit(
        page,
        url,
        text="After the long and stormy night by the sea, Tom saw him.",
        algorithm="hobbs",
    )
    expect(page.locator(".reason")).to_contain_text("Hobbs's walk")

    assert (
        page.locator(".tree").first.bounding_box()["width"]
        <= page.locator(".reason").bounding_box()["width"]
    )
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 25, 29)")


def test_every_table_of_weights_is_explained_and_can_be_reset(page, url):
    visit(page, url, text="The pump stopped. It was old, but its lid was new.")
    page.get_by_text("Salience weights").click()
    page.select_option("#table", "it")
    expect(page.locator("#weights")).to_contain_text("The further back it is, in words")
    page.fill("[name=no-antecedent]", "9000")
    page.keyboard.press("Tab")
    expect(linked(page)).to_have_count(0)
    page.click("#reset")

    expect(linked(page)).to_have_text(["The pump", "It", "its"])


def test_compared_panes_share_switches_and_pick_and_mark_disagreement(page, url):
    visit(
        page,
        url,
        text="Ada blamed her.",
        algorithm="hobbs",
        compare="default",
        disable="principle-b",
    )
    expect(page.locator("section").last.locator(".linked")).to_have_text(["Ada", "her"])
    expect(page.locator(".disputed")).to_have_text(["her", "her"])
    page.locator(".mention", has_text="Ada").first.click()

    expect(page.locator(".picked")).to_have_text(["Ada", "Ada"])


def test_an_empty_it_can_be_picked(page, url):
    visit(page, url, text="It is raining.")
    page.locator(".mention").first.click()

    expect(page.locator(".reason")).to_contain_text("fits the pattern named “weather”")


def test_a_failed_request_leaves_no_old_result(page, url):
    visit(page, url)
    page.route("**/explain", lambda route: route.abort())
    page.click("#run")

    expect(page.locator("#status")).to_contain_text("did not answer")
    expect(page.locator(".text")).to_have_count(0)


def test_a_book_is_packed_unwrapped_and_keeps_its_page(page, tmp_path):
    saved(page, tmp_path, "Ada lost her keys in the\ngarden, and she\nwas sad.\n\n" * 500)
    page.get_by_text("Next").click()
    page.reload()

    expect(page.locator("input[type=number]")).to_have_value("2")
    assert page.locator(".text").text_content().startswith("Ada lost her keys in the garden, and")
    assert page.locator(".legend").bounding_box()["y"] < page.locator(".text").bounding_box()["y"]
    assert (tmp_path / "why.html").stat().st_size < 400_000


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
