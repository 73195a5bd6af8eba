import re
from functools import cache

import pytest

from corefsieve import Resolver, formats
from corefsieve.discourse.state import Discourse
from corefsieve.lexicon.additions import Additions
from corefsieve.speech.voices import Speech


@cache
def resolver_for(sieves, disable=()):
    return Resolver(sieves=sieves, disable=disable)


class Traced:
    """A resolved text, whose mentions are addressed by their words."""

    def __init__(self, resolution):
        self.resolution = resolution

    def words(self, mention):
        if isinstance(mention, int):
            mention = self.resolution.mentions[mention]
        tokens = self.resolution.document.tokens[mention.start : mention.end]
        return " ".join(token.text for token in tokens)

    def decision(self, pronoun):
        return [d for d in self.resolution.trace if self.words(d.anaphor) == pronoun][-1]

    def antecedent(self, pronoun):
        links = [link for link in self.resolution.links if self.words(link.anaphor) == pronoun]
        return self.words(links[-1].antecedent) if links else None

    def scores(self, pronoun):
        return {self.words(c.mention): c.score for c in self.decision(pronoun).ranked}

    def proposed(self, pronoun):
        return [(self.words(m), refusal) for m, refusal in self.decision(pronoun).proposed]


@pytest.fixture
def traced():
    """Resolve a text, or bracketed trees, with a chain or a resolver."""

    def run(sieves, text, disable=()):
        resolver = resolver_for(sieves, disable) if isinstance(sieves, str) else sieves
        trees = text.lstrip().startswith("(")
        source = next(formats.parse(text.splitlines(), "ptb", "trees")) if trees else text
        return Traced(resolver.resolve(source, gold_syntax=trees, trace=True).resolution)

    return run


def resolve_bracketed(resolver, bracketed):
    """Resolve a text, and return the result with the mentions that were in brackets."""
    spans, opened, text = [], [], ""
    for piece in re.split(r"([][])", bracketed):
        if piece == "[":
            opened.append(len(text))
        elif piece == "]":
            spans.append((opened.pop(), len(text)))
        else:
            text += piece
    resolution = resolver.resolve(text).resolution
    tokens = resolution.document.tokens
    by_range = {(tokens[m.start].start, tokens[m.end - 1].end): m for m in resolution.mentions}
    # A possessor's mention takes in its 's.
    return resolution, [by_range.get((a, b)) or by_range[a, b + 2] for a, b in spans]


@pytest.fixture
def joins():
    """Tell whether a chain puts the two bracketed phrases of a text in one cluster."""

    def run(sieves, bracketed, disable=()):
        resolution, (one, other) = resolve_bracketed(resolver_for(sieves, disable), bracketed)
        return any(one in cluster and other in cluster for cluster in resolution.clusters)

    return run


@pytest.fixture
def allows():
    """Ask a constraint about two bracketed phrases. The anaphor is the pronoun, or the later."""

    def run(constraint, bracketed):
        resolver = resolver_for("hobbs")
        resolution, pair = resolve_bracketed(resolver, bracketed)
        candidate, anaphor = sorted(pair, key=lambda mention: bool(mention.family))
        additions = Additions(resolver.scheme.lexicon)
        speech = Speech(resolution.document, resolution.mentions, resolver.scheme)
        discourse = Discourse(speech, resolver.scheme, additions)
        return constraint(anaphor, candidate, discourse)

    return run
