"""Habits of contracts, case notes, news and encyclopedias."""

import pytest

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
        "[Tarvik] is a port in Norway. Ferries call daily. [The town] has a museum.",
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
