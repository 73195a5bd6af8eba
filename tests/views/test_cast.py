import csv
import io
import json
from xml.etree import ElementTree

import pytest

import corefsieve

SCENE = """
Mrs. Holt poured the tea, and her daughter took a cup. The rain beat on the window of the parlour,
and the fire was low. Nobody had come by the lane since the morning, and the house was very still.
The clock on the stairs struck four, and then the old dog rose and went slowly to the door.

"Is Mr. Gray coming, mamma?" asked Elizabeth Holt.

"He has promised it, Lizzy," said Mrs. Holt.

"Then I shall wear the blue."

"You will wear the grey."

Mr. Gray was late. He carried his hat. "Good evening, Miss Holt," said Mr. Gray.
"""
STORY = f"CHAPTER I\n{SCENE}\nCHAPTER II\n{SCENE}"


@pytest.fixture
def book(tmp_path):
    (tmp_path / "book.txt").write_text(STORY)
    return tmp_path / "book.txt"


def test_what_is_known_of_each_character():
    cast = {each.name: each for each in corefsieve.resolve(STORY, scheme="litbank").cast}
    mother, gray = cast["Mrs. Holt"], cast["Mr. Gray"]

    assert [(said.text, said.chapter) for said in mother.says[1::2]] == [
        ('"You will wear the grey."', 1),
        ('"You will wear the grey."', 2),
    ]
    assert mother.says[0].to == cast["Elizabeth Holt"].id
    assert (gray.gender, gray.owns[0].text, gray.described_as[0].text) == ("male", "hat", "late")
    assert all(STORY[deed.start : deed.end] == deed.text for deed in gray.does)


def test_json_csv_and_graphml_agree(cli, book):
    characters = json.loads(cli("cast", book, "--format", "json").out)["characters"]
    rows = list(csv.DictReader(io.StringIO(cli("cast", book).out)))
    graph = ElementTree.fromstring(cli("cast", book, "-f", "graphml").out).find("{*}graph")
    counts = [each["mentions"] for each in characters]

    assert [each["name"] for each in characters] == [row["name"] for row in rows]
    assert counts == sorted(counts, reverse=True)
    assert len(graph.findall("{*}node")) == len(rows) and graph.findall("{*}edge")


def test_a_given_cast_wins(cli, book, tmp_path):
    (tmp_path / "cast.txt").write_text("\ufeffElizabeth Holt, Miss Holt\r\n\r\nLizzy\r\n", "utf-8")
    run = cli("cast", book, "--cast", tmp_path / "cast.txt", "-f", "json")
    aliases = [set(each["aliases"]) for each in json.loads(run.out)["characters"]]

    assert {"Elizabeth Holt", "Miss Holt"} in aliases
    assert {"Lizzy"} in aliases


def test_a_gutenberg_header_is_no_part_of_the_story():
    header = "Produced by Jane Hart. She typed. Jane Hart checked.\n\n"
    start, end = (f"*** {at} OF THE PROJECT GUTENBERG EBOOK TEA ***\n\n" for at in ("START", "END"))
    cast = corefsieve.resolve(f"{header}{start}{STORY}\n{end}{header}", scheme="litbank").cast

    assert cast and "Jane Hart" not in [each.name for each in cast]


def test_each_count_on_the_page_leads_to_its_passages(cli, book, page, tmp_path):
    book.write_text("😀 <b>\n\n" + STORY, "utf-8")  # one letter, and two to a browser
    cli("cast", book, "-o", tmp_path / "cast.html")
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto((tmp_path / "cast.html").as_uri())

    def marked():
        assert page.locator("#passages h3").bounding_box()["y"] < 720
        return page.locator("#passages mark").all_inner_texts()

    page.locator("#network text").filter(has_text="Mr. Gray").click()
    assert "Mr. Gray" in marked()
    page.get_by_role("button", name="hat (2)").click()
    assert marked() == ["hat", "hat"]
    middle = """tie => { const at = tie.getPointAtLength(tie.getTotalLength() / 2);
        const { x, y } = at.matrixTransform(tie.getScreenCTM()); return { x, y }; }"""
    at = page.locator(".tie path").last.evaluate(middle)
    page.mouse.click(at["x"], at["y"])
    assert marked().count('"You will wear the grey."') == 2
    page.locator(".presence tr", has_text="Mr. Gray").locator("td").last.click()
    assert "Mr. Gray: CHAPTER II" in page.inner_text("#passages h3") and "He" in marked()
    page.get_by_role("button", name="1", exact=True).press("Enter")
    assert {"Mrs. Holt", "Mr. Gray"} <= set(marked())
    page.locator(".node", has_text="Mrs. Holt").press("Enter")
    page.get_by_role("button", name="quotations (4)").press("Space")
    assert len(marked()) == 4
    assert all(label.bounding_box()["height"] >= 16 for label in page.locator("svg text").all())


def test_an_apposition_and_a_turned_tag():
    text = 'His sister Margaret was at the table. "Is your mother in?" asked Margaret.'
    (margaret,) = (
        c for c in corefsieve.resolve(text, scheme="litbank").cast if c.name == "Margaret"
    )

    assert ([deed.text for deed in margaret.does], margaret.undergoes) == (["asked"], [])


def test_what_is_denied_or_only_asked_is_not_done():
    text = "Tom opened the door. Has Tom finished the essay? Tom did not take the book."
    (tom,) = corefsieve.resolve(text).cast

    assert [deed.text for deed in tom.does] == ["opened"]
