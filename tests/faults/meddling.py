"""Chooses what the person does in Spotify while Playlister works."""

from datetime import timedelta

from django.utils import timezone

from playlister.library.matching import spotify_ids
from playlister.publishing.models import Action, Change, Outcome, Status, Target

# Their copy of a song cannot be told from ours if it is dated this near to our request.
TOO_CLOSE_TO_TELL = timedelta(minutes=6)


class Meddler:
    def __init__(self, account, luck, spare, wait):
        self.account, self.luck, self.wait = account, luck, wait
        self.spare, self.fickle = spare[3:], spare[:3]
        self.known = set(account.own)

    def catch_up(self):
        """Playlists come within reach once Playlister knows that it has created them."""
        live = Target.objects.filter(status=Status.LIVE)
        self.known |= set(live.values_list("spotify_id", flat=True))

    def meddle(self, playlist_id=None):
        """An ordinary edit, for choice in the playlist that Playlister is working on."""
        account, luck = self.account, self.luck
        account.check()
        self.wait(1)  # Spotify dates entries to the second
        playlists = [p for p in account.followed if p.id in self.known and len(p.entries) > 3]
        playlist = next((p for p in playlists if p.id == playlist_id), luck.choice(playlists))
        place = luck.randrange(len(playlist.entries))
        match luck.choice(["add"] * 3 + ["remove", "move"] * 2 + ["like", "rename", "delete"]):
            case "add":
                for uri in luck.sample(self.spare, 2):
                    account.add(playlist, uri, luck.randrange(len(playlist.entries)))
            case "remove":
                account.remove(playlist, playlist.entries[place].uri)
            case "move":
                account.move_to_end(playlist, place // 2)
            case "like":
                liked = (uri := luck.choice(self.fickle)) in {e.uri for e in account.likes}
                (account.unlike if liked else account.like)(uri)
            case "rename":
                account.set(playlist, **{luck.choice(["name", "description"]): f"My {place}"})
            case "delete" if playlist.id not in account.own:
                account.delete(playlist)

    def interfere(self):
        """Do by hand what Playlister is about to do or has lately done, where it can be told."""
        account, luck = self.account, self.luck
        account.check()
        changes = Change.objects.filter(playlist__spotify_id__in=account.user.follows)
        change = changes.filter(outcome=Outcome.OPEN).first() or changes.last()
        recent = Change.objects.filter(sent_at__gt=timezone.now() - TOO_CLOSE_TO_TELL)
        if not change or recent.exists():
            return
        playlist = account.world.playlists[change.playlist.spotify_id]
        unanswered = change.sent and not change.sent.get("turned_down")
        # The stand-in shows all of a playlist's covers at one address, so only a first one tells.
        if change.action == Action.COVER and not (unanswered or playlist.cover):
            account.set(playlist, cover=b"their own")
        elif change.action in (Action.ADD, Action.TAKE_OUT) and change.songs:
            uri = f"spotify:track:{spotify_ids(change.songs)[luck.choice(change.songs)]}"
            if playlist.id in account.own and luck.random() < 0.5:
                account.remove(playlist, uri)
            account.add(playlist, uri)
        self.wait(1)
