"""Names and descriptions that look alike, and are or are not one entity's."""

import pytest

from tests.marking import joined

APART = [
    "[Windows 10] still runs on the till. [Windows 11] runs in the office.",
    "We use [the Total Turing Test]. [The Turing Test] is too narrow.",
    "[Node 18] is fine but [Node 20] crashes.",
    "[Harlow Capital] led the round. [Capital on Call] lent the rest.",
    "[The Duke of Kent] spoke. [The Duke of York] left.",
    "[The California Supreme Court] ruled. [California] appealed.",
    "[Charles I] died in 1649. [Charles II] ruled later.",
    "[Nastassja Aglaia Kinski] acts. [Klaus Kinski] acted.",
    "[Google Drive] keeps the files. [Google] grew.",
    "[Anna Kovacs] met Anna Reyes. [Anna] was late.",
    "Anna Kovacs met [Anna Reyes]. [Anna] was late.",
    "[Tom Reed] and Ann Reed sued. [Reed] was hurt.",
    "[Simon Achebe] owns the firm. Simon Varga is a client. [Simon] asked Achebe for a refund.",
    "Lena rode in [a red taxi]. [The other vehicle] was a bus.",
    "[A red car] stopped. The car was old. [The blue car] did not stop.",
    "[The northbound train] braked. [The southbound train] did not.",
    "The licensed driving instructor and [learner driver] were unhurt. [The instructor] braked.",
    "[Lucy Hale] hailed a taxi. [The driver] was rude.",
    "[Tom Baker] went to hospital. He waited. [The doctor] was late.",
    "Ann Lee sued a shop. [The plaintiff] won. [The judge] agreed.",
    "[President Alan Ford] resigned on Monday. [The vice president] took over.",
    "[The deputy mayor] came late. [The mayor] had left.",
    "[Elizabeth Warren] spoke on Monday. [Beth], an aide, took notes.",
    "[Hefin David] asked about the accounts of [Trinity Saint David].",
    "We ship [Debian Edu] for schools. We ship [Debian Jr.] for children.",
    "[Karl Voss] flew the ship. He missed [Karl Jr.] badly.",
    "[Duke Charles] built a fort in 979. [Charles V] came in 1516.",
    "[Colonel Robert Shaw] fell in 1863. [Robert Shaw II] married in 1897.",
    "[Waldorf Astor] owned a paper. [Viscountess Astor] sat in Parliament.",
    "[The Road Safety Committee] met. We filled in the [Road Safety] form.",
]
JOINED = [
    "[The Harlow Arts Centre] opened in May. [The Harlow Arts Center] has a cafe.",
    "[Vice President Ann Lee] spoke. [The vice president] then left.",
    "[Charles V] came in 1516. [King Charles] stayed a year.",
    "[Paula Wynn] spoke on Monday. [Wynn], a Democrat, took no questions.",
    '[William "Skip" Hale] flew the plane. [Skip] was tired.',
    'Claimant [Robert J. "Bobby" Vance] appeals. [Mr. Vance] asks for costs.',
    "Ida founded [Pellam Heating Supply, Inc.] in 1970. Her son joined [Pellam Heating] in 1990.",
    "[The Office of Fair Trading] (OFT) closed. [The OFT] had staff.",
    "Simon Achebe owns the firm. [Simon Varga] is a client. [Simon] asked Achebe for a refund.",
    "[Tom Reed] and Ann Reed sued. [Mr. Reed] was hurt.",
    "[Ann Lee] won. Lee thanked her brother, Bo Lee. [Lee] then left.",
    "A taxi hit [another car]. [The other car] was parked.",
    "The licensed driving instructor and [learner driver] were unhurt. [The driver] said nothing.",
    "[Lena Varga] released an album. [The Swedish singer] will tour.",
]


@pytest.mark.parametrize("marked", APART)
def test_kept_apart(marked):
    assert not joined(marked)


@pytest.mark.parametrize("marked", JOINED)
def test_joined(marked):
    assert joined(marked)
