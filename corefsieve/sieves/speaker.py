"""First and second person pronouns, which point at the parties to an utterance."""

from collections.abc import Hashable, Iterable

from corefsieve.discourse.parties import named_parties, vocatives
from corefsieve.discourse.state import Discourse, earlier, index_by
from corefsieve.document.mention import Mention
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.verbs import is_speech_verb
from corefsieve.sieves.base import Sieve

_LONGEST_PAUSE = 30  # words between two quotations
_FILLER = ["know", ","]
_CALLING = WordClass("calling-verbs")
_CRIES = WordClass("invoked-names")


def party_of(pronoun: Mention, discourse: Discourse) -> Hashable:
    """Return who a pronoun stands for: a mention, a label, or a group known only by its voice."""
    quotation = discourse.speech.voices[pronoun.index].quotation
    turn = discourse.speech.turns[pronoun.sentence]
    if pronoun.family == "we":
        if discourse.table(_is_thread):
            return "we", turn.speaker
        # Those who take turns in a conversation usually mean one group by "we".
        return "we", quotation.speaker.key if quotation and quotation.speaker else quotation
    # What a transcript puts in quotation marks is mostly its speaker's own words.
    if quotation and not turn.speaker:
        mention = quotation.speaker if pronoun.family == "i" else quotation.addressee
        return mention or (pronoun.family, quotation)
    if pronoun.family == "i":
        return turn.speaker
    if turn.addressee or discourse.scheme.mentions.generic_you or quotation:
        return turn.addressee or ("you", turn.speaker)
    return "you", pronoun.index


def _is_thread(discourse: Discourse) -> bool:
    return any(sentence.is_byline for sentence in discourse.document.sentences)


def is_open_you(pronoun: Mention, discourse: Discourse) -> bool:
    """Tell whether a "you" is a labelled speaker's, and so may be the listener or anyone."""
    return pronoun.family == "you" and bool(discourse.speech.turns[pronoun.sentence].speaker)


def _deictic(discourse: Discourse) -> list[Mention]:
    return [m for m in discourse.of_kind["pronoun"] if m.traits.person != 3]


def by_party(discourse: Discourse) -> dict[Hashable, list[Mention]]:
    return index_by(_deictic(discourse), lambda pronoun: [party_of(pronoun, discourse)])


def _settled(discourse: Discourse) -> dict[Hashable, list[Mention]]:
    return {
        party: settled
        for party, pronouns in discourse.table(by_party).items()
        if (settled := [m for m in pronouns if not is_open_you(m, discourse)])
    }


class Speaker(Sieve):
    """Link the pronouns that stand for one speaker, addressee or group.

    Accepts: [I] lost [my] keys.
    Refuses: "[I] am late," said Martha. "[I] am early," said Hugh.
    """

    name = "speaker"
    needs = ("first or second person",)

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return (m for m in _deictic(discourse) if not is_open_you(m, discourse))

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        return earlier(discourse.table(_settled)[party_of(anaphor, discourse)], anaphor, 1)

    def case(self, anaphor: Mention, antecedent: Mention) -> str:
        if anaphor.family != antecedent.family:
            return "i-you"
        distance = anaphor.sentence - antecedent.sentence
        return anaphor.family + ("" if distance == 0 else "-near" if distance < 3 else "-far")


class SpeakerName(Sieve):
    """Link a party's pronouns to the phrase that names the party.

    Accepts: "[I] am late," said [Martha].
    Refuses: "[I] am late," Martha told [Hugh].
    """

    name = "speaker-name"
    needs = ("first or second person",)
    constraints = ("gender-agrees", "names-compatible", "same-character")

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        parties = discourse.table(by_party) | discourse.table(_settled)
        return [pronouns[0] for pronouns in parties.values()]

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        party = party_of(anaphor, discourse)
        if isinstance(party, str):
            party = discourse.table(named_parties).get(party)
        return (party,) if isinstance(party, Mention) else ()

    def case(self, anaphor: Mention, antecedent: Mention) -> str:
        """A listener whom the tag names is surer than one who is guessed from the turns."""
        return (
            "told" if anaphor.family == "you" and _is_told(antecedent, anaphor) else anaphor.family
        )


