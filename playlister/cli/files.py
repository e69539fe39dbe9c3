"""Export files named on the command line."""

import json
import sys
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path

from playlister.sources.exports import Export, ExportError, read_exports


def read_files(paths: list[Path]) -> Export:
    try:
        with ExitStack() as stack:
            return read_exports([(p.name, stack.enter_context(p.open("rb"))) for p in paths])
    except OSError as problem:
        sys.exit(f"Cannot read {problem.filename or 'the file'}: {problem.strerror or problem}.")
    except ExportError as problem:
        sys.exit(str(problem))


def inspect(options: Namespace) -> None:
    print(json.dumps(read_files(options.files).counts()))
