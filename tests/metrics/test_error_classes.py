import pytest

from corefsieve.metrics import compare
from corefsieve.metrics.error_classes import CLASSES, analyse

KEY = "[1 the mayor ] [1 Lee ] [1 he ] [1 Lee ] [2 Rome ] [2 Rome ] rain snow"
RESPONSES = {
    "span error": "the [1 mayor ] [1 Lee ] [1 he ] [1 Lee ] [2 Rome ] [2 Rome ] rain snow",
    "conflated entities": KEY.replace("[2", "[1"),
    "extra mention": KEY.replace("rain", "[2 rain ]"),
    "extra entity": KEY.replace("rain snow", "[3 rain ] [3 snow ]"),
    "divided entity": KEY.replace("[1 he ] [1", "[3 he ] [3"),
    "missing mention": KEY.replace("[1 he ]", "he"),
    "missing entity": KEY.replace("[2 Rome ]", "Rome"),
}


@pytest.mark.parametrize("singletons", [True, False])
@pytest.mark.parametrize("name", CLASSES)
def test_one_mistake_has_one_class_which_bears_the_whole_cost(marked, name, singletons):
    comparison = compare(marked(KEY), marked(RESPONSES[name]), singletons=singletons)

    analysis = analyse(comparison)

    assert [mistake.name for mistake in analysis.mistakes] == [name]
    for mended, scores in analysis.mended.items():
        assert scores.conll == pytest.approx(1 if mended == name else comparison.scores().conll)


def test_an_entity_of_which_only_pronouns_were_found_is_missing(marked):
    response = marked("the mayor Lee [2 he ] Lee [2 Rome ] [2 Rome ] rain snow")

    names = [mistake.name for mistake in analyse(compare(marked(KEY), response)).mistakes]

    assert names == ["conflated entities", "missing entity"]


def test_the_key_has_no_mistakes(marked):
    assert analyse(compare(marked(KEY), marked(KEY))).mistakes == []
