"""The short form of one mention: what is left without roles, appositions and clauses."""

import re
from dataclasses import dataclass
from string import digits

from corefsieve.document.mention import Mention
from corefsieve.document.offsets import character_range
from corefsieve.document.parsed import Document, Token
from corefsieve.document.traits import ANY_NUMBER, PLURAL, SINGULAR
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.grammar import DETERMINERS, MEASURE_NOUNS, NAME_PARTICLES, QUANTITIES
from corefsieve.lexicon.names import is_usual_given_name
from corefsieve.lexicon.nouns import title_gender
from corefsieve.lexicon.words import demonym_places, is_common_word, is_proper_word
from corefsieve.mentions.headers import PARTY
from corefsieve.mentions.names import name_end, name_start, names_a_role
from corefsieve.views.tidying import after_list_mark, in_running_case, without_notes

_FORMS_OF_ADDRESS = WordClass("forms-of-address")
_COURTESIES = WordClass("courtesy-titles")
_NEVER_ALONE = WordClass("titles-never-alone")
_STYLES = WordClass("honorifics-after-possessive")
_EMPTY_HEADS = WordClass("empty-heads")
_REFERRING = WordClass("referring-quantifiers")
_LIMITING = WordClass("limiting-words")
_AUXILIARIES = WordClass("finite-auxiliaries")
_WITH_OF = WordClass("verbs-with-object-and-of")
_CLAUSAL = frozenset(("VBZ", "VBD", "VBP", "MD"))
_NICKNAME = re.compile(r""" (?:["“'‘][^ ]+["”'’]|\([^ ]+\))(?= )""")
_CLAUSE_NUMBER = re.compile(r"^\d+\.\d+(?=[A-Z][A-Za-z]{3})")  # 7.8Supplier shall
# A word said twice, a verse after a name, or a hyphen that has come loose.
_GARBLED = re.compile(r"\b([a-z]{4,}) \1\b|^([A-Z][a-z]{4,}) \w+ \w+ \2\b| \d+:\d+ff| -\w")
_NUMBER_GOES_ON = re.compile(r"\d[-–]\d")  # Listing 7-3
_AFTER_NUMBER = re.compile(r"\b\d\d?\.\d? $")
_MOST_MODIFIERS = 4
_MOST_WORDS = 10
_MOST_PARTS = 6
_NEAR = 3000  # characters on each side, in which a word's usual spelling is looked up


@dataclass(slots=True, eq=False)
class Phrase:
    """How a mention can be said again. The tokens from `start` up to `end` are its short form."""

    mention: Mention
    start: int
    end: int
    words: str = ""  # without the determiner, as written inside a sentence
    article: str = ""  # the determiner that points back: "the" for "a dog"
    possessor: Token | None = None  # the pronoun of "her bicycle"
    proper: bool = False
    number: int = SINGULAR
    parts: tuple[Mention, ...] = ()  # of a coordination or a split antecedent
    conjunction: str = "and"

    @property
    def text(self) -> str:
        determiner = self.possessor.lower if self.possessor else self.article
        return f"{determiner} {self.words}".lstrip()


def short_phrase(mention: Mention, document: Document) -> Phrase | None:
    """Return the mention's short form, if it has one that can stand for a pronoun.

    Accepts: the sculptor [Edith Marlow] (born 1931); [a dog] that barked.
    Refuses: [she], [nobody], [every dog], [two of them].
    """
    if mention.kind in ("pronoun", "verb") or mention.form in ("headless", "title", "demonym"):
        return None
    if mention.traits.source == PARTY:
        inside = document.tokens[mention.start : mention.end]
        if any(word.text == "," or "@" in word.text for word in inside):
            return None  # "Lee, Ann" and an address are no names to put in a sentence
    if mention.form == "coordination":
        return _coordination(mention, document)
    if (first := mention.anchor) is not mention.head and first.child("conj"):
        start, end = first.first, min(first.last + 1, mention.end)  # the firms [Acme and Brill]
        words = spell(document, start, end)
        is_short = end - start <= _MOST_WORDS and "(" not in words
        return Phrase(mention, start, end, words, proper=True, number=PLURAL) if is_short else None
    is_name = mention.kind == "name" or mention.anchor is not mention.head
    return _name(mention, document) if is_name else _description(mention, document)


