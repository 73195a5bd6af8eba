"""Names of several words, which the parser tends to take apart."""

from collections import Counter
from collections.abc import Iterator

from corefsieve.document.offsets import Range
from corefsieve.document.parsed import Document, Token
from corefsieve.lexicon.grammar import MONTHS, NAME_PARTICLES, WEEKDAYS
from corefsieve.lexicon.names import is_usual_given_name
from corefsieve.lexicon.words import given_name_gender, is_common_word, proper_type
from corefsieve.mentions.noun_traits import is_year
from corefsieve.mentions.roles import SUBJECTS, is_singular_verb

_JOINERS = NAME_PARTICLES | {"the", "for", "&", "-", "y", "@", "on", "in", "'s"}
_ONLY_WHEN_REPEATED = frozenset(("in", "on", "for", "the", "'s"))
_NAME_LABELS = frozenset(("PERSON", "ORG", "GPE", "LOC", "FAC", "EVENT", "WORK_OF_ART", "LAW"))
_NUMBERED = frozenset(
    "figure fig. table listing section chapter article clause paragraph rule appendix exhibit "
    "schedule equation experiment study step phase stage factor method route terminal".split()
)
_ROMAN_NUMBERED = frozenset("book part volume act scene title war type class".split())
_UNNUMBERED = ("DATE", "TIME", "MONEY", "GPE", "QUANTITY")
_LONGEST = 10


def long_names(document: Document) -> dict[int, Range]:
    """Return, for each word inside one, the range of the name that must stay whole.

    A run of capitalised words is one name if it comes twice, or is one recognised entity.
    Accepts: [Game of Thrones] ... [Game of Thrones]. Refuses: On [Thursday Bert] left.
    """
    tokens = document.tokens
    whole = [*_capitalised(document), *_numbered(tokens)]
    if pairs := [(run, _spelling(run, tokens)) for run in _coordinated(document)]:
        single = {words for run, words in pairs if _is_one(run, words, document)}
        whole += [run for run, words in pairs if words in single]
    return {index: run for run in whole for index in range(*run)}


def _capitalised(document: Document) -> list[Range]:
    tokens = document.tokens
    if not (runs := [(run, _spelling(run, tokens)) for run in _runs(document)]):
        return []
    counts = Counter([words for _, words in runs])
    recognised = {
        (
            entity.start + (tokens[entity.start].lower == "the"),
            entity.end - (tokens[entity.end - 1].tag == "POS"),
        )
        for entity in document.entities
        if entity.label in _NAME_LABELS
    }
    return [
        run
        for run, words in runs
        if (counts[words] > 1 and not _owns(run, words, tokens))
        or (run in recognised and _ONLY_WHEN_REPEATED.isdisjoint(words.split()))
        or _has_particle(words.split())
        or _is_phrase(run, tokens)
    ]


def _numbered(tokens: list[Token]) -> list[Range]:
    """Accepts: [Figure 2] and [section 12], which name one of a series."""
    if not (pairs := [(tokens[n.index - 1], n) for n in tokens[1:] if n.text[0].isdigit()]):
        return []
    series = {word.text for word, number in pairs if _is_version(word, number)}
    return [
        (word.index, number.index + 1)
        for word, number in pairs
        if word.lower in _NUMBERED
        or (word.text in series and word.first == word.index and not is_year(number))
    ]


def _is_version(word: Token, number: Token) -> bool:
    """Accepts: I run [Windows] [11]. Refuses: on [May] [11]; see [Brown] [1990]."""
    is_name = word.pos in {"PROPN", "NOUN"} and not word.text.islower()
    if not is_name or word.lower in MONTHS or word.entity in _UNNUMBERED:
        return False
    is_joined = number.head is word or word.entity == number.entity not in {"", "PERSON"}
    return is_joined and not is_year(number) and proper_type(word.lower) != "place"


def _is_phrase(run: Range, tokens: list[Token]) -> bool:
    """Plain words with capitals are one name. Accepts: [Women in Film]. Refuses: [Ann in Film]."""
    first, *_, last = words = tokens[run[0] : run[1]]
    if len(words) != 3 or words[1].head is not first or first.first < first.index:
        return False
    return words[1].tag == "IN" and all(
        is_common_word(word.lower) and not is_usual_given_name(word.lower) for word in (first, last)
    )


