import pytest

from corefsieve import Resolver
from tests.marking import unbracket

CASES = [
    ("Acme [bought] Zenith. Acme [bought] it for cash.", True),
    ("Acme [bought] Zenith. Shoppers [bought] less bread.", False),
    ("Acme [acquired] Zenith in May. Staff had feared [the acquisition].", True),
    ("Acme [acquired] Zenith. Norco plans [an acquisition].", False),
    ("Acme [bought] Zenith. Acme [purchased] it for cash.", True),
    ("Acme [bought] Zenith. Acme [purchased] new vans.", False),
    ("The dam [collapsed]. [It] happened at night.", True),
    ("The dam [collapsed]. [It] was old.", False),
    ("Ann [visited] Rome on Monday. Ann [visited] Rome on Friday.", False),
    ("Rebels [attacked] a base in Kenya. The rebels [attacked] in Sudan.", False),
    ("The fire [killed] three people. The fire [killed] nine people.", False),
    ("Ann [signed] the lease. Ann did not [sign] the lease.", False),
]


@pytest.mark.parametrize(("marked", "together"), CASES)
def test_events(marked, together):
    text, ranges = unbracket(marked)
    result = Resolver(events=True).resolve(text)
    one, other = (result.mention_at(*span) for span in ranges)

    assert bool(one and other and result.cluster_of(one) is result.cluster_of(other)) is together


def test_verbs_are_linked_to_verbs_only_on_request():
    result = Resolver().resolve(unbracket(CASES[0][0])[0])

    assert "verb" not in {m.kind for cluster in result.clusters for m in cluster.mentions}
