import gzip
import subprocess
import sys

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from corefsieve.lexicon import nouns, tables, verbs, words

TABLES = sorted(path.name.removesuffix(".tsv.gz") for path in tables.DATA.glob("*.tsv.gz"))


@pytest.mark.parametrize("table", TABLES)
def test_rows_are_sorted_and_bisection_finds_them(table):
    header, *lines = gzip.decompress((tables.DATA / f"{table}.tsv.gz").read_bytes()).splitlines()
    keys = [line.split(b"\t")[0] for line in lines]

    assert header == b"corefsieve lexicon 1"
    assert keys == sorted(set(keys))
    for line in [*lines[::97], lines[-1]]:
        key, *fields = line.decode().split("\t")
        assert tables.lookup(table, key) == fields
        assert tables.lookup(table, key + "\t") is None


def test_a_table_of_another_format_is_refused(tmp_path, monkeypatch):
    (tmp_path / "newer.tsv.gz").write_bytes(gzip.compress(b"corefsieve lexicon 2\n"))
    monkeypatch.setattr(tables, "DATA", tmp_path)

    with pytest.raises(ValueError, match="another format"):
        tables.lookup("newer", "word")


@pytest.mark.parametrize("name", ["titles", "name-heads", "noun-types", "given-names"])
def test_no_word_stands_under_two_labels(name):
    assert sum(map(len, tables.groups(name).values())) == len(tables.labels(name))


@given(st.text())
@example("")
@example("\ud800")
@example("-" * 5000 + "s")
def test_any_string_can_be_looked_up(text):
    word = text + "\n"

    assert bool(words.noun_lemma(text)) == bool(words.verb_lemma(text)) == bool(text)
    assert words.name_counts(text) is None or sum(words.name_counts(text)) == pytest.approx(1)
    assert nouns.noun(word) is words.proper_type(word) is words.given_name_gender(word) is None
    assert not (words.is_common_word(word) or words.demonym_places(word) or verbs.causality(word))


def test_the_data_stays_under_five_megabytes():
    assert sum(path.stat().st_size for path in tables.DATA.iterdir()) < 5_000_000


def test_look_ups_need_neither_nltk_nor_spacy():
    program = (
        "import sys; from corefsieve.lexicon import nouns, verbs, words;"
        "print(nouns.noun('king').gender, {'nltk', 'spacy'} & set(sys.modules))"
    )
    root = tables.DATA.parents[2]
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=root)

    assert done.stdout == "male set()\n"
