import numpy
import spacy

from corefsieve.syntax.embedding import embed_repeats_once
from corefsieve.syntax.models import default_model


def test_vectors_are_those_of_the_plain_model():
    nlp = spacy.load(default_model(), enable=["tok2vec"])
    network = nlp.get_pipe("tok2vec").model
    docs = [nlp.make_doc(text) for text in ("The dog saw the other dog.", "", "the dog. THE dog")]
    plain = network.predict(docs)

    embed_repeats_once(network)

    assert "once" in [layer.name for layer in network.walk()]
    for before, after in zip(plain, network.predict(docs), strict=True):
        numpy.testing.assert_allclose(after, before, atol=1e-4)
