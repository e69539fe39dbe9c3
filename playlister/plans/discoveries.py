"""Songs that the person lacks, from other people's playlists that resemble theirs."""

from collections.abc import Iterable

from pydantic import BaseModel

from analysis.finding import discover
from playlister.corpus.store import playlists_sharing
from playlister.library import store
from playlister.library.models import Library
from playlister.plans.study import Study
from playlister.sources.records import Kind, Track

LISTED = 100


class Discovered(BaseModel):
    track_id: str
    title: str
    artists: tuple[str, ...]
    times: int
    like: str  # the person's playlist that those which hold it resemble

    @property
    def track(self) -> Track:
        return Track(self.track_id, self.title, self.artists)


class Discoveries(BaseModel):
    songs: list[Discovered]


def _key(track: Track) -> str:
    """By name, since one recording has many ids."""
    return "\n".join(track.name)


def _lead(track: Track) -> str:
    return track.name[1]


def find_discoveries(library: Library, study: Study) -> Discoveries:
    tracks = store.tracks_in(store.all_members(library))

    def tracks_of(songs: Iterable[int]) -> list[Track]:
        held = (tracks[song] for song in songs if song in tracks)
        return [track for track in held if track.kind is Kind.TRACK and all(track.name)]

    own = {playlist.pk for playlist in store.own_playlists(library)}
    mine = [(name, tracks_of(songs)) for pk, name, songs in study.playlists if pk in own]
    artists = [{_lead(track) for track in songs} for _, songs in mine]
    others = [tracks_of(songs) for pk, _, songs in study.playlists if pk not in own]
    names = {track.artists[0] for _, songs in mine for track in songs}
    others += [
        [Track(song.track_id, song.title, tuple(song.artists)) for song in playlist.songs]
        for playlist in playlists_sharing(names)
    ]
    had = tracks_of(study.own_songs)
    ids = {track.track_id for track in had if track.track_id}
    by_key = {_key(track): track for songs in others for track in songs}
    have = {*map(_key, had), *(key for key, track in by_key.items() if track.track_id in ids)}
    pairs = [[(_key(track), _lead(track)) for track in songs] for songs in others]
    return Discoveries(
        songs=[
            Discovered(
                track_id=by_key[key].track_id,
                title=by_key[key].title,
                artists=by_key[key].artists,
                times=times,
                like=mine[home][0],
            )
            for key, times, home in discover(artists, pairs, have)[:LISTED]
        ]
    )