def _words(document: Document, start: int, end: int) -> str | None:
    """Return these tokens as they would be written inside another sentence."""
    at = document.tokens[start].start
    if document.text[at - 1 : at] == "]" and document.text[at].islower():
        return None  # "[a]lleged", as a court quotes it, has lost a letter
    while end + 1 < len(document.tokens) and _NUMBER_GOES_ON.match(
        document.text, document.tokens[end - 1].end - 1
    ):
        end += 2
    words = without_notes(spell(document, start, end))
    if words.endswith(("-", "/", "#", "&", ",")) and not words[:-1].isupper():
        return None  # it was cut short: "Lee is-", "#" of "#1"
    if _GARBLED.search(words):
        return None
    is_balanced = words.count("(") == words.count(")") and words.count('"') % 2 == 0
    return in_running_case(words, document.tokens[start:end], document) if is_balanced else None


def spell(document: Document, start: int, end: int) -> str:
    """Return these tokens as written, on one line and without the markup between them."""
    text, pieces = document.text, []
    if end - start == 1:
        return " ".join(text[slice(*character_range(document, start, end))].split())
    previous = document.tokens[start].start
    for token in document.tokens[start:end]:
        if any(map(str.isspace, text[previous : token.start])):
            pieces.append(" ")
        pieces.append(" ".join(text[token.start : token.end].split()))
        previous = token.end
    return "".join(pieces)


def _coordination(mention: Mention, document: Document) -> Phrase | None:
    if not 2 <= len(mention.conjuncts) <= _MOST_PARTS:
        return None
    between = document.tokens[mention.conjuncts[-2].end : mention.conjuncts[-1].start]
    conjunction = next((token.lower for token in between if token.tag == "CC"), "")
    if conjunction not in ("and", "or", "&"):
        return None
    if any(word.pos in ("VERB", "NOUN") for word in between):
        return None  # [chess] and go [experts]
    if any(part.head.child("prep") for part in mention.conjuncts[:-1] if part.kind != "name"):
        return None  # the parser seldom knows what the "and" of "a box of nuts and bolts" joins
    if _is_bare_title(mention.conjuncts[0].head):
        start, end = mention.conjuncts[0].head.index, mention.conjuncts[-1].head.index + 1
        return Phrase(mention, start, end, spell(document, start, end), proper=True, number=PLURAL)
    return Phrase(
        mention, mention.start, mention.end, spell(document, mention.start, mention.end),
        number=PLURAL, parts=mention.conjuncts, conjunction=conjunction,
    )  # fmt: skip


