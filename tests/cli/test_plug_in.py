"""Students' sieves: on every command, in fresh workers, and marked by the folder."""

import json

import pytest
import typer

from corefsieve import Resolver, Sieve, binding_domain, c_commands
from corefsieve.cli.app import build_app
from corefsieve.cli.jobs import _model_marks
from corefsieve.cli.options import Setup
from corefsieve.evaluation.cases import Case, faults
from corefsieve.schemes import load_scheme

SIEVE = """\
import os, sys
from corefsieve import Sieve
class Nearest(Sieve):
    name = 'nearest'
    def candidates(self, anaphor, discourse):
        {}
        return discourse.recent(anaphor, 1) if anaphor.family else ()
"""
RESOLVING = "resolve rewrite chunks entities cast explain link evaluate check annotate serve"
KEY = "#begin document (a)\nAda (1)\nblamed -\nher (1)\n. -\n\n#end document\n"


def written(path, line="pass"):
    path.write_text(SIEVE.format(line))
    return path


def test_every_command_that_resolves_has_the_shared_options():
    commands = typer.main.get_command(build_app()).commands
    flags = {
        name: {flag for p in each.params for flag in p.opts} for name, each in commands.items()
    }

    for name in RESOLVING.split():
        assert flags[name] >= {"--plug-in", "--sieves", "--fast", "--model", "--scheme"}
    assert flags["adapt"] & flags["train"] >= {"--plug-in", "--fast", "--model"}


def test_fast_shortens_the_chain_behind_a_plug_in(tmp_path):
    resolver = Setup(fast=True, plug_in=written(tmp_path / "mine.py")).resolver()

    assert resolver.sieve_names == ("nearest", *Resolver(fast=True).sieve_names)


def test_adapt_fits_the_short_chain_with_a_plug_in(cli, tmp_path):
    mine, scheme = written(tmp_path / "mine.py"), tmp_path / "own.toml"
    for name in "ab":
        (tmp_path / f"{name}.conll").write_text(KEY.replace("(a)", f"({name})"))
    keys = sorted(tmp_path.glob("*.conll"))
    run = cli("adapt", *keys, "--presets", "ontonotes", "--fast", "--plug-in", mine, "-o", scheme)
    sieves = load_scheme(scheme).sieves

    assert "100.0 with the preset" in run.err
    assert sieves == ("nearest", *Resolver(fast=True).scheme.sieves)
    assert "--plug-in file that defines nearest" in scheme.read_text()
    assert "nearest" in cli("resolve", "--text", "Ada left.", "--scheme", scheme).err
    run = cli("resolve", "--text", "Ada blamed her.", "--scheme", scheme, "--plug-in", mine)
    assert run.out.startswith("[Ada]₀ blamed [her]₀")


def test_train_runs_a_plug_in(cli, tmp_path):
    pytest.importorskip("sklearn")
    mine, key = written(tmp_path / "mine.py", "1 / 0"), tmp_path / "a.conll"
    key.write_text(KEY)

    assert "line 6: ZeroDivision" in cli("train", key, "-o", tmp_path / "m", "--plug-in", mine).err


def test_only_a_job_that_uses_spacy_minds_its_version():
    assert _model_marks({"model": None}) == {}
    assert list(_model_marks({"model": "en_core_web_sm"})) == ["spaCy version"]


def test_a_plug_in_loads_in_a_fresh_worker(cli, tmp_path):
    mine = written(tmp_path / "mine.py")
    run = cli("resolve", "--text", "Ada blamed her.", "--plug-in", mine, "--fast", "--jobs", 2)

    assert run.out.startswith("[Ada]₀ blamed [her]₀")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("1 / 0", "mine.py, line 6: ZeroDivisionError"),
        ("sys.exit(0)", "mine.py, line 6: SystemExit"),
        ("return [anaphor.head]", "candidates gave a Token, not a Mention"),
        ("(", "mine.py: SyntaxError"),
    ],
)
def test_a_fault_in_a_plug_in_is_a_message(cli, tmp_path, line, message):
    mine = written(tmp_path / "mine.py", line)
    run = cli("explain", "--text", "Ada blamed her.", "--plug-in", mine, "--fast")

    assert run.status == 2
    assert message in run.err


