"""The only code that writes to Spotify: the journal, applying it, and undo."""
