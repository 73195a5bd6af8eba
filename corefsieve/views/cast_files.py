"""A cast as a table, and as a network of who speaks to whom."""

import csv
import io
import re
from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from corefsieve.views.cast import Character, Passage
from corefsieve.views.entities import cell

_COLUMNS = "id name aliases gender mentions quotations chapters speaks_to".split()
PARTS = ("does", "undergoes", "owns", "described_as")
_COMMONEST = 12
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def commonest(passages: list[Passage]) -> list[str]:
    counts = Counter(passage.text.lower() for passage in passages)
    return [f"{word} ({count})" for word, count in counts.most_common(_COMMONEST)]


def as_csv(cast: list[Character]) -> str:
    writer = csv.writer(stream := io.StringIO())
    writer.writerow([*_COLUMNS, *PARTS])
    for each in cast:
        present = sorted({passage.chapter for passage in each.appears})
        heard = Counter(said.to for said in each.says if said.to is not None).most_common()
        lists = [
            map(str, present),
            (f"{cast[listener].name} ({count})" for listener, count in heard),
            *(commonest(getattr(each, part)) for part in PARTS),
        ]
        about = [each.id, cell(each.name), cell(" | ".join(each.aliases)), each.gender]
        writer.writerow(
            [*about, each.mentions, each.quotations, *(cell(" | ".join(x)) for x in lists)]
        )
    return stream.getvalue()


def as_graphml(cast: list[Character]) -> str:
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    columns = {"label": "string", "gender": "string", "mentions": "int", "quotations": "int"}
    for name, kind in (columns | {"weight": "int"}).items():
        owner = "node" if name in columns else "edge"
        SubElement(root, "key", {"id": name, "for": owner, "attr.name": name, "attr.type": kind})
    graph = SubElement(root, "graph", edgedefault="directed")
    for each in cast:
        node = SubElement(graph, "node", id=f"c{each.id}")
        values = _NOT_XML.sub("", each.name), each.gender, each.mentions, each.quotations
        for name, value in zip(columns, values, strict=True):
            SubElement(node, "data", key=name).text = str(value)
    ties = Counter((each.id, said.to) for each in cast for said in each.says if said.to is not None)
    for (speaker, listener), count in sorted(ties.items()):
        edge = SubElement(graph, "edge", source=f"c{speaker}", target=f"c{listener}")
        SubElement(edge, "data", key="weight").text = str(count)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'
