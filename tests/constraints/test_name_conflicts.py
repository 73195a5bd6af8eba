import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefsieve import Resolver, Sieve
from corefsieve.constraints.names import names_conflict
from corefsieve.document.mention import PersonName


def person(words):
    *before, last = words.split()
    title = before.pop(0) if before[:1] in (["mr"], ["mrs"], ["dr"], ["miss"]) else ""
    suffix = ""
    if last in ("jr", "sr", "iv"):
        suffix, last = last, before.pop()
    return PersonName(title, tuple(before), last, suffix)


PEOPLE = {
    "karl weiss | karl brandt": True,
    "alice thorne | clara thorne": True,
    "george w bush | george h bush": True,
    "john ford jr | john ford sr": True,
    "mr thomas | mr jones": True,
    "mr johnson | john smith": True,
    "mr alder | mrs alder": True,
    "mohand al shehri | wail al shehri": True,
    "william iv | william light": True,
    "helen | ann lee": True,
    "robert j vance | bobby vance": False,
    "j smith | john smith": False,
    "j.k rowling | joanne rowling": False,
    "hillary rodham | hillary rodham clinton": False,
    "jose garcia | josé garcía": False,
    "hugh | mr alder": False,
    "miss jane | miss bennet": False,
    "dr lee | ann lee": False,
}
THINGS = {
    "windows 10 | windows 11": True,
    "harlow capital | capital on call": True,
    "virginia | west virginia": True,
    "university of michigan | michigan state university": True,
    "manchester city | manchester united": True,
    "austria | australia": True,
    "ntsb | federal aviation administration": True,
    "windows | windows 11": False,
    "pellam heating | pellam heating supply inc.": False,
    "fda | u.s. food and drug administration": False,
    "u.s. army | united states army": False,
    "oxford university | university of oxford": False,
    "wal mart | walmart": False,
    "department | state department": False,
    "uk | britain": False,
}


@pytest.mark.parametrize("pair", [*PEOPLE, *THINGS])
def test_names_conflict_either_way_round(pair):
    one, other = map(person if pair in PEOPLE else str, pair.split(" | "))

    assert names_conflict(one, other) is names_conflict(other, one) is (PEOPLE | THINGS)[pair]


class Anything(Sieve):
    name = "anything"

    def candidates(self, anaphor, discourse):
        return discourse.recent(anaphor, 9)


GREEDY = Resolver(sieves=[Anything()])
FULL = ["Karl Weiss", "Karl Brandt", "Greta Weiss", "Harlow Capital Ltd", "Dunmore Capital Ltd"]


@given(st.lists(st.sampled_from([*FULL, "Karl", "Weiss", "He", "It"]), min_size=2, max_size=5))
def test_no_chain_of_links_joins_two_full_names(subjects):
    result = GREEDY.resolve(" ".join(f"{subject} paid." for subject in subjects))

    for cluster in result.clusters:
        assert len({mention.text for mention in cluster.mentions}.intersection(FULL)) <= 1


def test_the_caller_may_join_them():
    result = GREEDY.resolve("Eric Blair wrote. George Orwell won.", must_link=[((0, 10), (18, 31))])

    assert [len(cluster.mentions) for cluster in result.clusters] == [2]
