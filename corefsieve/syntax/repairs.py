"""Parses that no English sentence has, put right before the rules read them."""

from corefsieve.lexicon.nouns import noun
from corefsieve.syntax.definitions import mend_definitions
from corefsieve.syntax.pieces import Piece
from corefsieve.syntax.split_words import mend_split_words


def repair(piece: Piece) -> None:
    """Mend a piece's columns in place."""
    for position, tag in enumerate(piece.tags):
        if tag == "VB" and piece.relations[position] == "conj":
            _role_taken_for_verb(piece, position)
    mend_split_words(piece)
    for position, tag in enumerate(piece.tags[:-1]):
        if tag == "POS" and piece.tags[position + 1] in ("NN", "NNS"):
            _owner_taken_for_head(piece, position)
    mend_definitions(piece)


def _owner_taken_for_head(piece: Piece, marker: int) -> None:
    """Mends: [Charles I's] son was Philip. Leaves: We ate at [Ann's], a café."""
    heads, relations = piece.heads, piece.relations
    owner, owned = heads[marker], marker + 1
    if owner != marker - 1 or heads[owner] == owner:
        return
    if heads[owned] == heads[owner] != owned and relations[owner] == "npadvmod":
        heads[owner], relations[owner] = owned, "poss"
    elif heads[owned] == owner and relations[owned] == "appos":
        heads[owned], relations[owned] = heads[owner], relations[owner]
        heads[owner], relations[owner] = owned, "poss"
        for position in range(owned + 1, len(heads)):
            if heads[position] == owner:
                heads[position] = owned


def _role_taken_for_verb(piece: Piece, role: int) -> None:
    """Mends: Ann and [coach] Bo Chan left. Leaves: Ann will hire and [coach] Bo Chan."""
    entry = noun(piece.words[role])
    if entry is None or entry.personhood < 0.7 or piece.tags[piece.heads[role]][:2] != "NN":
        return
    below = [position for position, head in enumerate(piece.heads) if head == role]
    if len(below) == 1 and piece.relations[below[0]] == "dobj" and piece.tags[below[0]] == "NNP":
        name = below[0]
        piece.heads[name], piece.relations[name] = piece.heads[role], "conj"
        piece.heads[role], piece.relations[role], piece.tags[role] = name, "compound", "NN"
