"""What a person has said about one document. Ranges count characters, end exclusive."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Self

from corefsieve.discourse.given import Pair
from corefsieve.document.offsets import Range
from corefsieve.formats.records import offsets


@dataclass(frozen=True, slots=True)
class Corrections:
    """Each change returns a new value, so that undoing is going back to an old one."""

    groups: Mapping[Range, int] = field(default_factory=dict)  # fixed mentions, by entity
    bans: frozenset[Pair] = frozenset()
    removed: frozenset[Range] = frozenset()
    types: Mapping[Range, str] = field(default_factory=dict)
    openers: frozenset[Range] = frozenset()  # mentions that begin an entity
    settled: bool = False  # the groups are the whole answer, and the resolver has no say
    done: bool = False

    def entities(self) -> list[list[Range]]:
        members: dict[int, list[Range]] = {}
        for span in sorted(self.groups):
            members.setdefault(self.groups[span], []).append(span)
        return list(members.values())

    def links(self) -> Iterator[Pair]:
        return (pair for spans in self.entities() for pair in pairwise(spans))

    def joined(self, spans: Iterable[Range]) -> Self:
        """Make one entity of these mentions and of those fixed to them. It ends bans among them."""
        spans, fresh = list(spans), max(self.groups.values(), default=0) + 1
        old = {self.groups.get(span) for span in spans}
        inside = {*spans, *(span for span, group in self.groups.items() if group in old)}
        return replace(
            self,
            groups={**self.groups, **dict.fromkeys(inside, fresh)},
            bans=frozenset(pair for pair in self.bans if not inside.issuperset(pair)),
            removed=self.removed - inside,
            openers=self.openers - inside if spans[1:] else self.openers,
        )

    def parted(self, leaving: Sequence[Range], staying: Sequence[Range]) -> Self:
        """Take mentions out of their entity, as one entity that may not go back."""
        groups = {span: group for span, group in self.groups.items() if span not in leaving}
        rest = replace(self, groups=groups).joined(leaving)
        return rest.banned(leaving[0], staying[0]) if staying else rest

    def banned(self, one: Range, other: Range) -> Self:
        pair = min(one, other), max(one, other)
        return replace(self, bans=self.bans | {pair}, removed=self.removed.difference(pair))

    def opened(self, span: Range) -> Self:
        return replace(self, openers=self.openers | {span})

    def without(self, span: Range) -> Self:
        """Delete a mention. Its bans pass to one that was fixed to it."""
        mates = (s for s, group in self.groups.items() if group == self.groups.get(span))
        heir = next((mate for mate in mates if mate != span), None)
        return self.resized(span, heir) if heir else self._dropped(span)

    def resized(self, old: Range, new: Range) -> Self:
        changed = self.joined([old, new])
        for pair in (pair for pair in changed.bans if old in pair):
            changed = changed.banned(new, pair[pair[0] == old])
        if old in self.openers:
            changed = changed.opened(new)
        if old in self.types:
            changed = changed.typed([new], self.types[old])
        return changed._dropped(old)

    def typed(self, spans: Sequence[Range], name: str) -> Self:
        others = {span: each for span, each in self.types.items() if span not in spans}
        return replace(self, types={**others, spans[0]: name})

    def _dropped(self, span: Range) -> Self:
        return replace(
            self,
            groups={each: group for each, group in self.groups.items() if each != span},
            bans=frozenset(pair for pair in self.bans if span not in pair),
            types={each: name for each, name in self.types.items() if each != span},
            removed=self.removed | {span},
            openers=self.openers - {span},
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "done": self.done, "settled": self.settled, "fixed": self.entities(),
            "bans": sorted(self.bans), "removed": sorted(self.removed),
            "types": sorted(self.types.items()), "openers": sorted(self.openers),
        }  # fmt: skip

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> Self:
        return cls(
            {offsets(span): n for n, spans in enumerate(stored["fixed"]) for span in spans},
            frozenset((offsets(one), offsets(other)) for one, other in stored["bans"]),
            frozenset(map(offsets, stored["removed"])),
            {offsets(span): str(name) for span, name in stored["types"]},
            frozenset(map(offsets, stored["openers"])),
            bool(stored["settled"]),
            bool(stored["done"]),
        )