def _name(mention: Mention, document: Document) -> Phrase | None:
    tokens, head = document.tokens, mention.anchor
    low, high = after_list_mark(mention.start, head, document), mention.end
    if head is not mention.head:
        low, high = max(low, head.first), min(high, head.last + 1)
    start, end = name_start(head, low, tokens), name_end(head, high, tokens)
    while end - 1 > head.index and tokens[end - 1].lower.endswith(("self", "selves")):
        end -= 1
    if any(word.lower in ("v.", "v") for word in tokens[start - 1 : start] if word.text.islower()):
        return None  # the "Colorado" of Wolf v. Colorado
    person = mention.traits.type == "person"
    # "The President" and "the Duke of York" describe their bearers as much as they name them.
    office = person and all(map(_is_title, tokens[start : head.index + 1]))
    # With no article, a lone "Cook" or "Baker" is a surname.
    is_phrase = start < head.index or head.child("det", "prep", "amod") is not None
    office &= is_phrase or title_gender(head.lower) is not None
    is_christened = start < head.index and is_usual_given_name(tokens[head.index - 1].lower)
    office |= person and _is_title(head) and head.child("det") is not None and not is_christened
    if end == head.index + 1 and _is_bare_title(head):
        return None
    if person and not office:
        start = _after_roles(tokens, start, head)
        if start < head.index and end > head.index + 1 and tokens[head.index + 1].pos == "ADP":
            end = head.index + 1
    elif head.entity:
        start, end = _whole_entity(tokens, start, end, low, high)
    if start + 1 == head.index and opens_sentence(first := tokens[start], document):
        start += first.lower in QUANTITIES or first.lower == "such"  # Many [Poles]
    start += start < head.index and _is_run_in_heading(tokens[start], tokens[end - 1], document)
    if start > low and tokens[start - 1].pos == "PROPN":
        start -= tokens[start - 1].lower in NAME_PARTICLES  # [al Qaeda]
    if start and tokens[start - 1].tag == "PRP$" and tokens[start].lower in _STYLES:
        start -= 1  # [Her Majesty]
    owner = head.child("poss")
    if owner and owner.pos == "PROPN" and owner.last + 1 == start and not person:
        if all(is_common_word(word.lower) for word in tokens[start:end]):
            start = max(low, name_start(owner, low, tokens))  # [Ollie's Diner]
    words = _words(document, start, end)
    if not words or end - start > _MOST_WORDS or (len(words) == 1 and words != words.lower()):
        return None  # the "Q" of a transcript names nobody
    if mention.name and mention.name.nickname:
        words = _NICKNAME.sub("", words)
    if end - start == 1 and head.pos == "NOUN" and _is_lower_nearby(head, document):
        words = words.lower() if words.istitle() and opens_sentence(head, document) else words
    words = _CLAUSE_NUMBER.sub("", words)
    if person and " " in words and words.rstrip(digits)[-1:].islower():
        words = words.rstrip(digits)  # a note mark in plain text: Ann Lee2
    # A label in capitals is a name in capitals, unless it can only be initials.
    can_be_said = len(words) > 3 or any(vowel in words for vowel in "AEIOUY")
    if (
        person
        and words.isupper()
        and can_be_said
        and document.sentences[head.sentence].kind != "prose"
    ):
        words = words.title()
    determiner = head.child("det")
    article = (
        "the" if office and not title_gender(head.lower) and head.relation != "npadvmod" else ""
    )
    if determiner and low <= determiner.index < start and determiner.lower != "both":
        described = any(token.pos == "NOUN" for token in tokens[determiner.index : start])
        # In "a young Ann Baker" the article belongs to the adjective.
        is_kind = is_common_word(head.lower) and (office or not person)
        is_someone = person and not office and determiner.lower == "a"  # a [Mary] was quoted
        if (determiner.index == start - 1 and not is_someone) or (is_kind and not described):
            if DETERMINERS.get(determiner.lower) == "quantified":
                return None
            is_own = determiner.text.istitle() and not opens_sentence(determiner, document)
            article = determiner.text if is_own and determiner.text in ("The", "A", "An") else "the"
            start -= determiner.index == start - 1
    is_owned = owner is not None and start == head.index and is_common_word(head.lower)
    if (is_owned and not person) or (start > low and tokens[start - 1].lower == "such"):
        article = "the"  # such [Party]; the people's [Council]
    if person and words.partition(" ")[0].lower().rstrip(".") in _NEVER_ALONE:
        article = ""  # the [Dr. Lee] report
    number = mention.traits.number
    if number == SINGULAR and article and head.tag == "NNPS":
        number = ANY_NUMBER  # the Beatles, the Netherlands
    return Phrase(mention, start, end, words, article, proper=not office, number=number)


def _is_run_in_heading(first: Token, last: Token, document: Document) -> bool:
    """Accepts: 9. [Modification] Acme may, if Acme is named often. Refuses: 9. [Air] India."""
    text = document.text
    if not _AFTER_NUMBER.search(text[max(first.start - 6, 0) : first.start]):
        return False
    near = text[max(first.start - _NEAR, 0) : first.start + _NEAR]
    is_plain = is_common_word(first.lower) and not is_usual_given_name(first.lower)
    is_once = near.count(text[first.start : last.end]) == 1
    return is_plain and is_once and near.count(text[first.end : last.end]) > 2


def _is_title(token: Token) -> bool:
    return title_gender(token.lower) is not None or names_a_role(token.lower)


def _is_bare_title(word: Token) -> bool:
    """Accepts: [Mr.] and Mrs. Lee; [Dr] and Mrs Lee. Refuses: the [doctor]; the [King]."""
    return word.lower.rstrip(".") in _NEVER_ALONE


def _after_roles(tokens: list[Token], start: int, head: Token) -> int:
    """Return where a person's name begins: Prime Minister [Ann Lee], but [Dr. Lee], [Sir Tom]."""
    for index in range(head.index - 1, start - 1, -1):
        token = tokens[index]
        word = token.lower.rstrip(".")
        gender = title_gender(word)
        lone = index == head.index - 1
        dispensable = word in _COURTESIES or word.endswith("woman")  # Chairwoman
        if (gender and not dispensable) or (lone and (gender or word in _FORMS_OF_ADDRESS)):
            # In "Martin Luther King Jr." the title word is a surname.
            if index == start or _is_title(tokens[index - 1]) or tokens[index - 1].pos != "PROPN":
                return index
        elif tokens[index + 1].text == "-" and index + 2 == head.index and token.text.istitle():
            continue  # [Shepherd-Barron]
        elif token.lower == "of" and index > start and _is_title(tokens[index - 1]):
            if index + 1 < head.index:
                return index + 2  # Chief of Staff [Ann Lee]
        elif _is_title(token) or (token.pos == "ADJ" and not token.entity):
            return index + 1 + (tokens[index + 1].pos == "PUNCT")
    return start


