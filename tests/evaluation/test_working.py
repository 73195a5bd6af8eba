"""How a replacement is judged on the working texts, and what their labels hold."""

import json
from pathlib import Path

import corefsieve
from corefsieve.evaluation.labelled import Labelled
from corefsieve.evaluation.working import report_of, verdicts_on
from corefsieve.views.rewrite.names import Names
from corefsieve.views.rewrite.rewriter import Rewriter

TEXT = "Tom met Sam. He left. Ada ran. She won. It rained."


def test_replacements_are_judged_by_the_labels():
    entities = [([(13, 15)], [(8, 11)]), ([(31, 34)], [(22, 25)])]
    labelled = Labelled("dev/news/a.txt", TEXT, entities, [(40, 42)])
    rewriter = Rewriter(Names(corefsieve.resolve(TEXT).resolution), {"threshold": 0})

    assert report_of(list(verdicts_on(labelled, rewriter)))["pronouns"]["all"] == {
        "labelled": 3, "nameable": 2, "replacements": 2, "right": 0.5, "replaced": 1,
    }  # fmt: skip


def test_the_labels_hold_offsets_and_no_text():
    for path in (Path(__file__).parents[2] / "benchmarks/labels").glob("working*.jsonl"):
        for record in map(json.loads, path.read_text("utf-8").splitlines()):
            spans = [s for each in record["entities"] for s in each["pronouns"] + each["names"]]

            assert all(isinstance(offset, int) for span in spans for offset in span)


def test_other_texts_are_refused(cli, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)

    assert "none of the working texts" in cli("evaluate", "--benchmark", "working", tmp_path).err


def test_wide_pieces_carry_their_own_labels(cli, tmp_path):
    entities = [{"pronouns": [[31, 34]], "names": [[22, 25]]}]
    record = {"id": "a", "text": TEXT, "entities": entities, "none": [[40, 42]]}
    (tmp_path / "news.jsonl").write_text(f"\ufeff{json.dumps(record)}\r\n\r\n", "utf-8")
    report = json.loads(cli("evaluate", "--benchmark", "wide", tmp_path, "--json").out)

    assert report["genres"]["news"] == {
        "labelled": 2, "nameable": 1, "replacements": 1, "right": 1, "replaced": 1,
    }  # fmt: skip


def test_a_piece_without_labels_is_refused_by_its_line(cli, tmp_path):
    (tmp_path / "news.jsonl").write_text('\n{"id": "a", "text": "Ada ran."}')

    assert "line 2: 'entities' is missing" in cli("evaluate", "--benchmark", "wide", tmp_path).err


def test_a_label_that_is_on_no_pronoun_is_refused(cli, tmp_path):
    record = {"id": "a", "text": TEXT, "entities": [], "none": [[0, 3]]}
    (tmp_path / "news.jsonl").write_text(json.dumps(record))

    assert "0-3 are 'Tom', and not" in cli("evaluate", "--benchmark", "wide", tmp_path).err
