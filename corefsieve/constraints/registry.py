"""Every constraint, by the name that schemes and explanations use."""

from collections.abc import Callable

from corefsieve.constraints import (
    agreement,
    binding,
    events,
    kinds,
    modifiers,
    names,
    published,
    scope,
    speech,
)
from corefsieve.discourse import clusters
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention

Constraint = Callable[[Mention, Mention, Discourse], bool]

CONSTRAINTS: dict[str, Constraint] = {
    constraint.__name__.replace("_", "-"): constraint
    for module in (agreement, binding, events, kinds, modifiers, names, published, scope, speech)
    for constraint in module.CONSTRAINTS
}
# What is impossible. The driver holds every merge to these, and no setting switches them off.
HARD_CONSTRAINTS = ("one-character", "no-conflicting-names", "not-someone", "not-something")
# A sieve that asks all these need not see the phrases that `Discourse.agreeing` leaves out.
INDEXED = ("gender-agrees", "number-agrees", "person-agrees")
# These can fail only if the anaphor's cluster has this mark, so the driver asks them only then.
CONCERNS = {
    "bearer-is-free": clusters.COARGUMENT,
    "can-happen": clusters.IT,
    "names-compatible": clusters.NAMED,
    "no-conflicting-names": clusters.NAMED,
    "not-nested": clusters.NESTED,
    "one-character": clusters.IN_CAST,
    "principle-a": clusters.REFLEXIVE,
    "principle-b": clusters.COARGUMENT,
    "principle-c": clusters.COMMANDED,
    "same-bearer": clusters.NAMED,
    "same-character": clusters.NAMED,
    "same-possessor": clusters.POSSESSED,
    "shortens-name": clusters.NAMED,
}
