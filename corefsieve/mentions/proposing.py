"""Step one: propose the spans that may refer. `edges` says where each one ends."""

from collections.abc import Iterator

from corefsieve.document.mention import Proposal
from corefsieve.document.parsed import CODE, Document, Token
from corefsieve.document.resolution import Expletive
from corefsieve.lexicon.additions import Additions
from corefsieve.lexicon.grammar import COMPANY_SUFFIXES, FILLERS, FIXED_PHRASES
from corefsieve.lexicon.pronouns import PRONOUNS
from corefsieve.mentions import edges
from corefsieve.mentions.expletives import find_expletive
from corefsieve.mentions.false_pronouns import is_false_pronoun
from corefsieve.mentions.headers import is_address, plain_fields
from corefsieve.mentions.long_names import head_of, is_numeral, long_names
from corefsieve.mentions.noun_traits import is_year
from corefsieve.mentions.roles import NOMINAL_POS, VERBAL_POS
from corefsieve.schemes.settings import Scheme

_MODIFIERS = frozenset(("compound", "nmod", "amod", "nummod", "quantmod"))
_ARGUMENTS = frozenset(("nsubj", "nsubjpass", "dobj", "pobj", "dative", "attr", "poss", "appos"))
_HEADLESS_TAGS = frozenset(("CD", "DT", "JJ", "JJR", "JJS", "FW", "XX", "ADD", "SYM"))
_NEVER_HEADS = frozenset((",", ".", ":", "``", "''", "IN", "TO", "CC", "RB", "POS", "HYPH"))
_ODD_HEADS = ("other", "another", "former", "latter")
_NOT_CLAUSES = frozenset(("amod", "aux", "auxpass", "prep", "compound"))


class Proposer:
    """Proposes the spans of one document, to a scheme's conventions."""

    def __init__(self, document: Document, scheme: Scheme, additions: Additions) -> None:
        self.document, self.scheme, self.additions = document, scheme, additions
        self.long_names = long_names(document)
        self.expletives: dict[Token, Expletive] = {}
        self._familiar: set[str] = set()  # the nouns met so far

    def phrases(self) -> Iterator[Proposal]:
        """Yield a span for each name, pronoun, verb and noun that heads a phrase."""
        tokens, unparsed = self.document.tokens, plain_fields(self.document)
        pronouns = self.additions.pronouns
        for token in tokens:
            # Half of all words need none of the tests below.
            is_plain = token.tag in _NEVER_HEADS or token.relation in ("det", "aux")
            if is_plain and token.pos not in NOMINAL_POS[:4] and token.lower not in pronouns:
                if token.index not in self.long_names and token.lower not in _ODD_HEADS:
                    if not is_year(token):
                        continue
            if token.sentence in unparsed or is_address(token):
                continue
            if name := self.long_names.get(token.index):
                if token.index == name[0]:
                    head = head_of(name, tokens)
                    if head.relation not in _MODIFIERS or _heads_phrase(head, tokens):
                        span, edge = edges.of_noun(head, tokens, self.scheme, self._familiar, name)
                        yield Proposal("a name of several words", head, *span, edge, name=name)
                    self._familiar.add(head.lemma)
            elif (token.pos != "PROPN" and is_numeral(token, tokens)) or _opens_pronoun(token):
                continue
            elif _ends_reciprocal(token, tokens):
                start = token.index - 1
                yield Proposal("a reciprocal", token, start, token.index + 1, sort="pair")
            elif token.lower == "one" and token.head and _ends_reciprocal(token.head, tokens):
                continue
            elif self._is_pronoun(token):
                if self._refers(token):
                    yield self._pronoun(token)
            elif token.pos in VERBAL_POS:
                if token.relation not in _NOT_CLAUSES:
                    span = edges.of_verb(token, tokens, self.scheme)
                    yield Proposal("the verb of a clause", token, *span, sort="verb")
            elif token.pos != "PUNCT" and token.text[0] not in "[(.*#":
                if _heads_phrase(token, tokens):
                    span, edge = edges.of_noun(token, tokens, self.scheme, self._familiar)
                    yield Proposal("the head of a noun phrase", token, *span, edge)
                    self._familiar.add(token.lemma)

    def at(self, start: int, end: int, why: str) -> Proposal:
        """Propose exactly these tokens, and find their head."""
        inside = self.document.tokens[start:end]
        tops = [t for t in inside if t.head is None or not start <= t.head.index < end]
        head = next((t for t in reversed(tops) if t.pos in NOMINAL_POS), None) or max(
            tops, key=lambda token: (token.pos != "PUNCT", token.last - token.first)
        )
        if head.lower in self.additions.pronouns and (end - start == 1 or self._is_pronoun(head)):
            return Proposal(why, head, start, end, sort="pronoun")
        if head.pos in VERBAL_POS:
            return Proposal(why, head, start, end, sort="verb")
        is_list = (conjunct := edges.next_conjunct(head)) is not None and conjunct.index < end
        return Proposal(why, head, start, end, sort="coordination" if is_list else "noun")

    def _is_pronoun(self, token: Token) -> bool:
        """Accepts: [That] was kind. Refuses: [that] dog; the [US]; Charles [I]."""
        entry = self.additions.pronouns.get(token.lower)
        if entry is None or token.entity == CODE:
            return False
        if entry.form == "demonstrative":
            is_argument = token.tag != "IN" or token.relation in _ARGUMENTS
            return is_argument and token.relation not in ("det", "mark", "advmod")
        if entry.form == "locative":
            is_bare = not token.children and token.head is not None and token.head.pos == "VERB"
            return token.tag == "RB" and token.relation == "advmod" and is_bare
        if entry.form == "relative":
            return token.relation != "det"
        if token.lower in self.additions.needs_tag and token.tag not in ("PRP", "PRP$"):
            return False
        if entry.family in ("he", "she", "it", "they") and is_false_pronoun(token, self.document):
            return False
        is_acronym = token.pos == "PROPN" and token.text.isupper()
        is_name = is_acronym and (len(token.text) > 1 or token.child("compound") is not None)
        return not is_name and token.text != "US"

    def _refers(self, pronoun: Token) -> bool:
        """Refuse an empty "it", unless the scheme links it to the clause that it stands in for."""
        expletive = find_expletive(pronoun, self.document.tokens)
        if expletive is None:
            return True
        self.expletives[pronoun] = expletive
        return expletive.use in ("extraposed", "cleft") and self.scheme.mentions.extraposed_it

    def _pronoun(self, token: Token) -> Proposal:
        tokens, at = self.document.tokens, token.index
        if at > 1 and _opens_pronoun(first := tokens[at - 2]) and first.head is token:
            return Proposal("a pair of pronouns", token, first.index, at + 1, sort="pair")
        entry = self.additions.pronouns[token.lower]
        span, edge = edges.of_pronoun(token, entry, tokens, self.scheme)
        return Proposal("a pronoun", token, *span, edge, "pronoun")


