"""Words that the parser hangs where no English sentence has them."""

from corefsieve.lexicon import WordClass
from corefsieve.lexicon.nouns import noun
from corefsieve.lexicon.words import verb_lemma
from corefsieve.syntax.pieces import Piece

_GIVING = WordClass("verbs-with-recipient")
_TENSED = ("VBZ", "VBD", "VBP")
_PASSIVE_MARKS = ("is", "was", "be", "been", "being")


def owner_taken_for_head(piece: Piece) -> None:
    """Mends: [Charles I's] son was Philip. Leaves: We ate at [Ann's], a café."""
    for marker, tag in enumerate(piece.tags[:-1]):
        if tag == "POS" and piece.tags[marker + 1] in ("NN", "NNS"):
            if piece.heads[marker] == marker - 1 != piece.heads[marker - 1]:
                _make_owner(piece, marker - 1, marker + 1)


def _make_owner(piece: Piece, owner: int, owned: int) -> None:
    heads, relations = piece.heads, piece.relations
    if heads[owned] == heads[owner] != owned and relations[owner] == "npadvmod":
        heads[owner], relations[owner] = owned, "poss"
    elif heads[owned] == owner and relations[owned] == "appos":
        heads[owned], relations[owned] = heads[owner], relations[owner]
        heads[owner], relations[owner] = owned, "poss"
        for position in range(owned + 1, len(heads)):
            if heads[position] == owner:
                heads[position] = owned


def subject_taken_for_modifier(piece: Piece) -> None:
    """Only a noun takes an article, so what hangs one from a tensed verb means its subject.

    Mends: The [house] leaks. Leaves: The [water] leaks were mended.
    """
    heads, relations, tags = piece.heads, piece.relations, piece.tags
    for article in [at for at, relation in enumerate(relations) if relation in ("det", "poss")]:
        if tags[verb := heads[article]] in _TENSED and article < (subject := verb - 1):
            if heads[subject] == verb and tags[subject][:2] in ("NN", "JJ"):
                if relations[verb] in ("ROOT", "conj", "ccomp", "advcl"):
                    for at in range(article, subject):
                        heads[at] = subject if heads[at] == verb else heads[at]
                    relations[subject] = "nsubj"


def role_taken_for_verb(piece: Piece) -> None:
    """Mends: Ann and [coach] Bo Chan left. Leaves: Ann will hire and [coach] Bo Chan."""
    heads, relations, tags = piece.heads, piece.relations, piece.tags
    for role, tag in enumerate(tags):
        if tag != "VB" or relations[role] != "conj" or tags[heads[role]][:2] != "NN":
            continue
        entry = noun(piece.words[role])
        below = [position for position, head in enumerate(heads) if head == role]
        if entry and entry.personhood >= 0.7 and len(below) == 1:
            if relations[name := below[0]] == "dobj" and tags[name] == "NNP":
                heads[name], relations[name] = heads[role], "conj"
                heads[role], relations[role], tags[role] = name, "compound", "NN"


def role_taken_for_modifier(piece: Piece) -> None:
    """Mends: The [instructor] and learner driver were hurt. Leaves: the [gas] and oil trader."""
    words, heads, relations = piece.words, piece.heads, piece.relations
    for joint in piece.places("and", before=1, after=2):
        first, last = joint - 1, heads[joint - 1]
        if relations[first] not in ("nmod", "compound") or not joint < last < len(words) - 1:
            continue
        roles = (noun(words[at]) if piece.tags[at] == "NN" else None for at in (first, last))
        if all(role and role.personhood > 0.6 for role in roles) and heads[last] != last:
            for at in range(max(first - 6, 0), last):
                if at < first and heads[at] == last:
                    heads[at] = first
                elif at > joint and heads[at] == first:
                    heads[at], relations[at] = last, "compound"
            heads[first], relations[first] = heads[last], relations[last]
            heads[joint], heads[last], relations[last] = first, first, "conj"


def list_taken_for_apposition(piece: Piece) -> None:
    """Mends: Acme, [its agents] and staff. Leaves: Ann, [his wife] and partner."""
    heads, relations = piece.heads, piece.relations
    for owner in piece.places("its", "their", before=2, after=2):
        owned = heads[owner]
        if relations[owned] == "appos" and piece.words[owner - 1] == ",":
            rest = range(owned + 1, min(owned + 8, len(heads)))
            is_joined = any(heads[at] == owned and relations[at] == "conj" for at in rest)
            if is_joined and (piece.tags[owned] == "NNS") != piece.tags[heads[owned]].endswith("S"):
                relations[owned] = "conj"


def verb_joined_too_low(piece: Piece) -> None:
    """A verb after "and" shares the tense and the subject of the verb that it is joined to.

    Mends: Ann saw that Bo sings and [hired] him. Ann said there was a job and [hired] him.
    Leaves: Ann saw that Bo sang and [danced].
    """
    heads, relations, tags = piece.heads, piece.relations, piece.tags
    for joint in piece.places("and", "but", before=3, after=1):
        lower = heads[joint]
        if relations[lower] != "ccomp" or lower > joint:
            continue
        upper, nearby = heads[lower], range(joint + 1, min(joint + 3, len(heads)))
        verb = next((at for at in nearby if (heads[at], relations[at]) == (lower, "conj")), None)
        if verb is None or upper > lower or not tags[verb] == tags[upper] == "VBD":
            continue
        has_subject = verb > joint + 1 and tags[joint + 1] != "RB"
        is_existential = relations[lower - 1] == "expl"
        if not has_subject and (is_existential or tags[lower] in ("VBZ", "VBP")):
            heads[joint] = heads[verb] = upper


def object_taken_for_owner(piece: Piece) -> None:
    """A verb that says what someone becomes needs an object.

    Mends: They named [her] captain. Leaves: They named [her] son captain.
    """
    heads, relations = piece.heads, piece.relations
    for her in piece.places("her", before=1, after=1):
        title, verb = heads[her], her - 1
        if relations[her] == "poss" and relations[title] == "oprd" and heads[title] == verb:
            if piece.words[verb - 1] not in _PASSIVE_MARKS and piece.words[verb] != "became":
                heads[her], relations[her], piece.tags[her] = verb, "dobj", "PRP"


def recipient_taken_for_modifier(piece: Piece) -> None:
    """Mends: It gives the [user] access. Leaves: She gave the [child] seat to Ann."""
    heads, relations, words = piece.heads, piece.relations, piece.words
    for article in piece.places("the", before=1, after=2):
        verb, who, what = article - 1, article + 1, article + 2
        if (heads[who], heads[what], relations[what]) != (what, verb, "dobj"):
            continue
        entry = noun(words[who]) if verb_lemma(words[verb]) in _GIVING else None
        if entry and entry.personhood > 0.6:
            after = range(what + 1, min(what + 6, len(words)))
            if not any(relations[at] == "dative" or words[at] == "to" for at in after):
                heads[article], heads[who], relations[who] = who, verb, "dative"
                piece.tags[who] = "NN"
