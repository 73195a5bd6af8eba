"""What is kept of a resolved document for linking: small, plain data."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from sys import intern

from corefsieve.discourse.events import Frame, frame_of, is_trigger
from corefsieve.discourse.state import index_by
from corefsieve.document.mention import Mention, PersonName
from corefsieve.document.offsets import Range, best_overlap, character_range, token_range
from corefsieve.document.parsed import Document, Token
from corefsieve.document.resolution import Resolution, entities_of
from corefsieve.document.traits import Traits
from corefsieve.lexicon.verbs import is_speech_verb
from corefsieve.lexicon.words import is_common_word, is_proper_word
from corefsieve.linking.known import Known
from corefsieve.linking.referents import Occurrence
from corefsieve.mentions.describing import noun_mention, verb_mention
from corefsieve.mentions.entity_types import best_type
from corefsieve.mentions.names import is_by_name
from corefsieve.views.naming import cluster_name

_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "NUM")
_ARGUMENTS = ("subject", "object", "oblique", "complement", "possessor")
_NEIGHBOURS = 5  # words on each side that count as a mention's context
_LONGEST_HEADLINE = 30  # tokens
_MOST_READ = 8  # mentions of one cluster whose context is kept


@dataclass(slots=True, eq=False)
class Item:
    """One document's cluster for an entity or an event."""

    event: bool
    name: str
    type: str  # the best guess
    is_type_probable: bool
    traits: Traits
    verbal: bool
    occurrences: list[Occurrence]
    sentences: tuple[int, ...]
    names: tuple[str, ...]  # lower case
    person: PersonName | None
    heads: tuple[str, ...]  # lemmas of its nouns and verbs
    modifiers: tuple[str, ...]
    context: tuple[str, ...]
    spellings: dict[str, PersonName | None]  # its names, less labels such as "the Seller"
    bare: bool  # a name of it is an argument with no article, as a firm's is
    known: str = ""  # its name in the user's list
    frame: Frame | None = None  # without participants, which are in `roles`
    roles: list[tuple[str, int]] = field(default_factory=list)  # with the number of the item

    @property
    def reports_speech(self) -> bool:
        return self.verbal and is_speech_verb(self.heads[0])


@dataclass(slots=True, eq=False)
class Profile:
    id: str
    terms: Counter[str]  # content words and pairs of them, for grouping
    items: list[Item]


def profile(
    resolution: Resolution,
    name: str,
    saved: Iterable[Iterable[Range]] | None = None,
    given: Mapping[Range, bool] | None = None,
    known: Known | None = None,
) -> Profile:
    """Summarise a document.

    `saved` clusters, as character ranges, take the place of the resolver's. `given` ranges, each
    with whether it is an event, take the place of its mentions.
    """
    document = resolution.document
    by_head = sorted(resolution.mentions, key=lambda mention: mention.anchor.index)
    # One mention stands for each cluster, reported by the scheme or not.
    groups = entities_of(resolution.mentions, resolution.links)
    entity_of = {mention: group[0] for mention, group in groups.items()}
    if saved is not None:
        _restore(saved, entity_of, by_head, document)
    members = index_by(resolution.mentions, lambda mention: (entity_of[mention],))
    listed: dict[Mention, str] = {}
    if known:
        firsts: dict[str, Mention] = {}
        for cluster in members.values():
            listed |= known.divide(cluster, document)
        entity_of |= {mention: firsts.setdefault(own, mention) for mention, own in listed.items()}
        members = index_by(resolution.mentions, lambda mention: (entity_of[mention],))
    chosen = (
        _found(members, document, name)
        if given is None
        else _given(given, entity_of, by_head, document, name)
    )
    phrases: dict[Token, Mention] = {}
    for mention in resolution.mentions:
        if mention.kind != "verb":
            phrases.setdefault(mention.head, mention)
    items: list[Item] = []
    numbers: dict[Mention, int] = {}
    for (root, event), occurrences in chosen.items():
        numbers.setdefault(root, len(items))
        items.append(_item(members.get(root, [root]), event, occurrences, document))
        items[-1].known = listed.get(root, "")
    for item, (root, _) in zip(items, chosen, strict=True):
        for trigger in members.get(root, [root])[:_MOST_READ] if item.event else ():
            frame = frame_of(trigger, phrases)
            item.roles += [
                (role, numbers[entity_of[participant]])
                for role, participant in frame.participants.items()
                if entity_of[participant] in numbers
            ]
            frame.participants = {}
            if item.frame is None and trigger.kind != "pronoun":
                item.frame = frame
    words = _content_words(document.tokens)
    pairs = (f"{one} {other}" for one, other in pairwise(words))
    return Profile(name, Counter(words) + Counter(pairs), items)


