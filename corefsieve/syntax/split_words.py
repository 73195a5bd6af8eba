"""Single words that tokenisers cut up, and that the parser then takes for several phrases."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corefsieve.lexicon.grammar import BOUND_PREFIXES, PARTICLES
from corefsieve.lexicon.nouns import is_listed_noun, noun
from corefsieve.lexicon.pronouns import PRONOUNS
from corefsieve.lexicon.words import is_common_word, noun_lemma
from corefsieve.syntax.pieces import Piece

_MOST_PARTS = 4  # jack-in-the-box
_LONGEST_SYLLABLE = 6  # Kyoung
_REACH = 100  # how far off a word's dependents are looked for


class SplitWord(NamedTuple):
    start: int
    end: int
    head: int


def hyphenated_words(words: Sequence[str]) -> Iterator[SplitWord]:
    """Yield each hyphenated word that is not a plain modifier followed by its head.

    Accepts: co-[founder]; [sisters]-in-law; [runner]-up. Refuses: dining-room; one-in-five.
    """
    end = 0
    for hyphen in range(1, len(words) - 1):
        if words[hyphen] != "-" or hyphen <= end:
            continue
        start, end = hyphen - 1, hyphen + 2
        while end + 1 < len(words) and words[end] == "-":
            end += 2
        parts = [word.lower() for word in words[start:end:2]]
        if len(parts) > _MOST_PARTS or not all(map(str.isalpha, parts)):
            continue
        if parts[0] in BOUND_PREFIXES:
            yield SplitWord(start, start + 3, start + 2)
        elif parts[1] in PARTICLES and _is_noun(parts):
            yield SplitWord(start, end, start)


def _is_noun(parts: list[str]) -> bool:
    singular = [noun_lemma(parts[0]), *parts[1:]]
    spellings = (joint.join(each) for joint in ("-", "") for each in (parts, singular))
    return any(is_listed_noun(noun_lemma(word)) for word in spellings)


def _hyphenated_given_names(piece: Piece) -> Iterator[SplitWord]:
    """Accepts: Ban Ki-[moon] spoke. Refuses: Cold War-era laws; a firm that is New York-based."""
    words, tags = piece.words, piece.tags
    for hyphen in range(2, len(words) - 1):
        if words[hyphen] != "-" or tags[hyphen - 2] != "NNP":
            continue
        family, first, _, second = words[hyphen - 2 : hyphen + 2]
        if not (family.istitle() and first.istitle() and second.islower() and second.isalpha()):
            continue
        modifies = "".join(tags[hyphen + 2 : hyphen + 3])[:2] in ("NN", "JJ")
        is_word = is_common_word(second) and (modifies or tags[hyphen + 1] in ("VBN", "JJ"))
        if max(len(first), len(second)) <= _LONGEST_SYLLABLE and not is_word:
            yield SplitWord(hyphen - 2, hyphen + 2, hyphen + 1)


def _authors(piece: Piece) -> Iterator[SplitWord]:
    """Accepts: [Chen] et al. found it. Refuses: taxes, fees et al."""
    words = piece.words
    for first in range(len(words) - 2):
        if words[first + 1] == "et" and words[first + 2] in ("al", "al."):
            if words[first][0].isupper():
                yield SplitWord(first, first + 3, first)


def _first_of_series(piece: Piece) -> Iterator[SplitWord]:
    """Accepts: World War [I] ended; Charles [I] of Spain. Refuses: After the War [I] left."""
    words = piece.words
    for one in range(1, len(words)):
        if words[one] == "I" and piece.tags[one - 1] == "NNP":
            is_war = one > 1 and words[one - 2 : one] == ["World", "War"]
            if is_war or words[one + 1 : one + 2] in (["'s"], ["of"]):
                yield SplitWord(one - 1 - is_war, one + 1, one)


def _paired_pronouns(piece: Piece) -> Iterator[SplitWord]:
    """Accepts: he or [she]; his/[her]; s/[he]. Refuses: he and she; him or her brother."""
    words = piece.words
    for joint in range(1, len(words) - 1):
        if words[joint] not in ("or", "/"):
            continue
        pair = f"{words[joint - 1]}/{words[joint + 1]}".lower()
        if pair in PRONOUNS and not (pair == "him/her" and _is_person(piece, joint + 2)):
            yield SplitWord(joint - 1, joint + 2, joint + 1)


def _is_person(piece: Piece, position: int) -> bool:
    if position == len(piece.words) or not piece.tags[position].startswith("NN"):
        return False
    entry = noun(noun_lemma(piece.words[position].lower()))
    return entry is not None and entry.type == "person"


def mend_split_words(piece: Piece) -> None:
    """Hang the parts of each such word from its head, and the head where the word belongs."""
    if "-" in piece.words:
        for word in hyphenated_words(piece.words):
            if piece.tags[word.head][:2] in ("NN", "VB", "JJ") and _is_unspaced(piece, word):
                _unite(piece, word)
        for name in _hyphenated_given_names(piece):
            piece.tags[name.start + 1] = piece.tags[name.head] = "NNP"
            _unite(piece, name)
    if "I" in piece.words:
        for name in _first_of_series(piece):
            piece.tags[name.head] = "NNP"
            _unite(piece, name)
    if "et" in piece.words:
        for name in _authors(piece):
            piece.tags[name.start : name.end] = "NNP", "FW", "FW"
            _unite(piece, name)
    if "or" in piece.words or "/" in piece.words:
        for word in _paired_pronouns(piece):
            _unite(piece, word)
            _free_second_object(piece, word)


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
