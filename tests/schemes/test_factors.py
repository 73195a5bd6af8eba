from pathlib import Path

import pytest

from corefsieve import Resolver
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


RELEASED_SIEVES = """
cast turn-taking speaker addressee definition defined-term ticker apposition called
predicate-nominal predicate-clause role-apposition relative-pronoun former-latter abbreviation
same-term exact-string relaxed-string acronym alias address person-name proper-head demonym
speaker-name vocative extraposed-it reflexive reciprocal bound-pronoun strict-head follow-up
agreement lappin-leass-pass cataphora hobbs-pass reply kin relaxed-head description
demonstrative locative verb-anaphora second-look relations
""".split()


@pytest.mark.parametrize("version", ["", "version = 1"])
def test_a_scheme_opens_whole_with_every_released_factor_and_sieve(tmp_path, caplog, version):
    rows = (Path(__file__).parents[1] / "samples/factors-version-1.tsv").read_text().splitlines()
    weights = {table: dict.fromkeys(names, 7) for table, *names in map(str.split, rows[1:])}
    text = commented({"sieves": RELEASED_SIEVES, "weights": weights}, {})
    (path := tmp_path / "old.toml").write_text(f"{version}\n{text}", "utf-8")
    loaded = Resolver(path).scheme.weights

    assert all(own.items() <= loaded[table].items() for table, own in weights.items())
    assert "old.toml: unknown or retired factors" in caplog.text


def test_a_retired_factor_changes_no_answer():
    old = changed(load_scheme("ontonotes"), {"weights": {"he-she": {"long-gone": -900}}})

    assert Resolver(old).resolve("Ada lost her keys.").clusters[0].name == "Ada"
