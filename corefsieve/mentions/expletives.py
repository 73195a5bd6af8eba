"""Named tests for an "it" that stands for no phrase. The first that accepts it decides.

The parser often hangs the delayed clause in the wrong place, so it is sought in the words.
"""

from collections.abc import Callable
from itertools import pairwise, takewhile

from corefsieve.document.parsed import Token
from corefsieve.document.resolution import Expletive
from corefsieve.lexicon import causality, noun
from corefsieve.lexicon.classes import WordClass
from corefsieve.lexicon.grammar import WEEKDAYS
from corefsieve.lexicon.verbs import is_speech_verb, needs_animate_object
from corefsieve.mentions.idioms import is_in_idiom
from corefsieve.mentions.noun_traits import FIRM_ROLES
from corefsieve.mentions.roles import SUBJECTS, VERBAL_POS

_WEATHER = WordClass("weather-verbs")
_OF_WEATHER = WordClass("adjectives-of-weather")
_IDIOMS = WordClass("idioms-with-it")
_REMARKS = WordClass("remarks-with-it")
_JUDGEMENTS = WordClass("adjectives-of-judgement")
_WITH_HEARER = WordClass("verbs-with-hearer")
_HOURS = WordClass("clock-times")
_TIMES = WordClass("times-of-day-or-year")
_OUTDOORS = WordClass("outdoor-adverbs")
_LINKING = WordClass("linking-verbs")
_SEEMING = WordClass("seeming-verbs")
_HAPPENING = WordClass("happening-verbs")
_COSTING = WordClass("costing-verbs")
_LIGHT_VERBS = WordClass("light-verbs-before-infinitive")
_LIGHT_OBJECTS = WordClass("light-objects-before-infinitive")
_REQUIRING = WordClass("requiring-verbs")
_JUDGING = WordClass("judging-verbs")
_BELIEVING = WordClass("believing-verbs")
_TELLING = WordClass("telling-verbs")
_OF_THE_SUBJECT = WordClass("adjectives-of-the-subject")
_OF_A_CLAIM = WordClass("adjectives-of-a-claim")
_OF_A_FACT = WordClass("nouns-of-a-fact")
_WITH_CONTENT = WordClass("nouns-with-content")
_OF_AN_ACTION = WordClass("nouns-of-an-action")
_STAKES = WordClass("nouns-of-a-stake")
_DECIDING = WordClass("verbs-of-deciding")
_IN_FIXED_PASSIVES = WordClass("words-in-fixed-passives")
# A clause after these belongs to them: "it is too hot to eat".
_DEGREES = frozenset("so too such enough but".split())
_OF_A_PERSON = ("for", "to", "of", "on")  # kind [of] you to come
_NOT_WHO = ("it", "mine", "yours", "his", "hers", "ours", "theirs")
_FOCUSING = ("only", "not", "n't", "just", "also", "precisely")
_REACH = 14


class _Clause:
    """What the tests read of the words around an "it"."""

    def __init__(self, it: Token, tokens: list[Token]) -> None:
        self.it, self.tokens = it, tokens
        self.before = tokens[it.index - 1] if it.index else it
        self.after = _stretch(it, tokens)
        self.verb = verb = it.head if it.relation in SUBJECTS else None
        self.rest = [word for word in self.after if verb and word.index > verb.index]
        self.passive = it.relation == "nsubjpass"
        lemma = verb.lemma if verb else ""
        self.asks = not self.passive and self.before.lower == "what" and lemma in _REQUIRING
        self.active = "" if self.passive or self.asks else lemma  # the verb of a plain clause
        # After a linking verb: the words up to the next clause, and the predicate among them.
        self.lead: list[Token] = []
        self.predicate: Token | None = None
        if verb and self.active in _LINKING:
            lead, predicate = _before_next_clause(self.rest), verb.child("acomp", "attr", "oprd")
            if lead and not any(word.lower in _DEGREES and word is not predicate for word in lead):
                self.lead = lead
                self.predicate = (
                    predicate if predicate and predicate.index <= lead[-1].index else None
                )


_Test = Callable[[_Clause], bool]
TESTS: dict[Expletive, _Test] = {}


