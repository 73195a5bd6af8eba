"""Who speaks each quotation, and to whom."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

from corefsieve.discourse.clauses import understood_subject
from corefsieve.discourse.vocatives import is_vocative
from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Document, Token
from corefsieve.document.resolution import Quotation
from corefsieve.lexicon.verbs import is_speech_verb

_TAG_WORDS = 12  # how far from its quotation a "she said" may stand
_PAUSE = 120  # words of narration after which a conversation is over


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
        self.mentions, self.phrases = mentions, phrases

    def run(self) -> None:
        turns: list[list[Quotation]] = []
        for position, quotation in enumerate(self.quotations):
            quotation.addressee = self._vocative(quotation)
            quotation.speaker = self._tagged(position)
            if turns and self._same_turn(turns[-1], quotation):
                turns[-1].append(quotation)
            else:
                turns.append([quotation])
        for position, turn in enumerate(turns):
            earlier = self._conversation(turns, position)
            speaker = next((q.speaker for q in turn if q.speaker), None)
            speaker = speaker or self._actor(turn, earlier) or self._next_in_turn(turn, earlier)
            addressee = next((q.addressee for q in turn if q.addressee), None)
            if addressee is None and earlier and not _same(earlier[0].speaker, speaker):
                addressee = earlier[0].speaker
            for quotation in turn:
                quotation.speaker = quotation.speaker or speaker
                quotation.addressee = quotation.addressee or addressee
        for position in range(len(turns) - 1, 0, -1):
            if self._conversation(turns, position):
                reply = turns[position][0]
                for quotation in turns[position - 1]:
                    if not _same(quotation.speaker, reply.speaker):
                        quotation.addressee = quotation.addressee or reply.speaker
                        quotation.speaker = quotation.speaker or reply.addressee

    def _between(self, start: int, end: int) -> Sequence[Mention]:
        first = bisect_left(self.mentions, start, key=lambda mention: mention.start)
        return self.mentions[first : bisect_left(self.mentions, end, first, key=lambda m: m.start)]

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
        if after and tokens[quotation.end - 2].text != ".":
            runs_on = tokens[quotation.end - 2].text == "," or after[0].text.islower()
            for token in after:
                if token.text in (".", "?", "!"):
                    break
                if token.pos == "VERB" and (is_speech_verb(token.lemma) or runs_on):
                    if speaker := self._subject(token, quotation.end, limit):
                        return speaker
                    break
        opening = self.quotations[position - 1].end if position else 0
        before = tokens[max(opening, quotation.start - 3 * _TAG_WORDS) : quotation.start]
        if before and before[-1].text not in (".", "?", "!"):
            for token in reversed(before):
                if token.text in (".", "?", "!"):
                    break
                if token.pos == "VERB" and is_speech_verb(token.lemma):
                    return self._subject(token, opening, quotation.start)
        return None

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
            if mention.role != "subject" or mention.traits.personhood < 0.5 or verb is None:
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


def _same(one: Mention | None, other: Mention | None) -> bool:
    return one is not None and other is not None and one.key == other.key
