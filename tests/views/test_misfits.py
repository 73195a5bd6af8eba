"""A name of the wrong sort is not written, however sure the links to it are."""

import pytest

from corefsieve import resolve
from corefsieve.views.phrases import short_phrase
from corefsieve.views.rewrite import names
from corefsieve.views.rewrite.misfits import Choice, is_misfit

# A text, the last word of a name in it, and the pronoun that it is offered for.
MISFITS = [
    ("Susan hired a woman who had lost her job.", "Susan", "her"),
    ("The farmers shot the wolves that had left their den.", "farmers", "their"),
    ("Elway ran for a touchdown, cutting their deficit.", "Elway", "their"),
    ("The president did not answer their protest.", "president", "their"),
    ("If pupils are absent and the teacher knows that they are ill, ring.", "teacher", "they"),
    ("Her friends pitied Ann during their marriage.", "friends", "their"),
    ("Karsh Algorithm is fast and they are cheap.", "Algorithm", "they"),
    ("The yen fell, since they followed gold.", "yen", "they"),
    ("We bear reasonable attorneys' fees paid by them.", "attorneys", "them"),
    ("The Minister said that it was a short programme.", "Minister", "it"),
    ("The fact is plain. It alarms us.", "fact", "It"),
    ("The code is valid, although it means we cannot stop.", "code", "it"),
    ("Acme signs this Agreement for itself and its affiliates.", "Agreement", "its"),
    ("A1c is 5.1 today. We check a1c before her surgery.", "A1c", "her"),
    ('"Um!" Surprise sounded in his grunt. "But no."', "Surprise", "his"),
    ("The Veterans failed, and he lost.", "Veterans", "he"),
    ("In August, the RO denied his claim.", "RO", "his"),
    ("There is Peyronie's disease. The implant worked for him.", "Peyronie", "him"),
    ("Zorvath met Chiang, and he proposed. Zorvath built her villa.", "Zorvath", "he"),
    ("Touch not the MAN OF GOD, call him names.", "GOD", "him"),
    ("We trust a servant of Christ and heed his words.", "Christ", "his"),
    ("They freed a thief, Apostle, so he could preach.", "Apostle", "he"),
    ("Tom explains why we fear the visit:\n\nHe is a threat.", "Tom", "He"),
    ("Ann responds to the story, saying:\n\nI never liked her.", "Ann", "her"),
    ("After the death of Ann, she led the union.", "Ann", "she"),
    ("It binds affiliates, subsidiaries, agents and their staff.", "agents", "their"),
    ("It joins the Atlantic and Indian Oceans and flows between them.", "Oceans", "them"),
    ("Vorl sold her songs. Mr. Vorl sang. Mr. Vorl bowed.", "Vorl", "her"),
    (
        "Manager: I drew a cow.\nDesigner: He looks odd.\n" * 3,
        "Manager",
        "He",
    ),
]
FITS = [
    ("The brothers ran tests that sharpened their skills.", "brothers", "their"),
    ("Susan hired a man who had found her purse.", "Susan", "her"),
    ("A user lost their key.", "user", "their"),
    ("If pupils are absent, the teacher marks their list.", "teacher", "their"),
    ("Her parents were happy during their marriage.", "parents", "their"),
    ("The firm said that they would pay.", "firm", "they"),
    ("The Agent shall keep its books.", "Agent", "its"),
    ("The firm thanked its employees.", "firm", "its"),
    ("Peyronie described the disease in his book.", "Peyronie", "his"),
    ("In August, the CEO sold his shares.", "CEO", "his"),
    ("Zorvath built her villa.", "Zorvath", "her"),
    ("She is the daughter of Tom and has his eyes.", "Tom", "his"),
    ("Vorl sold her songs. Ms. Vorl sang.", "Vorl", "her"),
    ("Tenant shall pay his rent.", "Tenant", "his"),
    ("Tom explains that:\n\nHe is ill.", "Tom", "He"),
    ("Tom changed the town in two ways:\n\nHe built a school.", "Tom", "He"),
    ("After the death of Ann, she was buried here.", "Ann", "she"),
    ("It binds the girls, their parents and their friends.", "girls", "their"),
]


def offered(text, name, pronoun):
    resolution = resolve(text).resolution
    source, anaphor = (
        next(m for m in resolution.mentions if m.head.text == word and not m.conjuncts)
        for word in (name, pronoun)
    )
    uses = [m for m in resolution.mentions if m.head.text == name or m is anaphor]
    resolution.clusters.append(uses)
    cluster_of = dict.fromkeys(uses, len(resolution.clusters) - 1)
    return Choice(anaphor, short_phrase(source, resolution.document), resolution, cluster_of)


@pytest.mark.parametrize(("text", "name", "pronoun"), MISFITS)
def test_a_name_of_the_wrong_sort_is_known(text, name, pronoun):
    assert is_misfit(offered(text, name, pronoun))


@pytest.mark.parametrize(("text", "name", "pronoun"), FITS)
def test_a_name_of_the_right_sort_passes(text, name, pronoun):
    assert not is_misfit(offered(text, name, pronoun))


def test_the_surest_link_does_not_write_a_misfit(monkeypatch):
    monkeypatch.setattr(names, "trust", lambda *_: 0.99)
    result = resolve("The fact is plain. It alarms us.")

    assert result.rewrite() == result.text
    assert result.rewrite(threshold=0.3).endswith("The fact alarms us.")


def test_a_run_in_heading_is_no_part_of_a_name():
    text = "We pay Acme. We thank Acme.\n\n19. Modification Acme reserves its rights."

    assert resolve(text).rewrite(threshold=0.3).endswith("reserves Acme's rights.")


def test_a_measure_of_several_things_is_pointed_at_with_those():
    result = resolve("Some handful of hours passed before they ended.")

    assert "those hours" in result.rewrite(threshold=0.3)


def test_most_of_a_kind_are_pointed_at_with_those():
    text = "We turned away most foreign mujahideen because of their inexperience."

    assert "of those foreign mujahideen" in resolve(text).rewrite(threshold=0.1)


def test_one_who_is_plainly_called_they_stays_so_beside_several():
    choice = offered(
        "The teacher lost their key. Pupils saw that they were late.", "teacher", "they"
    )
    assert is_misfit(choice)

    their = next(m for m in choice.resolution.mentions if m.key == "their")
    choice.cluster_of[their] = choice.cluster_of[choice.pronoun]
    assert not is_misfit(choice)
