"""What kind of thing each name in a document stands for, judged from all its uses together."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache

from corefsieve.document.mention import Mention, PersonName
from corefsieve.document.parsed import CODE, Token
from corefsieve.document.traits import (
    ANIMATE,
    ANY_ANIMACY,
    ANY_GENDER,
    ANY_NUMBER,
    GENDERS,
    HUMAN_GENDERS,
    INANIMATE,
    NEUTER,
    PLURAL,
    SINGULAR,
    Traits,
)
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.grammar import MONTHS, WEEKDAYS
from corefsieve.lexicon.nouns import name_head_type, noun, title_gender
from corefsieve.lexicon.verbs import needs_animate_subject
from corefsieve.lexicon.words import (
    demonym_places,
    given_name_gender,
    is_common_word,
    name_counts,
    noun_lemma,
    proper_classes,
    proper_type,
)
from corefsieve.mentions.names import class_noun, has_co_authors, is_classifier, is_registered
from corefsieve.mentions.noun_traits import FIRM_ROLES

Votes = tuple[tuple[str, float, str], ...]  # entity type, strength and source
_PLACE_PREFIXES = frozenset("lake loch mount mt fort ft cape port isle".split())
_BRAND = re.compile(r"^(?!Ma?c|De|Di|Du|La|Le|Van|Fitz)[A-Za-z]*[a-z](?:[A-Z]|\.[a-z]{2})")
_BOUND = ("his", "its", "himself", "herself", "itself")
_FIRMS = WordClass("firm-nouns")
_EMPLOYMENT = WordClass("employment-words")
_REPEAT_DISCOUNT = 0.7  # each further use of a name says less


def assign_name_traits(names: list[Mention], labels: Mapping[str, str]) -> None:
    """Type every name. Uses of one name, and a surname and its full name, share their evidence.

    Accepts as a person: [Mr. Brightwell] came. [Brightwell] sat down.
    Refuses as a person: She works at [Brightwell Inc.]
    """
    uses: defaultdict[str, list[Mention]] = defaultdict(list)
    for mention in names:
        uses[mention.key].append(mention)
    tallies = {key: _tally(mentions, labels) for key, mentions in uses.items()}
    fuller: dict[str, PersonName] = {}
    for key, mentions in uses.items():
        name = mentions[0].name
        if name and (name.given or name.title) and _winner(tallies[key][0]) == "person":
            for word in (name.last, *name.given[:1]):
                if word not in uses or _is_short_for(uses[word], mentions):
                    fuller.setdefault(word, name)
    firms = {
        key.split()[0]
        for key in uses
        if any(name_head_type(word) == "organization" for word in key.split()[1:])
    }
    classified = {
        words[1]: _winner(tallies[key][0])
        for key in uses
        if len(words := key.split()) == 2
        and (is_classifier(words[0]) or words[0].rstrip(".") in _PLACE_PREFIXES)
    }
    teams = {key.split()[-1] for key, mentions in uses.items() if _is_team(mentions[0])}
    for key, mentions in uses.items():
        votes, sources = tallies[key]
        if key in teams:
            votes["organization"] += 8
            sources["organization"] = "a fuller name in the text"
        if key in classified and key not in fuller and proper_type(key) != "place":
            votes[classified[key]] += 6
            sources[classified[key]] = "a fuller name in the text"
        if key in firms and key not in fuller and not proper_type(key):
            votes["organization"] += 3
            sources["organization"] = "a fuller name in the text"
        if key in fuller:
            # It grows as the votes of the contexts do, or a long text would drown it.
            votes["person"] += round(3 * len(mentions) ** (1 - _REPEAT_DISCOUNT))
            sources["person"] = "a fuller name in the text"
        entity_type = _winner(votes)
        personhood = round((votes["person"] + 0.5) / (votes.total() + 1), 1)
        if key in FIRM_ROLES:
            entity_type, personhood = "", 0.5  # a contract's Customer is whoever signs it
        elif personhood > 0.8 and key not in fuller and _is_doubtful(mentions[0], key):
            personhood = 0.8
        if personhood < 0.2 and (first := mentions[0]).name and _may_be_someone(first):
            personhood = 0.2
        for mention in mentions:
            assert mention.name is not None
            mention.traits = _traits(
                mention.name,
                entity_type,
                personhood,
                key in teams or _is_plural(mention),
                sources.get(entity_type, ""),
            )


def share_name_traits(
    typed: list[Mention], others: list[Mention], labels: Mapping[str, str]
) -> None:
    """Give further names the traits of those spelt the same, and type the rest."""
    firms = (name for name in typed if is_registered(name.head))
    known = {key: name.traits for name in firms if not proper_type(key := name.key.split()[0])}
    known |= {name.key: name.traits for name in typed}
    names = [mention for mention in others if mention.kind == "name"]
    assign_name_traits([name for name in names if name.key not in known], labels)
    for name in names:
        name.traits = known.get(name.key, name.traits)


def _is_short_for(short: list[Mention], full: list[Mention]) -> bool:
    """One odd phrase must not make a person of a name that the text uses all the time.

    Accepts: [Reeve] and [Daniel Reeve]. Refuses: [GitHub] and [GitHub Copilot].
    """
    name = full[0].name
    assert name is not None
    if name.title or given_name_gender(name.given[0]):
        return True
    is_surname = short[0].key == name.last
    return not _is_branded(short[0]) and (is_surname or len(short) <= 4 * len(full))


def _is_plural(name: Mention) -> bool:
    """Accepts [the Bennets] and [Mr. and Mrs. Bennet]. Refuses [Dickens]."""
    head = name.head
    if has_co_authors(head) or _is_team(name):
        return True
    return (head.tag[-1] == "S" and head.lemma != head.lower) or (
        name.start < head.index
        and title_gender(head.children[0].lower if head.children else "") is not None
        and head.children[0].child("cc") is not None
    )


def _is_team(name: Mention) -> bool:
    """Accepts [the Denver Broncos]. Refuses [the Orkney Islands] and [Orlando Sparks]."""
    home, _, last = name.key.rpartition(" ")
    if name.definiteness != "definite" or not home or (lemma := noun_lemma(last)) == last:
        return False
    entry = noun(lemma)
    is_mascot = entry is not None and not entry.types.isdisjoint(("animal", "person"))
    return is_mascot and not name_head_type(last) and proper_type(home) == "place"


def _may_be_someone(mention: Mention) -> bool:
    """Accepts [Paris] and [Musk], which people are also called. Refuses [the Paris Opera]."""
    assert mention.name is not None
    if (
        mention.definiteness == "definite"
        or mention.head.text.isupper()
        or mention.head.entity == CODE
    ):
        return False
    words = (*mention.name.given, mention.name.last)
    return given_name_gender(words[0]) is not None or (
        len(words) == 1 and not proper_type(words[0])
    )


def _is_doubtful(name: Mention, key: str) -> bool:
    """A lone word that is no given name can be a firm's. Accepts [Porsche]. Refuses [Mary]."""
    return " " not in key and (is_common_word(key) or not given_name_gender(key))


