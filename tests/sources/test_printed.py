"""Word and PDF files, written by other libraries."""

import json

import pytest

import corefsieve

docx = pytest.importorskip("docx")
fpdf = pytest.importorskip("fpdf")
pytest.importorskip("mammoth")
pytest.importorskip("pdfminer")


def pdf(path, pages, password=None):
    document = fpdf.FPDF()
    document.set_font("helvetica", size=11)
    if password:
        document.set_encryption(password, password)
    for number, lines in enumerate(pages, 1):
        document.add_page()
        if lines:
            document.text(20, 15, "Annual report")
            document.text(100, 285, str(number))
        for row, line in enumerate(lines):
            document.text(20, 60 + 5 * row, line)
    document.output(str(path))
    return path


PAGES = [
    [
        "Ada Byron runs the well-known bakery and wrote a long manu-",
        "script about the bread of the north. In the cold months she",
    ],
    ["opens at five in the morning, long before the town is awake,", "and her ovens are warm."],
]


def test_lines_and_pages_are_joined(cli, tmp_path):
    result = json.loads(cli("resolve", pdf(tmp_path / "a.pdf", PAGES), "-f", "json").out)
    ada = next(cluster for cluster in result["clusters"] if cluster["name"] == "Ada Byron")

    assert result["text"] == " ".join(PAGES[0] + PAGES[1]).replace("manu- ", "manu")
    assert [(m["text"], m["page"]) for m in ada["mentions"][1:]] == [("she", 1), ("her", 2)]


@pytest.mark.parametrize(
    ("pages", "password", "cause"), [([[]], None, "scanned"), (PAGES, "word", "locked")]
)
def test_a_pdf_that_cannot_be_read_says_why(cli, tmp_path, pages, password, cause):
    run = cli("resolve", pdf(tmp_path / "a.pdf", pages, password))

    assert run.status == 2 and cause in run.err


@pytest.fixture
def word(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Eve Marsh"
    document.add_heading("The bakery")
    paragraph = document.add_paragraph("Ada By")
    paragraph.add_run("ron runs it.").bold = True
    document.add_table(1, 1).cell(0, 0).text = "She opens at five."
    document.add_paragraph("Knead.", "List Number")
    document.add_paragraph("Bake.", "List Number")
    document.save(tmp_path / "a.docx")
    return tmp_path / "a.docx"


def test_runs_are_joined_and_heads_dropped(word):
    (prose,) = corefsieve.read(word)

    assert prose.text.split("\n\n") == [
        "The bakery", "Ada Byron runs it.", "She opens at five.", "1. Knead.", "2. Bake.",
    ]  # fmt: skip


@pytest.mark.parametrize("name", ["a.docx", "a.pdf"])
def test_a_damaged_file_is_named(cli, tmp_path, name):
    (tmp_path / name).write_bytes(b"PK\x03\x04 not really")
    run = cli("resolve", tmp_path / name)

    assert run.status == 2 and "damaged" in run.err
