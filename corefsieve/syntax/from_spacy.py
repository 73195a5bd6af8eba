"""Copying a spaCy parse into a Document."""

from typing import Any

from corefsieve.document.parsed import Document, NamedEntity, Sentence, Token
from corefsieve.lexicon.words import noun_lemma, verb_lemma

_COARSE = {
    "NN": "NOUN", "NNS": "NOUN", "NNP": "PROPN", "NNPS": "PROPN", "PRP": "PRON", "PRP$": "PRON",
    "WP": "PRON", "WP$": "PRON", "EX": "PRON", "DT": "DET", "PDT": "DET", "WDT": "DET",
    "JJ": "ADJ", "JJR": "ADJ", "JJS": "ADJ", "RB": "ADV", "RBR": "ADV", "RBS": "ADV", "WRB": "ADV",
    "IN": "ADP", "RP": "ADP", "CD": "NUM", "CC": "CCONJ", "MD": "AUX", "TO": "PART", "POS": "PART",
    "UH": "INTJ", "FW": "X", "XX": "X", "ADD": "X", "LS": "X", "SYM": "SYM", "$": "SYM",
}  # fmt: skip


def convert(doc: Any) -> Document:
    """Copy a parsed spaCy Doc, leaving out white space."""
    tokens: dict[int, Token] = {}
    sentences: list[Sentence] = []
    for sentence in doc.sents:
        start = len(tokens)
        words = [word for word in sentence if not word.is_space]
        for word in words:
            lower, tag = word.lower_, word.tag_
            lemma, pos = lower, _COARSE.get(tag, "PUNCT")
            if tag in ("NNS", "NNPS"):
                lemma = noun_lemma(lower)
            elif tag.startswith("VB"):
                lemma = verb_lemma(lower)
                pos = "AUX" if lemma == "be" or word.dep_.startswith("aux") else "VERB"
            tokens[word.i] = Token(
                len(tokens), word.text, lower, lemma, tag, pos, word.dep_, word.idx,
                word.idx + len(word), len(sentences), word.ent_type_,
            )  # fmt: skip
        for word in words:
            token = tokens[word.i]
            below = [tokens[each.i].index for each in word.subtree if each.i in tokens]
            token.first, token.last = min(below), max(below)
            if word.head.i != word.i and word.head.i in tokens:
                token.head = tokens[word.head.i]
                token.head.children += (token,)
        if words:
            root = next(tokens[word.i] for word in words if tokens[word.i].head is None)
            sentences.append(Sentence(len(sentences), start, len(tokens), root))
    entities = [
        NamedEntity(tokens[entity.start].index, tokens[entity.end - 1].index + 1, entity.label_)
        for entity in doc.ents
        if entity.start in tokens and entity.end - 1 in tokens
    ]
    return Document(doc.text, list(tokens.values()), sentences, entities)
