import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefsieve.sources.tables import read_table

TABLES = {
    "plain.csv": 'id,review\n1,Ada left. She was tired.\n2,She came back.\n',
    "a.CSV": '\ufeffid;Review\r\n1;"Ada left;\r\nsadly. She was tired."\r\n;\r\n2;She came.\r\n',
    "title.csv": 'Export of May\n\nid,review\n\n1,"Ada left. She was tired, a ""bit""."\n\n',
    "tabs.tsv": 'review\tid\nAda left. She was tired.\t1\n"No" she said\t2',
    "a.json": '[\n {"review": "Ada left. She was tired.", "n": 1.50},\n {"review": "She"}\n]',
}  # fmt: skip


@pytest.mark.parametrize("name", TABLES)
def test_the_same_table_comes_back(cli, tmp_path, name):
    (tmp_path / name).write_bytes(TABLES[name].encode())
    run = cli("rewrite", tmp_path / name, "--text-field", "review", "-o", tmp_path / "out.txt")

    assert run.status == 0
    assert (tmp_path / "out.txt").read_bytes().decode() == TABLES[name].replace(
        "She was", "Ada was"
    )


@pytest.mark.parametrize("name", TABLES)
def test_an_unclear_column_lists_the_columns(cli, tmp_path, name):
    (tmp_path / name).write_bytes(TABLES[name].encode())
    run = cli("resolve", tmp_path / name)

    assert run.status == 2
    assert "review" in run.err.lower() and "--text-field" in run.err


def test_each_row_is_a_document_with_its_other_cells(cli, tmp_path):
    (tmp_path / "a.csv").write_text("id,text,stars\nx,Ada left.,5\ny,She came.,1\n")
    rows = list(map(json.loads, cli("resolve", tmp_path / "a.csv", "-f", "json").out.splitlines()))

    assert [(r["id"], r["meta"], r["clusters"]) for r in rows] == [
        ("x", {"stars": "5"}, []),
        ("y", {"stars": "1"}, []),
    ]


def test_a_broken_row_is_named_and_kept(cli, tmp_path):
    table = "id,text\n1,too,many\n2,Ada left. She was tired.\n"
    (tmp_path / "a.csv").write_text(table)
    run = cli("rewrite", tmp_path / "a.csv")

    assert run.out == table.replace("She was", "Ada was")
    assert run.status != 0 and "3 cells under 2 names" in run.err


def test_a_name_does_not_make_a_formula(cli, tmp_path):
    (tmp_path / "a.csv").write_text('text\n"When she left, Ada smiled."\n"Ada left. She ran."\n')
    out = cli("rewrite", tmp_path / "a.csv", "--name", "Ada==1+1").out

    assert not any(row[0].startswith("=") for row in csv.reader(io.StringIO(out)))


CELLS = st.text('ab ,;"\n', max_size=6).map(lambda cell: f"x{cell}")


@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=4), st.sampled_from(",;"), CELLS)
def test_what_csv_writes_is_read_and_written_back(rows, delimiter, new):
    csv.writer(stream := io.StringIO(), delimiter=delimiter).writerows([("n", "text"), *rows])
    entries = list(read_table(io.StringIO(stream.getvalue(), newline=""), "text", "t", False))
    changed = io.StringIO("".join(entry.row.holding(new) for entry in entries), newline="")

    assert [entry.text for entry in entries] == [text for _, text in rows]
    assert "".join(entry.row.original for entry in entries) == stream.getvalue()
    assert list(csv.reader(changed, delimiter=delimiter))[1:] == [[n, new] for n, _ in rows]


def test_a_folder_is_rewritten_to_a_folder(cli, tmp_path):
    (tmp_path / "in/deep").mkdir(parents=True)
    files = {"a.txt": "Ada left. She ran.", "deep/b.html": "<p>Ada left. She ran.</p>"}
    for name, text in files.items():
        (tmp_path / "in" / name).write_text(text)
    cli("rewrite", tmp_path / "in", "-o", f"{tmp_path}/out/")

    for name, text in files.items():
        assert (tmp_path / "out" / name).read_text() == text.replace("She", "Ada")
    assert cli("rewrite", tmp_path / "in", "-o", tmp_path / "in").status == 2


@pytest.mark.parametrize(
    "table",
    [
        ",type,text\n0,image,Tom ran.\n1,text,Ann ran.\n2,image,Bob ran.\n",
        ",text\n0,Tom ran.\n1,text\n2,Bob ran.\n",
        "Text,,\n,,text\na,b,Tom ran.\ntext,b,c\na,b,Bob ran.\n",
    ],
)
def test_a_header_may_have_blank_cells(table):
    texts = [entry.text for entry in read_table(io.StringIO(table), "text", "t", False)]

    assert (len(texts), texts[0], texts[2]) == (3, "Tom ran.", "Bob ran.")


def test_a_row_of_data_is_no_header(cli, tmp_path):
    (tmp_path / "a.csv").write_text(",type,body\n0,image,Tom ran.\n1,text,Ann ran.\n2,x,Bob ran.\n")

    assert "no column 'text' (found '', 'type', 'body')" in cli("resolve", tmp_path / "a.csv").err
