"""Which rows of a cast may be no one person: several people, an animal, or a second name."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence

from corefsieve.document.mention import Mention, PersonName
from corefsieve.document.parsed import Document, Token
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.nouns import noun
from corefsieve.mentions.names import names_a_role, short_title
from corefsieve.speech.names import MY, USUAL_TAGS, is_address, is_demonym, is_native, lone
from corefsieve.speech.vocatives import is_called
from corefsieve.views.phrases import Phrase

_NAMING = WordClass("naming-verbs")
_MOSTLY = 0.8
_FABLE = 1 / 3  # of all uses of names: so many with "the", and that is how the story names people


class Doubts:
    """Each row is given as the uses of its names."""

    def __init__(
        self,
        rows: Sequence[Sequence[Phrase]],
        names: Mapping[Mention, PersonName],
        document: Document,
        quoted: Container[int],
        speakers: Container[Mention | None],
    ) -> None:
        self._names, self._document = names, document
        self._quoted, self._speakers = quoted, speakers
        uses = [use for row in rows for use in row]
        styled = sum(bool(use.article) and not use.words.islower() for use in uses)
        self._is_fable = styled > _FABLE * len(uses)
        self._bearers: dict[str, list[Sequence[Phrase]]] = defaultdict(list)
        for row in rows:
            fuller = (name for name in map(self._name, row) if name.title or name.given)
            for word in {word for name in fuller for word in (name.title, name.last)}:
                self._bearers[word].append(row)

    def _name(self, use: Phrase) -> PersonName:
        return self._names.get(use.mention) or lone(use.mention.head.lower)

    def is_shared(self, row: Sequence[Phrase]) -> bool:
        """Accepts "the Queen", beside a Red Queen and Queen Alice. Refuses the only queen."""
        names = Counter(self._name(use) for use in row if not _is_mine(use))
        for name, count in names.most_common(1):
            others = [each for each in self._bearers[short_title(name.last)] if each is not row]
            if name == lone(name.last) and count > _MOSTLY * len(row) and len(others) > 1:
                is_named = any(each.given for each in names)
                return not is_named and 2 * sum(map(len, others)) > len(row)
        return False

    def is_doubtful(self, row: Sequence[Phrase]) -> bool:
        speeches = sum(use.mention in self._speakers for use in row)
        is_nameless = all(self._is_nameless(use, speeches) for use in row)
        return is_nameless or self._is_only_said(row) or self._is_animal(row, speeches)

    def _is_nameless(self, use: Phrase, speeches: int) -> bool:
        """Accepts: the captain; the Welshman; Mom. Refuses: my aunt; in a fable, the Hatter."""
        name = self._name(use)
        if _is_mine(use) or name.suffix:
            return False
        if use.mention.head.text.islower():
            return True
        if not use.article:
            return is_address(name) and not is_demonym(name)
        if is_native(use.words.lower()):
            return True
        return not self._is_fable and (speeches < USUAL_TAGS or names_a_role(use.words.lower()))

    def _is_only_said(self, row: Sequence[Phrase]) -> bool:
        """Whoever is spoken to is there, so the narrator has some other name for them."""
        said = [use.mention for use in row if use.start in self._quoted]
        calls = sum(is_called(mention, self._document) for mention in said)
        return calls >= max(2, 4 * (len(row) - len(said)), len(row) / 3)

    def _is_animal(self, row: Sequence[Phrase], speeches: int) -> bool:
        """Accepts: his horse [Bess]; [Jip], the dog. Refuses either of one who speaks."""
        tokens = self._document.tokens
        if 20 * speeches > len(row) or any(self._name(use).title for use in row):
            return False
        kinds = (_kind_before(use.start, tokens) or _kind_after(use.end, tokens) for use in row)
        senses = [entry for kind in kinds if kind and (entry := noun(kind.lemma))]
        animals = sum(each.type == "animal" and each.personhood < 0.2 for each in senses)
        return animals > sum(each.type == "person" for each in senses)


def _is_mine(use: Phrase) -> bool:
    return use.text.lower().startswith(f"{MY} ")


def _kind_before(start: int, tokens: list[Token]) -> Token | None:
    """Accepts: his [horse] Bess; a [dog] called Jip."""
    word = tokens[start - 1]
    word = tokens[start - 2] if word.tag == "VBN" and word.lemma in _NAMING else word
    is_close = word.sentence == tokens[start].sentence and word.text.islower()
    return word if is_close and word.tag == "NN" and word.child("poss", "det") else None


def _kind_after(end: int, tokens: list[Token]) -> Token | None:
    """Accepts: Jip, her [dog]."""
    kind = tokens[end - 1].child("appos")
    return kind if kind and kind.tag == "NN" and kind.child("poss", "det") else None
