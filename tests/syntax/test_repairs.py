import pytest

from corefsieve.syntax.pieces import Piece
from corefsieve.syntax.repairs import attachments


def parsed(frozen):
    """Read word/tag/relation/head, so that no test depends on what a parser makes of it."""
    words, tags, relations, heads = zip(*(word.split("/") for word in frozen.split()), strict=True)
    return Piece([*words], tags=[*tags], relations=[*relations], heads=[*map(int, heads)])


SAW = (
    "Ann/NNP/nsubj/1 saw/VBD/ROOT/1 Bo/NNP/nsubj/3 {}/ccomp/1 and/CC/cc/3 {}/VBD/conj/3 ././punct/1"
)
LIST = (
    "Sue/VB/ROOT/0 Acme/NNP/dobj/0 ,/,/punct/1 its/PRP$/poss/4 {}/appos/1 and/CC/cc/4 "
    "owner/NN/conj/4"
)
GAVE = "We/PRP/nsubj/1 gave/VBD/ROOT/1 the/DT/det/4 user/NN/compound/4 access/NN/dobj/1"
NAMED = "Eve/NNP/nsubj/2 {} named/VBD/ROOT/2 her/PRP$/poss/4 captain/NN/oprd/2"
CASES = [
    ("verb_joined_too_low", SAW.format("sings/VBZ", "left"), "left", ("conj", "saw")),
    ("verb_joined_too_low", SAW.format("sang/VBD", "danced"), "danced", ("conj", "sang")),
    ("list_taken_for_apposition", LIST.format("agents/NNS"), "agents", ("conj", "Acme")),
    ("list_taken_for_apposition", LIST.format("maker/NN"), "maker", ("appos", "Acme")),
    ("recipient_taken_for_modifier", GAVE, "user", ("dative", "gave")),
    (
        "recipient_taken_for_modifier",
        GAVE.replace("gave", "offered"),
        "user",
        ("dative", "offered"),
    ),
    ("recipient_taken_for_modifier", f"{GAVE} to/IN/prep/1", "user", ("compound", "access")),
    ("object_taken_for_owner", NAMED.format("then/RB/advmod/2"), "her", ("dobj", "named")),
    ("object_taken_for_owner", NAMED.format("was/VBD/auxpass/2"), "her", ("poss", "captain")),
]


@pytest.mark.parametrize(("repair", "frozen", "word", "attachment"), CASES)
def test_a_repair_moves_only_what_is_misplaced(repair, frozen, word, attachment):
    piece = parsed(frozen)

    getattr(attachments, repair)(piece)

    at = piece.words.index(word)
    assert (piece.relations[at], piece.words[piece.heads[at]]) == attachment


def test_places_come_in_order_and_keep_their_margins():
    piece = Piece(["or", "a", "and", "b", "or", "c", "and"])

    assert piece.places("or", "and", before=1, after=1) == [2, 4]
