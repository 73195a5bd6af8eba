"""Named classes of words, which rules test and a scheme can extend.

Every file `data/words-*.txt` holds classes, as lines of `name: word word two_words`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache

from corefsieve.errors import unknown
from corefsieve.lexicon.tables import DATA, groups

Classes = Mapping[str, frozenset[str]]
# A variable of the context, so that threads can resolve with different schemes at once.
_extended: ContextVar[Classes | None] = ContextVar("extended word classes", default=None)
_made: dict[str, "WordClass"] = {}


@cache
def built_in() -> Classes:
    """Return the words of every class that ships, by its name."""
    classes: dict[str, frozenset[str]] = {}
    for path in sorted(DATA.glob("words-*.txt")):
        for name, words in groups(path.stem).items():
            if classes.setdefault(name, words) is not words:
                raise ValueError(f"{path.name} repeats the word class {name!r}")
    return classes


class WordClass(Set[str]):
    """The lower-case words of a class, with those that the scheme at work adds to it.

    Test it where it is needed: a set or a cached answer made from it misses the additions.
    """

    # Each class has its own, so that the test costs no call until a scheme adds words to it.
    __slots__ = ("__contains__", "_own", "name")
    _own: frozenset[str]
    name: str
    __contains__: Callable[[object], bool]  # type: ignore[assignment]

    def __new__(cls, name: str) -> "WordClass":
        if name not in built_in():
            raise unknown("word class", name, built_in())
        new = super().__new__(cls)
        new.name, new._own, new.__contains__ = name, built_in()[name], built_in()[name].__contains__
        return _made.setdefault(name, new)

    def __reduce__(self) -> tuple[type["WordClass"], tuple[str]]:
        return WordClass, (self.name,)

    def _has_now(self, word: object) -> bool:
        return word in self.words

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self.words))

    def __len__(self) -> int:
        return len(self.words)

    @property
    def words(self) -> frozenset[str]:
        """The words as they are now, for a rule that tests many at once."""
        classes = _extended.get()
        return classes.get(self.name, self._own) if classes else self._own

    @classmethod
    def _from_iterable(cls, words: Iterable[str]) -> frozenset[str]:  # type: ignore[override]
        return frozenset(words)


def extend(added: Mapping[str, Iterable[str]]) -> Classes | None:
    """Return the classes to which these words are added, or None if there are none to add."""
    return {name: WordClass(name)._own.union(map(str.lower, added[name])) for name in added} or None


@lru_cache(64)
def endings(words: frozenset[str]) -> tuple[str, ...]:
    """Return a class's `words` in order, as `str.endswith` takes them."""
    return tuple(sorted(words))


@contextmanager
def using(classes: Classes | None) -> Iterator[None]:
    """Make every `WordClass` answer from these classes."""
    for each in map(WordClass, classes or ()):
        each.__contains__ = each._has_now
    before = _extended.set(classes)
    try:
        yield
    finally:
        _extended.reset(before)
