"""Rule-based coreference resolution for English.

Names load on first use, so that scoring never imports spaCy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from corefsieve.version import __version__ as __version__

if TYPE_CHECKING:
    from corefsieve.document.resolution import Candidate
    from corefsieve.document.tokenised import from_tokens
    from corefsieve.errors import CorefsieveError, InputError, ModelError, SettingError
    from corefsieve.formats.ptb import from_trees
    from corefsieve.learning.adaptation import adapt
    from corefsieve.learning.training import train
    from corefsieve.linking import link
    from corefsieve.questions import rewrite_question
    from corefsieve.reading import read
    from corefsieve.resolver import Resolver, explain, resolve
    from corefsieve.result import Result
    from corefsieve.sieves.base import Sieve
    from corefsieve.sieves.c_command import binding_domain, c_commands
    from corefsieve.sieves.weighing import WeighingSieve
    from corefsieve.sources import Prose, conversation
    from corefsieve.views.explain.explanation import Explanation
    from corefsieve.views.rewrite.edits import Rewriting


__all__ = [
    "Candidate",
    "CorefsieveError",
    "Explanation",
    "InputError",
    "ModelError",
    "Prose",
    "Resolver",
    "Result",
    "Rewriting",
    "SettingError",
    "Sieve",
    "WeighingSieve",
    "adapt",
    "binding_domain",
    "c_commands",
    "conversation",
    "explain",
    "from_tokens",
    "from_trees",
    "link",
    "read",
    "resolve",
    "rewrite_question",
    "train",
]

_HOMES = {
    "Prose": "sources",
    "conversation": "sources",
    "read": "reading",
    "rewrite_question": "questions",
    "Resolver": "resolver",
    "resolve": "resolver",
    "Result": "result",
    "Rewriting": "views.rewrite.edits",
    "from_tokens": "document.tokenised",
    "from_trees": "formats.ptb",
    "adapt": "learning.adaptation",
    "train": "learning.training",
    "explain": "resolver",
    "Explanation": "views.explain.explanation",
    "link": "linking",
    "Candidate": "document.resolution",
    "WeighingSieve": "sieves.weighing",
    "Sieve": "sieves.base",
    "binding_domain": "sieves.c_command",
    "c_commands": "sieves.c_command",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'corefsieve' has no attribute '{name}'")
    return getattr(import_module(f"corefsieve.{_HOMES.get(name, 'errors')}"), name)


def __dir__() -> list[str]:
    return __all__
