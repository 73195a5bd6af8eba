"""The phrases that the shape of a pronoun's sentence points at, or away from."""

from collections.abc import Callable, Iterator
from itertools import islice

from corefsieve.discourse.clusters import Cluster
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Token
from corefsieve.lexicon import WordClass, verbs
from corefsieve.mentions.clauses import MOST_STEPS, is_finite, verb_above, verbs_above
from corefsieve.mentions.roles import SUBJECTS, VERBAL_POS, first_conjunct
from corefsieve.sieves.weighing import Factors

Pointer = tuple[Mention | None, str]  # a phrase, and the factor that holds of its entity
_ECHOING = ("be", "do", "have")
_CAUSAL = ("because", "since")
_TOPIC_MARKERS = WordClass("topic-markers")
_WITH_HEARER = WordClass("verbs-with-hearer")
_WARNING = WordClass("verbs-of-warning")
_ADVISING = WordClass("modals-of-advice")
_ACCUSING, _WRONGDOING = WordClass("verbs-of-accusing"), WordClass("verbs-of-wrongdoing")
_OF_ANOTHER = WordClass("nouns-of-another")
_SPOUSES = WordClass("spouse-nouns")
_TAKING = WordClass("verbs-of-taking")
_QUANTIFYING_POS = ("DET", "PRON", "ADV", "NUM")
_MOST_CLAUSES = 4
_MOST_WORDS_BACK = 30


def pointers(pronoun: Mention, discourse: Discourse) -> dict[Cluster, Factors]:
    """Return the entities that stand in a telling place, with the names of those places."""
    found: dict[Cluster, Factors] = {}
    for find in _FINDERS.get(pronoun.role, _FOR_ALL):
        for mention, factor in find(pronoun, discourse):
            if mention is not None and mention is not pronoun:
                found.setdefault(discourse.clusters[mention.index], {})[factor] = 1
    return found


def _clauses(pronoun: Mention, discourse: Discourse) -> Iterator[Pointer]:
    """Read the subjects and objects of the clauses around the pronoun, innermost first."""
    found_subject = False
    below = None
    for depth, verb in enumerate(islice(verbs_above(pronoun.head), _MOST_CLAUSES)):
        subject = discourse.subject_of(verb)
        target = _before(pronoun, verb.child("dobj", "dative"), discourse)
        reports = below is not None and below.relation == "ccomp"
        # "A source who said he knew" holds the pronoun, and still reports it.
        if subject is not None and (reports or not subject.contains(pronoun)):
            yield subject, _place_of_subject(pronoun, subject, found_subject, reports)
            if not found_subject and pronoun.role == "possessor" and subject.end <= pronoun.start:
                if subject.definiteness == "indefinite":
                    yield subject, "new-subject-over-possessive"
            if not found_subject and subject.head.index < pronoun.start:
                yield from _own_clause(pronoun, subject, verb)
            found_subject = True
        if not depth:
            yield target, "object-in-own-clause"
        if below is not None and below.relation == "conj" and depth < 3:
            yield target or _oblique(pronoun, verb, discourse), "object-of-conjoined-verb"
        if reports and subject is not None:
            yield target, "told"
            if below is pronoun.governor and _is_accused(pronoun, verb):
                yield subject, "accuses"
        if below is not None and pronoun.role != "object":
            marker = below.child("mark")
            if marker and marker.lower in _CAUSAL and (bias := verbs.causality(verb.lemma)):
                yield subject if bias > 0 else target, "implicit-cause"
        if depth < 2:
            # Points at: If [the valve] sticks, replace [it].
            for clause in verb.children:
                if clause.relation == "advcl" and clause.last < min(pronoun.start, verb.index):
                    opener = _before(pronoun, clause.child(*SUBJECTS), discourse)
                    yield opener, "subject-of-opening-clause"
        below = verb


