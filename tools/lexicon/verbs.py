"""The tables of verbs: their classes, their synonyms and the nouns that name their events."""

import re
from collections import defaultdict

from corefsieve.lexicon.tables import groups
from tools.lexicon.nouns import entity_type
from tools.lexicon.relations import listed_synonyms, words_for
from tools.lexicon.wordnet import Sense, Table, WordNet, category, field, frequent, spelling

NEARLY_ALWAYS = 0.9

# WordNet's sentence frames, numbered as in wninput(5WN).
_THING_SUBJECT = {1, 3, 4, 5, 6, 10, 11, 12, 23, 34, 35}
_PERSON_OBJECT = {9, 10, 14, 17, 18, 20, 24, 25, 30}
_THING_OBJECT = {5, 8, 11, 15, 16, 19, 21, 31}
# The frames of other verbs say "somebody" too freely: rivers move and storms destroy.
_MINDFUL = {"body", "cognition", "communication", "consumption", "emotion", "perception", "social"}
_EVENTIVE = {"act", "event", "process", "state", "phenomenon", "feeling"}


def _only(senses: list[Sense], wanted: set[int], unwanted: set[int]) -> bool:
    """Tell whether nearly all uses with either kind of frame have only the wanted kind."""
    uses = [(sense.share, set(sense.lemma.frame_ids())) for sense in senses]
    total = sum(share for share, frames in uses if frames & (wanted | unwanted))
    pure = sum(share for share, frames in uses if frames & wanted and not frames & unwanted)
    return total >= 0.3 and pure >= NEARLY_ALWAYS * total


def _selection(senses: list[Sense]) -> set[str]:
    found = set()
    is_mindful = sum(sense.share for sense in senses if category(sense.synset) in _MINDFUL) > 0.6
    if is_mindful and _only(senses, set(range(36)) - _THING_SUBJECT, _THING_SUBJECT):
        found.add("animate-subject")
    if _only(senses, _PERSON_OBJECT, _THING_OBJECT):
        found.add("animate-object")
    if _only(senses, _THING_OBJECT, _PERSON_OBJECT - {14}):
        found.add("inanimate-object")
    return found


def _spellings(verb: str) -> set[str]:
    """Add the British spelling to an American one: criticize, analyze, honor."""
    british = re.sub("(?<=...[iy])ze$", "se", verb)
    return {verb, re.sub("(?<=hon|fav|hum|lab|eav|lam|arb|sav)or$", "our", british)}


def verbs(wordnet: WordNet) -> Table:
    """Give each verb its classes and its synonyms."""
    entries = {word: senses for word, senses in wordnet.senses["v"].items() if " " not in word}
    classes = defaultdict(set, {word: _selection(senses) for word, senses in entries.items()})
    for label, members in groups("verb-classes").items():
        for verb in (form for member in members for form in _spellings(member)):
            for name in label.split():
                if name.startswith("-"):
                    classes[verb].discard(name[1:])
                else:
                    classes[verb].add(name)
    table: Table = {}
    for verb, found in classes.items():
        senses = frequent(entries.get(verb, []))
        synonyms = {word for sense in senses for word in words_for(wordnet, sense.synset)}
        synonyms |= listed_synonyms(verb, "verb")
        if found or synonyms - {verb}:
            table[verb] = (field(found), field(synonyms - {verb}))
    return table


def _names_event(sense: Sense) -> bool:
    """Accept acts, events and states, and abstractions that are plainly formed from verbs."""
    if category(sense.synset) in _EVENTIVE or entity_type(sense.synset) == "event":
        return True
    is_derived = re.search("(ion|ment|al|[ae]nce|ing|ure)$", sense.lemma.name())
    is_abstract = entity_type(sense.synset) == "abstract"
    return is_abstract and bool(is_derived or category(sense.synset) == "communication")


def nominalisations(wordnet: WordNet) -> Table:
    """Map the nouns for acts, events and states to their verbs."""
    found: dict[str, set[str]] = defaultdict(set)
    for word, senses in wordnet.common_nouns.items():
        eventive = [sense for sense in senses if _names_event(sense)]
        if sum(sense.share for sense in eventive) >= 0.25:
            for sense in eventive:
                related = sense.lemma.derivationally_related_forms()
                found[word] |= {spelling(form) for form in related if form.synset().pos() == "v"}
    for verb, words in groups("nominalisations").items():
        for word in words:
            found[word].add(verb)
    return {
        word: (field(single),)
        for word, related_verbs in found.items()
        if (single := [verb for verb in related_verbs if " " not in verb])
    }
