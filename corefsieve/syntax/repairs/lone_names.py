"""Names that are spelt like common words, and so are mistagged where any word has a capital."""

from itertools import pairwise

from corefsieve.document.parsed import Document, Token
from corefsieve.lexicon.names import is_usual_given_name
from corefsieve.lexicon.nouns import noun, title_gender
from corefsieve.lexicon.verbs import is_speech_verb, needs_animate_subject

_ARGUMENTS = ("nsubj", "nsubjpass", "poss", "dobj", "pobj", "appos", "dative")
_NAME_PARTS = ("NOUN", "PROPN", "ADJ", "VERB")
_SINGULAR_VERBS = ("is", "was", "has")


def name_taken_for_noun(document: Document) -> None:
    """Tag a bare, capitalised noun as a name if the text shows elsewhere that it is one.

    Mends: [Marbles] sang. We met Marbles. [Jaws] is a film. Leaves: [Marbles] are round.
    """
    tokens = document.tokens
    doubtful = [
        token
        for token in tokens
        if token.pos == "NOUN"
        and token.text[0].isupper()
        and _stands_bare(token)
        and not _names_people(token)
    ]
    if not doubtful:
        return
    spellings = {token.lower for token in doubtful}
    # Each use inside a sentence votes, by its letter case.
    votes = dict.fromkeys(spellings, 0)
    for token in tokens:
        if token.lower in spellings:
            sentence = document.sentences[token.sentence]
            if token.text.islower():
                votes[token.lower] -= 1
            elif token.tag == "NNP" and token.index > sentence.start:
                votes[token.lower] += token.relation in _ARGUMENTS and not token.child("det")
            elif token.tag == "NNS" and _stands_bare(token) and _has_singular_verb(token):
                votes[token.lower] += token.lemma != token.lower
    for token in doubtful:
        if votes[token.lower] > 0:
            token.tag, token.pos, token.lemma = "NNP", "PROPN", token.lower


def capitals_taken_for_nouns(document: Document) -> None:
    """Tag as a name a bare phrase of capitalised words, where no heading explains the capitals.

    Mends: [Talking Heads] split up. Leaves: [Talking heads] bore me.
    """
    tokens = document.tokens
    for before, word in pairwise(tokens):
        if word.pos == "NOUN" and before.head is word and word.text.istitle():
            phrase = tokens[word.first : word.index + 1]
            if document.sentences[word.sentence].kind == "prose" and not _names_people(word):
                if all(each.text.istitle() and each.pos in _NAME_PARTS for each in phrase):
                    for each in phrase:
                        each.tag, each.pos = "NNPS" if each.tag == "NNS" else "NNP", "PROPN"
                        each.relation = word.relation if each is word else "compound"


def given_name_taken_for_word(document: Document) -> None:
    """Tag as a name a given name that opens a sentence and does what only people do.

    Mends: [Grace] bought a hat. [Will] said no. Leaves: [Grace] is a virtue. [Will] he come?
    """
    for sentence in document.sentences:
        word = document.tokens[sentence.start]
        if word.pos == "PROPN" or word.children or not word.text.istitle() or not word.head:
            continue
        verb = word.head
        acts = needs_animate_subject(verb.lemma) or is_speech_verb(verb.lemma) or verb.child("dobj")
        if verb.index == word.index + 1 and verb.tag in ("VBD", "VBN") and acts:
            if (
                word.relation in ("nsubj", "aux")
                and word.tag != "NNS"
                and is_usual_given_name(word.lower)
            ):
                word.tag, word.pos, word.lemma, word.relation = "NNP", "PROPN", word.lower, "nsubj"


def known_person_taken_for_word(document: Document) -> None:
    """Tag as a name the word before a sentence's verb, if the text has a person of that name.

    Mends: We met Mr. Pike. [Pike] polished a lens. Leaves: We met Will Lee. [Will] he come?
    Nor does James I, or a Mr. He, make a name of a pronoun.
    """
    tokens = document.tokens
    people = {
        word.text
        for before, word in pairwise(tokens)
        if word.tag == "NNP" and before.sentence == word.sentence
        if word.entity == "PERSON" or title_gender(before.lower) or is_usual_given_name(word.lower)
    }
    for sentence in document.sentences:
        word, verb = tokens[sentence.start], sentence.root
        if word.text in people and word.pos not in ("PROPN", "PRON") and not word.children:
            is_tensed = verb.pos == "VERB" and verb.tag != "VBG" and verb.lemma != verb.lower
            if is_tensed and verb.index == word.index + 1 and verb.child("nsubj") in (None, word):
                word.tag, word.pos, word.lemma, word.relation = "NNP", "PROPN", word.lower, "nsubj"


def role_taken_for_name(document: Document) -> None:
    """Tag a role that opens a sentence as a common noun, if the text also has it in lower case.

    Mends: The patient fell. [Patient] denies pain. Leaves: The baker left. We met [Baker].
    """
    tokens = document.tokens
    openers = [
        word
        for sentence in document.sentences
        if (word := tokens[sentence.start]).tag == "NNP"
        and word.relation in _ARGUMENTS
        and (entry := noun(word.lower))
        and entry.personhood >= 0.8
    ]
    if not openers:
        return
    first = set(openers)
    spellings = {token.text for token in tokens if token not in first}
    for word in openers:
        if word.lower in spellings and word.text not in spellings:
            word.tag, word.pos, word.entity = "NN", "NOUN", ""


def acronym_taken_for_question_word(document: Document) -> None:
    """Tag as a name a question word in capitals, among words that are not, in no question.

    Mends: The [WHO] withdrew it. Leaves: [WHO] said that? THE MAN [WHO] KNEW.
    """
    tokens = document.tokens
    for word in (each for each in tokens if each.tag == "WP" and each.text.isupper()):
        sentence = document.sentences[word.sentence]
        around = tokens[max(sentence.start, word.index - 2) : min(sentence.end, word.index + 3)]
        is_asked = tokens[sentence.end - 1].text == "?" and not word.child("det")
        is_shouted = not any(each.text.islower() or each.text.istitle() for each in around)
        is_relative = word.head is not None and word.head.relation == "relcl"
        if word.lower == "who" and not (is_asked or is_shouted or is_relative):
            word.tag, word.pos, word.entity = "NNP", "PROPN", "ORG"


def _names_people(word: Token) -> bool:
    """Accepts: [Senators], [Americans], whose capital is a courtesy. Refuses: [Marbles]."""
    entry = noun(word.lemma)
    return word.tag == "NNS" and entry is not None and entry.personhood > 0.7


def _stands_bare(word: Token) -> bool:
    return (
        word.relation in _ARGUMENTS
        and word.first >= word.index - 1
        and not any(child.index < word.index and child.pos != "PUNCT" for child in word.children)
    )


def _has_singular_verb(word: Token) -> bool:
    verb = word.head
    if verb is None or word.relation not in ("nsubj", "nsubjpass") or word.last > word.index:
        return False
    tensed = verb.child("aux", "auxpass") or verb
    return tensed.index == word.index + 1 and tensed.lower in _SINGULAR_VERBS