def _is_accused(pronoun: Mention, claim: Token) -> bool:
    """Accepts: Acme [claimed] that [it] had lied. Refuses: Acme [claimed] [it] had not lied."""
    deed = pronoun.governor
    if deed is None or claim.lemma not in _ACCUSING or deed.lemma not in _WRONGDOING:
        return False
    return pronoun.head.relation == "nsubj" and not deed.child("neg")


def _place_of_subject(pronoun: Mention, subject: Mention, higher: bool, reports: bool) -> str:
    if higher:
        return "higher-subject"
    if subject.start > pronoun.start:
        return "subject-after-fronted-pronoun"
    if pronoun.role == "possessor":
        return "subject-over-possessive"
    if reports:
        return "subject-of-reporting-verb"
    return "subject-over-subject" if pronoun.role == "subject" else "higher-subject"


def _own_clause(pronoun: Mention, subject: Mention, verb: Token) -> Iterator[Pointer]:
    """Read how close a pronoun stands to the nearest subject above it.

    Points at: [Ann] did it on [her] own. [Ann] lost [her] keys. [Ann] said [her] party won.
    Points away from: [Ann] wrote a note for [her].
    """
    host = pronoun.governor
    if host is None:
        return
    if pronoun.role == "possessor":
        if host.relation in SUBJECTS and host.head and host.head.relation == "ccomp":
            yield subject, "reports-on-own"
        if "own" in [word.lower for word in (host, *host.children[:3])]:
            yield subject, "subject-over-own"
        elif host.lemma in _OF_ANOTHER and host.relation == "pobj":
            yield subject, "acts-for-another"
        elif host.head is verb and host.relation == "dobj":
            yield subject, "owns-its-object"
    elif pronoun.role == "complement" and pronoun.form == "personal":
        yield subject, "subject-over-plain-object"


def _gap(pronoun: Mention, discourse: Discourse) -> Iterator[Pointer]:
    """Read the words before a subject, since the parser often misses a relative clause.

    Points away from: [the firm] for which [it] works; [the rates] [they] charge.
    """
    if pronoun.start < 3:
        return
    tokens, end = discourse.document.tokens, pronoun.start
    if tokens[end - 1].lower in {"whom", "which"}:
        end -= 1 + (tokens[end - 2].pos == "ADP")
        end -= tokens[end - 1].text == ","
    elif tokens[end - 1].tag == "''":
        end -= 1
    yield _ending_at(end, pronoun, discourse), "fills-gap"


def _own_words(pronoun: Mention, discourse: Discourse) -> Iterator[Pointer]:
    """Points away from: [Blair] has failed, [he] claimed. Not from: [Blair] left, and [he] won."""
    verb = pronoun.governor
    if verb and verbs.is_speech_verb(verb.lemma):
        said = verb.child("ccomp")
        if said and said.index < pronoun.start:
            for mention in discourse.near(pronoun.sentence, pronoun):
                if mention.kind != "pronoun" and mention.start >= said.first:
                    yield mention, "named-in-own-words"


def _nouns_above(pronoun: Mention, discourse: Discourse) -> Iterator[Pointer]:
    """Read the nouns whose own phrases hold the pronoun.

    Points at: [a jar] with a crack in [it].
    Points away from: [the effect] [it] has.
    """
    below = pronoun.head
    for _ in range(MOST_STEPS):
        host = below.head
        if host is None:
            return
        phrase = discourse.phrases.get(host) if host.index < pronoun.start else None
        if below.lower == "with" and below.index and pronoun.head.relation == "pobj":
            if pronoun.head.head is below:
                return
            neighbour = _ending_at(below.index, pronoun, discourse)
            yield phrase or neighbour, "described-by-with"
        elif phrase is not None and below.relation in {"prep", "acl"}:
            # The binding of [a protein] to its target; [Ann]'s gift to her son.
            first = next((word for word in host.children if word.lower == "of"), None)
            for word in (host.child("poss"), _object_of(first) if first is not below else None):
                yield _before(pronoun, word, discourse), "argument-of-same-noun"
        elif phrase is not None and below.relation == "relcl":
            if pronoun.governor is below and pronoun.role in {"subject", "object"}:
                yield phrase, "head-of-own-clause"
            elif discourse.subject_of(below) is phrase:
                yield phrase, "head-of-relative-clause"
        below = host


