"""`corefsieve cast`: a story's characters, and who speaks to whom."""

import json
from pathlib import Path
from typing import Annotated

from corefsieve.cli import jobs as streaming
from corefsieve.cli import options
from corefsieve.cli.outputs import check_output, choose_format, write_result

_BY_SUFFIX = {
    ".json": "json",
    ".csv": "csv",
    ".graphml": "graphml",
    ".html": "html",
    ".htm": "html",
}
_FOR_STORIES = options.Setup(scheme="litbank")


def command(
    source: options.SourceArgument = None,
    text: options.TextOption = None,
    format: Annotated[str | None, options.format_option("csv|json|graphml|html")] = None,
    output: options.OutputOption = None,
    cast: options.CastOption = None,
    document: options.DocumentOption = None,
    *,
    setup: options.Setup = _FOR_STORIES,
    reading: streaming.Reading,
) -> None:
    """List a story's characters, with what they say and do."""
    from corefsieve.views import cast_files
    from corefsieve.views.cast import cast_to_dict
    from corefsieve.web.cast import as_page

    chosen = choose_format(format, output, "csv", _BY_SUFFIX)
    check_output(output, source, cast)
    inputs = reading.open([source] if source else None, text)
    record = streaming.one_record(inputs, document)
    resolver = setup.resolver(cast=cast)
    result = resolver.resolve(record.source)
    story = result.resolution.document
    story.id = Path(str(record.id)).name
    views = {
        "csv": lambda: cast_files.as_csv(result.cast),
        "graphml": lambda: cast_files.as_graphml(result.cast),
        "html": lambda: as_page(result.cast, story),
        "json": lambda: json.dumps(cast_to_dict(result.cast, story), ensure_ascii=False) + "\n",
    }
    write_result(views[chosen](), output)
