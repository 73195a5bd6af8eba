import pytest

from corefsieve.errors import InputError
from corefsieve.formats.align import align


def conll(*rows):
    lines = (f"a 0 {index} {row}" for index, row in enumerate(rows))
    return "\n".join(["#begin document (a)", *lines, "#end document"])


def test_raw_text_meets_tokens(load, phrases):
    (key,) = load("a.conll", conll("`` -", "Ada (1", "'s 1)", "-LRB- -", "ex-boss (2)"))
    (response,) = load("a.sacr", "“{A Ada’s}\n(ex-{B boss}")
    key, response = align(key, response)

    assert [word.text for word in key.words] == ["``", "Ada", "'s", "-LRB-", "ex-", "boss"]
    assert response.words == key.words
    assert phrases(key) == [["Ada 's"], ["ex-boss"]]
    assert phrases(response) == [["Ada 's"], ["boss"]]


def test_a_cut_word_keeps_its_place_in_the_tree(load):
    rows = ["1\tex-boss\t_\t_\tNN\t_\t2\tnsubj\t_\t_", "2\tleft\t_\t_\tVBD\t_\t0\troot\t_\t_"]
    (response,) = load("a.conllu", "\n".join(rows))
    (key,) = load("a.sacr", "ex-{B boss} left")
    key, _ = align(key, response)

    assert [(w.head, w.relation) for w in key.words] == [
        (2, "nsubj"),
        (0, "goeswith"),
        (None, "root"),
    ]


def test_the_first_differing_word_is_named_in_both_files(load):
    (key,) = load("key.conll", conll("Ada -", "left -"))
    (response,) = load("response.conll", conll("Ada -", "has -", "gone -"))

    with pytest.raises(
        InputError, match=r"response.conll, line 3.*'has'.*key.conll, line 3.*'left'"
    ):
        align(key, response, warn=print)


@pytest.mark.parametrize(
    ("words", "remedy"), [(["Ada", "went"], "by position"), (["Ada", "le", "ft"], "characters")]
)
def test_files_that_can_still_be_compared_only_warn(load, words, remedy):
    (key,) = load("key.conll", conll("Ada (1)", "left -"))
    (response,) = load("response.conll", conll(*(f"{word} -" for word in words)))
    warnings = []
    pair = align(key, response, warn=warnings.append)

    assert len(pair[0].words) == len(pair[1].words) and warnings[0].endswith(remedy)
    with pytest.raises(InputError, match="the words differ"):
        align(key, response)


def test_a_text_that_stops_early_is_named(load):
    (key,), (response,) = load("a.sacr", "Ada left"), load("b.sacr", "Ada")

    with pytest.raises(InputError, match=r"b.sacr.* ends, but .*'left' at character 4"):
        align(key, response)
