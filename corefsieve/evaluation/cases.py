"""Sentences with their right answers marked, as in `{Ada|1} lost {her|1} keys`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from corefsieve.document.offsets import Range, character_range, overlap
from corefsieve.document.parsed import Document
from corefsieve.document.resolution import entities_of
from corefsieve.errors import InputError
from corefsieve.files import parse_json, read_lines
from corefsieve.lexicon.pronouns import PRONOUNS
from corefsieve.resolver import Resolver
from corefsieve.result import Result

_MARK = re.compile(r"(\{|\|\s*[\d+~]+\s*\})")


class Case(NamedTuple):
    name: str
    text: str
    labels: dict[Range, str]  # "1"; "0" for nothing; "1+2" for a split antecedent; "2~1" depends
    rewritten: str | None = None
    may_leave: bool = False  # a pronoun that is not replaced is not judged

    @classmethod
    def of(cls, marked: str, name: str = "", rewritten: str | None = None) -> "Case":
        text, opened, labels = "", [], {}
        for piece in _MARK.split(marked):
            if piece == "{":
                opened.append(len(text))
            elif not _MARK.fullmatch(piece):
                text += piece
            elif not opened or not text[opened[-1] :].strip():
                raise InputError(f"'{piece}' closes no phrase")
            else:
                labels[opened.pop(), len(text)] = piece[1:-1].strip()
        if opened or (not labels and rewritten is None):
            raise InputError("mark each phrase with its entity's number, as in {Ada|1}")
        return cls(name, text, labels, rewritten)


def read_cases(path: Path) -> Iterator[Case]:
    """Each line is a marked sentence, or JSON with `marked`. A `#` opens a comment."""
    for number, line in enumerate(map(str.strip, read_lines(path)), 1):
        if not line or line.startswith("#"):
            continue
        fields = (
            parse_json(line, path, number)
            if re.match(r'\{\s*"\w+"\s*:', line)
            else {"marked": line}
        )
        if not isinstance(fields.get("marked"), str):
            raise InputError('expected the sentence under "marked"', path, number)
        try:
            case = Case.of(
                fields["marked"], str(fields.get("kind", number)), fields.get("rewritten")
            )
            yield case._replace(may_leave=bool(fields.get("may_leave")))
        except InputError as error:
            raise InputError(str(error), path, number) from None


def faults(case: Case, resolver: Resolver, document: Document | None = None) -> list[str]:
    """Return each way in which the resolver's answer differs from the marks, with its reason.

    Tentative links and relations count, except in the rewritten text. So does a right link
    between mentions that the scheme does not report. `document` is the text, if it is parsed.
    """
    text, labels = case.text, case.labels
    document = document or resolver.parse(text)
    result, found = Result(resolver._run(document, tentative=True)[0]), []
    rewriting = resolver.resolve(document).rewriting()
    if case.may_leave:
        edited = {edit.start for edit in rewriting.edits}
        left = {s for s in labels if text[slice(*s)].lower() in PRONOUNS and s[0] not in edited}
        labels = {span: label for span, label in labels.items() if span not in left}
    whole = _with_every_mention(result)
    clusters, linked = _clusters(result, labels), _clusters(whole, labels)

    def say(span: Range) -> str:
        return f'"{text[slice(*span)]}"'

    def why(one: Range, other: Range) -> str:
        try:
            return " ".join(resolver.explain(document).why_not(one, other))
        except InputError as error:
            return f"{error}."

    for one, other in combinations(sorted(labels), 2):
        expected = labels[one].split("~")[0] == labels[other].split("~")[0] != "0"
        views = (clusters, linked) if expected else (clusters,)
        if any(view.get(one, -1) == view.get(other) for view in views) != expected:
            verdict = "should be linked" if expected else "should be apart"
            found.append(f"{say(one)} and {say(other)} {verdict}. {why(other, one)}")
    for span, label in labels.items():
        if label == "0" and span in clusters:
            found.append(f"{say(span)} should refer to nothing.")
        elif not (label.isdigit() or any(_is_related(label, r, labels) for r in (result, whole))):
            found.append(f"{say(span)} should depend on {label.split('~')[-1]}.")
    if case.rewritten not in (None, rewriting.text) and (rewriting.edits or not case.may_leave):
        found.append(f"It is rewritten as: {rewriting.text}")
    return found


def _with_every_mention(result: Result) -> Result:
    found = result.resolution
    groups = entities_of(found.mentions, found.links)
    clusters = [sorted(g, key=lambda m: m.index) for first, g in groups.items() if g[0] is first]
    return Result(replace(found, clusters=clusters, types=[""] * len(clusters)))


def _clusters(result: Result, labels: Mapping[Range, str]) -> dict[Range, int]:
    """A mention stands for the best-overlapping marked phrase that holds its head."""
    claims, document = [], result.resolution.document
    listed = (part for mention in result.resolution.mentions for part in mention.conjuncts)
    # A list has the head of its first item, but does not stand for that item.
    items = {character_range(document, part.start, part.end) for part in listed}
    for cluster in result.clusters:
        for mention in cluster.mentions:
            around = [span for span in labels if span[0] <= mention.head[0] < span[1]]
            around = [span for span in around if span not in items or mention.end <= span[1]]
            fits = [(overlap(span, (mention.start, mention.end)), span) for span in around]
            claims += [(*max(fits), cluster.id)] if fits else []
    return {span: number for _, span, number in sorted(claims)}


def _is_related(label: str, result: Result, labels: Mapping[Range, str]) -> bool:
    marked = {number: labels[span] for span, number in _clusters(result, labels).items()}

    def label_at(span: Range) -> str:
        """An end of a relation may be an unmarked mention of a marked entity."""
        nearest = max(labels, key=lambda phrase: overlap(phrase, span))
        if overlap(nearest, span) > 0:
            return labels[nearest]
        mention = result.mention_at(*span)
        return marked.get(result.cluster_of(mention).id, "") if mention else ""

    own = [relation for relation in result.relations if label_at(relation.anaphor) == label]
    if len(own) != 1 or (own[0].kind == "split-antecedent") != ("+" in label):
        return False
    return sorted(map(label_at, own[0].antecedents)) == sorted(label.split("~")[-1].split("+"))
