"""Mitkov (1998): antecedent indicators, for use with little linguistic knowledge."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from corefsieve.classics.base import (
    BINDING,
    GROUP_AGREEMENT,
    PronounAlgorithm,
    is_noun_phrase,
    scored,
)
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Sentence
from corefsieve.document.resolution import Candidate
from corefsieve.lexicon.nouns import synonyms
from corefsieve.mentions.roles import SUBJECTS, VERBAL_POS, first_conjunct

WEIGHTS = {
    "indefinite": -1.0,
    "givenness": 1.0,
    "indicating-verb": 1.0,
    "reiteration": 1.0,  # doubled from the second repetition on
    "section-heading": 1.0,
    "prepositional": -1.0,
    "collocation": 2.0,
    "immediate-reference": 2.0,
    "distance": 1.0,  # times 2 in the same sentence, and one less for each sentence back
    "term": 1.0,
}
_TIE_BREAKERS = ("immediate-reference", "collocation", "indicating-verb")
_INDICATING_VERBS = frozenset(
    "analyse analyze assess check consider cover deal define describe develop discuss examine "
    "explore identify illustrate investigate outline present report review show study summarise "
    "summarize survey synthesise synthesize".split()
)
_DEFINITE = ("definite", "demonstrative", "possessed")


class Mitkov(PronounAlgorithm):
    """Take the agreeing phrase whose indicators add up to most.

    Accepts: The tray holds the cable. Unplug [the printer] and move [it].
    Refuses: [The tray] holds the cable. Unplug the printer and move [it].
    """

    name = "mitkov"
    points = WEIGHTS
    constraints = (*GROUP_AGREEMENT, *BINDING)
    window = 2

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        weights = self.weights(discourse)
        ranked = []
        for mention in survivors:
            found = indicators(anaphor, mention, discourse)
            candidate = scored(mention, found, weights)
            ranked.append(((candidate.score, *(found[name] for name in _TIE_BREAKERS)), candidate))
        return [candidate for _, candidate in sorted(ranked, key=lambda r: r[0], reverse=True)]


def indicators(pronoun: Mention, candidate: Mention, discourse: Discourse) -> dict[str, int]:
    """Say how many times each indicator's weight applies to a candidate."""
    text = discourse.table(_survey)
    sentence = discourse.document.sentences[candidate.sentence]
    paragraph, head = sentence.paragraph, candidate.head.lemma
    described = candidate.kind != "pronoun"
    uses = sum(text.heads[paragraph, word] for word in {head, *synonyms(head)})
    first_use = text.collocations.get((head, _collocation(pronoun)), pronoun.index)
    entries = discourse.additions.entries
    return {
        "indefinite": candidate.definiteness not in (*_DEFINITE, "proper")
        and paragraph in text.with_definites,
        "givenness": _first_after(sentence.start, sentence, discourse) is candidate
        and not _is_imperative(sentence),
        "indicating-verb": candidate in text.indicated,
        "reiteration": min(uses - 1, 2) if described else 0,
        "section-heading": described and head in text.headings[sentence.index],
        "prepositional": first_conjunct(candidate.head).relation == "pobj",
        "collocation": described and first_use < pronoun.index,
        "immediate-reference": _is_immediate(pronoun, candidate),
        "distance": max(2 - (pronoun.sentence - candidate.sentence), -1),
        "term": candidate.key in entries or head in entries,
    }


@dataclass(slots=True)
class _Survey:
    heads: Counter[tuple[int, str]]  # by paragraph
    with_definites: set[int]  # paragraphs
    headings: list[frozenset[str]]  # the words of the heading over each sentence
    indicated: set[Mention]
    collocations: dict[tuple[str, tuple[str, bool] | None], int]  # the first mention in each


def _survey(discourse: Discourse) -> _Survey:
    document = discourse.document
    survey = _Survey(Counter(), set(), [], set(), {})
    heading: frozenset[str] = frozenset()
    for sentence in document.sentences:
        tokens = document.tokens[sentence.start : sentence.end]
        if sentence.kind == "heading":
            heading = frozenset(token.lemma for token in tokens)
        survey.headings.append(heading)
        for token in tokens:
            indicates = token.pos in VERBAL_POS and token.lemma in _INDICATING_VERBS
            if indicates and (first := _first_after(token.index, sentence, discourse)):
                survey.indicated.add(first)
        for mention in discourse.by_sentence[sentence.index]:
            if mention.kind != "pronoun":
                survey.heads[sentence.paragraph, mention.head.lemma] += 1
                if mention.definiteness in _DEFINITE:
                    survey.with_definites.add(sentence.paragraph)
                if pattern := _collocation(mention):
                    survey.collocations.setdefault((mention.head.lemma, pattern), mention.index)
    return survey


def _first_after(token: int, sentence: Sentence, discourse: Discourse) -> Mention | None:
    mentions = discourse.by_sentence[sentence.index]
    start = bisect_left(mentions, token, key=lambda mention: mention.start)
    return next(filter(is_noun_phrase, mentions[start : start + 5]), None)


def _is_imperative(sentence: Sentence) -> bool:
    return sentence.root.tag == "VB" and sentence.root.child(*SUBJECTS, "expl") is None


def _collocation(mention: Mention) -> tuple[str, bool] | None:
    """Return the phrase's verb, and whether the phrase stands before it."""
    verb = mention.governor
    if verb is None or mention.role not in ("subject", "object"):
        return None
    return verb.lemma, mention.head.index < verb.index


def _is_immediate(pronoun: Mention, candidate: Mention) -> bool:
    """Accepts: Lift [the lid] before cleaning [it]. Refuses: Lift [the lid] if [it] sticks."""
    second = pronoun.governor
    if second is None or not pronoun.role == candidate.role == "object":
        return False
    if second.relation == "conj":
        return second.head is candidate.governor
    link = second.head if second.relation == "pcomp" else second.child("mark")
    if link is None or link.lower not in ("before", "after"):
        return False
    return candidate.governor in (link.head, second.head)
