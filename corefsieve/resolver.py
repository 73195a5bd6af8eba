"""The pipeline: text, syntax, mentions, sieves, and the scheme's last step."""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from functools import lru_cache
from inspect import signature
from pathlib import Path
from typing import TYPE_CHECKING, Any

from corefsieve.chains import check_settings, find_sieves
from corefsieve.constraints.registry import Constraint
from corefsieve.discourse.given import Pair
from corefsieve.discourse.state import Discourse
from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.document.mention import Mention
from corefsieve.document.offsets import Range, token_range
from corefsieve.document.parsed import Document
from corefsieve.document.prose import Prose, with_context
from corefsieve.document.resolution import Decision, Resolution
from corefsieve.errors import InputError, SettingError, unknown
from corefsieve.lexicon.additions import Additions
from corefsieve.lexicon.classes import using
from corefsieve.mentions.finder import Found, MentionFinder, Revision
from corefsieve.report import choose
from corefsieve.rerank import load_reranker
from corefsieve.result import Result
from corefsieve.schemes import Scheme, load_scheme
from corefsieve.schemes.cast_file import with_cast
from corefsieve.schemes.loading import changed
from corefsieve.sieves.advice import Adviser, Reranker, answers, name_of
from corefsieve.sieves.base import Sieve
from corefsieve.sieves.driver import Observer, Pass, link_again, link_given
from corefsieve.sieves.hooks import ReviewHook
from corefsieve.sieves.plugins import Constraints, Finder, find_finder
from corefsieve.sieves.review import Review, overruled, revision, sure, unseen
from corefsieve.sieves.tentative import sure_part, tentative_of
from corefsieve.sieves.worth import outweighed
from corefsieve.syntax.parser import Parser

if TYPE_CHECKING:
    from corefsieve.views.explain.explanation import Explanation

Source = str | Prose | AnnotatedDocument | Document


