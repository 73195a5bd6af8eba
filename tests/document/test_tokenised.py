import pytest

from corefsieve import InputError
from corefsieve.document.tokenised import from_tokens

SENTENCES = [["I", "left", "."], ["Why", "?", "Boredom", "."]]


def turns(document):
    return [(sentence.start, sentence.end, sentence.speaker) for sentence in document.sentences]


def test_offsets_count_in_the_joined_text():
    document = from_tokens([["New York", "is"], [], ["big"]], id="a")

    assert (document.id, document.text) == ("a", "New York is big")
    assert [(word.start, word.end) for word in document.words] == [(0, 8), (9, 11), (12, 15)]
    assert turns(document) == [(0, 2, ""), (2, 3, "")]


@pytest.mark.parametrize("nobody", [None, "", "-"])
def test_speakers_by_sentence(nobody):
    assert turns(from_tokens(SENTENCES, ["Ann", nobody])) == [(0, 3, "Ann"), (3, 7, "")]


def test_a_sentence_is_cut_where_its_speaker_changes():
    document = from_tokens(SENTENCES, ["Ann", ["Bo", "Bo", "Ann", "Ann"]])

    assert turns(document) == [(0, 3, "Ann"), (3, 5, "Bo"), (5, 7, "Ann")]


@pytest.mark.parametrize(
    ("sentences", "speakers", "cause"),
    [
        (["She", "left"], None, r"sentences\[0\] must be a list of tokens"),
        ([["She", 3]], None, r"sentences\[0\]\[1\] must be a word"),
        ([["She", " "]], None, r"sentences\[0\]\[1\] must be a word"),
        (SENTENCES, "Bo", "not one string"),
        (SENTENCES, ["Ann"], "2 sentences, but speakers for 1"),
        (SENTENCES, ["Ann", ["Bo"]], "4 tokens, but 1 speakers"),
    ],
)
def test_bad_input_is_named(sentences, speakers, cause):
    with pytest.raises(InputError, match=cause):
        from_tokens(sentences, speakers)
