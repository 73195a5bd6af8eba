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
WORKER = 0.6
"""The least personhood of an agent noun that can name a worker."""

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
    # "His gun" draws them too, so they cannot raise a marginal sense far.
    personhood = (person + min(by_pronoun, 10 * person)) / 2
    return _with_personhood(prior, personhood)


def _with_personhood(prior: Mapping[str, float], personhood: float) -> dict[str, float]:
    person = prior["person"]
    others = {kind: share * (1 - personhood) / (1 - person) for kind, share in prior.items()}
    return others | {"person": personhood}


def _names_a_worker(word: str, senses: list[Sense]) -> bool:
    """Spot agent nouns whose other senses, a tool or a product, are no better attested."""
    others = sum(sense.tagged for sense in senses if entity_type(sense.synset) != "person")
    return word.endswith(("er", "or")) and others < 3 and _share_under(senses, "worker") > 0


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
        and len(sense.synset.part_meronyms()) < 5
        and entity_type(sense.synset) != "place"
    )
    return max(parts, _share_under(senses, "relational")) > 0.6


def _ace(senses: list[Sense], kind: str, seen: Counter[str]) -> str:
    """Choose the ACE type from WordNet's senses and LitBank's labels."""
    prior = shares(senses, _ace_type)
    if prior["WEA"] > 0.5:
        return "WEA"  # LitBank labels no weapons.
    if kind in _ACE_OF_TYPE:
        prior = defaultdict(float, {_ACE_OF_TYPE[kind]: 1})
    elif kind == "place" and not senses:
        prior["FAC"] = 1
    if kind in ("animal", "organization"):
        # Only in stories are dogs characters, and a company one's guests.
        seen = Counter({ace: count for ace, count in seen.items() if ace != "PER"})
    ranked = _updated(prior, seen)
    # A word that is labelled half of the time, under whichever types, takes the commonest.
    labelled = [ace for ace, share in ranked.items() if ace and share]
    return labelled[0] if labelled and ranked.get("", 0) <= 0.5 else ""


def _row(
    word: str, senses: list[Sense], counts: tuple[int, ...], gum: Counter[str], ace: Counter[str]
) -> tuple[str, ...]:
    classes = groups("noun-classes")
    prior = _with_pronouns(shares(senses, entity_type), counts)
    if _names_a_worker(word, senses) and prior["person"] < WORKER:
        prior = _with_personhood(prior, WORKER)
    listed = labels("noun-types").get(word)
    if listed:
        prior = {kind: share / 4 for kind, share in prior.items()}
        prior[listed] = prior.get(listed, 0) + (0.75 if senses else 1)
    types = _updated(prior, gum)
    dominant = listed or next(iter(types))
    plausible = [kind for kind, share in types.items() if share >= PLAUSIBLE and kind != dominant]
    personhood = types.get("person", 0)

    is_group = _share_under(senses, "collective") > 0.5 and dominant in ("person", "organization")
    collective = word in classes["collective"] or (is_group and word not in classes["individual"])
    if collective and word != "people":
        # A family is typed as person, but is never "he" or "she".
        personhood = min(personhood, shares(senses, category)["person"])
    relational = word in classes["relational"] or _is_relational(senses)
    return (
        " ".join([dominant, *plausible]),
        str(round(100 * personhood)),
        _gender(word, senses, personhood),
        _category(senses, dominant),
        _ace(senses, dominant, ace),
        "c" * collective + "r" * relational,
    )


def _category(senses: list[Sense], kind: str) -> str:
    """Name the first sense's file, or else the file that is usual for the noun's type."""
    if senses and category(senses[0].synset) != "tops":
        return category(senses[0].synset)
    usual = {"place": "location", "organization": "group", "object": "artifact"}
    return usual.get(kind, "cognition" if kind == "abstract" else kind)


def _is_only_a_name(senses: list[Sense], first: Sense) -> bool:
    """Spot Latin genera, and places that are also the name of a people (Kansas)."""
    is_taxon = all(category(sense.synset) in ("animal", "plant") for sense in senses)
    is_name = is_taxon or bool(first.synset.instance_hypernyms())
    return is_name and all(sense.capitalised for sense in senses)


def nouns(wordnet: WordNet, pronouns: Counts, gum: HeadTypes, litbank: HeadTypes) -> Table:
    """Describe every one-word noun."""
    ace = _by_lemma(wordnet, litbank)
    table: Table = {}
    for word in {*wordnet.common_nouns, *labels("noun-types")}:
        senses = wordnet.common_nouns.get(word, [])
        every_sense = wordnet.senses["n"].get(word, [])
        if word in labels("noun-types") or not _is_only_a_name(senses, every_sense[0]):
            # Pronouns for Mr Fox or Mrs Page say nothing of foxes and pages.
            is_also_name = any(sense.synset.instance_hypernyms() for sense in every_sense)
            counts = () if is_also_name else pronouns.get(word, ())
            table[word] = _row(word, senses, counts, gum[word], ace[word])
    return table
