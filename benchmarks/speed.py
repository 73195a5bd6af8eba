"""Measure speed and memory against plain spaCy, both sides in one run and on one thread.

    python benchmarks/speed.py ../shared/data                      # every row
    python benchmarks/speed.py ../shared/data raw cold --size 0.1  # some rows, on less text

Each measurement runs in a fresh process. Times are CPU times, but for `jobs`, which is by the clock
and needs two idle cores. Memory is read as Linux reports it.
"""

import argparse
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from corefsieve.syntax.models import stock_model

SHORT_BOOK = "litbank/books/1342_pride_and_prejudice.txt"
LONG_BOOK = "litbank/books/766_david_copperfield.txt"
SENTENCE = "Ada Byron lost her keys in London. She found them later."
CHARACTERS = (
    "Agnes", "Dora", "Steerforth", "Traddles", "Uriah", "Mr. Micawber", "Mrs. Micawber",
    "Mr. Peggotty", "Mr. Murdstone", "Miss Murdstone", "Mr. Dick", "Ham",
)  # fmt: skip
ROUNDS = 8
BATCHES, SAMPLE = (16, 32, 64, 256), 150
COLD_STARTS, WHOLE_RUNS = 5, 3
DOCUMENT_WORDS = 500


class Figure(NamedTuple):
    work: str
    measured: str
    target: str = ""
    met: bool | None = None


def paragraphs(book: Path, size: float = 1) -> list[str]:
    """Give a book's paragraphs unwrapped, since line breaks would be extra tokens to spaCy."""
    blocks = re.split(r"\n\s*\n", book.read_text(encoding="utf-8-sig"))
    found = [" ".join(block.split()) for block in blocks if block.strip()]
    return found[: max(round(len(found) * size), ROUNDS)]


