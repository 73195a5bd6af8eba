import pytest

from corefsieve.syntax.pieces import Piece
from corefsieve.syntax.repairs import TREE_REPAIRS


def parsed(frozen):
    """Read word/tag/relation/head, so that no test depends on what a parser makes of it."""
    words, tags, relations, heads = zip(*(word.split("/") for word in frozen.split()), strict=True)
    return Piece([*words], tags=[*tags], relations=[*relations], heads=[*map(int, heads)])


LEAKS = "The/DT/det/2 house/NN/compound/2 leaks/{}/ROOT/2"
FIRM = "Sue/VB/ROOT/0 Delta/NNP/nmod/3 ,/,/punct/1 {}/NNP/dobj/0"
CASES = [
    (LEAKS.format("VBZ"), "house", ("nsubj", "leaks")),
    (LEAKS.format("VBZ"), "The", ("det", "house")),
    (LEAKS.format("NNS"), "house", ("compound", "leaks")),
    (FIRM.format("Inc."), "Delta", ("dobj", "Sue")),
    (FIRM.format("Inc."), "Inc.", ("appos", "Delta")),
    (FIRM.format("Ohio"), "Delta", ("nmod", "Ohio")),
]


@pytest.mark.parametrize(("frozen", "word", "attachment"), CASES)
def test_repairs_move_only_what_is_misplaced(frozen, word, attachment):
    piece = parsed(frozen)

    for repair in TREE_REPAIRS:
        repair(piece)

    at = piece.words.index(word)
    assert (piece.relations[at], piece.words[piece.heads[at]]) == attachment


def test_places_come_in_order_and_keep_their_margins():
    piece = Piece(["or", "a", "and", "b", "or", "c", "and"])

    assert piece.places("or", "and", before=1, after=1) == [2, 4]
