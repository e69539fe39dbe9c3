"""How single cells and columns are understood."""

from datetime import UTC, datetime

import pytest

from .files import A, read, songs, with_column


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["Ana;Bo, The Baker"], ("Ana", "Bo, The Baker")),
        (["Ana,Bo, The Baker,10,000 Moths"], ("Ana", "Bo, The Baker", "10,000 Moths")),
        ([r"Ana, Bo\, The Baker"], ("Ana", "Bo, The Baker")),
        ([r"10\,000 Maniacs, Ana"], ("10,000 Maniacs", "Ana")),
        (["10,000 Maniacs;Ana"], ("10,000 Maniacs", "Ana")),
        (["Bo, The Baker", "Bo"], ("Bo, The Baker",)),
        (["Ana, Bo", "Ana, Cy", "Ana"], ("Ana", "Bo")),
        (["['Ana', 'Bo, The Baker']"], ("Ana", "Bo, The Baker")),
    ],
)
def test_the_whole_column_decides_how_artists_are_joined(
    cells: list[str], first: tuple[str, ...]
) -> None:
    assert with_column("Artists", *cells)[0].track.artists == first


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["0000"], ""),
        (["1987-00-00"], "1987"),
        (["2021-02-30"], ""),
        (["3/4/2021"], "2021"),
        (["3/4/2021", "3/25/2021"], "2021-03-04"),
        (["3/4/2021", "25/3/2021"], "2021-04-03"),
        (["03/04/05"], ""),
        (["03/04/05", "25/03/87"], "2005-04-03"),
        (["03.04.2021"], "2021-04-03"),
        (["2021/04/03"], "2021-04-03"),
        (["April 3rd, 2021"], "2021-04-03"),
        (["03-Apr-21"], "2021-04-03"),
        (["44289"], "2021-04-03"),
    ],
)
def test_a_release_date_keeps_only_what_is_sure(cells: list[str], first: str) -> None:
    assert with_column("Release Date", *cells)[0].track.release_date == first


@pytest.mark.parametrize(
    "cell",
    ["2021-04-23 20:00+05:30", "4/23/2021 2:30 PM", "23.04.2021 14:30:00", "1619188200000"],
)
def test_a_moment_is_read_in_any_spelling(cell: str) -> None:
    assert with_column("Added At", cell)[0].added_at == datetime(2021, 4, 23, 14, 30, tzinfo=UTC)


@pytest.mark.parametrize("cell", ["3/4/2021", "1970-01-01T00:00:00Z", "yesterday"])
def test_an_unsure_moment_is_unknown(cell: str) -> None:
    assert with_column("Added At", cell)[0].added_at is None


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        *[("Duration", cell) for cell in ("3:30", "0:03:30", "03:30:00", "210", "210000", "3,5")],
        *[("Duration (ms)", cell) for cell in ("210,000", "210.000", "210 000", "2.1e5")],
        ("Duration (s)", "210"),
    ],
)
def test_a_duration_is_read_in_any_unit(header: str, cell: str) -> None:
    assert with_column(header, cell)[0].track.duration_ms == 210_000


@pytest.mark.parametrize("cell", ["-7,25", "−7.25 dB", "(7.25)", "7.25-"])
def test_a_negative_number_is_read_in_any_spelling(cell: str) -> None:
    assert with_column("Loudness", cell)[0].track.features == {"loudness": -7.25}


def test_a_feature_off_its_scale_is_unknown() -> None:
    likes = with_column("Energy", "0.5", "0,25", "0.75", "7", "NaN", "-1")
    assert [like.track.features.get("energy") for like in likes] == [0.5, 0.25, 0.75, *[None] * 3]


def test_a_withdrawn_song_counts_and_a_row_with_nothing_is_skipped() -> None:
    export = read(f"Track ID,Track Name,Artist,Popularity\n{A},,,0\n,,,0\n")
    assert (export.counts()["songs"], export.counts()["skipped"]) == (1, 1)


def test_text_never_holds_what_a_database_refuses() -> None:
    (song,) = songs(r'[{"title": "Ti\u0000de\ud800", "artist": "Ana"}]')
    assert song.title == "Tide"
