import pytest
from django.utils import timezone

from playlister.cli.doctor import examine
from playlister.jobs import health
from playlister.jobs.models import Pace
from playlister.library.lookups import LOOKUPS
from tests.operating.sites import KEY, as_first_release_left_it
from tests.standin import shapes
from tests.support.person import calls, fail
from tests.support.processes import free_port, wait_for

SPOTIFY_READS, OTHER_READS = 5, len(LOOKUPS) + 1  # the last is LRCLIB


def stored(site):
    """Everything but the pacing and the renewed token."""
    tables = set(site.tables()) - {"jobs_pace", "accounts_grant"}
    return {table: site.sql(f"SELECT * FROM {table}") for table in tables}


@pytest.fixture
def report(connected, db, settings):
    settings.LASTFM_API_KEY = "an-invented-api-key"
    for part in health.PARTS:
        health.record_pulse(part)

    def report(verdict, no_lookup=False):
        found = [each for each in examine(no_lookup=no_lookup) if each.verdict == verdict]
        return "\n".join(map(str, found))

    return report


def test_on_a_sound_site_it_proves_each_shape_only_reads_and_shows_no_secret(site, world):
    as_first_release_left_it(world)
    for song in world.catalogue.songs.values():
        song.lyrics = "Some invented words"
    with site.as_first_release().serving() as owner:
        wait_for(lambda: owner.get("/healthz").json()["jobs_picked_up"])
        site.sql("DELETE FROM library_fact")
        site.sql("UPDATE library_library SET fetches_lyrics = true")
        before = stored(site)
        said = site.succeed("doctor")
        assert stored(site) == before
    assert said.count("the reply has the expected shape") == SPOTIFY_READS + OTHER_READS, said
    assert {call for call in world.traffic.tally.calls if " GET " not in call} == {
        "accounts POST /api/token",
        "listenbrainz POST /metadata/recording",
    }
    assert site.secrets_in(said, owner.owner_link) == []


def test_before_the_first_start_it_says_to_start_and_makes_no_database(site, world):
    done = site.run("doctor")
    assert done.returncode == 1
    assert "Database: there is none yet\n       -> Start Playlister" in done.stdout
    assert (calls(world), list(site.folder.glob("*.sqlite3"))) == (0, [])


def test_it_names_each_broken_part_without_its_password(site):
    nowhere = f"hunter2@127.0.0.1:{free_port()}"
    site.env |= {
        "DATABASE_URL": f"postgres://me:{nowhere}/x",
        "REDIS_URL": f"redis://:{nowhere}/0",
        "PLAYLISTER_SECRET_KEY": KEY,
        "PLAYLISTER_URL": "http://localhost:8000",
        "PLAYLISTER_TEXT_MODEL": str(site.folder),
    }
    done = site.run("doctor", "--no-lookup")
    for mend in ("Start PostgreSQL", "Start Redis", "Use https://", "PLAYLISTER_TEXT_MODEL"):
        assert mend in done.stdout
    assert "Failed checks: 4" in done.stdout
    assert "hunter2" not in done.stdout + done.stderr


def test_it_finds_pending_migrations_and_an_open_folder_and_mends_neither(site):
    site.as_first_release().folder.chmod(0o755)
    before = stored(site)
    said = site.run("doctor").stdout
    assert "Database: migrations pending" in said
    assert f"chmod 700 {site.folder}" in said
    assert (stored(site), site.folder.stat().st_mode & 0o777) == (before, 0o755)


def test_it_finds_a_missing_worker_and_no_lookup_calls_nothing(report, world):
    Pace.objects.filter(service__contains="worker").update(next_at=timezone.now())
    assert "`playlister worker`" in report("FAILED", no_lookup=True)
    assert calls(world) == 0


def test_a_miss_is_not_taken_for_proof_of_shape(report):
    assert report("FAILED") == ""
    assert report("note").count("does not prove the reply's shape") == OTHER_READS
    assert "expected shape" not in report("ok")


def test_a_wrong_client_secret_is_found_before_anyone_has_signed_in(report, settings):
    settings.SPOTIFY_CLIENT_SECRET = "wrong"
    assert "Copy the Client ID and secret" in report("FAILED")


@pytest.mark.parametrize(
    ("kind", "options", "words"),
    [
        ("premium", {}, "Renew the Premium"),
        ("malformed", {"route": "/me/tracks"}, "Liked Songs: no usable answer (the reply was not"),
        ("busy", {"service": "reccobeats"}, "documented shape (content: missing)"),
        ("busy", {"service": "lrclib"}, "LRCLIB: the reply was not of the documented shape"),
        ("drop", {"service": "musicbrainz"}, "connection and PLAYLISTER_MUSICBRAINZ_URL"),
        ("status", {"service": "listenbrainz", "status": 401}, "PLAYLISTER_LISTENBRAINZ_TOKEN"),
    ],
)
def test_a_failing_service_comes_with_its_mend(report, alice, world, kind, options, words):
    fail(world, kind, **options)
    failures = report("FAILED")
    assert words in failures
    assert failures.count("FAILED") == 1


def test_a_renamed_field_is_found_though_the_parser_lets_it_pass(report, alice, monkeypatch):
    track = shapes.track
    monkeypatch.setattr(shapes, "track", lambda song: track(song) | {"artists": None})
    assert "Liked Songs: the reply gave no artists" in report("FAILED")


def test_lrclib_hears_no_title_of_someone_who_has_not_switched_lyrics_on(report, organized, world):
    assert "LRCLIB: it answers, but knew none of 1 asked" in report("note")
    assert calls(world, "lrclib") == 1


def test_a_revoked_grant_asks_for_a_new_sign_in(report, alice, world):
    world.grants[0].revoked = True
    assert "sign in with Spotify again" in report("FAILED")
    assert "every sign-in has run out" in report("FAILED")


def test_a_lockout_is_kept_to(report, alice, world):
    fail(world, "quota")
    assert "profile: not checked, since it is to be left alone" in report("note")
    before = calls(world, "spotify"), calls(world, "accounts")
    assert "accounts: not checked" in report("note")
    assert (calls(world, "spotify"), calls(world, "accounts")) == before
