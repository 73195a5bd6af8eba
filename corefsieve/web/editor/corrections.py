"""What a person has said about one document. Ranges count characters, end exclusive."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Self

from corefsieve.document.corrections import Pair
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
    before: "Corrections | None" = None  # what stood until they were settled, for reopening
    # What the resolver takes each range for. It is not told of new edges, so they move no link.
    stand_ins: Mapping[Range, Range] = field(default_factory=dict)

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
        moved = self.moved(lambda each: heir if each == span else each)
        return replace(moved, removed=moved.removed | {span})

    def resized(self, old: Range, new: Range) -> Self:
        """The two ranges trade places, so that no two ever have one stand-in."""
        traded = {old: new, new: old}
        stand_ins = {span: self.stand_ins.get(other, other) for span, other in traded.items()}
        moved = self.joined([old]).moved(lambda span: traded.get(span, span))
        return replace(moved, stand_ins={**self.stand_ins, **stand_ins})

    def vacated(self) -> set[Range]:
        """Return the ranges that a mention has moved away from."""
        return self.stand_ins.keys() - self.groups.keys()

    def moved(self, place: Callable[[Range], Range | None]) -> Self:
        """Say the same of each range in its new place, and nothing of one that has none."""
        bans = ((place(one), place(other)) for one, other in self.bans)
        return replace(
            self,
            groups={new: group for span, group in self.groups.items() if (new := place(span))},
            bans=frozenset((min(a, b), max(a, b)) for a, b in bans if a and b and a != b),
            removed=frozenset(filter(None, map(place, self.removed))),
            types={new: name for span, name in self.types.items() if (new := place(span))},
            openers=frozenset(filter(None, map(place, self.openers))),
        )

    def typed(self, spans: Sequence[Range], name: str) -> Self:
        others = {span: each for span, each in self.types.items() if span not in spans}
        return replace(self, types={**others, spans[0]: name})

    def to_dict(self) -> dict[str, Any]:
        return {
            "done": self.done, "settled": self.settled, "fixed": self.entities(),
            "bans": sorted(self.bans), "removed": sorted(self.removed),
            "types": sorted(self.types.items()), "openers": sorted(self.openers),
            "before": self.before and self.before.to_dict(),
            "stand_ins": sorted(self.stand_ins.items()),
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
            cls.from_dict(stored["before"]) if stored.get("before") else None,
            {offsets(span): offsets(other) for span, other in stored.get("stand_ins", ())},
        )
