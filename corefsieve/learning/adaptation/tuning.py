"""Tuning a re-ranker on the documents from which a scheme is learnt."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from corefsieve.errors import missing_extra, unknown
from corefsieve.evaluation.gold import Example
from corefsieve.learning.training.procedure import fit_reranker
from corefsieve.rerank.large.model import TunedReranker
from corefsieve.rerank.loading import SHIPPED
from corefsieve.rerank.storage import FILE, read_model, write_model
from corefsieve.rerank.trained import TrainedReranker
from corefsieve.resolver import Resolver
from corefsieve.schemes import Scheme

KINDS = ("neural", "neural-large")
_EPOCHS = 3
Model = TunedReranker | TrainedReranker
Report = Callable[[float], None]  # called with the share that is done


class Tuner:
    """Reads each document about as often as `train` does, though it holds some out at first."""

    def __init__(self, kind: str) -> None:
        if (kind := kind.strip().lower()) not in KINDS:
            raise unknown("re-ranker to tune", kind, KINDS)
        self.kind, self._model = kind, read_model(SHIPPED / kind)
        is_tuned = isinstance(self._model, TunedReranker)
        library, extra = ("torch", "transformers") if is_tuned else ("sklearn", "learn")
        if not find_spec(library):
            raise missing_extra(f"tuning '{kind}'", extra)
        self._model.download()  # a missing encoder must not show only after minutes of work
        self._read: Sequence[Example] = ()

    def learn(
        self, examples: Sequence[Example], rules: Scheme, scratch: Path, report: Report
    ) -> Model:
        """Go on with more documents. Those that were read before are read once again."""
        stage, start = scratch / f"after-{len(examples)}", self._model
        if not (stage / FILE).is_file():
            if isinstance(start, TunedReranker):
                from corefsieve.learning.training.large.procedure import Course, tune

                new = [[example] for example in examples if example not in self._read]
                courses = [
                    Course(new, [Resolver(rules)], _EPOCHS),
                    Course([[example] for example in self._read], [Resolver(rules)], 1),
                ]
                tuned = tune(courses, start.encoder, scratch, start=start, watch=report)
                tuned.name, tuned.calibration = start.name, start.calibration
                model: Model = tuned
            else:
                model = fit_reranker(examples, self.kind, rules, start.encoder, 0)
            model.trained_on = f"{len(examples)} documents, by adapt"
            write_model(model, stage)
        # As it is saved, so that a run which was stopped here ends with the same weights.
        self._model, self._read = read_model(stage), examples
        return self._model
