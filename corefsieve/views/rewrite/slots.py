"""Where a name cannot take a pronoun's place without breaking the sentence."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Token
from corefsieve.document.traits import PLURAL, SINGULAR
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.grammar import FILLERS, MEASURE_NOUNS
from corefsieve.lexicon.pronouns import EITHER
from corefsieve.lexicon.words import demonym_places
from corefsieve.mentions.clauses import understood_subject, verb_above
from corefsieve.views.phrases import Phrase
from corefsieve.views.rewrite.her import Reading, reading_of
from corefsieve.views.rewrite.inflection import finite_verbs, needs_ending
from corefsieve.views.rewrite.names import Name, Names, is_some_of

_INDEPENDENT = frozenset("hers theirs mine yours ours thine xyrs hirs zirs".split())
_AMBIGUOUS = frozenset(("her", "hir", "zir"))
_TENSED = ("VBZ", "VBD", "VBP", "MD")
_FLOATING = frozenset(("all", "both", "each"))
# A word and a noun between which only a pronoun can stand: on [her] own, did [his] best.
_BOUND_IDIOMS = WordClass("possessive-idioms")
_JUDGEMENTS = WordClass("adjectives-of-judgement")


class Slot(NamedTuple):
    """A pronoun in its sentence, with the name that is to take its place."""

    pronoun: Mention
    name: Name
    names: Names

    def word(self, offset: int) -> Token | None:
        index = self.pronoun.head.index + offset
        sentence = self.names.document.sentences[self.pronoun.sentence]
        return self.names.document.tokens[index] if sentence.start <= index < sentence.end else None

    def lower(self, offset: int) -> str:
        word = self.word(offset)
        return word.lower if word else ""


def is_possessive(slot: Slot) -> bool:
    """Accepts: [her] keys; the keys are [hers]. Refuses: I gave [her] the keys."""
    word = slot.pronoun.head
    if word.lower in _AMBIGUOUS:
        return _reading(slot) == "possessive"
    return word.lower in _INDEPENDENT or slot.pronoun.form == "possessive"


def _reading(slot: Slot) -> Reading:
    before, after = ([*filter(None, map(slot.word, at))] for at in ((-1,), range(1, 8)))
    subject = understood_subject(before[0]) if before and before[0].pos == "VERB" else None
    if subject is None or subject not in slot.names.mention_of:
        return reading_of(before, after, None)
    doer, cluster_of = slot.names.mention_of[subject], slot.names.cluster_of
    return reading_of(before, after, cluster_of.get(doer, -1) == cluster_of.get(slot.pronoun))


def _has_two_readings(slot: Slot) -> bool:
    """Accepts: The film made [her] cry."""
    return slot.pronoun.head.lower in _AMBIGUOUS and _reading(slot) == "either"


def is_partitive(slot: Slot) -> bool:
    """Accepts: some of [them]. Refuses: a picture of [them]; some of [their] songs."""
    whole = slot.word(-2) if slot.pronoun.role != "possessor" else None
    return slot.lower(-1) == "of" and whole is not None and whole.pos not in ("NOUN", "VERB")


def _is_modified(slot: Slot) -> bool:
    """Accepts: [he] who hesitates; [you] guys; I saw [them] all."""
    pronoun = slot.pronoun
    floats = slot.lower(1) in _FLOATING and pronoun.role != "subject"
    return (
        pronoun.end - pronoun.start > 1
        or (floats and not is_possessive(slot))
        or any(
            child.relation in ("relcl", "det")
            or (child.relation == "appos" and child.pos != "PRON")
            for child in pronoun.head.children
            if child.lower not in _FLOATING
        )
    )


def _is_alternative(slot: Slot) -> bool:
    """Accepts: [s/he]; [he] or they; his/[their]."""
    if slot.pronoun.family == EITHER:
        return True
    if slot.lower(1) == "," and slot.lower(2) in ("his", "her") and slot.lower(3) == "or":
        return True  # its, his or her
    for side in (-1, 1):
        other = slot.word(2 * side)
        paired = other is not None and other.tag in ("PRP", "PRP$")
        if slot.lower(side) == "/" or (paired and slot.lower(side) == "or"):
            return True
    return False


def _is_in_tag(slot: Slot) -> bool:
    """Accepts: Ada left, didn't [she]? I think so, [you] know."""
    if slot.lower(0) in ("you", "i") and slot.lower(1) in ("know", "mean") and slot.lower(2) == ",":
        return True
    back = 2 if slot.lower(-1) in ("n't", "not") else 1
    verb = slot.word(-back)
    closes = slot.lower(1 + (slot.lower(1) == "not")) in ("?", ".", "!", ",", "")
    if slot.lower(0) == "you" and slot.lower(-1) == "thank":
        return True
    helps = verb is not None and (verb.pos == "AUX" or verb.lemma in ("do", "have"))
    return closes and helps and slot.lower(-back - 1) == ","


