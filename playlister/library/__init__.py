"""A person's songs, likes and playlists, and what has been looked up about them."""
