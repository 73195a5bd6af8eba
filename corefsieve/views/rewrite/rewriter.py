"""Choosing which mentions to replace, and with what."""

import re
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Token
from corefsieve.document.traits import PLURAL, SINGULAR
from corefsieve.lexicon.grammar import NAME_SUFFIXES
from corefsieve.views.phrases import Phrase, opens_sentence, spell
from corefsieve.views.rewrite import inflection
from corefsieve.views.rewrite.edits import Edit, Rewriting, apply_edits
from corefsieve.views.rewrite.matching import Matcher, key_of
from corefsieve.views.rewrite.names import Name, Names
from corefsieve.views.rewrite.options import (
    THRESHOLD,
    Options,
    check,
    families_of,
    kinds_of,
    thresholds_of,
)
from corefsieve.views.rewrite.slots import Slot, is_partitive, is_possessive, takes_a_name

_REPLACEABLE = ("personal", "possessive", "demonstrative")
_QUOTED_LINE = re.compile(r"^[ \t]*>.*", re.MULTILINE)


class Replacement(NamedTuple):
    """The edits that stand or fall together: a mention's, and those of the verbs it governs."""

    mention: Mention
    name: Name
    edits: list[Edit]


class Rewriter:
    """The replacements that one set of options makes in one document."""

    def __init__(self, names: Names, options: Options) -> None:
        check(options)
        self.names = names
        self.document = names.document
        given = options.get("threshold")
        self.threshold = (names.resolution.threshold or THRESHOLD) if given is None else given
        self._kinds = kinds_of(options)
        self._families, self._thresholds = families_of(options), thresholds_of(options)
        self._once = options.get("once_per_paragraph", False)
        self._annotate = options.get("annotate", False)
        self._in_quotations = options.get("in_quotations", False)
        only = options.get("only")
        if isinstance(only, str | int):
            only = [only]
        own, matcher = options.get("names") or {}, Matcher(names, self.threshold)
        self.doubts = list(matcher.doubts([*(only or ()), *own]))
        self._only = None if only is None else {key_of(entity) for entity in only}
        self._wanted = {n for entity in self._only or () for n in matcher.clusters_called(entity)}
        self._own = {key_of(key): name.strip() for key, name in own.items()}
        self.given = {
            n: name for key, name in self._own.items() for n in matcher.clusters_called(key)
        }

    def rewrite(self) -> Rewriting:
        text = self.document.text
        edits = without_overlaps(self.replacements.values())
        return apply_edits(text, edits, 0, len(text))

    @cached_property
    def replacements(self) -> dict[Mention, Replacement]:
        """Every replacement that the options allow, in text order, the outer one first."""
        found: dict[Hashable, Replacement] = {}
        for made in filter(None, map(self._replacement, self.names.resolution.mentions)):
            mention = made.mention
            entity = self.names.cluster_of.get(mention, made.name.text)
            place = entity, self.document.sentences[mention.sentence].paragraph
            found.setdefault(place if self._once and mention.family else mention, made)
        return {replacement.mention: replacement for replacement in found.values()}

    def is_wanted(self, mention: Mention) -> bool:
        """Tell whether the options ask for mentions of this sort, in this place."""
        is_chosen = self._families is None or mention.family in (*self._families, "")
        if mention.form == "demonstrative":
            # Elsewhere a lone "this" too often stands for a whole clause.
            is_chosen = self._families is None and self.names.is_follow_up(mention)
        is_asked = is_chosen and f"{kind_of(mention)}s" in self._kinds
        return is_asked and not self.is_quoted(mention.head)

    def name_for(self, mention: Mention) -> Name | None:
        threshold = self._thresholds.get(mention.family, self.threshold)
        return self.names.of_mention(mention, threshold, self.given)

    def _replacement(self, mention: Mention) -> Replacement | None:
        if not self.is_wanted(mention):
            return None
        kind, name = kind_of(mention), self.name_for(mention)
        wanted = self._only is None or self.names.cluster_of.get(mention) in self._wanted
        if kind == "speaker" and not (name and name.proper):
            label = self._speaker_label(mention)
            name = Name(self._own.get(key_of(label), label), 1.0) if label else None
            wanted = wanted or key_of(label) in (self._only or ())
        if name is None or not wanted:
            return None
        if kind in ("pronoun", "speaker"):
            changes = self._for_pronoun(Slot(mention, name, self.names))
        else:
            changes = self._for_noun(mention, name, kind)
        cluster, sure = self.names.cluster_of.get(mention), round(name.confidence, 3)
        edits = [
            Edit(
                start, end, self.document.text[start:end], new,
                kind if start <= mention.head.start < end else "verb", cluster, name.text, sure,
            )
            for start, end, new in changes
        ]  # fmt: skip
        return Replacement(mention, name, edits) if edits else None

    def _for_pronoun(self, slot: Slot) -> Iterator[tuple[int, int, str]]:
        text, tokens = self.document.text, self.document.tokens
        word, name = slot.pronoun.head, slot.name
        clitic = inflection.clitic_after(word, tokens)
        if self._annotate:
            end = (clitic or word).end
            yield word.start, end, f"{text[word.start : end]} [{name.text}]"
            return
        if not takes_a_name(slot):
            return
        new = name.text
        phrase = name.phrase
        if phrase and is_partitive(slot) and new == phrase.words and not phrase.proper:
            new = f"the {new}"
        if is_possessive(slot):
            new = inflection.possessive(new, name.number, self.names.apostrophe)
        was_third_singular = (
            slot.pronoun.traits.person == 3 and slot.pronoun.traits.number != PLURAL
        )
        agrees = name.number != SINGULAR or was_third_singular
        if clitic:
            verb = inflection.full_form(clitic, tokens)
            changes = not agrees and verb in ("am", "are", "have")
            new += f" {inflection.third_singular(verb) if changes else verb}"
        if text[word.start - 1 : word.start].isalnum():
            new = f" {new}"
        yield self._fitted(word, clitic or word, new)
        for finite in () if agrees else inflection.finite_verbs(word):
            if finite is not clitic and inflection.needs_ending(finite):
                yield self._fitted(finite, finite, inflection.third_singular(finite.lower))

    def _for_noun(self, mention: Mention, name: Name, kind: str) -> Iterator[tuple[int, int, str]]:
        tokens, head = self.document.tokens, mention.head
        marker = tokens[mention.end - 1] if tokens[mention.end - 1].tag == "POS" else None
        own = self.names.phrases(mention).get(mention)
        if not name.proper or own is None or mention.end - bool(marker) != head.index + 1:
            return
        if own.text.lower() == name.text.lower() or head.child("appos"):
            return
        if kind == "surname" and name.phrase and not _is_surname(head, name.phrase):
            return
        first, last = tokens[mention.start], marker or head
        written = self.document.text[first.start : last.end]
        if self._annotate:
            yield first.start, last.end, f"{written} [{name.text}]"
        # Markup inside the phrase would be lost with it.
        elif " ".join(written.split()) == spell(self.document, first.index, last.index + 1):
            new = name.text
            if marker:
                new = inflection.possessive(new, name.number, self.names.apostrophe)
            yield self._fitted(first, last, new)

    def _fitted(self, first: Token, last: Token, new: str) -> tuple[int, int, str]:
        """Give new words the letter case of the old, and no second full stop."""
        text = self.document.text
        old = text[first.start : last.end]
        if old.isupper() and len(old) > 1:
            new = new.upper()
        elif old[0].isupper() and opens_sentence(first, self.document):
            new = inflection.capitalised(new)
        if text.startswith(".", last.end):
            new = new.removesuffix(".") or new
        return first.start, last.end, new

    def _speaker_label(self, pronoun: Mention) -> str:
        if self.names.quotation_at(pronoun.head) is not None:
            return ""
        sentence = self.document.sentences[pronoun.sentence]
        label = {"i": sentence.speaker, "you": sentence.addressee}.get(pronoun.family, "").strip()
        return label.title() if label.isupper() else label

    def is_quoted(self, token: Token) -> bool:
        if self._in_quotations:
            return False
        return self.names.quotation_at(token) is not None or token.index in self._in_quoted_lines

    @cached_property
    def _in_quoted_lines(self) -> set[int]:
        """The tokens of Markdown block quotations and of quoted e-mail."""
        lines = (line.span() for line in _QUOTED_LINE.finditer(self.document.text))
        quoted: set[int] = set()
        start = end = 0
        for token in self.document.tokens:
            while token.start >= end:
                start, end = next(lines, (len(self.document.text) + 1,) * 2)
            if token.start >= start:
                quoted.add(token.index)
        return quoted


