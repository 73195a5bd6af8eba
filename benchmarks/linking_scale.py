"""How the time of `link` grows with the number of documents.

python benchmarks/linking_scale.py ../shared/data [SMALL LARGE]

The documents are ECB+ train's, repeated. Each repeat is reworded by a suffix on its names, so that
it tells of other people, and keeps its common words. Each text is resolved once, since that
stage's time is plainly linear; the joining stage is what is timed.
"""

import argparse
import time
from collections import Counter
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from corefsieve import Resolver, formats
from corefsieve.linking.linker import link_profiles
from corefsieve.linking.profiles import profile


def repeated(original, copy):
    proper = {word for item in original.items for name in item.names for word in name.split()}

    def renamed(text):
        return " ".join(f"{word}{copy}" if word in proper else word for word in text.split())

    items = [
        replace(
            item,
            names=tuple(map(renamed, item.names)),
            heads=tuple(map(renamed, item.heads)),
            spellings={
                renamed(key): name and name._replace(last=renamed(name.last))
                for key, name in item.spellings.items()
            },
        )
        for item in original.items
    ]
    terms = Counter({renamed(term): count for term, count in original.terms.items()})
    return replace(original, id=f"{copy}/{original.id}", terms=terms, items=items)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sizes", nargs="*", type=int, default=[1000, 10_000])
    arguments, resolver = parser.parse_args(), Resolver(events=True)
    start = time.process_time()
    profiles = [
        profile(resolver.resolve(document.text).resolution, document.id)
        for document in formats.read(arguments.data / "ecbplus/train", "ecbplus")
    ]
    each = (time.process_time() - start) / len(profiles)
    for size in arguments.sizes:
        chosen = enumerate(islice(cycle(profiles), size))
        corpus = [repeated(original, number // len(profiles)) for number, original in chosen]
        start = time.process_time()
        link_profiles(corpus, resolver.scheme, tentative=True)
        seconds = time.process_time() - start
        print(
            f"{size} documents: joining {seconds:.0f} s, resolving {size * each:.0f} s", flush=True
        )


if __name__ == "__main__":
    main()
