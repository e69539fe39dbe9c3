from datetime import UTC, datetime

import pytest

from playlister.library.recordings import SECOND_COPY, Held, sort_out
from playlister.sources.records import Track


def song(number, year=2020, **fields):
    track = Track(**{"track_id": f"{number:022}", "title": "Song", "artists": ("Band",)} | fields)
    return Held(number, track, datetime(year, 1, 1, tzinfo=UTC))


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ({"isrc": "ZZAAA0000001"}, {"isrc": "ZZAAA0000001", "title": "Song - Remastered"}, True),
        ({"duration_ms": 200_000}, {"duration_ms": 201_900, "title": "ＳＯＮＧ"}, True),
        ({"duration_ms": 200_000}, {"duration_ms": 203_000}, False),
        ({"album": "First"}, {"album": "Second"}, False),
        ({"title": "いつもの道"}, {"title": "寒い朝"}, False),
        ({"title": ""}, {"title": ""}, False),
        ({}, {"artists": ("Cover Band",)}, False),
    ],
)
def test_what_counts_as_one_recording(one, other, same):
    kept = sort_out([song(1, **one), song(2, **other)]).kept
    assert len(kept) == (1 if same else 2)


def test_the_copy_liked_first_is_kept_whatever_the_order():
    copies = [song(1, year=2024), song(2, year=2019)]
    assert sort_out(copies) == sort_out(copies[::-1]) == ([copies[1]], {SECOND_COPY: [1]}, {1: 2})
