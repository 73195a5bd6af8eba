"""What Word's markup shows is what is read."""

from zipfile import ZIP_DEFLATED, ZipFile

import pytest

import corefsieve

preparing = pytest.importorskip("corefsieve.sources.word.preparing")
pytest.importorskip("mammoth")

OFFICE = "http://schemas.openxmlformats.org"
SPACES = (
    f'xmlns:w="{OFFICE}/wordprocessingml/2006/main" xmlns:m="{OFFICE}/officeDocument/2006/math"'
    f' xmlns:r="{OFFICE}/officeDocument/2006/relationships" xmlns:v="urn:schemas-microsoft-com:vml"'
    f' xmlns:mc="{OFFICE}/markup-compatibility/2006"'
)
RAISED = '<w:vertAlign w:val="superscript"/>'
PAGE = "<w:r><w:lastRenderedPageBreak/></w:r>"
NOTE = '<w:r><w:footnoteReference w:id="2"/></w:r>'


def r(text, looks=""):
    return f'<w:r><w:rPr>{looks}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def p(*runs, looks=""):
    inside = "".join(run if run.startswith("<") else r(run) for run in runs)
    return f"<w:p><w:pPr>{looks}</w:pPr>{inside}</w:p>"


def m(tag, *parts):
    inside = "".join(x if x.startswith("<") else f"<m:r><m:t>{x}</m:t></m:r>" for x in parts)
    return f"<m:{tag}>{inside}</m:{tag}>"


def box(text):
    content = f"<v:shape><v:textbox><w:txbxContent>{p(text)}</w:txbxContent></v:textbox></v:shape>"
    return (
        f"<w:r><mc:AlternateContent><mc:Choice><w:drawing>{content}</w:drawing></mc:Choice>"
        f"<mc:Fallback><w:pict>{content}</w:pict></mc:Fallback></mc:AlternateContent></w:r>"
    )


@pytest.fixture
def word(tmp_path):
    def save(body, spaces=SPACES, others=(), **parts):
        with ZipFile(path := tmp_path / "a.docx", "w", ZIP_DEFLATED) as archive:
            for name, xml in ({"document": f"<w:body>{body}</w:body>"} | parts).items():
                archive.writestr(f"word/{name}.xml", f"<w:{name} {spaces}>{xml}</w:{name}>")
            for name, content in others:
                archive.writestr(name, content)
        return path

    return save


def read(path):
    return corefsieve.read(path)[0]


TEXTS = {
    "Give 5 µg": p("Give 5 ", '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>', "g"),
    "Take 5 µg": p("Take 5 ", r("m", '<w:rFonts w:ascii="Symbol"/>'), "g"),
    "The dose is 5 mg a day.": p("The dose is ", m("oMath", "5 mg"), " a day."),
    "(a+b)/2": p(m("oMath", m("f", m("num", "a+b"), m("den", "2")))),
    "10⁻³": p(m("oMathPara", m("oMath", m("sSup", m("e", "10"), m("sup", "-3"))))),
    "10⁶ cells": p("10", r("6", RAISED), " cells"),
    "10⁻¹² g": p("10", r("-", RAISED), r("12", RAISED), " g"),
    "5 km² on the 2nd": p("5 km", r("2", RAISED), " on the 2", r("nd", RAISED)),
    "Helen Marsh left.": p("Helen Marsh", r("1", RAISED), r(",2", RAISED), " left."),
    "Ann signed.": p(r("Ann signed.", '<w:vanish w:val="off"/>'), r(" Not.", "<w:vanish/>")),
    "It pays its costs.": p("It pays ", looks="<w:rPr><w:del/></w:rPr>") + p("its costs."),
    "Once": p("O", looks='<w:framePr w:dropCap="drop"/>') + p("nce"),
    "By Ann Lee": p("By ", f'<w:fldSimple w:instr="AUTHOR">{r("Ann Lee")}</w:fldSimple>'),
    "new": p(f"<w:ins>{r('new')}</w:ins>", f"<w:del>{r('old')}</w:del>"),
    "Ann Lee left.\n\nA box.": p("Ann ", box("A box."), "Lee left."),
}  # fmt: skip


@pytest.mark.parametrize("text", TEXTS)
def test_the_text_is_what_word_shows(word, text):
    assert read(word(TEXTS[text])).text == text


