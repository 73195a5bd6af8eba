"""A chat comes back in the shape that it had."""

import json

import pytest

import corefsieve


@pytest.mark.parametrize("dump", ["model_dump", "message_to_dict", "dumpd"])
def test_langchains_dumps_are_rewritten_in_place(cli, tmp_path, dump):
    types = pytest.importorskip("langchain_core.messages")
    dump = {
        "model_dump": types.BaseMessage.model_dump,
        "message_to_dict": types.message_to_dict,
        "dumpd": pytest.importorskip("langchain_core.load").dumpd,
    }[dump]
    history = [types.HumanMessage("Who was Marie Curie?"), types.AIMessage(["She was Polish."])]
    (tmp_path / "a.json").write_text(given := json.dumps([dump(each) for each in history]))
    cli("rewrite", tmp_path / "a.json", "-o", tmp_path / "out")

    assert json.loads((tmp_path / "out").read_text()) == json.loads(
        given.replace("She was", "Marie Curie was")
    )


def test_a_phrase_that_spans_two_blocks_is_left_whole():
    blocks = ["Acme Corp. is a company in Leeds. The", "company makes nails."]
    whole, cut = (
        corefsieve.resolve(corefsieve.conversation([("user", content)])).rewrite_messages(
            kinds="all", threshold=0
        )[0]["content"]
        for content in (" ".join(blocks), blocks)
    )

    assert "The company" not in whole
    assert cut == blocks
