"""Does rewriting help a search? CANARD's questions are asked of all its answers.

    python benchmarks/retrieval.py ../shared/data

The right passage for a question is the answer that it was given. Passages are cut from each
dialogue's answers, which follow its title. The embedding model needs the `transformers` extra.
"""

import argparse
import json
import re
from itertools import cycle, groupby
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from corefsieve import Resolver, rewrite_question

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
SATURATION, LENGTH = 1.2, 0.75  # BM25's usual k1 and b
TOP = 10


def collect(data):
    """Return the queries and the passages, each in its versions. Row n answers query n."""
    (path,) = (data / "canard").rglob("*.json")
    queries = {"as asked": [], "rewritten": [], "by a person": []}
    passages = {"as written": [], "rewritten": []}
    resolver = Resolver()
    for _, group in groupby(json.loads(path.read_bytes()), lambda turn: turn["QuAC_dialog_id"]):
        turns = list(group)
        title, _, *said = turns[-1]["History"]
        text, places = title, []
        for turn in turns[:-1]:
            history = turn["History"][2:]
            if re.match(r"I don.t know", answer := said[len(history) + 1]):
                continue
            chat = [("user", title), *zip(cycle(("user", "assistant")), history)]
            queries["as asked"].append(turn["Question"])
            queries["rewritten"].append(rewrite_question(chat, turn["Question"], resolver))
            queries["by a person"].append(turn["Rewrite"])
            passages["as written"].append(answer)
            places.append((len(text) + 2, len(text) + 2 + len(answer)))
            text += f"\n\n{answer}"
        passages["rewritten"] += [chunk.text for chunk in resolver.resolve(text).chunks(places)]
    return queries, passages


def bm25(queries, passages):
    words = CountVectorizer()
    counts = words.fit_transform(passages).toarray()
    spread, lengths = (counts > 0).sum(0), counts.sum(1, keepdims=True)
    rarity = np.log(1 + (len(counts) - spread + 0.5) / (spread + 0.5))
    damping = SATURATION * (1 - LENGTH + LENGTH * lengths / lengths.mean())
    return words.transform(queries) @ (rarity * counts * (SATURATION + 1) / (counts + damping)).T


def embedder():
    import torch
    from transformers import AutoModel, AutoTokenizer

    pieces, model = (kind.from_pretrained(ENCODER) for kind in (AutoTokenizer, AutoModel))
    known = {}

    def vector(text):
        if text not in known:
            with torch.no_grad():
                mean = model(**pieces(text, truncation=True, return_tensors="pt"))[0][0].mean(0)
            known[text] = (mean / mean.norm()).numpy()
        return known[text]

    return lambda *sides: np.inner(*([vector(text) for text in side] for side in sides))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    queries, passages = collect(parser.parse_args().data)
    methods = bm25, embedder()
    print(f"{len(queries['as asked'])} questions; the share whose answer is in the first {TOP}\n")
    print("| Question | Passages | BM25 | Embeddings |\n|---|---|---|---|")
    for asked, questions in queries.items():
        for written, answers in passages.items():
            tables = [method(questions, answers) for method in methods]
            ranks = [(scores >= scores.diagonal()[:, None]).sum(1) for scores in tables]
            shares = " | ".join(f"{100 * (each <= TOP).mean():.1f}" for each in ranks)
            print(f"| {asked} | {written} | {shares} |")


if __name__ == "__main__":
    main()
