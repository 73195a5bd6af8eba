"""The "said Ann" after a quotation, whose order of words misleads the parser."""

from corefsieve.lexicon.verbs import is_speech_verb
from corefsieve.lexicon.words import verb_lemma
from corefsieve.syntax.pieces import Piece

_ENDS_OF_TAG = (",", ".", ";", ":", "--", "—")


def inverted_tag(piece: Piece) -> None:
    """Mends: "Go," [added Lydia] drily. Leaves: "Go," [said Lydia's] aunt."""
    words, tags, heads, relations = piece.words, piece.tags, piece.heads, piece.relations
    for mark in piece.places('"', "”", before=1, after=3):
        verb, name = mark + 1, mark + 2
        if words[mark - 1] not in ",!?" or not words[verb].islower() or not _is_name(words[name]):
            continue
        lemma = verb_lemma(words[verb])
        if lemma == words[verb] or words[verb].endswith(("s", "ing")) or not is_speech_verb(lemma):
            continue
        end = name + 1 + (words[name + 1].islower() and words[name + 1].endswith("ly"))
        is_sound = tags[verb : name + 1] == ["VBD", "NNP"] and heads[name] == verb
        if is_sound or end == len(words) or words[end] not in _ENDS_OF_TAG:
            continue
        paths = [_path_to_root(heads, at) for at in range(verb, end)]
        if len({path[-1] for path in paths}) > 1:
            continue
        top = min(paths, key=len)[0]
        place = (verb, "ROOT") if heads[top] == top else (heads[top], "parataxis")
        heads[:] = [verb if verb <= head < end else head for head in heads]
        heads[verb:end] = [place[0], verb, verb][: end - verb]
        relations[verb:end] = [place[1], "nsubj", "advmod"][: end - verb]
        tags[verb:end] = ["VBD", "NNP", "RB"][: end - verb]


def _is_name(word: str) -> bool:
    return len(word) > 1 and word.istitle()


def _path_to_root(heads: list[int], at: int) -> list[int]:
    path = [at]
    while heads[path[-1]] not in path:
        path.append(heads[path[-1]])
    return path
