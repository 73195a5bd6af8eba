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


PAGES = {
    "Helen Marsh left.": '<p>Helen Marsh<sup><a href="#n1">1</a></sup> left.</p>',
    "Helen Marsh saw 10⁶ m².": "Helen Marsh<sup>[2]</sup> saw 10<sup>6</sup> m<sup>2</sup>.",
    "Tom leads.\n\nPeter Voss": '<p>Tom leads.</p><ul><li><b><a href="/p">Peter Voss</a></b></ul>',
    "Ann Lee, Tom Reed": '<p><a href="/a">Ann Lee</a>, <a href="/t">Tom Reed</a></p>',
    "In May, Northgate sold 4.": "<p>In May, <ix:a>Northgate</ix:a> sold <my-sum>4</my-sum>.</p>",
    "Starters\n\nAnn bakes.": '<div class="menu"><h2>Starters</h2><p>Ann bakes.</p></div>',
    "Ann signed.": '<div aria-hidden="true"><p>Ann signed.<i aria-hidden="true">star</i></p></div>',
    "Hello.": '<div class="menu">Go <p><a href="/">Our Shop</a><p><a href="/m">Map</a></div>Hello.',
    "10⁶ gulls": '<p><a href="/g">10<sup>6</sup> gulls</a></p><li><a href="/a">About us</a>',
    "Goodbye.": '<p><a href="/">Home</a> | <a href="/a">About us</a></p>Goodbye.',
}


@pytest.mark.parametrize("text", PAGES)
def test_what_a_reader_of_the_page_sees(text):
    assert read_html(PAGES[text]).text == text


@pytest.mark.parametrize(
    ("head", "encoding"),
    [
        ('<meta charset="iso-8859-1">', "cp1252"),
        ("<META HTTP-EQUIV=Content-Type CONTENT='text/html; charset=Windows-1250'>", "cp1250"),
        ('<!-- <meta charset="koi8-r"> --><?xml version="1.0" encoding="macintosh"?>', "mac_roman"),
        ("", "utf-16"),
    ],
)
def test_the_declared_charset_is_honoured(cli, tmp_path, head, encoding):
    page = f"{head}<p>“Yes,” said Zoë Brandt. She left.</p>"
    (tmp_path / "a.html").write_bytes(page.encode(encoding))
    cli("rewrite", tmp_path / "a.html", "-o", tmp_path / "b.html")
    (tmp_path / "c.html").write_text(cli("rewrite", tmp_path / "a.html").out, "utf-8")

    assert (tmp_path / "b.html").read_bytes() == page.replace("She", "Zoë Brandt").encode(encoding)
    assert corefsieve.read(tmp_path / "c.html")[0].text.endswith("Zoë Brandt left.")


def resolved(folder, name, text):
    (folder / name).write_text(text)
    return corefsieve.resolve(corefsieve.read(folder / name)[0])


@pytest.mark.parametrize(
    "name", ["**user_id**", "*user_id*", "__user_id__", "***user_id***", "**[user_id](a.md)**"]
)
def test_a_name_is_written_without_its_markup(tmp_path, name):
    result = resolved(tmp_path, "a.md", f"The {name} column is unique. It is indexed.")

    assert result.rewrite(threshold=0).endswith(" The user_id column is indexed.")


@pytest.mark.parametrize("link", ["[her][]", "[her]", "[[her]]", "[[her|page]]", "[the page][her]"])
def test_the_label_of_a_link_stays(tmp_path, link):
    text = f"Ada Byron runs a bakery. See {link}. Visit [her](a.md).\n\n[her]: her.md\n"
    result = resolved(tmp_path, "a.md", text)

    assert result.rewrite(threshold=0) == text.replace("[her](", "[Ada Byron](")
    assert any(link in chunk.text for chunk in result.chunks(size=25, threshold=0))


@pytest.mark.parametrize(
    "text",
    [
        "---\nowner: SECRET\n---\n{}\n\n<!-- SECRET -->\n",
        '+++\nowner = "SECRET"\n+++\n{} <!-- SECRET\n\nSECRET --> Yes.',
        "One.\n\n<!--" + " SECRET" * 400 + " -->\n\n{}",
        "<div>\n<!-- SECRET -->\n</div>\n\n[//]: # (SECRET)\n\n{}\n\n<!-- SECRET",
    ],
)
def test_front_matter_and_comments_reach_no_chunk(cli, tmp_path, text):
    kept = "Ada wrote `<!-- this -->`. She left."
    (tmp_path / "a.md").write_text(text.format(kept))
    out = cli("chunks", tmp_path / "a.md").out

    assert kept in out and "SECRET" not in out


RESTRUCTURED = """\
The bakery
~~~~~~~~~~

Ada Byron runs a bakery. {0} typed ``she`` and :func:`she`, see `her`_::

    she = "She left."

.. code-block:: python
   :caption: She wrote this

   print("She left.")

.. She is new,
   and she knows it.

>>> she
'She left.'

.. note:: {0} opens at five.

.. _her: https://example.com
"""


def test_restructured_text_keeps_its_code(tmp_path):
    result = resolved(tmp_path, "a.rst", RESTRUCTURED.format("She"))

    assert result.rewrite(threshold=0) == RESTRUCTURED.format("Ada Byron")
