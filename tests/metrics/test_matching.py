import pytest

from corefsieve.document.annotated import Span
from corefsieve.errors import InputError
from corefsieve.metrics import compare
from corefsieve.metrics.minimum_spans import MinimumSpans, parse_tree
from corefsieve.metrics.spans import Reading

KEY = "near [1 the old mill* of Leeds ] stood [1 it ]"
RESPONSES = {
    "the same": (KEY, {"exact", "partial", "head"}),
    "shorter": ("near the [1 old mill* ] of Leeds stood [1 it ]", {"partial", "head"}),
    "longer": ("[1 near the old mill* of Leeds ] stood [1 it ]", {"head"}),
    "another head": ("near [1 the old mill of Leeds* ] stood [1 it ]", {"exact", "partial"}),
    "without the head": ("near the old mill of [1 Leeds* ] stood [1 it ]", set()),
}


@pytest.mark.parametrize(("response", "modes"), RESPONSES.values(), ids=RESPONSES)
def test_which_modes_accept_a_mention(marked, response, modes):
    for mode in ("exact", "partial", "head"):
        scores = compare(marked(KEY), marked(response), match=mode).scores()

        assert scores.muc.f1 == (mode in modes), mode


def test_rivals_are_paired_one_to_one(marked):
    response = marked("near [1 the old [2 mill* ] ] of Leeds stood [1 it ]")

    scores = compare(marked(KEY), response, match="partial").scores()

    assert (scores.muc.f1, scores.mentions.precision) == (1, 2 / 3)


def test_heads_come_from_syntax_when_the_file_states_none(marked):
    key, response = marked("[1 the old mill ] [1 it ]"), marked("the [1 old mill ] [1 it ]")
    key.words[0].head = key.words[1].head = 2

    assert compare(key, response, match="head").scores().conll == 1


@pytest.mark.parametrize("mode", ["head", "partial", "min"])
def test_a_mode_that_needs_syntax_says_so(marked, mode):
    document = marked("[1 the mill ] [1 it ]")

    with pytest.raises(InputError, match="document 'd'"):
        compare(document, document, match=mode)


def test_a_discontinuous_mention_is_not_its_hull(marked):
    key, response = marked("[1 a b c ] [1 d ]"), marked("a b c [1 d ]")
    response.clusters[0].append(Span(((0, 1), (2, 3))))
    assert compare(key, response).scores().muc.f1 == 0

    response.clusters[0][1] = Span(((0, 1), (1, 3)))
    assert compare(key, response).scores().muc.f1 == 1


def test_an_empty_node_on_one_side_shifts_nothing(marked):
    key, response = marked("∅ [1 Ada ] left [1 her ] bag"), marked("[1 Ada ] left ∅ [1 her ] bag")

    assert compare(key, response).scores().conll == 1


@pytest.mark.parametrize(("zeros", "f1"), [("dependent", 1), ("linear", 0)])
def test_zeros_pair_by_dependencies_or_by_place(marked, zeros, f1):
    key, response = marked("[1 Ana ] [1 ∅/2:nsubj ] vino"), marked("[1 Ana ] vino [1 ∅/2:nsubj ]")

    assert compare(key, response, zeros=zeros).scores().muc.f1 == f1


MINIMUM_SPANS = {
    "modifying phrase": (
        "(NP (NP (DT a) (NN man)) (PP (IN of) (NP (NN honour))))", "a man of honour", "a man",
    ),
    "each conjunct alone": (
        "(NP (NP (NNP Ada)) (CC and) (NP (NP (DT a) (NN man)) (PP (IN in) (NP (NN red)))))",
        "Ada and a man in red", "Ada a man",
    ),
    "a determiner is not enough": (
        "(NP-SBJ (DT the) (NML (NNP New) (NNP York)) (-NONE- *T*))", "the New York", "New York",
    ),
    "verb phrase": ("(VP (VBD sold) (NP (NNS cars)))", "sold cars", "sold"),
    "nothing left": ("(NP (DT this))", "this", "this"),
}  # fmt: skip


@pytest.mark.parametrize(("tree", "text", "kept"), MINIMUM_SPANS.values(), ids=MINIMUM_SPANS)
def test_minimum_span(marked, tree, text, kept):
    key = marked(f"[1 {text} ] .", f"(ROOT (S {tree} (. .)))")

    indexes = MinimumSpans(key, Reading(key, key))(key.clusters[0][0])

    assert " ".join(key.words[index].text for index in sorted(indexes)) == kept


def test_equal_minimum_spans_match(marked):
    tree = "(S (NP (NP (DT a) (NN man)) (PP (IN of) (NP (NN honour)))) (NP (PRP he)))"
    key = marked("[1 a man of honour ] [1 he ]", tree)

    assert compare(key, marked("[1 a man ] of honour [1 he ]"), match="min").scores().conll == 1
    assert compare(key, marked("a man of [1 honour ] [1 he ]"), match="min").scores().muc.f1 == 0


def test_minimum_spans_fall_back_on_dependencies(marked):
    key = marked("[1 a man of honour ] [1 he ]")
    for index, head, relation in [(0, 1, "det"), (2, 3, "case"), (3, 1, "nmod")]:
        key.words[index].head, key.words[index].relation = head, relation

    assert compare(key, marked("[1 a man ] of honour [1 he ]"), match="min").scores().conll == 1


def test_a_deep_tree_is_read_without_recursion():
    assert parse_tree("(NP " * 5000 + "(NN a)" + ")" * 5000, [0]).children[0].end == 1


@pytest.mark.parametrize("tree", ["(NP (NN a)", "(NN a))", "(NP (NN a) (NN b))", ""])
def test_a_tree_that_does_not_fit_its_words_is_not_used(tree):
    assert parse_tree(tree, [0]) is None
