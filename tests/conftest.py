import shutil
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from corefsieve.cli.app import main

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


def pytest_make_parametrize_id(val, argname):
    """Keep bytes out of test names: an archive holds the time, and workers must agree on names."""
    return argname if isinstance(val, bytes) else None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"data", "browser"}.intersection(item.fixturenames):
            item.add_marker("slow")


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(scope="session")
def data():
    """The folder of corpora, which is not part of the repository."""
    if not (SHARED / "data").is_dir():
        pytest.skip("the corpora are not in ../shared/data")
    return SHARED / "data"


@pytest.fixture
def cli(capsys):
    """Run the command line in this process."""

    def run(*arguments):
        status = 0
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code or 0
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (program := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    playwright.expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """A page in a real browser, whose scripts must raise no error."""
    opened, faults = browser.new_page(), []
    opened.on("pageerror", lambda fault: faults.append(fault))
    yield opened
    opened.close()
    assert faults == []
