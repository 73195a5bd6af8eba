"""Who speaks each turn of a novel, judged over a whole conversation at once.

Each turn gives points to the characters who are present: for its tag, for its paragraph's actor,
for being addressed. The speakers are the sequence with the most points, counting those for taking
turns.
"""

from bisect import bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby
from math import exp, log

from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Document
from corefsieve.document.traits import FEMALE, MALE, SINGULAR
from corefsieve.lexicon import WordClass, noun
from corefsieve.speech.attribution import Turn, between
from corefsieve.speech.cast import Cast
from corefsieve.speech.characters import Character
from corefsieve.speech.conventions import standing, standings
from corefsieve.speech.vocatives import is_called

_ELDERS, _RENAMING = WordClass("elder-kin"), WordClass("nouns-for-anyone")
_PARENTS, _SPOUSES = WordClass("parent-nouns"), WordClass("spouse-nouns")
_SIBLINGS = WordClass("sibling-nouns")
_BACK = ("other", "latter", "former")
_MOST_PRESENT = 6
_ROUND = 6  # turns, within which those who are tagged take part
_FADING = 600  # words over which a character's presence falls to about a third
_PAUSE = 150  # words of narration that end a conversation
# In log odds.
POINTS = {
    "presence": 0.9,  # for each unit of the log of how lately and often they were named
    "after": 0.6,  # what being named just after the turn adds to that
    "actor": 3.5,  # they act in the turn's paragraph
    "lead_in": 1.2,  # they act last in the paragraph before
    "model": 6.5,  # times a re-ranker's probability that they are the tag, or else the actor
    "in_focus": 2.0,  # they are the last subject with the gender of the "he" or "she"
    "talking": 1.0,  # a turn nearby is tagged as theirs
    "no_gender": -1.0,  # the tag has one, and theirs is unknown
    "addresses": -6.0,  # the turn calls them by name
    "names": -3.0,  # the turn speaks of them
    "was_addressed": 2.5,  # the turn before called them
    "is_answered": 2.0,  # the turn after calls them
    "calls_parent": -4.0,  # the turn calls "mother", and they could be one
    "parent_called": 2.0,  # a turn beside it does
    "reacts": -1.0,  # they act first in the paragraph after
    "unheard": -0.5,  # no tag in the story names them
    "other_gender": -7.0,  # than the tag's
    "actor_gender": -3.0,  # not that of the paragraph's "he" or "she"
    "narrator": -8.0,  # they are the narrator, and the tag is not "I"
    "elder": 1.5,  # their title suits "her mother" or "the girl"
    "stranger": -1.5,  # such a description is of someone with no name
    "twice": -3.0,  # they spoke the turn before
    "twice_tagged": 1.0,  # and this one has a "he said"
    "goes_on": 4.0,  # and the tag says "added"
    "alternates": 2.0,  # they spoke the turn before that
}
Scores = dict[Character, float]
Chances = Mapping[Mention, Mapping[Mention, float]]  # of each mention's antecedents, in text order


