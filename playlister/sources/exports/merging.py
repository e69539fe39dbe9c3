"""Makes one Track of all the rows that describe a song, and one list of the copies of a list."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..records import Entry, Kind, Track, fold
from .lists import SongList

MAX_NAMESAKES = 20  # keeps matching linear when very many songs share a title and an artist


def merge_songs(uploads: Sequence[Iterable[Track]]) -> dict[str, Track]:
    """The merged song for the key of each track given."""
    songs: dict[str, Track] = {}
    found_in: dict[str, set[int]] = defaultdict(set)
    for number, tracks in enumerate(uploads):
        for track in tracks:
            key = track.key
            songs[key] = _combined(songs[key], track) if key in songs else track
            found_in[key].add(number)
    same_as = {} if all(song.track_id for song in songs.values()) else _matches(songs, found_in)
    for key, better in same_as.items():
        songs[better] = _combined(songs[better], songs[key])
    return {key: songs[same_as.get(key, key)] for key in songs}


def _matches(songs: dict[str, Track], found_in: dict[str, set[int]]) -> dict[str, str]:
    """For each song without an id, the key under which it is better known."""
    same_as = {}
    by_isrc: dict[str, str] = {}
    by_name: dict[tuple[str, str], list[str]] = defaultdict(list)
    for key in sorted(songs, key=lambda key: (not songs[key].track_id, not songs[key].isrc)):
        song = songs[key]
        if song.kind is not Kind.TRACK:
            continue
        namesakes = by_name[song.name] if song.title and song.artists else []
        # A name is weak evidence: it joins neither two songs of one file nor two ISRCs.
        candidates = (
            other
            for other in namesakes
            if found_in[key].isdisjoint(found_in[other]) and not (song.isrc and songs[other].isrc)
        )
        if not song.track_id and (match := by_isrc.get(song.isrc) or next(candidates, None)):
            same_as[key] = match
            found_in[match] |= found_in[key]
            continue
        if len(namesakes) < MAX_NAMESAKES:
            namesakes.append(key)
        if song.isrc:
            by_isrc.setdefault(song.isrc, key)
    return same_as


def _combined(first: Track, second: Track) -> Track:
    """The first, with its gaps filled from the second."""
    if first == second:
        return first
    fuller_credits = first.track_id and len(second.artists) > len(first.artists)
    return (replace(first, artists=second.artists) if fuller_credits else first).filled_from(second)


def without_repeats(entries: Iterable[Entry]) -> list[Entry]:
    """Each song at its first place, with the first date known for it."""
    unique: dict[str, Entry] = {}
    for entry in entries:
        if unique.setdefault(key := entry.track.key, entry).added_at is None:
            unique[key] = entry
    return list(unique.values())


def merge_lists(uploads: Iterable[Iterable[SongList]]) -> list[SongList]:
    """Lists of one name in different files are one, unless their ids or songs say otherwise."""
    merged: list[SongList] = []
    for lists in uploads:
        earlier = defaultdict(list)
        for kept in merged:
            earlier[fold(kept.name)].append(kept)
        for new in lists:
            namesakes = earlier[fold(new.name)]
            if old := next((kept for kept in namesakes if _is_copy(kept, new)), None):
                namesakes.remove(old)
                _absorb(old, new)
            else:
                merged.append(new)
    return merged


def _is_copy(old: SongList, new: SongList) -> bool:
    if old.playlist_id and new.playlist_id:
        return old.playlist_id == new.playlist_id
    return not (old.entries and new.entries and _keys(old).isdisjoint(_keys(new)))


def _absorb(old: SongList, new: SongList) -> None:
    present = _keys(old)
    old.entries += [entry for entry in new.entries if entry.track.key not in present]
    old.playlist_id = old.playlist_id or new.playlist_id
    old.skipped |= new.skipped


def _keys(songs: SongList) -> set[str]:
    return {entry.track.key for entry in songs.entries}


def tell_namesakes_apart(playlists: Iterable[SongList]) -> None:
    seen: Counter[tuple[str, str]] = Counter()
    for playlist in playlists:
        place = playlist.name, playlist.playlist_id
        seen[place] += 1
        if seen[place] > 1:
            playlist.playlist_id = f"{playlist.playlist_id or playlist.name} ({seen[place]})"