def _is_told(listener: Mention, you: Mention) -> bool:
    """Accepts: "[You] are late," Martha told [Hugh], or said to [him].

    Refuses: "[Hugh], tell me what [you] saw." She called [him] "[you] fool".
    """
    verb, joint = listener.governor, listener.head.head
    if verb is None or joint is None or abs(listener.sentence - you.sentence) > 1:
        return False
    is_tag = is_speech_verb(verb.lemma) and verb.child("nsubj") and not verb.child("oprd")
    is_heard = listener.role in ("object", "indirect") or joint.lower == "to"
    return bool(is_tag) and is_heard and (joint is not verb or verb.lemma not in _CALLING)


class Vocative(Sieve):
    """Link the name that someone is called by to the "you" of the same words.

    Accepts: [Hannah], can [you] pass the invoice to Gareth?
    Refuses: Hannah, can [you] pass the invoice to [Gareth]?
             [God], [you] are slow!
    """

    name = "vocative"
    needs = ("you",)
    constraints = ("gender-agrees", "names-compatible")

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        tokens = discourse.document.tokens
        for name in discourse.table(vocatives):
            opening = tokens[max(name.start - 1, 0) : name.start + 1]
            is_epithet = any(word.lower == "you" for word in opening)  # you fool
            is_described = name.role == "subject" and name.head.child("appos")  # Ann, the maid, is
            if not (is_epithet or is_described or name.key in _CRIES):
                yield name

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        voices = discourse.speech.voices
        return [
            mention
            for sentence in discourse.by_sentence[anaphor.sentence : anaphor.sentence + 2]
            for mention in sentence[:40]
            if mention.family == "you"
            and not _is_filler(mention, discourse)
            and voices[mention.index] is voices[anaphor.index]
            and not (discourse.cluster(mention).named and anaphor.kind == "name")
        ]


def _is_filler(you: Mention, discourse: Discourse) -> bool:
    """Accepts: Dad, [you] know, has left. Refuses: Dad, [you] know the way."""
    return [word.lower for word in discourse.document.tokens[you.end : you.end + 2]] == _FILLER


class Reply(Sieve):
    """Link what a quotation calls its listener to whoever speaks just before or after it.

    Accepts: "Where were you, [Tom]?" "I was out," said [the boy].
    Refuses: "Where were you, [Tom]?" "He was out," said [Ann].
    """

    name = "reply"
    needs = ("quotation",)
    constraints = (
        "gender-agrees",
        "usual-gender-agrees",
        "number-agrees",
        "principle-b",
        "principle-c",
    )

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return discourse.table(_other_speakers)

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        named = discourse.cluster(anaphor).named
        others = discourse.table(_other_speakers)[anaphor]
        if any(discourse.cluster(other) is discourse.cluster(anaphor) for other in others):
            return ()
        return [
            other
            for other in others
            if not (named and discourse.cluster(other).named)
            or _may_be_one(anaphor, other, discourse)
        ]


def _may_be_one(called: Mention, listener: Mention, discourse: Discourse) -> bool:
    """Accepts: "[Henry], sit," she said to [Mr. Tilney]. Refuses: ... she said to [Tom Tilney]."""
    quotation = discourse.speech.voices[called.index].quotation
    names = discourse.cluster(listener).names
    is_told = quotation is not None and quotation.told is listener
    return is_told and all(name.title and not name.given for name in names)


def _other_speakers(discourse: Discourse) -> dict[Mention, list[Mention]]:
    quotations = discourse.speech.quotations
    return {
        called: [quotation.told]
        if quotation.told
        else [
            other.speaker
            for other in quotations[max(position - 1, 0) : position + 2]
            if other.speaker
            and other.speaker is not quotation.speaker
            and max(other.start - quotation.end, quotation.start - other.end) < _LONGEST_PAUSE
            and (not quotation.speaker or other.speaker.key != quotation.speaker.key)
        ]
        for position, quotation in enumerate(quotations)
        if (called := quotation.addressee) and quotation.start <= called.start < quotation.end
        if not _is_oath(called)
    }


def _is_oath(called: Mention) -> bool:
    """Accepts: "[Great God]!" Refuses: "Yes, [Mrs. Darling]." "Yes, [dear]." """
    name = called.name
    return bool(name and name.last in _CRIES and not name.title and called.head.text.istitle())


SIEVES = (Speaker(), SpeakerName(), Vocative(), Reply())
