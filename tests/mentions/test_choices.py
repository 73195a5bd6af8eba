"""The three steps leave a record of each choice, and can be revised."""

import pickle

import pytest

from corefsieve import Resolver
from corefsieve.lexicon.additions import Additions
from corefsieve.mentions.expletives import TESTS
from corefsieve.mentions.finder import MentionFinder, Revision

RESOLVER = Resolver()
TEXT = "The mayor, who was ill, met Ann and Bo. It was raining. The mayor left."


def words(document, start, end):
    return " ".join(token.text for token in document.tokens[start:end])


def by_words(document, mentions):
    return {words(document, m.start, m.end): m for m in reversed(mentions)}


@pytest.mark.parametrize("expletive", TESTS, ids=lambda expletive: expletive.test)
def test_each_test_of_it_decides_its_own_example(expletive):
    resolution = RESOLVER.resolve(expletive.example).resolution

    assert list(resolution.expletives.values()) == [expletive]


def test_a_vague_it_is_neither_linked_nor_called_empty():
    result = RESOLVER.resolve("Read the note. Thanks, got it. It is raining.")

    assert result.clusters == []
    assert result.non_referring == [(31, 33)]


def test_every_mention_is_reported_or_has_a_reason():
    resolution = pickle.loads(pickle.dumps(RESOLVER.resolve(TEXT, trace=True).resolution))
    found = by_words(resolution.document, resolution.mentions)
    reported = {mention for cluster in resolution.clusters for mention in cluster}

    assert reported == set(resolution.mentions) - set(resolution.left_out)
    assert all(mention.why for mention in resolution.mentions)
    assert found["Ann and Bo"].why == "a coordination"
    assert found["Ann"].edge == "before a conjunct"
    assert "singletons" in resolution.left_out[found["Bo"]]
    assert "relative pronoun" in resolution.left_out[found["who"]]


def test_a_revision_drops_resizes_and_adds():
    document = RESOLVER.parse("Ann and Bo saw the stone bridge that fell.")

    first = MentionFinder(RESOLVER.scheme, Additions(RESOLVER.scheme.lexicon)).find(document)
    old = by_words(document, first.mentions)
    revision = Revision([old["Bo"]], {old["the stone bridge that fell"]: (4, 7)}, [(5, 6)])
    mentions, _, dropped, *_ = first.revised(revision)
    found = by_words(document, mentions)

    assert [mention.key for mention in dropped] == ["bo"]
    assert found["Ann and Bo"].conjuncts == (found["Ann"],)
    assert found["stone"].parent is found["the stone bridge"]
    assert [mention.index for mention in mentions] == list(range(len(mentions)))


@pytest.mark.parametrize("scheme", ["ontonotes", "litbank", "gum"])
def test_given_mentions_are_all_reported(scheme):
    text = "Ann Lee, the mayor, is a cook. She saw a dog."
    given = [(0, 7), (9, 18), (23, 29), (31, 34), (35, 38), (39, 44)]

    clusters = Resolver(scheme).resolve(text, mentions=given).clusters

    assert sorted((m.start, m.end) for cluster in clusters for m in cluster.mentions) == given
