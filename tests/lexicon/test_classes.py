from collections import Counter

import pytest

from corefsieve import Resolver
from corefsieve.errors import SettingError
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.tables import DATA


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


def test_no_two_classes_share_a_name():
    lines = [line for path in DATA.glob("words-*.txt") for line in path.read_text().splitlines()]
    names = Counter(line.partition(":")[0] for line in lines if line[:1].isalpha())

    assert [name for name, count in names.items() if count > 1] == []
