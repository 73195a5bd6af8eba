"""No command writes over what it reads, or writes one format under another's name."""

import gzip
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

FLEET = Path(__file__).resolve().parents[2] / "examples" / "fleet"


@pytest.fixture
def folder(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(FLEET, "fleet")
    cli("convert", "fleet", "-o", "gold.conllu")
    cli("convert", "fleet", "--to", "conllu", "-o", "many/")
    Path("house.toml").write_text('version = 1\nextends = "gum"\n')
    Path("child.toml").write_text('version = 1\nextends = "house.toml"\n')
    Path("notes").mkdir()
    Path("notes/a.txt").write_text("Ada lost her keys.")
    Path("notes/linked.conllu").symlink_to("../gold.conllu")
    Path("shortcut").symlink_to("notes")
    Path("twin.txt").hardlink_to("notes/a.txt")
    Path("empty.conllu").touch()
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "evaluate gold.conllu -o gold.conllu",
        "evaluate many -o many/monday.conllu",
        "evaluate fleet -o fleet/monday.txt",
        "score many gold.conllu -o ./gold.conllu",
        "explain fleet/monday.txt -o fleet/monday.txt",
        "adapt gold.conllu -o gold.conllu",
        "adapt gold.conllu --presets house.toml -o house.toml",
        "scheme house.toml -o house.toml",
        "convert gold.conllu --to e2e -o gold.conllu",
        "convert many --to conllu -o many/",
        "resolve gold.conllu -o gold.conllu",
        "rewrite notes -o notes/a.txt",
        "rewrite notes/*.txt -o shortcut/a.txt",
        "entities shortcut -o notes/a.txt",
        "link notes -o notes/a.txt",
        "resolve notes/a.txt -o twin.txt",
        "resolve notes -o gold.conllu",
        "score notes gold.conllu -o gold.conllu",
        "evaluate notes -o gold.conllu",
        "evaluate fleet/monday.ann -o fleet/monday.txt",
        "resolve notes --scheme house.toml -o house.toml",
        "scheme child.toml -o house.toml",
        "resolve gold.conllu --model notes -o notes/a.txt",
    ],
)
def test_an_input_is_not_written_over(cli, folder, command):
    before = contents(folder)

    run = cli(*command.split())

    assert (run.status, "is both an input and the output" in run.err) == (2, True)
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("explain fleet/monday.txt -o why.pdf", "cannot write .pdf files"),
        ("entities fleet/monday.txt -o table.xlsx", "the formats are csv, json"),
        ("resolve fleet/monday.txt -o clusters.csv", "cannot write .csv files"),
        ("resolve fleet/monday.txt -o new/", "names a folder"),
        ("score gold.conllu gold.conllu --format json", "use --json"),
        ("evaluate empty.conllu", "holds no annotated document"),
        ("resolve --text Hello --disable gendr", "did you mean 'gender-agrees'"),
    ],
)
def test_a_mistaken_request_is_named(cli, folder, command, message):
    run = cli(*command.split())

    assert (run.status, message in run.err) == (2, True), run.err


def test_a_text_given_as_a_file_name_points_to_the_option(cli):
    assert "use --text" in cli("resolve", "Ada lost her keys.").err


def test_a_report_in_the_input_folder_can_be_written_again(cli, folder):
    for _ in range(2):
        assert cli("score", "many", "many", "-o", "many/report.txt").status == 0


def test_a_report_named_json_is_json(cli, folder):
    cli("score", "gold.conllu", "gold.conllu", "-o", "report.json")

    assert json.loads(Path("report.json").read_text())["conll"]["f1"] == 1


def test_an_empty_key_is_pointed_out(cli, folder):
    run = cli("score", "empty.conllu", "empty.conllu")

    assert (run.status, "holds no annotated document" in run.err) == (0, True)


def run_apart(command, **streams):
    program = (
        f"import sys; sys.path.insert(0, {str(FLEET.parents[1])!r}); import corefsieve.cli.app"
    )
    return subprocess.run(
        [sys.executable, "-c", f"{program} as app; app.main()", *command.split()],
        stderr=subprocess.PIPE, text=True, **streams,
    )  # fmt: skip


def test_standard_input_is_not_written_over(folder):
    with open("notes/a.txt") as text:
        run = run_apart("rewrite -o notes/a.txt", stdin=text)

    assert (run.returncode, "is both an input and the output" in run.stderr) == (2, True)


full_disk = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
WRITERS = ["scheme", "convert gold.conllu --to e2e", "score gold.conllu gold.conllu"]


@full_disk
@pytest.mark.parametrize("command", [*WRITERS, "explain notes/a.txt", "link notes/a.txt"])
def test_a_full_disk_is_named(cli, folder, command):
    run = cli(*command.split(), "-o", "/dev/full")

    assert run.status == 2
    assert run.err.endswith("corefsieve: /dev/full: cannot write: No space left on device\n")


@full_disk
@pytest.mark.parametrize("command", [*WRITERS[1:], "--version"])
def test_a_full_disk_behind_standard_output_is_named(folder, command):
    with open("/dev/full", "w") as full:
        run = run_apart(command, stdout=full)

    assert run.returncode == 2
    assert run.stderr.endswith("standard output: cannot write: No space left on device\n")


@pytest.mark.parametrize("command", ["resolve", "explain"])
def test_running_out_of_memory_is_named(cli, monkeypatch, command):
    def exhaust(*_):
        raise MemoryError

    monkeypatch.setattr("corefsieve.syntax.parser.Parser.parse", exhaust)

    run = cli(command, "--text", "Ada left.")

    assert (run.status, "ran out of memory" in run.err) == (2, True)


def test_an_output_named_as_compressed_is_compressed(cli, folder):
    cli("convert", "gold.conllu", "--to", "conllu", "-o", "copy.conllu.gz")

    assert gzip.decompress(Path("copy.conllu.gz").read_bytes()) == Path("gold.conllu").read_bytes()
