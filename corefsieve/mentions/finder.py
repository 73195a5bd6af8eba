"""Finding the mentions of a document."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from corefsieve.document.mention import Mention, Pronoun
from corefsieve.document.offsets import Range
from corefsieve.document.parsed import Document, Token
from corefsieve.document.traits import SINGULAR, Traits
from corefsieve.lexicon.additions import Additions
from corefsieve.lexicon.grammar import COMPANY_SUFFIXES, FILLERS, FIXED_PHRASES
from corefsieve.lexicon.pronouns import PRONOUNS
from corefsieve.lexicon.words import is_common_word
from corefsieve.mentions.expletives import expletive_use
from corefsieve.mentions.headers import address_mention, field_of, is_address, parties
from corefsieve.mentions.long_names import head_of, is_numeral, long_names
from corefsieve.mentions.modifiers import modifier_mentions, names_after_head
from corefsieve.mentions.name_traits import assign_name_traits, share_name_traits
from corefsieve.mentions.names import defines_term
from corefsieve.mentions.noun_traits import coordination_traits, is_year
from corefsieve.mentions.phrases import noun_mention, pronoun_mention, verb_mention
from corefsieve.mentions.roles import NOMINAL_POS, VERBAL_POS
from corefsieve.mentions.spans import left_edge, next_conjunct, right_edge, tidy
from corefsieve.mentions.terms import find_terms
from corefsieve.schemes.settings import Scheme

_MODIFIERS = frozenset(("compound", "nmod", "amod", "nummod", "quantmod"))
_ARGUMENTS = frozenset(("nsubj", "nsubjpass", "dobj", "pobj", "dative", "attr", "poss", "appos"))
_HEADLESS_TAGS = frozenset(("CD", "DT", "JJ", "JJR", "JJS", "FW", "XX", "ADD", "SYM"))
_NOT_CLAUSES = frozenset(("amod", "aux", "auxpass", "prep", "compound"))
_WITH_CLAUSE = ("extraposed", "cleft")


class Found(NamedTuple):
    mentions: list[Mention]  # in text order, the longer first
    non_referring: list[Token]


class MentionFinder:
    """Finds names, descriptions, pronouns, coordinations and verbs, to a scheme's conventions."""

    def __init__(self, scheme: Scheme, additions: Additions) -> None:
        self.scheme = scheme
        self.additions = additions

    def find(self, document: Document, extra: Iterable[tuple[int, int]] = ()) -> Found:
        """Find the mentions, and add one for each `extra` range of tokens not among them."""
        mentions: list[Mention] = []
        non_referring: list[Token] = []
        familiar: set[str] = set()
        tokens = document.tokens
        whole = long_names(document)
        addressed, unparsed = _correspondents(document)
        for token in tokens:
            if token.sentence in unparsed:
                continue
            if "@" in token.text and is_address(token):
                addressed.append(address_mention(token))
            elif token.index in whole:
                name = whole[token.index]
                if token.index == name[0]:
                    head = head_of(name, tokens)
                    if head.relation not in _MODIFIERS or _heads_phrase(head, tokens):
                        mentions.append(self._noun_phrase(head, document, familiar, name))
                    familiar.add(head.lemma)
            elif (token.pos != "PROPN" and is_numeral(token, tokens)) or _opens_pronoun(token):
                continue
            elif entry := self._pronoun(token):
                use = expletive_use(token, tokens) if token.lower == "it" else None
                if use:
                    non_referring.append(token)
                if not use or (use in _WITH_CLAUSE and self.scheme.mentions.extraposed_it):
                    mentions.append(self._pronoun_phrase(token, entry, tokens))
            elif token.pos in VERBAL_POS:
                if token.relation not in _NOT_CLAUSES:
                    mentions.append(self._verb(token, tokens))
            elif (
                token.pos != "PUNCT"
                and token.text[0] not in "[(.*#"
                and _heads_phrase(token, tokens)
            ):
                mentions.append(self._noun_phrase(token, document, familiar))
                familiar.add(token.lemma)
        terms = find_terms(document) if self.scheme.mentions.terms else None
        if terms:
            mentions = self._with_terms(mentions, terms.whole, document)
        names = [mention for mention in mentions if mention.kind == "name"]
        assign_name_traits(names, self.scheme.entity_labels)
        if terms:
            inner = [self._at(*span, document) for span in terms.inner]
        else:
            inner = self._modifiers(mentions, names, document, whole)
        mentions += self._coordinations(mentions, tokens)
        mentions += inner + addressed
        spans = {(mention.start, mention.end) for mention in mentions}
        added = [self._at(*span, document) for span in sorted(set(extra) - spans)]
        share_name_traits(names, inner + added, self.scheme.entity_labels)
        if defined := {name.key for name in names if defines_term(name, tokens)}:
            _free_from_word_meaning(m for m in mentions if m.key in defined)
        return Found(self._complete(mentions + added), non_referring)

    def given(self, document: Document, spans: Iterable[tuple[int, int]]) -> Found:
        """Describe exactly the mentions at these ranges of tokens."""
        wanted = set(spans)
        found = self.find(document, wanted).mentions
        return Found(only([m for m in found if (m.start, m.end) in wanted]), [])

    def _with_terms(
        self, mentions: list[Mention], terms: list[Range], document: Document
    ) -> list[Mention]:
        """Put the terms in place of the phrases that the parser made of their words."""
        words = {index for start, end in terms for index in range(start, end)}
        kept = [mention for mention in mentions if mention.head.index not in words]
        return arrange(kept + [self._at(*span, document) for span in terms])

    def _at(self, start: int, end: int, document: Document) -> Mention:
        inside = document.tokens[start:end]
        tops = [t for t in inside if t.head is None or not start <= t.head.index < end]
        head = next((t for t in reversed(tops) if t.pos in NOMINAL_POS), None) or max(
            tops, key=lambda token: (token.pos != "PUNCT", token.last - token.first)
        )
        entry = self.additions.pronouns.get(head.lower)
        if entry and (end - start == 1 or self._pronoun(head)):
            return pronoun_mention(head, entry, start, end)
        if head.pos in ("VERB", "AUX"):
            return verb_mention(head, start, end)
        mention = noun_mention(head, start, end, document)
        if (conjunct := next_conjunct(head)) and conjunct.index < end:
            mention.kind, mention.form, mention.name = "nominal", "coordination", None
            mention.traits = coordination_traits([mention])
            mention.key = " ".join(token.lower for token in inside)
        return mention

    def _pronoun(self, token: Token) -> Pronoun | None:
        entry = self.additions.pronouns.get(token.lower)
        if entry is None:
            return None
        if entry.form == "demonstrative":
            return (
                entry
                if token.relation not in ("det", "mark", "advmod")
                and (token.tag != "IN" or token.relation in _ARGUMENTS)
                else None
            )
        if entry.form == "relative":
            return entry if token.relation != "det" else None
        if token.lower in self.additions.needs_tag and token.tag not in ("PRP", "PRP$"):
            return None
        # An acronym such as "IT", or the numeral that ends "Charles I".
        is_name = (
            token.pos == "PROPN"
            and token.text.isupper()
            and (len(token.text) > 1 or token.child("compound") is not None)
        )
        return None if is_name or token.text == "US" else entry

    def _pronoun_phrase(self, token: Token, entry: Pronoun, tokens: list[Token]) -> Mention:
        start, end = token.index, token.index + 1
        if start > 1 and _opens_pronoun(first := tokens[start - 2]) and first.head is token:
            pair = f"{first.lower}/{token.lower}"
            return replace(pronoun_mention(token, PRONOUNS[pair], first.index, end), key=pair)
        if token.children and entry.form in ("indefinite", "demonstrative"):
            edges = left_edge(token, tokens), right_edge(token, tokens, self.scheme, ())
            start, end = tidy(*edges, start, tokens)
        elif entry.family == "one" and token.child("case"):
            end += self.scheme.spans.possessive_marker
        elif entry.traits.person != 3 and end < len(tokens):
            after = tokens[end]  # "you guys", "us all"
            renames = after.head is token and after.relation == "appos" and after.text.isalpha()
            end += after.lower == "guys" or (renames and self.scheme.links.apposition == "joined")
        return pronoun_mention(token, entry, start, end)

    def _noun_phrase(
        self, head: Token, document: Document, familiar: set[str], name: Range | None = None
    ) -> Mention:
        start, end = name or (head.index, head.index + 1)
        tokens = document.tokens
        if head.children and head.pos not in VERBAL_POS:
            start = min(start, left_edge(head, tokens))
            end = max(end, right_edge(head, tokens, self.scheme, familiar))
            start, end = tidy(start, end, head.index, tokens)
        if name and name[0] == start and start and tokens[start - 1].lower == "the":
            start -= tokens[start - 1].sentence == head.sentence
        if name and end < len(tokens) and tokens[end].tag == "POS" and end == name[1]:
            end += self.scheme.spans.possessive_marker
        return noun_mention(head, start, end, document, name)

    def _verb(self, verb: Token, tokens: list[Token]) -> Mention:
        if self.scheme.mentions.verbs == "clause":
            return verb_mention(verb, *tidy(verb.first, verb.last + 1, verb.index, tokens))
        return verb_mention(verb, verb.index, verb.index + 1)

    def _modifiers(
        self,
        hosts: list[Mention],
        names: list[Mention],
        document: Document,
        whole: dict[int, Range],
    ) -> list[Mention]:
        spellings = {name.key for name in names}
        common_nouns = self.scheme.mentions.compound_modifiers == "all"
        inner: list[Mention] = []
        for host in hosts:
            if host.kind != "verb" and host.start < host.head.index:
                inner += modifier_mentions(host, document, spellings, whole, common_nouns)
            if host.head.index in whole:
                inner += names_after_head(host, whole[host.head.index], document, spellings)
        return inner

    def _coordinations(self, mentions: list[Mention], tokens: list[Token]) -> list[Mention]:
        """Accepts: [Clara and Joseph] left. Refuses: Clara [sang and danced]."""
        by_head = {mention.head: mention for mention in mentions if mention.kind != "verb"}
        coordinations = []
        taken: set[Mention] = set()
        for head, first in by_head.items():
            if not head.children or first in taken:
                continue
            conjuncts = [first]
            while (following := next_conjunct(conjuncts[-1].head)) and following in by_head:
                conjuncts.append(by_head[following])
            if len(conjuncts) > 1:
                taken.update(conjuncts)
                coordination = replace(
                    first,
                    end=conjuncts[-1].end,
                    kind="nominal",
                    form="coordination",
                    key=" and ".join(conjunct.key for conjunct in conjuncts),
                    modifiers=(),
                    complements=conjuncts[-1].complements,
                    family="",
                    name=None,
                    conjuncts=tuple(conjuncts),
                )
                coordinations.append(coordination)
        return coordinations

    def _complete(self, mentions: list[Mention]) -> list[Mention]:
        if self.additions.entries:
            for mention in mentions:
                if mention.kind in ("name", "nominal"):
                    first_word = mention.name.given[:1] if mention.name else ()
                    mention.traits = self.additions.overrule(
                        mention.traits, mention.key, mention.head.lemma, *first_word
                    )
        for mention in mentions:
            if mention.conjuncts:
                mention.traits = coordination_traits(
                    mention.conjuncts, _may_be_one(mention.conjuncts)
                )
        return arrange(mentions)