def _whole_entity(
    tokens: list[Token], start: int, end: int, low: int, high: int
) -> tuple[int, int]:
    """Widen a name to what the recogniser took for one: [St. Mary's Church]."""
    label = tokens[start].entity

    def continues(token: Token) -> bool:
        return bool(label) and token.entity == label and token.text not in ',()[]"'

    first, stop = start, end
    while first > low and continues(tokens[first - 1]):
        first -= 1
    while stop < high and continues(tokens[stop]):
        stop += 1
    while first < start and (tokens[first].pos == "DET" or not tokens[first].text[0].isupper()):
        first += 1
    while stop > end and tokens[stop - 1].pos not in ("PROPN", "NOUN", "NUM"):
        stop -= 1
    return first, stop


def _description(mention: Mention, document: Document) -> Phrase | None:
    tokens, head = document.tokens, mention.head
    low, article = after_list_mark(mention.start, head, document), ""
    if head.lower in MEASURE_NOUNS and (whole := _of_object(head, mention)):
        # "A lot of people" are "the people", but "half of the people" are not.
        if whole.child("det", "poss") or whole.pos != "NOUN":
            return None
        head, low, article = whole, whole.first, "the"
    if head.lower in _EMPTY_HEADS or _is_bare_title(head) or mention.role == "modifier":
        return None
    if title_gender(head.lower) is not None and _leads_a_name(head, tokens):
        return None
    owner = head
    while (inner := owner.child("poss")) and inner.index >= low and inner.pos in ("NOUN", "PROPN"):
        owner = inner
    first, possessor = low, None
    for child in owner.children:
        if not low <= child.index < owner.index:
            continue
        if child.relation == "poss":
            if child.tag != "PRP$":
                return None
            first, possessor = child.last + 1, child
        elif child.relation == "det":
            if DETERMINERS.get(child.lower) == "quantified" and child.lower not in _REFERRING:
                return None
            first, article = child.index + 1, "the other" if child.lower == "another" else "the"
        elif _is_rough_quantity(child):
            first, article = child.last + 1, article or "the"
        elif child.relation == "nummod" and not article:
            article = "the"
        elif child.relation == "predet" or child.lower == "same":
            first = child.last + 1
    modifiers = tokens[first : head.index]
    if owner is head and (len(modifiers) > _MOST_MODIFIERS or any(map(_interrupts, modifiers))):
        first = head.index
        while first > low and tokens[first - 1].relation == "compound":
            first -= 1
        if first > low + 1 and tokens[first - 1].tag == "HYPH":
            first -= 2  # the 93-year-old [great-grandmother]
    end = _complement_end(head, mention, tokens)
    if not 0 < end - first <= _MOST_WORDS or not (words := _words(document, first, end)):
        return None
    if any(map(_is_finite, tokens[first:end])) or _runs_together(tokens[first:end], document):
        return None
    is_term = document.sentences[head.sentence].kind == "heading" and words.split()[-1].istitle()
    if _capital_by_position(tokens[first], document) and not (is_term and " " in words):
        words = words[0].lower() + words[1:]
    if not article and words.islower() and _lacks_article(mention, tokens[first], tokens):
        article = "the"
    return Phrase(mention, low, end, words, article, possessor, number=mention.traits.number)


def _lacks_article(mention: Mention, first: Token, tokens: list[Token]) -> bool:
    """Accepts: [Old miner] dies. That [clause] applies, if "that" was taken for a conjunction.

    Refuses: [Defendant] left. We know that [soil] forms slowly.
    """
    head, verb = mention.head, mention.governor
    if head.tag != "NN" or head.relation == "conj" or head.child("poss"):
        return False
    is_party = mention.traits.personhood > 0.8 or mention.traits.type == "organization"
    if first.index and tokens[first.index - 1].lower == "that":
        return is_party or verb is None or verb.head is None
    return is_party and first is not head


