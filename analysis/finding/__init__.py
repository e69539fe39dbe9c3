"""Makes a playlist from a few songs, a few words, or both."""

from analysis.finding.finder import Finder
from analysis.finding.picking import first_of
from analysis.finding.recommend import Discovery, discover, nearest_playlists
from analysis.finding.request import Found, Kind, Method, Request, Term
from analysis.songwards import Titled

__all__ = [
    "Discovery",
    "Finder",
    "Found",
    "Kind",
    "Method",
    "Request",
    "Term",
    "Titled",
    "discover",
    "first_of",
    "nearest_playlists",
]
