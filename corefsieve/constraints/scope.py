"""What a pronoun cannot stand for, whatever it agrees with."""

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Token
from corefsieve.lexicon import WordClass
from corefsieve.mentions.clauses import is_finite, verb_above, verbs_above

_NEGATIVE, _UNIVERSAL = WordClass("negative-quantifiers"), WordClass("universal-quantifiers")
_TRANSPARENT = WordClass("words-that-pass-negation-down")
_FAILING = WordClass("verbs-of-not-doing")
_ASKING = WordClass("question-words-of-things")
_ISLANDS = {
    "relcl": "a relative clause",
    "advcl": "an adverbial clause",
    "csubj": "a subject clause",
    "ccomp": "a complement clause",
}


def in_scope(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep a pronoun within the scope of a quantifier, or of a negation over its antecedent.

    Blocks: [No boy] came. [He] was ill.
            The woman who met [every actor] liked [him].
            Ann does not own [a car]. [It] is red.
            [Which boy] does [he] think won?
    Allows: [No boy] said that [he] was ill.
            [Every boy] came. [They] were glad.
            Ann does not own [a car]. [It] would cost too much.
    """
    if not anaphor.family:
        # A re-ranker takes the later of two phrases for the anaphor, whichever is the pronoun.
        is_near = candidate.family and candidate.sentence == anaphor.sentence
        return not (is_near and limit_of_scope(candidate, anaphor, discourse))
    # A noun sets its referent up anew, where a pronoun reaches no further than its source.
    source = discourse.cluster(candidate).first if candidate.family else candidate
    return not limit_of_scope(anaphor, source, discourse)


def limit_of_scope(pronoun: Mention, phrase: Mention, discourse: Discourse) -> str:
    """Say what keeps a phrase from reaching a pronoun, if anything does."""
    tokens = discourse.document.tokens
    word = tokens[phrase.start].lower
    if word in {"a", "an", "any"}:
        return _over_indefinite(pronoun, phrase, tokens) if pronoun.family != "they" else ""
    if word in _ASKING and pronoun.start == phrase.end + 1 and tokens[phrase.end].relation == "aux":
        return "is a wh-phrase, which cannot bind a pronoun that it has moved over (crossover)"
    if word not in _NEGATIVE and (word not in _UNIVERSAL or pronoun.family == "they"):
        return ""
    if phrase.sentence != pronoun.sentence:
        # "Each winner came up. He took his prize" goes on about a typical one.
        return "" if word == "each" else "is a quantifier, whose scope ends with its sentence"
    verb = verb_above(phrase.head)
    if pronoun.start < phrase.start and phrase.role != "subject":
        return "is a quantifier, which cannot bind a pronoun that it would cross over (crossover)"
    is_either = verb and any(child.lower == "or" for child in verb.children)
    is_lacking = phrase.head.relation == "nsubjpass" or phrase.role == "existential"
    if word in _NEGATIVE and (is_either or is_lacking):
        return ""  # If no port is given, it is 80. Either there is no bath, or it is upstairs.
    if verb and verb.relation in _ISLANDS and is_finite(verb):
        if not verb.first <= pronoun.start <= verb.last:
            return (
                f"is a quantifier in {_ISLANDS[verb.relation]}, and its scope ends with that clause"
            )
    if verb and word != "each" and _is_in_next_clause(pronoun, verb):
        return "is a quantifier, whose scope does not reach into a coordinated clause"
    return ""


def _over_indefinite(pronoun: Mention, phrase: Mention, tokens: list[Token]) -> str:
    """An indefinite's referent lasts only as long as the operator above it."""
    verb = phrase.governor
    if verb is None or phrase.role not in {"object", "existential"}:
        return ""
    is_later = phrase.sentence < pronoun.sentence
    if verb.relation == "relcl" and verb.head:
        opener = tokens[verb.head.first].lower
        if is_later and (opener in _UNIVERSAL or opener in _NEGATIVE):
            return f'is an indefinite in the scope of "{opener}", which ends with its sentence'
    # More words may make it a certain one: "did not see a sign that stood there".
    if phrase.end > phrase.head.index + 1 or not (is_later or _is_in_next_clause(pronoun, verb)):
        return ""
    if (above := verb.head) and verb.relation in {"xcomp", "ccomp"}:
        state = above.child("acomp", "attr") or above
        verb = above if verb.relation == "xcomp" or state.lemma in _TRANSPARENT else verb
    subject = verb.child("nsubj")
    is_negated = verb.child("neg") or (verb is not phrase.governor and verb.lemma in _FAILING)
    if is_negated or (subject and tokens[subject.first].lower in _NEGATIVE):
        own = verb_above(pronoun.head)
        is_supposed = own and any(child.tag == "MD" for child in own.children)
        is_asked = tokens[verb.last].text == "?" or tokens[verb.first].lower == "either"
        if verb.relation in {"ROOT", "conj"} and not (is_supposed or is_asked):
            return "is an indefinite under negation, which sets up no referent outside that scope"
    return ""


def _is_in_next_clause(pronoun: Mention, verb: Token) -> bool:
    return any(
        own.relation == "conj" and own.head is verb and own.child("nsubj", "nsubjpass")
        for own in verbs_above(pronoun.head)
    )


CONSTRAINTS = (in_scope,)
