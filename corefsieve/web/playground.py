"""The playground's page."""

from collections.abc import Sequence
from typing import Any

from corefsieve.chains import find_sieves
from corefsieve.classics import CHAINS
from corefsieve.constraints.registry import CONSTRAINTS
from corefsieve.resolver import Resolver
from corefsieve.schemes import Scheme, load_scheme
from corefsieve.schemes.factors import catalogues, gloss
from corefsieve.schemes.loading import preset_names
from corefsieve.sieves.base import Sieve
from corefsieve.views.explain.records import first_line
from corefsieve.web.pages import render

_FIRST_TABLES = ("he-she", "it", "they")


def playground_page(resolver: Resolver) -> str:
    """Return the page, with the switches of every scheme and algorithm in it."""
    own = resolver.scheme
    schemes = {name: load_scheme(name) for name in preset_names() if name != own.name}
    chains = {own.name: resolver.sieves} | {n: find_sieves(s.sieves) for n, s in schemes.items()}
    algorithms = {name: find_sieves([name]) for name in CHAINS}
    sieves = [sieve for chain in (*chains.values(), *algorithms.values()) for sieve in chain]
    rules: dict[str, object] = {**CONSTRAINTS, **{sieve.name: sieve for sieve in sieves}}
    return render(
        "playground.html",
        {
            "schemes": {name: _switches(c, schemes.get(name, own)) for name, c in chains.items()},
            "algorithms": {name: _switches(chain, None) for name, chain in algorithms.items()},
            "glosses": {table: _glosses(table, [own, *schemes.values()]) for table in own.weights},
            "rules": {name: first_line(rule) for name, rule in rules.items()},
        },
    )


def _listed(table: str, scheme: Scheme) -> dict[str, float]:
    """Return a table's weights, and a zero for each factor to which the fit gave none."""
    known = catalogues().get(table)
    factors = [f for f in known.entries if f not in known.circumstances] if known else []
    return {f: 0.0 for f in factors if "*" not in f} | scheme.weights.get(table, {})


def _glosses(table: str, schemes: Sequence[Scheme]) -> dict[str, str]:
    return {name: gloss(table, name) for each in schemes for name in _listed(table, each)}


def _switches(chain: Sequence[Sieve], scheme: Scheme | None) -> dict[str, Any]:
    tables = {sieve.name: dict(sieve.points) for sieve in chain if sieve.points}
    if scheme:
        names = (*_FIRST_TABLES, *(name for name in scheme.weights if name != "reporting"))
        tables = {name: _listed(name, scheme) for name in names if name in scheme.weights} | tables
    return {
        "sieves": [sieve.name for sieve in chain if not sieve.only_with_reranker],
        "constraints": sorted({name for sieve in chain for name in sieve.constraints}),
        "weights": tables,
    }
