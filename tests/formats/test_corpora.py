import pytest

from corefsieve import formats
from corefsieve.formats import ecbplus
from corefsieve.formats.align import align

CORPORA = (
    "craft ecbplus emailcoref format-samples gum litbank ontogum scorer-cases wec-eng wikicoref "
    "winobias"
).split()
# Texts, licences, schemes and the tables that benchmarks read.
OTHER_SUFFIXES = ("", ".txt", ".csv", ".dtd", ".dev")


def is_annotated(file):
    return (
        file.is_file()
        and file.suffix.lower() not in OTHER_SUFFIXES
        and file.parent.name not in ("quotations", "scorer-cases")
        and ("mmax2" not in file.parts or file.suffix == ".mmax" or "coref_level" in file.name)
    )


def partition(document):
    return sorted(map(sorted, document.clusters))


@pytest.mark.parametrize("corpus", CORPORA)
def test_every_annotated_file_loads(data, corpus):
    files = list(filter(is_annotated, (data / corpus).rglob("*")))
    assert files
    for file in files:
        documents = list(formats.read(file))
        assert documents, file
        for document in documents:
            words = [word for word in document.words if not word.empty]
            assert words and all(document.text[w.start : w.end] == w.text for w in words), file
            assert document.sentences[-1].end == len(document.words), file


SAME_LABELS = {
    "webanno": ("gum/webanno", "gum/dev/{}.conllu"),
    "brat": ("litbank/brat", "litbank/dev/{}.conll"),
    "litbank": ("litbank/dev/tsv", "litbank/dev/{}.conll"),
    "e2e": ("format-samples/jsonlines", "format-samples/french/singe.conll"),
    "conll": ("ontogum/dev-conll/GUM_bio_byron.conll", "ontogum/dev/{}.conllu"),
    "conll with an empty word": (
        "ontogum/dev-conll/GUM_news_iodine.conll",
        "ontogum/dev/{}.conllu",
    ),
}


@pytest.mark.parametrize(("path", "twin"), SAME_LABELS.values(), ids=SAME_LABELS)
def test_two_published_forms_of_a_corpus_agree(data, path, twin):
    for document in formats.read(data / path):
        (other,) = formats.read(data / twin.format(document.id))
        one, other = align(document, other)
        shown = [
            sorted(sorted(_position(d, span) for span in cluster) for cluster in d.clusters)
            for d in (one, other)
        ]
        assert shown[0] == shown[1], document.id


def _position(document, span):
    """Count without empty nodes, which only CoNLL-U has."""
    return [sum(not w.empty for w in document.words[:at]) for at in (span.start, span.end)]


def test_mmax2_agrees_with_wikicoref_s_key(data):
    for key in formats.read(data / "wikicoref/dev"):
        (level,) = (data / "wikicoref/mmax2").glob(f"*/Markables/{key.id}*OntoNotesScheme.xml")
        key, markables = align(key, *formats.read(level))
        assert {s for c in key.clusters for s in c} == {s for c in markables.clusters for s in c}


def test_ecbplus_dev_has_the_published_mentions(data):
    scored = ecbplus.read_scored_sentences(data / "ecbplus/ECBplus_coreference_sentences.csv")
    events = [
        ecbplus.is_event(span)
        for document in formats.read(data / "ecbplus/dev")
        for number, sentence in zip(
            document.meta["sentence_numbers"], document.sentences, strict=True
        )
        if number in scored.get(document.id, ())
        for cluster in document.clusters
        for span in cluster
        if sentence.start <= span.start < sentence.end
    ]

    assert (events.count(True), events.count(False)) == (1245, 1476)


def test_wec_has_the_published_mentions_and_chains(data):
    chains = [s.corpus_id for d in formats.read(data / "wec-eng") for c in d.clusters for s in c]

    assert (len(chains), len(set(chains))) == (1250, 233)


def test_craft_has_chains_appositions_and_idle_pronouns(data, phrases, related):
    (document,) = formats.read(data / "craft/train")

    assert phrases(document)[0][:2] == ["BRCA2", "the breast cancer susceptibility gene BRCA2"]
    assert ("apposition", "DSBs", "double-strand breaks") in related(document)
    assert {document.text[a:b].lower() for a, b in document.meta["non_referring"]} == {"it"}


def test_udapi_reads_gum_as_we_write_it(data, tmp_path):
    udapi = pytest.importorskip("udapi")
    documents = [d for file in sorted(data.glob("gum/dev/*bio*")) for d in formats.read(file)]
    formats.save(documents, tmp_path / "a.conllu", "conllu", warn=pytest.fail)
    theirs = udapi.Document()
    theirs.from_conllu_string((tmp_path / "a.conllu").read_text())
    sizes = sorted(len(cluster) for document in documents for cluster in document.clusters)

    assert sorted(len(entity.mentions) for entity in theirs.coref_entities) == sizes
    assert any(entity.split_ante for entity in theirs.coref_entities)
    for before, after in zip(documents, formats.read(tmp_path / "a.conllu"), strict=True):
        assert (partition(before), before.relations) == (partition(after), after.relations)
