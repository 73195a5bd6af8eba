"""The pipeline: syntax, mentions, speech, sieves and report."""

import gc
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from functools import lru_cache
from inspect import signature
from pathlib import Path
from typing import TYPE_CHECKING, Any

from corefsieve.chains import Chain
from corefsieve.constraints.registry import Constraint
from corefsieve.discourse.state import Discourse
from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.document.corrections import NO_CORRECTIONS, Corrections, Pair
from corefsieve.document.offsets import Range
from corefsieve.document.parsed import Document
from corefsieve.document.prose import Prose, with_context
from corefsieve.document.resolution import Resolution
from corefsieve.errors import InputError, SettingError, unknown
from corefsieve.lexicon.additions import Additions
from corefsieve.lexicon.classes import using
from corefsieve.mentions.finder import Finder, MentionFinder
from corefsieve.report import report
from corefsieve.rerank import load_reranker
from corefsieve.result import Result
from corefsieve.schemes import Scheme, load_scheme
from corefsieve.schemes.cast_file import with_cast
from corefsieve.schemes.loading import changed, shortened
from corefsieve.sieves.advice import Adviser, Reranker
from corefsieve.sieves.base import Sieve
from corefsieve.sieves.driver import Observer
from corefsieve.sieves.plugins import Constraints, find_finder
from corefsieve.speech.voices import Speech
from corefsieve.syntax.parser import Parser

if TYPE_CHECKING:
    from corefsieve.views.explain.explanation import Explanation

Source = str | Prose | AnnotatedDocument | Document
_YOUNG_OBJECTS = 50_000  # between two collections of garbage


class Resolver:
    """Resolves texts with one scheme, chain of sieves and parser. It can be pickled."""

    def _run(
        self,
        source: Source,
        corrections: Corrections = NO_CORRECTIONS,
        *,
        gold_syntax: bool = False,
        trace: bool = False,
        observer: Observer | None = None,
        tentative: bool = False,
    ) -> tuple[Resolution, Discourse]:
        """The way of a text. Each stage returns a value, and leaves its input as it was."""
        scheme, chain, reranker = self.scheme, self._chain, self._reranker
        document = self.parse(source, gold_syntax=gold_syntax)
        adviser = None if reranker is None else Adviser(reranker, document, scheme.rerank)
        with _SeldomCollecting(), using(self._additions.words):
            found = self._finder.find(document, corrections, adviser.unwanted if adviser else None)
            speech = Speech(document, found.mentions, scheme)
            discourse = chain.link(speech, corrections, adviser, observer, trace)
            discourse = chain.review(discourse, found, adviser, observer)
            return report(discourse, found, "event-lemma" in chain.names, tentative), discourse

    def __init__(
        self,
        scheme: str | Path | Scheme = "ontonotes",
        sieves: str | Iterable[str | Sieve] | None = None,
        model: str | None = None,
        reranker: str | Path | Reranker | None = None,
        *,
        fast: bool = False,
        events: bool = False,
        tentative: bool = False,
        min_confidence: float = 0.0,
        disable: Iterable[str] = (),
        constraints: Mapping[str, Constraint] | None = None,
        finders: Iterable[str | Finder] = (),
        cache: Path | None = None,
        cast: str | Path | None = None,
    ) -> None:
        check_confidence(min_confidence)
        self.scheme = with_cast(load_scheme(scheme), cast) if cast else load_scheme(scheme)
        if fast:
            self.scheme = shortened(self.scheme)
        if events and self.scheme.mentions.verbs == "none":
            self.scheme = changed(self.scheme, {"mentions": {"verbs": "head"}})
        if tentative:
            self.scheme = changed(self.scheme, {"links": {"tentative": []}})
        if isinstance(sieves, str):
            sieves = sieves.split(",")
        self._constraints = Constraints(constraints or {})
        if reranker is None and (folder := self.scheme.rerank.model):
            if not (reranker := Path(folder)).is_dir():
                raise SettingError(
                    f"the scheme '{self.scheme.name}' needs its model in {folder}, which is not "
                    "there; move the two together"
                )
        self._reranker = None if reranker is None else load_reranker(reranker)
        self._plug_ins, self._min_confidence = tuple(finders), min_confidence
        chain = [*(self.scheme.sieves if sieves is None else sieves), *["events"] * events]
        self._set_up(chain, tuple(disable.split(",") if isinstance(disable, str) else disable))
        self._parser = Parser(model, cache=cache)

    def _set_up(self, chain: Iterable[str | Sieve], disabled: tuple[str, ...]) -> None:
        self._disabled, self._additions = disabled, Additions(self.scheme.lexicon)
        self._chain = Chain(
            chain, self.scheme, self._additions, self._constraints, disabled, self._reranker,
            self._min_confidence,
        )  # fmt: skip
        finders = map(find_finder, (*self.scheme.mentions.finders, *self._plug_ins))
        self._finder = MentionFinder(self.scheme, self._additions, finders)

    def _varied(
        self, scheme: Scheme, sieves: Iterable[str | Sieve], disable: Iterable[str] = ()
    ) -> "Resolver":
        """Return a resolver with the same models and plug-ins, and other rules."""
        other = copy(self)
        other.scheme = scheme
        other._set_up(sieves, (*self._disabled, *disable))
        return other

    @property
    def sieves(self) -> tuple[Sieve, ...]:
        return tuple(each.sieve for each in self._chain.passes)

    @property
    def sieve_names(self) -> tuple[str, ...]:
        return self._chain.names

    def parse(self, source: Source, *, gold_syntax: bool = False) -> Document:
        """Parse once what will be resolved several times."""
        if isinstance(source, str | Prose):
            return self._parser.parse(source)
        if isinstance(source, AnnotatedDocument):
            return self._parser.parse_annotated(source, gold_syntax=gold_syntax)
        if not isinstance(source, Document):
            raise InputError(f"expected a text, not {type(source).__name__}")
        return source

    def resolve(
        self,
        source: Source,
        *,
        mentions: Iterable[Range] | None = None,
        must_link: Iterable[Pair] = (),
        cannot_link: Iterable[Pair] = (),
        gold_syntax: bool = False,
        trace: bool = False,
        observer: Observer | None = None,
        context: str | Prose | None = None,
        add: Iterable[Range] = (),
        remove: Iterable[Range] = (),
    ) -> Result:
        """Find the clusters of one text. Ranges count characters, end exclusive.

        `must_link` and `cannot_link` are pairs of ranges that are, or are not, one entity. The
        mentions at `add` are always reported, and those at `remove` never.

        `context` is earlier text, which offers antecedents and is never rewritten. Ranges then
        count from its beginning, and the text itself begins at `result.start`.
        """
        source = with_context(source, context)
        known = Corrections(mentions, add, remove, must_link, cannot_link)
        return Result(
            self._run(source, known, gold_syntax=gold_syntax, trace=trace, observer=observer)[0]
        )

    def explain(self, source: Source, *, gold_syntax: bool = False) -> "Explanation":
        """Resolve one text and keep the reasons. An annotated one is shown beside its gold.

        Tentative links and relations are shown too, and marked as such.
        """
        from corefsieve.views.explain.explanation import Explanation

        run = self._run(source, gold_syntax=gold_syntax, trace=True, tentative=True)
        gold = source.cluster_ranges() if isinstance(source, AnnotatedDocument) else None
        return Explanation(*run, self._chain.explained(), gold or None)

    def pipe(self, texts: Iterable[str | Prose]) -> Iterator[Result]:
        """Resolve many texts lazily and in order, parsing them in batches."""
        if isinstance(texts, str):
            raise InputError("pipe takes many texts; for one, call resolve")
        return map(self.resolve, self._parser.pipe(texts))


