"""Who is speaking, and to whom, at each point of a document."""

from collections.abc import Mapping
from dataclasses import dataclass

from corefsieve.document.mention import Mention, copied
from corefsieve.document.parsed import Document
from corefsieve.document.resolution import Quotation
from corefsieve.document.traits import ANIMATE, HUMAN_GENDERS, changed
from corefsieve.schemes.settings import Scheme
from corefsieve.speech.attribution import Attribution
from corefsieve.speech.cast import Cast
from corefsieve.speech.characters import Character
from corefsieve.speech.quotations import find_quotations
from corefsieve.speech.scenes import Chances, Scenes


@dataclass(slots=True, eq=False)
class Voice:
    """The narration, one speaker's words to one addressee, or a quotation."""

    speaker: str = ""  # as the input labels them
    addressee: str = ""
    quotation: Quotation | None = None


class Speech:
    """The quotations of a document, and the voice of every mention, by its index.

    A story's cast tells more about its names. That is marked on copies, which `mentions` then
    holds, unless it is asked for `in_place`. `chances` are a re-ranker's, and help with speakers.
    """

    def __init__(
        self,
        document: Document,
        mentions: list[Mention],
        scheme: Scheme,
        *,
        in_place: bool = False,
        chances: Chances | None = None,
    ) -> None:
        given, fewest = scheme.lexicon.cast, scheme.links.story_turns
        self.quotations = find_quotations(document)
        if not in_place and (given or len(self.quotations) >= fewest):
            named = (m for m in mentions if given or m.name or m.head.text[0].isupper())
            mentions = copied(mentions, (m for m in named if m.kind in ("name", "nominal")))
        self.document, self.mentions = document, mentions
        # The largest noun phrase that each word heads.
        self.phrases = phrases = {m.head: m for m in reversed(mentions) if m.kind != "verb"}
        self.turns = _turns(document)  # by sentence
        # In a novel: each name's character, and the mention that each tag such as "she" means.
        self.cast: Mapping[Mention, Character] = {}
        self.identities: Mapping[Mention, Mention] = {}
        self.outsiders: Mapping[Mention, Character] = {}  # namesakes who are not in the story
        if not self.quotations and not given:
            self.voices = [self.turns[mention.sentence] for mention in mentions]
            return
        siblings: dict[Quotation | None, list[Quotation]] = {}
        around: list[Quotation] = []
        quoted: list[Voice | None] = [None] * len(document.tokens)
        for quotation in self.quotations:
            while around and around[-1].end <= quotation.start:
                around.pop()
            siblings.setdefault(around[-1] if around else None, []).append(quotation)
            around.append(quotation)
            length = quotation.end - quotation.start
            quoted[quotation.start : quotation.end] = [Voice(quotation=quotation)] * length
        runs = {
            at: Attribution(group, document, mentions, phrases).run()
            for at, group in siblings.items()
        }
        turns = runs.get(None, [])
        labelled = sum(bool(voice.speaker) for voice in self.turns)
        is_story = len(turns) >= fewest and 2 * labelled < len(self.turns)
        if given or (is_story and document.sentences[-1].paragraph >= fewest):
            cast = Cast(document, mentions, turns, given)
            self.identities = Scenes(document, mentions, turns, cast, chances or {}).identities
            self.cast, self.outsiders = cast.of, cast.outsiders
        for mention, character in self.cast.items():
            mention.traits = changed(
                mention.traits, gender=character.gender or HUMAN_GENDERS, animacy=ANIMATE,
                type="person", personhood=1.0, usual_gender=0, source="cast", gender_source="cast",
            )  # fmt: skip
        self.voices = [quoted[m.head.index] or self.turns[m.sentence] for m in mentions]


def _turns(document: Document) -> list[Voice]:
    """Where no addressee is given, it is whoever spoke last, or else whoever speaks next."""
    if not any([s.speaker or s.addressee for s in document.sentences]):
        return [Voice()] * len(document.sentences)
    speakers = list(dict.fromkeys(s.speaker for s in document.sentences if s.speaker))
    voices: dict[tuple[str, str], Voice] = {}
    turns = []
    current, partner = "", speakers[1] if len(speakers) > 1 else ""
    for sentence in document.sentences:
        if sentence.speaker and sentence.speaker != current:
            current, partner = sentence.speaker, current or partner
        pair = sentence.speaker, sentence.addressee or (partner if sentence.speaker else "")
        turns.append(voices.setdefault(pair, Voice(*pair)))
    return turns
