"""Songs' lyrics: keeping them, choosing whose to fetch next, and reading each once."""

from collections.abc import Collection, Mapping
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from analysis.lyrics import VERSION, Lyrics, read_lyrics
from analysis.text import load_text_model
from playlister.jobs.steps import Progress, Steps
from playlister.library import store
from playlister.library.facts import facts_about
from playlister.library.lookups import filled_in
from playlister.library.models import Library, Origin, Song, SongLyrics
from playlister.sources.lrclib import Found
from playlister.sources.records import Kind

ASK_AGAIN_AFTER = timedelta(days=90)  # people add lyrics to LRCLIB all the time
READ_A_STEP = 50
PROBABLY_INSTRUMENTAL = 0.8


def _of(library: Library) -> QuerySet[SongLyrics]:
    return SongLyrics.objects.filter(song__library=library)


def keep_texts(library: Library, texts: Mapping[int, str]) -> None:
    """A file's lyrics, by song id. They take the place of fetched ones."""
    known = dict(store.among(_of(library).values_list("pk", "text"), "pk", texts))
    SongLyrics.objects.bulk_create(
        (SongLyrics(song_id=s, text=texts[s]) for s in sorted(texts) if known.get(s) != texts[s]),
        update_conflicts=True,
        unique_fields=["song"],
        update_fields=["text", "instrumental", "asked_at", "reading", "read_with"],
        batch_size=500,
    )


def keep_answer(song_id: int, found: Found | None) -> None:
    text, instrumental = (
        (found.text.replace("\0", ""), found.instrumental) if found else ("", False)
    )
    SongLyrics.objects.filter(song=song_id, text="").delete()
    fields = {"text": text, "instrumental": instrumental, "asked_at": timezone.now()}
    SongLyrics.objects.get_or_create(song_id=song_id, defaults=fields)


def forget_fetched(library: Library) -> None:
    _of(library).exclude(asked_at=None).delete()


def _own_songs(library: Library) -> QuerySet[Song]:
    rows = store.all_members(library).exclude(playlist__origin=Origin.FOLLOWED)
    return library.songs.filter(pk__in=rows.values("song"), kind=Kind.TRACK)


def to_fetch(library: Library) -> list[int]:
    """The songs not yet asked for, those first whose lyrics would add the most."""
    old_miss = Q(text="", instrumental=False, asked_at__lt=timezone.now() - ASK_AGAIN_AFTER)
    answered = _of(library).exclude(old_miss).values("song")
    tracks = store.tracks_of(_own_songs(library).exclude(pk__in=answered))
    facts = facts_about(list(tracks.values()))
    filed = {song for songs in store.company(library, without=None) for song in songs}

    def uselessness(song: int) -> tuple[bool, bool, bool, int]:
        """Untagged songs have little else to go by, and filed ones teach."""
        track = filled_in(tracks[song], facts)
        wordless = track.features.get("instrumentalness", 0) > PROBABLY_INSTRUMENTAL
        return wordless, bool(track.genres), song not in filed, song

    return sorted(tracks, key=uselessness)


def coverage(library: Library) -> dict[str, int]:
    return _own_songs(library).aggregate(
        songs=Count("pk"),
        asked=Count("lyrics"),
        found=Count("lyrics", filter=Q(lyrics__text__gt="")),
        missing=Count("lyrics", filter=Q(lyrics__text="", lyrics__instrumental=False)),
        unasked=Count("pk", filter=Q(lyrics=None)),
        instrumental=Count("lyrics", filter=Q(lyrics__instrumental=True)),
    )


def any_unread(library: Library) -> bool:
    return _of(library).exclude(text="").exclude(read_with__startswith=f"{VERSION} ").exists()


def read_new(library: Library) -> Steps:
    """Read the texts that are new, or were read in another way."""
    model = load_text_model(settings.TEXT_MODEL)
    way = f"{VERSION} {settings.TEXT_MODEL if model else ''}"
    sung = _of(library).exclude(text="")
    unread = sung.exclude(read_with=way).order_by("pk")
    total, left = sung.count(), unread.count()
    while texts := dict(unread.values_list("pk", "text")[:READ_A_STEP]):
        readings = {song: read_lyrics(text, model) for song, text in texts.items()}
        with transaction.atomic():
            for song, reading in readings.items():
                row = SongLyrics.objects.filter(pk=song, text=texts[song])
                row.update(reading=reading and reading.to_bytes(), read_with=way)
        left -= len(texts)
        yield Progress(total - max(left, 0), total)


def stored_readings(library: Library, songs: Collection[int]) -> dict[int, bytes]:
    rows = _of(library).exclude(reading=None).order_by("pk").values_list("pk", "reading")
    found = store.among(rows, "pk", songs)
    return {song: bytes(data or b"") for song, data in found if song in songs}


def unpacked(readings: Mapping[int, bytes]) -> dict[int, Lyrics]:
    return {song: Lyrics.from_bytes(data) for song, data in readings.items()}
