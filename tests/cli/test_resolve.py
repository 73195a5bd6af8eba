import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from corefsieve import formats
from tests.corpus.stand_ins import wait_for

ROOT = Path(__file__).parents[2]
TEXT = "Ada lost her keys."
STORY = (
    "Mary Somerville met Charles Babbage in London. She admired his engine, and he showed it to "
    'her friends. "I built it myself," Babbage said. The engine was never finished. '
)
CONLLU = """# newdoc id = d
1\tTom\t_\tPROPN\tNNP\t_\t2\tnsubj\t_\t_
2\thurt\t_\tVERB\tVBD\t_\t0\troot\t_\t_
3\thimself\t_\tPRON\tPRP\t_\t2\tobj\t_\t_

"""


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save_lines(name, *records):
    Path(name).write_text("".join(json.dumps(record) + "\n" for record in records))
    return name


def phrases(line):
    return [[m["text"] for m in cluster["mentions"]] for cluster in json.loads(line)["clusters"]]


def start(*arguments, seed="0"):
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONHASHSEED": seed}
    command = [sys.executable, "-m", "corefsieve", "resolve", *arguments]
    return subprocess.Popen(command, env=environment)


def test_readable_view_is_the_default(cli):
    assert cli("resolve", "--text", TEXT) == (
        0,
        "[Ada]₀ lost [her]₀ keys.\n\n0  Ada (person): Ada | her\n",
        "",
    )


def test_several_documents_are_titled(cli):
    for name in ("b.txt", "a.txt"):
        Path(name).write_text(TEXT)

    assert re.findall("== (.*) ==", cli("resolve", ".").out) == ["a.txt", "b.txt"]


def test_empty_standard_input_gives_an_empty_result(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))
    run = cli("resolve", "--format", "json")

    assert (run.status, phrases(run.out)) == (0, [])


def test_json_keeps_id_and_fields_on_one_line(cli):
    meta = {"tags": ["é", "\u2028\x9b\ud800"]}
    save_lines("a.jsonl", {"id": 7, "body": TEXT, **meta})
    (line,) = cli("resolve", "a.jsonl", "--text-field", "body", "-f", "JSON").out.splitlines()

    assert (json.loads(line)["id"], json.loads(line)["meta"]) == (7, meta)
    assert phrases(line) == [["Ada", "her"]]


def test_given_tokens_come_back_with_predicted_clusters(cli):
    record = {"doc_key": "k", "sentences": [["Tom", "hurt", "himself", "e-mailing."]]}
    save_lines("a.jsonlines", record | {"clusters": [[[1, 1], [3, 3]]]})
    written = json.loads(cli("resolve", "a.jsonlines", "--format", "e2e").out)

    assert written.items() >= (record | {"clusters": [[[0, 0], [2, 2]]]}).items()


@pytest.mark.parametrize("output", ["out.json", "out.jsonlines", "out.conll", "out.conllu"])
def test_extension_chooses_a_format_that_reads_back(cli, output):
    save_lines("a.jsonl", {"id": "a", "text": TEXT}, {"id": "b", "text": TEXT})

    assert cli("resolve", "a.jsonl", "--output", output) == (0, "", "")
    assert [
        (document.id, [[document.words[s.start].text for s in c] for c in document.clusters])
        for document in formats.read(output)
    ] == [("a", [["Ada", "her"]]), ("b", [["Ada", "her"]])]


def test_conllu_entities_are_numbered_through_the_file(cli):
    save_lines("a.jsonl", {"text": TEXT}, {"text": TEXT})
    written = cli("resolve", "a.jsonl", "--format", "conllu").out

    assert re.findall(r"\((e\d+)", written) == ["e1", "e1", "e2", "e2"]


def test_gold_syntax(cli):
    Path("a.conllu").write_text(CONLLU)

    assert phrases(cli("resolve", "a.conllu", "--syntax", "gold", "-f", "json").out) == [
        ["Tom", "himself"]
    ]


@pytest.mark.parametrize("option", [["--sieves", "acronym"], ["--min-confidence", "1"]])
def test_options_reach_the_resolver(cli, option):
    assert phrases(cli("resolve", "--text", TEXT, "-f", "json", *option).out) == []


MISTAKES = {
    "missing file": (["gone.txt"], "gone.txt: No such file"),
    "binary file": (["binary.txt"], "binary.txt: a binary file"),
    "escape in a name": (["\x1b[2J.txt"], "\\x1b[2J.txt"),
    "unknown sieve": (["--text", TEXT, "--sieves", "acronim"], "unknown sieve 'acronim'"),
    "unknown format": (["--text", TEXT, "--format", "xml"], "unknown format 'xml'"),
    "gold syntax of plain text": (["--text", TEXT, "--syntax", "gold"], "no syntax of its own"),
    "output in no folder": (["--text", TEXT, "-o", "gone/out"], "gone/out: cannot write"),
    "output is a folder": (["--text", TEXT, "-o", "."], "is a folder"),
}


@pytest.mark.parametrize(("arguments", "cause"), MISTAKES.values(), ids=MISTAKES)
def test_mistake_gets_one_message(cli, arguments, cause):
    Path("binary.txt").write_bytes(b"\0\1")
    status, out, err = cli("resolve", *arguments)

    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_broken_line_does_not_stop_the_job(cli):
    Path("a.jsonl").write_text('{"text": "One."}\n{"text": \n{"text": "Two."}\n')
    status, out, err = cli("resolve", "a.jsonl", "--format", "json")

    assert [json.loads(line)["text"] for line in out.splitlines()] == ["One.", "Two."]
    assert (status, err.count("\n")) == (2, 1)
    assert "a.jsonl, line 2: broken JSON" in err


def test_resume_notices_a_changed_option_but_not_the_number_of_workers(cli):
    job = ["resolve", save_lines("a.jsonl", {"text": TEXT}), "-o", "out.jsonl", "--resume"]

    assert [cli(*job).status, cli(*job, "--jobs", "2", "--format", "json").status] == [0, 0]
    assert "the option --fast" in cli(*job, "--fast").err


@pytest.mark.slow
def test_killed_job_resumes_to_the_same_bytes_with_other_workers_and_hash_seed(cli):
    save_lines("a.jsonl", *({"text": STORY * (1 + n % 7)} for n in range(150)))
    cli("resolve", "a.jsonl", "-o", "whole.jsonl")
    with start("a.jsonl", "-o", "out.jsonl", seed="1") as first:
        try:
            wait_for(Path("out.jsonl.resume").exists)
        finally:
            first.kill()
    assert not Path("out.jsonl").exists()

    assert start("a.jsonl", "-o", "out.jsonl", "--resume", "--jobs", "2", seed="2").wait() == 0
    assert Path("out.jsonl").read_bytes() == Path("whole.jsonl").read_bytes()


def test_progress_bar_shows_on_a_terminal(cli, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    run = cli("resolve", save_lines("a.jsonl", {"text": TEXT}, {"text": TEXT}), "-f", "json")

    assert "2 records" in run.err
    assert [phrases(line) for line in run.out.splitlines()] == [[["Ada", "her"]]] * 2
