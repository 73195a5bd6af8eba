import pytest

from corefsieve import Resolver, Sieve
from corefsieve.constraints.registry import CONSTRAINTS
from corefsieve.document.offsets import best_overlap, token_range
from tests.marking import unbracket

CASES = [
    ("gender-agrees", "[The king] left. [She] was tired.", False),
    ("gender-agrees", "[The mechanic] said that [she] was tired.", True),
    ("number-agrees", "[The bridge] fell. [They] were old.", False),
    ("number-agrees", "[The committee] met. [They] agreed.", True),
    ("number-agrees", "[A customer] left [their] umbrella.", True),
    ("number-agrees", "[The king] left [their] umbrella.", False),
    ("number-matches", "[The engineers] met. [The engineer] spoke.", False),
    ("animacy-agrees", "[The clerk] dropped the stapler, and [it] broke.", False),
    ("animacy-agrees", "The clerk dropped [the stapler], and [it] broke.", True),
    ("person-agrees", "[Omar and I] left. [They] were tired.", False),
    ("person-agrees", "[Omar and Lucy] left. [They] were tired.", True),
    ("same-pronoun-family", "[Ze] laughed, and [he] left.", False),
    ("types-agree", "[Mrs. Alder] arrived in [London].", False),
    ("principle-b", "[Ada] blamed [her].", False),
    ("principle-b", "[Ada] gave [her] a book.", False),
    ("principle-b", "[Ada] met Eve and blamed [her].", False),
    ("principle-b", "[Ada] tried to help [her].", False),
    ("principle-b", "[Ada] wants [her] to go.", False),
    ("principle-b", "[Ada] told Eve to help [her].", True),
    ("principle-b", "[Ada] blamed [her] sister.", True),
    ("principle-b", "[Ada] said that Eve blamed [her].", True),
    ("principle-b", "[Ada] closed the door behind [her].", True),
    ("principle-c", "[He] said that [Richard] had lost.", False),
    ("principle-c", "Before [he] left, [Richard] locked the door.", True),
    ("not-nested", "She drew [a picture of [it]].", False),
    ("not-nested", "She met [the man who lost [his] hat].", True),
    ("not-inside", "She drew [a picture of [it]].", False),
    ("not-inside", "She met [the man who lost [his] hat].", True),
    ("not-person-and-thing", "Lucy hailed [a taxi]. [The driver] was rude.", False),
    ("not-person-and-thing", "We thanked [a supervisor]. [The role] is hard.", False),
    ("not-person-and-thing", "[The army] came. [The soldiers] were tired.", True),
    ("not-person-and-thing", "[My father] was [a rock].", True),
    ("adds-no-words", "[The bridge] fell. [The steel bridge] stood.", False),
    ("adds-no-words", "[The old stone bridge] fell. [The old bridge] was rebuilt.", True),
    ("modifiers-compatible", "[The red car] overtook [the blue car].", False),
    ("modifiers-compatible", "[The car] stopped. [The blue car] was new.", True),
    ("named-modifiers-agree", "We took [the Lisbon flight], not [the Madrid flight].", False),
    ("named-modifiers-agree", "We took [the Lisbon flight]. [The morning flight] was full.", True),
    (
        "named-modifiers-agree",
        "[The train to Leeds] was late. [The train to York] was full.",
        False,
    ),
    ("labels-agree", "[Experiment 1] used rats. [Experiment 2] used mice.", False),
    ("labels-agree", "[Experiment 1] used rats. [The experiment] failed.", True),
    ("labels-agree", "She left in [May 2020], and married in [May 2022].", False),
    ("labels-agree", "She left on [3 May 2020]. [May 2020] was wet.", True),
    ("no-opposite-modifiers", "[The upper lobe] was clear, unlike [the lower lobe].", False),
    ("same-possessor", "She took [Ann's coat] and left [Tom's coat].", False),
    ("names-compatible", "[Alice Thorne] phoned. [Clara Thorne] answered.", False),
    ("names-compatible", "[Mr. Thorne] phoned. [Mrs. Thorne] answered.", False),
    ("names-compatible", "[Elizabeth Thorne] phoned. [Liz Thorne] was late.", True),
]


class Probe(Sieve):
    """Links nothing, and keeps the discourse for the test to question."""

    name = "probe"

    def anaphors(self, discourse):
        self.discourse = discourse
        return ()


@pytest.mark.parametrize(("constraint", "marked", "allowed"), CASES)
def test_constraint(constraint, marked, allowed):
    text, ranges = unbracket(marked)
    probe = Probe()
    Resolver(sieves=[probe]).resolve(text)
    discourse = probe.discourse
    by_head = sorted(discourse.mentions, key=lambda mention: mention.head.index)
    candidate, anaphor = (
        best_overlap(by_head, *token_range(discourse.document, *span)) for span in ranges
    )

    assert CONSTRAINTS[constraint](anaphor, candidate, discourse) is allowed
