"""What a phrase says about its referent. Each attribute is the set of values still possible."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

# Sets are bit masks: agreement is tested for every candidate, and must cost one `&`.
MALE, FEMALE, NEUTER = 1, 2, 4
HUMAN_GENDERS = MALE | FEMALE
ANY_GENDER = MALE | FEMALE | NEUTER
SINGULAR, PLURAL = 1, 2
ANY_NUMBER = SINGULAR | PLURAL
ANIMATE, INANIMATE = 1, 2
ANY_ANIMACY = ANIMATE | INANIMATE

GENDERS = {"male": MALE, "female": FEMALE, "neuter": NEUTER}
NUMBERS = {"singular": SINGULAR, "plural": PLURAL}
ANIMACIES = {"animate": ANIMATE, "inanimate": INANIMATE}
ENTITY_TYPES = (
    "person", "place", "organization", "object", "event", "time", "abstract", "animal", "plant",
    "substance",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Traits:
    """Attributes of a mention, and where they came from."""

    gender: int = ANY_GENDER
    number: int = ANY_NUMBER
    animacy: int = ANY_ANIMACY
    person: int = 3
    type: str = ""  # one of ENTITY_TYPES or a scheme's own; empty when unknown
    personhood: float = 0.5  # how likely the referent is human
    usual_gender: int = 0  # what a name list suggests; the text may overrule it
    collective: bool = False  # one group, which can also be "they"
    source: str = ""  # of type and animacy
    gender_source: str = ""
    number_source: str = ""
    certainty: float = 1.0  # how likely the type is


changed: Callable[..., Traits] = lru_cache(4096)(replace)  # so that mentions share their traits


def describe(mask: int, names: dict[str, int]) -> str:
    """Put a set of values into words: `describe(HUMAN_GENDERS, GENDERS)` is "male or female"."""
    values = [name for name, bit in names.items() if mask & bit]
    return "unknown" if len(values) == len(names) else " or ".join(values)
