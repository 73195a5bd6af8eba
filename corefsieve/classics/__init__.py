"""The published algorithms, each a named chain. docs/rules.md lists their departures."""

from corefsieve.classics.bfp import BrennanFriedmanPollard
from corefsieve.classics.clustering import CLUSTERINGS
from corefsieve.classics.cocktail import Cocktail
from corefsieve.classics.cogniac import CogNIAC, CogNIACResolvingAll
from corefsieve.classics.ge import GeHaleCharniak
from corefsieve.classics.haghighi_klein import HaghighiKlein
from corefsieve.classics.hobbs import Hobbs, SelectionalHobbs
from corefsieve.classics.lappin_leass import LappinLeass
from corefsieve.classics.learners import MemoryBased, Soon, TwinCandidate
from corefsieve.classics.liang_wu import LiangWu
from corefsieve.classics.lrc import FrontedLeftRightCentering, LeftRightCentering
from corefsieve.classics.mitkov import Mitkov
from corefsieve.classics.stanford import STRING_SIEVES, WORD_SIEVES, StanfordPronoun
from corefsieve.classics.xrenner import Xrenner
from corefsieve.sieves.base import Sieve

SIEVES: tuple[Sieve, ...] = (*STRING_SIEVES, *WORD_SIEVES, StanfordPronoun())
LEARNT = (GeHaleCharniak(), Soon(), MemoryBased(), TwinCandidate(), *CLUSTERINGS)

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
    "ge-hale-charniak": ("exact-string", "reflexive", LEARNT[0]),
    **{each.name: (each,) for each in LEARNT[1:]},
}
