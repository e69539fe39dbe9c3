"""Learns a person's playlists, and says where other songs belong. See docs/learning.md."""

from analysis.filing.genres import GenreGuesses, GenreReport, predict_genres
from analysis.filing.kinds import kind_of
from analysis.filing.learner import learn
from analysis.filing.picture import among_centres
from analysis.filing.reasons import reason
from analysis.filing.result import Filing, Homes
from analysis.filing.strays import stray_groups

__all__ = [
    "Filing",
    "GenreGuesses",
    "GenreReport",
    "Homes",
    "among_centres",
    "kind_of",
    "learn",
    "predict_genres",
    "reason",
    "stray_groups",
]
