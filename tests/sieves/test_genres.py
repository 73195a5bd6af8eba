"""Habits of contracts, case notes, news and encyclopedias."""

import pytest

from corefsieve import resolve
from tests.marking import joined


@pytest.mark.parametrize(
    "marked",
    [
        '[Acme Ltd] (the "Supplier") makes pumps. [The Supplier] will deliver them.',
        'Brill Homes LLC (the "Landlord") owns the flat. [The Landlord] may sell [its] share.',
        "[Patient] reports a cough. [The patient] denies fever.",
        "[Hurricane Ida] hit the coast on Sunday. [Ida] weakened overnight.",
        "[Northgate] said [it] would appeal against the ruling.",
        "The company fired [three workers]. [They] sued.",
        "[Tarvik] is a port in Norway. [The town] has a museum.",
    ],
)
def test_linked(marked):
    assert joined(marked)


@pytest.mark.parametrize(
    "marked",
    [
        '[Acme Ltd] (see "Suppliers") makes pumps. [A supplier] of steel owns it.',
        "[Lake Michigan] froze. [Michigan] raised taxes.",
        "[The District Court] found for Lee. [The Supreme Court] reversed.",
        "[Anna]: I saw Eve today.\nTom: Really?\nAnna: Yes, and I like [her].",
    ],
)
def test_kept_apart(marked):
    assert not joined(marked)


@pytest.mark.parametrize(
    ("marked", "together"),
    [
        ("Chapter [I]\n\nMy father was a miller, and [I] was his heir.", False),
        ("In this Chapter [I] explain why [I] left.", True),
        ("[The workers] raised their arms, and [they] cheered.", True),
    ],
)
def test_pronouns(marked, together):
    assert joined(marked) is together


def test_a_scheme_can_leave_comments_out_of_spans():
    text = "Ann, who had left early, missed the man who came at nine."

    clusters = resolve(text, scheme="litbank").clusters
    found = [mention.text for cluster in clusters for mention in cluster.mentions]

    assert ("Ann" in found, "the man who came at nine" in found) == (True, True)