def _coordination(pronoun: Mention, discourse: Discourse) -> Iterator[Pointer]:
    """Accepts: [Acme] and [its] agents; [the site] or any part of [it]. Refuses: [its] agents.

    The words are read as well as the tree, since the parser often joins the wrong pair.
    """
    tokens, holder = discourse.document.tokens, pronoun.governor
    if holder is None:
        return
    if holder.relation == "conj" and (partner := discourse.phrases.get(first_conjunct(holder))):
        yield (partner.conjuncts or (partner,))[0], "conjoined-with-possessed"
    start = min(pronoun.start, holder.first)
    if tokens[start - 1].lower == "of" and tokens[start - 2].pos in _QUANTIFYING_POS:
        start -= 2
    is_listed = tokens[start - 1].text == "," and holder.relation in {"conj", "appos"}
    is_listed |= tokens[start - 1].lower == "including"
    if (
        start > 1
        and (is_listed or tokens[start - 1].tag == "CC")
        and holder.relation not in SUBJECTS
    ):
        end = start - 1 - (tokens[start - 2].pos == "PUNCT")
        yield _ending_at(end, pronoun, discourse), "just-before-and"


def _spouse(pronoun: Mention, discourse: Discourse) -> Iterator[Pointer]:
    """Points at: Tom was born to [Sam Lee] (1900-1970), and [his] wife."""
    owned, before = pronoun.governor, discourse.document.tokens[pronoun.start - 1]
    if owned and owned.lemma in _SPOUSES and before.lower == "and":
        named = (m for m in discourse.near(pronoun.sentence, pronoun) if m.name)
        yield next((m for m in named if m.traits.type == "person"), None), "named-before-spouse"


def _hearer(pronoun: Mention, discourse: Discourse) -> Iterator[Pointer]:
    """Advice and permission are about the one who hears them. The words are read: parses vary.

    Points at: Ann warned [Eve] that [she] might lose. Ann told [Eve] [she] needed to rest.
    Not at: Ann told [Eve] that [she] had won, which is more often Ann's news of herself.
    """
    tokens, end = discourse.document.tokens, pronoun.start
    after = [word.lemma for word in tokens[pronoun.end : pronoun.end + 2]]
    if end < 3 or (_ADVISING.isdisjoint(after) and after != ["have", "to"]):
        return
    end -= tokens[end - 1].lower == "that"
    for mention in discourse.near(pronoun.sentence, pronoun)[:4]:
        for verb in tokens[max(mention.start - 2, 0) : mention.start] if mention.end == end else ():
            if verb.pos == "VERB" and verb.lemma in _WITH_HEARER:
                yield mention, "warned" if verb.lemma in _WARNING else "hears"


def _listed(pronoun: Mention, discourse: Discourse) -> Iterator[Pointer]:
    """Accepts: [Acme], [its] agents and staff, whatever the parser made of the list."""
    tokens, end = discourse.document.tokens, pronoun.start - 1
    if end > 0 and (tokens[end].text in {",", "/", "including"} or tokens[end].tag == "CC"):
        end -= tokens[end - 1].pos == "PUNCT"
        for mention in discourse.near(pronoun.sentence, pronoun)[:4]:
            if mention.end == end or mention.head.index == end - 1:
                yield mention, "listed-before"


def _concerned(pronoun: Mention, discourse: Discourse) -> Iterator[Pointer]:
    """Accepts: Ann thanked [Eve] for [her] help. Refuses: Ann bought [a rose] for [her] aunt."""
    owned = pronoun.governor
    joint = owned.head if owned and owned.relation == "pobj" else None
    verb = verb_above(joint) if joint and joint.lower in {"for", "of"} else None
    if verb and (verb.lemma in _TAKING or verbs.causality(verb.lemma) < 0):
        yield _before(pronoun, verb.child("dobj"), discourse), "object-concerned"


