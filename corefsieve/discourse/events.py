"""Events: which words report one, and who took part, when and where."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Token
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.grammar import MONTHS, WEEKDAYS
from corefsieve.lexicon.verbs import derived_verbs
from corefsieve.mentions.clauses import understood_subject
from corefsieve.mentions.noun_traits import is_year

_NO_EVENT = WordClass("eventless-verbs")
_OCCURRING = WordClass("occurring-verbs")
_NUMBER_WORDS = {
    word: str(value)
    for value, word in enumerate("one two three four five six seven eight nine ten".split(), 1)
}


@dataclass(slots=True)
class Frame:
    """What the syntax around a trigger says about its event."""

    stems: frozenset[str]  # the trigger's lemma, and the verbs that a noun comes from
    participants: dict[str, Mention] = field(default_factory=dict)  # agent, patient or preposition
    times: dict[str, str] = field(default_factory=dict)  # year, month or weekday
    places: frozenset[str] = frozenset()
    numbers: dict[str, str] = field(default_factory=dict)  # by participant's noun
    negated: bool = False
    modal: bool = False


def is_trigger(mention: Mention) -> bool:
    """Accepts: rebels [attacked]; [the attack]. Refuses: they [have] guns; [the attackers]."""
    if mention.kind == "verb":
        return mention.key not in _NO_EVENT
    if mention.kind == "pronoun" or mention.form != "plain":
        return False
    entity_type = mention.traits.type
    return entity_type == "event" or (
        mention.kind == "nominal"
        and entity_type == "abstract"
        and bool(derived_verbs(mention.head.lemma))
    )


def frames(discourse: Discourse) -> dict[Mention, Frame]:
    """Describe every event of the document, in text order, for `Discourse.table`."""
    return {m: frame_of(m, discourse.phrases) for m in discourse.mentions if is_trigger(m)}


def frame_of(trigger: Mention, phrases: Mapping[Token, Mention]) -> Frame:
    head = trigger.head
    verbal = trigger.kind == "verb"
    frame = Frame(frozenset((head.lemma, *(() if verbal else derived_verbs(head.lemma)))))
    for role, word in _verb_arguments(head) if verbal else _noun_arguments(head):
        phrase = phrases.get(word)
        if _note_time(word, frame) or phrase is None:
            continue
        if role in {"in", "at", "near"} and phrase.kind == "name" and phrase.traits.type == "place":
            frame.places |= {phrase.key}
        frame.participants.setdefault(role, phrase)
        if count := word.child("nummod"):
            frame.numbers[word.lemma] = _NUMBER_WORDS.get(count.lower, count.lower)
    for child in head.children:
        frame.negated |= child.relation == "neg" or child.lower == "no"
        frame.modal |= (
            child.tag == "MD" and child.lemma not in {"will", "'ll"}
        ) or child.lower == "if"
        if child.index < head.index and child.relation in {"compound", "nummod", "nmod"}:
            _note_time(child, frame)
    return frame


def _verb_arguments(verb: Token) -> Iterator[tuple[str, Token]]:
    if subject := understood_subject(verb):
        passive = verb.tag == "VBN" and (
            subject.relation == "nsubjpass" or verb.relation == "acl" or bool(verb.child("auxpass"))
        )
        yield "patient" if passive else "agent", subject
    for child in verb.children:
        if child.relation == "dobj":
            yield "patient", child
        elif child.relation == "npadvmod":
            yield "when", child
    yield from _prepositional(verb, {"by": "agent"})


def _noun_arguments(noun: Token) -> Iterator[tuple[str, Token]]:
    if owner := noun.child("poss"):
        yield "agent", owner
    yield from _prepositional(noun, {"by": "agent", "of": "patient"})


def _prepositional(head: Token, roles: Mapping[str, str]) -> Iterator[tuple[str, Token]]:
    for child in head.children:
        if child.relation in {"prep", "agent", "dative"} and (noun := child.child("pobj")):
            yield roles.get(child.lower, child.lower), noun


def _note_time(word: Token, frame: Frame) -> bool:
    """Record a year, month or weekday; tell whether the word was one."""
    found = False
    for token in (word, *word.children):
        unit = "weekday" if token.lower in WEEKDAYS else "year" if is_year(token) else ""
        if token.lower in MONTHS and token.pos == "PROPN":
            unit = "month"
        if unit and (token is word or found):
            frame.times.setdefault(unit, token.lower)
            found = True
    return found


def happens(pronoun: Mention) -> bool:
    """Tell whether a pronoun is the subject of a verb that only events can be the subject of."""
    verb = pronoun.governor
    if pronoun.key not in {"it", "this", "that"} or pronoun.role != "subject" or verb is None:
        return False
    phrases = [f"{verb.lemma} {child.lower}" for child in verb.children]
    return not _OCCURRING.words.isdisjoint([verb.lemma, *phrases])
