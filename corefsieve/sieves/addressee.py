"""The "you" of a conversation, which may be the listener or anyone at all."""

from collections.abc import Iterable
from math import log1p

from corefsieve.discourse.parties import named_parties
from corefsieve.discourse.state import Discourse, earlier
from corefsieve.document.mention import Mention
from corefsieve.lexicon import WordClass
from corefsieve.mentions.clauses import verbs_above
from corefsieve.sieves.speaker import by_party, is_open_you, party_of
from corefsieve.sieves.weighing import Factors, WeighingSieve

_MENTAL = WordClass("listener-verbs")
_THANKING = WordClass("thanking-verbs")
_FILLERS = WordClass("filler-verbs")
_CONDITIONS = ("if", "when", "once", "unless")
_GENERAL = ("conditional", "modal", "present")


def _uses(discourse: Discourse) -> dict[Mention, list[str]]:
    pronouns = discourse.of_kind["pronoun"]
    return {you: _use(you, discourse) for you in pronouns if is_open_you(you, discourse)}


def _use(you: Mention, discourse: Discourse) -> list[str]:
    """Name what the clause says of its "you". The first name is the clearest sign."""
    document = discourse.document
    sentence = document.sentences[you.sentence]
    verb = next(verbs_above(you.head), None)
    signs = []
    if you.end - you.start > 1:
        signs.append("plural")
    if verb is not None:
        if verb.lemma in _FILLERS and verb.index == you.end and not verb.child("dobj", "ccomp"):
            signs.append("filler")
        if verb.lemma in _THANKING:
            signs.append("thanks")
    if document.tokens[sentence.end - 1].text == "?":
        signs.append("question")
    if verb is not None:
        helpers = [child for child in verb.children if child.relation in {"aux", "auxpass"}]
        if any(word.tag == "VBD" for word in (verb, *helpers)):
            signs.append("past")
        if any(child.lower in _CONDITIONS for child in verb.children):
            signs.append("conditional")
        if any(word.tag == "MD" for word in helpers):
            signs.append("modal")
        if verb.lemma in _MENTAL:
            signs.append("mental")
        if (subject := discourse.subject_of(verb)) and subject.family == "i":
            signs.append("under-i")
    return [*signs, "present"][: max(len(signs), 1)]


class Addressee(WeighingSieve):
    """Weigh whether a labelled speaker's "you" is the listener, or goes on a general "you".

    Accepts: ANN: [I] left early. BEN: Why did [you] go?
    Refuses: ANN: [I] left early. BEN: [You guys] were late.
    """

    name = "addressee"
    needs = ("labelled speaker",)
    most_clusters = 5

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return discourse.table(_uses)

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        same = discourse.table(by_party)[party_of(anaphor, discourse)]
        listener = discourse.table(_listeners).get(party_of(anaphor, discourse))
        recent = [*earlier(same, anaphor, 12), *earlier(discourse.table(_yous), anaphor, 4)]
        ordered = sorted(set(recent), key=lambda mention: -mention.index)
        return [*ordered, listener] if listener and listener not in recent else ordered

    def factors(
        self, anaphor: Mention, rivals: list[list[Mention]], discourse: Discourse
    ) -> list[Factors]:
        uses, party = discourse.table(_uses), party_of(anaphor, discourse)
        listener = discourse.table(_listeners).get(party)
        described = []
        for nearest, *others in rivals:
            cluster = discourse.cluster(nearest)
            distance = abs(anaphor.sentence - nearest.sentence)
            factors: Factors = {"distance": log1p(distance), "repeated": log1p(len(others))}
            is_listener = listener is not None and discourse.cluster(listener) is cluster
            if is_listener:
                factors["listener"] = 1
                factors.update({f"listener-{sign}": 1 for sign in uses[anaphor]})
            elif listener is None:
                factors["silent-audience"] = 1
            if party_of(nearest, discourse) != party:
                factors["other-party"] = 1
            if nearest in uses:
                mine, theirs = uses[anaphor][0], uses[nearest][0]
                if mine == theirs:
                    factors[f"both-{mine}"] = 1
                elif (mine in _GENERAL) != (theirs in _GENERAL):
                    factors["other-use"] = 1
                if not distance:
                    factors["same-sentence"] = 1
                if nearest is earlier(discourse.table(_yous), anaphor, 1)[0]:
                    factors["last-you"] = 1
            described.append(factors)
        return described

    def factors_against(self, anaphor: Mention, discourse: Discourse) -> Factors:
        return {f"new:{sign}": 1 for sign in discourse.table(_uses)[anaphor]}


def _yous(discourse: Discourse) -> list[Mention]:
    return list(discourse.table(_uses))


def _listeners(discourse: Discourse) -> dict[object, Mention]:
    """Find the first "I" of each party, or else its name."""
    firsts = (
        (party, next((m for m in pronouns if m.family == "i"), None))
        for party, pronouns in discourse.table(by_party).items()
    )
    named: dict[object, Mention] = dict(discourse.table(named_parties).items())
    return named | {party: first for party, first in firsts if first}


SIEVES = (Addressee(),)
