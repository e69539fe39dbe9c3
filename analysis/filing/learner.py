"""Learns playlists from their songs, and from the songs that were refused for them."""

import numpy as np
from pandas import DataFrame

from analysis.arrays import Mask, Points
from analysis.filing import opinions
from analysis.filing.blend import blend, sample_of
from analysis.filing.confidence import belonging, calibrated, familiarity
from analysis.filing.names import Names
from analysis.filing.result import Filing, Playlists, Rejections, in_any, membership
from analysis.filing.ridge import estimate
from analysis.filing.views import lyrics_view, whole_view
from analysis.songs import lead_artists
from analysis.vectors import Vectors

# Up to EXACT taught songs are solved together. Beyond that, regions shrink so that the solving
# takes no longer, until they are down to SMALLEST_REGION.
EXACT = 4000
SMALLEST_REGION = 2000
FEWEST_TO_FILE = 10  # songs that a playlist needs, and its rivals too, before any is filed unasked
DOUBT = 0.05  # the score below which a likeness to refused songs is noise


def learn(
    songs: DataFrame, vectors: Vectors, playlists: Playlists, rejected: Rejections = ()
) -> Filing:
    members, refused = membership(len(songs), playlists, rejected)
    chances, sizes = np.zeros(members.shape, np.float32), members.sum(axis=0)
    if (used := sizes > 0).any():
        chances[:, used] = _chances(songs, vectors, members[:, used], refused[:, used])
    rivals = in_any(members | refused).sum() - sizes
    founded = np.minimum(sizes, rivals) >= FEWEST_TO_FILE
    return Filing(chances, members, refused, np.tile(founded, (len(songs), 1)))


def _chances(songs: DataFrame, vectors: Vectors, members: Mask, refused: Mask) -> Points:
    names, artists = Names.of(songs), lead_artists(songs)
    filed, taught = in_any(members), in_any(members | refused)
    view = whole_view(songs, vectors, names)
    targets = np.hstack([opinions.shares(members), refused])
    region = max(SMALLEST_REGION, int((EXACT**3 / taught.sum()) ** 0.5))
    whole = estimate(view, targets, taught, ~taught, artists, region, models=filed)
    scores, refusals = np.hsplit(whole.scores, 2)
    familiar, in_style = familiarity(whole.nearest, filed).T
    heard = [
        *opinions.of_whole(scores, view.points, members),
        opinions.of_scores(scores, view.points, members, artists),
        *opinions.of_signals(songs, vectors, members, artists),
        *opinions.of_names(names, members),
    ]
    if (sung := vectors.known["lyrics"])[filed].any():
        heard.append(opinions.of_lyrics(lyrics_view(vectors), members, sung, artists))
    sample = sample_of(filed)
    chances = calibrated(blend(heard, members, sample, familiar), familiar, members, sample)
    # A new artist's song has no close relation, and is still at home among songs of its style.
    at_home = belonging(np.maximum(familiar, in_style), filed)
    support = scores.clip(0) + DOUBT
    welcome = support / (support + refusals.clip(0))
    return np.asarray(chances * welcome * at_home[:, None])
