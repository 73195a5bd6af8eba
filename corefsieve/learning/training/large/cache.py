"""The output of the frozen layers, kept on disk because every epoch needs it again."""

import io
from hashlib import sha256
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from corefsieve.document.parsed import Document
from corefsieve.files import write_bytes
from corefsieve.rerank.large.transformer import Frozen, could_head, load_transformer
from corefsieve.rerank.pieces import Window


class FrozenCache:
    """One file a window, named by a hash of the encoder and the window's pieces and parse."""

    def __init__(self, encoder: str, folder: Path) -> None:
        self._encoder, self._folder = encoder, folder

    def __call__(self, document: Document, window: Window) -> Frozen:
        tokens = document.tokens[window.start : window.end]
        parse = [(could_head(t), t.relation == "compound" and t.head) for t in tokens]
        key = f"{self._encoder}{parse}".encode() + window.ids.tobytes() + window.edges.tobytes()
        path = self._folder / f"{sha256(key).hexdigest()[:32]}.npz"
        try:
            with np.load(path) as stored:
                return Frozen(**stored)
        except (OSError, ValueError, EOFError, BadZipFile):
            frozen = load_transformer(self._encoder).frozen(document, window)
        np.savez(stream := io.BytesIO(), **frozen._asdict())
        write_bytes(path, stream.getvalue())
        return frozen
