"""The shapes that names take, and the shorter forms that stand for them."""

import pytest

from tests.marking import analyse, joined, phrases


@pytest.mark.parametrize(
    "marked",
    [
        "[Xi Jinping] arrived on Monday. [Mr. Xi] left on Friday.",
        "[Robert De Niro] spoke on Monday. [De Niro] left on Friday.",
        "[Jan de Vries] lost. [De Vries] said his knee hurt.",
        "[Ursula von der Leyen] spoke. [Von der Leyen] left early.",
        "[Ban Ki-moon] opened the talks. [Ban] left early.",
        "[Henry VIII of England] had six wives. [Henry] died in 1547.",
        "Harold Finch sued [Delta Freight Lines, Inc.] after the crash. [Delta] denied it.",
        "She lives in [the city of [Kassel]].",
        "She studied at [the University of Oxford]. [Oxford University] gave her a medal.",
        "[The Federal Reserve] raised rates. [The Fed] expects prices to fall.",
        "[The U.S. Food and Drug Administration] will investigate. [The FDA] set no date.",
        "[International Business Machines Corp.] gave computers. [IBM] declined to comment.",
        "Denver beat [the Carolina Panthers] on Sunday. [The Panthers] never recovered.",
        "[Mt. Everest] is in Nepal. [Everest] was first climbed in 1953.",
        "[Pride and Prejudice] is a novel by Jane Austen. [It] was published in 1813.",
        "[Trinidad and Tobago] is a country. [Its] capital is Port of Spain.",
        "[Figure 1] shows the rig. As [Fig. 1] makes clear, it is small.",
        "[Group A] was larger than Group B. [Group A] also improved more.",
        "[Chen et al.] measured the effect in mice. [They] found no change.",
        "[Chen et al.] measured the effect. Park et al. disagreed. [Chen et al.] replied.",
    ],
)
def test_linked(marked):
    assert joined(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "[Jim Morrison] sang first. [Van Morrison] sang next.",
        "[James Smith] arrived on Monday. [Mr. James] left on Friday.",
        "She lives in [the largest city of [Hesse]].",
        "[Chen et al.] measured the effect. [Park et al.] disagreed.",
        "[Figure 1] shows the rig. [Figure 2] shows the results.",
        "On [March 3, 2021], she left. On [March 3, 2022], she came back.",
        "[World War I] ended in 1918, and [World War II] began in 1939.",
        "[George W. Bush] spoke first. [George H. W. Bush] spoke next.",
        "[Emma Woodhouse] was rich. Her father, [Mr. Woodhouse], was nervous.",
        "[Mary's] car broke down. A man called [John's mother].",
    ],
)
def test_kept_apart(marked):
    assert not joined(marked)


@pytest.mark.parametrize(
    ("marked", "entity_type"),
    [
        ("[Harold Finch] was late.", "person"),
        ("[The Denver Broncos] won on Sunday.", "organization"),
        ("[Manchester United] won on Sunday.", "organization"),
        ("[Amazon] reported record profits.", "organization"),
        ("They sailed down [the Amazon].", "place"),
        ("[Lake Victoria] is wide.", "place"),
        ("[St. Louis] lies on a river.", "place"),
        ("[GPT-4] is large.", "abstract"),
    ],
)
def test_type(marked, entity_type):
    _, (mention,) = analyse(marked)

    assert mention.traits.type == entity_type


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Ban Ki-moon spoke.", ["Ban Ki-moon"]),
        ("Chen et al. disagreed.", ["Chen et al."]),
        ("Ursula von der Leyen visited.", ["Ursula von der Leyen"]),
        ("World War I ended.", ["World War I"]),
        ("Charles I's son ruled.", ["Charles I's son", "Charles I's"]),
        ("Northwind Traders Ltd. closed.", ["Northwind Traders Ltd."]),
        ("Spain and Italy are warm.", ["Spain and Italy", "Spain", "Italy"]),
    ],
)
def test_a_name_is_one_phrase(text, found):
    assert phrases(text) == found
