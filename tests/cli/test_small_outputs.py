import gzip
import json

import pytest

TEXT = "Ada lost her keys."


def test_fields_can_be_left_out(cli, tmp_path):
    cli("resolve", "--text", TEXT, "--omit", "text,mentions.head", "-o", tmp_path / "a.jsonl.gz")
    record = json.loads(gzip.decompress((tmp_path / "a.jsonl.gz").read_bytes()))

    assert "text" not in record
    assert {"start", "end"} <= record["clusters"][0]["mentions"][0].keys() - {"head"}
    assert "head" not in record["clusters"][0]["mentions"][0]
    assert cli("resolve", "--text", TEXT, "--omit", "txet", "-f", "json").status == 2


def test_parquet_holds_what_json_does(cli, tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    (tmp_path / "a.jsonl").write_text(json.dumps({"id": 1, "text": TEXT, "tags": ["x"]}))
    cli("resolve", tmp_path / "a.jsonl", "-o", tmp_path / "a.parquet")
    (row,) = parquet.read_table(tmp_path / "a.parquet").to_pylist()

    assert (row["id"], row["text"], json.loads(row["meta"])) == ("1", TEXT, {"tags": ["x"]})
    assert [mention["text"] for mention in row["clusters"][0]["mentions"]] == ["Ada", "her"]
