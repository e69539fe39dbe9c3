"""The `playlister` command. A verb's module is imported only when it runs, so --help is quick."""

import argparse
import gc
import os
import sys
from importlib import import_module
from pathlib import Path

from playlister import __version__

METHODS = {
    "organize": ("kmeans", "autoencoder", "hdbscan"),
    "assign": ("word2vec", "naive-bayes"),
    "generate": ("autoencoder", "autoencoder-growing", "songwards"),
}
CORPUS_ACTIONS = {
    "add": "add Playlister's CSV files or slices of the Million Playlist Dataset",
    "show": "count what the corpus holds",
    "clear": "delete the corpus",
}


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

    def on_files(name: str, function: str, about: str) -> argparse.ArgumentParser:
        added = verb(name, function, about, django=name != "inspect")
        added.add_argument("files", nargs="+", type=Path, metavar="FILE")
        if name != "inspect":
            added.add_argument("--out", required=True, type=Path, metavar="F", help="CSV to write")
        return added

    inspect = on_files("inspect", "files.inspect", "count what export files hold")
    organize = on_files("organize", "organize.organize", "sort a file's liked songs into playlists")
    organize.add_argument("--playlists", type=_positive, metavar="N", help="default: automatic")
    assign = on_files("assign", "assign.assign", "find homes for likes that are in no playlist")
    assign.add_argument("--skip", action="append", metavar="NAME", help="leave this playlist out")
    generate = on_files("generate", "generate.generate", "make playlists from songs or words")
    generate.add_argument(
        "--seed", action="append", metavar="SONG", help='a track id, a link or "artist title"'
    )
    generate.add_argument("--words", metavar="TEXT", help='such as "rainy sunday jazz"')
    generate.add_argument("--size", type=_positive, metavar="N", help="songs, seeds included")
    generate.add_argument("--batch", type=Path, metavar="F", help="a JSON request on each line")
    for name, each in {"organize": organize, "assign": assign, "generate": generate}.items():
        each.add_argument("--method", choices=METHODS[name], help="a published method")

    corpus = verbs.add_parser("corpus", help="titled playlists that everyone here learns from")
    actions = corpus.add_subparsers(metavar="ACTION", required=True)
    for name, about in CORPUS_ACTIONS.items():
        action = actions.add_parser(name, help=about, description=about)
        action.set_defaults(function=f"corpus.{name}", django=True)
        if name == "add":
            action.add_argument("files", nargs="+", type=Path, metavar="FILE")

    doctor = verb("doctor", "doctor.doctor", "check the set-up, and say how to mend it")
    for each in (inspect, organize, assign, generate, doctor):
        each.add_argument("--no-lookup", action="store_true", help="contact no music service")
    backup = verb("backup", "backup.backup", "copy everything that is stored to one file")
    backup.add_argument("--out", type=Path, metavar="F", help="default: in the data folder")
    restore = verb("restore", "backup.restore", "put a backup in the place of what is stored")
    restore.add_argument("file", type=Path, metavar="FILE")

    verb("web", "serve.web", "migrate, then run only the web server")
    worker = verb("worker", "background.worker", "run only the worker")
    worker.add_argument("--supervised", action="store_true", help=argparse.SUPPRESS)
    verb("scheduler", "background.scheduler", "run only the scheduler")
    return parser


def main() -> None:
    words = sys.argv[1:]
    if words in ([], ["--no-browser"]):
        words = ["serve", *words]
    options = build_parser().parse_args(words)
    # The matrices are small: more threads gain nothing, and stall when another process has a core.
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    gc.set_threshold(50_000)  # or loading a library would set off collection after collection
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
