"""What a sieve may ask of the tree: who c-commands whom, and in what domain."""

from corefsieve.discourse.binding import picture_owner
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.mentions.clauses import is_finite, verbs_above
from corefsieve.sieves.pronouns.hobbs_trees import tree_of


def c_commands(one: Mention, other: Mention, discourse: Discourse) -> bool:
    """Tell whether the first branching node above `one` holds `other`, and neither holds the other.

    Accepts: [Tom] blamed [himself]. Refuses: [Tom]'s mother blamed [himself].
    """
    nodes = tree_of(one.sentence, discourse).nodes
    if one not in nodes or other not in nodes or one.contains(other) or other.contains(one):
        return False
    forks = (n for n in nodes[one].upward() if n is not nodes[one] and len(n.children) > 1)
    return next(forks, None) in set(nodes[other].upward())


def binding_domain(mention: Mention, discourse: Discourse) -> list[Mention]:
    """Return, in text order, the other phrases of the domain that Principles A and B speak of.

    It is the smallest clause around the mention, or a picture noun's phrase that has an owner.
    The subject of an infinitive belongs to the clause above. Where a clause's subject is silent,
    the phrase that supplies it is counted in.

    Accepts: Ann said that [Eve] blamed [her]; [Ann] tried to blame [her]; [Ann] wants [her] to go.
    Refuses: [Ann] said that Eve blamed [her]; [Ann] saw Eve's picture of [her].
    """
    word, subject = mention.head, None
    if picture_owner(mention) and mention.governor:
        word = mention.governor
    else:
        # A tree made from a parse has no clause over a silent subject, so the verbs are asked.
        for word in verbs_above(mention.head):
            if is_finite(word) or mention.role != "subject" or mention.governor is not word:
                break
        subject = discourse.subject_of(word)
    return [
        other
        for other in discourse.by_sentence[mention.sentence]
        if other is not mention
        and (other is subject or word.first <= other.head.index <= word.last)
    ]
