"""What kind of thing each name in a document stands for, judged from all its uses together."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from math import exp

from corefsieve.document.mention import Mention, PersonName
from corefsieve.document.parsed import CODE
from corefsieve.document.traits import (
    ANIMATE,
    ANY_ANIMACY,
    ANY_GENDER,
    ANY_NUMBER,
    ENTITY_TYPES,
    GENDERS,
    HUMAN_GENDERS,
    INANIMATE,
    NEUTER,
    PLURAL,
    SINGULAR,
    Traits,
)
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.nouns import name_head_type, noun, title_gender
from corefsieve.lexicon.tables import NAME_CACHE_SIZE, groups
from corefsieve.lexicon.words import given_name_gender, is_common_word, proper_classes, proper_type
from corefsieve.mentions import name_evidence
from corefsieve.mentions.names import has_co_authors, is_classifier, is_registered
from corefsieve.mentions.noun_traits import FIRM_ROLES
from corefsieve.mentions.roles import is_singular_verb

Clues = dict[str, float]
_REPEAT_DISCOUNT = 0.7  # each further use of a name says less
# The chances of being a person at which a name is settled as one, and as none.
_SURELY_SOMEONE, _SURELY_NOBODY = 0.9, 0.04
_MOST_RELATIVES = 8
_FULLER = "a fuller name in the text"
_USUAL = "given name/usual, lone"
_TAGGED_AS_BODY = "named-entity recogniser/organization"
_CLASSED = "after its class"
_TYPING = (_FULLER, "a description of it", "its class noun", "article")
_OF_THINGS = frozenset((
    "calendar word", "quotation marks", "preposition/in",
    '"which" after it', '"where" after it', "a pronoun in its clause/it", "it modifies a noun",
))  # fmt: skip
_ACTING = frozenset(("subject", "possessor", "indirect", "object"))
_PERSONAL_TITLES = WordClass("surname-titles")


@cache
def _weights() -> dict[str, dict[str, float]]:
    """Return the log odds that each clue adds to each type."""
    return {
        clue: {kind: float(odds) for kind, _, odds in (cell.partition("=") for cell in cells)}
        for clue, cells in groups("name-types").items()
    }


def _chances(clues: Clues) -> dict[str, float]:
    scores, weights = dict.fromkeys(ENTITY_TYPES, 0.0), _weights()
    for clue, strength in clues.items():
        if clue in weights:
            for kind, weight in weights[clue].items():
                scores[kind] += strength * weight
    top = max(scores.values())
    odds = [exp(score - top) for score in scores.values()]
    total = sum(odds)
    return {kind: each / total for kind, each in zip(scores, odds, strict=True)}


@lru_cache(512)  # a name that is used once mostly has clues that were seen before
def _verdict(
    is_one_word: bool, acts: bool, *pairs: tuple[str, float]
) -> tuple[str, str, float, float]:
    """Return the likeliest type, its best clue, its chance, and the chance of a person."""
    clues, weights = dict(pairs), _weights()
    chances = {kind: round(each, 2) for kind, each in _chances(clues).items() if each > 0.004}
    kind, personhood = max(chances, key=chances.__getitem__), chances.get("person", 0.0)
    if (acts or kind == "person") and _USUAL in clues and not _is_contradicted(clues):
        settled = max(personhood, _SURELY_SOMEONE)
        if _TAGGED_AS_BODY in clues:
            return "person", "given name", min(personhood, 0.5), settled  # Chelsea won the cup
        return "person", "given name", settled if acts else personhood, settled
    if is_one_word and personhood > _SURELY_SOMEONE - 0.1:
        if any(clue.startswith("a description") and clue[-6:] != "person" for clue in clues):
            personhood = _SURELY_SOMEONE - 0.1
    gains = {c: each * weights[c].get(kind, 0) if c in weights else 0 for c, each in pairs}
    del gains["a name"]
    source = max(gains, key=gains.__getitem__, default="").partition("/")[0]
    return kind, source, chances[kind], personhood


class NameUses:
    """The names of a document. Uses of one, and a short form and its full name, share clues."""

    def __init__(self, names: list[Mention], labels: Mapping[str, str]) -> None:
        self._labels = labels
        self.uses: defaultdict[str, list[Mention]] = defaultdict(list)
        for mention in names:
            self.uses[mention.key].append(mention)
        self._own: dict[str, Clues] = {}
        self._relatives: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        self._surnames: set[str] = set()
        for key, uses in self.uses.items():
            for short, relation in _short_forms(uses[0]) if " " in key else ():
                self._surnames.add(short if relation == "surname" else "")
                if short in self.uses and short != key:
                    self._relatives[short].append((f"{_FULLER}/{relation}", key))
                    self._relatives[key].append((f"a shorter name in the text/{relation}", short))

    def clues(self, key: str) -> Clues:
        """Return a name's own clues, and what its other forms are by theirs."""
        clues = dict(self._own_clues(key))
        for relation, other in self._relatives[key][:_MOST_RELATIVES]:
            chances = _chances(self._own_clues(other))
            kind = max(chances, key=chances.__getitem__)
            # It grows as the clues of the contexts do, or a long text would drown it.
            strength = chances[kind] * len(self.uses[key]) ** (1 - _REPEAT_DISCOUNT)
            clue = f"{relation}, {kind}"
            clues[clue] = max(strength, clues.get(clue, 0))
        if f"{_FULLER}/start of a firm, organization" in clues:
            clues.pop(f"{_FULLER}/surname, person", 0)  # Ford may be the firm or its founder
        return clues

    def _own_clues(self, key: str) -> Clues:
        if key not in self._own:
            mentions = self.uses[key]
            clues = self._own[key] = name_evidence.spelling_clues(mentions[0])
            share = len(mentions) ** -_REPEAT_DISCOUNT
            for mention in mentions:
                for clue in name_evidence.context_clues(mention, self._labels):
                    clues[clue] = clues.get(clue, 0) + share
        return self._own[key]

    def settle(self, key: str) -> None:
        """Give every use of a name the same traits."""
        kind, source = self._certain(key)
        certainty, personhood = 1.0, float(kind == "person")
        if not kind:
            kind, source, certainty, personhood = self._weighed(key)
        if key in FIRM_ROLES:
            kind, personhood = "", 0.5  # a contract's Customer is whoever signs it
        ways = {way for way, _ in self._relatives[key]}
        is_surname = f"{_FULLER}/surname" in ways and f"{_FULLER}/given name" not in ways
        for mention in self.uses[key]:
            assert mention.name is not None
            plural = source in {"a plural surname", "a place and a plural"} or _is_plural(mention)
            mention.traits = _traits(mention.name, kind, certainty, personhood, plural, source)
            if is_surname and mention.traits.usual_gender:  # the "Arnold" of Andrea Arnold
                mention.traits = replace(mention.traits, usual_gender=0, gender_source="")

    def _weighed(self, key: str) -> tuple[str, str, float, float]:
        # Ida is whatever Hurricane Ida is, but Michigan is not Lake Michigan.
        classed = [full for way, full in self._relatives[key] if _gives_class(way, full)]
        clues = self.clues(classed[0] if classed and proper_type(key) != "place" else key)
        acts = not _ACTING.isdisjoint([mention.role for mention in self.uses[key]])
        return _verdict(" " not in key, acts, *clues.items())

    def _certain(self, key: str) -> tuple[str, str]:
        """Return a type that needs no weighing, with its source."""
        first = self.uses[key][0]
        label = self._labels.get(first.head.entity, "")
        if first.head.entity == CODE:
            return "abstract", "inline code"
        if label and f"named-entity recogniser/{label}" not in _weights():
            return label, "named-entity recogniser"  # a label of the scheme's own
        fuller = [self.uses[other][0] for _, other in self._relatives[key] if other.endswith(key)]
        if any(map(name_evidence.is_team, (first, *fuller))):
            return "organization", "a place and a plural"
        if key.endswith("s") and any(map(self._is_family, self.uses[key])):
            return "person", "a plural surname"
        if first.name and first.name.title in _PERSONAL_TITLES and " of " not in key:
            return "person", "title"
        if first.definiteness == "definite" and "river" in proper_classes(key):
            return "place", "list of known names"
        if " " in key and "firm" in proper_classes(key):
            return "organization", "list of known names"  # Morgan Stanley
        if " " in key and is_registered(first.head):
            return "organization", "legal form"
        longer = (self.uses[other][0] for _, other in self._relatives[key] if other.startswith(key))
        if " " in key and first.head.entity != "PERSON" and not proper_type(key):
            if [is_registered(full.head) for full in longer] == [True]:
                return "organization", _FULLER
        if has_co_authors(first.head):
            return "person", '"et al."'
        return "", ""

    def _is_family(self, name: Mention) -> bool:
        """Accepts [the Pruitts], and [the Bakers] after Ann Baker. Refuses [the Alps]."""
        head, key = name.head, name.key
        if name.definiteness != "definite" or not head.text.istitle():
            return False
        if " " in key or proper_type(key) or key in self._surnames:
            return False
        if key[:-1] in self._surnames or key.removesuffix("es") in self._surnames:
            return True
        return (
            name.role in _ACTING
            and bool(head.entity)
            and not (
                is_common_word(key) or (name.role == "subject" and is_singular_verb(name.governor))
            )
        )


