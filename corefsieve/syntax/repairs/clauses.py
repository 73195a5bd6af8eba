"""Short clauses whose parts the parser takes for something commoner."""

from corefsieve.lexicon import WordClass, causality
from corefsieve.lexicon.names import is_usual_given_name
from corefsieve.lexicon.words import noun_lemma, verb_lemma
from corefsieve.syntax.pieces import Piece

_GIVING = WordClass("verbs-with-recipient"), WordClass("verbs-with-two-objects")
_PICTURES = WordClass("picture-nouns")
_TENSED = {"VBD": "VBD", "VBN": "VBD", "VBZ": "VBZ"}


def recipient_taken_for_owner(piece: Piece) -> None:
    """Mends: Ann showed [her] Beth's diary. Leaves: Ann showed [her] aunt's diary."""
    words = piece.words
    for her in piece.places("her", before=1, after=3):
        verb = verb_lemma(words[her - 1].lower())
        if piece.relations[her] == "poss" and any(verb in verbs for verbs in _GIVING):
            is_name = piece.tags[her + 1] == "NNP" and is_usual_given_name(words[her + 1].lower())
            if is_name and "POS" in piece.tags[her + 2 : her + 4]:
                piece.heads[her], piece.relations[her], piece.tags[her] = her - 1, "dative", "PRP"


def main_verb_taken_into_subject(piece: Piece) -> None:
    """A subject that is or ends in a clause may swallow the verb after it, and leave none.

    Mends: That he had failed [bothered] Oscar. People who know her [adore] Rosa.
    Leaves: That he had failed to [call]. The man who [shot] Oscar.
    """
    heads, relations, tags = piece.heads, piece.relations, piece.tags
    for opener in piece.places("That", "Whether", "that", "who", after=4):
        lower = heads[opener]
        is_clause = piece.words[opener].istitle() and relations[opener] == "mark"
        subject = lower if is_clause else heads[lower]
        if heads[subject] != subject or lower < opener:
            continue
        if not (is_clause or (relations[lower] in ("relcl", "acl") and tags[subject][0] in "ND")):
            continue
        if (main := _swallowed_verb(piece, lower, is_clause)) is None:
            continue
        for at in range(main + 1, len(heads)):
            if heads[at] in (lower, subject, main):
                heads[at] = main
                relations[at] = "dobj" if relations[at] == "appos" else relations[at]
        if piece.words[her := main - 1] == "her":
            heads[her], relations[her], tags[her] = lower, "dobj", "PRP"
        heads[main], relations[main], tags[main] = main, "ROOT", _TENSED.get(tags[main], "VBP")
        heads[subject], relations[subject] = main, "csubj" if is_clause else "nsubj"


def _swallowed_verb(piece: Piece, lower: int, is_clause: bool) -> int | None:
    words, heads, tags = piece.words, piece.heads, piece.tags
    for at in range(lower + 1, min(lower + 8, len(words) - 1)):
        if not words[at].isalpha():
            break
        follows = (at == lower + 1 and tags[at] in _TENSED) or words[at - 1] == "her"
        if follows and tags[at + 1] == "NNP" and words[at].islower():
            if causality(verb_lemma(words[at])):
                return at
        is_bare = at not in heads[lower:at] and piece.relations[at] != "conj"
        if is_clause and heads[at] == lower and tags[at] in _TENSED and is_bare:
            return at
    return None


def reciprocal_taken_for_number(piece: Piece) -> None:
    """Mends: They thanked [one] another. Leaves: They gave [one] another chance."""
    heads, relations = piece.heads, piece.relations
    for another in piece.places("another", before=2):
        if piece.words[one := another - 1] == "one" and heads[another] == one != heads[one]:
            heads[another], relations[another] = heads[one], relations[one]
            heads[one], relations[one] = another, "det"


def topic_taken_from_picture(piece: Piece) -> None:
    """Mends: Ann heard Bo's stories [about] her. Leaves: Ann asked Bo's aunt [about] her."""
    heads = piece.heads
    for about in piece.places("about", "of", before=3, after=1):
        shown = about - 1
        if piece.relations[shown] == "dobj" and heads[about] == heads[shown]:
            if (
                piece.tags[shown - 1] in ("POS", "PRP$")
                and noun_lemma(piece.words[shown]) in _PICTURES
            ):
                heads[about] = shown
