"""No dev score falls more than 0.3 under the one in docs/figures.md, by the command given there."""

import json
import re
import shlex
from collections import defaultdict
from pathlib import Path

import pytest

PAGE = (Path(__file__).resolve().parents[1] / "docs/figures.md").read_text("utf-8")
ROW = re.compile(r"^\|[^|]*\| ([\d.]+) \| `evaluate ([^`]*)` \| `([\w. ]+)` \|$", re.M)
RECORDED = defaultdict(dict)
for score, command, place in ROW.findall(PAGE):
    RECORDED[command][place] = float(score)


def test_the_page_records_figures():
    assert len(RECORDED) >= 8


@pytest.mark.slow
@pytest.mark.parametrize("arguments", RECORDED)
def test_figures_hold(cli, data, monkeypatch, arguments):
    if "neural" in arguments:
        pytest.importorskip("onnxruntime")
    monkeypatch.chdir(data)
    report = json.loads(cli("evaluate", *shlex.split(arguments), "--json", "--no-cache").out)
    for field, recorded in RECORDED[arguments].items():
        value = report
        for key in field.split("."):
            value = value[key]

        assert 100 * value >= recorded - 0.3, field
