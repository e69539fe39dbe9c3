"""The files named on the command line."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TextIO

from playlister.sources.exports import Export, ExportError, read_exports


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def check_out(out: Path, inputs: list[Path]) -> None:
    """Before the work begins, so that none is wasted."""
    if out.resolve() in [path.resolve() for path in inputs]:
        sys.exit(f"{out} is one of the files to read. Choose another name for --out.")
    if out.is_dir() or not out.resolve().parent.is_dir():
        sys.exit(f"Cannot write {out}: --out must name a file in a folder that exists.")


@contextmanager
def writing(out: Path) -> Iterator[TextIO]:
    try:
        with out.open("w", encoding="utf-8", newline="") as stream:
            yield stream
    except OSError as problem:
        sys.exit(f"Cannot write {out}: {problem.strerror}.")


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
