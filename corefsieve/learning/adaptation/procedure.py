"""From annotated documents to a scheme file, with cross-validated scores."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from shutil import rmtree

from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.errors import InputError, SettingError
from corefsieve.evaluation.gold import Example
from corefsieve.evaluation.runs import finished, unlabelled
from corefsieve.files import read_bytes, writing
from corefsieve.learning.adaptation.chain import Trials
from corefsieve.learning.adaptation.conventions import (
    Counting,
    Counts,
    has_singletons,
    set_switches,
)
from corefsieve.learning.adaptation.draft import Draft, with_setting
from corefsieve.learning.adaptation.lessons import ranked_lessons
from corefsieve.learning.adaptation.tuning import Tuner
from corefsieve.learning.adaptation.words import Words
from corefsieve.learning.fitting.confidence import fit_confidence
from corefsieve.learning.fitting.refit import with_reporting, with_weights
from corefsieve.learning.fitting.weights import collect_choices
from corefsieve.metrics import Scores
from corefsieve.metrics.statistics import paired_test
from corefsieve.rerank.storage import write_model
from corefsieve.resolver import Resolver
from corefsieve.schemes import Scheme, changed, load_scheme
from corefsieve.schemes.factors import is_known
from corefsieve.schemes.loading import preset_names, rules_of, shortened
from corefsieve.schemes.settings import VERSION
from corefsieve.schemes.writing import commented, differences
from corefsieve.sieves.base import LENT
from corefsieve.sieves.plug_in_file import plugged_in, with_plug_ins
from corefsieve.version import __version__

FOLDS = 4
_CLEAR_GAIN = 0.02
_WORTH_A_CHANGE = 0.01
_SCHEME_SHARE = 0.25  # of the time, when a model is tuned too
_VISIBLE = 0.0005
_STIFFNESS = 3.0
_TERMS = ("mentions", "terms")
# Called with the steps done, and the steps in all.
Progress = Callable[[int, int], None]


@dataclass(frozen=True, slots=True)
class Adaptation:
    """A scheme file's text, and CoNLL F1 from 0 to 1 on documents that were held out."""

    text: str
    preset: str
    before: float
    after: float
    gain_interval: tuple[float, float]  # 95%, by resampling documents
    improved: bool
    lessons: tuple[str, ...] = ()  # what was learnt, in plain sentences, the most useful first
    in_use: str | None = None  # the scheme that `before` belongs to, if not the preset
    gains: tuple[float, ...] = ()  # what each lesson is worth on the documents that it came from
    with_model: float | None = None  # the score with a tuned re-ranker, if one was asked for
    has_model: bool = False  # whether the scheme names it

    def ranking(self) -> list[str]:
        """Return a line for each lesson with its points, and one for all that gained none."""
        pairs = zip(self.gains, self.lessons, strict=True)
        lines = [f"{100 * gain:+5.1f}  {text}" for gain, text in pairs if gain >= _VISIBLE]
        rest = len(self.lessons) - len(lines)
        return lines + [f"Changes that gained nothing alone, which the file lists: {rest}."] * bool(
            rest
        )

    def summary(self) -> str:
        low, high = (100 * bound for bound in self.gain_interval)
        rival = (
            f"'{self.in_use}', the scheme in use" if self.in_use else f"the preset '{self.preset}'"
        )
        how, tuned, verdict = "Cross-validated", "", ""
        if self.with_model is not None:
            how, tuned = "Held-out", f", {100 * self.with_model:.1f} with the tuned model"
            verdict = f"\nThe scheme is kept with{'' if self.has_model else 'out'} the model."
        if not self.improved:
            kept = "scheme" if self.in_use else "preset"
            verdict = f"\nNothing was clearly better, so the {kept} is kept."
        return (
            f"{how} CoNLL F1: {100 * self.before:.1f} with {rival}, {100 * self.after:.1f} adapted"
            f"{tuned} (95% interval of the gain {low:+.1f} to {high:+.1f}).{verdict}"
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
    reranker: str | None = None,
    model_folder: str | Path | None = None,
    plug_in: Path | None = None,
) -> Adaptation:
    """Fit the nearest of the presets, by default of all, to the documents' clusters.

    The result is compared with that preset or, if it is given, with the scheme `in_use`.

    `reranker` is "neural" or "neural-large". It is tuned too and, if it helps, saved in
    `model_folder`, beside which the scheme's text belongs. A run that was stopped goes on from
    what it left there.

    With `fast`, it is the presets' short chains that are fitted. The sieves of the Python file
    `plug_in` are put before the others, and are fitted and judged as they are.
    """

    def chained(scheme: Scheme) -> Scheme:
        return with_plug_ins(shortened(scheme) if fast else scheme)

    golds = sorted((g for g in finished(documents) if g.clusters), key=lambda g: (g.id, g.text))
    if len(golds) < 2:
        raise InputError(f"adapting needs at least 2 documents with clusters, not {len(golds)}")
    if reranker and not model_folder:
        raise SettingError("a tuned re-ranker needs a model_folder to be saved in")
    with plugged_in(plug_in):
        schemes = {str(name): chained(rules_of(name)) for name in presets or preset_names()}
        rival = (Path(in_use).name, chained(load_scheme(in_use))) if in_use else None
        tuner, folder = Tuner(reranker) if reranker else None, Path(model_folder or "")
        tell = _teller(progress, _SCHEME_SHARE if tuner else 1)
        tell(0)
        reader = Resolver(model=model, fast=fast, cache=cache)
        examples = [Example.of(gold, reader.parse(unlabelled(gold))) for gold in golds]
        settings = tuner and tuner.kind, schemes, model, plug_in and read_bytes(Path(plug_in))
        scratch = _scratch(folder, settings, examples) if tuner else None
        return _adapted(_Fitter(examples, reader, schemes, scratch), rival, tuner, folder, tell)


