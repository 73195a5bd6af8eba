import io
import json
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[1] / "formats" / "samples"
SAMPLE = SAMPLES / "keys.json"


def test_results_go_to_standard_output_and_losses_to_standard_error(cli):
    run = cli("convert", SAMPLE, "--format", "e2e")

    assert json.loads(run.out)["clusters"] == [[[0, 0], [2, 2]], [[2, 3], [7, 7]]]
    assert "e2e cannot hold relations (split-antecedent); 1 left out" in run.err
    assert "not carried into e2e: entity types, mention heads" in run.err


@pytest.mark.parametrize("suffix", [".conll", ".conllu", ".jsonlines", ".ann", ".tsv", ".sacr"])
def test_the_extension_chooses_the_format(cli, tmp_path, suffix):
    output = tmp_path / f"keys{suffix}"

    assert cli("convert", SAMPLE, "-o", output).status == 0
    assert output.read_text() == SAMPLE.with_suffix(suffix).read_text()


def test_a_folder_gets_a_file_a_document_whatever_their_ids(cli, tmp_path):
    line = json.dumps({"doc_key": "../a/b", "sentences": [["Ada"]]})
    (tmp_path / "in.jsonlines").write_text(f"{line}\n{line}\n")
    cli("convert", tmp_path / "in.jsonlines", "--format", "brat", "-o", tmp_path / "out")

    names = sorted(file.name for file in (tmp_path / "out").iterdir())
    assert names == ["_a_b-2.ann", "_a_b-2.txt", "_a_b.ann", "_a_b.txt"]


def test_standard_input(cli, monkeypatch):
    content = (SAMPLES / "keys.conllu").read_bytes()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))

    assert "{e1:" in cli("convert", "-", "--to", "sacr").out


REFUSED = {
    "no format": ([SAMPLE], "name the format"),
    "only read": ([SAMPLE, "--format", "mmax2"], "read but not written"),
    "brat in a stream": ([SAMPLE, "--format", "brat"], "two files"),
    "two in one": ([SAMPLE, SAMPLE, "--format", "sacr"], "holds one document"),
    "missing": (["absent.conll", "--format", "json"], "absent.conll: No such file"),
    "wrong format": ([SAMPLE, "--from", "conllu", "--format", "json"], "line 1: expected 10"),
}


@pytest.mark.parametrize(("arguments", "message"), REFUSED.values(), ids=REFUSED)
def test_refusals(cli, arguments, message):
    run = cli("convert", *arguments)

    assert run.status == 2 and message in run.err


def test_a_failure_leaves_the_output_as_it_was(cli, tmp_path):
    (tmp_path / "out.conll").write_text("old")

    assert cli("convert", SAMPLE, "absent.json", "-o", tmp_path / "out.conll").status == 2
    assert (tmp_path / "out.conll").read_text() == "old"


def test_brat_does_not_replace_an_unrelated_text(cli, tmp_path):
    (tmp_path / "a.txt").write_text("mine")

    assert cli("convert", SAMPLE, "-o", tmp_path / "a.ann").status == 2
    assert (tmp_path / "a.txt").read_text() == "mine"


def test_a_result_is_converted_to_itself(cli, tmp_path):
    text = "The poet Ada Byron ran. She won."
    cli("resolve", "--text", text, "--output", path := tmp_path / "a.json")

    assert json.loads(cli("convert", path, "--format", "json").out) == json.loads(path.read_text())


def test_an_input_without_a_document_is_named(cli, tmp_path):
    (empty := tmp_path / "empty.conll").touch()
    run = cli("convert", empty, SAMPLE, "--format", "e2e")

    assert f"{empty}: holds no annotated document" in run.err
    assert f"{SAMPLE}: holds no" not in run.err
    assert len(run.out.splitlines()) == 1
