"""Tetreault (2001): Left-Right Centering, and LRC-F, which sets fronted phrases back."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from corefsieve.classics.base import phrases_before
from corefsieve.classics.centering import CHOSEN, CenteringAlgorithm, Utterance
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Token
from corefsieve.document.resolution import Candidate
from corefsieve.mentions.roles import SUBJECTS
from corefsieve.sieves.pronouns.hobbs_trees import tree_of


class LeftRightCentering(CenteringAlgorithm):
    """Take the first phrase that fits: in this utterance from the left, then in earlier Cf lists.

    Accepts: Tom met Sam. [Bill] said that [he] was late.
    Refuses: [Tom] met Sam. Bill said that [he] was late.
    """

    name = "lrc"
    window = 20

    def utterances(self, sentence: int, discourse: Discourse) -> Sequence[Utterance]:
        return [Utterance(sentence, tree_of(sentence, discourse).mentions())]

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterator[Mention]:
        read = phrases_before(anaphor, anaphor.sentence, discourse)
        if anaphor.form == "reflexive":
            yield from reversed(read)
        else:
            yield from self.within_sentence(anaphor, read, discourse)
        for sentence in self.sentences(anaphor, discourse)[1:]:
            for utterance in reversed(self.utterances(sentence, discourse)):
                yield from utterance.cf

    def within_sentence(
        self, anaphor: Mention, read: list[Mention], discourse: Discourse
    ) -> list[Mention]:
        """Order the phrases that have been read of the pronoun's sentence."""
        return read

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        ranked = super().rank(anaphor, survivors, discourse)
        (chosen := discourse.table(CHOSEN)).clear()
        if ranked and ranked[0].mention:
            chosen[anaphor] = ranked[0].mention
        return ranked


class FrontedLeftRightCentering(LeftRightCentering):
    """Rank what precedes the first subject last, and take conjoined clauses one by one.

    Accepts: For Sam, [Tom] said that [he] would sing.
    Refuses: For [Sam], Tom said that [he] would sing.
    """

    name = "lrc-f"

    def utterances(self, sentence: int, discourse: Discourse) -> Sequence[Utterance]:
        clauses = _clauses(tree_of(sentence, discourse).mentions(), sentence, discourse)
        return [Utterance(sentence, _fronted_last(cf)) for cf in clauses]

    def within_sentence(
        self, anaphor: Mention, read: list[Mention], discourse: Discourse
    ) -> list[Mention]:
        clauses = _clauses(read, anaphor.sentence, discourse)
        return [mention for clause in reversed(clauses) for mention in _fronted_last(clause)]


def _fronted_last(cf: list[Mention]) -> list[Mention]:
    subject = min((mention.start for mention in cf if mention.role == "subject"), default=0)
    return sorted(cf, key=lambda mention: mention.start < subject)


def _clauses(mentions: list[Mention], sentence: int, discourse: Discourse) -> list[list[Mention]]:
    """Share the mentions among the conjoined main clauses, keeping their order in each."""
    starts = []
    verb: Token | None = discourse.document.sentences[sentence].root
    while verb is not None and (verb := verb.child("conj")) is not None:
        if verb.child(*SUBJECTS, "expl"):
            starts.append(verb.first)
    starts.sort()
    clauses: list[list[Mention]] = [[] for _ in range(len(starts) + 1)]
    for mention in mentions:
        clauses[bisect_right(starts, mention.head.index)].append(mention)
    return clauses
