"""The phrases that mean something in one library, and the songs that each points to."""

from difflib import get_close_matches

import numpy as np
from pandas import DataFrame

from analysis.finding.clues import Clue, Fit, logistic, standard
from analysis.finding.index import Index, artist_keys, label_keys, phrase_keys
from analysis.finding.lexicon import (
    COMMON_GENRES,
    GENRE_NAMES,
    LANGUAGE_NAMES,
    Concept,
    concepts_by_key,
)
from analysis.finding.request import Kind
from analysis.genres import FAMILIES
from analysis.language import LANGUAGES, language_name
from analysis.signals import SOUND
from analysis.songwards.titles import word_key
from analysis.traits import genre_words, release_years
from analysis.vectors import Vectors
from analysis.wording import listed, prose_case

TAG_SHARE = 0.3  # of a mood's fit; its sound gives the rest
# Each ending, with what may stand in its place: "jazzy", "ballads", "happier", "dancin'".
ENDINGS = {"s": "", "es": "", "y": "e", "ish": "", "er": "e", "est": "e", "ier": "y", "ing": "e"}
LEAST_RESEMBLANCE = 0.85  # of a mistyped word: one slip in seven letters
# Nearly every word is somebody's name, so among other words a name needs this many songs.
WELL_KNOWN = 5
# Marks in the name of a song.
VERSIONS = {"live", "remix", "cover", "demo"}
VOCALS = {
    *("vocal", "singer", "singing", "lyric", "word", "voice"),
    *("voz", "voces", "letra", "voix", "parole", "voce", "gesang", "stimme"),
}

_GENRE = {word_key(word): name for name, words in GENRE_NAMES.items() for word in words.split()}
_LANGUAGE = {
    word_key(word): code
    for code in LANGUAGES
    for word in (language_name(code), *LANGUAGE_NAMES.get(code, "").split())
}


