"""Fit the confidences of a shipped model, on train documents that it did not learn from.

    python -m tools.neural.calibration ../shared/data neural

Pronouns are judged on a sixth of the wide set. Other links are judged on a twelfth of OntoGUM,
or for `neural-large`, which has read all of that, on a part of LitBank. The same sixth
sets the model's default threshold.
"""

from corefsieve import Resolver
from corefsieve.evaluation.labelled import labelled_pieces
from corefsieve.evaluation.working import report_of, verdicts_on
from corefsieve.learning.fitting.confidence import fit_held_out
from corefsieve.rerank.loading import SHIPPED, shipped_model
from corefsieve.rerank.storage import TUNED_KINDS, write_model
from corefsieve.views.rewrite.names import Names
from corefsieve.views.rewrite.rewriter import Rewriter
from tools.corpora import Corpora, command_line, held_out

RIGHT = 0.94  # a point over the 93% that the rules are held to, for chance


def lowest_threshold(resolver: Resolver, corpora: Corpora) -> float:
    genres = {}
    for piece in labelled_pieces([corpora.data / "wide/train"]):
        genres.setdefault(piece.genre, []).append(piece)
    pieces = [piece for genre in genres.values() for piece in held_out(genre)]
    named = [(piece, Names(resolver.resolve(piece.text).resolution)) for piece in pieces]
    for threshold in (hundredths / 100 for hundredths in range(50, 100, 2)):
        rewritten = ((piece, Rewriter(names, {"threshold": threshold})) for piece, names in named)
        verdicts = [verdict for pair in rewritten for verdict in verdicts_on(*pair)]
        if report_of(verdicts)["pronouns"]["all"]["right"] >= RIGHT:
            break
    return threshold


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("kind", choices=TUNED_KINDS)
    arguments = parser.parse_args()
    corpora, model = Corpora(arguments.data, arguments.cache), shipped_model(arguments.kind)
    default = Resolver(reranker=model)
    pronouns = [(default, each) for genre in corpora.wide().values() for each in held_out(genre)]
    if model.name == "neural":
        whole = [(default, each) for each in held_out(corpora.of("ontonotes"), 12)]
    else:
        fiction = Resolver("litbank", reranker=model)
        whole = [(fiction, each) for each in corpora.of("litbank")[3::8]]
    model.calibration = fit_held_out(whole)[model.name]["other"]
    model.confidences = fit_held_out(pronouns)[model.name]
    model.confidences.pop("other", None)
    model.threshold = lowest_threshold(Resolver(reranker=model, cache=corpora.cache), corpora)
    print(model.calibration, model.confidences, model.threshold)
    write_model(model, SHIPPED / model.name)


if __name__ == "__main__":
    main()
