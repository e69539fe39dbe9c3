"""Tells the playlists that have no theme to learn."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Literal

import numpy as np
from pandas import DataFrame

from analysis.arrays import Rows
from analysis.text import plain_name

Kind = Literal["", "album", "period", "catch-all"]

SHORTEST_ALBUM = 4
ONE_ALBUM = 0.85  # leaves room for a single or a bonus track
FEWEST_FOR_ALL = 100  # in a smaller library, one theme may well be most of it
NEARLY_ALL = 0.9
DAY = 86_400
DIARY_DAYS = (5, 400)  # added to on at least so many days, and over at most so many
DIARY_SHARE = 0.7

_MONTH = r"""(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?
    |sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)"""
_SEASON = r"(spring|summer|autumn|fall|winter|q[1-4])"
# Before streaming, a year in a name is when the music came out, and so a theme.
_YEAR = r"20(09|[1-4]\d)"
_PERIOD = re.compile(
    rf"""
      (?<!\d)(?<!\d{{4}}[-–]) {_YEAR} (?!\d | ['’]?s\b | [-–]\d{{4}})
    | \b({_MONTH}|{_SEASON}) \W{{0,3}} [0-3]\d (?!\d | ['’]?s\b)
    | ^\W* {_MONTH} (\W+{_MONTH})? \W*$
    | ^[12]\d[-./]?(0[1-9]|1[0-2])\b (?<!19\d\d) (?<!20\d\d)
    | \b\d\d?[./]\d\d?[./]\d\d\b
    """,
    re.VERBOSE,
)
_CATCH_ALL = re.compile(
    r"""
      \b(unsorted|to\ sort|sort\ (me|later|needed)|shazam(s|med)?|miscellaneous)\b
    | ^\W*(my\ |all\ (my\ )?)?(
        all|everything|misc|random|stuff|dump|temp|tmp|inbox|queued?|downloads?|starred|songs|music
        | likes|liked(\ songs)?|(full\ )?library
    )\W*$
    """,
    re.VERBOSE,
)


def kind_of(
    name: str, songs: DataFrame, rows: Sequence[int] | Rows, added_at: Sequence[float]
) -> Kind:
    """`added_at` is in seconds since 1970, and NaN where it is unknown."""
    rows, name = np.asarray(rows, int), name.casefold().replace("_", " ")
    if _is_album(songs.album.take(rows).tolist()):
        return "album"
    if _PERIOD.search(name):
        return "period"
    if _CATCH_ALL.search(name) or _holds_everything(songs, rows):
        return "catch-all"
    return "period" if _is_diary(songs, rows, added_at) else ""


def _is_album(albums: list[str]) -> bool:
    counts = Counter(plain_name(album) for album in albums if album)
    return max(counts.values(), default=0) >= max(SHORTEST_ALBUM, ONE_ALBUM * len(albums))


def _holds_everything(songs: DataFrame, rows: Rows) -> bool:
    """Nearly the whole library, or most of it with no genre in common."""
    if len(rows) < max(FEWEST_FOR_ALL, len(songs) / 2):
        return False
    tagged = list(filter(None, songs.genres.take(rows)))
    commonest = max(Counter(chain.from_iterable(tagged)).values(), default=0)
    return len(rows) >= NEARLY_ALL * len(songs) or commonest < len(tagged) / 2


def _is_diary(songs: DataFrame, rows: Rows, added_at: Sequence[float]) -> bool:
    """For a while, it took in whatever the person liked. A theme would have taken only some."""
    days = np.unique(np.asarray(added_at, float) // DAY)
    days = days[~np.isnan(days)]
    if len(days) < DIARY_DAYS[0] or days[-1] - days[0] > DIARY_DAYS[1]:
        return False
    liked = songs.liked_at.to_numpy(float) // DAY
    meanwhile = (days[0] <= liked) & (liked <= days[-1])
    return bool(meanwhile[rows].sum() >= DIARY_SHARE * max(meanwhile.sum(), len(rows)))
