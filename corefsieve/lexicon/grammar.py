"""Closed classes of English words."""

from corefsieve.document.mention import Definiteness


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS: dict[str, Definiteness] = {
    "the": "definite",
    **dict.fromkeys(("this", "that", "these", "those", "such"), "demonstrative"),
    **dict.fromkeys(("a", "an", "some", "another"), "indefinite"),
    **dict.fromkeys(
        ("no", "every", "each", "any", "all", "either", "neither", "what", "which", "whatever"),
        "quantified",
    ),
    "both": "definite",
}
QUANTITIES = _words("many several few more most much less fewer enough various numerous certain")
# Modifiers that pick out another member of the kind.
CONTRASTIVE = _words(
    "other another next last previous different second third fourth fifth sixth seventh eighth "
    "ninth tenth former latter else"
)
# Modifiers that point back without describing.
RESUMPTIVE = _words(
    "same said aforementioned whole entire very above poor dear little own current present"
)
MONTHS = _words(
    "january february march april may june july august september october november december"
)
WEEKDAYS = _words("monday tuesday wednesday thursday friday saturday sunday")
DEICTIC_TIMES = _words("today yesterday tomorrow tonight")
NAME_SUFFIXES = _words("jr sr i ii iii iv v vi vii viii ix xii xiii xiv xv xvi junior senior")
COMPANY_SUFFIXES = _words("inc corp co ltd llc plc gmbh corporation company incorporated limited")
AFTER_COMMA = COMPANY_SUFFIXES | {"jr", "sr"}  # these stay with the name before them
NAME_PARTICLES = _words("de do dos das van von der den da di del della du la le bin ibn al el of")
FILLERS = _words(
    "um uh mm hmm mhm er ah oh yeah okay ok etc etc. huh hunh unhunh hm uhh uhhh umm ahh bye"
)
# Before a hyphen these are no words of their own: co-founder, x-ray.
BOUND_PREFIXES = _words(
    "anti arch bi bio co counter cross cyber de e eco ex extra inter intra macro mega micro mid "
    "mini multi neo non post pre pro pseudo quasi re semi sub super trans tri ultra un vice x"
)
# After a hyphen these follow the head of a word: runner-up, father-in-law.
PARTICLES = _words("at by down in ins of off offs on ons out outs over through up ups")
# Nouns whose "of" gives their name: the city of Kassel is Kassel.
NAMED_WITH_OF = _words(
    "city town village hamlet borough commune municipality parish county province state republic "
    "kingdom island isle month"
)
# The last words of a letter, before the writer's name.
CLOSINGS = _words(
    "sincerely yours regards love best cheers thanks faithfully affectionately truly cordially "
    "respectfully wishes"
)
NUMBER_WORDS = _words(
    "one two three four five six seven eight nine ten hundred thousand million billion"
)
PAIR_NOUNS = _words("couple pair duo")
# Nouns that measure or classify what follows "of": [a lot of people] are people.
MEASURE_NOUNS = _words(
    "lot lots number couple bunch plenty majority rest half dozen dozens hundreds thousands "
    "millions percent % handful minority remainder variety series pair"
)
# Preposition and bare noun that form one fixed adverbial, in which the noun refers to nothing.
FIXED_PHRASES = frozenset(
    tuple(phrase.split("_"))
    for phrase in _words(
        "of_course for_example for_instance in_fact in_order in_addition in_case in_terms in_front "
        "in_general in_particular in_turn in_spite on_top on_behalf in_part at_least at_last "
        "at_first in_return in_favor in_favour in_contrast by_contrast in_place in_mind on_time "
        "at_times in_charge in_response in_light with_respect with_regard in_accordance by_means "
        "in_relation in_comparison in_short on_average in_total by_way at_present in_common"
    )
)

PLACE_PREPOSITIONS = _words(
    "behind beside around near above below beneath under before over upon toward towards within "
    "between round past"
)
