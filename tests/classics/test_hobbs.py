import pytest
from nltk import Tree

from corefsieve.sieves.pronouns.hobbs_trees import SentenceTree

MILL = """
(S (NP (NP (DT The) (NN owner)) (PP (IN of) (NP (DT the) (NN mill))))
   (VP (VBD bought) (NP (DT a) (NN truck))) (. .))
(S (NP (NNP Tom)) (VP (VBD said) (SBAR (IN that)
   (S (NP (DT the) (NNS neighbours)) (VP (VBD hated) (NP (PRP it)))))) (. .))
"""
MILL_TEXT = "The owner of the mill bought a truck. Tom said that the neighbours hated it."


def guard(preposition):
    return f"""(S (NP (NP (DT The) (NN guard)) (PP (IN {preposition}) (NP (PRP$ his) (NN post))))
        (VP (VBD slept)) (. .))"""


@pytest.mark.parametrize("source", [MILL, MILL_TEXT], ids=["trees", "text"])
def test_the_truck_is_at_hobbs_distance_three(traced, source):
    phrases, refusals = zip(*traced("hobbs", source).proposed("it"), strict=True)

    assert phrases == ("Tom", "The owner of the mill", "a truck")
    assert refusals[0].endswith("gender-agrees")
    assert refusals[1] in ("gender-agrees", "usual-animacy-agrees")
    assert refusals[2] is None


def test_workings_number_the_steps_on_the_trees(traced):
    run = traced("hobbs", MILL)
    notes = run.decision("it").notes

    def label(step):
        node = notes["trees"][step["sentence"]]
        for place in step["node"]:
            node = node[place + 1]
        return node[0]

    steps = [
        (s["step"], s["action"], label(s) if s["mention"] is None else run.words(s["mention"]))
        for s in notes["steps"]
        if s["action"] != "enter"
    ]
    assert steps == [
        (1, "start", "it"),
        (2, "climb", "S"),
        (3, "skip", "the neighbours"),
        (5, "climb", "S"),
        (7, "propose", "Tom"),
        (4, "propose", "The owner of the mill"),
        (4, "propose", "a truck"),
    ]


@pytest.mark.parametrize(
    ("preposition", "antecedent"), [("at", "The guard at his post"), ("of", None)]
)
def test_step_six_tells_adjunct_from_complement(traced, preposition, antecedent):
    assert traced("hobbs", guard(preposition)).antecedent("his") == antecedent


def test_step_three_proposes_a_phrase_inside_the_subject(traced):
    assert traced("hobbs", "Tom's mother blamed him.").antecedent("him").startswith("Tom")


def test_step_eight_finds_cataphora(traced):
    last = traced("hobbs", "When he left, Sam laughed.").decision("he").notes["steps"][-1]

    assert (last["step"], last["action"]) == (8, "propose")


def test_a_corrected_tree_changes_the_answer(traced):
    listened = "(VBD listened) (PP (IN to) (NP (DT a) (NN song)))"
    train = "(PP (IN on) (NP (DT the) (NN train)))"

    def antecedent(predicate):
        trees = f"(S (NP (NNP Ann)) {predicate}) (S (NP (PRP It)) (VP (VBD stopped)))"
        return traced("hobbs", trees).antecedent("It")

    assert antecedent(f"(VP {listened} {train})") == "a song"
    assert antecedent(f"(VP {listened}) {train}") == "the train"


def test_a_tree_deeper_than_the_stack_is_read():
    tree = Tree("NN", ["word"])
    for _ in range(5000):
        tree = Tree("NP", [Tree("DT", ["the"]), tree])

    read = SentenceTree(tree, 10, [])

    assert (read.root.start, read.root.end) == (10, 5011)
    assert read.plain[:2] == ["NP", ["DT", 10]]
