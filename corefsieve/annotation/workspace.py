"""A folder of texts, their labels, and the schemes learnt from them."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from threading import RLock

from corefsieve import formats
from corefsieve.annotation import label_file
from corefsieve.annotation.answers import Answer, answer
from corefsieve.annotation.corrections import Corrections
from corefsieve.annotation.edits import Edit, applied
from corefsieve.annotation.label_file import Labels
from corefsieve.corpus.inputs import Inputs
from corefsieve.corpus.locations import LABELS
from corefsieve.corpus.records import Failure, Record
from corefsieve.document.parsed import Document
from corefsieve.errors import CorefsieveError, InputError
from corefsieve.files import write_text, writing
from corefsieve.learning.adaptation import Adaptation, adapt
from corefsieve.resolver import Resolver
from corefsieve.schemes import load_scheme
from corefsieve.schemes.loading import preset_names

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
        model: str | None = None,
        text_field: str = "text",
    ) -> None:
        if not folder.is_dir():
            raise InputError("not a folder", folder)
        self.labels = labels or folder / LABELS
        if folder.resolve().is_relative_to(self.labels.resolve()):
            raise InputError("the labels need a folder of their own", self.labels)
        if self.labels.is_symlink() and not labels:
            raise InputError("a link; name the folder for labels with --labels", self.labels)
        self.records = _records(folder, self.labels, text_field, warn)
        self.lock, self._start, self._model = RLock(), scheme, model
        self._resolvers = {0: Resolver(scheme, model=model)}
        self._histories: dict[str, History] = {}
        self.parsed = lru_cache(_OPEN_AT_ONCE)(self._parsed)
        self._shown: tuple[str, Labels, Answer] | None = None

    def path(self, name: str) -> Path:
        stem = re.sub(r"[^\w.-]+", "_", name).lstrip(".")[:50]
        return self.labels / f"{stem}.{sha256(ascii(name).encode()).hexdigest()[:8]}.json"

    def stored(self, name: str) -> Labels:
        """Return a document's labels. One that nobody has touched takes the newest scheme."""
        if name not in self.records:
            raise InputError(f"there is no document '{name[:100]}'")
        if (path := self.path(name)).is_symlink():
            raise InputError("a link, where a file of labels should be", path)
        if path.exists():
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
        if edit.revision != old.revision:
            raise StaleEditError("This document was changed in another tab. Look, and try again.")
        history = self.history(name, old)
        source = {"undo": history.past, "redo": history.future}.get(edit.action)
        if source is None:
            shown, document = self.answer(name, old), self.parsed(name, old.text)
            corrections = applied(edit, old.corrections, shown, document)
        elif source:
            corrections = source[-1]
        else:
            return
        new = old._replace(corrections=corrections, revision=old.revision + 1)
        with writing(self.labels):
            self.labels.mkdir(parents=True, exist_ok=True)
        label_file.save(self.path(name), name, new, self.answer(name, new))
        if source:
            source.pop()
        else:
            history.future.clear()
        (history.future if edit.action == "undo" else history.past).append(old.corrections)
        history.revision = new.revision

    def adapt(self) -> tuple[Adaptation, Path | None]:
        """Learn from the documents marked done. A better scheme is saved, and its path returned."""
        with self.lock:
            done = [self.path(name) for name in self.records if self.status(name) == "done"]
            documents = [document for path in done for document in formats.read(path)]
        if len(documents) < 2:
            raise InputError(f"Mark at least 2 documents as done first; {len(done)} so far.")
        presets = dict.fromkeys([self._start, *preset_names()])
        adaptation = adapt(documents, presets, model=self._model)
        if not adaptation.improved and adaptation.preset == self._start and not self._newest():
            return adaptation, None
        with self.lock:
            write_text(path := self._scheme_path(self._newest() + 1), adaptation.text)
        return adaptation, path

    def _scheme_path(self, number: int) -> Path:
        return self.labels / f"scheme-{number}.toml"

    def _newest(self) -> int:
        names = (re.fullmatch(r"scheme-(\d+)", path.stem) for path in self.labels.glob("*.toml"))
        return max((int(name[1]) for name in names if name), default=0)

    def _resolver(self, number: int) -> Resolver:
        if number not in self._resolvers:
            scheme = load_scheme(self._scheme_path(number))
            self._resolvers[number] = Resolver(scheme, model=self._model)
        return self._resolvers[number]

    def _parsed(self, name: str, text: str) -> Document:
        """Labels keep the text that they were made on, should the file have changed since."""
        record = self.records[name]
        return self._resolvers[0].parse(record.source if record.text == text else text)


def _records(
    folder: Path, labels: Path, text_field: str, warn: Callable[[str], None]
) -> dict[str, Record]:
    root, records = folder.resolve(), dict[str, Record]()
    for file in map(Path, Inputs([folder], text_field=text_field).names):
        inside = file.relative_to(folder)
        if file.resolve().is_relative_to(labels.resolve()):
            continue
        if not file.resolve().is_relative_to(root):
            warn(f"{file}: left out, as it is a link to a file outside the folder")
            continue
        for record in Inputs([file], text_field=text_field):
            if isinstance(record, Failure):
                warn(record.message)
            elif record.text.strip() and not isinstance(record.meta.get("annotate"), dict):
                own = str(record.id).removeprefix(str(file)).lstrip(":")
                name = f"{inside.as_posix()}:{own}" if own else inside.as_posix()
                records[f"{name}:{record.line}" if name in records else name] = record
    if not records:
        raise InputError("holds no text to annotate", folder)
    return records
