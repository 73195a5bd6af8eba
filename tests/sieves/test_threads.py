import pytest

from corefsieve.syntax.layout import find_passages
from tests.marking import joined, resolver

BYLINES = [
    "{} · comment · 2021-03-04",
    "{} commented on Mar 4, 2021",
    "**{}** commented 3 days ago",
    "{} added a comment - 04/Mar/21 10:15 AM",
    "Posted by {} on 4 March 2021 at 10:15",
    "by {} » Thu Mar 04, 2021 10:15 am",
    "Comment 3 {} 2021-03-04 10:15:02 UTC",
    "u/{} • 3h ago",
    "{} 12 points 3 hours ago | parent | next",
    "#2 {} (Support) — 2021-03-04T10:15:00Z",
    "### @{} | 4.3.2021",
    "{}  10:15 AM",
    "{} says:\nMarch 4, 2021 at 10:15 am",
    "{}\nYesterday at 10:15",
    "{} wrote:",
    "Author: {}",
    "On Mar 4, 2021, {} replied:",
]


def speakers(text):
    return [p.speaker for p in find_passages(text) if p.text.startswith(("I ", "My "))]


@pytest.mark.parametrize("authors", [("dvorak_m", "kip77"), ("Ann Lee", "Omar J. Teague")])
@pytest.mark.parametrize("byline", BYLINES)
def test_each_post_has_its_author(byline, authors):
    order = [*authors, authors[0]]
    text = "\n\n".join(f"{byline.format(author)}\nI cannot print." for author in order)

    assert speakers(text) == order


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[4/3/21, 10:15] Ann: I left.\n[4/3/21, 10:16] Bo: I stayed.", ["Ann", "Bo"]),
        ("I tried. – dvorak Mar 4 at 10:15\nI did too. – kip77 Mar 5 at 9:01", ["dvorak", "kip77"]),
        ("I cannot print.\n\nkip77 replied on 5 March:\nI fixed that.", ["", "kip77"]),
        (
            "dvorak, 2 days ago\nI cannot print.\n\nkip77, 1 day ago\n> I cannot print.\n\nI can.",
            ["dvorak", "dvorak", "kip77"],
        ),
    ],
)
def test_what_is_a_thread(text, expected):
    assert speakers(text) == expected


@pytest.mark.parametrize(
    "headings",
    [
        ("Posted by Ann Lee on 4 March 2021", "Rome"),
        ("London, 4 March 1921", "Paris, 9 March 1921"),
        ("Monday, 4 March", "Tuesday, 5 March"),
        ("Launch, 4 March 2021", "Review, 9 March 2021"),
        ("Tarvik 1.2 - 2021-03-04", "Tarvik 1.3 - 2021-04-01"),
    ],
)
def test_articles_diaries_and_change_logs_have_one_author(headings):
    assert speakers("{}\n\nI came.\n\n{}\n\nI left.".format(*headings)) == ["", ""]


@pytest.mark.parametrize(
    "text",
    [
        '"In Tarvik, a year ago."\n\nI came.\n\n"Go to\nOsk at 11:15."\n\nI left.',
        "kip77, 2 days ago\n\nI came.\n\ndvorak, 1 day ago\n\nI left." + "\n\nIt rained." * 600,
    ],
    ids=["speech", "volume"],
)
def test_a_book_is_no_thread(text):
    assert speakers(text) == ["", ""]


THREAD = (
    "mossy · comment · 2021-03-04\nI cannot print. We use Linux.\n\n"
    "kip77 · comment · 2021-03-05\nI fixed that. We use Windows.\n\n"
    "mossy · comment · 2021-03-06\nMy printer works now."
)


def test_each_authors_i_is_that_author():
    clusters = [[m.text for m in c.mentions] for c in resolver().resolve(THREAD).clusters]

    assert clusters == [["mossy", "I", "mossy", "My"], ["kip77", "I"]]


def test_a_handle_in_a_post_is_its_author():
    assert joined(THREAD.replace("kip77", "[kip77]") + " I thanked [kip77] for the tip.")
