"""Tables and trees as SVG, as LaTeX and as plain text."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from textwrap import wrap

from corefsieve.views.explain.exhibits import Exhibit, Table, Tree
from corefsieve.views.terminal import printable

_LETTER, _LINE, _LEVEL = 8.5, 20, 42  # pixels, for a fixed-width font of 14
_WIDEST_CELL = 44
_LATEX = {
    **{mark: f"\\{mark}" for mark in "&%$#_{}"},
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}",
    "*": "{*}", "²": "$^2$", "³": "$^3$", "·": r"$\cdot$", "…": r"\dots{}",
}  # fmt: skip


def _clean(text: str) -> str:
    return re.sub("[\ufffe\uffff]", "", printable(" ".join(text.split())))


def draw(exhibits: Sequence[Exhibit], format: str) -> str:
    """Return the exhibits as "text", as "latex", or else as SVG."""
    if format == "text":
        return "\n\n".join("\n".join(as_text(exhibit)) for exhibit in exhibits) + "\n"
    return as_latex(exhibits) if format == "latex" else as_svg(exhibits)


def as_text(exhibit: Exhibit) -> list[str]:
    """Return the lines of a table with its columns aligned, or of a tree as an outline."""
    if isinstance(exhibit, Tree):
        lines = [exhibit.title] if exhibit.title else []
        for branch in exhibit.branches:
            label = _clean(branch.label) + (f" <{branch.mark}>" if branch.mark else "")
            if branch.is_word:
                lines[-1] += f" {label}"
            else:
                lines.append("  " * (branch.depth + 1) + label)
        return lines
    cells = [
        [wrap(_clean(cell), _WIDEST_CELL) or [""] for cell in row]
        for row in (exhibit.header, *exhibit.rows)
    ]
    widths = [
        max(len(line) for cell in column for line in cell) for column in zip(*cells, strict=True)
    ]
    lines = [_clean(exhibit.title)] if exhibit.title else []
    for row in cells:
        for depth in range(max(map(len, row))):
            parts = (
                "".join(c[depth : depth + 1]).ljust(w) for c, w in zip(row, widths, strict=True)
            )
            lines.append(("  " + "  ".join(parts)).rstrip())
    return lines


def as_svg(exhibits: Sequence[Exhibit]) -> str:
    """Return one picture with the exhibits one under another."""
    groups, width, height = [], 0.0, 0.0
    for exhibit in exhibits:
        shapes, wide, high = _tree(exhibit) if isinstance(exhibit, Tree) else _table(exhibit)
        groups.append(f'<g transform="translate(8 {height:g})">{"".join(shapes)}</g>')
        width, height = max(width, wide + 16), height + high + _LINE
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" font-family="monospace" font-size="14" role="img">'
        f"<title>{escape(_clean(exhibits[0].title)) if exhibits else ''}</title>"
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(groups)}</svg>\n'
    )


def _text(markup: str, x: float, y: float, style: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" {style}>{markup}</text>'


def _table(table: Table) -> tuple[list[str], float, float]:
    lines = as_text(table)
    styles = ('xml:space="preserve"' + ' font-weight="bold"' * (n < 2) for n in range(len(lines)))
    shapes = [_text(escape(line), 0, _LINE * n, next(styles)) for n, line in enumerate(lines, 1)]
    return shapes, _LETTER * max(map(len, lines)), _LINE * len(lines)


def _tree(tree: Tree) -> tuple[list[str], float, float]:
    branches = tree.branches
    labels = [_clean(branch.label) for branch in branches]
    needs = [
        _LETTER * (len(label) + len(b.mark) + 2) for label, b in zip(labels, branches, strict=True)
    ]
    below = [0.0] * len(branches)
    for place in reversed(range(len(branches))):
        needs[place] = max(needs[place], below[place])
        if place:
            below[branches[place].parent] += needs[place]
    shapes = [_text(escape(tree.title), 0, _LINE, 'font-weight="bold"')]
    free, centres = [0.0] * len(branches), [0.0] * len(branches)
    for place, branch in enumerate(branches):
        left = free[branch.parent] if place else 0
        x, y = left + needs[place] / 2, _LINE + _LEVEL * (branch.depth + 0.8)
        free[place], centres[place] = left + (needs[place] - below[place]) / 2, x
        if place:
            free[branch.parent] += needs[place]
            start = f"{centres[branch.parent]:g} {y - _LEVEL + 5:g}"
            shapes.append(f'<path d="M{start}L{x:g} {y - 14:g}" stroke="#777"/>')
        mark = branch.mark and f'<tspan fill="#b34700" font-weight="bold"> {branch.mark}</tspan>'
        style = 'text-anchor="middle" ' + 'fill="#005a9c" font-style="italic"' * branch.is_word
        shapes.append(_text(escape(labels[place]) + mark, x, y, style))
    deepest = max(branch.depth for branch in branches)
    return shapes, max(needs[0], _LETTER * len(tree.title)), _LINE + _LEVEL * (deepest + 1)


def as_latex(exhibits: Sequence[Exhibit]) -> str:
    """Return a fragment for a document that loads the `forest` package."""
    parts = ["% Trees need \\usepackage{forest}."]
    for exhibit in exhibits:
        if exhibit.title:
            parts.append(f"\n\\paragraph{{{_latex(exhibit.title)}}}\\mbox{{}}\n")
        parts += _forest(exhibit) if isinstance(exhibit, Tree) else _tabular(exhibit)
    return "\n".join(parts) + "\n"


def _latex(text: str) -> str:
    return "".join(_LATEX.get(letter, letter) for letter in _clean(text))


def _forest(tree: Tree) -> Iterator[str]:
    yield "\\begin{forest}"
    for branch, closing in tree.nesting():
        mark = f"\\textsuperscript{{{branch.mark}}}" if branch.mark else ""
        yield f"{' ' * branch.depth}[{{{_latex(branch.label)}{mark}}}{']' * closing}"
    yield "\\end{forest}"


def _tabular(table: Table) -> Iterator[str]:
    columns = zip(table.header, *table.rows, strict=True)
    layout = "".join("p{4cm}" if max(map(len, column)) > 24 else "l" for column in columns)
    yield f"\\begin{{tabular}}{{{layout}}}"
    yield " & ".join(map(_latex, table.header)) + " \\\\ \\hline"
    yield from (" & ".join(map(_latex, row)) + " \\\\" for row in table.rows)
    yield "\\end{tabular}"
