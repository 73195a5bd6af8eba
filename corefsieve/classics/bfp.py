"""Brennan, Friedman and Pollard (1987): construct, filter and rank the readings of a sentence."""

from collections.abc import Iterable, Iterator
from itertools import combinations, groupby, islice, product

from corefsieve.classics.base import best_first, entities, phrases_before, room
from corefsieve.classics.centering import (
    CHOSEN,
    TRANSITIONS,
    CenteringAlgorithm,
    Reading,
    backward_center,
    by_role,
    entity,
    transition,
)
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate

# The search is exponential in the number of pronouns. These bound it at 625 readings a pronoun.
MOST_PRONOUNS = 4
MOST_ENTITIES = 5
# What passed the constraints, for each pronoun that is still to be linked.
_OPTIONS = room(dict[Mention, list[Mention] | None])


class BrennanFriedmanPollard(CenteringAlgorithm):
    """Read a sentence's pronouns together, in the way that gives the best transition.

    Accepts: Ann drives a jeep. She drives fast. [Eve] races her. [She] often beats her.
    Refuses: [Ann] drives a jeep. She drives fast. Eve races her. [She] often beats her.
    """

    name = "bfp"

    def anaphors(self, discourse: Discourse) -> Iterator[Mention]:
        """Yield a sentence's later pronouns twice: first only to learn what passes the filter."""
        options = discourse.table(_OPTIONS)
        for _, group in groupby(super().anaphors(discourse), lambda pronoun: pronoun.sentence):
            pronouns = list(group)
            while batch := pronouns[:MOST_PRONOUNS]:
                del pronouns[:MOST_PRONOUNS]
                options.clear()
                options.update(dict.fromkeys(batch))
                yield from batch[1:]
                for pronoun in batch:
                    yield pronoun
                    del options[pronoun]

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterator[Mention]:
        if anaphor.sentence:
            yield from by_role(anaphor.sentence - 1, discourse).cf
        yield from phrases_before(anaphor, anaphor.sentence, discourse)

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        options, chosen = discourse.table(_OPTIONS), discourse.table(CHOSEN)
        options[anaphor] = list(survivors)
        chosen.clear()
        if None in options.values() or not options[anaphor]:
            return []
        passed = {pronoun: survivors for pronoun, survivors in options.items() if survivors}
        while not (judged := list(_judge(_readings(passed, discourse), anaphor, discourse))):
            passed.popitem()  # no reading holds them all, so the last goes without
            if anaphor not in passed:
                return []
        judged.sort(key=lambda pair: pair[0])
        chosen.update(judged[0][1])
        best: dict[Mention, Candidate] = {}
        for place, reading in judged:
            name, score = (*TRANSITIONS, "no-transition")[place], len(TRANSITIONS) - place
            best.setdefault(reading[anaphor], Candidate(reading[anaphor], score, {name: score}))
        return best_first(best.values())


def _readings(passed: dict[Mention, list[Mention]], discourse: Discourse) -> Iterator[Reading]:
    """Yield each assignment in which two pronouns corefer only if the constraints let them."""
    choices = []
    for pronoun, survivors in passed.items():
        # The sentence's own phrases serve only a pronoun that nothing in the last one fits.
        previous = [m for m in survivors if m.sentence < pronoun.sentence]
        choices.append(list(islice(entities(previous or survivors, discourse), MOST_ENTITIES)))
    apart = [(one, later) for one, later in combinations(passed, 2) if one not in passed[later]]
    for antecedents in product(*choices):
        reading = dict(zip(passed, antecedents, strict=True))
        if all(entity(a, reading, discourse) != entity(b, reading, discourse) for a, b in apart):
            yield reading


def _judge(
    readings: Iterable[Reading], pronoun: Mention, discourse: Discourse
) -> Iterator[tuple[int, Reading]]:
    """Yield the readings that obey Rule 1, each with the place of its transition."""
    sentence = pronoun.sentence
    if not sentence:
        yield from ((len(TRANSITIONS), reading) for reading in readings)
        return
    previous, current = by_role(sentence - 1, discourse), by_role(sentence, discourse)
    before = by_role(sentence - 2, discourse) if sentence > 1 else None
    old = backward_center(before, previous, {}, discourse) if before else None
    previous_cb = discourse.cluster(old) if old else None
    known = {discourse.cluster(mention) for mention in previous.cf}
    for reading in readings:
        cb = backward_center(previous, current, reading, discourse)
        if cb is None:
            yield len(TRANSITIONS), reading
            continue
        center = discourse.cluster(cb)
        pronominal = {entity(m, reading, discourse) for m in current.cf if m.family}
        if center in pronominal or pronominal.isdisjoint(known):
            name = transition(center, previous_cb, entity(current.cf[0], reading, discourse))
            yield TRANSITIONS.index(name), reading
