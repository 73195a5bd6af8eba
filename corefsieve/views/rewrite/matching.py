"""Which entities a caller means by the names in the options `only` and `names`."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from corefsieve.document.mention import Mention
from corefsieve.errors import NameWarning
from corefsieve.views.naming import cluster_name
from corefsieve.views.phrases import spell
from corefsieve.views.rewrite.names import Names


def key_of(entity: str | int) -> str | int:
    if isinstance(entity, int):
        return entity
    return " ".join(entity.casefold().replace("’", "'").split())


class Matcher:
    """Looks up a document's clusters by id, by any name or description, or by part of a name."""

    def __init__(self, names: Names, threshold: float) -> None:
        self._names, self._threshold = names, threshold
        self._clusters = names.resolution.clusters

    def clusters_called(self, key: str | int) -> list[int]:
        return [key] if isinstance(key, int) else self._by_name.get(key) or self._holding(key)

    def doubts(self, entities: Iterable[str | int]) -> Iterator[NameWarning]:
        """Describe each of these that matches nothing, or more than one entity."""
        for key, entity in {key_of(entity): entity for entity in entities}.items():
            if isinstance(key, int):
                if not 0 <= key < len(self._clusters):
                    yield NameWarning(entity)
            elif not self.clusters_called(key):
                if not self._is_outside_clusters(key):
                    yield NameWarning(entity)
            else:
                numbers = sorted({*self.clusters_called(key), *self._holding(key)})
                titles = [cluster_name(self._clusters[n], self._names.document) for n in numbers]
                fits = {key_of(title): title for title in titles}
                # An entity's full name cannot be made more exact.
                if len(fits) > 1 and key not in fits:
                    yield NameWarning(entity, tuple(fits.values()))

    def _is_outside_clusters(self, key: str) -> bool:
        """A speaker's label, or a name that is used once, is no slip of the caller's."""
        sentences = self._names.document.sentences
        return any(key in (key_of(s.speaker), key_of(s.addressee)) for s in sentences) or any(
            key in self._forms(mention) or self._holds(mention, key)
            for mention in self._names.resolution.mentions
            if mention not in self._names.cluster_of
        )

    def _holding(self, part: str) -> list[int]:
        return [n for n, cluster in enumerate(self._clusters) if self._holds(cluster[0], part)]

    def _holds(self, mention: Mention, part: str) -> bool:
        """Tell whether an entity has these words in a proper name: "Marlow", "Edith Marlow"."""
        return any(
            phrase.proper and not phrase.parts and f" {part} " in f" {key_of(phrase.words)} "
            for phrase in self._names.phrases(mention).values()
        )

    def _forms(self, mention: Mention) -> set[str | int]:
        document = self._names.document
        return {
            key_of(form)
            for phrase in self._names.phrases(mention).values()
            for form in (phrase.text, phrase.words, spell(document, phrase.start, phrase.end))
        }

    @cached_property
    def _by_name(self) -> dict[str | int, list[int]]:
        found: dict[str | int, list[int]] = {}
        for number, cluster in enumerate(self._clusters):
            title = cluster_name(cluster, self._names.document)
            written = self._names.of_cluster(number, self._threshold, {})
            for key in {key_of(title), key_of(written), *self._forms(cluster[0])}:
                found.setdefault(key, []).append(number)
        return found
