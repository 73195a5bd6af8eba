"""Words whose capital or ending makes the tagger put them in the wrong class."""

from corefsieve.lexicon.grammar import PLACE_PREPOSITIONS
from corefsieve.lexicon.nouns import is_listed_noun
from corefsieve.lexicon.pronouns import PRONOUNS
from corefsieve.lexicon.words import given_name_gender, is_common_word, verb_lemma
from corefsieve.syntax.pieces import Piece


def preposition_taken_for_name(piece: Piece) -> None:
    """Mends: [Near] Daniel, he saw a snake. Leaves: [Near] East studies are popular."""
    for at, word in enumerate(piece.words[:-2]):
        if word[0].isupper() and word.lower() in PLACE_PREPOSITIONS and piece.tags[at] != "IN":
            if piece.heads[at] == at + 1 != piece.heads[at + 1] and piece.words[at + 2] == ",":
                piece.tags[at], piece.relations[at : at + 2] = "IN", ["prep", "pobj"]
                piece.heads[at : at + 2] = [piece.heads[at + 1], at]
                piece.entities = [each for each in piece.entities if each[0] != at]


def verb_taken_for_name(piece: Piece) -> None:
    """Contracts give their defined verbs a capital.

    Mends: Users may read and [Fork] Customer's files. Leaves: We must go and [Ann] Lee must stay.
    """
    for joint in piece.places("and", "or", before=1, after=2):
        verb, word = joint + 1, piece.words[joint + 1].lower()
        if (
            piece.tags[joint - 1 : verb + 1] == ["VB", "CC", "NNP"]
            and piece.heads[verb] == verb + 1
        ):
            owned = piece.heads[verb + 1] if piece.relations[verb + 1] == "poss" else verb + 1
            is_object = piece.relations[owned] in ("dobj", "conj")
            if is_object and is_common_word(word) and not given_name_gender(word):
                piece.tags[verb], piece.relations[verb], piece.heads[verb] = "VB", "conj", joint - 1
                piece.relations[owned], piece.heads[owned] = "dobj", verb
                piece.entities = [each for each in piece.entities if each[0] != verb]


def name_taken_for_pronoun(piece: Piece) -> None:
    """Mends: [Zoë] left. Leaves: [She] left."""
    for at, word in enumerate(piece.words):
        if piece.tags[at] == "PRP" and word.istitle() and word.lower() not in PRONOUNS:
            if given_name_gender(word.lower()):
                piece.tags[at] = "NNP"


def nickname_taken_for_adjective(piece: Piece) -> None:
    """Mends: He goes by "[Lanky]". Leaves: He is "[lanky]"."""
    for mark in piece.places('"', before=1, after=2):
        at = mark + 1
        if piece.tags[at] == "JJ" and piece.words[at].istitle():
            if piece.relations[at] in ("pobj", "oprd"):
                piece.tags[at] = "NNP"


def age_taken_for_modifier(piece: Piece) -> None:
    """Mends: The 29-year-[old] finished. Leaves: The 29-year-[old] runner finished."""
    for old in piece.places("old", before=5, after=1):
        if piece.words[old - 2 : old] != ["year", "-"]:
            continue
        host, word = piece.heads[old], piece.words[old + 1]
        is_verb = verb_lemma(word) != word and not is_listed_noun(word) and word.endswith("ed")
        if piece.relations[old] == "amod" and host == old + 1 == piece.heads[host] and is_verb:
            piece.tags[host], piece.relations[old] = "VBD", "nsubj"
            for at in range(old - 5, old):
                piece.heads[at] = old if piece.heads[at] == host else piece.heads[at]
        if piece.relations[old] in ("nsubj", "nsubjpass", "dobj", "poss"):
            piece.tags[old] = "NN"
