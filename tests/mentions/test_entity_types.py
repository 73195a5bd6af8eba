import pytest

from corefsieve import resolve
from corefsieve.document.annotated import AnnotatedDocument, Span, Word
from corefsieve.metrics.matching import compare
from corefsieve.metrics.measures import judge_types, type_shares
from tests.marking import resolver


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A tug pushed the barge. The tug sank.", ""),
        ("A barge drifted. The barge sank.", "object"),
        ("Tarvik is late. Tarvik is far.", ""),
        ("Tarvik is late. He is far.", "person"),
        ("Tarvik is a town. Tarvik is far.", "place"),
    ],
)
def test_a_cluster_has_a_type_only_if_it_is_probable(text, expected):
    assert resolver().resolve(text).clusters[0].type == expected


def test_chunks_list_what_a_person_would_search_for():
    text = (
        "Ann Lee signed a lease on Monday. The lease binds Norvale Ltd. They like Spanish food. "
        "People know it. People say so. The value rose, and the value fell. "
        "See Figure 2 and 544 F.3d 12. She won the Pulitzer Prize for Fiction."
    )
    (chunk,) = resolver().resolve(text).chunks([(0, len(text))])

    assert chunk.entities == (
        "Ann Lee",
        "the lease",
        "Norvale Ltd.",
        "the Pulitzer Prize for Fiction",
    )


def test_types_are_scored_on_the_clusters_that_the_key_types():
    def document(*types):
        words = [Word("a", 2 * n, 2 * n + 1) for n in range(4)]
        spans = [Span(((n, n + 1),), type=kind, kind="name") for n, kind in enumerate(types)]
        return AnnotatedDocument("", "a a a a", words, [], [[span] for span in spans])

    key, response = document("place", "time", "place", ""), document("place", "place", "", "time")

    assert type_shares(judge_types(compare(key, response))) == {
        "named": {"clusters": 3, "typed": 2 / 3, "right": 0.5}
    }


@pytest.mark.parametrize(
    ("text", "types"),
    [
        ("My cat is ill. She will not eat.", {"animal"}),
        ("The horse lost his shoe.", {"animal"}),
        ("France raised her tariffs.", {"place", ""}),
        ("The lovely creature took her seat.", {"person"}),
    ],
)
def test_he_and_she_make_no_person_of_an_animal_or_a_country(text, types):
    assert resolve(text).clusters[0].type in types
