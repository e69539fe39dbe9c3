"""The line under a playlist's name."""

from analysis.profile import Profile
from analysis.wording import listed, plain

LONGEST_DESCRIPTION = 200


def describe(profile: Profile) -> str:
    artists = [artist.word for artist in profile.artists[:3]]
    return plain(f"With {listed(artists)}.")[:LONGEST_DESCRIPTION]
