"""The last stage: once the links are known, choose what a scheme reports."""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from math import log1p
from typing import NamedTuple

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention, by_index
from corefsieve.document.parsed import Token
from corefsieve.document.resolution import Link, Relation, Resolution, entities_of
from corefsieve.lexicon.grammar import MEASURE_NOUNS
from corefsieve.lexicon.nouns import noun
from corefsieve.mentions.entity_types import best_type
from corefsieve.mentions.finder import Found
from corefsieve.schemes.settings import Scheme
from corefsieve.sieves.confidence import PROBABLE, with_allies
from corefsieve.sieves.weighing import Factors, weigh

TABLE = "reporting"  # the weights for whether a scheme's annotators would have marked a phrase
PERSONAL = frozenset(("he", "she", "it", "they"))
_MOST_READ, _SPLIT = 30, "split-antecedent"
_DOUBTFUL = frozenset(("holds-punct", "holds-verb", "holds-cconj", "holds-intj", "holds-num"))
_ALONE = "nothing else that is reported refers to it (singletons)"


class Report(NamedTuple):
    clusters: list[list[Mention]]  # in text order
    types: list[str]  # of each cluster
    left_out: dict[Mention, str]  # why, with the scheme's setting in brackets


def report(discourse: Discourse, found: Found, wants_events: bool, tentative: bool) -> Resolution:
    """What is tentative is left out only here, so asking for it changes nothing else."""
    mentions, links, relations = discourse.mentions, discourse.links, discourse.relations
    doubted = _tentative(discourse, wants_events)
    if doubted and not tentative:
        links = [link for link in links if link not in doubted]
        relations = [each for each in relations if each not in doubted]
        entities = _without(doubted, links, discourse)
    else:
        entities = discourse.entities()
    weak = outweighed(discourse) if discourse.unwanted is None else discourse.unwanted
    kept = {m for m in mentions if (m.start, m.end) in found.kept} if found.kept else ()
    settings, off = discourse.scheme.links, {}
    if not (settings.bound_pronouns and settings.split_antecedents):
        optional = optional_pronouns(entities, discourse.relations)
        off = {pronoun: name for pronoun, name in optional if not getattr(settings, name)}
        relations = [r for r in relations if settings.split_antecedents or r.kind != _SPLIT]
    if discourse.trace is None and not discourse.scheme.singletons:
        entities = [each for each in entities if len(each) > 1 or each[0] in kept]
    clusters, types, left_out = choose(discourse.scheme, entities, links, kept, weak, off)
    left_out |= found.dropped
    characters = {name: who.mentions[0].index for name, who in discourse.speech.cast.items()}
    return Resolution(
        discourse.document, mentions, clusters, types, links, relations,
        discourse.speech.quotations, found.expletives, discourse.trace, weak, left_out,
        discourse.rivals, discourse.overruled, characters, discourse.threshold, doubted,
    )  # fmt: skip


def _without(
    doubted: Iterable[Link | Relation], sure: list[Link], discourse: Discourse
) -> list[Sequence[Mention]]:
    """Return the entities as the sure links alone would make them. Few have to be made anew."""
    clusters = discourse.clusters
    broken = {clusters[each.anaphor.index] for each in doubted if isinstance(each, Link)}
    members = [mention for cluster in broken for mention in cluster.mentions]
    groups = entities_of(members, [k for k in sure if clusters[k.anaphor.index] in broken])
    return [
        entity
        for mention, cluster in zip(discourse.mentions, clusters, strict=True)
        if (entity := groups.get(mention, cluster.mentions))[0] is mention
    ]


def optional_pronouns(
    entities: Iterable[Sequence[Mention]], relations: Iterable[Relation]
) -> Iterator[tuple[Mention, str]]:
    """Yield the pronouns on which annotation guides differ, each with its setting.

    Accepts: Each did [his] best. Ann met Tom, and [they] left. Refuses: Tom did [his] best.
    """
    split = {relation.anaphor for relation in relations if relation.kind == _SPLIT}
    for entity in entities:
        first = min(entity, key=lambda mention: mention.index)
        is_quantifier = first.form == "indefinite" or first.definiteness == "quantified"
        for pronoun in (mention for mention in entity if mention.family):
            if first in split:
                yield pronoun, "split_antecedents"
            elif is_quantifier and pronoun.sentence == first.sentence:
                yield pronoun, "bound_pronouns"


def _tentative(discourse: Discourse, wants_events: bool) -> frozenset[Link | Relation]:
    """Return what the sieves that are too often wrong have made without being sure."""
    made: list[Link | Relation] = [*discourse.links, *discourse.relations]
    sieves = discourse.scheme.links.tentative
    return frozenset(
        each
        for each in made
        if each.sieve in sieves
        and not (wants_events and each.kind == "event")
        and not _is_probable(each, discourse)
    )