def _test(use: str, example: str, is_empty: bool = True) -> Callable[[_Test], _Test]:
    """List a test under its function's name, with a sentence that it accepts."""
    return lambda test: TESTS.setdefault(
        Expletive(test.__name__.strip("_").replace("_", "-"), use, example, is_empty), test
    )


def find_expletive(it: Token, tokens: list[Token]) -> Expletive | None:
    """Return the test by which an "it" only fills a slot, if there is one."""
    clause = _Clause(it, tokens)
    return next((name for name, accepts in TESTS.items() if accepts(clause)), None)


@_test("extraposed", "We made it easy to leave.")
def _judged_object(it: _Clause) -> bool:
    """Also accepts: They made [it] a crime to beg. Refuses: We made [it] smaller."""
    if it.before.lemma not in _JUDGING or not it.after:
        return False
    if it.after[0].pos not in {"ADJ", "ADV"}:
        pairs = pairwise(it.after[:5])
        return any(word.lemma in _OF_AN_ACTION and to.lower in {"to", "for"} for word, to in pairs)
    adjective = next((at for at, word in enumerate(it.after[:3]) if word.pos == "ADJ"), _REACH)
    return any(w.lower in {"to", "for", "that", "not"} for w in it.after[adjective + 1 :][:1])


@_test("weather", "It was raining.")
def _weather(it: _Clause) -> bool:
    """Refuses: [It] was running."""
    if it.verb is None:
        return False
    coming = it.verb.child("xcomp") if it.verb.lemma in {"go", "start", "begin", "stop"} else None
    words = [(coming or it.verb).lemma, *(word.lower for word in it.after[1:2])]
    return any(word in _WEATHER for word in words)


@_test("weather", "It was Monday.")
def _time_or_outdoors(it: _Clause) -> bool:
    """Also accepts: [It] is cold outside. Refuses: [It] was over by Monday."""
    if it.verb is None:
        return False
    if any(word.lower in _HOURS for word in it.after[1:2]):
        return True
    predicate = it.verb.child("attr", "acomp", "npadvmod") if it.verb.lemma == "be" else None
    if predicate is None or predicate.child("det", "poss", "relcl"):
        return False
    if predicate.pos == "ADJ":
        words = (*it.verb.children, *predicate.children)
        in_place = any(word.lower == "in" and _is_place(word.child("pobj")) for word in words)
        is_outdoors = any(word.lower in _OUTDOORS and not word.children for word in words)
        return is_outdoors or (in_place and predicate.lower in _OF_WEATHER)
    return any(predicate.lower in times for times in (_HOURS, _TIMES, WEEKDAYS))


@_test("extraposed", "It is believed that they left.")
def _passive_of_belief(it: _Clause) -> bool:
    """Also accepts: [It] is understood and agreed that we pay. Ann, [it] was said, had left.
    [It] is recommended to shut the door. [It] must be borne in mind that prices vary.

    Refuses: [It] is thought of as a cure. [It] was told that we had won.
    """
    if not (it.passive and it.verb) or it.verb.lemma in _WITH_HEARER:
        return False
    beyond = (word for word in it.rest if word.tag not in {"CC", "VBN", "VBD", "RB"})
    opener = next((word for word in beyond if word.lower not in _IN_FIXED_PASSIVES), None)
    if opener and opener.tag == "TO" and it.verb.lemma in _DECIDING:
        return not _has_gap(opener.head) and opener.head is not None and opener.head.lemma != "be"
    if opener and opener.lower in {"that", "whether"} and opener.relation == "mark":
        return it.tokens[opener.index - 1].lower not in {"so", "such", "provided", "given", "now"}
    is_aside = not it.rest and it.before.text == "," and it.verb.relation == "parataxis"
    takes_clause = _opens_clause(it.rest) and it.rest[0].lower not in {"of", "as"}
    is_thought = it.verb.lemma in _BELIEVING or is_speech_verb(it.verb.lemma)
    return is_thought and (is_aside or takes_clause)


