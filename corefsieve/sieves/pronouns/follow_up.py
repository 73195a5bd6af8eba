"""Pronouns in the follow-up questions of someone who is asking an assistant."""

from collections.abc import Iterable, Iterator
from math import log1p

from corefsieve.discourse.askers import is_asked, turn_numbers
from corefsieve.discourse.clusters import Cluster
from corefsieve.discourse.state import Discourse, earlier
from corefsieve.document.mention import Mention
from corefsieve.document.traits import FEMALE, MALE, PLURAL
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.selection import AGENTS, fit_between, frame
from corefsieve.mentions.frames import filler_of, frame_of, nouns_of
from corefsieve.sieves.pronouns.search import SYNTACTIC_FILTER, preceding
from corefsieve.sieves.pronouns.vagueness import vagueness
from corefsieve.sieves.weighing import Factors, WeighingSieve

_ASKING_FOR = ("who", "what", "which", "where")
_OF_STATEMENTS = WordClass("verbs-of-statements")
_BODIES = WordClass("nouns-for-a-named-group")
_CORE = ("subject", "object", "predicate", "fragment", "possessor")
_GENERIC = ("bare", "indefinite", "quantified")
_NOT_TOPICS = ("modifier", "adverbial")


class FollowUp(WeighingSieve):
    """Prefer what the asker has been asking about to what only an answer brought in.

    Accepts: Q: How do I store [apples]? A: Use wooden crates. Q: How long will [they] keep?
             Q: Where are [the tapes]? A: Downstairs. Q: Who may borrow [those]?
             Q: What is the longest river? A: [The Volga]. Q: Where does [it] rise?
    Refuses: Q: How do I store apples? A: Use [wooden crates]. Q: How long will [they] keep?
    """

    name = "follow-up"
    needs = ("labelled speaker",)
    # A band is "they" and a title may be anything, so number and kind are only weighed.
    constraints = ("pronouns-agree", "person-agrees", *SYNTACTIC_FILTER, "can-happen")
    window = 6
    most_clusters = 30

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        document = discourse.document
        if not any(is_asked(sentence) for sentence in document.sentences):
            return
        turns = discourse.table(turn_numbers)
        for pronoun in discourse.unresolved(filter(_may_follow_up, discourse.of_kind["pronoun"])):
            if is_asked(document.sentences[pronoun.sentence]) and turns[pronoun.sentence]:
                # In a long message, a pronoun belongs with the sentences just before it.
                if pronoun.sentence < 2 or turns[pronoun.sentence - 2] != turns[pronoun.sentence]:
                    yield pronoun

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        asked = discourse.table(_asked)
        near = preceding(anaphor, discourse, self.reach(discourse))
        found = dict.fromkeys([*earlier(asked, anaphor, 12), *asked[:2], *near])
        return [
            mention
            for mention in found
            if mention.index < anaphor.index and mention.role not in _NOT_TOPICS
            if anaphor.family or _can_be_pointed_at(mention, anaphor, discourse)
            if not (anaphor.family == "they" and _is_one_person(discourse.cluster(mention)))
            if discourse.cluster(mention) is discourse.cluster(asked[0])
            or not (
                _names_nothing_asked(anaphor, mention, discourse)
                or _repeats_topic(mention, anaphor, asked[0], discourse)
            )
        ]

    def factors(
        self, anaphor: Mention, rivals: list[list[Mention]], discourse: Discourse
    ) -> list[Factors]:
        described = []
        for mentions in rivals:
            names = dict.fromkeys([*_places(anaphor, mentions, discourse)], 1.0)
            turns = discourse.table(turn_numbers)
            back = turns[anaphor.sentence] - max(turns[mention.sentence] for mention in mentions)
            described.append(names | _fit(anaphor, mentions[0], discourse) | {"turns": log1p(back)})
            # The link goes straight to a name, so that no other link's doubt is passed on.
            mentions.sort(key=lambda mention: ("name", "nominal", "pronoun").index(mention.kind))
        return described

    def factors_against(self, anaphor: Mention, discourse: Discourse) -> Factors:
        sort = _sort(anaphor)
        return {f"vague:{sort}": 1, **(vagueness(anaphor, discourse) if sort == "it" else {})}


