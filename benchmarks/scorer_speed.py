"""Time `corefsieve score` against PyPI's scorch, and on one document as it grows.

    pip install scorch
    python benchmarks/scorer_speed.py CORPUS

Both programs score the corpus against a seeded, perturbed copy, as whole processes. We read the
corpus files; scorch gets the same clusters as ready JSON. Times are CPU seconds, the least of
several rounds. The exit status is 1 if a target is missed.
"""

import argparse
import json
import random
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from corefsieve import formats
from corefsieve.document.annotated import AnnotatedDocument, Span
from corefsieve.evaluation.assessment import Settings
from corefsieve.evaluation.scoring import score_files
from corefsieve.formats.layout import from_tokens

SCORCH = "from scorch.main import main_entry_point; main_entry_point()"
SIZES = (10_000, 100_000)
MOST_GROWTH = 12


def perturbed(clusters: list[list[Span]], chance: random.Random) -> list[list[Span]]:
    """Drop a tenth of the mentions, move a tenth, split off a tenth and cut a twentieth short."""
    taken = {span for cluster in clusters for span in cluster}
    response: list[list[Span]] = [[] for _ in range(2 * len(clusters))]
    for number, cluster in enumerate(clusters):
        for span in cluster:
            luck = chance.random()
            shorter = Span(((span.start + 1, span.end),))
            if luck < 0.1:
                response[chance.randrange(len(clusters))].append(span)
            elif luck < 0.2:
                response[len(clusters) + number].append(span)
            elif luck < 0.25 and shorter.start < shorter.end and shorter not in taken:
                taken.add(shorter)
                response[number].append(shorter)
            elif luck < 0.9:
                response[number].append(span)
    return [cluster for cluster in response if cluster]


def save_for_scorch(documents: list[AnnotatedDocument], folder: Path) -> None:
    folder.mkdir()
    for number, document in enumerate(documents):
        clusters = {n: [str(span.pieces) for span in c] for n, c in enumerate(document.clusters)}
        content = json.dumps({"type": "clusters", "clusters": clusters})
        (folder / f"{number:06}.json").write_text(content)


def process_seconds(*arguments: str | Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def call_seconds(call: Callable[[], object]) -> float:
    start = time.process_time()
    call()
    return time.process_time() - start


def least(rounds: int, *timers: Callable[[], float]) -> list[float]:
    """Take turns, so that a busy moment of the machine falls on all alike."""
    times = [[timer() for timer in timers] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def against_scorch(corpus: Path, rounds: int) -> bool:
    chance = random.Random(0)
    keys = list(formats.read(corpus))
    responses = [replace(key, clusters=perturbed(key.clusters, chance)) for key in keys]
    with TemporaryDirectory() as name:
        folder = Path(name)
        response = folder / "response.conllu"
        formats.save(responses, response, "conllu")
        save_for_scorch(keys, folder / "key")
        save_for_scorch(responses, folder / "response")
        ours, theirs = least(
            rounds,
            partial(process_seconds, "-m", "corefsieve", "score", corpus, response, "--json"),
            partial(process_seconds, "-c", SCORCH, folder / "key", folder / "response"),
        )
    print(f"{len(keys)} documents: corefsieve {ours:.2f} s, scorch {theirs:.2f} s")
    return ours <= theirs


def long_document(size: int) -> tuple[list[list[Span]], list[list[Span]]]:
    """Clusters whose sizes fall off as in a novel: a few very large, most small."""
    chance = random.Random(0)
    clusters: dict[int, list[Span]] = {}
    for index in range(size):
        entity = int((size / 2) ** chance.random())
        clusters.setdefault(entity, []).append(Span(((3 * index, 3 * index + 2),)))
    return list(clusters.values()), perturbed(list(clusters.values()), chance)


def growth(rounds: int) -> bool:
    """Time the command without its start-up, which would flatter the ratio."""
    calls = []
    with TemporaryDirectory() as name:
        for size in SIZES:
            text = from_tokens("long", [["word"] * 30] * (size // 10))
            paths = [Path(name, f"{side}{size}.conllu") for side in ("key", "response")]
            for path, clusters in zip(paths, long_document(size), strict=True):
                formats.save([replace(text, clusters=clusters)], path, "conllu")
            calls.append(partial(score_files, *paths, Settings(), print))
        del text, clusters
        small, large = least(rounds, *(partial(call_seconds, call) for call in calls))
    print(f"{SIZES[0]} mentions {small:.3f} s, {SIZES[1]} {large:.3f} s: {large / small:.1f} times")
    return large <= MOST_GROWTH * small


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path, help="CoNLL-U files, such as OntoGUM's train split")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    met = [against_scorch(options.corpus, options.rounds), growth(options.rounds)]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
