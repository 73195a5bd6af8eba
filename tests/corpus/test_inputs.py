import bz2
import gzip
import io
import json
import lzma
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefsieve import files
from corefsieve.corpus.inputs import Inputs
from corefsieve.corpus.records import Failure
from corefsieve.errors import SettingError

GOOD = b'{"id": "a", "text": "One.", "year": 1843}\n'
CONLL = b"#begin document (d); part 000\nd 0 0 Hi - * - - - - * (0)\n\n#end document\n"
TOKENS = b'{"doc_key": "k", "sentences": [["Hi", "there"]], "clusters": [[[0, 0]]]}\n'


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, data):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(data)
    return name


def seen(*names, **settings):
    records = Inputs(names, **settings)
    return [r.message if isinstance(r, Failure) else (r.id, r.text) for r in records]


def piped(data):
    return SimpleNamespace(buffer=io.BytesIO(data))


def test_other_fields_become_meta():
    (record,) = Inputs(
        [save("a.jsonl", b'{"id": 7, "body": "Hi.", "text": NaN}')], text_field="body"
    )

    assert (record.id, record.text, record.meta, record.line) == (7, "Hi.", {"text": None}, 1)


@pytest.mark.parametrize("number", [b"NaN", b"-Infinity", b"1e999", b"-1E+999"])
def test_number_that_json_cannot_give_back_becomes_null(number):
    (record,) = Inputs([save("a.jsonl", b'{"text": "Hi.", "a": [{"b": %s}, 1.5]}' % number)])

    assert record.meta == {"a": [{"b": None}, 1.5]}


def test_record_without_id_is_named_by_its_place():
    assert seen(save("a.jsonl", b'\n{"text": "Hi."}')) == [("a.jsonl:2", "Hi.")]


SAVED_FORMS = {
    "byte-order mark": ("a.jsonl", b"\xef\xbb\xbf" + GOOD),
    "CRLF and blank lines": ("a.jsonl", b"\r\n" + GOOD.replace(b"\n", b"\r\n \r\n")),
    "no last line break": ("a.jsonl", GOOD.strip()),
    "capitals": ("A.JSONL", GOOD),
    "gzip": ("a.jsonl.gz", gzip.compress(GOOD)),
    "bzip2": ("a.jsonl.bz2", bz2.compress(GOOD)),
    "xz": ("a.JSONL.XZ", lzma.compress(GOOD)),
    "blank lines first, and no extension": ("a", b"\xef\xbb\xbf\r\n \n" + GOOD),
    "json extension": ("a.json", GOOD),
    "jsonlines extension": ("a.jsonlines", GOOD),
    "no extension": ("a", GOOD),
    "brackets in the name": ("a[1].jsonl", GOOD),
}


@pytest.mark.parametrize(("name", "data"), SAVED_FORMS.values(), ids=SAVED_FORMS)
def test_saved_forms_read_alike(name, data):
    assert seen(save(name, data)) == [("a", "One.")]


BAD_LINES = {
    "cut off": (b'{"text": "On', "broken JSON: Unterminated string starting at column 10"),
    "no object": (b"[1]", "expected a JSON object"),
    "no text": (b'{"Text": "Hi"}', "no field 'text' (found 'Text')"),
    "null text": (b'{"text": null}', "field 'text' is not a string"),
    "Latin-1": (b'{"text": "\xe9"}', "not UTF-8"),
    "deep": (b'{"text": "", "a": ' + b"[" * 150 + b"]" * 150 + b"}", "nested more than 100"),
    "very deep": (b"[" * 100_000, "nested more than 100"),
    "long number": (b'{"text": "", "a": ' + b"1" * 5000 + b"}", "too many digits"),
    "bad tokens": (b'{"sentences": ["Hi"]}', '"sentences"'),
}


@pytest.mark.parametrize(("line", "cause"), BAD_LINES.values(), ids=BAD_LINES)
def test_bad_line_costs_only_itself(line, cause):
    first, message, last = seen(save("a.jsonl", GOOD + line + b"\n" + GOOD))

    assert first == last == ("a", "One.")
    assert message.startswith("a.jsonl, line 2: ")
    assert cause in message


