"""Readers and writers of coreference files. Nothing here needs spaCy or a model."""

from corefsieve.formats.detection import detect
from corefsieve.formats.reading import parse, read
from corefsieve.formats.table import FORMATS
from corefsieve.formats.writing import save, write

__all__ = ["FORMATS", "detect", "parse", "read", "save", "write"]
