"""The settings of a scheme. Their values live in the TOML presets, not here."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, NonNegativeInt, PositiveInt, StringConstraints

VERSION = 1
_Word = Annotated[str, StringConstraints(pattern=r"\S")]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class MentionSettings(_Table):
    kinds: tuple[Literal["name", "nominal", "pronoun"], ...]
    types: tuple[str, ...]
    compound_modifiers: Literal["none", "proper", "all"]
    relative_pronouns: bool
    extraposed_it: bool
    generic_you: bool
    verbs: Literal["none", "head", "clause"]
    terms: bool
    finders: tuple[str, ...]


class SpanSettings(_Table):
    extent: Literal["maximal", "minimal"]
    possessive_marker: bool
    relative_clauses: bool
    comments: bool


class LinkSettings(_Table):
    apposition: Literal["joined", "linked", "separate"]
    predication: Literal["dropped", "linked", "separate"]
    generics: bool
    indefinite_anaphors: bool
    bound_pronouns: bool = True
    split_antecedents: bool = True
    always_answer: bool
    story_turns: NonNegativeInt = 30
    tentative: tuple[str, ...] = ()
    probable: dict[str, float] = {}


class SieveSettings(_Table):
    window: NonNegativeInt | None = None
    threshold: float = 0
    rivals: PositiveInt | None = None
    constraints: tuple[str, ...] = ()
    without: tuple[str, ...] = ()


class FastSettings(_Table):
    without: tuple[str, ...] = ()
    rivals: dict[str, PositiveInt] = {}


class RerankSettings(_Table):
    model: str = ""  # a folder; loading makes its path whole
    sieves: tuple[str, ...]
    margin: float
    add: bool = True
    resize: bool = True
    undo_under: float = 0.95


class Entry(_Table):
    gender: Literal["male", "female", "neuter"] | None = None
    number: Literal["singular", "plural"] | None = None
    animacy: Literal["animate", "inanimate"] | None = None
    type: str | None = None
    collective: bool | None = None  # one group, which can also be "they"


class CastMember(_Table):
    names: tuple[_Word, ...]
    gender: Literal["male", "female"] | None = None


class LexiconSettings(_Table):
    cast: tuple[CastMember, ...] = ()
    entries: dict[str, Entry] = {}
    aliases: tuple[tuple[str, ...], ...] = ()
    is_a: tuple[tuple[str, str], ...] = ()
    non_referring: tuple[str, ...] = ()
    # Subject, object, possessive determiner, possessive pronoun and reflexive of each family.
    pronouns: tuple[tuple[_Word, _Word, _Word, _Word, _Word], ...] = ()
    # Words to add to the named classes of `lexicon/data/words-*.txt`.
    words: dict[str, tuple[str, ...]] = {}


class Scheme(_Table):
    """A complete scheme, with everything that it inherits filled in."""

    version: Literal[1]
    name: str
    description: str = ""
    singletons: bool
    sieves: tuple[str, ...]
    mentions: MentionSettings
    spans: SpanSettings
    links: LinkSettings
    sieve: dict[str, SieveSettings] = {}
    fast: FastSettings = FastSettings()
    rerank: RerankSettings
    entity_labels: dict[str, str]
    lexicon: LexiconSettings = LexiconSettings()
    weights: dict[str, dict[str, float]] = {}
    # By sieve, then by case: the measured precision, and what 100 points of margin add in log odds.
    confidence: dict[str, dict[str, tuple[float, float]]] = {}
