"""Add up what a review says of each thing, also where it only says "it" or "she".

    python examples/sentiment.py examples/review.txt

The two word lists stand in for a sentiment model: replace `polarity` with yours.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import corefsieve

GOOD = {"bright", "comfortable", "excellent", "friendly", "good", "helpful", "quiet", "spotless"}
BAD = {"bad", "cold", "dirty", "noisy", "overpriced", "rude", "slow", "stale"}


def polarity(sentence: str) -> int:
    words = re.findall(r"\w+", sentence.lower())
    return sum((word in GOOD) - (word in BAD) for word in words)


text = Path(sys.argv[1]).read_text(encoding="utf-8-sig")
sentences = re.split(r"(?<=[.!?])\s+", text)
scores: Counter[str] = Counter()
# A total can bear a few wrong links, so the threshold is lower than for rewriting.
for sentence in corefsieve.resolve(text).chunks(sentences, rewrite=False, threshold=0.5):
    # A review's sentence is mostly about the entity that it mentions first.
    for entity in sentence.entities[:1]:
        scores[entity] += polarity(sentence.text)

for entity, score in scores.most_common():
    print(f"{score:+d} {entity}")
