"""The wording of replacements. Braces give the links, so that only the rewriting is tested."""

import json
import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import corefsieve
from corefsieve import InputError, Resolver, SettingError
from corefsieve.document.offsets import best_overlap, token_range
from corefsieve.document.resolution import Link, Relation
from corefsieve.mentions.entity_types import type_of
from corefsieve.result import Result
from corefsieve.views.rewrite.edits import Rewriting
from corefsieve.views.rewrite.inflection import capitalised

RESOLVER = Resolver(sieves=["speaker"])


def linked(marked, *confidences):
    """Link each phrase to the one before it with its label. No label is 1; 1+2 has two parts."""
    text, opened, phrases = "", [], []
    for piece in re.split(r"(\{|(?:\|[\d+]+)?\})", marked):
        if piece == "{":
            opened.append(len(text))
        elif piece.endswith("}"):
            phrases.append((opened.pop(), len(text), piece[1:-1] or "1"))
        else:
            text += piece
    resolution = RESOLVER.resolve(text).resolution
    by_head = sorted(resolution.mentions, key=lambda mention: mention.anchor.index)
    entities = {}
    for start, end, label in sorted(phrases):
        mention = best_overlap(by_head, *token_range(resolution.document, start, end))
        entities.setdefault(label, []).append(mention)
    sure = iter(confidences)
    resolution.links = [
        Link(later, earlier, "test", "identity", next(sure, 1.0))
        for mentions in entities.values()
        for earlier, later in pairwise(mentions)
    ]
    resolution.relations = [
        Relation(
            mentions[0],
            tuple(entities[part][0] for part in label.split("+")),
            "test",
            "split-antecedent",
            1.0,
        )
        for label, mentions in entities.items()
        if "+" in label
    ]
    resolution.clusters = [mentions for mentions in entities.values() if len(mentions) > 1]
    resolution.types = [type_of(cluster) for cluster in resolution.clusters]
    return Result(resolution)