def _is_probable(made: Link | Relation, discourse: Discourse) -> bool:
    settings, family = discourse.scheme.links, made.anaphor.family or ""
    least = max(settings.probable.get(made.sieve, PROBABLE), settings.probable.get(family, 0))
    if made.confidence >= least:
        return True
    if not (family and isinstance(made, Link)) or made.kind == "event":
        return False
    rivals = discourse.rivals.get(made.anaphor, ())
    is_owed = settings.always_answer and family in PERSONAL
    return is_owed or with_allies(made, rivals, discourse.cluster).confidence >= least


def choose(
    scheme: Scheme,
    entities: Iterable[Sequence[Mention]],
    links: Iterable[Link],
    given: Collection[Mention] = (),
    outweighed: Container[Mention] = (),
    off: Mapping[Mention, str] | None = None,
) -> Report:
    """Report what passes the scheme's switches and its weights, and all that was `given`."""
    treatment = {"apposition": scheme.links.apposition, "predication": scheme.links.predication}
    set_aside = {
        k.anaphor: k.kind for k in links if k.kind in treatment and treatment[k.kind] != "linked"
    }
    typed: list[tuple[list[Mention], str]] = []
    left_out: dict[Mention, str] = {}
    singletons, settings = scheme.singletons, scheme.mentions

    def is_enough(mentions: list[Mention]) -> bool:
        return bool(mentions) and (len(mentions) > 1 or singletons or mentions[0] in given)

    for mentions in entities:
        if len(mentions) == 1 and not singletons and mentions[0] not in given:
            left_out[mentions[0]] = _ALONE
            continue
        guess, is_probable = best_type(mentions)
        # A scheme that asks for some types only has to go by the best guess.
        entity_type = guess if is_probable or settings.types else ""
        members: list[Mention] = []
        for mention in sorted(mentions, key=by_index):
            why = _switched_off(mention, scheme, entity_type, len(mentions) > 1, members)
            if off and mention in off:
                why = f"such pronouns are not marked (links.{off[mention]})"
            if not why and mention in outweighed:
                why = "it scores under zero (weights.reporting)"
            kind = set_aside.get(mention)
            if why and mention not in given:
                left_out[mention] = why
            elif kind and treatment[kind] == "separate":
                typed.append(([mention], entity_type))
            elif kind and mention not in given:
                left_out[mention] = f"it is linked by {kind} (links.{kind})"
            else:
                members.append(mention)
        typed.append((members, entity_type))
    left_out |= {m: _ALONE for members, _ in typed if not is_enough(members) for m in members}
    kept = sorted((pair for pair in typed if is_enough(pair[0])), key=lambda p: p[0][0].index)
    return Report([cluster for cluster, _ in kept], [name for _, name in kept], left_out)


def _switched_off(
    mention: Mention, scheme: Scheme, entity_type: str, linked: bool, earlier: list[Mention]
) -> str:
    """Return why the scheme does not count a mention of this sort, or "" if it does."""
    settings = scheme.mentions
    if settings.types and (entity_type or "unknown") not in settings.types:
        return f"its entity's type is {entity_type or 'unknown'} (mentions.types)"
    if mention.kind == "verb":
        if settings.verbs == "none":
            return "it is a verb (mentions.verbs)"
        return "" if linked else "it is a verb that nothing refers to"
    if mention.form in ("locative", "reciprocal") and not linked:
        return f"it is a {mention.form} that was not linked"
    if mention.form in ("title", "demonym"):
        return f"it is a {mention.form}, which only helps to make links"
    if mention.form == "relative" and not settings.relative_pronouns:
        return "it is a relative pronoun (mentions.relative_pronouns)"
    if mention.role == "modifier" and settings.compound_modifiers == "none":
        return "it modifies a noun (mentions.compound_modifiers)"
    if mention.kind not in settings.kinds:
        return f"it is a {mention.kind} (mentions.kinds)"
    renames = mention.role == "apposition" and earlier and earlier[-1].contains(mention)
    if renames and scheme.links.apposition == "joined":
        return "it is part of the phrase that it renames (links.apposition)"
    return ""


def outweighed(discourse: Discourse) -> frozenset[Mention]:
    """Return the mentions that score under zero by the scheme's table `weights.reporting`."""
    weights = discourse.scheme.weights.get(TABLE)
    if not weights:
        return frozenset()
    return frozenset(m for m, factors in described(discourse) if weigh(factors, weights) < 0)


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


def _entity(mentions: Sequence[Mention], discourse: Discourse) -> Factors:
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
