"""The annotation page and its routes, for one person on this machine."""

from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse

from corefsieve.document.offsets import character_range
from corefsieve.document.traits import ENTITY_TYPES
from corefsieve.errors import CorefsieveError
from corefsieve.files import json_line
from corefsieve.integrations.service.guard import Guard, OwnPagesOnly
from corefsieve.web.editor.edits import Edit
from corefsieve.web.editor.shelf import digest
from corefsieve.web.editor.workspace import StaleEditError, Workspace
from corefsieve.web.pages import render

_HEADERS = {"Content-Security-Policy": "frame-ancestors 'none'", "Cache-Control": "no-store"}
_OPENING = 80  # the characters by which a text that is gone is shown


def create_app(workspace: Workspace) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.add_middleware(Guard, token=None, places=32, max_body=4096)
    app.add_middleware(OwnPagesOnly)

    @app.exception_handler(CorefsieveError)
    def refuse(request: Request, error: CorefsieveError) -> Response:
        return _json({"detail": str(error)}, 409 if isinstance(error, StaleEditError) else 400)

    @app.get("/")
    def page() -> Response:
        with workspace.lock:
            workspace.refresh()
            shelf = workspace.shelf
            data = {
                "documents": [[name, workspace.status(name)] for name in workspace.records],
                "types": ENTITY_TYPES,
                "leftOut": workspace.left_out,
                "outdated": sorted(shelf.outdated),
                "orphans": [[name, text[:_OPENING]] for name, (_, text) in shelf.orphans.items()],
            }
        text = render("annotate.html", data)
        return HTMLResponse(text.encode(errors="replace"), headers=_HEADERS)

    @app.get("/document")
    def document(name: str) -> Response:
        with workspace.lock:
            return _json(_text(workspace, name) | _state(workspace, name))

    @app.post("/edit")
    def edit(name: str, edit: Edit) -> Response:
        with workspace.lock:
            workspace.edit(name, edit)
            return _json(_state(workspace, name))

    @app.post("/drop")
    def drop(name: str) -> Response:
        with workspace.lock:
            workspace.drop_old_text(name)
        return _json({})

    @app.post("/adapt")
    def adapt(reranker: str = "") -> Response:
        learnt, path = workspace.adapt(reranker)
        scheme = path and str(path)
        return _json({"summary": learnt.summary(), "lessons": learnt.ranking(), "scheme": scheme})

    @app.post("/progress")
    def progress(stop: bool = False) -> Response:
        workspace.is_stopped |= stop
        return _json({"percent": workspace.progress})

    return app


def _json(body: dict[str, Any], status: int = 200) -> Response:
    return Response(json_line(body), status, _HEADERS, media_type="application/json")


def _text(workspace: Workspace, name: str) -> dict[str, Any]:
    text = workspace.stored(name).text
    document = workspace.parsed(name, text)
    return {
        "text": text,
        "digest": digest(text),
        "outdated": text != workspace.records[name].text,
        "words": [(token.start, token.end) for token in document.tokens],
        "sentences": [
            (*character_range(document, sentence.start, sentence.end), sentence.paragraph)
            for sentence in document.sentences
        ],
    }


def _state(workspace: Workspace, name: str) -> dict[str, Any]:
    labels = workspace.stored(name)
    answer, history = workspace.answer(name, labels), workspace.history(name, labels)
    return {
        "revision": labels.revision,
        "status": workspace.status(name),
        "entities": answer.entities,
        "types": answer.types,
        "fixed": list(labels.corrections.groups),
        "questions": [question._asdict() for question in answer.questions],
        "undo": bool(history.past),
        "redo": bool(history.future),
    }
