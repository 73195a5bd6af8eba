"""Why each link of a text was made or refused."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import islice

from corefsieve.discourse.state import Discourse, earlier
from corefsieve.document.mention import Mention
from corefsieve.document.offsets import Range, best_overlap, character_range, token_range
from corefsieve.document.resolution import Decision, Link, Resolution
from corefsieve.errors import InputError
from corefsieve.metrics.sums import HEADER, arithmetic
from corefsieve.schemes import Scheme
from corefsieve.schemes.factors import gloss
from corefsieve.sieves.driver import Pass
from corefsieve.sieves.pronouns.hobbs_trees import tree_of
from corefsieve.views.explain import drawing
from corefsieve.views.explain.binding import binding_exhibits
from corefsieve.views.explain.exhibits import Exhibit, Table, Tree, without_repeated_models
from corefsieve.views.explain.pairs import Reasons
from corefsieve.views.explain.records import Record, decision_record, first_line, mention_record
from corefsieve.views.explain.workings import LONGEST_DRAWN, draw, exhibits_of, words_of
from corefsieve.views.naming import cluster_name
from corefsieve.web import pages

VERSION = 2
# In a longer text, the whole-text views keep only the first few candidates of each choice.
DETAILED_WORDS = 5000
_TOO_LONG = f"the text has over {DETAILED_WORDS:,} words; name one mention to draw"
# The page holds an answer for about so many pairs, and weighs untried ones among so many mentions.
_MOST_PAIRS, _MOST_WEIGHED = 10_000, 80
# A phrase of the text, "she#2" for its second use, or a range of characters.
Selector = str | Range


class Explanation:
    """The trace of one text, to be read whole or one mention at a time."""

    def __init__(
        self,
        resolution: Resolution,
        discourse: Discourse,
        passes: Sequence[Pass],
        gold: Sequence[Sequence[Range]] | None = None,
    ) -> None:
        self._resolution, self._discourse, self._gold = resolution, discourse, gold
        self._rules = {each.sieve.name: first_line(each.sieve) for each in passes}
        self._reasons = Reasons(resolution, discourse, passes)
        self._constraints, self._decisions = self._reasons.constraints, self._reasons.decisions
        self._present = set(resolution.mentions)
        self._overruled: dict[Mention, list[Link]] = {}
        for link in resolution.overruled:
            self._overruled.setdefault(link.anaphor, []).append(link)

    def why_not(self, mention: Selector, other: Selector) -> list[str]:
        """Say what kept two mentions apart, or which links join them."""
        if empty := list(filter(None, map(self._why_empty, (mention, other)))):
            return empty
        return self._reasons.between(self._find(mention), self._find(other))

    def to_text(self, mention: Selector | None = None) -> str:
        """Return the terminal view: of one mention in full, or of every choice in brief."""
        exhibits = self._all_exhibits(mention, whole=mention is not None)
        return drawing.draw(exhibits, "text") if exhibits else "No mention had a candidate.\n"

    def to_svg(self, mention: Selector | None = None) -> str:
        """Return the tables and trees as one picture."""
        return drawing.as_svg(self._all_exhibits(mention))

    def to_latex(self, mention: Selector | None = None) -> str:
        """Return the tables and trees as a LaTeX fragment."""
        return drawing.as_latex(self._all_exhibits(mention))

    def trees(self, mention: Selector | None = None) -> list[Tree]:
        """Return the trees that explain a mention, or else the plain tree of each sentence."""
        document = self._resolution.document
        trees = [e for e in self._all_exhibits(mention) if isinstance(e, Tree)] if mention else []
        if not mention and len(document.tokens) > DETAILED_WORDS:
            raise InputError(_TOO_LONG)
        numbers = [self._find(mention).sentence] if mention else range(len(document.sentences))
        for number in () if trees else numbers:
            title = f"Sentence {number + 1}" if len(numbers) > 1 else ""
            plain = tree_of(number, self._discourse).plain
            trees += draw(title, number, plain, {}, self._resolution)
        if not trees:
            raise InputError(f"there is no sentence of at most {LONGEST_DRAWN} words to draw")
        return trees

    def to_html(self) -> str:
        """Return one self-contained page."""
        return pages.render("explanation.html", self.to_dict())

    def to_dict(self, mention: Selector | None = None) -> Record:
        """Return the JSON form. With a mention, only that one has its decisions."""
        resolution, document = self._resolution, self._resolution.document
        only = None if mention is None or self._why_empty(mention) else self._find(mention)
        brief = only is None and len(document.tokens) > DETAILED_WORDS
        mentions = [self._mention_record(each) for each in resolution.mentions]
        reasons: dict[str, int] = {}
        for each, record in zip(resolution.mentions, mentions, strict=True):
            decisions = self._decisions.get(each, []) if only in (None, each) else []
            record["decisions"] = [self._record(decision, brief) for decision in decisions]
            if brief and not decisions:
                record["attributes"] = record["attributes"][:1]
            if unreported := self._reasons.unreported(each):
                record["unreported"] = unreported
            if not brief and only in (None, each):
                record["apart"] = [
                    [reasons.setdefault(line, len(reasons)) for line in lines]
                    for lines in self._apart(each)
                ]
        tables = {d.table for d in resolution.trace or () if d.table}
        return {
            "version": VERSION,
            "id": document.id,
            "text": document.text,
            "brief": brief,
            "sieves": self._rules,
            "constraints": {name: first_line(holds) for name, holds in self._constraints.items()},
            "mentions": mentions,
            "glosses": {table: glosses(table, self._discourse.scheme) for table in sorted(tables)},
            "reasons": list(reasons),
            "sentences": [
                [*character_range(document, s.start, s.end), s.paragraph]
                for s in document.sentences
            ],
            "expletives": [
                {"start": it.start, "end": it.end, **test._asdict()}
                for it, test in resolution.expletives.items()
                if it not in self._discourse.phrases
            ],
            "links": self._link_records(resolution.links),
            "overruled": self._link_records(resolution.overruled),
            "clusters": [
                {"name": cluster_name(cluster, document), "mentions": [m.index for m in cluster]}
                for cluster in resolution.clusters
            ],
            "gold": self._gold and [[list(span) for span in cluster] for cluster in self._gold],
            "scores": None if self._gold is None else _plain(self._scores()),
        }

    def __str__(self) -> str:
        return self.to_text()

    def _repr_html_(self) -> str:
        return (
            f'<iframe sandbox="allow-scripts" srcdoc="{escape(self.to_html())}" '
            'title="Explanation" style="width:100%;height:36em;border:0"></iframe>'
        )

    def _apart(self, mention: Mention) -> Iterator[list[str]]:
        """Yield what keeps a mention from each of those before it, the nearest first."""
        mentions, cluster = self._resolution.mentions, self._discourse.cluster
        for other in earlier(mentions, mention, max(_MOST_PAIRS // len(mentions), 10)):
            is_apart = cluster(other) is not cluster(mention)
            scored = len(mentions) <= _MOST_WEIGHED
            yield self._reasons.between(mention, other, scored) if is_apart else []

    def _why_empty(self, selector: Selector) -> str:
        """Say why a word refers to nothing, if it is an empty "it" or "there"."""
        document = self._resolution.document
        span = _located(selector, document.text) if isinstance(selector, str) else selector
        for word in document.tokens[slice(*token_range(document, *span))][:1]:
            if word.end < span[1] or word in self._discourse.phrases:
                break
            opening = f'"{word.text}" refers to nothing: it only fills a place in its clause'
            if found := self._resolution.expletives.get(word):
                if not found.is_empty:
                    opening = f'"{word.text}" points at the situation, and not at a phrase'
                return (
                    f'{opening}. It fits the pattern named "{found.test}", as in: {found.example}'
                )
            if word.relation == "expl":
                return f"{opening} (existential)."
        return ""

    def _link_records(self, links: Sequence[Link]) -> list[Record]:
        return [
            {"anaphor": k.anaphor.index, "antecedent": k.antecedent.index, "sieve": k.sieve}
            for k in links
            if {k.anaphor, k.antecedent} <= self._present
        ]

    def _mention_record(self, mention: Mention) -> Record:
        """Add to its attributes the choices that were made about the span itself."""
        record, resolution = mention_record(mention, self._discourse), self._resolution
        rows = [["proposed as", mention.why, "mentions"], ["ends", mention.edge, "span edges"]]
        if why := resolution.left_out.get(mention):
            rows.append(["reported", f"no: {why}", "the scheme"])
        for decision in self._decisions.get(mention, ()):
            if decision.made in resolution.tentative:
                rows.append(["tentative", "its link is reported only on request", decision.sieve])
        for link in self._overruled.get(mention, ()):
            undone = f'the link to "{words_of(link.antecedent, resolution)}"'
            rows.append(["overruled by the re-ranker", undone, link.sieve])
        record["attributes"] += [row for row in rows if row[1]]
        return record

    def _find(self, selector: Selector) -> Mention:
        document = self._resolution.document
        mentions = sorted(self._resolution.mentions, key=lambda mention: mention.anchor.index)
        span = _located(selector, document.text) if isinstance(selector, str) else selector
        start, end = token_range(document, *span)
        # "Dr. Patel" asks for the person, however long that mention is, and not for "Dr.".
        found = best_overlap([m for m in mentions if m.form != "title" or m.end >= end], start, end)
        if found is None:
            words = document.text[slice(*span)][:80]
            raise InputError(self._why_empty(span) or f"'{words}' holds the head of no mention")
        return found

    def _all_exhibits(self, mention: Selector | None, whole: bool = True) -> list[Exhibit]:
        if mention is not None:
            if empty := self._why_empty(mention):
                return [Table("No mention", ("Why",), [[empty]])]
            return list(self._exhibits(self._find(mention), whole))
        if whole and len(self._resolution.document.tokens) > DETAILED_WORDS:
            raise InputError(_TOO_LONG)
        shown = sorted(self._decisions, key=lambda each: each.index)
        every = (exhibit for each in shown for exhibit in self._exhibits(each, whole))
        exhibits = list(without_repeated_models(every))
        return exhibits + ([] if self._gold is None else [self._scores()])

    def _workings(self, decision: Decision) -> list[Exhibit]:
        resolution = self._resolution
        own = exhibits_of(decision, resolution)
        is_last = decision is self._decisions[decision.anaphor][-1]
        return own + list(
            binding_exhibits(decision, resolution, self._discourse) if is_last else ()
        )

    def _record(self, decision: Decision, brief: bool) -> Record:
        exhibits = [] if brief else [_plain(exhibit) for exhibit in self._workings(decision)]
        record = decision_record(decision, self._discourse, brief)
        offered = {mention.index: mention for mention, _ in decision.proposed}
        for candidate in record["candidates"]:
            if candidate["mention"] in offered:
                candidate["says"] = self._reasons.recorded(decision, offered[candidate["mention"]])
        return record | {"exhibits": exhibits}

    def _exhibits(self, mention: Mention, whole: bool) -> Iterator[Exhibit]:
        """Yield a mention's attributes, then each sieve's candidates and workings."""
        record = self._mention_record(mention)
        name = f'"{self._words(mention.index)}" ({record["start"]}:{record["end"]})'
        decisions = self._decisions.get(mention, [])
        if whole:
            ending = "" if decisions else ", for which no sieve had a candidate"
            yield Table(name + ending, ("Attribute", "Value", "From"), record["attributes"])
        else:
            decisions = [decision for decision in decisions if decision.made] or decisions[:1]
        for decision in decisions:
            record = decision_record(decision, self._discourse)
            outcome = "no link"
            if record["kind"]:
                found = " + ".join(f'"{self._words(index)}"' for index in record["antecedents"])
                outcome = f"{found} ({record['kind']}, confidence {record['confidence']:.2f})"
            rows = [self._row(candidate, whole) for candidate in record["candidates"]]
            header = "Candidate", "Verdict", "Score", "Why"
            if decision.made in self._overruled.get(mention, ()):
                outcome += ", overruled by the re-ranker"
            if decision.made in self._resolution.tentative:
                outcome += ", tentative"
            yield Table(f"{name}, {decision.sieve}: {outcome}", header, rows)
            if whole:
                used = {name for each in record["candidates"] for name in each.get("factors", ())}
                known = glosses(decision.table, self._discourse.scheme)
                if meanings := [[name, known[name]] for name in sorted(used) if known.get(name)]:
                    yield Table("What the factors mean", ("Factor", "Meaning"), meanings)
            if whole or len(self._resolution.document.tokens) <= DETAILED_WORDS:
                yield from (
                    self._workings(decision) if whole else exhibits_of(decision, self._resolution)
                )

    def _row(self, candidate: Record, whole: bool) -> list[str]:
        index, constraint = candidate["mention"], candidate.get("constraint")
        score = f"{candidate['score']:g}" if "score" in candidate else ""
        factors = islice(candidate.get("factors", {}).items(), None if whole else 2)
        why = ", ".join(f"{name} {points:+g}" for name, points in factors)
        if "probability" in candidate:
            score, why = f"{candidate['probability']:.1%}", "the model's probability"
        elif "hook_score" in candidate:
            score += f" (re-ranker {candidate['hook_score']:.2f})"
        if constraint:
            why = constraint + (f": {first_line(self._constraints[constraint])}" if whole else "")
        return [
            "(nothing)" if index is None else self._words(index),
            candidate["verdict"],
            score,
            why,
        ]

    def _words(self, index: int) -> str:
        return words_of(index, self._resolution)

    def _scores(self) -> Table:
        document = self._resolution.document
        found = [
            [character_range(document, mention.start, mention.end) for mention in cluster]
            for cluster in self._resolution.clusters
        ]
        singletons = self._discourse.scheme.singletons
        rows = arithmetic(self._gold or (), found, singletons=singletons)
        return Table("Against the gold clusters", HEADER, rows)


def glosses(table: str, scheme: Scheme) -> dict[str, str]:
    weighed = {factor: gloss(table, factor) for factor in scheme.weights.get(table, {})}
    return {"threshold": "The scheme's setting for how readily this sieve links", **weighed}


def _plain(exhibit: Exhibit) -> Record:
    if isinstance(exhibit, Tree):
        return {"title": exhibit.title, "svg": drawing.as_svg([exhibit])}
    return {"title": exhibit.title, "header": list(exhibit.header), "rows": exhibit.rows}


def _located(selector: str, text: str) -> Range:
    if offsets := re.fullmatch(r" *(\d{1,9}):(\d{1,9}) *", selector):
        return int(offsets[1]), int(offsets[2])
    numbered = re.fullmatch(r"(.+)#([1-9]\d{0,8})", selector)
    words, use = (numbered[1], int(numbered[2])) if numbered else (selector, 1)
    pattern = r"(?<!\w)" + r"\s+".join(map(re.escape, words.split())) + r"(?!\w)"
    for flags in (re.NOFLAG, re.IGNORECASE) if words.strip() else ():
        if found := next(islice(re.finditer(pattern, text, flags), use - 1, None), None):
            return found.span()
    raise InputError(f"the text does not have '{words}'" + (f" {use} times" if use > 1 else ""))
