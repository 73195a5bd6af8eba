import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import corefsieve
from corefsieve import Resolver, SettingError, formats
from tests.marking import resolver

STORY = Path(__file__).parents[1] / "examples/story.txt"
WORDS = (
    "Ada Mr. Lee and , . she he it they her himself the a dog dogs saw said that of in who "
    "\" ( ) 's is this Figure 2 New York I you"
).split()
TEXTS = st.lists(st.sampled_from(WORDS), max_size=40).map(" ".join)


@given(TEXTS)
def test_any_text_gives_well_formed_clusters(text):
    result = resolver().resolve(text)

    spans = [(m.start, m.end) for cluster in result.clusters for m in cluster.mentions]
    assert len(spans) == len(set(spans))
    for cluster in result.clusters:
        own = {(m.start, m.end) for m in cluster.mentions}
        assert len(own) > 1
        assert sum(m.antecedent is None for m in cluster.mentions) == 1
        for mention in cluster.mentions:
            assert text[mention.start : mention.end] == mention.text
            assert mention.start <= mention.head[0] < mention.head[1] <= mention.end
            assert mention.antecedent is None or mention.antecedent in own
            assert mention.antecedent is None or 0 <= mention.confidence <= 1


@given(TEXTS)
def test_tracing_changes_nothing(text):
    assert resolver().resolve(text, trace=True).to_dict() == resolver().resolve(text).to_dict()


def test_min_confidence_removes_the_less_sure_links():
    text = STORY.read_text(encoding="utf-8")
    everything = resolver().resolve(text).links
    sure = Resolver(min_confidence=0.85).resolve(text).links

    assert 0 < len(sure) < len(everything)
    assert min(link.confidence for link in sure) >= 0.85


def test_a_disabled_constraint_stops_blocking():
    assert not resolver().resolve("The queen blamed her.").clusters
    assert Resolver(disable=["principle-b"]).resolve("The queen blamed her.").clusters


@pytest.mark.parametrize(
    ("settings", "hint"),
    [({"sieves": "exact-strng"}, "exact-string"), ({"disable": ["principal-b"]}, "principle-b")],
)
def test_a_wrong_name_is_answered_with_the_nearest(settings, hint):
    with pytest.raises(SettingError, match=hint):
        Resolver(**settings)


@pytest.mark.slow
def test_output_does_not_depend_on_the_hash_seed():
    def run(seed):
        command = [sys.executable, "-m", "corefsieve", "resolve", str(STORY), "--format", "json"]
        environment = {**os.environ, "PYTHONHASHSEED": seed}
        return subprocess.run(command, env=environment, capture_output=True, check=True).stdout

    first = run("1")
    assert json.loads(first)["clusters"]
    assert first == run("2")


def test_help_does_not_import_spacy():
    program = (
        "import sys; from corefsieve.cli.app import build_app; build_app(); "
        "assert not {'spacy', 'numpy', 'nltk'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: corefsieve.Resolver(min_confidence="0.5"), "a number from 0 to 1"),
        (lambda: corefsieve.resolve("Hi.", mentions=[]), "argument of Resolver"),
        (lambda: corefsieve.resolve("Hi.", schema="gum"), "did you mean 'scheme'"),
        (lambda: corefsieve.resolve("Hi.").rewrite(names=["Ada"]), "names maps each entity"),
        (lambda: corefsieve.adapt("gold.conllu"), "formats.read"),
    ],
)
def test_a_mistaken_argument_is_named(call, message):
    with pytest.raises(corefsieve.CorefsieveError, match=message):
        call()


def test_no_mention_lies_in_a_code_span():
    text = "Ada ran `her script` twice."
    result = corefsieve.resolve(text)

    assert result.mention_at(text.index("her"), text.index(" script")) is None


def test_the_json_has_sentences_and_bare_names(tmp_path):
    text = "Prime Minister Ann Lee, who is 54, left\n\nShe thanked Mr. Bo. Lee wept."
    found = resolver().resolve(text).to_dict()
    names = [mention["bare_name"] for mention in found["clusters"][0]["mentions"]]
    sentences = [text[start:end] for start, end in found["sentences"]]

    assert [name and text[slice(*name)] for name in names] == ["Ann Lee", None, "Lee"]
    assert sentences[1:] == ["She thanked Mr. Bo.", "Lee wept."]
    (tmp_path / "saved.json").write_text(json.dumps(found))
    (stored,) = formats.read(tmp_path / "saved.json")
    assert [stored.words[each.start].text for each in stored.sentences] == ["Prime", "She", "Lee"]
