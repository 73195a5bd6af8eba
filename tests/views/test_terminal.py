import re
from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from corefsieve.corpus.rendering import show
from corefsieve.views.terminal import printable


def cluster(number, name, *ranges):
    mentions = [SimpleNamespace(start=start, end=end) for start, end in ranges]
    return SimpleNamespace(id=number, name=name, type="person", mentions=mentions)


def test_nested_mentions_and_repeated_forms():
    text = "Ada saw her son. He hugged her."
    clusters = [cluster(0, "Ada", (0, 3), (8, 11), (27, 30)), cluster(1, "son", (8, 15), (17, 19))]

    assert show(text, clusters, title="a") == (
        "== a ==\n"
        "[Ada]₀ saw [[her]₀ son]₁. [He]₁ hugged [her]₀.\n\n"
        "0  Ada (person): Ada | her ×2\n"
        "1  son (person): her son | He\n\n"
    )


def test_empty_text():
    assert show("", []) == "No clusters.\n"


def test_relations_follow_the_clusters():
    split = SimpleNamespace(kind="split", anaphor=(13, 17), antecedents=((0, 3), (8, 11)))

    assert show("Ada met Tom. They left.", [], [split]).endswith("split: They → Ada + Tom\n")


def test_markup_stays_and_escapes_are_spelt_out():
    assert printable("[bold]a[/] \x1b[2J\x9b\u202e\r\nb\tc") == (
        "[bold]a[/] \\x1b[2J\\x9b\\u202e\nb\tc"
    )


@given(st.text(st.sampled_from("a \n\r\x1b\x07\x08\x9b[m\ud800"), min_size=1))
def test_only_our_own_colours_reach_the_terminal(text):
    clusters = [cluster(0, text, (0, len(text)))]
    plain = show(text, clusters, title=text)
    coloured = show(text, clusters, title=text, colour=True)

    assert plain.replace("\n", "").isprintable()
    assert re.sub(r"\x1b\[(1;3\d|0)m", "", coloured) == plain != coloured
