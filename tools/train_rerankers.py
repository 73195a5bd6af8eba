"""Rebuild the re-rankers that ship, from the train splits of OntoGUM and GAP.

    python -m tools.train_rerankers ../shared/data [KIND...]

`neural` also learns from what `neural-large` makes of the unlabelled train text.
Run it after `tools.fit_weights`, since the models correct the rules' scores. It is seeded, and
keeps only numbers and the names of grammatical features.
"""

from corefsieve.learning.training.procedure import fit_reranker
from corefsieve.rerank.encoder import Encoder
from corefsieve.rerank.loading import SHIPPED
from corefsieve.rerank.storage import KINDS, write_model
from tools.corpora import Corpora, command_line

CREDIT = (
    "OntoGUM train (Zhu, Pradhan and Zeldes 2021) and GAP development "
    "(Webster, Recasens, Axelrod and Baldridge 2018)"
)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("kinds", nargs="*", default=KINDS[:-1])
    arguments = parser.parse_args()
    corpora = Corpora(arguments.data, arguments.cache)
    examples = corpora.of("ontonotes") + corpora.gap()
    SHIPPED.mkdir(exist_ok=True)
    for kind in arguments.kinds:
        encoder = Encoder() if kind == "neural" else None
        taught = corpora.taught() if encoder else []
        model = fit_reranker(examples + taught, kind, corpora.reader.scheme, encoder, seed=0)
        model.trained_on = CREDIT + ", and texts that neural-large labelled" * bool(taught)
        write_model(model, SHIPPED / kind)


if __name__ == "__main__":
    main()
