"""Taking a sentence's syntax from the input, in place of the parser's."""

from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.errors import InputError
from corefsieve.syntax.from_ud import convert_dependencies
from corefsieve.syntax.pieces import Piece


def take_syntax(piece: Piece, indexes: list[int], document: AnnotatedDocument) -> None:
    """Fill in the parse from the dependencies of these words, or else from their tree."""
    words = [document.words[index] for index in indexes]
    origin = document.origin
    lines = origin.word_lines[indexes[0] : indexes[0] + 1] if origin else []
    place = (origin.path if origin else None), next(iter(lines), None)
    if all(word.relation and word.tag for word in words):
        position: dict[int | None, int] = {index: at for at, index in enumerate(indexes)}
        piece.tags = [word.tag for word in words]
        piece.relations = [word.relation for word in words]
        piece.heads = [position.get(word.head, at) for at, word in enumerate(words)]
        if _has_cycle(piece.heads):
            raise InputError("the heads of this sentence form a cycle, not a tree", *place)
        convert_dependencies(piece)
    elif piece.tree:
        # Imported here, so that only input with trees loads NLTK.
        from corefsieve.syntax.from_trees import read_tree

        read_tree(piece)
    else:
        raise InputError(
            f"gold syntax was asked for, but a sentence of '{document.id}' has no tree, "
            "and no dependencies with Penn Treebank tags",
            *place,
        )


def _has_cycle(heads: list[int]) -> bool:
    above = heads
    for _ in range(len(heads).bit_length()):
        above = [above[head] for head in above]
    return any(heads[top] != top for top in above)
