"""One walk through the words finds the spans that may refer. `edges` says where each one ends."""

from corefsieve.document.mention import Mention
from corefsieve.document.offsets import Range
from corefsieve.document.parsed import CODE, Document, Token
from corefsieve.document.resolution import Expletive
from corefsieve.lexicon.additions import Additions
from corefsieve.lexicon.grammar import AFTER_COMMA, FILLERS, FIXED_PHRASES
from corefsieve.lexicon.pronouns import PRONOUNS
from corefsieve.mentions import edges
from corefsieve.mentions.describing import (
    as_description,
    noun_mention,
    pronoun_mention,
    verb_mention,
)
from corefsieve.mentions.expletives import find_expletive
from corefsieve.mentions.false_pronouns import is_false_pronoun
from corefsieve.mentions.headers import is_address, plain_fields
from corefsieve.mentions.long_names import head_of, is_numeral, long_names
from corefsieve.mentions.noun_traits import coordination_traits, is_year
from corefsieve.mentions.roles import NOMINAL_POS, VERBAL_POS
from corefsieve.schemes.settings import Scheme

_MODIFIERS = frozenset(("compound", "nmod", "amod", "nummod", "quantmod"))
_ARGUMENTS = frozenset(("nsubj", "nsubjpass", "dobj", "pobj", "dative", "attr", "poss", "appos"))
_HEADLESS_TAGS = frozenset(("CD", "DT", "JJ", "JJR", "JJS", "FW", "XX", "ADD", "SYM"))
_NEVER_HEADS = frozenset((",", ".", ":", "``", "''", "IN", "TO", "CC", "RB", "POS", "HYPH"))
_ODD_HEADS = frozenset(("other", "another", "former", "latter"))
_HEAD_POS = NOMINAL_POS - {"DET"}
_NOT_CLAUSES = frozenset(("amod", "aux", "auxpass", "prep", "compound"))


class Proposer:
    """Finds and describes the spans of one document, to a scheme's conventions."""

    def __init__(self, document: Document, scheme: Scheme, additions: Additions) -> None:
        self.document, self.scheme, self.additions = document, scheme, additions
        self.long_names = long_names(document)
        self.plain_fields = plain_fields(document)
        self.expletives: dict[Token, Expletive] = {}
        self._familiar: set[str] = set()  # the nouns met so far

    def phrases(self) -> list[Mention]:
        """Return a mention for each name, pronoun, verb and noun that heads a phrase."""
        tokens, pronouns, names = self.document.tokens, self.additions.pronouns, self.long_names
        found = []
        for token in tokens:
            is_odd = token.lower in pronouns or token.lower in _ODD_HEADS
            # Half of all words need none of the tests below.
            if not is_odd and (token.tag in _NEVER_HEADS or token.relation in {"det", "aux"}):
                if token.pos not in _HEAD_POS and token.index not in names:
                    if not token.text.isdigit() or not is_year(token):
                        continue
            if token.sentence in self.plain_fields or ("@" in token.text and is_address(token)):
                continue
            if token.index in names:
                if token.index == (name := names[token.index])[0]:
                    head = head_of(name, tokens)
                    if head.relation not in _MODIFIERS or _heads_phrase(head, tokens):
                        found.append(self._noun(head, "a name of several words", name))
                    self._familiar.add(head.lemma)
            elif (is_odd or token.relation == "compound") and _is_part_of_another(token, tokens):
                continue
            elif is_odd and _ends_reciprocal(token, tokens):
                found.append(self._pair(tokens[token.index - 1], token, "a reciprocal"))
            elif is_odd and self._is_pronoun(token):
                if token.lower != "it" or self._refers(token):
                    found.append(self._pronoun(token))
            elif token.pos in VERBAL_POS:
                if token.relation not in _NOT_CLAUSES:
                    start, end = edges.of_verb(token, tokens, self.scheme)
                    found.append(verb_mention(token, start, end, "the verb of a clause"))
            elif token.pos != "PUNCT" and token.text[0] not in "[(.*#":
                if _heads_phrase(token, tokens):
                    found.append(self._noun(token, "the head of a noun phrase"))
                    self._familiar.add(token.lemma)
        return found

    def at(self, start: int, end: int, why: str) -> Mention:
        """Describe exactly these tokens, and find their head."""
        inside = self.document.tokens[start:end]
        tops = [t for t in inside if t.head is None or not start <= t.head.index < end]
        head = next((t for t in reversed(tops) if t.pos in NOMINAL_POS), None) or max(
            tops, key=lambda token: (token.pos != "PUNCT", token.last - token.first)
        )
        if head.lower in self.additions.pronouns and (end - start == 1 or self._is_pronoun(head)):
            return pronoun_mention(head, self.additions.pronouns[head.lower], start, end, why)
        if head.pos in VERBAL_POS:
            return verb_mention(head, start, end, why)
        mention = noun_mention(head, start, end, self.document, why)
        if (conjunct := edges.next_conjunct(head)) is not None and conjunct.index < end:
            mention.traits = coordination_traits([as_description(mention, "coordination")])
            mention.key = " ".join(token.lower for token in inside)
        return mention

    def _noun(self, head: Token, why: str, name: Range | None = None) -> Mention:
        document = self.document
        (start, end), edge = edges.of_noun(head, document.tokens, self.scheme, self._familiar, name)
        mention = noun_mention(head, start, end, document, why, name)
        mention.edge = edge
        return mention

    def _is_pronoun(self, token: Token) -> bool:
        """Accepts: [That] was kind. Refuses: [that] dog; the [US]; Charles [I]."""
        entry = self.additions.pronouns.get(token.lower)
        if entry is None or token.entity == CODE:
            return False
        if entry.form == "demonstrative":
            is_argument = token.tag != "IN" or token.relation in _ARGUMENTS
            return is_argument and token.relation not in {"det", "mark", "advmod"}
        if entry.form == "locative":
            is_bare = not token.children and token.head is not None and token.head.pos == "VERB"
            return token.tag == "RB" and token.relation == "advmod" and is_bare
        if entry.form == "relative":
            return token.relation != "det" and not (token.tag == "NNP" and token.text.isupper())
        if token.lower in self.additions.needs_tag and token.tag not in {"PRP", "PRP$"}:
            return False
        if entry.family in {"he", "she", "it", "they"} and is_false_pronoun(token, self.document):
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
        return expletive.use in {"extraposed", "cleft"} and self.scheme.mentions.extraposed_it

    def _pronoun(self, token: Token) -> Mention:
        tokens = self.document.tokens
        if token.children and token.index > 1:
            if (first := tokens[token.index - 2]).head is token and _opens_pronoun(first):
                return self._pair(first, token, "a pair of pronouns")
        entry = self.additions.pronouns[token.lower]
        (start, end), edge = edges.of_pronoun(token, entry, tokens, self.scheme)
        mention = pronoun_mention(token, entry, start, end, "a pronoun")
        mention.edge = edge
        return mention

    def _pair(self, first: Token, last: Token, why: str) -> Mention:
        key = f"{first.lower}/{last.lower}"
        entry = self.additions.pronouns[key]
        mention = pronoun_mention(last, entry, first.index, last.index + 1, why)
        mention.key = key
        return mention


