import tomllib
from importlib.metadata import EntryPoint, EntryPoints
from pathlib import Path

import pytest

import corefsieve
from corefsieve.schemes import changed, load_scheme
from corefsieve.schemes.loading import overlay, preset_names

SAMPLE = Path(__file__).parents[1] / "samples/scheme-version-1.toml"
DEFAULT = load_scheme("ontonotes")


def groups(text, scheme, **options):
    result = corefsieve.Resolver(scheme).resolve(text, **options)
    return [[mention.text for mention in cluster.mentions] for cluster in result.clusters]


SWITCHES = [
    ({"singletons": True}, "Ann left.", [["Ann"]]),
    ({"links": {"apposition": "linked"}}, "Ann Lee, the mayor, left.", [["Ann Lee", "the mayor"]]),
    ({"links": {"predication": "linked"}}, "Ann is the mayor.", [["Ann", "the mayor"]]),
    (
        {"mentions": {"relative_pronouns": True}},
        "I met a man who sang.",
        [["a man who sang", "who"]],
    ),
    ({"mentions": {"extraposed_it": True}}, "It is dangerous to climb trees.", [["It", "climb"]]),
    (
        {"mentions": {"compound_modifiers": "none"}},
        "She flew to Lisbon. The Lisbon flight was late.",
        [],
    ),
    (
        {"mentions": {"verbs": "none"}},
        "Exports fell sharply in March. The fall surprised analysts.",
        [],
    ),
    ({"mentions": {"types": ["place"]}}, "Ann lost her keys.", []),
    ({"spans": {"possessive_marker": False}}, "Ann's dog bit her.", [["Ann", "her"]]),
    (
        {"spans": {"extent": "minimal"}},
        "The king of the island lost his crown.",
        [["The king", "his"]],
    ),
    (
        {"spans": {"relative_clauses": False}},
        "The king who fled lost his crown.",
        [["The king", "his"]],
    ),
    (
        {"lexicon": {"aliases": [["IBM", "Big Blue"]]}},
        "IBM grew. Big Blue hired.",
        [["IBM", "Big Blue"]],
    ),
    ({"lexicon": {"entries": {"clerk": {"gender": "male"}}}}, "The clerk lost her keys.", []),
]


@pytest.mark.parametrize(("changes", "text", "expected"), SWITCHES)
def test_switch(changes, text, expected):
    base = changed(DEFAULT, {"links": {"tentative": []}})

    assert groups(text, changed(base, changes)) == expected != groups(text, base)


@pytest.mark.parametrize(
    ("switch", "text"),
    [
        ("generics", "Owls are hunters. We like owls."),
        ("indefinite_anaphors", "An owl is a hunter. We saw an owl."),
    ],
)
def test_a_switch_bars_even_an_eager_sieve(switch, text):
    settings = {"sieve": {"relaxed-head": {"threshold": -1000}}, "links": {"tentative": []}}
    eager = changed(DEFAULT, settings)
    found = [groups(text, changed(eager, {"links": {switch: on}})) for on in (True, False)]

    assert list(map(len, found)) == [1, 0]


@pytest.mark.parametrize("name", preset_names())
def test_a_printed_scheme_loads_as_itself(cli, tmp_path, name):
    assert cli("scheme", name, "--output", tmp_path / "copy.toml").status == 0
    copy = load_scheme(tmp_path / "copy.toml")

    assert copy.model_dump(exclude={"name"}) == load_scheme(name).model_dump(exclude={"name"})
    assert ["Ada", "her"] in groups("Ada lost her keys.", copy)


def test_a_version_1_file_opens_whole():
    written = tomllib.loads(SAMPLE.read_text("utf-8"))
    del written["extends"]
    loaded = load_scheme(SAMPLE).model_dump(mode="json")
    lists = {key: written["lexicon"].pop(key) for key in ("aliases", "is_a", "pronouns")}

    assert overlay(loaded, written) == loaded
    assert {key: loaded["lexicon"][key] for key in lists} == lists
    assert ["IBM", "Big Blue"] in groups("IBM grew. Big Blue hired.", SAMPLE)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("singleton = true", "did you mean 'singletons'"),
        ('[spans]\nextent = "minmal"', "did you mean 'minimal'"),
        ('sieves = ["acronim"]', "did you mean 'acronym'"),
        ("[weights.he-she]\nsalince = 1", "did you mean 'salience'"),
        ('[mentions]\ntypes = ["persn"]', "did you mean 'person'"),
        ("version = 2", "version 2"),
        ('extends = "house.toml"', "extends itself"),
        ('extends = ""', "unknown scheme"),
        ("singletons = ", "not valid TOML"),
    ],
)
def test_a_wrong_file_is_named(cli, tmp_path, content, cause):
    (path := tmp_path / "house.toml").write_text(content)
    run = cli("resolve", "--text", "Ada left.", "--scheme", path)

    assert run.status == 2
    assert cause in run.err


CLEAN = "phrase\tgender\taliases\nRobin\tfemale\t\nIBM\t\tBig Blue\n"


@pytest.mark.parametrize(
    "table",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\t", ";"),
        "Our terms\n\n" + CLEAN.replace("\t", ",").replace("\nIBM", "\n,,\nIBM"),
        CLEAN.replace("phrase\tgender", "Phrase\tGENDER").replace("female", " Female"),
    ],
)
def test_word_lists_as_people_save_them(tmp_path, table):
    (tmp_path / "terms.tsv").write_bytes(table.encode())
    (tmp_path / "house.toml").write_bytes('\ufeff[lexicon]\r\nfiles = ["terms.tsv"]\r\n'.encode())
    lexicon = load_scheme(tmp_path / "house.toml").lexicon

    assert lexicon.entries["Robin"].gender == "female"
    assert lexicon.aliases == (("IBM", "Big Blue"),)


def test_given_mentions_and_pairs():
    text = "Laura visited Emma. She stayed."
    laura, emma, she = (0, 5), (14, 18), (20, 23)

    assert groups(text, DEFAULT) == [["Laura", "She"]]
    assert groups(text, DEFAULT, mentions=[emma, she]) == [["Emma", "She"]]
    assert groups(text, DEFAULT, cannot_link=[(laura, she)]) == [["Emma", "She"]]
    assert groups(text, DEFAULT, must_link=[(emma, she)]) == [["Emma", "She"]]


class Previous(corefsieve.Sieve):
    name = "previous"
    constraints = ("short",)

    def candidates(self, anaphor, discourse):
        return discourse.mentions[: anaphor.index]


def short(anaphor, candidate, discourse):
    return len(candidate.key) < 4


def soon(document):
    return [(token.index, token.index + 1) for token in document.tokens if token.text == "soon"]


def test_plug_ins_by_entry_point(monkeypatch, tmp_path):
    installed = EntryPoints(
        EntryPoint(name.lower(), f"{__name__}:{name}", f"corefsieve.{group}")
        for name, group in [
            ("Previous", "sieves"),
            ("short", "constraints"),
            ("soon", "mention_finders"),
        ]
    )
    for module in ("chains", "sieves.plugins"):
        monkeypatch.setattr(f"corefsieve.{module}.entry_points", installed.select)
    (path := tmp_path / "house.toml").write_text(
        'sieves = ["previous"]\n[mentions]\nfinders = ["soon"]'
    )

    assert groups("Ada left soon.", path) == [["Ada", "soon"]]
