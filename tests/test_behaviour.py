"""What users expect of the library as a whole.

Stored, merged and unparsed spaCy Docs are in integrations/test_spacy_component.py.
"""

import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

import corefsieve
import corefsieve.integrations.spacy_component
from corefsieve import Resolver, formats
from corefsieve.document.tokenised import from_tokens

ROOT = Path(__file__).resolve().parents[1]
STORY = (ROOT / "examples/story.txt").read_text("utf-8")
ODD_TEXTS = [
    "", " ", "\n\n\t", "Thanks", "She", "Ada said that she", '"I told him (and', "...",
    "Marie a perdu ses clés. Elle les a retrouvées.", "她丢了钥匙。她后来找到了。", "فقدت مفاتيحها",
]  # fmt: skip
RESOLVER = Resolver()


def texts_of(result):
    return [[mention.text for mention in cluster.mentions] for cluster in result.clusters]


def scheme_file(folder, settings):
    path = folder / "scheme.toml"
    path.write_text(f'version = 1\nextends = "ontonotes"\n{settings}')
    return path


@pytest.mark.parametrize("text", ODD_TEXTS)
def test_an_odd_text_gives_a_result(text):
    result = corefsieve.resolve(text)

    assert json.loads(json.dumps(result.to_dict()))["text"] == text
    assert result.rewriting().undo() == text
    assert result.chunks([(0, len(text))], rewrite=False)[0].text == text


@settings(max_examples=10)
@given(st.lists(st.sampled_from([*ODD_TEXTS, STORY, *STORY.split("\n\n")]), max_size=8))
def test_a_text_gives_the_same_alone_and_in_any_batch(texts):
    batched = [result.to_dict() for result in RESOLVER.pipe(texts)]

    assert batched == [RESOLVER.resolve(text).to_dict() for text in texts]


def test_the_number_of_processes_changes_nothing(cli, tmp_path):
    source = tmp_path / "texts.jsonl"
    texts = [STORY, *ODD_TEXTS, *STORY.split("\n\n")]
    source.write_text("\n".join(json.dumps({"id": n, "text": t}) for n, t in enumerate(texts)))

    one, two = (cli("rewrite", source, "--format", "json", "--jobs", jobs) for jobs in (1, 2))

    assert one == two
    assert [json.loads(line)["id"] for line in one.out.splitlines()] == list(range(len(texts)))


def test_a_resolver_and_a_result_survive_pickling():
    result = pickle.loads(pickle.dumps(RESOLVER)).resolve(STORY)
    again = pickle.loads(pickle.dumps(result))

    assert again.to_dict() == RESOLVER.resolve(STORY).to_dict()
    assert again.rewrite() == result.rewrite() != STORY


def test_with_no_coreference_accessors_are_empty():
    result = corefsieve.resolve("Snow fell.")

    assert result.clusters == result.links == result.entities == []
    assert result.quotations == result.relations == result.non_referring == []
    assert result.rewriting().edits == ()


def test_given_tokens_are_kept_and_both_offsets_come_back():
    sentences = [["Mary-Jane", "Holt", "lives", "here", "."], ["She", "is", "late", "."]]
    result = RESOLVER.resolve(from_tokens(sentences))

    assert [word.text for word in result.to_annotated().words] == [*sentences[0], *sentences[1]]
    assert [(m.text, m.tokens, (m.start, m.end)) for m in result.clusters[0].mentions] == [
        ("Mary-Jane Holt", (0, 2), (0, 14)),
        ("She", (5, 6), (28, 31)),
    ]


TURNS = [["I", "fixed", "my", "car", "."], ["I", "thanked", "Anna", "in", "my", "speech", "."]]


@pytest.mark.parametrize("speakers", [["Anna", "Ben"], [["Anna"] * 5, ["Ben"] * 7]])
def test_speakers_by_sentence_or_token_whose_name_is_in_the_text(speakers):
    result = RESOLVER.resolve(from_tokens(TURNS, speakers))

    assert [[m.tokens[0] for m in cluster.mentions] for cluster in result.clusters] == [
        [0, 2, 7],
        [5, 9],
    ]


