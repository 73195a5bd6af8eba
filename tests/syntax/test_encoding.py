import numpy
import pytest
import spacy

from corefsieve.syntax.encoding import encode_in_blocks
from corefsieve.syntax.models import default_model


@pytest.mark.parametrize("repeats", [0, 1, 200])
def test_vectors_are_those_of_the_plain_model(repeats):
    nlp = spacy.load(default_model(), enable=["tok2vec"])
    network = nlp.get_pipe("tok2vec").model
    docs = [nlp.make_doc(text) for text in ("The dog saw her. " * repeats, "", "Yes")]
    plain = network.predict(docs)

    encode_in_blocks(network)

    assert [layer.name for layer in network.walk()].count("blocks") == 4
    for before, after in zip(plain, network.predict(docs), strict=True):
        numpy.testing.assert_allclose(after, before, atol=1e-4)
