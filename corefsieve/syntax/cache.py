"""Parses kept on disk as JSON, for work that resolves the same documents many times."""

import json
from contextlib import suppress
from dataclasses import fields
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from corefsieve.files import write_text
from corefsieve.syntax.pieces import Piece

_COLUMNS = [each.name for each in fields(Piece)]


@cache
def _code_digest() -> str:
    """Identify the code that parses, which also versions the stored format."""
    digest = sha256()
    here = Path(__file__).parent
    lexicon = here.parent / "lexicon"
    tables = [*lexicon.glob("data/*.gz"), lexicon / "data" / "layout-words.txt"]
    # The repairs are left out: they run on what is loaded.
    for path in sorted(
        [*here.glob("*.py"), *here.glob("builtin/*.*"), lexicon / "words.py", *tables]
    ):
        digest.update(path.read_bytes())
    return digest.hexdigest()


class ParseCache:
    """One file a document, named by a hash of the input, the settings and the code."""

    def __init__(self, folder: Path, model: str | None) -> None:
        self._folder = Path(folder)
        # A model in a folder may be retrained in place.
        files = sorted(Path(model).rglob("*")) if model else []
        self._settings = [
            model and [model, version("spacy")],
            [path.stat().st_mtime_ns for path in files],
        ]

    def path(self, source: object) -> Path:
        """Return the file for an input, given as plain data."""
        key = ascii([_code_digest(), self._settings, source])
        return self._folder / f"{sha256(key.encode()).hexdigest()[:32]}.json"

    def load(self, path: Path) -> list[Piece] | None:
        """Return the stored pieces, or None if the file is missing or damaged."""
        try:
            return [Piece(**columns) for columns in json.loads(path.read_bytes())]
        except (OSError, ValueError, TypeError):
            return None

    def store(self, path: Path, pieces: list[Piece]) -> None:
        rows = [{name: getattr(piece, name) for name in _COLUMNS} for piece in pieces]
        with suppress(OSError):  # writing then names the fault
            self._folder.mkdir(parents=True, exist_ok=True)
        write_text(path, json.dumps(rows, separators=(",", ":")))
