"""Names written into tags, as in `NNP/B-PERSON`, so that the small model finds them as it tags."""

from collections.abc import Iterable, Sequence

NAME_LABELS = frozenset(
    "PERSON ORG GPE LOC FAC NORP EVENT WORK_OF_ART PRODUCT LAW LANGUAGE".split()
)
Name = tuple[int, int, str]
_JOINING = frozenset(("IN", "CC", "HYPH", ","))


def with_names(tags: Sequence[str], names: Iterable[Name]) -> list[str]:
    joint = list(tags)
    for start, end, label in names:
        for place in range(start, end):
            joint[place] += f"/{'B' if place == start else 'I'}-{label}"
    return joint


def without_names(joint: Sequence[str]) -> tuple[list[str], list[Name]]:
    """Take the names out. Each word is tagged alone, so where they differ the last one decides."""
    tags = list(joint)
    names: list[Name] = []
    for place, tag in enumerate(joint):
        if "/" in tag:
            tags[place], _, mark = tag.partition("/")
            goes_on = mark[0] == "I" and names and names[-1][1] == place
            names.append((names.pop()[0] if goes_on else place, place + 1, mark[2:]))
    trimmed = [(start, end - (tags[end - 1] in _JOINING), label) for start, end, label in names]
    return tags, [(a, b, label) for a, b, label in trimmed if a < b and tags[b - 1] != "DT"]
