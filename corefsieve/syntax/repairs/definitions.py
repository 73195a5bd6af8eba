"""Defined terms, as in `Acme Ltd (the "Supplier")`, whose brackets derail the parser."""

from collections.abc import Iterator

from corefsieve.syntax.pieces import Piece

_AROUND = frozenset(
    "the this a an or and , each hereinafter hereafter collectively together jointly referred to "
    "as called".split()
)
_LONGEST = 20  # words between the brackets


def defined_term(piece: Piece) -> None:
    """Hang each defined term, as a name in apposition, from the phrase before its brackets.

    Mends: Acme (the ["Seller"]) agrees. Leaves: Acme (she sang ["Help"]) agrees.
    """
    words = piece.words
    for opening in piece.places("(", before=1) if '"' in words else ():
        if ")" in (rest := words[opening : opening + _LONGEST]):
            inside = range(opening, opening + rest.index(")") + 1)
            if terms := list(_terms(words, inside)):
                _mend(piece, inside, terms)


def _terms(words: list[str], inside: range) -> Iterator[range]:
    """Accepts: (the "Seller" or "Acme"). Refuses: ("no comment"); (she sang "Help")."""
    marks = [position for position in inside if words[position] == '"']
    terms = [range(one + 1, other) for one, other in zip(marks[::2], marks[1::2], strict=False)]
    quoted = {*marks, *(position for term in terms for position in term)}
    if all(words[at].lower() in _AROUND for at in inside[1:-1] if at not in quoted) and all(
        term and words[term[0]][0].isupper() and words[term[-1]][0].isupper() for term in terms
    ):
        yield from terms


def _mend(piece: Piece, inside: range, terms: list[range]) -> None:
    heads, relations, tags = piece.heads, piece.relations, piece.tags
    host = inside[0] - 1
    while relations[host] in ("nummod", "punct", "case") and heads[host] < host:
        host = heads[host]
    above = host
    while above not in inside and heads[above] != above:
        above = heads[above]
    if above in inside or tags[host][:2] != "NN" or any(heads[at] == at for at in inside):
        return
    for position, head in enumerate(heads):
        if head in inside and position not in inside:
            heads[position] = host
            if relations[position] == "appos" and piece.words[inside[-1] + 1 :][:1] == ["and"]:
                relations[position] = "conj"
    for position in inside:
        term = next((term for term in terms if position <= term.stop), terms[-1])
        heads[position], relations[position] = term[-1], "punct"
        if position in term:
            tags[position] = "NNPS" if tags[position][-1] == "S" else "NNP"
            relations[position] = "compound"
        elif position == term.start - 2 and piece.words[position].lower() in ("the", "this"):
            tags[position], relations[position] = "DT", "det"
    for term in terms:
        heads[term[-1]], relations[term[-1]] = host, "appos"
