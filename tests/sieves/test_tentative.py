import json

import pytest

import corefsieve
from corefsieve import Resolver, SettingError
from corefsieve.evaluation.cases import Case, faults
from corefsieve.schemes import changed, load_scheme

DEFAULT, ASKED = Resolver(), Resolver(tentative=True)
VERB = "The river has flooded twice since May. This means that we must move."


def texts(result):
    return [[mention.text for mention in cluster.mentions] for cluster in result.clusters]


def kinds(resolver, text):
    return [relation.kind for relation in resolver.resolve(text).relations]


def test_a_link_to_a_verb_is_reported_only_on_request():
    assert (texts(DEFAULT.resolve(VERB)), DEFAULT.resolve(VERB).links) == ([], [])
    assert texts(ASKED.resolve(VERB)) == [["flooded", "This"]]
    assert texts(corefsieve.resolve(VERB, events=True)) == [["flooded", "This"]]
    assert ["The river has flooded twice since May.", "This"] in texts(
        Resolver("gum").resolve(VERB)
    )


def test_what_hangs_on_a_tentative_link_keeps_its_own():
    text = "Exports fell sharply in March. The fall surprised analysts. The fall was brief."

    assert texts(ASKED.resolve(text)) == [["fell", "The fall", "The fall"]]
    assert texts(DEFAULT.resolve(text)) == [["The fall", "The fall"]]


@pytest.mark.parametrize(
    ("kind", "clear", "unclear"),
    [
        (
            "split-antecedent",
            "Clara met Joseph at the station. They took a taxi.",
            "Clara met Joseph at the station. Eve saw them.",
        ),
        (
            "one-anaphora",
            "I wanted a green jacket, but I bought a black one.",
            "I wanted a jacket. Ann thought of a loved one.",
        ),
        (
            "bridging",
            "We bought a house in March. The roof leaks.",
            "The company cut prices across the board.",
        ),
        (
            "verb-phrase",
            "Ben signed the petition, and Carl did so too.",
            "The system gives users an easy way to do so.",
        ),
        (
            "such",
            "He sold forged paintings. Such paintings fool nobody.",
            "He sold forged paintings. We wept. We left. Such paintings fool nobody.",
        ),
    ],
)
def test_only_the_clear_case_of_a_relation_is_reported_unasked(kind, clear, unclear):
    assert kinds(DEFAULT, clear) == kinds(ASKED, clear) == [kind]
    assert (kinds(DEFAULT, unclear), kinds(ASKED, unclear)) == ([], [kind])


def test_an_explanation_shows_a_tentative_link_and_says_so():
    explanation = DEFAULT.explain(VERB)

    assert "), tentative" in explanation.to_text()
    assert "reported only on request" in explanation.why_not("This", "flooded")[-1]
    assert "tentative" not in ASKED.explain(VERB).to_text()


@pytest.mark.parametrize(
    "sentence",
    [
        "{This|2} is a practical guide written by a plumber.",
        "{This|2} is the second chapter.",
        "{This|2} was written by a plumber.",
        "{That|2} is my brother.",
    ],
)
def test_a_pronoun_for_a_text_or_a_body_takes_no_verb(sentence):
    assert faults(Case.of("{Ignore|1} the leaflet. " + sentence), DEFAULT) == []


def test_the_command_line_asks(cli):
    def clusters(*options):
        return json.loads(cli("resolve", "--text", VERB, "-f", "json", *options).out)["clusters"]

    assert (len(clusters()), len(clusters("--tentative"))) == (0, 1)


def test_a_scheme_names_its_tentative_sieves():
    def with_tentative(name):
        return Resolver(changed(load_scheme("ontonotes"), {"links": {"tentative": [name]}}))

    assert texts(with_tentative("locative").resolve(VERB)) == [["flooded", "This"]]
    with pytest.raises(SettingError, match="demonstrative"):
        with_tentative("demonstrativ")


def with_cuts(**probable):
    return changed(load_scheme("ontonotes"), {"links": {"probable": probable}})


def test_a_scheme_sets_the_confidence_that_one_pronoun_needs():
    text, strict = "Ann bought a car. She likes it.", with_cuts(it=1.1)

    assert texts(DEFAULT.resolve(text)) == [["Ann", "She"], ["a car", "it"]]
    assert texts(Resolver(strict).resolve(text)) == [["Ann", "She"]]
    assert texts(Resolver(strict, tentative=True).resolve(text)) == texts(DEFAULT.resolve(text))
    always = changed(strict, {"links": {"always_answer": True}})
    assert texts(Resolver(always).resolve(text)) == texts(DEFAULT.resolve(text))


def test_a_confidence_for_no_sieve_is_refused():
    with pytest.raises(SettingError, match="description"):
        Resolver(with_cuts(descripton=0.5))


def test_a_given_name_that_may_be_a_club_has_no_type():
    (cluster,) = DEFAULT.resolve("Chelsea won the cup. Chelsea beat Arsenal in the final.").clusters

    assert cluster.type in ("", "organization")
