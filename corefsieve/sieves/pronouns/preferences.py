"""The evidence for and against each entity that a pronoun might stand for."""

from bisect import bisect_right
from math import log1p

from corefsieve.discourse.clauses import verbs_above
from corefsieve.discourse.clusters import Cluster
from corefsieve.discourse.state import Discourse, by_noun
from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Token
from corefsieve.lexicon import verbs
from corefsieve.sieves.pronouns.fitness import Fitness
from corefsieve.sieves.weighing import Factors

# Lappin and Leass's weights, as shares of a subject's 310 points.
_ROLE_SALIENCE = {
    "subject": 1.0,
    "existential": 300 / 310,
    "object": 280 / 310,
    "indirect": 270 / 310,
    "oblique": 230 / 310,
    "predicate": 230 / 310,
}
_EMBEDDED_SALIENCE = 150 / 310


def _collocations(discourse: Discourse) -> set[tuple[str, str]]:
    """Pair each noun with the words that govern it anywhere in the text."""
    return {
        (mention.head.lemma, mention.governor.lemma)
        for mention in discourse.noun_phrases
        if mention.governor and mention.governor.lemma != "be"
    }


class PronounContext:
    """What the pronoun's own clause says, worked out once for all its candidates."""

    def __init__(self, pronoun: Mention, discourse: Discourse) -> None:
        self.pronoun = pronoun
        self.discourse = discourse
        self.voice = discourse.speech.voices[pronoun.index]
        self.paragraph = discourse.document.sentences[pronoun.sentence].paragraph
        self.is_early = pronoun.start - discourse.document.sentences[pronoun.sentence].start < 7
        self.syntactic: dict[Cluster, Factors] = {}
        self._read_clauses()
        verb = pronoun.governor
        predicate = verb.child("attr") if verb and pronoun.role == "subject" else None
        self.predicate = discourse.phrases.get(predicate) if predicate else None
        self.fitness = Fitness(pronoun, discourse)

    def _note(self, mention: Mention | None, factor: str) -> None:
        if mention is not None and mention is not self.pronoun:
            self.syntactic.setdefault(self.discourse.cluster(mention), {})[factor] = 1

    def _read_clauses(self) -> None:
        """Note the arguments of the clauses around the pronoun."""
        pronoun, discourse = self.pronoun, self.discourse
        phrases = discourse.phrases
        possessive = pronoun.role == "possessor"
        if possessive and pronoun.governor and pronoun.governor.relation == "conj":
            partner = phrases.get(pronoun.governor.head)  # type: ignore[arg-type]
            if partner is not None:
                self._note((partner.conjuncts or (partner,))[0], "conjoined-with-possessed")
        found_subject = False
        below = None
        for depth, verb in enumerate(verbs_above(pronoun.head)):
            subject = discourse.subject_of(verb)
            direct = verb.child("dobj", "dative")
            target = phrases.get(direct) if direct and direct.last < pronoun.start else None
            if subject is not None and not subject.contains(pronoun):
                if subject.start > pronoun.start:
                    self._note(subject, "subject-after-fronted-pronoun")
                elif found_subject:
                    self._note(subject, "higher-subject")
                elif possessive:
                    self._note(subject, "subject-over-possessive")
                elif below is not None and below.relation == "ccomp":
                    self._note(subject, "subject-of-reporting-verb")
                elif pronoun.role == "subject":
                    self._note(subject, "subject-over-subject")
                else:
                    self._note(subject, "subject-over-object")
                found_subject = True
            if depth == 0:
                self._note(target, "object-in-own-clause")
            elif depth == 1:
                self._note(target, "object-of-next-clause")
            if below is not None and below.relation == "conj" and depth < 3:
                self._note(target or self._oblique(verb), "object-of-conjoined-verb")
            elif depth < 2:
                self._note(self._oblique(verb), "oblique-of-clause")
            if below is not None and below.relation == "ccomp" and subject is not None:
                self._note(target, "told")
            if below is not None and pronoun.role != "object":
                marker = below.child("mark")
                if marker is not None and marker.lower in ("because", "since"):
                    bias = verbs.causality(verb.lemma)
                    if bias:
                        self._note(subject if bias > 0 else target, "implicit-cause")
            if depth == 3:
                break
            below = verb

    def _oblique(self, verb: Token) -> Mention | None:
        """Return the object of the verb's first preposition, if it comes before the pronoun."""
        preposition = verb.child("prep", "agent", "dative")
        noun = preposition.child("pobj") if preposition else None
        return self.discourse.phrases.get(noun) if noun and noun.last < self.pronoun.start else None

    def describe(self, rivals: list[list[Mention]]) -> list[Factors]:
        described = []
        rank = 0
        newest_subject = -1
        for mentions in rivals:
            if mentions[0].index > self.pronoun.index:
                # A later mention speaks for its entity only when there is no earlier one.
                mentions.sort(key=lambda mention: mention.index > self.pronoun.index)
            factors = self._position(mentions)
            if "cataphora" not in factors:
                factors["rivals-between"] = log1p(rank)
                rank += 1
            self._prominence(mentions, factors)
            if newest_subject > mentions[0].sentence:
                factors["subject-since"] = 1
            elif "main-subject-before" in factors:
                newest_subject = mentions[0].sentence
                if self.discourse.cluster(mentions[0]).first is mentions[0]:
                    factors["new-subject"] = 1
            if len(rivals) == 1:
                factors["only-candidate"] = 1
            self._cohesion(mentions[0], factors)
            self.fitness.describe(mentions[0], factors)
            described.append(factors)
        if self.pronoun.family == "they":
            self._prefer_plurals(rivals, described)
        return described

    def _prefer_plurals(self, rivals: list[list[Mention]], described: list[Factors]) -> None:
        """In "The firm fired three clerks. They sued", a true plural is as near as the group."""
        singular = [not {"collective", "singular-they"}.isdisjoint(each) for each in described]
        plurals = [
            mentions[0].sentence
            for mentions, is_singular in zip(rivals, singular, strict=True)
            if not is_singular and mentions[0].role in ("subject", "object", "indirect")
        ]
        for mentions, factors, is_singular in zip(rivals, described, singular, strict=True):
            if is_singular and mentions[0].family != "they" and mentions[0].sentence in plurals:
                factors["singular-beside-plural"] = 1

    def _position(self, mentions: list[Mention]) -> Factors:
        pronoun, nearest, discourse = self.pronoun, mentions[0], self.discourse
        if nearest.index > pronoun.index:
            return {"cataphora": 1}
        distance = pronoun.sentence - nearest.sentence
        factors: Factors = {"word-distance": log1p((pronoun.start - nearest.start) / 4)}
        if distance == 0:
            factors["same-sentence"] = 1
            if nearest.end > pronoun.start:
                factors["holds-pronoun"] = 1
            elif pronoun.role == "possessor":
                factors["possessive-in-sentence"] = 1
            if 0 <= pronoun.start - nearest.end < 2 and pronoun.role != "possessor":
                factors["adjacent"] = 1
        else:
            factors["sentence-distance"] = log1p(distance - 1)
            if self.is_early:
                factors["early-pronoun"] = 1
            if discourse.document.sentences[nearest.sentence].paragraph != self.paragraph:
                factors["other-paragraph"] = 1
        voice = discourse.speech.voices[nearest.index]
        if voice is not self.voice:
            quoted = voice.quotation and not self.voice.quotation
            factors["inside-quotation" if quoted else "other-voice"] = 1
        return factors

    def _prominence(self, mentions: list[Mention], factors: Factors) -> None:
        pronoun, nearest = self.pronoun, mentions[0]
        cluster = self.discourse.cluster(nearest)
        salience = 0.0
        for mention in mentions:
            back = pronoun.sentence - mention.sentence
            salience += _ROLE_SALIENCE.get(mention.role, _EMBEDDED_SALIENCE) * 0.5 ** min(back, 20)
            verb = mention.governor
            if mention.role == "subject" and verb is not None and back < 2:
                if verb.relation == "ROOT":
                    factors["main-subject-before" if back else "main-subject"] = 1
                    if back and pronoun.role == "subject":
                        factors["continued-subject"] = 1
                else:
                    factors["lower-subject"] = 1
            if mention.role == pronoun.role and verb is not None and pronoun.governor is not None:
                if back < 2 and mention.role != "subject":
                    factors["parallel-role"] = 1
                if verb.lemma == pronoun.governor.lemma and verb.lemma != "be":
                    factors["same-governor"] = 1
            if mention.family == pronoun.family:
                factors["pronominalised" if back else "pronominalised-in-sentence"] = 1
        factors["salience"] = log1p(salience)
        factors["repeated"] = min(log1p(len(cluster.mentions) - 1), 3)
        factors[f"role-{nearest.role}"] = 1
        if nearest.kind != "pronoun":
            factors[nearest.definiteness] = 1
        elif nearest.family != pronoun.family:
            factors["other-pronoun"] = 1
        if nearest.form in ("coordination", "headless"):
            factors[nearest.form] = 1
        tokens = self.discourse.document.tokens
        if nearest.start and tokens[nearest.start - 1].text == "(":
            factors["in-brackets"] = 1
        elif nearest.head.relation == "pobj" and nearest.head.head is not None:
            preposition = nearest.head.head
            if preposition.lower in ("with", "to", "by", "of", "about", "in"):
                factors[f"after-{preposition.lower}"] = 1
        if nearest.parent is not None:
            factors["conjunct" if nearest in nearest.parent.conjuncts[:8] else "embedded"] = 1
        if cluster.pronouns == len(cluster.mentions):
            factors["only-pronouns"] = 1
        if cluster.first.sentence == 0:
            factors["opens-text"] = 1
        if nearest.start == self.discourse.document.sentences[nearest.sentence].start:
            factors["opens-sentence"] = 1
        if self.predicate is not None and nearest.kind != "pronoun":
            if nearest.head.lemma == self.predicate.head.lemma:
                factors["noun-of-predicate"] = 1
            elif nearest.traits.type == self.predicate.traits.type:
                factors["type-of-predicate"] = 1
        if cluster in self.syntactic:
            factors.update(self.syntactic[cluster])

    def _cohesion(self, nearest: Mention, factors: Factors) -> None:
        """Note what ties the candidate's clause to the pronoun's, and to what follows."""
        pronoun, discourse = self.pronoun, self.discourse
        mine, theirs = pronoun.governor, nearest.governor
        if mine is not None and theirs is not None:
            if mine.tag == theirs.tag:
                factors["same-tense"] = 1
            if theirs.head is mine and theirs.relation == "advcl" and nearest.role == "subject":
                factors["subject-of-opening-clause"] = 1
            if theirs.head is None:
                factors["in-main-clause"] = 1
        if nearest.kind != "pronoun":
            uses = discourse.table(by_noun)[nearest.head.lemma]
            if len(uses) == 1:
                factors["named-only-once"] = 1
                return
            after = bisect_right(uses, pronoun.index, key=lambda mention: mention.index)
            if after < len(uses) and uses[after].sentence - pronoun.sentence < 3:
                factors["named-again-soon"] = 1
            if mine is not None and (nearest.head.lemma, mine.lemma) in discourse.table(
                _collocations
            ):
                factors["collocation"] = 1
