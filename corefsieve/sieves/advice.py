"""Consulting a re-ranker about one document."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from itertools import islice
from math import isfinite, log
from typing import Any

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Document
from corefsieve.document.resolution import Candidate
from corefsieve.errors import CorefsieveError, ModelError
from corefsieve.schemes.settings import RerankSettings
from corefsieve.sieves.base import Sieve
from corefsieve.sieves.confidence import POINTS
from corefsieve.sieves.hooks import LinkHook, MentionHook, Opinion, Question, ReviewHook

Reranker = LinkHook | MentionHook | ReviewHook
_MOST_OTHERS = 8


def answers(reranker: Reranker | None, sieve: Sieve, settings: RerankSettings) -> bool:
    """Tell whether the scheme has this sieve consult the re-ranker, and the re-ranker agrees."""
    own = getattr(reranker, "sieves", None)
    willing = not sieve.only_with_reranker if own is None else sieve.name in own
    return callable(reranker) and willing and sieve.name in settings.sieves


def name_of(hook: object) -> str:
    return str(getattr(hook, "name", None) or getattr(hook, "__name__", type(hook).__name__))


class Adviser:
    """Puts the close choices to a re-ranker, which sees only what the constraints allow."""

    def __init__(self, reranker: Reranker, document: Document, settings: RerankSettings) -> None:
        self._reranker, self._document, self._settings = reranker, document, settings

    def unwanted(self, mentions: list[Mention]) -> list[Mention]:
        """Return the mentions that the mention hook, if there is one, scores under zero."""
        if not isinstance(self._reranker, MentionHook) or not mentions:
            return []
        hook = self._reranker.score_mentions
        scores = self._scores(len(mentions), hook, mentions, self._document, self._prepared)
        return [m for m, score in zip(mentions, scores or (), strict=False) if score < 0]

    def opinions(self, discourse: Discourse, reported: Collection[Mention]) -> list[Opinion]:
        hook, count = self._reranker, len(self._document.tokens)
        assert isinstance(hook, ReviewHook)

        def checked() -> list[Opinion]:
            opinions = list(hook.review(discourse, reported))
            for number, ((start, end), _, chances, _) in enumerate(opinions):
                if not 0 <= start < end <= count:
                    raise ValueError(f"the span {start}-{end} is not among the {count} tokens")
                if not all(0 <= n < number and 0 < chance <= 1 for n, chance in chances.items()):
                    raise ValueError("an antecedent is an earlier opinion, with a probability")
            return opinions

        opinions: list[Opinion] = self._guarded(checked)
        return opinions

    def is_consulted_by(self, sieve: Sieve) -> bool:
        return answers(self._reranker, sieve, self._settings)

    def advise(
        self,
        sieve: Sieve,
        anaphor: Mention,
        ranked: list[Candidate],
        rest: Iterator[Mention],
        discourse: Discourse,
    ) -> list[Candidate]:
        """Return the candidates in the re-ranker's order, or as they were if it is not needed."""
        options = (
            ranked if ranked[0].factors is not None else _opened(sieve, ranked, rest, discourse)
        )
        if len(options) < 2:
            return ranked
        lead = options[0].score - options[1].score
        if lead >= self._settings.margin and not sieve.only_with_reranker:
            return ranked
        question = Question(sieve.name, anaphor, options, discourse, self._prepared)
        assert callable(self._reranker)
        scores = self._scores(len(options), self._reranker, question)
        if scores is None:
            return ranked
        scored = [
            Candidate(*option[:4], score) for option, score in zip(options, scores, strict=True)
        ]
        # The sort is stable, so a tie keeps the rules' order.
        return sorted(scored, key=lambda candidate: -(candidate.hook_score or 0))

    @cached_property
    def _prepared(self) -> Any:
        prepare = getattr(self._reranker, "prepare", None)
        return self._guarded(prepare, self._document) if prepare else None

    def _scores(self, count: int, hook: Callable[..., Any], *arguments: Any) -> list[float] | None:
        def checked() -> list[float] | None:
            answer = hook(*arguments)
            if answer is None:
                return None
            scores = [float(score) for score in answer]
            if len(scores) != count or not all(map(isfinite, scores)):
                raise ValueError(f"it must return {count} finite scores, not {scores[:20]}")
            return scores

        result: list[float] | None = self._guarded(checked)
        return result

    def _guarded(self, call: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return call(*arguments)
        except Exception as error:
            kind = "" if isinstance(error, CorefsieveError) else f"{type(error).__name__}: "
            raise ModelError(
                f"the re-ranker '{name_of(self._reranker)}' failed: {kind}{error}"
            ) from error


def _opened(
    sieve: Sieve, ranked: list[Candidate], rest: Iterator[Mention], discourse: Discourse
) -> list[Candidate]:
    """Turn a first-that-fits rule into a choice: its answer, the other entities, and nothing."""
    first = ranked[0].mention
    assert first is not None
    others = {discourse.cluster(first): first}
    for mention in islice(rest, 4 * _MOST_OTHERS):
        others.setdefault(discourse.cluster(mention), mention)
    lead = round(POINTS * log(sieve.precision / (1 - min(sieve.precision, 0.99)) + 1))
    later = [Candidate(mention, -POINTS) for mention in list(others.values())[1:_MOST_OTHERS]]
    return [Candidate(first, lead), Candidate(None), *later]
