"""How much one person may ask of a Playlister that others share."""

from django.core.cache import cache

from playlister.library.models import Library
from playlister.sources.exports import ExportError

UPLOADS_AN_HOUR = 30
MOST_SONGS = 200_000
MOST_PLANS = 200
MOST_FOLLOWED = 500
MOST_JOBS = 15  # not counting their parts


def count_upload(library: Library) -> None:
    """Refused files count too, since reading them is what costs."""
    key = f"uploads-{library.user_id}"
    cache.add(key, 0, timeout=3600)
    if cache.incr(key) > UPLOADS_AN_HOUR:
        raise ExportError(
            f"You have made {UPLOADS_AN_HOUR} imports within an hour, which is the limit. "
            "Try again later: one import can take many files."
        )


def check_size(songs: int) -> None:
    if songs > MOST_SONGS:
        raise ExportError(f"Your library would hold more than {MOST_SONGS:,} songs, the limit.")
