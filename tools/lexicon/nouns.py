"""The table of what each noun denotes."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache

from corefsieve.lexicon import inflection
from corefsieve.lexicon.tables import groups, labels
from tools.lexicon.corpora import Counts, HeadTypes
from tools.lexicon.wordnet import Sense, Synset, Table, WordNet, category, lineage, nearest, shares

PRIOR_DOCUMENTS = 2.5
"""WordNet's evidence weighs as much as this many annotated documents."""
PLAUSIBLE = 0.12

_TYPE_OF_CATEGORY = {
    **dict.fromkeys(("act", "event", "process"), "event"),
    **dict.fromkeys(("artifact", "body", "object"), "object"),
    **dict.fromkeys(("food", "substance"), "substance"),
    **{name: name for name in ("person", "animal", "plant", "time")},
    "location": "place",
}
_ACE_OF_TYPE = {"person": "PER", "organization": "ORG"}


@cache
def _anchors(prefix: str) -> dict[str, str]:
    return {
        name: label.removeprefix(prefix).strip()
        for label, names in groups("synsets").items()
        if label.startswith(prefix)
        for name in names
    }


@cache
def entity_type(synset: Synset) -> str:
    if category(synset) == "person":
        return "person"
    return nearest(synset, _anchors("type ")) or _TYPE_OF_CATEGORY.get(category(synset), "abstract")


def _ace_type(synset: Synset) -> str:
    ace = nearest(synset, _anchors("ace ")) or _ACE_OF_TYPE.get(entity_type(synset), "")
    return "" if ace == "none" else ace


def _share_under(senses: list[Sense], label: str) -> float:
    anchors = groups("synsets")[label]
    return sum(s.share for s in senses if not anchors.isdisjoint(lineage(s.synset)))


def _updated(prior: Mapping[str, float], seen: Counter[str]) -> dict[str, float]:
    """Move WordNet's shares towards a corpus's counts, and rank them; ties go by name."""
    total = PRIOR_DOCUMENTS + seen.total()
    scores = {k: (PRIOR_DOCUMENTS * prior.get(k, 0) + seen[k]) / total for k in {*prior, *seen}}
    return dict(sorted(scores.items(), key=lambda item: (-round(item[1], 9), item[0])))


def _with_pronouns(prior: Mapping[str, float], counts: tuple[int, ...]) -> dict[str, float]:
    """Where a noun can be a person or a thing, ask how often it is "he" or "she" and not "it"."""
    person = prior.get("person", 0)
    if not 0 < person < 0.999 or sum(counts[:3]) < 20:
        return dict(prior)
    # Even plain things draw a personal pronoun now and then in these automatic counts.
    by_pronoun = min(max((sum(counts[:2]) / sum(counts[:3]) - 0.25) / 0.6, 0), 1)
    blended = (person + by_pronoun) / 2
    others = {kind: share * (1 - blended) / (1 - person) for kind, share in prior.items()}
    return others | {"person": blended}


def _gender(word: str, senses: list[Sense], personhood: float) -> str:
    """Take gender from the list, or from a feminine suffix: spokeswoman, heiress, aviatrix."""
    for gender in ("male", "female"):
        if word in groups("noun-classes")[gender]:
            return gender
    if personhood > 0.6 and senses:
        if word.endswith(("woman", "girl", "lady", "wife")) and word != "midwife":
            return "female"
        is_marked = re.search("(ess|trix|euse|enne)$", word)
        if is_marked and re.search(r"\b(woman|female|wife|girl)\b", senses[0].synset.definition()):
            return "female"
    return ""


def _by_lemma(wordnet: WordNet, seen: HeadTypes) -> HeadTypes:
    merged: HeadTypes = defaultdict(Counter)
    irregular = wordnet.exceptions("noun")
    for word, kinds in seen.items():
        for lemma in {word, *irregular.get(word, ()), *inflection.noun_stems(word)[:1]}:
            merged[lemma] += kinds
    return merged


def _is_relational(senses: list[Sense]) -> bool:
    parts = sum(
        sense.share
        for sense in senses
        if category(sense.synset) in ("artifact", "plant", "animal")
        and sense.synset.part_holonyms()
        and entity_type(sense.synset) != "place"
    )
    return max(parts, _share_under(senses, "relational")) > 0.6


def _row(
    word: str, senses: list[Sense], counts: tuple[int, ...], gum: Counter[str], ace: Counter[str]
) -> tuple[str, ...]:
    classes = groups("noun-classes")
    prior = _with_pronouns(shares(senses, entity_type), counts)
    listed = labels("noun-types").get(word)
    if listed:
        prior = {kind: share / 4 for kind, share in prior.items()}
        prior[listed] = prior.get(listed, 0) + (0.75 if senses else 1)
    types = _updated(prior, gum)
    dominant = listed or next(iter(types))
    plausible = [kind for kind, share in types.items() if share >= PLAUSIBLE and kind != dominant]
    personhood = types.get("person", 0)

    ace_prior = shares(senses, _ace_type)
    if dominant == "person" or listed:
        listed_ace = _ACE_OF_TYPE.get(dominant, "")
        ace_prior = ace_prior if dominant == "place" and senses else defaultdict(float)
        ace_prior[listed_ace or "FAC" * (dominant == "place")] += 0.01 if ace_prior else 1
    aces = _updated(ace_prior, ace)
    # A word that is labelled half of the time, under whichever types, takes the commonest.
    ace_type = next((kind for kind in aces if kind), "") if aces.get("", 0) <= 0.5 else ""

    is_group = _share_under(senses, "collective") > 0.5 and dominant in ("person", "organization")
    collective = word in classes["collective"] or (is_group and word not in classes["individual"])
    relational = word in classes["relational"] or _is_relational(senses)
    return (
        " ".join([dominant, *plausible]),
        str(round(100 * personhood)),
        _gender(word, senses, personhood),
        _category(senses, dominant),
        ace_type,
        "c" * collective + "r" * relational,
    )


def _category(senses: list[Sense], kind: str) -> str:
    """Name the first sense's file, or else the file that is usual for the noun's type."""
    if senses and category(senses[0].synset) != "tops":
        return category(senses[0].synset)
    usual = {"place": "location", "organization": "group", "object": "artifact"}
    return usual.get(kind, "cognition" if kind == "abstract" else kind)


def nouns(wordnet: WordNet, pronouns: Counts, gum: HeadTypes, litbank: HeadTypes) -> Table:
    """Describe every one-word noun."""
    ace = _by_lemma(wordnet, litbank)
    table: Table = {}
    for word in {*wordnet.common_nouns, *labels("noun-types")}:
        senses = wordnet.common_nouns.get(word, [])
        is_taxon = all(s.capitalised and category(s.synset) in ("animal", "plant") for s in senses)
        if not is_taxon or word in labels("noun-types"):
            table[word] = _row(word, senses, pronouns.get(word, ()), gum[word], ace[word])
    return table
