"""The second stage: the spans of a document that may refer, each described."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from corefsieve.document.corrections import NO_CORRECTIONS, Corrections
from corefsieve.document.mention import Mention, by_index, by_start
from corefsieve.document.offsets import Range, token_range
from corefsieve.document.parsed import Document, Token
from corefsieve.document.resolution import Expletive
from corefsieve.lexicon.additions import Additions
from corefsieve.mentions.describing import complete, coordinations
from corefsieve.mentions.headers import correspondents, name_authors
from corefsieve.mentions.modifiers import inner_spans
from corefsieve.mentions.name_traits import assign_name_traits, share_name_traits
from corefsieve.mentions.names import share_surnames, shed_particles
from corefsieve.mentions.proposing import Proposer
from corefsieve.mentions.terms import find_terms
from corefsieve.schemes.settings import Scheme

# A plug-in. It yields ranges of tokens, end exclusive.
Finder = Callable[[Document], Iterable[Range]]
_END, _LAST_SHARED = attrgetter("end"), 256


@dataclass(frozen=True, slots=True)
class Revision:
    """A re-ranker's changes to the mentions. Ranges count tokens, end exclusive."""

    drop: Collection[Mention] = ()
    resize: Mapping[Mention, Range] = field(default_factory=dict)
    add: Collection[Range] = ()


class Found(NamedTuple):
    mentions: list[Mention]  # in text order, the longer first
    expletives: dict[Token, Expletive]
    dropped: dict[Mention, str]  # each with the reason
    describe: Callable[[Iterable[Range]], list[Mention]]  # further spans of the same document
    kept: Collection[Range] = ()  # the caller's spans, which are always reported
    is_fixed: bool = False  # the caller has had a say, so no review may change a span

    def revised(self, revision: Revision, why: str = "the re-ranker dropped it") -> "Found":
        """Make these changes. The mentions are renumbered in place."""
        gone, spans = set(revision.drop), list(revision.add)
        for mention, (start, end) in revision.resize.items():
            if start <= mention.head.index < end:
                mention.start, mention.end, mention.edge = start, end, "where the re-ranker put it"
                mention.conjuncts = tuple(filter(mention.contains, mention.conjuncts))
            else:  # a span without its head is a new one
                gone.add(mention)
                spans.append((start, end))
        mentions = [mention for mention in self.mentions if mention not in gone]
        added = self.describe(sorted(set(spans) - {(m.start, m.end) for m in mentions}))
        dropped = self.dropped | dict.fromkeys(revision.drop, why)
        return self._replace(mentions=only(mentions + added), dropped=dropped)


class MentionFinder:
    """Finds names, descriptions, pronouns, coordinations and verbs, to a scheme's conventions."""

    def __init__(
        self, scheme: Scheme, additions: Additions, plug_ins: Iterable[Finder] = ()
    ) -> None:
        self.scheme, self.additions, self._plug_ins = scheme, additions, tuple(plug_ins)

    def find(
        self,
        document: Document,
        corrections: Corrections = NO_CORRECTIONS,
        unwanted: Callable[[list[Mention]], list[Mention]] | None = None,
    ) -> Found:
        """Find the mentions. The caller's word beats a re-ranker's, which names the `unwanted`."""
        added = {token_range(document, *span) for span in corrections.add}
        removed = {token_range(document, *span) for span in corrections.remove} - added
        if corrections.mentions is not None:
            given = added.union(token_range(document, *span) for span in corrections.mentions)
            found = self._found(document, given := given - removed, "given by the caller")
            mentions = only([m for m in found.mentions if (m.start, m.end) in given])
            return found._replace(mentions=mentions, expletives={}, kept=given, is_fixed=True)
        extra = added.union(*[find(document) for find in self._plug_ins])
        found = self._found(document, extra, "found by a plug-in")
        if removed:
            gone = [m for m in found.mentions if (m.start, m.end) in removed]
            found = found.revised(Revision(gone), "the caller removed it")
        if unwanted:
            gone = [m for m in unwanted(found.mentions) if (m.start, m.end) not in added]
            found = found.revised(Revision(gone))
        return found._replace(kept=added, is_fixed=True) if added or removed else found

    def _found(self, document: Document, extra: set[Range], why: str) -> Found:
        """Find the mentions, with one at each `extra` range."""
        proposer = Proposer(document, self.scheme, self.additions)
        labels, phrases = self.scheme.entity_labels, proposer.phrases()
        if terms := find_terms(document) if self.scheme.mentions.terms else None:
            words = {index for span in terms.whole for index in range(*span)}
            kept = [mention for mention in phrases if mention.head.index not in words]
            phrases = arrange(kept + [proposer.at(*s, "a repeated term") for s in terms.whole])
        if names := [mention for mention in phrases if mention.kind == "name"]:
            share_surnames(names)
            shed_particles(names)
            assign_name_traits(names, labels)
        # What counts inside a name depends on its type, so these spans are found second.
        if terms:
            inner = [proposer.at(*span, "a term inside a longer one") for span in terms.inner]
        else:
            inner = list(inner_spans(phrases, document, proposer.long_names, self.scheme))
        parties = correspondents(document, proposer.plain_fields)
        mentions = phrases + coordinations(phrases) + inner + parties
        new = sorted(extra - {(m.start, m.end) for m in mentions}) if extra else ()
        added = [proposer.at(*span, why) for span in new]
        share_name_traits(names, inner + added, labels)
        complete(mentions := mentions + added, names, document.tokens, self.additions)
        mentions = arrange(name_authors(mentions, document))
        if len(document.tokens) > _LAST_SHARED:
            _share_numbers(mentions, document.tokens)

        def later(spans: Iterable[Range]) -> list[Mention]:
            added = [proposer.at(*span, "added by the re-ranker") for span in spans]
            share_name_traits(names, added, labels)
            complete(added, names, document.tokens, self.additions)
            return added

        found = Found(mentions, proposer.expletives, {}, later)
        if never := self.additions.non_referring:
            gone = [m for m in mentions if m.key in never and m.kind != "verb"]
            gone = [m for m in gone if (m.start, m.end) not in extra]
            return found.revised(Revision(gone), "it never refers (lexicon.non_referring)")
        return found


def _share_numbers(mentions: list[Mention], tokens: list[Token]) -> None:
    """Each larger number is an object of its own, so use those that the tokens have."""
    numbers = [*map(by_index, tokens), *range(len(tokens), max(len(tokens) + 1, len(mentions)))]
    for each in mentions:
        each.start, each.end = numbers[each.start], numbers[each.end]
        each.index = numbers[each.index]


def only(mentions: list[Mention]) -> list[Mention]:
    """Make a document's mentions of these, as if no others had been found."""
    ordered = arrange(mentions)
    kept = set(ordered)
    for mention in ordered:
        mention.conjuncts = tuple(part for part in mention.conjuncts if part in kept)
    return ordered


def arrange(mentions: Iterable[Mention]) -> list[Mention]:
    """Put mentions in text order, one to a span, and give each its index and its parent."""
    ordered: list[Mention] = []
    around: list[Mention] = []
    start = end = -1
    # Two stable sorts need no key to be built.
    for mention in sorted(sorted(mentions, key=_END, reverse=True), key=by_start):
        if mention.start == start and mention.end == end:
            continue
        start, end = mention.start, mention.end
        while around and around[-1].end < end:
            around.pop()
        mention.index = len(ordered)
        mention.parent = around[-1] if around else None
        ordered.append(mention)
        if mention.kind != "verb":
            around.append(mention)
    return ordered
