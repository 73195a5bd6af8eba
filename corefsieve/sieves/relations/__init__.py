"""Mentions that depend on earlier ones without being the same thing. Only `that-one` merges."""

from corefsieve.sieves.relations.bridging import Bridging, ListedMember, Partitive
from corefsieve.sieves.relations.kinds import Compared, DoSo, ElidedHead, OneAnaphora, Such, ThatOne
from corefsieve.sieves.relations.split import SplitAntecedent
from corefsieve.sieves.relations.weighed import BridgingPass, SplitPass

SIEVES = (
    SplitAntecedent(), SplitPass(), ThatOne(), OneAnaphora(), Compared(), ElidedHead(), DoSo(),
    Such(), Partitive(), Bridging(), ListedMember(), BridgingPass(),
)  # fmt: skip
CHAINS = {"relations": tuple(sieve.name for sieve in SIEVES)}
