"""Different names of one place or organisation."""

from collections.abc import Iterable

from corefsieve.constraints.conflicts import respelt
from corefsieve.discourse.state import Discourse, earlier, index_by
from corefsieve.document.mention import Mention
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.nouns import name_head_type
from corefsieve.lexicon.words import (
    demonym_places,
    is_common_word,
    is_proper_word,
    place_aliases,
    proper_type,
)
from corefsieve.mentions.names import is_classifier, is_registered
from corefsieve.sieves.base import Sieve
from corefsieve.sieves.bearers import around, by_spelling, first_uses, plain_names
from corefsieve.sieves.strings import name_case

_MINOR_WORDS = WordClass("minor-words")
_OPENING = frozenset("<[(")
_ENCLOSING = _OPENING | {'"', "'", "mailto", ":"}


class NameSieve(Sieve):
    """Looks at each spelling of a name once: string matching has joined its other uses."""

    constraints: tuple[str, ...] = ("not-nested", "principle-b", "principle-c")

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return discourse.table(first_uses)

    def case(self, anaphor: Mention, antecedent: Mention) -> str:
        return name_case(anaphor, antecedent)


class Acronym(NameSieve):
    """Link capitals to the name whose initials they are.

    Accepts: [The National Water Authority] raised prices. [The NWA] blamed the drought.
    Refuses: [The National Water Authority] raised prices. [The NRA] did not.
    """

    name = "acronym"
    needs = ("name",)
    constraints = ("principle-b", "principle-c")

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        if not anaphor.head.text.isupper() or " " in anaphor.key:
            return ()
        letters = anaphor.key.replace(".", "")
        names = around(discourse.table(_by_initials).get(letters, []), anaphor)
        if proper_type(anaphor.key) == "place":  # D.C. is not the District Court
            return [name for name in names if name.traits.type == "place"]
        return [*names, *earlier(discourse.table(_terms_by_initials).get(letters, []), anaphor)]


def _terms_by_initials(discourse: Discourse) -> dict[str, list[Mention]]:
    """Accepts "ckd" for [chronic kidney disease]. Two initials would too often match by chance."""
    terms = (m for m in discourse.of_kind["nominal"] if m.form == "plain" and m.key.count(" ") > 1)
    return index_by(terms, lambda term: ("".join(word[0] for word in term.key.split()),))


def _by_initials(discourse: Discourse) -> dict[str, list[Mention]]:
    def initials(name: Mention) -> Iterable[str]:
        words = name.key.split()
        major = [word for word in words if word not in _MINOR_WORDS]
        groups = [words, major]
        if is_registered(name.head):
            groups.append(major[:-1])
        if len(major) > 3 and proper_type(major[0]) == "place":
            groups.append(major[1:])  # the U.S. Food and Drug Administration
        spelt = ["".join(word[0] for word in group) for group in groups if len(group) > 1]
        return dict.fromkeys(spelt)

    return index_by(plain_names(discourse), initials)


class Alias(NameSieve):
    """Link the listed names of one entity, from the lexicon or the scheme.

    Accepts: [The United States] agreed. [America] signed.
    Refuses: [The United States] agreed. [Canada] signed.
    """

    name = "alias"

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        yield from super().anaphors(discourse)
        if aliases := discourse.additions.aliases:
            yield from (m for m in discourse.of_kind["nominal"] if m.key in aliases)

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        own = discourse.additions.aliases.get(anaphor.key, ())
        british = {respelt(anaphor.key)} - {anaphor.key}
        if not (spellings := {*own, *place_aliases(anaphor.key), *british}):
            return ()
        index = discourse.table(_by_any_key) if own else discourse.table(by_spelling)
        return [m for key in sorted(spellings) for m in around(index.get(key, []), anaphor)]


def _by_any_key(discourse: Discourse) -> dict[str, list[Mention]]:
    return index_by(discourse.noun_phrases, lambda mention: (mention.key,))


class Address(Sieve):
    """Link an e-mail address to the name beside it, or to the name that it abbreviates.

    Accepts: [Ann Lee] <[alee@example.org]>
    Refuses: [Ann Lee]; [bchan@example.org]
    """

    name = "address"
    needs = ("two names",)

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return (name for name in discourse.of_kind["name"] if "@" in name.head.text)

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        tokens = discourse.document.tokens
        for name in earlier(discourse.of_kind["name"], anaphor, 1):
            between = {token.lower for token in tokens[name.end : anaphor.start][:8]}
            if name.sentence == anaphor.sentence and between & _OPENING and between <= _ENCLOSING:
                yield name
        local = anaphor.key.partition("@")[0].rstrip("0123456789")
        yield from around(discourse.table(_by_user_name).get(local, []), anaphor)


