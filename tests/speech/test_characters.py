import pytest

import corefsieve
from corefsieve.schemes import changed, load_scheme
from corefsieve.sieves.hooks import Opinion
from corefsieve.views.cast import chapters

STORY = changed(load_scheme("litbank"), {"links": {"story_turns": 1}})
TALK = '"Is it far?" asked Clara.\n\n"It is a mile," said Mr. Holt.\n\n' * 4


def cast(text):
    return corefsieve.resolve(TALK + text, scheme=STORY).cast


def rows(text):
    return [set(each.aliases) for each in cast(text) if each.name not in ("Clara", "Mr. Holt")]


@pytest.mark.parametrize(
    "text",
    [
        "Breakfast was late. Breakfast came at ten. Breakfast ended.",
        '"Aye, it is," said Clara.\n\n"Aye! Good God! God help us!" said Mr. Holt.',
        "They lived in Florence. She was born in Florence. It rained in Florence.",
        '"Yes, Darling," said Clara.\n\n"No, Darling," said Mr. Holt.',
        "They walked to St. Peter's. St. Peter's was cold. They admired St. Peter's.",
        "He went to the Pincio. The Pincio was crowded. She admired the Pincio.",
        "It was the eve of Whit Monday. " + "But Whit Monday was wet. " * 4,
        "They were near Victoria. But Victoria was empty.",
        "The room was cold. She left the room. " * 6,
        "He met a Kanaka. The Kanakas rowed. He hired a Kanaka. So Kanaka rose. Then Kanaka sat.",
        "They sailed to Drake's Isle. But Drake's Isle was bare.",
        "She feared Roman Catholicism. But Roman Catholicism was old. So Catholicism was near.",
    ],
)
def test_things_and_cries_are_no_characters(text):
    assert rows(text) == []


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Poor Lilia wept. They sent for Lilia. Naughty Lilia ran. Then Lilia slept.", {"Lilia"}),
        ("Then Lizzy came in. Lizzy sat. Later Eliza sang. Eliza left.", {"Lizzy", "Eliza"}),
        ("Then Kevin came in. Kevin sat. Later Kev sang. So Kev left.", {"Kevin", "Kev"}),
        ("Then Sibyl sang. " * 24 + "Later Sybil sat. So Sybil left.", {"Sibyl", "Sybil"}),
        (
            "Then Little Joe Lee ran. " * 3 + "So Joe Lee sat. Later Joe Lee left.",
            {"Little Joe Lee", "Joe Lee"},
        ),
        (
            "Then Mr. Bannerjee ran. " * 5 + "So Mr. Banerjee sat. " * 5,
            {"Mr. Bannerjee", "Mr. Banerjee"},
        ),
        (
            "Then Prince Andrew rode. " * 24 + "So Prince Andrew Orme sat. " * 2,
            {"Prince Andrew", "Prince Andrew Orme"},
        ),
        (
            "Then Alan Orloff rose. " * 3 + "So Orloff sat. " * 3 + "Later Orloff Prime left.",
            {"Alan Orloff", "Orloff"},
        ),
        ('"Go," said Donna the Journalist.\n\n' * 4, {"Donna the Journalist"}),
        (
            "Then St. John Orme rose. " * 2 + "So St. John sang. " * 5,
            {"St. John Orme", "St. John"},
        ),
        (
            '"Go," said Edna.\n\n"Why?" asked Clara.\n\n"It rains," said Mrs. Ross.\n\n'
            '"So?" asked Clara.\n\n' * 10,
            {"Edna", "Mrs. Ross"},
        ),
        (
            'Lady Agatha rose. Lady Agatha sang.\n\n"Aunt Agatha is kind. I like Aunt Agatha."',
            {"Lady Agatha", "Aunt Agatha"},
        ),
        (
            'Sir Hugh rose. Sir Hugh sang. Sir Hugh sat.\n\n"Go on, Hugh. Do sing, Hugh."',
            {"Sir Hugh", "Hugh"},
        ),
        (
            "It rained all day. " * 50
            + 'Lady Orme rose. Lady Orme sang. Her name was Victoria.\n\n"I like Victoria."',
            {"Lady Orme", "Victoria"},
        ),
        (
            'Colonel Marr rose.\n\n"Go," said the colonel.\n\n"Now," said the colonel.',
            {"Colonel Marr", "the colonel"},
        ),
        (
            '"Sit down, Mr. Vyse," said Clara.\n\n"Gladly," said Cecil.\n\n' * 4,
            {"Cecil", "Mr. Vyse"},
        ),
        (
            "Then Em’ly sang. Little Em’ly ran. So Em’ly sat. Later Emily left.",
            {"Em’ly", "Emily"},
        ),
        (
            '"Sit down, Miss Crewe," said Clara.\n\n"Never," said my aunt.\n\n' * 4
            + "Then my poor aunt left.",
            {"Miss Crewe", "my aunt"},
        ),
        (
            '"Sit," said Mr. Orme.\n\n"No," said Clara.\n\n"Do," said the painter.\n\n'
            '"Why?" asked Clara.\n\n' * 4,
            {"Mr. Orme", "the painter"},
        ),
        (
            "Then Edna Ross rose. Mrs. Ross sang. So Edna sat. Mrs. Ross slept. " * 2,
            {"Edna Ross", "Edna", "Mrs. Ross"},
        ),
        (
            "Then Ann Lee rose. So Ann smiled at Mr. Holt. Miss Lee sang. " * 4
            + "Mrs. Holt came in. So Ann sat. Mrs. Holt poured the tea. " * 4,
            {"Ann Lee", "Ann", "Miss Lee", "Mrs. Holt"},
        ),
    ],
)
def test_one_person_has_one_row_and_no_stray_words(text, names):
    assert rows(text) == [names]


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [
        ("Mr. Orme rose. Master Orme sang. ", "Mr. Orme", "Master Orme"),
        ("Mr. Orme preached. Captain Orme sailed. ", "Mr. Orme", "Captain Orme"),
        ("Captain Orme shook his head. Fanny Orme died. ", "Captain Orme", "Fanny Orme"),
        ("Mr. Orme bowed to Mr. John Orme. ", "Mr. Orme", "Mr. John Orme"),
        ("Mrs. Orme sang to Edna Orme. ", "Mrs. Orme", "Edna Orme"),
        (
            "Mr. Orme sat by Tom Orme. Mrs. Orme sang. Mrs. Tom Orme left. ",
            "Mrs. Orme",
            "Mrs. Tom Orme",
        ),
        ("Mr. Orme rose. Then Orme shook her head. So Orme dried her eyes. ", "Mr. Orme", "Orme"),
        ("Sir Walter Orme rose. Sir Walter sat. Then Walter cried. ", "Sir Walter", "Walter"),
    ],
)
def test_relatives_who_share_a_name_have_a_row_each(text, one, other):
    found = [row for row in rows(text * 4) if not row.isdisjoint((one, other))]

    assert len(found) == 2


