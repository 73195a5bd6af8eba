"""The sieves of a user's Python file. Each is pickled with the file's code, for fresh workers."""

import copyreg
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from traceback import walk_tb
from types import ModuleType
from typing import Any

from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate
from corefsieve.errors import SettingError
from corefsieve.files import read_bytes
from corefsieve.schemes import Scheme, load_scheme
from corefsieve.schemes.loading import changed
from corefsieve.sieves.base import LENT, Sieve

EVERY = "plug-in"  # in a chain, it stands for all the sieves of the file


def chain_with(path: Path, names: str | None, scheme: str | Scheme) -> list[str | Sieve]:
    """Return the named chain with the file's sieves in it, or else those before the scheme's."""
    own = _load(str(path), read_bytes(path))
    if names is None:
        usual = load_scheme(scheme).sieves
        wanted = [*(name for name in own if name not in usual), *usual]
    else:
        wanted = [name.strip() for name in names.split(",")]
    chain: list[str | Sieve] = []
    for name in wanted:
        chain += own.values() if name.lower() == EVERY else [own.get(name, name)]
    return chain


@contextmanager
def plugged_in(path: Path | None) -> Iterator[None]:
    """Let schemes name the file's sieves meanwhile, for work that makes many resolvers."""
    before = LENT.set(_load(str(path), read_bytes(Path(path))) if path else {})
    try:
        yield
    finally:
        LENT.reset(before)


def with_plug_ins(scheme: Scheme) -> Scheme:
    """Put the sieves that are `plugged_in` before the scheme's own, unless it names them."""
    new = [name for name in LENT.get() if name not in scheme.sieves]
    return changed(scheme, {"sieves": [*new, *scheme.sieves]}) if new else scheme


@cache
def _load(path: str, code: bytes) -> dict[str, Sieve]:
    module = ModuleType(f"plug_in_{sha256(code).hexdigest()[:12]}")
    module.__file__ = path
    sys.modules[module.__name__] = module  # a dataclass looks its module up
    sieves = {}
    with _blamed(path):
        exec(compile(code, path, "exec"), vars(module))
        for kind in list(vars(module).values()):
            if isinstance(kind, type) and issubclass(kind, Sieve):
                if kind.__module__ == module.__name__ and hasattr(kind, "name"):
                    sieves[kind.name] = _watched(kind(), path)
                    copyreg.pickle(kind, lambda sieve: (_sieve, (path, code, sieve.name)))
    if not sieves:
        raise SettingError(f"{path}: defines no subclass of corefsieve.Sieve that has a name")
    return sieves


def _sieve(path: str, code: bytes, name: str) -> Sieve:
    return _load(path, code)[name]


def _watched(sieve: Sieve, path: str) -> Sieve:
    """Make a fault in the sieve's code a message that names its line."""

    def lazily(kind: type, method: Callable[..., Any], *arguments: Any) -> Iterator[Any]:
        with _blamed(path):
            for each in method(*arguments) or ():
                if not isinstance(each, kind):
                    found = type(each).__name__
                    raise TypeError(f"{method.__name__} gave a {found}, not a {kind.__name__}")
                yield each

    rank = partial(lazily, Candidate, sieve.rank)
    vars(sieve).update(
        anaphors=partial(lazily, Mention, sieve.anaphors),
        candidates=partial(lazily, Mention, sieve.candidates),
        rank=lambda *arguments: list(rank(*arguments)),
    )
    return sieve


@contextmanager
def _blamed(path: str) -> Iterator[None]:
    try:
        yield
    except SettingError:
        raise
    except (Exception, SystemExit) as error:  # it is the user's code, and may fail in any way
        lines = [n for frame, n in walk_tb(error.__traceback__) if frame.f_code.co_filename == path]
        place = f"{path}, line {lines[-1]}" if lines else path
        raise SettingError(f"{place}: {type(error).__name__}: {error}") from None
