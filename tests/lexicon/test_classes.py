import pytest

from corefsieve import Resolver
from corefsieve.errors import SettingError
from corefsieve.lexicon import WordClass


def scheme_with(folder, line):
    path = folder / "own.toml"
    path.write_text(f"[lexicon.words]\n{line}\n")
    return path


def test_a_scheme_extends_a_class_for_itself_alone(tmp_path):
    text = "It poured all day."

    extended = Resolver(scheme_with(tmp_path, 'weather-verbs = ["Pour"]'))

    assert extended.resolve(text).non_referring == [(0, 2)]
    assert Resolver().resolve(text).non_referring == []
    assert "pour" not in WordClass("weather-verbs")


def test_a_misspelt_class_is_refused(tmp_path):
    with pytest.raises(SettingError, match="weather-verbs"):
        Resolver(scheme_with(tmp_path, 'wether-verbs = ["pour"]'))
