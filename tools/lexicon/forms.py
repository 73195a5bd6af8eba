"""The tables of word forms: lemmas, irregular inflections and letter case."""

import re
from collections import defaultdict

from corefsieve.lexicon import inflection
from corefsieve.lexicon.tables import groups, labels
from tools.lexicon.corpora import Counts
from tools.lexicon.wordnet import Table, WordNet

POPULAR_NAME = 20_000
"""Births from which a name outweighs a seldom used word of the same spelling (john, peter)."""


def _regular_forms(word: str, pos: str) -> list[str]:
    """Spell a lemma's regular inflections."""
    before_s = re.sub("(?<=[^aeiou])y$", "ie", re.sub("(s|x|z|ch|sh)$", r"\1e", word))
    if pos == "n":
        return [before_s + "s"]
    stem = word.removesuffix("e")
    return [before_s + "s", stem + "ed", stem + "ing"]


def _listed_words() -> set[str]:
    closed = {*labels("function-words"), *labels("noun-types"), *labels("noun-classes")}
    return closed | set(labels("verb-classes")) | set(labels("verb-forms"))


def common_words(wordnet: WordNet) -> set[str]:
    """Collect the words that are written in lower case, with their inflections."""
    common = _listed_words()
    for pos, entries in wordnet.senses.items():
        for word, senses in entries.items():
            if " " not in word and not all(sense.capitalised for sense in senses):
                common.add(word)
                # Inflections of rare words would swallow names: james, jones, adams.
                if pos in "nv" and any(s.tagged and not s.capitalised for s in senses):
                    common.update(_regular_forms(word, pos))
    for name in ("noun", "verb", "adj"):
        common |= {form for form, lemmas in wordnet.exceptions(name).items() if lemmas[0] in common}
    return common


def _is_mostly_capitalised(wordnet: WordNet, word: str, births: Counts) -> bool:
    """Weigh a word that is written both ways: china and john are names, bill and may are not."""
    senses = [sense for entries in wordnet.senses.values() for sense in entries.get(word, ())]
    lower = sum(sense.tagged for sense in senses if not sense.capitalised)
    upper = sum(sense.tagged for sense in senses if sense.capitalised)
    popularity = sum(births.get(word, ())) // POPULAR_NAME
    return bool(senses) and upper + min(popularity, 6) > lower


def words(
    wordnet: WordNet, common: set[str], births: Counts, pronouns: Counts, proper_names: Table
) -> Table:
    """Flag each word as a (n)oun, (v)erb or (a)djective lemma, and as (c)ommon or (p)roper."""
    flags: dict[str, set[str]] = defaultdict(set)
    for pos, entries in wordnet.senses.items():
        for word in entries:
            if " " not in word:
                flags[word].update(pos.strip("r"))
    for word in labels("noun-types"):
        flags[word].add("n")
    for word in labels("verb-classes"):
        flags[word].add("v")
    irregular = [form for name in ("noun", "verb", "adj") for form in wordnet.exceptions(name)]
    surnames = [
        key[2:]
        for key, counts in pronouns.items()
        if key.startswith("! ") and key[2:].isalpha() and sum(counts[:2]) > 0.7 * sum(counts)
    ]
    popular = [name for name, counts in births.items() if sum(counts) >= POPULAR_NAME]
    names = [name for name in proper_names if " " not in name]
    table = {}
    for word in {*flags, *_listed_words(), *irregular, *surnames, *popular, *names}:
        if word in labels("letter-case"):
            case = {"common": "c", "proper": "p", "both": "cp"}[labels("letter-case")[word]]
        elif word not in common:
            case = "p"
        elif word not in labels("function-words") and _is_mostly_capitalised(wordnet, word, births):
            case = "cp"
        else:
            case = "c"
        table[word] = ("".join(sorted(flags[word])) + case,)
    return table


def noun_forms(wordnet: WordNet) -> Table:
    """List the nouns whose lemma the suffix rules would miss."""
    known = wordnet.senses["n"]
    lemmas = {}
    for word in wordnet.common_nouns:
        # Where two nouns could have this plural (bases, lenses), the more frequent wins.
        for form in _regular_forms(word, "n"):
            stems = [stem for stem in inflection.noun_stems(form) if stem in known]
            best = max(stems, key=lambda stem: _noun_weight(wordnet, stem), default=None)
            if best and best != stems[0]:
                lemmas[form] = best
    for form, bases in wordnet.exceptions("noun").items():
        regular = [stem for stem in inflection.noun_stems(form) if stem in known]
        best = max(bases + regular, key=lambda base: _noun_weight(wordnet, base))
        if wordnet.tagged(form, "n") <= wordnet.tagged(best, "n"):
            lemmas[form] = best
    for word, senses in known.items():
        stems = [stem for stem in inflection.noun_stems(word) if stem in known]
        if stems and " " not in word and word not in lemmas:
            is_name = all(sense.synset.instance_hypernyms() for sense in senses)
            is_rare = _noun_weight(wordnet, stems[0]) < 2
            if word.endswith(("us", "is", "ics")) or (is_name and is_rare):
                lemmas[word] = word
    lemmas |= labels("noun-forms")
    lemmas |= {word: word for word in groups("noun-forms")["="]}
    return {form: (lemma,) for form, lemma in lemmas.items()}


def _noun_weight(wordnet: WordNet, word: str) -> int:
    senses = wordnet.common_nouns.get(word, [])
    return sum(sense.tagged for sense in senses) + any(not sense.capitalised for sense in senses)


def verb_forms(wordnet: WordNet) -> Table:
    """List the verb forms whose lemma the suffix rules would miss."""
    known = wordnet.senses["v"]
    lemmas = {}
    for word in known:
        # A stem like "hop" would have doubled its consonant, so "hoping" stays with "hope".
        doubles = re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", word)
        is_rival = wordnet.tagged(word, "v") > wordnet.tagged(word + "e", "v")
        if word + "e" in known and is_rival and not doubles:
            lemmas |= dict.fromkeys(_regular_forms(word, "v"), word)
    for form, bases in wordnet.exceptions("verb").items():
        lemmas[form] = max([*bases, form], key=lambda base: wordnet.tagged(base, "v"))
    return {form: (lemma,) for form, lemma in (lemmas | labels("verb-forms")).items()}
