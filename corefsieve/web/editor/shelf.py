"""Which file of labels belongs to which text. Labels follow their text when it moves."""

import re
from collections import defaultdict, deque
from hashlib import sha256
from itertools import count
from pathlib import Path

from corefsieve.errors import InputError
from corefsieve.web.editor import label_file
from corefsieve.web.editor.texts import Texts


def digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:8]


class Shelf:
    def __init__(self, folder: Path, texts: Texts) -> None:
        self.paths: dict[str, Path] = {}
        self.unreadable: list[str] = []  # each with its cause
        self.outdated: set[str] = set()  # whose labels keep an earlier form of the text
        self.orphans: dict[str, tuple[Path, str]] = {}  # labels, and their text that is gone
        present = set(folder.glob("*.json"))
        found: dict[Path, tuple[str, str]] = {}
        for path in sorted(present):
            try:
                found[path] = label_file.name_and_text(path)
            except InputError as error:
                self.unreadable.append(str(error))
        for path, (name, text) in self._assign(found, texts).items():
            if name in texts.records or name in self.orphans:
                name = f"{name}~{digest(path.name)}"
            self.orphans[name] = path, text
        # Other commands tell the documents apart by the names inside the files.
        for name, path in [*self.paths.items(), *((n, p) for n, (p, _) in self.orphans.items())]:
            if found[path][0] != name:
                label_file.rename(path, name)
        for name in texts.records.keys() - self.paths.keys():
            stem, text = re.sub(r"[^\w.-]+", "_", name).lstrip(".")[:50], texts.records[name].text
            fresh = (folder / f"{stem}.{digest(name, text, number)}.json" for number in count())
            self.paths[name] = next(path for path in fresh if path not in present)

    def _assign(
        self, found: dict[Path, tuple[str, str]], texts: Texts
    ) -> dict[Path, tuple[str, str]]:
        """Match by name and text, then by text, then by name. Return the labels left over."""
        for path, (name, text) in found.items():
            if name in texts.records and texts.records[name].text == text:
                self.paths.setdefault(name, path)
        taken, free = set(self.paths.values()), defaultdict[str, deque[str]](deque)
        for name, record in texts.records.items():
            if name not in self.paths:
                free[record.text].append(name)
        for path, (_, text) in found.items():
            if path not in taken and free[text]:
                self.paths[free[text].popleft()] = path
                taken.add(path)
        named = texts.records.keys() - texts.by_place
        for path, (name, _) in found.items():
            if path not in taken and name in named and name not in self.paths:
                self.paths[name] = path
                self.outdated.add(name)
                taken.add(path)
        return {path: each for path, each in found.items() if path not in taken}
