"""Rule-based coreference resolution for English.

Names load on first use, so that scoring never imports spaCy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from corefsieve.version import __version__ as __version__

if TYPE_CHECKING:
    from corefsieve.document.resolution import Candidate as Candidate
    from corefsieve.document.tokenised import from_tokens as from_tokens
    from corefsieve.errors import CorefsieveError as CorefsieveError
    from corefsieve.errors import InputError as InputError
    from corefsieve.errors import ModelError as ModelError
    from corefsieve.errors import SettingError as SettingError
    from corefsieve.formats.ptb import from_trees as from_trees
    from corefsieve.learning.adaptation import adapt as adapt
    from corefsieve.learning.training import train as train
    from corefsieve.linking import link as link
    from corefsieve.questions import rewrite_question as rewrite_question
    from corefsieve.reading import read as read
    from corefsieve.resolver import Resolver as Resolver
    from corefsieve.resolver import explain as explain
    from corefsieve.resolver import resolve as resolve
    from corefsieve.result import Result as Result
    from corefsieve.sieves.base import Sieve as Sieve
    from corefsieve.sieves.c_command import binding_domain as binding_domain
    from corefsieve.sieves.c_command import c_commands as c_commands
    from corefsieve.sieves.weighing import WeighingSieve as WeighingSieve
    from corefsieve.sources import Prose as Prose
    from corefsieve.sources import conversation as conversation
    from corefsieve.views.explain.explanation import Explanation as Explanation
    from corefsieve.views.rewrite.edits import Rewriting as Rewriting

_HOMES = {
    **dict.fromkeys(("CorefsieveError", "InputError", "ModelError", "SettingError"), "errors"),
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


__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'corefsieve' has no attribute '{name}'")
    return getattr(import_module(f"corefsieve.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