def _is_echoed_by_tag(slot: Slot) -> bool:
    """Accepts: [they] don't care, do they?, where a firm's name would need "does it"."""
    pronoun = slot.pronoun
    keeps_pronoun = pronoun.traits.person == 3 and (
        pronoun.family != "they" or slot.name.number != SINGULAR
    )
    if keeps_pronoun or pronoun.role != "subject":
        return False
    end = slot.names.document.sentences[pronoun.sentence].end
    last = [token.lower for token in slot.names.document.tokens[max(pronoun.end, end - 6) : end]]
    return "," in last and (pronoun.head.lower, "?") in pairwise(last)


def _is_in_idiom(slot: Slot) -> bool:
    """Accepts: she lives on [her] own. Refuses: she sold [her] own car."""
    before, after = slot.word(-1), slot.word(1)
    if before is not None and before.pos == "VERB" and slot.lower(1) == "way":
        return True  # charmed his way in
    if before is None or after is None or f"{before.lemma} {after.lower}" not in _BOUND_IDIOMS:
        return False
    following = slot.word(2)
    return following is None or following.pos not in ("NOUN", "PROPN", "ADJ")


def _repeats_its_neighbour(slot: Slot) -> bool:
    """Accepts: My dad, [he] never cooks. [She] is Ada Lovelace. [Her] name is Ada."""
    pronoun, last = slot.pronoun, slot.name.text.split()[-1].lower()
    verb = pronoun.head.head
    if pronoun.role == "possessor" and slot.lower(1) in ("name", "nickname", "surname"):
        written = slot.name.text.lower().split()
        return any(slot.lower(offset) in written for offset in range(3, 10))
    if pronoun.role != "subject" or verb is None:
        return False
    if any(
        child.lower == last and child.relation in ("nsubj", "npadvmod", "dep")
        for child in verb.children
    ):
        return True
    predicate = verb.child("attr", "oprd")
    is_source = slot.name.phrase is not None and slot.name.phrase.mention.head is predicate
    return is_source or (slot.name.proper and predicate is not None and predicate.lower == last)


def _resumes_its_name(slot: Slot) -> bool:
    """Accepts: A child who wants one [he] can have it. Is the pain that you have is [it] sharp?"""
    source, pronoun = slot.name.phrase.mention if slot.name.phrase else None, slot.pronoun
    if source is None or source.sentence != pronoun.sentence or pronoun.role != "subject":
        return False
    is_next = source.end + (slot.lower(-1) in ("is", "was")) == pronoun.start
    is_long = source.head.child("relcl") is not None or slot.lower(-1).endswith(("self", "selves"))
    return is_next and is_long and source.role != "oblique"


def _is_stammered(slot: Slot) -> bool:
    """Accepts: and [they] they play; [they] uh they left. Refuses: if you ask [it], it works."""
    if slot.pronoun.head.relation in ("dobj", "pobj"):
        return False
    steps = (side * (1 + (slot.lower(side) in FILLERS)) for side in (-1, 1))
    return any(
        slot.lower(step) == slot.lower(0) for step in steps if step > 0 or slot.lower(0) != "it"
    )


def _has_no_possessive(slot: Slot) -> bool:
    """Accepts: The French gave [their] vote. Refuses: The Germans gave [their] vote."""
    last = slot.name.text.split()[-1].lower()
    return is_possessive(slot) and last.endswith(("ese", "sh", "ch")) and bool(demonym_places(last))


def _is_editors(slot: Slot) -> bool:
    """Accepts: She "should call [him]", where the brackets are those of whoever quotes."""
    return (slot.lower(-1), slot.lower(1)) == ("[", "]")


def _is_being_named(slot: Slot) -> bool:
    """Accepts: They introduced [him] as "Ada's heir". We knew [her] as Ada."""
    after = slot.word(2)
    return slot.lower(1) == "as" and after is not None and after.tag in ("NNP", "``")


def _is_bound_by_some(slot: Slot) -> bool:
    """Accepts: Many people lose [their] keys; none of the firms paid [their] tax.

    Refuses: Many people left, and we kept [their] keys, which are "those people's".
    """
    source, pronoun = slot.name.phrase.mention if slot.name.phrase else None, slot.pronoun
    if source is None or source.sentence != pronoun.sentence or pronoun.role != "possessor":
        return False
    share = source.parent if source.role == "complement" else None
    if share and (share.form == "headless" or share.head.lower in (*MEASURE_NOUNS, "none")):
        source = share
    elif not is_some_of(source):
        return False
    verb = verb_above(pronoun.head)
    return verb is not None and understood_subject(verb) is source.head


