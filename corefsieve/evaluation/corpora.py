"""Resolve annotated documents and score the result against their own labels."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.document.offsets import Range
from corefsieve.document.resolution import Link, entities_of
from corefsieve.evaluation.assessment import Assessment, assess
from corefsieve.evaluation.report import Report, compared, corpus_report, total
from corefsieve.evaluation.runs import Run, unlabelled
from corefsieve.formats.align import align
from corefsieve.metrics.spans import has_syntax
from corefsieve.report import choose
from corefsieve.resolver import Resolver
from corefsieve.result import Result


def evaluate_corpus(
    run: Run, keys: Iterable[AnnotatedDocument], baseline: Resolver | None = None
) -> Report:
    """The report of `score` for the resolver's answers, with a test against the baseline's."""
    keys = list(keys) if baseline else keys
    documents = run.each(_evaluate, keys)
    report = corpus_report(documents, run.settings)
    if baseline:
        settings = replace(run.settings, errors=False, measures=False)
        other = replace(run, resolver=baseline, settings=settings, by_sieve=False)
        others = other.each(_evaluate, keys)
        report["baseline"] = total(document.scores for document in others).to_dict()
        report["paired_test"] = compared(documents, others, settings)
    report["settings"] |= run.told()
    return report


def _evaluate(run: Run, key: AnnotatedDocument) -> Assessment:
    source = unlabelled(key)
    mentions = _mention_ranges(key, run.settings.singletons) if run.gold_mentions else None
    result = run.resolver.resolve(source, mentions=mentions, gold_syntax=run.gold_syntax)
    assessment = assess(*align(key, _response(run, result, source)), run.settings)
    if run.by_sieve:
        for name, stage in _stages(run, result):
            comparison = run.settings.compare(*align(key, _response(run, stage, source)))
            assessment.stages[name] = comparison.scores()
    return assessment


def _response(run: Run, result: Result, source: AnnotatedDocument) -> AnnotatedDocument:
    """The result, with its parse where the matching needs heads that the key cannot give."""
    response = result.to_annotated(source)
    if run.settings.match == "exact" or has_syntax(response):
        return response
    words = list(response.words)
    tokens = result.resolution.document.tokens
    place = {word.start: index for index, word in enumerate(words) if not word.empty}
    spoken = [place[token.start] for token in tokens]
    for index, token in zip(spoken, tokens, strict=True):
        head = spoken[token.head.index] if token.head else None
        words[index] = replace(words[index], tag=token.tag, head=head, relation=token.relation)
    return replace(response, words=words)


def _mention_ranges(key: AnnotatedDocument, singletons: bool) -> list[Range]:
    """The characters of the mentions that are scored, in text order, which tells no cluster."""
    ranges = set()
    for cluster in key.clusters:
        for span in cluster if singletons or len(cluster) > 1 else ():
            words = [w for w in key.words[span.start : span.end] if w.text.strip() and not w.empty]
            if words:
                ranges.add((words[0].start, words[-1].end))
    return sorted(ranges)


def _stages(run: Run, result: Result) -> Iterator[tuple[str, Result]]:
    """The result as it stood after each sieve, from replaying the links."""
    resolution = result.resolution
    made = defaultdict(list)
    for link in resolution.links:
        made[link.sieve].append(link)
    links: list[Link] = []
    given = set(resolution.mentions if run.gold_mentions else ())
    for name in dict.fromkeys(run.resolver.sieve_names):
        links += made[name]
        ends = (end for link in links for end in (link.anaphor, link.antecedent))
        groups = entities_of([*resolution.mentions, *ends], links)
        entities = [group for first, group in groups.items() if group[0] is first]
        clusters, types, _ = choose(
            run.resolver.scheme, entities, links, given, resolution.unreported
        )
        yield name, Result(replace(resolution, clusters=clusters, types=types, links=list(links)))
