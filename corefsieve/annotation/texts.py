"""The texts of a folder, by name, and the files that gave none."""

from collections.abc import Iterator
from pathlib import Path

from corefsieve.corpus.inputs import Inputs
from corefsieve.corpus.records import Failure, Record


class Texts:
    def __init__(self, folder: Path, labels: Path, text_field: str) -> None:
        self._folder, self._text_field = folder, text_field
        self.records: dict[str, Record] = {}
        self.by_place: set[str] = set()  # the names that only say where in a file a text stands
        self.left_out: list[str] = []  # each with its cause
        listed = Inputs([folder], text_field=text_field)
        unknown = set(listed.passed_over)
        for file in map(Path, sorted({*listed.names, *unknown})):
            if file.resolve().is_relative_to(labels.resolve()):
                continue
            if not file.resolve().is_relative_to(folder.resolve()):
                self.left_out.append(f"{file}: a link to a file outside the folder")
            elif str(file) in unknown:
                self.left_out.append(f"{file}: its ending is not that of a file that we can read")
            else:
                self.left_out += self._read(file)

    def _read(self, file: Path) -> Iterator[str]:
        inside, cause = file.relative_to(self._folder).as_posix(), "it holds no text"
        for record in Inputs([file], text_field=self._text_field):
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
