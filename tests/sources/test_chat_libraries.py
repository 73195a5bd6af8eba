"""Chats made of the real libraries' own types."""

import json
from types import SimpleNamespace

import pytest

import corefsieve

ASKED, ANSWER = ["Who was Marie", "Curie?"], "A physicist."
SAID = "Who was Marie Curie?\n\nA physicist."
ORDER = "Be brief."


def openai_chat():
    chat = pytest.importorskip("openai.types.chat")
    call = {"id": "c", "type": "function", "function": {"name": "find", "arguments": "{}"}}
    parts = [chat.ChatCompletionContentPartTextParam(type="text", text=text) for text in ASKED]
    return [
        chat.ChatCompletionDeveloperMessageParam(role="developer", content=ORDER),
        chat.ChatCompletionUserMessageParam(role="user", content=parts),
        chat.ChatCompletionMessage(role="assistant", tool_calls=[call]),
        chat.ChatCompletionToolMessageParam(role="tool", tool_call_id="c", content="Ada King"),
        chat.ChatCompletionMessage(role="assistant", content=ANSWER),
    ]


def openai_responses():
    types = pytest.importorskip("openai.types.responses")
    parts = [types.ResponseInputText(type="input_text", text=text) for text in ASKED]
    thought = {"type": "reasoning_text", "text": "Not Ada King."}
    answer = types.ResponseOutputText(type="output_text", text=ANSWER, annotations=[])
    return [
        types.EasyInputMessage(role="developer", content=ORDER),
        types.EasyInputMessage(role="user", content=parts),
        types.ResponseReasoningItem(type="reasoning", id="r", summary=[], content=[thought]),
        types.ResponseFunctionToolCall(type="function_call", call_id="c", name="f", arguments="{}"),
        types.response_input_param.FunctionCallOutput(
            type="function_call_output", call_id="c", output="Ada King"
        ),
        types.ResponseOutputMessage(
            type="message", id="m", role="assistant", status="completed", content=[answer]
        ),
    ]


def anthropic_messages():
    types = pytest.importorskip("anthropic.types")
    parts = [types.TextBlockParam(type="text", text=text) for text in ASKED]
    calling = [
        types.ThinkingBlock(type="thinking", thinking="Not Ada King.", signature="s"),
        types.ToolUseBlock(type="tool_use", id="c", name="find", input={}),
    ]
    found = types.ToolResultBlockParam(type="tool_result", tool_use_id="c", content="Ada King")
    cited = [types.TextBlock(type="text", text=text) for text in ("A ", "physicist", ".")]
    usage = types.Usage(input_tokens=1, output_tokens=1)
    return [
        ("developer", ORDER),
        {"role": "user", "content": parts},
        {"role": "assistant", "content": calling},
        {"role": "user", "content": [found]},
        types.Message(
            type="message", id="m", model="m", role="assistant", content=cited, usage=usage
        ),
    ]


def langchain_messages():
    types = pytest.importorskip("langchain_core.messages")
    return [
        types.SystemMessage(ORDER),
        types.HumanMessage([ASKED[0], {"type": "text", "text": ASKED[1]}]),
        types.AIMessage([], tool_calls=[{"name": "find", "args": {}, "id": "c"}]),
        types.ToolMessage("Ada King", tool_call_id="c"),
        types.AIMessageChunk(ANSWER),
    ]


def langchain_dicts():
    return pytest.importorskip("langchain_core.messages").messages_to_dict(langchain_messages())


def langchain_serialised():
    return pytest.importorskip("langchain_core.load").dumpd(langchain_messages())


def dumped(history):
    return json.loads(json.dumps(history, default=lambda item: item.model_dump()))


each_library = pytest.mark.parametrize(
    "make",
    [openai_chat, openai_responses, anthropic_messages, langchain_messages, langchain_dicts,
     langchain_serialised],
)  # fmt: skip


@each_library
@pytest.mark.parametrize("form", [list, dumped])
def test_only_what_is_said_is_read_and_a_message_is_one_turn(make, form):
    history = form(make())
    chat = corefsieve.conversation(history)

    assert chat.text == f"{ORDER}\n\n{SAID}"
    assert [turn.speaker for turn in chat.blocks] == ["system", "user", "assistant"]
    assert corefsieve.rewrite_question(history, "Where was she born?") == (
        "Where was Marie Curie born?"
    )


@pytest.fixture(scope="module")
def service():
    pytest.importorskip("fastapi_offline")
    from fastapi.testclient import TestClient

    from corefsieve.integrations.service import create_app

    with TestClient(create_app()) as client:
        yield client


@each_library
def test_the_service_takes_the_same(service, make):
    body = {"history": dumped(make()), "question": "Where was she born?"}

    assert service.post("/question", json=body).json()["question"] == "Where was Marie Curie born?"


def test_blocks_that_are_objects_are_rewritten_in_a_copy():
    types = pytest.importorskip("anthropic.types")
    blocks = [
        types.TextBlock(type="text", text="Ada Byron left."),
        SimpleNamespace(type="text", text="She was tired."),
    ]
    chat = corefsieve.conversation([{"role": "assistant", "content": blocks}])
    (message,) = corefsieve.resolve(chat).rewrite_messages()

    assert message["content"][1] == {"type": "text", "text": "Ada Byron was tired."}
    assert blocks[1].text == "She was tired."


def test_a_named_speaker_keeps_the_name():
    types = pytest.importorskip("langchain_core.messages")
    history = [types.HumanMessage("Hello.", name="Bo"), types.ChatMessage("No.", role="critic")]

    for form in history, dumped(history), types.messages_to_dict(history):
        assert [turn.speaker for turn in corefsieve.conversation(form).blocks] == ["Bo", "critic"]


@pytest.mark.parametrize(
    "item",
    [{"type": "message", "content": "Hi"}, {"type": "text", "text": "Hi"}, {"type": "human"}],
)
def test_words_without_a_speaker_are_not_passed_over(item):
    with pytest.raises(corefsieve.InputError, match=r"messages\[0\]"):
        corefsieve.conversation([item])
