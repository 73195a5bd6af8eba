"""Where a noun phrase begins and ends."""

from corefsieve.document.parsed import Token
from corefsieve.lexicon.grammar import FILLERS
from corefsieve.mentions.roles import NOMINAL_POS
from corefsieve.schemes.settings import Scheme

# The parser hangs clause material on a noun when it takes the noun for the root.
_OUTSIDE_LEFT = frozenset(
    "punct cc intj mark nsubj nsubjpass aux auxpass prep advcl ccomp dep meta neg expl csubj "
    "parataxis preconj npadvmod attr dobj conj".split()
)
_OUTSIDE_RIGHT = frozenset("cc conj intj parataxis dep meta ccomp advcl nsubj".split())
_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_EDGE_TAGS = frozenset((",", ".", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP", "CC", "UH"))
_FOCUS_ADVERBS = frozenset(
    "especially particularly also then even so now not perhaps maybe mostly mainly namely "
    "notably e.g. i.e. thus however too here there well like really still again".split()
)


def next_conjunct(head: Token) -> Token | None:
    for child in head.children:
        if child.relation == "conj" and child.index > head.index and child.pos in NOMINAL_POS:
            return child
    return None


def left_edge(head: Token) -> int:
    """Return the index of the phrase's first word.

    Takes in: [the very old bridge]. Leaves out: especially [the bridge].
    """
    for child in head.children:
        if child.index > head.index:
            break
        if child.relation not in _OUTSIDE_LEFT and child.lower not in _FOCUS_ADVERBS:
            return child.first
    return head.index


def right_edge(head: Token, tokens: list[Token], scheme: Scheme) -> int:
    """Return the index after the phrase's last word, later conjuncts aside.

    Takes in: [the bridge that fell]. Leaves out: [the bridge] and the mill.
    """
    end = head.index + 1
    for child in head.children:
        if child.index < head.index or child.relation == "punct":
            continue
        if child.relation in _OUTSIDE_RIGHT or not _belongs(child, head, tokens, scheme):
            break
        end = child.last + 1
    return end


def _belongs(child: Token, head: Token, tokens: list[Token], scheme: Scheme) -> bool:
    relation = child.relation
    if relation == "case":
        return scheme.spans.possessive_marker
    if relation == "nummod":
        return True
    if scheme.spans.extent == "minimal":
        return bool(head.entity) and child.entity == head.entity and child.lower == "of"
    if relation == "appos":
        return scheme.links.apposition == "joined" or child.index == head.index + 1
    if relation == "relcl":
        return scheme.spans.relative_clauses
    return True


def tidy(start: int, end: int, head: int, tokens: list[Token]) -> tuple[int, int]:
    """Trim punctuation and fillers from the edges, and keep brackets and quotes in pairs."""
    while start < head and (tokens[start].tag in _EDGE_TAGS or tokens[start].lower in FILLERS):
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