@_test("extraposed", "She knows what it means to be poor.")
def _what_it_takes(it: _Clause) -> bool:
    """Also accepts: what [it] felt like to win. Refuses: She knows what [it] means."""
    is_like = it.before.lower == "what" and any(word.lower == "like" for word in it.rest[:1])
    return (it.asks or is_like) and any(word.tag == "TO" for word in it.rest[:2])


@_test("extraposed", "It looks as if we won.")
def _seeming(it: _Clause) -> bool:
    """Refuses: [It] looks like a boat."""
    if it.active not in _SEEMING or not (words := it.rest):
        return False
    if words[0].lower in {"like", "as"}:
        near = takewhile(lambda word: word.pos != "CCONJ", words[1:5])
        is_supposed = any(word.lower in {"if", "though"} for word in words[1:2])
        return is_supposed or any(word.relation in (*SUBJECTS, "expl") for word in near)
    to_someone = words[0].lower == "to" and any(word.tag == "PRP" for word in words[1:2])
    return to_someone or words[0].relation in {"mark", "nsubj"}


@_test("cleft", "It was not until May that we left.")
def _cleft_adverbial(it: _Clause) -> bool:
    """Also accepts: [It] was in Rome that we met. [It] is only when we fail that we learn.

    Refuses: [It] was in Rome. [It] is at odds with the fact that we won.
    """
    words = [word.lower for word in it.rest]
    if it.active == "be" and words[:1] and words[0] in _FOCUSING:
        if words[1:2] == ["until"] or (
            words[1:2] in (["when"], ["as"], ["because"], ["after"]) and "that" in words[4:]
        ):
            return True
    if it.predicate or len(it.lead) < 3 or it.lead[0].lower == "like":
        return False
    that = it.lead[-1]
    if it.lead[-2].lemma in _WITH_CONTENT:
        return False
    # The parser may take it for a relative, though its clause hangs on no noun.
    is_loose = that.head is not None and that.head.relation == "ccomp" and that.relation == "dobj"
    return that.lower == "that" and (that.relation == "mark" or is_loose)


@_test("extraposed", "It is dangerous to climb trees.")
def _adjective_and_clause(it: _Clause) -> bool:
    """Refuses: [It] was too salty to eat. [It] is ready to eat."""
    if not (predicate := it.predicate) or not _is_adjectival(predicate):
        return False
    opener = it.lead[-1]
    if opener.lower == "whether":
        return True
    subjects = (word for word in it.lead if word.index > predicate.index)
    if predicate.lower in _OF_A_CLAIM and opener.relation in SUBJECTS:
        if all(word.index >= opener.first for word in subjects):
            return True  # It is clear the plan failed.
    between = [word for word in it.lead[:-1] if word.index > predicate.index]
    if between and between[0].lower not in _OF_A_PERSON and between[0].pos != "ADV":
        is_place = between[0].lower == "in" and _is_place(between[-1])  # usual in Peru to haggle
        if not is_place and (between[0].pos, between[-1].pos) != ("CCONJ", "ADJ"):
            return False
    if opener.tag == "TO":
        return predicate.lower not in _OF_THE_SUBJECT and not _has_gap(opener.head)
    return (
        opener.lower in {"that", "how", "why"}
        or (opener.tag == "VBG" and opener.index == predicate.index + 1)
        or ((opener.relation in SUBJECTS or opener.tag == "WP") and predicate.lower in _OF_A_CLAIM)
    )


@_test("extraposed", "It is apparent, from the letters of the time, that he lied.")
def _clause_set_off(it: _Clause) -> bool:
    """Also accepts: [It] felt odd, sitting there alone. Refuses: [It] is odd, and that is all."""
    predicate = it.verb.child("acomp") if it.verb and it.active in _LINKING else None
    if not (it.verb and predicate) or any(word.lower in _DEGREES for word in predicate.children):
        return False
    is_judged = predicate.lower in _JUDGEMENTS and predicate.lower != "worth"
    for clause in (*it.verb.children, *predicate.children):
        if clause.first > predicate.index and clause.relation in {"ccomp", "xcomp", "advcl"}:
            opener = it.tokens[clause.first]
            if opener.lower == "that" and opener.relation in {"mark", "dobj"}:
                return is_judged or predicate.lower in _OF_A_CLAIM
            return is_judged and opener is clause and clause.tag == "VBG"
    return False


