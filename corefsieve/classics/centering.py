"""The terms of centering theory, which BFP and Left-Right Centering share."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from corefsieve.classics.base import PronounAlgorithm, is_noun_phrase, room
from corefsieve.discourse.clusters import Cluster
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention

TRANSITIONS = ("continue", "retain", "smooth-shift", "rough-shift")  # best first
_ROLES = ("subject", "existential", "object", "indirect", "predicate", "oblique")
_MOST_CENTERS = 60

# Antecedents supposed for pronouns that have not been linked yet.
Reading = Mapping[Mention, Mention]
CHOSEN = room(dict[Mention, Mention])  # the latest, which is linked only after it is traced


class Utterance(NamedTuple):
    sentence: int
    cf: list[Mention]  # the forward-looking centers, highest first


def by_role(sentence: int, discourse: Discourse) -> Utterance:
    """Rank a sentence's phrases by role: those of the main clause first, nested ones last."""

    def rank(mention: Mention) -> tuple[bool, int, bool]:
        role = _ROLES.index(mention.role) if mention.role in _ROLES else len(_ROLES)
        subordinate = mention.governor is None or mention.governor.head is not None
        return mention.parent is not None, role, subordinate

    phrases = filter(is_noun_phrase, discourse.by_sentence[sentence][:_MOST_CENTERS])
    return Utterance(sentence, sorted(phrases, key=rank))


def entity(mention: Mention, reading: Reading, discourse: Discourse) -> Cluster:
    while mention in reading:
        mention = reading[mention]
    return discourse.cluster(mention)


def backward_center(
    previous: Utterance, current: Utterance, reading: Reading, discourse: Discourse
) -> Mention | None:
    """Return the Cb: the highest item of the previous Cf that the utterance mentions."""
    realised = {entity(mention, reading, discourse) for mention in current.cf}
    return next((m for m in previous.cf if entity(m, reading, discourse) in realised), None)


def transition(cb: Hashable, previous_cb: Hashable, cp: Hashable) -> str:
    """Name the transition from three entities. No previous Cb counts as an unchanged one."""
    return TRANSITIONS[2 * (previous_cb not in (None, cb)) + (cb != cp)]


class CenteringAlgorithm(PronounAlgorithm):
    """A pronoun algorithm over utterances and their Cf lists."""

    def utterances(self, sentence: int, discourse: Discourse) -> Sequence[Utterance]:
        """Return the utterances of a sentence, in text order."""
        return [by_role(sentence, discourse)]

    def workings(self, anaphor: Mention, discourse: Discourse) -> dict[str, Any]:
        """Return the centers of the last few sentences, with the pronoun read as it was chosen.

        `view` is "centering". Each of `utterances` has its `sentence`, the mention indexes `cf`
        (highest first) and `cp`, `cb` (its mention in the utterance before, or None), and the
        `transition`: "continue", "retain", "smooth-shift", "rough-shift", or None without a Cb.
        `names` pairs each of these indexes with that of the mention that names its entity.
        """
        reading = discourse.table(CHOSEN)
        first = max(0, anaphor.sentence - 2)
        # Two more sentences are needed to know the first one's Cb, and the Cb before that.
        utterances = [
            utterance
            for sentence in range(max(0, first - 2), anaphor.sentence + 1)
            for utterance in self.utterances(sentence, discourse)
        ]
        rows = _centers(utterances, reading, discourse)
        entities = {m.index: entity(m, reading, discourse) for u in utterances for m in u.cf}
        names = {each: _naming(each).index for each in set(entities.values())}
        return {
            "view": "centering",
            "utterances": [row for row in rows if row["sentence"] >= first],
            "names": [[index, names[each]] for index, each in entities.items()],
        }


def _naming(cluster: Cluster) -> Mention:
    """Return an entity's first mention that is no pronoun, or else its first."""
    return min(cluster.mentions, key=lambda mention: (mention.kind == "pronoun", mention.index))


def _centers(
    utterances: list[Utterance], reading: Reading, discourse: Discourse
) -> Iterator[dict[str, Any]]:
    previous, previous_cb = Utterance(0, []), None
    for current in utterances:
        cb = backward_center(previous, current, reading, discourse)
        center = entity(cb, reading, discourse) if cb else None
        cp = current.cf[0] if current.cf else None
        yield {
            "sentence": current.sentence,
            "cb": cb.index if cb else None,
            "cf": [mention.index for mention in current.cf],
            "cp": cp.index if cp else None,
            "transition": transition(center, previous_cb, entity(cp, reading, discourse))
            if cb and cp
            else None,
        }
        previous, previous_cb = current, center
