"""Names that would be of the wrong sort for a pronoun, however sure the links to them are.

Each kind is too rare for the fitted weights to learn, and one such name spoils a whole text.
"""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from typing import NamedTuple

from corefsieve.document.mention import Mention, by_start
from corefsieve.document.resolution import Resolution
from corefsieve.document.traits import PLURAL, SINGULAR
from corefsieve.lexicon import WordClass, given_name_gender, is_speech_verb, noun
from corefsieve.lexicon.nouns import title_gender
from corefsieve.lexicon.words import is_common_word, is_proper_word
from corefsieve.mentions.clauses import verb_above
from corefsieve.mentions.names import names_a_role
from corefsieve.mentions.noun_traits import FIRM_ROLES
from corefsieve.views.phrases import Phrase, opens_sentence

_NAMED_AFTER = WordClass("things-named-after-people")
_SHELLS = WordClass("nouns-that-point-elsewhere")
_CLASSES = WordClass("nouns-that-need-another")
_OF_A_COUPLE = WordClass("nouns-of-a-couple")
_COUPLES = WordClass("nouns-for-a-couple")
_STAFF = WordClass("people-of-a-firm")
_OF_A_CAUSE = WordClass("people-of-a-cause")
_AGENTS = ("person", "animal", "organization")
_ALIVE = (*_AGENTS, "place", "")
_NEAR = 30  # mentions before the pronoun
_AROUND = 150  # mentions on each side of it
_MOST_USES = 100  # of an entity, that are read


class Choice(NamedTuple):
    """A pronoun that is in a cluster, and the phrase that would replace it."""

    pronoun: Mention
    phrase: Phrase
    resolution: Resolution
    cluster_of: Mapping[Mention, int]

    @property
    def source(self) -> Mention:
        return self.phrase.mention

    @property
    def uses(self) -> list[Mention]:
        """The first mentions of the entity."""
        return self.resolution.clusters[self.cluster_of[self.pronoun]][:_MOST_USES]

    @property
    def last_use(self) -> Mention:
        """The entity's last mention before the pronoun that is no pronoun itself."""
        at, own = self.pronoun.index, self.cluster_of[self.pronoun]
        near = reversed(self.resolution.mentions[max(at - _NEAR, 0) : at])
        uses = (m for m in near if m.kind != "pronoun" and self.cluster_of.get(m) == own)
        return next(uses, self.source)


def _is_one_person(choice: Choice) -> bool:
    traits = choice.source.traits
    return choice.phrase.number == SINGULAR and traits.personhood > 0.6 and not traits.collective


def _is_known_person(choice: Choice) -> bool:
    """Accepts: Elway cut [their] deficit. The president ignored [their] protest.

    Refuses: A user lost [their] key. Robin lost [their] key.
    """
    source = choice.source
    if not _is_one_person(choice) or source.head.lemma in FIRM_ROLES:
        return False
    if title_gender(source.head.lower) is not None:
        return source.definiteness in ("definite", "proper")
    first = choice.phrase.words.partition(" ")[0].lower()
    is_named = choice.phrase.proper and source.head.pos == "PROPN"
    return is_named and (given_name_gender(first) != "either" or source.role != "subject")


def _is_beside_several(choice: Choice) -> bool:
    """Accepts: If pupils are absent and the teacher knows that [they] are at risk, ring.

    Refuses: The teacher lost their key. Pupils saw that [they] were late.
    """
    if choice.phrase.number != SINGULAR or not _follows_several(choice):
        return False
    at, own = choice.pronoun.index, choice.cluster_of[choice.pronoun]
    near = choice.resolution.mentions[max(at - _NEAR, 0) : at]
    earlier = (m for m in near if m.family == "they" and choice.cluster_of.get(m) == own)
    return all(_follows_several(choice._replace(pronoun=each)) for each in earlier)


def _follows_several(choice: Choice) -> bool:
    """Accepts: If pupils are absent, the teacher knows that [they] are ill.

    Refuses: If pupils are absent, the teacher marks [their] list.
    """
    pronoun = choice.pronoun
    for other in reversed(
        choice.resolution.mentions[max(pronoun.index - _NEAR, 0) : pronoun.index]
    ):
        is_own = choice.cluster_of.get(other) == choice.cluster_of[pronoun]
        if other.sentence != pronoun.sentence or (is_own and pronoun.role == "possessor"):
            break
        is_people = other.traits.number == PLURAL and other.traits.personhood > 0.6
        is_people |= other.head.tag in ("NNS", "NNPS") and other.role == "indirect"
        if not is_own and other.role != "modifier":
            if other.family == "they" or (is_people and other.kind != "pronoun"):
                return True
    return False


