"""The catalogue of factors: what each means, and what a linguist expects of its weight.

In the text files beside this one, `[it they]` names the tables that the next lines hold for.
`+ name: gloss` is a factor whose weight is never negative, `-` one that is never positive, and `?`
one that may go either way. A `*` in a name stands for any word, which fills the `*` of the gloss.
`order a b c` keeps each weight at least as high as the next. `& name: gloss` says something of the
anaphor alone, and has a weight only in a conjunction: `a & b` holds where both its factors do.
"""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from corefsieve.files import read_text

_FOLDER = Path(__file__).parent
_SIGNS = {"+": 1, "-": -1, "?": 0, "&": 0}
AND = " & "


@dataclass(slots=True)
class Catalogue:
    """The factors of one table."""

    entries: dict[str, tuple[int, str]] = field(default_factory=dict)  # sign and gloss
    orders: list[list[str]] = field(default_factory=list)
    circumstances: set[str] = field(default_factory=set)

    def find(self, factor: str) -> tuple[int, str] | None:
        if factor in self.entries:
            return self.entries[factor]
        if AND in factor:
            first, second = (self.find(part) for part in factor.split(AND, 1))
            if not (first and second) or factor.count(AND) > 1:
                return None
            more = second[1].removeprefix("For no antecedent: ")
            return 0, f"{first[1]}; and {more[0].lower()}{more[1:]}"
        for name, (sign, text) in self.entries.items():
            if name.endswith("*") and factor.startswith(name[:-1]):
                return sign, text.replace("*", factor[len(name) - 1 :].replace("-", " "))
        return None

    def sign(self, factor: str) -> int:
        return (self.find(factor) or (0, ""))[0]


def _lines(path: Path) -> list[str]:
    return [line for line in read_text(path).splitlines() if line and not line.startswith("#")]


@cache
def catalogues() -> dict[str, Catalogue]:
    """Return the catalogue of each built-in table."""
    found: dict[str, Catalogue] = {}
    for path in sorted(_FOLDER.glob("*.txt")):
        tables: list[Catalogue] = []
        for line in _lines(path):
            first, _, rest = line.partition(" ")
            if line.startswith("["):
                tables = [found.setdefault(name, Catalogue()) for name in line[1:-1].split()]
                continue
            for table in tables:
                if first == "order":
                    table.orders.append(rest.split())
                else:
                    name, _, text = rest.partition(": ")
                    table.entries[name] = _SIGNS[first], text
                    table.circumstances.update([name] * (first == "&"))
    return found


def gloss(table: str, factor: str) -> str:
    """Say in one line when a factor holds. It is empty for a plug-in's factor or a retired one."""
    return (catalogues().get(table, Catalogue()).find(factor) or (0, ""))[1]


def is_known(table: str, factor: str) -> bool:
    """Tell whether a factor is catalogued. A table that is not built in may be a plug-in's."""
    known = catalogues().get(table)
    return known is None or known.find(factor) is not None
