"""`playlister organize`: the main job, on files."""

import sys
from argparse import Namespace

from playlister.cli.files import say, writing
from playlister.cli.loading import FileLibrary
from playlister.plans.export import write_csv
from playlister.plans.layout import Layout, Options, PlanError
from playlister.plans.regroup import regroup


def organize(options: Namespace) -> None:
    library = FileLibrary(options)
    if not library.likes:
        sys.exit("There are no liked songs to organize: the files hold only playlists.")
    choices = Options(count=options.playlists, method=options.method or "")
    try:
        layout = regroup(library.workspace(library.likes), Layout(), choices)
    except PlanError as problem:
        sys.exit(str(problem))
    with writing(options.out) as stream:
        write_csv(stream, layout.shown, layout.set_aside, dict(enumerate(library.tracks)))
    counts = f"{len(layout.shown)}. Songs set aside: {layout.aside_count:,}"
    say(f"Playlists written to {options.out}: {counts}")
