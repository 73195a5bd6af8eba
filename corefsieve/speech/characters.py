"""One person of a story, and the forms by which the story names them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from corefsieve.document.mention import Mention, PersonName
from corefsieve.speech.usage import Form, are_told


@dataclass(slots=True, eq=False)
class Character:
    """Someone with a name, a description or just "I", and the mentions that say so."""

    gender: int = 0  # MALE, FEMALE or unknown
    forms: list[Form] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    is_given: bool = False  # by the user

    @property
    def names(self) -> list[PersonName]:
        return [form.name for form in self.forms]

    @property
    def titles(self) -> set[str]:
        return {form.name.title for form in self.forms}

    @property
    def size(self) -> int:
        return sum(len(form.uses) for form in self.forms)

    @property
    def is_told(self) -> bool:
        return are_told(self.forms)

    @property
    def is_description(self) -> bool:
        return all(form.is_description for form in self.forms)

    @property
    def firsts(self) -> set[str]:
        return {form.first for form in self.forms if form.first}

    @property
    def surnames(self) -> set[str]:
        return {form.surname for form in self.forms if form.surname}

    def add(self, form: Form) -> None:
        self.forms.append(form)
        self.gender = self.gender or form.gender

    def count(self, tallies: Iterable[Counter[Form]]) -> int:
        """Add up what these tallies hold under any of this character's forms."""
        return sum(tally[form] for tally in tallies for form in self.forms)


def plain_name(words: str) -> str:
    """Return the form in which a cast's names are compared: "the Mad Hatter's" is "mad hatter"."""
    spelt = words.lower().replace(".", " ").replace("’", "'").replace("_", " ").split()
    return " ".join(spelt[spelt[:1] == ["the"] :]).removesuffix("'s").strip()
