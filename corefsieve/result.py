"""What the caller gets back. Offsets count characters of the original text, end exclusive."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Unpack

from corefsieve.document import mention as found
from corefsieve.document.annotated import AnnotatedDocument, Span, SpanRelation
from corefsieve.document.offsets import Range, best_overlap, character_range, token_range
from corefsieve.document.resolution import Resolution
from corefsieve.document.sources import sources_of
from corefsieve.document.words import words_of
from corefsieve.errors import InputError
from corefsieve.views.cast import Character, cast_of
from corefsieve.views.chunks import CHUNK_KINDS, Chunk, make_chunks
from corefsieve.views.cutting import SIZE, cut
from corefsieve.views.entities import Entity, entity_table, singleton_table
from corefsieve.views.naming import cluster_name
from corefsieve.views.originals import rewrite_messages, rewrite_original
from corefsieve.views.phrases import Phrase, short_phrase
from corefsieve.views.rewrite.edits import Rewriting
from corefsieve.views.rewrite.names import Names
from corefsieve.views.rewrite.options import Options
from corefsieve.views.rewrite.rewriter import Rewriter
from corefsieve.views.rewrite.unresolved import Unresolved, unresolved

JSON_VERSION = 1


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    text: str
    head: Range
    tokens: Range
    kind: str
    antecedent: Range | None
    sieve: str | None
    confidence: float | None
    page: int | None = None
    bare_name: Range | None = None


@dataclass(frozen=True, slots=True)
class Cluster:
    id: int
    name: str
    type: str
    mentions: tuple[Mention, ...]


@dataclass(frozen=True, slots=True)
class Link:
    anaphor: Range
    antecedent: Range
    sieve: str
    kind: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Quotation:
    start: int
    end: int
    speaker: Range | None


@dataclass(frozen=True, slots=True)
class Relation:
    kind: str
    anaphor: Range
    antecedents: tuple[Range, ...]


class Result:
    """The clusters of one text, with its quotations and its relations other than identity."""

    def __init__(self, resolution: Resolution) -> None:
        self.resolution = resolution

    def __reduce__(self) -> tuple[Any, ...]:
        return Result, (self.resolution,)

    def __repr__(self) -> str:
        return f"<Result with {len(self.resolution.clusters)} clusters>"

    def _repr_html_(self) -> str:
        from corefsieve.web.pages import inline

        def tip(mention: Mention) -> str:
            if mention.antecedent is None:
                return "no antecedent"
            return f"{mention.sieve}: {self.text[slice(*mention.antecedent)][:80]}"

        spans = [[((m.start, m.end), tip(m)) for m in c.mentions] for c in self.clusters]
        return inline(self.text, spans)

    @property
    def text(self) -> str:
        return self.resolution.document.text

    @property
    def start(self) -> int:
        """Where the text that was asked about begins. What comes before it is context."""
        prose = self.resolution.document.prose
        return prose.start if prose else 0

    def page_at(self, offset: int) -> int | None:
        """Return the page of a character, counting from 1, if the source has pages."""
        prose = self.resolution.document.prose
        return prose.page_at(offset) if prose else None

    @cached_property
    def clusters(self) -> list[Cluster]:
        return list(self._clusters())

    def _clusters(self) -> Iterator[Cluster]:
        document, sources = self.resolution.document, sources_of(self.resolution)
        text, prose = document.text, document.prose
        spellings: dict[str, str] = {}  # one string serves every "she"

        def public(mention: found.Mention, phrase: Phrase | None) -> Mention:
            start, end = ranges[mention]
            link, head = sources.get(mention), mention.anchor
            is_named = mention.kind == "name" or head is not mention.head
            name = phrase if is_named and phrase and phrase.proper else None
            return Mention(
                start, end, spellings.setdefault(words := text[start:end], words),
                (head.start, head.end) if mention.end - mention.start > 1 else (start, end),
                (mention.start, mention.end), mention.kind,
                (ranges.get(link.antecedent) or self._range(link.antecedent)) if link else None,
                link.sieve if link else None,
                link.confidence if link else None,
                prose.page_at(start) if prose else None,
                character_range(document, name.start, name.end) if name else None,
            )  # fmt: skip

        typed = zip(self.resolution.clusters, self.resolution.types, strict=True)
        for number, (mentions, kind) in enumerate(typed):
            ranges = {mention: self._range(mention) for mention in mentions}
            phrases = [short_phrase(mention, document) for mention in mentions]
            name = cluster_name(mentions, document, phrases)
            yield Cluster(number, name, kind, tuple(map(public, mentions, phrases)))

    @property
    def sentences(self) -> list[Range]:
        """The range of each sentence, heading and list item."""
        document = self.resolution.document
        return [character_range(document, each.start, each.end) for each in document.sentences]

    @cached_property
    def links(self) -> list[Link]:
        """Every link in the order made, also those that join what the scheme does not report."""
        return [
            Link(self._range(k.anaphor), self._range(k.antecedent), k.sieve, k.kind, k.confidence)
            for k in self.resolution.links
        ]

    @cached_property
    def quotations(self) -> list[Quotation]:
        return [
            Quotation(
                *character_range(self.resolution.document, quotation.start, quotation.end),
                self._range(quotation.speaker) if quotation.speaker else None,
            )
            for quotation in self.resolution.quotations
        ]

    @cached_property
    def relations(self) -> list[Relation]:
        return [
            Relation(r.kind, self._range(r.anaphor), tuple(map(self._range, r.antecedents)))
            for r in sorted(self.resolution.relations, key=lambda r: r.anaphor.index)
        ]

    @property
    def non_referring(self) -> list[Range]:
        """Each "it" that was judged to refer to nothing."""
        return [(t.start, t.end) for t, use in self.resolution.expletives.items() if use.is_empty]

    def mention_at(self, start: int, end: int) -> Mention | None:
        """Return the best-overlapping mention of any cluster whose head lies in this range."""
        if not 0 <= start < end <= len(self.text):
            raise InputError(f"the range {start}-{end} is empty or lies outside the text")
        try:
            tokens = token_range(self.resolution.document, start, end)
        except InputError:  # white space, code or markup
            return None
        best = best_overlap(self._by_head, *tokens)
        return self._places[best.start, best.end][1] if best else None

    def cluster_of(self, mention: Mention) -> Cluster:
        """Return the cluster that holds a mention."""
        return self._places[mention.tokens][0]

    def rewrite(self, **options: Unpack[Options]) -> str:
        """Return the text with third-person pronouns replaced by the names of their entities.

        kinds: which of "pronouns", "descriptions", "surnames" and "speakers" to replace, or "all".
        threshold: the least confidence that a replacement needs, from 0 to 1.
        only: the entities to replace, each by a name or a cluster id.
        names: what to call entities, such as {"Ada": "the author"}.
        annotate: write "he [Tom]" in place of "Tom".
        in_quotations: change quoted words too.
        pronouns: which to replace, such as "he,she". Each stands for all its forms.
        thresholds: a threshold for single pronouns, such as {"it": 0.8}.
        once_per_paragraph: replace only an entity's first pronoun in each paragraph.

        Context is left out, and a web page comes back as a page. A name in `only` or `names` that
        matches nothing, or several entities, gives a `NameWarning`.
        """
        return rewrite_original(self._rewriter(options)).text

    def rewriting(self, **options: Unpack[Options]) -> Rewriting:
        """Return what `rewrite` does, with its edits and the map between offsets."""
        return rewrite_original(self._rewriter(options))

    def rewrite_messages(self, **options: Unpack[Options]) -> list[dict[str, Any]]:
        """Return the messages of a conversation, rewritten, with their other fields kept."""
        return rewrite_messages(self._rewriter(options))

    def unresolved(self, **options: Unpack[Options]) -> list[Unresolved]:
        """Return the pronouns that `rewrite` finds no sure name for, with their best candidates."""
        return list(unresolved(self._rewriter(options)))

    def chunks(
        self,
        pieces: Iterable[Range | str] | None = None,
        *,
        size: int = SIZE,
        overlap: int = 0,
        rewrite: bool = True,
        **options: Unpack[Options],
    ) -> list[Chunk]:
        """Cut out these ranges or texts, each naming its entities once and listing them.

        With no pieces, cut between sentences, to `size` characters with `overlap` repeated.
        With `rewrite=False` the text stays as it is. The other options are those of `rewrite`.
        """
        options.setdefault("kinds", CHUNK_KINDS)
        if pieces is None:
            pieces = cut(self.resolution.document, size, overlap, self.start)
        return make_chunks(self._rewriter(options), pieces, rewrite)

    @cached_property
    def entities(self) -> list[Entity]:
        """One row for each cluster, the most mentioned first."""
        return entity_table(self._names)

    @cached_property
    def singletons(self) -> list[Entity]:
        """One row for each name or description that is in no cluster."""
        return singleton_table(self._names)

    @cached_property
    def cast(self) -> list[Character]:
        """The characters of a story, the most mentioned first. Use the scheme `litbank`."""
        return cast_of(self.resolution)

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        document = self.resolution.document
        # A book's records take much room, so none are kept that were not asked for.
        clusters = vars(self).get("clusters") or self._clusters()
        return {
            "version": JSON_VERSION,
            "id": document.id,
            "text": self.text,
            **({"start": self.start} if self.start else {}),
            "meta": document.meta,
            "clusters": [_plain(cluster) for cluster in clusters],
            "quotations": [_plain(quotation) for quotation in self.quotations],
            "relations": [_plain(relation) for relation in self.relations],
            "sentences": list(map(list, self.sentences)),
        }

    def to_annotated(self, source: AnnotatedDocument | None = None) -> AnnotatedDocument:
        """Return the form that is scored and written, on the words of `source` if it has any."""
        document = self.resolution.document
        if source is None or not source.tokenised:
            words, sentences, word_of = words_of(document)
            named = source or document
            source = AnnotatedDocument(named.id, self.text, words, sentences, meta=named.meta)
        else:
            word_of = [index for index, word in enumerate(source.words) if not word.empty]
        sources = sources_of(self.resolution)

        def bare(mention: found.Mention) -> Span:
            pieces = ((word_of[mention.start], word_of[mention.end - 1] + 1),)
            return Span(pieces, word_of[mention.anchor.index], kind=mention.kind)

        def span(mention: found.Mention, entity_type: str) -> Span:
            own = replace(bare(mention), type=entity_type)
            if (link := sources.get(mention)) is None:
                return own
            before = bare(link.antecedent)
            return replace(own, antecedent=before, sieve=link.sieve, confidence=link.confidence)

        typed = zip(self.resolution.clusters, self.resolution.types, strict=True)
        return replace(
            source,
            clusters=[[span(mention, kind) for mention in cluster] for cluster, kind in typed],
            relations=[
                SpanRelation(r.kind, bare(r.anaphor), tuple(map(bare, r.antecedents)))
                for r in self.resolution.relations
            ],
        )

    def _rewriter(self, options: Options) -> Rewriter:
        rewriter = Rewriter(self._names, options)
        for doubt in rewriter.doubts:
            warnings.warn(doubt, stacklevel=3)
        return rewriter

    def _range(self, mention: found.Mention) -> Range:
        return character_range(self.resolution.document, mention.start, mention.end)

    @cached_property
    def _names(self) -> Names:
        return Names(self.resolution)

    @cached_property
    def _by_head(self) -> list[found.Mention]:
        mentions = (mention for cluster in self.resolution.clusters for mention in cluster)
        return sorted(mentions, key=lambda mention: (mention.anchor.index, mention.index))

    @cached_property
    def _places(self) -> dict[Range, tuple[Cluster, Mention]]:
        return {m.tokens: (cluster, m) for cluster in self.clusters for m in cluster.mentions}


class _MentionFields:
    """The `vars` of one class share their keys, which saves a tenth of a book's JSON form."""


def _plain(record: Any) -> dict[str, Any]:
    """Return a record as JSON holds it. A page is left out where there is none."""
    fields = vars(_MentionFields()) if type(record) is Mention else {}
    for name in record.__slots__:
        value = getattr(record, name)
        if name == "mentions":
            value = list(map(_plain, value))
        elif type(value) is tuple:
            value = list(map(list, value) if name == "antecedents" else value)
        if value is not None or name != "page":
            fields[name] = value
    return fields
