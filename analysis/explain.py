"""Answers "Why is this song here?" by comparing it with the rest of its playlist."""

import numpy as np
import pandas as pd

from analysis.arrays import Rows
from analysis.traits import genre_words, main_years, release_years
from analysis.wording import listed, prose_case, year_span

# Each feature's everyday name, how a low and a high value are put, and the least gap one can hear.
SOUND = {
    "energy": ("energy", "calmer", "more energetic", 0.15),
    "valence": ("mood", "darker", "more cheerful", 0.2),
    "danceability": ("danceability", "less danceable", "more danceable", 0.15),
    "acousticness": ("instrumentation", "less acoustic", "more acoustic", 0.3),
    "tempo": ("tempo", "slower", "faster", 20.0),
}
ITEMS_NAMED = 3


def explain(songs: pd.DataFrame, row: int, members: Rows, neighbours: Rows) -> list[str]:
    """Two to four sentences. `neighbours` are its closest songs among `members`, closest first."""
    others = members[members != row]
    if not len(others):
        return ["It is the only song in this playlist.", "There is nothing to compare it with yet."]

    # The song is row 0 from here on.
    playlist = songs.iloc[[row, *others]]
    comparisons = {
        "genres": _genres(playlist),
        "sound": _sound(playlist),
        "release year": _years(playlist),
    }
    sentences = [sentence for sentence in comparisons.values() if sentence]
    sentences.append(_company(playlist, songs.iloc[neighbours[neighbours != row]]))
    if missing := [signal for signal, sentence in comparisons.items() if not sentence]:
        sentences.append(
            f"Nothing is known of its {listed(missing, 'or')}, so the match is less sure."
        )
    return sentences


def _genres(playlist: pd.DataFrame) -> str:
    genres = genre_words(playlist)
    own, tagged = genres.of_song[0], int(genres.known[1:].sum())
    if not own:
        return ""
    sharing = {genre: int(genres.trait(genre).holds[1:].sum()) for genre in own}
    shared = sorted(filter(sharing.__getitem__, own), key=lambda genre: -sharing[genre])
    if not shared:
        names = listed([prose_case(genre) for genre in own[:ITEMS_NAMED]])
        contrast = "unlike any other song here" if tagged else "but no other song here has tags"
        return f"It is tagged {names}, {contrast}."
    others = len(playlist) - 1
    first, *further = shared[:ITEMS_NAMED]
    shares = [f"{prose_case(genre)} with {_percent(sharing[genre], others)}" for genre in further]
    lead = (
        f"the genre {prose_case(first)} with {_percent(sharing[first], others)} of the other songs"
    )
    return f"It shares {listed([lead, *shares])}."


def _sound(playlist: pd.DataFrame) -> str:
    if playlist[list(SOUND)].iloc[0].isna().all():
        return ""
    alike, unlike = [], []
    for feature, (name, lower, higher, audible_gap) in SOUND.items():
        own, others = playlist[feature].iloc[0], playlist[feature].iloc[1:].dropna()
        if np.isnan(own) or others.empty:
            continue
        gap = own - others.median()
        if abs(gap) < audible_gap:
            alike.append(name)
        else:
            unlike.append((abs(gap) / audible_gap, higher if gap > 0 else lower))
    likeness = f"It is close to the typical song here in {listed(alike[:ITEMS_NAMED])}"
    differences = listed([word for _, word in sorted(unlike, reverse=True)[:ITEMS_NAMED]])
    if alike:
        return f"{likeness}, but {differences}." if unlike else f"{likeness}."
    if unlike:
        return f"It is {differences} than the typical song here."
    return "Nothing is known of how the other songs here sound."


def _years(playlist: pd.DataFrame) -> str:
    years = release_years(playlist)
    if np.isnan(years[0]):
        return ""
    own, span = int(years[0]), main_years(years[1:])
    if not span:
        return f"It came out in {own}."
    link = "and" if span[0] <= own <= span[1] else "whereas"
    return f"It came out in {own}, {link} most of the others are from {year_span(*span)}."


def _company(playlist: pd.DataFrame, neighbours: pd.DataFrame) -> str:
    own, *others = playlist["artists"].tolist()
    counts = {artist: sum(artist in artists for artists in others) for artist in own}
    clauses = []
    if any(counts.values()):
        artist = max(counts, key=counts.__getitem__)
        clauses.append(f"{artist} is on {_songs(counts[artist])} here")
    closest = [
        f"“{title}” by {artists[0]}" if artists else f"“{title}”"
        for title, artists in zip(neighbours["title"], neighbours["artists"], strict=True)
        if title
    ][:2]
    if closest:
        clauses.append(f"{'this one' if clauses else 'It'} is closest to {listed(closest)}")
    if not clauses:
        return f"It shares no known artist with the {_songs(len(others))} here."
    return ", and ".join(clauses).removesuffix(".") + "."


def _songs(count: int) -> str:
    return "one other song" if count == 1 else f"{count} other songs"


def _percent(count: int, total: int) -> str:
    """Rounded down, so that 100% means all."""
    return f"{100 * count // total}%" if 100 * count >= total else "under 1%"