def _opens_pronoun(token: Token) -> bool:
    """Accepts: [he] or she. Refuses: [he] or Ann."""
    last = token.head if token.relation == "compound" else None
    return last is not None and f"{token.lower}/{last.lower}" in PRONOUNS


def _correspondents(document: Document) -> tuple[list[Mention], set[int]]:
    """Return the parties in e-mail headers, and the fields that hold no running text."""
    fields = [
        sentence
        for sentence in document.sentences
        if sentence.kind == "header" and field_of(sentence, document)[0] not in ("subject", "")
    ]
    return [m for field in fields for m in parties(field, document)], {f.index for f in fields}


def _free_from_word_meaning(mentions: Iterable[Mention]) -> None:
    """A defined term is whatever it was defined as: "the Landlord" may be a firm."""
    for mention in mentions:
        if mention.head.text[0].isupper() and is_common_word(mention.head.lower):
            mention.traits = Traits(number=mention.traits.number, source="defined term")


def _may_be_one(conjuncts: tuple[Mention, ...]) -> bool:
    """Accepts: [a hen or a duck]; [a town and port]. Refuses: [a hen and a duck]."""
    joint = conjuncts[-2].head.child("cc")
    shares_article = conjuncts[0].definiteness != "bare" == conjuncts[-1].definiteness
    return all(part.traits.number == SINGULAR for part in conjuncts) and (
        shares_article or (joint is not None and joint.lower == "or")
    )