# The marked text, and how its rewriting ends.
REPLACED = {
    "subject": ("{Ada} left. {She} was tired.", "Ada was tired."),
    "object her": ("{Ada} left. Tom phoned {her}.", "Tom phoned Ada."),
    "indirect her": ("{Ada} left. Tom gave {her} a book.", "Tom gave Ada a book."),
    "her before a gift": ("{Ada} left. Tom gave {her} flowers.", "Tom gave Ada flowers."),
    "her own gift": ("{Ada} gave {her} talk.", "Ada gave Ada's talk."),
    "plural name": ("{The Beatles} split. I own {their} songs.", "I own the Beatles' songs."),
    "company suffix": ("{Tesla}, Inc. makes cars. {It} is big.", ". Tesla, Inc. is big."),
    "possessive her": ("{Ada} left. Tom found {her} book.", "Tom found Ada's book."),
    "her own move": ("{Ada} made {her} move.", "Ada made Ada's move."),
    "her before an adverb": ("{Ada} left. Tom phoned {her} again.", "Tom phoned Ada again."),
    "her countable thing": ("{Ada} left. Tom sold {her} car.", "Tom sold Ada's car."),
    "note mark": ("We met {Helen Marsh}¹ there. {She} left.", "Helen Marsh left."),
    "bullet": ("Rents rose. • {Tenants} said that {they} paid.", "that tenants paid."),
    "list letter": ("Rents rose.\n\n(b) {Tenants} said that {they} paid.", "that tenants paid."),
    "heading in capitals": ("# {STORAGE TANKS}\n\nWe clean {them}.", "We clean storage tanks."),
    "heading's capitals": ("# {Storage Tanks}\n\nWe clean {them}.", "We clean storage tanks."),
    "capitals of a term": (
        "# {Storage Tanks}\n\nWe clean {them}. Ask about Storage Tanks.",
        "We clean Storage Tanks. Ask about Storage Tanks."),
    "shared surname": ("{Dr. and Mrs. Lee} came. {They} ate.", ". Dr. and Mrs. Lee ate."),
    "whole office": (
        "{A Federal Railroad Inspector} came. {He} left.", "The Federal Railroad Inspector left."),
    "hers": ("{Ada} left. The book is {hers}.", "The book is Ada's."),
    "lone his": ("{Tom} left. The book is {his}.", "The book is Tom's."),
    "name in s": ("{James} left. {His} book stayed.", "James's book stayed."),
    "plural in s": ("{The farmers} left. {Their} apples rotted.", "The farmers' apples rotted."),
    "other plural": ("{The children} left. {Their} toys stayed.", "The children's toys stayed."),
    "curly apostrophe": ("{Ada} didn’t stay. {Her} bus came.", "Ada’s bus came."),
    "own": ("{Ada} left. I drove {her} own car.", "I drove Ada's own car."),
    "'s as is": ("{Ada} left. {She}'s tired.", "Ada is tired."),
    "'s as has": ("{Ada} left. {She}'s written a book.", "Ada has written a book."),
    "'s been": ("{Ada} left. {She}’s never been late.", "Ada has never been late."),
    "'s in a passive": ("I own {a boat}. {It}'s made of oak.", "The boat is made of oak."),
    "'d as would": ("{Tom} rang. {He}'d like a word.", "Tom would like a word."),
    "'d as had": ("{Tom} rang. {He}'d missed the bus.", "Tom had missed the bus."),
    "'d better": ("{Tom} rang. {He}'d better hurry.", "Tom had better hurry."),
    "'ll": ("{Tom} rang. {He}'ll be late.", "Tom will be late."),
    "'re": ("{The dogs} barked. {They}'re hungry.", "The dogs are hungry."),
    "a becomes the": ("I saw {a dog}. I fed {it}.", "I fed the dog."),
    "this becomes the": ("I like {this old map}. I framed {it}.", "I framed the old map."),
    "numeral": ("I saw {two dogs}. I fed {them}.", "I fed the two dogs."),
    "rough quantity": ("I saw {several dogs}. I fed {them}.", "I fed the dogs."),
    "measure": ("{A lot of people} came. I fed {them}.", "I fed the people."),
    "bare plural": ("{Wolves} are shy. We fear {them}.", "We fear wolves."),
    "partitive": ("We saw {owls}. Some of {them} flew off.", "Some of the owls flew off."),
    "capital stays": ("{French wine} is dear. I buy {it}.", "I buy French wine."),
    "a trade for a surname": ("{Cook} joined Apple in 1998. {He} left.", ". Cook left."),
    "plain note mark": ("We met {Ann Lee2} there. {She} left.", ". Ann Lee left."),
    "inner capital": ("I use {eBay}. {It} is cheap.", "eBay is cheap."),
    "article of a name": ("{The Red Cross} came. We thanked {it}.", "We thanked the Red Cross."),
    "name with of": ("{The Bank of England} met. I trust {it}.", "I trust the Bank of England."),
    "one full stop": ("{Alder Inc.} grew fast. Tom sold {it}.", "sold Alder Inc."),
    "capitals": ("{TOM} LEFT EARLY. {HIS} BUS CAME.", "TOM'S BUS CAME."),
    "role prefix": ("{Prime Minister Ann Lee} spoke. {She} left.", ". Ann Lee left."),
    "role in lower case": ("I met {actress Jo Lee}. {She} left.", ". Jo Lee left."),
    "title of a lone name": ("{Dr. Lee} spoke. {She} left.", ". Dr. Lee left."),
    "apposition after": ("{Ann Lee}, the mayor, spoke. {She} left.", ". Ann Lee left."),
    "apposition before": ("{The mayor, Ann Lee}, spoke. {She} left.", ". Ann Lee left."),
    "relative clause": ("{The man who rang} is here. {He} waits.", ". The man waits."),
    "of phrase": ("{The mayor of Oslo} spoke. {She} left.", ". The mayor of Oslo left."),
    "later name": ("{A woman} came. {She} sat. {Ann} ate.", "Ann sat. Ann ate."),
    "fullest name": ("{Ann Lee} came. {Lee} sat. {Lee} ate. {She} left.", ". Ann Lee left."),
    "rare name": ("{Lee} sat. " * 11 + "{Ann Lee} came. {He} left.", ". Lee left."),
    "rare first name": ("{Ann Lee} came. " + "{Lee} sat. " * 11 + "{She} left.", ". Ann Lee left."),
    "emphatic": ("{Mr. Lee} himself came. {He} left.", ". Mr. Lee left."),
    "wrapped name": (
        "It was late in the autumn of that year when we first met {Ann\r\nLee} there. {She} left.",
        ". Ann Lee left."),
    "nested": ("{Ada} sold {{her} bicycle|2}. {It|2} was red.", "Ada's bicycle was red."),
    "nested, no name": ("{She} sold {{her} bicycle|2}. {It|2} was red.", "Her bicycle was red."),
    "my in one voice": ("{My dog} is old. {It} sleeps.", ". My dog sleeps."),
    "my in another voice": ('"{My dog} is old." Then {it} barked.', "Then the dog barked."),
    "coordination": ("{Ann and Tom} left. {Their} bus came.", "Ann and Tom's bus came."),
    "conjunct": ("{Ann|2} came. {{She|2} and Tom} ate. {They} left.", ". Ann and Tom left."),
    "split": ("{Ann} met {Tom|2}. {They|1+2} ate.", "Ann and Tom ate."),
    "split twice": ("{Ann} met {Tom|2}. {They|1+2} ate. I paid {them|1+2}.", "paid Ann and Tom."),
    "are": ("{The committee} met. {They} are split.", "The committee is split."),
    "'ve": ("{The committee} met. {They}'ve agreed.", "The committee has agreed."),
    "don't": ("{The committee} met. {They} don't agree.", "The committee doesn't agree."),
    "two verbs": ("{The firm} grew. {They} buy and sell pots.", "buys and sells pots."),
    "modal": ("{The firm} grew. {They} will hire and train staff.", "will hire and train staff."),
    "question": ("{The firm} grew. Were {they} lucky?", "Was the firm lucky?"),
    "small clause": ("{The firm} grew. We let {them} go.", "We let the firm go."),
}  # fmt: skip