def _is_one_thing(choice: Choice) -> bool:
    """Accepts: The yen fell against the dollars, as [they] rose. Refuses: The sheep ... [they]."""
    source, traits = choice.source, choice.source.traits
    is_singular = source.head.tag in ("NN", "NNP") and choice.phrase.words.endswith(
        source.head.text
    )
    is_singular &= not (traits.collective or (choice.phrase.proper and choice.phrase.article))
    return is_singular and choice.phrase.number != PLURAL and traits.type not in _ALIVE


def _is_several(choice: Choice) -> bool:
    """Accepts: The Veterans Court met, and [he] lost. Refuses: Ann Waters lost [hers]."""
    source = choice.source
    is_plural = source.head.tag in ("NNS", "NNPS") and source.head.lemma != source.head.lower
    is_class = names_a_role(source.head.lemma) or source.head.text[:-1].isupper()
    return is_plural and is_class and " " not in choice.phrase.words


def _is_text_with_staff(choice: Choice) -> bool:
    """Accepts: Acme signs this Agreement for itself and [its] affiliates."""
    owned, entry = choice.pronoun.governor, noun(choice.source.head.lemma)
    has_staff = choice.pronoun.role == "possessor" and owned is not None and owned.lemma in _STAFF
    return has_staff and bool(entry and choice.phrase.article and entry.category == "communication")


def _is_label(choice: Choice) -> bool:
    """Accepts: [Project Manager]: I drew a cow. Designer: [He] looks odd. Refuses: [Ann]: ..."""
    source = choice.source
    is_label = choice.resolution.document.sentences[source.sentence].kind == "label"
    return is_label and is_common_word(source.head.lower) and not source.traits.usual_gender


def _only_says_what_kind(choice: Choice) -> bool:
    """Accepts: We bear [attorneys'] fees paid by [them]. Refuses: the [attorneys'] fees."""
    source = choice.source
    if choice.phrase.proper or source.role != "possessor" or source.definiteness != "bare":
        return False
    is_once = sum(use.kind != "pronoun" for use in choice.uses) == 1
    return is_once and source.head.text.islower() and choice.pronoun.role != "possessor"


def _is_no_couple(choice: Choice) -> bool:
    """Accepts: Her friends pitied Ann during [their] marriage. Refuses: Ann and Tom ... [their]."""
    owned, phrase = choice.pronoun.governor, choice.phrase
    if choice.pronoun.role != "possessor" or owned is None or owned.lower not in _OF_A_COUPLE:
        return False
    is_pair = len(phrase.parts) == 2 and all(part.name for part in phrase.parts)
    return not (is_pair or phrase.proper or choice.source.head.lemma in _COUPLES)


def _is_person(choice: Choice) -> bool:
    """Accepts: The Minister said that [it] had ended. Refuses: The Agent shall keep [its] books."""
    head = choice.source.head
    is_office = head.text.istitle() and title_gender(head.lower) is not None
    return is_office and head.lower not in ("agent", "representative", "general")


def _is_vague(choice: Choice) -> bool:
    """Accepts: The fact is plain. [It] alarms us. We did a job and did [it] well."""
    pronoun, verb = choice.pronoun, choice.pronoun.governor
    if choice.source.kind == "nominal" and choice.phrase.words.rpartition(" ")[2] in _SHELLS:
        return True
    if choice.phrase.words in _CLASSES:
        return True
    if verb is None or pronoun.key != "it":
        return False
    if pronoun.role == "object":
        return verb.lemma == "do"
    return pronoun.role == "subject" and verb.lemma == "mean" and verb.child("ccomp") is not None


def _is_thing(choice: Choice) -> bool:
    """Accepts: A1c is low, so [she] may go. The AI read [her] letter. Refuses: D.C. lost [his]."""
    source = choice.source
    if source.head.text.isupper() and choice.phrase.article:
        return not names_a_role(source.head.lower)  # the CEO
    if source.traits.type == "animal":
        return False
    return source.traits.personhood <= 0.1 and bool(source.name) and "." not in source.key


