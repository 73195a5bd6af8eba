"""What is made from a file is no more readable than that file."""

import os
import stat

import pytest

import corefsieve
from corefsieve import files
from corefsieve.corpus import Inputs, Job

TEXT = "Ada repaired her bicycle."


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = os.umask(0o022)
    yield
    os.umask(before)


def made(name, mode, text=TEXT):
    files.write_text(name, text)
    os.chmod(name, mode)
    return name


def mode_of(name):
    return stat.S_IMODE(os.stat(name).st_mode)


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o644])
@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("resolve", "o.json"), ("rewrite", "o.txt.gz"), ("chunks", "o.jsonl"), ("link", "o.csv"),
        ("entities", "o.csv"), ("cast", "o.html"), ("explain", "o.html"), ("resolve", "o.parquet"),
    ],
)  # fmt: skip
def test_an_output_takes_the_mode_of_its_input(cli, command, output, mode):
    if output.endswith("parquet"):
        pytest.importorskip("pyarrow")

    assert cli(command, made("a.txt", mode), "-o", output).status == 0
    assert mode_of(output) == mode


def test_a_converted_file_too(cli):
    cli("convert", made("a.sacr", 0o400, "{C1 Ada} lost {C1 her} keys."), "-o", "b.ann")

    assert mode_of("b.ann") == mode_of("b.txt") == 0o600


@pytest.mark.parametrize(("source", "earlier"), [(0o600, 0o666), (0o644, 0o600)])
@pytest.mark.parametrize("command", ["rewrite", "explain"])
def test_an_earlier_output_is_never_opened_up(cli, command, source, earlier):
    cli(command, made("a.txt", source), "-o", made("b.txt", earlier))

    assert mode_of("b.txt") == 0o600


def test_each_file_of_a_folder_has_its_own_mode(cli):
    os.mkdir("in")
    made("in/a.txt", 0o600), made("in/b.txt", 0o644)
    cli("rewrite", "in", "-o", "out/")
    cli("rewrite", "in", "-o", "all.txt")

    assert list(map(mode_of, ["out/a.txt", "out/b.txt", "all.txt"])) == [0o600, 0o644, 0o600]


def test_the_draft_and_the_state_of_a_job_are_private():
    seen = []

    def look(_):
        seen.extend(map(mode_of, ["out.partial", "out.resume"]))

    job = Job(corefsieve.Resolver(), lambda result, record: result.text)
    job.write(Inputs([made("a.txt", 0o600)]), "out", resume=True, progress=look)

    assert seen == [0o600, 0o600]
    assert mode_of("out") == mode_of("out.resume") == 0o600


def test_a_caller_names_the_sources():
    files.write_text("labels", "x", [made("a.txt", 0o600)])
    files.write_text("other", "x")

    assert (mode_of("labels"), mode_of("other")) == (0o600, 0o644)