LEFT_ALONE = {
    "her before a verb": "{Ada} left. The film made {her} cry.",
    "her before a participle": "{Ada} left. Tom saw {her} drawing.",
    "her after a verb of giving": "{Ada} won. The panel awarded {her} costs of $900.",
    "her before a time": "{Ada} left. Tom saw {her} last night.",
    "her before an office": "{Ada} won. The club made {her} captain.",
    "her before an adverb or noun": "{Ada} left. Tom drove {her} home.",
    "it's for its": "I have {a cat}. {It}'s name is Bob.",
    "bare title": "{Mr.} and Mrs. Lee came. {He} left.",
    "through a quantifier": "{The party} signed. {Each party} pays {its} costs.",
    "reflexive": "{Ada} blamed {herself}.",
    "quotation": '{Ada} left. "{She} was tired," said Tom.',
    "block quotation": "{Ada} left.\n\n> {She} was tired.\n",
    "pronouns only": "{She} keeps bees. {Her} honey sells.",
    "first person": "{Ann} said: {I} left.",
    "bound variable": "{Every student} lost {their} pen.",
    "nobody": "{Nobody} lost {their} pen.",
    "a part that has no name": "{She} met {Tom|2}. {They|1+2} left.",
    "question tag": "{Ada} left, didn't {she}?",
    "he or she": "{The user} decides what {he or she} wants.",
    "s/he": "{The user} decides what {s/he} wants.",
    "idiom": "{Ada} lives on {her} own.",
    "he who": "{Tom} came. {He} who hesitates is lost.",
    "its own name": "I know {Ada Byron}. {She} is Ada Byron.",
    "its own name, owned": "I know {Ada Byron}. {Her} name is Ada Byron.",
    "themselves": "{The union} met. {They} themselves voted.",
    "inside its own phrase": "We like {people who wrote {their} first program}.",
    "floating all": "{The dogs} came. I fed {them} all.",
    "both of a list": "{Ann and Tom} came. Both of {them} ate.",
    "plural predicate": "{The band} came. {They} are brothers.",
}


@pytest.mark.parametrize(("marked", "ending"), REPLACED.values(), ids=REPLACED)
def test_replacement_fits_its_sentence(marked, ending):
    result = linked(marked)
    rewriting = result.rewriting()

    assert rewriting.text[-len(ending) :] == ending
    assert rewriting.undo() == result.text


@pytest.mark.parametrize("marked", LEFT_ALONE.values(), ids=LEFT_ALONE)
def test_pronoun_stays(marked):
    result = linked(marked)

    assert result.rewrite() == result.text


@pytest.mark.parametrize(
    "text",
    [
        "The tent was new. It was raining hard.",
        "Tom wrote a script.\n\n```\nhe = it.next()\n```\n",
        "Tom wrote a script that calls `he` twice.",
    ],
)
def test_code_and_empty_it_stay(text):
    assert corefsieve.resolve(text).rewrite(threshold=0) == text


def test_confidence_is_that_of_the_whole_chain():
    marked = "{Ada} came. {She} sat. {She} ate."
    _, after_strong = linked(marked, 0.95, 0.9).rewriting(threshold=0).edits
    _, after_weak = linked(marked, 0.2, 0.9).rewriting(threshold=0).edits

    assert after_weak.confidence < after_strong.confidence - 0.1


