"""Recognising an "it" that refers to nothing.

The parser often hangs the delayed clause in the wrong place, so it is sought in the words.
"""

from corefsieve.document.parsed import Token
from corefsieve.lexicon.grammar import WEEKDAYS
from corefsieve.lexicon.verbs import is_speech_verb
from corefsieve.mentions.roles import SUBJECTS, VERBAL_POS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_WEATHER = _words("rain snow hail drizzle thunder sleet raining snowing")
_HOURS = _words("o'clock midnight noon")
_TIMES = (
    _HOURS | WEEKDAYS | _words("a.m. p.m. morning evening night dawn dusk summer winter autumn")
)
_OUTDOORS = _words("outside outdoors")
_LINKING = _words("be become remain feel seem appear sound look prove get")
_SEEMING = _words("seem appear look sound feel")
_WITH_THAT = _words("happen turn follow occur matter strike dawn transpire emerge help stand come")
_COSTING = _words("take cost pay give behoove make")
_JUDGING = _words("make find think consider deem believe")
_BELIEVING = _words(
    "speculate believe think know expect assume hope estimate understand recommend decide agree "
    "find show see rumor rumour accept recognize recognise fear feel presume anticipate "
    "hypothesize prove"
)
# These say something of their own subject: "it is ready to eat", "it is likely to fail".
_OF_THE_SUBJECT = _words(
    "ready able unable likely unlikely sure certain bound due about free set slow quick open"
)
_OF_A_CLAIM = _words(
    "clear unclear uncertain possible likely unlikely obvious true evident certain probable "
    "important essential vital good lucky odd strange sad"
)
_OF_A_FACT = _words("coincidence accident surprise wonder secret shame pity miracle")
_EVALUATING = _words(
    "time idea pleasure honor honour privilege duty job responsibility mistake shame pity fun "
    "exaggeration crime offence offense practice policy intention aim goal custom challenge "
    "relief joy thing turn task sin right choice"
)
# A clause after these belongs to them: "it is too hot to eat".
_DEGREES = _words("so too such enough but")
_REACH = 14


def expletive_use(it: Token, tokens: list[Token]) -> str | None:
    """Return "weather", "extraposed" or "cleft" for an "it" that only fills a slot.

    Accepts: [It] is dangerous to climb trees.
    Refuses: I tried the soup. [It] was too salty.
    """
    after = _stretch(it, tokens)
    if not after:
        return None
    if tokens[it.index - 1].lemma in _JUDGING and it.index and _is_judged(after):
        return "extraposed"
    verb = it.head
    if verb is None or it.relation not in SUBJECTS:
        return None
    if (
        verb.lemma in _WEATHER
        or any(word.lower in _HOURS | _WEATHER for word in after[1:2])
        or _sets_scene(verb)
    ):
        return "weather"
    rest = [word for word in after if word.index > verb.index] if verb.index > it.index else after
    if it.relation == "nsubjpass":
        believed = verb.lemma in _BELIEVING or is_speech_verb(verb.lemma)
        is_idiom = bool(rest) and rest[0].lower in ("of", "as")  # it is thought of as
        return "extraposed" if believed and not is_idiom and _opens_clause(rest) else None
    if it.index and tokens[it.index - 1].lower == "what" and verb.lemma in ("mean", "take", "be"):
        return "extraposed" if any(word.tag == "TO" for word in rest[:2]) else None
    if verb.lemma in _SEEMING and rest and _seems_that(rest):
        return "extraposed"
    if verb.lemma in _LINKING:
        return _after_copula(verb, rest)
    helps_someone = verb.lemma == "help" and any(word.pos == "PRON" for word in rest[:1])
    if verb.lemma in _WITH_THAT and not helps_someone and _opens_clause(rest[:6]):
        return "extraposed"
    return "extraposed" if verb.lemma in _COSTING and _costs(verb, rest) else None


def _sets_scene(verb: Token) -> bool:
    """Accepts: It [was] Monday. It [is] cold outside. Refuses: It [was] over by Monday."""
    predicate = verb.child("attr", "acomp", "npadvmod") if verb.lemma == "be" else None
    if predicate is None or predicate.child("det", "poss", "relcl"):
        return False
    if predicate.pos == "ADJ":
        words = (*verb.children, *predicate.children)
        return any(word.lower in _OUTDOORS and not word.children for word in words)
    return predicate.lower in _TIMES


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
        if word.sentence != it.sentence or word.text in (";", "--", "—", ":"):
            break
        if word.text == ",":
            if not aside and all(t.text != "," for t in tokens[word.index + 1 : word.index + 4]):
                break
            aside = not aside
        elif not aside and word.pos not in ("PUNCT", "INTJ"):
            words.append(word)
    return words[:_REACH]


