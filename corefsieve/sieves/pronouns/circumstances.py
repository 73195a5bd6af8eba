"""What holds of a pronoun whichever entity it stands for. It makes other evidence count more."""

from collections.abc import Iterator

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Token
from corefsieve.lexicon import WordClass, noun, verbs
from corefsieve.mentions.clauses import is_finite

_OF_USE = WordClass("verbs-of-use")
_CLAUSES = {
    "ROOT": "main", "advcl": "adverbial", "ccomp": "reported", "relcl": "relative",
    "conj": "conjoined",
}  # fmt: skip


def circumstances(pronoun: Mention, clause: Token | None, discourse: Discourse) -> Iterator[str]:
    """Name them: "when:possessor" and "when:owns-people" for "[its] officers"."""
    role, host = pronoun.role, pronoun.governor
    yield f"when:{role if role in {'subject', 'possessor'} else 'object'}"
    voice = discourse.speech.voices[pronoun.index]
    if voice.speaker or voice.quotation:
        yield "when:spoken"
    if clause:
        if not is_finite(clause):
            yield "when:tenseless"
        elif clause.relation in _CLAUSES:
            yield f"when:{_CLAUSES[clause.relation]}"
    if host is None:
        return
    if role == "subject" and (host.lemma == "be" or pronoun.head.relation == "nsubjpass"):
        yield "when:described"
    if role == "possessor":
        entry = noun(host.lemma)
        if entry and (entry.personhood > 0.6 or entry.collective):
            yield "when:owns-people"
        elif verbs.derived_verbs(host.lemma):
            yield "when:owns-action"
        if host.relation == "pobj":
            yield "when:after-preposition"
        elif host.relation in {"nsubj", "nsubjpass"}:
            yield "when:owns-subject"


def may_be_empty(pronoun: Mention, discourse: Discourse) -> bool:
    """Accepts: [It] helps to ask; [It] works to cut waste. Refuses: [It] plans to cut waste."""
    verb = pronoun.governor
    if pronoun.key != "it" or pronoun.role != "subject" or not verb or verb.lemma not in _OF_USE:
        return False
    return any(
        word.lower == "to" for word in discourse.document.tokens[verb.index + 1 : verb.index + 2]
    )


def subject_of_rule(pronoun: Mention, discourse: Discourse) -> Mention | None:
    """Accepts: [A party] may not appeal unless he objects. Refuses: [A letter] may reach him."""
    if pronoun.family not in {"he", "she"}:
        return None
    verb = discourse.document.sentences[pronoun.sentence].root
    subject = discourse.phrases.get(verb.child("nsubj", "nsubjpass") or verb)
    if not subject or subject.end > pronoun.start or all(w.tag != "MD" for w in verb.children):
        return None
    entry = noun(subject.head.lemma)
    is_anyone = subject.definiteness in {"indefinite", "quantified"}
    return subject if is_anyone and entry and "person" in entry.types else None