def test_threshold_holds_back_the_less_sure():
    result = linked("{Ada} came. {She} sat. {She} ate.", 0.95, 0.3)
    near, far = result.rewriting(threshold=0).edits
    between = (near.confidence + far.confidence) / 2

    assert result.rewrite(threshold=between) == "Ada came. Ada sat. She ate."


def test_a_repeated_name_does_not_weaken_the_chain():
    marked = "{Ann Lee} came. {Lee} sat. {Lee} ate. {She} left."

    assert linked(marked, 0.9, 0.1, 0.9).rewriting() == linked(marked, 0.9, 0.9, 0.9).rewriting()


def test_a_nearer_description_serves_when_the_name_is_in_doubt():
    result = linked("{Toyota} grew. {The company} hired. Then {it} shrank.", 0.05, 0.95)

    assert result.rewrite().endswith("Then the company shrank.")
    sure = linked("{Toyota} grew. {The company} hired. Then {it} shrank.", 0.99, 0.99)
    assert sure.rewrite().endswith("Then Toyota shrank.")


STORY = "{Ann Lee} met {Tom|2}. {Lee} liked {his|2} hat. {The mayor}'s car came, and {she}'d left."
OPTIONS = [
    ({}, "Lee liked Tom's hat. The mayor's car came, and Ann Lee had left."),
    ({"kinds": "descriptions"}, "Lee liked his hat. Ann Lee's car came, and she'd left."),
    ({"kinds": ["surnames"]}, "Ann Lee liked his hat. The mayor's car came, and she'd left."),
    ({"kinds": "all"}, "Ann Lee liked Tom's hat. Ann Lee's car came, and Ann Lee had left."),
    ({"only": "tom"}, "Lee liked Tom's hat. The mayor's car came, and she'd left."),
    ({"only": [0]}, "Lee liked his hat. The mayor's car came, and Ann Lee had left."),
    ({"only": []}, "Lee liked his hat. The mayor's car came, and she'd left."),
    ({"names": {"Lee": "A", 1: "B"}}, "Lee liked B's hat. The mayor's car came, and A had left."),
    ({"annotate": True},
     "Lee liked his [Tom] hat. The mayor's car came, and she'd [Ann Lee] left."),
]  # fmt: skip


@pytest.mark.parametrize(("options", "rest"), OPTIONS, ids=[str(row[0]) for row in OPTIONS])
def test_options(options, rest):
    assert linked(STORY).rewrite(**options) == f"Ann Lee met Tom. {rest}"


def test_a_chain_of_pronouns_can_be_given_a_name():
    result = linked("{She} keeps bees. {Her} honey sells.")

    assert result.rewrite(names={0: "Ada"}) == "Ada keeps bees. Ada's honey sells."


def test_quoted_words_change_only_on_request():
    result = linked('"{I} have lost {my} keys," said {Martha}.')

    assert result.rewrite(kinds="speakers") == result.text
    assert result.rewrite(kinds="speakers", in_quotations=True) == (
        '"Martha has lost Martha\'s keys," said Martha.'
    )


def test_speakers_of_a_transcript():
    result = corefsieve.resolve("ANNA: I think I'm late.\nBEN: I cut myself. My hand hurts.")

    assert result.rewrite(kinds="speakers") == (
        "ANNA: Anna thinks Anna is late.\nBEN: I cut myself. Ben's hand hurts."
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"kinds": "pronoun"}, "did you mean 'pronouns'"),
        ({"treshold": 1}, "did you mean 'threshold'"),
        ({"kinds": iter(["pronouns"])}, "as a list"),
        ({"threshold": 90}, "from 0 to 1"),
        ({"threshold": float("nan")}, "from 0 to 1"),
        ({"names": {"Ada": " "}}, "not blank"),
    ],
)
def test_wrong_options_are_named(options, cause):
    with pytest.raises(SettingError, match=cause):
        linked(STORY).rewrite(**options)


STORED = """{"version": 1, "text": "Ada sat. Ada's tea came.", "edits": [
 {"start": 9, "end": 12, "old": "Her", "new": "Ada's", "kind": "pronoun", "cluster": 0,
  "name": "Ada", "confidence": 1.0, "new_start": 9, "new_end": 14}]}"""


def test_stored_edits_of_version_1():
    stored = json.loads(STORED)

    assert linked("{Ada} sat. {Her} tea came.").rewriting().to_dict() == stored
    assert Rewriting.from_dict(stored).undo() == "Ada sat. Her tea came."


