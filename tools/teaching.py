"""Unlabelled train text, with the answers of `neural-large` for a key."""

import json
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path

from corefsieve import Resolver
from corefsieve.document.parsed import Document
from corefsieve.evaluation.gold import Example
from corefsieve.files import read_text, write_text
from corefsieve.rerank.loading import SHIPPED
from corefsieve.rerank.storage import FILE

TEACHER = "neural-large"
_NEWS_STORIES = 1000


def texts(data: Path) -> Iterator[str]:
    yield from map(read_text, sorted(data.glob("working/train/*/*")))
    for line in read_text(data / "tne/train/tne-train.jsonl").splitlines()[-_NEWS_STORIES:]:
        yield json.loads(line)["text"]


@cache
def _teacher() -> tuple[Resolver, bytes]:
    return Resolver(reranker=TEACHER), sha256((SHIPPED / TEACHER / FILE).read_bytes()).digest()


def taught(document: Document, folder: Path | None) -> Example:
    """Label a document, and keep the labels in a folder, since the teacher is slow."""
    teacher, mark = _teacher()
    name = sha256(mark + document.text.encode()).hexdigest()[:32]
    if folder and (path := folder / f"taught-{name}.json").exists():
        return Example(document, [list(map(tuple, c)) for c in json.loads(path.read_bytes())])
    clusters = teacher.resolve(document).resolution.clusters
    spans = [[(mention.start, mention.end) for mention in cluster] for cluster in clusters]
    if folder:
        write_text(path, json.dumps(spans))
    return Example(document, spans)