def _winner(votes: Counter[str]) -> str:
    return min(votes, key=lambda name: (-votes[name], name), default="")


def _lacks_article_of_river(uses: list[Mention]) -> bool:
    """Accepts: [Hudson] sailed; [Amazon] grew. Refuses: [the Hudson]; [Jordan], also a country."""
    classes = proper_classes(uses[0].key)
    is_river = "river" in classes and classes.isdisjoint(("state", "country", "city"))
    return is_river and all(use.definiteness == "proper" for use in uses)


def _tally(
    mentions: list[Mention], labels: Mapping[str, str]
) -> tuple[Counter[str], dict[str, str]]:
    first = mentions[0]
    assert first.name is not None
    if first.head.entity == CODE:
        return Counter(abstract=20), {"abstract": "inline code"}
    evidence = list(_spelling_votes(first.key, first.name, first.head.lemma))
    if _lacks_article_of_river(mentions):
        evidence = [vote for vote in evidence if vote[0] != "place"]
    if _is_branded(first):
        evidence.append(("organization", 4.0, "its spelling"))
    share = 1 / len(mentions) ** _REPEAT_DISCOUNT
    for mention in mentions:
        evidence += [
            (entity_type, strength * share, source)
            for entity_type, strength, source in _context_votes(mention, labels)
        ]
    votes: Counter[str] = Counter()
    sources = {}
    for entity_type, strength, source in sorted(evidence, key=lambda vote: vote[1]):
        votes[entity_type] += round(strength * 100) / 100  # type: ignore[assignment]
        sources[entity_type] = source
    return votes, sources


def _is_branded(name: Mention) -> bool:
    """Accepts [GitHub], [Node.js] and [eBay]. Refuses [McDonald] and [J.Smith]."""
    return " " not in name.key and _BRAND.search(name.head.text) is not None


@lru_cache(maxsize=4096)
def _spelling_votes(key: str, name: PersonName, lemma: str) -> Votes:
    votes = []
    lone = not name.given and not name.title
    if name.last in WEEKDAYS or name.last in MONTHS or lemma in MONTHS:
        votes.append(("time", 4.0, "calendar word"))
    if signalled := name_head_type(lemma.rstrip(".")):
        votes.append((signalled, 3.0, "head word of the name"))
    elif is_common_word(lemma) and not _has_given_name(name) and (entry := noun(lemma)):
        votes.append((entry.type, 1.5, "head word of the name"))
    if known := proper_type(key):
        votes.append((known, 2.5, "list of known names"))
    if name.title and not (name.title == "st" and known == "place"):
        votes.append(("person", 4.0, "title"))
    elif name.given and name.given[0] in _PLACE_PREFIXES:
        votes.append(("place", 4.0, "first word of the name"))
    elif lone and key[0].isalpha() and key[-1].isdigit():
        votes.append(("object", 3.0, "a code"))
    if name.given and given_name_gender(name.given[0]):
        votes.append(("person", 1.0 if is_common_word(name.given[0]) else 2.5, "given name"))
    elif lone and given_name_gender(name.last):
        votes.append(("person", 1.2 if is_common_word(name.last) else 2.0, "given name"))
    if lone and demonym_places(name.last) and lemma != name.last:
        votes.append(("person", 3.0, "demonym"))
    if counts := name_counts(key):
        human = counts[0] + counts[1]
        votes.append(("person", 1.5 * human, "pronoun counts of the name"))
        votes.append(("organization", 0.7 * (1 - human), "pronoun counts of the name"))
    return tuple(votes)


