"""A song's page, with the words that describe it, and a word's page, with its songs."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from analysis.songwards.titles import telling_words
from playlister.library import lyrics, store
from playlister.library.models import Library, Origin, SongLyrics
from playlister.plans.extras import GENRES, SONGWARDS
from playlister.plans.study import STUDY
from playlister.plans.summary import commonest
from playlister.web.access import own_song
from playlister.web.syncing import studied, study_of

WORDS = 12
SONGS = 40


@require_safe
def song(request: HttpRequest, song_id: int) -> HttpResponse:
    song = own_song(request, song_id)
    library = song.library
    holding = library.playlists.filter(memberships__song=song, is_likes=False, gone=False)
    read = lyrics.unpacked(lyrics.stored_readings(library, [song_id])).get(song_id)
    context: dict[str, Any] = {
        "library": library,
        "song": song,
        "genres": song.genres,
        "playlists": holding.exclude(origin=Origin.GENERATED).distinct().order_by("name"),
        "instrumental": SongLyrics.objects.filter(song=song, instrumental=True).exists(),
        # Only these reach the page: never the text.
        "lyrics": read
        and {
            "words": read.telling_words(WORDS),
            "language": read.language,
            "length": len(read.words),
            "different": len(set(read.words)),
        },
    }
    study = STUDY.get(library)
    if study and (row := study.workspace.recording_of.get(song_id)) is not None:
        songwards, genres = SONGWARDS.get(library, study.stamp), GENRES.get(library, study.stamp)
        context |= {
            "genres": study.workspace.column("genres")[row],
            "predicted": genres and genres.guesses.get(row),
            "words": songwards and songwards.words_for(row, WORDS),
        }
    return render(request, "words/song.html", context)


@studied
def word(request: HttpRequest, library: Library, context: dict[str, Any]) -> HttpResponse:
    typed, study = request.GET.get("word", "")[:100].strip(), study_of(library)
    songwards = SONGWARDS.get(library, study.stamp)
    context |= {"word": typed, "ready": bool(songwards)}
    if songwards and (known := next(filter(songwards.knows, [typed, *telling_words(typed)]), "")):
        found = songwards.songs_for(known, SONGS)
        songs = study.workspace.ids([row for row, _ in found])
        tracks = store.tracks_by_id(library, songs)
        context |= {
            "word": known,
            "rows": [(s, tracks[s], chance) for s, (_, chance) in zip(songs, found, strict=True)],
            "neighbours": songwards.neighbours(known, WORDS),
        }
    elif songwards:
        leading = commonest(study.workspace.column("genres"), WORDS)
        context["examples"] = [(each, None) for each in leading if songwards.knows(each)]
    return render(request, "words/word.html", context)
