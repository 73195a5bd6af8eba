"""What other tools write and expect."""

import bz2
import gzip
import io
import json

import pytest

from corefsieve import formats

TEXT = "Ada, who left, lost her keys. She bought such keys again. Thanks! Bye."
E2E = '{"doc_key": "a", "sentences": [["Ada", "lost", "her", "keys"]], "clusters": [[[0,0],[2,2]]]}'


def texts(document):
    return [[document.text[a:b] for a, b in spans] for spans in document.cluster_ranges()]


def test_conllu_has_a_parse_with_one_root(cli):
    sentences = cli("resolve", "--text", TEXT, "-f", "conllu").out.strip().split("\n\n")
    for sentence in sentences:
        rows = [line.split("\t") for line in sentence.splitlines() if line[0] != "#"]

        assert [row[7] for row in rows if row[6] == "0"] == ["root"]
        assert all(row[3] != "_" and row[6].isdigit() for row in rows)
    assert "x_" not in "".join(sentences)


def test_e2e_keys_name_the_part(cli, tmp_path):
    rows = "nw/a 0 0 Ada - - - - - - - (0)\nnw/a 0 1 left - - - - - - - -\n"
    (tmp_path / "a.conll").write_text(f"#begin document (nw/a); part 000\n{rows}\n#end document\n")

    assert (
        json.loads(cli("convert", tmp_path / "a.conll", "--to", "e2e").out)["doc_key"] == "nw/a_0"
    )


@pytest.mark.parametrize(("suffix", "pack"), [(".gz", gzip.compress), (".bz2", bz2.compress)])
def test_packed_files_with_a_blank_first_line(cli, tmp_path, suffix, pack):
    (path := tmp_path / f"a.jsonlines{suffix}").write_bytes(pack(f"\n{E2E}\n".encode()))

    assert json.loads(cli("convert", path, "--to", "e2e").out)["clusters"] == [[[0, 0], [2, 2]]]
    assert json.loads(cli("evaluate", path, "--json").out)["conll"]["f1"] == 1


def test_convert_keeps_the_limit_on_nesting(cli, tmp_path):
    deep = "[" * 200 + "]" * 200
    (tmp_path / "a.json").write_text(f'{{"text": "a", "clusters": [], "meta": {{"x": {deep}}}}}')

    assert "nested" in cli("convert", tmp_path / "a.json", "--to", "e2e").err


def test_sacr_escapes_and_separators():
    source = '{a:note="x;\\"y\\"" Ada} left.\\n{a She} ran.\n\n*****\n\nThe end.\n'
    (document,) = formats.parse(source.splitlines(keepends=True), "sacr")
    formats.write([document], stream := io.StringIO(), "sacr")
    (again,) = formats.parse(stream.getvalue().splitlines(keepends=True), "sacr")

    assert texts(document) == texts(again) == [["Ada", "She"]]
    assert "*" not in document.text and "\\" not in document.text
    assert again.clusters[0][0].features == (("note", 'x;"y"'),)


def test_webanno_relations_between_tokens(tmp_path):
    token = "de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token"
    (tmp_path / "a.tsv").write_text(
        f"#FORMAT=WebAnno TSV 3.3\n#T_RL=webanno.custom.Coref|type|BT_{token}\n\n\n"
        "#Text=Ada lost her keys\n1-1\t0-3\tAda\t_\t_\t\n1-2\t4-8\tlost\t_\t_\t\n"
        "1-3\t9-12\ther\tcoref\t1-1\t\n1-4\t13-17\tkeys\t_\t_\t\n"
    )

    assert texts(next(formats.read(tmp_path / "a.tsv"))) == [["Ada", "her"]]


@pytest.mark.parametrize(
    ("fields", "mapping"),
    [
        ({"chains": [[[0, 3], [9, 12]]]}, "clusters=chains"),
        (
            {"clusters": [{"m": [{"a": 0, "b": 3}, {"a": 9, "b": 12}]}]},
            "Mentions=m; start=a; end=b",
        ),
    ],
)
def test_json_with_other_field_names(tmp_path, fields, mapping):
    (tmp_path / "a.jsonl").write_text(json.dumps({"Body": "Ada lost her keys.", **fields}))
    (document,) = formats.read(tmp_path, f"json:text=Body,{mapping}")

    assert texts(document) == [["Ada", "her"]]


def test_a_wrong_mapping_lists_the_fields(cli, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"body": "Ada", "chains": []}')
    run = cli("convert", tmp_path / "a.jsonl", "--from", "json:text=body", "--to", "e2e")

    assert run.status == 2 and "body, chains" in run.err


def test_tne_needs_no_script(data):
    mapping = "json:clusters=coref,mentions=members,spans=nps,start=first_char,end=last_char"
    first = next(formats.read(data / "tne/dev", mapping))

    assert texts(first)[0][0] == "Church of Scientology"


def test_gold_mentions_are_all_reported(cli, data):
    files = sorted(data.glob("ontogum/dev/*.conllu"))[:4]
    run = cli("evaluate", *files, "--mentions", "gold", "--singletons", "keep", "--json")

    assert json.loads(run.out)["mentions"]["f1"] == 1
