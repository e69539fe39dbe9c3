"""The person's Spotify account: what they do to it, and whether Playlister has damaged it.

It goes by the stand-in alone. Entries are told apart by identity, so a copy of a song that
Playlister added never passes for the person's.
"""

from collections import defaultdict

DETAILS = ("name", "description", "cover")


class Violation(AssertionError):
    pass


def require(true, promise, detail=""):
    if not true:
        raise Violation(f"{promise}: {detail}" if detail else promise)


def _ids(entries):
    return [id(entry) for entry in entries]


class Account:
    def __init__(self, world, name):
        self.world, self.user = world, world.users[name]
        self.own = {playlist.id for playlist in self.followed}
        self.likes = list(self.user.likes)
        self.theirs = defaultdict(list, {p.id: list(p.entries) for p in self.followed})
        self.details = defaultdict(dict)
        for playlist in self.followed:
            self.details[playlist.id] = {name: getattr(playlist, name) for name in DETAILS}
        self.touched = defaultdict(set)  # by playlist, the songs that they added or took out
        self.edited, self.deleted = set(), set()
        self.edits = 0

    @property
    def followed(self):
        return [self.world.playlists[key] for key in self.user.follows]

    def contents(self):
        return {p.id: [entry.uri for entry in p.entries] for p in self.followed}

    def like(self, *uris):
        self.world.like(self.user, list(uris))
        self.likes, self.edits = list(self.user.likes), self.edits + 1

    def unlike(self, *uris):
        self.world.unlike(self.user, list(uris))
        self.likes, self.edits = list(self.user.likes), self.edits + 1

    def add(self, playlist, uri, at=None):
        (entry,) = self.world.new_entries([uri])
        playlist.entries.insert(len(playlist.entries) if at is None else at, entry)
        self.theirs[playlist.id].append(entry)
        self._note(playlist, uri)

    def remove(self, playlist, uri):
        playlist.entries = [entry for entry in playlist.entries if entry.uri != uri]
        self._note(playlist, uri)

    def move_to_end(self, playlist, place):
        playlist.entries.append(entry := playlist.entries.pop(place))
        self._note(playlist, *([] if playlist.id in self.own else [entry.uri]))

    def set(self, playlist, **details):
        vars(playlist).update(details)
        self.details[playlist.id] |= details
        self._note(playlist)

    def delete(self, playlist):
        self.user.follows.remove(playlist.id)
        self.deleted.add(playlist.id)
        self._note(playlist)

    def _note(self, playlist, *uris):
        theirs = set(_ids(self.theirs[playlist.id]))
        self.theirs[playlist.id] = [entry for entry in playlist.entries if id(entry) in theirs]
        self.touched[playlist.id].update(uris)
        self.edited.add(playlist.id)
        playlist.version += 1
        self.edits += 1

    def check(self):
        """What must hold at every moment."""
        require(_ids(self.user.likes) == _ids(self.likes), "Liked Songs was changed")
        for playlist in self.world.playlists.values():
            if playlist.owner == self.user.id:
                self._check_playlist(playlist)

    def _check_playlist(self, playlist):
        key, name = playlist.id, playlist.name
        if key in self.deleted:
            require(key not in self.user.follows, "a deleted playlist came back", name)
        elif key in self.own or self.theirs[key] or self.details[key]:
            require(key in self.user.follows, "a playlist with their work in it is gone", name)
        for detail, value in self.details[key].items():
            require(getattr(playlist, detail) == value, f"their {detail} was overwritten", name)

        theirs = _ids(self.theirs[key])
        kept = [each for each in _ids(playlist.entries) if each in theirs]
        require(len(kept) == len(theirs), "a song of theirs was lost", name)
        require(kept == theirs, "their songs were reordered", name)

        copies = defaultdict(list)
        for entry in playlist.entries:
            copies[entry.uri].append(entry)
        for first, *later in (sorted(each, key=lambda e: e.added_at) for each in copies.values()):
            require(set(_ids(later)) <= set(theirs), "a song was doubled", f"{name}, {first.uri}")

    def check_holds(self, key, uris, *, in_order=False):
        """Apart from the songs that the person has had a hand in."""
        if key in self.deleted:
            return
        playlist, touched = self.world.playlists[key], self.touched[key]
        require(key in self.user.follows, "an approved playlist is missing", playlist.name)
        found = [entry.uri for entry in playlist.entries if entry.uri not in touched]
        wanted = [uri for uri in uris if uri not in touched]
        require(not set(wanted) - set(found), "an approved song is missing", playlist.name)
        require(not set(found) - set(wanted), "a song should not be there", playlist.name)
        require(found == wanted or not in_order, "the approved order is missing", playlist.name)

    def check_no_others(self, keys):
        """A playlist that they have edited may stay."""
        known = {*keys, *self.own, *self.edited}
        for playlist in self.followed:
            require(playlist.id in known, "a playlist was doubled or left behind", playlist.name)
