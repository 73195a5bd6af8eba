"""A follow-up question, made to stand without its conversation."""

from collections.abc import Iterable
from typing import Any, Unpack

from corefsieve.resolver import Resolver, resolve
from corefsieve.sources import conversation
from corefsieve.views.rewrite.options import Options


def rewrite_question(
    history: Iterable[Any],
    question: str,
    resolver: Resolver | None = None,
    **options: Unpack[Options],
) -> str:
    """Return the question with its pronouns replaced by what the history calls their entities.

    The history holds what `conversation` takes. The options are those of `Result.rewrite`.
    """
    chat = conversation(history, question)
    return (resolver.resolve(chat) if resolver else resolve(chat)).rewrite(**options)
