"""Single words that tokenisers cut up, and that the parser then takes for several phrases."""

from corefsieve.lexicon.nouns import noun
from corefsieve.lexicon.pronouns import PRONOUNS
from corefsieve.lexicon.words import given_name_gender, is_common_word, noun_lemma
from corefsieve.syntax.pieces import Piece
from corefsieve.syntax.split_words import SplitWord, hyphenated_words

_LONGEST_SYLLABLE = 6  # Kyoung
_LONGEST_NAME = 4
_REACH = 100  # how far off a word's dependents are looked for


def hyphenated_word(piece: Piece) -> None:
    """Mends: The co - [founder] left, in given words. Leaves: my ex - a dentist."""
    for word in hyphenated_words(piece.words) if "-" in piece.words else ():
        if piece.tags[word.head][:2] in ("NN", "VB", "JJ") and _is_unspaced(piece, word):
            _unite(piece, word)


def hyphenated_given_name(piece: Piece) -> None:
    """Mends: Ban Ki-[moon] spoke. Leaves: Cold War-era laws; a firm that is New York-based."""
    words, tags = piece.words, piece.tags
    for hyphen in piece.places("-", before=2, after=1):
        family, first, _, second = words[hyphen - 2 : hyphen + 2]
        is_name = tags[hyphen - 2] == "NNP" and family.istitle() and first.istitle()
        if not (is_name and second.islower() and second.isalpha()) or piece.spaces[hyphen - 1]:
            continue
        modifies = "".join(tags[hyphen + 2 : hyphen + 3])[:2] in ("NN", "JJ")
        is_word = is_common_word(second) and (modifies or tags[hyphen + 1] in ("VBN", "JJ"))
        if max(len(first), len(second)) <= _LONGEST_SYLLABLE and not is_word:
            tags[hyphen - 1] = tags[hyphen + 1] = "NNP"
            _unite(piece, SplitWord(hyphen - 2, hyphen + 2, hyphen + 1))


def quoted_nickname(piece: Piece) -> None:
    """Mends: Robert J. "Bobby" [Vance] appeals. Leaves: Robert wrote "Help" in May."""
    words, tags = piece.words, piece.tags
    for mark in piece.places('"', "(", "'", before=1, after=3):
        start, last = mark - 1, mark + 3
        if words[mark + 2] != words[mark].replace("(", ")"):
            continue
        if not all(words[at].istitle() for at in (start, mark + 1, last)) or tags[last] != "NNP":
            continue
        while start and tags[start - 1] == "NNP" and mark - start < _LONGEST_NAME:
            start -= 1
        if any(given_name_gender(word.lower()) for word in words[start:mark]):
            _unite(piece, SplitWord(start, last + 1, last))
            tags[mark - 1], tags[mark + 1] = "NNP", "NNP"
            piece.relations[mark] = piece.relations[mark + 2] = "punct"


def first_of_series(piece: Piece) -> None:
    """Mends: World War [I] ended; Charles [I] of Spain. Leaves: After the War [I] left."""
    words = piece.words
    numbered = {words[at - 1] for at in piece.places("II", "III", before=1)}
    for one in piece.places("I", before=1):
        is_war = one > 1 and words[one - 2 : one] == ["World", "War"]
        if piece.tags[one - 1] == "NNP" and (
            is_war or words[one - 1] in numbered or words[one + 1 : one + 2] in (["'s"], ["of"])
        ):
            piece.tags[one] = "NNP"
            _unite(piece, SplitWord(one - 1 - is_war, one + 1, one))


def authors(piece: Piece) -> None:
    """Mends: [Chen] et al. found it. Leaves: taxes, fees et al."""
    for joint in piece.places("et", before=1, after=1):
        if piece.words[joint + 1] in ("al", "al.") and piece.words[joint - 1][0].isupper():
            piece.tags[joint - 1 : joint + 2] = "NNP", "FW", "FW"
            _unite(piece, SplitWord(joint - 1, joint + 2, joint - 1))


def paired_pronouns(piece: Piece) -> None:
    """Mends: he or [she]; his/[her]; s/[he]. Leaves: he and she; him or her brother."""
    for joint in piece.places("or", "/", before=1, after=1):
        pair = f"{piece.words[joint - 1]}/{piece.words[joint + 1]}".lower()
        if pair in PRONOUNS and not (pair == "him/her" and _is_person(piece, joint + 2)):
            word = SplitWord(joint - 1, joint + 2, joint + 1)
            _unite(piece, word)
            _free_second_object(piece, word)


def _is_person(piece: Piece, position: int) -> bool:
    if position == len(piece.words) or not piece.tags[position].startswith("NN"):
        return False
    entry = noun(noun_lemma(piece.words[position].lower()))
    return entry is not None and entry.type == "person"


def _free_second_object(piece: Piece, pair: SplitWord) -> None:
    """In "give him or her [time]", the "or" has nothing to do with the noun."""
    after = pair.end
    if after < len(piece.words) and piece.relations[after] == "conj":
        if piece.heads[after] == pair.head != piece.heads[pair.head]:
            piece.heads[after], piece.relations[after] = piece.heads[pair.head], "dobj"


def _is_unspaced(piece: Piece, word: SplitWord) -> bool:
    """In "my ex - a dentist" the hyphen is a dash. Given words may all have spaces between."""
    glued = piece.ends[word.start] == piece.starts[word.start + 1]
    return glued or piece.tags[word.start + 1] == "HYPH"


def _unite(piece: Piece, word: SplitWord) -> None:
    """Hang the parts of a word from its head, and the head where the word belongs."""
    heads, relations = piece.heads, piece.relations
    inside = range(word.start, word.end)
    top = min(inside, key=lambda at: (_depth(at, heads), (at - word.start) % 2))
    above, relation = heads[top], relations[top]
    for position in range(max(word.start - _REACH, 0), min(word.end + _REACH, len(heads))):
        if heads[position] in inside:
            heads[position] = word.head
    for position in inside:
        heads[position], relations[position] = word.head, "compound"
        if piece.words[position] in ("-", "/"):
            piece.tags[position], relations[position] = "HYPH", "punct"
    heads[word.head], relations[word.head] = word.head if above in inside else above, relation


def _depth(position: int, heads: list[int]) -> int:
    depth = 0
    while heads[position] != position:
        position, depth = heads[position], depth + 1
    return depth
