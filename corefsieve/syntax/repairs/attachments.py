"""Words that the parser hangs where no English sentence has them."""

from corefsieve.lexicon.nouns import noun
from corefsieve.syntax.pieces import Piece


def owner_taken_for_head(piece: Piece) -> None:
    """Mends: [Charles I's] son was Philip. Leaves: We ate at [Ann's], a café."""
    for marker, tag in enumerate(piece.tags[:-1]):
        if tag == "POS" and piece.tags[marker + 1] in ("NN", "NNS"):
            if piece.heads[marker] == marker - 1 != piece.heads[marker - 1]:
                _make_owner(piece, marker - 1, marker + 1)


def _make_owner(piece: Piece, owner: int, owned: int) -> None:
    heads, relations = piece.heads, piece.relations
    if heads[owned] == heads[owner] != owned and relations[owner] == "npadvmod":
        heads[owner], relations[owner] = owned, "poss"
    elif heads[owned] == owner and relations[owned] == "appos":
        heads[owned], relations[owned] = heads[owner], relations[owner]
        heads[owner], relations[owner] = owned, "poss"
        for position in range(owned + 1, len(heads)):
            if heads[position] == owner:
                heads[position] = owned


def role_taken_for_verb(piece: Piece) -> None:
    """Mends: Ann and [coach] Bo Chan left. Leaves: Ann will hire and [coach] Bo Chan."""
    heads, relations, tags = piece.heads, piece.relations, piece.tags
    for role, tag in enumerate(tags):
        if tag != "VB" or relations[role] != "conj" or tags[heads[role]][:2] != "NN":
            continue
        entry = noun(piece.words[role])
        below = [position for position, head in enumerate(heads) if head == role]
        if entry and entry.personhood >= 0.7 and len(below) == 1:
            if relations[name := below[0]] == "dobj" and tags[name] == "NNP":
                heads[name], relations[name] = heads[role], "conj"
                heads[role], relations[role], tags[role] = name, "compound", "NN"
