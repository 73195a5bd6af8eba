"""The accepted and refused examples in the rules' docstrings are true.

That is each sieve's and each constraint's, and those of every function that says yes or no of the
words or phrases in brackets. The published algorithms' are run in `classics/test_chains.py`.
"""

import re
from functools import cache
from importlib import import_module
from inspect import getdoc, isfunction, signature
from itertools import permutations
from pkgutil import walk_packages

import pytest

from corefsieve import Resolver
from corefsieve.chains import find_sieves, known_names
from corefsieve.constraints.registry import CONSTRAINTS
from corefsieve.discourse.clusters import Cluster
from corefsieve.discourse.state import Discourse
from corefsieve.document.corrections import Corrections
from corefsieve.document.mention import Mention
from corefsieve.document.offsets import token_range
from corefsieve.document.parsed import Document, Token
from corefsieve.mentions.expletives import TESTS, find_expletive
from corefsieve.schemes import changed, load_scheme
from tests.marking import unbracket

LABEL = re.compile(r"(Also accepts|Accepts|Allows|Offers|Refuses|Blocks):")
PACKAGES = ("mentions", "discourse", "constraints", "sieves")
SCHEMES = {
    "abbreviation": "craft", "same-term": "craft", "extraposed-it": "gum",
    "predicate-clause": "gum", "bridging-pass": "gum", "split-pass": "gum",
}  # fmt: skip
STORIES = ("cast", "turn-taking", "one-character", "same-character")
PRONOUNS = ("speaker", "exact-string", "lappin-leass-pass")
# The sieves whose links a rule builds on, where the grammar's own are not enough.
AFTER = dict.fromkeys(
    ("event-lemma", "event-synonym", "hobbs-pass", "kin", "same-possessor", "split-pass"), PRONOUNS
) | {"bearer-is-free": ("exact-string",), "same-pronoun-family": PRONOUNS}
GRAMMAR = ("apposition", "predicate-nominal")


def examples(rule, separator=r"\n"):
    """Yield each example, and whether it is accepted. After "..." it varies the first one's end."""
    _, *parts = LABEL.split(getdoc(rule) or "")
    first = ""
    for label, text in zip(parts[::2], parts[1::2], strict=True):
        for example in re.split(separator, text.partition("\n\n")[0]):
            if "[" in (example := example.strip()):
                first = first or example
                if example.startswith("... "):
                    example = first[: first.rindex("[")] + example[4:]
                yield example, label not in ("Refuses", "Blocks")


def cases(rules, **options):
    return [
        pytest.param(rule, *example, id=f"{name}: {example[0]}")
        for name, rule in rules.items()
        for example in examples(rule, **options)
    ]


def takes_the_nearest(question):
    return [-1, *range(len(question.candidates), 1, -1)]


takes_the_nearest.sieves = ("second-look",)


@cache
def resolver(sieves, scheme="ontonotes", is_story=False):
    story = {"links": {"story_turns": 0}} if is_story else {}
    return Resolver(changed(load_scheme(scheme), story), sieves, reranker=takes_the_nearest)


def analysed(marked, name="", sieves=GRAMMAR):
    """Return the discourse, and the range of tokens in each pair of brackets."""
    marked = marked.replace("] ... [", "] came. [").replace(" ... ", " ")
    marked = re.sub(r" (?=(Q|A|BEN): )", "\n", marked)
    marked = marked.replace("(Many sentences on the weather.)", "Rain fell. " * 10)
    if name == "turn-taking":
        marked = marked.replace('. "', '.\n\n"')
    text, ranges = unbracket(marked)
    if name in ("cast", "one-character", "same-character"):  # these need names that are often used
        text += f"\n\n{text}" * 6 + '\n\n"Go home," said Tom.'
    known = Corrections(cannot_link=[ranges] if "cannot-link" in text else ())
    chain = (*AFTER.get(name, ()), *sieves)
    _, discourse = resolver(chain, SCHEMES.get(name, "ontonotes"), name in STORIES)._run(
        text, known
    )
    return discourse, [token_range(discourse.document, *each) for each in ranges]


