"""The routes. Answers are made into JSON in the workers, so a long one never holds the loop."""

from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse
from fastapi.security import HTTPBearer

from corefsieve import __version__
from corefsieve.corpus.rendering import json_line
from corefsieve.integrations.service import messages, playground
from corefsieve.integrations.service.backend import run_task
from corefsieve.integrations.service.explained import Explained
from corefsieve.resolver import Resolver
from corefsieve.result import Result
from corefsieve.sources import conversation
from corefsieve.views.chunks import chunk_records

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


@router.head("/health", include_in_schema=False)
@router.get("/health")
async def health() -> messages.Health:
    """Answer at once, whatever the workers are doing."""
    return messages.Health(status="ok", version=__version__)


@router.post("/resolve", response_model=messages.Resolved, **_WORK)
async def resolve(body: messages.ContextRequest, request: Request) -> Response:
    """Find the clusters of a text."""
    answer = await run_task(request, _resolve, body)
    return Response(answer, media_type="application/json")


@router.post("/rewrite", response_model=messages.Rewritten, **_WORK)
async def rewrite(body: messages.RewriteRequest, request: Request) -> Response:
    """Replace a text's pronouns with the names of their entities."""
    return Response(await run_task(request, _rewrite, body), media_type="application/json")


@router.post("/chunks", response_model=messages.Chunks, **_WORK)
async def chunks(body: messages.ChunksRequest, request: Request) -> Response:
    """Cut a text into chunks that stand alone, each with its entities."""
    return Response(await run_task(request, _chunks, body), media_type="application/json")


@router.post("/question", response_model=messages.Question, **_WORK)
async def question(body: messages.QuestionRequest, request: Request) -> Response:
    """Make the last question of a conversation stand alone."""
    return Response(await run_task(request, _question, body), media_type="application/json")


@router.post("/explain", response_model=Explained, **_WORK)
async def explain(body: messages.ExplainRequest, request: Request) -> Response:
    """Say why each link was made or refused, in the JSON of `corefsieve explain`."""
    answer = await run_task(request, playground.explain, body)
    return Response(answer, media_type="application/json")


@router.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
def page(request: Request) -> HTMLResponse:
    return HTMLResponse(request.app.state.playground())


def _result(resolver: Resolver, body: messages.ContextRequest) -> Result:
    result = resolver.resolve(body.text, context=body.context)
    result.resolution.document.id = str(body.id)
    return result


def _resolve(resolver: Resolver, body: messages.ContextRequest) -> bytes:
    return json_line(_result(resolver, body).to_dict() | {"id": body.id}).encode()


def _rewrite(resolver: Resolver, body: messages.RewriteRequest) -> bytes:
    result = _result(resolver, body)
    answer = result.rewriting(**body.options()).to_dict() | {"id": body.id}
    if body.unresolved:
        answer["unresolved"] = list(map(asdict, result.unresolved(**body.options())))
    return json_line(answer).encode()


def _chunks(resolver: Resolver, body: messages.ChunksRequest) -> bytes:
    pieces = _result(resolver, body).chunks(
        size=body.size, overlap=body.overlap, rewrite=body.rewrite, **body.options()
    )
    return json_line(
        {"version": 1, "id": body.id, "chunks": chunk_records(body.id, pieces)}
    ).encode()


def _question(resolver: Resolver, body: messages.QuestionRequest) -> bytes:
    result = resolver.resolve(conversation(body.history, body.question))
    answer = result.rewriting(**body.options()).to_dict()
    return json_line({"question": answer.pop("text"), **answer}).encode()
