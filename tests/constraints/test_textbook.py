"""The kinds of sentence that textbooks of syntax and semantics use, and no re-ranker may break."""

import pytest

from corefsieve import Resolver
from corefsieve.evaluation.cases import Case, faults
from corefsieve.sieves.hooks import Opinion

RESOLVER = Resolver()
DECIDED = """
Ann did not sign a contract. {The contract|1} was unfair, and she tore {it|1} up.
{John|1} left. {She|2} was angry.
{Bill|1} considers {Tom|2} proud of {himself|2}.
{John|1} strikes {Bill|2} as proud of {himself|1}.
{John|1} regards {Bill|2} as proud of {himself|2}.
{John|1} regards {Bill|2} as too fond of {him|1}.
{Eva|1} sees {Rita|2} as a danger to {herself|2}.
{Eva|1} portrayed {Rita|2} as having betrayed {her|1}.
{Anna|1} called {Clara|2} in order to explain {herself|1}.
{Anna|1} resented {Clara's|2} pride in {herself|2}.
{Eva|1} gave {Rita|2} permission to serve {herself|2}.
{Eva|1} said that it was rude of {Rita|2} to invite {herself|2}.
{Carl|1} protected {Owen|2} from {himself|2}.
How proud of {himself|2} does {Paul|1} think {Mark|2} is?
{The coach|1} reminded {the player|2} that {she|2} needed to train harder.
{President Ruiz|1} was replaced in May. {The new president|2} promised reform.
We booked {the Lisbon flight|1}. {The flight|1} was full. {The Madrid flight|2} was not.
{Bill|1} seems to {Tom|2} to like {himself|1}.
{Ann|1} told {Eve|2} that {she|1} had finished the report.
{Ann|1} told {Eve|2} that {she|2} should rest.
{Jane|1} relied on {Kate|2} to feed {herself|2}.
{Bill|1} prevented {Tom|2} from hurting {himself|2}.
{Helen|1} asked {Sara|2} how to protect {herself|1}.
{Nina and I|1} hurt {ourselves|1}.
To perjure {himself|1} would be hard for {Leo|1}.
Because {it|1} was broken, Leo threw {the radio|1} away.
Shaving {himself|1} bores {Peter|1}.
{The candidates|1} expect {each other|1} to win.
{The players|1} congratulated {one another|1}.
Pictures of {each other|1} annoyed {the politicians|1}.
That picture of {herself|1} made {Nora|1} angry.
It was {himself|1} that {Harry|1} blamed.
{Helen|1} heard {Paul's|2} stories about {her|1}.
{Helen|1} and {Paul|2} enjoyed {themselves|3}.
That {he|1} had failed bothered {Oscar|1}.
The fact that {she|1} won pleased {Zelda|1}.
People who know {her|1} adore {Rosa|1}.
Near {him|1}, {Dan|1} saw a snake.
Before {she|1} left, {John|2} phoned {Mary|1}.
{Their|1} parents spoil {the twins|1}.
{Alice|1} arrived. {She|1} showed {her|1} aunt's diary to us.
Either Paul has {no car|1} or {it|1} is in the garage.
I put {the knife|1} next to {the fork|2}. {They|1+2} were dirty.
I read {this book|1} and you read {that one|2~1}.
I read {the letter|1}. {It|0} annoys me that he lied.
""".strip().splitlines()
APART = """
{John|1} thinks that {himself|2} is clever.
{John's|1} brother hates {himself|2}.
{Jane|1} would prefer for {her|2} to leave.
{She|1} was sure that {Mary|2} would win.
I gave {him|1} {John's|2} book.
Which picture of {John|1} does {he|2} like?
It seems to {her|1} that {Helen|2} is right.
{Him|1}, {Carl|2} admires.
{Carl|1}, {he|2} admires.
How angry with {Carl|1} do you think {he|2} is?
{Which boy|1} does {he|2} think won?
{Her|1} mother loves {every girl|2}.
{Every boy|1} came in and {he|2} sat down.
If Pedro owns {every donkey|1}, we feed {it|2}.
It is not true that John has {a car|1}. {It|2} is blue.
Paul failed to find {a taxi|1}. {It|2} was yellow.
{The book|1} fell. {She|2} laughed.
""".strip().splitlines()


@pytest.mark.parametrize("marked", DECIDED + APART)
def test_sentence(marked):
    assert faults(Case.of(marked), RESOLVER) == []


class Insists:
    """Reviews a text, and is sure that its two marked phrases are one."""

    def __init__(self, spans):
        self.spans = spans

    def review(self, discourse, reported):
        first, second = (
            next(m for m in discourse.noun_phrases if start <= m.head.start < end)
            for start, end in self.spans
        )
        return [
            Opinion((first.start, first.end), first, {}, False),
            Opinion((second.start, second.end), second, {0: 0.99}, False),
        ]


@pytest.mark.parametrize("marked", APART)
def test_no_review_links_what_is_impossible(marked):
    case = Case.of(marked)

    assert faults(case, Resolver(reranker=Insists(sorted(case.labels)))) == []


def test_a_review_does_link_what_is_possible():
    case = Case.of("{The mill|1} closed. {The place|1} is empty.")

    assert faults(case, Resolver(reranker=Insists(sorted(case.labels)))) == []