def _may_follow_up(pronoun: Mention) -> bool:
    """Accepts: Who owns [it]? Who sells [these]? Refuses: Why is [that]? What does [this] mean?"""
    if pronoun.form != "demonstrative":
        return pronoun.traits.person == 3 and pronoun.family not in {"", "one"}
    verb = pronoun.governor
    if pronoun.end - pronoun.start > 1 or verb is None:
        return False
    if pronoun.traits.number == PLURAL:
        return True
    # A lone "this" is mostly about what was just said, unless it is treated as a thing.
    is_bare = verb.lemma == "be" and not verb.child("acomp", "prep")
    return not (is_bare or verb.lemma in _OF_STATEMENTS) and pronoun.role in {"subject", "object"}


def _can_be_pointed_at(mention: Mention, pointer: Mention, discourse: Discourse) -> bool:
    cluster = discourse.cluster(mention)
    is_plural = pointer.traits.number == PLURAL
    return bool(cluster.number & pointer.traits.number) and (is_plural or cluster.personhood < 0.5)


def _is_one_person(cluster: Cluster) -> bool:
    """Accepts: [Mrs. Lee]; [the king]. Refuses: [the kings]; [a user], who can be "they"."""
    return cluster.gender in (MALE, FEMALE) and cluster.number != PLURAL


def _names_nothing_asked(anaphor: Mention, mention: Mention, discourse: Discourse) -> bool:
    """Accepts: Ann left in [1990]. Did [it] sell?
             Was there [anything] else? Did [it] sell?
             [The critics] left. Did [he] mind?
    Refuses: [The critic] left. Did [he] mind?
    """
    cluster = discourse.cluster(mention)
    if cluster.pronouns == len(cluster.mentions) or mention.form == "indefinite":
        return True
    is_several = _sort(anaphor) == "person" and not cluster.named and cluster.number == PLURAL
    return is_several or mention.head.tag == "CD"


def _repeats_topic(
    mention: Mention, pronoun: Mention, topic: Mention, discourse: Discourse
) -> bool:
    """Accepts: [Acme Ltd] grew. [The company] hired. Did [they] last?

    Refuses: [Ann Lee] left [the band]. Did [it] last?
    """
    if mention.key == topic.key or (mention in topic.conjuncts and pronoun.family == "they"):
        return True
    main = discourse.cluster(topic)
    is_group = main.named and main.gender not in (MALE, FEMALE) and main.personhood < 0.9
    is_plain = mention.definiteness == "definite" and not discourse.cluster(mention).named
    return is_group and is_plain and mention.key in _BODIES and _sort(pronoun) != "person"


def _sort(pronoun: Mention) -> str:
    """A "this" is weighed as "it" is, and "those" as "they"."""
    if pronoun.traits.number == PLURAL:
        return "they"
    return "it" if pronoun.family in {"it", ""} else "person"


def _asked(discourse: Discourse) -> list[Mention]:
    sentences = discourse.document.sentences
    return [
        mention
        for mention in discourse.noun_phrases
        if is_asked(sentences[mention.sentence]) and (mention.family or mention.kind != "pronoun")
        if mention.traits.person == 3 and mention.form not in {"title", "demonym"}
    ]