def _adapted(
    fitter: "_Fitter",
    in_use: tuple[str, Scheme] | None,
    tuner: Tuner | None,
    folder: Path,
    tell: Callable[[float], None],
) -> Adaptation:
    """Fit on each fold, and keep what is clearly better on the documents that were held out."""
    examples, schemes, scratch = list(fitter.counts), fitter.presets, fitter.scratch
    stride = min(FOLDS, len(examples))
    folds = [examples[at::stride] for at in range(stride)]
    if tuner:
        # A model takes too long to tune for every fold. It also learns a text's words by heart,
        # so neighbours, which are often parts of one work, are held out together.
        folds = [examples[: len(folds[0])]]
    held: list[Example] = []
    adapted: list[Scores] = []
    for number, fold in enumerate(folds, 1):
        tell(number / (len(folds) + 2))
        known = [example for example in examples if example not in fold]
        trial = fitter.fit(known)
        held += fold
        adapted += fitter.scores(Resolver(trial.scheme), fold)
    tell((len(folds) + 1) / (len(folds) + 2))
    name = fitter.nearest(examples)
    before = [fitter.plain[name][example] for example in held]
    draft, best = Draft(schemes[name], schemes[name]), before
    # A small gain on a few documents is as likely to be a loss on the next ones.
    if _f1(adapted) - _f1(before) > (0 if _interval(adapted, before)[0] > 0 else _CLEAR_GAIN):
        draft, best = fitter.fit(examples), adapted
        _refit_confidence(draft, examples)
    ranked = ranked_lessons(
        draft, fitter.all_counts, lambda s: _f1(fitter.scores(Resolver(s), examples))
    )
    tuned = None
    if tuner and scratch:
        rules = trial.scheme if best is adapted else draft.base
        first = tuner.learn(known, rules, scratch, lambda share: tell(1 + 0.6 * share))
        tuned = fitter.scores(Resolver(rules, reranker=first), held)
        humble = changed(rules, {"rerank": {"undo_under": 0}})
        adding = fitter.scores(Resolver(humble, reranker=first), held)
        # A few documents do not teach it which links of a wholly new kind are wrong.
        if only_adds := _f1(adding) > _f1(tuned) or not tuner.shipped.knows(draft.scheme):
            tuned = adding
        best = max(best, tuned, key=_f1)
    improved = best is not before
    if in_use:
        # A model in use has learnt these documents by heart, so a new one meets only its rules.
        adapted = adapted if tuner else best
        before = fitter.scores(Resolver(rules_of(in_use[1]) if best is tuned else in_use[1]), held)
        improved = _interval(best, before)[0] > 0 and _f1(best) - _f1(before) >= _WORTH_A_CHANGE
    parent = name if name.lower() in preset_names() else str(Path(name).resolve())
    if has_model := improved and best is tuned:
        assert tuner and scratch
        last = tuner.learn(examples, draft.scheme, scratch, lambda share: tell(1.6 + 0.4 * share))
        write_model(last, folder)
        draft.set(("rerank", "model"), folder.name, "Keep this folder beside this file.")
        if only_adds:
            draft.set(
                ("rerank", "undo_under"), 0.0, "The model adds to the links, and undoes none."
            )
    if scratch:
        rmtree(scratch.parent)
        with suppress(OSError):  # unless it holds a model
            folder.rmdir()
    tell(2)
    result = Adaptation(
        "", name, _f1(before), _f1(adapted), _interval(best if best is tuned else adapted, before),
        improved, tuple(text for text, _ in ranked), in_use[0] if in_use else None,
        tuple(gain for _, gain in ranked), _f1(tuned) if tuned else None, has_model,
    )  # fmt: skip
    draft.notes[()] = f"Adapted from {len(examples)} documents.\n{result.summary()}"
    if lent := [name for name in draft.scheme.sieves if name in LENT.get()]:
        draft.notes[()] += f"\nUse it with the --plug-in file that defines {', '.join(lent)}."
    base = load_scheme(name)  # with its model, which the new scheme must not inherit
    table = {"version": VERSION, "extends": parent, **differences(draft.scheme, base)}
    return replace(result, text=commented(table, draft.notes, base))


