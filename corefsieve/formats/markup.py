"""XML without entity expansion, with each element's file and line, and without namespaces."""

from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from corefsieve.errors import InputError
from corefsieve.files import read_bytes

_PATH, _LINE = " path", " line"  # no attribute can have these names


class _Builder(TreeBuilder):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.parser, self._path = DefusedXMLParser(target=self), str(path)

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        line = str(self.parser.parser.CurrentLineNumber)
        return super().start(tag.rpartition("}")[2], attributes | {_PATH: self._path, _LINE: line})


def read_xml(path: Path, root: str = "") -> Element:
    """Parse a file whose root element must have this name, if one is given."""
    parser = _Builder(path).parser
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
        raise fault(element, f"expected <{root}>, found <{element.tag}>")
    return element


def line_of(element: Element) -> int:
    return int(element.attrib[_LINE])


def fault(element: Element, cause: str) -> InputError:
    return InputError(cause, element.attrib[_PATH], line_of(element))


def attribute(element: Element, name: str) -> str:
    """Give an attribute that must be there."""
    if name not in element.attrib:
        raise fault(element, f"<{element.tag}> has no '{name}'")
    return element.attrib[name]


def number(element: Element, name: str) -> int:
    """Give an attribute that must be a whole number."""
    value = attribute(element, name)
    if not value.isdecimal() or len(value) > 18:
        raise fault(element, f"{name}={value!r} is not a number")
    return int(value)
