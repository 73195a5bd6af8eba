"""A printed page is read as a person would read it."""

import zlib

import pytest

import corefsieve

pytest.importorskip("pdfminer")
from corefsieve.sources.pdf import reading

HELEN = [
    "Helen Marsh took over the harbour office",
    "in the spring of that year, and she soon",
    "found that the accounts were in disorder.",
]
PETER = [
    "Peter Voss ran the ferry company across",
    "the bay for twenty years, and he never",
    "once paid the mooring fee on time.",
]
BROKEN = [
    "Helen Marsh took over the harbour office in the spring of that year,",
    "and within a month of arriving in the town it was clear to all that",
]
REST = "she would have to close the old fish market."
SCAN = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"


def at(x, y, text, size=11, turn="1 0 0 1"):
    return f"BT /F {size} Tf {turn} {x} {y} Tm ({text}) Tj ET\n"


def column(lines, x=72, y=600):
    return "".join(at(x, y - 14 * row, line) for row, line in enumerate(lines))


@pytest.fixture
def read(tmp_path):
    def save_and_read(*pages):
        font = "/Resources<</Font<</F<</Subtype/Type1/BaseFont/Helvetica>>>>>>"
        kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
        parts = [b"<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]>>".encode()]
        for page in pages:
            data, content = zlib.compress(page.encode()), f"/Contents {len(parts) + 2} 0 R"
            parts.append(f"<</Type/Page/MediaBox[0 0 612 792]{font}{content}>>".encode())
            parts.append(b"<</Filter/FlateDecode>>stream\n%b\nendstream" % data)
        body = b"".join(b"%d 0 obj\n%b\nendobj\n" % pair for pair in enumerate(parts, 1))
        (tmp_path / "a.pdf").write_bytes(b"%PDF-1.4\n" + body + b"trailer\n<</Root 1 0 R>>\n")
        return corefsieve.read(tmp_path / "a.pdf")[0]

    return save_and_read


def paragraphs(*groups):
    return "\n\n".join(group if isinstance(group, str) else " ".join(group) for group in groups)


def test_superscripts(read):
    def raised(text):
        return f") Tj /F 7 Tf 4 Ts ({text}) Tj /F 11 Tf 0 Ts ("

    page = at(72, 600, f"It was led by Helen Marsh{raised(1)} who counted 10{raised(6)} gulls.")

    assert read(page).text == "It was led by Helen Marsh who counted 10⁶ gulls."


@pytest.mark.parametrize(
    "feet",
    [
        ("The amount due is 4,200 pounds.", "The amount due is 9,750 pounds."),
        ("The tenant pays for 1 week.", "The tenant pays for 2 week."),
        ("Do not operate the pump without oil.", "Total 17"),
    ],
)
@pytest.mark.parametrize("height", [25, 100])
def test_a_last_line_that_does_not_repeat_stays(read, feet, height):
    pages = [
        column(lines) + at(72, height, foot)
        for lines, foot in zip((HELEN, PETER), feet, strict=True)
    ]

    assert read(*pages).text == paragraphs(HELEN, feet[0], PETER, feet[1])


@pytest.mark.parametrize("foot", ["Harbour report", "Harbour report, page {} of 9", "- {} -"])
def test_a_line_that_repeats_is_dropped(read, foot):
    pages = [
        column(lines) + at(72, 40, foot.format(n)) for n, lines in enumerate((HELEN, PETER), 7)
    ]

    assert read(*pages).text == paragraphs(HELEN, PETER)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("1 Mary Poole gives a different date in her memoir.", (72, 90, 8)),
        ("Mary Poole gives a different date in her memoir.", (72, 90, 8)),
        ("Draft for Mary Poole alone.", (72, 25, 11)),
        ("Preprint 2031.0042 of 3 May", (30, 250, 20, "0 1 -1 0")),
        ("Mary Poole has seen this", (200, 300, 30, "0.7 0.7 -0.7 0.7")),
    ],
)
def test_a_sentence_goes_on_past_a_note_or_a_stamp(read, text, place):
    x, y, *looks = place
    prose = read(column(BROKEN, y=200) + at(x, y, text, *looks), at(72, 720, REST))
    result, she = corefsieve.resolve(prose), prose.text.index("she would")

    assert prose.text == paragraphs([*BROKEN, REST], text)
    assert result.cluster_of(result.mention_at(she, she + 3)).name == "Helen Marsh"
    assert [prose.page_at(offset) for offset in (0, she, len(prose.text) - 1)] == [1, 2, 1]


def test_a_text_box_follows_the_body(read):
    page = column(HELEN) + column(PETER, y=400) + at(100, 500, "Mary Poole is our auditor.")

    assert read(page, at(72, 600, "He left.")).text == paragraphs(
        HELEN, PETER, "He left.", "Mary Poole is our auditor."
    )


@pytest.mark.parametrize("x", [40, 560])
def test_line_numbers_stay_out_of_the_text(read, x):
    rows = (at(x, 600 - 14 * n, 11 + n, 8) + at(72, 600 - 14 * n, t) for n, t in enumerate(HELEN))
    prose = read("".join(rows))

    assert (prose.text, prose.passed_over) == (
        " ".join(HELEN),
        ("the numbers of the lines (page 1)",),
    )


def across(*columns):
    return "".join(
        at(20 + 215 * place, 600 - 14 * row, text, 10)
        for row, texts in enumerate(zip(*columns, strict=True))
        for place, text in enumerate(texts)
    )


@pytest.mark.parametrize("columns", [(HELEN, PETER), (HELEN, PETER, HELEN)])
def test_columns_that_were_written_row_by_row(read, columns):
    assert read(across(*columns)).text == paragraphs(*columns)


def test_a_paragraph_that_runs_on_both_sides_of_a_picture(read):
    page = across(HELEN, PETER) + at(20, 558, BROKEN[1], 10)
    rows = [f"{one} {other}" for one, other in zip(HELEN, PETER, strict=True)]

    assert read(page).text == " ".join([*rows, BROKEN[1]])


def test_a_head_may_stand_close_above_the_body(read):
    pages = [column(["Harbour report", *lines], y=740) for lines in (HELEN, PETER)]

    assert read(*pages).text == paragraphs(HELEN, PETER)


def test_a_table_is_read_row_by_row(read):
    table = ["1", "2", "3"], ["Ann Lee", "Tom Reed", "Eve Marsh"], ["chair", "clerk", "guest"]

    assert read(across(*table)).text == paragraphs(*zip(*table, strict=True))


def test_a_page_that_is_a_picture_is_named(read, caplog):
    prose = read(column(HELEN), SCAN, column(PETER))

    assert "only a picture" in caplog.text and "(page 2)" in caplog.text
    assert prose.page_at(prose.text.index("Peter")) == 3


@pytest.mark.parametrize("limit", ["MAX_PAGES", "MAX_PAGE_CHARACTERS", "MAX_STREAM_BYTES"])
def test_limits(read, monkeypatch, limit):
    monkeypatch.setattr(reading, limit, 1)

    with pytest.raises(corefsieve.InputError, match=r"a\.pdf: .*limit"):
        read(column(HELEN), column(PETER))
