"""How a story uses each form of a name: who says it, who answers to it, and in what company."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, combinations, pairwise

from corefsieve.document.mention import Mention, PersonName
from corefsieve.document.parsed import Document
from corefsieve.document.traits import FEMALE, GENDERS, MALE
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.grammar import NAME_PARTICLES
from corefsieve.lexicon.nouns import noun, title_gender
from corefsieve.lexicon.words import given_name_gender, is_common_word
from corefsieve.speech.attribution import Turn, between
from corefsieve.speech.names import (
    MY,
    USUAL_TAGS,
    has_article,
    is_address,
    is_given_name,
    is_native,
    is_someone,
    lone,
)
from corefsieve.speech.readings import read_descriptions, read_names, respelt
from corefsieve.speech.titles import share_titles
from corefsieve.speech.vocatives import is_called

_WITH_GIVEN_NAME, _FAMILIAR = WordClass("given-name-titles"), WordClass("familiar-titles")
_UNMARRIED, _BOYS = WordClass("unmarried-titles"), WordClass("boy-titles")
_LANDED = WordClass("landed-titles")
PARAGRAPH = 100  # words
SCENE = 400  # words, within which someone who was named is still present
FAR = 4000  # words: about a chapter
_REPLY = 60  # words of narration, after which a turn is no longer an answer
_SURE = 3  # votes of the "his" of "Tom shook his head", where the next sentence's "he" has one


@dataclass(slots=True, eq=False)
class Form:
    """One way of naming someone, such as "Miss Lee", "the doctor" or "my aunt"."""

    name: PersonName
    first: str = ""  # its given name
    surname: str = ""
    uses: list[Mention] = field(default_factory=list)
    told: int = 0  # uses by the narrator
    tags: int = 0  # uses as in "said Miss Lee"
    gender: int = 0
    votes: Counter[int] = field(default_factory=Counter)  # the genders of pronouns that follow it
    meets: Counter["Form"] = field(default_factory=Counter)  # signs that another is someone else
    calls: int = 0  # turns that address someone by it
    answers: Counter["Form"] = field(default_factory=Counter)  # who speaks next to those turns
    stands_for: Counter["Form"] = field(default_factory=Counter)  # whose turns it takes

    @property
    def takes_article(self) -> bool:
        return 2 * sum(map(has_article, self.uses)) > len(self.uses)

    @property
    def is_description(self) -> bool:
        return not (self.first or self.surname)

    @property
    def is_told(self) -> bool:
        return are_told([self])


def are_told(forms: Sequence[Form]) -> bool:
    """Tell whether the narrator calls someone so, and not only those who speak."""
    told, uses = sum(form.told for form in forms), sum(len(form.uses) for form in forms)
    return sum(form.tags for form in forms) >= USUAL_TAGS or told > max(1, uses / 6)


class Usage:
    """`of` gives each name of a person its form. `quoted` marks the tokens of speech."""

    def __init__(
        self, document: Document, mentions: Sequence[Mention], turns: Sequence[Turn]
    ) -> None:
        self.quoted = quoted = bytearray(len(document.tokens))
        for each in (quotation for turn in turns for quotation in turn.quotations):
            quoted[each.start : each.end] = b"\1" * (each.end - each.start)
        names = respelt(read_names(document, mentions))
        names |= read_descriptions(mentions, turns, quoted)
        share_titles(names)
        tags, forms = {turn.tag for turn in turns}, dict[PersonName, Form]()
        self.narrator = Form(lone("i"))
        for mention in mentions:
            if name := names.get(mention):
                form = forms.get(name) or forms.setdefault(name, Form(name))
            elif mention.family == "i" and not quoted[mention.start]:
                form = self.narrator
            else:
                continue
            form.uses.append(mention)
            form.told += not quoted[mention.start]
            form.tags += mention in tags
        groups = {name for name, form in forms.items() if _is_group(form, forms)}
        self.families = {name.last[:-1] for name in groups if name.title}  # with several daughters
        self.forms = {
            name: form
            for name, form in forms.items()
            if name not in groups and is_someone(name, form.uses, form.tags, document.tokens)
        }
        self.of = {mention: form for form in self.forms.values() for mention in form.uses}
        self.called = {m for m in self.of if quoted[m.start] and is_called(m, document)}
        self._count_pronouns(mentions)
        self._read_parts(document)
        self._count_company(mentions)
        self._count_answers(mentions, turns)
        self.namings = list(self._namings(mentions, document))
        self.own_name = next((f for f in self.forms.values() if self._is_own(f, document)), None)

    def speaker(self, mention: Mention | None) -> Form | None:
        if mention and mention.family == "i":
            return self.narrator
        return self.of.get(mention) if mention else None

    def _read_parts(self, document: Document) -> None:
        firsts = {n.given[0] for n in self.forms if n.given and not is_common_word(n.last)}
        surnames = _surnames(self.forms.values(), firsts)
        for name, form in self.forms.items():
            is_double = document.tokens[form.uses[0].head.index - 1].text == "-"
            given = name.given[:-1] if is_double and name.last in surnames else name.given
            is_office = is_address(name) and (name.suffix or form.takes_article)  # beside Mr. King
            if name.given or (name.last in surnames and not is_office):
                form.surname = name.last
                form.first = given[0] if given and given[0] not in (*NAME_PARTICLES, "st") else ""
            elif name.last in firsts or not (
                _is_byname(form) if is_native(name.last) else is_address(name)
            ):
                form.first = name.last
            form.gender = self._gender(form)

    def _is_own(self, form: Form, document: Document) -> bool:
        """Accepts a narrator's "Call me [Ann]" or "My name is [Ann]". Refuses it in speech."""
        start = form.uses[0].start
        words = [word.lower for word in document.tokens[max(start - 3, 0) : start]]
        is_told = words[-2:] == ["call", "me"] or words == ["my", "name", "is"]
        # Later in a story, it is the writer of a letter or a confession.
        is_early = start < max(SCENE, len(document.tokens) / 10)
        return is_told and is_early and not (self.quoted[start] or form.tags)

    def _namings(
        self, mentions: Sequence[Mention], document: Document
    ) -> Iterator[tuple[Form, Form]]:
        """Pair the name in "Her name was [Ann]" with the only woman who is named around it."""
        for mention, form in self.of.items():
            words = [word.lower for word in document.tokens[mention.start - 3 : mention.start]]
            if words == ["her", "name", "was"] and not self.quoted[mention.start]:
                near = between(mentions, mention.start - SCENE // 2, mention.start + SCENE // 2)
                others = {self.of[m] for m in near if m in self.of} - {form}
                women = [other for other in others if other.gender == FEMALE and other.name.title]
                if len(women) == 1 == sum(other.gender == FEMALE for other in others):
                    yield form, women[0]

    def _count_company(self, mentions: Sequence[Mention]) -> None:
        """Accepts: [Ann] sat by [Miss Lee]. Refuses: [Ann], [Miss Lee] to her pupils, sat."""
        sentences: dict[tuple[int, int], dict[Form, None]] = defaultdict(dict)
        heads = {mention.head: form for mention, form in self.of.items()}
        bynames = {name.last: form for name, form in self.forms.items() if _is_byname(form)}
        for mention in filter(self.of.__contains__, mentions):
            outer = mention.parent
            is_inside = outer in self.of and outer and outer.head is mention.head
            if mention.role not in ("apposition", "predicate") and not is_inside:
                sentences[mention.sentence, self.quoted[mention.start]][self.of[mention]] = None
            for word in mention.head.children:
                other = heads.get(word) or (
                    bynames.get(word.lower) if word.text.istitle() else None
                )
                if word.relation == "appos" and other:  # Tom, a Manxman
                    other.stands_for[self.of[mention]] += _SURE
                    self.of[mention].stands_for[other] += _SURE
        for company in sentences.values():
            for pair in combinations(company if len(company) < 8 else (), 2):
                _meet(*pair)

    def _count_answers(self, mentions: Sequence[Mention], turns: Sequence[Turn]) -> None:
        """Nobody answers or addresses themselves, and whoever is addressed speaks next or last."""
        speakers = [
            self.speaker(turn.tag)
            or (None if turn.tag and not turn.tag.family else self.speaker(turn.actor))
            for turn in turns
        ]
        pauses = (b.start - a.end >= _REPLY for a, b in pairwise(turns))
        talks = list(accumulate(pauses, initial=0))

        def speaker(at: int, step: int) -> Form | None:
            is_near = 0 <= at + step < len(turns) and talks[at + step] == talks[at]
            return speakers[at + step] if is_near else None

        for at, turn in enumerate(turns):
            own = self.speaker(turn.tag)
            if speaker(at, -1) and not turn.goes_on:
                _meet(own, self.speaker(turns[at - 1].tag))
            inside = (m for q in turn.quotations for m in between(mentions, q.start, q.end))
            named = [mention for mention in inside if mention in self.of]
            for form in dict.fromkeys(self.of[m] for m in named if m.role != "predicate"):
                _meet(own, None if form.name.given else form)  # people do give their full names
            before = speaker(at, -1) or speaker(at, -3)
            after = speaker(at, 1) or speaker(at, 3)
            others = [self.speaker(turn.told)] if turn.told else [before, after]
            for form in dict.fromkeys(self.of[m] for m in named if m in self.called):
                form.calls += 1
                for other in (each for each in others if each and each is not speakers[at]):
                    form.answers[other] += 1
                    other.stands_for[form] += 1
            for step in (-3, -2, -1, 1, 2, 3):
                if own and (neighbour := speaker(at, step)) and neighbour is not own:
                    own.stands_for[neighbour] += -1 if step % 2 else 1

    def _count_pronouns(self, mentions: Sequence[Mention]) -> None:
        beings = (m for m in mentions if m.traits.personhood >= 0.5 or m in self.of)
        outer = (m for m in beings if m.family != "i" or m.parent not in self.of)  # "my aunt"
        for mention, after in pairwise(m for m in outer if m.form != "title"):
            is_near = after.family in ("he", "she") and after.sentence - mention.sentence < 2
            is_same_voice = self.quoted[mention.start] == self.quoted[after.start]
            if is_near and is_same_voice and mention.role == "subject" and mention in self.of:
                is_own = after.form != "personal" and after.sentence == mention.sentence
                if has_article(mention):
                    votes = int(is_own)  # "the Cat" may be an "it", and a "she" someone else
                else:
                    votes = _SURE if is_own else after.role == "subject"
                self.of[mention].votes[after.traits.gender] += votes

    def _gender(self, form: Form) -> int:
        """A title outweighs pronouns, and those a list of names. A surname is in no such list."""
        name = form.name
        word = (*name.given, name.last)[0]
        usual = None
        if form.is_description and (entry := noun(word)):
            usual = entry.gender
        elif form.first and not form.takes_article:
            usual = given_name_gender(word)
        by_title = title_gender(name.title or ("" if name.given else word))
        if _is_byname(form) and word.endswith("man"):
            by_title = "female" if word.endswith("woman") else "male"
        short = self.forms.get(lone(word)) if name.given else None
        votes = form.votes + short.votes if short else form.votes
        if form.surname and not (form.first or name.title):
            # Beside a "Mr." it is mostly his, so it takes more to show that it is a woman's.
            has_mister = name._replace(title="mr") in self.forms
            is_woman = elected(votes, MALE, _SURE * (3 if has_mister else 1)) == FEMALE
            is_man = has_mister or elected(votes, 0) == MALE
            return FEMALE if is_woman else MALE * is_man
        return GENDERS.get(by_title or "") or elected(votes, GENDERS.get(usual or "", 0))


def _is_group(form: Form, forms: Container[PersonName]) -> bool:
    """Accepts: the Miss Lees; Messrs Lee. Refuses: Miss Jones."""
    name = form.name
    is_plural = name.last[-1] == "s" and name._replace(last=name.last[:-1]) in forms
    return (is_plural and form.takes_article) or name.title == "messrs"


def _is_byname(form: Form) -> bool:
    """Accepts: the Manxman. Refuses: Newman."""
    return form.name == lone(form.name.last) and is_native(form.name.last) and form.takes_article


def _meet(one: Form | None, other: Form | None) -> None:
    if one and other and one is not other:
        one.meets[other] += 1
        other.meets[one] += 1


def _surnames(forms: Iterable[Form], firsts: set[str]) -> set[str]:
    """Return the words that end a full name or follow a "Mr.", and hardly ever begin a name."""
    weight: Counter[str] = Counter()
    for form in forms:
        name, count = form.name, len(form.uses)
        is_either = any(name.title in each for each in (_WITH_GIVEN_NAME, _FAMILIAR, _BOYS))
        is_either |= name.title in _LANDED and name.last in firsts  # Prince Andrew
        is_girl = name.title in _UNMARRIED and is_given_name(name.last)
        is_girl &= given_name_gender(name.last) != "male"
        is_girl |= name.title == "mrs" and name.last in firsts  # or a wife, with her husband's name
        if name.title == MY or (title_gender(name.last) is not None and not name.title):
            continue
        if name.given or (name.title and not (is_either or is_girl)):
            weight[name.last] += count
        if name.given and (name.given[0] in firsts or is_given_name(name.given[0]) or count > 1):
            weight[name.given[0]] -= 10 * count
    return set(+weight)


def elected(votes: Counter[int], usual: int, doubt: int = _SURE) -> int:
    """Return the gender that clearly has most votes, or else the usual one."""
    ((gender, count),) = votes.most_common(1) or [(0, 0)]
    against = votes.total() - count + (doubt if usual else 0)
    return gender if count > max(1, 2 * against) else usual


def beside(uses: Iterable[Mention], forms: Iterable[Form], reach: int = SCENE) -> int:
    """Count the uses that have one of these forms in their scene."""
    starts = sorted(mention.start for form in forms for mention in form.uses)
    return sum(
        bisect_left(starts, use.start - reach) < bisect_left(starts, use.start + reach)
        for use in uses
    )


def shared_scenes(some: Sequence[Form], others: Sequence[Form]) -> int:
    """Count the uses of the less used forms that have one of the others in their scene."""
    fewer, more = sorted((some, others), key=lambda forms: sum(len(form.uses) for form in forms))
    return beside((use for form in fewer for use in form.uses), more)
