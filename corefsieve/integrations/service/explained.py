"""The answer of `/explain`, as the OpenAPI document shows it."""

from typing import Any, Literal

from pydantic import BaseModel, Field


class ExplainedCandidate(BaseModel):
    mention: int | None = Field(description="A mention's id. Null stands for no antecedent.")
    verdict: Literal["chosen", "removed", "outscored", "passed"]
    constraint: str | None = Field(None, description="The constraint that removed it.")
    score: float | None = None
    hook_score: float | None = Field(None, description="The re-ranker's score.")
    probability: float | None = Field(None, description="Its entity's, by a model that reviews.")
    factors: dict[str, float] | None = Field(None, description="The points that make the score.")
    says: str | None = Field(None, description="What became of it, in a sentence.")


class ExplainedDecision(BaseModel):
    sieve: str
    table: str = Field(description="The table of weights, if one was used.")
    antecedents: list[int]
    kind: str | None
    confidence: float | None
    candidates: list[ExplainedCandidate]


class ExplainedMention(BaseModel):
    id: int
    start: int
    end: int
    sentence: int
    attributes: list[tuple[str, str, str]] = Field(description="Name, value and source of each.")
    decisions: list[ExplainedDecision]
    unreported: str | None = Field(None, description="Why a link of it is not shown.")
    apart: list[list[int]] | None = Field(
        None, description="For each mention going back, the `reasons` that keep the two apart."
    )


class ExplainedLink(BaseModel):
    anaphor: int
    antecedent: int
    sieve: str


class ExplainedCluster(BaseModel):
    name: str
    mentions: list[int]


class Explained(BaseModel):
    """Links, clusters and decisions name mentions by their ids."""

    version: int
    id: str | int
    text: str
    brief: bool = Field(description="Whether details were left out, as they are for a long text.")
    sieves: dict[str, Any] = Field(description="What each sieve does.")
    constraints: dict[str, str] = Field(description="What each constraint asks.")
    mentions: list[ExplainedMention]
    glosses: dict[str, dict[str, str]] = Field(description="What each table's factors mean.")
    reasons: list[str] = Field(description="The sentences that `apart` names by their places.")
    sentences: list[tuple[int, int, int]] = Field(description="Start, end and paragraph of each.")
    expletives: list[dict[str, Any]] = Field(description='Each "it" that refers to nothing.')
    links: list[ExplainedLink]
    overruled: list[ExplainedLink] = Field(description="Links that a re-ranker undid.")
    clusters: list[ExplainedCluster]
