"""The answer of `/explain`, as the OpenAPI document shows it."""

from typing import Any, Literal

from pydantic import BaseModel, Field


class ExplainedCandidate(BaseModel):
    mention: int | None = Field(description="A mention's id. Null stands for no antecedent.")
    verdict: Literal["chosen", "removed", "outscored", "passed"]
    constraint: str | None = Field(None, description="The constraint that removed it.")
    score: float | None = None
    hook_score: float | None = Field(None, description="The re-ranker's score.")
    factors: dict[str, float] | None = Field(None, description="The points that make the score.")


class ExplainedDecision(BaseModel):
    sieve: str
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
    links: list[ExplainedLink]
    clusters: list[ExplainedCluster]
