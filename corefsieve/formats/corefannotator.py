"""CorefAnnotator's UIMA XMI, plain or gzipped."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from corefsieve.document.annotated import AnnotatedDocument, Origin, Span, SpanRelation
from corefsieve.errors import InputError
from corefsieve.formats.layout import from_characters, from_utf16, utf16_positions
from corefsieve.formats.markup import attribute, fault, line_of, number, read_xml
from corefsieve.formats.table import Warn

_ID = "{http://www.omg.org/XMI}id"


def read(path: Path, warn: Warn) -> Iterator[AnnotatedDocument]:
    root = read_xml(path, "XMI")
    sofa = root.find("Sofa")
    if sofa is None:
        raise InputError("no <Sofa> element holds the text", path)
    text = attribute(sofa, "sofaString")
    positions = utf16_positions(text)
    by_id = {element.get(_ID, ""): element for element in root}

    def element(name: str, user: Element) -> Element:
        if name not in by_id:
            raise fault(user, f"<{user.tag}> refers to the missing {name}")
        return by_id[name]

    entities: dict[str, list[Span]] = defaultdict(list)
    for mention in root.findall("Mention"):
        # A mention has its own offsets and perhaps a detached part, or a list of spans.
        parts = [mention] * ("begin" in mention.attrib or "Spans" not in mention.attrib)
        named = f"{mention.get('Spans', '')} {mention.get('Discontinuous', '')}".split()
        parts += [element(name, mention) for name in named]
        pieces = (from_utf16(positions, number(p, "begin"), number(p, "end")) for p in parts)
        entity = attribute(mention, "Entity")
        label = element(entity, mention).get("Label", "")
        entities[entity].append(Span(tuple(sorted(pieces)), line=line_of(mention), label=label))
    for spans in entities.values():
        spans.sort()
    relations = [
        SpanRelation("split-antecedent", spans[0], members)
        for name, spans in entities.items()
        if (members := _members(by_id[name], spans[0], entities))
    ]
    name = path.name.removesuffix(".gz").removesuffix(".xmi")
    clusters = sorted(entities.values())
    draft = AnnotatedDocument(name, text, [], [], clusters, relations, origin=Origin(str(path)))
    yield from_characters(draft, warn)


def _members(group: Element, anaphor: Span, entities: dict[str, list[Span]]) -> tuple[Span, ...]:
    """Give each member's last mention before the group's first, or else its own first."""
    members = (entities[name] for name in group.get("Members", "").split() if name in entities)
    return tuple(next((s for s in reversed(spans) if s < anaphor), spans[0]) for spans in members)
