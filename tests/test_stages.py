"""Each stage leaves its input as it was, and tracing changes no answer."""

import gc
from dataclasses import fields

import pytest

from corefsieve import InputError, Resolver
from corefsieve.constraints.agreement import may_agree
from corefsieve.discourse.state import Discourse
from corefsieve.document.resolution import Link
from corefsieve.lexicon.additions import Additions
from corefsieve.mentions.finder import MentionFinder
from corefsieve.speech.voices import Speech

STORY = "\n\n".join(
    [
        '"Where is my hat?" said Robin Alder. She looked under the chair and its cushion.',
        '"Tom and I sold it," said Mr. Pruitt, who blamed himself. They had needed the money.',
        "The old man gave her his own hat. Acme Ltd made it, and the firm was proud of this.",
    ]
    * 16
)


def state(mentions):
    return [[getattr(mention, field.name) for field in fields(mention)] for mention in mentions]


def test_a_cast_is_marked_on_copies():
    resolver = Resolver("litbank")
    scheme, document = resolver.scheme, resolver.parse(STORY)
    mentions = MentionFinder(scheme, Additions(scheme.lexicon)).find(document).mentions
    before = state(mentions)

    speech = Speech(document, mentions, scheme)

    assert {mention.traits.source for mention in speech.cast} == {"cast"}
    assert state(mentions) == before
    own = {None, *speech.mentions}
    assert all(own >= {mention.parent, *mention.conjuncts} for mention in speech.mentions)


@pytest.mark.parametrize("scheme", ["ontonotes", "gum", "litbank"])
@pytest.mark.parametrize("text", [STORY, STORY[:400]], ids=["story", "passage"])
def test_the_traced_and_the_quick_way_give_one_answer(scheme, text):
    resolver = Resolver(scheme, tentative=True)
    document = resolver.parse(text)

    quick, traced = resolver.resolve(document), resolver.resolve(document, trace=True)

    assert quick.links and quick.links == traced.links
    assert quick.to_dict() == traced.to_dict()


CROWD = (
    "Ann Lee and I met the board of Acme Ltd. They gave her two chairs, and he took them. "
    "The Customer signs, and you agree that it pays. A ship sank, and she was lost with its crew. "
    "A student left their coat. The girl hurt himself, so he said. It was cold, and they left."
)


@pytest.mark.parametrize("disable", [(), ("gender-agrees",), ("number-agrees", "person-agrees")])
def test_the_index_by_agreement_hides_no_candidate(disable):
    resolver = Resolver(tentative=True, disable=disable)
    document = resolver.parse(CROWD)

    def rivals(**options):
        weighed = resolver.resolve(document, **options).resolution.rivals
        return {m.index: [(r.index, chance) for r, chance in weighed[m]] for m in weighed}

    assert rivals() and rivals() == rivals(trace=True)


def test_the_index_by_agreement_follows_a_link_that_widens_a_cluster():
    resolver = Resolver()
    document = resolver.parse("The king met the cat. She left, and she ran.")
    mentions = MentionFinder(resolver.scheme, Additions(resolver.scheme.lexicon)).find(document)[0]
    speech = Speech(document, mentions, resolver.scheme)
    discourse = Discourse(speech, resolver.scheme, Additions(resolver.scheme.lexicon))
    discourse.skips_disagreeing = True
    king, cat, first, second = discourse.noun_phrases
    assert list(discourse.agreeing(second, 1, may_agree)) == [first, cat]

    discourse.merge(Link(first, king, "given", "identity", 1.0))

    assert list(discourse.agreeing(second, 1, may_agree)) == [first, cat, king]


def test_the_garbage_collector_is_left_as_it_was():
    before = gc.get_threshold()
    gc.set_threshold(700, 9, 8)
    try:
        with pytest.raises(InputError):
            Resolver().resolve("Ann left.", add=[(50, 60)])

        assert gc.get_threshold() == (700, 9, 8)
    finally:
        gc.set_threshold(*before)
