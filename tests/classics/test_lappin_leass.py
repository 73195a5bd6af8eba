import pytest

from corefsieve import Resolver
from corefsieve.errors import SettingError

LETTER = "Tom showed the letter to Sam. He hid it. When he left, Sam laughed."


def test_the_worked_example_scores(traced):
    run = traced("lappin-leass", LETTER)

    assert run.scores("He") == {"Tom": 190, "Sam": 135}
    assert run.scores("it") == {"the letter": 175}
    assert [c.score for c in run.decision("he").ranked] == [267.5, 170, 67.5]


def test_the_worked_example_with_both_sams_joined(traced):
    assert traced("exact-string,lappin-leass", LETTER).scores("he") == {"He": 267.5, "Sam": 237.5}


def test_the_worked_example_table(traced):
    run = traced("lappin-leass", LETTER)
    rows = run.decision("he").notes["rows"]

    assert [(r["sentence"], run.words(r["class"]), r["carried"], r["value"]) for r in rows] == [
        (0, "Tom", 0, 310),
        (0, "the letter", 0, 280),
        (0, "Sam", 0, 270),
        (1, "Tom", 155, 465),
        (1, "the letter", 140, 420),
        (1, "Sam", 135, 135),
        (2, "Tom", 232.5, 232.5),
        (2, "the letter", 210, 210),
        (2, "Sam", 67.5, 67.5),
        (2, "Sam", 0, 310),
    ]
    assert rows[-1]["adjustments"] == {"parallel-role": 35, "cataphora": -175}


@pytest.mark.parametrize(
    ("text", "phrase", "before_halving"),
    [
        ("There is a hole. It grew.", "a hole", 300),
        ("In the garden, Ann read. It grew.", "the garden", 180),
        ("Ann read in the garden. It grew.", "the garden", 230),
        ("The owner of the mill left. It grew.", "the mill", 150),
    ],
)
def test_factors(traced, text, phrase, before_halving):
    assert traced("lappin-leass", text).scores("It")[phrase] == before_halving / 2


@pytest.mark.parametrize(("between", "antecedent"), [(3, "Tom"), (4, None)])
def test_four_earlier_sentences_are_kept(traced, between, antecedent):
    text = "Tom left. " + "The rain fell. " * between + "He came back."

    assert traced("lappin-leass", text).antecedent("He") == antecedent


@pytest.mark.parametrize(
    ("text", "constraint"),
    [
        ("[Ann] saw [her].", "principle-b"),
        ("[Ann] sat beside [her].", "outside-adjunct-domain"),
        ("[She] thinks that [Ann] won.", "principle-c"),
        ("Tom told [her] that [Ann] had won.", "not-under-object"),
        ("Tom liked [Ann]'s sketch of [her].", "outside-np-domain"),
        ("Tom liked [her] sketch of [Ann].", "not-under-possessive"),
    ],
)
def test_each_condition_of_the_filter_can_be_switched_off(traced, text, constraint):
    def verdict_on_ann(disable):
        run = traced("lappin-leass", text.replace("[", "").replace("]", ""), disable)
        proposed = run.proposed("She" if "She" in text else "her")
        return next(refusal for phrase, refusal in proposed if phrase in ("Ann", "Ann 's"))

    # Principle B covers a noun with an owner too, and Principle C an object or an owner.
    covering = ("principle-b",) * (constraint == "outside-np-domain")
    covering += ("principle-c",) * constraint.startswith("not-under")

    assert verdict_on_ann(covering) == constraint
    assert verdict_on_ann((*covering, constraint)) is None


@pytest.mark.parametrize(
    ("text", "bound"),
    [
        ("[Ann] hurt [herself].", True),
        ("[Ann] worked by [herself].", True),
        ("Tom liked [Ann]'s sketch of [herself].", True),
        ("[Ann] told a tale about [herself].", True),
        ("[Ann] said that Mary hurt [herself].", False),
        ("[Ann] liked Mary's sketch of [herself].", False),
    ],
)
def test_binding(joins, text, bound):
    assert joins("lappin-leass", text) is bound


def with_weights(tmp_path, lines):
    path = tmp_path / "lab.toml"
    path.write_text(f'version = 1\nextends = "ontonotes"\n[weights."lappin-leass"]\n{lines}\n')
    return Resolver(path, "lappin-leass")


def test_a_scheme_changes_the_weights(traced, tmp_path):
    run = traced(with_weights(tmp_path, "indirect = 200"), LETTER)

    assert run.scores("He") == {"Sam": 215, "Tom": 190}


def test_nothing_under_the_threshold_is_chosen(traced, tmp_path):
    run = traced(with_weights(tmp_path, "threshold = 180"), LETTER)

    assert (run.antecedent("He"), run.antecedent("it")) == ("Tom", None)


def test_a_misspelt_weight_is_named(traced, tmp_path):
    with pytest.raises(SettingError, match="did you mean 'subject'"):
        traced(with_weights(tmp_path, "subjekt = 1"), LETTER)
