"""The charts of the library page."""

from functools import cache

import numpy as np
import pandas as pd
from afinn import Afinn

from analysis.colours import playlist_colour
from playlister.plans.summary import SOUND, commonest
from playlister.web.figures import TALL, Chart, as_text, columns, heatmap, ranking

FEATURES = SOUND | {"loudness": "Loudness", "liveness": "Live"}
RANGES = {"tempo": (60, 200), "loudness": (-30, 0)}  # the others run from 0 to 1
UNITS = {"tempo": ", in beats a minute", "loudness": ", in dB"}
BINS = 10
KEYS = ("C", "C♯", "D", "E♭", "E", "F", "F♯", "G", "A♭", "A", "B♭", "B")
GENRES = 8
MOST_NAMES = 30
HAPPY, SAD = playlist_colour(2), playlist_colour(7)

_sentiment = cache(Afinn)


def _stacked(title: str, table: pd.DataFrame, first_column: str, note: str = "") -> Chart:
    traces = [
        {
            "type": "bar",
            "name": as_text([name])[0],
            "x": as_text(table.index),
            "y": table[name].tolist(),
            "marker": {"color": playlist_colour(index)},
        }
        for index, name in enumerate(table.columns)
    ]
    layout = {"barmode": "stack", "showlegend": True, "xaxis": {"type": "category"}, "height": TALL}
    rows = list(table.itertuples(name=None))
    return Chart(title, [first_column, *table.columns], rows, traces, layout, note)


def over_time(songs: pd.DataFrame) -> list[Chart]:
    decades = (songs["year"].dropna() // 10 * 10).astype(int).value_counts().sort_index()
    rows = [(f"{decade}s", count) for decade, count in decades.items()]
    by_decade = columns("Decades", ("Decade", "Songs"), rows)
    by_decade.layout["height"] = TALL
    charts = [by_decade, _genres_over_time(songs)]
    return [chart for chart in charts if chart.rows]


def _genres_over_time(songs: pd.DataFrame) -> Chart:
    """By when songs were liked or, if the library does not say, by when they came out."""
    liked = songs["liked_at"].notna().mean() > 0.5
    years = (
        pd.to_datetime(songs["liked_at"], unit="s").dt.year if liked else songs["year"] // 10 * 10
    )
    leading = commonest(songs["genres"], GENRES)
    # The rarest that fits is the most telling, and counts each song once.
    genre = songs["genres"].map(lambda tags: next((g for g in leading[::-1] if g in tags), None))
    table = pd.crosstab(years.astype("Int64"), genre)
    when = "Year liked" if liked else "Decade released"
    return _stacked("Genres over time", table, when, f"Your leading genres, by {when.lower()}.")


def sound(songs: pd.DataFrame) -> list[Chart]:
    heard = [name for name in FEATURES if songs[name].notna().any()]
    charts = [_keys(songs), _correlations(songs[heard])]
    return [chart for chart in charts if chart.rows] + [
        _spread(songs[name], name) for name in heard
    ]


def _spread(values: pd.Series, name: str) -> Chart:
    low, high = RANGES.get(name, (0, 1))
    counts, edges = np.histogram(values.dropna().clip(low, high), BINS, (low, high))
    rows = [(f"{edge:g}", int(count)) for edge, count in zip(edges.round(1), counts, strict=False)]
    return columns(FEATURES[name] + UNITS.get(name, ""), ("From", "Songs"), rows)


def _keys(songs: pd.DataFrame) -> Chart:
    known = songs[(songs["key"] >= 0) & songs["mode"].notna()]
    table = pd.crosstab(known["key"].astype(int), known["mode"].map({1: "Major", 0: "Minor"}))
    return _stacked("Keys and modes", table.rename(index=dict(enumerate(KEYS))), "Key")


def _correlations(features: pd.DataFrame) -> Chart:
    table = features.corr().round(2).dropna(how="all").dropna(axis=1, how="all").fillna(0)
    labels = [FEATURES[name] for name in table.columns]
    scale = [[0, playlist_colour(0)], [0.5, "rgba(128,128,128,0.08)"], [1, playlist_colour(1)]]
    note = "Orange features rise together; of blue ones, one falls as the other rises."
    style = {"zmin": -1, "zmax": 1, "colorscale": scale, "colorbar": {"thickness": 10}}
    return heatmap("What goes together", "Feature", labels, table.values.tolist(), note, **style)


def playlists(sizes: list[tuple[str, int, int]]) -> list[Chart]:
    rows = [(name, songs, round(ms / 3_600_000, 1)) for name, songs, ms in sizes]
    dots = {
        "mode": "markers",
        "x": [songs for _, songs, _ in rows],
        "y": [hours for _, _, hours in rows],
        "text": as_text(name for name, _, _ in rows),
        "marker": {"color": playlist_colour(0), "size": 9, "opacity": 0.75},
    }
    axes = {"xaxis": {"title": {"text": "Songs"}}, "yaxis": {"title": {"text": "Hours"}}}
    lengths = Chart("Length against duration", ("Playlist", "Songs", "Hours"), rows, [dots], axes)

    scores = [(name, _sentiment().score(name)) for name, _, _ in sizes]
    felt = sorted((each for each in scores if each[1]), key=lambda each: -abs(each[1]))
    moods = ranking(
        "The mood of their names",
        ("Playlist", "Happy or sad"),
        [(name, score, HAPPY if score > 0 else SAD) for name, score in felt[:MOST_NAMES]],
        f"By the AFINN list of happy and sad English words. Neutral: {len(scores) - len(felt)}.",
    )
    return [chart for chart in (lengths, moods) if chart.rows]