RAIN = "\n\nIt rained on the long road, and on the low roofs of the town, all that day.\n\n"


def test_louise_is_no_misspelt_louis():
    assert len(rows("Then Louis sang. " * 24 + "Later Louise sat. So Louise left.")) == 2


def test_a_doubled_cry_is_no_second_person():
    text = 'Then Alfred rose. So Alfred sat.\n\n"Alfred Alfred!" cried Clara.\n\n' * 2

    assert len(rows(text)) == 1


def test_a_title_with_two_holders_has_two_rows():
    scene = "The Duchess of {} came in.\n\n" + '"Tea," said the duchess.\n\n' * 4
    text = scene.format("Harley") + RAIN * 120 + scene.format("Monmouth")
    found = {each.name: each.quotations for each in cast(text) if "Duchess" in each.name}

    assert found == {"Duchess of Harley": 4, "Duchess of Monmouth": 4}


def test_the_doctor_is_the_one_who_is_there():
    scene = '"Rest," said Dr. {}.\n\n"Why?" asked Clara.\n\n"Do," said the doctor.\n\n'
    scene += '"Well," said Clara.\n\n'
    text = scene.format("Orme") * 6 + RAIN * 30 + scene.format("Ray")

    assert {each.name: each.quotations for each in cast(text)}["Dr. Ray"] == 2


def test_kings_and_saints_are_not_taken_for_a_character():
    text = "Then James Vane rose. So James sang. Later James sat. They walked to St. James. "
    text += "Charles of England rode. Charles of Orleans wrote. Charles the Rash fell."
    (james,) = (each for each in cast(text) if each.name not in ("Clara", "Mr. Holt"))

    assert [each.text for each in james.appears] == ["James Vane", "James", "James"]


