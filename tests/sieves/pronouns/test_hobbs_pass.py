import subprocess
import sys

import pytest

from corefsieve import Resolver

WEATHER = "Rain fell all day. " * 12


def links(sieves, text):
    resolution = Resolver(sieves=sieves, tentative=True).resolve(text).resolution
    return [
        (link.anaphor.key, link.antecedent.key)
        for link in resolution.links
        if link.sieve == "hobbs-pass"
    ]


def test_alone_it_takes_every_third_person_pronoun():
    text = "The owner of the mill bought a truck. Tom said that the neighbours hated it and him."

    assert links("hobbs-pass", text) == [("it", "truck"), ("him", "tom")]


def test_alone_it_gives_they_a_plural():
    assert links("hobbs-pass", "The clerk met the farmers. They were late.") == [
        ("they", "farmers")
    ]


@pytest.mark.parametrize(
    ("text", "made"),
    [
        (f"The king rode out. {WEATHER}He came home wet.", [("he", "king")]),
        (f"The clerk rode out. {WEATHER}He came home wet.", []),
        (f"The king rode out. {WEATHER}Nobody asked him or her.", []),
        (f"The horses left. {WEATHER}They came home wet.", []),
    ],
    ids=["known gender", "unknown gender", "generic", "they"],
)
def test_after_salience_it_takes_only_he_or_she_with_a_known_gender(text, made):
    assert links("lappin-leass-pass,hobbs-pass", text) == made


@pytest.mark.slow
def test_an_easy_text_builds_no_tree():
    program = (
        "import sys, corefsieve;"
        "corefsieve.resolve('Ada lost her keys. It was a pity. She found them later.');"
        "print('nltk' in sys.modules)"
    )

    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)

    assert run.stdout.strip() == "False"
