"""Constraints that only the published algorithms use."""

from collections.abc import Callable

from corefsieve.constraints.modifiers import numbers_of
from corefsieve.discourse.binding import Pairs, pair
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.traits import ANIMATE, FEMALE, INANIMATE, MALE, NEUTER, PLURAL
from corefsieve.lexicon import verbs

ARGUMENT_ROLES = frozenset(("subject", "existential", "object", "indirect"))
_DIRECTIONS = frozenset(
    "north south east west northern southern eastern western upper lower "
    "northeastern northwestern southeastern southwestern".split()
)
_VACUOUS = frozenset("not every any none all enough everything anything nothing there".split())
_NEIGHBOURS = 20


def usual_gender_agrees(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Take the gender that a given name usually has as certain.

    Blocks: [Tom] left. [She] was tired.
    Allows: [Robin] left. [She] was tired.
    """
    theirs = discourse.cluster(candidate)
    if not theirs.usual_gender or theirs.gender in (MALE, FEMALE):
        return True
    gender = anaphor.traits.gender
    if not anaphor.family or (gender & NEUTER and theirs.type != "person"):
        return True
    return bool(gender & theirs.usual_gender)


def usual_animacy_agrees(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Take the likelier reading of a word, person or thing, as certain.

    Blocks: [The head] was bald. [He] wore a hat.
    Allows: [The dog] barked. [He] was hungry.
    """
    theirs = discourse.cluster(candidate)
    if not anaphor.family or theirs.type == "animal":
        return True
    if anaphor.traits.animacy == ANIMATE:
        return theirs.personhood > 0.5 or theirs.type == "person"
    return anaphor.traits.animacy != INANIMATE or theirs.personhood <= 0.5


def number_or_group_agrees(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Require one number, except of a collective noun.

    Blocks: [A customer] met the clerks. [They] were busy.
    Allows: [The team] met. [They] agreed.
    """
    if anaphor.traits.number & candidate.traits.number:
        return True
    return anaphor.traits.number == PLURAL and candidate.traits.collective


def fits_verb(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Require a pronoun's antecedent to be the kind of thing that its verb selects.

    Blocks: [The trucks] passed the farmers. [They] laughed.
    Allows: The trucks passed [the farmers]. [They] laughed.
    """
    verb, theirs = anaphor.governor, discourse.cluster(candidate)
    if verb is None or anaphor.family not in ("it", "they") or not theirs.type:
        return True
    alive = theirs.personhood > 0.3 or theirs.type in ("person", "animal")
    if anaphor.head.relation == "nsubj":
        return alive or theirs.collective or not verbs.needs_animate_subject(verb.lemma)
    if anaphor.head.relation not in ("dobj", "nsubjpass"):
        return True
    if verbs.needs_animate_object(verb.lemma):
        return alive or theirs.collective
    return theirs.personhood < 0.7 or not verbs.needs_inanimate_object(verb.lemma)


def _filter(clash: Callable[[Mention, Mention], bool]) -> Callable[[Discourse], Pairs]:
    """Make the table of the pronouns and the phrases near them for which `clash` holds."""

    def build(discourse: Discourse) -> Pairs:
        pairs: Pairs = {}
        for mentions in discourse.by_sentence:
            for place, pronoun in enumerate(mentions):
                if pronoun.family and pronoun.form != "reflexive" and pronoun.governor:
                    for other in mentions[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS]:
                        if other is not pronoun and clash(pronoun, other):
                            pair(pairs, pronoun, other)
        return pairs

    return build


def in_adjunct_domain(pronoun: Mention, other: Mention) -> bool:
    """Tell whether the pronoun follows a preposition of the head that has `other` as argument."""
    same_head = pronoun.governor is other.governor
    return same_head and pronoun.role == "oblique" and other.role in ARGUMENT_ROLES


def in_np_domain(pronoun: Mention, other: Mention) -> bool:
    """Tell whether the pronoun follows a preposition of the noun that `other` determines."""
    same_head = pronoun.governor is other.governor
    return same_head and pronoun.role == "complement" and other.role == "possessor"


def _later_under_governor(pronoun: Mention, other: Mention) -> bool:
    head = pronoun.governor
    if head is None or other.kind == "pronoun" or other.start < pronoun.end:
        return False
    conjunct = head.child("cc", "conj", "parataxis")
    end = conjunct.first if conjunct and conjunct.index > head.index else head.last + 1
    return other.end <= end


_ADJUNCT_DOMAIN = _filter(in_adjunct_domain)
_NP_DOMAIN = _filter(in_np_domain)
_UNDER_VERB = _filter(
    lambda pronoun, other: (
        pronoun.role in ("object", "indirect") and _later_under_governor(pronoun, other)
    )
)
_UNDER_NOUN = _filter(
    lambda pronoun, other: pronoun.role == "possessor" and _later_under_governor(pronoun, other)
)


def outside_adjunct_domain(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep a verb's arguments apart from a pronoun after any of its prepositions.

    Blocks: [Ann] sat beside [her].
    Allows: [Ann] sat beside [her] sister.
    """
    return not discourse.are_paired(discourse.table(_ADJUNCT_DOMAIN), anaphor, candidate)


def outside_np_domain(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep a noun's possessor apart from a pronoun after its preposition.

    Blocks: [Ann]'s sketch of [her]
    Allows: [Ann]'s sketch of [her] sister
    """
    return not discourse.are_paired(discourse.table(_NP_DOMAIN), anaphor, candidate)


def not_under_object(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Extend Principle C to an object pronoun and what follows it under its verb.

    Blocks: Tom told [her] that [Ann] had won.
    Allows: Tom told [Ann] that [she] had won.
    """
    return not discourse.are_paired(discourse.table(_UNDER_VERB), anaphor, candidate)


def not_under_possessive(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep a possessive pronoun apart from the phrases inside the one that it determines.

    Blocks: [her] sketch of [Ann]
    Allows: [Her] sketch pleased [Ann].
    """
    return not discourse.are_paired(discourse.table(_UNDER_NOUN), anaphor, candidate)


def is_referring(mention: Mention, discourse: Discourse) -> bool:
    """Apply the Stanford system's filter on mentions."""
    if discourse.document.tokens[mention.start].lower in _VACUOUS:
        return False
    bare = mention.definiteness == "bare" and mention.head.tag == "NN" and not mention.conjuncts
    return not (bare and mention.kind == "nominal" and mention.traits.type != "time")


def candidate_refers(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Pass over quantified phrases and bare singular nouns.

    Blocks: [Every bridge] needs paint. [It] is dear.
    Allows: [The bridge] needs paint. [It] is old.
    """
    return is_referring(candidate, discourse)


def word_inclusion(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Require the content words of the anaphor's whole cluster in the candidate's.

    Blocks: [The plane] landed. [The small plane] was late.
    Allows: [The Florida Supreme Court] met. [The Florida court] ruled.
    """
    known = discourse.cluster(candidate).words
    head = candidate.head.lemma
    return all(word in known or word == head for word in discourse.cluster(anaphor).words)


def adds_no_modifiers(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Require the anaphor's modifiers in the candidate itself, and the same compass words.

    Blocks: [The northern bridge] fell. [The bridge] stood.
    Allows: [The stone bridge] fell. [The bridge] was rebuilt.
    """
    mine, theirs = _words(anaphor), _words(candidate)
    return mine <= theirs and _DIRECTIONS.isdisjoint(theirs - mine)


def one_side_adds_names(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Refuse two names that each have a word before the head which the other lacks.

    Blocks: [Alice Thorne] phoned. [Clara Thorne] answered.
    Allows: [Thorne] phoned. [Clara Thorne] was late.
    """
    mine, theirs = set(anaphor.key.split()), set(candidate.key.split())
    return mine <= theirs or theirs <= mine


def no_location_clash(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Refuse phrases with a compass word, or that each name a place which the other lacks.

    Blocks: [Lebanon] voted. [Southern Lebanon] did not.
    Allows: [Mount Kenya] is high. [Kenya] is steep.
    """
    if not _DIRECTIONS.isdisjoint(_words(anaphor) | _words(candidate)):
        return False
    mine, theirs = (
        {t.lower for t in discourse.document.tokens[m.start : m.end] if t.entity in ("GPE", "LOC")}
        for m in (anaphor, candidate)
    )
    return mine <= theirs or theirs <= mine


def no_new_number(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Refuse an anaphor with a number that the candidate lacks.

    Blocks: [The Marines] landed. [The 200 Marines] left.
    Allows: [200 Marines] landed. [The Marines] left.
    """
    return numbers_of(anaphor) <= numbers_of(candidate)


def cardinality_agrees(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Require the same count where both phrases give one.

    Blocks: [Two ships] sank. [The three ships] stayed.
    Allows: [Two ships] sank. [The ships] were old.
    """
    mine, theirs = numbers_of(anaphor), numbers_of(candidate)
    return mine == theirs or not (mine and theirs)


def _words(mention: Mention) -> set[str]:
    return {*mention.modifiers, *mention.complements}


CONSTRAINTS = (
    usual_gender_agrees,
    usual_animacy_agrees,
    number_or_group_agrees,
    fits_verb,
    outside_adjunct_domain,
    outside_np_domain,
    not_under_object,
    not_under_possessive,
    candidate_refers,
    word_inclusion,
    adds_no_modifiers,
    one_side_adds_names,
    no_location_clash,
    no_new_number,
    cardinality_agrees,
)
