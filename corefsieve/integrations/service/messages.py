"""The bodies of requests and answers, as the OpenAPI document shows them."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt, StrictStr

from corefsieve.result import Cluster, Quotation, Relation
from corefsieve.views.chunks import ChunkEntity
from corefsieve.views.cutting import SIZE
from corefsieve.views.rewrite.edits import Edit
from corefsieve.views.rewrite.options import KINDS
from corefsieve.views.rewrite.unresolved import Unresolved

_EXAMPLE = "Ada lost her keys. She found them later."
_MOST_ENTITIES = 10_000
_LONGEST_EXPLAINED = 100_000
_SMALLEST_CHUNK = 20
_LONGEST_NAME = 200


class TextRequest(BaseModel):
    """Files and models are the server's choice, so any other field is refused."""

    model_config = ConfigDict(extra="forbid")

    text: StrictStr = Field(examples=[_EXAMPLE])
    id: StrictStr | StrictInt = Field("", description="Comes back unchanged.")


class ContextRequest(TextRequest):
    context: StrictStr | None = Field(None, description="Earlier text, which is not rewritten.")


class Choices(BaseModel):
    """The options of `Result.rewrite`."""

    model_config = ConfigDict(extra="forbid")

    pronouns: str | list[str] | None = Field(None, description="Such as he,she. By default, all.")
    thresholds: dict[str, float] | None = Field(None, description='Such as {"it": 0.8}.')
    once_per_paragraph: StrictBool = Field(False, description="Only an entity's first pronoun.")
    kinds: str | list[str] = Field("pronouns", description=f"Of {', '.join(KINDS)}; or all.")
    threshold: float | None = Field(None, ge=0, le=1, description="Least confidence of an edit.")
    only: list[StrictStr | StrictInt] | None = Field(
        None, max_length=_MOST_ENTITIES, description="Entities to replace, by name or cluster id."
    )
    names: dict[str, Annotated[str, Field(max_length=_LONGEST_NAME)]] | None = Field(
        None, max_length=_MOST_ENTITIES, description="What to call entities."
    )
    annotate: StrictBool = Field(False, description='Write "he [Tom]" in place of "Tom".')
    in_quotations: StrictBool = Field(False, description="Change quoted words too.")

    def options(self) -> dict[str, Any]:
        return {
            name: getattr(self, name) for name in self.model_fields_set & {*Choices.model_fields}
        }


class RewriteRequest(Choices, ContextRequest):
    unresolved: StrictBool = Field(False, description="List the pronouns that stay.")


class ChunksRequest(Choices, ContextRequest):
    size: StrictInt = Field(SIZE, ge=_SMALLEST_CHUNK, description="Most characters in a chunk.")
    overlap: StrictInt = Field(0, description="Most characters that repeat the chunk before.")
    rewrite: StrictBool = Field(True, description="Name each entity once in each chunk.")


class QuestionRequest(Choices):
    history: list[dict[str, Any] | StrictStr | list[Any]] = Field(
        max_length=_MOST_ENTITIES, examples=[[{"role": "user", "content": "Who was Ada Lovelace?"}]]
    )
    question: StrictStr = Field(examples=["When did she die?"])


class ExplainRequest(TextRequest):
    text: StrictStr = Field(examples=[_EXAMPLE], max_length=_LONGEST_EXPLAINED)
    scheme: str | None = Field(None, description="A preset. By default, the server's scheme.")
    algorithm: str = Field("default", description="A published algorithm, such as hobbs.")
    without: list[str] = Field([], max_length=100, description="Sieves to leave out.")
    disable: list[str] = Field([], max_length=100, description="Constraints to switch off.")
    weights: dict[str, dict[str, Annotated[float, Field(ge=-1e6, le=1e6)]]] = Field(
        {}, max_length=100, description="Changes to tables of weights, as in a scheme."
    )


class Resolved(BaseModel):
    """Offsets count characters, end exclusive."""

    version: Literal[1]
    id: str | int
    text: str
    start: int | None = Field(None, description="Where the text begins, after any context.")
    meta: dict[str, Any]
    clusters: list[Cluster]
    quotations: list[Quotation]
    relations: list[Relation]
    sentences: list[tuple[int, int]]


class Warned(BaseModel):
    warnings: list[str] = Field([], description="Of names that match nothing, or several entities.")


class Rewritten(Warned):
    version: Literal[1]
    id: str | int
    text: str
    edits: list[Edit]
    unresolved: list[Unresolved] | None = None


class Question(Warned):
    version: Literal[1]
    question: str
    edits: list[Edit]


class ChunkRecord(BaseModel):
    version: Literal[1]
    id: str
    document: str | int
    index: int
    start: int
    end: int
    text: str
    entities: list[ChunkEntity]
    edits: list[Edit]


class Chunks(Warned):
    version: Literal[1]
    id: str | int
    chunks: list[ChunkRecord]


class Health(BaseModel):
    status: Literal["ok"]
    version: str


class Refusal(BaseModel):
    detail: str
