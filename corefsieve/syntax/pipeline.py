"""The built-in parser or a named one, loaded once in each process."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from corefsieve.syntax.builtin.analysis import Analyser
from corefsieve.syntax.builtin.network import Network
from corefsieve.syntax.builtin.words import cut
from corefsieve.syntax.pieces import Piece
from corefsieve.syntax.splitting import Split, splitter


class Pipeline(NamedTuple):
    split: Split
    analyse: Callable[[Sequence[Piece]], None]  # fills in entities and, if there is none, the parse


@lru_cache(maxsize=4)
def load_pipeline(model: str | None) -> Pipeline:
    if model is None:
        split = splitter(lambda run: [(word, "") for word in cut(run)])
        return Pipeline(split, Analyser(Network()).analyse)
    from corefsieve.syntax.spacy_pipeline import SpacyPipeline

    named = SpacyPipeline(model)
    return Pipeline(splitter(named.tokenise), named.analyse)
