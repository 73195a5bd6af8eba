"""No dev score falls more than 0.3 under the one in docs/figures.md, by the command given there."""

import json
import re
import shlex
from pathlib import Path

import pytest

PAGE = (Path(__file__).resolve().parents[1] / "docs/figures.md").read_text("utf-8")
ROWS = re.findall(r"^\|[^|]*\| ([\d.]+) \| `evaluate ([^`]*)` \| `([\w.]+)` \|$", PAGE, re.M)


def test_the_page_records_figures():
    assert len(ROWS) >= 8


@pytest.mark.parametrize(("recorded", "arguments", "field"), ROWS)
def test_figure_holds(cli, data, monkeypatch, recorded, arguments, field):
    if "neural" in arguments:
        pytest.importorskip("onnxruntime")
    monkeypatch.chdir(data)
    value = json.loads(cli("evaluate", *shlex.split(arguments), "--json", "--no-cache").out)
    for key in field.split("."):
        value = value[key]

    assert 100 * value >= float(recorded) - 0.3
