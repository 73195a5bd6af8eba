"""Run the manual's examples, and write what they print under them.

    python -m tools.doc_examples [PAGE...]

A page runs from top to bottom in a folder that holds only `examples/`. In a `console` block each
`$ corefsieve` line is run; output that ends in `...` is cut to the length shown. A `python` block
is run if a `text` block follows it. The block after "Save this as `NAME`:" becomes that file.
"""

import io
import re
import shlex
import shutil
import sys
import tempfile
from contextlib import chdir, redirect_stderr, redirect_stdout, suppress
from pathlib import Path

from corefsieve.cli.app import main as run_command

ROOT = Path(__file__).resolve().parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
_BODY = r"(?:(?!```).*\n)*"
_EXAMPLE = re.compile(
    rf"Save this as `(?P<name>.*)`:\n\n```\w*\n(?P<content>{_BODY})```"
    rf"|```python\n(?P<program>{_BODY})```\n\n```text\n{_BODY}```"
    rf"|```console\n(?P<session>{_BODY})```"
)


def refreshed(page: str) -> str:
    """Return the page with the output that its examples give now."""
    names: dict = {}

    def run(example: re.Match) -> str:
        if example["name"]:
            Path(example["name"]).write_text(example["content"], "utf-8")
            return example[0]
        if example["session"]:
            turns = re.findall(r"^\$ corefsieve (.*)\n((?:(?!\$ ).*\n)*)", example["session"], re.M)
            return f"```console\n{''.join(_turn(*turn) for turn in turns)}```"
        with redirect_stdout(io.StringIO()) as printed:
            exec(example["program"], names)
        return f"```python\n{example['program']}```\n\n```text\n{printed.getvalue()}```"

    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(ROOT / "examples", "examples")
        return _EXAMPLE.sub(run, page)


def _turn(arguments: str, shown: str) -> str:
    printed = io.TextIOWrapper(written := io.BytesIO(), "utf-8", write_through=True)
    with redirect_stdout(printed), redirect_stderr(printed), suppress(SystemExit):
        run_command(shlex.split(arguments))
    lines = [line.rstrip() for line in written.getvalue().decode().strip("\n").splitlines()]
    if shown.endswith("\n...\n"):
        lines = [*lines[: shown.count("\n") - 1], "..."]
    return "".join(f"{line}\n" for line in (f"$ corefsieve {arguments}", *lines))


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or PAGES):
        path.write_text(refreshed(path.read_text("utf-8")), "utf-8")
