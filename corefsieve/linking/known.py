"""A user's list of entities with their names, which beats the rules."""

from collections.abc import Iterable, Sequence

from corefsieve.constraints.names import names_conflict
from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Document
from corefsieve.errors import InputError
from corefsieve.lexicon.grammar import COMPANY_SUFFIXES
from corefsieve.lexicon.inflection import without_accents
from corefsieve.schemes.settings import CastMember
from corefsieve.views.phrases import short_phrase


def _plain(name: str) -> str:
    words = without_accents(name.casefold()).replace("’", "'").replace(".", "").replace("-", " ")
    return " ".join(words.replace(",", " ").split()).removeprefix("the ")


class Known:
    """Finds which listed entity, given by its first name, a phrase names."""

    def __init__(self, members: Iterable[CastMember] = ()) -> None:
        self._members: dict[str, CastMember] = {}
        for member in members:
            for name in member.names:
                if (other := self._members.setdefault(_plain(name), member)) != member:
                    raise InputError(f"'{name}' is also a name of {other.names[0]}")

    def divide(self, cluster: Sequence[Mention], document: Document) -> dict[Mention, str]:
        """Give each mention its listed entity, if the cluster has any.

        In a cluster that the rules made of two, an unlisted phrase goes with the name before it.
        """
        found = {m: self._member(m, document) for m in cluster} if self._members else {}
        unlisted = [m for m, member in found.items() if not member and m.kind == "name"]
        listed = {
            mention: member.names[0]
            for mention, member in found.items()
            if member and not any(_is_anothers(mention, member, full) for full in unlisted[:40])
        }
        last = next(iter(listed.values()), "")
        return {mention: (last := listed.get(mention, last)) for mention in cluster if listed}

    def _member(self, mention: Mention, document: Document) -> CastMember | None:
        if mention.kind not in ("name", "nominal") or mention.form != "plain":
            return None
        forms = []
        if phrase := short_phrase(mention, document):
            if phrase.proper or mention.definiteness in ("definite", "bare"):
                forms.append(phrase.words)
        if mention.kind == "name":
            bare, _, last = mention.key.rstrip(".").rpartition(" ")
            forms += [mention.key, bare] if last in COMPANY_SUFFIXES else [mention.key]
        if (name := mention.name) and mention.traits.type == "person" and not name.suffix:
            forms.append(" ".join((*name.given, name.last)))
        return next(filter(None, (self._members.get(_plain(form)) for form in forms)), None)


def _is_anothers(short: Mention, member: CastMember, full: Mention) -> bool:
    """Accepts [Lee] beside [Tom Lee], though the list gives it to Ann Lee."""
    own = {*_plain(short.key).split()}
    others = [name for name in map(_plain, member.names) if not {*name.split()} <= own]
    is_part = own < {*_plain(full.key).split()}
    return is_part and bool(others) and all(names_conflict(full.key, name) for name in others)