def test_a_fresh_process_prints_nothing_and_ignores_the_hash_seed():
    program = (
        "import corefsieve, json, sys\n"
        "(result,) = corefsieve.Resolver().pipe([sys.stdin.read()])\n"
        "print(json.dumps([result.to_dict(), result.rewrite()]), end='')"
    )
    run = subprocess.run(
        [sys.executable, "-c", program], input=STORY, capture_output=True, encoding="utf-8",
        cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": "7"}, check=True,
    )  # fmt: skip
    here = RESOLVER.resolve(STORY)

    assert (run.stdout, run.stderr) == (json.dumps([here.to_dict(), here.rewrite()]), "")


@pytest.mark.slow
def test_a_text_past_spacys_length_limit_is_read_to_its_end():
    text = "Margaret repaired her bicycle." + "\n" * 1_000_100 + "Peter washed his car."

    assert texts_of(corefsieve.resolve(text)) == [["Margaret", "her"], ["Peter", "his"]]


def test_a_users_lexicon_entry_beats_the_built_in_one(tmp_path):
    text = "Peter met Susan. She smiled."
    entries = '[lexicon.entries]\npeter = {gender = "female"}\nsusan = {gender = "male"}'

    assert texts_of(RESOLVER.resolve(text)) == [["Susan", "She"]]
    assert texts_of(Resolver(scheme_file(tmp_path, entries)).resolve(text)) == [["Peter", "She"]]


@pytest.fixture
def nlp():
    from corefsieve.syntax.models import stock_model

    return spacy.load(stock_model(), exclude=["ner"])


def test_a_custom_recognisers_labels_map_to_entity_types(nlp, tmp_path):
    scheme = scheme_file(tmp_path, '[entity_labels]\nDRUG = "substance"')
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "DRUG", "pattern": "Zorbex"}])
    nlp.add_pipe("corefsieve", config={"scheme": str(scheme)})

    (cluster,) = nlp("We tested Zorbex. Doctors prescribe Zorbex.")._.coref

    assert (cluster["name"], cluster["type"]) == ("Zorbex", "substance")


def test_a_newer_model_version_is_accepted(nlp, tmp_path):
    nlp.meta["version"] = "3.99.0"
    nlp.to_disk(tmp_path / "model")

    result = Resolver(model=str(tmp_path / "model")).resolve("Margaret repaired her bicycle.")

    assert texts_of(result) == [["Margaret", "her"]]


@given(st.lists(st.sampled_from(RESOLVER.sieve_names), unique=True, min_size=1))
def test_any_subset_and_order_of_sieves_runs(sieves):
    result = Resolver(sieves=sieves).resolve(RESOLVER.parse(STORY))
    spans = [(m.start, m.end) for cluster in result.clusters for m in cluster.mentions]

    assert {link.sieve for link in result.links} <= set(sieves)
    assert len(spans) == len(set(spans))
    assert result.rewriting(kinds="all", threshold=0).undo() == STORY


def test_gold_mentions_with_singletons_kept_are_all_found(cli, data):
    gold = sorted((data / "litbank/dev").glob("*.conll"))[0]

    run = cli("evaluate", gold, "--scheme", "litbank", "--mentions", "gold", "--json")

    assert json.loads(run.out)["mentions"]["f1"] == 1


@pytest.mark.parametrize("format", ["json", "e2e", "conll", "conllu"])
@pytest.mark.parametrize(("singletons", "sizes"), [("true", [1, 2]), ("false", [2])])
def test_the_singleton_setting_holds_in_every_format(cli, tmp_path, format, singletons, sizes):
    scheme, output = scheme_file(tmp_path, f"singletons = {singletons}"), tmp_path / "out"
    text = "Margaret repaired her bicycle."

    cli("resolve", "--text", text, "--scheme", scheme, "--format", format, "--output", output)

    (document,) = formats.read(output, format)
    assert sorted(map(len, document.clusters)) == sizes


@pytest.mark.parametrize(
    ("text", "clusters"),
    [
        ("The castle stood on a hill. The king loved it.", 1),
        ("The engineers left. She stayed.", 0),
        ("He", 0),
        ("of ) ( the it of , , she", 0),
    ],
)
def test_hobbs_takes_raw_sentences_and_may_find_nothing(text, clusters):
    assert len(corefsieve.resolve(text, sieves="hobbs").clusters) == clusters