def fresh(function: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def run(*arguments: str | Path) -> tuple[float, float, str]:
    """Run Python. Gives CPU seconds, those of its workers included, clock seconds and output."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    done = subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.PIPE)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return cpu, time.perf_counter() - start, done.stdout.decode()


def megabytes(field: str) -> float:
    status = Path("/proc/self/status").read_text()
    return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) * 1024 / 1e6


def best_batch(nlp: Any, texts: list[str]) -> int:
    """Give the batch size at which spaCy is quickest on this machine."""

    def seconds(size: int) -> float:
        start = time.process_time()
        sum(map(len, nlp.pipe(texts, batch_size=size)))
        return time.process_time() - start

    seconds(BATCHES[0])
    return min(BATCHES, key=seconds)


def race(texts: list[str], row: str, book: Path) -> tuple[int, float, float]:
    """Give spaCy's token count, its seconds and ours. They take turns, and see no text twice."""
    import spacy

    from corefsieve import Resolver

    nlp, resolver = spacy.load(stock_model()), Resolver(fast=row == "fast")
    nlp(SENTENCE)
    resolver.resolve(SENTENCE).to_dict()
    sample = paragraphs(book, 1)[-SAMPLE:]
    batch = best_batch(nlp, sample)
    sum(len(result.clusters) for result in resolver.pipe(sample))  # the tables load on first use
    tokens, theirs, ours = 0, 0.0, 0.0
    for turn in range(ROUNDS):
        part = texts[turn * len(texts) // ROUNDS : (turn + 1) * len(texts) // ROUNDS]
        start = time.process_time()
        tokens += sum(map(len, nlp.pipe(part, batch_size=batch)))
        theirs += time.process_time() - start
        if row == "rules":
            results = map(resolver.resolve, [resolver.parse(text) for text in part])
        else:
            results = resolver.pipe(part)
        start = time.process_time()
        sum(len(result.clusters) for result in results)
        ours += time.process_time() - start
    return tokens, theirs, ours


def against_spacy(row: str, work: str, target: float) -> Callable[[Path, float], Iterator[Figure]]:
    def measure(data: Path, size: float) -> Iterator[Figure]:
        tokens, theirs, ours = fresh(
            race, paragraphs(data / SHORT_BOOK, size), row, data / LONG_BOOK
        )
        rates = f"{tokens / ours:,.0f} tokens a second against {tokens / theirs:,.0f}"
        ratio = theirs / ours
        yield Figure(work, f"{ratio:.2f} times ({rates})", f"{target} times", ratio >= target)

    return measure


def whole(data: Path, size: float) -> Iterator[Figure]:
    """Time whole processes on the working texts, start-up and output included."""
    files = sorted(data.glob("working/dev/*/*"))[:: round(1 / size)]
    texts = [" ".join(block.split()) for file in files for block in file.read_text().split("\n\n")]
    with tempfile.TemporaryDirectory() as folder:
        (source := Path(folder, "texts.json")).write_text(json.dumps(texts))
        plain = (
            f"import json, spacy; nlp = spacy.load({str(stock_model())!r}); "
            f"sum(map(len, nlp.pipe(json.load(open({str(source)!r})), batch_size=32)))"
        )
        default = ("-m", "corefsieve", "resolve", *files, "--format", "json")
        commands = ("-c", plain), default, (*default, "--fast")
        # Other load only ever adds time, so each side's best run is its truest.
        rounds = [[run(*command)[0] for command in commands] for _ in range(WHOLE_RUNS)]
    theirs, *times = map(min, zip(*rounds, strict=True))
    for name, ours, target in zip(("Default", "`--fast`"), times, (2.8, 3.5), strict=True):
        measured = f"{theirs / ours:.2f} times ({ours:.1f} s against {theirs:.1f} s)"
        work = f"{name}, as a whole process on other prose"
        yield Figure(work, measured, f"{target} times", theirs >= target * ours)


def accuracy(data: Path, size: float) -> Iterator[Figure]:
    files = sorted((data / "ontogum/dev").glob("*.conllu"))
    command = ["-m", "corefsieve", "evaluate", *files[: max(round(len(files) * size), 1)], "--json"]
    default, quick = (
        100 * json.loads(run(*command, *option)[2])["conll"]["f1"] for option in ([], ["--fast"])
    )
    measured = f"{default - quick:.1f} points ({default:.1f} to {quick:.1f})"
    yield Figure("CoNLL F1 that `--fast` costs, OntoGUM dev", measured, "2", default - quick <= 2)


def one_document(text: str) -> tuple[float, float, dict[str, Counter[int | None]]]:
    """Give the seconds, the peak memory, and the clusters that each character's name is in."""
    # spaCy imports PyTorch wherever it is installed, and a plain install has none.
    sys.modules["torch"] = None  # type: ignore[assignment]
    from corefsieve import Resolver

    resolver = Resolver()
    resolver.resolve(SENTENCE).to_dict()
    start = time.process_time()
    result = resolver.resolve(text)
    json.dumps(result.to_dict())
    seconds, peak = time.process_time() - start, megabytes("VmHWM")
    homes: dict[str, Counter[int | None]] = {name: Counter() for name in CHARACTERS}
    for cluster in result.clusters:
        for mention in cluster.mentions:
            if (name := " ".join(mention.text.split())) in homes:
                homes[name][cluster.id] += 1
    return seconds, peak, {name: counts for name, counts in homes.items() if counts}


def book(data: Path, size: float) -> Iterator[Figure]:
    text = (data / LONG_BOOK).read_text(encoding="utf-8-sig")
    text = text[: round(len(text) * size)]
    tenth, _, _ = fresh(one_document, text[: len(text) // 10])
    full, peak, homes = fresh(one_document, text)
    work = f"David Copperfield ({len(text.split()):,} words) as one document"
    yield Figure(f"{work}: peak memory", f"{peak:.0f} MB", "400 MB", peak <= 400)
    times = f"{full / tenth:.1f} times ({full:.1f} s against {tenth:.1f} s)"
    yield Figure("Its time against its first tenth's", times, "12 times", full <= 12 * tenth)
    main = {name: counts.most_common(1)[0] for name, counts in homes.items()}
    sharers = Counter(cluster for cluster, _ in main.values())
    faults = [
        f"{name}: {count} of {homes[name].total()} together" + ", shared" * (sharers[cluster] > 1)
        for name, (cluster, count) in main.items()
        if len(homes[name]) > 1 or sharers[cluster] > 1
    ]
    measured = "; ".join([f"{len(homes) - len(faults)} of {len(homes)}", *faults])
    yield Figure(
        "Main characters whose name is in one cluster of its own", measured, "all", not faults
    )


def cold(data: Path, size: float) -> Iterator[Figure]:
    loading = ("-c", f"import spacy; spacy.load({str(stock_model())!r})")
    answering = ("-m", "corefsieve", "resolve", "--text", SENTENCE)
    run(*answering)  # fills the caches of byte code and of the disk
    pairs = [(run(*loading)[0], run(*answering)[0]) for _ in range(COLD_STARTS)]
    theirs, ours = map(median, zip(*pairs, strict=True))
    measured = f"{ours / theirs:.2f} times ({ours:.2f} s against {theirs:.2f} s)"
    work = "First answer from a cold process, against loading spaCy and the model"
    yield Figure(work, measured, "1.3 times", ours <= 1.3 * theirs)


def resident_sizes(texts: list[str], count: int) -> list[float]:
    """Run a job as the command does, and give the memory in use after each document."""
    from corefsieve import Resolver
    from corefsieve.corpus.records import Record
    from corefsieve.corpus.rendering import as_json
    from corefsieve.corpus.runner import Job
    from corefsieve.corpus.workers import tune_process

    tune_process()
    letters = str.maketrans("0123456789", "aeioubdlmr")
    # Each document brings a word never seen before, as real streams do.
    records = (
        Record(number, f"{text} So wrote Z{str(number).translate(letters)}.")
        for number, text in enumerate(islice(cycle(texts), count))
    )
    return [megabytes("VmRSS") for _ in Job(Resolver(), as_json).run(records)]


def memory(data: Path, size: float) -> Iterator[Figure]:
    count = max(round(20_000 * size), 10)
    texts = paragraphs(data / LONG_BOOK) + paragraphs(data / SHORT_BOOK)
    sizes = fresh(resident_sizes, texts, count)
    early, most = max(sizes[: count // 10]), max(sizes)
    measured = f"{most / early - 1:+.1%} ({early:.0f} MB to {most:.0f} MB)"
    work = f"Growth of memory over {count:,} documents, after the first {count // 10:,}"
    yield Figure(work, measured, "10%", most <= 1.1 * early)


def documents(data: Path, size: float) -> Iterator[str]:
    """Join the paragraphs of both books into documents of a news article's length."""
    held: list[str] = []
    for paragraph in paragraphs(data / LONG_BOOK, size) + paragraphs(data / SHORT_BOOK, size):
        held.append(paragraph)
        if sum(len(each.split()) for each in held) >= DOCUMENT_WORDS:
            yield "\n\n".join(held)
            held = []


def jobs(data: Path, size: float) -> Iterator[Figure]:
    texts = list(documents(data, size))
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in.jsonl")
        source.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        command = ("-m", "corefsieve", "resolve", source, "--format", "json", "--jobs")
        (cpu, one, alone), (_, two, shared) = run(*command, "1"), run(*command, "2")
    measured = f"{one / two:.2f} times ({two:.1f} s against {one:.1f} s)"
    yield Figure(
        "`--jobs 2` against one job, by the clock", measured, "1.7 times", one >= 1.7 * two
    )
    yield Figure("Their output", "same" if alone == shared else "differs", "same", alone == shared)
    words = sum(len(text.split()) for text in texts) / len(texts)
    work = f"A million documents of {words:.0f} words, from {len(texts):,} of them"
    hours, gigabytes = cpu / len(texts) * 1e6 / 3600, len(alone.encode()) / len(texts) / 1e3
    yield Figure(work, f"{hours:.0f} core hours, {gigabytes:.0f} GB of JSON")


ROWS = {
    "raw": against_spacy("raw", "Raw text to clusters, against spaCy alone", 3),
    "fast": against_spacy("fast", "The same with `--fast`", 5),
    "whole": whole,
    "accuracy": accuracy,
    "rules": against_spacy("rules", "Mentions and sieves alone", 10),
    "book": book,
    "cold": cold,
    "memory": memory,
    "jobs": jobs,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, help="the folder with litbank/books and ontogum/dev")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"of {', '.join(ROWS)}")
    parser.add_argument("--size", type=float, default=1, help="share of each row's text to use")
    options = parser.parse_args()
    if unknown := [row for row in options.rows if row not in ROWS]:
        parser.error(f"unknown row '{unknown[0]}'; choose from {', '.join(ROWS)}")
    for library in ("OMP", "OPENBLAS", "MKL", "BLIS"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has byte code
    print("| Work | Measured | Target | Met |\n|---|---|---|---|")
    for row in options.rows or ROWS:
        for work, measured, target, met in ROWS[row](options.data, options.size):
            verdict = "" if met is None else "yes" if met else "no"
            print(f"| {work} | {measured} | {target} | {verdict} |", flush=True)


if __name__ == "__main__":
    main()