def _gives_class(relation: str, full: str) -> bool:
    """Accepts: Hurricane Ida; Lake Tarvik. Refuses: Call Ida, where the first word is a verb."""
    if relation != f"{_FULLER}/{_CLASSED}":
        return False
    first = full.partition(" ")[0].rstrip(".")
    is_weather = (entry := noun(first)) is not None and entry.category == "phenomenon"
    return is_weather or first in name_evidence.PLACE_PREFIXES


def _is_contradicted(clues: Clues) -> bool:
    """Accepts: in [Victoria]; [Alexa] is a device; [Wendy] raised its prices. Refuses: to [Ann]."""
    for clue in clues:
        source, _, says = clue.partition("/")
        if source in _TYPING and not says.endswith("person"):
            return True
    return not _OF_THINGS.isdisjoint(clues)


def _short_forms(full: Mention) -> Iterator[tuple[str, str]]:
    """Yield what else the text may call it, and what part of the name that is."""
    name, words = full.name, full.key.split()
    if name is None or len(words) < 2:
        return
    if "-" in name.last and name.given:
        yield name.given[0], "surname"  # Ban Ki-moon
    elif is_classifier(words[0]) or words[0].rstrip(".") in name_evidence.PLACE_PREFIXES:
        yield " ".join(words[1:]), _CLASSED
    elif name.title or given_name_gender(name.given[0] if name.given else name.last):
        yield name.last, "surname"
        yield from ((word, "given name") for word in (*name.given[:1], name.nickname))
    else:
        yield words[-1], "last word"
        is_firm = any(name_head_type(word) == "organization" for word in words[1:])
        for end in range(1, min(len(words), 4)):
            yield " ".join(words[:end]), "start of a firm" if is_firm else "start"
    yield "".join(word[0] for word in words if word not in {"of", "the", "for", "and"}), "initials"


