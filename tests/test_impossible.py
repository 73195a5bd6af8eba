"""What no sieve, follow-up rule or re-ranker may do, on generated texts and on real ones."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefsieve import Resolver, Sieve
from corefsieve.document.traits import NEUTER
from corefsieve.evaluation.labelled import labelled_pieces
from corefsieve.sources import conversation


class Nearest(Sieve):
    """Links every pronoun to whatever came last, and asks for no constraint."""

    name = "nearest"

    def anaphors(self, discourse):
        return discourse.of_kind["pronoun"]

    def candidates(self, anaphor, discourse):
        return discourse.recent(anaphor, 5)


RESOLVERS = [Resolver(), Resolver(sieves=[Nearest()]), Resolver(reranker="mention-ranking")]
PEOPLE = ["Peter", "Bill", "Mark", "Helen", "Mrs. Okafor", "Ruth Lang", "the nurse", "my aunt"]
THINGS = ["the lease", "a ladder", "the ledger", "a cystoscopy", "the committee", "the kettle"]
FRAMES = ["{} asked about {}.", "{} wrote that she wanted {}.", "Yesterday {} paid for {}."]
SEQUELS = ["It was late.", "Who signed it?", "When did she die?", "He broke.", "Its end was near."]
TITLES = [
    "His Dark Materials",
    "Her Majesty's Treasury",
    "It Happened One Night",
    "the IT desk",
    "the He gas",
]
MARKS = ["", "¹", "²³", "[4]", "†"]
BULLETS = ["", "• ", "- ", "(a) ", "3. ", "▪ "]
UNCLEAN = re.compile(r"^\W*[•▪●]|^\(\w\) |[^\W\d_]{3}[¹²³†]|\[\d+\]|^(?:the )?(?:Mrs?|Ms|Dr)\.?$")


def named(resolver, source):
    """Return each replaced pronoun with its name, however unsure."""
    edits = resolver.resolve(source).rewriting(threshold=0).edits
    return [(edit.old.lower(), edit.name) for edit in edits if edit.kind == "pronoun"]


@given(*map(st.sampled_from, (RESOLVERS, PEOPLE, THINGS, FRAMES, SEQUELS)), st.booleans())
def test_it_is_no_person_and_she_is_no_thing(resolver, person, thing, frame, sequel, in_chat):
    opening = frame.format(person, thing)
    opening = opening[0].upper() + opening[1:]
    source = conversation([("user", opening)], sequel) if in_chat else f"{opening} {sequel}"

    for pronoun, name in named(resolver, source):
        forbidden = person if pronoun in ("it", "its") else thing
        assert forbidden.split()[-1] not in name


@given(*map(st.sampled_from, (RESOLVERS, PEOPLE[:6], TITLES)))
def test_a_word_of_a_title_is_no_pronoun(resolver, person, title):
    text = f"{person} bought a ledger and asked about {title}."

    assert resolver.resolve(text).rewrite(threshold=0) == text


@given(st.sampled_from(BULLETS), st.sampled_from(MARKS), st.sampled_from(PEOPLE[3:6]))
def test_a_name_is_written_whole_and_without_marks(bullet, mark, person):
    text = f"Notes follow.\n\n{bullet}{person}{mark} led the survey. She counted the gulls."

    assert {name for _, name in named(RESOLVERS[0], text)} <= {person}


@pytest.mark.parametrize("verb", ["made", "let", "helped", "watched", "heard"])
@pytest.mark.parametrize("word", ["cry", "work", "dance", "answer"])
def test_her_before_a_verb_never_becomes_a_possessive(verb, word):
    text = f"Mary was there. The twins {verb} her {word}."

    assert "Mary's" not in RESOLVERS[0].resolve(text).rewrite(threshold=0)


@pytest.mark.parametrize(
    "question",
    [
        "Thanks, got it.",
        "Great, I appreciate it!",
        "What time is it in Tokyo?",
        "Is it going to rain tomorrow?",
        "Is it cold in Oslo?",
        "How long does it take to boil an egg?",
        "Is it safe to eat raw eggs?",
        "How far is it from Paris to Lyon?",
        "Why do cats lick their paws?",
        "What does that mean?",
        "Why is that?",
    ],
)
def test_a_question_that_stands_alone_takes_nothing_from_the_chat(question):
    history = [("user", "What is Redis?"), ("assistant", "Redis is a store for keys and values.")]
    names = {name for _, name in named(RESOLVERS[0], conversation(history, question))}

    assert names <= {"cats"}


@pytest.mark.parametrize(
    ("asked", "question", "expected"),
    [
        ("Where are the spare keys?", "Who can borrow those?", "Who can borrow the spare keys?"),
        ("Where is the oak table?", "Who built this?", "Who built the oak table?"),
    ],
)
def test_a_bare_demonstrative_takes_a_name_in_a_follow_up(asked, question, expected):
    chat = conversation([("user", asked), ("assistant", "Downstairs.")], question)

    assert RESOLVERS[0].resolve(chat).rewrite() == expected


def faults_in(result):
    for cluster in result.resolution.clusters:
        families = {mention.family for mention in cluster}
        nouns = [mention for mention in cluster if mention.kind != "pronoun"]
        if "it" in families and any(not noun.traits.gender & NEUTER for noun in nouns):
            yield f"it is a person: {cluster}"
        kinds = {noun.traits.type for noun in nouns if noun.traits.gender == NEUTER}
        if families & {"he", "she"} and len(kinds) == len(nouns) and kinds & {"abstract", "event"}:
            yield f"he or she is a thing: {cluster}"
    for edit in result.rewriting(threshold=0).edits:
        if UNCLEAN.search(edit.name) or edit.name.count("(") != edit.name.count(")"):
            yield f"unclean: {edit.name}"


@pytest.mark.slow
def test_nothing_impossible_is_written_in_any_kind_of_text(data):
    texts = (piece.text for piece in labelled_pieces([data / "wide/train"]))

    assert [fault for result in Resolver().pipe(texts) for fault in faults_in(result)] == []


def test_a_name_that_is_tagged_as_a_pronoun_is_still_a_name():
    assert named(RESOLVERS[0], "Zoë left. She ran.") == [("she", "Zoë")]


def test_whatever_a_transcript_calls_its_speakers_they_are_not_it():
    text = "Marketing: I like the case.\nUser Interface: We made it red.\n" * 2

    assert {name for _, name in named(RESOLVERS[0], text)} == {"the case"}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Daniel met Mr. Pike. Pike polished his glasses.", "Pike"),
        ("Dana met a girl named Faith. Faith looked at her shoes.", "Faith"),
        ("Dana wrote to Will Turner. Will got back early and he rang.", "Will"),
    ],
)
def test_a_person_named_earlier_is_no_common_word(text, name):
    assert name in named(RESOLVERS[0], text)[-1][1]
