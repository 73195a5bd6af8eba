"""Pairs of mentions that the syntax of a sentence keeps apart."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from corefsieve.document.mention import Mention, by_index
from corefsieve.document.parsed import Token
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.grammar import PLACE_PREPOSITIONS
from corefsieve.mentions.clauses import is_finite, understood_subject, verb_above
from corefsieve.mentions.roles import VERBAL_POS, first_conjunct

Pairs = dict[Mention, tuple[Mention, ...]]

_TRANSPORT_VERBS = WordClass("carrying-verbs")
_PICTURES = WordClass("picture-nouns")
_ARGUMENTS = frozenset(("subject", "object", "indirect", "oblique"))
_MOST_COMPARED = 12


def pair(pairs: Pairs, one: Mention, other: Mention) -> None:
    pairs[one] = (*pairs[one], other) if one in pairs else (other,)
    pairs[other] = (*pairs[other], one) if other in pairs else (one,)


def coarguments(mentions: Sequence[Mention], phrases: Mapping[Token, Mention]) -> Pairs:
    """Pair the arguments of each verb, and the conjuncts of each coordination (Principle B)."""
    pairs: Pairs = {}
    arguments: defaultdict[Token, list[Mention]] = defaultdict(list)
    for mention in mentions:
        if mention.conjuncts:
            for one, other in combinations(mention.conjuncts[:_MOST_COMPARED], 2):
                pair(pairs, one, other)
        verb = mention.governor
        if verb is None or mention.form in {"reflexive", "reciprocal"}:
            continue
        if mention.role not in _ARGUMENTS:
            if mention.family and (owner := picture_owner(mention)) and owner in phrases:
                pair(pairs, mention, phrases[owner])
            continue
        if mention.role == "oblique":
            preposition = first_conjunct(mention.head).head
            assert preposition is not None
            carried = preposition.lower == "with" and verb.lemma in _TRANSPORT_VERBS
            # Ann pulled the blanket over her. As for the depot, it will close.
            is_topic = preposition.lower == "for" and preposition.head is not verb
            if carried or is_topic or preposition.lower in PLACE_PREPOSITIONS:
                continue
        elif mention.role == "subject" and verb.relation == "ccomp" and not is_finite(verb):
            # "Ann wants her to go": the lower subject is also the higher verb's object.
            assert verb.head is not None
            arguments[verb.head].append(mention)
        arguments[verb].append(mention)
    for verb, group in arguments.items():
        subject = understood_subject(verb)
        if subject is not None and subject.head is not verb and subject in phrases:
            group.append(phrases[subject])
        if len(group) > 1:
            for one, other in combinations(group[:_MOST_COMPARED], 2):
                # Two subjects of one verb are one thing said twice: "My dad, he never cooks."
                is_resumed = one.governor is other.governor is verb
                is_resumed = is_resumed and one.role == other.role == "subject" and not other.parent
                if one is not other and one.form != "relative" != other.form and not is_resumed:
                    pair(pairs, one, other)
    return pairs


def binders(reflexive: Mention, phrases: Mapping[Token, Mention]) -> Iterator[Mention]:
    """Yield the phrases of a reflexive's own domain that can bind it, the likeliest first.

    Accepts: [Ann] talked to [Tom] about himself. Refuses: [Tom]'s mother hurt himself.
    """
    if (owner := picture_owner(reflexive)) and owner in phrases:
        yield phrases[owner]
        return
    words = [reflexive.head.head] if reflexive.head.relation == "appos" else []
    if verb := verb_above(reflexive.head):
        partners = [child.child("pobj") for child in verb.children if child.lower in {"to", "with"}]
        objects = filter(None, (verb.child("dobj"), *partners))
        words += [understood_subject(verb), *(o for o in objects if o.index < reflexive.start)]
    yield from (phrases[word] for word in words if word and word in phrases)


def picture_owner(pronoun: Mention) -> Token | None:
    """A noun with an owner is a domain of binding, as a verb with a subject is.

    Accepts: Ruth's picture of [her]. Refuses: a picture of [her].
    """
    noun, preposition = pronoun.governor, pronoun.head.head
    if pronoun.role != "complement" or not noun or not preposition or noun.lemma not in _PICTURES:
        return None
    return noun.child("poss") if preposition.lower in {"of", "about"} else None


def commanded(pronouns: Sequence[Mention], sentences: Sequence[Sequence[Mention]]) -> Pairs:
    """Pair each subject pronoun with the names and descriptions below it (Principle C)."""
    pairs: Pairs = {}
    for pronoun in pronouns:
        verb, mentions = pronoun.governor, sentences[pronoun.sentence]
        if (
            pronoun.role != "subject"
            or not verb
            or verb.pos not in VERBAL_POS
            or verb.lemma == "be"
        ):
            continue
        position = bisect_left(mentions, pronoun.index, key=by_index)
        # A fronted phrase is read where it belongs: "Near Tom, he saw a snake."
        for other in mentions[max(0, position - 2) : position]:
            above = other.head.head
            if other.name and other.governor is verb and above and above.index < other.start:
                if above.lower in PLACE_PREPOSITIONS:
                    pair(pairs, pronoun, other)
        outside = verb.child("cc", "conj", "parataxis")
        end = outside.first if outside and outside.index > verb.index else verb.last + 1
        for other in mentions[position + 1 : position + _MOST_COMPARED]:
            if other.kind != "pronoun" and other.end <= end and other.role != "predicate":
                if not _is_in_comment(other):
                    pair(pairs, pronoun, other)
    return pairs


def _is_in_comment(mention: Mention) -> bool:
    """A clause that comments on a name stands outside its sentence.

    Accepts: It is named after Eiffel, who built [the tower]. Refuses: He met a man who knew [Tom].
    """
    verb = mention.governor
    return bool(verb and verb.relation == "relcl" and verb.head and verb.head.pos == "PROPN")


def nested(mentions: Sequence[Mention]) -> Pairs:
    """Pair each mention with those around it (i-within-i).

    A pronoun in a relative clause is free: "[the man who lost [his] hat]". So is the owner in
    "[a woman in [her] sixties]", and the "it" of "[a jar with a crack in [it]]".
    """
    pairs: Pairs = {}
    for mention in mentions:
        outer = mention.parent
        if outer is None or mention.role == "apposition" or mention.form in {"relative", "title"}:
            continue
        for _ in range(4):
            if outer is None or (mention.kind == "pronoun" and _in_clause_of(mention, outer)):
                break
            pair(pairs, mention, outer)
            outer = outer.parent
    return pairs


def _in_clause_of(pronoun: Mention, outer: Mention) -> bool:
    owns = pronoun.form == "possessive"
    for child in outer.head.children:
        if child.first <= pronoun.start <= child.last and (
            child.relation in {"relcl", "acl"}
            or (owns and child.relation == "prep" and child.lower != "of")
            or (owns and child.relation == "conj" and not outer.conjuncts)
            or (child.relation == "appos" and pronoun.head.head is not child)
            or (child.lower == "with" and pronoun.head.head is not child)
            or child.child("pcomp")
        ):
            return True
    return False