class _SeldomCollecting:
    """Nearly all that the rules build lives until they end, so collecting often finds nothing."""

    def __enter__(self) -> None:
        self._before = gc.get_threshold()
        # Of several threads, only one that finds it low raises it, and puts it back.
        self._raises = 0 < self._before[0] < _YOUNG_OBJECTS
        if self._raises:
            gc.set_threshold(_YOUNG_OBJECTS, *self._before[1:])

    def __exit__(self, *_: object) -> None:
        if self._raises:
            gc.set_threshold(*self._before)


def check_confidence(least: float) -> None:
    if not isinstance(least, int | float) or not 0 <= least <= 1:
        raise SettingError(f"min_confidence is a number from 0 to 1, not {least!r}")


@lru_cache(maxsize=1)
def _default_resolver() -> Resolver:
    return Resolver()


def _resolver_with(settings: dict[str, Any]) -> Resolver:
    for name in settings:
        if name not in (known := signature(Resolver).parameters):
            if name in signature(Resolver.resolve).parameters:
                raise SettingError(f"{name} is an argument of Resolver().resolve, not a setting")
            raise unknown("setting", name, known)
    return Resolver(**settings) if settings else _default_resolver()


def resolve(text: Source, *, context: str | Prose | None = None, **settings: Any) -> Result:
    """Find the clusters of a text. The settings are those of `Resolver`."""
    return _resolver_with(settings).resolve(text, context=context)


def explain(text: Source, **settings: Any) -> "Explanation":
    """Say why each link of a text was made or refused. The settings are those of `Resolver`."""
    return _resolver_with(settings).explain(text)