def test_a_name_in_passing_takes_no_given_name_from_another_chapter():
    text = "The book was by Francis Osborne." + RAIN * 250 + "Then Francis rose. " * 4
    (valet,) = (each for each in cast(text) if "Francis" in each.name)

    assert [each.text for each in valet.appears] == ["Francis"] * 4


def test_someone_who_is_only_alluded_to_does_not_rank_by_pronouns():
    text = "The wall was painted by Mr. Orme. It was like Mr. Orme. " + "He was old. " * 20
    *others, last = cast(text)

    assert (len(others), last.name, last.mentions) == (2, "Mr. Orme", 4)


def test_a_numbered_king_and_a_long_speech_make_no_narrator():
    text = "It was in the days of James I that they met.\n\n"
    text += '"' + "I walked home. I saw nobody. " * 25 + 'So it went," said Mr. Holt.'
    found = {each.name: each for each in cast(text)}

    assert "I" not in found and found["Mr. Holt"].mentions > 50


def test_mr_is_the_brother_who_is_in_view_and_the_husband_is_the_better_known():
    scene = '{0} rose.\n\n"Sit, Mr. Orme," said Clara.\n\n"No," said {0}.\n\n'
    text = "Then John Orme met Paul Orme.\n\n" + "Then John sang. " * 9 + scene.format("John")
    text += (
        scene.format("Paul") * 4
        + "Mr. Paul Orme left. Mrs. Orme came. Mrs. Orme wanted her husband."
    )
    found = {c.name: [each.text for each in c.appears] for c in cast(text)}

    assert [found[name].count("Mr. Orme") for name in ("John Orme", "Paul Orme")] == [1, 4]
    assert "her husband" in found["John Orme"]


def test_the_narrator_has_every_name_that_he_answers_to():
    calls = [("Davy", "Clara"), ("Daisy", "Mr. Holt"), ("Master Orme", "Mr. Holt")] * 3
    text = "".join(
        f'"Come here, {name}," said {who}.\n\n"No," said I.\n\n{"It rained all day. " * 20}\n\n'
        for name, who in calls
    )

    assert rows(text) == [{"Davy", "Daisy", "Master Orme"}]


def test_a_given_cast_takes_no_name_for_one_use_of_it():
    scheme = changed(STORY, {"lexicon": {"cast": [{"names": ["Little Tom"]}]}})
    text = TALK + "Then Tom Orme rose. So Tom sang. Later Tom sat. Little Tom cried. So Tom left."
    found = [{*each.aliases} for each in corefsieve.resolve(text, scheme=scheme).cast]

    assert {"Tom Orme", "Tom"} in found


def test_a_given_cast_keeps_the_fuller_names_that_it_does_not_list():
    scheme = changed(STORY, {"lexicon": {"cast": [{"names": ["Edna"]}]}})
    text = TALK + "Then Miss Edna Ross rose. So Edna sang. Miss Ross sat. Later Edna left."
    found = [{*each.aliases} for each in corefsieve.resolve(text, scheme=scheme).cast]

    assert {"Miss Edna Ross", "Edna", "Miss Ross"} in found


def test_a_given_name_is_no_clipped_surname():
    text = "Then Mr. Jackson came in. Mr. Jackson sat. Later Jack sang. So Jack left."

    assert len(rows(text)) == 2


def test_a_surname_is_no_girls_name_and_a_title_outweighs_pronouns():
    text = (
        "Mr. Darcy bowed. Then Darcy rose. She smiled. So Darcy left. She wept. Miss Darcy sang. "
    )
    found = [(each.gender, {*each.aliases}) for each in cast(text * 2)]

    assert ("male", {"Mr. Darcy", "Darcy"}) in found
    assert ("female", {"Miss Darcy"}) in found


def test_a_mother_who_is_not_named_in_the_scene_speaks():
    text = "Mrs. Lee rang. Mrs. Lee left. Mrs. Ray came. Mrs. Ray sat. "
    text += "Then Ann Lee rose. Ann sang.\n\n"
    mother = next(c for c in cast(text + '"Sit," said her mother.') if c.name == "Mrs. Lee")

    assert [said.text for said in mother.says] == ['"Sit,"']