def assign_name_traits(names: list[Mention], labels: Mapping[str, str]) -> None:
    """Type every name.

    Accepts as a person: [Mr. Brightwell] came. [Brightwell] sat down.
    Refuses as a person: She works at [Brightwell Inc.]
    """
    uses = NameUses(names, labels)
    for key in uses.uses:
        uses.settle(key)


def share_name_traits(
    typed: list[Mention], others: list[Mention], labels: Mapping[str, str]
) -> None:
    """Give further names the traits of those spelt the same, and type the rest."""
    if not (names := [mention for mention in others if mention.kind == "name"]):
        return
    firms = (name for name in typed if is_registered(name.head))
    known = {key: name.traits for name in firms if not proper_type(key := name.key.split()[0])}
    known |= {name.key: name.traits for name in typed}
    if new := [name for name in names if name.key not in known]:
        uses = NameUses(typed + new, labels)
        for key in dict.fromkeys(name.key for name in new):
            uses.settle(key)
    for name in names:
        name.traits = known.get(name.key, name.traits)


def _is_plural(name: Mention) -> bool:
    """Accepts [the Democrats] and [Chen et al.] Refuses [Dickens]."""
    head = name.head
    return has_co_authors(head) or (head.tag[-1] == "S" and head.lemma != head.lower)


@lru_cache(NAME_CACHE_SIZE)
def _traits(
    name: PersonName, kind: str, certainty: float, personhood: float, plural: bool, source: str
) -> Traits:
    gender, animacy = ANY_GENDER, ANY_ANIMACY
    if personhood >= _SURELY_SOMEONE:
        gender, animacy = HUMAN_GENDERS, ANIMATE
    elif personhood <= _SURELY_NOBODY and kind != "animal":
        gender, animacy = NEUTER, INANIMATE
    usual, gender_source = _usual_gender(name)
    by_title = title_gender(name.title) if name.title and kind == "person" else None
    if by_title and not plural and personhood > 0.6:
        gender, animacy, gender_source = GENDERS[by_title], ANIMATE, "title"
    number = SINGULAR
    if plural:
        # "The Beatles" are several, but "the United States" and "Woolworths" are one.
        number = PLURAL if kind == "person" and not name.given else ANY_NUMBER
    return Traits(
        gender,
        number,
        animacy,
        type=kind,
        personhood=personhood,
        usual_gender=usual,
        collective=kind == "organization",
        source=source,
        gender_source=gender_source,
        number_source="tag",
        certainty=certainty,
    )


def _usual_gender(name: PersonName) -> tuple[int, str]:
    if name.title and not name.given:
        return 0, ""
    listed = given_name_gender(name.given[0] if name.given else name.last)
    return (GENDERS[listed], "given-name list") if listed in GENDERS else (0, "")