def _has_given_name(name: PersonName) -> bool:
    """Accepts Harold Finch, who is no bird. Refuses Rose Garden."""
    first = name.given[0] if name.given else ""
    return given_name_gender(first) is not None and not is_common_word(first)


def _context_votes(mention: Mention, labels: Mapping[str, str]) -> Votes:
    head = mention.head
    votes = []
    if is_registered(head):
        votes.append(("organization", 3.0, "legal form"))
    elif _is_team(mention):
        votes.append(("organization", 8.0, "a place and a plural"))
    elif has_co_authors(head):
        votes.append(("person", 8.0, '"et al."'))
    if head.entity in labels:
        votes.append(
            (labels[head.entity], 1.4 if head.entity == "ORG" else 2.0, "named-entity recogniser")
        )
    if mention.definiteness == "definite":
        votes.append(("organization" if head.text.isupper() else "abstract", 1.0, "article"))
    elif mention.role == "subject" and mention.governor:
        animate = needs_animate_subject(mention.governor.lemma)
        if animate or mention.name is None or mention.name.given or given_name_gender(mention.key):
            votes.append(("person", 1.5 if animate else 0.3, "subject of its verb"))
        if bound := _bound_pronoun(mention.governor):
            entity_type = "organization" if bound.startswith("it") else "person"
            votes.append((entity_type, 1.2 if bound == "it" else 2.5, f'"{bound}" in its clause'))
    elif mention.role == "possessor":
        votes.append(("person", 0.7 if " " in mention.key else 0.3, "possessor"))
    elif head.relation == "pobj" and head.head and head.head.lower in ("in", "at", "near"):
        employs = head.head.head is not None and head.head.head.lemma in _EMPLOYMENT
        votes.append(("organization" if employs else "place", 1.2 + employs, "preposition"))
    if (host := class_noun(head)) and (entry := noun(host.lemma)):
        votes.append(("time" if entry.type == "time" else "place", 5.0, "its class noun"))
    described = _description(head)
    if described is not None and (entry := noun(described.lemma)):
        is_firm = described.lemma in _FIRMS and not (mention.name and mention.name.given)
        votes.append(("organization" if is_firm else entry.type, 2.0, "a description of it"))
    return tuple(votes)


def _bound_pronoun(verb: Token) -> str:
    """Return the pronoun of "Debbie lost [her] keys" or "Debbie hurt [herself]", if any."""
    clause = verb.child("ccomp")
    if (subject := clause and clause.child("nsubj")) and subject.lower == "it":
        # "Acme said it would appeal", but not "Ann said it was late".
        return "it" if clause and clause.lemma != "be" and clause.child("aux", "dobj") else ""
    verb = verb.child("xcomp") or verb
    objects = [verb.child("dobj"), *(c.child("pobj") for c in verb.children if c.pos == "ADP")]
    for direct in filter(None, objects):
        word = (direct.child("poss") or direct).lower
        if word in _BOUND or (word == "her" and direct.lower != "her"):
            return word
    return ""


def _description(head: Token) -> Token | None:
    other = head.head if head.relation == "appos" else head.child("appos")
    if other is None and head.relation == "nsubj" and head.head and head.head.lemma == "be":
        other = head.head.child("attr")
    if other is None:  # car maker Porsche
        other = next((word for word in head.children[:3] if word.lemma in _FIRMS), None)
    return other if other is not None and other.pos == "NOUN" else None


@lru_cache(maxsize=4096)
def _traits(
    name: PersonName, entity_type: str, personhood: float, plural: bool, source: str
) -> Traits:
    gender, animacy = ANY_GENDER, ANY_ANIMACY
    if personhood >= 0.85:
        gender, animacy = HUMAN_GENDERS, ANIMATE
    elif personhood <= 0.1:
        gender, animacy = NEUTER, INANIMATE
    usual, gender_source = _usual_gender(name)
    by_title = title_gender(name.title) if name.title and entity_type == "person" else None
    if by_title and not plural:
        gender, gender_source = GENDERS[by_title], "title"
    number = SINGULAR
    if plural:
        # "The Beatles" are several, but "the United States" and "Woolworths" are one.
        number = PLURAL if entity_type == "person" and not name.given else ANY_NUMBER
    return Traits(
        gender,
        number,
        animacy,
        type=entity_type,
        personhood=personhood,
        usual_gender=usual,
        collective=entity_type == "organization",
        source=source,
        gender_source=gender_source,
        number_source="tag",
    )


def _usual_gender(name: PersonName) -> tuple[int, str]:
    if name.title and not name.given:
        return 0, ""
    listed = given_name_gender(name.given[0] if name.given else name.last)
    return (GENDERS[listed], "given-name list") if listed in GENDERS else (0, "")
