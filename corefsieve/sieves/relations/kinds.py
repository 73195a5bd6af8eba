"""Phrases that take only their kind from an earlier one."""

from collections.abc import Iterable, Iterator
from itertools import islice

from corefsieve.discourse.state import Discourse, earlier
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate
from corefsieve.lexicon import WordClass, are_antonyms
from corefsieve.mentions.clauses import verb_above
from corefsieve.sieves.base import Sieve
from corefsieve.sieves.pronouns.search import preceding

_STATES = WordClass("eventless-verbs")
_CONTRASTS = WordClass("words-of-contrast")
_QUANTITIES = frozenset("some many several few most others another both none each".split())


class Graded(Sieve):
    """Prefers a clear case, which is trusted more than the sieve's other guesses."""

    clear_precision = 0.8

    def is_clear(self, anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
        raise NotImplementedError

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        found = list(survivors)
        clear = [each for each in found if self.is_clear(anaphor, each, discourse)]
        if len({each.head.lemma for each in clear}) == 1:
            return [Candidate(clear[0], precision=self.clear_precision)]
        return [Candidate(each) for each in found[:1]]


def _kinds_before(anaphor: Mention, discourse: Discourse, window: int) -> Iterator[Mention]:
    """Yield the recent common-noun phrases, those in the anaphor's own role first."""
    nouns = [
        mention
        for mention in preceding(anaphor, discourse, window)
        if mention.kind == "nominal"
        and mention.form == "plain"
        and mention.end <= anaphor.start
        and mention.head.lemma != "one"
        and mention.traits.type != "time"
        and mention.role not in {"modifier", "adverbial"}
    ]

    def place(noun: Mention) -> tuple[int, bool, bool, bool]:
        is_setting = noun.head.head is not None and noun.head.head.lower in {"in", "at", "on"}
        return -noun.sentence, noun.role != anaphor.role, bool(noun.parent), is_setting

    yield from sorted(nouns, key=place)


class OneAnaphora(Graded):
    """Relate "one" to the phrase whose noun it stands in for.

    Accepts: I wanted [a green jacket], but I bought [a black one].
    Refuses: I wanted [a green jacket], but [one of the shops] was shut.
    """

    name = "one-anaphora"
    needs = ("one",)
    kind = "one-anaphora"
    window = 2
    precision = 0.35

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return (
            mention
            for mention in discourse.by_noun.get("one", ())
            if (mention.modifiers or mention.role == "object" or mention.head.child("det"))
            and mention not in discourse.antecedents
            and mention.definiteness != "quantified"
            and not any(child.lower == "of" for child in mention.head.children)
        )

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        return _kinds_before(anaphor, discourse, self.reach(discourse))

    def is_clear(self, anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
        """Accepts: [a green jacket] or [a black one]. Refuses: [a jacket] for [a loved one]."""
        mine, theirs = anaphor.head.child("amod"), candidate.head.child("amod")
        if mine is None or theirs is None or mine.pos != "ADJ" or mine.lemma == theirs.lemma:
            return False
        if are_antonyms(mine.lemma, theirs.lemma):
            return True
        is_alike = anaphor.head.tag == candidate.head.tag and anaphor.role == candidate.role
        return is_alike and anaphor.sentence == candidate.sentence


class ThatOne(Sieve):
    """Link a bare "that one" to the thing just singled out, unless the two are contrasted.

    Accepts: Nina fell for [the red coat], and she bought [that one].
    Refuses: Nina liked [the red coat], but she bought [that one].
    """

    name = "that-one"
    needs = ("one",)
    constraints = ("number-agrees", "principle-c", "not-nested")
    precision = 0.5

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        ones = discourse.unresolved(discourse.by_noun.get("one", ()))
        tokens = discourse.document.tokens
        return (m for m in ones if m.end - m.start == 2 and tokens[m.start].lower == "that")

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        document = discourse.document
        for mention in islice(_kinds_before(anaphor, discourse, 1), 1):
            words = document.tokens[document.sentences[mention.sentence].start : anaphor.end + 1]
            is_contrasted = any(w.lower in _CONTRASTS or w.relation == "neg" for w in words)
            if mention.definiteness in {"definite", "indefinite"} and not is_contrasted:
                yield mention


class Compared(Sieve):
    """Relate a lone "that" in a comparison to the subject, whose noun it stands in for.

    Accepts: [This knife] is sharper than [that].
             [The climate of Spain] is milder than [that] of Norway.
    Refuses: [The truth] is simpler than [that].
    """

    name = "compared"
    needs = ("that", "this", "these", "those")
    kind = "one-anaphora"
    constraints = ("number-matches",)
    precision = 0.7

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return (
            mention
            for mention in discourse.noun_phrases
            if mention.head.lower in {"this", "that", "these", "those"}
            and (above := mention.head.head)
            and above.lower in {"than", "as"}
        )

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        verb = verb_above(anaphor.head)
        subject = discourse.subject_of(verb) if verb and verb.lemma == "be" else None
        if subject and subject.kind == "nominal":
            if subject.definiteness == "demonstrative" or anaphor.head.child("prep"):
                yield subject


class ElidedHead(Sieve):
    """Relate a number or a quantity without a noun to the plural that supplies one.

    Accepts: Ann bought [five apples], and Tom bought [three].
    Refuses: Ann bought [five apples] in [1990].
    """

    name = "ellipsis"
    kind = "ellipsis"
    window = 1
    precision = 0.35

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        for mention in discourse.of_kind["nominal"]:
            head = mention.head
            if head.lower in _QUANTITIES or (head.tag == "CD" and head.lower.isalpha()):
                is_whole = head.child("quantmod", "nmod")  # "$40 billion" lacks nothing
                if mention.role in {"subject", "object"} and mention.end == head.index + 1:
                    if not is_whole and head.lower != "one" and mention.definiteness != "definite":
                        yield mention

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        nouns = _kinds_before(anaphor, discourse, self.reach(discourse))
        return (mention for mention in nouns if mention.head.tag == "NNS")


class DoSo(Graded):
    """Relate the "do" of "do so" to the verb whose phrase it stands in for.

    Accepts: Ben [signed] the petition, and Carl [did] so too.
    Refuses: Ben [signed] the petition, and Carl [did] so much for us.
    """

    name = "do-so"
    needs = ("do",)
    kind = "verb-phrase"
    window = 1
    precision = 0.4

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        for verb in discourse.of_kind["verb"]:
            if verb.head.lemma != "do":
                continue
            after = discourse.document.tokens[verb.head.index + 1 : verb.head.index + 3]
            if after and after[0].lower == "so":
                # The parser may hang "so" on "too", as it would in "so much".
                if after[-1].lower == "too" or (
                    after[0].head is verb.head and not after[0].children
                ):
                    yield verb

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        """Offer recent actions, but not the verb that merely embeds this one."""
        own = anaphor.head
        embedding = own.head if own.relation in {"xcomp", "acl", "ccomp"} else None
        return [
            verb
            for verb in earlier(discourse.of_kind["verb"], anaphor, 8)
            if anaphor.sentence - verb.sentence <= self.reach(discourse)
            and verb.head.pos == "VERB"
            and verb.head.lemma not in _STATES
            and verb.head is not embedding
            and verb.head.relation not in {"relcl", "acl"}
        ]

    def is_clear(self, anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
        """Accepts: Ben [signed], and Carl [did] so. Refuses: It [gives] them a way to [do] so."""
        verb, own = candidate.head, anaphor.head
        is_beside = own.head is verb and own.relation in {"conj", "advcl"}
        if verb.first <= own.index <= verb.last and not is_beside:
            return False
        between = discourse.document.tokens[verb.index + 1 : own.index]
        rivals = any(each.pos == "VERB" and each is not own.head for each in between)
        return not rivals and verb.relation in {"ROOT", "conj", "xcomp", "ccomp"}


class Such(Graded):
    """Relate a phrase with "such" to the one that gives the example.

    Accepts: He sold [forged paintings]. [Such paintings] fool nobody.
    Refuses: He sold [forged paintings]. It was [such a shame].
    """

    name = "such"
    kind = "such"
    window = 3
    precision = 0.2

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        tokens = discourse.document.tokens
        return (
            mention
            for mention in discourse.of_kind["nominal"]
            if tokens[mention.start].lower == "such"
            and mention.role != "predicate"
            and not any(child.lower in {"as", "that"} for child in mention.head.children)
        )

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterator[Mention]:
        oldest = anaphor.sentence - self.reach(discourse)
        same = earlier(discourse.by_noun[anaphor.head.lemma], anaphor, 2)
        yield from (
            mention
            for mention in same
            if mention.sentence >= oldest and mention.end <= anaphor.start
        )
        for mention in _kinds_before(anaphor, discourse, 1):
            if mention.traits.type == anaphor.traits.type:
                yield mention

    def is_clear(self, anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
        """Accepts: [forged paintings], [such paintings]. Refuses: [forgeries], [such paintings]."""
        is_example = discourse.document.tokens[candidate.start].lower != "such"
        is_same = anaphor.head.lemma == candidate.head.lemma and anaphor.form == candidate.form
        is_near = anaphor.sentence - candidate.sentence < 2
        return is_same and is_example and is_near and candidate.role != "modifier"
