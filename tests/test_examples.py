import runpy
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"


@pytest.fixture
def run(monkeypatch, capsys):
    def run(program, text):
        monkeypatch.setattr(sys, "argv", [program, str(EXAMPLES / text)])
        runpy.run_path(str(EXAMPLES / program), run_name="__main__")
        return capsys.readouterr().out

    return run


def test_a_paragraph_gets_the_full_name_from_an_earlier_one(run):
    last = run("rag_chunks.py", "story.txt").strip().split("\n\n")[-1]

    assert "Daniel Reeve promised that he would" in last


def test_characters_come_by_number_of_mentions(run):
    lines = run("characters.py", "story.txt").splitlines()

    assert [line.split(":")[0] for line in lines[::2]] == ["Marta Okoye", "Daniel Reeve"]
    assert "Okoye" in lines[1]


def test_sentiment_reaches_entities_through_their_pronouns(run):
    lines = run("sentiment.py", "review.txt").splitlines()

    assert lines == ["+3 the room", "+1 Helen", "-2 the breakfast"]


def test_plug_ins_link_a_ticket(run):
    assert run("plug_ins.py", "") == "[['BUG17', 'the ticket']]\n"


def test_outside_votes_change_a_close_choice(run):
    without, with_votes = run("outside_votes.py", "").splitlines()

    assert "Laura was glad" in without
    assert "Emma was glad" in with_votes


def test_an_instruction_model_is_asked(run):
    pytest.importorskip("transformers")

    assert "(re-ranker -" in run("ask_a_model.py", "")
    assert len((EXAMPLES / "ask_a_model.py").read_text("utf-8").splitlines()) < 30
