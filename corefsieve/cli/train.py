"""`corefsieve train`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from corefsieve.cli import options
from corefsieve.cli import score_options as shared
from corefsieve.cli.outputs import check_output
from corefsieve.errors import InputError, SettingError


def command(
    gold: Annotated[list[Path], typer.Argument(help="Annotated files or folders.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Folder to write.")],
    kind: Annotated[
        str, typer.Option(help="mention-pair, mention-ranking, entity, neural or neural-large.")
    ] = "entity",
    encoder: Annotated[
        str | None, typer.Option(metavar="NAME|DIR", help="Encoder of a neural re-ranker.")
    ] = None,
    scheme: options.SchemeOption = "ontonotes",
    *,
    parsing: options.Parsing,
    seed: shared.SeedOption = 0,
    file_format: shared.InputFormatOption = None,
) -> None:
    """Train a re-ranker on annotated documents."""
    from corefsieve.evaluation.scoring import read_corpus
    from corefsieve.learning.training import train
    from corefsieve.schemes import load_scheme
    from corefsieve.sieves.plug_in_file import plugged_in, with_plug_ins

    check_output(output)
    if output.is_file():
        raise InputError("cannot write: it is a file, and a folder is needed", output)
    if encoder and not kind.lower().startswith("neural"):
        raise SettingError("--encoder is for --kind neural or neural-large")
    documents = read_corpus(gold, file_format, shared.warn)
    with plugged_in(parsing.plug_in):
        train(
            documents, output, kind.lower(), scheme=with_plug_ins(load_scheme(scheme)),
            encoder=encoder, seed=seed, model=parsing.model, fast=parsing.fast,
        )  # fmt: skip
    print(f"Trained. Use it with: --reranker {output}", file=sys.stderr)
