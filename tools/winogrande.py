"""WinoGrande's sentences, with a pronoun written into each blank."""

import gzip
import json
import re
from collections.abc import Iterator
from pathlib import Path

from corefsieve import Resolver
from corefsieve.document.offsets import token_range
from corefsieve.document.parsed import Token
from corefsieve.evaluation.gold import Example
from corefsieve.lexicon.words import given_name_gender

_BLANK = re.compile(r"(?:\b[Tt]he )?_(?:['’]s)?")
# The subject, object and possessive forms.
_FORMS = {
    "male": ("he", "him", "his"),
    "female": ("she", "her", "her"),
    "thing": ("it", "it", "its"),
    "things": ("they", "them", "their"),
}


def examples(path: Path, reader: Resolver) -> Iterator[Example]:
    """Yield the items in which one pronoun fits both options, so that only sense can choose."""
    for line in gzip.decompress(path.read_bytes()).splitlines():
        item = json.loads(line)
        sentence, options = item["sentence"], (item["option1"], item["option2"])
        blank = _BLANK.search(sentence)
        places = [
            re.search(rf"\b{re.escape(o)}\b", sentence[: blank.start()], re.I) for o in options
        ]
        if not all(places):
            continue
        at, filled = sentence.index("_"), reader.parse(sentence.replace("_", options[0]))
        lasts = [filled.tokens[token_range(filled, *place.span())[1] - 1] for place in places]
        sorts = {_sort(word) for word in lasts}
        filler = filled.tokens[token_range(filled, at, at + len(options[0]))[1] - 1]
        if filler.head and filler.head.lower in ("are", "were") and sorts != {"things"}:
            continue
        if len(sorts) == 1 and (forms := _FORMS.get(sorts.pop())) and (case := _case(filler)):
            pronoun = forms[case - 1]
            if sentence[: blank.start()].rstrip().endswith((".", "!", "?")):
                pronoun = pronoun.capitalize()
            document = reader.parse(sentence[: blank.start()] + pronoun + sentence[blank.end() :])
            right = places[int(item["answer"]) - 1].span()
            spans = right, (blank.start(), blank.start() + len(pronoun))
            yield Example(document, [[token_range(document, *span) for span in spans]], False)


def _sort(word: Token) -> str | None:
    if word.text.istitle():
        return given_name_gender(word.lower)
    return "things" if word.tag == "NNS" else "thing"


def _case(word: Token) -> int | None:
    return {"nsubj": 1, "nsubjpass": 1, "dobj": 2, "pobj": 2, "poss": 3}.get(word.relation)