class Scenes:
    """Sets the speaker and addressee of each turn, and `identities`: whom a tag stands for."""

    def __init__(
        self,
        document: Document,
        mentions: Sequence[Mention],
        turns: Sequence[Turn],
        cast: Cast,
        chances: Chances,
    ) -> None:
        self._document, self._mentions, self._turns, self._cast = document, mentions, turns, cast
        self._quoted = cast.usage.quoted
        self._described: dict[str, Character] = {}
        self.identities: dict[Mention, Mention] = {}
        self.narrator, own = cast.narrator, cast.usage.narrator.uses
        if own and self.narrator.mentions:
            self.identities[own[0]] = self.narrator.mentions[0]
        else:
            self.narrator = Character(mentions=own)
        self._called: list[list[Character]] = []
        self._parents: list[Mention | None] = []  # the "mother" or "papa" that each turn calls
        self._named: list[set[Character]] = []
        for turn in turns:
            inside = [m for q in turn.quotations for m in between(mentions, q.start, q.end)]
            called = [cast.addressed[m] for m in inside if m in cast.addressed]
            self._called.append(called)
            kin = (m for m in inside if m.head.lower in _PARENTS and m not in cast.of)
            self._parents.append(next((m for m in kin if is_called(m, document)), None))
            self._named.append(
                {
                    cast.of[m] for m in inside if m in cast.of and m not in cast.usage.called
                }.difference(called)
            )
        self._tagged = [self._sure_speaker(turn.tag) for turn in turns]
        self._heard = {*self._tagged}
        self._strangers = {
            mention: self._described[mention.key]
            for mention in mentions
            if mention.kind == "nominal" and mention.definiteness == "definite"
            if mention.traits.personhood >= 0.5 and mention.traits.number == SINGULAR
            if mention.key in self._described and self._described[mention.key].mentions[1:]
        }
        self._kin_of = dict(self._whose_kin())
        relatives = dict(self._relatives())
        self._ties = {(self._kin_of[mention], each) for mention, each in relatives.items()}
        self._strangers.update(relatives)
        self._beliefs = self._follow(chances)
        # The number of each turn's conversation.
        self._talks = list(accumulate(not (at and self._follows(at)) for at in range(len(turns))))
        options = list(self._scores())
        for _, group in groupby(range(len(turns)), self._talks.__getitem__):
            self._assign(places := list(group), self._best(options, places))

    def _known(self, mention: Mention | None) -> Character | None:
        if mention is None:
            return None
        if mention.family == "i":
            return self.narrator if self.narrator.mentions else None
        return self._cast.of.get(mention)

    def _implied(self, mention: Mention) -> Character | None:
        return self._known(mention) or self._strangers.get(mention)

    def _named_in(self, tag: Mention | None) -> Character | None:
        """Accepts: said the voice of [Tom]; said [Tom] stiffly. Refuses: said [Tom]'s mother."""
        if tag is None or (tag.traits.personhood > 0.7 and not tag.name and tag.anchor is tag.head):
            return None
        words = self._document.tokens[tag.start : min(tag.end, tag.start + 7)]
        named = (self._cast.called(word.lower) for word in words if word.text[0].isupper())
        inner = (
            self._cast.of.get(m) for m in between(self._mentions, tag.start, words[-1].index + 1)
        )
        return next(filter(None, (*inner, *named)), None)

    def _sure_speaker(self, tag: Mention | None) -> Character | None:
        """Accepts: said [Tom]; said [the porter]. Refuses: said [he]; said [the girl]."""
        if not tag or (known := self._known(tag) or self._named_in(tag)):
            return known if tag else None
        is_own = not (
            tag.family
            or _points_back(tag)
            or tag.head.lemma in _ELDERS
            or tag.head.lemma in _RENAMING
        )
        return self._stranger(tag) if is_own or not tag.traits.number & SINGULAR else None

    def _stranger(self, description: Mention) -> Character:
        """Someone who has only a description is the same wherever it is the same."""
        character = self._described.setdefault(description.key, Character(_gender(description)))
        insort(character.mentions, description, key=lambda mention: mention.start)
        return character

    def _follow(self, chances: Chances) -> dict[Mention, Scores]:
        """Return how likely a re-ranker finds each character, along its chains of antecedents."""
        beliefs: dict[Mention, Scores] = {m: {who: 1.0} for m, who in self._cast.of.items()}
        for mention in (each for each in chances if each not in self._cast.of):
            belief: Scores = defaultdict(float)
            for earlier, chance in chances[mention].items():
                for character, share in beliefs.get(earlier, {}).items():
                    belief[character] += chance * share
            beliefs[mention] = {who: share for who, share in belief.items() if share > 0.01}
        return beliefs

    def _whose_kin(self) -> Iterator[tuple[Mention, Character]]:
        """Give the narrator's "her mother" to the woman who was last named."""
        last: dict[int, Character] = {}  # of each gender
        for mention in (each for each in self._mentions if not self._quoted[each.start]):
            if character := self._cast.of.get(mention):
                last[character.gender] = character
            elif any(mention.head.lower in words for words in (_PARENTS, _SPOUSES, _SIBLINGS)):
                for own in between(self._mentions, mention.start, mention.head.index)[1:2]:
                    if owner := self._known(own) or last.get(_gender(own)):
                        yield mention, owner

    def _relatives(self) -> Iterator[tuple[Mention, Character]]:
        """Accepts: Ann Lee saw [her mother], if there is a Mrs. Lee. Refuses: [her aunt]."""
        usual: dict[str, Counter[Character]] = defaultdict(Counter)
        for mention, owner in self._kin_of.items():
            if (word := mention.head.lower) in _SIBLINGS:
                continue
            title = "mrs" if mention.traits.gender == FEMALE else "mr"
            wed = {n.last for n in owner.names if standing(n.title) == "married"}
            names = [n for n in owner.names if word in _SPOUSES or n.last not in wed]
            named = [self._cast.called(name.last, title) for name in names]
            if relative := next((each for each in named if each and each is not owner), None):
                usual[word][relative] += 1
                yield mention, relative
            elif not owner.surnames:  # then it is whom the story mostly means by this word
                for relative, count in usual[word].most_common(1):
                    if count > 2 and relative is not owner:
                        yield mention, relative

    def _kin_fit(self, tag: Mention | None, character: Character) -> int:
        """Refuses Tom's mother as the speaker of: said [his sister]."""
        owner = self._kin_of.get(tag) if tag and tag.head.lower in _SIBLINGS else None
        return -6 if (owner, character) in self._ties else _age_fit(tag, character)

    def _follows(self, at: int) -> bool:
        """Tell whether a turn is part of the same conversation as the one before."""
        start, end = self._turns[at - 1].end, self._turns[at].start
        tokens, sentences = self._document.tokens, self._document.sentences
        between = sentences[tokens[start - 1].sentence + 1 : tokens[end].sentence]
        return end - start < _PAUSE and all(sentence.kind != "heading" for sentence in between)

    def _told_of(self, start: int, end: int) -> Iterator[tuple[Mention, Character]]:
        """Yield those whom the narrator speaks of between these tokens."""
        for mention in between(self._mentions, start, end):
            if not self._quoted[mention.start]:
                if character := self._implied(mention):
                    yield mention, character

    def _scores(self) -> Iterator[Scores]:
        present: Scores = {}
        subjects: dict[int, Character] = {}  # the last of each gender
        done = 0
        for at, turn in enumerate(self._turns):
            fade = exp((done - turn.end) / _FADING)
            present = {c: level * fade for c, level in present.items() if level * fade > 1e-3}
            for mention, character in self._told_of(done, turn.end):
                weight = 1.0 if mention.role == "subject" else 0.4
                weight *= 0.3 if mention.family == "i" else 1
                level = weight * exp((mention.start - turn.end) / _FADING)
                present[character] = present.get(character, 0) + level
                if mention.role == "subject" and mention.start < turn.start:
                    subjects[character.gender] = character
            done = turn.end
            ahead = self._turns[min(at + 2, len(self._turns) - 1)].end if self._near(at, 1) else 0
            coming = [character for _, character in self._told_of(done, max(ahead, done + 25))]
            sure = self._tagged[at]
            yield {sure: 0.0} if sure else self._weigh(at, present, coming, subjects)
            for character in [*self._called[at], *([sure] if sure else ())]:
                present[character] = present.get(character, 0) + 1
            if sure:
                subjects[sure.gender] = sure

    def _near(self, at: int, *steps: int) -> list[int]:
        """Return the turns that are so many steps away in the same conversation."""
        places = (at + step for step in steps if 0 <= at + step < len(self._turns))
        return [place for place in places if self._talks[place] == self._talks[at]]

    def _weigh(
        self, at: int, present: Scores, coming: list[Character], subjects: dict[int, Character]
    ) -> Scores:
        turn = self._turns[at]
        tag, actor = turn.tag, turn.actor
        before, after = (
            [c for n in self._near(at, step) for c in self._called[n]] for step in (-1, 1)
        )
        before += filter(None, (self._known(self._turns[n].told) for n in self._near(at, -1)))
        tagged = (self._tagged[n] for n in self._near(at, *range(-_ROUND, _ROUND + 1)))
        talking = [
            each
            for each in tagged
            if each
            and (each.names or each is self.narrator or each.mentions[-1] in self._strangers)
        ]
        acting, leading, meant = (m and self._implied(m) for m in (actor, turn.lead, tag))
        pronoun = next(
            (m for m in (tag, actor, turn.lead) if m and m.family in ("he", "she")), None
        )
        belief = (
            self._beliefs.get(own, {}) if (own := tag or actor) and own not in self._cast.of else {}
        )
        parents = [self._parents[n] for n in self._near(at, -1, 1)]
        is_vague = not tag or bool(tag.family)
        options: Scores = {}
        for character in dict.fromkeys([*present, *coming, *before, *after, *talking, *belief]):
            level = present.get(character, 0) + POINTS["after"] * (character in coming)
            holds = {
                "presence": log(level + 0.03),
                "actor": (character is (meant or acting)) * (1.6 if tag and tag.family else 1),
                "model": belief.get(character, 0),
                "lead_in": (character is leading) * (3 if tag and tag.family else 1),
                "in_focus": bool(pronoun and subjects.get(_gender(pronoun)) is character),
                "addresses": character in self._called[at] or character is self._known(turn.told),
                "names": character in self._named[at],
                "reacts": character is self._known(turn.hearer),
                "calls_parent": _is_parent(self._parents[at], character),
                "parent_called": any(_is_parent(parent, character) for parent in parents),
                "unheard": character not in self._heard,
                "talking": character in talking,
                "was_addressed": character in before,
                "is_answered": character in after,
                "other_gender": _differ(tag, character),
                "no_gender": bool(tag and _gender(tag) and not character.gender),
                "actor_gender": is_vague and _differ(actor, character),
                "narrator": character is self.narrator and bool(tag or (actor and not acting)),
                "elder": self._kin_fit(
                    actor if actor and not acting and is_vague else tag, character
                ),
            }
            options[character] = sum(POINTS[name] * value for name, value in holds.items())
        own = actor if is_vague else tag
        if own and not (own.family or (own is actor and acting)) and not _points_back(own):
            is_anyone = own is tag or own.head.lemma in _ELDERS or own.head.lemma in _RENAMING
            points = POINTS["stranger"] if is_anyone else POINTS["actor"] / 2
            options[self._stranger(own)] = points
        best = sorted(options, key=lambda character: -options[character])[:_MOST_PRESENT]
        return {character: options[character] for character in best} or {Character(): 0.0}

    def _best(self, options: Sequence[Scores], places: Sequence[int]) -> list[Character]:
        """Find the likeliest speakers by Viterbi's algorithm, over pairs of neighbouring turns."""
        nobody = Character()
        paths = {(nobody, nobody): 0.0}
        history: list[dict[tuple[Character, Character], Character]] = []
        for at in places:
            turn = self._turns[at]
            # Narration between two turns loosens the rule that speakers alternate.
            grip = exp((self._turns[at - 1].closing - turn.opening) / 40) if history else 0
            grip *= 0.4 if turn.is_after_pause else 1
            twice = POINTS["twice"] * grip + POINTS["goes_on"] * turn.goes_on
            twice += POINTS["twice_tagged"] * bool(turn.tag and turn.tag.family) * grip
            extended: dict[tuple[Character, Character], float] = {}
            history.append({})
            for (earlier, last), total in paths.items():
                for character, points in options[at].items():
                    points += total + twice * (character is last)
                    if character is earlier is not last:
                        points += POINTS["alternates"] * max(grip, 0.4)
                    if points > extended.get((last, character), -1e9):
                        extended[last, character], history[-1][last, character] = points, earlier
            paths = extended
        pair, speakers = max(paths, key=paths.__getitem__), []
        for step in reversed(history):
            speakers.append(pair[1])
            pair = step[pair], pair[0]
        return speakers[::-1]

    def _is_misread(self, tag: Mention) -> bool:
        return not self._known(tag) and self._named_in(tag) is not None

    def _assign(self, places: list[int], speakers: list[Character]) -> None:
        for number, at in enumerate(places):
            turn, speaker = self._turns[at], speakers[number]
            name = _nearest(speaker, turn.start)
            own = turn.tag or (
                turn.actor if turn.actor and turn.actor.family in ("he", "she") else None
            )
            is_open = own and not self._known(own) and not self._is_misread(own)
            if own and is_open and name and name is not own and not _differ(own, speaker):
                self.identities[own] = name
            others = [*speakers[max(0, number - 1) : number], *speakers[number + 1 : number + 2]]
            listener = next((c for c in [*self._called[at], *others] if c is not speaker), None)
            for quotation in turn.quotations:
                quotation.speaker = name if not turn.tag or self._is_misread(turn.tag) else turn.tag
                heard = _nearest(listener, turn.start) if listener else None
                quotation.addressee = turn.called or turn.told or heard


