"""The evidence that the report weighs: would a scheme's annotators have marked this phrase?"""

from collections import Counter
from collections.abc import Iterator
from math import log1p

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Token
from corefsieve.lexicon.grammar import MEASURE_NOUNS
from corefsieve.lexicon.nouns import noun

TABLE = "reporting"
Factors = dict[str, float]
_MOST_READ = 30


def outweighed(discourse: Discourse) -> frozenset[Mention]:
    """Return the mentions that score under zero by the scheme's table `weights.reporting`."""
    weights = discourse.scheme.weights.get(TABLE, {})
    return frozenset(
        mention
        for mention, factors in (described(discourse) if weights else ())
        if sum(weights.get(name, 0) * value for name, value in factors.items()) < 0
    )


def described(discourse: Discourse) -> Iterator[tuple[Mention, Factors]]:
    """Yield each mention that could be reported, with what it and its cluster are like."""
    nouns = Counter(m.head.lemma for m in discourse.noun_phrases if m.kind != "pronoun")
    trust: dict[Mention, float] = {}
    for link in discourse.links:
        for end in (link.anaphor, link.antecedent):
            trust[end] = max(trust.get(end, 0), link.confidence)
    for mentions in discourse.entities():
        if len(mentions) == 1 and (mentions[0].kind == "verb" or not discourse.scheme.singletons):
            continue
        shared = _entity(mentions, discourse)
        # A clause is only marked for its link, which its sieve has weighed.
        for mention in (each for each in mentions if each.kind != "verb"):
            own = _phrase(mention, discourse.document.tokens, nouns)
            yield mention, shared | own | {"trust": trust.get(mention, 0)}


def _entity(mentions: list[Mention], discourse: Discourse) -> Factors:
    cluster = discourse.cluster(mentions[0])
    factors: Factors = {"constant": 1, "personhood": cluster.personhood}
    factors["alone" if len(mentions) == 1 else "size"] = min(log1p(len(mentions)), 3)
    typed = [m for m in mentions[:_MOST_READ] if m.traits.type]
    shares: Counter[str] = Counter()
    for mention in typed:
        shares[f"type-{mention.traits.type}"] += 1
        if mention.kind == "name":
            shares[f"name-of-{mention.traits.type}"] += 1
        elif mention.kind == "nominal" and (entry := noun(mention.head.lemma)):
            shares.update(f"may-be-{name}" for name in sorted(entry.types))
            shares.update((f"noun-{entry.category}", f"ace-{entry.ace.lower() or 'none'}"))
    factors.update((name, count / len(typed)) for name, count in shares.items())
    if not typed:
        factors["type-unknown"] = 1
    if cluster.pronouns == len(mentions):
        factors["only-pronouns"] = 1
    return factors


def _phrase(mention: Mention, tokens: list[Token], nouns: Counter[str]) -> Factors:
    head = mention.head
    names = [mention.kind, f"role-{mention.role}"]
    if mention.kind == "pronoun":
        names.append(f"pronoun-{mention.family or mention.form}")
    else:
        names += [mention.definiteness, f"form-{mention.form}"]
        if mention.definiteness == "bare" and head.tag == "NN":
            names.append("bare-singular")
        if mention.role == "modifier":
            inside = mention.parent and mention.parent.kind == "name"
            names.append("inside-name" if inside else f"modifier-{mention.kind}")
        if head.tag == "CD" or head.lower in MEASURE_NOUNS:
            names.append("quantity")
        if head.entity:
            names.append(f"label-{head.entity.lower()}")
        if head.tag[-1] == "S":
            names.append("plural")
        if nouns[head.lemma] > 2:
            names.append("frequent-noun")
    inside_words = tokens[mention.start : min(mention.end, mention.start + _MOST_READ)]
    if mention.end - mention.start > 1:
        names += {f"holds-{token.pos.lower()}" for token in inside_words} & _DOUBTFUL
    if mention.end < len(tokens) and mention.kind != "pronoun":
        if (after := tokens[mention.end].pos) in ("ADP", "NOUN", "PROPN", "NUM", "PART"):
            names.append(f"before-{after.lower()}")
    if head.last >= mention.end:
        names.append("cut-short")
    factors: Factors = dict.fromkeys(sorted(names), 1)
    factors["words-after-head"] = log1p(mention.end - head.index - 1)
    return factors


_DOUBTFUL = frozenset(("holds-punct", "holds-verb", "holds-cconj", "holds-intj", "holds-num"))
