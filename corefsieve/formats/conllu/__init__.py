"""CorefUD CoNLL-U: ten columns, coreference in the last."""

from corefsieve.formats.conllu.reader import parse
from corefsieve.formats.conllu.writer import render

__all__ = ["parse", "render"]
