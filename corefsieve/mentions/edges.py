"""Where a span begins and ends, why it ends there, and where else it could."""

from collections.abc import Container

from corefsieve.document.mention import Pronoun
from corefsieve.document.offsets import Range
from corefsieve.document.parsed import Token
from corefsieve.lexicon.classes import WordClass
from corefsieve.lexicon.grammar import AFTER_COMMA, FILLERS, MONTHS, WEEKDAYS
from corefsieve.lexicon.words import proper_classes
from corefsieve.mentions.noun_traits import is_year
from corefsieve.mentions.roles import NOMINAL_POS, VERBAL_POS
from corefsieve.schemes.settings import Scheme

# The parser hangs clause material on a noun when it takes the noun for the root.
_OUTSIDE_LEFT = frozenset(
    "punct cc intj mark nsubj nsubjpass aux auxpass prep advcl ccomp dep meta neg expl csubj "
    "parataxis preconj npadvmod attr dobj conj advmod appos".split()
)
_OUTSIDE_RIGHT = frozenset("cc conj intj parataxis dep meta ccomp advcl nsubj neg".split())
AFTER_YOU = WordClass("nouns-after-you")
_CLAUSAL_PREPOSITIONS = WordClass("clausal-prepositions")
_COMPLETING_PREPOSITIONS = WordClass("completing-prepositions")
_ADVERBS_AFTER_NOUN = WordClass("adverbs-after-noun")
_ILLUSTRATIONS = WordClass("illustration-nouns")
_ARTICLES = frozenset("the an my your our their".split())
_REGIONS = WordClass("region-nouns")
_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_EDGE_TAGS = frozenset((",", ".", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP", "CC", "UH"))


def of_noun(
    head: Token,
    tokens: list[Token],
    scheme: Scheme,
    familiar: Container[str],
    name: Range | None = None,
) -> tuple[Range, str]:
    """Return the span of a noun phrase, which holds all of `name`, and why it ends there."""
    (start, end), edge = name or (head.index, head.index + 1), ""
    if head.children and head.pos not in VERBAL_POS:
        stop, edge = _right_edge(head, tokens, scheme, familiar)
        first = _left_edge(head, tokens)
        start, end = first if first < start else start, stop if stop > end else end
        start, end = _tidy(start, end, head.index, tokens)
    if name and name[0] == start and start and tokens[start - 1].lower == "the":
        start -= tokens[start - 1].sentence == head.sentence
    if name and end < len(tokens) and tokens[end].tag == "POS" and end == name[1]:
        end += scheme.spans.possessive_marker
    return (start, end), edge


def of_pronoun(
    token: Token, entry: Pronoun, tokens: list[Token], scheme: Scheme
) -> tuple[Range, str]:
    """Takes in: [those who left]; [one's]; [you guys]; [us all]. Leaves out: [he] himself."""
    start, end = token.index, token.index + 1
    if token.children and entry.form in {"indefinite", "demonstrative"}:
        return of_noun(token, tokens, scheme, ())
    if entry.family == "one" and token.child("case"):
        end += scheme.spans.possessive_marker
    elif entry.traits.person != 3 and end < len(tokens):
        after = tokens[end]
        renames = after.head is token and after.relation == "appos" and after.text.isalpha()
        end += after.lower in AFTER_YOU or (renames and scheme.links.apposition == "joined")
    return (start, end), ""


def of_verb(verb: Token, tokens: list[Token], scheme: Scheme) -> Range:
    """A clause is what it states, without the words that tie it to its neighbours.

    One that is a whole sentence has its full stop, as GUM mostly marks it.

    Accepts: But in May, [prices fell], and we left. Refuses: [But in May, prices fell].
    """
    if scheme.mentions.verbs != "clause":
        return verb.index, verb.index + 1
    start, end = verb.first, verb.last + 1
    for child in verb.children:
        if child.index > verb.index:
            is_new = child.relation in {"conj", "parataxis"} and child.child("nsubj", "nsubjpass")
            end = min(end, child.first) if is_new else end
        elif child.first == start and _sets_scene(child, tokens):
            start = child.last + 1
    while end - 1 > verb.index and tokens[end - 1].pos in {"CCONJ", "PUNCT"} and end <= verb.last:
        end -= 1
    span = _tidy(start, end, verb.index, tokens)
    if verb.head is None and span == (verb.first, verb.last) and tokens[verb.last].text == ".":
        return verb.first, verb.last + 1
    return span


def _sets_scene(word: Token, tokens: list[Token]) -> bool:
    if word.relation in {"advmod", "npadvmod"}:
        return tokens[word.last + 1].text == "," or word.lower in {"so", "then", "when"}
    is_joint = word.relation == "mark" and word.lower not in {"that", "whether", "for"}
    return (
        is_joint or word.relation in {"cc", "intj", "ccomp", "prep", "advcl"} or word.text in ",;:"
    )


def next_conjunct(head: Token) -> Token | None:
    for child in head.children:
        if child.index > head.index and child.pos in NOMINAL_POS:
            if child.relation == "conj" or _continues_list(child, head):
                return child
    if head.children and head.children[-1].relation == "cc" and head.head is not None:
        # "Omar and I": the parser kept the "and", but made the second conjunct a sister.
        for sister in head.head.children:
            if sister.first == head.last + 1 and sister.relation == head.relation:
                return sister if sister.pos in NOMINAL_POS else None
    return None


def _continues_list(child: Token, head: Token) -> bool:
    """Tell a list that was parsed as an apposition. Refuses: [Emma], [a nurse] and mother."""
    return (
        child.relation == "appos"
        and child.pos == "PROPN" == head.pos
        and child.entity == head.entity
        and child.child("cc") is not None
    )


def _left_edge(head: Token, tokens: list[Token]) -> int:
    """Return the index of the phrase's first word.

    Takes in: [the very old bridge]. Leaves out: especially [the bridge]; on Monday [Bert] left.
    """
    start = head.index
    for child in reversed(head.children):
        if child.index > head.index or child.relation in _OUTSIDE_LEFT:
            continue
        if head.pos == "PROPN" and _is_apart_from_name(child, head):
            break
        start = child.first
        if child.relation in {"det", "poss"}:
            before = tokens[start - 1]
            widens = before.relation == "predet" or before.lower in {"all", "both"}
            return start - (start > 0 and before.head is head and widens)
    return start - (start > 0 and _is_stranded(tokens[start - 1], head))


def _is_stranded(article: Token, head: Token) -> bool:
    """Take in an article that the parser hung on no noun. Refuses: [the] [Lisbon] flight."""
    if article.lower not in _ARTICLES or article.sentence != head.sentence:
        return False
    host = article.head
    return host is None or host.index <= article.index or host.pos not in {"NOUN", "PROPN"}


def _is_apart_from_name(word: Token, head: Token) -> bool:
    if word.relation == "nummod":
        return head.tag == "NNP" and head.children[0] is word and head.lower not in MONTHS
    if word.text == "Dear" and head.children[0] is word:
        return True
    if word.pos == "PRON" and word.relation == "compound":
        return True
    return (word.lower in WEEKDAYS or word.tag == "VBD") and head.entity == "PERSON"


def _right_edge(
    head: Token, tokens: list[Token], scheme: Scheme, familiar: Container[str]
) -> tuple[int, str]:
    """Return the index after the phrase's last word, later conjuncts aside, and the reason.

    A phrase whose noun is `familiar` from earlier in the text seldom needs describing again.
    Takes in: [the bridge that fell]. Leaves out: [the bridge] and the mill.
    """
    end, edge = head.index + 1, ""
    for child in head.children:
        if child.index < head.index or child.relation == "punct":
            continue
        if outside := _outside(child, head, tokens, scheme, familiar):
            edge = f"before {outside}"
            break
        end = child.index + 1 if child.relation == "nummod" else _end_of(child, tokens)
    if end == head.index + 1 and end + 1 < len(tokens) and tokens[end].lower in {"of", ","}:
        if scheme.spans.extent != "maximal":
            return end, edge
        after, region = tokens[end : end + 2]
        if after.lower == "of" and after.children and after.head is not head and head.pos == "NOUN":
            return after.last + 1, 'after an "of" phrase that the parser hung elsewhere'
        if after.text == "," and head.entity == "GPE" and _is_region(region, tokens):
            last = region.head if region.relation == "compound" and region.head else region
            return max(region.index, last.index) + 1, "after the region that the place is in"
    return end, edge


def _is_region(word: Token, tokens: list[Token]) -> bool:
    """Accepts: Paris, [France]. Refuses: Paris, [Lyon] and Nice."""
    listed = (
        tokens[word.index + 1].lower in {"and", "or"} if word.index + 1 < len(tokens) else False
    )
    return (
        word.entity == "GPE"
        and not listed
        and not _REGIONS.isdisjoint(proper_classes(word.lower))
        and _REGIONS.isdisjoint(proper_classes(tokens[word.index - 2].lower))
    )


def _end_of(dependent: Token, tokens: list[Token]) -> int:
    """Stop where the parser has coordinated a phrase with something of another sort."""
    if dependent.relation in {"prep", "relcl", "acl"} and (other := dependent.child("conj")):
        own_subject = other.child("nsubj", "nsubjpass")
        new_clause = own_subject is not None and own_subject.tag not in {"WP", "WDT"}
        if new_clause or (dependent.relation == "prep" and other.lower != dependent.lower):
            joint = dependent.child("cc") or other
            return max(dependent.index + 1, min(joint.first, other.first))
    return dependent.last + 1


def _outside(
    child: Token, head: Token, tokens: list[Token], scheme: Scheme, familiar: Container[str]
) -> str:
    """Say what a dependent after the head is if the phrase stops before it, and else ""."""
    relation, spans = child.relation, scheme.spans
    if relation in _OUTSIDE_RIGHT:
        return "a conjunct" if relation in {"cc", "conj"} else "a part of the clause"
    if relation == "case":
        return "" if spans.possessive_marker and child.tag != "VBZ" else "'s"
    if head.lower in MONTHS and tokens[child.first - 1].text == "–":
        return "the far end of a range of dates"
    if relation == "nummod":
        if child.index == head.index + 1 and "country" in proper_classes(head.lower):
            return "" if is_year(child) else "a score"
        return "" if child.index == head.index + 1 or head.lower in MONTHS else "a number"
    within_name = bool(head.entity) and child.entity == head.entity
    if spans.extent == "minimal":
        return "" if within_name and child.lower == "of" else "what follows the head (spans.extent)"
    opener = tokens[child.first] if tokens[child.first].pos == "PUNCT" else tokens[child.first - 1]
    mark = opener.text if opener.pos == "PUNCT" else ""
    if mark in {":", ";"}:
        return "a colon or semicolon"
    identified = _is_identified(head, familiar)
    if mark == "," and head.relation == "pobj" and head.head and head.head.lower == "of":
        # The turn of [the century], which was dry.
        if relation in {"relcl", "acl", "prep"} and identified:
            return "a comment on the phrase around it"
    if mark == "," and relation != "appos" and not spans.comments:
        if head.pos == "PROPN" or _is_definite(head):
            return "a comment (spans.comments)"
    if relation == "appos":
        return "" if _apposition_belongs(child, head, mark, scheme) else "an apposition"
    if relation == "relcl":
        return "" if spans.relative_clauses else "a relative clause (spans.relative_clauses)"
    if relation == "prep" and child.lower != "of":
        if child.lower in _CLAUSAL_PREPOSITIONS and tokens[child.first].lower != "such":
            return "a preposition of the clause"
        if identified and not within_name and not _completes(child, head):
            return "a prepositional phrase that is not needed to identify it"
    if relation in {"advmod", "amod", "npadvmod"} and child.lower not in _ADVERBS_AFTER_NOUN:
        return "a modifier that is not needed to identify it" if identified else ""
    return ""


def _completes(preposition: Token, head: Token) -> bool:
    """Accepts: her [right] [to] bail; his [shop] [in] Leeds. Refuses: his [shop] [with] Tom."""
    word, place = preposition.lower, preposition.child("pobj")
    if word in _COMPLETING_PREPOSITIONS:
        return preposition.index == head.index + 1 and head.pos == "NOUN"
    if place is None or head.entity == "PERSON":
        return False
    return place.pos == "PROPN" if word in {"in", "at"} else word == "on" and place.entity == "FAC"


def _is_definite(head: Token) -> bool:
    determiner = head.child("det", "poss")
    return determiner is not None and (
        determiner.relation == "poss" or determiner.lower in {"the", "this", "these"}
    )


def _is_identified(head: Token, familiar: Container[str]) -> bool:
    """Tell whether the words up to the head are enough to pick out the referent."""
    if head.pos == "PROPN":
        return True
    determiner = head.child("det", "poss")
    if determiner is None:
        return False
    if determiner.relation == "poss" or determiner.lower in {"this", "these", "that"}:
        return True
    return determiner.lower == "the" and head.lemma in familiar


def _apposition_belongs(child: Token, head: Token, mark: str, scheme: Scheme) -> bool:
    """Accepts: [Ann Lee, the mayor]. Refuses: [Ann Lee] (1990); [Heel Inn], 42 Mill Road."""
    if _continues_list(child, head):
        return False
    if scheme.links.apposition == "separate" and child.pos == "PROPN" != head.pos:
        return False  # [his son] [Amory]
    if child.index == head.index + 1 or child.lower.rstrip(".") in AFTER_COMMA:
        is_emphatic = child.lower.endswith(("self", "selves"))
        return child.pos != "PRON" or (is_emphatic and scheme.links.apposition == "joined")
    if head.lower in MONTHS or head.lower in WEEKDAYS:
        return True
    if scheme.links.apposition != "joined" or child.pos in {"NUM", "PRON"}:
        return False
    if child.lemma in _ILLUSTRATIONS or (
        child.children and child.children[0].relation == "nummod" and child.pos == "PROPN"
    ):
        return False
    if head.pos == "PROPN" == child.pos and mark == ",":
        # Two names with a comma between are more often a list than one entity.
        return head.entity in {"GPE", "PERSON"} and (child.entity == "GPE") == (
            head.entity == "GPE"
        )
    return True


def _tidy(start: int, end: int, head: int, tokens: list[Token]) -> tuple[int, int]:
    """Trim punctuation and fillers from the edges, and keep brackets and quotes in pairs."""
    while start < head and (tokens[start].tag in _EDGE_TAGS or tokens[start].lower in FILLERS):
        if tokens[start].lower == "both" and tokens[start].relation in {"det", "predet"}:
            break
        start += 1
    while end - 1 > head and (
        tokens[end - 1].tag in _EDGE_TAGS or tokens[end - 1].lower in FILLERS
    ):
        end -= 1
    if end - start < 3:
        return start, end
    awaited: list[str] = []
    for token in tokens[start:end]:
        if token.pos == "PUNCT":
            if awaited and token.text == awaited[-1]:
                awaited.pop()
            elif token.text in _BRACKETS:
                awaited.append(_BRACKETS[token.text])
            elif token.text == '"':
                awaited.append('"')
    while awaited and end < len(tokens) and tokens[end].text == awaited[-1]:
        awaited.pop()
        end += 1
    if awaited == ['"'] and start > 0 and tokens[start - 1].text == '"':
        start -= 1
    return start, end
