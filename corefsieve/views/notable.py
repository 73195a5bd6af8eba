"""Which entities a person would search for."""

import re

from corefsieve.document.mention import Mention
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.nouns import noun
from corefsieve.lexicon.words import demonym_places, is_common_word, proper_type
from corefsieve.mentions.entity_types import type_of

_LIGHT, _PARTS = WordClass("light-nouns"), WordClass("parts-of-texts")
_VAGUE = WordClass("vague-categories")
_CITATION = re.compile(r"(?:[a-z]{1,3}\.\s?)+\w{0,3}(?: [\d ]+)?|.*[\[\](].*|.")  # F.3d 544, Id.
_OFTEN = 4


def is_notable(cluster: list[Mention]) -> bool:
    """Accepts: Ann Lee; the lease; the cable system. Refuses: people; its sound; Figure 2; May."""
    if type_of(cluster) == "time":
        return False
    phrases = [m for m in cluster if m.kind in ("name", "nominal") and m.form == "plain"]
    return any(
        _is_real_name(phrase, len(cluster)) if phrase.name else _is_specific(phrase, len(cluster))
        for phrase in phrases
    )


def _is_real_name(name: Mention, uses: int) -> bool:
    key, parent = name.key, name.parent
    if key.partition(" ")[0] in _PARTS or demonym_places(key) or name.traits.type == "time":
        return False
    if parent and parent.name and f" {key} " in f" {parent.key} ":
        return False  # the Pulitzer Prize for [Fiction]
    if proper_type(key):
        return True
    # One capital may be an accident of layout: [Use] it with care.
    is_word = is_common_word(key) and name.head.text.istitle() and not name.head.entity
    return not (_CITATION.fullmatch(key) or (is_word and uses < 2 and name.traits.personhood < 0.5))


def _is_specific(description: Mention, uses: int) -> bool:
    head = description.head
    if uses < 2 or head.lemma in _LIGHT or head.lemma in _PARTS:
        return False
    entry = noun(head.lemma)
    if entry is None or head.child("compound"):
        return True
    if entry.category in _VAGUE and entry.type in ("abstract", "event", "time"):
        return False
    is_kind = head.tag == "NNS" or head.lemma == "people" or description.definiteness == "bare"
    return not is_kind or (uses >= _OFTEN and head.lemma not in ("people", "person"))
