import json
import subprocess
import sys

import pytest

WORDS = list("abcdefghi")
KEY = [[0, 1, 2], [3, 4, 5, 6]]
RESPONSE = [[0, 1], [2, 3], [5, 6, 7, 8]]


@pytest.fixture
def jsonlines(tmp_path):
    def write(name, documents, words=WORDS):
        lines = [
            json.dumps(
                {
                    "doc_key": key,
                    "sentences": [words],
                    "clusters": [[[m, m] for m in c] for c in cs],
                }
            )
            for key, cs in documents.items()
        ]
        (path := tmp_path / f"{name}.jsonlines").write_text("\n".join(lines))
        return path

    return write


@pytest.fixture
def pair(jsonlines):
    return jsonlines("key", {"nw/a": KEY}), jsonlines("response", {"nw/a": RESPONSE})


def test_json_holds_every_metric_and_the_settings(cli, pair):
    report = json.loads(cli("score", *pair, "--json").out)

    f1s = {"mentions": 0.8, "muc": 0.4, "bcubed": 0.4545, "ceaf_m": 0.5333, "ceaf_e": 0.52}
    f1s |= {"blanc": 0.3676, "lea": 0.2778, "conll": 0.4582}
    assert {name: report[name]["f1"] for name in f1s} == pytest.approx(f1s, abs=1e-4)
    assert (report["version"], report["settings"]) == (1, {"singletons": "keep", "match": "exact"})


def test_the_tables_show_every_part(cli, pair):
    run = cli(
        "score", *pair, "--singletons", "DROP", "--all", "--errors", "--by-document", "--by-genre",
        "--intervals", "--calibration", "--baseline", pair[0], "--samples", 10,
    )  # fmt: skip

    rows = [line.split() for line in run.out.splitlines()]
    assert run.out.startswith("singletons: drop, match: exact")
    assert ["CoNLL", "45.82"] in rows and ["CoNLL", "45.82", "45.82"] in rows
    assert ["nw", "80.00", "40.00", "45.45", "52.00", "27.78", "45.82"] in rows
    assert ["CoNLL", "-54.18", "-54.18", "-54.18", "1.0000"] in rows
    assert "a b c d [e] f g h i -- belongs with [f]" in run.out


def test_documents_are_paired_by_id_and_the_unpaired_are_named(cli, jsonlines):
    key = jsonlines("key", {"a": KEY, "b": RESPONSE, "lost": KEY})
    response = jsonlines("response", {"b_0": RESPONSE, "extra": KEY, "a": KEY})

    run = cli("score", key, response, "--json")

    assert json.loads(run.out)["muc"]["recall_counts"] == [10, 15]
    assert json.loads(run.out)["muc"]["precision"] == 1
    assert "'lost' is missing" in run.err and "'extra' is not in the key" in run.err


def test_unrelated_files_are_refused(cli, jsonlines):
    run = cli("score", jsonlines("key", {"a": KEY, "b": KEY}), jsonlines("response", {"c": KEY}))

    assert (run.status, run.out) == (2, "")
    assert "response.jsonlines" in run.err


def test_differing_words_are_refused(cli, jsonlines, pair):
    run = cli("score", pair[0], jsonlines("short", {"nw/a": []}, ["a", "x"]))

    assert run.status == 2
    assert "'x'" in run.err and "short.jsonlines" in run.err


def test_empty_files_score_zero(cli, jsonlines, pair):
    empty = jsonlines("empty", {})

    for files in ((empty, empty), (pair[0], empty), (empty, pair[1])):
        run = cli("score", *files, "--json", "--errors", "--intervals", "--all")
        assert json.loads(run.out)["conll"]["f1"] == 0


def test_a_document_id_cannot_steer_the_terminal(cli, jsonlines):
    key = jsonlines("key", {"a\x1b[2J": KEY})

    assert "a [2J" in cli("score", key, key, "--by-document").out


def test_the_report_can_go_to_a_file(cli, pair, tmp_path):
    assert cli("score", *pair, "--output", tmp_path / "report").out == ""
    assert (tmp_path / "report").read_text() == cli("score", *pair).out


def test_another_systems_gap_answers(cli, data, tmp_path):
    key = data / "gap/dev/gap-validation.tsv"
    rows = [line.split("\t") for line in key.read_text().splitlines()[1:]]
    (answers := tmp_path / "answers.tsv").write_text(
        "".join(f"{r[0]}\tTRUE\tFALSE\n" for r in rows)
    )

    report = json.loads(cli("score", "--benchmark", "gap", key, answers, "--json").out)

    first, second = (sum(row[column] == "TRUE" for row in rows) for column in (6, 9))
    assert (report["precision"], report["recall"]) == (first / 454, first / (first + second))


def test_scoring_imports_neither_spacy_nor_scipy(pair):
    command = [sys.executable, "-X", "importtime", "-m", "corefsieve", "score", *pair, "--errors"]

    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr

    assert "corefsieve.metrics" in imports and "spacy" not in imports and "scipy" not in imports
