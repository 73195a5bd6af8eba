"""What is shared or left unmade to save memory changes nothing that a caller sees."""

import pickle

from corefsieve import Resolver

PARAGRAPH = "Ann Lee sold her boat to the harbour master. He paid her well.\n\n"
RESOLVER = Resolver()


def test_tokens_know_their_place_in_every_paragraph_and_after_pickling():
    text = PARAGRAPH * 30
    document = RESOLVER.parse(text)

    for tokens in (document.tokens, pickle.loads(pickle.dumps(document)).tokens):
        assert [text[t.start : t.end] for t in tokens] == text.replace(".", " .").split()
        assert tokens[-1].end == len(text.rstrip())


def test_the_json_form_is_the_same_before_and_after_the_clusters_are_read():
    result = RESOLVER.resolve(PARAGRAPH)
    before = result.to_dict()

    assert [c.name for c in result.clusters] == [c["name"] for c in before["clusters"]] != []
    assert result.to_dict() == before
