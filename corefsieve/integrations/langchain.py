"""A LangChain document transformer. Needs the `langchain` extra."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, Protocol, Unpack

from corefsieve.errors import missing_extra
from corefsieve.integrations.passages import entity_metadata, passages, resolve_pages
from corefsieve.resolver import Resolver
from corefsieve.views.rewrite.options import Options, check

try:
    from langchain_core.documents import BaseDocumentTransformer, Document
except ImportError:
    raise missing_extra("the LangChain transformer", "langchain") from None


class Splitter(Protocol):
    def split_text(self, text: str) -> Sequence[str | Document]: ...


class CoreferenceTransformer(BaseDocumentTransformer):
    """Resolves each document whole, then splits it into chunks that stand alone.

    With no splitter, each document is rewritten in one piece. With `rewrite=False` the text
    stays. Either way `metadata["entities"]` lists the entities, in one string if a `separator`
    is given. Where a document has that key already, `coref_entities` is used. Consecutive pages
    of one file are resolved together, unless `join_pages` is off. The other options are those of
    `Result.rewrite`.
    """

    def __init__(
        self,
        splitter: Splitter | None = None,
        *,
        resolver: Resolver | None = None,
        rewrite: bool = True,
        separator: str | None = None,
        join_pages: bool = True,
        **options: Unpack[Options],
    ) -> None:
        check(options)
        self.splitter = splitter
        self.resolver = resolver or Resolver()
        self.rewrite = rewrite
        self.separator = separator
        self.join_pages = join_pages
        self.options = options

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> list[Document]:
        """Return new documents; those given are not changed."""
        documents = list(documents)
        texts, metadata = [d.page_content for d in documents], [d.metadata for d in documents]
        pages = resolve_pages(self.resolver, texts, metadata, self.join_pages)
        transformed = []
        for document, page in zip(documents, pages, strict=True):
            # Some splitters return documents, with their headings as metadata.
            split = self.splitter.split_text(document.page_content) if self.splitter else [""]
            parts = [Document(part) if isinstance(part, str) else part for part in split]
            pieces = [part.page_content for part in parts] if self.splitter else None
            chunks = passages(page, pieces, self.rewrite, self.options)
            for part, chunk in zip(parts, chunks, strict=True):
                own = deepcopy(document.metadata) | part.metadata
                own |= entity_metadata(chunk, self.separator, own)
                if self.splitter:
                    own |= {"start_index": chunk.start, "end_index": chunk.end}
                same = None if self.splitter else document.id
                transformed.append(Document(chunk.text, metadata=own, id=same))
        return transformed
