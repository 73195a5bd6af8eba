"""A later description may say less than an earlier one, but seldom more and never otherwise."""

from collections.abc import Iterable, Sequence

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Token
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.grammar import MONTHS, NUMBER_WORDS, RESUMPTIVE, WEEKDAYS
from corefsieve.lexicon.nouns import antonyms

_DEPUTY = WordClass("deputy-words")
_CONTRASTING = WordClass("contrasting-words")
_APPOINTING = WordClass("verbs-of-appointing")
_SUCCEEDING = WordClass("verbs-of-taking-office")
_NEW = frozenset(("new", "incoming"))
_SECOND = frozenset(("other", "second"))
_SERIES = tuple(map(WordClass, ("colours", "bearings", "ordinals", "positions")))


def adds_no_words(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Require every content word of the anaphor somewhere in the candidate's cluster.

    Blocks: [The bridge] fell. [The bridge at Arle] stood.
    Allows: [The old stone bridge] fell. [The old bridge] was never rebuilt.
    """
    known = discourse.cluster(candidate).words
    return all(
        word in known or word in RESUMPTIVE for word in anaphor.modifiers + anaphor.complements
    )


def modifiers_compatible(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Refuse two phrases that each have a modifier which the other lacks.

    Blocks: [The red car] overtook [the blue car].
    Allows: [The car] stopped. [The blue car] was new.
    """
    mine, theirs = anaphor.modifiers, candidate.modifiers
    if not mine or not theirs:
        return True
    known = discourse.cluster(candidate).words
    return all(word in known or word in RESUMPTIVE for word in mine) or all(
        word in mine or word in RESUMPTIVE for word in theirs
    )


def named_modifiers_agree(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Refuse two descriptions that are each modified by a name which the other lacks.

    Blocks: We booked [the Lisbon flight], and cancelled [the Madrid flight].
            [The train to Leeds] was late, and [the train to York] was full.
    Allows: We booked [the Lisbon flight]. [The morning flight] was full.
    """
    if anaphor.kind != "nominal":
        return not _are_other_bodies(anaphor, candidate)
    preposition, name = _named_object(anaphor)
    if name:
        other_preposition, other_name = _named_object(candidate)
        if preposition == other_preposition and name.isdisjoint(other_name):
            return False
    if not anaphor.modifiers or not (mine := _modifying_names(anaphor)):
        return True
    cluster = discourse.cluster(candidate)
    others = (candidate, *(m for m in cluster.mentions[:8] if m.kind == "nominal"))
    theirs = {name for other in others if other.modifiers for name in _modifying_names(other)}
    return not (theirs and theirs.isdisjoint(anaphor.modifiers) and mine.isdisjoint(cluster.words))


def _are_other_bodies(one: Mention, other: Mention) -> bool:
    """Accepts: [The District Court] followed [the Court of Appeals].

    Refuses: [The Appeals Court] followed [the Court of Appeals].
    """
    if not one.kind == other.kind == "name" or one.traits.type != "organization":
        return False
    if " of " not in one.key and " of " not in other.key:
        return False
    mine, theirs = ({*m.key.split()} - {m.head.lower, "of", "the"} for m in (one, other))
    return bool(mine and theirs) and mine.isdisjoint(theirs)


def _named_object(mention: Mention) -> tuple[str, set[str]]:
    """Return the preposition that follows the head, and the words of the name that it takes."""
    for child in mention.head.children:
        if child.index == mention.head.index + 1 and (name := child.child("pobj")):
            if name.pos == "PROPN" and name.lower not in MONTHS and name.lower not in WEEKDAYS:
                return child.lower, {w.lower for w in (name, *name.children) if w.pos == "PROPN"}
    return "", set()


def _modifying_names(mention: Mention) -> set[str]:
    words = mention.head.children
    return {
        word.lemma
        for word in words
        if word.pos == "PROPN" and word.relation in {"compound", "nmod"}
    }


def same_class(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Refuse two compounds or names that have no noun in common before their last.

    Blocks: [The engine room] was hot. [The dining room] was cool.
    Allows: [The engine room] was hot. [The room] had no window.
    """
    if not of_other_class(anaphor, candidate):
        return True
    return any(word in discourse.cluster(candidate).words for word in anaphor.modifiers)


def of_other_class(one: Mention, other: Mention) -> bool:
    """Accepts: [the engine room], [the dining room]. Refuses: [the big room], [the hot room]."""
    mine = _classifiers(one.head)
    return bool(mine and (theirs := _classifiers(other.head)) and mine.isdisjoint(theirs))


def _classifiers(noun: Token) -> set[str]:
    return {c.lemma for c in noun.children if c.relation == "compound" or c.tag == "VBG"}


def no_opposite_modifiers(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Refuse phrases whose modifiers exclude each other, as opposites or two colours do.

    Blocks: [The good news] came first. [The bad news] followed.
            [The receiving party] pays [the disclosing party].
    Allows: [The good news] came first. [The happy news] was true.
    """
    if side := _side_of(anaphor):
        others = map(_side_of, (candidate, *discourse.cluster(candidate).mentions[:8]))
        if any(other not in ("", side) for other in others):
            return False
    if not anaphor.modifiers:
        return True
    # "The left and right banks" have both.
    known = _known_modifiers(candidate, discourse)
    for word in anaphor.modifiers if known else ():
        if word not in known and _is_opposed(word, known):
            return False
    return True


def _known_modifiers(mention: Mention, discourse: Discourse) -> set[str]:
    known = {*mention.modifiers}
    for other in discourse.cluster(mention).mentions[:8]:
        if other.kind == "nominal":
            known.update(other.modifiers)
    return known


def _is_opposed(word: str, others: set[str]) -> bool:
    for series in _SERIES:
        if word in series and not series.words.isdisjoint(others):
            return True
    return not antonyms(word).isdisjoint(others)


def not_contrasted(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep "the other" or "the next" one from an entity that was never called so.

    Blocks: Lena rode in [a red taxi]. [The other vehicle] was a bus.
            [The king] died. [The new king] was a child.
    Allows: A taxi hit [another car]. [The other car] was parked.
            [Ruiz] was elected in May. [The new president] promised reform.
    """
    mentions = discourse.cluster(candidate).mentions
    if _is_other_rank(anaphor, mentions[:8]) or _is_successor(anaphor, mentions):
        return False
    words = [word for word in anaphor.modifiers if word in _CONTRASTING]
    if not words:
        return True
    known = _known_modifiers(candidate, discourse)
    first = discourse.cluster(candidate).first
    is_second = discourse.document.tokens[first.start].lower == "another" or known & _SECOND
    return all(word in known or (is_second and word in _SECOND) for word in words)


def _is_successor(holder: Mention, others: Sequence[Mention]) -> bool:
    """A new holder of an office is someone else, unless that one was said to take it up."""
    if holder.traits.type != "person" or _NEW.isdisjoint(holder.modifiers):
        return False
    return not any(
        not _NEW.isdisjoint(other.modifiers) or _takes_office(other)
        for other in (*others[:8], *others[-8:])
        if other is not holder
    )


def _takes_office(person: Mention) -> bool:
    """Accepts: [Ruiz] was elected; [Ruiz] took over; We have [a coach].

    Refuses: [Ruiz] was replaced; [Ruiz] appointed a judge.
    """
    if person.definiteness == "indefinite":
        return True
    if not (verb := person.governor):
        return False
    if person.head.relation != "nsubj":
        return verb.lemma in _APPOINTING
    phrases = (f"{verb.lemma} {word.lower}" for word in verb.children)
    return not _SUCCEEDING.isdisjoint((verb.lemma, *phrases))


def _is_other_rank(holder: Mention, others: Iterable[Mention]) -> bool:
    """Accepts: [President Ford], [the vice president]. Refuses: [Ford], [the vice president]."""
    if holder.traits.type != "person":
        return False
    office = holder.head.lower
    alike = [words for other in others if office in (words := other.key.split())]
    is_deputy = not _DEPUTY.isdisjoint(holder.key.split())
    return bool(alike) and is_deputy == all(map(_DEPUTY.isdisjoint, alike))


def _side_of(party: Mention) -> str:
    """Accepts: [The receiving party] pays. Refuses: [The rising sun] is red."""
    if party.traits.type not in {"person", "organization"} and party.head.lemma != "party":
        return ""
    for word in party.head.children:
        if word.index == party.head.index - 1 and word.lower.endswith("ing"):
            return word.lower
    return ""


def labels_agree(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep apart two of a numbered series, two dates and two counts.

    Blocks: [Figure 1] shows the rig. [Figure 2] shows the results.
    Allows: [Figure 1] shows the rig. [The figure] is to scale.
    """
    tokens = discourse.document.tokens
    if not (mine := _labels(anaphor, tokens)):
        return True
    if anaphor.kind == "name" == candidate.kind and anaphor.key.startswith(f"{candidate.key} "):
        return anaphor.traits.type == "time"  # a sequel is not the original
    others = (_labels(m, tokens) for m in (candidate, discourse.cluster(candidate).first))
    return all(mine <= theirs or theirs <= mine for theirs in others)


def _labels(mention: Mention, tokens: list[Token]) -> set[str]:
    after = mention.head.index + 1
    if mention.head.lower in MONTHS:
        near = tokens[max(mention.start, after - 2) : min(mention.end, after + 3)]
        return {word.lower.rstrip("stndrh") for word in near if word.text[0].isdigit()}
    if after < mention.end:
        label = tokens[after].text
        if label[:1].isdigit() or (label.isupper() and len(label) < 5):
            return {label}
    return numbers_of(mention) if mention.modifiers else set()


def numbers_of(mention: Mention) -> set[str]:
    """Return the numbers before the head: the [2016] election, the [three] ships."""
    return {word for word in mention.modifiers if word in NUMBER_WORDS or word[:1].isdigit()}


def same_possessor(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Require one owner where both phrases name theirs.

    Blocks: Ann took [her coat], and Tom took [his coat].
    Allows: Ann took [her coat]. [Her coat] was wet.
    """
    mine, theirs = possessor(anaphor, discourse), possessor(candidate, discourse)
    if mine is not None and mine.name and theirs is None and discourse.cluster(candidate).named:
        # "The Vexa is a console. The console ... Norvane's console" is likelier another's.
        return mine.head.lemma in discourse.cluster(candidate).words
    if mine is None or theirs is None:
        return True
    return discourse.cluster(mine) is discourse.cluster(theirs)


def possessor(mention: Mention, discourse: Discourse) -> Mention | None:
    owner = mention.head.child("poss") if mention.definiteness == "possessed" else None
    return discourse.phrases.get(owner) if owner is not None else None


CONSTRAINTS = (
    adds_no_words,
    modifiers_compatible,
    named_modifiers_agree,
    same_class,
    no_opposite_modifiers,
    not_contrasted,
    labels_agree,
    same_possessor,
)
