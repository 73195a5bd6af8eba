"""Start the service on a free loopback port, and measure it under a bounded load.

    python benchmarks/service_load.py ../shared/data --jobs 2 --seconds 10

Times are by the clock, so the machine should be otherwise idle.
"""

import argparse
import json
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import count, takewhile
from pathlib import Path
from statistics import quantiles

from speed import SHORT_BOOK, paragraphs

QUEUE = 8
LONG_WORDS = 30_000
MOST_SECONDS = 60


@contextmanager
def service(jobs: int) -> Iterator[int]:
    options = ["--host", "127.0.0.1", "--port", "0", "--jobs", str(jobs), "--queue", str(QUEUE)]
    command = [sys.executable, "-m", "corefsieve", "serve", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            for line in server.stderr:
                if "serving on" in line:
                    yield int(line.rpartition(":")[2])
                    return
                print(line, end="", file=sys.stderr)
            sys.exit("the service did not start")
        finally:
            server.terminate()


def ask(port: int, text: str | None) -> tuple[int, float]:
    """Resolve a text, or with none ask after the service's health. Gives status and seconds."""
    start = time.perf_counter()
    with closing(HTTPConnection("127.0.0.1", port, timeout=600)) as connection:
        if text is None:
            connection.request("GET", "/health")
        else:
            body = json.dumps({"text": text})
            connection.request("POST", "/resolve", body, {"Content-Type": "application/json"})
        answer = connection.getresponse()
        answer.read()
    return answer.status, time.perf_counter() - start


def keep_asking(
    port: int, texts: list[str], clients: int, seconds: float
) -> tuple[list[tuple[int, float]], float]:
    """Let each client ask again as soon as it is answered or refused, ignoring Retry-After.

    Gives the answers that came within the time, and how many were served a second.
    """
    stop = time.perf_counter() + seconds
    numbers = count()

    def client(_: int) -> list[tuple[int, float]]:
        answers = (ask(port, texts[number % len(texts)]) for number in numbers)
        return list(takewhile(lambda _: time.perf_counter() < stop, answers))

    with ThreadPoolExecutor(clients) as pool:
        answers = [answer for own in pool.map(client, range(clients)) for answer in own]
    return answers, sum(status == 200 for status, _ in answers) / seconds


def report(load: str, answers: list[tuple[int, float]], rate: float | None = None) -> None:
    served = [1000 * wait for status, wait in answers if status == 200]
    cuts = quantiles(served * 2, n=100, method="inclusive")  # doubled, since it needs two values
    counts = Counter(status for status, _ in answers)
    statuses = ", ".join(f"{times} × {status}" for status, times in sorted(counts.items()))
    shown = f"{rate:.0f}" if rate else ""
    print(f"| {load} | {statuses} | {shown} | {cuts[49]:.0f} | {cuts[94]:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path, help="the folder with litbank/books")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seconds", type=float, default=10, help="for each level of load")
    options = parser.parse_args()
    if not 0 < options.seconds <= MOST_SECONDS:
        parser.error(f"--seconds is above 0 and at most {MOST_SECONDS}")
    book = paragraphs(options.data / SHORT_BOOK)
    texts = [text for text in book if 50 <= len(text.split()) <= 150]
    places = options.jobs + QUEUE
    print("| Load | Answers | Served a second | Median, ms | 95th percentile, ms |")
    print("|---|---|---|---|---|")
    with service(options.jobs) as port:
        keep_asking(port, texts, options.jobs, options.seconds / 2)  # fills the workers' caches
        rates = {}
        for clients in (1, places, 3 * places, 10 * places):
            answers, rates[clients] = keep_asking(port, texts, clients, options.seconds)
            report(f"Paragraphs, {clients} at a time", answers, rates[clients])
        long_text = " ".join("\n\n".join(book).split(" ")[:LONG_WORDS])
        with ThreadPoolExecutor(options.jobs) as pool:
            long_ones = [pool.submit(ask, port, long_text) for _ in range(options.jobs)]
            checks = [ask(port, None)]
            while not all(each.done() for each in long_ones):
                time.sleep(0.05)
                checks.append(ask(port, None))
        report(f"{LONG_WORDS:,} words on each worker", [each.result() for each in long_ones])
        report("`/health` meanwhile", checks)
    print()
    for clients in (3 * places, 10 * places):
        share = rates[clients] / max(rates.values())
        print(f"Past the queue, {clients} at a time: {share:.0%} of the peak")


if __name__ == "__main__":
    main()
