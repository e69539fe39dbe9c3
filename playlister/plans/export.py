"""Ways out for a plan's playlists, other than saving them to Spotify."""

import io
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from typing import TextIO

from django.utils.text import slugify

from playlister.plans.layout import Proposed
from playlister.sources.exports import TRACK_COLUMNS, track_cells, write_table
from playlister.sources.records import Track

Tracks = Mapping[int, Track]
COLUMNS = ("playlist", *TRACK_COLUMNS, "album", "isrc", "reason")
FIELDS_READ = (*TRACK_COLUMNS, "album", "isrc", "duration_ms")  # of a Track, by every form


def song_link(track_id: str) -> str:
    return f"https://open.spotify.com/track/{track_id}"


def file_name(name: str) -> str:
    return slugify(name, allow_unicode=True)[:80] or "playlist"


def write_csv(
    stream: TextIO, playlists: Sequence[Proposed], aside: Mapping[str, list[int]], tracks: Tracks
) -> None:
    def rows(name: str, songs: list[int], reason: str) -> Iterator[tuple[str, ...]]:
        for track in (tracks[song] for song in songs):
            yield name, *track_cells(track), track.album, track.isrc, reason

    placed = (row for playlist in playlists for row in rows(playlist.name, playlist.songs, ""))
    unplaced = (row for reason, songs in aside.items() for row in rows("", songs, reason))
    write_table(stream, COLUMNS, [*placed, *unplaced])


def as_csv(playlists: Sequence[Proposed], aside: Mapping[str, list[int]], tracks: Tracks) -> str:
    write_csv(stream := io.StringIO(newline=""), playlists, aside, tracks)
    return stream.getvalue()


def as_links(songs: list[int], tracks: Tracks) -> str:
    """One a line, as Spotify's desktop app takes them when they are pasted into a playlist."""
    return "\n".join(song_link(track_id) for song in songs if (track_id := tracks[song].track_id))


def as_m3u8(title: str, songs: list[int], tracks: Tracks) -> str:
    lines = ["#EXTM3U", f"#PLAYLIST:{' '.join(title.split())}"]
    for track in (tracks[song] for song in songs):
        name = " ".join(f"{', '.join(track.artists)} - {track.title}".split())
        seconds = round(track.duration_ms / 1000) if track.duration_ms else -1
        # Without an id, the name is what transfer tools match on; "#" would make it a comment.
        place = song_link(track.track_id) if track.track_id else name.lstrip("#")
        lines += [f"#EXTINF:{seconds},{name}", place]
    return "\n".join(lines) + "\n"


def as_zip(playlists: Sequence[Proposed], aside: Mapping[str, list[int]], tracks: Tracks) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for number, playlist in enumerate(playlists, start=1):
            name = f"{number:02}-{file_name(playlist.name)}"
            archive.writestr(f"{name}.csv", as_csv([playlist], {}, tracks))
            archive.writestr(f"{name}.m3u8", as_m3u8(playlist.name, playlist.songs, tracks))
        if aside:
            archive.writestr("set-aside.csv", as_csv([], aside, tracks))
    return buffer.getvalue()
