"""Prints the default plan of each library, to be read as its owner would read it."""

import numpy as np

from analysis.text import DEFAULT_MODEL, load_text_model
from benchmarks import all_songs, file_parser, inputs_of, libraries
from playlister.plans.layout import Layout, Options, Proposed
from playlister.plans.regroup import regroup
from playlister.plans.workspace import Workspace

SONGS_SHOWN = 10


def show(workspace: Workspace, playlist: Proposed) -> None:
    cohesion = playlist.summary.cohesion
    print(f"\n## {playlist.name} ({len(playlist.songs)} songs, cohesion {cohesion:.0%})")
    print(playlist.description)
    # At random, since the most typical songs would flatter the name.
    rows = np.random.default_rng(0).permutation(workspace.rows(playlist.songs))[:SONGS_SHOWN]
    for artists, title in workspace.songs.iloc[rows][["artists", "title"]].to_numpy():
        print(f"    {', '.join(artists)} - {title}")


def main() -> None:
    files = file_parser(__doc__).parse_args().files
    embed = load_text_model(DEFAULT_MODEL)
    for name, library in libraries(files):
        workspace = Workspace.build(inputs_of(library, library.likes or all_songs(library)), embed)
        playlists = regroup(workspace, Layout(), Options()).shown
        print(f"\n# {name}: {len(workspace.songs):,} songs in {len(playlists)} playlists")
        for playlist in playlists:
            show(workspace, playlist)


if __name__ == "__main__":
    main()