def test_two_who_bear_one_given_name_have_it_each_in_their_own_scenes():
    one = "Then Joe Lee ran. " * 9 + "So Joe sat. " * 3
    other = "Then Uncle Joe ran. " * 9 + "So Joe sat. " * 2
    found = {c.name: c.mentions for c in cast(one + RAIN * 30 + other) if "Joe" in c.aliases}

    assert found == {"Joe Lee": 12, "Uncle Joe": 11}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Lord God knew. Then Lord God rose. So Lord God spoke.", []),
        ("Then Mrs. Darling rose. So Mrs. Darling left.", [{"Mrs. Darling"}]),
        (
            "Lord St. Just rose. Lady St. Just sat. " * 2,
            [{"Lord St. Just"}, {"Lady St. Just"}],
        ),
        (
            "Then Quayle, a Manxman, rose. Quayle ran. " + "The Manxman swam. " * 3,
            [{"Quayle", "the Manxman"}],
        ),
    ],
)
def test_oaths_saints_and_bynames(text, expected):
    assert rows(text) == expected


def test_a_narrator_gives_his_name():
    assert "Jabez" in cast("Call me Jabez. " + "I walked. " * 12 + "So Jabez slept.")[0].aliases


def test_a_minor_description_comes_after_those_who_have_names():
    text = "Then Clara ran. " * 30 + '"Go," said the porter.\n\n' * 5 + "Ann sat. So Ann left."

    assert [each.name for each in cast(text)][-2:] == ["Ann", "the porter"]


def test_the_stories_of_a_collection_are_its_chapters():
    titles = ["TALE I. THE INN", "II. THE MILL", "III. The Old Ford"]
    text = f"{titles[0]}\n\nI.\n\n{RAIN * 6}\n\nII.\n\n{RAIN * 6}"
    text += "".join(f"\n\n{title}\n\n{RAIN * 6}" for title in titles[1:])

    assert [each.title for each in chapters(corefsieve.resolve(text).resolution.document)] == titles


class Prefers:
    def __init__(self, name):
        self.name = name

    def review(self, discourse, reported):
        mentions = discourse.noun_phrases
        wanted = max(n for n, mention in enumerate(mentions) if mention.key == self.name)
        for mention in mentions:
            chances = {wanted: 0.95} if mention.family == "she" else {}
            yield Opinion((mention.start, mention.end), mention, chances)


@pytest.mark.parametrize("name", ["Martha", "Susan"])
def test_a_reviewing_model_helps_with_she_said_and_with_the_turns_after_it(name):
    text = "Martha sat. Susan sat. Then Susan rose. Then Martha rose. The clock struck.\n\n"
    text += '"Is it late?" she asked.\n\n"Very," said Tom.\n\n"We must go."'
    result = corefsieve.resolve(text, scheme=STORY, reranker=Prefers(name.lower()))

    assert {each.name: each.quotations for each in result.cast}[name] == 2


def test_a_surname_is_the_name_of_the_kinsman_with_whose_name_it_alternates():
    text = "Then Count Ilya Orloff rose. " * 12 + RAIN * 20 + "Then Nicholas Orloff rode. "
    text += "So Nicholas turned. Then Orloff laughed. " * 20

    assert {"Nicholas Orloff", "Nicholas", "Orloff"} in rows(text)


def test_a_narrator_keeps_to_one_name_for_a_son_and_another_for_his_father():
    text = "Then Maurice Grant dug. " + "So Maurice ran. " * 12 + "Then Mr. Grant read. " * 9

    assert len(rows(text)) == 2


def test_a_title_before_an_office_makes_no_surname():
    text = '"Pay," said the attorney.\n\n' * 6 + '"Never, Mr. Attorney," said Clara.'

    assert [each.name for each in cast(text) if "ttorney" in each.name] == ["the attorney"]


def test_a_firm_joins_no_partners():
    text = "Then Mr. Alleyne rose. So Mr. Crosbie sat. " * 2 + "Later Crosbie & Alleyne failed."

    assert len(rows(text)) == 2


def test_a_note_to_the_narrator_does_not_make_his_name_another_mans():
    text = f'"Come here, Jules," said Clara.\n\n"No," said I.{RAIN * 4}' * 8
    text += "The note said that Jules was wanted. It said that Jules was late. " + "I ran. " * 20

    assert rows(text) == [{"Jules"}]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("He mounted his horse Bruno. " + "Then Bruno ran. " * 6, "Bruno"),
        ('"Go," said the Highlander.\n\n' * 5, "the Highlander"),
        ('"Go," said Mom.\n\n' * 5, "Mom"),
        ('"Come here, Tonio."\n\n"Look at me, Tonio."\n\n"Hurry, Tonio."' + RAIN, "Tonio"),
    ],
)
def test_what_may_be_no_one_person_comes_after_those_who_have_names(text, name):
    text = "Then Clara ran. " * 60 + text + "Ann sat. So Ann left."

    assert [each.name for each in cast(text)][-2:] == ["Ann", name]


