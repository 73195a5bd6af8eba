"""Mentions that depend on earlier ones without being the same thing. No clusters are merged."""

from corefsieve.sieves.relations.bridging import Bridging, ListedMember, Partitive
from corefsieve.sieves.relations.kinds import DoSo, ElidedHead, OneAnaphora, Such
from corefsieve.sieves.relations.split import SplitAntecedent
from corefsieve.sieves.relations.weighed import BridgingPass, SplitPass

SIEVES = (
    SplitAntecedent(), SplitPass(), OneAnaphora(), ElidedHead(), DoSo(), Such(), Partitive(),
    Bridging(), ListedMember(), BridgingPass(),
)  # fmt: skip
CHAINS = {"relations": tuple(sieve.name for sieve in SIEVES)}
