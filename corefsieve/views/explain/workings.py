"""Each classic algorithm's own view of a choice: the walk, the salience table, the centers."""

from collections.abc import Iterator
from typing import Any

from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Decision, Resolution
from corefsieve.views.explain.exhibits import Exhibit, Position, Table, Tree
from corefsieve.views.phrases import spell

SILENT = {-1: "PRO", -2: "t"}  # leaves that are not spoken
_MOST_TREES = 4
LONGEST_DRAWN = 120  # words
_ACTIONS = {
    "start": "start at the pronoun",
    "climb": "climb to X",
    "enter": "go to the sentence before",
    "skip": "pass over",
    "propose": "propose",
}


def words_of(mention: Mention | int | None, resolution: Resolution) -> str:
    """Return a mention's words. Many lose their middle, so that both edges fit its offsets."""
    if mention is None:
        return "-"
    mention = resolution.mentions[mention] if isinstance(mention, int) else mention
    document, start, end = resolution.document, mention.start, mention.end
    if end - start <= 12:
        return spell(document, start, end)
    return f"{spell(document, start, start + 8)} … {spell(document, end - 3, end)}"


def draw(
    title: str, sentence: int, nested: list[Any], marks: dict[Position, str], resolution: Resolution
) -> Iterator[Tree]:
    """Yield a sentence's tree, unless it is too large to read."""
    document = resolution.document
    tokens = document.tokens[document.sentences[sentence].start : document.sentences[sentence].end]
    if len(tokens) <= LONGEST_DRAWN:
        yield Tree.of(title, nested, SILENT | {token.index: token.text for token in tokens}, marks)


def exhibits_of(decision: Decision, resolution: Resolution) -> list[Exhibit]:
    """Return the tables and trees of a sieve's notes, if it keeps any."""
    view = _VIEWS.get(decision.notes.get("view", ""))
    return list(view(decision, resolution)) if view else []


def _hobbs(decision: Decision, resolution: Resolution) -> Iterator[Exhibit]:
    vetoes = {mention.index: constraint for mention, constraint in decision.proposed}
    marks: dict[int, dict[Position, str]] = {}
    rows, trees = [], decision.notes["trees"]
    for order, step in enumerate(decision.notes["steps"], 1):
        node = trees[step["sentence"]]
        for place in step["node"]:
            node = node[place + 1]
        outcome = ""
        if step["action"] == "propose" and step["mention"] in vetoes:
            outcome = f"fails {vetoes[step['mention']]}" if vetoes[step["mention"]] else "agrees"
        phrase = "" if step["mention"] is None else words_of(step["mention"], resolution)
        action = _ACTIONS[step["action"]]
        rows.append([str(order), str(step["step"]), action, f"{node[0]} {phrase}", outcome])
        marked = marks.setdefault(step["sentence"], {})
        position = tuple(step["node"])
        marked[position] = f"{marked[position]},{order}" if position in marked else str(order)
    yield Table("Hobbs's walk", ("Order", "Step", "Action", "Node", "Outcome"), rows)
    visited = list(marks)
    for sentence in dict.fromkeys(visited[: _MOST_TREES - 1] + visited[-1:]):
        title = f"Sentence {sentence + 1}, with the nodes in the order visited"
        yield from draw(title, sentence, trees[sentence], marks[sentence], resolution)


def _points(factors: dict[str, float]) -> str:
    return ", ".join(f"{name} {value:g}" for name, value in factors.items())


def _salience(decision: Decision, resolution: Resolution) -> Iterator[Exhibit]:
    rows = [
        [
            str(row["sentence"] + 1),
            ", ".join(words_of(index, resolution) for index in row["mentions"][-4:]),
            f"{row['carried']:g}",
            _points(row["factors"]),
            f"{row['value']:g}",
            _points(row["adjustments"]),
        ]
        for row in decision.notes["rows"]
    ]
    header = "Sentence", "Entity", "Carried (halved)", "Earned", "Salience", "For this pronoun"
    yield Table("Salience, sentence by sentence", header, rows)


def _centering(decision: Decision, resolution: Resolution) -> Iterator[Exhibit]:
    names = dict(decision.notes["names"])

    def entity(index: int | None) -> str:
        return words_of(names.get(index), resolution)

    def as_worded(index: int) -> str:
        name, words = entity(index), words_of(index, resolution)
        return name if name == words else f"{name} ({words})"

    rows = [
        [
            str(utterance["sentence"] + 1),
            entity(utterance["cb"]),
            " > ".join(map(as_worded, utterance["cf"])),
            entity(utterance["cp"]),
            utterance["transition"] or "-",
        ]
        for utterance in decision.notes["utterances"]
    ]
    yield Table("Centers", ("Sentence", "Cb", "Cf", "Cp", "Transition"), rows)


def _tables(decision: Decision, resolution: Resolution) -> Iterator[Exhibit]:
    def said(cell: Any) -> str:
        if isinstance(cell, list):
            return " ".join(f"{{{', '.join(map(said, group))}}}" for group in cell)
        return cell if isinstance(cell, str) else words_of(cell, resolution)

    for each in decision.notes["tables"]:
        yield Table(**each | {"rows": [list(map(said, row)) for row in each["rows"]]})


_VIEWS = {"hobbs": _hobbs, "salience": _salience, "centering": _centering, "tables": _tables}
