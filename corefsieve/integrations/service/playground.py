"""The playground's page, and the resolvers that its requests describe."""

from collections.abc import Sequence
from typing import Any

from corefsieve.constraints.registry import CONSTRAINTS
from corefsieve.corpus.rendering import json_line
from corefsieve.errors import unknown
from corefsieve.integrations.service.messages import ExplainRequest
from corefsieve.resolver import Resolver
from corefsieve.schemes import Scheme, load_scheme
from corefsieve.schemes.factors import gloss
from corefsieve.schemes.loading import changed, preset_names
from corefsieve.sieves.base import Sieve
from corefsieve.sieves.published import CHAINS
from corefsieve.sieves.registry import find_sieves
from corefsieve.views.explain.page import render
from corefsieve.views.explain.records import first_line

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


def _glosses(table: str, schemes: Sequence[Scheme]) -> dict[str, str]:
    return {name: gloss(table, name) for each in schemes for name in each.weights.get(table, {})}


def _switches(chain: Sequence[Sieve], scheme: Scheme | None) -> dict[str, Any]:
    tables = {sieve.name: dict(sieve.points) for sieve in chain if sieve.points}
    if scheme:
        names = (*_FIRST_TABLES, *(name for name in scheme.weights if name != "reporting"))
        tables = {name: scheme.weights[name] for name in names if name in scheme.weights} | tables
    return {
        "sieves": [sieve.name for sieve in chain if not sieve.only_with_reranker],
        "constraints": sorted({name for sieve in chain for name in sieve.constraints}),
        "weights": tables,
    }


def explain(resolver: Resolver, request: ExplainRequest) -> bytes:
    """Explain a text under the request's settings, which can name presets but never a file."""
    scheme, chain = resolver.scheme, list(resolver.sieves)
    if request.scheme not in (None, scheme.name):
        if request.scheme not in preset_names():
            raise unknown("scheme", request.scheme or "", {scheme.name, *preset_names()})
        scheme = load_scheme(request.scheme or "")
        chain = find_sieves(scheme.sieves)
    if request.algorithm != "default":
        if request.algorithm not in CHAINS:
            raise unknown("algorithm", request.algorithm, ("default", *CHAINS))
        chain = find_sieves([request.algorithm])
    names = [sieve.name for sieve in chain]
    for name in request.without:
        if name not in names:
            raise unknown("sieve", name, names)
    if request.weights:
        scheme = changed(scheme, {"weights": request.weights}, "weights")
    kept = [sieve for sieve in chain if sieve.name not in request.without]
    explanation = resolver._varied(scheme, kept, request.disable).explain(request.text)
    return json_line(explanation.to_dict() | {"id": request.id}).encode()
