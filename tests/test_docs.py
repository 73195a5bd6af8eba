"""The manual's links lead somewhere, its programs print what it says, and its guides run."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import corefsieve
from corefsieve.constraints.registry import CONSTRAINTS

ROOT = Path(__file__).resolve().parents[1]
PAGES = {
    str(path.relative_to(ROOT)): path.read_text("utf-8")
    for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
}
PROGRAM = re.compile(r"```python\n((?:(?!```).)*)```\s*```text\n(.*?)```", re.DOTALL)
WALKED = ["guide-deploying", "guide-adapting", "guide-teaching", "explain", "schemes", "linking"]


def anchors(page):
    titles = re.findall(r"^#+ (.*)$", page, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", PAGES[name], flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        path = (ROOT / name).parent / target if target else ROOT / name

        assert path.exists(), target
        assert not anchor or anchor in anchors(path.read_text("utf-8")), f"{target}#{anchor}"


@pytest.mark.parametrize(
    ("program", "output"),
    [
        pytest.param(*shown, id=f"{name}-{number}")
        for name, page in PAGES.items()
        for number, shown in enumerate(PROGRAM.findall(page))
    ],
)
def test_programs_print_what_their_page_says(program, output, capsys):
    exec(program, {"corefsieve": corefsieve})

    assert capsys.readouterr().out == output


@pytest.mark.parametrize("name", WALKED)
def test_commands_run(cli, tmp_path, monkeypatch, name):
    page = PAGES[f"docs/{name}.md"]
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for file, content in re.findall(r"Save this as `(.*)`:\n\n```toml\n([^`]*)```", page):
        Path(file).write_text(content, "utf-8")
    runs = [cli(*shlex.split(line)) for line in re.findall(r"^corefsieve (.*)$", page, re.M)]

    assert runs
    assert [run.err for run in runs if run.status] == []
    if name == "guide-adapting":
        before, after = map(float, re.findall(r"(\d+\.\d) (?:with|adapted)", runs[2].err))
        assert after > before + 20
        assert "a tanker | it" in runs[3].out
        assert "pilot" not in runs[3].out.split("\n\n")[1]
        assert "the Osprey | its | The tanker" in runs[-1].out


def test_every_sieve_and_constraint_is_described():
    names = [*corefsieve.Resolver().sieve_names, *CONSTRAINTS]

    assert [name for name in names if f"| `{name}` |" not in PAGES["docs/sieves.md"]] == []
