"""A LlamaIndex transformation. Needs the `llamaindex` extra."""

from collections.abc import Sequence
from typing import Any, cast

from pydantic import ConfigDict, PrivateAttr, SerializeAsAny

from corefsieve.errors import missing_extra
from corefsieve.integrations.passages import entity_metadata, passages
from corefsieve.resolver import Resolver
from corefsieve.views.rewrite.options import Options, check

try:
    from llama_index.core.node_parser import NodeParser
    from llama_index.core.schema import BaseNode, MetadataMode, TransformComponent
except ImportError:
    raise missing_extra("the LlamaIndex transformation", "llamaindex") from None

__all__ = ["CoreferenceTransform"]


class CoreferenceTransform(TransformComponent):
    """Resolves each document whole, then splits it into nodes that stand alone.

    It takes the splitter's place in a pipeline. With no splitter, each document is rewritten in
    one piece. With `rewrite=False` the text stays. Either way `metadata["entities"]` lists the
    entities, in one string if a `separator` is given.
    """

    model_config = ConfigDict(extra="forbid")

    # Settings are fields, because a pipeline's cache tells transformations apart by their fields.
    splitter: SerializeAsAny[NodeParser] | None = None
    rewrite: bool = True
    separator: str | None = None
    options: dict[str, Any] = {}  # noqa: RUF012 (those of `Result.rewrite`)
    settings: dict[str, Any] = {}  # noqa: RUF012 (those of `Resolver`)
    _resolver: Resolver = PrivateAttr()

    def model_post_init(self, context: Any) -> None:
        check(cast(Options, self.options))
        self._resolver = Resolver(**self.settings)

    @classmethod
    def class_name(cls) -> str:
        return "CoreferenceTransform"

    def __call__(self, nodes: Sequence[BaseNode], **kwargs: Any) -> list[BaseNode]:
        """Return new nodes; those given are not changed."""
        transformed: list[BaseNode] = []
        for node, result in zip(nodes, self._resolver.pipe(map(_text, nodes)), strict=True):
            parts = self.splitter([node]) if self.splitter else [node.model_copy(deep=True)]
            pieces = [_text(part) for part in parts] if self.splitter else None
            chunks = passages(result, pieces, self.rewrite, cast(Options, self.options))
            for part, chunk in zip(parts, chunks, strict=True):
                if chunk.edits:
                    part.set_content(chunk.text)
                part.metadata = part.metadata | entity_metadata(chunk, self.separator)
            transformed += parts
        return transformed


def _text(node: BaseNode) -> str:
    return node.get_content(metadata_mode=MetadataMode.NONE)
