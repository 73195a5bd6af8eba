import pytest

import corefsieve
from tests.marking import joined

MAIL = "From: {}\nTo: {}\nSubject: Budget\n\nCan {} send {} the figures?\n"
CASES = [
    ('"[I] am late," said Martha. "[I] am early," said Hugh.', False),
    ('"Are [you] ready?" asked Ann.\n\n"I am," said [Tom].', True),
    ('"Where were you, [Tom]?" asked Ann.\n\n"Out," said [the boy].', True),
    ('"[She] is late," said [Martha].', False),
    ('"We must fight," said [the sailor].\n\n"[Great God]!" cried Ann.', False),
    ("[I] am [Hugh Orme].", True),
    ("[I] met a man that I afterwards learned was [Hugh Orme], the mayor.", False),
    ("[Hannah], can [you] pass the invoice to Gareth?", True),
    ("ANN: [I] left early.\nBEN: Why did [you] go?", True),
    ("ANN: [I] left early.\nBEN: [I] stayed.", False),
    ("[ANN]: I left early.\nBEN: Why?\nANN: [I] was tired.", True),
    (MAIL.format("[Lee, Ann]", "Bo Chan", "you", "[me]"), True),
    (MAIL.format("Lee, Ann", "[Bo Chan]", "[you]", "me"), True),
    (MAIL.format("[Lee, Ann]", "Bo Chan", "[you]", "me"), False),
    (MAIL.format("[Ann Lee] <[al7@example.org]>", "Bo Chan", "you", "me"), True),
    (MAIL.format("Bo Chan", "[Ann Lee]; [bchan@example.org]", "you", "me"), False),
    (MAIL.format("[Bo Chan]", "Ann Lee; [bchan@example.org]", "you", "me"), True),
    (MAIL.format("Bo Chan", "[ann.lee@example.org]", "you", "[Ann Lee]"), True),
]


@pytest.mark.parametrize(("marked", "together"), CASES)
def test_parties(marked, together):
    assert joined(marked) is together


def test_speakers_take_turns():
    text = '"Come in," said Ann.\n\n"Thanks," said Tom.\n\n"Sit down."\n\n"Gladly."'
    quotations = corefsieve.resolve(text).quotations

    assert [text[slice(*each.speaker)] for each in quotations] == ["Ann", "Tom", "Ann", "Tom"]


def test_headers_are_read_in_given_tokens_too():
    lines = ["From : Lee , Ann", "X - To : Bo Chan", "I need your help ."]
    result = corefsieve.resolve(corefsieve.from_tokens([line.split() for line in lines]))

    assert [[m.text for m in c.mentions] for c in result.clusters] == [
        ["Lee , Ann", "I"],
        ["Bo Chan", "your"],
    ]


@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        ('Cecil said, "Yes, I am," while Freddy edged away.', ["Cecil"]),
        ('They met Maria, who cried out, "Come down at once!"', ["Maria"]),
        ('"Go out," said Mr. Bunting. And "Shut the door," said Mr. Cuss.', ["Bunting", "Cuss"]),
        ('"And we mean to treat you," added Lydia; "but you must pay."', ["Lydia", "Lydia"]),
        ('"Diary," repeated Cuss, sitting down.', ["Cuss"]),
        ('Tom said, "Will you sing?"\n\nAnn sighed deeply.', ["Tom"]),
        ('Tom asked: "Will you sing?" Ann cried for an hour.', ["Tom"]),
        ('"Go!" said a voice, and Ann called out, "No!"', ["voice", "Ann"]),
    ],
)
def test_the_tag_is_told_from_what_stands_beside_it(text, speakers):
    quotations = corefsieve.resolve(text).quotations

    assert all(
        name in text[slice(*q.speaker)] for q, name in zip(quotations, speakers, strict=True)
    )


@pytest.mark.parametrize(
    "text",
    [
        'Tom waited. "Not today," was Martha\'s reply.',
        'Tom waited, but Martha\'s answer was, "Not today."',
        'Tom waited. Martha opened the door and called out, "Come here!" Tom went in.',
        'Tom waited. "Not today," said poor Martha, and her eyes filled with tears.',
    ],
)
def test_a_tag_needs_no_plain_verb_of_speech(text):
    (quotation,) = corefsieve.resolve(text).quotations

    assert text[slice(*quotation.speaker)].removesuffix("'s").endswith("Martha")


def test_a_short_name_goes_to_whoever_was_introduced_before_it():
    talk = '"Is it far?" asked Edmund.\n\n"It is a mile," said Martha.\n\n' * 20
    text = f"Edmund Vale rode up.\n\n{talk}" + "Edmund Hart slept.\n\n" * 4

    homes = [{m.text for m in cluster.mentions} for cluster in corefsieve.resolve(text).clusters]

    assert {"Edmund Vale", "Edmund"} in homes


def test_a_few_stray_marks_do_not_hide_speech_that_opens_with_dashes():
    talk = "--What did you do, John? asked Ann.\n\n--I ran, said John, flushing. It was late.\n\n"
    text = talk * 3 + "He sang 'I love you' to himself."
    found = [
        (text[each.start : each.end].strip("-,. "), text[slice(*each.speaker)])
        for each in corefsieve.resolve(text).quotations
    ]

    assert (
        found == [("What did you do, John?", "Ann"), ("I ran", "John"), ("It was late", "John")] * 3
    )


def test_a_priest_is_not_the_father_of_his_pupil():
    text = "Then Father Orme came in. Father Orme sat. The boy thought of his father."
    clusters = corefsieve.resolve(text, scheme="litbank").clusters

    assert not any({"Father Orme", "his father"} <= {m.text for m in c.mentions} for c in clusters)
