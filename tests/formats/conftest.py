import pytest

from corefsieve import formats


@pytest.fixture
def load(tmp_path):
    """Save a file, and others beside it, and read its documents. Warnings go to `load.warnings`."""

    def run(name, content, format=None, beside=None):
        for file, text in {name: content, **(beside or {})}.items():
            (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / file).write_bytes(text if isinstance(text, bytes) else text.encode())
        return list(formats.read(tmp_path / name, format, warn=run.warnings.append))

    run.warnings = []
    return run


def _phrase(document, span):
    words = document.words
    return " … ".join(document.text[words[a].start : words[b - 1].end] for a, b in span.pieces)


@pytest.fixture(scope="session")
def phrases():
    """Show a document's clusters as the text of their mentions."""
    return lambda document: [[_phrase(document, s) for s in c] for c in document.clusters]


@pytest.fixture(scope="session")
def related():
    """Show a document's relations as their kind, their anaphor and their antecedents."""
    return lambda document: [
        (r.kind, *(_phrase(document, span) for span in (r.anaphor, *r.antecedents)))
        for r in document.relations
    ]
