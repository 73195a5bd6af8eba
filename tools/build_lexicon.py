"""Build the tables under corefsieve/lexicon/data from WordNet, the corpora and the written lists.

Run from the repository's root: python -m tools.build_lexicon
"""

import argparse
import gzip
import sys
from pathlib import Path

from corefsieve.lexicon.tables import DATA, HEADER, groups, labels
from tools.lexicon import corpora, forms, names, nouns, relations, verbs
from tools.lexicon.wordnet import Table, WordNet, open_wordnet


def build(wordnet: WordNet, data: Path) -> dict[str, Table]:
    """Compute every table."""
    for name in [*labels("synsets"), *groups("descriptions")]:
        wordnet.synset(name)  # A misspelt anchor would otherwise be ignored in silence.
    births = corpora.births(data)
    pronouns = corpora.pronoun_counts(data)
    common = forms.common_words(wordnet)
    given_names = names.given_names(births, pronouns, common)
    proper_names = names.proper_names(wordnet)
    gum_types = corpora.gum_head_types(corpora.shippable_gum(data))
    return {
        "words": forms.words(wordnet, common, births, pronouns, proper_names),
        "noun-forms": forms.noun_forms(wordnet),
        "verb-forms": forms.verb_forms(wordnet),
        "given-names": given_names,
        "name-counts": names.name_counts(pronouns),
        "proper-names": proper_names,
        "demonyms": names.demonyms(wordnet, proper_names),
        "nouns": nouns.nouns(wordnet, pronouns, gum_types, corpora.litbank_head_types(data)),
        "noun-relations": relations.noun_relations(wordnet, pronouns),
        "antonyms": relations.antonyms(wordnet),
        "nominalisations": verbs.nominalisations(wordnet),
        "verbs": verbs.verbs(wordnet),
    }


def serialise(table: Table) -> bytes:
    """Write rows in the order of their keys' bytes, which the look-up relies on."""
    rows = ("\t".join((key, *table[key])) + "\n" for key in sorted(table, key=str.encode))
    return HEADER + "".join(rows).encode()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"), help="the corpora")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--check", action="store_true", help="write nothing; fail if out of date")
    options = parser.parse_args()
    for needed in (options.data / "names", options.wordnet / "index.sense"):
        if not needed.exists():
            parser.error(f"{needed} is missing; see CONTRIBUTING.md")
    with open_wordnet(options.wordnet) as wordnet:
        tables = build(wordnet, options.data)
    stale = False
    for name, table in tables.items():
        path, rows = DATA / f"{name}.tsv.gz", serialise(table)
        # Compare the rows, since compressed bytes differ between versions of zlib.
        changed = not path.exists() or gzip.decompress(path.read_bytes()) != rows
        if changed and not options.check:
            path.write_bytes(gzip.compress(rows, mtime=0))
        stale |= changed
        print(f"{name:16}{len(table):8} rows{'  changed' if changed else ''}")
    return int(stale and options.check)


if __name__ == "__main__":
    sys.exit(main())
