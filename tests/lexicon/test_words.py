import pytest

from corefsieve.lexicon import words


def pairs(text):
    return [tuple(pair.split(">")) for pair in text.split()]


@pytest.mark.parametrize(
    ("form", "lemma"),
    pairs("""mice>mouse cities>city movies>movie glasses>glass buses>bus bus>bus news>news
    analyses>analysis wives>wife chairmen>chairman status>status texas>texas inboxes>inbox
    sisters-in-law>sister-in-law co-owners>co-owner"""),
)
def test_noun_lemma(form, lemma):
    assert words.noun_lemma(form) == lemma


@pytest.mark.parametrize(
    ("form", "lemma"),
    pairs("""saw>see found>find hoping>hope hopping>hop singing>sing tried>try seed>seed 's>be
    ’re>be 'm>be 've>have vlogged>vlog tokenizing>tokenize gamified>gamify co-wrote>co-write"""),
)
def test_verb_lemma(form, lemma):
    assert words.verb_lemma(form) == lemma


@pytest.mark.parametrize("word", "the whom happier quickly told cats website bill may".split())
def test_ordinary_words_are_common_and_not_proper(word):
    assert (words.is_common_word(word), words.is_proper_word(word)) == (True, False)


@pytest.mark.parametrize("word", "london james microsoft monday israelis arjun".split())
def test_names_are_proper_and_not_common(word):
    assert (words.is_common_word(word), words.is_proper_word(word)) == (False, True)


@pytest.mark.parametrize(
    ("gender", "names"),
    [
        ("male", "john arjun giovanni kwame hiroshi josé"),
        ("female", "mary lakshmi svetlana fatima rose"),
        ("either", "taylor jordan leslie jean"),
        (None, "table the smith mrs monday"),
    ],
)
def test_given_name_gender(gender, names):
    assert {name: words.given_name_gender(name) for name in names.split()} == dict.fromkeys(
        names.split(), gender
    )


def test_a_nickname_stands_for_every_name_that_it_shortens():
    assert words.formal_names("bill") == {"william"}
    assert words.formal_names("ted") == {"edward", "theodore"}
    assert "elizabeth" in words.formal_names("lizzy")
    assert not words.formal_names("william")


@pytest.mark.parametrize(
    ("phrase", "largest"),
    [("john", 0), ("svetlana", 1), ("zzyq corp.", 2), ("svetlana zzyq", 1), ("yankees", 3)],
)
def test_name_counts_back_off_to_the_last_word_then_the_first(phrase, largest):
    shares = words.name_counts(phrase)

    assert sum(shares) == pytest.approx(1)
    assert shares.index(max(shares)) == largest


@pytest.mark.parametrize(
    ("phrase", "kind", "description"),
    [
        ("france", "place", "nation"),
        ("texas", "place", "state"),
        ("athens", "place", "capital"),
        ("the thames", "place", "river"),
        ("new york", "place", "state"),
        ("microsoft", "organization", "company"),
        ("harvard university", "organization", "university"),
        ("shakespeare", "person", "playwright"),
    ],
)
def test_well_known_names(phrase, kind, description):
    assert words.proper_type(phrase) == kind
    assert description in words.proper_classes(phrase)


def test_demonyms_point_to_every_name_of_their_place():
    assert "israel" in words.demonym_places("israelis")
    assert {"u.s.", "america"} <= words.demonym_places("american")
    assert "taiwan" not in words.demonym_places("chinese")


def test_place_aliases():
    assert {"us", "usa", "america", "united states"} <= words.place_aliases("u.s.")
    assert words.place_aliases("uk") == words.place_aliases("britain")
    assert "england" not in words.place_aliases("uk")
    assert "soviet union" not in words.place_aliases("russia")