def test_a_title_that_others_bear_comes_after_them():
    text = "Then Clara ran. " * 30 + "Then Prince Orloff rode. So Prince Marr sat. " * 3
    text += RAIN * 30 + '"Go," said the prince.\n\n' * 9

    assert cast(text)[-1].name == "the prince"


def test_in_a_fable_those_with_the_before_their_names_keep_their_rank():
    text = "Then Clara ran. " * 40 + '"Go," said the Hatter.\n\n"No," said the Mouse.\n\n' * 8
    text += '"Yes," said the Duck.\n\n' * 10 + "Ann sat. So Ann left."

    assert cast(text)[-1].name == "Ann"


def test_one_her_gives_no_gender_to_what_may_be_an_it():
    text = '"Go," said the Gnat.\n\n' * 5 + "The Gnat sat over her head."

    assert {each.name: each.gender for each in cast(text)}["the Gnat"] == "unknown"


def test_an_alias_holds_no_word_twice():
    text = "Then James Orme rose. " * 3 + '"Orme. James Orme," said Clara. So Orme - Orme left.'

    assert rows(text) == [{"James Orme", "Orme"}]


def test_two_who_take_turns_are_not_one_if_they_share_a_sentence():
    text = '"Go," said Edna.\n\n"Why?" asked Clara.\n\n"It rains," said Mrs. Ross.\n\n'
    text += '"So?" asked Clara.\n\n'

    assert len(rows(text * 10 + "Then Edna kissed Mrs. Ross. " * 9)) == 2


def test_an_allusion_does_not_name_the_holder_of_a_title():
    text = "It was from King Lear. She liked King Lear.\n\n" + '"Go," said the king.\n\n' * 64

    assert {"the king"} in rows(text)


def test_someone_who_is_named_once_and_beside_a_title_does_not_bear_it():
    text = "Then Judge Orme rose. " * 4 + "So Bessie Orme kissed Judge Orme."

    assert {"Judge Orme"} in rows(text)


def test_his_mother_does_not_say_what_his_sister_does():
    text = "Then Paul Orme rose. So Paul saw his mother. Grete sang. So Grete left." + RAIN * 3
    text += "Then Paul sat. " + "Mrs. Orme came in. " * 3 + '\n\n"Go," said his sister.'

    assert {each.name: each.quotations for each in cast(text)}["Mrs. Orme"] == 0


@pytest.mark.parametrize(("first", "people"), [("Willum", 1), ("Wjlliam", 1), ("Wilma", 2)])
def test_a_garbled_given_name_is_no_second_person(first, people):
    text = "Then William Orme rose. So William sang. " * 6 + f"Then {first} Orme left. " * 2

    assert len(rows(text)) == people


def test_a_surname_goes_to_the_man_whom_the_narrator_calls_in_full():
    text = "Then Jan Orme rose. So Jan sang. " * 9 + "Mr. Orme came. Mrs. Orme sat. " * 2
    text += RAIN * 8 + "Then Orme laughed. " * 12

    assert {"Jan Orme", "Jan", "Orme"} in rows(text)


def test_pronouns_that_stray_to_a_name_give_it_no_gender():
    text = '"Go," said Quarles.\n\n' * 4 + "It was a day of luck for Quarles. " + "She knew. " * 6

    assert {each.name: each.gender for each in cast(text)}["Quarles"] == "unknown"


def test_a_trade_that_varies_a_name_is_that_person():
    scene = '"Take it," said Mr. Orme.\n\n"Why?" asked Clara.\n\n"It cures," said the chemist.'
    text = "Then Clara met Mr. Holt. " * 40 + (scene + RAIN * 12) * 12
    text += "Mr. Orme sat, and the chemist slept. " * 5

    assert {"Mr. Orme", "the chemist"} in rows(text)


def test_senior_marks_someone_else_than_the_usual_bearer():
    text = "Then Mrs. Orme sang. " * 9 + "So Mrs. Orme, senior, wept. " * 3

    assert rows(text) == [{"Mrs. Orme"}, {"Mrs. Orme, senior"}]


