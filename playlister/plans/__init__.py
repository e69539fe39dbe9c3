"""Proposed playlists."""
