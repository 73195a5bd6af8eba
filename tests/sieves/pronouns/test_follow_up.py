"""What a follow-up question passes over."""

import pytest

from corefsieve import rewrite_question

ASKED = [
    ("Who is Cary Grant?", "An actor.", "What films was he in?", "What films was Cary Grant in?"),
    ("Tell me about Acme Ltd.", "The company makes pumps.", "Who owns it?", "Who owns Acme Ltd.?"),
    ("Where did Ann Lee die?", "In Leeds.", "How did it happen?", "How did it happen?"),
]


@pytest.mark.parametrize(("asked", "answer", "question", "expected"), ASKED)
def test_a_question_is_about_what_it_can_be_about(asked, answer, question, expected):
    assert rewrite_question([("user", asked), ("assistant", answer)], question) == expected
