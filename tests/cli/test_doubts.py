import pickle
import warnings

import pytest

import corefsieve
from corefsieve.errors import NameWarning

ADA, TOM = "Ada repaired her bicycle.", "Tom lost his hat."
MARLOWS = "Edith Marlow sold her house. Tom Marlow lost his hat."


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    for name, text in (("a", ADA), ("b", TOM), ("c", TOM)):
        (tmp_path / "in" / f"{name}.txt").write_text(text)
    return tmp_path / "in"


@pytest.mark.parametrize("option", [("--name", "Adda=X"), ("--only", "Adda")])
@pytest.mark.parametrize("output", ["out.txt", "out.jsonl", "out/"])
def test_a_name_that_no_document_has_fails_the_job(cli, folder, option, output):
    run = cli("rewrite", folder, "--only", "Tom", *option, "-o", f"{folder.parent}/{output}")

    assert run.status == 2
    assert run.err.count("'Adda' matches nothing in any document") == run.err.count("Adda") == 1


def test_a_name_that_some_documents_lack_is_said_once(cli, folder):
    run = cli("rewrite", folder, "--name", "Ada=X")

    assert (run.status, run.err) == (0, "corefsieve: 'Ada' matches nothing in 2 of 3 documents\n")


def test_a_name_that_fits_two_lists_both(cli):
    run = cli("rewrite", "--text", MARLOWS, "--name", "marlow=X")

    assert run.err.count("\n") == 1
    assert "'marlow' fits Edith Marlow and Tom Marlow" in run.err


@pytest.mark.parametrize("method", ["rewrite", "rewriting", "chunks", "unresolved"])
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"names": {"Marlwo": "X"}}, "'Marlwo' matches nothing"),
        ({"only": [7]}, "'7' matches nothing"),
        ({"only": "Marlow"}, "fits Edith Marlow and Tom Marlow"),
    ],
)
def test_python_warns_at_the_callers_line(method, options, cause):
    with pytest.warns(NameWarning, match=cause) as caught:
        getattr(corefsieve.resolve(MARLOWS), method)(**options)

    assert [warning.filename for warning in caught] == [__file__]
    assert str(pickle.loads(pickle.dumps(caught[0].message))) == str(caught[0].message)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (MARLOWS, "edith"),
        (MARLOWS, "Tom Marlow"),
        ("Ada Byron left early.", "Byron"),
        ("ANNA: It rains.\nBEN: So it does.\nANNA: Yes.", "Ben"),
    ],
)
def test_a_name_that_the_text_has_is_not_doubted(text, name):
    with warnings.catch_warnings(record=True, action="always", category=NameWarning) as caught:
        corefsieve.resolve(text).rewrite(only=name)

    assert caught == []
