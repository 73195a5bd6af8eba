import csv
import io
import json
from itertools import combinations, permutations

import pytest

import corefsieve
from corefsieve.evaluation.cases import Case

NEWS = {
    "a": "Northgate Corporation acquired Zenith Labs on Monday for $2 billion. Chief executive "
    "Paula Wynn praised the engineers of Zenith Labs.",
    "b": "Zenith Labs was acquired by Northgate on Monday for $2 billion, Ms. Wynn said. The "
    "engineers will stay.",
    "c": "Striker Tom Wynn scored twice as Leeds won the cup final. He thanked the fans.",
    "=d": "An earthquake struck Peru. Rescuers searched the ruins in Peru all night.",
}


@pytest.fixture
def news(tmp_path):
    lines = (json.dumps({"id": name, "text": text}) + "\n" for name, text in NEWS.items())
    (path := tmp_path / "news.jsonl").write_text("".join(lines))
    return path


def documents_of(referents, word):
    return [
        sorted({mention.document for mention in referent.mentions})
        for referent in referents
        if any(NEWS[m.document][slice(*m.core)].endswith(word) for m in referent.mentions)
    ]


def test_entities_and_events_are_joined_and_namesakes_are_not():
    referents = corefsieve.link(NEWS, tentative=True)

    assert documents_of(referents, "Northgate") == [["a", "b"]]
    assert documents_of(referents, "acquired") == [["a", "b"]]
    assert sorted(documents_of(referents, "Wynn")) == [["a", "b"], ["c"]]
    for referent in referents:
        assert all(NEWS[m.document][m.start : m.end] == m.text for m in referent.mentions)
        assert len(referent.joins) >= len({m.document for m in referent.mentions}) - 1


def test_only_names_are_joined_by_default():
    shared = [r for r in corefsieve.link(NEWS) if len({m.document for m in r.mentions}) > 1]

    assert sorted(r.name for r in shared) == ["Northgate Corporation", "Paula Wynn", "Zenith Labs"]


def faults(documents, **settings):
    """Return the marked phrases of different documents that are joined or apart wrongly."""
    cases = {name: Case.of(marked) for name, marked in documents.items()}
    referents = corefsieve.link({name: case.text for name, case in cases.items()}, **settings)
    owner = {(m.document, m.core[1]): r.id for r in referents for m in r.mentions}
    marked = [
        (owner.get((name, end), (name, end)), label, case.text[start:end])
        for name, case in cases.items()
        for (start, end), label in case.labels.items()
    ]
    return [(a, b) for a, b in combinations(marked, 2) if (a[0] == b[0]) != (a[1] == b[1])]


@pytest.mark.parametrize("tentative", [False, True])
def test_the_shared_cases(data, tentative):
    lines = (data.parent / "cases/across-documents.jsonl").read_text("utf-8").splitlines()

    for case in map(json.loads, lines):
        assert faults(case["documents"], tentative=tentative) == []


DEAL = " praised the merger of the two shipyards in Bergen."


@pytest.mark.parametrize(
    "texts",
    [
        ["{Ada Nwosu|1} won a chess match.", "The lecture on volcanoes was by {Ada Nwosu|1}."],
        ["{Ada|1} won a chess match.", "The lecture on volcanoes was by {Ada|2}."],
        ["{Mr. Wynn|1} won a chess match.", "The lecture on volcanoes was by {Tom Wynn|2}."],
        ["{Bill Harker|1}" + DEAL, "{William Harker|1}" + DEAL, "{Mr. Harker|1}" + DEAL],
        ["{Paula Wynn|1}" + DEAL, "{Emma Wynn|2}" + DEAL, "{Ms. Wynn|3}" + DEAL],
        ["{John A. Reed|1}" + DEAL, "{John Reed|1}" + DEAL, "{John B. Reed|2}" + DEAL],
        ["{Harlow Capital|1}" + DEAL, "{Harlow Foods|2}" + DEAL],
        ["Ann installed {Windows 10|1} on a laptop.", "Ann installed {Windows 11|2} on a laptop."],
        ["Rain fell in {the UK|1}.", "{Britain|1} has a new tax."],
        ["The {National Water Authority|1} ({NWA|1})" + DEAL, "The {NWA|1}" + DEAL],
        ["{China|1} has a new tax.", "Rain fell in {China|1}."],
        ["{Turkey|1} has a new tax.", "Rain fell in {Turkey|1}."],
        [
            '{Acme Ltd|1} (the "Seller") shall deliver goods. The {Seller|1} shall insure them.',
            '{Brill Ltd|2} (the "Seller") shall deliver goods. The {Seller|2} shall insure them.',
        ],
    ],
)
def test_which_names_are_one_entity(texts):
    assert faults(dict(zip("abc", texts, strict=False))) == []


