"""XML without entity expansion, with each element's line and without namespaces."""

from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from corefsieve.errors import InputError
from corefsieve.files import read_bytes

_LINE = " line"  # no attribute can have this name


class _Builder(TreeBuilder):
    def __init__(self) -> None:
        super().__init__()
        self.parser = DefusedXMLParser(target=self)

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        line = str(self.parser.parser.CurrentLineNumber)
        return super().start(tag.rpartition("}")[2], attributes | {_LINE: line})


def read_xml(path: Path, root: str = "") -> Element:
    """Parse a file whose root element must have this name, if one is given."""
    parser = _Builder().parser
    try:
        parser.feed(read_bytes(path))
        element: Element = parser.close()
    except ParseError as error:
        raise InputError(f"not well-formed XML: {error}", path, error.position[0]) from None
    except DefusedXmlException:
        raise InputError("declares XML entities, which are never expanded", path) from None
    except (LookupError, ValueError) as error:
        raise InputError(f"cannot read this XML: {error}", path) from None
    if root and element.tag != root:
        raise InputError(f"expected <{root}>, found <{element.tag}>", path, line_of(element))
    return element


def line_of(element: Element) -> int:
    return int(element.attrib[_LINE])


def attribute(element: Element, name: str, path: Path) -> str:
    """Give an attribute that must be there."""
    if name not in element.attrib:
        raise InputError(f"<{element.tag}> has no '{name}'", path, line_of(element))
    return element.attrib[name]


def number(element: Element, name: str, path: Path) -> int:
    """Give an attribute that must be a whole number."""
    value = attribute(element, name, path)
    if not value.isdecimal() or len(value) > 18:
        raise InputError(f"{name}={value!r} is not a number", path, line_of(element))
    return int(value)
