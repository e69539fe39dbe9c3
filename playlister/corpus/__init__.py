"""The operator's corpus: other people's playlists, and the model trained on them."""