def _points_back(tag: Mention) -> bool:
    """Accepts: said [the other]; was [the answer]. Refuses: said [a voice]."""
    entry = noun(tag.head.lemma)
    is_said = entry is not None and entry.category == "communication" and entry.personhood < 0.5
    return tag.head.lemma in _BACK or (is_said and tag.definiteness in ("definite", "possessed"))


def _nearest(character: Character, at: int) -> Mention | None:
    after = bisect_left(character.mentions, at, key=lambda mention: mention.start)
    return character.mentions[max(after - 1, 0)] if character.mentions else None


def _gender(mention: Mention) -> int:
    return mention.traits.gender if mention.traits.gender in (MALE, FEMALE) else 0


def _differ(mention: Mention | None, character: Character) -> bool:
    gender = _gender(mention) if mention else 0
    return bool(gender and character.gender) and gender != character.gender


def _is_parent(parent: Mention | None, character: Character) -> bool:
    return bool(parent and _gender(parent) == character.gender and _age_fit(parent, character) > 0)


def _age_fit(tag: Mention | None, character: Character) -> int:
    """A mother is a "Mrs." and a father a "Mr."; a sister or a girl goes by her given name."""
    if tag is None or tag.family:
        return 0
    is_married = not standings(character).isdisjoint(("married", "peeress"))
    if tag.head.lemma in _ELDERS:
        is_titled = bool(character.forms) and all(name.title for name in character.names)
        return 1 if is_married or (is_titled and character.gender == MALE) else -3
    return -is_married
