"""A chat as prose: each message is a turn of its own."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from corefsieve.document.prose import Block, Content, Prose
from corefsieve.errors import InputError

_ROLES = {
    "human": "user",
    "ai": "assistant",
    "model": "assistant",
    "bot": "assistant",
    "developer": "system",
}
_MACHINES = frozenset({"tool", "function", "reasoning"})  # their data must stay as it is
_PAIRED = frozenset({*_ROLES, *_ROLES.values(), "tool"})  # the roles of (role, content)
_CONTENTS = ("content", "tool_calls", "function_call", "audio", "refusal")
_BETWEEN_TURNS = "\n\n"


def conversation(messages: Iterable[Any], question: str | None = None) -> Prose:
    """Make one document of a chat. With a `question`, the messages are only its context.

    A message is `{"role", "content"}`, an object with such attributes, or a plain text. Plain
    texts take turns, the user first. A pair is `(role, content)` or `(question, answer)`. The
    messages and items of OpenAI, Anthropic and LangChain are taken as objects or dumped.
    """
    if isinstance(messages, str | bytes | Mapping) or not isinstance(messages, Iterable):
        raise InputError('messages is a list, such as [{"role": "user", "content": "Hello"}]')
    if not isinstance(question, str | None):
        raise InputError(f"the question is a text, not {type(question).__name__}")
    given = list(_as_mappings(messages))
    bodies = [_body(message) for message in given]
    if question is not None:
        asker = next((body.get("name") for body in reversed(bodies) if _role(body) == "user"), None)
        bodies.append({"role": "user", "name": asker, "content": question})
    texts, turns, contents, end = [], [], [], -len(_BETWEEN_TURNS)
    for number, body in enumerate(bodies):
        if not (parts := list(_texts(body, number))):
            continue
        start = end = end + len(_BETWEEN_TURNS)
        said: list[str] = []
        for part, text in parts:
            gap = _gap(said[-1], text) if said else ""
            said.append(gap + text)
            end += len(gap + text)
            contents.append(Content(number, part, end - len(text), end))
        name = body.get("name")
        speaker = name if name and isinstance(name, str) else _role(body)
        texts.append("".join(said))
        turns.append(Block(start, end, "turn", speaker))
    text = _BETWEEN_TURNS.join(texts)
    if question is not None:
        return Prose(text, tuple(turns), start=turns[-1].start)
    return Prose(text, tuple(turns), contents=tuple(contents), messages=tuple(given))


def is_conversation(value: Any) -> bool:
    """Whether JSON is one chat, and not a list of records."""
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        return False
    bodies = [_body(item) for item in value]
    return all("role" in body or "type" in body for body in bodies) and any(
        "content" in body and ("role" in body or body["type"] == "human") for body in bodies
    )


def with_text(message: Mapping[str, Any], part: int | None, text: str) -> dict[str, Any]:
    """Return a copy of a message, with other words in its content or in one part of that."""
    if key := _wrapper(message):
        return {**message, key: with_text(message[key], part, text)}
    if part is None:
        return {**message, "content": text}
    parts = list(message["content"])
    parts[part] = text if isinstance(parts[part], str) else {**parts[part], "text": text}
    return {**message, "content": parts}


def _wrapper(message: Mapping[str, Any]) -> str | None:
    """Return the key under which a dump of LangChain's has the message itself."""
    match message:
        case {"lc": int(), "kwargs": {"content": _}}:
            return "kwargs"
        case {"type": str(), "data": {"content": _}}:
            return "data"
    return None


def _body(message: Mapping[str, Any]) -> Mapping[str, Any]:
    return {**message, **message[key]} if (key := _wrapper(message)) else message


def _as_mappings(messages: Iterable[Any]) -> Iterator[Mapping[str, Any]]:
    last = ""
    for number, item in enumerate(messages):
        found: list[Mapping[str, Any]]
        match item:
            case Mapping() if _role(_body(item)):
                found = [item]
            case str():
                found = [{"role": "assistant" if last == "user" else "user", "content": item}]
            case [str(role), content] if role in _PAIRED:
                found = [{"role": role, "content": content}]
            case [str(asked), str(answer)]:
                found = [
                    {"role": "user", "content": asked},
                    {"role": "assistant", "content": answer},
                ]
            case object(role=str(role), content=content) | object(type=str(role), content=content):
                name = getattr(item, "name", None)
                said = {"role": role, "content": content} | ({"name": name} if name else {})
                found = [_fields(item) if role == "reasoning" else said]
            case object(type=str()):
                found = [_fields(item)]
            case _:
                raise InputError(f'messages[{number}] must have a "role" and a "content"')
        yield from map(_with_plain_blocks, found)
        last = _role(_body(found[-1]))


def _fields(item: Any) -> dict[str, Any]:
    return item.model_dump(exclude_unset=True) if hasattr(item, "model_dump") else dict(vars(item))


def _with_plain_blocks(message: Mapping[str, Any]) -> Mapping[str, Any]:
    """Turn blocks of text that are objects into mappings, which a rewriting can copy."""
    if not isinstance(blocks := message.get("content"), list | tuple):
        return message
    plain = [_fields(block) if hasattr(block, "text") else block for block in blocks]
    return {**message, "content": plain}


def _role(body: Mapping[str, Any]) -> str:
    """LangChain gives the role as a type. So, in effect, do OpenAI's items that are no message."""
    is_untold = body.get("type") == "message" or isinstance(body.get("text"), str)
    role = body.get("role") or (None if is_untold else body.get("type"))
    role = role.removesuffix("MessageChunk").lower() if isinstance(role, str) else ""
    return _ROLES.get(role, role)


def _texts(body: Mapping[str, Any], number: int) -> Iterator[tuple[int | None, str]]:
    """Yield what a message says. Pictures, thoughts and calls of tools say nothing."""
    content = body.get("content")
    if _role(body) in _MACHINES:
        return
    if isinstance(content, str):
        yield None, content
    elif isinstance(content, list):
        for place, part in enumerate(content):
            match part:
                case str(text) | {"text": str(text)} if text:
                    yield place, text
    elif content is not None:
        raise InputError(f'the "content" of messages[{number}] is neither a text nor a list')
    elif body.keys().isdisjoint(_CONTENTS) and body.get("type", "message") in ("message", *_PAIRED):
        raise InputError(f'messages[{number}] has no "content"')


def _gap(before: str, after: str) -> str:
    """Keep apart the words of two blocks, but not a word and its punctuation."""
    is_attached = before[-1].isspace() or before[-1] in "([“‘-" or after[0] in ".,;:!?)]”’'-"
    return "" if is_attached or after[0].isspace() else " "
