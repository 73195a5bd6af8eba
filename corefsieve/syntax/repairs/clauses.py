"""Short clauses whose parts the parser takes for something commoner."""

from corefsieve.lexicon import WordClass, causality, noun
from corefsieve.lexicon.names import is_usual_given_name
from corefsieve.lexicon.words import noun_lemma, verb_lemma
from corefsieve.syntax.pieces import Piece

_GIVING = WordClass("verbs-with-recipient"), WordClass("verbs-with-two-objects")
_PICTURES = WordClass("picture-nouns")
_ATTITUDES = WordClass("attitudes-with-preposition")
_WITH_HEARER = WordClass("verbs-with-hearer")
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
        if follows and tags[at + 1] in ("NNP", "DT", "PRP$") and words[at].islower():
            if causality(verb_lemma(words[at])):
                return at
        is_bare = at not in heads[lower:at] and piece.relations[at] != "conj"
        if is_clause and heads[at] == lower and tags[at] in _TENSED and is_bare:
            return at
    return None


def fronted_object(piece: Piece) -> None:
    """Mends: [Him], Ann admires. [Tom], she admires. Leaves: [Tom], he laughs."""
    words, heads, tags = piece.words, piece.heads, piece.tags
    for comma in piece.places(",", before=1, after=3):
        first, verb = comma - 1, comma + 2
        if heads[first] == verb == heads[verb] == heads[comma + 1] and words[verb + 1] == ".":
            is_object = words[first] in ("Him", "Her", "Them") or (
                tags[first] == "NNP" and words[comma + 1] in ("he", "she", "they")
            )
            if is_object and causality(verb_lemma(words[verb])) < 0:
                piece.relations[first] = "dobj"


def reciprocal_taken_for_number(piece: Piece) -> None:
    """Mends: They thanked [one] another. Leaves: They gave [one] another chance."""
    heads, relations = piece.heads, piece.relations
    for another in piece.places("another", before=2):
        if piece.words[one := another - 1] == "one" and heads[another] == one != heads[one]:
            heads[another], relations[another] = heads[one], relations[one]
            heads[one], relations[one] = another, "det"


def topic_taken_from_picture(piece: Piece) -> None:
    """Mends: Ann heard Bo's stories [about] her. Ann resented Bo's pride [in] her.

    Leaves: Ann asked Bo's aunt [about] her.
    """
    heads, words = piece.heads, piece.words
    for at in piece.places("about", "of", "in", "for", before=3, after=1):
        shown = at - 1
        if piece.relations[shown] == "dobj" and heads[at] == heads[shown]:
            lemma = noun_lemma(words[shown]) if piece.tags[shown - 1] in ("POS", "PRP$") else ""
            is_picture = lemma in _PICTURES and words[at] in ("about", "of")
            if is_picture or f"{lemma} {words[at]}" in _ATTITUDES:
                heads[at] = shown


def message_taken_for_relative(piece: Piece) -> None:
    """What follows the one who is told is the message, where the verb has no other.

    Mends: Ann reminded the boy [that] he needed to rest.
    Leaves: Ann warned the boy [that] she met. Ann told the story [that] she knew.
    """
    heads, relations = piece.heads, piece.relations
    for that in piece.places("that", before=2, after=2):
        clause, hearer = heads[that], that - 1
        if heads[clause] != hearer or relations[hearer] != "dobj" or "subj" in relations[that]:
            continue
        verb, entry = heads[hearer], noun(noun_lemma(piece.words[hearer]))
        if verb_lemma(piece.words[verb]) in _WITH_HEARER and entry and entry.personhood > 0.9:
            later = [at for at in range(that, len(heads)) if relations[at] != "punct"]
            is_whole = any(heads[at] == clause and at > clause for at in later)
            if is_whole and all(heads[at] != verb for at in later):
                heads[clause], relations[clause] = verb, "ccomp"
                piece.tags[that], relations[that] = "IN", "mark"
