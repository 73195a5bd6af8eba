"""How often each kind of link and relation is right, in what is reported and what is tentative.

python -m benchmarks.link_kinds ../shared/data

A link is right if GUM dev or OntoGUM dev has its two head words in one cluster. No corpus marks
all our relations, so a sample of those that we find in dev texts is model-labelled, in
`labels/relations.tsv`. `--unlabelled` prints the members of the sample that have no label yet.
With `--reranker`, only links are judged.
"""

import json
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path
from zlib import crc32

from corefsieve import Resolver
from corefsieve.formats.benchmarks import read_items
from tools.corpora import Corpora, command_line

LABELS = Path(__file__).with_name("labels") / "relations.tsv"
SAMPLE = {"reported": 30, "tentative": 15}


def standing(made, resolution):
    return "tentative" if made in resolution.tentative else "reported"


def everything(resolver, document):
    return resolver._run(document, tentative=True)[0]


def clusters_by_head(example):
    found = defaultdict(set)
    for number, spans in enumerate(example.clusters):
        for start, end in spans:
            for token in example.document.tokens[start:end]:
                if token.head is None or not start <= token.head.index < end:
                    found[token].add(number)
    return found


def judged_links(corpora, resolver):
    for keys in corpora.both_gums():
        resolution = everything(resolver, keys[0].document)
        golds = [clusters_by_head(key) for key in keys]
        shown = {mention for cluster in resolution.clusters for mention in cluster}
        for link in resolution.links:
            if {link.anaphor, link.antecedent} <= shown:
                right = any(gold[link.anaphor.head] & gold[link.antecedent.head] for gold in golds)
                for name in (f"sieve {link.sieve}", kind_of(link)):
                    yield (name, standing(link, resolution)), right


def kind_of(link):
    anaphor = link.anaphor
    if link.kind == "event":
        return "link to a verb"
    return (
        f"link of {anaphor.family or anaphor.form if anaphor.kind == 'pronoun' else anaphor.kind}"
    )


def texts(data):
    for path in sorted(data.glob("wide/dev/*.jsonl")):
        for record in map(json.loads, path.read_text("utf-8").splitlines()):
            yield record["id"], record["text"]
    for number, item in enumerate(read_items("gap", data / "gap/dev", warn=print)):
        yield f"gap/{number}", item.text
    for path in sorted(data.glob("pdnc/dev/*/novel_text.txt")):
        yield path.parent.name, path.read_text("utf-8")


def sampled_relations(corpora):
    """Return each kind's sample: a relation's place, and its words in their context."""
    found = defaultdict(dict)
    for name, text in texts(corpora.data):
        resolution = everything(corpora.reader, corpora.reader.parse(text))
        for relation in resolution.relations:
            heads = sorted(m.head.start for m in (relation.anaphor, *relation.antecedents))
            place = f"{name}\t{relation.sieve}\t{' '.join(map(str, heads))}"
            cuts = [max(0, heads[0] - 70), *heads, heads[-1] + 60]
            context = "^".join(text[start:end] for start, end in pairwise(cuts))
            found[f"relation {relation.sieve}", standing(relation, resolution)][place] = context
    return {
        kind: sorted(places.items(), key=lambda each: crc32(each[0].encode()))[: SAMPLE[kind[1]]]
        for kind, places in found.items()
    }


def main():
    parser = command_line(__doc__)
    parser.add_argument("--unlabelled", action="store_true")
    parser.add_argument("--reranker")
    arguments = parser.parse_args()
    corpora = Corpora(arguments.data, arguments.cache, "dev")
    lines = LABELS.read_text("utf-8").splitlines()
    labels = dict(line.rsplit("\t", 1) for line in lines if not line.startswith("#"))
    counts = defaultdict(Counter)
    for kind, right in judged_links(corpora, Resolver(reranker=arguments.reranker)):
        counts[kind][right] += 1
    samples = {} if arguments.reranker else sampled_relations(corpora)
    for kind, sample in sorted(samples.items()):
        for place, context in sample:
            if place in labels:
                counts[kind][labels[place] == "right"] += 1
            elif arguments.unlabelled:
                print(place, " ".join(context.split()), sep="\t")
    for (name, shown), judged in sorted(counts.items()):
        print(f"{name:30}{shown:12}{judged.total():5}{judged[True] / judged.total():6.0%}")


if __name__ == "__main__":
    main()
