"""From annotated documents to a scheme file, with cross-validated scores."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.errors import InputError
from corefsieve.evaluation.gold import Example
from corefsieve.evaluation.runs import finished, unlabelled
from corefsieve.learning.adaptation.chain import Trials
from corefsieve.learning.adaptation.conventions import Counting, has_singletons, set_switches
from corefsieve.learning.adaptation.draft import Draft, with_setting
from corefsieve.learning.adaptation.lessons import lessons
from corefsieve.learning.adaptation.words import Words
from corefsieve.learning.fitting.confidence import fit_confidence
from corefsieve.learning.fitting.refit import with_reporting, with_weights
from corefsieve.learning.fitting.weights import collect_choices
from corefsieve.metrics import Scores
from corefsieve.metrics.statistics import paired_test
from corefsieve.resolver import Resolver
from corefsieve.schemes import load_scheme
from corefsieve.schemes.factors import is_known
from corefsieve.schemes.loading import preset_names
from corefsieve.schemes.settings import VERSION
from corefsieve.schemes.writing import commented, differences

FOLDS = 4
_CLEAR_GAIN = 0.02
_WORTH_A_CHANGE = 0.01
_STIFFNESS = 3.0
_TERMS = ("mentions", "terms")
# Called with the steps done, and the steps in all.
Progress = Callable[[int, int], None]


@dataclass(frozen=True, slots=True)
class Adaptation:
    """A scheme file's text, and CoNLL F1 from 0 to 1 on documents held out in turn."""

    text: str
    preset: str
    before: float
    after: float
    gain_interval: tuple[float, float]  # 95%, by resampling documents
    improved: bool
    lessons: tuple[str, ...] = ()  # what was learnt, in plain sentences
    in_use: str | None = None  # the scheme that `before` belongs to, if not the preset

    def summary(self) -> str:
        low, high = (100 * bound for bound in self.gain_interval)
        rival = (
            f"'{self.in_use}', the scheme in use" if self.in_use else f"the preset '{self.preset}'"
        )
        kept = "scheme" if self.in_use else "preset"
        verdict = "" if self.improved else f"\nNothing was clearly better, so the {kept} is kept."
        return (
            f"Cross-validated CoNLL F1: {100 * self.before:.1f} with {rival}, "
            f"{100 * self.after:.1f} adapted (95% interval of the gain {low:+.1f} to {high:+.1f})."
            + verdict
        )


def adapt(
    documents: Iterable[AnnotatedDocument],
    presets: Iterable[str | Path] | None = None,
    *,
    model: str | None = None,
    fast: bool = False,
    cache: Path | None = None,
    progress: Progress | None = None,
    in_use: str | Path | None = None,
) -> Adaptation:
    """Fit the nearest of the presets, by default of all, to the documents' clusters.

    The result is compared with that preset or, if it is given, with the scheme `in_use`.
    """
    schemes = {str(name): load_scheme(name) for name in presets or preset_names()}
    golds = sorted((g for g in finished(documents) if g.clusters), key=lambda g: (g.id, g.text))
    if len(golds) < 2:
        raise InputError(f"adapting needs at least 2 documents with clusters, not {len(golds)}")
    folds = min(FOLDS, len(golds))
    steps = iter(range(1, (total := len(schemes) + folds + 2) + 1))

    def step() -> None:
        if progress:
            progress(next(steps), total)

    reader = Resolver(model=model, fast=fast, cache=cache)
    examples = [Example.of(gold, reader.parse(unlabelled(gold))) for gold in golds]
    fitter = _Fitter(examples, reader)
    singletons = has_singletons(sum(fitter.counts.values(), Counter()))
    step()
    plain: dict[str, dict[Example, Scores]] = {}
    for name, scheme in schemes.items():
        resolver = Resolver(scheme)
        plain[name] = {example: example.scores(resolver, singletons) for example in examples}
        step()

    def nearest(known: Sequence[Example]) -> str:
        return max(plain, key=lambda name: _f1(plain[name][example] for example in known))

    held_out: dict[Example, Scores] = {}
    for fold in range(folds):
        known = [example for at, example in enumerate(examples) if at % folds != fold]
        base = schemes[nearest(known)]
        resolver = Resolver(fitter.fit(Draft(base, base), known).scheme)
        held_out |= {each: each.scores(resolver, singletons) for each in examples[fold::folds]}
        step()
    name = nearest(examples)
    before, after = list(plain[name].values()), [held_out[example] for example in examples]
    draft = Draft(schemes[name], schemes[name])
    gain = paired_test(after, before, samples=400)["conll"]
    # A small gain on a few documents is as likely to be a loss on the next ones.
    if improved := _f1(after) - _f1(before) > (0 if gain["low"] > 0 else _CLEAR_GAIN):
        _refit_confidence(fitter.fit(draft, examples), examples)
    step()
    if in_use:
        resolver, after = Resolver(in_use), after if improved else before
        before = [example.scores(resolver, singletons) for example in examples]
        gain = paired_test(after, before, samples=400)["conll"]
        improved = gain["low"] > 0 and gain["difference"] >= _WORTH_A_CHANGE
    result = Adaptation(
        "", name, _f1(before), _f1(after), (gain["low"], gain["high"]), improved,
        tuple(lessons(draft)), Path(in_use).name if in_use else None,
    )  # fmt: skip
    draft.notes[()] = f"Adapted from {len(golds)} documents.\n{result.summary()}"
    parent = name if name.lower() in preset_names() else str(Path(name).resolve())
    table = {"version": VERSION, "extends": parent, **differences(draft.scheme, draft.base)}
    return replace(result, text=commented(table, draft.notes))