def _by_user_name(discourse: Discourse) -> dict[str, list[Mention]]:
    def user_names(mention: Mention) -> Iterable[str]:
        if mention.name is None or not mention.name.given:
            return ()
        first, last = mention.name.given[0], mention.name.last
        return dict.fromkeys((first[0] + last, first + last, last + first[0], first + last[0]))

    return index_by(discourse.table(first_uses), user_names)


class ProperHead(NameSieve):
    """Link the short name of an organisation or a place to its full name.

    Accepts: [Tsinghua University] hired him. [Tsinghua] paid well.
    Refuses: [North Korea] protested. [South Korea] did not.
    """

    name = "proper-head"
    needs = ("two names",)
    constraints = ("types-agree", "not-nested", "principle-b", "principle-c")

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        if anaphor.traits.type == "time":
            return ()
        is_plural = anaphor.head.tag == "NNPS"  # a [Pirates] player
        fuller = around(discourse.table(_by_short_form).get(anaphor.key, []), anaphor)
        if anaphor.definiteness == "definite" or (anaphor.role == "modifier" and is_plural):
            if not fuller and anaphor.traits.type == "organization":
                fuller = around(discourse.table(_by_clipping).get(anaphor.key, []), anaphor)
            return [name for name in fuller if name.index < anaphor.index]
        return [
            name
            for name in fuller
            if (anaphor.traits.type != "place" and _is_longer_form(name, anaphor))
            or _only_classifies(name, anaphor)
            or _is_inverted(name, anaphor)
        ]


def _is_longer_form(full: Mention, short: Mention) -> bool:
    """Accepts: [Apollo 11] flew. [Apollo] landed. Refuses: [Windows] sold. [Windows 11] came."""
    is_citation = not short.key[-1].isalnum()  # 433 U. S. 1
    is_sequel = (full.index > short.index or is_citation) and full.key[-1].isdigit()
    if short.role == "modifier" and short.head.tag != "NNPS" and not is_registered(full.head):
        if all(is_common_word(word) and not is_proper_word(word) for word in short.key.split()):
            return False  # [Road Safety] advice is not that of the Road Safety Council
    # Google is not Google Drive.
    is_maker = proper_type(short.key) == "organization" != full.traits.type
    return full.key.startswith(short.key) and not (is_sequel or is_maker)


def _is_inverted(full: Mention, short: Mention) -> bool:
    """Accepts: [The University of Oxford] is [Oxford University]. Refuses: ... [Oxford]."""
    after_of = full.key.partition(" of ")[2]
    return bool(after_of) and after_of == short.key.rpartition(" ")[0]


def _only_classifies(full: Mention, short: Mention) -> bool:
    """Accepts: [Hurricane Ida], [Ida]. Refuses: [Lake Michigan], [Michigan]."""
    first, _, rest = full.key.partition(" ")
    known = is_common_word(rest) or proper_type(rest) == "place"
    return rest == short.key and is_classifier(first) and not known


def _by_short_form(discourse: Discourse) -> dict[str, list[Mention]]:
    def short_forms(name: Mention) -> Iterable[str]:
        words = name.key.split()[:12]
        if len(words) < 2 or name.traits.type == "person":
            return ()
        forms = []
        head = words.index(name.head.lower) if name.head.lower in words else len(words) - 1
        if is_registered(name.head):
            forms += [words[:end] for end in range(1, head + 1)]
        elif name_head_type(words[-1]):
            forms += [words[:-1], words[:1]] if name.traits.type == "organization" else [words[:-1]]
        if len(words) > 2 and words[1] == "of" and name.traits.type == "organization":
            forms.append([*words[2:], words[0]])  # the University of Oxford
        forms += [words[start : head + 1] for start in range(head + 1)]
        return dict.fromkeys(" ".join(form) for form in forms if form != words)

    return index_by(plain_names(discourse), short_forms)


def _by_clipping(discourse: Discourse) -> dict[str, list[Mention]]:
    """Accepts "the Fed" for [the Federal Reserve]. Refuses "the Fed" for [Federico Lenzi]."""

    def clippings(name: Mention) -> Iterable[str]:
        first = name.key.partition(" ")[0]
        return (first[:3],) if name.definiteness == "definite" and len(first) > 6 else ()

    return index_by(plain_names(discourse), clippings)


class Demonym(Sieve):
    """Link a nationality adjective to its place.

    Accepts: [Israel] replied. The [Israeli] army withdrew.
    Refuses: [Israel] replied. The [Italian] army withdrew.
    """

    name = "demonym"
    needs = ("demonym",)
    kind = "demonym"

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return (mention for mention in discourse.noun_phrases if mention.form == "demonym")

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        index = discourse.table(by_spelling)
        places = sorted(demonym_places(anaphor.head.lower))
        return [name for place in places for name in earlier(index.get(place, []), anaphor, 1)]


SIEVES = (Acronym(), Alias(), Address(), ProperHead(), Demonym())
