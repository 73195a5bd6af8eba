"""What share of a document's words the Word and PDF readers give back, in order.

python benchmarks/readers.py ../shared/data [--manuals /usr/share] [--show]

Needs pandoc, LibreOffice and diff. Texts of `working/dev` are saved as Word files by pandoc, and
again as Word and PDF files by LibreOffice, in one column and in two. Each PDF manual that Debian
has installed (packages: debian-history debian-policy developers-reference bzip2-doc r-doc-pdf
r-doc-html) is held against the paragraphs of its HTML or EPUB edition, without their footnotes and
tables. The right words are pandoc's reading of the source. A word is a run of letters or digits,
and counts if it is in the longest subsequence that both texts share.
"""

import argparse
import json
import re
import subprocess
import tempfile
import time
import unicodedata
from pathlib import Path
from zipfile import ZipFile

from corefsieve.corpus import Inputs

KINDS = ("calls", "clinical", "contracts", "handbook", "manuals", "news")
MANUALS = {
    "R/doc/manual/R-intro.pdf": "R/doc/manual/R-intro.html",
    "R/doc/manual/R-lang.pdf": "R/doc/manual/R-lang.html",
    "R/doc/manual/R-data.pdf": "R/doc/manual/R-data.html",
    "doc/bzip2/manual.pdf.gz": "doc/bzip2/manual.html",
    "doc/debian-policy/fhs/fhs-3.0.pdf.gz": "doc/debian-policy/fhs/fhs-3.0.html",
    "doc/debian-policy/policy.pdf.gz": "doc/debian-policy/policy.epub",
    "doc/debian-history/docs/project-history.en.pdf": "doc/debian-history/docs/*.en.epub",
    "developers-reference/developers-reference.pdf": "developers-reference/*.epub",
}
_TWO_COLUMNS = b'<w:sectPr><w:cols w:num="2" w:space="400"/></w:sectPr>'
_APART = re.compile("footnote|toc|navigation|header|link-target")
_NOTES = re.compile(
    rb'<aside class="footnote .*?</aside>'
    rb'|<dl class="footnote.*?</dd>\s*</dl>(?!\s*(?:</dd>|<p>[^<]*</p>\s*</dd>))',
    re.DOTALL,
)


def run(*command):
    return subprocess.run(list(map(str, command)), capture_output=True, check=True).stdout


def pieces(node, only_paragraphs, inside=False):
    """Yield the text of pandoc's tree."""
    if isinstance(node, list):
        for child in node:
            yield from pieces(child, only_paragraphs, inside)
    elif isinstance(node, dict):
        kind, content = node.get("t"), node.get("c")
        is_apart = kind in ("Div", "Link", "Span") and _APART.search(" ".join(content[0][1]))
        if kind in ("Image", "Note") or (
            only_paragraphs and (is_apart or kind in ("Table", "Superscript"))
        ):
            return
        if kind in ("Str", "Code", "CodeBlock"):
            if inside or not only_paragraphs:
                yield content if kind == "Str" else content[1]
        else:
            yield from pieces(content, only_paragraphs, inside or kind == "Para")
        if kind not in ("Str", "Code", "Emph", "Strong", "Link", "Span"):
            yield " "


def words_of(text):
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).lower())


def paragraph_words(source, scratch):
    """pandoc forgets that a list is one of footnotes, so those go first."""
    if source.suffix == ".epub":
        with ZipFile(source) as book, ZipFile(source := scratch / "book.epub", "w") as copy:
            for name in book.namelist():
                copy.writestr(name, _NOTES.sub(b"", book.read(name)))
    tree = json.loads(run("pandoc", source, "--to", "json"))
    return words_of("".join(pieces(tree["blocks"], only_paragraphs=True)))


def measure(group, pairs, scratch, show):
    total = lost = seconds = 0
    worst = 100
    for file, right in pairs:
        began = time.process_time()
        (record,) = Inputs([file], warn=lambda message: None)
        seconds += time.process_time() - began
        for name, words in (("right", right), ("read", words_of(record.text))):
            (scratch / name).write_text("\n".join(words) + "\n")
        command = ["diff", "--minimal", scratch / "right", scratch / "read"]
        changes = subprocess.run(command, capture_output=True, text=True).stdout
        missing = len(re.findall("^<", changes, re.MULTILINE))
        total, lost = total + len(right), lost + missing
        worst = min(worst, 100 * (1 - missing / len(right)))
        for change in re.findall(r"^<.*\n(?:[<>-].*\n)*", changes, re.MULTILINE) if show else ():
            print("  ", file.name, re.sub(r"[<>\s]+", " ", change)[:200])
    share = 100 * (1 - lost / total)
    print(f"{group:42}{len(pairs):6}{total:9,}{share:8.2f}{worst:8.2f}{seconds:9.1f}", flush=True)


def saved_files(data, scratch):
    """Yield the name of each way of saving, with its files and their right words."""
    right = {}
    for kind in KINDS:
        texts = sorted((data / "working/dev" / kind).iterdir())[:6]
        source = scratch / f"{kind}.md"
        source.write_text("\n\n".join(text.read_text("utf-8")[:15_000] for text in texts))
        run("pandoc", source, "--from", "commonmark", "--output", source.with_suffix(".docx"))
        tree = json.loads(run("pandoc", source, "--from", "commonmark", "--to", "json"))
        right[kind] = words_of("".join(pieces(tree["blocks"], only_paragraphs=False)))
        with (
            ZipFile(scratch / f"{kind}.docx") as one,
            ZipFile(scratch / f"{kind}-2.docx", "w") as two,
        ):
            for name in one.namelist():
                two.writestr(name, re.sub(rb"<w:sectPr ?/>", _TWO_COLUMNS, one.read(name)))
    office = ["soffice", "--headless", f"-env:UserInstallation={(scratch / 'profile').as_uri()}"]
    for form in ("pdf", "docx:MS Word 2007 XML"):
        run(*office, "--convert-to", form, "--outdir", scratch / "office", *scratch.glob("*.docx"))
    for group, name in (
        ("Word, by pandoc", "{}.docx"),
        ("Word, by LibreOffice", "office/{}.docx"),
        ("PDF, by LibreOffice", "office/{}.pdf"),
        ("PDF in two columns, by LibreOffice", "office/{}-2.pdf"),
    ):
        yield group, [(scratch / name.format(kind), right[kind]) for kind in KINDS]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--manuals", type=Path, default=Path("/usr/share"))
    parser.add_argument("--show", action="store_true", help="print each word that was lost")
    options = parser.parse_args()
    print(f"{'':42}{'files':>6}{'words':>9}{'kept':>8}{'worst':>8}{'seconds':>9}")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for group, pairs in saved_files(options.data, scratch) if options.data else ():
            measure(group, pairs, scratch, options.show)
        manuals = [
            (file, paragraph_words(next(options.manuals.glob(pattern)), scratch))
            for printed, pattern in MANUALS.items()
            if (file := options.manuals / printed).exists()
        ]
        if manuals:
            measure("PDF, Debian's manuals", manuals, scratch, options.show)


if __name__ == "__main__":
    main()
