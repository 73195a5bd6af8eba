"""Mentions of one event within a document. The chain `events` runs after a scheme's own."""

from collections.abc import Iterable

from corefsieve.discourse.events import Frame, frames, happens
from corefsieve.discourse.state import Discourse, earlier, index_by
from corefsieve.document.mention import Mention
from corefsieve.lexicon.verbs import is_speech_verb, verb_synonyms
from corefsieve.sieves.base import Sieve

EVENT_CONSTRAINTS = (
    "participants-agree", "times-agree", "places-agree", "counts-agree", "status-agrees",
)  # fmt: skip


def _by_stem(discourse: Discourse) -> dict[str, list[Mention]]:
    known = discourse.table(frames)
    return index_by(known, lambda trigger: sorted(known[trigger].stems))


def _shared(one: Frame, other: Frame, discourse: Discourse) -> int:
    """Count the roles that both events fill with the same entity, or the same noun."""
    return sum(
        discourse.cluster(mine) is discourse.cluster(theirs)
        or (mine.kind == "nominal" and mine.head.lemma == theirs.head.lemma)
        for role, mine in one.participants.items()
        if (theirs := other.participants.get(role))
    ) + bool(one.times and one.times == other.times)


def _points_back(trigger: Mention) -> bool:
    return trigger.kind != "verb" and trigger.definiteness in {
        "definite",
        "demonstrative",
        "possessed",
    }


class EventSieve(Sieve):
    """Proposes earlier triggers with a related stem, if their arguments give enough support."""

    kind = "event"
    constraints = (*EVENT_CONSTRAINTS, "not-nested", "principle-b", "principle-c")

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        # One speaker says many things, and each saying is its own event.
        return discourse.unresolved(
            trigger
            for trigger in discourse.table(frames)
            if not (trigger.kind == "verb" and is_speech_verb(trigger.key))
        )

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        known, index = discourse.table(frames), discourse.table(_by_stem)
        frame = known[anaphor]
        related = {
            trigger: None
            for stem in sorted(self.stems(frame))
            for trigger in earlier(index.get(stem, ()), anaphor, 8)
        }
        return [
            trigger
            for trigger in sorted(related, key=lambda trigger: -trigger.index)
            if self.fits(anaphor, trigger, _shared(frame, known[trigger], discourse), frame)
        ]

    def stems(self, frame: Frame) -> Iterable[str]:
        return frame.stems

    def fits(self, anaphor: Mention, trigger: Mention, shared: int, frame: Frame) -> bool:
        raise NotImplementedError


class SameLemma(EventSieve):
    """Link a trigger to the same word with the same arguments.

    Accepts: Ann [bought] a van. She [bought] it for cash.
    Refuses: Acme [bought] Zenith. Shoppers [bought] less bread.
    """

    name = "event-lemma"

    def fits(self, anaphor: Mention, trigger: Mention, shared: int, frame: Frame) -> bool:
        if anaphor.head.lemma != trigger.head.lemma or (anaphor.kind == "verb") != (
            trigger.kind == "verb"
        ):
            return False
        core = sum(role in frame.participants for role in ("agent", "patient"))
        return shared >= max(core, not _points_back(anaphor))


class Derivation(EventSieve):
    """Link a verb and the noun made from it.

    Accepts: Acme [acquired] Zenith in May. Staff had feared [the acquisition].
    Refuses: Acme [acquired] Zenith. Norco plans [an acquisition].
    """

    name = "event-derivation"

    def fits(self, anaphor: Mention, trigger: Mention, shared: int, frame: Frame) -> bool:
        if (anaphor.kind == "verb") == (trigger.kind == "verb"):
            return False
        return shared > 0 or (_points_back(anaphor) and not frame.participants)


class Synonym(EventSieve):
    """Link triggers of one meaning that share all their main arguments.

    Accepts: Ann [bought] a van. She [purchased] it for cash.
    Refuses: Acme [bought] Zenith. Acme [purchased] new vans.
    """

    name = "event-synonym"

    def stems(self, frame: Frame) -> Iterable[str]:
        return {synonym for stem in frame.stems for synonym in verb_synonyms(stem)}

    def fits(self, anaphor: Mention, trigger: Mention, shared: int, frame: Frame) -> bool:
        return shared >= max(1, sum(role in frame.participants for role in ("agent", "patient")))


class EventPronoun(Sieve):
    """Link a pronoun that is said to happen to the main event of the sentence before.

    Accepts: The dam [collapsed]. [It] happened at night.
    Refuses: The dam [collapsed]. [It] was old.
    """

    name = "event-pronoun"
    kind = "event"

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return (m for m in discourse.unresolved(discourse.of_kind["pronoun"]) if happens(m))

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        known = discourse.table(frames)
        return [
            verb
            for verb in earlier(discourse.of_kind["verb"], anaphor, 12)
            if verb in known and verb.governor is None and anaphor.sentence - verb.sentence == 1
        ]


SIEVES = (SameLemma(), Derivation(), Synonym(), EventPronoun())
CHAINS = {"events": tuple(sieve.name for sieve in SIEVES)}
