"""What a trained re-ranker knows of mentions, pairs and clusters. No feature holds a word."""

from collections import Counter

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Document
from corefsieve.document.resolution import Candidate
from corefsieve.lexicon.nouns import hypernyms, noun, synonyms
from corefsieve.sieves.confidence import POINTS
from corefsieve.sieves.hooks import Question
from corefsieve.sieves.weighing import Factors

_MOST_READ = 8


def _size(count: int) -> int:
    """Put a count in a bucket: 0, 1, 2-3, 4-7, and so on."""
    return min(count.bit_length(), 7)


class MentionFeatures:
    """Describes the mentions of one document, each on its own."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._uses = Counter(token.lemma for token in document.tokens)
        self._first: dict[str, int] = {}
        for token in document.tokens:
            self._first.setdefault(token.lemma, token.index)

    def __call__(self, mention: Mention) -> list[str]:
        head, traits, tokens = mention.head, mention.traits, self._document.tokens
        sentence = self._document.sentences[mention.sentence]
        governor = mention.governor
        names = [
            f"kind={mention.kind}",
            f"tag={head.tag}",
            f"relation={head.relation}",
            f"place={_size(mention.start - sentence.start)}",
            f"next={tokens[mention.end].pos if mention.end < sentence.end else ''}",
            f"under={governor.tag if governor else ''}",
        ]
        if mention.kind == "verb":
            return names
        names += f"role={mention.role}", f"form={mention.form}", f"root={sentence.root.pos}"
        if governor and governor.lemma == "be":
            names.append("copula")
        if mention.parent:
            names.append(f"inside={mention.parent.kind}-{mention.parent.form}")
        if mention.kind == "pronoun":
            return [*names, f"family={mention.family}"]
        entry = noun(head.lemma)
        names += (
            f"definiteness={mention.definiteness}",
            f"type={traits.type}",
            f"label={head.entity}",
            f"category={entry.category if entry else ''}",
            f"before-head={_size(head.index - mention.start)}",
            f"after-head={_size(mention.end - head.index - 1)}",
            f"previous={tokens[mention.start - 1].pos if mention.start > sentence.start else ''}",
            f"uses={_size(self._uses[head.lemma])}",
            f"seen={self._first[head.lemma] < head.index}",
        )
        names += dict.fromkeys(f"has={child.relation}" for child in head.children[:_MOST_READ])
        if head.last >= mention.end:
            names.append("cut-short")
        return names


def option_features(question: Question, place: int, whole_clusters: bool) -> Factors:
    """Describe one candidate as an antecedent: the rules' view of it, and how it compares."""
    anaphor, option, sieve = question.anaphor, question.candidates[place], question.sieve
    prefix = f"{anaphor.family if anaphor.family in ('it', 'they') else ''}@{sieve}:"
    features = {prefix + name: value for name, value in (option.factors or {}).items()}
    features[f"sieve={sieve}"] = features[f"rank={_size(place)}"] = 1
    features["rule-lead"] = max(option.score - question.candidates[0].score, -800) / (4 * POINTS)
    if option.mention is None:
        features[f"nothing={sieve}"] = 1
        if whole_clusters:
            size = len(question.cluster(anaphor))
            features[f"nothing-for={_size(size - 1)}"] = 1
        return features
    names = _pair(anaphor, option, question.discourse)
    if whole_clusters:
        names += _clusters(anaphor, option.mention, question.discourse)
    features.update(dict.fromkeys(names, 1))
    return features


def _pair(anaphor: Mention, option: Candidate, discourse: Discourse) -> list[str]:
    other = option.mention
    assert other is not None
    names = [
        f"sentences={_size(abs(anaphor.sentence - other.sentence))}",
        f"mentions={_size(abs(anaphor.index - other.index) // 2)}",
        f"kinds={anaphor.kind}-{other.kind}",
    ]
    word, theirs = anaphor.head.lemma, other.head.lemma
    voices = discourse.speech.voices
    holds = {
        "same-head": word == theirs,
        "same-words": anaphor.key == other.key,
        "same-type": anaphor.traits.type == other.traits.type != "",
        "same-role": anaphor.role == other.role,
        "same-voice": voices[anaphor.index] is voices[other.index],
        "later": other.index > anaphor.index,
    }
    if anaphor.governor and other.governor:
        holds["same-governor"] = anaphor.governor.lemma == other.governor.lemma
        holds["one-governor"] = anaphor.governor is other.governor
    if anaphor.kind != "pronoun" != other.kind:
        mine, its = anaphor.modifiers + anaphor.complements, other.modifiers + other.complements
        holds["shared-word"] = not set(mine).isdisjoint(its)
        if word != theirs:
            holds["head-in-other"] = word in its
            holds["other-head-inside"] = theirs in mine
            holds["synonym"] = theirs in synonyms(word)
            holds["hypernym"] = word in hypernyms(theirs)
            holds["hyponym"] = theirs in hypernyms(word)
            holds["same-stem"] = word[:4] == theirs[:4]
    return names + [name for name, true in holds.items() if true]


def _clusters(anaphor: Mention, other: Mention, discourse: Discourse) -> list[str]:
    mine, theirs = discourse.cluster(anaphor), discourse.cluster(other)
    names = [
        f"own-size={_size(len(mine.mentions) - 1)}",
        f"size={_size(len(theirs.mentions) - 1)}",
        f"pronouns={_size(theirs.pronouns)}",
        f"named={mine.named}-{theirs.named}",
        f"age={_size(abs(anaphor.sentence - theirs.first.sentence))}",
        f"began={theirs.first.kind}-{theirs.first.definiteness}",
    ]
    if mine.type and theirs.type:
        names.append(f"types-agree={mine.type == theirs.type}")
    if theirs.first.sentence == 0:
        names.append("opens-text")
    if anaphor.kind != "pronoun":
        lemma = anaphor.head.lemma
        if lemma in theirs.words:
            names.append("head-in-cluster")
        if any(member.head.lemma == lemma for member in theirs.mentions[:_MOST_READ]):
            names.append("head-of-member")
        if any(word in theirs.words for word in anaphor.modifiers):
            names.append("modifier-in-cluster")
    return names
