import pytest

from benchmarks.algorithms import Tally, compare_algorithms, markdown_table, with_trees
from corefsieve import formats
from corefsieve.errors import InputError

# The first "He" is Tom, the second is Sam, and "it" has nothing before it.
KEY = """\
# newdoc id = meeting
# global.Entity = eid
1 Tom Tom PROPN NNP _ 2 nsubj _ Entity=(1)
2 met meet VERB VBD _ 0 root _ _
3 Sam Sam PROPN NNP _ 2 obj _ Entity=(2)

1 He he PRON PRP _ 2 nsubj _ Entity=(1)
2 waved wave VERB VBD _ 0 root _ _

1 He he PRON PRP _ 2 nsubj _ Entity=(2)
2 liked like VERB VBD _ 0 root _ _
3 it it PRON PRP _ 2 obj _ Entity=(3)

"""
TREES = [
    "(ROOT (S (NP (NNP Tom)) (VP (VBD met) (NP (NNP Sam)))))",
    "(ROOT (S (NP (PRP He)) (VP (VBD waved))))",
    "(ROOT (S (NP (PRP He)) (VP (VBD liked) (NP (PRP it)))))",
]


def keys(folder, trees):
    (folder / "meeting.ptb").write_text("\n".join(trees))
    lines = [line if line.startswith("#") else line.replace(" ", "\t") for line in KEY.split("\n")]
    return list(with_trees(formats.parse(lines, "conllu", "key"), folder))


def test_only_anaphoric_pronouns_are_counted(tmp_path):
    (row,) = compare_algorithms(keys(tmp_path, TREES), ["hobbs"])

    assert row.gold["all"] == row.gold["he"] == Tally(pronouns=2, answered=2, correct=1)
    assert row.predicted["all"].pronouns == 2
    assert markdown_table([row]).splitlines()[2].startswith("| hobbs | 50.0 | ")


def test_trees_must_match_the_sentences(tmp_path):
    with pytest.raises(InputError, match="2 trees for 3 sentences"):
        keys(tmp_path, TREES[:2])


def test_the_three_classics_reach_seventy_percent_on_gum(data):
    documents = with_trees(formats.read(data / "gum/dev"), data / "gum/trees/dev")

    rows = compare_algorithms(documents, ["hobbs", "lappin-leass", "lrc-f"])

    assert [row.algorithm for row in rows if row.gold["all"].accuracy < 0.7] == []