class Resolver:
    """Resolves texts with one scheme, chain of sieves and parser. It can be pickled."""

    def _run(
        self,
        document: Document,
        given: Iterable[Range] | None = None,
        must_link: Iterable[Pair] = (),
        cannot_link: Iterable[Pair] = (),
        trace: bool = False,
        observer: Observer | None = None,
        add: Iterable[Range] = (),
        remove: Iterable[Range] = (),
        *,
        tentative: bool = False,
    ) -> tuple[Resolution, Discourse]:
        """The whole pipeline after parsing: find the mentions, link them, choose what to report."""
        scheme, reranker = self.scheme, self._reranker
        adviser = None if reranker is None else Adviser(reranker, document, scheme.rerank)
        decisions: list[Decision] = []
        observer = _recording(decisions, observer) if trace else observer
        with using(self._additions.words):
            added, removed = ({token_range(document, *s) for s in each} for each in (add, remove))
            found = self._find(document, given, adviser, added, removed - added)
            discourse = Discourse(document, found.mentions, scheme, self._additions)
            if must_link or cannot_link:
                link_given(discourse, must_link, cannot_link)
            for each in self._passes:
                each.run(discourse, self._min_confidence, adviser, observer)
            weak, first = outweighed(discourse), discourse
            if adviser and isinstance(reranker, ReviewHook):
                is_fixed = given is not None or bool(added or removed)
                found, discourse, weak = self._review(
                    found, first, weak, adviser, is_fixed, observer
                )
            kept = {m for m in found.mentions if given is not None or (m.start, m.end) in added}
            doubted = tentative_of(discourse, "event-lemma" in self.sieve_names)
            entities, links, relations = sure_part(discourse, () if tentative else doubted)
            report = choose(scheme, entities, links, kept, weak)
            report.left_out.update(found.dropped)
            return Resolution(
                document, found.mentions, report.clusters, report.types, links,
                relations, discourse.speech.quotations, found.expletives,
                decisions if trace else None, weak, report.left_out,
                discourse.rivals, overruled(first, discourse), frozenset(discourse.speech.cast),
                first is not discourse, doubted,
            ), discourse  # fmt: skip

    def _find(
        self,
        document: Document,
        given: Iterable[Range] | None,
        adviser: Adviser | None,
        added: set[Range],
        removed: set[Range],
    ) -> Found:
        if given is not None:
            spans = added.union(token_range(document, *span) for span in given)
            return self._finder.given(document, spans - removed)
        extra = [*added, *(span for find in self._finders for span in find(document))]
        found = self._finder.find(document, extra)
        if removed:
            gone = [m for m in found.mentions if (m.start, m.end) in removed]
            found = found.revised(Revision(gone), "the caller removed it")
        if adviser:
            gone = [m for m in adviser.unwanted(found.mentions) if (m.start, m.end) not in added]
            found = found.revised(Revision(gone))
        return found

    def _review(
        self,
        found: Found,
        first: Discourse,
        weak: frozenset[Mention],
        adviser: Adviser,
        has_fixed_spans: bool,
        observer: Observer | None,
    ) -> tuple[Found, Discourse, frozenset[Mention]]:
        """Link the document again: the rules' sure links first, and then the re-ranker's."""
        scheme = self.scheme
        draft = choose(scheme, first.entities(), first.links, (), weak)
        opinions = adviser.opinions(first, {m for cluster in draft.clusters for m in cluster})
        if not has_fixed_spans:
            found = found.revised(revision(opinions, scheme.rerank, scheme.singletons))
        discourse = first.afresh(found.mentions)
        calibration = getattr(self._reranker, "calibration", (0.5, 1.0))
        sieve = Review(name_of(self._reranker), calibration, opinions, found.mentions)
        link_again(discourse, sure(first.links, scheme.rerank))
        Pass(sieve, scheme, self._constraints, self._disabled).run(
            discourse, self._min_confidence, None, observer
        )
        link_again(discourse, unseen(first.links, draft.left_out), only_alone=True)
        alone = (mentions[0] for mentions in discourse.entities() if not mentions[1:])
        return found, discourse, frozenset(alone).difference(sieve.alone)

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
        if events and self.scheme.mentions.verbs == "none":
            self.scheme = changed(self.scheme, {"mentions": {"verbs": "head"}})
        if tentative:
            self.scheme = changed(self.scheme, {"links": {"tentative": []}})
        if isinstance(sieves, str):
            sieves = sieves.split(",")
        self._constraints = Constraints(constraints or {})
        self._reranker = None if reranker is None else load_reranker(reranker)
        self._plug_ins = tuple(finders)
        chain = [*(self.scheme.sieves if sieves is None else sieves), *["events"] * events]
        self._set_up(chain, tuple(disable.split(",") if isinstance(disable, str) else disable))
        self._min_confidence = min_confidence
        self._parser = Parser(model, fast=fast, cache=cache)

    def _set_up(self, chain: Iterable[str | Sieve], disabled: tuple[str, ...]) -> None:
        self._disabled = disabled
        self._passes = [
            Pass(sieve, self.scheme, self._constraints, disabled)
            for sieve in find_sieves(chain)
            if not sieve.only_with_reranker or answers(self._reranker, sieve, self.scheme.rerank)
        ]
        check_settings(self.scheme, self.sieve_names)
        find_sieves(name for name in self.scheme.links.tentative if name not in self.sieve_names)
        self._additions = Additions(self.scheme.lexicon)
        self._finder = MentionFinder(self.scheme, self._additions)
        self._finders = [find_finder(f) for f in (*self.scheme.mentions.finders, *self._plug_ins)]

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
        return tuple(each.sieve for each in self._passes)

    @property
    def sieve_names(self) -> tuple[str, ...]:
        return tuple(sieve.name for sieve in self.sieves)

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
        document = self.parse(with_context(source, context), gold_syntax=gold_syntax)
        run = self._run(document, mentions, must_link, cannot_link, trace, observer, add, remove)
        return Result(run[0])

    def explain(self, source: Source, *, gold_syntax: bool = False) -> "Explanation":
        """Resolve one text and keep the reasons. An annotated one is shown beside its gold.

        Tentative links and relations are shown too, and marked as such.
        """
        from corefsieve.views.explain.explanation import Explanation

        document = self.parse(source, gold_syntax=gold_syntax)
        resolution, discourse = self._run(document, trace=True, tentative=True)
        passes = self._passes
        if isinstance(self._reranker, ReviewHook):
            review = Review(name_of(self._reranker), (0.5, 1.0), [], [])
            passes = [*passes, Pass(review, self.scheme, self._constraints, self._disabled)]
        gold = source.cluster_ranges() if isinstance(source, AnnotatedDocument) else None
        return Explanation(resolution, discourse, passes, gold or None)

    def pipe(self, texts: Iterable[str | Prose]) -> Iterator[Result]:
        """Resolve many texts lazily and in order, parsing them in batches."""
        if isinstance(texts, str):
            raise InputError("pipe takes many texts; for one, call resolve")
        return map(self.resolve, self._parser.pipe(texts))


def check_confidence(least: float) -> None:
    if not isinstance(least, int | float) or not 0 <= least <= 1:
        raise SettingError(f"min_confidence is a number from 0 to 1, not {least!r}")


def _recording(decisions: list[Decision], observer: Observer | None) -> Observer:
    def record(decision: Decision, discourse: Discourse) -> None:
        decisions.append(decision)
        if observer:
            observer(decision, discourse)

    return record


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
