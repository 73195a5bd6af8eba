import pytest

from corefsieve.lexicon import verbs

CLASSES = [
    (verbs.is_speech_verb, "say whisper emphasise", "walk"),
    (verbs.is_subject_control, "promise vow", "persuade"),
    (verbs.needs_animate_subject, "believe eat realise", "say show contain rise"),
    (verbs.needs_animate_object, "thank arrest annoy", "see hit build"),
    (verbs.needs_inanimate_object, "build drink", "see have thank"),
]


@pytest.mark.parametrize(("belongs", "members", "others"), CLASSES)
def test_verb_classes(belongs, members, others):
    assert [verb for verb in f"{members} {others}".split() if belongs(verb)] == members.split()


@pytest.mark.parametrize(
    ("bias", "lemmas"),
    [(1, "annoy apologize apologise"), (-1, "admire blame thank honour"), (0, "see zzyq")],
)
def test_causality(bias, lemmas):
    assert {verbs.causality(lemma) for lemma in lemmas.split()} == {bias}


@pytest.mark.parametrize(
    ("noun", "verb"), [("acquisition", "acquire"), ("fall", "fall"), ("death", "die")]
)
def test_event_nouns_name_their_verbs(noun, verb):
    assert verb in verbs.derived_verbs(noun)


def test_agent_nouns_name_no_event():
    assert not verbs.derived_verbs("teacher")


def test_verb_synonyms_keep_to_frequent_senses():
    assert "purchase" in verbs.verb_synonyms("buy")
    assert not {"buy", "bribe"} & verbs.verb_synonyms("buy")
