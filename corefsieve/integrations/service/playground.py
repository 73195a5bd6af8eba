"""The resolver with the settings that the playground asks for."""

from corefsieve.chains import find_sieves
from corefsieve.classics import CHAINS
from corefsieve.errors import unknown
from corefsieve.integrations.service.messages import ExplainRequest
from corefsieve.resolver import Resolver
from corefsieve.schemes import load_scheme
from corefsieve.schemes.loading import changed, preset_names


def varied(resolver: Resolver, request: ExplainRequest) -> Resolver:
    """Take the request's settings, which can name presets but never a file."""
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
    return resolver._varied(scheme, kept, request.disable)
