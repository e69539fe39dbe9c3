"""Songwards: which words describe which songs, learnt from the titles of playlists."""

from analysis.songwards.titles import Titled

__all__ = ["Songwards", "Titled"]


class Songwards:
    pass