def _f1(documents: Iterable[Scores]) -> float:
    return sum(documents, Scores()).conll


class _Fitter:
    """Fits any subset of the examples, reading each for its conventions and words only once."""

    def __init__(self, examples: Sequence[Example], reader: Resolver) -> None:
        count = Counting()
        self.counts = {example: count(example) for example in examples}
        self.words = Words(examples, reader)
        self.by_terms: dict[tuple[str, bool], dict[Example, Scores]] = {}

    def _try_terms(self, draft: Draft, examples: Sequence[Example]) -> None:
        """Terms change both spans and links, so only the score can tell if they suit."""
        f1 = {}
        for terms in (False, True):
            if (key := (draft.base.name, terms)) not in self.by_terms:
                resolver = Resolver(with_setting(draft.base, _TERMS, terms))
                self.by_terms[key] = {each: each.scores(resolver, False) for each in self.counts}
            f1[terms] = 100 * _f1(self.by_terms[key][example] for example in examples)
        evidence = f"CoNLL F1 is {f1[True]:.1f} with terms and {f1[False]:.1f} without"
        draft.set(_TERMS, f1[True] > f1[False] + 1, evidence)

    def fit(self, draft: Draft, examples: Sequence[Example]) -> Draft:
        set_switches(draft, (self.counts[example] for example in examples))
        self._try_terms(draft, examples)
        self.words.add(draft, examples)
        Trials(draft, examples).arrange_sieves()
        choices = collect_choices(Resolver(draft.scheme), examples)
        draft.scheme = with_weights(draft.scheme, draft.base, choices, _STIFFNESS)
        draft.scheme = with_reporting(draft.scheme, draft.base, examples)
        for table, seen in choices.items():
            draft.notes["weights", table] = f"Refitted on {len(seen)} choices."
        draft.notes["weights", "reporting"] = "Fitted to which phrases were marked."
        weights = {
            table: {k: w for k, w in fitted.items() if is_known(table, k)}
            | {k: w for k, w in draft.base.weights.get(table, {}).items() if fitted[k] == w}
            for table, fitted in draft.scheme.weights.items()
        }
        draft.scheme = draft.scheme.model_copy(update={"weights": weights})
        trials = Trials(draft, examples)
        trials.set_lenience()
        trials.set_reach()
        return draft


def _refit_confidence(draft: Draft, examples: Sequence[Example]) -> None:
    for sieve, cases in fit_confidence(Resolver(draft.scheme), examples, fewest=20).items():
        draft.set(("confidence", sieve), cases, "Measured on at least 20 links of each case.")
