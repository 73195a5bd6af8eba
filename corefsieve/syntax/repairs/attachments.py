"""Words that the parser hangs where no English sentence has them."""

from corefsieve.syntax.pieces import Piece

_TENSED = ("VBZ", "VBD", "VBP")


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
