import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corefsieve import formats
from corefsieve.document.annotated import Span, SpanRelation
from corefsieve.formats.align import align
from corefsieve.formats.layout import from_tokens, span_of_words

WRITABLE = [name for name, entry in formats.FORMATS.items() if entry.writable]
AWKWARD = "Ada her . # _ - | ( ) * \\ -> ; [1] 7 é 😀 \" can't a=b".split()


@st.composite
def documents(draw, gaps=False):
    tokens = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=6)
    document = from_tokens("doc", draw(st.lists(tokens, min_size=1, max_size=3)))
    index = st.integers(0, len(document.words) - 1)
    whole = st.tuples(index, index).map(lambda pair: Span(((min(pair), max(pair) + 1),)))
    spans = whole | st.sets(index, min_size=1).map(span_of_words) if gaps else whole
    document.clusters = draw(st.lists(st.lists(spans, min_size=1, max_size=4), max_size=4))
    return document


def round_trip(document, format):
    warnings = []
    with tempfile.TemporaryDirectory() as folder:
        formats.save([document], folder, format, warn=warnings.append)
        (again,) = formats.read(Path(folder))
    return *align(document, again), warnings


def partition(document):
    return sorted(map(sorted, document.clusters))


@pytest.mark.parametrize("format", WRITABLE)
@given(document=documents(gaps=True))
def test_clusters_survive_or_the_loss_is_reported(format, document):
    before, after, warnings = round_trip(document, format)

    assert (partition(before) == partition(after)) != bool(warnings)


@pytest.mark.parametrize("format", ["e2e", "json", "brat", "webanno"])
@given(document=documents())
def test_offset_formats_hold_any_continuous_mentions(format, document):
    before, after, warnings = round_trip(document, format)

    assert partition(before) == partition(after) and not warnings


@pytest.mark.parametrize("format", ["conllu", "json", "brat", "webanno"])
@pytest.mark.parametrize("kind", ["split-antecedent", "bridging", "apposition", "one-anaphora"])
def test_relations_and_types_survive(format, kind):
    ada, eve, they = (Span(((at, at + 1),), type="person") for at in range(3))
    document = replace(
        from_tokens("doc", [["Ada", "Eve", "they"]]),
        clusters=[[ada], [eve], [they]],
        relations=[SpanRelation(kind, they, (ada, eve))],
    )
    _, after, _ = round_trip(document, format)

    assert after.relations == document.relations
    assert {span.type for cluster in after.clusters for span in cluster} == {"person"}


@pytest.mark.parametrize(
    ("format", "count"), [("conllu", 1), ("json", 1), ("brat", 2), ("webanno", 2)]
)
def test_the_end_of_a_relation_never_becomes_a_singleton_in_silence(format, count):
    house, door = Span(((0, 1),)), Span(((1, 2),))
    document = replace(
        from_tokens("doc", [["house", "door"]]),
        clusters=[[house]],
        relations=[SpanRelation("bridging", door, (house,))],
    )
    _, after, warnings = round_trip(document, format)

    assert after.relations == document.relations
    assert (len(after.clusters), len(warnings)) == (count, count - 1)


@settings(max_examples=20)  # Udapi collects garbage after every document
@given(document=documents(gaps=True))
def test_udapi_reads_the_mentions_that_we_do(document):
    udapi = pytest.importorskip("udapi")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "a.conllu")
        formats.save([document], file, "conllu", warn=[].append)
        (ours,) = formats.read(file)
        theirs = udapi.Document()
        theirs.from_conllu_string(file.read_text())
    index_of = {node: index for index, node in enumerate(theirs.nodes)}
    clusters = [
        [span_of_words(index_of[word] for word in mention.words) for mention in entity.mentions]
        for entity in theirs.coref_entities
    ]

    assert sorted(map(sorted, clusters)) == partition(ours)
