"""A job gives back all that it was given, or says what it did not."""

import json
from pathlib import Path

import pytest

OLD, NEW = "Zoë Byron left. She was tired.", "Zoë Byron left. Zoë Byron was tired."
ROWS = b"id,text\n" + b"1,\n" * 400
BROKEN = {
    "bad.csv": ROWS + b"2,Zo\xeb\n" + b"3,\n" * 400,
    "bad.jsonl": b'{"text": ""}\n{"text": "Zo\xeb"}\n{"text": ""}\n',
}


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, data):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(data.encode() if isinstance(data, str) else data)
    return name


@pytest.mark.parametrize("name", ["bad.csv", "bad.jsonl"])
@pytest.mark.parametrize("output", ["out/{}", "out/"])
def test_half_a_file_replaces_nothing(cli, name, output):
    old = save(f"out/{name}", "old")
    run = cli("rewrite", save(name, BROKEN[name]), "-o", output.format(name))

    assert (run.status, Path(old).read_text()) == (2, "old")
    assert "--encoding" in run.err and "left as it was" in run.err
    assert list(Path("out").iterdir()) == [Path(old)]


@pytest.mark.parametrize("command", ["resolve", "link"])
def test_nor_do_half_its_results(cli, command):
    run = cli(command, save("bad.csv", BROKEN["bad.csv"]), "-o", save("old.jsonl", "old"))

    assert (run.status, Path("old.jsonl").read_text()) == (2, "old")


LINES = (
    '\ufeff{"n": NaN, "text" : "%s", "meta": 1.50, "id": null}\r\n\n'
    '{"messages": [{"role": "user", "content": "%s", "score": 1e999}]}\n'
    '{"title": "no text"}\nbroken\n{"text": "Yes"}'
)


@pytest.mark.parametrize("output", ["out.jsonl", "out.txt", "out/"])
def test_json_lines_come_back_with_only_the_text_changed(cli, output):
    run = cli("rewrite", save("in.jsonl", LINES % (OLD, OLD)), "-o", output)

    assert run.status == 2 and "2 of 5 records failed" in run.err
    assert Path(output.replace("/", "/in.jsonl")).read_bytes().decode() == LINES % (NEW, NEW)


def test_so_does_a_json_list_and_several_files_make_one(cli):
    record = json.dumps({"text": OLD, "n": 1}, ensure_ascii=False)
    cli("rewrite", save("a.json", f"[{record}]"), "-o", "b.json")
    cli("rewrite", save("a.jsonl", record), save("b.jsonl", record), "-o", "c.jsonl")

    assert Path("b.json").read_text("utf-8") == f"[{record}]".replace(OLD, NEW)
    assert Path("c.jsonl").read_text("utf-8") == f"{record}\n".replace(OLD, NEW) * 2


def test_the_edits_are_there_on_request(cli):
    cli("rewrite", save("a.jsonl", json.dumps({"text": OLD})), "-f", "json", "-o", "b.jsonl")

    assert json.loads(Path("b.jsonl").read_bytes())["edits"][0]["old"] == "She"


def test_each_file_that_a_folder_of_outputs_lacks_is_named(cli):
    others = ["in/a.png", "in/b.py", "in/.notes.txt", "in/c.xlsx", "in/d.docx"]
    for name in (*others, "in/e.txt"):
        save(name, OLD)
    save("in/empty.jsonl", "")
    run = cli("rewrite", "in", "-o", "out/")

    assert sorted(path.name for path in Path("out").iterdir()) == ["e.txt", "empty.jsonl"]
    assert [name for name in others if name not in run.err] == []


def test_records_with_one_id_get_different_chunk_ids(cli):
    lines = "".join(json.dumps({"id": id, "text": "Yes."}) + "\n" for id in (1, "1", 2, 1))
    run = cli("chunks", save("a.jsonl", lines))

    assert [json.loads(x)["id"] for x in run.out.splitlines()] == ["1#0", "1#0~2", "2#0", "1#0~3"]
    assert run.err.count("line 2: the id '1' was used before") == run.err.count("\n") == 1


@pytest.mark.parametrize("name", ["a.xlsx", "a.odt", "a.epub", "a.DOC", "a.rtf", "a.txt"])
@pytest.mark.parametrize("options", [[], ["--input-format", "text"]])
def test_other_kinds_of_file_are_refused_with_advice(cli, name, options):
    run = cli("rewrite", save(name, rb"{\rtf1 Ada left. She ran.}"), *options)

    assert (run.status, run.out) == (2, "")
    assert "convert" in run.err


@pytest.mark.parametrize("encoding", ["cp1252", "UTF-16"])
@pytest.mark.parametrize(
    ("name", "form"),
    [("a.txt", "%s"), ("a.csv", "text\r\n%s\r\n" + "x\r\n" * 250), ("a.html", "<p>%s")],
)
def test_a_file_keeps_the_encoding_that_is_named(cli, encoding, name, form):
    save(name, (form % OLD).encode(encoding))
    cli("rewrite", name, "--encoding", encoding, "-o", "out")

    assert Path("out").read_bytes() == (form % NEW).encode(encoding)
    assert NEW in cli("rewrite", name, "--encoding", encoding).out


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [("latn1", "unknown encoding"), ("hex", "unknown"), ("ascii", "not ascii")],
)
def test_a_wrong_encoding_is_named(cli, encoding, cause):
    run = cli("resolve", save("a.txt", OLD), "--encoding", encoding)

    assert run.status == 2 and cause in run.err
