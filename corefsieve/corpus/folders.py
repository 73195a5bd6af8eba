"""A job whose output is a folder, with one file for each input."""

import os
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path

from corefsieve import files
from corefsieve.corpus import locations
from corefsieve.corpus.inputs import Inputs
from corefsieve.corpus.records import Failure, Record
from corefsieve.corpus.runner import Job, Summary, T
from corefsieve.errors import SettingError


def targets(inputs: Inputs, folder: Path, suffix_for: Callable[[str], str]) -> dict[str, Path]:
    """Give each input the place in the folder that it has among the inputs."""
    names = inputs.names
    if not inputs.given or any(locations.is_url(n) or locations.is_stream(n) for n in names):
        raise SettingError("a folder of outputs needs input files on this machine")
    homes = [path if path.is_dir() else path.parent for path in map(Path, inputs.given)]
    homes = [home for home in homes if home.is_dir()] or [Path(name).parent for name in names]
    root = os.path.commonpath([os.path.abspath(home) for home in homes or [folder]])
    places = {name: folder / (os.path.relpath(name, root) + suffix_for(name)) for name in names}
    read = {os.path.realpath(name) for name in names}
    for place in places.values():
        if os.path.realpath(place) in read:
            raise SettingError(f"{place} is both an input and an output")
    if len(set(places.values())) < len(places):
        raise SettingError(f"two inputs would be written to one file in {folder}; rename one")
    return places


def write_folder(
    job: Job[T],
    inputs: Inputs,
    places: dict[str, Path],
    report: Callable[[str], None],
    text_of: Callable[[T], str],
) -> Summary:
    """Write each file whole, or not at all if a part of it could not be read."""
    sources: list[str] = []
    failed = 0

    def noted() -> Iterator[Record | Failure]:
        for record in inputs:
            sources.append(inputs.current)
            yield record

    outcomes = enumerate(job.run(noted()))
    for name, group in groupby(outcomes, key=lambda pair: sources[pair[0]]):
        parts, is_read = [], False
        for _, outcome in group:
            if isinstance(outcome, Failure):
                report(outcome.message)
                failed += 1
            is_read |= not isinstance(outcome, Failure)
            parts.append(outcome.kept if isinstance(outcome, Failure) else text_of(outcome))
        if name in inputs.cut_short:
            report(f"{places[name]}: left as it was, since {name} could not be read whole")
        elif is_read:
            with files.writing(places[name]):
                places[name].parent.mkdir(parents=True, exist_ok=True)
            text = files.encode("".join(parts), inputs.encodings.get(name, "utf-8"))
            files.write_bytes(places[name], files.packed(text, places[name]), [name])
    return Summary(len(sources), failed)
