from dataclasses import replace

import pytest

from corefsieve.evaluation.assessment import Settings
from corefsieve.evaluation.scoring import score_files
from corefsieve.evaluation.skimming import skim

SETTINGS = Settings(by_document=True, by_genre=True)


def ignore(message):
    """The cases repeat mentions on purpose."""


def conllu(*entities, name="d"):
    rows = [
        f"{number}\tw{number}\t_\t_\t_\t_\t0\t_\t_\t{f'Entity={entity}' if entity else '_'}\n"
        for number, entity in enumerate(entities, 1)
    ]
    return f"# newdoc id = {name}\n# global.Entity = eid-etype-head\n{''.join(rows)}\n"


KEY = conllu("(e1-x-1", "e1)", "(e1-x-1)", "(e2-x-1)")


@pytest.fixture
def files(tmp_path):
    def write(key, response):
        paths = tmp_path / "key.conllu", tmp_path / "response.conllu"
        for path, text in zip(paths, (key, response), strict=True):
            path.write_bytes(text.encode())
        return paths

    return write


@pytest.mark.parametrize("singletons", [True, False])
def test_skimming_gives_the_full_readers_scores(data, files, singletons):
    settings = replace(SETTINGS, singletons=singletons)
    skimmed = 0
    for response in sorted((data / "scorer-cases").glob("corefud/**/*.response")):
        key = response.with_name(response.name.rpartition("-")[0] + ".key")
        pair = files(key.read_text(), response.read_text())
        if skim(*pair, settings, ignore):
            skimmed += 1
            full = score_files(*pair, settings, ignore, file_format="conllu")
            assert score_files(*pair, settings, ignore) == full, response
    assert skimmed > 30


def test_a_real_corpus_is_skimmed(data):
    pair = [data / f"scorer-cases/large/heavy.{side}.conllu" for side in ("key", "response")]

    assert skim(*pair, SETTINGS, ignore)
    assert score_files(*pair, SETTINGS, ignore) == score_files(
        *pair, SETTINGS, ignore, file_format="conllu"
    )


UNUSUAL = {
    "unclosed": conllu("(e1", "", "", ""),
    "unopened": conllu("e1)", "", "", ""),
    "discontinuous": conllu("(e1[1/2]-x-1)", "", "(e1[2/2]-x-1)", ""),
    "another word": KEY.replace("w2", "other"),
    "a column short": KEY.replace("w2\t_", "w2"),
    "another id": KEY.replace("= d", "= e"),
    "one more document": KEY + conllu("", name="e"),
    "id in a later field": KEY.replace("eid-etype", "etype-eid"),
}


@pytest.mark.parametrize("response", UNUSUAL.values(), ids=UNUSUAL)
def test_the_unusual_is_left_to_the_full_reader(files, response):
    assert skim(*files(KEY, response), SETTINGS, pytest.fail) is None


def test_line_ends_do_not_matter(files):
    (document,) = skim(*files(KEY, "\ufeff" + KEY.replace("\n", "\r\n")), SETTINGS, pytest.fail)

    assert (document.id, document.scores.conll) == ("d", 1)


def test_a_repeat_is_named_with_its_line(files):
    first = conllu("", name="c")
    key, response = files(first + KEY, first + KEY.replace("(e2-x-1)", "(e2-x-1)(e1-x-1)"))
    warnings = []

    skim(key, response, SETTINGS, warnings.append)

    assert warnings == [f"{response}, line 10, document d: mention 'w4' is in two clusters"]
