import pytest

from corefsieve.errors import SettingError
from corefsieve.schemes import changed, load_scheme
from corefsieve.schemes.factors import gloss
from corefsieve.schemes.writing import commented, differences, full_text


def test_a_star_is_filled_from_the_name():
    assert gloss("addressee", "both-question") == 'Both uses of "you" are: question'
    assert gloss("a-plug-in", "anything") == ""


def test_scheme_files_gloss_their_weights():
    scheme = changed(load_scheme("ontonotes"), {"weights": {"addressee": {"last-you": 7}}})
    line = f"last-you = 7 # {gloss('addressee', 'last-you')}\n"
    assert line in full_text(scheme)
    assert line in commented(differences(scheme, load_scheme("ontonotes")), {})


@pytest.mark.parametrize("forms", [[""] * 5, ["ey", "em", " ", "eirs", "emself"]])
def test_a_blank_pronoun_is_refused(forms):
    with pytest.raises(SettingError, match=r"lexicon\.pronouns has a blank"):
        changed(load_scheme("ontonotes"), {"lexicon": {"pronouns": [forms]}})


def test_added_words_accumulate_and_are_written_once():
    base = changed(load_scheme("ontonotes"), {"lexicon": {"words": {"weather-verbs": ["pour"]}}})
    scheme = changed(base, {"lexicon": {"words": {"weather-verbs": ["teem"]}}})
    assert scheme.lexicon.words["weather-verbs"] == ("pour", "teem")
    assert differences(scheme, base) == {"lexicon": {"words": {"weather-verbs": ["teem"]}}}
