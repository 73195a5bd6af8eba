"""How well, and how fast, `adapt` learns a scheme from twenty documents.

python benchmarks/adaptation.py ../shared/data [TASK...]
"""

import argparse
import json
import tempfile
import time
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from corefsieve import Resolver, adapt, formats
from corefsieve.evaluation.gold import Example, total_scores
from corefsieve.evaluation.runs import unlabelled
from corefsieve.schemes.loading import preset_names, rules_of

HIDDEN = {"litbank": ("litbank", "ace"), "gum": ("gum", "preco")}
OWN = {"own-litbank": ("litbank", "litbank"), "own-ontonotes": ("ontonotes", "ontogum")}
CUTS = {
    "people": {"person"},
    "places-organisations": {"place", "organization"},
    "things": {"object", "substance", "plant", "animal"},
    "events-times": {"event", "time"},
}


def read(data, pattern, count=None):
    documents = [each for path in sorted(data.glob(pattern)) for each in formats.read(path)]
    return documents[:: len(documents) // count][:count] if count else documents


def cut(documents, types):
    """Keep the clusters of these types, and take the type labels off."""
    return [
        replace(
            document,
            clusters=[
                [replace(span, type="", features=()) for span in cluster]
                for cluster in document.clusters
                if cluster[0].type in types
            ],
        )
        for document in documents
    ]


def scorer(documents, singletons=True):
    reader = Resolver()
    examples = [Example.of(gold, reader.parse(unlabelled(gold))) for gold in documents]
    return lambda scheme: 100 * total_scores(Resolver(scheme), examples, singletons).conll


def adapted_score(train, presets, score):
    resolver = Resolver()
    resolver.resolve("Load the model first.")
    start = time.process_time()
    for gold in train:
        resolver.resolve(unlabelled(gold))
    middle = time.process_time()
    text = adapt(train, presets).text
    cost = (time.process_time() - middle) / (middle - start)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "adapted.toml").write_text(text, encoding="utf-8")
        return f"adapted {score(path):.1f} in {cost:.1f} times one resolution"


def from_own_preset(scheme, folder, data):
    """Adapting must not spoil a preset that already fits."""
    score = scorer(read(data, f"{folder}/dev/*.conll*"), scheme == "litbank")
    runs = {count: read(data, f"{folder}/train/*.conll*", count) for count in (5, 10, 20)}
    scores = [
        f"{n} documents: {adapted_score(train, [scheme], score)}" for n, train in runs.items()
    ]
    return "; ".join([f"preset {score(scheme):.1f}", *scores])


def quarters(articles):
    """Cut each article in four at line ends, and keep what still has a link."""
    for article in articles:
        text = article.text
        cuts = [0, *(text.index("\n", len(text) * n // 4) for n in (1, 2, 3)), len(text)]
        for low, high in pairwise(cuts):
            inside = (
                [[start - low, end - low] for start, end in cluster if low <= start and end <= high]
                for cluster in article.cluster_ranges()
            )
            clusters = [cluster for cluster in inside if cluster[1:]]
            record = {"id": f"{article.id}-{low}", "text": text[low:high], "clusters": clusters}
            yield from formats.parse([json.dumps(record)], "json:")


def with_model(data, reranker):
    """No model has read CRAFT. Its preset is hidden, and so are three of its eight articles."""
    articles = read(data, "craft/[dt]*")
    train = list(quarters(articles[:5]))
    score = scorer(list(quarters(articles[5:])), singletons=False)
    presets = [name for name in preset_names() if name != "craft"]
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        learnt = adapt(train, presets, reranker=reranker, model_folder=Path(folder, "model"))
        seconds = time.process_time() - start
        (path := Path(folder, "adapted.toml")).write_text(learnt.text, encoding="utf-8")
        scores = max(map(score, presets)), score(rules_of(path)), score(path)
    told = "best preset {:.1f}, scheme {:.1f}, with the model {:.1f}".format(*scores)
    return "\n".join((f"{told}, in {seconds:.0f} CPU seconds", *learnt.ranking(), learnt.summary()))


def run(task, data):
    if task in ("neural", "neural-large"):
        return with_model(data, task)
    if task in OWN:
        return from_own_preset(*OWN[task], data)
    if task in HIDDEN:
        score = scorer(read(data, f"{task}/dev/*.conll*"))
        presets = [name for name in preset_names() if name not in HIDDEN[task]]
        train = read(data, f"{task}/train/*.conll*", 20)
        return f"preset {score(task):.1f}, {adapted_score(train, presets, score)}"
    if task in CUTS:
        score = scorer(cut(read(data, "gum/dev/*.conllu"), CUTS[task]))
        train = cut(read(data, "gum/train/*.conllu", 20), CUTS[task])
        best = max(map(score, preset_names()))
        return f"best preset {best:.1f}, {adapted_score(train, None, score)}"
    # The email preset was fitted on these very threads, so only ontonotes is offered.
    documents = read(data, "craft/[dt]*" if task == "craft" else "emailcoref/train/*")
    return adapt(documents, ["ontonotes"]).summary()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("tasks", nargs="*", default=[*HIDDEN, *OWN, *CUTS, "craft", "email"])
    arguments = parser.parse_args()
    for task in arguments.tasks:
        print(f"{task}: {run(task, arguments.data)}", flush=True)


if __name__ == "__main__":
    main()
