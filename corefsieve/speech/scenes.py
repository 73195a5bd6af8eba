"""Who speaks each turn of a novel, judged over a whole conversation at once.

Each turn gives points to the characters who are present: for its tag, for its paragraph's actor,
for being addressed. The speakers are the sequence with the most points, counting those for taking
turns.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import exp, log

from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Document
from corefsieve.document.traits import FEMALE, MALE, SINGULAR
from corefsieve.lexicon import WordClass
from corefsieve.speech.attribution import Turn
from corefsieve.speech.characters import Cast, Character
from corefsieve.speech.vocatives import is_vocative

_ELDERS, _RENAMING = WordClass("elder-kin"), WordClass("nouns-for-anyone")
_MARRIED = WordClass("married-titles")
_MOST_PRESENT = 6
_FADING = 600  # words over which a character's presence falls to about a third
_PAUSE = 150  # words of narration that end a conversation
# In log odds.
POINTS = {
    "presence": 0.9,  # for each unit of the log of how lately and often they were named
    "after": 0.6,  # what being named just after the turn adds to that
    "actor": 3.5,  # they act in the turn's paragraph
    "lead_in": 1.2,  # they act last in the paragraph before
    "addresses": -6.0,  # the turn calls them by name
    "names": -3.0,  # the turn speaks of them
    "was_addressed": 2.5,  # the turn before called them
    "is_answered": 2.0,  # the turn after calls them
    "other_gender": -7.0,  # than the tag's
    "actor_gender": -3.0,  # not that of the paragraph's "he" or "she"
    "narrator": -8.0,  # they are the narrator, and the tag is not "I"
    "elder": 1.5,  # their title suits "her mother" or "the girl"
    "stranger": -1.5,  # such a description is of someone with no name
    "twice": -3.0,  # they spoke the turn before
    "goes_on": 4.0,  # and the tag says "added"
    "alternates": 2.0,  # they spoke the turn before that
}
Scores = dict[Character, float]


class Scenes:
    """Sets the speaker and addressee of each turn, and `identities`: whom a tag stands for."""

    def __init__(
        self, document: Document, mentions: Sequence[Mention], turns: Sequence[Turn], cast: Cast
    ) -> None:
        self._document, self._mentions, self._turns, self._cast = document, mentions, turns, cast
        self._quoted = bytearray(len(document.tokens))
        for quotation in (each for turn in turns for each in turn.quotations):
            self._quoted[quotation.start : quotation.end] = b"\1" * (
                quotation.end - quotation.start
            )
        self.narrator = Character(mentions=[m for m in mentions if self._is_narrator(m)])
        self._described: dict[str, Character] = {}
        self.identities: dict[Mention, Mention] = {}
        self._called = [self._vocatives(turn) for turn in turns]
        self._name_narrator()
        scores = list(self._scores())
        start = 0
        for end in range(1, len(turns) + 1):
            if end == len(turns) or not self._follows(end):
                self._assign(range(start, end), self._best(scores, start, end))
                start = end

    def _is_narrator(self, mention: Mention) -> bool:
        return mention.family == "i" and not self._quoted[mention.start]

    def _between(self, start: int, end: int) -> Sequence[Mention]:
        first = bisect_left(self._mentions, start, key=lambda mention: mention.start)
        return self._mentions[
            first : bisect_left(self._mentions, end, first, key=lambda m: m.start)
        ]

    def _inside(self, turn: Turn) -> Iterator[Mention]:
        return (m for each in turn.quotations for m in self._between(each.start, each.end))

    def _vocatives(self, turn: Turn) -> list[Character]:
        called = (m for m in self._inside(turn) if m in self._cast.of)
        return [self._cast.of[m] for m in called if is_vocative(m, self._document)]

    def _name_narrator(self) -> None:
        """The narrator is whom others address in answer to "said I", and the narration ignores."""
        votes: Counter[Character] = Counter()
        for at, turn in enumerate(self._turns):
            if turn.tag and turn.tag.family == "i":
                votes.update(c for near in self._called[max(0, at - 1) : at + 2 : 2] for c in near)
        for character, count in votes.most_common(3):
            narrated = sum(not self._quoted[mention.start] for mention in character.mentions)
            if count >= 2 and narrated <= 0.15 * len(character.mentions) and self.narrator.mentions:
                self.identities[self.narrator.mentions[0]] = character.mentions[0]
                self.narrator = character
                return

    def _known(self, mention: Mention | None) -> Character | None:
        if mention is None:
            return None
        if mention.family == "i":
            return self.narrator if self.narrator.mentions else None
        return self._cast.of.get(mention)

    def _named_in(self, tag: Mention | None) -> Character | None:
        """Accepts: said the voice of [Tom]; said [Tom] stiffly. Refuses: said [Tom]'s mother."""
        if tag is None or (tag.traits.personhood > 0.7 and not tag.name and tag.anchor is tag.head):
            return None
        words = self._document.tokens[tag.start : min(tag.end, tag.start + 7)]
        named = (self._cast.called(word.lower) for word in words if word.text[0].isupper())
        inner = (self._cast.of.get(m) for m in self._between(tag.start, words[-1].index + 1))
        return next(filter(None, (*inner, *named)), None)

    def _stranger(self, description: Mention) -> Character:
        """Someone who has only a description is the same wherever it is the same."""
        character = self._described.setdefault(description.key, Character(_gender(description)))
        character.mentions.append(description)
        return character

    def _follows(self, at: int) -> bool:
        """Tell whether a turn is part of the same conversation as the one before."""
        start, end = self._turns[at - 1].end, self._turns[at].start
        tokens, sentences = self._document.tokens, self._document.sentences
        between = sentences[tokens[start - 1].sentence + 1 : tokens[end].sentence]
        return end - start < _PAUSE and all(sentence.kind != "heading" for sentence in between)

    def _scores(self) -> Iterator[Scores]:
        present: dict[Character, float] = {}
        done = 0
        for at, turn in enumerate(self._turns):
            ahead = self._turns[min(at + 2, len(self._turns) - 1)].end if self._has_reply(at) else 0
            fade = exp((done - turn.end) / _FADING)
            present = {c: level * fade for c, level in present.items() if level * fade > 1e-3}
            for mention in self._between(done, turn.end):
                if character := self._known(mention) if not self._is_said(mention) else None:
                    weight = 1.0 if mention.role == "subject" else 0.4
                    weight *= 0.3 if mention.family == "i" else 1
                    level = weight * exp((mention.start - turn.end) / _FADING)
                    present[character] = present.get(character, 0) + level
            done = turn.end
            coming: Counter[Character] = Counter()
            for mention in self._between(turn.end, max(ahead, turn.end + 25)):
                if character := self._known(mention) if not self._is_said(mention) else None:
                    coming[character] = 1
            scores = self._weigh(at, present, coming)
            for character in [*self._called[at], *(scores if len(scores) == 1 else ())]:
                present[character] = present.get(character, 0) + 1
            yield scores

    def _has_reply(self, at: int) -> bool:
        return at + 1 < len(self._turns) and self._follows(at + 1)

    def _is_said(self, mention: Mention) -> bool:
        return bool(self._quoted[mention.start])

    def _weigh(self, at: int, present: Scores, coming: Mapping[Character, int]) -> Scores:
        turn = self._turns[at]
        tag, actor = turn.tag, turn.actor
        if known := self._known(tag) or self._named_in(tag):
            return {known: 0.0}
        is_own = tag and not tag.family and tag.head.lemma not in (*_ELDERS, *_RENAMING)
        if tag and (is_own or tag.traits.number & SINGULAR == 0):
            return {self._stranger(tag): 0.0}
        before = self._called[at - 1] if at and self._follows(at) else []
        after = self._called[at + 1] if self._has_reply(at) else []
        acting, leading = self._known(actor), self._known(turn.lead)
        named = {self._cast.of.get(mention) for mention in self._inside(turn)}
        tag_is_vague = not tag or bool(tag.family)
        scores: Scores = {}
        for character in dict.fromkeys([*present, *coming, *before, *after]):
            level = present.get(character, 0) + POINTS["after"] * coming.get(character, 0)
            holds = {
                "presence": log(level + 0.03),
                "actor": character is acting,
                "lead_in": (character is leading) * (2 if tag and tag.family else 1),
                "addresses": character in self._called[at],
                "names": character in named and character not in self._called[at],
                "was_addressed": character in before,
                "is_answered": character in after,
                "other_gender": _differ(tag, character),
                "actor_gender": tag_is_vague and _differ(actor, character),
                "narrator": character is self.narrator and bool(tag or (actor and not acting)),
                "elder": _age_fit(
                    actor if actor and not acting and tag_is_vague else tag, character
                ),
            }
            scores[character] = sum(POINTS[name] * value for name, value in holds.items())
        if (own := tag or actor) and not own.family and not self._known(own):
            is_anyone = tag or own.head.lemma in (*_ELDERS, *_RENAMING)
            scores[self._stranger(own)] = POINTS["stranger"] if is_anyone else POINTS["actor"] / 2
        best = sorted(scores, key=lambda character: -scores[character])[:_MOST_PRESENT]
        return {character: scores[character] for character in best} or {Character(): 0.0}

    def _best(self, scores: Sequence[Scores], start: int, end: int) -> list[Character]:
        """Find the likeliest speakers by Viterbi's algorithm, over pairs of neighbouring turns."""
        nobody = Character()
        paths = {(nobody, nobody): 0.0}
        history: list[dict[tuple[Character, Character], Character]] = []
        for at in range(start, end):
            turn = self._turns[at]
            # Narration between two turns loosens the rule that speakers alternate.
            grip = exp((self._turns[at - 1].closing - turn.opening) / 40) if at > start else 0
            twice = POINTS["twice"] * grip + POINTS["goes_on"] * turn.goes_on
            extended: dict[tuple[Character, Character], float] = {}
            history.append({})
            for (earlier, last), total in paths.items():
                for character, points in scores[at].items():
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

    def _assign(self, places: range, speakers: list[Character]) -> None:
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


def _nearest(character: Character, at: int) -> Mention | None:
    after = bisect_left(character.mentions, at, key=lambda mention: mention.start)
    return character.mentions[max(after - 1, 0)] if character.mentions else None


def _gender(mention: Mention) -> int:
    return mention.traits.gender if mention.traits.gender in (MALE, FEMALE) else 0


def _differ(mention: Mention | None, character: Character) -> bool:
    gender = _gender(mention) if mention else 0
    return bool(gender and character.gender) and gender != character.gender


def _age_fit(tag: Mention | None, character: Character) -> int:
    """A mother is a "Mrs." and a father a "Mr."; a sister or a girl goes by her given name."""
    if tag is None or tag.family:
        return 0
    is_married = not character.titles.isdisjoint(_MARRIED)
    if tag.head.lemma in _ELDERS:
        is_titled = all(name.title for name in character.names)
        return 1 if is_married or (is_titled and character.gender == MALE) else -3
    return -is_married