class Vocabulary:
    """Each method takes a phrase as `word_key` gives it."""

    def __init__(self, songs: DataFrame, vectors: Vectors) -> None:
        self.songs = songs
        self.genre_words = genre_words(songs)
        spoken = self.genre_words.of_song
        tags = [{*own, *implied} for own, implied in zip(songs.genres, spoken, strict=True)]
        names = set().union(FAMILIES, GENRE_NAMES, COMMON_GENRES, *set(spoken))
        self.genres = {word_key(tag): tag for tag in sorted(names)}
        self.tags = Index(tags, phrase_keys)
        self.artists = Index(songs.artists.tolist(), artist_keys)
        self.artist_words = Index(songs.artists.tolist(), phrase_keys)
        self.labels = Index([[label] for label in songs.label], label_keys)
        self.names = Index(list(zip(songs.title, songs.album, strict=True)), phrase_keys)
        self._tag_counts = np.array([len(each) for each in tags]).clip(1)
        self._languages = vectors.blocks["language"].astype(float)
        # The block has the gaps filled in, and leans towards the artist's usual sound.
        self._sound = dict(zip(SOUND, standard(vectors.blocks["sound"]).T, strict=True))
        self._sound |= {"tempo": standard(songs.tempo), "year": standard(release_years(songs))}
        wordless = songs.instrumentalness.to_numpy(float)
        tagged = self.tags.having("instrumental", "classical", "ambient", "soundtracks")
        guess = np.where(tagged, 0.6, 0.4 * logistic(self._sound["instrumentalness"] - 1))
        self._wordless = np.where(np.isnan(wordless), guess, logistic(10 * (wordless - 0.5)))

    def exact(self, key: str, least: int = 1) -> Clue | None:
        """The everyday sense wins. A name counts only if it has `least` songs."""
        names = (clue for named in (self.artist, self._label) if (clue := named(key)))
        return (
            self._everyday(key)
            or next((clue for clue in names if clue.matches >= least), None)
            or next(filter(None, map(self._everyday, _stems(key))), None)
        )

    def loose(self, key: str) -> Clue | None:
        """For one word of a tag or of an artist's name, unless it is commoner in song names."""
        for stem in (key, *_stems(key)):
            tagged = [tag for tag in self.tags.texts(stem) if word_key(tag) in self.genres]
            named = self.names.having(stem).sum()
            if len(stem) > 1 and tagged and self.tags.having(stem).sum() > 2 * named:
                return self._genre(stem, listed(tagged[:2], "or"))
        by = self.artist_words.texts(key)
        clue = self.artist(word_key(by[0])) if by and len(key) > 2 else None
        others = self.artist_words.having(key).sum() + self.names.having(key).sum()
        return clue if clue and clue.matches >= max(WELL_KNOWN, others / 2) else None

    def mistyped(self, key: str) -> Clue | None:
        if len(key) < 6 or key in self.names:
            return None
        known = [*concepts_by_key(), *self.genres, *_LANGUAGE, *self.artists.keys()]
        close = get_close_matches(key, [k for k in known if k[:1] == key[0]], 1, LEAST_RESEMBLANCE)
        return self.exact(close[0], WELL_KNOWN) if close else None

    def artist(self, key: str) -> Clue | None:
        if names := self.artists.texts(key):
            return Clue(Kind.ARTIST, f"by {names[0]}", self.artists.having(key) * 1.0, names[0])
        return None

    def concept(self, concept: Concept) -> Clue:
        tags = self._tagged(*map(word_key, concept.tags))
        named = self.names.having(*map(word_key, concept.names))
        fit = np.maximum(tags, 0.8 * named)
        if concept.sound:
            lean = standard(sum(self._sound[name] * pull for name, pull in concept.sound.items()))
            share = TAG_SHARE if fit.any() else 0
            fit = (1 - share) * logistic(2 * lean - 1) + share * fit
        return Clue(concept.kind, concept.description, fit, concept.name)

    def _everyday(self, key: str) -> Clue | None:
        if key == "instrumental":
            return Clue(Kind.SOUND, "songs without singing", self._wordless)
        if key in VOCALS:
            return Clue(Kind.SOUND, "songs with singing", 1 - self._wordless)
        if key in ("explicit", "swearing", "clean"):
            explicit = self.songs.explicit.to_numpy(bool) != (key == "clean")
            said = "not marked explicit" if key == "clean" else "marked explicit"
            return Clue(Kind.SOUND, f"songs {said}", explicit * 1.0)
        if key in VERSIONS:
            return Clue(Kind.SOUND, f"{key} versions", self.names.having(key) * 1.0)
        if key in _LANGUAGE:
            return self._language(_LANGUAGE[key])
        if key in concepts_by_key():
            return self.concept(concepts_by_key()[key])
        if name := _GENRE.get(key) or self.genres.get(key):
            return self._genre(word_key(name), name)
        return None

    def _label(self, key: str) -> Clue | None:
        if len(key) > 2 and (names := self.labels.texts(key)):
            return Clue(Kind.LABEL, f"released by {names[0]}", self.labels.having(key) * 1.0)
        return None

    def _language(self, code: str) -> Clue:
        name = language_name(code)
        sung = self._languages[:, list(LANGUAGES).index(code)] * (1 - 0.6 * self._wordless)
        fit = np.maximum(sung, 0.6 * self.tags.having(word_key(name)))
        return Clue(Kind.LANGUAGE, f"sung in {name}", fit, name)

    def _genre(self, key: str, name: str) -> Clue:
        return Clue(Kind.GENRE, f"tagged {prose_case(name)}", self._tagged(key), name)

    def _tagged(self, *keys: str) -> Fit:
        """One such tag among ten says less than three among four."""
        share = self.tags.counts(*keys) / self._tag_counts
        return np.where(share > 0, 0.6 + 0.4 * share**0.5, 0)


def _stems(key: str) -> list[str]:
    key = key + "g" if key.endswith("in") and len(key) > 5 else key
    stems = []
    for ending, dropped in ENDINGS.items():
        if key.endswith(ending) and len(stem := key.removesuffix(ending)) > 2 and len(key) > 4:
            undoubled = stem[:-1] if stem[-1] == stem[-2] else stem
            stems += [stem, stem + dropped, undoubled]
    return list(dict.fromkeys(stems))
