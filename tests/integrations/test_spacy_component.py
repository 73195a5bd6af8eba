import json
import pickle
import runpy
import subprocess
import sys
from configparser import ConfigParser
from itertools import combinations
from pathlib import Path

import pytest
import spacy
from spacy import displacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.tokens.underscore import Underscore

from corefsieve import CorefsieveError
from corefsieve.integrations import spacy_component
from corefsieve.integrations.spacy_component import refresh

ROOT = Path(__file__).resolve().parents[2]
TEXT = "Margaret  Shaw repaired the bicycle.\n\nShe sold it."
CLUSTERS = {
    "coref_clusters_1": ["Margaret  Shaw", "She"],
    "coref_clusters_2": ["the bicycle", "it"],
}


@pytest.fixture(scope="module")
def nlp():
    from corefsieve.syntax.models import stock_model

    nlp = spacy.load(stock_model())
    nlp.add_pipe("corefsieve")
    return nlp


def groups(doc):
    return {key: [span.text for span in spans] for key, spans in doc.spans.items()}


def test_clusters_as_span_groups_and_plain_data(nlp):
    doc = nlp(TEXT)

    assert groups(doc) == CLUSTERS
    assert [cluster["name"] for cluster in doc._.coref] == ["Margaret Shaw", "the bicycle"]
    for mention in (mention for cluster in doc._.coref for mention in cluster["mentions"]):
        assert doc[slice(*mention["tokens"])].text == mention["text"]
        assert TEXT[mention["start"] : mention["end"]] == mention["text"]


def test_no_coreference_can_be_told_from_never_resolved(nlp):
    assert [(doc._.coref, groups(doc)) for doc in nlp.pipe(["", " ", "Thanks"])] == [([], {})] * 3
    assert nlp.make_doc(TEXT)._.coref is None


def test_the_given_parse_is_used_and_no_model_is_loaded(nlp, monkeypatch):
    monkeypatch.setattr(spacy, "load", None)
    monkeypatch.setattr(spacy.util, "load_model", None)
    doc = Doc(
        nlp.vocab, words=["Ann", "saw", "her", "duck"], tags=["NNP", "VBD", "PRP$", "NN"],
        heads=[1, 1, 3, 1], deps=["nsubj", "ROOT", "poss", "dobj"],
    )  # fmt: skip
    component = nlp.create_pipe("corefsieve")

    assert component.resolve(doc).rewrite(threshold=0) == "Ann saw Ann's duck "


def test_resolving_again_leaves_no_stale_group(nlp):
    doc = nlp(TEXT)
    doc.spans["mine"] = [doc[:1]]

    nlp.create_pipe("corefsieve", config={"sieves": ["acronym"]})(doc)

    assert (doc._.coref, groups(doc)) == ([], {"mine": ["Margaret"]})


def test_merged_tokens(nlp):
    doc = nlp(TEXT, disable=["corefsieve"])
    for merger in ("merge_entities", "merge_noun_chunks"):
        doc = nlp.create_pipe(merger)(doc)

    found = groups(nlp.get_pipe("corefsieve")(doc))

    assert {key: [text.strip() for text in texts] for key, texts in found.items()} == CLUSTERS


def test_a_pipeline_without_a_parser_is_told_so():
    blank = spacy.blank("en")
    blank.add_pipe("corefsieve")

    with pytest.raises(CorefsieveError, match="parser"):
        blank(TEXT)


def test_displacy_still_draws(nlp):
    doc = nlp(TEXT)

    assert "<svg" in displacy.render(doc, jupyter=False)
    assert "Margaret" in displacy.render(doc, "ent", jupyter=False)
    assert "person" in displacy.render(
        doc, "span", jupyter=False, options={"spans_key": "coref_clusters_1"}
    )


def test_several_processes_give_the_same(nlp):
    docs = nlp.pipe([TEXT, "Thanks", TEXT], n_process=2, batch_size=1)

    assert [doc._.coref for doc in docs] == [nlp(TEXT)._.coref, [], nlp(TEXT)._.coref]


def test_json_form_of_a_doc(nlp):
    doc = nlp(TEXT)
    stored = json.dumps(doc.to_json(underscore=["coref"]))

    assert Doc(nlp.vocab).from_json(json.loads(stored))._.coref == doc._.coref


