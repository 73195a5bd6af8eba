"""MMAX2 projects: `x.mmax` names the words, and each level's markables are ranges of them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from xml.etree.ElementTree import Element

from corefsieve.document.annotated import AnnotatedDocument, Origin, Span
from corefsieve.document.spans import joined
from corefsieve.errors import InputError
from corefsieve.formats.layout import from_tokens, guess_sentences
from corefsieve.formats.links import IDENTITY, gather, link_kind, links_within
from corefsieve.formats.markup import attribute, fault, line_of, read_xml
from corefsieve.formats.table import Warn

_SETS = ("coref_class", "coref_set", "coref_chain")
_POINTER = "ref"
_NONE = ("", "empty", "none")
_KINDS = {"ne": "name", "np": "nominal", "pro": "pronoun"}


def read(path: Path, warn: Warn) -> Iterator[AnnotatedDocument]:
    """Read a project, or one file of markables in place of the project's coreference level."""
    project = path if path.suffix.lower() == ".mmax" else _project_of(path)
    basedata, levels = _layout(project)
    words_file = basedata / (read_xml(project, "mmax_project").findtext("words") or "").strip()
    words = list(read_xml(words_file, "words").iter("word"))
    index_of = {attribute(word, "id"): index for index, word in enumerate(words)}
    starts = {0, len(words)}
    sentences = next((file for name, file in levels.items() if name.startswith("sent")), None)
    if sentences:
        starts.update(_span(m, index_of).start for m in _markables(sentences))
    level = _coreference_level(levels, project) if path is project else path
    tokens = [(word.text or "").strip() for word in words]
    cut = (tokens[start:end] for start, end in pairwise(sorted(starts)))
    document = from_tokens(project.stem, cut, Origin(str(level)))
    markables = {attribute(markable, "id"): markable for markable in _markables(level)}
    mentions = {name: _span(markable, index_of) for name, markable in markables.items()}
    links = _set_links(markables, mentions) + _pointer_links(markables, level, warn)
    document.clusters, document.relations = gather(mentions, links)
    if not sentences:
        document.sentences = guess_sentences(document)
    yield document


def _project_of(level: Path) -> Path:
    folder = level.resolve().parent
    projects = [*folder.glob("*.mmax"), *folder.parent.glob("*.mmax")]
    if owners := [file for file in projects if level.name.startswith(file.stem)]:
        return max(owners, key=lambda file: len(file.stem))
    raise InputError("no .mmax file of this name is in this folder or the one above", level)


def _layout(project: Path) -> tuple[Path, dict[str, Path]]:
    """Find the folder of the words and the file of each level."""
    paths = read_xml(project.with_name("common_paths.xml"), "common_paths")
    basedata, markables = (
        project.parent / (paths.findtext(key) or "").strip().replace("\\", "/")
        for key in ("basedata_path", "markable_path")
    )
    levels = {
        level.get("name", "").lower(): markables
        / (level.text or "").strip().replace("$", project.stem)
        for level in paths.iter("level")
    }
    return basedata, {name: file for name, file in levels.items() if file.is_file()}


def _coreference_level(levels: dict[str, Path], project: Path) -> Path:
    for name in sorted(levels, key=lambda name: "coref" not in name):
        keys = (*_SETS, _POINTER)
        if "coref" in name or any(
            key in m.attrib for m in _markables(levels[name]) for key in keys
        ):
            return levels[name]
    raise InputError("no level of common_paths.xml has a file with coreference", project)


def _markables(level: Path) -> list[Element]:
    return list(read_xml(level, "markables").iter("markable"))


def _span(markable: Element, index_of: dict[str, int]) -> Span:
    written = attribute(markable, "span")
    ranges = [piece.strip().split("..") for piece in written.split(",")]
    known = all(name in index_of for ends in ranges for name in ends)
    pieces = joined((index_of[e[0]], index_of[e[-1]] + 1) for e in ranges) if known else ()
    if not pieces:
        raise fault(markable, f"span={written!r} is no range of the words")
    return Span(
        pieces, kind=_KINDS.get(markable.get("mentiontype", ""), ""), line=line_of(markable)
    )


def _set_links(
    markables: dict[str, Element], mentions: dict[str, Span]
) -> list[tuple[str, str, str]]:
    """An attributive or copular member of a set depends on the last proper member before it."""
    sets: dict[str, list[str]] = defaultdict(list)
    for name in sorted(mentions, key=lambda name: mentions[name].pieces):
        label = next((markables[name].attrib[k] for k in _SETS if k in markables[name].attrib), "")
        if label not in _NONE:
            sets[label].append(name)
    links = []
    for members in sets.values():
        roles = {name: markables[name].get("coreftype", "") for name in members}
        proper = [name for name in members if roles[name] not in ("atr", "cop")] or members[:1]
        links += links_within([proper])
        anchor = proper[0]
        for name in members:
            if roles[name] in ("atr", "cop") and name != anchor:
                links.append((link_kind(roles[name]), name, anchor))
            else:
                anchor = name
    return links


def _pointer_links(
    markables: dict[str, Element], level: Path, warn: Warn
) -> list[tuple[str, str, str]]:
    links = []
    for name, markable in markables.items():
        label = markable.get("type", "")
        kind = link_kind(label) if label in ("bridge", "pred", "appos") else IDENTITY
        for target in markable.get(_POINTER, "").split(";"):
            if (other := target.rpartition(":")[2]) in markables:
                links.append((kind, name, other))
            elif target not in _NONE:
                warn(f"{level}, line {line_of(markable)}: left out a link to the missing {target}")
    return links
