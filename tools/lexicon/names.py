"""The tables of names: given names, pronoun shares, well-known names and demonyms."""

import re
import string
from collections import defaultdict

from corefsieve.lexicon.tables import groups, labels
from tools.lexicon.corpora import Counts
from tools.lexicon.nouns import entity_type
from tools.lexicon.wordnet import Sense, Synset, Table, WordNet, category, field, lineage, spelling

ONE_WAY = 0.9
PRONOUN_NOISE = 0.05
"""About this share of the pronouns counted for a name belong to someone else."""
_DIGITS = string.digits + string.ascii_lowercase
_SAME_SHARES = 3
"""Rows that differ by no more than this many 35ths in any share say the same."""


def _female_share(born: tuple[int, ...], seen: tuple[int, ...]) -> float:
    """Pool births and pronouns. Births weigh more, since one famous bearer can sway the news."""
    births, pronouns = sum(born), seen[0] + seen[1]
    by_birth = born[0] / max(births, 1)
    by_pronoun = (seen[1] / max(pronouns, 1) - PRONOUN_NOISE) / (1 - 2 * PRONOUN_NOISE)
    birth_weight, pronoun_weight = min(births, 300), min(pronouns, 1000) / 10
    pooled = birth_weight * by_birth + pronoun_weight * min(max(by_pronoun, 0), 1)
    return pooled / (birth_weight + pronoun_weight)


def given_names(births: Counts, pronouns: Counts, common: set[str]) -> Table:
    """Give each given name its gender: (m)ale, (f)emale or (e)ither."""
    starts = {key[:-2]: counts for key, counts in pronouns.items() if key.endswith(" !")}
    table: Table = {}
    for name in {*births, *starts} - {*labels("titles"), *groups("given-names")["none"]}:
        born, seen = births.get(name, (0, 0)), starts.get(name, (0, 0, 0, 0))
        is_personal = sum(seen[:2]) >= max(15, 0.75 * sum(seen))
        if name in common:
            is_name = sum(born) >= (100 if is_personal else 4000)
        else:
            is_impersonal = sum(seen[2:]) > 0.75 * sum(seen)
            is_name = is_personal or sum(born) >= (2000 if is_impersonal else 15)
        as_last_word = sum(pronouns.get(f"! {name}", ())[:2])
        is_surname = sum(born) < 10_000 and as_last_word > 5 * sum(seen[:2]) + 100
        if is_name and not is_surname and name.isalpha() and len(name) > 1:
            share = _female_share(born, seen)
            table[name] = ("f" if share >= ONE_WAY else "m" if share <= 1 - ONE_WAY else "e",)
    return table | {
        name: (gender[0],) for name, gender in labels("given-names").items() if gender != "none"
    }


def name_counts(pronouns: Counts) -> Table:
    """Round each phrase's shares to base-36 digits; drop rows that backing off reproduces."""
    rounded = {
        key: [round(35 * count / sum(counts)) for count in counts]
        for key, counts in pronouns.items()
        if re.fullmatch(r"(! )?[a-z][a-z .&'-]*( !)?", key)
    }
    table: Table = {}
    for key, steps in rounded.items():
        words = key.split()
        fallback = rounded.get(f"! {words[-1]}") or rounded.get(f"{words[0]} !")
        if (
            "!" in key
            or fallback is None
            or any(abs(a - b) > _SAME_SHARES for a, b in zip(steps, fallback, strict=True))
        ):
            table[key] = ("".join(_DIGITS[step] for step in steps),)
    return table


def _is_name(sense: Sense) -> bool:
    """Accept individuals, and the bodies and dates that WordNet files as kinds (NATO, Easter)."""
    return sense.capitalised and bool(
        sense.synset.instance_hypernyms() or entity_type(sense.synset) in ("organization", "time")
    )


def _classes(wordnet: WordNet, synset: Synset) -> set[str]:
    """Collect the head nouns of the kinds just above a name: European_country -> country."""
    classes = set()
    for name, distance in lineage(synset).items():
        if 0 < distance <= 3 and name not in groups("synsets")["empty"]:
            for lemma in wordnet.synset(name).lemmas():
                if " " not in spelling(lemma) and wordnet.is_frequent(lemma):
                    classes.add(spelling(lemma))
        classes |= groups("descriptions").get(name, frozenset())
    return classes - groups("noun-classes")["empty"]


def proper_names(wordnet: WordNet) -> Table:
    """Give each well-known name its type, the nouns that describe it, and a place's aliases."""
    named = {
        phrase: kept
        for phrase, senses in wordnet.senses["n"].items()
        if (kept := [sense for sense in senses if _is_name(sense)])
    }
    table: Table = {}
    for phrase, senses in named.items():
        first = senses[0].synset
        kind = entity_type(first)
        rivals = [s.synset for s in senses[1:] if s.tagged and entity_type(s.synset) == kind]
        classes = set().union(*(_classes(wordnet, synset) for synset in [first, *rivals]))
        if kind == "person" and " " not in phrase and len(senses) > 1:
            classes = set()  # A shared surname says nothing of its bearer.
        if kind == "place" and phrase.endswith((" university", " college")):
            kind = "organization"  # WordNet files these under their buildings.
        aliases = {
            name.removeprefix("the ")
            for name in map(spelling, first.lemmas())
            if name in named and named[name][0].synset == first and "capital" not in name
        }
        has_aliases = kind == "place" and len(aliases) > 1
        table[phrase.removeprefix("the ")] = (kind, field(classes), field(aliases) * has_aliases)
    for label, names in groups("known-names").items():
        kind, *described = label.split()
        for name in names:
            old_kind, old_classes, old_aliases = table.get(name, ("", "", ""))
            kept_classes = old_classes.split() if old_kind == kind else []
            table[name] = (kind, field([*described, *kept_classes]), old_aliases)
    for place, others in groups("place-aliases").items():
        for name in (place, *others):
            own_classes = table[name][1].split() if name in labels("known-names") else []
            classes = {*table[place][1].split(), *own_classes}
            table[name] = ("place", field(classes), field({place, *others}))
    return table


def _home(sense: Sense) -> str | None:
    """Name the place that an adjective pertains to, or that a person is a member of."""
    targets = sense.lemma.pertainyms()
    if category(sense.synset) == "person" and not sense.synset.instance_hypernyms():
        targets = [whole.lemmas()[0] for whole in sense.synset.member_holonyms()]
    homes = [spelling(home) for home in targets if entity_type(home.synset()) == "place"]
    return min(homes) if homes and sense.capitalised else None


def demonyms(wordnet: WordNet, proper: Table) -> Table:
    """Map the adjectives and inhabitants of places to those places' names."""
    places: dict[str, set[str]] = defaultdict(set)
    for pos in "an":
        for word, senses in wordnet.senses[pos].items():
            if home := next(filter(None, map(_home, senses)), None):
                places[word].add(home)
    for place, words in groups("demonyms").items():
        for word in words:
            places[word].add(place)
    return {
        word: (field([*names, *(a for name in names for a in proper[name][2].split())]),)
        for word, found in places.items()
        if (names := found & proper.keys())
    }