def _is_inside_its_name(slot: Slot) -> bool:
    """Accepts: people who wrote [their] first program.

    Refuses: a law that had [its] day; rules that bind us and how [they] work.
    """
    phrase = slot.name.phrase
    if phrase is None or phrase.proper or phrase.parts or not phrase.mention.contains(slot.pronoun):
        return False
    if slot.pronoun.start < phrase.end:
        return True
    is_pointed_at = slot.pronoun.role == "subject" and slot.name.text.startswith("those ")
    return not is_pointed_at and (not phrase.article or is_some_of(phrase.mention))


def _binds_a_reflexive(slot: Slot) -> bool:
    """Accepts: [I] cut myself, where a name would need "herself" or "himself"."""
    pronoun, verb = slot.pronoun, slot.pronoun.head.head
    if pronoun.traits.person == 3 or pronoun.role != "subject" or verb is None:
        return False
    rest = slot.names.document.tokens[pronoun.end : min(verb.last + 1, pronoun.end + 30)]
    return any(token.lower.startswith(("myself", "yoursel", "oursel")) for token in rest)


def _clashes_in_number(slot: Slot) -> bool:
    """Accepts: both of [them], for a committee or for "Ann and Tom"; [it], for "the keys"."""
    name, pronoun = slot.name, slot.pronoun
    if pronoun.traits.number == SINGULAR:
        head = name.phrase.mention.head if name.phrase else pronoun.head
        is_plural = head.tag == "NNS" and head.lemma != head.lower and head.lower.endswith("s")
        return (name.number == PLURAL or is_plural) and not name.proper
    if name.phrase is not None and name.phrase.parts:
        return is_partitive(slot)
    if name.number != SINGULAR or pronoun.family != "they":
        return False
    verb = pronoun.head.head if pronoun.role == "subject" else None
    predicate = verb.child("attr") if verb else None
    if verb and name.phrase and not _may_be_they(name.phrase, slot):
        if any(map(needs_ending, finite_verbs(pronoun.head))):
            return True
    return (
        is_partitive(slot)
        or (predicate is not None and predicate.tag == "NNS")
        or not _FLOATING.isdisjoint((slot.lower(1), slot.lower(2)))
        or slot.lower(1) == "themselves"
    )


def _may_be_they(one: Phrase, slot: Slot) -> bool:
    """Accepts: [the firm], [a user]. For any other one thing, a plural verb casts doubt."""
    traits = one.mention.traits
    is_anyone = one.mention.kind == "nominal" and traits.personhood > 0.6 and bool(one.article)
    return traits.collective or is_anyone or slot.names.is_follow_up(slot.pronoun)


def _is_misspelt(slot: Slot) -> bool:
    """Accepts: [its] a shame; on [it]'s way; [it]'s name is Bob."""
    following = slot.word(1)
    if following is None:
        return False
    if slot.lower(0) in ("its", "their", "your"):
        is_stray = slot.lower(-1) in ("the", "a") or following.lower == "not"
        is_judged = following.pos == "ADJ" and following.lower in _JUDGEMENTS
        is_stray |= is_judged and slot.lower(2) in ("to", "that")
        return is_stray or following.pos in ("DET", "ADP", "AUX", "PRON")
    if slot.lower(0) != "it" or following.lower != "'s" or not (owned := slot.word(2)):
        return following.tag == "POS"
    before, verb = slot.word(-1), slot.word(3)
    follows_preposition = before is not None and before.relation in ("prep", "agent")
    has_own_verb = owned.pos == "NOUN" and verb is not None and verb.tag in _TENSED
    return following.tag == "POS" or follows_preposition or has_own_verb or owned.lower == "own"


_OBSTACLES: tuple[Callable[[Slot], bool], ...] = (
    _has_two_readings,
    _is_modified,
    _is_alternative,
    _is_in_tag,
    _is_echoed_by_tag,
    _is_in_idiom,
    _repeats_its_neighbour,
    _resumes_its_name,
    _is_editors,
    _is_stammered,
    _has_no_possessive,
    _is_being_named,
    _is_bound_by_some,
    _is_inside_its_name,
    _binds_a_reflexive,
    _clashes_in_number,
    _is_misspelt,
)


def takes_a_name(slot: Slot) -> bool:
    return not any(obstacle(slot) for obstacle in _OBSTACLES)
