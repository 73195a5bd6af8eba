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
        "The patient fell. [Patient] denies pain. [The patient] went home.",
        "This is [a 34-year-old male] with chest pain. [The patient] denies fever.",
        "[The otter] lives by rivers in Europe. [The species] is rare.",
        "[Northwind Traders Ltd.] cut its prices. [The retailer] has struggled.",
        "[Sen. Maria Ortega] introduced a bill. [The senator] expects a vote.",
        "[Tom and Alice Reed] married in 1990. [The couple] moved to Leeds.",
        "[Jones and Wu] dispute the findings. [The authors] propose a new measure.",
        "We trained [a baseline model] and a larger model. [The baseline model] failed.",
        "[Acme Corp and Brill LLC] signed a deal. [The two companies] will merge.",
        "Bob and [Carol] disagreed. [The latter] wanted tests.",
        "[Bob] and Carol disagreed. [The former] wanted tests.",
        "[Kenya], officially the Republic of Kenya, is a country. [Kenya's] economy is large.",
        "[A 62-year-old woman] had a cough. " + "Tests followed. " * 5 + "[The patient] recovered.",
        "[Metformin] is a medication for diabetes. "
        + "Trials followed. " * 6
        + "[The medication] is cheap.",
        "[Marie Curie] was a physicist. Her husband, Pierre Curie, died. [Curie] took his chair.",
        "The firm bought [a printer]. [It] broke.",
        "[The baby] cried, so [its] mother sang.",
        "The victim was [a woman in [her] sixties].",
        "[The Eiffel Tower] is in Paris. [It] is named after Eiffel, who built the tower.",
        "[I] am sorry.\n\nYours sincerely,\n\n[Clare Whitby]\nCustomer Care Manager",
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
        "He came to [the emergency room]. He was taken to [the operating room].",
        "Bob and [Carol] disagreed. [The former] wanted tests.",
        "Tea and milk came, [the latter] cold. Bob and Carol left, [the latter] early.",
        "He was convicted in [the District Court]. He appealed to [the Court of Appeals].",
        "[Windows] is a system for desktops. [Windows 11] followed in 2021.",
        "[The left kidney] was normal. [The right kidney] was enlarged.",
        "[The 2016 election] was close. [The 2020 election] was closer.",
        "Three men went in. [Two men] waited. [The three men] were arrested.",
        "[The house on Elm Street] was sold. [The house on Oak Avenue] was not.",
        "The city council approved the plan. [They] said [it] would create jobs.",
        "President [Joe Biden] came. The bank's president, [Christine Lagarde], spoke.",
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