def _has_particle(words: list[str]) -> bool:
    """Accepts: Ursula von der Leyen. Refuses: Ursula of the Bank; Van Gogh Museum."""
    middle = words[1:-1]
    is_joined = bool(middle) and NAME_PARTICLES.issuperset(middle) and "of" not in middle
    return is_joined and given_name_gender(words[0]) is not None


def _spelling(run: Range, tokens: list[Token]) -> str:
    return " ".join([token.lower for token in tokens[run[0] : run[1]]])


def _coordinated(document: Document) -> Iterator[Range]:
    """Yield each pair of capitalised words that "and" joins, with the rest of their names."""
    tokens = document.tokens
    for joint in tokens[1:-1]:
        if joint.text != "and" or (first := joint.head) is not tokens[joint.index - 1]:
            continue
        second = first.child("conj") if _is_name_word(first) else None
        if second is None or second.index < joint.index:
            continue
        if first.relation == "conj" or second.child("conj"):
            continue
        start = min([w.index for w in first.children if w.relation == "compound"] + [first.index])
        words = tokens[start : second.index + 1]
        if len(words) <= _LONGEST and all(_is_name_word(w) for w in words if w is not joint):
            yield start, second.index + 1


def _is_one(run: Range, words: str, document: Document) -> bool:
    """Accepts: [Pride and Prejudice] is a novel. Refuses: [Spain and Italy] are warm."""
    if proper_type(words):
        return True
    first = head_of(run, document.tokens)
    verb = first.head if first.relation in SUBJECTS else None
    follows = verb is not None and verb.index > first.index
    return follows and is_singular_verb(verb) and not given_name_gender(first.lower)


def is_numeral(token: Token, tokens: list[Token]) -> bool:
    """Accepts: Chapter [I]; World War [I]. Refuses: In this Chapter [I] explain why."""
    if not token.index:
        return False
    counted = tokens[token.index - 1]
    return (
        counted.text[0].isupper()
        and counted.sentence == token.sentence
        and (counted.lower in _NUMBERED or counted.lower in _ROMAN_NUMBERED)
        and (counted.index == 0 or tokens[counted.index - 1].pos not in {"DET", "PRON"})
    )


def _owns(run: Range, words: str, tokens: list[Token]) -> bool:
    """Accepts: [Boeing's Dreamliner]. Refuses: the [People's Republic]."""
    return " 's " in words and tokens[run[0] - 1].lower != "the"


def _runs(document: Document) -> Iterator[Range]:
    tokens = document.tokens
    end = 0
    for token in tokens:
        if token.pos != "PROPN" or token.index < end or not _is_name_word(token):
            continue
        sentence = document.sentences[token.sentence]
        start = token.index
        while start > max(sentence.start + 1, end) and _is_name_word(tokens[start - 1]):
            start -= 1
        end = probe = token.index + 1
        while probe < sentence.end and probe - end < 3:
            if _is_name_word(tokens[probe]):
                end = probe + 1
            elif tokens[probe].lower not in _JOINERS:
                break
            probe += 1
        if end - start > 1 and end < sentence.end and tokens[end].text.isdigit():
            end += len(tokens[end].text) < 3 and tokens[end].head is tokens[end - 1]  # a version
        if 1 < end - start <= _LONGEST:
            yield start, end


def _is_name_word(token: Token) -> bool:
    return (
        token.text[0].isupper()
        and token.pos not in {"PRON", "DET", "ADP", "CCONJ", "AUX", "INTJ"}
        and token.lower not in WEEKDAYS
        and token.lower not in MONTHS
    )


def head_of(name: Range, tokens: list[Token]) -> Token:
    """Return the word through which the name hangs in the sentence."""
    start, end = name
    if tokens[end - 1].text[0].isdigit() and (end - start == 2 or tokens[start].lower in _NUMBERED):
        return tokens[start]
    tops = [t for t in tokens[start:end] if t.head is None or not start <= t.head.index < end]
    return max(tops, key=lambda top: (top.relation not in {"compound", "nmod", "amod"}, top.index))
