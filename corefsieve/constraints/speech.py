"""People do not speak of themselves, or of whom they address, in the third person."""

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention


def not_participant(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep a third-person pronoun apart from the speaker and the addressee of its own words.

    Blocks: "[She] is late," said [Martha].
    Allows: [Martha] said that [she] was late.
    """
    quotation = discourse.speech.voices[anaphor.index].quotation
    if quotation is None:
        return True
    cluster = discourse.cluster(candidate)
    return not any(
        party is not None and discourse.cluster(party) is cluster
        for party in (quotation.speaker, quotation.addressee)
    )


CONSTRAINTS = (not_participant,)
