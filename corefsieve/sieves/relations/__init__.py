"""Mentions that depend on earlier ones without being the same thing. No clusters are merged."""

from corefsieve.sieves.relations.bridging import Bridging, Partitive
from corefsieve.sieves.relations.kinds import ElidedHead, OneAnaphora, Such
from corefsieve.sieves.relations.split import SplitAntecedent

SIEVES = (SplitAntecedent(), OneAnaphora(), ElidedHead(), Such(), Partitive(), Bridging())
CHAINS = {"relations": tuple(sieve.name for sieve in SIEVES)}
