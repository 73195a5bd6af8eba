"""The texts of a folder, by name, and the files that gave none."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from corefsieve.corpus.inputs import Inputs
from corefsieve.corpus.records import Failure, Record


class Texts:
    def __init__(self, folder: Path, labels: Path, text_field: str, encoding: str | None) -> None:
        self._folder = folder
        self.records: dict[str, Record] = {}
        self.by_place: set[str] = set()  # the names that only say where in a file a text stands
        self.left_out: list[str] = []  # each with its cause
        self._inputs = partial(
            Inputs, text_field=text_field, encoding=encoding, warn=self.left_out.append
        )
        listed = self._inputs([folder])
        unread = dict.fromkeys(listed.passed_over, "its ending is not one that we can read")
        unread |= dict.fromkeys(listed.hidden, "it is hidden, or a link to a folder")
        for file in map(Path, sorted({*listed.names, *unread})):
            if file.resolve().is_relative_to(labels.resolve()):
                continue
            if not file.resolve().is_relative_to(folder.resolve()):
                self.left_out.append(f"{file}: a link to a file outside the folder")
            elif str(file) in unread:
                self.left_out.append(f"{file}: {unread[str(file)]}")
            else:
                self.left_out += self._read(file)

    def _read(self, file: Path) -> Iterator[str]:
        inside, cause = file.relative_to(self._folder).as_posix(), "it holds no text"
        for record in self._inputs([file]):
            if isinstance(record, Failure):
                cause = ""
                yield record.message
            elif isinstance(record.meta.get("annotate"), dict):
                cause = "it holds labels"
            elif record.text.strip():
                cause, own = "", str(record.id).removeprefix(str(file))
                name = f"{inside}:{own.lstrip(':')}" if own else inside
                if name in self.records:
                    self.by_place.add(name := f"{name}:{record.line}")
                elif str(record.id).startswith(f"{file}:"):
                    self.by_place.add(name)
                self.records[name] = record
        if cause:
            yield f"{file}: {cause}"
