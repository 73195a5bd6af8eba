"""A LlamaIndex transformation. Needs the `llamaindex` extra."""

import asyncio
from collections.abc import Sequence
from typing import Any, cast

from pydantic import ConfigDict, PrivateAttr, SerializeAsAny, model_validator

from corefsieve.errors import missing_extra
from corefsieve.integrations.passages import entity_metadata, passages, resolve_pages
from corefsieve.resolver import Resolver
from corefsieve.views.rewrite.options import Options, check

try:
    from llama_index.core import node_parser
    from llama_index.core.node_parser import NodeParser
    from llama_index.core.schema import BaseNode, MetadataMode, TransformComponent
except ImportError:
    raise missing_extra("the LlamaIndex transformation", "llamaindex") from None


class CoreferenceTransform(TransformComponent):
    """Resolves each document whole, then splits it into nodes that stand alone.

    It takes the splitter's place in a pipeline. With no splitter, each document is rewritten in
    one piece. With `rewrite=False` the text stays. Either way `metadata["entities"]` lists the
    entities, in one string if a `separator` is given. It is kept out of what is embedded and of
    prompts, for which the splitter left no room. Where a document has that key already,
    `coref_entities` is used. Consecutive pages of one file are resolved together, unless
    `join_pages` is off.
    """

    model_config = ConfigDict(extra="forbid")

    # Settings are fields, because a pipeline's cache tells transformations apart by their fields.
    splitter: SerializeAsAny[NodeParser] | None = None
    rewrite: bool = True
    separator: str | None = None
    join_pages: bool = True
    options: dict[str, Any] = {}  # noqa: RUF012 (those of `Result.rewrite`)
    settings: dict[str, Any] = {}  # noqa: RUF012 (those of `Resolver`)
    _resolver: Resolver = PrivateAttr()

    @model_validator(mode="before")
    @classmethod
    def _from_stored(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        fields = {name: value for name, value in fields.items() if name != "class_name"}
        if isinstance(stored := fields.get("splitter"), dict):
            known = (getattr(node_parser, name) for name in node_parser.__all__)
            kinds = {
                k.class_name(): k
                for k in known
                if isinstance(k, type) and issubclass(k, NodeParser)
            }
            if stored.get("class_name") not in kinds:
                raise ValueError(f"LlamaIndex has no splitter called {stored.get('class_name')!r}")
            # LlamaIndex stores only the name of this function, and cannot read that back.
            settings = {name: value for name, value in stored.items() if name != "id_func"}
            fields["splitter"] = kinds[stored["class_name"]].from_dict(settings)
        return fields

    def model_post_init(self, context: Any) -> None:
        check(cast(Options, self.options))
        self._resolver = Resolver(**self.settings)

    @classmethod
    def class_name(cls) -> str:
        return "CoreferenceTransform"

    def __call__(self, nodes: Sequence[BaseNode], **kwargs: Any) -> list[BaseNode]:
        """Return new nodes; those given are not changed."""
        transformed: list[BaseNode] = []
        texts, metadata = [_text(node) for node in nodes], [node.metadata for node in nodes]
        pages = resolve_pages(self._resolver, texts, metadata, self.join_pages)
        for node, page in zip(nodes, pages, strict=True):
            parts = self.splitter([node]) if self.splitter else [node.model_copy(deep=True)]
            pieces = [_text(part) for part in parts] if self.splitter else None
            chunks = passages(page, pieces, self.rewrite, cast(Options, self.options))
            for part, chunk in zip(parts, chunks, strict=True):
                if chunk.edits:
                    part.set_content(chunk.text)
                found = entity_metadata(chunk, self.separator, node.metadata | part.metadata)
                part.metadata = part.metadata | found
                part.excluded_embed_metadata_keys = [*part.excluded_embed_metadata_keys, *found]
                part.excluded_llm_metadata_keys = [*part.excluded_llm_metadata_keys, *found]
            transformed += parts
        return transformed

    async def acall(self, nodes: Sequence[BaseNode], **kwargs: Any) -> list[BaseNode]:
        return await asyncio.to_thread(self, nodes)


def _text(node: BaseNode) -> str:
    return node.get_content(metadata_mode=MetadataMode.NONE)