def _places(pronoun: Mention, mentions: list[Mention], discourse: Discourse) -> Iterator[str]:
    """Name the places in the conversation at which an entity has come up."""
    document, turns = discourse.document, discourse.table(turn_numbers)
    sort = _sort(pronoun)
    now, cluster = turns[pronoun.sentence], discourse.cluster(mentions[0])
    if cluster is discourse.cluster(discourse.table(_asked)[0]):
        yield f"topic-{sort}"
    for mention in mentions:
        back, is_main = now - turns[mention.sentence], mention.parent is None
        if not is_asked(document.sentences[mention.sentence]):
            if back == 1 and mention.role == "subject":
                yield "subject-of-answer"
            elif back == 1 and is_main and _was_asked_for(mention, discourse):
                yield f"asked-for-{sort}"
        elif mention.family:
            yield "same-pronoun-before" if mention.family == pronoun.family else "other-pronoun"
        elif not back:
            yield "subject-of-question" if mention.role == "subject" else "in-question"
            is_kind = mention.definiteness in _GENERIC and mention.form != "headless"
            if mention.role == "subject" and is_kind and not _is_questioned(mention):
                yield "kind-in-question"
        elif back <= 2 and is_main:
            yield f"asked-last-{sort}"
    if not any(is_asked(document.sentences[mention.sentence]) for mention in mentions):
        yield "only-in-answers"
    if all(is_asked(document.sentences[m.sentence]) and _names_nothing_known(m) for m in mentions):
        yield "only-asked-after"
    if all(mention.parent for mention in mentions):
        yield "embedded"
    if all(mention.role not in _CORE for mention in mentions):
        yield "aside"


def _names_nothing_known(mention: Mention) -> bool:
    """Accepts: Did they play with [other bands]? Refuses: Did they play with [the choir]?"""
    if mention.kind != "nominal":
        return False
    is_open = mention.form == "headless" or mention.definiteness == "quantified"
    return is_open or _is_questioned(mention) or "other" in (*mention.modifiers, mention.head.lemma)


def _is_questioned(mention: Mention) -> bool:
    determiner = mention.head.child("det")
    return determiner is not None and determiner.lower in ("what", "which", "any", "some")


def _was_asked_for(mention: Mention, discourse: Discourse) -> bool:
    """Accepts: Q: Which river is it? A: It is [the Volga]. Refuses: Q: Is it? A: Ask [Ann]."""
    turns, document = discourse.table(turn_numbers), discourse.document
    before = range(mention.sentence - 1, max(mention.sentence - 4, -1), -1)
    asked = (document.sentences[n] for n in before if is_asked(document.sentences[n]))
    question = next((s for s in asked if turns[s.index] < turns[mention.sentence]), None)
    words = document.tokens[question.start : question.start + 3] if question else []
    answers = mention.kind == "name" and mention.role in {"predicate", "fragment", "object"}
    return answers and any(word.lower in _ASKING_FOR for word in words)


def _fit(pronoun: Mention, mention: Mention, discourse: Discourse) -> Factors:
    cluster, own = discourse.cluster(mention), pronoun.traits
    factors: Factors = {
        "named": cluster.named,
        "only-pronouns": not cluster.named and mention.family != "",
    }
    if not cluster.number & own.number:
        is_group = own.number == PLURAL and (cluster.collective or cluster.named)
        factors["group" if is_group and not cluster.usual_gender else "other-number"] = 1
    if cluster.type == "time":
        factors["time"] = 1
    factors["repeated"] = log1p(len(cluster.mentions) - 1)
    if (sort := _sort(pronoun)) != "person":
        factors[f"person-for-{sort}"] = cluster.personhood * (cluster.number != PLURAL)
        factors["noun-fits"] = max(-3, min(3, fit_between(frame_of(pronoun), *nouns_of(mention))))
        if place := frame(frame_of(pronoun)):
            acts = filler_of(mention) in (*AGENTS, "name")
            factors["agency-fits"] = place.agency * (0.5 if acts else -0.5)
        if cluster.named:
            factors[f"named-for-{sort}"] = 1
        if cluster.type == "place":
            factors[f"place-for-{sort}"] = 1
        if sort == "they" and cluster.collective:
            factors["collective"] = 1
    else:
        # An unknown name may well be a person's.
        factors["thing-for-person"] = max(1 - cluster.personhood * (1 + cluster.named), 0)
        if own.gender in (cluster.gender, cluster.usual_gender):
            factors["same-gender"] = 1
        if cluster.usual_gender and not cluster.usual_gender & own.gender:
            factors["unusual-gender"] = 1
    return factors


SIEVES = (FollowUp(),)
