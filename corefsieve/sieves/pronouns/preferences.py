"""The evidence for and against each entity that a pronoun might stand for."""

from bisect import bisect_right
from math import log1p

from corefsieve.discourse.clusters import Cluster
from corefsieve.discourse.state import Discourse, by_noun
from corefsieve.document.mention import Mention
from corefsieve.document.traits import ANY_NUMBER
from corefsieve.lexicon import verbs
from corefsieve.lexicon.selection import topicality
from corefsieve.mentions.clauses import verbs_above
from corefsieve.sieves.pronouns.circumstances import circumstances
from corefsieve.sieves.pronouns.fitness import Fitness, frames_of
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
_PREPOSITIONS = ("in", "of", "by", "to", "for", "with", "on", "as", "about")
_TOPICAL = ("subject", "possessor")
_MOST_USES = 10  # of one noun, on each side of the pronoun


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
        for mention, factor in pointers(pronoun, discourse):
            if mention is not None and mention is not pronoun:
                self.syntactic.setdefault(discourse.cluster(mention), {})[factor] = 1
        self.frames = discourse.table(frames_of)
        self.frame = self.frames[pronoun.index]
        self.speaks = _speaks(pronoun)
        verb = pronoun.governor
        predicate = verb.child("attr") if verb and pronoun.role == "subject" else None
        self.predicate = discourse.phrases.get(predicate) if predicate else None
        clause = next(verbs_above(pronoun.head), None)
        self.is_subordinate = clause is not None and clause.relation in ("advcl", "ccomp")
        self.is_main_subject = pronoun.role == "subject" and verb is not None and verb.head is None
        self.fitness = Fitness(pronoun, discourse)
        self.circumstances = dict.fromkeys(circumstances(pronoun, discourse), 1.0)
        after = discourse.mentions[pronoun.index + 1 : pronoun.index + 8]
        self.nouns_after = {
            other.head.lemma
            for other in after
            if clause and other.end <= clause.last + 1 and other.role != "predicate"
        }

    def describe(self, rivals: list[list[Mention]]) -> list[Factors]:
        described = []
        rank = 0
        newest_subject = newest_pronoun = -1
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
            elif any(map(self._was_main_subject, mentions)):
                newest_subject = mentions[0].sentence
                if self.discourse.cluster(mentions[0]).first is mentions[0]:
                    factors["new-subject"] = 1
            if newest_pronoun > mentions[0].index:
                factors["pronoun-since"] = 1
            elif mentions[0].family == self.pronoun.family:
                newest_pronoun = mentions[0].index
            self._layout(mentions[0], factors)
            self._cohesion(mentions[0], factors)
            if mentions[0].kind != "pronoun":
                self._noun(mentions[0], factors)
            self.fitness.describe(mentions, factors)
            described.append(factors | self.circumstances)
        self._single_out(rivals, described)
        if self.pronoun.family == "they":
            self._prefer_plurals(rivals, described)
        return described

    def _single_out(self, rivals: list[list[Mention]], described: list[Factors]) -> None:
        """Note what only one of the rivals can be."""
        walk = [
            (-nearest.sentence, _depth(nearest), nearest.start, place)
            for place, (nearest, *_) in enumerate(rivals)
            if nearest.end <= self.pronoun.start
        ]
        if walk:
            described[min(walk)[-1]]["first-in-walk"] = 1
        verb = self.pronoun.governor
        if len(rivals) == 1 and self.pronoun.role == "subject" and verb and verb.pos == "VERB":
            agrees = rivals[0][0].traits.number & self.pronoun.traits.number
            if agrees and not (self.voice.speaker or verb.child("ccomp", "xcomp", "acomp")):
                described[0]["only-one-to-act"] = 1
        for mentions, factors in zip(rivals, described, strict=True):
            if self.speaks and any(m.index < self.pronoun.index and _speaks(m) for m in mentions):
                factors["spoke-last"] = 1
                break

    def _prefer_plurals(self, rivals: list[list[Mention]], described: list[Factors]) -> None:
        """In "The firm fired three clerks. They sued", a true plural is as near as the group."""
        singular = [not {"collective", "singular-they"}.isdisjoint(each) for each in described]
        plurals = [
            mentions[0]
            for mentions, is_singular in zip(rivals, singular, strict=True)
            if not is_singular and mentions[0].role in ("subject", "object", "indirect")
            if mentions[0].kind != "pronoun" or mentions[0].family == "they"
        ]
        for mentions, factors, is_singular in zip(rivals, described, singular, strict=True):
            beside = [plural for plural in plurals if plural.sentence == mentions[0].sentence]
            if is_singular and mentions[0].family != "they" and beside:
                if self.pronoun.role != "possessor":
                    # People can do whatever a group can, so they count twice.
                    are_people = any(plural.traits.type == "person" for plural in beside)
                    factors["singular-beside-plural"] = 1 + are_people
                elif "owns-its-object" not in factors:
                    factors["singular-owner-beside-plural"] = 1

    def _was_main_subject(self, mention: Mention) -> bool:
        is_main = mention.governor is not None and mention.governor.head is None
        return (
            is_main and mention.role == "subject" and mention.sentence == self.pronoun.sentence - 1
        )

    def _position(self, mentions: list[Mention]) -> Factors:
        pronoun, nearest, discourse = self.pronoun, mentions[0], self.discourse
        if nearest.index > pronoun.index:
            return {"cataphora": 1}
        distance = pronoun.sentence - nearest.sentence
        factors: Factors = {"word-distance": log1p((pronoun.start - nearest.start) / 4)}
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
                if verb.relation != "ROOT":
                    factors["lower-subject"] = 1
                elif back and pronoun.role == "subject":
                    factors["continued-subject"] = 1
                    if self.is_main_subject:
                        factors["kept-as-main-subject"] = 1
            if back < 2 and mention.role == pronoun.role != "subject":
                factors["parallel-role"] = 1
            if mention.family == pronoun.family:
                factors["pronominalised" if back else "pronominalised-in-sentence"] = 1
        factors["salience"] = log1p(salience)
        factors["repeated"] = min(log1p(len(cluster.mentions) - 1), 3)
        factors[f"role-{nearest.role}"] = 1
        if nearest.kind != "pronoun":
            factors[nearest.definiteness] = 1
            if nearest.head.child("relcl", "acl", "appos"):
                factors["described"] = 1
        elif nearest.family != pronoun.family:
            factors["other-pronoun"] = 1
        elif nearest.role == "possessor":
            factors["possessive-pronoun"] = 1
        if nearest.role == "subject" and (verb := nearest.governor) and verb.lemma == "be":
            if verb.child("ccomp", "xcomp"):
                factors["shell"] = 1
        if nearest.form in ("coordination", "headless"):
            factors[nearest.form] = 1
        above = nearest.head.head
        if nearest.head.relation == "pobj" and above is not None and above.lower in _PREPOSITIONS:
            factors[f"after-{above.lower}"] = 1
        if (parent := nearest.parent) and nearest in parent.conjuncts[:8]:
            factors["conjunct"] = 1
        elif parent and parent.role == "subject" and nearest.role in ("possessor", "complement"):
            factors["inside-subject"] = 1
        if cluster.pronouns == len(cluster.mentions):
            factors["only-pronouns"] = 1
        factors["depth"] = log1p(_depth(nearest))
        if nearest.start == self.discourse.document.sentences[nearest.sentence].start:
            factors["opens-sentence"] = 1
        if self.predicate is not None and nearest.kind != "pronoun":
            if nearest.head.lemma == self.predicate.head.lemma:
                factors["noun-of-predicate"] = 1
            elif nearest.traits.type == self.predicate.traits.type:
                factors["type-of-predicate"] = 1
        if cluster in self.syntactic:
            factors.update(self.syntactic[cluster])

    def _layout(self, nearest: Mention, factors: Factors) -> None:
        discourse = self.discourse
        if discourse.document.sentences[nearest.sentence].kind == "heading":
            factors["in-heading"] = 1
        brackets = discourse.table(_brackets)
        if brackets[nearest.head.index] not in (0, brackets[self.pronoun.start]):
            factors["in-brackets"] = 1
        voice = discourse.speech.voices[nearest.index]
        if voice.speaker != self.voice.speaker:
            factors["other-speaker"] = 1
        if self.voice.quotation and not voice.quotation:
            factors["outside-quotation"] = 1

    def _cohesion(self, nearest: Mention, factors: Factors) -> None:
        """Note what ties the candidate's clause to the pronoun's."""
        mine, theirs = self.pronoun.governor, nearest.governor
        if mine is not None and theirs is not None and mine.tag == theirs.tag:
            factors["same-tense"] = 1
        if self._fills_frame(self.discourse.cluster(nearest).mentions[-_MOST_USES:]):
            factors["same-frame"] = 1
        if _speaks(nearest) and not self.speaks and "subject-of-reporting-verb" not in factors:
            factors["mere-source"] = 1

    def _fills_frame(self, mentions: list[Mention]) -> bool:
        frames = self.frames
        for mention in mentions if self.frame else ():
            if frames[mention.index] == self.frame:
                return True
        return False

    def _noun(self, nearest: Mention, factors: Factors) -> None:
        """Note how the text around uses the candidate's noun, linked to it or not."""
        pronoun, discourse, lemma = self.pronoun, self.discourse, nearest.head.lemma
        if nearest.kind == "nominal":
            factors["topical-noun"] = topicality(lemma)
        if lemma in self.nouns_after:
            factors["named-in-own-clause"] = 1
        if nearest.end - nearest.start > 1:
            factors["length"] = log1p(min(nearest.end - nearest.start, 12) - 1)
        if nearest.head.child("prep"):
            factors["has-complement"] = 1
        if nearest.traits.number == ANY_NUMBER:
            factors["either-number"] = 1
        uses = discourse.table(by_noun)[lemma]
        if len(uses) == 1:
            factors["noun-as-subject"] = log1p(nearest.role in _TOPICAL)
            factors["named-only-once"] = 1
            return
        end = bisect_right(uses, pronoun.index, key=lambda mention: mention.index)
        before, after = uses[max(0, end - _MOST_USES) : end], uses[end : end + _MOST_USES]
        factors["noun-as-subject"] = log1p(sum(m.role in _TOPICAL for m in before + after))
        if after and after[0].sentence - pronoun.sentence < 3:
            factors["named-again-soon"] = 1
        if pronoun.governor and (lemma, pronoun.governor.lemma) in discourse.table(_collocations):
            factors["collocation"] = 1
        lately = [discourse.cluster(m) for m in before if pronoun.sentence - m.sentence < 8]
        if lately and lately[-1] is not discourse.cluster(nearest):
            factors["noun-said-since"] = 1
        if any(cluster.pronouns for cluster in lately):
            factors["noun-pronominalised"] = 1
        if any(discourse.document.sentences[m.sentence].kind == "heading" for m in before):
            factors["noun-of-heading"] = 1
        if self._fills_frame(before + after):
            factors["noun-in-frame"] = 1


def _brackets(discourse: Discourse) -> list[int]:
    """Give each token the place after the bracket that is open in its sentence, or 0."""
    places = []
    for sentence in discourse.document.sentences:
        opened = 0
        for token in discourse.document.tokens[sentence.start : sentence.end]:
            opened = {"(": token.index + 1, ")": 0}.get(token.text, opened)
            places.append(opened)
    return places


def _speaks(mention: Mention) -> bool:
    verb = mention.governor
    return mention.role == "subject" and verb is not None and verbs.is_speech_verb(verb.lemma)


def _depth(mention: Mention) -> int:
    depth, word = 0, mention.head
    while word.head is not None and depth < 12:
        depth += word.relation != "conj"
        word = word.head
    return depth
