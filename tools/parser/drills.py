"""Short made-up sentences, as a textbook or a chat has them. Running prose holds few."""

import random
import re
from collections.abc import Iterator

_WORDS = {
    "noun": "dog cat horse farmer donkey student teacher doctor nurse boy girl child baby book car "
    "letter picture report table window lawyer pilot judge cook driver manager senator bird key "
    "server file lease bill plan ship train watch ring film play store committee bank",
    "kin": "mother father sister brother friend boss son daughter wife husband neighbour dog",
    "did": "saw met hurt blamed washed admired praised liked loved hated called thanked hit cut "
    "helped introduced defended criticised surprised annoyed pleased worried frightened amused "
    "found lost bought sold fixed broke read signed opened beat fed shaved dressed trusted paid",
    "does": "likes loves hates admires blames trusts owns beats feeds needs knows helps respects "
    "washes hurts worries pleases bothers calls visits supports fears misses wants uses reads",
    "do": "leave win help wash behave shave sing cry stay go call pay wait work sign fix trust",
    "went": "left won arrived smiled laughed slept cried fell broke sang waited resigned barked "
    "purred failed crashed expired stopped rang sank lied agreed nodded waved",
    "goes": "leaves wins works barks sleeps runs fails smiles sings lies cries snores matters",
    "said": "said thought believed knew claimed hoped realised denied thinks says knows believes",
    "told": "told asked persuaded promised ordered expected wanted urged taught warned allowed",
    "adj": "tired happy late red old clever ill broken new rich angry green small proud ready",
    "prep": "about to with near behind for beside at on",
    "when": "when after before because while if although",
    "every": "every each no some a the that this any",
    "he": "he she they it", "him": "him her them it", "his": "his her their its",
    "self": "himself herself themselves itself",
    "wh": "when where why how", "aux": "did does can will should would",
}  # fmt: skip
_PHRASES = {
    "np": ("{name}", "{name}", "{name}", "the {noun}", "{every} {noun}", "{name}'s {kin}",
           "{his} {kin}", "{name} and {name}", "the {adj} {noun}", "the {noun}s"),
    "subj": ("{np}", "{np}", "{he}"),
    "obj": ("{np}", "{np}", "{him}", "{self}", "each other", "a picture of {self}"),
    "clause": (
        "{subj} {did} {obj}", "{subj} {does} {obj}", "{subj} {went}", "{subj} {goes}",
        "{subj} was {adj}", "{subj} did not {do}", "{subj} {told} {obj} to {do} {obj}",
        "{subj} talked {prep} {np} {prep} {obj}", "{subj} {did} {obj} {prep} {obj}",
        "{subj} gave {obj} a {noun}", "{subj} made {obj} {do}", "{subj} seems to {do} {obj}",
        "{subj} believes {obj} to be {adj}", "{subj} was {did} by {obj}",
        "{every} {noun} who {does} a {noun} {does} {obj}", "pictures of {self} {did} {obj}",
    ),
}  # fmt: skip
_SENTENCES = (
    "{clause}.", "{clause}.", "{clause}. {clause}.", "{subj} {said} that {clause}.",
    "{subj} {said} {clause}.", "{when} {clause}, {clause}.", "{clause} {when} {clause}.",
    "{clause} and {did} {obj}.", "{clause}, but {clause}.", "{prep} {obj}, {clause}.",
    "who {did} {obj}?", "{wh} {aux} {subj} {do}?", "{aux} {subj} {do} {obj}?",
    "what {aux} {subj} {do} {prep} {obj}?", "is {subj} {adj}?", "what was {his} {adj} {noun}?",
    "which {noun} {aux} {subj} {do}?", "what happened to {obj}?", "what about {his} {noun}?",
    "was {his} {noun} {adj}?", "tell me about {np}.",
)  # fmt: skip
_SLOT = re.compile(r"{(\w+)}")
_OPENING = re.compile(r"(?:^|(?<=\. ))[a-z]")


def drills(count: int, names: list[str]) -> Iterator[str]:
    chance = random.Random(0)
    choices = {slot: words.split() for slot, words in _WORDS.items()} | _PHRASES | {"name": names}

    def filled(pattern: str) -> str:
        return _SLOT.sub(lambda slot: filled(chance.choice(choices[slot[1]])), pattern)

    for _ in range(count):
        yield _OPENING.sub(lambda letter: letter[0].upper(), filled(chance.choice(_SENTENCES)))
