"""People do not speak of themselves, or of whom they address, in the third person."""

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention


def not_participant(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep a third-person pronoun apart from the speaker and the addressee of its own words.

    Blocks: "[She] is late," said [Martha].
    Allows: [Martha] said that [she] was late.
    """
    speech, clusters = discourse.speech, discourse.clusters
    cluster = clusters[candidate.index]
    if quotation := speech.voices[anaphor.index].quotation:
        speaker, addressee = quotation.speaker, quotation.addressee
        if speaker and clusters[speaker.index] is cluster:
            return False
        return not addressee or clusters[addressee.index] is not cluster
    theirs = speech.voices[candidate.index].quotation
    if theirs and theirs.speaker is anaphor and candidate.kind != "pronoun":
        return False  # "for Mrs. Oakes has been here," said she
    label = discourse.table(_labels).get(speech.turns[anaphor.sentence].speaker)
    return label is None or (label.key != candidate.key and clusters[label.index] is not cluster)


def _labels(discourse: Discourse) -> dict[str, Mention]:
    """Return, for each speaker of a transcript, the name that opens one of their turns."""
    return {
        sentence.speaker: discourse.by_sentence[sentence.index][0]
        for sentence in discourse.document.sentences
        if sentence.kind == "label" and discourse.by_sentence[sentence.index]
    }


CONSTRAINTS = (not_participant,)
