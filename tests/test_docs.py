"""The manual's links lead somewhere, its examples print what it says, and its site builds."""

import re
import subprocess
import sys

import pytest

import corefsieve
from corefsieve.constraints.registry import CONSTRAINTS
from tools.doc_examples import PAGES, ROOT, refreshed

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def anchors(text):
    titles = re.findall(r"^#+ (.*)$", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


@each_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        path = page.parent / target if target else page

        assert path.exists(), target
        assert not anchor or anchor in anchors(path.read_text("utf-8")), f"{target}#{anchor}"


def without_decimals(text):
    """The last digits of a score differ between processors, and with them a table's spacing."""
    return re.sub(r" *-?\d+\.\d+", " #", text)


@each_page
def test_examples_print_what_their_page_says(page):
    text = page.read_text("utf-8")
    if "--reranker neural" in text:
        pytest.importorskip("onnxruntime")

    assert without_decimals(refreshed(text)) == without_decimals(text)


@pytest.mark.slow
def test_the_site_builds_with_a_search_and_the_docstrings(tmp_path):
    pytest.importorskip("mkdocstrings")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", tmp_path]
    subprocess.run(command, cwd=ROOT, check=True)

    assert "Resolve many texts lazily" in (tmp_path / "search/search_index.json").read_text("utf-8")


def test_every_sieve_and_constraint_is_listed():
    page = (ROOT / "docs/rules.md").read_text("utf-8")
    names = [*corefsieve.Resolver().sieve_names, *CONSTRAINTS]

    assert [name for name in names if f"`{name}`" not in page] == []
