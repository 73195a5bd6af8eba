"""The pronouns that a rewriting leaves, each with what it might stand for."""

from collections.abc import Iterator
from dataclasses import dataclass

from corefsieve.document.mention import Mention
from corefsieve.document.offsets import character_range
from corefsieve.views.phrases import spell
from corefsieve.views.rewrite.rewriter import Rewriter, kind_of


@dataclass(frozen=True, slots=True)
class Guess:
    """An entity that a pronoun might stand for, with its nearest mention."""

    name: str
    start: int
    end: int
    probability: float


@dataclass(frozen=True, slots=True)
class Unresolved:
    """A pronoun for which no name was sure enough. Its likeliest candidate comes first."""

    start: int
    end: int
    text: str
    candidates: tuple[Guess, ...]


def unresolved(rewriter: Rewriter) -> Iterator[Unresolved]:
    names, document = rewriter.names, rewriter.document
    linked = {link.anaphor: [(link.antecedent, link.confidence)] for link in names.resolution.links}

    def guess(mention: Mention, probability: float) -> Guess:
        best = names.best(mention)
        name = best.text if best else spell(document, mention.start, mention.end)
        return Guess(name, *character_range(document, mention.start, mention.end), probability)

    for pronoun in names.resolution.mentions:
        start, end = character_range(document, pronoun.start, pronoun.end)
        is_own = start >= (document.prose.start if document.prose else 0)
        if is_own and kind_of(pronoun) == "pronoun" and rewriter.is_wanted(pronoun):
            if not rewriter.name_for(pronoun):
                rivals = names.resolution.rivals.get(pronoun) or linked.get(pronoun, [])
                guesses = tuple(guess(*rival) for rival in rivals)
                yield Unresolved(start, end, document.text[start:end], guesses)
