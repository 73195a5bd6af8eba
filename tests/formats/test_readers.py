"""The formats of JSON, of annotation tools and of single corpora."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest

from corefsieve import formats
from corefsieve.errors import InputError, SettingError

SAMPLES = Path(__file__).parent / "samples"
ALL_SAMPLES = sorted(file.name for file in SAMPLES.iterdir() if file.suffix != ".txt")
TEXT = {"a.txt": "Ada lost her keys"}
SAVED = {
    "as it is": lambda text: text,
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "no final line end": str.rstrip,
    "empty lines around": lambda text: f"\n\n{text}\n\n",
    "spaces after lines": lambda text: text.replace("\n", " \n"),
    "lines trimmed": lambda text: "\n".join(map(str.rstrip, text.split("\n"))),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", ALL_SAMPLES)
def test_the_kept_samples_read_however_they_are_saved(load, phrases, name, saved):
    text = {"keys.txt": (SAMPLES / "keys.txt").read_text()}
    (document,) = load(name, SAVED[saved]((SAMPLES / name).read_text()), beside=text)

    assert document.id == "keys"
    assert phrases(document)[:2] == [["Ada", "her"], ["her keys", "them"]]


def test_our_json_version_1_is_read_and_written_whole(tmp_path):
    formats.save(formats.read(SAMPLES / "keys.json"), tmp_path / "again.json", "json")

    assert (tmp_path / "again.json").read_text() == (SAMPLES / "keys.json").read_text()


def test_our_json_may_be_indented_and_have_other_keys(load):
    record = json.loads((SAMPLES / "keys.json").read_text()) | {"other": 1}
    (document,) = load("a.json", json.dumps([record], indent=2))

    assert (document.meta, document.tokenised) == ({"source": "sample"}, False)
    assert document.clusters[0][1].antecedent == document.clusters[0][0]


def test_quotations_survive_in_our_json(load, tmp_path):
    quotations = [{"start": 4, "end": 8, "speaker": [0, 3]}]
    record = {"text": 'Ada "Hi"', "clusters": [], "quotations": quotations}
    formats.save(load("a.json", json.dumps(record)), tmp_path / "b.json", "json")

    assert json.loads((tmp_path / "b.json").read_text())["quotations"] == quotations


def test_half_a_surrogate_pair_is_held_by_json_alone(load, tmp_path):
    documents = load("a.jsonlines", '{"sentences": [["\\ud83d"]]}')
    formats.save(documents, tmp_path / "b.json", "json")

    assert next(formats.read(tmp_path / "b.json")).text == "\ud83d"
    with pytest.raises(InputError, match="surrogate"):
        formats.save(documents, tmp_path / "b.conll", "conll")


JSONLINES = {
    "plain": {"sentences": [["Ada", "left"], ["She"]], "clusters": [[[0, 0], [2, 2]]]},
    "predicted": {
        "sentences": [["Ada", "left"], ["She"]],
        "clusters": [[[1, 1]]],
        "predicted_clusters": [[[0, 0], [2, 2]]],
    },
    "PreCo": {
        "sentences": [["Ada", "left"], ["She"]],
        "mention_clusters": [[[0, 0, 1], [1, 0, 1]]],
    },
    "word pieces": {
        "sentences": [["[CLS]", "A", "##da", "left", "She", "[SEP]"]],
        "subtoken_map": [0, 0, 0, 1, 2, 2],
        "sentence_map": [0, 0, 0, 0, 1, 1],
        "clusters": [[[1, 2], [4, 4]]],
    },
}


@pytest.mark.parametrize("record", JSONLINES.values(), ids=JSONLINES)
def test_jsonlines_dialects_agree(load, phrases, record):
    (document,) = load("a.jsonl", json.dumps(record))

    assert (document.text, phrases(document)) == ("Ada left\nShe", [["Ada", "She"]])


def test_brat_links_sets_and_fragments(load, phrases, related):
    (document,) = load(
        "a.ann",
        "T1\tPerson 0 3\tAda\nT2\tPerson 9 12\ther\nT3\tThing 4 8;13 17\tlost keys\n"
        "T4\tThing 13 16\tkey\n#1\tAnnotatorNotes T1\tfine\nA1\tPlural T4\n"
        "R1\tCoref Arg1:T2 Arg2:T1\n*\tEquiv T3 T4\nR2\tcop Arg1:T4 Arg2:T1\n",
        beside=TEXT,
    )

    assert phrases(document) == [["Ada", "her"], ["lost … keys", "key"]]
    assert related(document) == [("predication", "key", "Ada")]


@pytest.mark.parametrize("start", [4, 5], ids=["counted with LF", "counted with CRLF"])
def test_brat_text_with_windows_line_ends(load, phrases, start):
    (document,) = load("a.ann", f"T1\tX {start} {start + 3}\tEve\n", beside={"a.txt": "Ada\r\nEve"})

    assert phrases(document) == [["Eve"]]


def test_webanno_chain_layer_and_utf16_offsets(load, phrases):
    (document,) = load(
        "a.tsv",
        "#FORMAT=WebAnno TSV 3.3\n#T_SP=pos.POS|PosValue\n"
        "#T_CH=coref.CoreferenceLink|referenceType|referenceRelation\n\n\n#Text=😀 Ada L's her\n"
        "1-1\t0-2\t😀\tSYM\t_\t_\t\n1-2\t3-6\tAda\tNNP\tnam[1]\tana->1-1\t\n"
        "1-3\t7-8\tL\tNNP\tnam[1]\tana->1-1\t\n1-4\t8-10\t's\tPOS\t_\t_\t\n"
        "1-5\t11-14\ther\tPRP\tpro[1]\t*->1-2\t\n",
    )

    assert (document.text, phrases(document)) == ("😀 Ada L's her", [["Ada L", "her"]])


def test_webanno_spans_without_numbers(load, phrases):
    (document,) = load(
        "a.tsv",
        "#FORMAT=WebAnno TSV 3.2\n#T_SP=Referent|entity\n#T_RL=Coref|type|BT_Referent\n\n"
        "1-1\t0-3\tAda\tperson\tana\t1-2\n1-2\t4-7\ther\tperson\t_\t_\n",
    )

    assert phrases(document) == [["Ada", "her"]]


def test_sacr_nests_and_keeps_features(load, phrases):
    (document,) = load(
        "a.sacr", '#textid:x\n\n{Ann:head="0",role=subj Ann} fed\n\n{Cat {Ann her} cat}'
    )

    assert (document.id, document.text) == ("x", "Ann fed\n\nher cat")
    assert phrases(document) == [["Ann", "her"], ["her cat"]]
    assert document.clusters[0][0].features == (("head", "0"), ("role", "subj"))


def test_a_combining_accent_stays_in_its_word(load):
    (document,) = load("a.sacr", "Rene\u0301e left")

    assert [word.text for word in document.words] == ["Rene\u0301e", "left"]


def test_offsets_saved_as_floats(load, phrases):
    (document,) = load("a.jsonlines", '{"sentences": [["Ada"]], "clusters": [[[0.0, 0.0]]]}')

    assert phrases(document) == [["Ada"]]


def test_mmax2_pointers_and_pieces(load, phrases):
    words = "".join(f'<word id="w{9 - n}">{w}</word>' for n, w in enumerate(TEXT["a.txt"].split()))
    (document,) = load(
        "a.mmax",
        "<mmax_project><words>w.xml</words></mmax_project>",
        beside={
            "w.xml": f"<words>{words}</words>",
            "common_paths.xml": '<common_paths><level name="np">$_np.xml</level></common_paths>',
            "a_np.xml": '<markables xmlns="n"><markable id="1" span="w9..w8,w6" ref="empty"/>'
            '<markable id="2" span="w7" ref="1"/></markables>',
        },
    )

    assert phrases(document) == [["Ada lost … keys", "her"]]


def test_corefannotator_counts_utf16_and_has_groups(load, phrases, related):
    content = """<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:a="a">
        <a:Mention begin="3" end="6" Entity="1"/><a:Mention Spans="5" Entity="2"/>
        <a:Mention begin="11" end="15" Entity="3"/><a:Span xmi:id="5" begin="7" end="10"/>
        <a:Entity xmi:id="1"/><a:Entity xmi:id="2"/><a:EntityGroup xmi:id="3" Members="1 2"/>
        <a:Sofa sofaString="😀 Ada Eve they"/></xmi:XMI>"""
    (document,) = load("a.xmi.gz", gzip.compress(content.encode()))

    assert phrases(document) == [["Ada"], ["Eve"], ["they"]]
    assert related(document) == [("split-antecedent", "they", "Ada", "Eve")]


def test_penn_trees_lose_their_traces(load):
    (document,) = load("a.mrg", "( (S (NP (-NONE- *))\n (VP (VB Go) (-LRB- -LRB-))))\n(X (NN Now))")

    assert document.text == "Go (\nNow"
    assert document.sentences[0].tree == "(TOP (S (VP (VB Go) (-LRB- -LRB-))))"


def test_a_deep_tree_needs_no_recursion(load):
    (document,) = load("a.ptb", "(S " * 5000 + "(NN a)" + ")" * 5000)

    assert document.text == "a"


def native(**mention):
    return json.dumps({"text": "Ada", "clusters": [{"mentions": [mention]}]})


BROKEN = {
    "newer": ("a.json", '{"version": 2, "text": "", "clusters": []}', "line 1: format version 2"),
    "no end": ("a.json", native(start=0), "line 1: 'end' is missing"),
    "past the text": ("a.json", native(start=0, end=9), "line 1.* 0-9 are not in the text"),
    "other text": ("a.json", native(start=0, end=2, text="Ada"), "line 1: .*'Ad', not 'Ada'"),
    "not JSON": ("a.jsonlines", '{"sentences": []}\n{"sent', "line 2: broken JSON"),
    "deep JSON": ("a.jsonlines", "[" * 200_000, "line 1: JSON is nested more than"),
    "strings for sentences": ("a.jsonlines", '{"sentences": ["a b"]}', "line 1: .*lists of words"),
    "past the tokens": (
        "a.jsonlines",
        '{"sentences": [["a"]], "clusters": [[[0, 1]]]}',
        "inclusive",
    ),
    "brat offsets": ("a.ann", "\nT1\tX 0 3\tEve\n", "line 2: a.txt has 'Ada' at 0-3, not 'Eve'"),
    "brat link": ("a.ann", "T1\tX 0 3\tAda\nR1\tCoref Arg1:T1 Arg2:T2\n", "line 2: .* named T2"),
    "LitBank": ("a.ann", "MENTION\tT1\t0\t9\t0\t9\tAda\tPER\tPROP\n", "line 1: .* no token 9"),
    "SACR unclosed": ("a.sacr", "\n{A Ada\n", "line 2: '{A' is never closed"),
    "SACR unopened": ("a.sacr", "Ada}", "line 1: '}' closes no mention"),
    "WebAnno row": ("a.tsv", "#FORMAT=WebAnno TSV 3.2\n1-1 Ada\n", "line 2: expected 3 columns"),
    "tree unclosed": ("a.ptb", "(S (NN a))\n(S (NN a)\n", "line 2: this tree is never closed"),
    "XML cut short": ("a.xml", '<Document doc_name="a">\n<token>', "line 2: not well-formed"),
    "XML entities": (
        "a.xml",
        '<!DOCTYPE d [<!ENTITY e "x">]><Document doc_name="&e;"/>',
        "entities",
    ),
    "WEC": ("a.json", '[{"coref_chain": 1}]', "'mention_context' is missing"),
    "not gzip": ("a.xmi.gz", "<xmi/>", "Not a gzipped file"),
    "plain text": ("b.txt", "Ada left.", "not in a known format"),
}


@pytest.mark.parametrize(("name", "content", "message"), BROKEN.values(), ids=BROKEN)
def test_faults_are_named(load, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        load(name, content, beside=TEXT)


UNANNOTATED = {
    "a.txt": "# A heading\n\n1\tAda left.",
    "a.md": "# a\n" * 20_000 + "\n" * 20_000 + "text",
    "a.jsonl": '{"id": "a", "text": "Ada left.", "sentences": 1, "meta": {"clusters": 2}}',
    "a.xml": "<html/>",
}


@pytest.mark.parametrize("name", UNANNOTATED)
def test_plain_input_has_no_format(tmp_path, name):
    (tmp_path / name).write_text(UNANNOTATED[name])

    assert formats.detect(tmp_path / name) is None


def test_a_folder_stands_for_its_subfolders_only_when_it_has_no_files(tmp_path):
    for name in ("b/2.sacr", "b/1.sacr", "b/more/3.sacr", "a/0.sacr", "README.md"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("Ada")

    assert [document.id for document in formats.read(tmp_path)] == ["0", "1", "2"]


def test_an_unknown_format_gets_a_suggestion():
    with pytest.raises(SettingError, match="did you mean 'webanno'"):
        list(formats.read(SAMPLES, "webano"))


def test_formats_import_no_parser_and_no_arrays():
    program = (
        "import sys; from corefsieve.formats import FORMATS; [f.load() for f in FORMATS.values()];"
        "print({'spacy', 'nltk', 'numpy'} & set(sys.modules))"
    )

    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
