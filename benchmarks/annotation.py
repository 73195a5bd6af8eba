"""How much work correcting our answers saves, with the key standing in for the person.

python benchmarks/annotation.py ../shared/data [questions] [edits]
"""

import argparse
import random
import tempfile
from collections import Counter
from pathlib import Path
from statistics import mean

from adaptation import read

from corefsieve import Resolver, adapt
from corefsieve.document.offsets import character_range
from corefsieve.evaluation.gold import Example
from corefsieve.evaluation.runs import unlabelled
from corefsieve.metrics import Scores, score
from corefsieve.web.editor.answers import answer
from corefsieve.web.editor.corrections import Corrections
from corefsieve.web.editor.edits import Edit, applied

SEEDS = range(3)


def examples(documents):
    reader = Resolver()
    return [Example.of(gold, reader.parse(unlabelled(gold))) for gold in documents]


def key_of(example):
    return [[character_range(example.document, *span) for span in c] for c in example.clusters]


def reply(question, entity):
    """Answer with one of the page's keys. A phrase is known by its head, and is not resized."""
    span, own = question.anaphor, entity.get(question.anaphor)
    if own is None:
        return Edit(action="delete", span=span)
    if entity.get(question.antecedent) == own:
        return Edit(action="yes", span=span, other=question.antecedent)
    if right := [other for other in question.others if entity.get(other) == own]:
        return Edit(action="move", span=span, other=right[0])
    return Edit(action="no", span=span, other=question.antecedent)


def questions(data):
    resolver, dev = Resolver(), examples(read(data, "ontogum/dev/*.conllu"))
    first = {each: answer(each.document, resolver, Corrections()) for each in dev}
    entities = {}
    for each in dev:
        labels = each.labels(resolver.resolve(each.document).resolution.mentions)
        entities[each] = {
            character_range(each.document, m.start, m.end): number for m, number in labels.items()
        }

    def after(choose):
        total = Scores()
        for each, shown in first.items():
            fixed = Corrections()
            for question in choose(shown.questions, round(len(shown.questions) / 5)):
                fixed = applied(reply(question, entities[each]), fixed, shown, each.document)
            found = answer(each.document, resolver, fixed).entities
            total += score(key_of(each), found, singletons=False)
        return 100 * total.conll

    start, least_sure = after(lambda *_: []), after(lambda asked, count: asked[:count])
    by_chance = mean(after(random.Random(seed).sample) for seed in SEEDS)
    shares = [(f1 - start) / (100 - start) for f1 in (least_sure, by_chance)]
    return (
        f"from {start:.1f}, the least sure fifth reaches {least_sure:.1f} ({shares[0]:.1%} of the "
        f"way) and a random fifth {by_chance:.1f} ({shares[1]:.1%}): {shares[0] / shares[1]:.2f} "
        "times as far"
    )


def edits_needed(found, key):
    """Count deletions, resizings, additions, moves and merges, with nothing resolved again."""
    entity = {span: number for number, spans in enumerate(key) for span in spans}
    missing = set(entity).difference(*found)
    edits, clusters = 0, []
    for spans in found:
        members = Counter()
        for span in spans:
            if span not in entity:
                edits += 1
                span = min((s for s in missing if s[0] == span[0] or s[1] == span[1]), default=None)
                missing.discard(span)
            if span:
                members[entity[span]] += 1
        clusters += [members] if members else []
    clusters += [Counter([entity[span]]) for span in missing]
    moves = sum(members.total() - max(members.values()) for members in clusters)
    owners = [members.most_common(1)[0][0] for members in clusters]
    return edits + len(missing) + moves + len(owners) - len(set(owners))


def edits(data):
    # The presets that were fitted on LitBank are hidden, as if its scheme were new.
    adapted = adapt(read(data, "litbank/train/*.conll", 20), ["ontonotes", "gum"])
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "adapted.toml").write_text(adapted.text, encoding="utf-8")
        resolver = Resolver(path)
    ours = bare = 0
    for each in examples(read(data, "litbank/dev/*.conll")):
        ours += edits_needed(answer(each.document, resolver, Corrections()).entities, key_of(each))
        bare += edits_needed([], key_of(each))
    return f"{ours:,} edits against {bare:,} from nothing: {ours / bare:.0%}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("tasks", nargs="*", default=["questions", "edits"])
    arguments = parser.parse_args()
    for task in arguments.tasks:
        measure = {"questions": questions, "edits": edits}[task]
        print(f"{task}: {measure(arguments.data)}", flush=True)


if __name__ == "__main__":
    main()
