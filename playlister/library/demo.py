"""The demo library. Every song, artist, album and figure in it is invented here, from a seed."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from random import Random

from playlister.sources.records import FEATURE_RANGES, Collection, Entry, Listing, Track

SEED = 2027
FIRST_LIKE = datetime(2018, 1, 1, tzinfo=UTC)
NO_FEATURES, NO_GENRES = 0.12, 0.08  # real libraries have gaps too
SOUND = ("energy", "danceability", "valence", "acousticness", "instrumentalness", "speechiness")


@dataclass(frozen=True)
class Style:
    genres: str
    year: int
    tempo: int
    sound: tuple[float, ...]  # as in SOUND
    words: str


# fmt: off
STYLES = (
    Style("boom bap,hip hop,east coast hip hop,jazz rap", 1995, 92, (.66, .8, .62, .15, .02, .3),
          "Corner Block Cipher Concrete Crates Borough Verse Hustle"),
    Style("deep house,house,electronic,nu disco", 2018, 122, (.72, .82, .5, .06, .7, .06),
          "Pulse Warehouse Sunrise Motion Groove Terrace Afterhours Signal"),
    Style("indie folk,folk,singer-songwriter,americana", 2013, 104, (.3, .48, .35, .8, .05, .04),
          "Cedar River Porch Harvest Lantern Winter Sparrow Orchard"),
    Style("piano,neoclassical,ambient,minimalism", 2019, 76, (.08, .28, .14, .96, .92, .04),
          "Nocturne Snow Prelude Stillness Dawn Letters Rain Lullaby"),
    Style("synthpop,new wave,pop,post-punk", 1984, 124, (.74, .68, .75, .12, .08, .04),
          "Neon Radio Mirror Chrome Heartbeat Midnight Video Satellite"),
    Style("soul,funk,motown,r&b", 1972, 106, (.58, .7, .82, .38, .03, .06),
          "Sugar Mercy Sunday Honey Lovin' Train Velvet Promise"),
    Style("heavy metal,metal,thrash metal,hard rock", 1989, 152, (.94, .36, .3, .01, .2, .09),
          "Iron Wrath Thunder Ashes Throne Serpent Forge Ruin"),
    Style("cool jazz,jazz,hard bop,bebop", 1960, 116, (.26, .54, .44, .84, .72, .05),
          "Blues Avenue Waltz Autumn Smoke Stroll Indigo Cellar"),
    Style("reggaeton,latin,latin pop,dembow", 2021, 96, (.78, .83, .74, .18, .01, .13),
          "Noche Fuego Playa Corazón Luna Baile Verano Calle"),
    Style("indie rock,rock,garage rock,alternative rock", 2006, 138, (.83, .5, .58, .05, .06, .05),
          "Weekend Static Basement Polaroid Traffic Suburb Riot Postcard"),
    Style("dream pop,shoegaze,indie pop,bedroom pop", 2020, 112, (.48, .52, .3, .3, .35, .03),
          "Haze Lilac Drift Glass Tide Sleep Cloud Afterglow"),
    Style("roots reggae,reggae,dub,ska", 1977, 78, (.5, .8, .8, .2, .15, .14),
          "Roots Harbour Rockers Morning Island Version Freedom Mountain"),
)
PLAYLISTS = {"Late desk": (3, 7), "Kitchen dancing": (1, 5, 8), "Long drive": (2, 9), "Gym": (0, 6)}
SYLLABLES = ("ba", "del", "fi", "ko", "lu", "mar", "no", "pel", "ra", "sev", "ta", "vo", "zen")
# fmt: on
TITLES = ("{0}", "{0} {1}", "{0} & {1}", "{0} {1}", "{0} No. {2}", "{0}, {1}")
ARTISTS = ("{0} {1}", "The {0}s", "{0}", "{0} {1}", "{0} Club")


def demo_collection(size: int = 800) -> Collection:
    random = Random(SEED)
    songs: dict[str, tuple[int, Entry]] = {}
    shares = [random.uniform(0.6, 1.4) for _ in STYLES]
    while len(songs) < size:
        (style,) = random.choices(range(len(STYLES)), shares)
        for track in _artists_songs(random, STYLES[style]):
            liked_at = FIRST_LIKE + timedelta(hours=random.randrange(8 * 365 * 24))
            songs[track.key] = style, Entry(track, liked_at)
    chosen = list(songs.values())[:size]
    playlists = [
        Listing(name, [e for style, e in chosen if style in styles and random.random() < 0.25])
        for name, styles in PLAYLISTS.items()
    ]
    return Collection([entry for _, entry in chosen], playlists)


def _artists_songs(random: Random, style: Style) -> list[Track]:
    def name() -> str:
        return "".join(random.sample(SYLLABLES, random.randint(2, 3))).title()

    def title() -> str:
        words = random.sample(style.words.split(), 2)
        return random.choice(TITLES).format(*words, random.randint(2, 9))

    artist, album = random.choice(ARTISTS).format(name(), name()), title()
    lead, broad, *others = style.genres.split(",")
    genres = () if random.random() < NO_GENRES else (lead, broad, random.choice(others))
    year = min(round(random.gauss(style.year, 2.5)), 2026)
    sound = [random.gauss(value, 0.05) for value in style.sound]
    return [
        Track(
            title=title(),
            artists=(artist,),
            album=album,
            release_date=str(year),
            duration_ms=random.randint(130_000, 330_000),
            explicit=random.random() < 2 * style.sound[-1] - 0.1,
            genres=genres,
            features={} if random.random() < NO_FEATURES else _features(random, style, sound),
        )
        for _ in range(random.randint(1, 7))
    ]


def _features(random: Random, style: Style, sound: list[float]) -> dict[str, float]:
    values = {name: random.gauss(value, 0.07) for name, value in zip(SOUND, sound, strict=True)}
    values |= {
        "tempo": random.gauss(style.tempo, 7),
        "loudness": random.gauss(-24 + 20 * values["energy"], 1.5),
        "liveness": random.gauss(0.16, 0.07),
        "key": random.randrange(12),
        "mode": int(random.random() < 0.35 + values["valence"] / 2),
    }
    return {
        name: round(min(max(value, FEATURE_RANGES[name][0]), FEATURE_RANGES[name][1]), 3)
        for name, value in values.items()
    }
