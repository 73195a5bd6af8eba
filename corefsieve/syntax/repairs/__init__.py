"""The one stage at which parses are put right, before any rule reads them.

Each repair is a function that changes its argument in place, and they run in the order given
here. Its docstring has a sentence that it mends and one that it leaves.
"""

from corefsieve.syntax.repairs import (
    attachments,
    clauses,
    definitions,
    lone_names,
    split_words,
    whole_names,
    word_classes,
)

# These see the columns of one piece, and may move words in the tree.
TREE_REPAIRS = (
    split_words.hyphenated_word,
    split_words.hyphenated_given_name,
    split_words.quoted_nickname,
    split_words.first_of_series,
    split_words.authors,
    split_words.paired_pronouns,
    whole_names.titles_with_one_surname,
    whole_names.suffix_taken_for_head,
    word_classes.name_taken_for_modal,
    attachments.subject_taken_for_modifier,
    clauses.recipient_taken_for_owner,
    clauses.main_verb_taken_into_subject,
    clauses.fronted_object,
    clauses.reciprocal_taken_for_number,
    clauses.topic_taken_from_picture,
    clauses.message_taken_for_relative,
    definitions.defined_term,
    word_classes.nickname_taken_for_adjective,
    word_classes.age_taken_for_modifier,
)
# These see the whole document, and change only tags.
TAG_REPAIRS = (
    lone_names.name_taken_for_noun,
    lone_names.capitals_taken_for_nouns,
    lone_names.given_name_taken_for_word,
    lone_names.known_person_taken_for_word,
    lone_names.role_taken_for_name,
    lone_names.acronym_taken_for_question_word,
)
