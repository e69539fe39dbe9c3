"""Turns your Spotify Liked Songs into playlists."""

__version__ = "0.1.0"