def _is_a_plain_word(choice: Choice) -> bool:
    """Accepts: [Surprise] sounded in his voice. Refuses: [Pride] said no. We met [Pride]."""
    source, document = choice.source, choice.resolution.document
    entry = noun(source.key) if source.name and not source.traits.usual_gender else None
    return (entry is not None and entry.category in ("feeling", "state")) and all(
        opens_sentence(use.head, document)
        and not (use.governor and is_speech_verb(use.governor.lemma))
        for use in choice.uses
        if use.kind != "pronoun"
    )


def _is_only_in_a_name(choice: Choice) -> bool:
    """Accepts: [Peyronie]'s disease; the [Karnofsky] score; the film "[Goya]'s Ghosts"."""
    tokens = choice.resolution.document.tokens
    for use in choice.uses:
        if use.kind != "pronoun":
            after = [word for word in tokens[use.end : use.end + 2] if word.tag != "POS"][:1]
            is_in_title = tokens[use.start - 1].tag == "``" and use.role != "subject"
            if not (is_in_title or any(word.lemma in _NAMED_AFTER for word in after)):
                return False
    return choice.source.name is not None


def _is_of_other_gender(choice: Choice) -> bool:
    """Go by the pronouns that follow a name whose gender no table knows.

    Accepts: Soong met Chiang, and [he] proposed. Soong built her villa. Soong chose them herself.
    """
    source, mentions = choice.source, choice.resolution.mentions
    if source.name is None or choice.pronoun.traits.gender in (
        source.traits.gender,
        source.traits.usual_gender,
    ):
        return False
    votes = 0
    for use in (m for m in choice.uses if m.name and m.role == "subject"):
        later = (m for m in mentions[use.index + 1 : use.index + 6] if m.sentence == use.sentence)
        someone = (m for m in later if m.traits.personhood > 0.6 and m.traits.number == SINGULAR)
        first = next((m for m in someone if not use.contains(m)), None)
        if first and first.family in ("he", "she") and first.form in ("possessive", "reflexive"):
            votes += 1 if first.family == choice.pronoun.family else -1
    return votes < 0


def _is_called_otherwise(choice: Choice) -> bool:
    """Accepts: [Vorl] sold her songs. Mr. Vorl sang. Refuses: the same, with Ms. Vorl."""
    pronoun, source, mentions = choice.pronoun, choice.source, choice.resolution.mentions
    if not source.name or pronoun.traits.gender in (
        source.traits.gender,
        source.traits.usual_gender,
    ):
        return False
    if any(use.name and use.name.given for use in choice.uses):
        return False  # its namesakes are then its family
    near = mentions[max(pronoun.index - _AROUND, 0) : pronoun.index + _AROUND]
    own = choice.cluster_of[pronoun]
    bearers = [m for m in near if m.name and m.name.last == source.name.last]
    elsewhere = {choice.cluster_of.get(m, own) for m in bearers} - {own}
    said = [m for m in near if m.family and choice.cluster_of.get(m) in elsewhere]
    genders = [m.traits.gender for m in (*said, *(m for m in bearers if m.name and m.name.title))]
    others = sum(not gender & pronoun.traits.gender for gender in genders)
    return others > genders.count(pronoun.traits.gender)


def _is_part_of_another(choice: Choice) -> bool:
    """Accepts: He is a man of [God], so heed him. Refuses: the son of [Tom], who loved him."""
    use = choice.last_use
    if use.role != "complement" or use.parent is None or use.parent.traits.personhood <= 0.5:
        return False
    is_of = use.head.head is not None and use.head.head.lower == "of"
    return is_of and (use.parent.kind == "name" or use.parent.head.lower in _OF_A_CAUSE)


def _is_bare_role(choice: Choice) -> bool:
    """Accepts: We freed a thief, [Apostle], so he could go. Refuses: [Tenant] pays his rent."""
    phrase, word = choice.phrase, choice.phrase.words.lower()
    if phrase.article or phrase.possessor or not phrase.words.istitle() or is_proper_word(word):
        return False
    uses = [use for use in choice.uses if use.kind != "pronoun"]
    is_role = is_common_word(word) and names_a_role(word)
    return is_role and len(uses) == 1 and uses[0].role != "subject"