def _before_next_clause(words: list[Token]) -> list[Token]:
    """Return the words up to and with the first that starts a clause or is a verb."""
    for position, word in enumerate(words):
        if word.tag in ("TO", "WP", "WDT", "WRB") or word.lower in ("that", "whether", "if"):
            if word.relation not in ("det", "pobj", "prep", "advmod") or word.tag == "WRB":
                return words[: position + 1]
        if (word.pos in VERBAL_POS and word.relation != "amod") or word.relation in SUBJECTS:
            if not any(before.lower == "for" for before in words[:position]):
                return words[: position + 1]
    return []


def _opens_clause(words: list[Token]) -> bool:
    lead = _before_next_clause(words)
    if not lead or any(word.pos == "CCONJ" for word in lead):
        return False
    opener = lead[-1]
    return opener.lower in ("that", "whether", "if", "how") or (
        opener.relation in SUBJECTS and all(word.pos not in ("ADP", "NOUN") for word in lead)
    )


def _infinitive(words: list[Token]) -> Token | None:
    lead = _before_next_clause(words)
    return lead[-1].head if lead and lead[-1].tag == "TO" else None


def _is_judged(words: list[Token]) -> bool:
    """Accepts: made it [easy to leave]. Refuses: made it [smaller]."""
    adjective = next((word for word in words[:3] if word.pos == "ADJ"), None)
    if adjective is None or words[0].pos not in ("ADJ", "ADV"):
        return False
    rest = words[words.index(adjective) + 1 :]
    return bool(rest) and rest[0].lower in ("to", "for", "that", "not")


def _seems_that(words: list[Token]) -> bool:
    """Accepts: it looks [as if we won]. Refuses: it looks [like a boat]."""
    if words[0].lower in ("like", "as"):
        return any(word.relation in (*SUBJECTS, "expl") for word in words[1:5])
    return (
        words[0].relation == "mark"
        or words[0].relation == "nsubj"
        or (words[0].lower == "to" and any(word.tag == "PRP" for word in words[1:2]))
    )


def _costs(verb: Token, words: list[Token]) -> bool:
    if verb.lemma in ("make", "give") and not {"sense", "pleasure"} & {w.lower for w in words[:4]}:
        return False
    return _infinitive(words) is not None and words[0].lower != "place"


def _after_copula(verb: Token, words: list[Token]) -> str | None:
    lead = _before_next_clause(words)
    predicate = verb.child("acomp", "attr", "oprd")
    if [word.lower for word in words[:2]] == ["not", "until"]:
        return "cleft"
    if not lead or any(word.lower in _DEGREES and word is not predicate for word in lead):
        return None
    opener = lead[-1]
    if predicate is None or predicate.index > opener.index:
        focus = lead[:-1] and lead[0].lower != "like" and opener.relation == "mark"
        return "cleft" if opener.lower == "that" and focus and len(lead) > 2 else None
    if opener.lower == "whether":
        return "extraposed"
    if predicate.pos in ("ADJ", "VERB") or predicate.lower == "enough":
        between = [word for word in lead[:-1] if word.index > predicate.index]
        if between and between[0].lower not in ("for", "to", "of") and between[0].pos != "ADV":
            if between[0].lower != "on" and (between[0].pos, between[-1].pos) != ("CCONJ", "ADJ"):
                return None
        if opener.tag == "TO":
            fits = predicate.lower not in _OF_THE_SUBJECT and not _has_gap(opener.head)
        else:
            adjacent = opener.index == predicate.index + 1
            fits = opener.lower in ("that", "whether", "how", "why") or (
                (opener.tag == "VBG" and adjacent)
                or (
                    (opener.relation in SUBJECTS or opener.tag == "WP")
                    and predicate.lower in _OF_A_CLAIM
                )
            )
        return "extraposed" if fits else None
    if opener.tag == "TO":
        return "extraposed" if predicate.lemma in _EVALUATING else None
    is_marker = opener.relation == "mark" or predicate.lemma in _OF_A_FACT
    if opener.lower == "that" and is_marker and predicate.lower != "something":
        return "extraposed"
    indefinite = any(c.lower in ("a", "an", "one") for c in (predicate, *predicate.children))
    if opener.lower == "who" or (opener.lower == "that" and opener.relation in SUBJECTS):
        return None if indefinite or predicate.lower in ("something", "all") else "cleft"
    return None


def _has_gap(infinitive: Token | None) -> bool:
    """Accepts: it is easy to [cook], where "it" is what is cooked. Refuses: to [cook] rice."""
    return (
        infinitive is not None
        and not any(
            child.index > infinitive.index
            and child.relation
            in ("dobj", "ccomp", "xcomp", "attr", "acomp", "advmod", "prep", "prt")
            and (child.relation != "prep" or (child.children and child.lower != "than"))
            for child in infinitive.children
        )
        and infinitive.lemma not in ("say", "tell", "know")
        and infinitive.tag == "VB"
    )
