"""Speakers and characters of whole novels, against the Project Dialogism Novel Corpus."""

import csv
import io
from ast import literal_eval
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Resolution
from corefsieve.errors import InputError
from corefsieve.evaluation.report import Report
from corefsieve.evaluation.runs import Run
from corefsieve.files import read_text
from corefsieve.formats.records import expecting
from corefsieve.metrics.scores import ratio
from corefsieve.schemes.loading import changed
from corefsieve.speech.characters import plain_name
from corefsieve.views.cast import cast_of

_FIRST_ROWS = 20
_STRAY, _STRAY_SHARE = 2, 0.1  # how many of a character's names may be in the wrong row
_GENDERS = {"M": "male", "F": "female"}


class Novel(NamedTuple):
    text: str
    aliases: dict[str, list[str]]
    genders: dict[str, str | None]
    quotations: list[tuple[int, str, str]]  # where each starts, its speaker, and its type


class Judged(NamedTuple):
    quotations: list[tuple[str, bool]]
    rows: list[str]  # "whole", "split", "merged" or "unlisted"


def read_novel(folder: Path) -> Novel:
    def rows(name: str) -> list[dict[str, str]]:
        return list(csv.DictReader(io.StringIO(read_text(folder / name), newline="")))

    with expecting("the columns of the Project Dialogism Novel Corpus", folder, None):
        cast = {row["Main Name"]: row for row in rows("character_info.csv")}
        aliases = {n: sorted({n, *literal_eval(row["Aliases"])}) for n, row in cast.items()}
        main = {alias: name for name in aliases for alias in aliases[name]} | {n: n for n in cast}
        quotations = [
            (
                literal_eval(row["quoteByteSpans"])[0][0],
                main.get(row["speaker"], ""),
                row["quoteType"],
            )
            for row in rows("quotation_info.csv")
        ]
    genders = {name: _GENDERS.get(row["Gender"]) for name, row in cast.items()}
    return Novel(read_text(folder / "novel_text.txt"), aliases, genders, quotations)


def evaluate_novels(name: str, run: Run, paths: Sequence[Path]) -> Report:
    """With gold mentions asked for, the resolver is given each novel's cast."""
    folders = [file.parent for path in paths for file in sorted(path.rglob("quotation_info.csv"))]
    if not folders:
        raise InputError("holds no quotation_info.csv", paths[0])
    judged = dict(zip((folder.name for folder in folders), run.each(_work, folders), strict=True))
    report = report_of(list(judged.values()))
    report["novels"] = {title: report_of([each])["accuracy"] for title, each in judged.items()}
    return {"settings": {"cast": "given" if run.gold_mentions else "not given"}, **report}


def report_of(novels: Sequence[Judged]) -> Report:
    verdicts = [verdict for novel in novels for verdict in novel.quotations]
    rows = Counter(verdict for novel in novels for verdict in novel.rows)

    def accuracy(*types: str) -> float:
        own = [is_right for kind, is_right in verdicts if kind in types or not types]
        return ratio(sum(own), len(own))

    return {
        "quotations": len(verdicts),
        "accuracy": accuracy(),
        "named_tags": accuracy("Explicit"),
        "other_tags": accuracy("Anaphoric"),
        "no_tag": accuracy("Implicit"),
        "characters": rows.total() - rows["unlisted"],
        "own_row": ratio(rows["whole"], rows.total() - rows["unlisted"]),
        **{f"{verdict}_rows": rows[verdict] for verdict in ("split", "merged", "unlisted")},
    }


def _work(run: Run, folder: Path) -> Judged:
    novel, resolver = read_novel(folder), run.resolver
    if run.gold_mentions:
        cast = [{"names": names, "gender": novel.genders[n]} for n, names in novel.aliases.items()]
        scheme = changed(resolver.scheme, {"lexicon": {"cast": cast}})
        resolver = resolver._varied(scheme, resolver.sieves)
    return judge(novel, resolver.resolve(novel.text).resolution)


def judge(novel: Novel, resolution: Resolution) -> Judged:
    """A speaker is right if most of the known names in their cluster are that character's."""
    tokens, text = resolution.document.tokens, resolution.document.text
    bearer = {
        plain_name(alias): name for name, aliases in novel.aliases.items() for alias in aliases
    }

    def character(mention: Mention) -> str | None:
        whole = plain_name(text[tokens[mention.start].start : mention.head.end])
        return bearer.get(whole) or (bearer.get(plain_name(mention.key)) if mention.name else None)

    names = [Counter(filter(None, map(character, cluster))) for cluster in resolution.clusters]
    mostly = {
        mention: counts.most_common(1)[0][0]
        for cluster, counts in zip(resolution.clusters, names, strict=True)
        for mention in (cluster if counts else ())
    }
    starts = [tokens[quotation.start].start for quotation in resolution.quotations]
    verdicts = []
    for start, speaker, kind in novel.quotations:
        at = bisect_right(starts, start)
        around = (
            q for q in resolution.quotations[max(0, at - 6) : at] if tokens[q.end - 1].end > start
        )
        ours = next((quotation.speaker for quotation in around), None)
        verdicts.append((kind, ours is not None and mostly.get(ours, character(ours)) == speaker))
    rows = []
    for row in cast_of(resolution):
        # The corpus also lists "the girl" under one character, where the novel has many.
        aliases = set(map(plain_name, row.aliases))
        uses = (name for each in row.appears if (name := plain_name(each.text)) in aliases)
        rows.append(Counter(filter(None, map(bearer.get, uses))))
    return Judged(verdicts, [judge_row(row, rows) for row in rows[:_FIRST_ROWS]])


def judge_row(row: Counter[str], rows: Sequence[Counter[str]]) -> str:
    """Each row counts the uses of each true character's names. The corpus leaves some out."""
    if not row:
        return "unlisted"

    def holds(each: Counter[str], name: str) -> bool:
        return each[name] > max(_STRAY, _STRAY_SHARE * sum(other[name] for other in rows))

    main, *others = (name for name, _ in row.most_common())
    if any(holds(row, name) for name in others):
        return "merged"
    return "split" if any(holds(each, main) for each in rows if each is not row) else "whole"