def _is_the_speaker(choice: Choice) -> bool:
    """A paragraph after a verb of speech and a colon is a quotation, even with no marks.

    Accepts: [Tom] explains: (new paragraph) He is a threat. Refuses: [Tom] explains that: He ...
    """
    document = choice.resolution.document
    sentences, mentions = document.sentences, choice.resolution.mentions
    first = bisect_left(
        sentences, sentences[choice.pronoun.sentence].paragraph, key=lambda each: each.paragraph
    )
    lead = sentences[first - 1]
    seam = [word.lower for word in document.tokens[lead.end - 2 : lead.end + 1]]
    if not first or seam[1:2] != [":"] or seam[0] == "that" or seam[-1] in "\"'":
        return False
    start, end = (bisect_left(mentions, at, key=by_start) for at in (lead.start, lead.end))
    return any(
        is_speech_verb(word.lemma)
        for m in mentions[start:end]
        if m.role == "subject" and choice.cluster_of.get(m) == choice.cluster_of[choice.pronoun]
        for word in document.tokens[m.end : lead.end]
    )


def _is_dead(choice: Choice) -> bool:
    """Accepts: After the death of [Ann], she led the union. Refuses: ... she was buried here."""
    use, pronoun = choice.last_use, choice.pronoun
    death = use.governor if use.sentence == pronoun.sentence else None
    if death is None or death.lower != "death" or death.head is None:
        return False
    return pronoun.head.relation == "nsubj" and death.head.lower in ("after", "following", "upon")


def _is_one_of_a_list(choice: Choice) -> bool:
    """Accepts: banks, [firms] and their staff; the Atlantic and [Indian Oceans] ... them.

    Refuses: [firms] and their staff.
    """
    use, pronoun, phrase = choice.last_use, choice.pronoun, choice.phrase
    items = use.parent.conjuncts if use.parent and use.sentence == pronoun.sentence else ()
    if use in items[1:] and pronoun.role == "possessor":
        return True
    tokens = choice.resolution.document.tokens
    is_cut = bool(phrase.article) and "CC" in (
        t.tag for t in tokens[phrase.start - 1 : phrase.start]
    )
    return is_cut and phrase.proper and choice.source.head.tag == "NNPS"


def _passes_over_its_subject(choice: Choice) -> bool:
    """Accepts: Susan hired a woman who had lost [her] job, if it is to be Susan's.

    Refuses: The brothers ran tests that sharpened [their] skills.
    """
    pronoun, outer = choice.pronoun, choice.pronoun.parent
    verb = verb_above(pronoun.head)
    subject = verb.child("nsubj") if verb and verb.relation == "relcl" else None
    if pronoun.role != "possessor" or not (verb and subject) or subject.tag not in ("WP", "WDT"):
        return False
    while outer and outer.head is not verb.head:
        outer = outer.parent
    if outer is None or choice.cluster_of.get(outer) == choice.cluster_of[pronoun]:
        return False
    own, theirs = pronoun.traits, outer.traits
    is_other = outer.role not in ("predicate", "apposition")  # else the two may well be one
    agrees = own.gender & theirs.gender and own.number & theirs.number
    return is_other and theirs.type in _AGENTS and bool(agrees)


_OF_PEOPLE = (
    _passes_over_its_subject,
    _is_called_otherwise,
    _is_part_of_another,
    _is_bare_role,
    _is_the_speaker,
    _is_dead,
    _is_thing,
    _is_several,
    _is_label,
    _is_a_plain_word,
    _is_only_in_a_name,
    _is_of_other_gender,
)
_TESTS: dict[str, tuple[Callable[[Choice], bool], ...]] = {
    "they": (
        _is_known_person,
        _is_one_thing,
        _only_says_what_kind,
        _is_label,
        _is_beside_several,
        _is_no_couple,
        _is_one_of_a_list,
        _passes_over_its_subject,
    ),
    "it": (_is_person, _is_vague, _is_text_with_staff, _passes_over_its_subject),
    "he": _OF_PEOPLE,
    "she": _OF_PEOPLE,
}


def is_misfit(choice: Choice) -> bool:
    is_said = bool(choice.phrase.words or choice.phrase.parts)  # else the caller gives the name
    return is_said and any(test(choice) for test in _TESTS.get(choice.pronoun.family, ()))
