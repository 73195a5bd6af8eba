"""The mentions that name a labelled speaker, and the people whom a letter is from and to."""

import re

from corefsieve.discourse.state import Discourse, index_by
from corefsieve.document.mention import Mention
from corefsieve.lexicon.grammar import CLOSINGS
from corefsieve.mentions.headers import PARTY, field_of
from corefsieve.speech.vocatives import is_vocative

_WORDS = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])")


def label_words(label: str) -> list[str]:
    """Split `WilliamEvans`, `Mary_Smith` or `ann.lee@example.org` into the words of a name."""
    return [word.lower() for word in _WORDS.findall(label.partition("@")[0])]


def named_parties(discourse: Discourse) -> dict[str, Mention]:
    """Find, for each speaker's or addressee's label, the first mention of that name."""
    labels = dict.fromkeys(
        label
        for voice in dict.fromkeys(discourse.speech.turns)
        for label in (voice.speaker, voice.addressee)
    )
    named: dict[str, Mention] = {}
    if len(labels) > 1 or "" not in labels:
        index = index_by(discourse.of_kind["name"], lambda name: dict.fromkeys(name.key.split()))
        sentences = discourse.document.sentences
        for mention in discourse.noun_phrases:
            if sentences[mention.sentence].kind == "label":
                named.setdefault(sentences[mention.sentence].speaker, mention)
            elif mention.traits.source == PARTY and sentences[mention.sentence].kind == "header":
                sentence = sentences[mention.sentence]
                field = field_of(sentence, discourse.document)[0]
                if field == "from":
                    named.setdefault(sentence.speaker, mention)
                elif field == "to" and "," not in sentence.addressee:
                    named.setdefault(sentence.addressee, mention)
        for label in labels.keys() - named.keys():
            words = label_words(label)
            fitting = [
                name
                for word in dict.fromkeys(words[-1:] + words[:1])
                for name in index.get(word, ())[:50]
                if len(word) > 1 and name.form == "plain" and _bears(name, words)
            ]
            if fitting:
                named[label] = min(
                    fitting,
                    key=lambda m: (
                        m.role == "modifier",
                        -len(set(m.key.split()) & set(words)),
                        m.index,
                    ),
                )
    named.update(_introductions(discourse, named))
    return named


def _bears(mention: Mention, words: list[str]) -> bool:
    """Accepts [Mr. Evans] for WilliamEvans. Refuses [Clara Evans] and [Evans Street]."""
    name = mention.name
    assert name is not None
    if name.given:
        return (
            name.given[0] in words and (name.last in words or len(words) == 1)
        ) or mention.key.split() == words
    return name.last in words


def _introductions(discourse: Discourse, named: dict[str, Mention]) -> dict[str, Mention]:
    """Find the writer under a letter's closing words, and a speaker who says "I am Ann"."""
    document = discourse.document
    found: dict[str, Mention] = {}
    for name in discourse.of_kind["name"]:
        voice = discourse.speech.voices[name.index]
        if voice.quotation or voice.speaker in named or name.traits.personhood < 0.5:
            continue
        verb = name.governor if name.role == "predicate" else None
        subject = discourse.subject_of(verb) if verb else None
        introduces = (
            verb is not None
            and subject is not None
            and verb.index - subject.end < 2  # not: a man who I later learned was Lee
            and name.definiteness == "proper"
            and (
                subject.family == "i"
                or (subject.key == "name" and document.tokens[subject.start].lower == "my")
            )
        )
        before = document.tokens[max(0, name.start - 3) : name.start]
        signs = (
            len(document.sentences) - name.sentence < 5
            and name.role in {"fragment", "apposition", "adverbial"}
            and any(token.lower in CLOSINGS for token in before)
        )
        if introduces or signs:
            found.setdefault(voice.speaker, name)
    return found


def vocatives(discourse: Discourse) -> list[Mention]:
    """Return, in text order, the phrases outside quotations that name who is spoken to."""
    return [
        mention
        for mention in discourse.noun_phrases
        if mention.kind != "pronoun"
        and mention.traits.personhood >= 0.5
        and discourse.speech.voices[mention.index].quotation is None
        and discourse.document.sentences[mention.sentence].kind not in {"label", "header"}
        and is_vocative(mention, discourse.document)
    ]
