"""The bodies of requests and answers, as the OpenAPI document shows them."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt, StrictStr

from corefsieve.result import Cluster, Quotation, Relation
from corefsieve.views.rewrite.edits import Edit
from corefsieve.views.rewrite.options import KINDS, THRESHOLD

_EXAMPLE = "Ada lost her keys. She found them later."
_MOST_ENTITIES = 10_000
_LONGEST_NAME = 200


class TextRequest(BaseModel):
    """Scheme and models are the server's choice, so any other field is refused."""

    model_config = ConfigDict(extra="forbid")

    text: StrictStr = Field(examples=[_EXAMPLE])
    id: StrictStr | StrictInt = Field("", description="Comes back unchanged.")


class RewriteRequest(TextRequest):
    kinds: str | list[str] = Field("pronouns", description=f"Of {', '.join(KINDS)}; or all.")
    threshold: float = Field(THRESHOLD, ge=0, le=1, description="Least confidence of an edit.")
    only: list[StrictStr | StrictInt] | None = Field(
        None, max_length=_MOST_ENTITIES, description="Entities to replace, by name or cluster id."
    )
    names: dict[str, Annotated[str, Field(max_length=_LONGEST_NAME)]] | None = Field(
        None, max_length=_MOST_ENTITIES, description="What to call entities."
    )
    annotate: StrictBool = Field(False, description='Write "he [Tom]" in place of "Tom".')
    in_quotations: StrictBool = Field(False, description="Change quoted words too.")


class Resolved(BaseModel):
    """Offsets count characters, end exclusive."""

    version: Literal[1]
    id: str | int
    text: str
    meta: dict[str, Any]
    clusters: list[Cluster]
    quotations: list[Quotation]
    relations: list[Relation]


class Rewritten(BaseModel):
    version: Literal[1]
    id: str | int
    text: str
    edits: list[Edit]


class Health(BaseModel):
    status: Literal["ok"]
    version: str


class Refusal(BaseModel):
    detail: str
