"""How far the student's answers on a page are from the teacher's."""

import numpy as np
import torch
from torch.nn import functional

from corefsieve.rerank.pieces import Indexes
from corefsieve.rerank.tuned.evidence import GENDERED
from corefsieve.rerank.tuned.heads import Answers, Choices
from tools.neural.lessons import Taught

_COARSE, _MENTION, _EDGES = 0.3, 0.5, 0.3  # shares of the loss, beside that of the antecedents
_PRONOUNS = 3.0  # "he", "she", "it" and "they" count this many times


def wanted(key: Taught) -> Indexes:
    return np.flatnonzero(key.entity >= 0)


def of_answers(key: Taught, answers: Answers) -> torch.Tensor:
    chances = torch.from_numpy(key.odds[answers.referring]).sigmoid()
    entropy = functional.binary_cross_entropy_with_logits
    loss = _MENTION * entropy(answers.odds, chances, reduction="sum")
    loss = loss + _antecedents(key, answers.words, answers.antecedents)
    loss = loss + _COARSE * _antecedents(key, answers.words, answers.coarse)
    counts = torch.from_numpy(key.odds[answers.words, None]).sigmoid()
    for (options, scores), edges in zip(answers.edges or (), key.edges, strict=False):
        is_right = torch.from_numpy(options == edges[answers.words, None]) & (scores > -1e3)
        loss = loss - _EDGES * (counts * is_right * scores.log_softmax(1)).sum()
    return loss


def _antecedents(key: Taught, words: Indexes, choices: Choices) -> torch.Tensor:
    """The cross-entropy over the teacher's likeliest entities that have a candidate, and none."""
    entities = np.where(choices.options < words[:, None], key.entity[choices.options], -1)
    members = (entities[:, None] == key.likeliest[words, :, None]) & (entities[:, None] >= 0)
    own = functional.pad(choices.scores, (0, 1)).softmax(1)
    sums = (own[:, None, :-1] * torch.from_numpy(members)).sum(2)
    is_offered = np.column_stack([members.any(2), np.ones(len(words), bool)])
    counts = np.where(key.evidence.columns.sort[words] >= GENDERED, _PRONOUNS, 1)[:, None]
    chances = torch.from_numpy((key.chances[words] * is_offered * counts).astype(np.float32))
    return -(chances * (torch.cat([sums, own[:, -1:]], 1) + 1e-9).log()).sum()


def of_vectors(key: Taught, referring: Indexes, own: torch.Tensor) -> torch.Tensor:
    """The student starts with the teacher's heads, so it should hand them the same vectors."""
    rows = np.searchsorted(np.flatnonzero(~np.isnan(key.odds)), referring)
    theirs = torch.from_numpy(key.vectors[rows].astype(np.float32))
    return ((own - theirs) ** 2).mean(1).sum() / key.vectors[:200].astype(np.float32).var(0).mean()
