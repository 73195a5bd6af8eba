import json
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

import corefsieve
from corefsieve.sources.pages import read_html

PAGE = """<!DOCTYPE html>\r
<html><head><title>She said</title><script>if (a < b) alert("She left.")</script></head>
<body><nav><a href="/">Eve Marsh</a></nav>
<h1>The bakery</h1><!-- She is new -->
<p class=x>Ada   Byron runs <em>a bakery</em>.
She opens at five.<p>Run <code>she</code> to begin.
<footer>Contact Ida Ross. She answers.</footer></body></html>
"""


def test_only_the_prose_is_read():
    assert read_html(PAGE).text == (
        "The bakery\n\nAda Byron runs a bakery. She opens at five.\n\nRun she to begin."
    )


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_every_other_byte_stays(cli, tmp_path, mark):
    (tmp_path / "a.HTML").write_bytes((mark + PAGE).encode())
    cli("rewrite", tmp_path / "a.HTML", "-o", tmp_path / "b.html")
    expected = mark + PAGE.replace("She opens", "Ada Byron opens")

    assert (tmp_path / "b.html").read_bytes() == expected.encode()


def test_names_are_escaped(cli, tmp_path):
    (tmp_path / "a.html").write_text("<p>Ada left. She was tired.</p>")
    run = cli("rewrite", tmp_path / "a.html", "--name", "Ada=A&B <i>")

    assert run.out == "<p>Ada left. A&amp;B &lt;i&gt; was tired.</p>"


def test_edits_are_those_of_plain_text(cli, tmp_path):
    (tmp_path / "a.html").write_text("<p>Ada left. She was tired.</p>")
    page, plain = (
        json.loads(cli("rewrite", *source, "--format", "json").out)["edits"]
        for source in ([tmp_path / "a.html"], ["--text", "Ada left. She was tired."])
    )

    assert len(page) == len(plain) == 1
    assert page[0].keys() == plain[0].keys()


def test_cells_and_items_are_boundaries():
    text = read_html("<ul><li>Tom<li>Ann</ul><table><tr><td>one<td>two</table>").text

    assert text.split("\n\n") == ["Tom", "Ann", "one", "two"]


@given(st.text('<>/&;!-"= abp\n[', max_size=40), st.text("ab&<> ", min_size=1, max_size=10))
def test_any_markup_is_read_and_mapped_back(noise, words):
    page = f"<p>{escape(words)}</p>{noise}"
    prose = read_html(page)

    assert prose.text.startswith(" ".join(words.split()))
    assert all(run.source_end <= len(page) for run in prose.markup.runs)


def test_markdown_keeps_all_but_its_prose(cli, tmp_path):
    text = (
        "---\ntitle: Eve Marsh. She wrote it\n---\n# Notes\n\nAda left. <!-- She hid. -->\n"
        'She was <a title="She said">tired</a>.\n\n```\nShe = 1\n```\n'
    )
    (tmp_path / "a.md").write_text(text)

    assert cli("rewrite", tmp_path / "a.md").out == text.replace("She was", "Ada was")


def test_python_reads_a_file(tmp_path):
    (tmp_path / "a.html").write_text(PAGE)
    (prose,) = corefsieve.read(tmp_path / "a.html")

    assert "Ada Byron opens" in corefsieve.resolve(prose).rewrite()
