"""Reads JSON as tables: Spotify's account data, and any list of objects that describe songs."""

import json
from collections.abc import Iterator
from typing import Any

from .cells import join_names, storable
from .columns import MEANINGS, bare, find_fields
from .errors import Unreadable
from .limits import MAX_JSON_BYTES, MAX_PLAYS, MB, Budget
from .tables import NoSongColumns, Role, Table, header_score

SONG_LISTS = ("tracks", "items", "songs", "data")
# An entry of a playlist wraps its song in one of these; the value is the kind that it implies.
WRAPPERS = {
    "track": "",
    "item": "",
    "localtrack": "local",
    "episode": "episode",
    "audiobook": "episode",
}
EPISODE_KEYS = {"episodename": "trackname", "showname": "artistname", "episodeuri": "trackuri"}
NO_SONGS = "it is JSON, but holds no list of songs"


def read_json(text: str, budget: Budget) -> list[Table]:
    if len(text) > MAX_JSON_BYTES or text.count("{") + text.count("[") > MAX_PLAYS:
        raise Unreadable(f"it is too large for one JSON file (at most {MAX_JSON_BYTES // MB} MB)")
    try:
        return list(_tables(json.loads(text, strict=False), budget))
    except json.JSONDecodeError as error:
        raise Unreadable(f"its JSON is cut off or damaged at line {error.lineno}") from error
    except (RecursionError, ValueError) as error:  # endless nesting, or an endless number
        raise Unreadable(NO_SONGS) from error


def _tables(document: object, budget: Budget) -> Iterator[Table]:
    members = _members(document)
    if isinstance(playlists := members.get("playlists"), list):
        budget.rows.spend(len(playlists))
        for playlist in filter(None, playlists):
            table = _table(_songs_in(playlist) or [], budget)
            table.name = storable(_text(_members(playlist).get("name"))).strip() or "Untitled"
            table.role = Role.PLAYLIST
            yield table
        return
    if (songs := _songs_in(document)) is None:
        raise NoSongColumns(NO_SONGS)
    if not songs:
        return
    table = _table(songs, budget)
    if not header_score(table.names) and "played_at" not in table.fields:
        raise NoSongColumns(NO_SONGS)
    if "tracks" in members and members.keys() & {"albums", "shows", "bannedtracks"}:
        table.role = Role.LIKES  # Spotify's YourLibrary.json, under any name
    yield table


def _members(value: object) -> dict[str, Any]:
    return {bare(key): inner for key, inner in value.items()} if isinstance(value, dict) else {}


def _songs_in(value: object) -> list[object] | None:
    if isinstance(value, list):
        return value
    members = _members(value)
    return next((_songs_in(members[key]) for key in SONG_LISTS if key in members), None)


def _table(items: list[object], budget: Budget) -> Table:
    is_history = bool(items) and "msplayed" in _members(items[0])
    (budget.plays if is_history else budget.rows).spend(len(items))
    records = [_record(item) for item in items]
    names = list(dict.fromkeys(name for record in records for name in record))
    return Table(names, find_fields(names), [[r.get(name, "") for name in names] for r in records])


def _record(item: object, prefix: str = "") -> dict[str, str]:
    """The item's known fields, flattened. All else, such as an IP address, is dropped here."""
    record: dict[str, str] = {}
    for key, value in _members(item).items():
        if isinstance(value, dict) and not prefix and key in WRAPPERS:
            wrapped = {EPISODE_KEYS.get(name, name): part for name, part in _members(value).items()}
            record |= _record(wrapped) | ({"kind": WRAPPERS[key]} if WRAPPERS[key] else {})
        elif isinstance(value, dict):
            record |= _record(value, prefix + key)
        elif value is not None and prefix + key in MEANINGS:
            record[prefix + key] = _text(value)
    return record


def _text(value: object) -> str:
    if isinstance(value, list):
        return join_names(_text(_members(part).get("name", part)) for part in value)
    return "" if value is None else str(value)
