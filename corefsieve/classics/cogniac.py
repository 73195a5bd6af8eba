"""Baldwin (1997): CogNIAC, which answers only when a rule leaves one candidate."""

from collections.abc import Iterator

from corefsieve.classics.base import PronounAlgorithm, entities
from corefsieve.classics.centering import backward_center, by_role
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate


class CogNIAC(PronounAlgorithm):
    """Apply six rules in turn, and abstain if none fires.

    Accepts: [Tom] met Ann. [He] waved.
    Refuses: Tom met [Sam]. Ann waved to [him].
    """

    name = "cogniac"
    window = 20

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        for rule, mentions in self.rules(anaphor, list(survivors), discourse):
            if len(distinct := list(entities(mentions, discourse))) == 1:
                return [Candidate(distinct[0], 1, {rule: 1})]
        return []

    def rules(
        self, pronoun: Mention, possible: list[Mention], discourse: Discourse
    ) -> Iterator[tuple[str, list[Mention]]]:
        """Yield each rule with the candidates that it leaves, nearest first."""
        current = [m for m in possible if m.sentence == pronoun.sentence]
        prior = [m for m in possible if m.sentence == pronoun.sentence - 1]
        yield "unique-in-discourse", possible
        if pronoun.form == "reflexive":
            yield "reflexive", current[:1]
        yield "unique-in-current-and-prior", current + prior
        if pronoun.form == "possessive":
            yield (
                "possessive",
                [m for m in prior if m.form == "possessive" and m.key == pronoun.key],
            )
        yield "unique-in-current", current
        if pronoun.role == "subject":
            subjects = [m for m in prior if m.role == "subject" and m.governor]
            yield "unique-subject", [m for m in subjects if m.governor and not m.governor.head]


class CogNIACResolvingAll(CogNIAC):
    """Add the two rules that always answer: the backward-looking center, else the most recent.

    Accepts: Tom met [Sam]. Ann waved to [him].
    Refuses: [Tom] met Sam. Ann waved to [him].
    """

    name = "cogniac-all"

    def rules(
        self, pronoun: Mention, possible: list[Mention], discourse: Discourse
    ) -> Iterator[tuple[str, list[Mention]]]:
        yield from super().rules(pronoun, possible, discourse)
        # This sentence's Cb may hang on the pronoun itself, so the last one's is the fallback.
        for sentence in range(pronoun.sentence, max(pronoun.sentence - 2, 0), -1):
            previous, current = by_role(sentence - 1, discourse), by_role(sentence, discourse)
            if cb := backward_center(previous, current, {}, discourse):
                center = discourse.cluster(cb)
                yield "backward-center", [m for m in possible if discourse.cluster(m) is center]
                break
        yield "most-recent", possible[:1]
