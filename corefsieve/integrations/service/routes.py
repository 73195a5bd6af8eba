"""The routes. Answers are made into JSON in the workers, so a long one never holds the loop."""

import warnings
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse
from fastapi.security import HTTPBearer

from corefsieve import __version__
from corefsieve.errors import NameWarning
from corefsieve.files import json_line
from corefsieve.integrations.service import messages, playground
from corefsieve.integrations.service.backend import run_task
from corefsieve.integrations.service.explained import Explained
from corefsieve.resolver import Resolver
from corefsieve.result import Result
from corefsieve.sources import conversation
from corefsieve.views.chunks import chunk_records

_Task = Callable[[Resolver, Any], dict[str, Any]]
_REFUSALS = {
    400: "The body cannot be read as JSON text, or the Host is not allowed.",
    401: "The token is missing or wrong.",
    403: "A page of another site sent the request.",
    408: "The request took too long to arrive.",
    413: "The body is over the limit.",
    422: "The body is not a valid request.",
    503: "The queue is full, or a worker died. Try again.",
}
# The guard checks the token; this only describes it in the OpenAPI document.
_WORK: dict[str, Any] = {
    "dependencies": [Depends(HTTPBearer(auto_error=False))],
    "responses": {
        status: {"model": messages.Refusal, "description": meaning}
        for status, meaning in _REFUSALS.items()
    },
}

router = APIRouter()


def _route(answer: type) -> Callable[[_Task], _Task]:
    """Serve a function under its name. It runs in a worker, and its docstring describes it."""

    def register(task: _Task) -> _Task:
        async def post(body: Any, request: Request) -> Response:
            line = await run_task(request, _as_json, task, body)
            return Response(line, media_type="application/json")

        post.__name__, post.__doc__ = task.__name__, task.__doc__
        post.__annotations__["body"] = task.__annotations__["body"]
        router.post(f"/{task.__name__}", response_model=answer, **_WORK)(post)
        return task

    return register


@router.head("/health", include_in_schema=False)
@router.get("/health")
async def health() -> messages.Health:
    """Answer at once, whatever the workers are doing."""
    return messages.Health(status="ok", version=__version__)


@router.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
def page(request: Request) -> HTMLResponse:
    return HTMLResponse(request.app.state.playground())


def _as_json(resolver: Resolver, task: _Task, body: Any) -> bytes:
    """A warning about a name goes to the caller, and not into the server's log."""
    with warnings.catch_warnings(record=True, action="always", category=NameWarning) as caught:
        answer = task(resolver, body)
    if doubts := [str(each.message) for each in caught if each.category is NameWarning]:
        answer["warnings"] = list(dict.fromkeys(doubts))
    return json_line(answer).encode()


def _result(resolver: Resolver, body: messages.ContextRequest) -> Result:
    result = resolver.resolve(body.text, context=body.context)
    result.resolution.document.id = str(body.id)
    return result


@_route(messages.Resolved)
def resolve(resolver: Resolver, body: messages.ContextRequest) -> dict[str, Any]:
    """Find the clusters of a text."""
    return _result(resolver, body).to_dict() | {"id": body.id}


@_route(messages.Rewritten)
def rewrite(resolver: Resolver, body: messages.RewriteRequest) -> dict[str, Any]:
    """Replace a text's pronouns with the names of their entities."""
    result = _result(resolver, body)
    answer = result.rewriting(**body.options()).to_dict() | {"id": body.id}
    if body.unresolved:
        answer["unresolved"] = list(map(asdict, result.unresolved(**body.options())))
    return answer


@_route(messages.Chunks)
def chunks(resolver: Resolver, body: messages.ChunksRequest) -> dict[str, Any]:
    """Cut a text into chunks that stand alone, each with its entities."""
    pieces = _result(resolver, body).chunks(
        size=body.size, overlap=body.overlap, rewrite=body.rewrite, **body.options()
    )
    return {"version": 1, "id": body.id, "chunks": chunk_records(body.id, pieces)}


@_route(messages.Question)
def question(resolver: Resolver, body: messages.QuestionRequest) -> dict[str, Any]:
    """Make the last question of a conversation stand alone."""
    result = resolver.resolve(conversation(body.history, body.question))
    answer = result.rewriting(**body.options()).to_dict()
    return {"question": answer.pop("text"), **answer}


@_route(Explained)
def explain(resolver: Resolver, body: messages.ExplainRequest) -> dict[str, Any]:
    """Say why each link was made or refused, in the JSON of `corefsieve explain`."""
    return playground.varied(resolver, body).explain(body.text).to_dict() | {"id": body.id}
