"""The `playlister` command. A verb's module is imported only when it runs, so --help is quick."""

import argparse
import os
import sys
from importlib import import_module
from pathlib import Path

from playlister import __version__

METHODS = ("kmeans", "autoencoder", "hdbscan")


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="playlister", description="Turns your Spotify Liked Songs into playlists."
    )
    parser.add_argument("--version", action="version", version=__version__)
    verbs = parser.add_subparsers(title="verbs", metavar="VERB", required=True)

    def verb(
        name: str, function: str, about: str, *, django: bool = True
    ) -> argparse.ArgumentParser:
        added = verbs.add_parser(name, help=about, description=about)
        added.set_defaults(function=function, django=django)
        return added

    serve = verb("serve", "serve.serve", "start everything (the default)")
    serve.add_argument("--no-browser", action="store_true", help="do not open the owner link")
    verb("link", "serve.link", "print the owner link")

    organize = verb("organize", "organize.organize", "sort a file's liked songs into playlists")
    organize.add_argument("files", nargs="+", type=Path, metavar="FILE")
    organize.add_argument("--out", required=True, type=Path, metavar="F", help="the CSV to write")
    organize.add_argument("--playlists", type=_positive, metavar="N", help="default: automatic")
    organize.add_argument("--method", choices=METHODS, help="a published method, not the default")
    inspect = verb("inspect", "files.inspect", "count what export files hold", django=False)
    inspect.add_argument("files", nargs="+", type=Path, metavar="FILE")
    for each in (organize, inspect):
        each.add_argument("--no-lookup", action="store_true", help="contact no music service")

    verb("web", "serve.web", "migrate, then run only the web server")
    for name in ("worker", "scheduler"):
        part = verb(name, f"background.{name}", f"run only the {name}")
        part.add_argument("--supervised", action="store_true", help=argparse.SUPPRESS)
    return parser


def main() -> None:
    words = sys.argv[1:]
    if words in ([], ["--no-browser"]):
        words = ["serve", *words]
    options = build_parser().parse_args(words)
    # The matrices are small: more threads gain nothing, and stall when another process has a core.
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    if options.django:
        _set_up_django()
    module, _, function = options.function.partition(".")
    try:
        getattr(import_module(f"playlister.cli.{module}"), function)(options)
    except KeyboardInterrupt:
        sys.exit(130)


def _set_up_django() -> None:
    import django
    from django.core.exceptions import ImproperlyConfigured

    os.environ["DJANGO_SETTINGS_MODULE"] = "playlister.settings"
    try:
        django.setup()
    except ImproperlyConfigured as problem:
        sys.exit(str(problem))
