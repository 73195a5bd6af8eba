"""People do not speak of themselves, or of whom they address, in the third person."""

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention


def not_participant(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep a third-person pronoun apart from the speaker and the addressee of its own words.

    Blocks: "[She] is late," said [Martha].
    Allows: [Martha] said that [she] was late.
    """
    quotation = discourse.speech.voices[anaphor.index].quotation
    cluster = discourse.cluster(candidate)
    theirs = discourse.speech.voices[candidate.index].quotation
    if quotation is None and theirs and theirs.speaker is anaphor and candidate.kind != "pronoun":
        return False  # "for Mrs. Oakes has been here," said she
    if quotation is None:
        label = discourse.table(_labels).get(discourse.speech.turns[anaphor.sentence].speaker)
        return label is None or (
            label.key != candidate.key and discourse.cluster(label) is not cluster
        )
    return not any(
        party is not None and discourse.cluster(party) is cluster
        for party in (quotation.speaker, quotation.addressee)
    )


def _labels(discourse: Discourse) -> dict[str, Mention]:
    """Return, for each speaker of a transcript, the name that opens one of their turns."""
    return {
        sentence.speaker: discourse.by_sentence[sentence.index][0]
        for sentence in discourse.document.sentences
        if sentence.kind == "label" and discourse.by_sentence[sentence.index]
    }


CONSTRAINTS = (not_participant,)