def test_a_misprinted_title_is_no_given_name():
    assert rows("Then Monsieur Orme rose. " * 4 + "So Monsier Orme sat.") == [
        {"Monsieur Orme", "Orme"}
    ]


def test_a_surname_may_be_a_word_for_a_native():
    text = "Then Clara ran. " * 60 + '"Go," said Fleming.\n\n' * 5 + "Ann sat. So Ann left."

    assert rows(text) == [{"Fleming"}, {"Ann"}]


def test_a_wife_whose_turns_a_given_name_takes_is_its_bearer():
    talk = '"No," said Edna.\n\n"Why?" asked Mr. Ross.\n\n"It rains," said Mrs. Ross.\n\n'
    text = "Then Miss Edna sewed. So Miss Edna sang.\n\n" + (talk + RAIN * 6) * 10

    assert {"Miss Edna", "Edna", "Mrs. Ross"} in rows(text)


def test_those_who_have_no_name_and_a_large_part_come_before_a_name_in_passing():
    text = "Then Clara ran. " * 400 + '"Go," said the curate.\n\n' * 50
    text += '"Stay," said my brother.\n\n' * 5 + "Ann sat. So Ann left."

    assert rows(text) == [{"my brother"}, {"the curate"}, {"Ann"}]


def test_a_frenchman_is_male_whatever_follows_him():
    text = '"Go," said the Frenchman.\n\n' * 8 + "The Frenchman took her arm. " * 3

    assert {each.name: each.gender for each in cast(text)}["the Frenchman"] == "male"


def test_m_before_many_surnames_is_monsieur():
    text = "Then M. Orme rose. So Mademoiselle Orme sat. M. Marr sang. M. Vyse ran. " * 2
    text += "Later Monsieur Orme left."

    assert {"M. Orme", "Monsieur Orme"} in rows(text) and {"Mademoiselle Orme"} in rows(text)


def test_the_bishop_is_no_mr_bishop():
    text = "Then Mr. Bishop shook his head. " * 4 + '"Go," said the Bishop.\n\n' * 5

    assert {"Mr. Bishop"} in rows(text)


def test_one_stray_run_of_words_does_not_make_a_woman_a_man():
    text = "Then Zorilla shook her head. " * 3 + "So Zorilla sat. " * 9 + "Silas Zorilla."

    assert {each.name: each.gender for each in cast(text)}["Zorilla"] == "female"


def test_the_narrators_madame_is_not_for_one_whom_only_speakers_call_so():
    text = "Then Madame Orme sang. " * 4 + '"Go," said Madame.\n\n' * 5
    text += RAIN * 9 + '"I met Madame Vyse. I like Madame Vyse. I miss Madame Vyse."'

    assert {"Madame Orme", "Madame"} in rows(text)


def test_a_title_is_not_for_someone_who_is_named_once_far_away():
    text = '"Go," said Governor Orme.' + RAIN * 300 + "Then the Governor rose."

    assert {"Governor Orme"} in rows(text)


def test_of_two_captains_the_captain_is_the_one_of_this_part():
    part = "Then Captain {} rose. " * 4 + '"Go," said the captain.\n\n' * 3 + RAIN * 150
    found = {
        c.name: c.quotations for c in cast(part.format(*["Orme"] * 4) + part.format(*["Vyse"] * 4))
    }

    assert (found["Captain Orme"], found["Captain Vyse"]) == (3, 3)


def test_the_narrator_has_the_one_name_that_only_others_use():
    text = ("I ran. " * 8 + '"Come here, Laura," said Mr. Holt.' + RAIN * 6) * 3

    assert "Laura" in cast(text)[0].aliases and cast(text)[0].mentions > 24


def test_a_surname_that_an_officer_seems_to_answer_to_is_not_his():
    text = '"Row, Quarles," said Clara.\n\n"Yes, row," said Captain Orme.\n\n' * 3
    text += RAIN * 9 + "Then Quarles rowed. " * 6

    assert {"Quarles"} in rows(text)


def test_a_full_name_that_is_once_misspelt_is_no_second_person():
    text = "Then Tom Quarles ran. " * 12 + '"Go," said Tom Quarlas.'

    assert len(rows(text)) == 1


def test_a_french_title_that_is_also_a_given_name_is_read_as_the_name():
    result = corefsieve.resolve("Marquise Brown caught the pass. He ran.")

    assert result.rewrite().endswith("Marquise Brown ran.")
