"""The routes. Answers are made into JSON in the workers, so a long one never holds the loop."""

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

_REFUSALS = {
    400: "The body cannot be read as JSON text.",
    401: "The token is missing or wrong.",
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
async def resolve(body: messages.TextRequest, request: Request) -> Response:
    """Find the clusters of a text."""
    answer = await run_task(request, _resolve, body.text, body.id)
    return Response(answer, media_type="application/json")


@router.post("/rewrite", response_model=messages.Rewritten, **_WORK)
async def rewrite(body: messages.RewriteRequest, request: Request) -> Response:
    """Replace a text's pronouns with the names of their entities."""
    options = {name: getattr(body, name) for name in body.model_fields_set - {"text", "id"}}
    answer = await run_task(request, _rewrite, body.text, body.id, options)
    return Response(answer, media_type="application/json")


@router.post("/explain", response_model=Explained, **_WORK)
async def explain(body: messages.ExplainRequest, request: Request) -> Response:
    """Say why each link was made or refused, in the JSON of `corefsieve explain`."""
    answer = await run_task(request, playground.explain, body)
    return Response(answer, media_type="application/json")


@router.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
def page(request: Request) -> HTMLResponse:
    return HTMLResponse(request.app.state.playground())


def _resolve(resolver: Resolver, text: str, name: str | int) -> bytes:
    return json_line(resolver.resolve(text).to_dict() | {"id": name}).encode()


def _rewrite(resolver: Resolver, text: str, name: str | int, options: Any) -> bytes:
    rewriting = resolver.resolve(text).rewriting(**options)
    return json_line(rewriting.to_dict() | {"id": name}).encode()
