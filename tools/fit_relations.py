"""Refit the `gum` preset's weights for bridging and split antecedents, on GUM train.

    python -m tools.fit_relations ../shared/data

Run it after `tools.fit_weights`. Only numbers are kept.
"""

from corefsieve import Resolver
from corefsieve.document.annotated import AnnotatedDocument, Span
from corefsieve.document.offsets import token_range
from corefsieve.evaluation.gold import Example
from corefsieve.learning.fitting.logit import Choice, fit_table
from corefsieve.schemes import load_scheme
from corefsieve.schemes.loading import changed
from tools.corpora import Corpora, command_line
from tools.fit_weights import save

KINDS = {"bridging-pass": "bridging", "split-pass": "split-antecedent"}


def choices(resolver: Resolver, gold: AnnotatedDocument, example: Example) -> dict:
    resolution = resolver.resolve(example.document, trace=True).resolution
    labels = example.labels(resolution.mentions)
    entity = {span: number for number, spans in enumerate(example.clusters) for span in spans}

    def label(span: Span) -> int | None:
        start, end = gold.words[span.start].start, gold.words[span.end - 1].end
        return entity.get(token_range(example.document, start, end)) if start < end else None

    pairs = {(r.kind, label(r.anaphor), label(a)) for r in gold.relations for a in r.antecedents}
    found: dict[str, list[Choice]] = {table: [] for table in KINDS}
    for decision in resolution.trace:
        if decision.sieve in KINDS and decision.ranked:
            asked = KINDS[decision.sieve], labels.get(decision.anaphor, -1)
            right = [
                all((*asked, labels.get(m, -1)) in pairs for m in (each.mention, *each.others))
                for each in decision.ranked
            ]
            right = right if any(right) else [each.mention is None for each in decision.ranked]
            options = [each.factors for each in decision.ranked]
            found[decision.sieve].append(Choice(options, right, 1.0))
    return found


def main() -> None:
    arguments = command_line(__doc__).parse_args()
    corpora = Corpora(arguments.data, arguments.cache)
    scheme = changed(load_scheme("gum"), {"weights": {t: {"no-antecedent": 0} for t in KINDS}})
    resolver, documents = Resolver(scheme), zip(corpora.gold("gum"), corpora.of("gum"), strict=True)
    seen = [choices(resolver, *document) for document in documents]
    for table in KINDS:
        pooled = [choice for each in seen for choice in each[table]]
        fitted = fit_table(pooled, None, 1.5, table, 1.0)
        scheme.weights[table] = {name: weight for name, weight in fitted.items() if weight}
    save("gum", scheme, load_scheme("ontonotes"))


if __name__ == "__main__":
    main()
