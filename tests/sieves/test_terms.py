import pytest

import corefsieve

TERMS = corefsieve.Resolver("craft")


def groups(text, resolver=TERMS):
    return [[m.text for m in cluster.mentions] for cluster in resolver.resolve(text).clusters]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Lymph nodes were removed. The lymph node was swollen.",
            [["Lymph nodes", "The lymph node"]],
        ),
        (
            "We studied rheumatoid arthritis (RA). No drug cures RA.",
            [["rheumatoid arthritis", "RA", "RA"]],
        ),
        (
            "We counted lymph nodes (LNs). The LN was swollen.",
            [["lymph nodes", "LNs", "The LN"]],
        ),
        ("Mice need Bmp4. The Bmp4 mutants died.", [["Bmp4", "Bmp4"]]),
        ("We stained the nuclei (DAPI).", []),
        ("In contrast, rats died. In contrast, mice lived.", []),
    ],
)
def test_terms(text, expected):
    assert groups(text) == expected


def test_other_schemes_keep_singular_and_plural_apart():
    text = "Lymph nodes were removed. The lymph node was swollen."

    assert groups(text, corefsieve.Resolver()) == []