def _is_finite(word: Token) -> bool:
    """Accepts: the faults the survey [has] found, a clause that the parser took for a phrase."""
    return word.lower in _AUXILIARIES or (word.tag in _CLAUSAL and word.relation != "amod")


def _runs_together(words: list[Token], document: Document) -> bool:
    """Accepts: the [demands companies] make. Refuses: [sales teams], if said twice."""
    if [word.tag for word in words] != ["NNS", "NNS"] or words[-1].child("det", "poss"):
        return False
    near = document.text[max(words[-1].start - _NEAR, 0) : words[-1].end + _NEAR].lower()
    return near.count(f"{words[-2].lower} {words[-1].lemma}") < 2 and words[-1].relation == "nsubj"


def _leads_a_name(title: Token, tokens: list[Token]) -> bool:
    """Accepts: [Captain] O'leary, which the parser took apart. Refuses: the [captain] said."""
    rest = tokens[title.index + 1 : title.index + 2]
    return title.text.istitle() and any(
        word.text[0].isupper() and word.text != "I" for word in rest
    )


def _is_rough_quantity(token: Token) -> bool:
    """Accepts: [several] dogs, [about ten] dogs, [one] dog. Refuses: [two] dogs."""
    if token.relation == "nummod":
        return token.lower == "one" or any(child.pos != "NUM" for child in token.children)
    return token.lower in QUANTITIES or token.lower in _LIMITING or token.text == "%"


def _interrupts(token: Token) -> bool:
    return token.pos in ("PUNCT", "INTJ", "PRON", "DET") and token.tag != "HYPH"


def _of_object(head: Token, mention: Mention) -> Token | None:
    of = head.child("prep")
    if of is None or of.lower != "of" or of.index != head.index + 1:
        return None
    whole = of.child("pobj")
    return whole if whole is not None and of.index < whole.index < mention.end else None


def _complement_end(head: Token, mention: Mention, tokens: list[Token]) -> int:
    """Keep a short "of" phrase, which says what the noun is: [the mayor of Tarvik]."""
    is_verbs = head.relation == "dobj" and head.head is not None and head.head.lemma in _WITH_OF
    whole = None if is_verbs else _of_object(head, mention)
    if whole is not None and whole.index - head.index <= _MOST_MODIFIERS + 1:
        inside = tokens[head.index + 2 : whole.index + 1]
        plain = not any(token.pos in ("PRON", "PUNCT") or token.tag == "PRP$" for token in inside)
        if plain and whole.pos != "DET" and not whole.child("conj"):
            return name_end(whole, mention.end, tokens)
    following = tokens[head.index + 1] if head.index + 1 < mention.end else None
    numbered = following is not None and following.head is head and following.pos == "NUM"
    return head.index + 1 + (numbered and head.tag != "NNS")


def opens_sentence(token: Token, document: Document) -> bool:
    """Tell whether a word stands where any word would be capitalised."""
    first = document.sentences[token.sentence].start
    before = document.tokens[token.index - 1].text
    if token.index == first or before in "\"':;([].!?–—" or before == "--":
        return True
    if before == ")" and document.tokens[token.index - 2].tag == "LS":
        return True
    return token.index - first < 5 and after_list_mark(first, token, document) == token.index


def _is_lower_nearby(word: Token, document: Document) -> bool:
    return f" {word.lower} " in document.text[max(word.start - _NEAR, 0) : word.end + _NEAR]


def _capital_by_position(token: Token, document: Document) -> bool:
    """Accepts: [Coastal] erosion. Refuses: [French] wine; [DNA] tests; [Wall] Street firms."""
    if not (token.text.istitle() and opens_sentence(token, document)):
        return False
    after = document.tokens[min(token.index + 1, len(document.tokens) - 1)]
    if after is not token and after.text.istitle():
        is_plain = is_common_word(after.lower) and not demonym_places(after.lower)
        if token.pos == "PROPN" or (is_plain and not is_proper_word(after.lower)):
            return False
    if _is_lower_nearby(token, document):
        return token.pos != "PROPN" or not token.entity
    return (
        not (token.entity and token.pos == "PROPN")
        and token.entity not in ("ORG", "PRODUCT", "WORK_OF_ART")
        and not (token.pos == "PROPN" and token.relation == "poss")
        and not (is_proper_word(token.lower) or demonym_places(token.lower))
        and (token.pos != "PROPN" or is_common_word(token.lower))
    )