def _is_part_of_another(token: Token, tokens: list[Token]) -> bool:
    """Accepts: Chapter [I]; [he] or she will pay. Refuses: [one] never knows."""
    if token.relation == "compound" and _opens_pronoun(token):
        return True
    if token.lower == "one":
        return token.head is not None and _ends_reciprocal(token.head, tokens)
    return token.text == "I" and token.pos != "PROPN" and is_numeral(token, tokens)


def _opens_pronoun(token: Token) -> bool:
    """Accepts: [he] or she. Refuses: [he] or Ann."""
    last = token.head if token.relation == "compound" else None
    return last is not None and f"{token.lower}/{last.lower}" in PRONOUNS


def _ends_reciprocal(token: Token, tokens: list[Token]) -> bool:
    """Accepts: they met each [other]. Refuses: each [other] guest."""
    if token.lower not in {"other", "another"} or token.relation not in _ARGUMENTS:
        return False
    return token.index > 0 and f"{tokens[token.index - 1].lower}/{token.lower}" in PRONOUNS


def _heads_phrase(token: Token, tokens: list[Token]) -> bool:
    """Accepts: the [bridge]; I saw [two] of them. Refuses: the [stone] bridge; of [course]."""
    if token.lower in {"former", "latter"} and token.head and token.head.pos == "ADJ":
        return True  # he finds the [former] easier
    if token.relation in _MODIFIERS:
        # A noun with its own determiner, or under a verb, was taken for a modifier by mistake.
        host = token.head
        return token.pos in {"NOUN", "PROPN"} and host is not None and host.pos in VERBAL_POS
    if token.pos not in {"NOUN", "PROPN"}:
        stands_alone = token.tag in _HEADLESS_TAGS and (
            token.relation in _ARGUMENTS or (token.relation == "conj" and token.tag in {"CD", "DT"})
        )
        return stands_alone or is_year(token)
    before = tokens[token.index - 1].lower
    if before == "," and token.relation == "appos" and token.lower.rstrip(".") in AFTER_COMMA:
        return False
    return not (
        token.lower in FILLERS
        or (before, token.lower) in FIXED_PHRASES
        or (before == "you" and token.lower in edges.AFTER_YOU)
    )
