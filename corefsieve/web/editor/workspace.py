"""A folder of texts, their labels, and the schemes learnt from them."""

import os
import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from threading import Lock, RLock
from typing import Any

from corefsieve import formats
from corefsieve.corpus.locations import LABELS
from corefsieve.document.parsed import Document
from corefsieve.errors import CorefsieveError, InputError
from corefsieve.files import restrict, write_text, writing
from corefsieve.learning.adaptation import Adaptation, adapt
from corefsieve.resolver import Resolver
from corefsieve.schemes import load_scheme
from corefsieve.schemes.loading import preset_names
from corefsieve.web.editor import label_file
from corefsieve.web.editor.answers import Answer, answer
from corefsieve.web.editor.corrections import Corrections
from corefsieve.web.editor.edits import Edit, applied, carried_over, reopened
from corefsieve.web.editor.label_file import Labels
from corefsieve.web.editor.shelf import Shelf, digest
from corefsieve.web.editor.texts import Texts

_MOST_UNDONE = 500
_OPEN_AT_ONCE = 4


class StaleEditError(CorefsieveError):
    """The document has changed since the person last saw it."""


@dataclass(slots=True)
class History:
    revision: int
    past: deque[Corrections] = field(default_factory=lambda: deque(maxlen=_MOST_UNDONE))
    future: list[Corrections] = field(default_factory=list)


