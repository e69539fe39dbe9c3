"""The line under a playlist's name: its genres, years, language, sound and artists."""

from analysis.genres import FAMILIES
from analysis.profile import Profile
from analysis.traits import MOST, Trait, any_of, main_years
from analysis.wording import listed, prose_case, year_span

LONGEST_DESCRIPTION = 200
GENRES_NAMED = 3
ARTISTS_NAMED = 3
# A genre is mentioned only if it adds this share of songs to those already mentioned.
NEW_SHARE = 0.05


def describe(profile: Profile) -> str:
    language = f"Mainly in {profile.language.word}." if profile.language else ""
    opening = " ".join(filter(None, [_genres_and_years(profile), language, _sound(profile)]))
    lines = (
        f"{opening} {_artists(profile, count)}".strip() for count in range(ARTISTS_NAMED, -1, -1)
    )
    fitting = (line for line in lines if 0 < len(line) <= LONGEST_DESCRIPTION)
    return next(fitting, "A selection from your library.")


def _genres_and_years(profile: Profile) -> str:
    genres, years = _genres(profile), main_years(profile.years)
    if not years:
        return f"{genres}." if genres else ""
    opening = f"{genres}, largely" if genres else "Largely"
    return f"{opening} from {year_span(*years)}."


def _genres(profile: Profile) -> str:
    telling = sorted(profile.genres, key=lambda genre: -genre.overlap(profile.rows))
    # The name tends to give the family, so the finer genres are tried first.
    finer = [genre for genre in telling if genre.word not in FAMILIES]
    options = [_covering(genres, profile) for genres in (finer, telling, profile.genres)]
    for chosen in options:
        if chosen and any_of(chosen).share(profile.rows) > MOST:
            return f"Mostly {_spelled_out(chosen)}"
    return f"Some {_spelled_out(options[-1])}" if options[-1] else ""


def _covering(genres: list[Trait], profile: Profile) -> list[Trait]:
    chosen: list[Trait] = []
    covered = 0.0
    for genre in genres:
        share = any_of([*chosen, genre]).holds[profile.rows].mean()
        if share - covered >= NEW_SHARE and len(chosen) < GENRES_NAMED:
            chosen.append(genre)
            covered = share
    return chosen


def _spelled_out(genres: list[Trait]) -> str:
    return listed([prose_case(genre.word) for genre in genres])


def _sound(profile: Profile) -> str:
    if not profile.moods:
        return ""
    mood = max(profile.moods, key=lambda mood: mood.overlap(profile.rows))
    return f"{mood.word.capitalize()} on the whole."


def _artists(profile: Profile, count: int) -> str:
    artists = [artist.word for artist in profile.artists[:count]]
    return f"With {listed(artists).removesuffix('.')}." if artists else ""
