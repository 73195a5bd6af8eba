"""Writing CoNLL-U. A document that was read from it keeps its other columns and comments."""

import re
from collections import defaultdict
from dataclasses import replace

from corefsieve.document.annotated import AnnotatedDocument, AnnotatedSentence, Origin, Span
from corefsieve.document.spans import all_spans, unclustered
from corefsieve.formats.brackets import Bracket, crossing, marks
from corefsieve.formats.conllu.entities import DEFAULT_FIELDS, OWN_RELATION, RELATION_END
from corefsieve.formats.conllu.reader import NEW_DOCUMENT
from corefsieve.formats.layout import words_inside_mentions
from corefsieve.formats.output import Output

_DECLARATION = re.compile(r"#\s*global\.Entity\b")
_RESERVED = re.compile(r"[-=|(),:<%\[\]\s]")
_COREFERENCE = ("Entity=", "SplitAnte=", "Split=", "Bridge=")


def render(document: AnnotatedDocument, output: Output) -> str:
    origin = document.origin
    if origin and origin.format == "conllu" and len(origin.word_lines) == len(document.words):
        ends = [
            sentence.end
            for sentence in document.sentences
            for _ in range(sentence.start, sentence.end)
        ]
        across = {span for span in all_spans(document) if span.end > ends[span.start]}
        document = output.without(document, "mentions across sentences", across)
        rows = _rewritten_rows(origin, _attributes(document, output))
    else:
        rows = _fresh_rows(document, _attributes(document, output))
    heading = [
        f"# newdoc id = {_line(document.id)}",
        f"# global.Entity = {'-'.join(DEFAULT_FIELDS)}",
    ]
    return "\n".join(heading + rows).rstrip("\n") + "\n\n"


def _attributes(document: AnnotatedDocument, output: Output) -> dict[int, list[str]]:
    brackets: list[Bracket] = []
    entity_of: dict[Span, str] = {}
    ends = [[replace(span, features=(RELATION_END,))] for span in unclustered(document)]
    for cluster in filter(None, document.clusters + ends):
        name = f"e{output.entity_number(cluster)}"
        refused = crossing(cluster)
        output.report(document, "crossing mentions of one entity", refused)
        kind = next((span.type for span in cluster if span.type), "")
        for span in cluster:
            if span not in refused:
                entity_of.setdefault(span, name)
                brackets += _brackets(document, span, name, kind)
    attributes = defaultdict(
        list, {i: [f"Entity={''.join(m)}"] for i, m in marks(brackets).items()}
    )
    for (index, key), links in _links(document, entity_of, output).items():
        attributes[index].append(f"{key}={','.join(links)}")
    return attributes


def _brackets(document: AnnotatedDocument, span: Span, name: str, kind: str) -> list[Bracket]:
    head = _head(document, span)
    position = sum(min(end, head + 1) - start for start, end in span.pieces if start <= head)
    other = ",".join(f"{_escape(key)}:{_escape(value)}" for key, value in span.features)
    details = f"-{_escape(kind)}-{position}-{other}".rstrip("-")
    count = len(span.pieces)
    return [
        Bracket(start, end, f"{name}[{number}/{count}]" if count > 1 else name, details)
        for number, (start, end) in enumerate(span.pieces, 1)
    ]


def _head(document: AnnotatedDocument, span: Span) -> int:
    """The given head, else the first word whose parent is outside the mention."""

    def inside(index: int | None) -> bool:
        return index is not None and any(start <= index < end for start, end in span.pieces)

    if span.head is not None and inside(span.head):
        return span.head
    words = document.words
    tops = (
        index
        for start, end in span.pieces
        for index in range(start, end)
        if not (inside(words[index].head) or words[index].empty or words[index].relation == "punct")
    )
    return next(tops, span.start)


