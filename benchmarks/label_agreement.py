"""How far the two model-made labellings of some working texts agree.

python benchmarks/label_agreement.py

Two labels agree if both give a pronoun no name, or if they share a phrase that names it.
"""

import json
from pathlib import Path

LABELS = Path(__file__).with_name("labels")


def labels(name):
    found = {}
    for record in map(json.loads, (LABELS / name).read_text("utf-8").splitlines()):
        found |= {(record["file"], span[0]): [] for span in record["none"]}
        for entity in record["entities"]:
            found |= {(record["file"], start): entity["names"] for start, _ in entity["pronouns"]}
    return found


def agree(ones, others):
    return ones == others or any(a < d and c < b for a, b in ones for c, d in others)


if __name__ == "__main__":
    first, second = labels("working.jsonl"), labels("working-again.jsonl")
    both = first.keys() & second.keys()
    share = sum(agree(first[place], second[place]) for place in both) / len(both)
    print(f"{share:.1%} of the {len(both)} pronouns that neither labelling calls doubtful")
