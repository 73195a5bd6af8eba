"""The evidence for and against each entity that a pronoun might stand for."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from math import log1p

from corefsieve.discourse.clusters import Cluster
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention, by_index
from corefsieve.mentions.clauses import verb_above
from corefsieve.mentions.frames import frame_of
from corefsieve.sieves.pronouns.circumstances import circumstances, may_be_empty, subject_of_rule
from corefsieve.sieves.pronouns.fitness import Fitness
from corefsieve.sieves.pronouns.standing import TOPICAL, Standing, speaks, standings
from corefsieve.sieves.pronouns.structure import pointers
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
_MOST_USES = 10  # of one noun, on each side of the pronoun
_MOST_STANDINGS = 1000  # that are kept, since a book has far more than its pronouns can reach


def _collocations(discourse: Discourse) -> dict[str, set[str]]:
    """Give each word the nouns that it governs anywhere in the text."""
    nouns = defaultdict(set)
    for mention in discourse.noun_phrases:
        if mention.governor and mention.governor.lemma != "be":
            nouns[mention.governor.lemma].add(mention.head.lemma)
    return nouns


class PronounContext:
    """What the pronoun's own clause says, worked out once for all its candidates."""

    def __init__(self, pronoun: Mention, discourse: Discourse) -> None:
        self.pronoun, self.discourse = pronoun, discourse
        sentence, verb = discourse.document.sentences[pronoun.sentence], pronoun.governor
        self.voice, self.paragraph = discourse.speech.voices[pronoun.index], sentence.paragraph
        self.is_early = pronoun.start - sentence.start < 7
        self.syntactic = pointers(pronoun, discourse)
        self.frame, self.speaks = frame_of(pronoun), speaks(pronoun)
        predicate = verb.child("attr") if verb and pronoun.role == "subject" else None
        self.predicate = discourse.phrases.get(predicate) if predicate else None
        clause = verb_above(pronoun.head)
        self.is_subordinate = clause is not None and clause.relation in {"advcl", "ccomp"}
        self.is_main_subject = pronoun.role == "subject" and verb is not None and verb.head is None
        self.fitness = Fitness(pronoun, self.frame, discourse)
        self.circumstances = dict.fromkeys(circumstances(pronoun, clause, discourse), 1.0)
        self.brackets = discourse.table(_brackets)
        after = discourse.mentions[pronoun.index + 1 : pronoun.index + 8]
        end = clause.last + 1 if clause else 0
        self.nouns_after = [m.head.lemma for m in after if m.end <= end and m.role != "predicate"]

    def describe(self, rivals: list[list[Mention]]) -> list[Factors]:
        pronoun, discourse = self.pronoun, self.discourse
        if len(known := discourse.table(standings)) > _MOST_STANDINGS:
            known.clear()
        described: list[Factors] = []
        walk = []
        rank, newest_subject, newest_pronoun = 0, -1, -1
        for mentions in rivals:
            if mentions[0].index > pronoun.index:
                # A later mention speaks for its entity only when there is no earlier one.
                mentions.sort(key=lambda mention: mention.index > pronoun.index)
            nearest = mentions[0]
            if nearest not in known:
                known[nearest] = Standing(nearest, discourse)
            standing, cluster = known[nearest], discourse.clusters[nearest.index]
            factors = standing.factors | self.circumstances
            if nearest.index > pronoun.index:
                factors["cataphora"] = 1
            else:
                self._position(nearest, factors)
                factors["rivals-between"] = log1p(rank)
                rank += 1
            was_main_subject = self._prominence(mentions, cluster, factors)
            if newest_subject > nearest.sentence:
                factors["subject-since"] = 1
            elif was_main_subject:
                newest_subject = nearest.sentence
                if cluster.first is nearest:
                    factors["new-subject"] = 1
            if newest_pronoun > nearest.index:
                factors["pronoun-since"] = 1
            elif nearest.family == pronoun.family:
                newest_pronoun = nearest.index
            self._cohesion(nearest, standing, cluster, factors)
            if nearest.kind != "pronoun":
                self._noun(nearest, standing.uses, factors)
            self.fitness.describe(mentions, cluster, factors)
            if nearest.end <= pronoun.start:
                walk.append((-nearest.sentence, standing.depth, nearest.start, len(described)))
            described.append(factors)
        if walk:
            described[min(walk)[-1]]["first-in-walk"] = 1
        self._single_out(rivals, described)
        if pronoun.family == "they":
            self._prefer_plurals(rivals, described)
        return described

    def _single_out(self, rivals: list[list[Mention]], described: list[Factors]) -> None:
        """Note what only one of the rivals can be."""
        verb, anyone = self.pronoun.governor, subject_of_rule(self.pronoun, self.discourse)
        if anyone or may_be_empty(self.pronoun, self.discourse):
            for mentions, factors in zip(rivals, described, strict=True):
                if anyone not in mentions:
                    factors["unlikely-anaphor"] = 1
        if len(rivals) == 1 and self.pronoun.role == "subject" and verb and verb.pos == "VERB":
            agrees = rivals[0][0].traits.number & self.pronoun.traits.number
            if agrees and not (self.voice.speaker or verb.child("ccomp", "xcomp", "acomp")):
                described[0]["only-one-to-act"] = 1
        for mentions, factors in zip(rivals, described, strict=True) if self.speaks else ():
            if any(m.index < self.pronoun.index and speaks(m) for m in mentions):
                factors["spoke-last"] = 1
                break

    def _prefer_plurals(self, rivals: list[list[Mention]], described: list[Factors]) -> None:
        """In "The firm fired three clerks. They sued", a true plural is as near as the group."""
        singular = ["collective" in each or "singular-they" in each for each in described]
        if not any(singular):
            return
        plurals = [
            mentions[0]
            for mentions, is_singular in zip(rivals, singular, strict=True)
            if not is_singular and mentions[0].role in {"subject", "object", "indirect"}
            if mentions[0].kind != "pronoun" or mentions[0].family == "they"
        ]
        for mentions, factors, is_singular in zip(rivals, described, singular, strict=True):
            beside = [plural for plural in plurals if plural.sentence == mentions[0].sentence]
            if is_singular and mentions[0].family != "they" and beside:
                if self.pronoun.role != "possessor":
                    factors["singular-beside-plural"] = 1
                    if any(plural.traits.type == "person" for plural in beside):
                        factors["singular-beside-people"] = 1
                elif "owns-its-object" not in factors:
                    factors["singular-owner-beside-plural"] = 1

    def _position(self, nearest: Mention, factors: Factors) -> None:
        pronoun, discourse = self.pronoun, self.discourse
        distance = pronoun.sentence - nearest.sentence
        factors["word-distance"] = log1p((pronoun.start - nearest.start) / 4)
        if distance == 0:
            factors["same-sentence"] = 1
            if self.is_subordinate:
                factors["above-subordinate-clause"] = 1
            if nearest.end > pronoun.start:
                factors["holds-pronoun"] = 1
            elif pronoun.role == "possessor":
                factors["possessive-in-sentence"] = 1
            if 0 <= pronoun.start - nearest.end < 2 and pronoun.role != "possessor":
                factors["adjacent"] = 1
        else:
            factors["sentence-distance"] = log1p(distance - 1)
            if distance > 1 and nearest.definiteness == "bare":
                factors["bare-and-far"] = 1
            if self.is_early:
                factors["early-pronoun"] = 1
            if discourse.document.sentences[nearest.sentence].paragraph != self.paragraph:
                factors["other-paragraph"] = 1
        if discourse.speech.voices[nearest.index].quotation and not self.voice.quotation:
            factors["inside-quotation"] = 1

    def _prominence(self, mentions: list[Mention], cluster: Cluster, factors: Factors) -> bool:
        """Note how the entity has stood out. Tell whether it was the last sentence's subject."""
        pronoun, nearest = self.pronoun, mentions[0]
        salience, was_main_subject = 0.0, False
        for mention in mentions:
            back, role = pronoun.sentence - mention.sentence, mention.role
            salience += _ROLE_SALIENCE.get(role, _EMBEDDED_SALIENCE) * 0.5 ** (
                back if back < 20 else 20
            )
            if back < 2 and role == "subject" and (verb := mention.governor):
                was_main_subject |= back == 1 and verb.head is None
                if verb.relation != "ROOT":
                    factors["lower-subject"] = 1
                elif back and pronoun.role == "subject":
                    factors["continued-subject"] = 1
                    if self.is_main_subject:
                        factors["kept-as-main-subject"] = 1
            elif back < 2 and role == pronoun.role != "subject":
                factors["parallel-role"] = 1
            if mention.family == pronoun.family:
                factors["pronominalised" if back else "pronominalised-in-sentence"] = 1
        factors["salience"] = log1p(salience)
        size = len(cluster.mentions)
        factors["repeated"] = log1p(size - 1) if size <= 20 else 3
        if nearest.kind == "pronoun":
            if nearest.family != pronoun.family:
                factors["other-pronoun"] = 1
            elif nearest.role == "possessor":
                factors["possessive-pronoun"] = 1
            if cluster.pronouns == size:
                factors["only-pronouns"] = 1
        if cluster in self.syntactic:
            factors |= self.syntactic[cluster]
        return was_main_subject

    def _cohesion(
        self, nearest: Mention, standing: Standing, cluster: Cluster, factors: Factors
    ) -> None:
        """Note what ties the candidate's words to the pronoun's, or sets them apart."""
        pronoun, voice = self.pronoun, self.discourse.speech.voices[nearest.index]
        if nearest.head.index in self.brackets:
            if self.brackets[nearest.head.index] != self.brackets.get(pronoun.start):
                factors["in-brackets"] = 1
        if voice.speaker != self.voice.speaker:
            factors["other-speaker"] = 1
        if self.voice.quotation and not voice.quotation:
            factors["outside-quotation"] = 1
        if pronoun.governor and nearest.governor and pronoun.governor.tag == nearest.governor.tag:
            factors["same-tense"] = 1
        if self._fills_frame(cluster.mentions[-_MOST_USES:]):
            factors["same-frame"] = 1
        if standing.speaks and not self.speaks and "subject-of-reporting-verb" not in factors:
            factors["mere-source"] = 1
        if standing.owner and standing.owner == pronoun.family:
            factors["owned-by-same-pronoun"] = 1  # "They raised their arms, and they ..."

    def _fills_frame(self, mentions: Sequence[Mention]) -> bool:
        if self.frame and (own := self.pronoun.governor):
            for mention in mentions:
                word = mention.governor
                if word and word.lemma == own.lemma and frame_of(mention) == self.frame:
                    return True
        return False

    def _noun(self, nearest: Mention, uses: list[Mention], factors: Factors) -> None:
        """Note how the text around uses the candidate's noun, linked to it or not."""
        pronoun, discourse, lemma = self.pronoun, self.discourse, nearest.head.lemma
        if self.predicate is not None:
            if lemma == self.predicate.head.lemma:
                factors["noun-of-predicate"] = 1
            elif nearest.traits.type == self.predicate.traits.type:
                factors["type-of-predicate"] = 1
        if lemma in self.nouns_after:
            factors["named-in-own-clause"] = 1
        if not uses:
            return
        end = bisect_right(uses, pronoun.index, key=by_index)
        near = uses[end - _MOST_USES if end > _MOST_USES else 0 : end + _MOST_USES]
        topical, latest = 0, None
        for use in near:
            if use.role in TOPICAL:
                topical += 1
            if use.index < pronoun.index:
                if discourse.document.sentences[use.sentence].kind == "heading":
                    factors["noun-of-heading"] = 1
                if pronoun.sentence - use.sentence < 8:
                    latest = discourse.clusters[use.index]
                    if latest.pronouns:
                        factors["noun-pronominalised"] = 1
        factors["noun-as-subject"] = log1p(topical)
        if latest and latest is not discourse.clusters[nearest.index]:
            factors["noun-said-since"] = 1
        if end < len(uses) and uses[end].sentence - pronoun.sentence < 3:
            factors["named-again-soon"] = 1
        if pronoun.governor and lemma in discourse.table(_collocations)[pronoun.governor.lemma]:
            factors["collocation"] = 1
        if self._fills_frame(near):
            factors["noun-in-frame"] = 1


def _brackets(discourse: Discourse) -> dict[int, int]:
    """Give each token inside brackets the place of the one that is open in its sentence."""
    document, places = discourse.document, {}
    for bracket in [token for token in document.tokens if token.text == "("]:
        for at in range(bracket.index, document.sentences[bracket.sentence].end):
            if at > bracket.index and document.tokens[at].text in {"(", ")"}:
                break
            places[at] = bracket.index
    return places
