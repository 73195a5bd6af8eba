"""A novel's cast, worked out from all its names before anything is linked."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from corefsieve.document.mention import Mention, PersonName, by_index
from corefsieve.document.parsed import Document
from corefsieve.document.traits import FEMALE, GENDERS, MALE
from corefsieve.lexicon import WordClass
from corefsieve.mentions.names import short_title
from corefsieve.schemes.settings import CastMember
from corefsieve.speech.aliases import Aliases
from corefsieve.speech.attribution import Turn, between
from corefsieve.speech.characters import Character, plain_name
from corefsieve.speech.conventions import has_other_standing, may_bear, standing
from corefsieve.speech.given_names import nearer_bearers
from corefsieve.speech.names import USUAL_TAGS, has_deed, is_demonym, is_personal
from corefsieve.speech.namesakes import Namesakes, keep_company
from corefsieve.speech.titles import passing_namesakes
from corefsieve.speech.usage import FAR, SCENE, Form, Usage, elected

_ANYONE = WordClass("nouns-for-anyone")
_FEWEST_USES, _RARELY = 2, 3


class Cast:
    """`of` gives each name of a person its character. The `narrator` may have no name."""

    def __init__(
        self,
        document: Document,
        mentions: Sequence[Mention],
        turns: Sequence[Turn],
        given: Iterable[CastMember],
    ) -> None:
        self.of = _place_given(document, mentions, given)
        self.usage = usage = Usage(document, mentions, turns)
        self._owners = Namesakes(usage).owners
        Aliases(usage, self._owners).join()
        known = self._obey_given()
        self.narrator = self._owners[usage.narrator]
        self.narrator.forms.remove(usage.narrator)
        for character in filter(_counts, dict.fromkeys(self._owners.values())):
            votes = sum((form.votes for form in character.forms), Counter[int]())
            character.gender = character.gender or elected(votes, 0)
            for use in (use for form in character.forms for use in form.uses):
                self.of.setdefault(use, character)
        nearer = nearer_bearers(usage, self.of)
        self.of |= {m: who for m, who in nearer if usage.of[m] not in known}
        # A "Madam" in the user's list is still said to anyone.
        called = {use: self.of[use] for use in usage.called if use in self.of}
        self.addressed = {u: c for u, c in called.items() if c.is_told or not c.is_description}
        for use, character in self._shared_out(mentions):
            self.addressed[use] = character
            if usage.of[use] not in known:
                self.of[use] = character
        self.of |= {m: who for m, who in self._stand_ins(mentions) if usage.of[m] not in known}
        self.of |= {m: who for m, who in self._title_holders() if usage.of[m] not in known}
        for mention in filter(self.of.__contains__, mentions):
            self.of[mention].mentions.append(mention)
        self.outsiders = self._outsiders(mentions, document)

    def called(self, word: str, title: str = "") -> Character | None:
        form = self.usage.forms.get(PersonName(title, (), word))
        return self._owners[form] if form and self._owners[form].mentions else None

    def _outsiders(
        self, mentions: Sequence[Mention], document: Document
    ) -> dict[Mention, Character]:
        """Return those named in passing, who must not be taken for a character of that name."""
        names = {m: m.name for m in mentions if m.name and m not in self.of}
        found = passing_namesakes(names, document.tokens)
        found.update(mention for mention, name in names.items() if name.title == "st")
        found.update(m for m, name in names.items() if name.given and m in self.usage.of)
        forms = {form for mention, form in self.usage.of.items() if mention in self.of}
        firsts, surnames = {form.first for form in forms}, {form.surname for form in forms}
        others: dict[str, Character] = defaultdict(Character)
        return {
            m: others[m.key]
            for m in found
            if (*names[m].given, names[m].last)[0] in firsts or names[m].last in surnames
        }

    def _obey_given(self) -> dict[Form, Character]:
        """Give the user's characters the forms that they list, and those that go with them."""
        known = {}
        for form in self.usage.forms.values():
            placed = Counter(self.of[use] for use in form.uses if use in self.of)
            # One "little Tom" in the list does not say who every Tom is.
            if 2 * placed.total() >= len(form.uses):
                known[form] = placed.most_common(1)[0][0]
                known[form].add(form)
        for guessed in dict.fromkeys(self._owners[form] for form in known):
            heirs = Counter(
                known[form] for form in guessed.forms if form in known for _ in form.uses
            )
            rest = Character()
            for form in guessed.forms:
                able = (c for c in heirs if {c.gender, form.gender} != {MALE, FEMALE})
                heir = known.get(form)
                heir = heir or max(able, key=lambda c: (may_bear(form, c), heirs[c]), default=rest)
                self._owners[form] = heir
                if form not in known:
                    heir.add(form)
        return known

    def _shared_out(self, mentions: Sequence[Mention]) -> Iterator[tuple[Mention, Character]]:
        """Whoever is addressed as "Miss Lee", with the eldest away, is the sister who is there."""
        shared = {
            form
            for form in self.usage.forms.values()
            if standing(form.name.title) in ("man", "unmarried") and not form.first
        }
        last: dict[Character, int] = {}  # where the narrator last named each
        for mention in filter(self.usage.of.__contains__, mentions):
            form, owner = self.usage.of[mention], self.of.get(mention)
            if owner and not self.usage.quoted[mention.start]:
                last.pop(owner, 0)
                last[owner] = mention.start
            elif owner and mention in self.usage.called and form in shared:
                there = (c for c in islice(reversed(last), 8) if mention.start - last[c] < SCENE)
                kin = [c for c in there if may_bear(form, c) and not has_other_standing(form, c)]
                # Of brothers whom the narrator never calls "Mr.", it is the one last in view.
                is_open = form.gender == MALE and not form.is_told
                if kin and (is_open or owner not in kin) and kin[0].firsts:
                    yield mention, kin[0]

    def _stand_ins(self, mentions: Sequence[Mention]) -> Iterator[tuple[Mention, Character]]:
        """With its usual bearer away, "the doctor" is another doctor who has just been named."""
        holders: dict[str, Character] = {}  # the last speaker of each title
        last: dict[Character, int] = defaultdict(lambda: -SCENE)
        for mention in filter(self.usage.of.__contains__, mentions):
            form, owner = self.usage.of[mention], self.of.get(mention)
            if owner and not form.is_description:
                last[owner] = mention.start
                if form.tags:
                    holders[form.name.title] = owner
            elif owner and (holder := holders.get(title := short_title(form.name.last))):
                if title in owner.titles and last[owner] < mention.start - SCENE < last[holder]:
                    yield mention, holder

    def _title_holders(self) -> Iterator[tuple[Mention, Character]]:
        """Of two captains, "the captain" is the one whom this part of the book names."""
        bearers: dict[str, list[Form]] = defaultdict(list)
        for form in self.usage.forms.values():
            if form.is_told and not form.is_description and form.uses[0] in self.of:
                bearers[form.name.title].append(form)
        for office in self.usage.forms.values():
            if not (office.tags and self._owners[office].is_description) or office.name.title:
                continue
            holders = {self._owners[form] for form in bearers[short_title(office.name.last)]}
            if len(holders) < 2:
                continue
            free = {holder for holder in holders if not keep_company(office, holder)}
            uses = (use for holder in holders for form in holder.forms for use in form.uses)
            named = sorted(uses, key=by_index)
            for use in office.uses:
                around = between(named, use.start - FAR // 2, use.start + FAR // 2)
                there = {self._owners[self.usage.of[m]] for m in around}
                if len(there) == 1 and there <= free:
                    yield use, there.pop()


def _counts(character: Character) -> bool:
    """Refuses a "Madame" whom the narrator never calls so, and a Winthrop that does nothing."""
    forms, size = character.forms, character.size
    tags, told = sum(form.tags for form in forms), sum(form.told for form in forms)
    if character.is_given:
        return True
    usual = max(forms, key=lambda form: len(form.uses), default=None)
    if usual and is_demonym(usual.name):
        # "The Frenchman" mostly has a name as well, but "Fleming" is one.
        return tags >= USUAL_TAGS * (1 + usual.takes_article)
    if character.is_description:
        # A bare "Sir" that once follows a speech is more likely part of it.
        described = sum(form.tags for form in forms if form.takes_article)
        return tags >= USUAL_TAGS or told >= max(_FEWEST_USES - described, size / 3)
    deeds = sum(has_deed(use) for form in forms for use in form.uses)
    deeds += sum(form.calls for form in forms) if told else 0
    # Lists of given names hold Truth and Victoria too, so a rare name must show a sign of life.
    is_alive = size > _RARELY or deeds or any(form.calls for form in forms)
    is_name = any(name.title or (is_alive and is_personal(name)) for name in character.names)
    return bool(tags or (size >= _FEWEST_USES and (is_name or deeds > min(3, size / 6))))


def _place_given(
    document: Document, mentions: Sequence[Mention], given: Iterable[CastMember]
) -> dict[Mention, Character]:
    called: dict[str, Character] = {}
    for member in given:
        character = Character(GENDERS.get(member.gender or "", 0), is_given=True)
        called |= {plain_name(name): character for name in member.names}
    placed = {}
    for mention in mentions if called else ():
        if mention.kind in ("name", "nominal") and mention.form == "plain":
            start, end = document.tokens[mention.start].start, mention.head.end
            whole, key = plain_name(document.text[start:end]), plain_name(mention.key)
            is_definite = mention.kind == "name" or mention.definiteness == "definite"
            if found := called.get(whole) or (called.get(key) if is_definite else None):
                placed[mention] = found
    # In a long story "the girl" is many people. She is the listed one only near her other names.
    vague = {m for m in placed if m.kind == "nominal" and m.head.lemma in _ANYONE}
    named = defaultdict(list)
    for mention in (mention for mention in placed if mention not in vague):
        named[placed[mention]].append(mention)
    return {
        m: character
        for m, character in placed.items()
        if not named[character] or between(named[character], m.start - SCENE, m.start + SCENE)
    }