def test_evaluate_tests_a_plug_in_against_a_baseline(cli, tmp_path):
    (tmp_path / "key.conll").write_text("".join(KEY.replace("(a)", f"({n})") for n in range(8)))
    mine = written(tmp_path / "mine.py")
    asked = "--plug-in", mine, "--sieves", "plug-in", "--fast", "--json", "--samples", 200
    report = json.loads(
        cli("evaluate", tmp_path / "key.conll", *asked, "--baseline", "default").out
    )

    assert (report["conll"]["f1"], report["baseline"]["conll"]["f1"]) == (1, 0)
    assert report["paired_test"]["conll"]["difference"] == 1
    assert report["paired_test"]["conll"]["p_value"] < 0.05


def test_a_folder_is_marked_whatever_its_files_do(cli, tmp_path):
    (tmp_path / "week.txt").write_text("{Ada|1} blamed {her|1}.\n{Tom|1} hurt {him|1}.\n")
    (folder := tmp_path / "class").mkdir()
    for name, line in (("ann", "os._exit(0)"), ("bo", "1 / 0"), ("cy", "print('hello')")):
        written(folder / f"{name}.py", f"if anaphor.family == 'he': {line}")
    run = cli("check", tmp_path / "week.txt", "--plug-in", folder, "--sieves", "plug-in", "--fast")

    assert run.status == 1
    assert [" ".join(line.split()) for line in run.out.splitlines()] == [
        "File Pass Fails Error",
        "ann.py 1 of 2 2 its process ended at sentence 2",
        "bo.py 1 of 2 2 line 6: ZeroDivisionError: division by zero",
        "cy.py 2 of 2",
    ]


def test_a_sieve_that_hangs_is_stopped(cli, tmp_path):
    (tmp_path / "week.txt").write_text("{Ada|1} blamed {her|1}.")
    written(tmp_path / "loop.py", "while True: pass")
    run = cli("check", tmp_path / "week.txt", "--plug-in", tmp_path, "--timeout", 1, "--fast")

    assert "stopped at sentence 1" in run.out


@pytest.mark.parametrize(
    ("scheme", "marked"),
    [
        ("ontonotes", "{Ann|1} is {a doctor|1}."),
        ("ontonotes", "{The clerk|1} {who|1} wrote has left."),
        ("litbank", "{The stapler|1} broke. {It|1} was old."),
    ],
)
def test_a_right_link_passes_though_the_scheme_does_not_report_it(scheme, marked):
    assert faults(Case.of(marked), Resolver(scheme)) == []


@pytest.mark.parametrize(
    ("text", "commanders", "domain"),
    [
        ("Ann said that Eve blamed her.", ["Ann", "Eve"], ["Eve"]),
        ("Ann's father blamed her.", ["Ann's father"], ["Ann's father", "Ann's"]),
        ("Ann said that Eve tried to blame her.", ["Ann", "Eve"], ["Eve"]),
        ("Ann said that Eve wants her to go.", ["Ann", "Eve"], ["Eve"]),
        ("Ann said that she left.", ["Ann"], []),
        ("Ann left. Eve blamed her.", ["Eve"], ["Eve"]),
    ],
)
def test_a_sieve_can_ask_about_the_tree(text, commanders, domain):
    answers = []

    class Asking(Sieve):
        name = "asking"

        def anaphors(self, discourse):
            tokens, pronoun = discourse.document.tokens, discourse.of_kind["pronoun"][-1]
            above = [m for m in discourse.mentions if c_commands(m, pronoun, discourse)]
            for found in (above, binding_domain(pronoun, discourse)):
                answers.append([text[tokens[m.start].start : tokens[m.end - 1].end] for m in found])
            return ()

    Resolver(sieves=[Asking()]).resolve(text)

    assert answers == [commanders, domain]


def test_explain_draws_a_tree_alone(cli):
    plain = cli("explain", "--text", "Ann left.", "--tree", "--format", "latex").out
    marked = cli("explain", "--text", "Tom hurt himself.", "--tree", "--mention", "himself").out

    assert plain.splitlines()[1] == r"\begin{forest}"
    assert "tabular" not in plain
    assert marked.startswith("Binding on the tree")
    assert "Question" not in marked
