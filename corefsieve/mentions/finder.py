"""Finding the mentions of a document."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from corefsieve.document.mention import Mention, Pronoun
from corefsieve.document.parsed import Document, Token
from corefsieve.lexicon.additions import Additions
from corefsieve.lexicon.grammar import FILLERS, FIXED_PHRASES
from corefsieve.lexicon.words import demonym_places
from corefsieve.mentions.expletives import expletive_use
from corefsieve.mentions.name_traits import assign_name_traits
from corefsieve.mentions.names import names_a_role
from corefsieve.mentions.noun_traits import coordination_traits, is_year
from corefsieve.mentions.phrases import noun_mention, pronoun_mention, verb_mention
from corefsieve.mentions.roles import NOMINAL_POS
from corefsieve.mentions.spans import left_edge, next_conjunct, right_edge, tidy
from corefsieve.schemes.settings import Scheme

_MODIFIERS = frozenset(("compound", "nmod", "amod", "nummod", "quantmod"))
_ARGUMENTS = frozenset(("nsubj", "nsubjpass", "dobj", "pobj", "dative", "attr", "poss", "appos"))


class Found(NamedTuple):
    mentions: list[Mention]  # in text order, the longer first
    non_referring: list[Token]


class MentionFinder:
    """Finds names, descriptions, pronouns, coordinations and verbs, to a scheme's conventions."""

    def __init__(self, scheme: Scheme, additions: Additions) -> None:
        self.scheme = scheme
        self.additions = additions

    def find(self, document: Document, extra: Iterable[tuple[int, int]] = ()) -> Found:
        """Find the mentions, and add one for each `extra` range of tokens that is not among them."""
        mentions: list[Mention] = []
        non_referring: list[Token] = []
        tokens = document.tokens
        for token in tokens:
            if entry := self._pronoun(token):
                use = expletive_use(token, tokens) if token.lower == "it" else None
                if use:
                    non_referring.append(token)
                if not use or (use != "weather" and self.scheme.mentions.extraposed_it):
                    mentions.append(self._pronoun_phrase(token, entry, tokens))
            elif mention := self._phrase(token, document):
                mentions.append(mention)
        mentions += self._coordinations(mentions, tokens)
        spans = {(mention.start, mention.end) for mention in mentions}
        mentions += [self._at(*span, document) for span in sorted(set(extra) - spans)]
        return Found(self._complete(mentions), non_referring)

    def given(self, document: Document, spans: Iterable[tuple[int, int]]) -> Found:
        """Describe exactly the mentions at these ranges of tokens."""
        wanted = set(spans)
        found = self.find(document, wanted).mentions
        mentions = [mention for mention in found if (mention.start, mention.end) in wanted]
        for mention in mentions:
            mention.conjuncts = tuple(
                part for part in mention.conjuncts if (part.start, part.end) in wanted
            )
        return Found(arrange(mentions), [])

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
            return entry if token.relation not in ("det", "mark", "advmod") else None
        if entry.form == "relative":
            return entry if token.relation != "det" else None
        if token.lower in self.additions.needs_tag and token.tag not in ("PRP", "PRP$"):
            return None
        is_acronym = token.pos == "PROPN" and len(token.text) > 1 and token.text.isupper()
        return None if is_acronym or token.text == "US" else entry

    def _pronoun_phrase(self, token: Token, entry: Pronoun, tokens: list[Token]) -> Mention:
        start, end = token.index, token.index + 1
        if token.children and entry.form in ("indefinite", "demonstrative"):
            start, end = tidy(start, right_edge(token, tokens, self.scheme), start, tokens)
        elif token.children and token.children[-1].index == end:
            # "you guys", "us all"
            end += token.children[-1].relation == "appos" and token.children[-1].tag != "PRP"
        return pronoun_mention(token, entry, start, end)

    def _phrase(self, token: Token, document: Document) -> Mention | None:
        pos = token.pos
        if pos == "VERB" or (pos == "AUX" and token.children):
            return self._verb(token, document)
        if token.relation in _MODIFIERS:
            return self._modifier(token, document)
        if pos not in ("NOUN", "PROPN"):
            stands_alone = pos in ("NUM", "DET", "ADJ", "X", "SYM") and token.relation in _ARGUMENTS
            if not (stands_alone or is_year(token)):
                return None
        tokens = document.tokens
        if token.lower in FILLERS or (tokens[token.index - 1].lower, token.lower) in FIXED_PHRASES:
            return None
        start, end = token.index, token.index + 1
        if token.children:
            end = right_edge(token, tokens, self.scheme)
            start, end = tidy(left_edge(token), end, token.index, tokens)
        return noun_mention(token, start, end, document)

    def _verb(self, verb: Token, document: Document) -> Mention | None:
        if verb.relation in ("amod", "aux", "auxpass", "prep", "compound"):
            return None
        if self.scheme.mentions.verbs == "clause":
            return verb_mention(verb, *tidy(verb.first, verb.last + 1, verb.index, document.tokens))
        return verb_mention(verb, verb.index, verb.index + 1)

    def _modifier(self, token: Token, document: Document) -> Mention | None:
        """Accepts: the [Lisbon] flight. Refuses: [John] Smith."""
        host = token.head
        assert host is not None
        if token.pos == "ADJ":
            if not (token.text[0].isupper() and demonym_places(token.lower)):
                return None
            mention = noun_mention(token, token.index, token.index + 1, document)
            mention.form = "demonym"
            return mention
        if token.pos not in ("NOUN", "PROPN") and not is_year(token):
            return None
        if host.pos == "PROPN" and token.pos == "NOUN" and names_a_role(token.lemma):
            mention = noun_mention(token, token.first, token.index + 1, document)
            mention.form = "title"
            return mention
        if token.pos == "NOUN" and self.scheme.mentions.compound_modifiers != "all":
            return None
        if host.pos == "PROPN" and host.entity == "PERSON" == token.entity:
            return None
        start, end = tidy(left_edge(token), token.index + 1, token.index, document.tokens)
        return noun_mention(token, start, end, document)

    def _coordinations(self, mentions: list[Mention], tokens: list[Token]) -> list[Mention]:
        """Accepts: [Clara and Joseph] left. Refuses: Clara [sang and danced]."""
        by_head = {mention.head: mention for mention in mentions if mention.kind != "verb"}
        coordinations = []
        for head, first in by_head.items():
            if not head.children or (head.relation == "conj" and head.head in by_head):
                continue
            conjuncts = [first]
            while (following := next_conjunct(conjuncts[-1].head)) and following in by_head:
                conjuncts.append(by_head[following])
            if len(conjuncts) > 1:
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
        names = [mention for mention in mentions if mention.kind == "name"]
        assign_name_traits(names, self.scheme.entity_labels)
        if self.additions.entries:
            for mention in mentions:
                if mention.kind in ("name", "nominal"):
                    first_word = mention.name.given[:1] if mention.name else ()
                    mention.traits = self.additions.overrule(
                        mention.traits, mention.key, mention.head.lemma, *first_word
                    )
        for mention in mentions:
            if mention.conjuncts:
                mention.traits = coordination_traits(mention.conjuncts)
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
