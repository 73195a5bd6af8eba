"""The benchmarks that `evaluate --benchmark` knows."""

from collections.abc import Callable, Sequence
from pathlib import Path
from pkgutil import resolve_name

from corefsieve.errors import unknown
from corefsieve.evaluation.report import HEADING, Report
from corefsieve.evaluation.runs import Run
from corefsieve.formats.benchmarks import READERS

Benchmark = Callable[[str, Run, Sequence[Path]], Report]

# Each is a `Benchmark`, named as "module:function" under this package and imported when run.
BENCHMARKS = {
    **dict.fromkeys(READERS, "pronouns:evaluate_pronouns"),
    "working": "working:evaluate_working",
    "wide": "working:evaluate_working",
    "canard": "canard:evaluate_canard",
    "pdnc": "novels:evaluate_novels",
    "quotations": "speakers:evaluate_speakers",
    "expletives": "expletives:evaluate_expletives",
    "ecbplus": "across:evaluate_across",
    "wec": "across:evaluate_across",
}


def evaluate_benchmark(name: str, run: Run, paths: Sequence[Path]) -> Report:
    """Run the resolver on a benchmark's files or folders."""
    if name not in BENCHMARKS:
        raise unknown("benchmark", name, BENCHMARKS)
    benchmark: Benchmark = resolve_name(f"{__package__}.{BENCHMARKS[name]}")
    report = benchmark(name, run, paths)
    settings = {"benchmark": name, **report.pop("settings", {})}
    return HEADING | {"settings": settings, **report}
