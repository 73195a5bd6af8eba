"""The marked cases in ../shared/cases, judged as the README there says."""

from pathlib import Path

import pytest

from corefsieve import InputError, Resolver
from corefsieve.evaluation.cases import Case, faults, read_cases

CASES = Path(__file__).resolve().parents[2] / "shared" / "cases"
FILES = ("real-world", "phenomena", "working-texts", "textbook", "fiction", "trust", "binding")
# What the rules still get wrong. A case that starts to pass must leave this list.
FAILING = {"chosen-person-in-because-clause"}
# Rightly linked and named, but not surely enough for the default threshold.
UNSURE = {
    "code-name-dropped", "follow-up-question-about-answer", "impact-it-has",
    "it-after-with-phrase-not-rewritten", "pair-of-plural", "possessive-name-inside-subject",
    "they-to-singular-with-verb-changed",
}  # fmt: skip


def cases():
    if not CASES.is_dir():
        return [pytest.param(None, marks=pytest.mark.skip("the cases are not in ../shared/cases"))]
    found = [case for name in FILES for case in read_cases(CASES / f"{name}.jsonl")]
    expected = pytest.mark.xfail(strict=True, reason="the rules get it wrong")
    return [pytest.param(c, id=c.name, marks=[expected] * (c.name in FAILING)) for c in found]


@pytest.mark.parametrize("case", cases())
def test_case(case):
    if case.name in UNSURE:
        assert Resolver().resolve(case.text).rewrite(threshold=0.4) == case.rewritten
        case = case._replace(rewritten=None)

    assert faults(case, Resolver()) == []


def test_a_pronoun_that_may_be_left_fails_only_if_it_is_wrongly_named():
    left = Case.of("{Ada|1} left. {They|1} came.")._replace(may_leave=True)
    named = Case.of("{Ada|1} left. {She|2} came.")._replace(may_leave=True)

    assert faults(left, Resolver()) == []
    assert faults(named, Resolver())


def test_marks_are_read_with_their_nesting():
    case = Case.of("{{her|1} dog|2~1} ran")

    assert (case.text, case.labels) == ("her dog ran", {(0, 3): "1", (0, 7): "2~1"})


@pytest.mark.parametrize("marked", ["Ada left.", "{Ada left.", "Ada|1} left.", "{|1} left"])
def test_broken_marks_are_refused(marked):
    with pytest.raises(InputError):
        Case.of(marked)


def test_a_teacher_learns_which_pass_and_why(cli, tmp_path):
    lines = "\ufeff# week 1\r\n\r\n{Ada|1} lost {her|1} keys.\r\n{He|1} saw {Tom|1}.\r\n"
    (tmp_path / "week.txt").write_text(lines, "utf-8", newline="")
    run = cli("check", tmp_path / "week.txt")

    assert run.status == 1
    assert run.out.splitlines()[:2] == ["pass  Ada lost her keys.", "FAIL  He saw Tom."]
    assert "principle-c rules it out" in run.out


def test_a_students_sieve_is_checked(cli, tmp_path):
    (tmp_path / "week.txt").write_text("{Ada|1} blamed {her|1}.")
    (tmp_path / "mine.py").write_text(
        "from corefsieve import Sieve\n"
        "class Nearest(Sieve):\n"
        "    name = 'nearest'\n"
        "    def candidates(self, anaphor, discourse):\n"
        "        return discourse.recent(anaphor, 1)\n"
    )
    run = cli("check", tmp_path / "week.txt", "--plug-in", tmp_path / "mine.py")

    assert (run.status, run.out.splitlines()[-1]) == (0, "1 of 1 pass")