def _heads_phrase(token: Token, tokens: list[Token]) -> bool:
    """Accepts: the [bridge]; [two] of them. Refuses: the [stone] bridge; of [course]."""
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
    return not (
        token.lower in FILLERS
        or (
            before == ","
            and token.relation == "appos"
            and token.lower.rstrip(".") in COMPANY_SUFFIXES
        )
        or (before, token.lower) in FIXED_PHRASES
        or (before, token.lower) == ("you", "guys")
    )


def only(mentions: list[Mention]) -> list[Mention]:
    """Make a document's mentions of these, as if no others had been found."""
    kept = set(mentions)
    for mention in mentions:
        if mention.conjuncts:
            mention.conjuncts = tuple(part for part in mention.conjuncts if part in kept)
    return arrange(mentions)


def arrange(mentions: Iterable[Mention]) -> list[Mention]:
    """Put mentions in text order, one to a span, and give each its index and its parent."""
    ordered: list[Mention] = []
    around: list[Mention] = []
    for mention in sorted(mentions, key=lambda mention: (mention.start, -mention.end)):
        if ordered and (ordered[-1].start, ordered[-1].end) == (mention.start, mention.end):
            continue
        while around and around[-1].end < mention.end:
            around.pop()
        mention.index = len(ordered)
        mention.parent = around[-1] if around else None
        ordered.append(mention)
        if mention.kind != "verb":
            around.append(mention)
    return ordered
