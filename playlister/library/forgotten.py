"""The likes that the person has most likely lost sight of."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from playlister.library import store
from playlister.library.models import Library

LONG_AGO = timedelta(days=365)


def forgotten_likes(library: Library) -> list[int]:
    """Old likes that are long unplayed or, with no word of a play, in no playlist. Oldest first."""
    long_ago = timezone.now() - LONG_AGO
    filed = {song for songs in store.company(library, without=None) for song in songs}
    likes = store.members(library, None).filter(staged_by=None).exclude(added_at__gt=long_ago)
    rows = likes.order_by(F("added_at").asc(nulls_last=True), "song")
    return list(
        dict.fromkeys(
            song
            for song, played in rows.values_list("song", "song__last_played")
            if (played < long_ago if played else song not in filed)
        )
    )
