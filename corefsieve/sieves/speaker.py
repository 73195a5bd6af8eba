"""First and second person pronouns, which point at the parties to an utterance."""

from collections.abc import Iterable

from corefsieve.discourse.state import Discourse, earlier, index_by
from corefsieve.document.mention import Mention
from corefsieve.sieves.base import Sieve


class Speaker(Sieve):
    """Link the pronouns that stand for one speaker, addressee or group.

    Accepts: [I] lost [my] keys.
    Refuses: "[I] am late," said Martha. "[I] am early," said Hugh.
    """

    name = "speaker"

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return (m for m in discourse.of_kind["pronoun"] if m.traits.person != 3)

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        return earlier(discourse.table(_by_party)[_party(anaphor, discourse)], anaphor, 1)

    def case(self, anaphor: Mention, antecedent: Mention) -> str:
        return anaphor.family


def _party(pronoun: Mention, discourse: Discourse) -> str:
    voice = discourse.speech.voices[pronoun.index]
    if pronoun.family == "you":
        return voice.addressee or f"you {voice.speaker}"
    return voice.speaker if pronoun.family == "i" else f"we {voice.speaker}"


def _by_party(discourse: Discourse) -> dict[str, list[Mention]]:
    pronouns = (m for m in discourse.of_kind["pronoun"] if m.traits.person != 3)
    return index_by(pronouns, lambda pronoun: [_party(pronoun, discourse)])


SIEVES = (Speaker(),)
