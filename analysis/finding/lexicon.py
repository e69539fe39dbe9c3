"""What everyday words mean for music, whatever the library."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from analysis.finding.request import Kind
from analysis.songwards.titles import word_key
from analysis.wording import listed

# How to say the low and the high end of each direction.
ENDS = {
    "acousticness": ("electric", "acoustic"),
    "danceability": ("free-flowing", "danceable"),
    "energy": ("calm", "energetic"),
    "instrumentalness": ("sung", "instrumental"),
    "loudness": ("quiet", "loud"),
    "speechiness": ("melodic", "wordy"),
    "tempo": ("slow", "fast"),
    "valence": ("downcast", "cheerful"),
    "year": ("older", "newer"),
}
GENRE_NAMES = {
    "hip hop": "rap rapper rappers",
    "electronic": "electronica electro electronics",
    "r&b": "rnb randb",
    "drum and bass": "dnb d&b drum&bass drumnbass",
    "soundtracks": "score scores",
    "alternative": "alt",
    "progressive": "prog",
    "classical": "clasica classique klassik 🎻",
    "country": "🤠",
    "jazz": "🎷 🎺",
    "piano": "🎹",
    "soul": "soulful",
    "latin": "latino latina",
}
# Known even to a library that lacks them, which can then say so and offer what is nearest.
COMMON_GENRES = (
    *("afrobeats", "bluegrass", "bossa nova", "dancehall", "dubstep", "emo", "flamenco"),
    *("gospel", "grime", "grunge", "j-pop", "k-pop", "opera", "polka", "reggaeton", "salsa"),
    *("samba", "shoegaze", "ska", "tango", "trance"),
)
# What languages call themselves.
LANGUAGE_NAMES = {
    "en": "ingles",
    "es": "espanol castellano",
    "pt": "portugues brasil brazil",
    "fr": "francais francaise",
    "de": "deutsch deutsche",
    "it": "italiano italiana",
    "nl": "nederlands",
    "sv": "svenska",
    "no": "norsk",
    "da": "dansk",
    "fi": "suomi suomeksi",
    "pl": "polski polskie polsku",
    "ru": "русский русская русском",
    "tr": "turkce",
    "fa": "farsi",
    "hi": "हिंदी",
    "bn": "bangla",
    "tl": "tagalog",
    "zh": "mandarin cantonese 中文",
    "ja": "日本語 japan",
    "ko": "한국어 korea",
}


@dataclass(frozen=True)
class Concept:
    name: str
    kind: Kind
    words: list[str]
    sound: dict[str, float]
    tags: list[str]
    names: list[str]

    @property
    def description(self) -> str:
        if ends := [ENDS[feature][weight > 0] for feature, weight in self.sound.items()]:
            return f"{listed(ends[:2])} songs"
        return f"songs tagged or named {listed(self.tags[:2], 'or')}"


@cache
def concepts() -> list[Concept]:
    table = tomllib.loads(files(__package__).joinpath("lexicon.toml").read_text("utf-8"))
    return [
        Concept(
            name,
            Kind(kind),
            [name, *_split(entry.get("words", ""))],
            entry.get("sound", {}),
            _split(entry.get("tags", "")),
            _split(entry.get("names", "")),
        )
        for kind, entries in table.items()
        for name, entry in entries.items()
    ]


@cache
def concepts_by_key() -> dict[str, Concept]:
    return {word_key(word): concept for concept in concepts() for word in concept.words}


def _split(text: str) -> list[str]:
    return text.split(", ") if text else []
