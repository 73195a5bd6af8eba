"""CoNLL-2012 and CoNLL-U."""

import io
from dataclasses import replace

import pytest

from corefsieve import formats
from corefsieve.document.annotated import Span
from corefsieve.errors import InputError

WORDS = ["Ada", "lost", "her", "keys"]
BARS = ["(1)", "-", "(2|(1)", "2)"]
DIALECTS = {
    "OntoNotes": (
        "#begin document (a); part 000",
        "a   0  {i}  {w}  NN  *  -  -  -  -  *  {c}",
        BARS,
    ),
    "LitBank": (
        "#begin document (a); part 0",
        "a\t0\t{i}\t{w}" + "\t_" * 8 + "\t{c}",
        ["(1)", "", "(2|(1)", "2)"],
    ),
    "OntoGUM": ("# begin document ", "{i}\t{w}\t{c}", ["(1)", "_", "(2(1)", "2)"]),
    "GUM": (
        "# begin document ",
        "{i}\t{w}\t{c}",
        ["(person-1-Ada_L)", "_", "(object-2(person-1-Ada_L)", "object-2)"],
    ),
    "EmailCoref": ("#begin document (a)", "{w}\tEve\t-\t{c}", BARS),
    "WikiCoref": ("#begin document a", "NaN\t0\t{i}\t{w}\t{c}", BARS),
    "a tab at the end": ("#begin document (a)", "a\t0\t{i}\t{w}\tNN\t*\t*\t{c}\t", BARS),
}


def conll(cells, dialect="OntoNotes"):
    heading, row, _ = DIALECTS[dialect]
    rows = [row.format(i=i, w=WORDS[i], c=cell) for i, cell in enumerate(cells)]
    return "\n".join([heading, *rows, "", "#end document", ""])


def conllu(*rows, fields="eid-etype-head-other"):
    """Each row is an id, a form, a head and a last column."""
    lines = ["# newdoc id = a", f"# global.Entity = {fields}"]
    for row in rows:
        if row and row[0] != "#":
            number, form, head, misc = row.split()
            row = f"{number}\t{form}\tlemma\tX\tNN\t_\t{head}\tdep\t1:dep\t{misc}"
        lines.append(row)
    return "\n".join(lines) + "\n\n"


def written(document, format, warnings=None):
    stream = io.StringIO()
    formats.write([document], stream, format, warn=([] if warnings is None else warnings).append)
    return stream.getvalue()


@pytest.mark.parametrize("dialect", DIALECTS)
def test_conll_dialects_agree(load, phrases, dialect):
    (document,) = load("a.conll", conll(DIALECTS[dialect][2], dialect))

    assert (document.id, document.text) == ("a", "Ada lost her keys")
    assert phrases(document) == [["Ada", "her"], ["her keys"]]


def test_conll_keeps_parts_speakers_tags_and_trees(load):
    (document,) = load(
        "a.gold_conll",
        "#begin document (bc/a); part 002\n"
        "bc/a 2 0 Ada NNP (TOP(S(NP*) - - - Eve * (1)\n"
        "bc/a 2 1 left VBD (VP*))) - - - Eve * -\n#end document\n",
    )
    (sentence,) = document.sentences
    (again,) = load("b.conll", written(replace(document, origin=None), "conll"))

    assert (document.id, document.meta, sentence.speaker) == ("bc/a_2", {"genre": "bc"}, "Eve")
    assert sentence.tree == "(TOP (S (NP (NNP Ada)) (VP (VBD left))))"
    assert again == document


def test_a_hash_can_be_a_word(load):
    (document,) = load("a.conll", "#begin document (a)\n#\tEve\t-\t(1)\n#end document\n")

    assert document.text == "#"


def test_conll_keeps_its_heading_and_columns_under_new_clusters(load):
    (document,) = load("a.conll", conll(BARS, "LitBank"))
    result = replace(document, clusters=[[Span(((1, 2),))]])

    assert written(result, "conll") == conll(["-", "(0)", "-", "-"], "LitBank")


def test_repeats_are_kept_and_named(load, phrases):
    (document,) = load("a.conll", conll(["(1)|(1)", "-", "(1)|(2)", "-"]))

    assert phrases(document) == [["Ada", "Ada", "her"], ["her"]]
    assert "a.conll, line 2, document a: mention 'Ada' (words 1-1) is repeated" in load.warnings[0]
    assert "line 4" in load.warnings[1] and "in two clusters" in load.warnings[1]


