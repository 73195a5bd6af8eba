import csv
import io
import json

import pytest

from corefsieve.views.rewrite.edits import Rewriting

TEXT = "Margaret repaired her bicycle."


def test_text_from_the_command_line(cli):
    assert cli("rewrite", "--text", TEXT) == (0, "Margaret repaired Margaret's bicycle.\n", "")


def test_every_other_byte_of_a_file_stays(cli, tmp_path):
    source, target = tmp_path / "in.txt", tmp_path / "out.txt"
    source.write_bytes("Margaret  repaired\r\nher bicycle.\u00a0\r\n\r\n\tEnd".encode())

    assert cli("rewrite", source, "--output", target).status == 0
    assert target.read_bytes() == source.read_bytes().replace(b"her", b"Margaret's")


def test_several_files_get_titles(cli, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    (tmp_path / "b.txt").write_text("Thanks\n")

    assert cli("rewrite", tmp_path).out == (
        f"==> {tmp_path}/a.txt <==\nMargaret repaired Margaret's bicycle.\n\n"
        f"==> {tmp_path}/b.txt <==\nThanks\n\n"
    )


def test_json_lines_keep_their_fields_and_can_be_undone(cli, tmp_path):
    source = tmp_path / "in.jsonl"
    source.write_text(json.dumps({"id": 7, "text": TEXT, "year": 1999}))

    record = json.loads(cli("rewrite", source, "--format", "json").out)

    assert (record["id"], record["meta"]) == (7, {"year": 1999})
    assert record["text"] == "Margaret repaired Margaret's bicycle."
    assert Rewriting.from_dict(record).undo() == TEXT


@pytest.mark.parametrize(
    ("options", "middle"),
    [
        (["--annotate"], "her [Margaret]"),
        (["--name", "margaret=Mrs. Shaw"], "Mrs. Shaw's"),
        (["--only", "Tom", "--only", "Margaret"], "Margaret's"),
        (["--only", "Tom"], "her"),
        (["--kinds", "surnames,descriptions"], "her"),
        (["--threshold", "1"], "her"),
    ],
)
def test_options(cli, options, middle):
    assert cli("rewrite", "--text", TEXT, *options).out == f"Margaret repaired {middle} bicycle.\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["rewrite", "--text", TEXT, "--kinds", "verbs"], "unknown kind of mention 'verbs'"),
        (["rewrite", "--text", TEXT, "--name", "Ada"], "NAME=NEW"),
        (["rewrite", "--text", TEXT, "--threshold", "60"], "from 0 to 1"),
        (["rewrite", "absent.txt"], "absent.txt"),
        (["entities", "--text", TEXT, "--format", "xml"], "unknown format 'xml'"),
        (["entities", "absent.txt"], "absent.txt"),
    ],
)
def test_bad_input_gets_one_message(cli, arguments, cause):
    status, out, err = cli(*arguments)

    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_entity_table_as_csv_has_one_header(cli, tmp_path):
    source = tmp_path / "in.jsonl"
    source.write_text("\n".join(json.dumps({"id": id, "text": TEXT}) for id in ("a", "=b")))

    rows = list(csv.DictReader(io.StringIO(cli("entities", source).out)))

    assert [(row["document"], row["name"], row["count"]) for row in rows] == [
        ("a", "Margaret", "2"),
        ("'=b", "Margaret", "2"),
    ]


def test_entity_table_as_json_of_version_1(cli, tmp_path):
    cli("entities", "--text", TEXT, "--output", tmp_path / "table.json")

    assert json.loads((tmp_path / "table.json").read_text()) == {
        "version": 1, "id": "text", "meta": {},
        "entities": [{"id": 0, "name": "Margaret", "aliases": [], "type": "person",
                      "pronouns": ["her"], "count": 2, "quotations": [],
                      "offsets": [[0, 8], [18, 21]]}],
    }  # fmt: skip
