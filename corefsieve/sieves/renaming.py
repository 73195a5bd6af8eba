"""Settled ways in which a text calls something by a second noun."""

from corefsieve.discourse.clusters import Cluster
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.traits import SINGULAR
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.classes import endings
from corefsieve.lexicon.grammar import CONTRASTIVE, PAIR_NOUNS
from corefsieve.lexicon.nouns import noun
from corefsieve.lexicon.words import demonym_places, is_common_word
from corefsieve.mentions.names import has_co_authors, short_title

FIRM_NOUNS = WordClass("firm-nouns")
_AUTHOR_NOUNS, _EPITHETS = WordClass("author-nouns"), WordClass("epithets")
_RENOWN = WordClass("renown-nouns")
_CASE_NOUNS, _KIND_NOUNS = WordClass("case-nouns"), WordClass("species-nouns")
_FINDING_NOUNS, _FINDINGS = WordClass("finding-nouns"), WordClass("findings")
_MEDICINE_NOUNS, _MEDICINES = WordClass("medicine-nouns"), WordClass("medicine-endings")


def is_defined_as(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """An article calls its subject by the noun that its first sentence defines it with.

    Accepts: Tetris is [a video game]. ... [The game] sold well. Refuses: ... [The next game] did.
    """
    if candidate.role != "predicate" or anaphor.modifiers or anaphor.definiteness != "definite":
        return False
    subject = discourse.subject_of(candidate.governor) if candidate.governor else None
    return (
        subject is not None
        and subject.kind != "pronoun"
        and subject.index < 6
        and not anaphor.complements
        and discourse.cluster(subject) is discourse.cluster(candidate)
    )


def renames_firm(anaphor: Mention, cluster: Cluster) -> bool:
    """Accepts: [Acme Ltd] grew. [The retailer] hired. Refuses: ... [The team] cheered."""
    is_named = cluster.named and cluster.type == "organization"
    return is_named and anaphor.head.lemma in FIRM_NOUNS and anaphor.role != "predicate"


def repeats_title(anaphor: Mention, cluster: Cluster) -> bool:
    """Accepts: [Sen. Ortega] spoke. [The senator] left. Refuses: ... [The other senator] left."""
    if not cluster.names or short_title(anaphor.head.lower) not in [n.title for n in cluster.names]:
        return False
    return CONTRASTIVE.isdisjoint(anaphor.modifiers) and anaphor.definiteness == "definite"


def sums_up(anaphor: Mention, candidate: Mention) -> bool:
    """A noun may count the two whom a coordination names.

    Accepts: [Tom and Alice] married. [The couple] left.
             [Acme and Brill Ltd] will merge. [The two firms] agreed.
    Refuses: [Acme and Brill Ltd] will merge. [The two towns] agreed.
    """
    if len(candidate.conjuncts) != 2:
        return False
    if anaphor.head.lemma in PAIR_NOUNS:
        return all(is_person(part) for part in candidate.conjuncts)
    return (
        anaphor.modifiers[:1] == ("two",)
        and all(part.name for part in candidate.conjuncts)
        and any(part.traits.type == anaphor.traits.type for part in candidate.conjuncts)
    )


def are_cited(anaphor: Mention, candidate: Mention) -> bool:
    """Accepts: [Jones and Wu] differ. [The authors] say so. Refuses: ... [The critics] say so."""
    if anaphor.key not in _AUTHOR_NOUNS or candidate.role != "subject":
        return False
    is_named = all(part.name and is_person(part) for part in candidate.conjuncts)
    return is_named if candidate.conjuncts else has_co_authors(candidate.head)


def names_a_study(anaphor: Mention) -> bool:
    """Accepts: [the patient]; [the species]. Refuses: [the nurse]."""
    word = anaphor.head.lemma
    return (
        word in _FINDING_NOUNS
        or word in _MEDICINE_NOUNS
        or word in _CASE_NOUNS
        or word in _KIND_NOUNS
    )


def is_subject_of_study(anaphor: Mention, cluster: Cluster) -> bool:
    """A case report or a field guide has a few nouns for all that it is about.

    Accepts: This is [a 34-year-old man]. [The patient] fell.
             We found [a nodule]. [The lesion] is new.
             [The otter] lives by rivers. [The species] is rare.
    Refuses: [A nurse] came in. [The patient] fell.
    """
    word, first = anaphor.head.lemma, cluster.first
    if word in _FINDING_NOUNS:
        return first.head.lemma in _FINDINGS and not anaphor.modifiers
    if word in _MEDICINE_NOUNS:
        return not is_common_word(first.head.lower) and first.head.lower.endswith(
            endings(_MEDICINES.words)
        )
    if word in _CASE_NOUNS:
        return {"year", "old"} <= {part for word in cluster.words for part in word.split("-")}
    return word in _KIND_NOUNS and first.sentence == 0 and _lives(first)


def renames_subject(anaphor: Mention, candidate: Mention, discourse: Discourse) -> str:
    """News and gossip call the subject of the last sentence by a judgement, an age or a trade.

    Accepts: [My manager] lost the deal. [The idiot] forgot to sign.
             [Lena Varga] released an album. [The pop star] will tour.
    Refuses: [Lena Varga] sued a shop. [The owner] denies it.
    """
    is_main = candidate.governor is not None and candidate.governor.head is None
    if not (is_main and anaphor.sentence == candidate.sentence + 1 and is_person(candidate)):
        return ""
    if anaphor.definiteness != "definite" or not anaphor.role == candidate.role == "subject":
        return ""
    word, cluster = anaphor.head.lemma, discourse.cluster(candidate)
    if word in _EPITHETS or (word == "old" and "year" in anaphor.modifiers):
        return "epithet"
    entry = noun(word)
    if not (cluster.named and is_person(anaphor) and entry) or entry.relational:
        return ""
    if word not in _RENOWN and not any(map(_tells_of_life, anaphor.modifiers)):
        return ""
    others = (m for m in discourse.by_sentence[candidate.sentence] if m.traits.personhood > 0.7)
    is_alone = all(discourse.cluster(other) is cluster for other in others)
    is_new = discourse.by_noun[word][0] is anaphor and not entry.gender
    return "trade-of-subject" if is_alone and is_new and not anaphor.complements else ""


def _tells_of_life(modifier: str) -> bool:
    """Accepts: the [former] mayor; the [Swedish] singer; the 29-year-[old] cook."""
    return modifier in {"former", "old", "bear", "win"} or bool(demonym_places(modifier))


def _lives(mention: Mention) -> bool:
    entry = noun(mention.head.lemma)
    is_being = entry is None or not entry.types.isdisjoint(("animal", "plant"))
    return is_being and mention.role == "subject"


def is_person(mention: Mention) -> bool:
    return mention.traits.personhood > 0.7 and mention.traits.number == SINGULAR
