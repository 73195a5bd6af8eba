import json

import pytest

from corefsieve.errors import InputError, SettingError
from corefsieve.formats.benchmarks import read_items
from corefsieve.formats.benchmarks.answers import Answer, read_answers
from corefsieve.formats.benchmarks.quotations import read_quotations
from corefsieve.formats.benchmarks.winograd import swap_names

KNOWREF = {
    "sentence_with_pronoun": "Jo thanked Maximilian because [he] had helped Jo.",
    "candidate0": ["Jo"], "candidate1": ["Maximilian"],
    "correct_candidate": ["Maximilian"], "correct_candidate_idx": 0,
}  # fmt: skip
SAMPLES = {
    "gap": (
        "gap.tsv",
        "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL\n"
        "g-1\tAda told Eve that she had won.\tshe\t18\tAda\t0\tFALSE\tEve\t9\tTRUE\t-\n",
        ("she", ["Ada", "Eve"], {1}),
    ),
    "winobias": (
        "anti_stereotyped_type2.txt.dev",
        "1 The baker rang [the CEO] and asked [her] for [her] order.\n",
        ("her", ["The baker", "the CEO"], {1}),
    ),
    "winogender": (
        "all_sentences.tsv",
        "sentid\tsentence\npilot.someone.0.male.txt\tSomeone asked the pilot if he was ready.\n",
        ("he", ["the pilot", "Someone"], {0}),
    ),
    "bug": (
        "bug.csv",
        ",sentence_text,profession,g,g_first_index,profession_first_index,stereotype\n"
        '0,"Later , the Nurse shut his bag .",nurse,his,6,4,-1\n',
        ("his", ["Nurse"], {0}),
    ),
    "knowref": ("knowref.json", json.dumps([KNOWREF]), ("he", ["Jo", "Maximilian"], {1})),
    "wsc": (
        "wsc.xml",
        "<collection><schema><text><txt1>The tin cup hit a jar and\n broke</txt1><pron> it </pron>"
        "<txt2>.</txt2></text><answers><answer>The cup</answer><answer> a jar </answer></answers>"
        "<correctAnswer> B. </correctAnswer></schema></collection>",
        ("it", ["cup", "a jar"], {1}),
    ),
    "dpr": (
        "dpr.txt",
        "The owl caught the mouse because it was slow.\nit\nThe owl,the mouse\nthe mouse\n\n",
        ("it", ["The owl", "the mouse"], {1}),
    ),
}
SAVED_AS = {
    "clean": lambda text: text,
    "byte-order mark and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "blank lines": lambda text: f"\n{text}\n\n",
}


def summary(item):
    candidates = [item.text[slice(*candidate.range)] for candidate in item.candidates]
    return item.text[slice(*item.pronoun)], candidates, item.answers


@pytest.fixture
def read(tmp_path):
    def write_and_read(benchmark, change=lambda text: text):
        name, text, _ = SAMPLES[benchmark]
        (tmp_path / name).write_bytes(change(text).encode())
        return read_items(benchmark, tmp_path)

    return write_and_read


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("benchmark_name", SAMPLES)
def test_a_sample_is_read(read, benchmark_name, saved):
    assert list(map(summary, read(benchmark_name, SAVED_AS[saved]))) == [SAMPLES[benchmark_name][2]]


def test_a_table_may_come_from_a_spreadsheet(read):
    def respelt(text):
        return "My GAP rows\n;;\n" + text.replace("\t", ";").replace("A-coref", "a coref")

    assert read("gap", respelt) == read("gap")


def test_gap_offsets_survive_padded_cells_and_exponents(read):
    (item,) = read("gap", lambda text: text.replace("18", "1.8E+01").replace("\t", " \t "))

    assert summary(item) == SAMPLES["gap"][2]