@pytest.mark.parametrize("change", [{"version": 2}, {"edits": [{}]}, {"text": "Eve sat."}])
def test_edits_that_do_not_fit_are_refused(change):
    with pytest.raises(InputError):
        Rewriting.from_dict(json.loads(STORED) | change).undo()


PIECES = [
    "Ada Byron met Tom.", "She's late.", "He'd seen her dog.", "It barked.", "The firm grew.",
    "They make and sell pots.", '"I like it," she said.', "Byron left 🙂", "**He** ran[3]", "\r\n",
    "\n\n", "\u00a0", "- his hat", "`it`", "ANNA: I see you.", "the", "'s", '"',
]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES), max_size=10), st.booleans())
def test_every_other_character_stays_and_can_be_found(pieces, annotate):
    text = " ".join(pieces)
    rewriting = corefsieve.resolve(text).rewriting(
        kinds="all", threshold=0, annotate=annotate, in_quotations=True
    )
    edited = {at for edit in rewriting.edits for at in range(edit.start, edit.end)}

    assert rewriting.undo() == text
    assert rewriting.to_new(len(text)) == len(rewriting.text)
    for at in set(range(len(text))) - edited:
        assert rewriting.text[rewriting.to_new(at)] == text[at]
        assert rewriting.to_old(rewriting.to_new(at)) == at


@pytest.mark.parametrize(
    ("marked", "name"),
    [
        ("{She} came. {Mayor Ann Lee}, a vet, sat. {Lee} left.", "Ann Lee"),
        ("I saw {a dog that barked}. {It} ran.", "a dog"),
        ("{The National Water Authority} met. {The NWA} voted. {The NWA} won.",
         "The National Water Authority"),
        ("{She} came. {She} sat.", "She"),
    ],
)  # fmt: skip
def test_a_cluster_is_named_in_the_words_of_the_text(marked, name):
    assert linked(marked).clusters[0].name == name


LETTER = (
    "{Ann Lee} owns {a boat|2}.\n\n{She} painted {it|2}, and {she} sails {it|2}.\n\n"
    "{Lee} says {she} is glad."
)


def test_each_chunk_names_each_entity_once():
    result = linked(LETTER)
    chunks = result.chunks([(0, 20), (22, 55), (57, len(result.text))])

    assert [(chunk.text, chunk.entities) for chunk in chunks] == [
        ("Ann Lee owns a boat.", ("Ann Lee", "the boat")),
        ("Ann Lee painted the boat, and she sails it.", ("Ann Lee", "the boat")),
        ("Ann Lee says she is glad.", ("Ann Lee",)),
    ]
    assert chunks == result.chunks(result.text.split("\n\n"))
    assert Rewriting(chunks[1].text, chunks[1].edits).undo() == result.text[22:55]


def test_a_chunk_that_has_the_name_stays():
    result = linked("Before {she} left, {Ada} ate. {She} was late.")

    assert result.chunks([result.text])[0].text == result.text


def test_an_entity_is_listed_once_by_its_best_name():
    result = linked("{Toyota} grew. {The company} hired. Then {it} shrank.", 0.05, 0.95)

    assert result.chunks([result.text])[0].entities == ("Toyota",)


def test_chunks_can_keep_their_text():
    (chunk,) = linked(LETTER).chunks([(22, 36)], rewrite=False)

    assert (chunk.text, chunk.entities) == ("She painted it", ("Ann Lee", "the boat"))


def test_a_word_that_a_chunk_cuts_stays():
    assert [chunk.text for chunk in linked(LETTER).chunks([(22, 24), (23, 33)])] == [
        "Sh",
        "he painted",
    ]


def test_pieces_are_found_despite_repeats_overlaps_and_trimmed_space():
    result = linked("{Ada} ran.  {She} sat.\n{She} sat. Rain fell.")
    chunks = result.chunks(["Ada ran. She sat.", "She sat.", "sat. Rain fell."])

    assert [(chunk.start, chunk.end) for chunk in chunks] == [(0, 18), (19, 27), (23, 38)]


@pytest.mark.parametrize("pieces", [[(5, 2)], [(-1, 2)], [(0, 999)], ["elsewhere"], "Ann", (0, 5)])
def test_chunks_outside_the_text_are_refused(pieces):
    with pytest.raises(InputError):
        linked(LETTER).chunks(pieces)


def test_an_identifier_keeps_its_spelling_at_the_start_of_a_sentence():
    assert [capitalised(name) for name in ("max_retries", "the limit")] == [
        "max_retries",
        "The limit",
    ]
