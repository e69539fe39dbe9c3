"""The one table of column names and scales, for every exporter."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from ..records import FEATURE_RANGES

# Field: the headers that mean it, best first. Case, accents, spaces and punctuation do not count.
NAMES = {
    "playlist": "playlist, playlist name, playlist title",
    "playlist_id": "playlist id, playlist uri",
    "playlist_number": "playlist number",
    "kind": "kind, type",
    "track_id": """track id, track uri, spotify id, spotify track id, spotify uri,
        spotify track uri, spotify url, spotify link, track url, track link, song id, uri, url,
        link, id, URI de la canción, URI du titre, URI della traccia, Nummer URI,
        URI da faixa, Låtens URI, Parça URI, URI κομματιού, トラックURI, رابط الأغنية (URI)""",
    "title": """track name, track title, song name, song title, title, song, name, track,
        master metadata track name, Nombre de la canción, Nom du titre,
        Nome della traccia, Nummernaam, Nome da faixa, Låtens namn, Parça Adı, Όνομα κομματιού,
        トラック名, اسم الأغنية, Titel, Titre, Título, Titolo, Canción, 曲名""",
    "artists": """artists, artist name(s), artist name, artist, artists name, artists names,
        track artist, track artists, performer, band, singer, master metadata album artist name,
        Künstlername(n), Nombre(s) del artista, Nom(s) de l'artiste, Nome dell'artista,
        Naam van artiest, Nome(s) do artista, Artistens namn, Sanatçı Adı, Όνομα/τα καλλιτέχνη,
        アーティスト名, أسماء الفنانين, Künstler, Interpret, Artiste, Artista, Artiest,
        アーティスト""",
    "artist_ids": """artist ids, artist uri(s), artist id, artist uri, artist url, artist link,
        artists id, Künstler-URI(s)""",
    "album": """album, album name, album title, Nombre del álbum, Nom de l'album, Nome dell'album,
        Naam van album, Nome do álbum, Albumets namn, Albüm Adı, Όνομα άλμπουμ, アルバム名,
        اسم الألبوم""",
    "release_date": """release date, album release date, album date, released, release year, year,
        Veröffentlichungsdatum des Albums""",
    "duration": """duration ms, track duration ms, length ms, Track-Dauer (ms), duration s,
        duration sec, duration seconds, duration min, duration minutes, duration, track duration,
        length, time""",
    "explicit": "explicit, is explicit, track explicit, Explizit",
    "popularity": "popularity, track popularity, Beliebtheit",
    "isrc": "isrc, track isrc, external ids isrc",
    "added_at": """added at, added date, date added, added, saved at, liked at, Hinzugefügt am,
        Añadido en, Ajouté le, Aggiunto il, Toegevoegd op, Adicionado em, Tillagd vid,
        Eklenme Tarihi, Προστέθηκε στις, 追加日時, أضيف في""",
    "genres": "genres, artist genres, genre, artist genre, top genre, album genres",
    "label": "label, record label, album label, album record label",
    "lyrics": "lyrics, lyric, song lyrics, track lyrics, plain lyrics, synced lyrics",
    "art_url": "art url, album image url, image url, cover url, picture, Album-Bild-URL",
    "danceability": "danceability, dance",
    "energy": "energy",
    "key": "key",
    "loudness": "loudness, loudness db, loud db, loud",
    "mode": "mode",
    "speechiness": "speechiness, speech",
    "acousticness": "acousticness, acoustic",
    "instrumentalness": "instrumentalness, instrumental",
    "liveness": "liveness, live",
    "valence": "valence, happiness, happy",
    "tempo": "tempo, bpm, tempo bpm",
    "time_signature": "time signature",
    "play_count": "play count, plays",
    "last_played": "last played",
    "played_at": "ts, end time",
    "ms_played": "ms played",
}

# Milliseconds in one unit, by how a duration's header ends. Without one, the values decide.
DURATION_UNITS = {"ms": 1, "s": 1000, "sec": 1000, "min": 60_000, "minutes": 60_000}
# Spotify gives these from 0 to 1, and some exporters from 0 to 100.
SHARES = tuple(name for name, span in FEATURE_RANGES.items() if span == (0, 1) and name != "mode")
FIGURES = ("duration", "popularity", *FEATURE_RANGES)

# exportify.app translates its headers but keeps their order: 19 columns, then optional groups.
EXPORTIFY_BASE = (
    *("track uri", "track name", "artist uri", "artist name", "", "album", "", "", "release date"),
    *("art url", "", "", "duration ms", "", "explicit", "popularity", "isrc", "", "added at"),
)
EXPORTIFY_LAYOUTS = {
    len(layout): layout
    for genres in ((), ("genres",))
    for features in ((), tuple(FEATURE_RANGES))
    for album in ((), ("album genres", "label", ""))
    if (layout := (*EXPORTIFY_BASE, *genres, *features, *album))
}


@lru_cache(maxsize=1024)
def bare(header: str) -> str:
    """Only its letters and digits, without case or accents."""
    letters = unicodedata.normalize("NFKD", header).casefold().replace("ı", "i")
    return "".join(filter(str.isalnum, letters)).removeprefix("trackfeature")


MEANINGS = {
    bare(name): (rank, field)
    for field, names in NAMES.items()
    for rank, name in enumerate(names.split(","))
}


def fold_header(header: Sequence[str]) -> list[str]:
    """The header's names, folded; in English if it is one of exportify.app's translations."""
    names = [bare(cell[:100]) for cell in header]
    translated = names[16:17] == ["isrc"] and "uri" in names[0] and "albumreleasedate" not in names
    if translated and "uri" in names[2]:
        layout = EXPORTIFY_LAYOUTS.get(len(names), EXPORTIFY_BASE)
        if len(names) == len(EXPORTIFY_BASE) + 1 and "gen" not in names[-1]:
            layout = EXPORTIFY_BASE  # one more column, and not genres: the person's own
        names[: len(layout)] = map(bare, layout)
    return names


def find_fields(names: Sequence[str]) -> dict[str, list[int]]:
    """Each field's columns among the folded names, best first."""
    fields: dict[str, list[int]] = {}
    known = [(MEANINGS[name], index) for index, name in enumerate(names) if name in MEANINGS]
    for (_, field), index in sorted(known):
        fields.setdefault(field, []).append(index)
    return fields
