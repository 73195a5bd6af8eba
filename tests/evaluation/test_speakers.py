from types import SimpleNamespace

import pytest

from corefsieve.evaluation.assessment import Settings
from corefsieve.evaluation.benchmarks import evaluate_benchmark
from corefsieve.evaluation.runs import Run
from corefsieve.result import Quotation

TEXT = "Mary met her son .\n“ Come in , ” she said .\n"
MENTIONS = [
    ("0 0 0 0", "mary"), ("0 2 0 2", "mary"), ("0 2 0 3", "son"), ("1 5 1 5", "mary"),
]  # fmt: skip


def at(words):
    return TEXT.index(words), TEXT.index(words) + len(words)


OUTPUTS = {
    "the nearest mention": (Quotation(*at("“ Come in , ”"), at("she")), "accuracy"),
    "another of her mentions": (Quotation(*at("Come in"), at("Mary")), "accuracy"),
    "a mention that holds one of hers": (Quotation(*at("Come in"), at("her son")), "wrong_speaker"),
    "no mention": (Quotation(*at("Come in"), at("said")), "wrong_speaker"),
    "nobody": (Quotation(*at("Come in"), None), "no_speaker"),
    "other words": (Quotation(*at("met"), at("Mary")), "not_found"),
}


@pytest.mark.parametrize(("quotation", "outcome"), OUTPUTS.values(), ids=OUTPUTS)
def test_a_speaker_is_judged_by_the_gold_mention_it_overlaps_best(tmp_path, quotation, outcome):
    labels = [f"MENTION T{n} {span} x\nCOREF T{n} {who}" for n, (span, who) in enumerate(MENTIONS)]
    for folder, rows in {
        "quotations": ["QUOTE Q 1 0 1 4 x", "ATTRIB Q mary"],
        "tsv": labels,
    }.items():
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a.ann").write_text("\n".join(rows).replace(" ", "\t"))
        (tmp_path / folder / "a.txt").write_text(TEXT, encoding="utf-8")
    resolver = SimpleNamespace(resolve=lambda document: SimpleNamespace(quotations=[quotation]))

    report = evaluate_benchmark("quotations", Run(resolver, Settings(), pytest.fail), [tmp_path])

    assert (report["quotations"], report[outcome]) == (1, 1)
