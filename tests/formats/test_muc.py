import io

import pytest

from corefsieve import InputError, formats

SAMPLE = """\
<DOC>
<DOCNO> 870123-0009. </DOCNO>
<HL> <COREF ID="1">AT&T</COREF> Grows </HL>
<TXT>
<p>
<s> <COREF ID="2" TYPE="IDENT" REF="4" MIN="phone firm">The phone firm of
<COREF ID="3">Ohio</COREF></COREF> said <coref id=4 ref=1 status="OPT">it</coref> &amp; we won. </s>
</p>
</TXT>
</DOC>
<DOC><DOCNO>b</DOCNO>No mentions.</DOC>
"""


def read(source, warn=pytest.fail):
    return list(formats.parse(source.splitlines(keepends=True), "muc", warn=warn))


def clusters(document):
    return [[document.text[a:b] for a, b in cluster] for cluster in document.cluster_ranges()]


def test_mentions_nest_and_refer_in_either_direction():
    first, second = read(SAMPLE)

    assert (first.id, second.id, second.text) == ("870123-0009.", "b", "No mentions.")
    assert first.text == "AT&T Grows\n\nThe phone firm of\nOhio said it & we won."
    assert clusters(first) == [["AT&T", "The phone firm of\nOhio", "it"], ["Ohio"]]
    assert first.words[first.clusters[0][1].head].text == "firm"


def test_what_is_written_reads_back(tmp_path):
    formats.write(read(SAMPLE), stream := io.StringIO(), "muc", warn=pytest.fail)
    (tmp_path / "keys").write_text(stream.getvalue())
    before, after = read(SAMPLE), list(formats.read(tmp_path / "keys"))

    assert [(d.id, d.text, clusters(d)) for d in after] == [
        (d.id, d.text, clusters(d)) for d in before
    ]
    assert '<COREF ID="3" TYPE="IDENT" REF="2" STATUS="OPT">it</COREF> &amp;' in stream.getvalue()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('<DOC>\n<COREF ID="1">Ada</DOC>', "line 2: <COREF> is never closed"),
        ("<DOC>Ada</COREF></DOC>", "line 1: </COREF> closes no mention"),
        ("<COREF ID=1>Ada</COREF>\n<COREF ID=1>she</COREF>", "line 2: each COREF needs an ID"),
        ('<COREF ID="1>Ada</COREF>', "line 1: a COREF tag is broken"),
    ],
)
def test_broken_marks_are_refused(source, message):
    with pytest.raises(InputError, match=message):
        read(source)


def test_a_reference_to_nothing_is_reported():
    (document,) = read('<COREF ID="1" REF="9">Ada</COREF>', (warnings := []).append)

    assert clusters(document) == [["Ada"]]
    assert "REF='9' names no mention" in warnings[0]
