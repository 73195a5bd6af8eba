"""The course's minimal pairs hold, its commands run, and its notebooks execute."""

import re
import shlex
from pathlib import Path

import pytest

from tests.marking import analyse, joined

ROOT = Path(__file__).resolve().parents[1]
PAGES = {path.stem: path.read_text("utf-8") for path in sorted(ROOT.glob("docs/course/[a-z]*.md"))}
PAIRS = [
    pair
    for page in PAGES.values()
    for pair in re.findall(r"^\| (.*\[.*) \| (linked|apart|related: .*) \|$", page, re.MULTILINE)
]


@pytest.mark.parametrize(("marked", "verdict"), PAIRS)
def test_minimal_pair(marked, verdict):
    resolution, ends = analyse(marked)
    kinds = [r.kind for r in resolution.relations if set(ends) <= {r.anaphor, *r.antecedents}]

    assert joined(marked) is (verdict == "linked")
    assert kinds == ([verdict.removeprefix("related: ")] if ":" in verdict else [])


@pytest.mark.parametrize("name", PAGES)
def test_page_has_a_pair_and_a_command_that_runs(cli, name):
    (command,) = re.findall(r"^corefsieve (.*)$", PAGES[name], re.MULTILINE)
    run = cli(*shlex.split(command))

    assert "| apart |" in PAGES[name]
    assert (run.status, run.err) == (0, "")
    assert "Attribute" in run.out


@pytest.mark.parametrize("name", ["constraints", "pronouns", "metrics"])
def test_lab_executes(name):
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    notebook = nbformat.read(ROOT / f"examples/labs/{name}.ipynb", as_version=4)

    nbclient.NotebookClient(notebook, timeout=120).execute()

    assert any(cell.get("outputs") for cell in notebook.cells)
