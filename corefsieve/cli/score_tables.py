"""A report of `score` or `evaluate` as plain tables. Shares are printed as percentages."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from corefsieve.cli.outputs import write_result

Report = Mapping[str, Any]

METRICS = {
    "mentions": "Mentions",
    "muc": "MUC",
    "bcubed": "B3",
    "ceaf_m": "CEAF-m",
    "ceaf_e": "CEAF-e",
    "ceaf_phi1": "CEAF-phi1",
    "ceaf_phi2": "CEAF-phi2",
    "blanc": "BLANC",
    "lea": "LEA",
    "pairwise": "Pairwise",
    "bcubed_sys": "B3-sys",
    "ceaf_m_sys": "CEAF-m-sys",
    "ceaf_e_sys": "CEAF-e-sys",
    "mention_overlap": "Mention overlap",
    "zero": "Zeros",
    "split_antecedent": "Split antecedents",
    "bridging": "Bridging",
    "avg_f": "AVG-F",
    "conll": "CoNLL",
}
LABELS = {**METRICS, "f1": "F1", "nec": "NEC", "ace": "ACE", "p_value": "p"}
IN_BRIEF = ("mentions", "muc", "bcubed", "ceaf_e", "lea", "conll")
NOT_SHARES = frozenset({"bias", "log_loss", "correlation", "p_value", "expected_error"})


def show(report: Report, *, as_json: bool, output: Path | None) -> None:
    """Print the report, or write it to a file."""
    text = json.dumps(report) if as_json else "\n\n".join(filter(None, _blocks(report)))
    write_result(text + "\n", output)


def _label(name: str) -> str:
    return LABELS.get(name, name.replace("_", " "))


def _plain(text: str) -> str:
    """Users' text on one line, with nothing that a terminal would act on."""
    return "".join(character if character.isprintable() else " " for character in text)


def _cell(name: str, value: Any) -> str:
    if value is None:
        return "-"
    if isinstance(value, float):
        return f"{value:.4f}" if name in NOT_SHARES else f"{100 * value:.2f}"
    return str(value)


def _aligned(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()
        for name, *cells in rows
    )


def _table(title: str, rows: Mapping[str, Report]) -> str:
    columns = list(dict.fromkeys(c for row in rows.values() for c in row if c != "examples"))
    body = [
        [_plain(name), *(_cell(c, row[c]) if c in row else "" for c in columns)]
        for name, row in rows.items()
    ]
    return _aligned([[title, *map(_label, columns)], *body])


def _examples(title: str, examples: list[str]) -> str:
    return "\n".join([title, *(f"  {_plain(example)}" for example in examples)]) if examples else ""


def _blocks(report: Report, title: str = "") -> Iterator[str]:
    rest = {name: value for name, value in report.items() if name not in ("version", "settings")}
    heading = [title] if title else []
    if settings := report.get("settings"):
        heading.append(", ".join(f"{name}: {value}" for name, value in settings.items()))
    metrics = {n: rest.pop(n) for n in METRICS if isinstance(rest.get(n), Mapping)}
    plain = [[_label(n), _cell(n, v)] for n, v in rest.items() if not isinstance(v, Mapping | list)]
    yield "\n".join(filter(None, [*heading, _aligned(plain)]))
    if metrics:
        columns = ("precision", "recall", "f1")
        rows = {METRICS[n]: {c: row[c] for c in columns if c in row} for n, row in metrics.items()}
        yield _table("metric", rows)
    for name, value in rest.items():
        if isinstance(value, list):
            yield _examples(_label(name), value)
        elif isinstance(value, Mapping):
            yield from _section(name, value)


def _section(name: str, section: Report) -> Iterator[str]:
    if "conll" in section and "f1" in section["conll"]:  # a whole set of scores
        yield from _blocks(section, _label(name))
    elif name in ("by_document", "by_genre"):
        brief = {group: {m: row[m]["f1"] for m in IN_BRIEF} for group, row in section.items()}
        yield _table(f"F1 {_label(name)}", brief)
    elif all(isinstance(row, Mapping) for row in section.values()):
        titles = {} if name == "by_sieve" else METRICS  # "bridging" is both a sieve and a metric
        yield _table(_label(name), {titles.get(n, n): row for n, row in section.items()})
        for row_name, row in section.items():
            yield _examples(row_name, row.get("examples", []))
    else:
        yield from _blocks(section, _label(name))
