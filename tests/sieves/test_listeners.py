"""The listener whom a quotation's own tag names is sure enough to report."""

import pytest

from corefsieve import resolve
from corefsieve.schemes import load_scheme
from corefsieve.sieves.speaker import SpeakerName
from tools.fit_weights import with_listeners


@pytest.mark.parametrize(
    ("text", "case"),
    [
        ('"You are late," Martha told Hugh.', "told"),
        ('"You are late," Martha said to Hugh.', "told"),
        ('"You are late," Martha said of Hugh.', "you"),
        ('"You lie! Now tell Hugh."', "you"),
        ('"You are late," as Martha called Hugh.', "you"),
        ('Martha told Hugh. It rained. The bus came. "You are late."', "you"),
    ],
)
def test_only_a_tag_tells_who_listens(text, case):
    mentions = {m.head.text: m for m in resolve(text).resolution.mentions}
    assert SpeakerName().case(mentions["You"], mentions["Hugh"]) == case


def test_a_refit_on_few_tags_still_reports_the_listener():
    measured = with_listeners("ontonotes", {"speaker-name": {"told": (0.185, 0.0)}})
    assert measured["speaker-name"] == {
        "told": load_scheme("ontonotes").confidence["speaker-name"]["told"]
    }
    assert measured["speaker-name"]["told"][0] >= 0.75
