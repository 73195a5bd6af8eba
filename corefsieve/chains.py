"""The fourth stage: a chain of sieves, found by their names and run in order."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from importlib import import_module
from importlib.metadata import entry_points
from typing import Any

from corefsieve.constraints.registry import Constraint
from corefsieve.discourse.state import Discourse
from corefsieve.document.corrections import Corrections
from corefsieve.errors import SettingError, unknown
from corefsieve.lexicon.additions import Additions
from corefsieve.mentions.finder import Found
from corefsieve.report import PERSONAL, choose, outweighed
from corefsieve.schemes.factors import catalogues
from corefsieve.schemes.settings import Scheme
from corefsieve.sieves.advice import Adviser, Reranker, answers
from corefsieve.sieves.base import LENT, Sieve
from corefsieve.sieves.driver import Observer, Pass, link_again, link_given
from corefsieve.sieves.hooks import ReviewHook
from corefsieve.sieves.review import (
    Review,
    barred,
    is_alone,
    joined,
    overruled,
    repetitions,
    revision,
    seems_new,
    sure,
    unseen,
)
from corefsieve.speech.voices import Speech

# Each module has SIEVES, and may have CHAINS. They are imported only until a name is found.
_MODULES = (
    "speaker", "addressee", "definitions", "naming", "constructs", "terms", "strings", "names",
    "people", "heads", "descriptions", "abstract", "pronouns.certain", "pronouns.follow_up",
    "pronouns.salience", "pronouns.hobbs_pass", "pronouns.places", "second_look", "relations",
    "fiction", "events",
)  # fmt: skip


class Chain:
    """Sieves in order, each with the constraints and settings that a scheme gives it."""

    def __init__(
        self,
        sieves: Iterable[str | Sieve],
        scheme: Scheme,
        additions: Additions,
        constraints: Mapping[str, Constraint],
        disabled: tuple[str, ...],
        reranker: Reranker | None,
        min_confidence: float,
    ) -> None:
        self._scheme, self._additions, self._constraints = scheme, additions, constraints
        self._disabled, self._reranker, self._min_confidence = disabled, reranker, min_confidence
        self._lasting: dict[Hashable, Any] = {}
        self._reviews = isinstance(reranker, ReviewHook)
        self.passes = [
            self._pass(sieve)
            for sieve in find_sieves(sieves)
            if not sieve.only_with_reranker or answers(reranker, sieve, scheme.rerank)
        ]
        self.names = tuple(each.sieve.name for each in self.passes)
        _check_settings(scheme, self.names)

    def link(
        self,
        speech: Speech,
        corrections: Corrections,
        adviser: Adviser | None,
        observer: Observer | None,
        trace: bool,
    ) -> Discourse:
        """Make the caller's links, and then those of each sieve."""
        discourse = Discourse(speech, self._scheme, self._additions)
        discourse.trace, discourse.lasting = [] if trace else None, self._lasting
        link_given(discourse, corrections)
        for each in self.passes:
            if trace or not each.needs or not discourse.cues.isdisjoint(each.needs):
                each.run(discourse, self._min_confidence, adviser, observer)
        if not (trace or observer):
            discourse.forget_tables()
        return discourse

    def review(
        self, first: Discourse, found: Found, adviser: Adviser | None, observer: Observer | None
    ) -> Discourse:
        """Link again if the re-ranker reviews: the rules' sure links, its own, and what it missed.

        The mentions stay the same objects, since the trace holds them; it may move their edges.
        """
        if not (adviser and self._reviews):
            return first
        scheme, mentions, weak = self._scheme, first.mentions, outweighed(first)
        draft = choose(scheme, first.entities(), first.links, (), weak)
        opinions = adviser.opinions(first, {m for cluster in draft.clusters for m in cluster})
        knows = getattr(self._reranker, "knows", lambda _: True)(scheme)
        kept = sure(first, scheme.rerank, only_pronouns=not knows)
        if knows and not found.is_fixed:
            refused = barred(found, first.document)
            changes = revision(opinions, scheme.rerank, scheme.singletons, refused)
            mentions = found._replace(mentions=mentions).revised(changes).mentions
        sieve = Review(self._reranker, opinions, mentions, only_pronouns=not knows)
        final = first.afresh(mentions, sieve.chances)
        link_again(final, kept + joined(first))
        # The model reads a page at a time, and the cast rests on the whole story.
        for each in (each for each in self.passes if each.sieve.name in ("cast", "turn-taking")):
            each.run(final, self._min_confidence, None, observer)
        review = self._pass(sieve)
        review.measured = sieve.measured | review.measured
        review.run(final, self._min_confidence, None, observer)
        repeated = repetitions(first, final)
        link_again(final, repeated, only_if=lambda *at: seems_new(*at) and not review.failed(*at))
        link_again(final, unseen(first.links, draft.left_out), only_if=is_alone)
        alone = {entity[0] for entity in final.entities() if not entity[1:]}
        final.unwanted = (weak | alone) - sieve.alone if knows else weak
        final.overruled = overruled(first, final)
        final.threshold = getattr(self._reranker, "threshold", None)
        return final

    def explained(self) -> list[Pass]:
        """Return every pass that a trace can name, the review included."""
        review = Review(self._reranker, [], [])
        return [*self.passes, self._pass(review)] if self._reviews else self.passes

    def _pass(self, sieve: Sieve) -> Pass:
        return Pass(sieve, self._scheme, self._constraints, self._disabled)


def _built_in() -> Iterator[tuple[str, Sieve | tuple[str | Sieve, ...]]]:
    for name in (*(f"sieves.{name}" for name in _MODULES), "classics"):
        module = import_module(f"corefsieve.{name}")
        yield from getattr(module, "CHAINS", {}).items()
        yield from ((sieve.name, sieve) for sieve in module.SIEVES)


def known_names() -> list[str]:
    """Return the names of all sieves and chains, plug-ins included."""
    plugins = entry_points(group="corefsieve.sieves").names
    return sorted({name for name, _ in _built_in()} | plugins)


def find_sieves(wanted: Iterable[str | Sieve]) -> list[Sieve]:
    """Turn names of sieves and chains into sieves, in order."""
    sieves = []
    for item in (LENT.get().get(each, each) if isinstance(each, str) else each for each in wanted):
        found = _named(item.strip().lower()) if isinstance(item, str) else item
        if isinstance(found, tuple):
            sieves += find_sieves(found)
        elif isinstance(found, Sieve):
            sieves.append(found)
        else:
            raise SettingError(f"{item!r} is neither a Sieve nor the name of one")
    return sieves


def _check_settings(scheme: Scheme, running: tuple[str, ...]) -> None:
    """Refuse settings under the name of a sieve or a table that does not exist."""
    known = {*running, *catalogues(), *scheme.confidence}
    for name in sorted({*scheme.sieve, *scheme.weights, *scheme.fast.without} - known):
        if name not in known_names() and not name.startswith("link-"):
            raise unknown("sieve or table in the scheme", name, {*known, *known_names()})
    doubted = {*scheme.links.tentative, *scheme.links.probable} - PERSONAL
    find_sieves(sorted(doubted.difference(running)))


def _named(name: str) -> Sieve | tuple[str | Sieve, ...]:
    for known, found in _built_in():
        if known == name:
            return found
    for plugin in entry_points(group="corefsieve.sieves", name=name):
        loaded = plugin.load()
        sieve: Sieve = loaded() if isinstance(loaded, type) else loaded
        return sieve
    raise unknown("sieve", name, known_names())
