"""Words that the parser hangs where no English sentence has them."""

from corefsieve.syntax.pieces import Piece

_TENSED = ("VBZ", "VBD", "VBP")


def owner_without_noun(piece: Piece) -> None:
    """Mends: A friend of [his] called. Leaves: A friend of [his] father called."""
    for at in piece.places("his", before=1, after=1):
        owns_verb = piece.relations[at] == "poss" and piece.tags[piece.heads[at]] in _TENSED
        if owns_verb and piece.heads[at] == at + 1 and piece.words[at - 1] == "of":
            piece.tags[at], piece.heads[at], piece.relations[at] = "PRP", at - 1, "pobj"


def subject_taken_for_modifier(piece: Piece) -> None:
    """Only a noun takes an article, so what hangs one from a tensed verb means its subject.

    Mends: The [house] leaks. Leaves: The [water] leaks were mended.
    """
    heads, relations, tags = piece.heads, piece.relations, piece.tags
    for article in [at for at, relation in enumerate(relations) if relation in ("det", "poss")]:
        if tags[verb := heads[article]] in _TENSED and article < (subject := verb - 1):
            if heads[subject] == verb and tags[subject][:2] in ("NN", "JJ"):
                if relations[verb] in ("ROOT", "conj", "ccomp", "advcl"):
                    for at in range(article, subject):
                        heads[at] = subject if heads[at] == verb else heads[at]
                    relations[subject] = "nsubj"