@_test("extraposed", "It is not for us to judge.")
def _whose_task(it: _Clause) -> bool:
    """Also accepts: [It] is up to you to pay. Refuses: [It] is for you to keep."""
    words = [word.lower for word in it.rest if word.lower not in _FOCUSING]
    if it.active != "be" or not (words[:1] == ["for"] or words[:2] == ["up", "to"]):
        return False
    to = next((word for word in it.rest[2:8] if word.tag == "TO"), None)
    is_duty = words[0] == "up" or it.rest[0].relation == "neg"
    return to is not None and (is_duty or not _has_gap(to.head))


@_test("extraposed", "It is in the best interests of the firm to sell.")
def _stake_and_clause(it: _Clause) -> bool:
    """Also accepts: [It] is in our power to help. Refuses: [It] is of interest to farmers."""
    joint = it.verb.child("prep") if it.verb and it.active == "be" else None
    stake = joint.child("pobj") if joint and not it.predicate else None
    if stake is None or stake.lemma not in _STAKES or stake.index < it.it.index:
        return False
    after = _stretch(stake, it.tokens)
    opener = next((w for w in after if w.tag == "TO" or w.pos in {"SCONJ", "VERB", "AUX"}), None)
    return opener is not None and (opener.tag == "TO" or opener.lower == "that")


@_test("extraposed", "It annoys me that he lied.")
def _feeling_and_clause(it: _Clause) -> bool:
    """Also accepts: [It] surprised me that we won. Refuses: [It] is annoying the neighbours."""
    if not it.verb or it.passive or causality(it.verb.lemma) <= 0:
        return False
    if it.verb.tag == "VBG":
        return any(word.tag == "TO" or word.lower == "that" for word in it.rest[:2])
    feeler = it.verb.child("dobj") if needs_animate_object(it.verb.lemma) else None
    after = [word for word in it.rest if feeler and word.index > feeler.index][:1]
    return any(
        word.tag == "TO" or (word.lower == "that" and word.relation != "det") for word in after
    )


@_test("cleft", "Was it the postman?", is_empty=False)
def _who_it_was(it: _Clause) -> bool:
    """Refuses: [It] was a girl. [It] is mine. [It] is the leader in its field."""
    who = it.verb.child("attr") if it.verb and it.active == "be" else None
    if who is None or who.last > who.index:
        return False
    if who.tag == "PRP":
        return who.lower not in _NOT_WHO
    entry = noun(who.lemma)
    is_person = entry is not None and entry.personhood >= 0.9 and who.lemma not in FIRM_ROLES
    return is_person and any(child.lower == "the" for child in who.children)


@_test("extraposed", "It is a pleasure to meet you.")
def _noun_and_clause(it: _Clause) -> bool:
    """Refuses: [It] is a tool to cut wire."""
    if not (predicate := it.predicate) or _is_adjectival(predicate):
        return False
    opener = it.lead[-1]
    if opener.tag == "TO" or (opener.lower == "if" and opener.index == predicate.index + 1):
        return predicate.lemma in _OF_AN_ACTION
    is_marker = opener.relation == "mark" or predicate.lemma in _OF_A_FACT
    states_fact = opener.lower == "that" and is_marker and predicate.lower != "something"
    return states_fact or opener.lower == "whether"


@_test("cleft", "It was Ann who called.")
def _cleft_noun(it: _Clause) -> bool:
    """Refuses: [It] is a dog that bites."""
    if not (focus := it.predicate) or _is_adjectival(focus) or focus.lower in {"something", "all"}:
        return False
    opener = it.lead[-1]
    indefinite = any(word.lower in {"a", "an", "one"} for word in (focus, *focus.children))
    relative = opener.lower == "who" or (opener.lower == "that" and opener.relation in SUBJECTS)
    return relative and not indefinite