def test_a_strict_file_is_read(word):
    strict = SPACES.replace(
        f"{OFFICE}/wordprocessingml/2006", "http://purl.oclc.org/ooxml/wordprocessingml"
    )

    assert read(word(p("10", r("6", RAISED)), strict)).text == "10⁶"


def test_a_text_box_steals_no_pronoun(word):
    body = p("Ann Lee signed.", box("Mary Poole is our new auditor.")) + p("She then left.")
    result = corefsieve.resolve(read(word(body)))

    assert result.cluster_of(result.mention_at(17, 20)).name == "Ann Lee"


def test_a_note_follows_the_body_and_keeps_its_page(word):
    note = f'<w:footnote w:id="2">{p("She may cancel. Tom Reed lost his copy.")}</w:footnote>'
    body = p("Ann Lee signed", NOTE, " the lease.") + p(PAGE, "Eve Marsh came later.")
    prose = read(word(body, footnotes=note))

    assert [prose.page_at(prose.text.index(name)) for name in ("Ann", "Eve", "Tom")] == [1, 2, 1]
    assert corefsieve.resolve(prose).rewrite(threshold=0).split("\n\n") == [
        "Ann Lee signed the lease.",
        "Eve Marsh came later.",
        "She may cancel. Tom Reed lost Tom Reed's copy.",
    ]


def test_clauses_have_their_numbers(word):
    forms = [("upperRoman", "Article %1", 4), ("decimal", "%1.%2", 1), ("lowerLetter", "(%3)", 1)]
    levels = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="{start}"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{text}"/>{"<w:isLgl/>" * (n == 1)}</w:lvl>'
        for n, (form, text, start) in enumerate(forms)
    )
    again = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    numbering = f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>' + "".join(
        f'<w:num w:numId="{n}"><w:abstractNumId w:val="0"/>{again * (n - 1)}</w:num>'
        for n in (1, 2)
    )
    body = "".join(
        p("x", looks=f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{n}"/></w:numPr>')
        for level, n in [(0, 1), (1, 1), (2, 1), (2, 1), (1, 1), (2, 1), (0, 1), (0, 2), (0, 2)]
    )

    assert read(word(body, numbering=numbering)).text.split(" x\n\n") == [
        "Article IV", "4.1", "(a)", "(b)", "4.2", "(a)", "Article V", "Article I", "Article II x",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("name", "text", "passed_over"),
    [
        ("c.html", "Report\n\nAnn signed.", ()),
        ("c.rtf", "Report", ("an embedded document (page 2)",)),
    ],
)
def test_an_embedded_part_is_read_or_named(word, name, text, passed_over):
    links = (
        f'<Relationships xmlns="{OFFICE}/package/2006/relationships">'
        f'<Relationship Id="c" Type="aFChunk" Target="{name}"/></Relationships>'
    )
    others = [("word/_rels/document.xml.rels", links), (f"word/{name}", "<p>Ann signed.</p>")]
    prose = read(word(p(PAGE, "Report") + '<w:altChunk r:id="c"/>', others=others))

    assert (prose.text, prose.passed_over) == (text, passed_over)


def test_what_is_passed_over_is_said(cli, word):
    picture = "<w:r><w:pict><v:imagedata/></w:pict></w:r>"
    path = word(p("One.") + p(picture) + p(picture, r("Two.", "<w:vanish/>")))

    assert cli("rewrite", path) == (
        0,
        "One.",
        f"corefsieve: {path}: passed over a picture (paragraphs 2-3)\n"
        f"corefsieve: {path}: passed over hidden text (paragraph 3)\n",
    )


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (lambda: p("a" * preparing.MAX_XML_BYTES), "unpacks to more than the limit"),
        (lambda: p("a" * 20_000_001), "20,000,000 characters"),
        (lambda: "<w:p/>" * (preparing.MAX_PARAGRAPHS + 1), "paragraphs"),
        (lambda: "<w:r/>" * preparing.MAX_TAGS, "tags and attributes"),
    ],
)
def test_a_small_file_that_unpacks_to_too_much_is_refused(word, body, cause):
    with pytest.raises(corefsieve.InputError, match=cause):
        read(word(body()))
