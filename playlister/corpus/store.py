"""What the rest of Playlister reads from the corpus."""

from collections import Counter
from collections.abc import Iterator, Set

from django.db.models import Count

from analysis.songwards import CorpusModel
from playlister.corpus.models import Appearance, Playlist, Training, artist_number
from playlister.corpus.playlists import CorpusPlaylist, unpack_songs

MOST_SHARING = 2000
ARTISTS_A_QUERY = 30_000  # SQLite takes 32,766 values in a query
PLAYLISTS_A_QUERY = 200


def contents() -> str:
    """Names the stored playlists. They are only added, or deleted all together."""
    newest = Playlist.objects.order_by("pk").values_list("pk", "key").last()
    return "{}-{}".format(*newest) if newest else ""


def is_trained() -> bool:
    return Training.objects.filter(contents=contents()).exists()


def corpus_version() -> str:
    """Changes whenever the playlists or their model do, and is "" without a corpus."""
    version = contents()
    return version if not version or is_trained() else f"{version}-untrained"


def corpus_model() -> CorpusModel | None:
    data = Training.objects.values_list("model", flat=True).last()
    return CorpusModel.from_bytes(bytes(data)) if data else None


def playlists_sharing(artists: Set[str], limit: int = MOST_SHARING) -> Iterator[CorpusPlaylist]:
    """The playlists that hold any of these artists, whatever the case of the names.

    Those that hold the most come first. The limit matters because a few popular artists are in
    most playlists of a large corpus.
    """
    numbers = sorted({artist_number(name) for name in artists})
    shared: Counter[int] = Counter()
    for start in range(0, len(numbers), ARTISTS_A_QUERY):
        found = Appearance.objects.filter(artist__in=numbers[start : start + ARTISTS_A_QUERY])
        counts = found.values_list("playlist").annotate(shared=Count("*"))
        shared.update(dict(counts.order_by("-shared", "playlist")[:limit]))
    return load_playlists([pk for pk, _ in shared.most_common(limit)])


def load_playlists(ids: list[int]) -> Iterator[CorpusPlaylist]:
    """In the order given, holding only a few at a time."""
    for start in range(0, len(ids), PLAYLISTS_A_QUERY):
        batch = ids[start : start + PLAYLISTS_A_QUERY]
        rows = Playlist.objects.in_bulk(batch)
        for pk in batch:
            if row := rows.get(pk):  # the corpus may have been cleared meanwhile
                yield CorpusPlaylist(row.title, unpack_songs(row.songs))
