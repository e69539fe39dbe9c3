"""What songs are about. A text is read once (reading), and all the rest works on the result."""

from analysis.lyrics.reading import VERSION, Lyrics, read_lyrics

__all__ = ["VERSION", "Lyrics", "read_lyrics"]
