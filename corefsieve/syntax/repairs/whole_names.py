"""Names that the parser takes apart, or runs together."""

from corefsieve.lexicon.grammar import AFTER_COMMA
from corefsieve.lexicon.nouns import title_gender
from corefsieve.syntax.pieces import Piece


def titles_with_one_surname(piece: Piece) -> None:
    """Mends: [Mr.] and Mrs. Bennet came. Leaves: the [King] and Queen of Spain."""
    words, tags, heads, relations = piece.words, piece.tags, piece.heads, piece.relations
    for joint in piece.places("and", "&", before=1, after=2):
        first, second, last = joint - 1, joint + 1, joint + 2
        if not all(_is_title(words[at]) for at in (first, second)) or tags[last][:3] != "NNP":
            continue
        while relations[last] == "compound" and heads[last] > last:
            last = heads[last]
        inside = range(first, last + 1)
        tops = [at for at in inside if heads[at] not in inside or heads[at] == at]
        if len(tops) == 1:
            above, relation = heads[tops[0]], relations[tops[0]]
            for at in inside:
                heads[at], relations[at] = last, "compound"
            heads[first], relations[first] = first if above in inside else above, relation
            heads[joint], relations[joint] = first, "cc"
            heads[last], relations[last] = first, "conj"


def suffix_taken_for_head(piece: Piece) -> None:
    """Mends: Delta Lines, [Inc.] grew. Sam North, [Jr.] left. Leaves: Delta [Inc.] grew."""
    words, heads, relations = piece.words, piece.heads, piece.relations
    for comma in piece.places(",", before=1, after=1):
        name, form = comma - 1, comma + 1
        if heads[name] == form and words[form].lower().rstrip(".") in AFTER_COMMA:
            above, relation = heads[form], relations[form]
            for at in range(len(heads)):
                if heads[at] == form:
                    heads[at] = name
                    relations[at] = "compound" if relations[at] == "nmod" else relations[at]
            heads[name], relations[name] = name if above == form else above, relation
            heads[form], relations[form] = name, "appos"


def _is_title(word: str) -> bool:
    return word[0].isupper() and title_gender(word.lower()) is not None