FRESH_PROCESS = """
import json, pickle, sys
from pathlib import Path
import spacy
from spacy.tokens import Doc, DocBin

blank = spacy.blank("en")
docs = [
    pickle.loads(Path("pickled").read_bytes()),
    Doc(blank.vocab).from_bytes(Path("bytes").read_bytes()),
    *DocBin().from_disk("bin").get_docs(blank.vocab),
]
assert "corefsieve.resolver" not in sys.modules
blank.add_pipe("corefsieve")
print(json.dumps([[d._.coref, {k: [s.text for s in g] for k, g in d.spans.items()}] for d in docs]))
"""


@pytest.mark.slow
def test_a_fresh_process_reads_stored_docs_through_the_entry_point(nlp, tmp_path, monkeypatch):
    doc = nlp(TEXT)
    (tmp_path / "pickled").write_bytes(pickle.dumps(doc))
    (tmp_path / "bytes").write_bytes(doc.to_bytes())
    DocBin(docs=[doc], store_user_data=True).to_disk(tmp_path / "bin")
    # The entry point of setup.cfg, as an installer would write it.
    setup = ConfigParser()
    setup.read(ROOT / "setup.cfg")
    installed = tmp_path / "corefsieve-0.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: corefsieve\nVersion: 0\n")
    factories = setup["options.entry_points"]["spacy_factories"]
    (installed / "entry_points.txt").write_text(f"[spacy_factories]{factories}\n")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))

    printed = subprocess.check_output([sys.executable, "-c", FRESH_PROCESS], cwd=tmp_path)

    assert json.loads(printed) == [[doc._.coref, CLUSTERS]] * 3


def test_joined_docs_keep_their_clusters_apart(nlp):
    joined = refresh(Doc.from_docs([nlp("Ada lost her keys."), nlp("Tom lost his hat.")]))

    assert list(groups(joined).values()) == [["Ada", "her"], ["Tom", "his"]]


def test_retokenising_afterwards_moves_no_mention(nlp):
    doc = nlp("The old man repaired the bicycle. He sold it.")
    before = groups(doc)
    with doc.retokenize() as retokeniser:
        retokeniser.merge(doc[:3])

    assert groups(refresh(doc)) == before
    assert doc._.coref[0]["mentions"][0]["tokens"] == [0, 1]


def test_merged_noun_chunks_hide_no_pronoun(nlp):
    with nlp.select_pipes(disable="corefsieve"):
        doc = spacy.pipeline.merge_noun_chunks(nlp("Ada lost her keys."))
    (cluster,) = nlp.get_pipe("corefsieve")(doc)._.coref

    assert [mention["text"] for mention in cluster["mentions"]] == ["Ada", "her"]


def test_any_slice_keeps_the_mentions_that_lie_in_it(nlp):
    doc = nlp("Ada lost her keys. She found them.")
    spans = [mention["tokens"] for cluster in doc._.coref for mention in cluster["mentions"]]
    for start, end in combinations(range(len(doc) + 1), 2):
        piece = refresh(doc[start:end].as_doc(copy_user_data=True))
        found = [mention for cluster in piece._.coref for mention in cluster["mentions"]]

        assert [m["tokens"] for m in found] == [
            [first - start, last - start] for first, last in spans if start <= first < last <= end
        ]
        assert all(
            m["antecedent"] in (None, *([n["start"], n["end"]] for n in found)) for m in found
        )


def test_slices_can_be_joined(nlp):
    one, other = nlp("Ada lost her keys. She wept."), nlp("Rain fell. Tom lost his hat.")
    pieces = [span.as_doc(copy_user_data=True) for span in (one[:5], other[3:])]

    assert list(groups(refresh(Doc.from_docs(pieces))).values()) == [["Ada", "her"], ["Tom", "his"]]


def test_another_packages_attribute_is_left_alone(nlp, monkeypatch):
    monkeypatch.setattr(Underscore, "doc_extensions", {})
    Doc.set_extension("coref", default="theirs")
    monkeypatch.setattr(Language, "factory", lambda *_, **__: lambda made: made)
    monkeypatch.setattr(Language, "component", Language.factory)
    runpy.run_path(spacy_component.__file__)  # as an import after theirs
    doc = nlp(TEXT)

    assert doc._.coref == "theirs"
    assert (groups(doc), len(doc._.corefsieve)) == (CLUSTERS, 2)


def test_a_package_that_finds_the_name_taken_reads_back_what_it_sets(nlp):
    doc = nlp.make_doc(TEXT)
    doc._.coref = [("She", "Margaret")]

    assert doc._.coref == [("She", "Margaret")]