def _last_verb(pronoun: Mention, discourse: Discourse) -> Iterator[Pointer]:
    """Read the clause that was last heard, wherever the parser hung it."""
    tokens = discourse.document.tokens
    start = max(
        discourse.document.sentences[pronoun.sentence].start, pronoun.start - _MOST_WORDS_BACK
    )
    own = verb_above(pronoun.head)
    for verb in reversed(tokens[start : pronoun.start]):
        if verb.pos not in VERBAL_POS or verb.relation in {"aux", "auxpass", "amod"}:
            continue
        if verb is own and pronoun.role != "possessor":
            continue
        subject = discourse.subject_of(verb)
        # The subject of a relative clause is the noun whose phrase holds that clause.
        if subject is not None and subject.head.index < pronoun.start:
            yield subject, f"last-subject-for-{_case(pronoun)}"
            if pronoun.role == "subject" and own and (own.lemma in _ECHOING or own.tag == "MD"):
                rest = (word for word in own.children if word.index > own.index)
                if own.head and all(word.relation in {"neg", "punct"} for word in rest):
                    yield subject, "subject-of-echoed-verb"
        target = _before(pronoun, verb.child("dobj", "nsubjpass"), discourse)
        yield target, f"last-object-for-{_case(pronoun)}"
        if verb is not own and (target or is_finite(verb)):
            return


def _case(pronoun: Mention) -> str:
    return pronoun.role if pronoun.role in {"subject", "possessor"} else "object"


def _topic(pronoun: Mention, discourse: Discourse) -> Iterator[Pointer]:
    """Accepts: As for [the depot], [it] will close. Refuses: For [a week], [it] was closed."""
    tokens, start = discourse.document.tokens, discourse.document.sentences[pronoun.sentence].start
    markers = _TOPIC_MARKERS.words
    for mention in discourse.by_sentence[pronoun.sentence][:3]:
        if start < mention.start and mention.end < pronoun.start:
            marker = ""
            for word in reversed(tokens[max(start, mention.start - 4) : mention.start]):
                marker = f"{word.lower} {marker}" if marker else word.lower
                if marker in markers:
                    yield mention, "announced-topic"
    if pronoun.role == "subject" and tokens[pronoun.start - 1].text == ",":
        for mention in discourse.near(pronoun.sentence, pronoun)[:6]:
            is_loose = mention.role == "subject" and mention.governor is pronoun.governor
            if is_loose and mention.end == pronoun.start - 1 and mention.kind != "pronoun":
                if mention.traits.type != "time":
                    yield mention, "resumed"


def _before(pronoun: Mention, word: Token | None, discourse: Discourse) -> Mention | None:
    """Return the phrase that a word heads, if the word comes before the pronoun."""
    return discourse.phrases.get(word) if word and word.index < pronoun.start else None


def _object_of(preposition: Token | None) -> Token | None:
    return preposition.child("pobj") if preposition else None


def _oblique(pronoun: Mention, verb: Token, discourse: Discourse) -> Mention | None:
    return _before(pronoun, _object_of(verb.child("prep", "agent", "dative")), discourse)


def _ending_at(end: int, pronoun: Mention, discourse: Discourse) -> Mention | None:
    """Return the smallest phrase whose words stop here."""
    for mention in discourse.near(pronoun.sentence, pronoun):
        if mention.end == end or mention.head.index == end - 1:
            return mention
    return None


_Finders = tuple[Callable[[Mention, Discourse], Iterator[Pointer]], ...]
_FOR_ALL: _Finders = (_clauses, _nouns_above, _last_verb, _topic)
# By the pronoun's role.
_FINDERS: dict[str, _Finders] = {
    "subject": (_clauses, _nouns_above, _hearer, _last_verb, _topic, _gap, _own_words),
    "possessor": (
        _clauses,
        _nouns_above,
        _coordination,
        _listed,
        _spouse,
        _concerned,
        _last_verb,
        _topic,
    ),
    "complement": (_clauses, _nouns_above, _coordination, _last_verb, _topic),
}
