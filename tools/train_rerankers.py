"""Rebuild the classic re-rankers, from the train splits of OntoGUM and GAP.

    python -m tools.train_rerankers ../shared/data [KIND...]

Run it after `tools.fit_weights`, since the models correct the rules' scores. It is seeded, and
keeps only numbers and the names of grammatical features.
"""

from corefsieve.learning.training.procedure import fit_reranker
from corefsieve.rerank.loading import SHIPPED
from corefsieve.rerank.storage import KINDS, TUNED_KINDS, write_model
from tools.corpora import Corpora, command_line

CREDIT = (
    "OntoGUM train (Zhu, Pradhan and Zeldes 2021) and GAP development "
    "(Webster, Recasens, Axelrod and Baldridge 2018)"
)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("kinds", nargs="*", default=[k for k in KINDS if k not in TUNED_KINDS])
    arguments = parser.parse_args()
    corpora = Corpora(arguments.data, arguments.cache)
    examples = corpora.of("ontonotes") + corpora.gap()
    SHIPPED.mkdir(exist_ok=True)
    for kind in arguments.kinds:
        model = fit_reranker(examples, kind, corpora.reader.scheme, seed=0)
        model.trained_on = CREDIT
        write_model(model, SHIPPED / kind)


if __name__ == "__main__":
    main()