BROKEN = {
    "unclosed": ("a.conll", conll(["-", "(1", "-", "-"]), r"line 3: '\(1' is never closed"),
    "unopened": ("a.conll", conll(["-", "-", "1)", "-"]), r"line 4: '1\)' closes no mention"),
    "no brackets": ("a.conll", conll(["7", "-", "-", "-"]), "line 2: cannot read '7'"),
    "short row": ("a.conll", conll(BARS).replace("\n\n", "\na 0\n"), "line 6: 2 columns"),
    "two beginnings": ("a.conll", "#begin document a\n#begin document b\n", "line 2: .* not ended"),
    "unclosed entity": ("a.conllu", conllu("1 Ada 0 Entity=(e1"), "line 3: .* never closed"),
    "unopened entity": ("a.conllu", conllu("1 Ada 0 Entity=e1)"), "line 3: .* closes no mention"),
    "missing piece": ("a.conllu", conllu("1 Ada 0 Entity=(e1[1/2])"), "line 3: e1 has 1 of its 2"),
    "mention head": ("a.conllu", conllu("1 Ada 0 Entity=(e1-x-2)"), "line 3: the head '2'"),
    "word head": ("a.conllu", conllu("1 Ada 5 _"), "line 3: HEAD"),
    "skipped word": ("a.conllu", conllu("1 Ada 0 _", "3 left 1 _"), "line 4: .* number 2"),
    "spaces for tabs": ("a.conllu", conllu("1 Ada 0 _").replace("\t", " "), "line 3: .* 10 col"),
    "not UTF-8": ("a.conllu", b"# a\n# caf\xe9\n", "line 2: not UTF-8"),
}


@pytest.mark.parametrize(("name", "content", "message"), BROKEN.values(), ids=BROKEN)
def test_faults_are_named_with_their_line(load, name, content, message):
    with pytest.raises(InputError, match=f"{name}, {message}"):
        load(name, content)


RICH = conllu(
    "# meta::genre = fiction",
    "# newpar",
    "# speaker = Eve",
    "# addressee = Bo",
    "1-2 Ada's _ _",
    "1 Ada 3 Entity=(e1-person-1)",
    "2 's 1 _",
    "2.1 _ _ Entity=(e1-person-1)",
    "3 son 0 Entity=(e2[1/2]-person-2)|SpaceAfter=No",
    "4 , 3 _",
    "5 Bo 3 Entity=(e2[2/2]-person-2)",
    "",
    "# newpar",
    "# note = kept",
    "1 They 0 Entity=(e3-person-1-infstat:acc)|Gloss=they|SplitAnte=e1<e3,e2<e3",
    "2 home 1 Bridge=e3<e4:part|Entity=(e4-place-1)",
)


def test_conllu_gives_text_syntax_and_every_kind_of_mention(load, phrases, related):
    (document,) = load("a.key", RICH)

    assert document.text == "Ada's son, Bo\n\nThey home"
    assert [word.head for word in document.words] == [3, 0, None, None, 3, 3, None, 6]
    assert (document.words[2].empty, document.words[2].relation) == (True, "1:dep")
    assert [(s.speaker, s.addressee) for s in document.sentences] == [("Eve", "Bo"), ("", "")]
    assert document.meta == {"genre": "fiction"}
    assert phrases(document) == [["Ada", ""], ["son … Bo"], ["They"], ["home"]]
    assert (document.clusters[1][0].head, document.clusters[1][0].type) == (5, "person")
    assert related(document) == [
        ("split-antecedent", "They", "", "son … Bo"),
        ("bridging", "home", "They"),
    ]


def test_conllu_is_written_back_as_it_was(load):
    (document,) = load("a.conllu", RICH)

    assert written(document, "conllu") == RICH


def test_new_clusters_replace_the_old_and_all_else_survives(load):
    (document,) = load("a.conllu", RICH)
    text = written(replace(document, clusters=[[Span(((6, 8),))]], relations=[]), "conllu")

    assert text.count("Entity=") == 2 and "SplitAnte" not in text and "Bridge" not in text
    assert (
        "# note = kept\n1\tThey\tlemma\tX\tNN\t_\t0\tdep\t1:dep\tEntity=(e1--1|Gloss=they" in text
    )


def test_declared_fields_are_followed(load):
    (document,) = load(
        "a.conllu", conllu("1 Ada 0 Entity=(7-person-new)", fields="GRP-etype-infstat")
    )
    ((span,),) = document.clusters

    assert (span.type, span.head, span.features) == ("person", None, (("infstat", "new"),))


def test_what_conll_cannot_hold_is_reported(load, phrases):
    (document,) = load("a.conllu", RICH)
    warnings = []
    (again,) = load("b.conll", written(document, "conll", warnings))

    assert phrases(again) == [["Ada"], ["son , Bo"], ["They"], ["home"]]
    for loss, warning in zip(("relations", "zero", "discontinuous"), warnings, strict=True):
        assert f"conll cannot hold {loss}" in warning


def test_losses_are_logged_when_nobody_listens(load, caplog):
    formats.write(load("a.conllu", RICH), io.StringIO(), "e2e")

    assert "e2e cannot hold zero mentions" in caplog.text
