import pytest
import spacy

from corefsieve import Resolver
from corefsieve.syntax.from_spacy import convert
from corefsieve.syntax.models import stock_model
from corefsieve.syntax.split_words import hyphenated_words
from tests.marking import joined, phrases


@pytest.mark.parametrize(
    ("word", "head"),
    [
        ("co-founder", "founder"),
        ("sisters-in-law", "sisters"),
        ("runner-up", "runner"),
        ("check-up", "check"),
        ("dining-room", None),
        ("one-in-five", None),
    ],
)
def test_head_of_a_hyphenated_word(word, head):
    parts = word.replace("-", " - ").split()
    assert [parts[each.head] for each in hyphenated_words(parts)] == ([head] if head else [])


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("The co-founder resigned.", ["The co-founder"]),
        ("The father-in-law laughed.", ["The father-in-law"]),
        ("A voter shows his or her card.", ["A voter", "his or her card", "his or her"]),
        ("Ask a doctor, and give him or her time.", ["a doctor", "him or her", "time"]),
    ],
)
def test_parts_of_a_word_are_no_mentions(text, found):
    assert phrases(text) == found


def test_him_or_her_brother_is_two_people():
    assert {"him", "her brother"} <= set(phrases("I saw him or her brother."))


@pytest.mark.parametrize(
    "marked",
    [
        "[A tenant] must pay [his or her] rent on time.",
        "[Each student] brings [his/her] book.",
        "The king may appoint [a judge] if [he or she] is willing.",
        "[My sisters-in-law] came, and [they] stayed.",
        "[The passers-by] stopped, and [they] stared.",
    ],
)
def test_links(marked):
    assert joined(marked)


def test_a_callers_tokens_are_kept_and_hung_from_one_head():
    doc = spacy.load(stock_model())("The co-founder said that he or she must sign.")
    resolution = Resolver().resolve(convert(doc)).resolution
    assert len(resolution.document.tokens) == len(doc)
    found = [doc[m.start : m.end].text for m in resolution.mentions if m.kind != "verb"]
    assert found == ["The co-founder", "he or she"]
