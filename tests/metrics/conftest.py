import re
from collections import defaultdict

import pytest

from corefsieve.document.annotated import AnnotatedDocument, AnnotatedSentence, Span, Word


@pytest.fixture
def marked():
    """Build a document from words such as `[1 Ada ] lost [1 her* ] keys`.

    A star marks the head of the innermost mention, and `∅` is an empty node.
    """

    def build(text, tree=""):
        words, opened, clusters = [], [], defaultdict(list)
        for token in text.split():
            if re.fullmatch(r"\[\d+", token):
                opened.append([token, len(words), None])
            elif token == "]":
                name, start, head = opened.pop()
                clusters[name].append(Span(((start, len(words)),), head))
            else:
                if token.endswith("*"):
                    opened[-1][2] = len(words)
                word, _, arcs = token.rstrip("*").partition("/")
                words.append(Word(word, 0, 0, relation=arcs, empty=word == "∅"))
        sentences = [AnnotatedSentence(0, len(words), tree=tree)]
        return AnnotatedDocument("d", "", words, sentences, list(clusters.values()))

    return build