def _links(
    document: AnnotatedDocument, entity_of: dict[Span, str], output: Output
) -> dict[tuple[int, str], list[str]]:
    links: dict[tuple[int, str], list[str]] = defaultdict(list)
    lost = []
    for relation in document.relations:
        own = entity_of.get(relation.anaphor)
        anchors = dict.fromkeys(entity_of.get(span) for span in relation.antecedents)
        split = relation.kind == "split-antecedent"
        if own is None or None in anchors or own in anchors or len(anchors) < 1 + split:
            lost.append(relation.anaphor)
            continue
        standard = split or relation.kind == "bridging"
        subtype = relation.subtype if standard else OWN_RELATION + relation.kind
        suffix = (letters := re.sub("[^a-z]", "", subtype.lower())) and f":{letters}"
        key = (relation.anaphor.start, "SplitAnte" if split else "Bridge")
        links[key] += [f"{anchor}<{own}{suffix}" for anchor in anchors]
    output.report(document, "relations that do not join different entities", lost)
    return links


def _rewritten_rows(origin: Origin, attributes: dict[int, list[str]]) -> list[str]:
    rows = origin.rows.copy()
    for index, line in enumerate(origin.word_lines):
        columns, _, misc = rows[line - (origin.line or 1)].rpartition("\t")
        kept = [
            item for item in misc.split("|") if item != "_" and not item.startswith(_COREFERENCE)
        ]
        rows[line - (origin.line or 1)] = f"{columns}\t{_misc(kept + attributes.get(index, []))}"
    kept = [row for row in rows if not NEW_DOCUMENT.match(row) and not _DECLARATION.match(row)]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip("\n").split("\n")


def _fresh_rows(document: AnnotatedDocument, attributes: dict[int, list[str]]) -> list[str]:
    genre = document.meta.get("genre")
    rows = [f"# meta::genre = {_line(genre)}"] if isinstance(genre, str) else []
    words = document.words
    for count, sentence in enumerate(_whole_sentences(document), 1):
        indexes = range(sentence.start, sentence.end)
        rows += ["# newpar"] * sentence.opens_paragraph
        rows.append(f"# sent_id = {'_'.join(document.id.split()).replace('/', '_')}-{count}")
        for key, value in (("speaker", sentence.speaker), ("addressee", sentence.addressee)):
            rows += [f"# {key} = {_line(value)}"] * bool(value)
        rows.append(f"# text = {_line(document.text[slice(*document.extent(sentence))])}")
        real = [index for index in indexes if not words[index].empty]
        numbers = {index: number for number, index in enumerate(real, 1)}
        number = empties = 0
        # A sentence has one root. What has no head in it, or was never parsed, hangs from that.
        tops = [index for index in real if words[index].head not in numbers]
        root = next((index for index in tops if words[index].relation), tops[0] if tops else None)
        for index in indexes:
            word, misc = words[index], attributes.get(index, [])
            if word.empty:
                empties += 1
                position, syntax = f"{number}.{empties}", f"_\t_\t{word.relation or '_'}"
            else:
                number, empties = number + 1, 0
                if index == root:
                    parent, relation = 0, "root"
                elif word.head is not None and word.head in numbers:
                    parent, relation = numbers[word.head], word.relation or "dep"
                else:
                    parent, relation = numbers[root or 0], "parataxis" if word.relation else "dep"
                position, syntax = str(number), f"{parent}\t{relation}\t_"
                if document.text[word.end : word.end + 1].strip():
                    misc = [*misc, "SpaceAfter=No"]
            form, tag = _line(word.text) or "_", word.tag or "_"
            lemma, pos = _line(word.lemma) or "_", word.pos or "X"
            rows.append(f"{position}\t{form}\t{lemma}\t{pos}\t{tag}\t_\t{syntax}\t{_misc(misc)}")
        rows.append("")
    return rows


def _whole_sentences(document: AnnotatedDocument) -> list[AnnotatedSentence]:
    """Join the sentences that a mention crosses, which CorefUD forbids."""
    inside = words_inside_mentions(document)
    sentences: list[AnnotatedSentence] = []
    for sentence in document.sentences:
        if sentences and inside[sentence.start]:
            sentences[-1] = replace(sentences[-1], end=sentence.end)
        elif sentence.start < sentence.end:
            sentences.append(sentence)
    return sentences


def _misc(items: list[str]) -> str:
    return "|".join(sorted(items, key=str.lower)) or "_"


def _line(text: str) -> str:
    return " ".join(text.split())


def _escape(text: str) -> str:
    return _RESERVED.sub(lambda match: "".join(f"%{byte:02X}" for byte in match[0].encode()), text)
