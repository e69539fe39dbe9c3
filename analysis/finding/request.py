"""What a person asks for, and what they get."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from pydantic import BaseModel, Field

Method = Literal["", "autoencoder", "autoencoder-growing", "songwards"]


class Request(BaseModel):
    """Songs are given as rows of the song table."""

    seeds: list[int] = []
    words: str = ""
    size: int = Field(default=30, ge=1)  # seeds included
    minutes: int | None = Field(default=None, ge=1)  # instead of size
    adventure: float = Field(default=0, ge=0, le=1)
    per_artist: int | None = Field(default=None, ge=1)
    more: list[int] = []  # "more like this": kept, after the seeds
    less: list[int] = []  # "not this": never returned, and songs like it sink
    among: list[int] | None = None  # only these may be added
    method: Method = ""


class Kind(StrEnum):
    GENRE = "genre"
    MOOD = "mood"
    ACTIVITY = "activity"
    DECADE = "decade"
    TEMPO = "tempo"
    SOUND = "sound"
    LANGUAGE = "language"
    ARTIST = "artist"
    LABEL = "record label"
    PLAYLIST = "playlist title"
    NAME = "song or album"
    LEARNT = "learnt word"
    MEANING = "meaning"
    UNKNOWN = "not understood"


@dataclass(frozen=True)
class Term:
    """How some of the words were understood."""

    words: str
    kind: Kind
    negated: bool
    description: str


@dataclass(frozen=True)
class Found:
    rows: list[int]  # the seeds, then the best first
    understood: list[Term]
    good_match: bool
    suggestions: list[str]  # words that would work on this library
