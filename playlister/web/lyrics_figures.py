"""The charts of the lyrics pages."""

from analysis.colours import playlist_colour
from analysis.filing import GenreReport
from analysis.lyrics.cloud import Cloud
from analysis.lyrics.pictures import Pictures, PlaylistPicture
from playlister.library.models import Playlist
from playlister.plans.workspace import Workspace
from playlister.web.figures import Chart, heatmap
from playlister.web.scatters import GREY, Spot, scatter, song_label, trace


def clouds(playlists: list[Playlist], found: Pictures) -> list[tuple[str, str, PlaylistPicture]]:
    """Each playlist's title, colour and picture."""
    pairs = enumerate(zip(playlists, found.playlists, strict=True))
    return [(playlist.title, playlist_colour(i), picture) for i, (playlist, picture) in pairs]


def cloud_table(cloud: Cloud) -> dict[str, object]:
    rows = [(word.text, round(100 * word.size / cloud.words[0].size)) for word in cloud.words]
    return {"columns": ("Word", "Size, out of 100"), "rows": rows}


def words_and_songs(
    playlists: list[Playlist], found: Pictures, workspace: Workspace
) -> Chart | None:
    traces, rows = [], list[tuple[str, Spot]]()
    for title, colour, picture in clouds(playlists, found):
        if centroid := picture.centroid:
            centre = (title, centroid.x, centroid.y)
            words = [(word.text, word.x, word.y) for word in picture.words]
            traces.append(trace(title, words, "markers+text", colour, 6, showlegend=False))
            traces.append(trace(title, [centre], "markers", colour, 18))
            rows += [("Playlist", centre), *((f"Word of {title}", word) for word in words)]
    songs = [
        (f"{song_label(workspace, song.row)} → {playlists[song.nearest].title}", song.x, song.y)
        for song in found.new_songs
    ]
    if songs:
        traces.insert(0, trace("Songs in no playlist", songs, "markers", GREY, 8))
    note = "Each diamond is the centre of a playlist’s lyrics, among the words nearest to it."
    rows += [("Song in no playlist", song) for song in songs]
    return scatter("Words, playlists and new songs", note, traces, rows) if rows else None


def confusion(report: GenreReport) -> Chart:
    names = [each.genre for each in report.genres]
    scale = [[0, "rgba(128,128,128,0.08)"], [1, playlist_colour(0)]]
    return heatmap(
        "What is taken for what",
        "Tagged as",
        names,
        report.confusion,
        "A row for each tag, and a column for each guess. The diagonal holds the right guesses.",
        colorscale=scale,
        texttemplate="%{z}",
        showscale=False,
    )
