"""Who speaks each quotation, and to whom."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice, pairwise

from corefsieve.document.mention import Mention, by_start
from corefsieve.document.parsed import Document, Token
from corefsieve.document.resolution import Quotation
from corefsieve.document.traits import SINGULAR
from corefsieve.lexicon import WordClass, noun
from corefsieve.lexicon.verbs import is_speech_verb
from corefsieve.mentions.clauses import understood_subject
from corefsieve.speech.vocatives import is_vocative

_TAG_WORDS = 12  # how far from its quotation a "she said" may stand
_CONTINUING = WordClass("continuing-verbs")
_CALLING = WordClass("introducing-verbs")
_INTRODUCING = (",", ":", "--", "—")
_JOINING = ("and", "but", "while", "when", "whereupon")
_PARTICLES = ("in", "out", "on", "back", "up")
_UNCHANGED_IN_PAST = ("put", "cut", "burst", "read")
_PAUSE = 120  # words of narration after which a conversation is over


@dataclass(slots=True, eq=False)
class Turn:
    """Quotations of one speaker, with the phrases around them that say who that is."""

    quotations: list[Quotation]
    tag: Mention | None = None  # "Go," said [Ann].
    told: Mention | None = None  # "Go," said Ann to [Tom].
    called: Mention | None = None  # "Go, [Tom]."
    actor: Mention | None = None  # [Ann] frowned. "Go."
    lead: Mention | None = None  # the last actor of the paragraph before, if that has no speech
    hearer: Mention | None = None  # the first actor of the paragraph after, if that has no speech
    is_after_pause: bool = False  # a paragraph with no speech comes before it
    goes_on: bool = False  # its tag says so: "Go," she added.
    opening: int = 0  # the tokens of its paragraph
    closing: int = 0

    @property
    def start(self) -> int:
        return self.quotations[0].start

    @property
    def end(self) -> int:
        return self.quotations[-1].end


def between(mentions: Sequence[Mention], start: int, end: int) -> Sequence[Mention]:
    """Return the mentions that begin at these tokens."""
    first = bisect_left(mentions, start, key=by_start)
    return mentions[first : bisect_left(mentions, end, first, key=by_start)]


class Attribution:
    """Fills in the speakers of quotations that lie side by side, the surest evidence first."""

    def __init__(
        self,
        quotations: Sequence[Quotation],
        document: Document,
        mentions: Sequence[Mention],
        phrases: Mapping[Token, Mention],
    ) -> None:
        self.quotations, self.document = quotations, document
        self.phrases, self._between = phrases, partial(between, mentions)

    def run(self) -> list[Turn]:
        turns: list[list[Quotation]] = []
        for position, quotation in enumerate(self.quotations):
            quotation.speaker = self._tagged(position)
            quotation.addressee = self._vocative(quotation)
            if turns and self._same_turn(turns[-1], quotation):
                turns[-1].append(quotation)
            else:
                turns.append([quotation])
        described = [self._describe(turns, position) for position in range(len(turns))]
        for position, turn in enumerate(turns):
            earlier = self._conversation(turns, position)
            speaker = next((q.speaker for q in turn if q.speaker), None)
            speaker = speaker or self._actor(turn, earlier) or self._next_in_turn(turn, earlier)
            addressee = next((q.addressee for q in turn if q.addressee), None)
            addressee = addressee or described[position].told
            if addressee is None and earlier and not _same(earlier[0].speaker, speaker):
                addressee = earlier[0].speaker
            if addressee is None and not earlier:
                addressee = self._met(turn[0], speaker)
            for quotation in turn:
                quotation.told = described[position].told
                quotation.speaker = quotation.speaker or speaker
                quotation.addressee = quotation.addressee or addressee
        for position in range(len(turns) - 1, 0, -1):
            if self._conversation(turns, position):
                reply = turns[position][0]
                for quotation in turns[position - 1]:
                    if not _same(quotation.speaker, reply.speaker):
                        quotation.addressee = quotation.addressee or reply.speaker
                        quotation.speaker = quotation.speaker or reply.addressee
        return described

    def _describe(self, turns: list[list[Quotation]], position: int) -> Turn:
        quotations, tokens = turns[position], self.document.tokens
        tags = (quotation.speaker for quotation in quotations if quotation.speaker)
        turn = Turn(quotations, min(tags, key=lambda tag: not tag.name, default=None))
        turn.called = next((q.addressee for q in quotations if q.addressee), None)
        if turn.tag and (verb := turn.tag.governor):
            to = next((child for child in verb.children if child.lower == "to"), None)
            word = to.child("pobj") if to else verb.child("dobj", "dative")
            told = self.phrases.get(word) if word else None
            is_outside = told and not any(q.start <= told.start < q.end for q in quotations)
            if told and is_outside and told is not turn.tag and _is_being(told):
                turn.told = told
            turn.goes_on = verb.lemma in _CONTINUING
        low = turns[position - 1][-1].end if position else 0
        high = turns[position + 1][0].start if turns[position + 1 :] else len(tokens)
        before = self._between(max(low, turn.start - 2 * _PAUSE), turn.start)
        gaps = pairwise([*(at for q in quotations for at in (q.start, q.end)), high])
        after = [m for a, b in islice(gaps, 1, None, 2) for m in self._between(a, min(b, a + 40))]
        first, last = self._paragraph(turn.start), self._paragraph(turn.end - 1)
        own = [m for m in (*before, *after) if first <= self._paragraph(m.start) <= last]
        turn.opening = min([turn.start, *(m.start for m in own)])
        turn.closing = max([turn.end, *(m.end for m in own)])
        actors = [m for m in (*reversed(before), *after) if _acts(m)]
        turn.is_after_pause = bool(position) and first > self._paragraph(low - 1) + 1
        following = self._paragraph(min(high, len(tokens) - 1))
        later = (m for m in actors if last < self._paragraph(m.start) < following)
        turn.hearer = next(later, None)
        if turn.tag and turn.tag.family:
            # "Ann rose. She smiled. 'Go,' she said": the name tells who the tag is.
            others = (
                m for m in actors if not m.family and m.traits.gender & turn.tag.traits.gender
            )
            actors = [m for m in others if m.start < turn.tag.start]
        turn.actor = next((mention for mention in actors if mention in own), None)
        if actors and not turn.actor and actors[0].start < turn.start:
            if tokens[turn.start - 1].text in _INTRODUCING:
                turn.actor = actors[0]
            elif not position or self._paragraph(actors[0].start) > self._paragraph(low - 1):
                turn.lead = actors[0]
        return turn

    def _met(self, quotation: Quotation, speaker: Mention | None) -> Mention | None:
        """Accepts: The fox met [a hare]. "Who are you?" he asked. Refuses: The fox met a wall."""
        sentence = self.document.tokens[quotation.start].sentence
        before = self._between(self.document.sentences[max(sentence - 1, 0)].start, quotation.start)
        beings = [m for m in before if _is_being(m) and m.parent is None]
        is_pair = [m.role for m in beings] == ["subject", "object"]
        return beings[1] if is_pair and speaker and speaker.family else None

    def _vocative(self, quotation: Quotation) -> Mention | None:
        inside = self._between(quotation.start, quotation.end)
        return next((m for m in inside if is_vocative(m, self.document)), None)

    def _tagged(self, position: int) -> Mention | None:
        """Return the subject of a verb of speech just after the quotation, or leading up to it."""
        tokens, quotation = self.document.tokens, self.quotations[position]
        later = self.quotations[position + 1 : position + 2]
        limit = min(later[0].start if later else len(tokens), quotation.end + _TAG_WORDS)
        after = tokens[quotation.end : limit]
        # After a full stop, what follows is a new sentence and no tag.
        # Nor is what a conjunction brings in: Ann said, "Yes," while Tom edged away.
        if not after or tokens[quotation.end - 2].text == "." or after[0].lower in _JOINING:
            return self._leading(position)
        if tokens[quotation.end - 2].text == "," or after[0].text.islower():
            found = self._source(after) or self._inverted(after)
            found = found or self._following(after, runs_on=True)
            return found or self._leading(position)
        if self._paragraph(after[0].index) != self._paragraph(quotation.end - 1):
            return self._leading(position)
        return self._leading(position) or self._following(after, runs_on=False)

    def _following(self, words: list[Token], runs_on: bool) -> Mention | None:
        """Accepts: "Go," [Ann] frowned. Refuses: "Go!" [Ann] frowned."""
        for token in words:
            if token.text in (".", "?", "!"):
                break
            if token.pos == "VERB" and (is_speech_verb(token.lemma) or runs_on):
                if token.tag == "VBG" and token is words[0]:
                    break  # "Go," slamming the door
                return self._subject(token, words[0].index, words[-1].index + 1)
        return None

    def _leading(self, position: int) -> Mention | None:
        """Accepts: [Ann] rose and said, "Go". Refuses: [Ann] said no more. "Go"."""
        quotation = self.quotations[position]
        opening = self.quotations[position - 1].end if position else 0
        first = max(opening, quotation.start - 3 * _TAG_WORDS)
        before = self.document.tokens[first : quotation.start]
        is_introduced = bool(before) and before[-1].text in _INTRODUCING
        if is_introduced and (owner := self._owner_of_words(before[-8:])):
            return owner
        for token in reversed(before):
            if token.text in (".", "?", "!"):
                break
            is_calling = is_introduced and token.lemma in _CALLING
            if token.pos == "VERB" and (is_calling or is_speech_verb(token.lemma)):
                subject = self._subject(token, opening, quotation.start)
                start = max(opening, self.document.sentences[token.sentence].start)
                earlier = [m for m in self._between(start, token.index) if _can_speak(m)]
                doers = [m for m in reversed(earlier) if m.role == "subject"]
                if not (subject and _can_speak(subject)):
                    return doers[0] if doers else subject
                # Parsers hang "and said" on the first of several joined clauses.
                joined = (m for m in doers if m.governor and m.governor.relation == "conj")
                return next((m for m in joined if m.start > subject.start), subject)
        return None

    def _source(self, words: list[Token]) -> Mention | None:
        """Accepts: "Go," was [Ann]'s reply. "Go," from [Ann]. Refuses: "Go," to [Ann]."""
        own = [
            word for word in words[:7] if word.sentence == words[0].sentence and word.pos != "PUNCT"
        ]
        if words[0].lemma in ("be", "have") and (owner := self._owner_of_words(own)):
            return owner
        for word in words[: 3 if words[0].lemma == "be" else 1]:
            if word.lower in ("from", "by"):
                return next(filter(_can_speak, self._between(word.index + 1, word.index + 2)), None)
        return None

    def _owner_of_words(self, words: list[Token]) -> Mention | None:
        """Accepts: [Ann]'s reply; [Ann]'s saying. Refuses: [Ann]'s hat."""
        for word in reversed(words):
            if word.text in (".", "?", "!") or (word.pos == "VERB" and word.tag != "VBG"):
                break
            entry, owner = noun(word.lemma), word.child("poss", "nsubj")
            is_said = word.tag == "VBG" and is_speech_verb(word.lemma)
            if owner and (is_said or (entry and entry.category == "communication")):
                phrase = self.phrases.get(owner)
                return phrase if phrase and (phrase.family or _can_speak(phrase)) else None
        return None

    def _inverted(self, words: list[Token]) -> Mention | None:
        """Read a tag by its words, since parsers take its subject for an object.

        Accepts: put in [Freddy]; cried out [the Colonel]. Refuses: turning to [Freddy].
        """
        if len(words) < 2 or not (words[0].tag == "VBD" or words[0].lower in _UNCHANGED_IN_PAST):
            return None
        at = words[1].index + (words[1].lower in _PARTICLES)
        subject = next((m for m in self._between(at, at + 1) if m.kind != "verb"), None)
        if subject and subject.conjuncts:
            first = subject.conjuncts[0]  # "said Ann, and her eyes filled"
            return first if self.document.tokens[first.end].text in (",", ";") else subject
        return subject

    def _subject(self, verb: Token, start: int, end: int) -> Mention | None:
        word = understood_subject(verb)
        subject = self.phrases.get(word) if word and start <= word.index < end else None
        if subject is None:
            # "said Martha" is often parsed as if Martha were what was said.
            beside = [*self._between(verb.index + 1, verb.index + 2)][:1]
            beside += [
                m
                for m in self._between(max(start, verb.index - 4), verb.index)
                if m.end == verb.index
            ]
            subject = next((m for m in beside if m.kind != "verb" and m.family != "it"), None)
        return subject

    def _same_turn(self, turn: list[Quotation], quotation: Quotation) -> bool:
        previous = turn[-1]
        if quotation.continues:
            return True
        gap = self.document.tokens[previous.end : quotation.start]
        if not gap or self._paragraph(previous.end - 1) != self._paragraph(quotation.start):
            return False
        if previous.speaker and quotation.speaker:
            names = previous.speaker.name, quotation.speaker.name
            if names[0] and names[1] and names[0].last != names[1].last:
                return False
            if names[1] and not names[0] and not previous.speaker.family:
                return False  # "Go," said a voice, and Ann cried, "No!"
            return previous.speaker is quotation.speaker or gap[-1].text != "."
        if self.document.sentences[-1].paragraph > self.document.sentences[0].paragraph:
            return True
        # With no paragraphs to go by, only a tag joins two quotations.
        return (
            gap[-1].sentence == gap[0].sentence
            and not quotation.speaker
            and (
                gap[-1].text != "."
                or (previous.speaker is not None and self._is_cut_short(previous))
            )
        )

    def _is_cut_short(self, quotation: Quotation) -> bool:
        return (
            quotation.end - quotation.start < 14
            and self.document.tokens[quotation.end - 2].text != "?"
        )

    def _paragraph(self, index: int) -> int:
        return self.document.sentences[self.document.tokens[index].sentence].paragraph

    def _conversation(self, turns: list[list[Quotation]], position: int) -> list[Quotation]:
        """Return the last quotation of each of the two turns before, if they are close enough."""
        earlier = []
        for back in (position - 1, position - 2):
            if back < 0 or turns[back + 1][0].start - turns[back][-1].end > _PAUSE:
                break
            earlier.append(turns[back][-1])
        return earlier

    def _actor(self, turn: list[Quotation], earlier: list[Quotation]) -> Mention | None:
        """Return the person whom the narration just before or after the turn is about."""
        start, end = turn[0].start, turn[0].end
        opening = max(start - 40, earlier[0].end if earlier else 0)
        last_speaker = earlier[0].speaker if earlier else None
        before = [m for m in reversed(self._between(opening, start)) if m is not last_speaker]
        closing = turn[1].start if turn[1:] else end if len(earlier) == 2 else end + 6
        has_paragraphs = (
            self.document.sentences[-1].paragraph > self.document.sentences[0].paragraph
        )
        for mention in (*before, *self._between(end, closing)):
            verb = mention.governor
            if mention.role != "subject" or not _is_being(mention) or verb is None:
                continue
            in_paragraph = self._paragraph(mention.start) == self._paragraph(start)
            if verb.relation in ("ROOT", "conj") and mention.family not in ("they", "we", "you"):
                if in_paragraph or not has_paragraphs or len(earlier) < 2:
                    return mention
        return None

    def _next_in_turn(self, turn: list[Quotation], earlier: list[Quotation]) -> Mention | None:
        """Speakers take turns: the one who was addressed answers."""
        if not earlier:
            return None
        if (
            len(earlier) == 2
            and earlier[1].speaker
            and not _same(earlier[0].speaker, earlier[1].speaker)
        ):
            return earlier[1].speaker
        return earlier[0].addressee


def _is_being(mention: Mention) -> bool:
    is_alive = mention.traits.personhood >= 0.5 or mention.traits.type == "animal"
    return is_alive and mention.kind != "verb" and mention.form not in ("reflexive", "indefinite")


def _can_speak(mention: Mention) -> bool:
    return mention.form != "relative" and bool(_is_being(mention) or mention.name)


def _acts(mention: Mention) -> bool:
    """Accepts: [Ann] frowned. [Ann]'s eyes fell. Refuses: when [Ann] came; [nobody] moved."""
    verb = mention.governor
    if mention.role == "possessor" and verb and verb.relation == "nsubj":
        entry = noun(verb.lemma)
        verb = verb.head if entry and entry.category in ("body", "attribute") else None
    elif mention.role != "subject":
        return False
    is_one = mention.family not in ("they", "we", "you") and mention.definiteness != "quantified"
    is_one &= mention.form not in ("demonstrative", "relative", "headless")
    is_one &= bool(mention.traits.number & SINGULAR)
    return bool(verb and verb.relation in ("ROOT", "conj")) and is_one and _is_being(mention)


def _same(one: Mention | None, other: Mention | None) -> bool:
    return one is not None and other is not None and one.key == other.key
