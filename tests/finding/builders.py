"""An invented library in which each style has its own genre, sound, era and language."""

import numpy as np

from analysis.finding import Finder, Request
from analysis.vectors import build_vectors
from tests.analysis.tables import table

PER_STYLE = 40
# Tags, energy, valence, acousticness, instrumentalness, tempo and year.
STYLES = {
    "jazz": (("jazz", "cool jazz"), 0.15, 0.45, 0.9, 0.02, 85, 1959),
    "rap": (("hip hop",), 0.8, 0.6, 0.1, 0.0, 95, 1994),
    "metal": (("thrash metal",), 0.95, 0.3, 0.02, 0.05, 175, 1986),
    "piano": (("classical piano",), 0.08, 0.08, 0.95, 0.92, 70, 2016),
    "salsa": (("salsa",), 0.7, 0.95, 0.3, 0.0, 110, 2005),
    "disco": (("disco",), 0.7, 0.9, 0.15, 0.05, 122, 1977),
}
ARTISTS = ("Alder", "Birch", "Cedar", "Damson", "Elder", "Fir", "Gorse", "Hazel")
SPANISH = ("La noche de los corazones", "Quiero bailar contigo", "El camino hacia tu corazón")
ENGLISH = ("Walking through the window", "Everything you wanted", "The other side of nowhere")


def rows_of(style: str) -> list[int]:
    start = list(STYLES).index(style) * PER_STYLE
    return list(range(start, start + PER_STYLE))


def styles_of(rows) -> list[str]:
    return [list(STYLES)[row // PER_STYLE] for row in rows]


def song_table():
    """Five songs to an artist. Half of a style is ten years later, and half calmer."""
    random, rows = np.random.default_rng(0), []
    for style, (tags, energy, valence, acoustic, wordless, tempo, year) in STYLES.items():
        for n in range(PER_STYLE):
            drive = energy * (1 - 0.3 * (n // 2 % 2)) + random.normal(0, 0.01)
            rows.append(
                {
                    "title": f"{(SPANISH if style == 'salsa' else ENGLISH)[n % 3]} {n}",
                    "artists": (f"{ARTISTS[n // 5]} {style.title()}son",),
                    "genres": tags,
                    "energy": drive,
                    "loudness": 25 * drive - 28,
                    "valence": valence + random.normal(0, 0.02),
                    "acousticness": acoustic,
                    "instrumentalness": wordless,
                    "tempo": tempo + n % 3,
                    "year": year + 10 * (n % 2),
                    "duration_ms": 180_000 + 30_000 * (n % 5),
                    "explicit": style == "rap" and n < 20,
                }
            )
    return table(rows)


def finder_for(songs, playlists=(), embed=None, songwards=None) -> Finder:
    vectors = build_vectors(songs, embed, [each.rows for each in playlists if each.rows])
    return Finder(songs, vectors, playlists, embed, songwards)


def ask(finder, words="", **request):
    return finder.find(Request(words=words, **{"size": 10} | request))
