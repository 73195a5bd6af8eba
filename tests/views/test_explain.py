import json
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import corefsieve
from corefsieve.classics import CHAINS
from corefsieve.metrics import arithmetic
from corefsieve.schemes.loading import changed, load_scheme
from corefsieve.views.explain import explanation as explanations
from corefsieve.views.explain.drawing import as_latex, as_text
from corefsieve.views.explain.exhibits import Table, Tree

LETTER = "Tom showed the letter to Sam. He blamed him."
MARKUP = "<b>Ada</b> & {Eve} met </script> Tom_Lee. He took 5% of \\it \x1b[2J from her."


def decisions(text, mention, **settings):
    data = corefsieve.explain(text, **settings).to_dict(mention)
    words = {m["id"]: text[m["start"] : m["end"]] for m in data["mentions"]} | {None: None}
    return [each for m in data["mentions"] for each in m["decisions"]], words


def test_candidates_come_in_order_with_what_removed_each():
    found, words = decisions(LETTER, "him")
    (last,) = [each for each in found if each["kind"]]

    assert [
        (words[c["mention"]], c["verdict"], c.get("constraint")) for c in last["candidates"]
    ] == [
        ("He", "removed", "principle-b"),
        ("Sam", "chosen", None),
        ("the letter", "removed", "gender-agrees"),
        ("Tom", "removed", "principle-b"),
        (None, "outscored", None),
    ]


def test_factors_add_up_to_the_score():
    found, _ = decisions(LETTER, "He")
    scored = [c for each in found for c in each["candidates"] if "factors" in c]

    assert len(scored) == 3
    for candidate in scored:
        assert sum(candidate["factors"].values()) == pytest.approx(candidate["score"], abs=1)


@pytest.mark.parametrize("threshold", [-900, 0, 900])
def test_the_chosen_candidate_has_the_best_score_whatever_the_threshold(threshold):
    settings = {"sieve": {"lappin-leass-pass": {"threshold": threshold}}}
    scheme = changed(load_scheme("ontonotes"), settings)
    found, _ = decisions("Ann put the key by the lamp. It was dusty.", "It", scheme=scheme)
    weighed = [d["candidates"] for d in found if d["sieve"] == "lappin-leass-pass"]

    assert weighed
    for candidates in weighed:
        scored = [each for each in candidates if "score" in each]
        assert max(scored, key=lambda each: each["score"])["verdict"] == "chosen"
        for each in scored:
            assert sum(each["factors"].values()) == pytest.approx(each["score"], abs=1)


def test_attributes_name_their_source():
    shown = corefsieve.explain("Mrs. Holt left. Dr. Lee lost her keys.").to_text

    assert re.search(r"gender +female +title", shown("Mrs. Holt"))
    assert re.search(r"gender, once linked +female +its cluster", shown("Dr. Lee"))


@pytest.mark.parametrize("chain", [None, *CHAINS])
def test_explaining_changes_no_link(chain):
    text = "Ann drives a jeep. She told Eve that it suits her. Eve blamed herself."
    resolver = corefsieve.Resolver(sieves=chain)
    data = json.loads(json.dumps(resolver.explain(text).to_dict()))
    spans = [(m["start"], m["end"]) for m in data["mentions"]]

    assert [(spans[k["anaphor"]], spans[k["antecedent"]], k["sieve"]) for k in data["links"]] == [
        (k.anaphor, k.antecedent, k.sieve) for k in resolver.resolve(text).links
    ]


@pytest.mark.parametrize(
    ("pair", "expected"),
    [
        (("him", "Tom"), "principle-b rules it out"),
        (("He", "Sam"), 'preferred "Tom", by'),
        (("He", "Tom"), 'lappin-leass-pass linked "He" to "Tom"'),
        (("Sam", "letter"), "gender-agrees rules it out"),
    ],
)
def test_why_not(pair, expected):
    assert expected in " ".join(corefsieve.explain(LETTER).why_not(*pair))


@pytest.mark.parametrize(
    ("chain", "patterns"),
    [
        ("hobbs", [r"1 +1 +start at the pronoun +NP He", r"NP <\d>\n +NNP Tom"]),
        ("lappin-leass", [r"1 +Tom +0 +recency 100.* 310", r"2 +Tom +155 +155 +parallel-role 35"]),
        ("bfp", [r"Cb +Cf +Cp +Transition", r"2 +Tom +Tom \(He\) > .* +Tom +continue"]),
    ],
)
def test_each_algorithm_shows_its_workings(chain, patterns):
    shown = corefsieve.explain("Tom showed the letter to Sam. He hid it.", sieves=chain)

    assert [p for p in patterns if not re.search(p, shown.to_text("He"))] == []


@pytest.mark.parametrize("chain", ["bfp", "lrc", "lrc-f"])
def test_centers_are_named_as_entities(chain):
    shown = corefsieve.explain("Ann met Eve. She bought a ticket. She lost it.", sieves=chain)
    table = shown.to_text("it").partition("Centers")[2]

    assert re.search(r"2 +Ann +Ann \(She\) > a ticket +Ann +continue", table)
    assert re.search(r"3 +Ann +Ann \(She\) > a ticket \(it\) +Ann +continue", table)


def test_binding_shows_c_command_and_the_domain():
    shown = corefsieve.explain("Ada said that Eve blamed her.").to_text("her")

    assert "B: a pronoun is free in its domain" in shown
    assert re.search(r'Does "Eve" c-command "her"\? +yes', shown)
    assert re.search(r'Domain of "her" +Eve blamed her\n', shown)


