"""What a plan proposes: which songs go where, and what the person has said about it."""

from pydantic import BaseModel

from analysis.colours import playlist_colour


class PlanError(Exception):
    """What was asked cannot be done. The text is for the person."""


class Options(BaseModel):
    count: int | None = None  # chosen automatically if None
    lean: str = ""
    method: str = ""
    unfiled_only: bool = False
    without_artists: list[str] = []
    without_genres: list[str] = []
    without_explicit: bool = False
    without_short: bool = False


class Art(BaseModel):
    url: str
    track_id: str
    album: str


class Summary(BaseModel):
    """What a playlist's card shows, worked out whenever its songs change."""

    duration_ms: int = 0
    artists: list[str] = []
    genres: list[str] = []
    art: list[Art] = []
    sound: dict[str, float] = {}  # each of summary.SOUND from 0 to 1; empty without features
    cohesion: float = 1
    doubtful: dict[int, int] = {}  # song id: the key of its next best playlist


class Proposed(BaseModel):
    key: int  # stays with the playlist through edits and regrouping, and ties it to Spotify's
    songs: list[int]
    name: str = ""  # made up if empty
    description: str = ""
    hue: int | None = None
    order: str = "flow"
    renamed: bool = False
    pinned: list[int] = []  # songs that the person moved here
    hidden: list[int] = []  # songs that are here but for a filter, and come back when it is lifted
    shaped: bool = False  # merged or split by the person, so regrouping keeps it together
    locked: bool = False  # like shaped, but new likes and filters leave it alone too
    dropped: bool = False
    summary: Summary = Summary()

    @property
    def colour(self) -> str:
        return playlist_colour(self.hue or 0)


class Layout(BaseModel):
    options: Options = Options()
    playlists: list[Proposed] = []
    left_out: list[int] = []  # by the person
    noise: list[int] = []  # by a method that leaves songs out
    awaited: dict[int, int] = {}  # likes that were filed before the plan knew them, with the key
    set_aside: dict[str, list[int]] = {}  # every song that is in no playlist, by reason
    sound: dict[str, float] = {}  # of all the songs
    elbow: list[tuple[int, float]] = []
    last_key: int = 0

    @property
    def filled(self) -> list[Proposed]:
        return [playlist for playlist in self.playlists if playlist.songs]

    @property
    def shown(self) -> list[Proposed]:
        return [playlist for playlist in self.filled if not playlist.dropped]

    @property
    def dropped(self) -> list[Proposed]:
        return [playlist for playlist in self.filled if playlist.dropped]

    @property
    def songs(self) -> set[int]:
        return set().union(*(each.songs for each in self.playlists), *self.set_aside.values())

    @property
    def placed_count(self) -> int:
        return sum(len(playlist.songs) for playlist in self.shown)

    @property
    def aside_count(self) -> int:
        return sum(map(len, self.set_aside.values()))

    def playlist(self, key: int) -> Proposed:
        for playlist in self.filled:
            if playlist.key == key:
                return playlist
        raise PlanError("That playlist is no longer in the plan.")

    def add(self, songs: list[int], *, shaped: bool = False) -> Proposed:
        self.last_key += 1
        self.playlists.append(Proposed(key=self.last_key, songs=songs, shaped=shaped))
        return self.playlists[-1]
