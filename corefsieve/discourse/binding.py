"""Pairs of mentions that the syntax of a sentence keeps apart."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from corefsieve.document.mention import Mention, by_index
from corefsieve.document.parsed import Token
from corefsieve.lexicon import WordClass, causality
from corefsieve.lexicon.grammar import PLACE_PREPOSITIONS
from corefsieve.mentions.clauses import is_finite, predicates_above, understood_subject, verbs_above
from corefsieve.mentions.roles import VERBAL_POS, first_conjunct

Pairs = dict[Mention, tuple[Mention, ...]]

_TRANSPORT_VERBS = WordClass("carrying-verbs")
_PICTURES = WordClass("picture-nouns")
_ATTITUDES = WordClass("attitudes-with-preposition")
_SEEMING = WordClass("verbs-with-experiencer-after-to")
_WITH_HEARER = WordClass("verbs-with-hearer")
_OF_RESULT = WordClass("verbs-of-result")
_ARGUMENTS = frozenset(("subject", "object", "indirect", "oblique"))
_MOST_COMPARED = 12


def pair(pairs: Pairs, one: Mention, other: Mention) -> None:
    pairs[one] = (*pairs[one], other) if one in pairs else (other,)
    pairs[other] = (*pairs[other], one) if other in pairs else (one,)


def coarguments(
    mentions: Sequence[Mention], phrases: Mapping[Token, Mention], only_sure: bool = False
) -> Pairs:
    """Pair the arguments of each verb, and the conjuncts of each coordination.

    `only_sure` leaves out the pairs that rest on a guess. The rules do better with the guess, and
    a model that reads the sentence does better without.
    """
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
            is_fronted = only_sure and preposition.index < verb.index  # For Ann, tell her.
            is_topic = preposition.lower == "for" and (preposition.head is not verb or is_fronted)
            if carried or is_topic or _is_of_place(preposition):
                continue
        elif mention.role == "subject" and _is_complement(verb) and not is_finite(verb):
            # "Ann wants her to go": the lower subject is also the higher verb's object.
            assert verb.head is not None
            arguments[verb.head].append(mention)
        arguments[verb].append(mention)
    for verb, group in arguments.items():
        subject = understood_subject(verb)
        if subject is not None and subject.head is not verb and subject in phrases:
            if not (only_sure and _may_have_other_doer(verb, phrases[subject])):
                group.append(phrases[subject])
        if len(group) > 1:
            for one, other in combinations(group[:_MOST_COMPARED], 2):
                # Two subjects of one verb are one thing said twice: "My dad, he never cooks."
                is_resumed = one.governor is other.governor is verb
                is_resumed = is_resumed and one.role == other.role == "subject" and not other.parent
                if one is not other and one.form != "relative" != other.form and not is_resumed:
                    pair(pairs, one, other)
    return pairs


def _may_have_other_doer(verb: Token, subject: Mention) -> bool:
    """An adjunct's silent subject may be the whole event, or an agent whom nobody names.

    Accepts: [Ann] won twice, [making] her the champion.
             [Belts] are made by [weaving] them.
    Refuses: [Ann] left without [thanking] her.
             [Ann] was praised for [helping] her.
    """
    for step in (verb, *verbs_above(verb)):
        if step is subject.governor or is_finite(step):
            break
        if step.relation in {"advcl", "pcomp"}:
            is_result = step.relation == "advcl" and step.lemma in _OF_RESULT
            return is_result or subject.traits.personhood <= 0.5
    return False


def _is_complement(verb: Token) -> bool:
    """Accepts: Ann wants her to [go]; Ann would prefer for her to [go]."""
    is_next = verb.head is not None and verb.first == verb.head.index + 1
    is_for = (
        verb.relation == "advcl" and is_next and any(c.lower == "for" for c in verb.children[:1])
    )
    return verb.relation == "ccomp" or is_for


def _is_of_place(preposition: Token) -> bool:
    """Accepts: Ann put it [behind] her; Ann put it next [to] her. Refuses: Ann spoke [to] her."""
    beside = (preposition.head, *preposition.head.children) if preposition.head else ()
    is_next = any(word.lower == "next" and word.index == preposition.index - 1 for word in beside)
    return preposition.lower in PLACE_PREPOSITIONS or is_next


def by_rank(one: Mention, other: Mention) -> tuple[Mention, Mention]:
    """Order two arguments of one verb, the higher first: its subject, or else the earlier."""
    first, second = (one, other) if one.index < other.index else (other, one)
    verb = second.governor if second.role == "subject" != first.role else None
    is_fronted = verb is not None and (verb is first.governor or verb.first <= first.start)
    return (second, first) if is_fronted else (first, second)


def by_principle(arguments: Pairs) -> tuple[Pairs, Pairs]:
    """Divide fellow arguments by the lower one: a pronoun (Principle B), or a noun (C)."""
    over_pronouns: Pairs = {}
    over_nouns: Pairs = {}
    for one, others in arguments.items():
        for other in others:
            if one.index < other.index and not (one.conjuncts and one.contains(other)):
                lower = by_rank(one, other)[1]
                is_pronoun = lower.kind == "pronoun" and lower.form != "indefinite"
                pair(over_pronouns if is_pronoun else over_nouns, one, other)
    return over_pronouns, over_nouns


def binders(reflexive: Mention, phrases: Mapping[Token, Mention]) -> list[Mention]:
    """Return the phrases of a reflexive's own domain that can bind it, the likeliest first.

    Accepts: [Ann] talked to [Tom] about himself. Refuses: [Tom]'s mother hurt himself.
    """
    if (owner := picture_owner(reflexive)) and owner in phrases:
        return [phrases[owner]]
    words = dict.fromkeys(_binding_words(reflexive))
    return [phrases[word] for word in words if word and word in phrases]


def _binding_words(reflexive: Mention) -> Iterator[Token | None]:
    word = reflexive.head
    if word.relation == "appos":
        yield word.head
    if word.relation == "attr" and (cleft := word.child("relcl")):
        yield cleft.child("nsubj")  # It was herself that Ann blamed.
    if reflexive.role == "complement" and reflexive.governor:
        yield reflexive.governor.child("poss")  # Ann's faith in herself
    if copula := stranded_copula(reflexive):
        yield understood_subject(copula)
        return
    for verb in predicates_above(word):
        subject = understood_subject(verb)
        if subject and subject.head is verb and subject.first <= word.index <= subject.last:
            # A subject cannot bind what it holds, so the domain is the next clause up.
            if subject is not word:
                yield _experiencer(verb)
            elif is_finite(verb):
                return
        else:
            if word.head and word.head.lower == "from" and word.head.head is verb:
                yield verb.child("dobj")  # Ann saved Eve from herself.
            yield subject
            # One who is talked to or with binds what the talk is about, and nothing else.
            joints = ("to", "with") if word.head and word.head.lower in {"about", "of"} else ()
            partners = [c.child("pobj") for c in verb.children if c.lower in joints]
            objects = filter(None, (verb.child("dative"), verb.child("dobj"), *partners))
            yield from (each for each in objects if each.last < word.index)
            # "Ann asked which picture of herself Eve liked" is read in both its places.
            if not (subject and subject.head is verb and word.index < subject.index):
                return
        if verb.relation not in {"ccomp", "xcomp", "advcl"}:
            return


def stranded_copula(mention: Mention) -> Token | None:
    """A predicate that was moved to the front is read after the "be" that it left.

    Accepts: How proud of [himself] does Tom think Sam is?
    Refuses: Which picture of [himself] does Tom think Sam has?
    """
    adjective = mention.governor
    verb = adjective.head if adjective and adjective.pos == "ADJ" else None
    if verb is None or verb.index < mention.start:
        return None
    clauses = (c for c in verb.children if c.index > verb.index and c.relation.endswith("comp"))
    lower = next(clauses, verb)
    return lower if lower.lemma == "be" and lower.index >= verb.last - 1 else None


def _experiencer(verb: Token) -> Token | None:
    """Whoever has a feeling binds into its cause: Rumours about herself upset Ann."""
    if verb.lemma in _SEEMING:
        return next((c.child("pobj") for c in verb.children if c.lower == "to"), None)
    if verb.lemma == "make" and (state := verb.child("ccomp")):
        return state.child("nsubj")
    return verb.child("dobj") if causality(verb.lemma) > 0 else None


def picture_owner(pronoun: Mention) -> Token | None:
    """A noun with an owner is a domain of binding, as a verb with a subject is.

    Accepts: Ruth's picture of [her]; Ruth's faith in [her]. Refuses: a picture of [her].
    """
    noun, preposition = pronoun.governor, pronoun.head.head
    if pronoun.role != "complement" or not noun or not preposition:
        return None
    is_picture = noun.lemma in _PICTURES and preposition.lower in {"of", "about"}
    is_domain = is_picture or f"{noun.lemma} {preposition.lower}" in _ATTITUDES
    return noun.child("poss") if is_domain else None


def commanded(
    pronouns: Sequence[Mention], sentences: Sequence[Sequence[Mention]]
) -> Iterator[tuple[Mention, Mention]]:
    """Yield each pronoun with the names and descriptions that it c-commands (Principle C)."""
    for pronoun in pronouns:
        if not (reach := _reach(pronoun)) and pronoun.role != "subject":
            continue
        mentions = sentences[pronoun.sentence]
        position = bisect_left(mentions, pronoun.index, key=by_index)
        if pronoun.role == "subject":
            for other in mentions[max(0, position - 2) : position]:
                if other.name and _is_fronted(other, pronoun):
                    yield pronoun, other
        for other in mentions[position + 1 : position + _MOST_COMPARED] if reach else ():
            if other.start in reach and other.end <= reach.stop and other.role != "predicate":
                if other.kind != "pronoun" or other.form == "indefinite":
                    if not _is_in_comment(other):
                        yield pronoun, other


def _reach(pronoun: Mention) -> range:
    """Return the later words that a pronoun surely c-commands."""
    host, start = pronoun.governor, pronoun.end
    if host is None or (pronoun.form == "reflexive" and pronoun.role != "subject"):
        return range(0)
    if pronoun.role == "possessor":
        shown = host.child("prep") if host.lemma in _PICTURES else None
        return range(start, shown.last + 1 if shown and shown.lower == "of" else 0)
    if host.pos not in VERBAL_POS:
        return range(0)
    if pronoun.role == "subject":
        # What follows "be" may be the subject under another name.
        if host.lemma == "be" and (pronoun.family == "it" or not host.child("acomp")):
            clause = host.child("advcl") if pronoun.family != "it" else None
            return range(clause.first, clause.last + 1) if clause else range(0)
        outside = host.child("cc", "conj", "parataxis")
        return range(
            start, outside.first if outside and outside.index > host.index else host.last + 1
        )
    if host.lemma in _SEEMING and pronoun.role == "oblique":
        clause = host.child("ccomp", "xcomp")  # It seems to him that Tom won.
        return range(clause.first, clause.last + 1) if clause else range(0)
    if pronoun.head.head is not host or pronoun.role not in {"object", "indirect"}:
        return range(0)
    # An object c-commands the verb's later arguments, and not its adjuncts.
    after = next((child for child in host.children if child.first == start), None)
    if after and (
        after.relation in {"dobj", "xcomp"}
        or (after.relation == "ccomp" and host.lemma in _WITH_HEARER)
        or (after.relation in {"prep", "dative"} and after.lower in {"to", "about", "of"})
    ):
        joint = after.child("cc") if after.pos in VERBAL_POS else None
        return range(start, joint.index if joint else after.last + 1)
    return range(0)


def _is_fronted(name: Mention, subject: Mention) -> bool:
    """A phrase that was moved to the front is read where it belongs.

    Accepts: Near [Tom], [he] saw a snake; Which picture of [Tom] does [he] like?
    Refuses: When [Tom] came, [he] saw a snake.
    """
    above, host = name.head.head, name.governor
    if (copula := stranded_copula(name)) and subject.governor in (copula, copula.head):
        return True
    if host is subject.governor:
        return above is not None and above.index < name.start and above.lower in PLACE_PREPOSITIONS
    is_part = name.role in {"complement", "possessor"}
    return bool(is_part and host and host.relation == "dobj" and host.head is subject.governor)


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