BAD_FILES = {
    "binary": ("a.txt", b"\0\1\2", "binary"),
    "Latin-1": ("a.txt", b"One.\nCaf\xe9", "line 2: not UTF-8"),
    "UTF-16 lines": ("a.jsonl", (GOOD * 3).decode().encode("utf-16"), "UTF-16"),
    "indented lines": ("a.jsonl", b'{\n "text": "Hi"\n}', "one whole JSON object a line"),
    "not gzip": ("a.jsonl.gz", GOOD, "gzip"),
    "not bzip2": ("a.txt.bz2", GOOD, "not a whole bzip2 file"),
    "cut xz": ("a.jsonl.xz", lzma.compress(GOOD)[:30], "not a whole xz file"),
    "cut gzip": ("a.jsonl.gz", gzip.compress(GOOD)[:20], "gzip"),
}


@pytest.mark.parametrize(("name", "data", "cause"), BAD_FILES.values(), ids=BAD_FILES)
def test_bad_file_gets_one_message(name, data, cause):
    message, after = seen(save(name, data), save("good.jsonl", GOOD))

    assert message.startswith(name)
    assert cause in message
    assert after == ("a", "One.")


def test_limits(monkeypatch):
    monkeypatch.setattr(files, "MAX_LINE_BYTES", 50)
    monkeypatch.setattr(files, "MAX_TEXT_BYTES", 60)

    assert seen(save("a.jsonl", b"x" * 500 + b"\n" + GOOD + b"{"), save("b.txt", b"y\n" * 31))[
        :2
    ] == [
        "a.jsonl, line 1: longer than the limit of 50 bytes",
        ("a", "One."),
    ]
    assert seen("a.jsonl")[2].startswith("a.jsonl, line 3: ")
    assert seen("b.txt") == ["b.txt: larger than the limit of 60 bytes"]


def test_folders_and_globs_are_sorted_and_skip_what_is_not_text():
    for name in ("c/b.txt", "c/a/z.TXT", "c/.hidden.txt", "c/.git/x.txt", "c/photo.png"):
        save(name, b"Hi.")

    assert Inputs(["c"]).names == ["c/a/z.TXT", "c/b.txt"]
    assert Inputs(["c"]).passed_over == ["c/photo.png"]
    assert Inputs(["c/**/*.txt"]).names == ["c/b.txt"]
    assert seen("c/*.md", "gone.txt") == [
        "c/*.md: no file matches this pattern",
        "gone.txt: No such file or directory",
    ]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"", ("stdin", "")),
        (b"One.\r\nTwo.", ("stdin", "One.\r\nTwo.")),
        (b"{Aside} Hi.", ("stdin", "{Aside} Hi.")),
        (GOOD, ("a", "One.")),
        (b"\n\n" + GOOD, ("a", "One.")),
        (b"\n\nOne.", ("stdin", "One.")),
        (TOKENS, ("k", "Hi there")),
        (CONLL, ("d", "Hi")),
    ],
)
def test_standard_input_is_known_by_its_opening(monkeypatch, data, expected):
    monkeypatch.setattr(sys, "stdin", piped(data))

    assert [(name, text.strip()) for name, text in seen()] == [expected]


def test_named_format_wins():
    assert seen(save("a.jsonl", GOOD), format="TEXT") == [("a.jsonl", GOOD.decode())]


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.jsonlines", TOKENS), ("a.v4_gold_conll", CONLL), ("a.conll.gz", gzip.compress(CONLL))],
)
def test_annotated_input_keeps_its_words_and_loses_its_labels(name, data):
    (record,) = Inputs([save(name, data)])

    assert record.annotated.words[0].text == "Hi"
    assert record.annotated.clusters == []


def test_text_and_files_together_are_refused():
    with pytest.raises(SettingError, match="not both"):
        Inputs(["a.txt"], text="Hi.")


def test_urls(tmp_path):
    memory = pytest.importorskip("fsspec").filesystem("memory")
    root = f"/{tmp_path.name}"
    memory.pipe({f"{root}/b.txt": b"Hi.", f"{root}/a.jsonl.gz": gzip.compress(GOOD)})
    url = f"memory:/{root}"

    assert seen(url) == [("a", "One."), (f"{url}/b.txt", "Hi.")]
    assert seen(f"{url}/*.gz") == [("a", "One.")]
    assert seen(f"{url}/c.txt") == [f"{url}/c.txt: No such file or directory"]
    assert seen(f"file://{tmp_path}/{save('a.jsonl', GOOD)}") == [("a", "One.")]


@given(st.lists(st.text(), max_size=5), st.booleans())
def test_any_texts_survive_json_lines(texts, escaped):
    data = "".join(json.dumps({"text": text}, ensure_ascii=escaped) + "\n" for text in texts)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdin", piped(data.encode()))

        assert [text for _, text in seen(format="jsonl")] == texts