def _teller(progress: Progress | None, scheme_share: float) -> Callable[[float], None]:
    """Return a function that takes 0 to 1 for the scheme's work, and 1 to 2 for the model's."""

    def tell(done: float) -> None:
        share = min(done, 1) * scheme_share + max(done - 1, 0) * (1 - scheme_share)
        if progress:
            progress(round(100 * share), 100)

    return tell


def _scratch(folder: Path, settings: object, examples: Sequence[Example]) -> Path:
    """Return a folder for unfinished work, which only the same work finds again."""
    work = ascii((__version__, settings, [(e.document.text, e.clusters) for e in examples]))
    scratch = folder / ".unfinished" / sha256(work.encode()).hexdigest()[:16]
    with writing(folder):
        scratch.mkdir(0o700, parents=True, exist_ok=True)
    return scratch


def _interval(after: Sequence[Scores], before: Sequence[Scores]) -> tuple[float, float]:
    gain = paired_test(after, before, samples=400)["conll"]
    return gain["low"], gain["high"]


def _f1(documents: Iterable[Scores]) -> float:
    return sum(documents, Scores()).conll


class _Fitter:
    """Fits any subset of the examples, reading each for its conventions and words only once."""

    def __init__(
        self,
        examples: Sequence[Example],
        reader: Resolver,
        presets: dict[str, Scheme],
        scratch: Path | None,
    ) -> None:
        count = Counting()
        self.counts = {example: count(example) for example in examples}
        self.all_counts: Counts = sum(self.counts.values(), Counter())
        self.words, self.presets, self.scratch = Words(examples, reader), presets, scratch
        self.by_terms: dict[tuple[str, bool], dict[Example, Scores]] = {}
        self.plain = {
            name: dict(zip(examples, self.scores(Resolver(scheme), examples), strict=True))
            for name, scheme in presets.items()
        }

    def scores(self, resolver: Resolver, examples: Sequence[Example]) -> list[Scores]:
        return [example.scores(resolver, has_singletons(self.all_counts)) for example in examples]

    def nearest(self, examples: Sequence[Example]) -> str:
        return max(self.plain, key=lambda name: _f1(self.plain[name][each] for each in examples))

    def fit(self, examples: Sequence[Example]) -> Draft:
        base = self.presets[self.nearest(examples)]
        if self.scratch is None:
            return self._fit(Draft(base, base), examples)
        if not (kept := self.scratch / f"scheme-of-{len(examples)}").is_file():
            self._fit(Draft(base, base), examples).save(kept)
        return Draft.load(base, kept)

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

    def _fit(self, draft: Draft, examples: Sequence[Example]) -> Draft:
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
