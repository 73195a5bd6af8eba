"""What `rewrite` writes is a whole name, in a place where a name makes sense."""

import pytest

from corefsieve import resolve

WRITTEN = [
    ("Johnson & Johnson recalled the powder. It apologised.", "Johnson & Johnson apologised."),
    ("Will Turner signed the lease. He left.", "Will Turner left."),
    ("Her Majesty Queen Anne opened it. She left.", "Her Majesty Queen Anne left."),
    ('Henry "Hank" Fonda was an actor. He left.', "Henry Fonda left."),
    ("We met Samuel W. North, Jr., and his wife.", "Samuel W. North, Jr.'s wife."),
    ("Tom Lee was born to the printer Sam Cole, and his wife.", "Sam Cole's wife."),
    ("Mark Price signed the deal. A friend of his called.", "A friend of Mark Price's called."),
    ("For staff – People have chances that they never knew of.", "that people never knew of."),
    ("We compile Listing 7-3 and see why it fails.", "why Listing 7-3 fails."),
    (
        "Ollie's Barbecue is a restaurant. It stands on a highway.",
        "Ollie's Barbecue stands on a highway.",
    ),
    ("Shepherd-Barron built a machine. He sold it.", "Shepherd-Barron sold the machine."),
    ("D. Recipient shall keep its records.", "keep Recipient's records."),
    ("A young Ann Baker sang. She left.", ". Ann Baker left."),
    ("Hiring Managers read forms. We thank them for their work.", "for Hiring Managers' work."),
    ("Charles Philip Arthur Mach was a physicist. Mach taught. He left.", ". Mach left."),
    ("Alice Mary Walker lost her hat. Walker left.", "lost Walker's hat. Walker left."),
    ("He is a pilot. He lives in Leeds.", "He is a pilot. The pilot lives in Leeds."),
    ("Morgan Stanley rose on Monday. She expects more gains.", "She expects more gains."),
    ("The 93-year-old great-grandmother sang. She left.", ". The great-grandmother left."),
    ("Many people say that they care.", "that those people care."),
    ("People who smoke cough, and they know why.", "those people know why."),
    ("If you find any fault, report it.", "report that fault."),
    ("The firm grew. We like some of their tools.", "some of the firm's tools."),
    ("Ann Lee rang. Our bond with her remained close.", "with Ann Lee remained close."),
    ("Ann Lee sang. We met during her school years.", "Ann Lee's school years."),
    (
        "Samsung was sued by Apple. Apple claimed that it had copied a phone.",
        "Samsung had copied a phone.",
    ),
    ("Ann Lee was ill. Eve Cole spoke on her behalf.", "on Ann Lee's behalf."),
    ("Both Scotland and Italy have lost their games.", "lost Scotland and Italy's games."),
    ("Tom Lee and al Qaeda gave answers. They left.", "Tom Lee and al Qaeda left."),
    ("We advised the agencies of the rules and reminded them.", "reminded the agencies."),
    ("Chief of Staff Andrew Card left. He was tired.", ". Andrew Card was tired."),
    ("Many Poles hated the tower, as they feared Stalin.", "as Poles feared Stalin."),
    ("Such Party may assign its rights.", "the Party's rights."),
    ("The people's Council demanded peace on its blog.", "on the Council's blog."),
    ("Smith's room was bare. Smith left. He was tired.", ". Smith was tired."),
    ("Henry (Hank) Fonda was an actor. He left.", "Henry Fonda left."),
    ("Old prospector was rolling over, threshing his arms.", "the old prospector's arms."),
    ("Monazite contains 2.5% thorium, and we extract it.", "extract the thorium."),
    ("urllib.request is a module. It offers an interface.", "urllib.request offers an interface."),
    ("The study of worms is in its fourth decade.", "the study of worms' fourth decade."),
    ("We list rules that bind firms and how they work.", "how those rules work."),
]
LEFT = [
    "Dr. Kirby testified. A party may not appeal unless he objects.",
    "The database is odd. It will always work to use indexes.",
    "Some people will not register their opposition.",
    "Many people lose their keys.",
    "None of the firms paid their tax.",
    "Acme determined that it is in the best interests of the buyer to sell.",
    "Django has a command. It is recommended to call the command daily.",
    "The cost is high. It should be borne in mind that prices vary.",
    "The boom was large. It is common in Canada to use other dates.",
    "The fund wrote about what it felt like to be rich.",
    'Duggan wrote. The dissent accepts "[t]he prerogative".',
    "We keep Wolf v. Colorado in its full vigour.",
    "The French gave their vote away.",
    "A kid who wants a control he could plug one in.",
    "The kids came and they they played.",
    "The Contractor shall keep its, his or her records.",
    "In the poll, 47% said they agreed.",
    "Mr Blair has failed, he claimed.",
    'James Stewart came. The paper announced him as "the best actor".',
    'Tom said, "[M]y whole family was nice." They avoided doctors.',
]


@pytest.mark.parametrize(("text", "ending"), WRITTEN)
def test_the_name_is_whole(text, ending):
    assert resolve(text).rewrite(threshold=0.3).endswith(ending)


@pytest.mark.parametrize("text", LEFT)
def test_the_pronoun_stays(text):
    assert resolve(text).rewrite(threshold=0) == text
