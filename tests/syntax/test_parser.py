import pytest
from hypothesis import given
from hypothesis import strategies as st

import corefsieve
from corefsieve import formats
from corefsieve.syntax import parser
from corefsieve.syntax.trees import sentence_tree
from tests.marking import joined, phrases, resolver

PARTS = st.sampled_from(
    [
        *"Ada she her it they the dog , . ? and said From: To: a@b.org ANN: B. 😀 http://x.org".split(),
        '"',
        "'",
        "“",
        "\n",
        "\n\n",
        "\r\n",
        "# ",
        "- ",
        "> ",
        "```",
        "*",
        "[",
        "](x)",
        "—",
        "\t",
        "\u200b",
    ]
)


@given(st.lists(st.tuples(PARTS, st.sampled_from(["", " ", " "])), max_size=40))
def test_any_text_gives_whole_trees_and_true_offsets(parts):
    text = "".join(part + gap for part, gap in parts)
    result = resolver().resolve(text)
    document = result.resolution.document
    edges = [edge for token in document.tokens for edge in (token.start, token.end)]

    assert edges == sorted(edges)
    assert sum(s.end - s.start for s in document.sentences) == len(document.tokens)
    assert [t for t in document.tokens if t.head is None] == [s.root for s in document.sentences]
    assert all(text[m.start : m.end] == m.text for c in result.clusters for m in c.mentions)
    for sentence in document.sentences:
        assert len(leaves(sentence_tree(document, sentence))) == sentence.end - sentence.start


def test_a_document_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(parser, "MAX_CHARACTERS", 10)

    with pytest.raises(corefsieve.InputError, match="the limit is 10"):
        corefsieve.resolve("Ada lost her keys.")


def test_code_is_skipped_and_a_heading_stands_alone():
    text = "# Keys\nAda lost [her keys](http://x.org).\n\n```\nthe code\n```\n"
    document = resolver().parse(text)

    assert [sentence.kind for sentence in document.sentences] == ["heading", "prose"]
    assert [token.text for token in document.tokens] == "Keys Ada lost her keys .".split()


@pytest.mark.parametrize("change", [str.lower, str.upper])
def test_letter_case_is_restored(change):
    assert joined(change("[Mary Jones] went to London with Peter. [She] liked the city."))


def test_a_label_can_end_a_sentence_and_an_initial_does_not():
    assert phrases("Stay out of Zone B. The road is shut.")[0] == "Zone B"
    assert phrases("Ann B. Lee left.")[0] == "Ann B. Lee"
    assert phrases("'No,' said I. 'Never.'") == ["I"]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("He sued Acme Inc. after the crash.", 1),
        ("As Fig. 1 shows, Park et al. were right.", 1),
        ("Let G be a group, and H a subgroup of G. Cosets of H have one size.", 2),
        ("We measured the pH. Samples were then dried.", 2),
    ],
)
def test_stops_that_end_a_sentence(text, sentences):
    assert len(resolver().parse(text).sentences) == sentences


def test_a_colon_that_wrapping_puts_early_in_a_line_makes_no_transcript():
    prose = "The rain went on all day.\n" * 50
    text = f"{prose}She turned to\nme: 'Come.' It was a note from Mr.\nQuillon: 'Wait.'\n{prose}"

    assert {sentence.speaker for sentence in resolver().parse(text).sentences} == {""}


def test_given_trees_decide_the_parse():
    tree = "(S (NP (NNP Ann)) (VP (VBD lost) (NP (PRP$ her) (NNS keys))) (. .))"
    document = resolver().parse(corefsieve.from_trees([tree]), gold_syntax=True)

    assert [token.relation for token in document.tokens] == "nsubj ROOT poss dobj punct".split()
    assert str(sentence_tree(document, document.sentences[0])) == tree


def test_universal_dependencies_become_our_relations(tmp_path):
    rows = [
        "Ann PROPN NNP 4 nsubj", "is AUX VBZ 4 cop", "a DET DT 4 det", "nurse NOUN NN 0 root",
        "in ADP IN 6 case", "Leeds PROPN NNP 4 nmod",
    ]  # fmt: skip
    lines = [
        "\t".join([str(n), word, "_", pos, tag, "_", head, relation, "_", "_"])
        for n, (word, pos, tag, head, relation) in enumerate(map(str.split, rows), 1)
    ]
    (path := tmp_path / "a.conllu").write_text("\n".join(lines) + "\n\n")
    (gold,) = formats.read(path)
    tokens = resolver().parse(gold, gold_syntax=True).tokens

    assert [(token.relation, token.head and token.head.text) for token in tokens] == [
        ("nsubj", "is"), ("ROOT", None), ("det", "nurse"), ("attr", "is"), ("prep", "nurse"),
        ("pobj", "in"),
    ]  # fmt: skip


def test_cached_parses_give_the_same_result(tmp_path):
    text = "Ada lost her keys. She found them later."
    results = [corefsieve.resolve(text, cache=tmp_path).to_dict() for _ in range(2)]

    assert results == [corefsieve.resolve(text).to_dict()] * 2
    assert list(tmp_path.iterdir())


def leaves(tree):
    return [tree] if isinstance(tree, str) else [leaf for child in tree for leaf in leaves(child)]
