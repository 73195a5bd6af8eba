"""After a person of unstated gender, the encoder reads "he" and "she" as one word.

So it cannot take "she" to be the nurse. A gender that the text states still counts: the heads see
which mentions agree, and the constraints refuse those that do not.
"""

import numpy as np

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.traits import HUMAN_GENDERS, PLURAL
from corefsieve.rerank.network import Array
from corefsieve.rerank.pieces import Pieces

_FORMS = (("he", "she"), ("him", "her"), ("his", "hers"), ("himself", "herself"), ("his", "her"))
_BEFORE_NOUN = len(_FORMS) - 1
_PLACES = {word: place for place, pair in enumerate(_FORMS[:_BEFORE_NOUN]) for word in pair}
_BLENDS = (*_FORMS, *((male.title(), female.title()) for male, female in _FORMS))
_REACH = 2  # sentences
_MAYBE_PERSON = 0.3


def with_blends(vectors: Array, pieces: Pieces) -> Array:
    """Add a row for each pair of pronouns: the mean of the two."""
    rows = [vectors[pieces.of_word(male) + pieces.of_word(female)] for male, female in _BLENDS]
    return np.vstack([vectors, *(pair.mean(axis=0) for pair in rows)])


def blends(discourse: Discourse) -> dict[int, int]:
    """Give each pronoun that is to be blended its row, counted from the table's end."""
    found, reach, is_awaited = {}, -1, False
    for mention in discourse.noun_phrases:
        token = mention.head
        if _is_genderless(mention, discourse):
            reach, is_awaited = mention.sentence + _REACH, True
        elif (place := _PLACES.get(token.lower)) is not None:
            # The first pronoun after such a person may well be theirs, however late it comes.
            if is_awaited:
                reach, is_awaited = max(reach, mention.sentence), False
            if mention.sentence > reach:
                continue
            if token.tag == "PRP$" and token.lower in _FORMS[_BEFORE_NOUN]:
                place = _BEFORE_NOUN
            found[token.index] = place + len(_FORMS) * token.text[0].isupper() - len(_BLENDS)
    return found


def _is_genderless(mention: Mention, discourse: Discourse) -> bool:
    """Accepts: [The nurse] met [a doctor].

    Refuses: Ngozi, [a nurse], met [the queen].
    """
    traits = mention.traits
    return (
        (mention.kind, mention.form) == ("nominal", "plain")
        and mention.role not in ("modifier", "predicate", "apposition")
        and traits.gender & HUMAN_GENDERS == HUMAN_GENDERS
        and traits.number != PLURAL
        and traits.personhood > _MAYBE_PERSON
        and not discourse.cluster(mention).named
    )