def _restore(
    saved: Iterable[Iterable[Range]],
    entity_of: dict[Mention, Mention],
    by_head: list[Mention],
    document: Document,
) -> None:
    stored: dict[Mention, Mention] = {}
    for ranges in saved:
        found = [best_overlap(by_head, *token_range(document, *span)) for span in ranges]
        cluster = [mention for mention in found if mention and mention not in stored]
        stored.update(dict.fromkeys(cluster, next(iter(cluster), by_head[0])))
    renamed = {entity_of[mention]: root for mention, root in stored.items()}
    for mention, root in entity_of.items():
        # A saved result leaves out appositions, predicates and events; they keep their links.
        unreported = is_trigger(mention) or mention.role in ("apposition", "predicate")
        if mention in stored:
            entity_of[mention] = stored[mention]
        elif unreported or mention.form in ("title", "relative", "demonym"):
            entity_of[mention] = renamed.get(root, root)
        elif root in stored or root is not mention:
            entity_of[mention] = mention


Chosen = dict[tuple[Mention, bool], list[Occurrence]]


def _found(members: Mapping[Mention, list[Mention]], document: Document, name: str) -> Chosen:
    chosen: Chosen = {}
    for root, mentions in members.items():
        lexical = [
            m for m in mentions if m.kind != "pronoun" and m.form in ("plain", "coordination")
        ]
        event = any(map(is_trigger, lexical))
        if event or any(mention.kind != "verb" for mention in lexical):
            shown = [m for m in mentions if m.form not in ("title", "relative", "demonym")]
            chosen[root, event] = [_occurrence(mention, document, name) for mention in shown]
    return chosen


def _given(
    given: Mapping[Range, bool],
    entity_of: Mapping[Mention, Mention],
    by_head: list[Mention],
    document: Document,
    name: str,
) -> Chosen:
    chosen: Chosen = {}
    taken = set()
    for (start, end), event in sorted(given.items()):
        first, stop = token_range(document, start, end)
        mention = best_overlap(by_head, first, stop)
        if mention is None or mention in taken:
            head = max(
                document.tokens[first:stop], key=lambda t: (t.pos in _CONTENT, t.last - t.first)
            )
            mention = (
                verb_mention(head, first, stop)
                if head.pos == "VERB"
                else noun_mention(head, first, stop, document)
            )
        taken.add(mention)
        occurrence = Occurrence(name, start, end, document.text[start:end], (start, end))
        chosen.setdefault((entity_of.get(mention, mention), event), []).append(occurrence)
    return chosen


def _occurrence(mention: Mention, document: Document, name: str) -> Occurrence:
    start, end = character_range(document, mention.start, mention.end)
    last = mention.head.index
    first = max(mention.start, last - mention.key.count(" ")) if mention.kind == "name" else last
    core = character_range(document, first, last + 1)
    return Occurrence(name, start, end, document.text[start:end], core)


def _item(
    mentions: Sequence[Mention], event: bool, occurrences: list[Occurrence], document: Document
) -> Item:
    lexical = [mention for mention in mentions if mention.kind != "pronoun"] or mentions
    named = [m for m in lexical if m.kind == "name" and m.form == "plain"]
    named.sort(key=lambda mention: -len(mention.key))
    lead = (named or lexical)[0]
    gendered = [m for m in mentions if m.family in ("he", "she")]
    tokens = document.tokens
    context = [
        word
        for mention in mentions[:_MOST_READ]
        for word in _content_words(
            token
            for token in tokens[
                max(0, mention.head.index - _NEIGHBOURS) : mention.head.index + _NEIGHBOURS + 1
            ]
            if token.sentence == mention.sentence and token is not mention.head
        )
    ]
    return Item(
        event,
        cluster_name(list(mentions), document),
        *(("event", True) if event else best_type(mentions)),
        (gendered or [lead])[0].traits,
        lead.kind == "verb",
        occurrences,
        tuple(dict.fromkeys(mention.sentence for mention in mentions[:_MOST_READ])),
        tuple(dict.fromkeys(mention.key for mention in named)),
        lead.name,
        tuple(dict.fromkeys(mention.head.lemma for mention in lexical))[:_MOST_READ],
        tuple(
            dict.fromkeys(w for m in lexical[:_MOST_READ] for w in (*m.modifiers, *m.complements))
        ),
        tuple(context),
        {m.key.rstrip(" ®™"): m.name for m in named if not _is_label(m, document)},
        any(m.definiteness == "proper" and m.role in _ARGUMENTS for m in named),
    )


def _is_label(name: Mention, document: Document) -> bool:
    """Tell capitalised words that are no name, or that a headline may have run into one.

    Accepts: the [Seller]; the [Union] army; [Ann Lee Quits] After Long Row.
    Refuses: [Acme]; [China] grew.
    """
    if name.name and is_by_name(name, document.tokens):
        return not name.head.text.isupper() or is_common_word(name.key)  # initials are a name
    words = name.key.split()
    if not any(is_common_word(word) and not is_proper_word(word) for word in words):
        return False
    sentence = document.sentences[name.sentence]
    around = document.tokens[sentence.start : sentence.end][:_LONGEST_HEADLINE]
    initials = [token.text[0] for token in around if token.text.isalpha() and token.text[3:]]
    is_headline = len(initials) > 3 and sum(map(str.islower, initials)) <= len(initials) // 5
    return is_headline or (name.role == "modifier" and not words[1:])


def _content_words(tokens: Iterable[Token]) -> list[str]:
    return [intern(token.lemma) for token in tokens if token.pos in _CONTENT]
