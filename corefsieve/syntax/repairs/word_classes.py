"""Words whose capital or ending makes the tagger put them in the wrong class."""

from corefsieve.lexicon.nouns import is_listed_noun
from corefsieve.lexicon.words import verb_lemma
from corefsieve.syntax.pieces import Piece


def name_taken_for_modal(piece: Piece) -> None:
    """No modal goes with a tensed verb. Mends: [Will] Turner left. Leaves: [Will] Turner leave?"""
    heads, tags = piece.heads, piece.tags
    for at in piece.places("Will", "May", after=2):
        if tags[at : at + 2] == ["MD", "NNP"] and tags[heads[at]] in ("VBD", "VBZ", "VBN"):
            is_helped = any(tags[other] == "VB" for other in range(at, heads[at]))
            if not is_helped:
                tags[at], heads[at], piece.relations[at] = "NNP", at + 1, "compound"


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
