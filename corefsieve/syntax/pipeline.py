"""The built-in parser or a named one, loaded once in each process."""

from functools import lru_cache

import spacy
from spacy.tokenizer import Tokenizer

from corefsieve.syntax.builtin.analysis import Analyser
from corefsieve.syntax.builtin.network import Network
from corefsieve.syntax.spacy_pipeline import SpacyPipeline
from corefsieve.syntax.splitting import Splitter

# spaCy would cut the stop from these, and the parser would then end a sentence there.
_ABBREVIATIONS = (
    "al. Fig. Figs. Eq. Eqs. Vol. Ch. Sect. Capt. Col. Lt. Sgt. Maj. Pres. Mlle. Mme. Messrs."
).split()


class BuiltInPipeline:
    def __init__(self) -> None:
        nlp = spacy.blank("en")
        assert isinstance(nlp.tokenizer, Tokenizer)
        for word in _ABBREVIATIONS:
            nlp.tokenizer.add_special_case(word, [{"ORTH": word}])
        self.splitter = Splitter(nlp, is_stock=True)
        self.analyse = Analyser(Network()).analyse


Pipeline = BuiltInPipeline | SpacyPipeline


@lru_cache(maxsize=4)
def load_pipeline(model: str | None) -> Pipeline:
    return BuiltInPipeline() if model is None else SpacyPipeline(model)