def mentions_at(spans, discourse):
    """For each span, return the mention with its head there whose edges are nearest, or None."""
    return [
        min(
            (m for m in discourse.mentions if start <= m.head.index < end),
            key=lambda m: abs(m.start - start) + abs(m.end - end),
            default=None,
        )
        for start, end in spans
    ]


SIEVES = {
    sieve.name: sieve
    for sieve in find_sieves(known_names())
    if type(sieve).__module__.startswith("corefsieve.sieves")
}


@pytest.mark.parametrize(("sieve", "marked", "accepted"), cases(SIEVES))
def test_sieve(sieve, marked, accepted):
    discourse, spans = analysed(marked, sieve.name, (sieve.name,))
    mentions = mentions_at(spans, discourse)
    made = [(k.anaphor, k.antecedent) for k in discourse.links if k.sieve == sieve.name]
    made += [(r.anaphor, *r.antecedents) for r in discourse.relations]
    is_joined = any(sum(m in ends for m in set(mentions)) > 1 for ends in made)
    assert is_joined == accepted


@pytest.mark.parametrize(("holds", "marked", "allowed"), cases(CONSTRAINTS))
def test_constraint(holds, marked, allowed):
    discourse, spans = analysed(marked, holds.__name__.replace("_", "-"))
    pair = mentions_at(spans, discourse)
    candidate, anaphor = sorted(pair, key=lambda m: (bool(m.family), m.index))
    assert holds(anaphor, candidate, discourse) == allowed


IT = {expletive.test: test for expletive, test in TESTS.items()}


@pytest.mark.parametrize(("test", "marked", "accepted"), cases(IT))
def test_empty_it(test, marked, accepted):
    discourse, spans = analysed(marked)
    tokens = discourse.document.tokens
    assert spans
    for start, _ in spans:
        assert (TESTS.get(find_expletive(tokens[start], tokens)) is test) == accepted


def yes_or_no_rules():
    """Yield the functions that say yes or no of some words or phrases, given their text."""
    known = (Token, Mention, list[Token], Document, Discourse, Cluster)
    for module in modules():
        for name, rule in vars(module).items():
            if isfunction(rule) and rule.__module__ == module.__name__:
                described = signature(rule)
                takes = [each.annotation for each in described.parameters.values()]
                if described.return_annotation in (bool, str, Token | None):
                    if all(each in known for each in takes) and rule not in CONSTRAINTS.values():
                        yield f"{module.__name__.rpartition('.')[2]}.{name}", rule


def modules():
    for name in PACKAGES:
        package = import_module(f"corefsieve.{name}")
        for found in walk_packages(package.__path__, f"{package.__name__}."):
            yield import_module(found.name)


@pytest.mark.parametrize(
    ("rule", "marked", "accepted"), cases(dict(yes_or_no_rules()), separator=r"\n|; ")
)
def test_yes_or_no(rule, marked, accepted):
    discourse, spans = analysed(marked)
    tokens = discourse.document.tokens
    takes = [each.annotation for each in signature(rule).parameters.values()]
    fixed = {list[Token]: tokens, Document: discourse.document, Discourse: discourse}

    def answer(spans):
        spans, arguments = iter(spans), []
        for kind in takes:
            if kind in fixed:
                arguments.append(fixed[kind])
                continue
            start, end = next(spans)
            (mention,) = mentions_at([(start, end)], discourse)
            if kind is Token:
                inside = tokens[start:end]
                arguments.append(next(t for t in reversed(inside) if t.head not in inside))
            elif mention is None:
                return False
            else:
                arguments.append(mention if kind is Mention else discourse.cluster(mention))
        return bool(rule(*arguments))

    count = sum(kind not in fixed for kind in takes)
    assert len(spans) >= count
    # The brackets stand in the order of the text, which need not be that of the arguments.
    is_later_first = next(iter(signature(rule).parameters)) in ("anaphor", "role") and count == 2
    answers = list(map(answer, [spans[::-1]] if is_later_first else permutations(spans, count)))
    assert (all(answers) if accepted and count == 1 else any(answers)) == accepted