def _opens_pronoun(token: Token) -> bool:
    """Accepts: [he] or she. Refuses: [he] or Ann."""
    last = token.head if token.relation == "compound" else None
    return last is not None and f"{token.lower}/{last.lower}" in PRONOUNS


def _ends_reciprocal(token: Token, tokens: list[Token]) -> bool:
    """Accepts: they met each [other]. Refuses: each [other] guest."""
    if token.lower not in ("other", "another") or token.relation not in _ARGUMENTS:
        return False
    return token.index > 0 and f"{tokens[token.index - 1].lower}/{token.lower}" in PRONOUNS


def _heads_phrase(token: Token, tokens: list[Token]) -> bool:
    """Accepts: the [bridge]; [two] of them. Refuses: the [stone] bridge; of [course]."""
    if token.lower in ("former", "latter") and token.head and token.head.pos == "ADJ":
        return True  # he finds the [former] easier
    if token.relation in _MODIFIERS:
        # A noun with its own determiner, or under a verb, was taken for a modifier by mistake.
        host = token.head
        return token.pos in ("NOUN", "PROPN") and host is not None and host.pos in VERBAL_POS
    if token.pos not in ("NOUN", "PROPN"):
        stands_alone = token.tag in _HEADLESS_TAGS and (
            token.relation in _ARGUMENTS or (token.relation == "conj" and token.tag in ("CD", "DT"))
        )
        return stands_alone or is_year(token)
    before = tokens[token.index - 1].lower
    ends_firm = token.relation == "appos" and token.lower.rstrip(".") in COMPANY_SUFFIXES
    return not (
        token.lower in FILLERS
        or (before == "," and ends_firm)
        or (before, token.lower) in FIXED_PHRASES
        or (before == "you" and token.lower in edges.AFTER_YOU)
    )
