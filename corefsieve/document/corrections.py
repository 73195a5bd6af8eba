"""What the caller knows better than the rules."""

from collections.abc import Iterable
from typing import NamedTuple

from corefsieve.document.offsets import Range

Pair = tuple[Range, Range]


class Corrections(NamedTuple):
    """Ranges count characters, end exclusive."""

    mentions: Iterable[Range] | None = None  # all of them, so that none is sought
    add: Iterable[Range] = ()  # always reported
    remove: Iterable[Range] = ()  # never reported
    must_link: Iterable[Pair] = ()
    cannot_link: Iterable[Pair] = ()


NO_CORRECTIONS = Corrections()
