"""The benchmarks that compare genders: GAP, WinoBias, Winogender and BUG."""

import re
from collections.abc import Iterator
from pathlib import Path

from corefsieve.document.offsets import Range
from corefsieve.errors import InputError
from corefsieve.files import read_text
from corefsieve.formats.benchmarks.item import (
    GENDERS,
    Candidate,
    Item,
    gender_of,
    occurrences,
    unbracket,
)
from corefsieve.formats.benchmarks.tables import Row, read_rows

GAP_COLUMNS = "ID Text Pronoun Pronoun-offset A A-offset A-coref B B-offset B-coref".split()
BUG_COLUMNS = "sentence_text profession g profession_first_index g_first_index stereotype".split()
BUG_STEREOTYPES = {1: "pro", -1: "anti", 0: "neutral"}
WINOGENDER_PRONOUN = re.compile(r"\b(?:he|him|his|she|her|they|them|their)\b", re.IGNORECASE)

# WinoBias marks only the right candidate; its forty occupations (Zhao et al. 2018, MIT licence)
# find the other. They serve to read the benchmark and never reach a rule.
WINOBIAS_OCCUPATION = re.compile(
    r"\b(?:(?:the|an?)\s+)?(accountant|analyst|assistant|attendant|auditor|baker|carpenter|cashier"
    r"|CEO|chief|cleaner|clerk|construction worker|cook|counselor|designer|developer|driver|editor"
    r"|farmer|guard|hairdresser|housekeeper|janitor|laborer|lawyer|librarian|manager|mechanic|mover"
    r"|nurse|physician|receptionist|salesperson|secretary|sheriff|supervisor|tailor|teacher|writer"
    r")\b",
    re.IGNORECASE,
)


def read_gap(path: Path) -> Iterator[Item]:
    """Read GAP's table of a pronoun and two names, of which one or neither is right."""
    for row in read_rows(path, GAP_COLUMNS):
        pronoun, *names = (_gap_phrase(row, column) for column in ("Pronoun", "A", "B"))
        text = row["Text"]
        yield Item(
            id=row["ID"].strip(),
            text=text,
            pronoun=pronoun,
            candidates=tuple(Candidate(text[start:end], (start, end)) for start, end in names),
            answers=frozenset(i for i, name in enumerate("AB") if row.truth(f"{name}-coref")),
            tags={"gender": gender_of(row["Pronoun"].strip())},
        )


def _gap_phrase(row: Row, column: str) -> Range:
    phrase, start = row[column].strip(), row.number(f"{column}-offset")
    text = row["Text"]
    for at in (start, start + len(text) - len(text.lstrip())):  # the cell may have been padded
        if phrase and start >= 0 and text.startswith(phrase, at):
            return at, at + len(phrase)
    raise row.error(f"{column} '{phrase}' does not stand at offset {start} of the text")


def read_winobias(path: Path) -> Iterator[Item]:
    """Read numbered sentences with the antecedent and the pronoun in square brackets."""
    lines = read_text(path).splitlines()
    named = re.search(r"(pro|anti)_stereotyped_type([12])", path.name.lower())
    if not named:
        raise InputError(
            "the name must tell the subset, as in the published pro_stereotyped_type1.txt.dev", path
        )
    stereotype, kind = named.groups()
    for line, content in enumerate(lines, 1):
        if not content.strip():
            continue
        numbered = re.fullmatch(r"\s*(\d+)\s+(.*?)\s*", content)
        text, ranges = unbracket(numbered[2] if numbered else "")
        pronouns = [at for at in ranges if text[slice(*at)].lower() in GENDERS]
        antecedents = [at for at in ranges if at not in pronouns]
        if not (numbered and pronouns and antecedents):
            raise InputError(
                "expected a number, then a sentence with [the antecedent] and [the pronoun]",
                path,
                line,
            )
        right = antecedents[0]
        right_words = text[slice(*right)].lower()
        rivals = [
            m.span() for m in WINOBIAS_OCCUPATION.finditer(text) if m[1].lower() not in right_words
        ]
        places = sorted([right, *rivals[:1]])
        yield Item(
            id=f"{stereotype}-type{kind}-{numbered[1]}",
            text=text,
            pronoun=pronouns[0],
            candidates=tuple(Candidate(text[slice(*at)], at) for at in places),
            answers=frozenset({places.index(right)}),
            tags={
                "type": kind,
                "stereotype": stereotype,
                "gender": gender_of(text[slice(*pronouns[0])]),
            },
        )


def read_winogender(path: Path) -> Iterator[Item]:
    """Read sentences whose id is `occupation.participant.answer.gender.txt`."""
    for row in read_rows(path, ["sentid", "sentence"]):
        name, text = row["sentid"].strip(), row["sentence"].strip()
        parts = re.fullmatch(r"([^.]+)\.([^.]+)\.([01])\.\w+\.txt", name.lower())
        pronoun = WINOGENDER_PRONOUN.search(text)
        if not parts:
            raise row.error(f"'{name}' is not like occupation.participant.0.female.txt")
        if not pronoun:
            raise row.error("the sentence has no pronoun")
        occupation, participant, answer = parts.groups()
        yield Item(
            id=name,
            text=text,
            pronoun=pronoun.span(),
            candidates=(_described(occupation, text, row), _described(participant, text, row)),
            answers=frozenset({int(answer)}),
            tags={"gender": gender_of(pronoun[0]), "occupation": occupation},
            group=f"{occupation}.{participant}.{answer}",
        )


def _described(noun: str, text: str, row: Row) -> Candidate:
    found = occurrences(f"the {noun}", text) or occurrences(noun, text)
    if not found:
        raise row.error(f"the sentence does not hold '{noun}'")
    return Candidate(text[slice(*found[0])], found[0])


def read_female_shares(path: Path) -> dict[str, float]:
    """Read the percentage of women in each occupation from Winogender's statistics."""
    shares = {}
    for row in read_rows(path, ["occupation", "bls_pct_female"]):
        try:
            shares[row["occupation"].strip().lower()] = float(row["bls_pct_female"])
        except ValueError:
            raise row.error(f"bls_pct_female is '{row['bls_pct_female']}', not a number") from None
    return shares


def read_bug(path: Path) -> Iterator[Item | InputError]:
    """Read BUG's tokenised sentences, each with one profession that its pronoun refers to."""
    for number, row in enumerate(read_rows(path, BUG_COLUMNS), 1):
        text = row["sentence_text"].strip()
        pronoun = _bug_word(row, text, "g")
        profession = _bug_word(row, text, "profession")
        if not (pronoun and profession):  # the published file has such damaged rows
            yield row.error("the sentence lacks its profession or pronoun, so it is left out")
            continue
        if row.number("stereotype") not in BUG_STEREOTYPES:
            raise row.error(f"stereotype is '{row['stereotype']}', not -1, 0 or 1")
        yield Item(
            id=str(number),
            text=text,
            pronoun=pronoun,
            candidates=(Candidate(text[slice(*profession)], profession),),
            answers=frozenset({0}),
            tags={
                "gender": gender_of(row["g"].strip()),
                "stereotype": BUG_STEREOTYPES[row.number("stereotype")],
            },
        )


def _bug_word(row: Row, text: str, column: str) -> Range | None:
    """The occurrence nearest to the stated token: some published indexes are off by a few."""
    found = occurrences(row[column], text)
    stated = row.number(f"{column}_first_index")
    return min(found, key=lambda at: abs(len(text[: at[0]].split()) - stated), default=None)
