"""The course's sentences come out as its lessons say, and its notebooks execute."""

import re
from pathlib import Path

import pytest

from corefsieve import Resolver
from corefsieve.evaluation.cases import Case, faults

ROOT = Path(__file__).resolve().parents[1]
LESSONS = {path.stem: path.read_text("utf-8") for path in sorted(ROOT.glob("docs/course/*.md"))}
PARTS = ("The idea", "Minimal pairs", "Where it fails", "Exercises", "The papers")
ANSWERS = (ROOT / "examples/labs/answers.md").read_text("utf-8")
SENTENCES = [
    (line, section.startswith("Where it fails"))
    for lesson in (*LESSONS.values(), ANSWERS)
    for section in lesson.split("\n## ")
    for block in re.findall(r"```text\n(.*?)```", section, re.DOTALL)
    for line in block.splitlines()
    if re.search(r"\|[\d+~]+\}", line)
]


@pytest.mark.parametrize(("marked", "is_said_to_fail"), SENTENCES)
def test_sentence(marked, is_said_to_fail):
    assert bool(faults(Case.of(marked), Resolver())) is is_said_to_fail


@pytest.mark.parametrize("name", LESSONS)
def test_lesson_is_whole(name):
    assert [part for part in PARTS if f"\n## {part}\n" not in LESSONS[name]] == []
    assert "\n    NP" in LESSONS[name]


@pytest.mark.parametrize("name", LESSONS)
def test_every_exercise_has_an_answer(name):
    title = LESSONS[name].splitlines()[0]
    asked = LESSONS[name].split("\n## Exercises")[1]
    answered = ANSWERS.split(f"\n#{title}\n")[1].split("\n## ")[0]

    assert re.findall(r"^\d\.", asked, re.M) == re.findall(r"^\d\.", answered, re.M) != []


@pytest.mark.parametrize("name", ["constraints", "pronouns", "names", "relations", "metrics"])
@pytest.mark.slow
def test_lab_executes(name):
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    notebook = nbformat.read(ROOT / f"examples/labs/{name}.ipynb", as_version=4)

    nbclient.NotebookClient(notebook, timeout=120).execute()

    assert any(cell.get("outputs") for cell in notebook.cells)
