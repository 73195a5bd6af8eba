"""Count how often each rule fires on the train text, to find those that serve one example.

    python -m tools.count_rules ../shared/data --cache parses
    python -m tools.count_rules ../shared/data --cache parses --show description/named-firm

Each row gives the firings, the number of documents that they are in, and the rule. A sieve, a case
or a factor fires when it is on the winning side, a constraint when it removes a candidate, and a
test (any function of a rule module that answers yes or no) when it gives its rarer answer.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import wraps
from inspect import isfunction
from pathlib import Path
from typing import Any

from corefsieve import Resolver, formats
from corefsieve.constraints.registry import CONSTRAINTS
from corefsieve.discourse.state import Discourse
from corefsieve.document.resolution import Decision
from corefsieve.files import read_text
from corefsieve.formats.benchmarks import read_items
from corefsieve.resolver import Source
from tools.corpora import command_line

RULE_MODULES = ("corefsieve.sieves.", "corefsieve.constraints.", "corefsieve.discourse.")


def train_text(data: Path) -> Iterator[tuple[str, Source]]:
    """Yield each document with the scheme to resolve it in."""
    for scheme, pattern in ("ontonotes", "ontogum/train/*"), ("litbank", "litbank/train/*.conll"):
        for path in sorted(data.glob(pattern)):
            yield from ((scheme, document) for document in formats.read(path))
    yield from (("ontonotes", read_text(path)) for path in sorted(data.glob("working/train/*/*")))
    items = read_items("gap", data / "gap/train", warn=print)
    yield from (("ontonotes", item.text) for item in items)


class Tally:
    """The firings of each rule, by document."""

    def __init__(self, shown: list[str]) -> None:
        self.firings: defaultdict[tuple[str, str], Counter[int]] = defaultdict(Counter)
        self.document = 0
        self.shown = shown

    def observe(self, decision: Decision, discourse: Discourse) -> None:
        rules = [("constraint", name) for _, name in decision.proposed if name]
        if decision.made:
            winner = next(candidate for candidate in decision.ranked if candidate.mention)
            tokens, ends = discourse.document.tokens, (winner.mention, decision.anaphor)
            rules += [("sieve", decision.sieve), ("case", f"{decision.sieve}/{decision.case}")]
            rules += [("factor", f"{decision.table}/{name}") for name in winner.factors or ()]
            for name in {name for _, name in rules}.intersection(self.shown):
                phrases = (" ".join(t.text for t in tokens[m.start : m.end]) for m in ends if m)
                print(f"{name}:", " ... ".join(phrases))
        elif decision.ranked and decision.ranked[0].mention is None:
            rules += [("factor", f"{decision.table}/{n}") for n in decision.ranked[0].factors or ()]
        for rule in rules:
            self.firings[rule][self.document] += 1

    def watch_tests(self) -> None:
        """Put a counting twin in the place of every yes-or-no function of the rule modules."""
        for module in [m for name, m in sys.modules.items() if name.startswith(RULE_MODULES)]:
            for name, value in vars(module).items():
                is_test = isfunction(value) and value.__annotations__.get("return") is bool
                if is_test and value.__module__.startswith(RULE_MODULES):
                    setattr(module, name, self._counting(value))

    def _counting(self, test: Callable[..., bool]) -> Callable[..., bool]:
        name = f"{test.__module__.removeprefix('corefsieve.')}.{test.__name__}"
        answers = [self.firings[f"test-{answer}", name] for answer in ("no", "yes")]

        @wraps(test)
        def counting(*arguments: Any) -> bool:
            answer = test(*arguments)
            answers[bool(answer)][self.document] += 1
            return answer

        return counting

    def rows(self) -> Iterator[tuple[int, int, str, str]]:
        for (kind, name), firings in self.firings.items():
            if kind.startswith("test-"):
                answers = (self.firings[answer, name] for answer in ("test-yes", "test-no"))
                if firings is not min(answers, key=Counter.total):
                    continue
            yield firings.total(), len(firings), kind, name


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--show", nargs="+", default=[], help="print the links of these rules")
    arguments = parser.parse_args()
    resolvers = {
        scheme: Resolver(scheme, cache=arguments.cache) for scheme in ("ontonotes", "litbank")
    }
    tally = Tally(arguments.show)
    tally.watch_tests()
    # What never fires has a row too.
    tally.firings.update({("constraint", name): Counter() for name in CONSTRAINTS})
    for resolver in resolvers.values():
        tally.firings.update({("sieve", name): Counter() for name in resolver.sieve_names})
        for table, weights in resolver.scheme.weights.items():
            tally.firings.update({("factor", f"{table}/{name}"): Counter() for name in weights})
    for scheme, source in train_text(arguments.data):
        tally.document += 1
        resolvers[scheme].resolve(source, observer=tally.observe)
    for firings, documents, kind, name in sorted(tally.rows()):
        print(f"{firings:8} {documents:5}  {kind:10} {name}")


if __name__ == "__main__":
    main()
