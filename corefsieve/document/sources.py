"""The link through which each reported mention came into its cluster."""

from dataclasses import replace

from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Link, Resolution


def sources_of(resolution: Resolution) -> dict[Mention, Link]:
    """Give every mention of a cluster but one its link to another mention of that cluster.

    The links form a tree. A link to a mention that the scheme leaves out, such as an apposition,
    is carried through to the nearest one that it reports. Where a mention sought two antecedents,
    the second link is shown from its other end.
    """
    reported = {mention for cluster in resolution.clusters if cluster[1:] for mention in cluster}
    towards_root: dict[Mention, Link] = {}
    for link in resolution.links:
        if link.anaphor in towards_root and link.antecedent not in towards_root:
            link = _reversed(link)
        while True:
            displaced = towards_root.get(link.anaphor)
            towards_root[link.anaphor] = link
            if displaced is None:
                break
            link = _reversed(displaced)
    sources = {}
    stand_ins: dict[Mention, Mention] = {}
    for cluster in resolution.clusters:
        for mention in cluster:
            if mention not in towards_root or mention not in reported:
                continue
            link = towards_root[mention]
            target = link.antecedent
            while target not in reported and target in towards_root:
                target = towards_root[target].antecedent
            if target not in reported:
                target = stand_ins.setdefault(target, mention)
            if target is not mention:
                sources[mention] = (
                    link if target is link.antecedent else replace(link, antecedent=target)
                )
    return sources


def _reversed(link: Link) -> Link:
    return replace(link, anaphor=link.antecedent, antecedent=link.anaphor)
