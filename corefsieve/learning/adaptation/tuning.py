"""Tuning a re-ranker on the documents from which a scheme is learnt."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from corefsieve.errors import unknown
from corefsieve.evaluation.gold import Example
from corefsieve.learning.training.procedure import require_torch
from corefsieve.rerank.loading import shipped_model
from corefsieve.rerank.storage import FILE, TUNED_KINDS, read_model, write_model
from corefsieve.rerank.tuned.model import TunedReranker
from corefsieve.resolver import Resolver
from corefsieve.schemes import Scheme

_EPOCHS = 3
Report = Callable[[float], None]  # called with the share that is done


class Tuner:
    """Reads each document about as often as `train` does, though it holds some out at first."""

    def __init__(self, kind: str) -> None:
        if (kind := kind.strip().lower()) not in TUNED_KINDS:
            raise unknown("re-ranker to tune", kind, TUNED_KINDS)
        require_torch(kind)
        self.kind, self.shipped = kind, shipped_model(kind)
        self._model = self.shipped
        self._model.download()  # a missing encoder must not show only after minutes of work
        self._read: Sequence[Example] = ()

    def learn(
        self, examples: Sequence[Example], rules: Scheme, scratch: Path, report: Report
    ) -> TunedReranker:
        """Go on with more documents. Those that were read before are read once again."""
        from corefsieve.learning.training.tuned.procedure import Course, tune

        stage = scratch / f"after-{len(examples)}"
        if not (stage / FILE).is_file():
            new = [[example] for example in examples if example not in self._read]
            courses = [
                Course(new, [Resolver(rules)], _EPOCHS),
                Course([[example] for example in self._read], [Resolver(rules)], 1),
            ]
            model = tune(courses, self._model, scratch, watch=report)
            model.trained_on = f"{len(examples)} documents, by adapt"
            write_model(model, stage)
        # As it is saved, so that a run which was stopped here ends with the same weights.
        saved = read_model(stage)
        assert isinstance(saved, TunedReranker)
        self._model, self._read = replace(saved, encoder=self._model.encoder), examples
        return self._model
