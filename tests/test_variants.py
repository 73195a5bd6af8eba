"""A text as people really save it gives the clusters and the rewriting of the clean text."""

import re
import textwrap
from functools import cache
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

import corefsieve

TEXTS = [
    (Path(__file__).resolve().parents[1] / "examples/story.txt").read_text("utf-8"),
    "Napier's army crossed the river at dawn, and the villagers watched it from their roofs. "
    "They hadn't expected so many horses.\n\n"
    '"I\'ll speak to the general," said Mrs. Holt. "He can\'t keep the ferry." She\'d lost her '
    "own boat in the spring, and her neighbours still talked about it.",
]


def wrapped(text, random):
    width = random.randint(40, 90)
    return "\n\n".join(
        textwrap.fill(paragraph, width, break_on_hyphens=False) for paragraph in text.split("\n\n")
    )


def curly(text, random):
    return re.sub(r'"([^"]*)"', r"“\1”", text).replace("'", "’")


def some_spaces_as(other):
    return lambda text, random: re.sub(" ", lambda _: random.choice([" ", " ", other]), text)


CHANGES = {
    "wrapped": wrapped,
    "curly": curly,
    "doubled": some_spaces_as("  "),
    "non-breaking": some_spaces_as("\u00a0"),
    "crlf": lambda text, random: text.replace("\n", "\r\n"),
    "byte-order mark": lambda text, random: "\ufeff" + text,
}


def plain(text):
    return " ".join(text.translate(str.maketrans("“”’", '""\'', "\ufeff")).split())


def summary(text):
    """What must not change. A mention is placed by the visible characters before it."""
    result = corefsieve.resolve(text)
    clusters = []
    for cluster in result.clusters:
        assert all(text[m.start : m.end] == m.text for m in cluster.mentions)
        places = [len(plain(text[: m.start]).replace(" ", "")) for m in cluster.mentions]
        clusters.append((plain(cluster.name), places, [plain(m.text) for m in cluster.mentions]))
    return clusters, plain(result.rewrite())


clean_summary = cache(summary)


@given(
    st.sampled_from(TEXTS),
    st.sets(st.sampled_from(list(CHANGES)), min_size=1),
    st.randoms(use_true_random=True),
)
def test_variants_give_the_same(text, changes, random):
    variant = text
    for name, change in CHANGES.items():
        if name in changes:
            variant = change(variant, random)

    assert clean_summary(text)[0]
    assert summary(variant) == clean_summary(text)
