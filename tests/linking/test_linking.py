import csv
import io
import json
from itertools import permutations

import pytest

import corefsieve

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
    referents = corefsieve.link(NEWS)

    assert documents_of(referents, "Northgate") == [["a", "b"]]
    assert documents_of(referents, "acquired") == [["a", "b"]]
    assert sorted(documents_of(referents, "Wynn")) == [["a", "b"], ["c"]]
    for referent in referents:
        assert all(NEWS[m.document][m.start : m.end] == m.text for m in referent.mentions)
        assert len(referent.joins) >= len({m.document for m in referent.mentions}) - 1


def test_order_does_not_matter():
    orders = list(permutations(NEWS.items()))[::5]

    assert len({tuple(corefsieve.link(dict(order))) for order in orders}) == 1


def test_saved_results_and_workers_give_the_same(cli, news, tmp_path):
    saved = tmp_path / "saved.jsonl"
    assert cli("resolve", news, "--events", "--output", saved).status == 0
    direct = cli("link", news)

    assert json.loads(direct.out.splitlines()[0])["version"] == 1
    assert cli("link", saved) == cli("link", news, "--jobs", 2) == direct


def test_csv_keeps_formulas_as_text(cli, news):
    rows = list(csv.DictReader(io.StringIO(cli("link", news, "--format", "csv").out)))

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
