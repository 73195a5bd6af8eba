"""An annotated document as the network sees it, and how wrong its answers on it are."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np
import torch

from corefsieve.document.mention import Mention
from corefsieve.document.offsets import Range
from corefsieve.document.parsed import Token
from corefsieve.evaluation.gold import Example
from corefsieve.rerank.pieces import Indexes
from corefsieve.rerank.tuned.evidence import (
    Evidence,
    Names,
    could_head,
    gather,
    mentions_by_word,
    word_for,
)
from corefsieve.rerank.tuned.genders import blends
from corefsieve.rerank.tuned.heads import BARRED, Answers, Choices
from corefsieve.resolver import Resolver

_COARSE, _MENTION, _EDGES = 0.3, 0.5, 0.3  # shares of the loss, beside that of the antecedents
_SPARSE = 3.0  # where only pronouns are labelled, each counts this many times


@dataclass(slots=True, eq=False)
class Targets:
    """The rules' evidence under one scheme, and that scheme's key, with a value for each token."""

    evidence: Evidence
    complete: bool
    is_closed: bool  # an incomplete key that judges all its words, against each other only
    entity: Indexes  # -1 where the key has none
    judged: Indexes  # the words whose antecedents the key gives
    edges: Indexes  # a row of first tokens, and one of last
    # In an incomplete key: words that may be right for all it says, and each entity's other names.
    unknown: Indexes
    aliases: dict[int, Indexes]
    blends: dict[int, int]

    @property
    def labelled(self) -> Indexes:
        return np.union1d(np.flatnonzero(self.entity >= 0), self.judged)

    def loss(self, answers: Answers) -> torch.Tensor:
        rows = np.flatnonzero(np.isin(answers.words, self.judged) | self.complete)
        loss = self._antecedents(answers.words, rows, answers.antecedents)
        loss = loss + _COARSE * self._antecedents(answers.words, rows, answers.coarse)
        if not self.complete:
            return loss if self.is_closed else _SPARSE * loss
        marked = torch.from_numpy(self.entity[answers.referring] >= 0).float()
        entropy = torch.nn.functional.binary_cross_entropy_with_logits
        loss = loss + _MENTION * entropy(answers.odds, marked, reduction="sum")
        for (options, scores), edges in zip(answers.edges or (), self.edges, strict=False):
            loss = loss + _EDGES * _surprise(scores, options == edges[answers.words, None])
        return loss

    def _antecedents(self, words: Indexes, rows: Indexes, choices: Choices) -> torch.Tensor:
        words, options, scores = words[rows], choices.options[rows], choices.scores[rows]
        entity = self.entity[words]
        right = (self.entity[options] == entity[:, None]) & (entity[:, None] >= 0)
        if self.complete:
            right &= options < words[:, None]
            nothing = ~right.any(axis=1)
        else:
            for row, number in enumerate(entity):
                right[row] |= np.isin(options[row], self.aliases.get(number, ()))
            right &= options < words[:, None]
            nothing = ~right.any(axis=1) if self.is_closed else entity < 0
            scores = scores + torch.from_numpy(BARRED * (np.isin(options, self.unknown) & ~right))
        with_nothing = torch.nn.functional.pad(scores, (0, 1))
        return _surprise(with_nothing, np.column_stack([right, nothing]))


def _surprise(scores: torch.Tensor, right: "np.ndarray") -> torch.Tensor:
    """Return the marginal log loss of the rows that have a right option."""
    rows = right.any(axis=1)
    chances = scores[rows].log_softmax(1)
    return -chances.masked_fill(torch.from_numpy(~right[rows]), -1e9).logsumexp(1).sum()


def targets_of(example: Example, resolver: Resolver, names: Names) -> Targets:
    resolution, discourse = resolver._run(example.document)
    reported = {mention for cluster in resolution.clusters for mention in cluster}
    tokens, mentions = example.document.tokens, mentions_by_word(discourse, reported)
    entity, edges = np.full(len(tokens), -1), np.full((2, len(tokens)), -1)
    for word, number, (start, end) in _words(example, mentions):
        if entity[word] < 0:
            entity[word], edges[:, word] = number, (start, end - 1)
    evidence = gather(discourse, reported, names)
    pronouns = [at for at, m in mentions.items() if m.family and m.traits.person == 3]
    nameless = {start for start, _ in example.unlinked}
    judged = [at for at in pronouns if entity[at] >= 0 or at in nameless]
    unknown = [at for at in pronouns if entity[at] < 0]
    unknown += [at for at, mention in mentions.items() if mention.kind == "verb"]
    aliases = {}
    if example.is_closed:
        judged, unknown = np.flatnonzero(entity >= 0).tolist(), np.flatnonzero(entity < 0).tolist()
    elif not example.complete:
        columns = evidence.columns
        nouns = np.array([at for at, mention in mentions.items() if mention.kind != "pronoun"], int)
        for number in range(len(example.clusters)):
            own = nouns[entity[nouns] == number]
            same = [np.isin(each[nouns], each[own]) for each in (columns.key, columns.cluster)]
            aliases[number] = nouns[same[0] | (same[1] & (columns.sort[nouns] == 1))]
    return Targets(
        evidence, example.complete, example.is_closed, entity, np.array(judged, int), edges,
        np.array(unknown, int), aliases, blends(discourse),
    )  # fmt: skip


def _words(example: Example, mentions: dict[int, Mention]) -> Iterator[tuple[int, int, Range]]:
    """Yield each span of the key with its word and entity; first those that the rules found."""
    found = {(mention.start, mention.end): word for word, mention in mentions.items()}
    spans = [(span, number) for number, spans in enumerate(example.clusters) for span in spans]
    for span, number in sorted(spans, key=lambda p: (p[0] not in found, p[0][0] - p[0][1])):
        if span in found:
            yield found[span], number, span
        elif head := _head(example.document.tokens[slice(*span)]):
            word = head if head.pos == "VERB" else word_for(head, span[1])
            yield (word if could_head(word) else head).index, number, span


def _head(inside: Collection[Token]) -> Token | None:
    members = set(inside)
    heads = [token for token in inside if could_head(token) and token.pos != "CCONJ"]
    return max(
        heads, key=lambda t: (t.head not in members, t.last - t.first, t.index), default=None
    )
