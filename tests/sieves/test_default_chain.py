import pytest

from tests.marking import joined

# Each sieve alone: a pair that it links and one that it leaves.
PAIRS = {
    "apposition": (
        "[Ingrid Holm], [the mayor], resigned.",
        "She was born in [Bath], [England].",
    ),
    "predicate-nominal": ("[Ada] is [the mayor].", "[Ada] is not [the mayor]."),
    "role-apposition": ("She met [actress] Jo [Lee].", "We took the [Lisbon] [flight]."),
    "relative-pronoun": ("I met [the clerk] [who] wrote it.", "[The clerk] asked [who] wrote it."),
    "exact-string": (
        "[The blue car] braked. [The blue car] stopped.",
        "[A car] braked. [A car] stopped.",
    ),
    "relaxed-string": (
        "She flew to [Lisbon]. The [Lisbon] flight was late.",
        "She flew to [Lisbon]. The [Madrid] flight was late.",
    ),
    "acronym": (
        "[The National Water Authority] raised prices. [The NWA] blamed the drought.",
        "[The National Water Authority] raised prices. [The NRA] did not.",
    ),
    "alias": (
        "[The United States] agreed. [America] signed the treaty.",
        "[The United States] agreed. [Canada] signed the treaty.",
    ),
    "person-name": (
        "[Paula Wynn] was hired. [Ms. Wynn] starts in May.",
        "[Mr. Alder] spoke. [Mrs. Alder] disagreed.",
    ),
    "proper-head": (
        "[Northgate Corporation] hired him. [Northgate] paid well.",
        "[North Korea] protested. [South Korea] did not.",
    ),
    "demonym": (
        "[Israel] replied. The [Israeli] army withdrew.",
        "[Israel] replied. The [Italian] army withdrew.",
    ),
    "reflexive": (
        "James said that [Henry] had cut [himself].",
        "[James] said that Henry had cut [himself].",
    ),
    "strict-head": (
        "[The old stone bridge] fell in March. [The bridge] was never rebuilt.",
        "[The old stone bridge] fell in March. [The new bridge] is of steel.",
    ),
    "agreement": (
        "[The engineers] tested the bridge. [They] declared it safe.",
        "[Laura] visited Emma. [She] travelled by train.",
    ),
    "lappin-leass-pass": (
        "[Laura] visited Emma in June. [She] travelled by train.",
        "Laura visited [Emma] in June. [She] travelled by train.",
    ),
    "relaxed-head": (
        "We bought [a house] in March. Spring was wet. We painted [the house] in June.",
        "[The first kitchen] faces the yard. [The second kitchen] faces the road.",
    ),
    "description": (
        "[Toyota] recalled two models. [The company] apologised.",
        "[Toyota] recalled two models. [The engine] was at fault.",
    ),
    "demonstrative": (
        "Exports [fell] in March. [This] was bad for the economy.",
        "[The guests] arrived. [Those] who wait will be served.",
    ),
    "verb-anaphora": (
        "Exports [fell] sharply in March. [The fall] surprised analysts.",
        "Exports [fell] sharply in March. [The fall of Rome] was slower.",
    ),
}


@pytest.mark.parametrize("sieve", PAIRS)
def test_sieve_links(sieve):
    assert joined(PAIRS[sieve][0], (sieve,))


@pytest.mark.parametrize("sieve", PAIRS)
def test_sieve_leaves(sieve):
    assert not joined(PAIRS[sieve][1], (sieve,))


WHOLE_CHAIN = {
    "text overrules the name list": ("[Mary] hurt himself. Anna said that [he] would live.", True),
    "gender is shared through a name": ("[Dr. Lee] lost her keys. Lee said [he] had them.", False),
    "nickname": ("[Elizabeth Bennet] came in. [Lizzy] was tired.", True),
    "a surname joins no two relatives": (
        "[Alice Thorne] bakes. [Clara Thorne] sings. Thorne is a common name.",
        False,
    ),
    "possessed nouns need one owner": ("Ann took [her coat], and Tom took [his coat].", False),
    "neopronoun": ("[The pilot] said that [xe] was ready.", True),
    "bare her after a verb of giving": ("[The clerk] met the judge and gave [her] advice.", False),
    "a party that is called you can be it": (
        'The developer ("Developer" or "you") agrees. [Developer] must test [its] products.',
        True,
    ),
    "a firm's trade outweighs a given name": ("Car maker [Porsche] grew, and [it] hired.", True),
    "a firm heads a list of its agents": (
        "Zenith agrees to defend [Acme], [its] affiliates and their directors.",
        True,
    ),
    "mine is said of a thing": ("Take [the red coat]. [It] is mine.", True),
    "a couple is plural": ("[Mr. and Mrs. Bennet] arrived late. [They] apologised.", True),
}


@pytest.mark.parametrize(("marked", "together"), WHOLE_CHAIN.values(), ids=WHOLE_CHAIN)
def test_whole_chain(marked, together):
    assert joined(marked) is together
