"""Someone with tidy playlists, a few likes still to file, and songs that they will like later."""

import csv
import html
import re
from collections import Counter
from random import Random

from playlister.library.demo import PLAYLISTS, STYLES, demo_collection
from playlister.plans.inbox import Inbox
from playlister.plans.ranking import RANKING
from playlister.sources.records import Collection, Listing
from tests.support.libraries import read_rows, with_ids, write_library
from tests.support.person import Person, text_of

SIZE = 300
FRAMES = ("I was there with the {} and the {}", "You know that my {} is in your {} again")
THEMES = {
    "Late desk": "candle window paper silence clock lamp",
    "Kitchen dancing": "kiss floor sweat party body sugar",
    "Long drive": "highway wheel truck mile border dust",
    "Gym": "blood sword battle crown steel enemy",
    None: "ocean cloud summer garden flower bird",
}


def home_of(track):
    style = next(i for i, each in enumerate(STYLES) if track.genres[0] in each.genres.split(","))
    return next((name for name, styles in PLAYLISTS.items() if style in styles), None)


class Tastes:
    """By playlist, the URIs of the likes that belong there but are not in it."""

    def __init__(self, path):
        likes = [e for e in with_ids(demo_collection(SIZE)).likes if e.track.genres]
        songs_by = Counter(e.track.artists for e in likes)
        likes.sort(key=lambda e: -songs_by[e.track.artists])  # so the first have the clearest homes
        by_home = {name: [e for e in likes if home_of(e.track) == name] for name in THEMES}
        filed = {name: [e for i, e in enumerate(by_home[name]) if i % 8] for name in PLAYLISTS}
        self.unfiled = {
            name: [f"spotify:track:{e.track.track_id}" for e in by_home[name][::8]]
            for name in PLAYLISTS
        }
        playlists = [Listing(name, entries) for name, entries in filed.items()]
        self.path = write_library(path, Collection(likes, playlists))
        _add_lyrics(path, {e.track.track_id: home_of(e.track) for e in likes})


def _add_lyrics(path, homes):
    rows = read_rows(path)
    for row in rows:
        random, words = Random(row["track_id"]), THEMES[homes[row["track_id"]]].split()
        lines = [random.choice(FRAMES).format(*random.sample(words, 2)) for _ in range(12)]
        row["lyrics"] = "\n".join(lines) if random.random() < 0.9 else ""
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, rows[0])
        writer.writeheader()
        writer.writerows(rows)


class Collector(Person):
    @property
    def inbox(self):
        return Inbox(self.library, RANKING.get(self.library))

    @property
    def waiting(self):
        return self.uris([each.song for each in self.inbox.waiting])

    def song(self, uri):
        return self.library.songs.get(track_id=uri.rpartition(":")[2]).pk

    def mirror(self, name):
        return self.library.playlists.exclude(origin="file").get(name=name)

    def spotify(self, name):
        follows = filter(None, self.world.users[self.name].follows)
        return next(p for p in map(self.world.playlists.get, follows) if p.name == name)

    def holds(self, name):
        return [entry.uri for entry in self.spotify(name).entries]

    def edit_in_spotify(self, name, add=(), remove=()):
        playlist = self.spotify(name)
        kept = [entry for entry in playlist.entries if entry.uri not in remove]
        playlist.entries = kept + self.world.new_entries(list(add))
        playlist.version += 1

    def like(self, *uris):
        self.world.like(self.world.users[self.name], list(uris))

    def unlike(self, *uris):
        self.world.unlike(self.world.users[self.name], list(uris))

    def decide(self, uri, **data):
        data = {"song": self.song(uri), **data}
        return text_of(self.client.post("/inbox/decide/", data, headers={"HX-Request": "true"}))

    def file(self, uri, name):
        return self.decide(uri, home=self.mirror(name).pk)


def field(page, name):
    return html.unescape(re.search(rf'name="{name}" value="(.*?)">', page)[1])
