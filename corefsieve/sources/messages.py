"""A chat as prose: each message is a turn of its own."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from corefsieve.document.prose import Block, Content, Prose
from corefsieve.errors import InputError

_ROLES = {"human": "user", "ai": "assistant", "model": "assistant", "bot": "assistant"}
_MACHINES = frozenset({"tool", "function"})  # they answer in data, which must stay as it is
_BETWEEN_TURNS = "\n\n"


def conversation(messages: Iterable[Any], question: str | None = None) -> Prose:
    """Make one document of a chat. With a `question`, the messages are only its context.

    A message is `{"role", "content"}`, an object with such attributes, or a plain text. Plain
    texts take turns, the user first. A pair is `(role, content)` or `(question, answer)`.
    """
    if isinstance(messages, str | bytes | Mapping) or not isinstance(messages, Iterable):
        raise InputError('messages is a list, such as [{"role": "user", "content": "Hello"}]')
    if not isinstance(question, str | None):
        raise InputError(f"the question is a text, not {type(question).__name__}")
    given = list(_as_mappings(messages))
    if question is not None:
        asker: Mapping[str, Any] = next((m for m in reversed(given) if _role(m) == "user"), {})
        given.append({"role": "user", "name": asker.get("name"), "content": question})
    texts, turns, contents, end = [], [], [], -len(_BETWEEN_TURNS)
    for number, message in enumerate(given):
        name = message.get("name")
        speaker = name if name and isinstance(name, str) else _role(message)
        for part, text in _texts(message, number):
            start = end + len(_BETWEEN_TURNS)
            end = start + len(text)
            texts.append(text)
            turns.append(Block(start, end, "turn", speaker))
            contents.append(Content(number, part, start, end))
    text = _BETWEEN_TURNS.join(texts)
    if question is not None:
        return Prose(text, tuple(turns), start=turns[-1].start)
    return Prose(text, tuple(turns), contents=tuple(contents), messages=tuple(given))


def _as_mappings(messages: Iterable[Any]) -> Iterator[Mapping[str, Any]]:
    last = ""
    for number, item in enumerate(messages):
        found: list[Mapping[str, Any]]
        match item:
            case {"role": str()}:
                found = [item]
            case str():
                found = [{"role": "assistant" if last == "user" else "user", "content": item}]
            case [str(role), content] if role in {*_ROLES, *_ROLES.values(), "system"}:
                found = [{"role": role, "content": content}]
            case [str(asked), str(answer)]:
                found = [
                    {"role": "user", "content": asked},
                    {"role": "assistant", "content": answer},
                ]
            case object(role=str(role), content=content) | object(type=str(role), content=content):
                found = [{"role": role, "content": content}]
            case _:
                raise InputError(f'messages[{number}] must have a "role" and a "content"')
        yield from found
        last = _role(found[-1])


def _role(message: Mapping[str, Any]) -> str:
    role: str = message["role"].lower()
    return _ROLES.get(role, role)


def _texts(message: Mapping[str, Any], number: int) -> Iterator[tuple[int | None, str]]:
    """Yield what a message says. Pictures and calls of tools say nothing."""
    content = message.get("content")
    if _role(message) in _MACHINES:
        return
    if isinstance(content, str):
        yield None, content
    elif isinstance(content, list):
        for place, part in enumerate(content):
            match part:
                case str(text) | {"text": str(text)}:
                    yield place, text
    elif content is not None:
        raise InputError(f'the "content" of messages[{number}] is neither a text nor a list')
    elif message.keys().isdisjoint(("content", "tool_calls", "function_call")):
        raise InputError(f'messages[{number}] has no "content"')
