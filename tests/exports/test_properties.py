"""Properties that hold for any collection and any input."""

import csv
import gzip
import io
import json
from datetime import UTC, datetime

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from playlister.sources.exports import ExportError
from playlister.sources.exports.columns import MEANINGS
from playlister.sources.records import FEATURE_RANGES, Collection, Entry, Kind, Listing, Track

from .files import A, B, C, backup, read, read_files, zipped

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)

texts = st.one_of(
    st.text(st.characters(codec="utf-8", exclude_characters="\0"), min_size=1, max_size=8),
    st.text("'=-@ ;\\,\"\r\n\ta", min_size=1, max_size=5),
    st.sampled_from(["Liked Songs", "null", "Total", "['a']", f"spotify:track:{A}"]),
)
names = st.lists(texts, max_size=3).map(tuple)
ids = st.sampled_from([A, B, C])
tracks = st.builds(
    Track,
    track_id=st.just("") | ids,
    title=texts,
    artists=names,
    artist_ids=st.lists(ids, max_size=2).map(tuple),
    album=texts,
    release_date=st.sampled_from(["", "1999", "1999-02", "1999-02-03"]),
    duration_ms=st.none() | st.integers(1, 10**7),
    explicit=st.none() | st.booleans(),
    play_count=st.none() | st.integers(0, 5000),
    popularity=st.none() | st.integers(0, 100),
    isrc=st.sampled_from(["", "ZZABC2400001"]),
    label=texts,
    art_url=st.sampled_from(["", "https://example.org/a.jpg"]),
    genres=names,
    features=st.fixed_dictionaries(
        {}, optional={"energy": st.floats(0, 1), "loudness": st.floats(-60, 0)}
    ),
    kind=st.sampled_from(Kind),
)
moments = st.datetimes(datetime(2008, 1, 1), datetime(2100, 1, 1), timezones=st.just(UTC))  # noqa: DTZ001


@st.composite
def collections(draw: st.DrawFn) -> Collection:
    apart = (lambda track: track.key, lambda track: track.isrc or track.key)
    songs = draw(st.lists(tracks, min_size=1, max_size=4, unique_by=apart))
    entries = st.builds(Entry, st.sampled_from(songs), st.none() | moments)
    listings = st.builds(Listing, texts, st.lists(entries, max_size=3), st.just("") | texts)
    return Collection(
        draw(st.lists(entries, min_size=1, max_size=3, unique_by=lambda entry: entry.track.key)),
        draw(st.lists(listings, max_size=3, unique_by=lambda p: (p.name, p.playlist_id))),
    )


@seeded
@given(collections())
def test_a_backup_reads_back_to_the_same_collection(collection: Collection) -> None:
    assert read(backup(collection)).collection == collection


@seeded
@given(collections())
def test_reading_a_file_twice_doubles_nothing(collection: Collection) -> None:
    text = backup(collection)
    assert read_files({"a.csv": text, "b.csv": text}) == read(text)


@seeded
@given(collections(), st.sampled_from(";\t|"), st.sampled_from(["utf-8-sig", "utf-16"]))
def test_separator_and_encoding_change_nothing(
    collection: Collection, separator: str, encoding: str
) -> None:
    rows = csv.reader(io.StringIO(backup(collection)[1:], newline=""))
    csv.writer(resaved := io.StringIO(newline=""), delimiter=separator).writerows(rows)
    assert read(resaved.getvalue().encode(encoding)).collection == collection


def assert_sound_or_refused(data: str | bytes) -> None:
    try:
        export = read(data, "any.dat")
    except ExportError as error:
        assert "any.dat: " in str(error)
        return
    for entry in export.collection.likes:
        for name, value in entry.track.features.items():
            assert FEATURE_RANGES[name][0] <= value <= FEATURE_RANGES[name][1]
    assert b"\0" not in backup(export.collection).encode()


headers = st.sampled_from(sorted(MEANINGS))
cells = texts | st.text("0123456789:/-.,eTZ+ ", max_size=20)


@seeded
@given(
    st.lists(headers, max_size=8), st.lists(st.lists(cells, min_size=2, max_size=10), max_size=4)
)
def test_any_table_is_read_soundly_or_refused(header: list[str], rows: list[list[str]]) -> None:
    header = ["title", "artist", *header]
    table = [header, *(row[: len(header)] for row in rows)]
    csv.writer(stream := io.StringIO(newline="")).writerows(table)
    assert_sound_or_refused(stream.getvalue())


@seeded
@given(
    st.recursive(
        st.none() | st.floats() | cells,
        lambda inner: (
            st.lists(inner, max_size=3)
            | st.dictionaries(
                st.sampled_from(["playlists", "items", "track", "artist", "name", "uri"]) | headers,
                inner,
                max_size=4,
            )
        ),
    )
)
def test_any_json_is_read_soundly_or_refused(document: object) -> None:
    assert_sound_or_refused(json.dumps(document))


SAMPLE = f'Track ID,Title,Artist,Energy\n{A},"Café, später",Ana,0.5\n{B},Moss,Bo,0.25\n'.encode()


@seeded
@given(
    st.sampled_from([SAMPLE, gzip.compress(SAMPLE, mtime=0), zipped({"a.csv": SAMPLE})]),
    st.integers(0, 200),
    st.binary(min_size=1, max_size=4),
)
def test_a_damaged_file_is_read_soundly_or_refused(data: bytes, place: int, noise: bytes) -> None:
    assert_sound_or_refused(data[:place] + noise + data[place + len(noise) :])
