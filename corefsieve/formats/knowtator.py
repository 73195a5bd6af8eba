"""CRAFT's Knowtator 2 XML: annotations over a text file, joined by the triples of a graph."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from corefsieve.document.annotated import AnnotatedDocument, Origin, Span, SpanRelation
from corefsieve.files import read_text
from corefsieve.formats.layout import from_characters, from_utf16, quotes, utf16_positions
from corefsieve.formats.markup import attribute, fault, line_of, number, read_xml
from corefsieve.formats.table import Warn


def read(path: Path, warn: Warn) -> Iterator[AnnotatedDocument]:
    for element in read_xml(path, "knowtator-project").iter("document"):
        name = element.get("id", path.stem)
        text = read_text(path.parent / Path(element.get("text-file", f"{name}.txt")).name)
        draft = AnnotatedDocument(name, text, [], [], origin=Origin(str(path), line_of(element)))
        spans, classes = _annotations(element, text)
        objects = _objects(element, spans)
        for subject, members in objects["Coreferring strings"].items():
            # A chain's own span repeats its first mention.
            draft.clusters.append(sorted({*members, *filter(None, [spans[subject]])}))
        for subject, attributes in objects["APPOS Attributes"].items():
            if heads := tuple(objects["APPOS Head"].get(subject, ())):
                draft.relations += [SpanRelation("apposition", span, heads) for span in attributes]
        linked = {
            span for linking in objects.values() for some in linking.values() for span in some
        }
        draft.clusters += [[span] for span in classes["Noun Phrase"] if span not in linked]
        draft.clusters.sort()
        draft.meta["non_referring"] = [[s.start, s.end] for s in classes["Nonreferential pronoun"]]
        yield from_characters(draft, warn)


def _annotations(
    document: Element, text: str
) -> tuple[dict[str, Span | None], dict[str, list[Span]]]:
    """Give the annotations' spans by their id and by their class."""
    positions = utf16_positions(text)
    spans: dict[str, Span | None] = {}
    classes: dict[str, list[Span]] = defaultdict(list)
    for annotation in document.iter("annotation"):
        pieces = []
        for part in annotation.iter("span"):
            piece = from_utf16(positions, number(part, "start"), number(part, "end"))
            if part.text and not quotes(text, [piece], part.text):
                cause = f"the text has {text[slice(*piece)][:60]!r} here, not {part.text[:60]!r}"
                raise fault(part, cause)
            pieces.append(piece)
        span = Span(tuple(sorted(pieces)), line=line_of(annotation)) if pieces else None
        spans[attribute(annotation, "id")] = span
        for kind in annotation.iter("class"):
            classes[kind.get("id", "")] += [span] if span else []
    return spans, classes


def _objects(document: Element, spans: dict[str, Span | None]) -> dict[str, dict[str, list[Span]]]:
    """Give the objects of the triples, by property and then by the subject's annotation."""
    vertices = {
        vertex.get("id"): vertex.get("annotation", "") for vertex in document.iter("vertex")
    }
    objects: dict[str, dict[str, list[Span]]] = defaultdict(dict)
    for triple in document.iter("triple"):
        subject, target = (vertices.get(triple.get(end), "") for end in ("subject", "object"))
        if subject not in spans or target not in spans:
            raise fault(triple, "the triple joins annotations that are not there")
        if span := spans[target]:
            objects[triple.get("property", "")].setdefault(subject, []).append(span)
    return objects
