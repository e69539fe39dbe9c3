"""Says in one sentence why a song suits a playlist."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from pandas import DataFrame

from analysis.arrays import Mask, Rows
from analysis.genres import spoken_tag
from analysis.language import language_names
from analysis.traits import mood_traits, release_years
from analysis.vectors import Vectors
from analysis.wording import prose_case

SAMPLE = 300  # songs of the library that show what is usual
WEAKEST = 0.25  # about a third more songs than chance would give
FEWEST = 0.05  # of the playlist; only an artist or an album is worth naming for fewer
NEAR_YEARS = 3
CLOSE_LYRICS = 0.85  # closer in wording than this share of the library
NOTHING = "No single thing links it to the songs there."


class _Link(NamedTuple):
    sentence: str  # lacks only the count, and what follows it
    shared: Mask  # the compared songs that it is true of
    weight: float = 1  # a name persuades more than a figure that is just as rare


def reason(songs: DataFrame, vectors: Vectors, row: int, members: Sequence[int] | Rows) -> str:
    """What the song shares with more of the members than chance would explain."""
    others = np.asarray(members, int)
    others = others[others != row]
    # The song is row 0 of what is compared. Then come the members, and a sample of the library.
    rows = np.r_[row, others, 0 : len(songs) : -(-len(songs) // SAMPLE)]
    inside, sample = slice(1, len(others) + 1), slice(len(others) + 1, None)
    compared = songs.take(rows)
    links = [*_names(compared), *_figures(compared), *_words(vectors, rows, sample)]
    best, sentence = WEAKEST, NOTHING
    for link in links:
        count, expected = link.shared[inside].sum(), link.shared[sample].mean() * len(others)
        strength = link.weight * np.log((count + 1) / (expected + 1))
        if strength > best and (link.weight > 1 or count >= FEWEST * len(others)):
            best, sentence = strength, f"{link.sentence} {_share(count, len(others))} there."
    return sentence


def _names(compared: DataFrame) -> Iterator[_Link]:
    credits, tags = compared.artists.tolist(), compared.genres.tolist()
    for artist in credits[0]:
        yield _Link(f"{artist} is on", np.array([artist in each for each in credits]), 2)
    albums, years = compared.album.to_numpy(), compared.year.fillna(0).to_numpy()
    if albums[0]:
        same = (albums == albums[0]) & (years == years[0])  # many albums share a name
        yield _Link(f"It is from “{albums[0]}”, like", same, 1.8)
    for tag in filter(spoken_tag, tags[0]):
        yield _Link(f"It is tagged {prose_case(tag)}, like", np.array([tag in t for t in tags]))


def _figures(compared: DataFrame) -> Iterator[_Link]:
    years = release_years(compared)
    near = np.abs(years - years[0]) <= NEAR_YEARS
    yield _Link(f"It came out in {years[0]:.0f}, around the same time as", near, 0.8)
    for mood in mood_traits(compared):
        if mood.holds[0]:
            yield _Link(f"It sounds {mood.word.lower()}, like", mood.holds, 0.8)


def _words(vectors: Vectors, rows: Rows, sample: slice) -> Iterator[_Link]:
    languages = np.array(language_names(vectors.blocks["language"][rows]))
    if languages[0]:
        yield _Link(f"It seems to be in {languages[0]}, like", languages == languages[0])
    sung = vectors.known["lyrics"][rows]
    if sung[0] and sung[sample].any():
        terms = vectors.terms["lyrics_words"][rows]
        closeness = terms @ terms[[0]].toarray()[0]
        close = closeness > np.quantile(closeness[sample][sung[sample]], CLOSE_LYRICS)
        yield _Link("Its lyrics are close in wording to", close, 0.8)


def _share(count: int, total: int) -> str:
    if count < total:
        return f"{'one' if count == 1 else format(count, ',')} of the {total:,} songs"
    return {1: "the one song", 2: "both songs"}.get(total, f"all {total:,} songs")