def test_markup_stays_text_in_every_view():
    shown = corefsieve.explain(MARKUP, sieves="hobbs")
    latex = shown.to_latex()

    assert "Tom_Lee" in "".join(ElementTree.fromstring(shown.to_svg()).itertext())
    assert r"Tom\_Lee" in latex
    assert latex.count("{") - latex.count(r"\{") == latex.count("}") - latex.count(r"\}")
    assert "\x1b" not in shown.to_text("her")
    assert shown.to_html().count("</script>") == 2
    assert "<b>" not in shown._repr_html_() + corefsieve.resolve(MARKUP)._repr_html_()


def test_trees_and_tables_as_latex():
    tree = Tree.of("T", ["S", ["NP", 0], ["VP", 1]], {0: "Ann", 1: "left"}, {(0,): "1"})
    latex = as_latex([tree, Table("U", ("a", "b"), [["[x]", "5%"]])])

    assert r"[{S}[{NP\textsuperscript{1}}[{Ann}]][{VP}[{left}]]]" in re.sub(r"\s", "", latex)
    assert r"{[}x{]} & 5\% \\" in latex
    assert as_text(tree) == ["T", "  S", "    NP <1> Ann", "    VP left"]


def test_a_result_draws_nested_mentions_in_a_notebook():
    drawn = corefsieve.resolve("Ada lost her keys. She found them.")._repr_html_()
    nested = ElementTree.fromstring(drawn).find("span/span")

    assert nested.text == "her"
    assert nested.get("title").endswith(": Ada")


def test_a_long_text_is_brief_except_for_one_mention(monkeypatch):
    monkeypatch.setattr(explanations, "DETAILED_WORDS", 5)
    shown = corefsieve.explain(LETTER)

    assert '"factors"' not in json.dumps(shown.to_dict())
    assert '"factors"' in json.dumps(shown.to_dict("He"))


CLUSTERS = st.dictionaries(st.sampled_from("abcdefgh"), st.integers(0, 3), min_size=1).map(
    lambda homes: [[m for m in homes if homes[m] == n] for n in sorted(set(homes.values()))]
)


@given(CLUSTERS, CLUSTERS)
def test_written_sums_give_the_scores(key, response):
    for _, _, sums, value in arithmetic(key, response):
        try:
            worked = eval(sums.replace("²", "**2").replace("·", "*"))
        except ZeroDivisionError:
            worked = 0
        assert worked == pytest.approx(float(value), abs=0.003)


def test_command_shows_gold_beside_the_result(cli, tmp_path):
    line = {"doc_key": "a", "sentences": [["Ada", "lost", "her", "keys"]]}
    (gold := tmp_path / "a.jsonlines").write_text(
        json.dumps(line | {"clusters": [[[0, 0], [2, 2]]]})
    )

    assert cli("explain", gold, "--output", tmp_path / "a.json").status == 0
    data = json.loads((tmp_path / "a.json").read_text("utf-8"))
    assert data["gold"] == [[[0, 3], [9, 12]]]
    assert data["scores"]["rows"][-1][-1] == "1.000"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--mention", "Zoe"], "does not have 'Zoe'"),
        (["--mention", "Tom#2"], "'Tom' 2 times"),
        (["--mention", "to"], "head of no mention"),
        (["--mention", "900:901"], "holds no word"),
        (["--why-not", "Tom"], "needs --mention"),
        (["--format", "htlm"], "did you mean 'html'"),
        (["--key", "ab"], "go together"),
    ],
)
def test_command_names_what_is_wrong(cli, arguments, cause):
    run = cli("explain", "--text", LETTER, *arguments)

    assert (run.status, run.out) == (2, "")
    assert cause in run.err


@pytest.mark.parametrize("format", ["text", "json", "html", "svg", "latex"])
def test_empty_text(cli, format):
    assert cli("explain", "--text", "", "--format", format).status == 0


@pytest.mark.parametrize(
    ("text", "domain"),
    [
        ("Tom promised Ann to behave himself.", "PRO to behave himself"),
        ("Tom left without hurting himself.", "PRO hurting himself"),
        ("Tom asked how to wash himself.", "PRO to wash himself"),
        ("I met the man who hurt himself.", "t hurt himself"),
    ],
)
def test_a_silent_subject_stands_after_the_word_that_opens_its_clause(text, domain):
    shown = json.dumps(corefsieve.explain(text).to_dict("himself"))

    assert json.dumps(['Domain of "himself"', domain]) in shown
    assert json.dumps([f"Is {domain.split()[0]} in that domain?", "yes"]) in shown


@pytest.mark.parametrize(
    ("text", "pair", "reason"),
    [
        ("John persuaded Bill to shave himself.", ("himself", "John"), "Principle A"),
        ("The woman who met Sue praised herself.", ("herself", "Sue"), "Principle A"),
        ("John's mother loves himself.", ("himself", "John"), "Principle A"),
        ("Mary talked to Sue about herself.", ("herself", "Sue"), 'settled "herself" on "Mary"'),
    ],
)
def test_a_reflexive_is_never_refused_by_principle_b(text, pair, reason):
    said = " ".join(corefsieve.explain(text).why_not(*pair))

    assert reason in said
    assert "Principle B" not in said
