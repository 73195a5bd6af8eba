"""The published algorithms, each a named chain. docs/rules.md lists their departures."""

from corefsieve.sieves.base import Sieve
from corefsieve.sieves.published.bfp import BrennanFriedmanPollard
from corefsieve.sieves.published.cocktail import Cocktail
from corefsieve.sieves.published.cogniac import CogNIAC, CogNIACResolvingAll
from corefsieve.sieves.published.haghighi_klein import HaghighiKlein
from corefsieve.sieves.published.hobbs import Hobbs, SelectionalHobbs
from corefsieve.sieves.published.lappin_leass import LappinLeass
from corefsieve.sieves.published.liang_wu import LiangWu
from corefsieve.sieves.published.lrc import FrontedLeftRightCentering, LeftRightCentering
from corefsieve.sieves.published.mitkov import Mitkov
from corefsieve.sieves.published.stanford import STRING_SIEVES, WORD_SIEVES, StanfordPronoun
from corefsieve.sieves.published.xrenner import Xrenner

SIEVES: tuple[Sieve, ...] = (*STRING_SIEVES, *WORD_SIEVES, StanfordPronoun())

# Algorithms that count entities, not phrases, start from "exact-string": a repeated name is one.
CHAINS: dict[str, tuple[str | Sieve, ...]] = {
    "hobbs": ("reflexive", Hobbs()),
    "hobbs-selectional": ("reflexive", SelectionalHobbs()),
    "lappin-leass": (LappinLeass(),),
    "bfp": ("exact-string", "reflexive", BrennanFriedmanPollard()),
    "lrc": ("exact-string", LeftRightCentering()),
    "lrc-f": ("exact-string", FrontedLeftRightCentering()),
    "cogniac": ("exact-string", CogNIAC()),
    "cogniac-all": ("exact-string", CogNIACResolvingAll()),
    "mitkov": ("reflexive", Mitkov()),
    "cocktail": ("apposition", Cocktail()),
    "liang-wu": ("reflexive", LiangWu()),
    "haghighi-klein": ("apposition", "role-apposition", "predicate-nominal", HaghighiKlein()),
    "stanford": (
        "speaker",
        "addressee",
        "reflexive",
        *STRING_SIEVES,
        "apposition",
        "predicate-nominal",
        "role-apposition",
        "relative-pronoun",
        "acronym",
        "demonym",
        *WORD_SIEVES,
        "stanford-pronoun",
    ),
    "xrenner": ("apposition", "predicate-nominal", Xrenner()),
}
