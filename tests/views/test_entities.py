import csv
import io

import pytest

import corefsieve
from corefsieve.views.entities import CSV_HEADER, Entity, csv_rows


def cells(entity, document="a"):
    (row,) = csv.DictReader(io.StringIO(CSV_HEADER + csv_rows(document, [entity])))
    return row


def test_table_gathers_names_pronouns_and_quotations():
    text = 'The bell rang. Martha Lee woke. "I am late," said Lee. She ran, and the bell stopped.'
    martha, bell = corefsieve.resolve(text).entities

    assert martha == Entity(1, "Martha Lee", ("Lee",), "person", ("I", "she"), 4, ('"I am late,"',))
    assert (bell.name, bell.count) == ("the bell", 2)


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1"])
def test_a_cell_that_starts_like_a_formula_stays_text(formula):
    row = cells(Entity(0, formula, (formula,), formula, (), 2, ("=A1",)), formula)

    assert {row[column] for column in ("document", "name", "aliases", "type")} == {f"'{formula}"}
    assert row["quoted_text"] == "'=A1"


def test_a_cell_too_long_for_a_spreadsheet_says_that_it_was_cut():
    row = cells(Entity(0, "Ada", (), "person", (), 2, ('"Well,\nwell."',) * 9000))

    assert row["quotations"] == "9000"
    assert len(row["quoted_text"]) < 32_767
    assert row["quoted_text"].endswith("the JSON form has the rest]")


def test_what_is_mentioned_once_is_listed_apart():
    result = corefsieve.resolve("Ann met Tom in Paris. She left.")

    assert [(each.name, each.count) for each in result.singletons] == [("Tom", 1), ("Paris", 1)]
