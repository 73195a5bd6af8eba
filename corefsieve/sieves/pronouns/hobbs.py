"""Hobbs's walk (1978) through the constituency trees, outwards from a pronoun."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.sieves.base import Sieve
from corefsieve.sieves.pronouns.hobbs_trees import Node, breadth_first, tree_of
from corefsieve.sieves.pronouns.search import third_person_pronouns

_N_BARS = frozenset(("NX", "NML", "NBAR", "N'", "NOM"))


class Step(NamedTuple):
    """What one of the nine steps did at one node."""

    number: int
    sentence: int
    node: Node
    action: str  # start, climb, propose, skip or enter


def walk(pronoun: Mention, discourse: Discourse, window: int) -> Iterator[Step]:
    """Yield the steps in the pronoun's own tree, then in those of `window` earlier sentences."""
    sentence = pronoun.sentence
    for number, node, action in _within(tree_of(sentence, discourse).nodes[pronoun], discourse):
        yield Step(number, sentence, node, action)
    for earlier in range(sentence - 1, max(sentence - window, 0) - 1, -1):
        root = tree_of(earlier, discourse).root
        yield Step(4, earlier, root, "enter")
        for node in breadth_first([root]):
            if node.mention:
                yield Step(4, earlier, node, "propose")


def _within(start: Node, discourse: Discourse) -> Iterator[tuple[int, Node, str]]:
    yield 1, start, "start"
    path = _climb(start)
    if not path:
        return
    yield 2, path[-1], "climb"
    shielded = set()  # nodes with an NP or S between them and X
    for node in _left_of(path):
        above = node.parent
        assert above is not None
        if above in shielded or (above is not path[-1] and (above.mention or above.is_s)):
            shielded.add(node)
        if node.mention:
            yield 3, node, "propose" if node in shielded else "skip"
    while path := _climb(path[-1]):
        top = path[-1]
        yield 5, top, "climb"
        if top.mention:
            yield 6, top, "skip" if _under_n_bar(path[-2], discourse) else "propose"
        yield from ((7, node, "propose") for node in _left_of(path) if node.mention)
        if not top.is_np:
            yield from ((8, node, "propose") for node in _right_of(path) if node.mention)


def _climb(node: Node) -> list[Node]:
    """Return the path up to the next NP or S, both ends included; none from the top S."""
    path = [node]
    while (above := path[-1].parent) is not None:
        path.append(above)
        if above.is_np or above.is_s:
            return path
    # Whatever heads a fragment or a question is its top S, unless that has been reached.
    return path if len(path) > 2 or (path[1:] and len(path[-1].children) > 1) else []


def _left_of(path: list[Node]) -> Iterator[Node]:
    """Yield, breadth first, what lies under the path's top and to the left of the path."""
    edge, on_path = path[0].start, set(path)
    queue = deque(path[-1:])
    while queue:
        node = queue.popleft()
        if node not in on_path:
            yield node
        if node is not path[0]:
            queue += (c for c in node.children if c in on_path or c.end <= edge)


def _right_of(path: list[Node]) -> Iterator[Node]:
    """Yield, breadth first, what lies to the right of the path, entering no NP or S."""
    edge, on_path = path[0].end, set(path[1:])
    queue = deque(path[-1:])
    while queue:
        node = queue.popleft()
        if node not in on_path:
            yield node
        if node in on_path or not (node.is_np or node.is_s):
            queue += (c for c in node.children if c in on_path or c.start >= edge)


def _under_n_bar(branch: Node, discourse: Discourse) -> bool:
    """Tell an NP's head, determiner and complement from its adjuncts.

    Treebanks seldom draw the N-bar, so a PP with "of" is taken for the complement.
    Accepts: the guard [of his post]. Refuses: the guard [at his post].
    """
    if branch.is_np or branch.category in _N_BARS:
        return True
    return branch.category == "PP" and discourse.document.tokens[branch.start].lower == "of"


class HobbsSieve(Sieve):
    """Give a pronoun the first noun phrase of Hobbs's walk that meets the constraints.

    Accepts: The owner of the mill bought [a truck]. The neighbours hated [it].
    Refuses: The owner of [the mill] bought a truck. The neighbours hated [it].
    """

    window = 20

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return third_person_pronouns(discourse)

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterator[Mention]:
        taken = discourse.table(steps_taken)
        taken.clear()
        for step in walk(anaphor, discourse, self.reach(discourse)):
            taken.append(step)
            if step.action == "propose" and step.node.mention:
                yield step.node.mention

    def workings(self, anaphor: Mention, discourse: Discourse) -> dict[str, Any]:
        """Return the walk as far as it went, which is up to the winner if there is one.

        `view` is "hobbs". `trees` maps each sentence visited to nested `[label, child, ...]`
        lists, whose leaves are token indexes. Each of `steps` has its number as `step`, the
        `sentence`, the NLTK tree position as `node`, the index of the node's `mention` or None,
        and an `action`: "start", "climb", "propose", "skip" (an NP that step 3 or 6 passes over)
        or "enter" (an earlier sentence). Step 9 only returns to step 4, and is not listed.
        """
        taken = discourse.table(steps_taken)
        if not taken:
            return {}
        visited = sorted({step.sentence for step in taken})
        return {
            "view": "hobbs",
            "trees": {sentence: tree_of(sentence, discourse).plain for sentence in visited},
            "steps": [
                {
                    "step": number,
                    "sentence": sentence,
                    "node": node.position(),
                    "action": action,
                    "mention": node.mention.index if node.mention else None,
                }
                for number, sentence, node, action in taken
            ],
        }


def steps_taken(discourse: Discourse) -> list[Step]:
    """Make room for the steps of the latest walk."""
    return []
