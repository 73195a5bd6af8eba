"""A binding principle shown on the tree: who c-commands whom, and in what domain."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from corefsieve.discourse.binding import by_rank
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Token
from corefsieve.document.resolution import Decision, Resolution
from corefsieve.mentions.clauses import understood_subject, verbs_above
from corefsieve.sieves.c_command import c_commands
from corefsieve.sieves.pronouns.hobbs_trees import Node, tree_of
from corefsieve.views.explain.exhibits import Exhibit, Table
from corefsieve.views.explain.workings import SILENT, draw, words_of

_PRINCIPLES = {
    "reflexive": "A: a reflexive is bound in its domain",
    "principle-b": "B: a pronoun is free in its domain",
    "principle-c": "C: a name or description is free everywhere",
}
_MOST_PAIRS = 2


def binding_exhibits(
    decision: Decision, resolution: Resolution, discourse: Discourse
) -> Iterator[Exhibit]:
    """Show each pair of one sentence that a principle joined or kept apart."""
    anaphor = decision.anaphor
    pairs = [(other, rule) for other, rule in decision.proposed if rule in _PRINCIPLES]
    if anaphor.form in ("reflexive", "reciprocal") and decision.made:
        pairs = [(c.mention, "reflexive") for c in decision.ranked[:1] if c.mention]
    local = [(other, rule) for other, rule in pairs if other.sentence == anaphor.sentence]
    for other, rule in local[:_MOST_PAIRS] if anaphor.kind == "pronoun" else ():
        higher, lower = (anaphor, other) if rule == "principle-c" else (other, anaphor)
        if other in discourse.coarguments.get(anaphor, ()):
            higher, lower = by_rank(anaphor, other)
        yield from _pair(higher, lower, rule or "", resolution, discourse)


def _pair(
    higher: Mention, lower: Mention, rule: str, resolution: Resolution, discourse: Discourse
) -> Iterator[Exhibit]:
    tree = tree_of(higher.sentence, discourse)
    if higher not in tree.nodes or lower not in tree.nodes:
        return
    binder, bound = tree.nodes[higher], tree.nodes[lower]
    domain = next((node for node in bound.upward() if node.is_s), tree.root)
    commands, inside = c_commands(higher, lower, discourse), domain in binder.upward()
    first, second = words_of(higher.index, resolution), words_of(lower.index, resolution)
    verb = next(verbs_above(lower.head), None)
    if verb and rule != "principle-c" and understood_subject(verb) is higher.head:
        if higher.governor is not verb and verb.relation != "conj":
            yield from _silent_subject(first, second, verb, bound, tree, rule, resolution)
            return
    clause = " ".join(t.text for t in resolution.document.tokens[domain.start : domain.end][:30])
    rows = [
        ["Principle", _PRINCIPLES[rule]],
        [f'Does "{first}" c-command "{second}"?', "yes" if commands else "no"],
        [f'Domain of "{second}"', clause],
        [f'Is "{first}" in that domain?', "yes" if inside else "no"],
    ]
    if not commands or not (inside or rule == "principle-c"):
        note = "The rule also reads understood subjects, and all that is linked to either phrase."
        rows.append(["Note", note])
    yield Table("Binding", ("Question", "Answer"), rows)
    marks = {domain: "domain", binder: "binder", bound: "bound"}
    placed = {tuple(node.position()): mark for node, mark in marks.items()}
    yield from draw("Binding on the tree", higher.sentence, tree.plain, placed, resolution)


def _silent_subject(
    first: str, second: str, verb: Token, bound: Node, tree: Any, rule: str, resolution: Resolution
) -> Iterator[Exhibit]:
    """The binder is the clause's own subject, which is not spoken: PRO, or a relative's trace."""
    above = verb.head or verb
    holding = [n for n in bound.upward() if n.start <= verb.index < n.end]
    own = [n for n in holding if not n.start <= above.index < n.end]
    # The subject's place is after any word that opens the clause: "who t left", "by PRO leaving".
    clauses = [n for n in own if n.is_s][:1] or [n for n in own if n.category == "VP"][-1:]
    domain, leaf = (clauses or own[-1:] or holding)[0], -2 if verb.relation == "relcl" else -1
    silent, tie = SILENT[leaf], "stands for" if leaf == -2 else "is controlled by"
    words = " ".join(t.text for t in resolution.document.tokens[domain.start : domain.end][:30])
    rows = [
        ["Principle", _PRINCIPLES[rule]],
        [f'Subject of "{verb.text}"', f'{silent}, which is silent and {tie} "{first}"'],
        [f'Does {silent} c-command "{second}"?', "yes"],
        [f'Domain of "{second}"', f"{silent} {words}"],
        [f"Is {silent} in that domain?", "yes"],
    ]
    yield Table("Binding", ("Question", "Answer"), rows)
    place, nested = tuple(domain.position()), deepcopy(tree.plain)
    node = nested
    for step in place:
        node = node[step + 1]
    inside = tuple(bound.position())[len(place) :]
    if domain.is_s:
        node.insert(1, ["NP", leaf])
        inside = (inside[0] + 1, *inside[1:])
    else:
        node[:] = ["S", ["NP", leaf], node.copy()]
        inside = (1, *inside)
    marks = {place: "domain", (*place, 0): "binder", (*place, *inside): "bound"}
    yield from draw("Binding on the tree", verb.sentence, nested, marks, resolution)
