"""A LangChain document transformer. Needs the `langchain` extra."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, Protocol, Unpack

from corefsieve.errors import missing_extra
from corefsieve.integrations.passages import entity_metadata, passages
from corefsieve.resolver import Resolver
from corefsieve.views.rewrite.options import Options, check

try:
    from langchain_core.documents import BaseDocumentTransformer, Document
except ImportError:
    raise missing_extra("the LangChain transformer", "langchain") from None

__all__ = ["CoreferenceTransformer"]


class Splitter(Protocol):
    def split_text(self, text: str) -> list[str]: ...


class CoreferenceTransformer(BaseDocumentTransformer):
    """Resolves each document whole, then splits it into chunks that stand alone.

    With no splitter, each document is rewritten in one piece. With `rewrite=False` the text
    stays. Either way `metadata["entities"]` lists the entities, in one string if a `separator`
    is given. The other options are those of `Result.rewrite`.
    """

    def __init__(
        self,
        splitter: Splitter | None = None,
        *,
        resolver: Resolver | None = None,
        rewrite: bool = True,
        separator: str | None = None,
        **options: Unpack[Options],
    ) -> None:
        check(options)
        self.splitter = splitter
        self.resolver = resolver or Resolver()
        self.rewrite = rewrite
        self.separator = separator
        self.options = options

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> list[Document]:
        """Return new documents; those given are not changed."""
        documents = list(documents)
        results = self.resolver.pipe(document.page_content for document in documents)
        transformed = []
        for document, result in zip(documents, results, strict=True):
            pieces = self.splitter.split_text(result.text) if self.splitter else None
            for chunk in passages(result, pieces, self.rewrite, self.options):
                metadata = deepcopy(document.metadata) | entity_metadata(chunk, self.separator)
                if self.splitter:
                    metadata |= {"start_index": chunk.start, "end_index": chunk.end}
                same = None if self.splitter else document.id
                transformed.append(Document(chunk.text, metadata=metadata, id=same))
        return transformed