class Workspace:
    """The label files are the only state that matters, so a second program may share them."""

    def __init__(
        self,
        folder: Path,
        warn: Callable[[str], None],
        labels: Path | None = None,
        scheme: str = "ontonotes",
        text_field: str = "text",
        encoding: str | None = None,
        resolver_for: Callable[..., Resolver] = Resolver,
        **parsing: Any,
    ) -> None:
        if not folder.is_dir():
            raise InputError("not a folder", folder)
        self.labels = labels or folder / LABELS
        if folder.resolve().is_relative_to(self.labels.resolve()):
            raise InputError("the labels need a folder of their own", self.labels)
        if self.labels.is_symlink() and not labels:
            raise InputError("a link; name the folder for labels with --labels", self.labels)
        self._folder, self._read = folder, partial(Texts, folder, self.labels, text_field, encoding)
        self.lock, self._start, self._parsing = RLock(), scheme, parsing
        self._resolver_for, self._resolvers = resolver_for, {0: resolver_for(scheme=scheme)}
        self._learning, self.progress, self.is_stopped = Lock(), 0, False
        self._histories: dict[str, History] = {}
        self.parsed = lru_cache(_OPEN_AT_ONCE)(self._parsed)
        self._shown: tuple[str, Labels, Answer] | None = None
        self._stamps: object = None
        self.refresh()
        for message in self.left_out:
            warn(f"left out {message}")
        for name in (*self.shelf.outdated, *self.shelf.orphans):
            warn(f"{self.path(name)}: keeps text that is no longer in {folder}")
        if not self.records:
            raise InputError("holds no text to annotate", folder)

    def refresh(self) -> None:
        """Read the folder again, if a file has changed, come or gone."""
        files = (path for path in self._folder.rglob("*") if not path.is_relative_to(self.labels))
        stamps = {path: path.stat().st_ctime_ns for path in files if path.is_file()}
        if stamps != self._stamps:
            self._texts = self._read()
            self._stamps, self.records, self._shown = stamps, self._texts.records, None
            self.parsed.cache_clear()
        self.shelf = Shelf(self.labels, self._texts)
        self.left_out = self._texts.left_out + self.shelf.unreadable

    def path(self, name: str) -> Path:
        return self.shelf.paths.get(name) or self.shelf.orphans[name][0]

    def stored(self, name: str) -> Labels:
        """Return a document's labels. One that nobody has touched takes the newest scheme."""
        if name not in self.records:
            raise InputError(f"there is no document '{name[:100]}'")
        if os.path.lexists(path := self.path(name)):
            return label_file.load(path)
        return Labels(self.records[name].text, Corrections(), 0, self._newest())

    def status(self, name: str) -> str:
        try:
            labels = self.stored(name)
        except InputError:
            return "unreadable"
        return "done" if labels.corrections.done else "begun" if labels.revision else "new"

    def history(self, name: str, labels: Labels) -> History:
        if name not in self._histories or self._histories[name].revision != labels.revision:
            self._histories[name] = History(labels.revision)
        return self._histories[name]

    def answer(self, name: str, labels: Labels) -> Answer:
        if not self._shown or self._shown[:2] != (name, labels):
            document, resolver = self.parsed(name, labels.text), self._resolver(labels.scheme)
            self._shown = name, labels, answer(document, resolver, labels.corrections)
        return self._shown[2]

    def edit(self, name: str, edit: Edit) -> None:
        """Make one change and save it. If anything fails, nothing has changed."""
        old = self.stored(name)
        if edit.revision != old.revision or edit.digest not in (None, digest(old.text)):
            raise StaleEditError("This document was changed in another tab. Look, and try again.")
        history = self.history(name, old)
        source = {"undo": history.past, "redo": history.future}.get(edit.action)
        if edit.action == "reopen":
            corrections = reopened(
                old.corrections, lambda fixed: self.answer(name, old._replace(corrections=fixed))
            )
        elif source is None:
            shown, document = self.answer(name, old), self.parsed(name, old.text)
            corrections = applied(edit, old.corrections, shown, document)
        elif source:
            corrections = source[-1]
        else:
            return
        new = old._replace(corrections=corrections, revision=old.revision + 1)
        self._save(name, new)
        if source:
            source.pop()
        else:
            history.future.clear()
        (history.future if edit.action == "undo" else history.past).append(old.corrections)
        history.revision = new.revision

    def drop_old_text(self, name: str) -> None:
        """Forget the text that only a document's labels still have, and the labels on it."""
        if name in self.shelf.orphans:
            with writing(path := self.path(name)):
                path.unlink(missing_ok=True)
        elif (old := self.stored(name)).text != (text := self.records[name].text):
            kept = carried_over(old.corrections, *(self.parsed(name, t) for t in (old.text, text)))
            self._save(name, Labels(text, kept, old.revision + 1, old.scheme))

    def adapt(self, reranker: str | None = None) -> tuple[Adaptation, Path | None]:
        """Learn from the done documents. A clearly better scheme is saved, and its path given."""
        with self.lock:
            done = [name for name in self.records if self.status(name) == "done"]
            documents = [document for name in done for document in formats.read(self.path(name))]
            sources = [path for name in done for path in (self.path(name), self._source(name))]
            in_use = self._scheme_path(newest) if (newest := self._newest()) else self._start
        if len(documents) < 2:
            raise InputError(f"Mark at least 2 documents as done first; {len(done)} so far.")
        presets = dict.fromkeys([self._start, *preset_names()])
        if not self._learning.acquire(blocking=False):
            raise InputError("Learning is under way in another tab.")
        try:
            path, self.progress, self.is_stopped = self._scheme_path(newest + 1), 0, False
            folder = path.with_name(f"{path.stem}-model")
            adaptation = adapt(
                documents, presets, in_use=in_use, progress=self._note, reranker=reranker,
                model_folder=folder, **self._parsing,
            )  # fmt: skip
            if adaptation.has_model:
                restrict(folder, sources, folder.stat().st_mode)
            if adaptation.improved:
                write_text(path, adaptation.text, sources)
        finally:
            self._learning.release()
        return adaptation, path if adaptation.improved else None

    def _note(self, done: int, total: int) -> None:
        self.progress = round(100 * done / total)
        if self.is_stopped and done < total:
            raise CorefsieveError("Stopped. With a model, Learn goes on from here.")

    def _source(self, name: str) -> str:
        return str(self.records[name].path)

    def _save(self, name: str, labels: Labels) -> None:
        with writing(self.labels):
            if not self.labels.exists():
                self.labels.mkdir(parents=True, exist_ok=True)
                # The files' names hold the ids of records.
                sources = set(map(self._source, self.records))
                restrict(self.labels, sources, self.labels.stat().st_mode)
        shown = self.answer(name, labels)
        label_file.save(self.path(name), name, labels, shown, self._source(name))

    def _scheme_path(self, number: int) -> Path:
        return self.labels / f"scheme-{number}.toml"

    def _newest(self) -> int:
        names = (re.fullmatch(r"scheme-(\d+)", path.stem) for path in self.labels.glob("*.toml"))
        return max((int(name[1]) for name in names if name), default=0)

    def _resolver(self, number: int) -> Resolver:
        if number not in self._resolvers:
            scheme = load_scheme(self._scheme_path(number))
            self._resolvers[number] = self._resolver_for(scheme=scheme)
        return self._resolvers[number]

    def _parsed(self, name: str, text: str) -> Document:
        """Labels keep the text that they were made on, should the file have changed since."""
        record = self.records[name]
        return self._resolvers[0].parse(record.source if record.text == text else text)
