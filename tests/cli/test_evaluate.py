import json

import pytest

from corefsieve.syntax.cache import ParseCache

WORDS = ["Mary", "lost", "her", "keys", ".", "She", "found", "them", "later", "."]
RECORD = {
    "doc_key": "a",
    "sentences": [WORDS[:5], WORDS[5:]],
    "clusters": [[[0, 0], [2, 2], [5, 5]], [[2, 3], [7, 7]], [[8, 8]]],
}
GAP = (
    "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\n"
    "1\tMary told John that she had won.\tshe\t20\tMary\t0\tTRUE\tJohn\t10\tFALSE\n"
    "2\tMary told John that he had won.\the\t20\tMary\t0\tTRUE\tJohn\t10\tFALSE\n"
)


@pytest.fixture
def evaluate(cli, tmp_path):
    def run(files, *options):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        done = cli("evaluate", tmp_path / next(iter(files)), "--json", *options)
        assert done.status == 0, done.err
        return json.loads(done.out)

    return run


def corpus(*records):
    return {"gold.jsonlines": "\n".join(map(json.dumps, records))}


def test_parses_are_kept_only_when_asked(evaluate, monkeypatch, tmp_path):
    stored = []
    monkeypatch.setattr(ParseCache, "store", lambda _, path, pieces: stored.append(path.parent))
    evaluate(corpus(RECORD))
    evaluate(corpus(RECORD), "--cache", tmp_path / "ignored", "--no-cache")
    evaluate(corpus(RECORD), "--cache", tmp_path / "kept")

    assert stored == [tmp_path / "kept"]


def test_singletons_follow_the_scheme_unless_named(evaluate):
    dropped, kept = evaluate(corpus(RECORD)), evaluate(corpus(RECORD), "--singletons", "keep")

    assert (dropped["settings"]["singletons"], dropped["conll"]["f1"]) == ("drop", 1)
    assert (kept["settings"]["singletons"], kept["mentions"]["recall"]) == ("keep", 5 / 6)


def test_the_key_does_not_steer_the_resolver(evaluate):
    report = evaluate(corpus(RECORD | {"clusters": [[[0, 0], [7, 7]]]}))

    assert report["muc"]["precision_counts"] == [0, 3]


def test_gold_mentions_are_the_only_ones(evaluate):
    report = evaluate(corpus(RECORD | {"clusters": [[[0, 0], [5, 5]]]}), "--mentions", "gold")

    assert (report["settings"]["mentions"], report["conll"]["f1"]) == ("gold", 1)


def test_the_gains_of_the_sieves_add_up_to_the_score(evaluate):
    report = evaluate(corpus(RECORD), "--by-sieve", "--calibration")

    sieves = report["by_sieve"].values()
    assert sum(sieve["gain"] for sieve in sieves) == pytest.approx(report["conll"]["f1"])
    assert sum(sieve["links"] for sieve in sieves) == report["calibration"]["links"] == 3


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.slow
def test_workers_give_the_same_report(evaluate):
    files = corpus(RECORD, RECORD | {"doc_key": "b", "clusters": [[[0, 0], [7, 7]]]})

    assert evaluate(files, "--errors", "--jobs", 2) == evaluate(files, "--errors")


@pytest.mark.parametrize(("mentions", "told"), [("predicted", "not given"), ("gold", "given")])
def test_a_benchmark_says_whether_candidates_were_given(evaluate, mentions, told):
    report = evaluate({"gap.tsv": GAP}, "--benchmark", "GAP", "--mentions", mentions, "--errors")

    assert (report["settings"]["candidates"], report["accuracy"], report["f1"]) == (told, 0.5, 0.5)
    assert report["examples"] == ["2: Mary told John that [he] had won. -- chose John, not Mary"]


def test_knowref_is_also_asked_with_its_names_swapped(evaluate):
    item = {
        "sentence_with_pronoun": "Mary told John that [she] had won.",
        "candidate0": ["Mary"], "candidate1": ["John"], "correct_candidate": ["Mary"],
    }  # fmt: skip

    report = evaluate({"knowref.json": json.dumps([item])}, "--benchmark", "knowref")

    # Gender decides this item, so the answer stays with Mary when the names change places.
    assert (report["items"], report["accuracy"], report["consistency"]) == (1, 1, 0)


@pytest.mark.parametrize(("match", "found"), [("exact", 4), ("head", 5), ("min", 5)])
def test_a_key_without_syntax_takes_its_heads_from_the_parse(evaluate, match, found):
    record = RECORD | {"clusters": [RECORD["clusters"][0], [[3, 3], [7, 7]]]}

    assert evaluate(corpus(record), "--match", match)["mentions"]["recall_counts"] == [found, 5]


def test_expletives_are_scored_against_the_treebank(evaluate):
    sentences = [
        [("It", 3, "expl"), ("is", 3, "aux"), ("raining", 0, "root"), (".", 3, "punct")],
        [("I", 2, "nsubj"), ("ate", 0, "root"), ("it", 2, "expl"), (".", 2, "punct")],
    ]
    text = "".join(
        "".join(f"{n}\t{w}\t_\t_\t_\t_\t{h}\t{r}\t_\t_\n" for n, (w, h, r) in enumerate(words, 1))
        + "\n"
        for words in sentences
    )

    report = evaluate({"a.conllu": text}, "--benchmark", "expletives")

    assert (report["expletives"], report["precision"], report["recall"]) == (2, 1, 0.5)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "missing.conll: No such file"),
        (["--benchmark", "gapp"], "did you mean 'gap'"),
        (["--benchmark", "gap", "--by-genre"], "only --errors adds"),
    ],
)
def test_bad_input_gets_one_message(cli, tmp_path, options, message):
    run = cli("evaluate", tmp_path / "missing.conll", *options)

    assert (run.status, run.out) == (2, "")
    assert message in run.err


@pytest.mark.parametrize("match", ["exact", "head"])
def test_text_that_the_parser_skips_still_lines_up(cli, tmp_path, match):
    (tmp_path / "a.txt").write_text("# Keys\n\nAda left.[12] She lost `x = 1` too.\n")
    (tmp_path / "a.ann").write_text(
        "T1\tPerson 8 11\tAda\nT2\tPerson 22 25\tShe\nR1\tCoreference Arg1:T2 Arg2:T1\n"
    )
    assert cli("resolve", tmp_path / "a.txt", "--output", tmp_path / "a.conll").status == 0
    runs = [
        cli("evaluate", tmp_path / "a.ann", "--match", match, "--json"),
        cli("score", tmp_path / "a.ann", tmp_path / "a.conll", "--json"),
    ]

    assert [json.loads(run.out)["conll"]["f1"] for run in runs] == [1, 1]