FAULTS = [
    ("gap", "\t18\t", "\t17\t", "line 2: Pronoun 'she' does not stand at offset 17"),
    ("gap", "TRUE", "maybe", "line 2: B-coref is 'maybe'"),
    ("gap", "\tTRUE\t-", "", "line 2: the row ends before its 'B-coref'"),
    ("gap", "B-offset", "", "no header row"),
    ("winobias", "[the CEO]", "the CEO", "line 1: expected a number"),
    ("winogender", ".0.", ".2.", "line 2: 'pilot.someone.2.male.txt' is not like"),
    ("bug", "-1", "x", "line 2: stereotype is 'x'"),
    ("knowref", "[he]", "he", "item 1 has no .pronoun."),
    ("knowref", "}", "", "line 1: broken JSON"),
    ("wsc", " B. ", "C", "schema 1 needs"),
    ("wsc", "<collection>", '<!DOCTYPE c [<!ENTITY a "b">]><collection>', "declares XML entities"),
    ("dpr", "\nit\n", "\n", "line 1: expected four lines"),
    ("dpr", "\nthe mouse\n", "\nthe cat\n", "line 4: the answer 'the cat'"),
]


@pytest.mark.parametrize(("benchmark_name", "old", "new", "message"), FAULTS)
def test_a_fault_is_named_with_its_place(read, benchmark_name, old, new, message):
    with pytest.raises(InputError, match=message):
        read(benchmark_name, lambda text: text.replace(old, new))


def test_an_unknown_benchmark_and_an_empty_folder_are_refused(tmp_path):
    with pytest.raises(SettingError, match="did you mean 'winobias'"):
        read_items("winobais", tmp_path)
    with pytest.raises(InputError, match="holds no file"):
        read_items("gap", tmp_path)


def test_swapping_names_moves_the_ranges_and_the_answer(read):
    swapped = swap_names(read("knowref")[0])

    assert swapped.text == "Maximilian thanked Jo because he had helped Maximilian."
    assert summary(swapped) == ("he", ["Jo", "Maximilian"], {0})


@pytest.mark.parametrize(
    ("row", "chosen", "probabilities"),
    [
        ("g-1\tFALSE\ttrue", {1}, None),
        ("ID,A,B,NEITHER\ng-1,0.1,0.2,0.7", set(), (0.1, 0.2, 0.7)),
        ("neither,B,note,A,Id\n0.1,0.2,checked,0.7,G-1", {0}, (0.7, 0.2, 0.1)),
        ("ID\tA\tA-coref\tB\tB-coref\ng-1\tAda\tFALSE\tEve\tTRUE", {1}, None),
        ("g-1;a", {0}, None),
        ("g-1\tEve", {1}, None),
        ("g-1\tneither", set(), None),
    ],
)
def test_the_forms_of_an_answer(read, tmp_path, row, chosen, probabilities):
    (path := tmp_path / "answers").write_text(row)

    assert read_answers(path, read("gap"), pytest.fail) == {"g-1": Answer(chosen, probabilities)}


def test_repeated_and_unknown_answers_are_reported(read, tmp_path):
    (path := tmp_path / "answers").write_text("g-1\tA\ng-1\tB\ng-2\tA\n")
    warnings = []

    assert read_answers(path, read("gap"), warnings.append)["g-1"].chosen == {0}
    assert ["line 2" in warnings[0], "line 3" in warnings[1]] == [True, True]


@pytest.mark.parametrize("answer", ["Bob", "TRUE\tperhaps", "nan\t1\t1", "-1\t1\t1"])
def test_an_unreadable_answer_is_refused(read, tmp_path, answer):
    (path := tmp_path / "answers").write_text(f"g-1\t{answer}\n")

    with pytest.raises(InputError, match="line 1"):
        read_answers(path, read("gap"), pytest.fail)


@pytest.mark.parametrize(
    ("name", "count", "left_out"),
    [
        ("gap", 2454, 0),
        ("winobias", 1584, 0),
        ("winogender", 720, 0),
        ("bug", 849, 1),
        ("wsc", 10, 0),
    ],
)
def test_the_published_files_load(data, name, count, left_out):
    warnings = []

    items = read_items(name, data / name, warn=warnings.append)

    assert (len(items), len(warnings)) == (count, left_out)
    assert all(candidate.range for item in items for candidate in item.candidates)


def test_a_quotation_comes_with_every_mention_of_its_speaker(data):
    document, quotations, _ = read_quotations(data / "litbank/dev/quotations/158_emma_brat.ann")

    assert document.text[slice(*quotations[0].range)].startswith("“ Poor Miss Taylor")
    assert "Mr. Woodhouse" in {document.text[slice(*at)] for at in quotations[0].speaker}
    assert not document.clusters