@pytest.mark.parametrize(
    ("listed", "texts"),
    [
        ("Samuel Clemens, Mark Twain", ["{Mark Twain|1} wrote.", "{Samuel Clemens|1} sailed."]),
        ("IBM; big blue", ["{Big Blue|1} grew, and {IBM|1} hired.", "Ann left {I.B.M.|1} in May."]),
        ('"Acme, Inc.",Zed\nBrill, Inc.', ["Ann sued {Acme Inc.|1} in May.", "{Zed|1} grew."]),
        ("Paula Wynn\nMs. Wynn", ["{Paula Wynn|1}" + DEAL, "{Ms. Wynn|2}" + DEAL]),
        ("Paula Wynn\nMs. Wynn", ["{Paula Wynn|1} left. {Ms. Wynn|2} stayed. {She|2} wept."]),
        ("Ann Lee, Lee", ["{Tom Lee|1} ran. {Lee|1} won.", "{Ann Lee|2} sang.", "{Lee|2} slept."]),
    ],
)
def test_the_list_of_known_entities_wins(listed, texts, tmp_path):
    (path := tmp_path / "known.csv").write_text(listed)
    documents = dict(zip("abc", texts, strict=False))

    assert faults(documents) != []
    assert faults(documents, known=path) == []


def test_a_known_entity_takes_its_first_listed_name(cli, news, tmp_path):
    (path := tmp_path / "known.csv").write_text("\ufeffName;Alias\r\n\r\nNGC;Northgate;Leeds\r\n")
    found = map(json.loads, cli("link", news, "--known", path).out.splitlines())
    (listed,) = [referent for referent in found if referent["name"] == "NGC"]

    assert {mention["document"] for mention in listed["mentions"]} == {"a", "b", "c"}
    assert ("across-known", 1.0) in [(j["sieve"], j["confidence"]) for j in listed["joins"]]


def test_min_confidence_removes_the_less_sure_joins(cli, news):
    def confidences(least):
        lines = cli("link", news, "--tentative", "--min-confidence", least).out.splitlines()
        return [join["confidence"] for line in lines for join in json.loads(line)["joins"]]

    assert min(confidences(0)) < 0.9 <= min(confidences(0.9))
    with pytest.raises(corefsieve.SettingError, match="from 0 to 1"):
        corefsieve.link(NEWS, min_confidence=90)


def test_order_does_not_matter():
    orders = list(permutations(NEWS.items()))[::5]

    assert len({tuple(corefsieve.link(dict(order))) for order in orders}) == 1


@pytest.mark.slow
def test_saved_results_and_workers_give_the_same(cli, news, tmp_path):
    saved = tmp_path / "saved.jsonl"
    assert cli("resolve", news, "--events", "--output", saved).status == 0
    direct = cli("link", news, "--tentative")

    assert json.loads(direct.out.splitlines()[0])["version"] == 1
    assert cli("link", saved, "--tentative") == direct
    assert cli("link", saved, "--jobs", 2) == cli("link", news)


def test_csv_keeps_formulas_as_text(cli, news):
    rows = list(csv.DictReader(io.StringIO(cli("link", news, "-f", "csv", "--tentative").out)))

    assert {row["document"] for row in rows if row["name"] == "Peru"} == {"'=d"}
    assert any(row["sieve"] and row["evidence"] for row in rows)


def test_bad_input(cli, news):
    news.write_text(news.read_text() * 2)
    run = cli("link", news)

    assert run.status == 2
    assert "give each its own" in run.err
    assert corefsieve.link([]) == []
    with pytest.raises(corefsieve.InputError, match="many texts"):
        corefsieve.link("one text")
