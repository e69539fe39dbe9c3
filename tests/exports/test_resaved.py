"""Files as people and their spreadsheets save them."""

import pytest

from .files import A, read, songs

CLEAN = 'Title,Artist,Energy\n"Café, später",Zoë,0.5\nMañana,Ana,0.25\n'


@pytest.mark.parametrize(
    "resaved",
    [
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\n,,\r\n\r\n"),
        CLEAN.replace("Title,Artist,Energy", " TITLE ,artist,ENERGY"),
        CLEAN.rstrip(),
        f"My songs\nTitle,exported today\n\n{CLEAN}Total,,0.75\n",
        CLEAN + CLEAN,
        f"```csv\n{CLEAN}```",
        CLEAN.replace("Energy\n", "Energy\n,,%\n"),
        "sep=;\nTitle;Artist;Energy\nCafé, später;Zoë;0,5\nMañana;Ana;0,25\n",
        "Energy\tTitle\tArtist\n50%\tCafé, später\tZoë\n25%\tMañana\tAna\n",
        'Artist, Title, Energy\nZoë, "Café, später", 0.5\nAna, Mañana, 0.25\n',
    ],
)
def test_a_resaved_file_reads_like_the_clean_one(resaved: str | bytes) -> None:
    assert read(resaved) == read(CLEAN)


@pytest.mark.parametrize(
    ("title", "encoding"),
    [("Ruë Vüté-Gaçméfé", "utf-8"), ("Тихая река течёт", "cp1251"), ("あさの ひかり", "cp932")],
)
def test_a_title_survives_its_encoding(title: str, encoding: str) -> None:
    assert songs(f"Title,Artist\n{title},Ana\n".encode(encoding))[0].title == title


@pytest.mark.parametrize(
    ("cell", "title"),
    [
        ('"The "Big" Tide, Live"', 'The "Big" Tide, Live'),
        ('"Tide 12""', 'Tide 12"'),
        ('"Tide" - Live', '"Tide" - Live'),
    ],
)
def test_quotes_that_the_exporter_did_not_double_are_kept(cell: str, title: str) -> None:
    found = songs(f'Title,Artist\n{cell},Ana\n"Moss",Bo\n')
    assert [song.title for song in found] == [title, "Moss"]


def test_short_rows_are_songs() -> None:
    assert len(songs("Title,Artist,Energy\nTide,Ana\nMoss,Bo,0.5\nFern,Cy")) == 3


def test_a_song_called_total_is_not_a_totals_row() -> None:
    assert songs("Title,Artist\nTotal,404\n")[0].artists == ("404",)


OWN_HEADER = "playlist,title,artists,duration_ms,playlist_number\n"
OWN_ROWS = "Liked Songs,Tide,Ana,1000,\n-,,,,1\nRoad,Moss,Bo,2000,2\n"


@pytest.mark.parametrize("last_column", ["playlist_number", "playlist_id"])
@pytest.mark.parametrize(
    "form", ["```\n{}{}```\n", "{},,,(ms),-\n{}", "{}-,-,-,ms,-\n{}", "{}{}Total,,,3000,3\n"]
)
def test_rows_around_playlisters_csv_are_no_playlists(form: str, last_column: str) -> None:
    header = OWN_HEADER.replace("playlist_number", last_column)
    assert read(form.format(header, OWN_ROWS)) == read(header + OWN_ROWS)


def test_a_subtotal_in_any_language_is_skipped_and_is_no_playlist() -> None:
    export = read(f"{OWN_HEADER}Road Ergebnis,,,2000,\n{OWN_ROWS}")
    assert export.collection == read(OWN_HEADER + OWN_ROWS).collection
    assert export.counts()["skipped"] == 1


def test_json_in_a_code_fence_is_read() -> None:
    assert songs(f'```json\n[{{"id": "{A}"}}]\n```\n')[0].track_id == A
