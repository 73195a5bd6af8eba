import json

import pytest

import corefsieve

HISTORY = [
    {"role": "user", "content": "Who was Marie Curie?", "id": 7},
    {"role": "assistant", "content": "A physicist. Irene Joliot later worked in the same field."},
]
VTT = """WEBVTT

00:00:01.000 --> 00:00:04.000
<v Ann>I sold the boat to

00:00:04.000 --> 00:00:06.000
<v Ann>Tom. He likes it.

00:00:06.000 --> 00:00:08.000
<v Bob>I miss you.
"""
SRT = """1
00:00:01,000 --> 00:00:04,000
ANN: I sold the boat to

2
00:00:04,000 --> 00:00:06,000
Tom. He likes it.

3
00:00:06,000 --> 00:00:08,000
BOB: I miss you.
"""
CHAT = "[10:02] <ann> I sold the boat to Tom. He likes it.\n[10:03] <bob> I miss you.\n"


def test_the_askers_topic_outranks_the_answers_names():
    assert corefsieve.rewrite_question(HISTORY, "Where was she born?") == (
        "Where was Marie Curie born?"
    )


def test_messages_come_back_with_their_other_fields(cli, tmp_path):
    messages = [*HISTORY, {"role": "user", "content": "Where was she born?", "id": 9}]
    (tmp_path / "a.jsonl").write_text(json.dumps({"id": "c", "messages": messages}))
    answer = json.loads(cli("rewrite", tmp_path / "a.jsonl", "-f", "json").out)

    assert answer["messages"] == [
        *HISTORY,
        messages[2] | {"content": "Where was Marie Curie born?"},
    ]


@pytest.mark.parametrize("history", ["Hello", [{"content": "Hello"}], [{"role": "user"}], [3]])
def test_a_wrong_history_is_refused(history):
    with pytest.raises(corefsieve.InputError):
        corefsieve.rewrite_question(history, "Why?")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("name", "text"), [("a.vtt", VTT), ("a.srt", SRT), ("a.txt", CHAT)])
def test_speakers_take_turns(cli, tmp_path, name, text, ending):
    (path := tmp_path / name).write_bytes(text.replace("\n", ending).encode())
    result = corefsieve.resolve(corefsieve.read(path)[0])
    clusters = [[mention.text.lower() for mention in each.mentions] for each in result.clusters]
    cli("rewrite", path, "--pronouns", "he", "-o", tmp_path / "out")

    assert [c for c in clusters if "you" in c] in ([["ann", "i", "you"]], [["i", "you"]])
    assert (tmp_path / "out").read_bytes() == path.read_bytes().replace(b"He likes", b"Tom likes")


def test_context_offers_antecedents_and_is_not_rewritten():
    result = corefsieve.resolve("She ran.", context="Ada left. She was tired.")

    assert result.rewrite() == "Ada ran."


def test_chunks_are_ready_for_an_index(cli):
    text = "Margaret Shaw runs a bakery in town. She opens at five, and she bakes rye."
    first, second = map(json.loads, cli("chunks", "--text", text, "--size", 45).out.splitlines())

    assert second["text"] == "Margaret Shaw opens at five, and she bakes rye."
    assert first["entities"][0]["id"] == second["entities"][0]["id"]
    assert (first["entities"][0]["name"], first["entities"][0]["type"]) == (
        "Margaret Shaw",
        "person",
    )
