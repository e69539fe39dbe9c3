"""LRCLIB: lyrics, one song a call."""

import re
import unicodedata
from dataclasses import dataclass, field

from pydantic import BaseModel, Field

from playlister.sources.http import Service
from playlister.sources.records import Track, fold

LEEWAY_SECONDS = 2  # LRCLIB's own
LONGEST_SECONDS = 3600  # it refuses to be asked for more
# Notes that leave the words as they are. A remix, a translation or a part two has others.
_SAME_WORDS = re.compile(
    r"\b(?:feat|ft|featuring|with|from|remaster(?:ed)?|mono|stereo|live|acoustic|edit|single"
    r"|album|radio|bonus|deluxe|explicit|original|anniversary|taylor's)\b"
)
_LAST_NOTE = re.compile(r"(.+)\s(?:\(([^()]*)\)|\[([^\[\]]*)\]|-\s(.+))")


@dataclass(frozen=True)
class Found:
    text: str = field(repr=False)  # may hold time stamps; "" for an instrumental
    instrumental: bool


class _Record(BaseModel):
    title: str = Field(alias="trackName")
    artist: str = Field(alias="artistName")
    duration: float | None = None
    instrumental: bool = False
    plain: str | None = Field(None, alias="plainLyrics")
    synced: str | None = Field(None, alias="syncedLyrics")


def find_lyrics(service: Service, track: Track) -> Found | None:
    """None if LRCLIB does not have this song. A failure to find out is raised."""
    if not all(track.name):
        return None
    for title in dict.fromkeys((track.title, _without_notes(track.title))):
        if (record := _get(service, title, track)) and _matches(record, track):
            text = "" if record.instrumental else record.plain or record.synced or ""
            return Found(text, record.instrumental)
    return None


def _get(service: Service, title: str, track: Track) -> _Record | None:
    # An album's name that differs at all causes a miss, so none is sent.
    params: dict[str, str | int] = {"track_name": title, "artist_name": track.artists[0]}
    if 1 <= (seconds := round((track.duration_ms or 0) / 1000)) <= LONGEST_SECONDS:
        params["duration"] = seconds
    return service.find(_Record, "/get", params=params)


def _matches(record: _Record, track: Track) -> bool:
    seconds = round((track.duration_ms or 0) / 1000)
    return (
        _letters(_without_notes(record.title)) == _letters(_without_notes(track.title))
        and _letters(record.artist) == _letters(track.artists[0])
        and (not (seconds and record.duration) or abs(record.duration - seconds) <= LEEWAY_SECONDS)
    )


def _without_notes(title: str) -> str:
    while noted := _LAST_NOTE.fullmatch(title.strip()):
        name, *notes = noted.groups("")
        note = fold("".join(notes))
        if not _SAME_WORDS.search(note) or "instrumental" in note:
            break
        title = name.strip()
    return title


def _letters(name: str) -> str:
    """LRCLIB overlooks accents and punctuation too. A name made of nothing else keeps them."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", fold(name)))) or fold(name)