@_test("extraposed", "It turned out that we won.")
def _happening(it: _Clause) -> bool:
    """Refuses: [It] helps them grow."""
    helps_someone = it.active == "help" and any(word.pos == "PRON" for word in it.rest[:1])
    return it.active in _HAPPENING and not helps_someone and _opens_clause(it.rest[:6])


@_test("extraposed", "It takes an hour to walk there.")
def _costing(it: _Clause) -> bool:
    """Also accepts: [It] makes sense to wait. Refuses: [It] took place to mark the day."""
    is_idiom = it.active in _LIGHT_VERBS and any(w.lower in _LIGHT_OBJECTS for w in it.rest[:4])
    lead = _before_next_clause(it.rest) if is_idiom or it.active in _COSTING else []
    return bool(lead) and lead[-1].tag == "TO" and bool(lead[-1].head) and lead[0].lower != "place"


@_test("idiom", "When it comes to rent, we agree.")
def _idiom(it: _Clause) -> bool:
    """Also accepts: What time is [it]? Refuses: [It] comes in a box."""
    return is_in_idiom(it.it, it.tokens, _IDIOMS)


@_test("idiom", "Thanks, got it.", is_empty=False)
def _remark(it: _Clause) -> bool:
    """Refuses: I got [it] from Tom."""
    return is_in_idiom(it.it, it.tokens, _REMARKS)


def _is_place(word: Token | None) -> bool:
    return word is not None and word.pos == "PROPN"


def _is_adjectival(predicate: Token) -> bool:
    return predicate.pos in {"ADJ", "VERB"} or predicate.lower == "enough"


def delayed_verb(it: Token, tokens: list[Token]) -> Token | None:
    """Return the verb of the clause that an expletive "it" stands in for."""
    own = it.head.index if it.head and it.relation in SUBJECTS else it.index
    for word in _stretch(it, tokens):
        if word.index > own and word.pos in VERBAL_POS and not word.relation.startswith("aux"):
            if word.relation != "amod":
                return word
    return None


def _stretch(it: Token, tokens: list[Token]) -> list[Token]:
    """Return the words that follow in the sentence, without those set off by a pair of commas."""
    words: list[Token] = []
    aside = 0
    for word in tokens[it.index + 1 : it.index + 2 * _REACH]:
        if word.sentence != it.sentence or word.text in {";", "--", "—", ":"}:
            break
        if word.text == ",":
            if not aside and all(t.text != "," for t in tokens[word.index + 1 : word.index + 4]):
                break
            aside = not aside
        elif not aside and word.pos not in {"PUNCT", "INTJ"}:
            words.append(word)
    return words[:_REACH]


def _before_next_clause(words: list[Token]) -> list[Token]:
    """Return the words up to and with the first that starts a clause or is a verb."""
    for position, word in enumerate(words):
        if word.tag in {"TO", "WP", "WDT", "WRB"} or word.lower in {"that", "whether", "if"}:
            if word.relation not in {"det", "pobj", "prep", "advmod"} or word.tag == "WRB":
                return words[: position + 1]
        if (word.pos in VERBAL_POS and word.relation != "amod") or word.relation in SUBJECTS:
            if not any(before.lower == "for" for before in words[:position]):
                return words[: position + 1]
    return []


def _opens_clause(words: list[Token]) -> bool:
    lead = _before_next_clause([word for word in words if word.relation != "prt"])
    if not lead or any(word.pos == "CCONJ" for word in lead):
        return False
    opener = lead[-1]
    return opener.lower in {"that", "whether", "if", "how"} or (
        opener.relation in SUBJECTS and all(word.pos not in {"ADP", "NOUN"} for word in lead)
    )


def _has_gap(infinitive: Token | None) -> bool:
    """Accepts: it is easy to [cook], where "it" is what is cooked. Refuses: to [cook] rice."""
    return (
        infinitive is not None
        and not any(
            child.index > infinitive.index
            and child.relation
            in {"dobj", "ccomp", "xcomp", "attr", "acomp", "advmod", "prep", "prt", "conj"}
            and (child.relation != "prep" or (child.children and child.lower != "than"))
            for child in infinitive.children
        )
        and infinitive.lemma not in _TELLING
        and infinitive.tag == "VB"
    )
