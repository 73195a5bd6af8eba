"""No command writes over what it reads, or writes one format under another's name."""

import json
import shutil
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