def _is_surname(word: Token, full: Phrase) -> bool:
    """Accepts: [King], of "Martin Luther King Jr." Refuses: [Martin], [Luther]."""
    parts = [part for part in full.words.lower().split() if part.rstrip(".") not in NAME_SUFFIXES]
    return len(parts) > 1 and parts[-1].rstrip(",") == word.lower


def kind_of(mention: Mention) -> str:
    """Return which kind of replaceable mention this is, or nothing."""
    if mention.kind == "pronoun":
        if mention.form not in _REPLACEABLE or mention.key in ("one", "'s"):
            return ""
        return "pronoun" if mention.traits.person == 3 else "speaker"
    if mention.form != "plain" or mention.role in ("predicate", "apposition", "modifier"):
        return ""
    if mention.kind == "name":
        bare = mention.traits.type == "person" and mention.start == mention.head.index
        return "surname" if bare else ""
    points_back = mention.definiteness in ("definite", "demonstrative")
    return "description" if mention.kind == "nominal" and points_back else ""


def without_overlaps(replacements: Iterable[Replacement]) -> Iterator[Edit]:
    """Yield the edits of replacements in text order, but for those inside an earlier one."""
    reached = 0
    verbs: set[int] = set()
    for _, _, (own, *agreeing) in replacements:
        if own.start >= reached and own.start not in verbs:
            yield own
            yield from (
                edit for edit in agreeing if edit.start >= reached and edit.start not in verbs
            )
            verbs.update(edit.start for edit in agreeing)
            reached = own.end
