"""A data folder of the first release, opened by this one."""

import html
import io
import os
import sqlite3
import zipfile
from csv import DictReader

from tests.operating.sites import (
    FIRST_RELEASE,
    Site,
    as_first_release_left_it,
    playlist_keys,
    version_of,
    wait_for_heading,
)
from tests.support.libraries import read_rows
from tests.support.processes import PLAYLISTER

PLAN = "/plans/1/"
MIGRATIONS = "SELECT app, name FROM django_migrations ORDER BY id"
RENAMED = {"publishing_madeplaylist": "publishing_target"}
SMALL_DISK = ("sh", "-c", 'ulimit -f 100 && exec "$@"', "sh", *PLAYLISTER)  # 50 kB a file


def rows_of(response):
    return list(DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def first_column(site, table):
    return {row[0] for row in site.sql(f"SELECT * FROM {table}")}


def all_is_there_and_undo_works(owner, world):
    own = list(world.users["alice"].follows)
    made = as_first_release_left_it(world)

    def memberships(rows):
        return sorted((r["playlist"], r["track_id"], r["title"], r["artists"]) for r in rows)

    library = read_rows(FIRST_RELEASE / "library.csv")
    assert memberships(rows_of(owner.get("/backup.csv"))) == memberships(library)
    planned = rows_of(owner.get(f"{PLAN}download.csv"))
    assert {(f"P: {r['playlist']}", f"spotify:track:{r['track_id']}") for r in planned} == {
        (playlist.name, entry.uri) for playlist in made for entry in playlist.entries
    }
    page = html.unescape(owner.get(PLAN).text)
    for words in ("Kept since the first release", "Locked “Delnofi", "Spotify has all of these"):
        assert words in page
    for rest in ("compare/", "library/", "map/", "set-aside/", "changes/", "search/?q=a"):
        owner.get(PLAN + rest)
    for key in playlist_keys(owner, PLAN):
        owner.get(f"{PLAN}playlists/{key}/")
    listing, journal = owner.get("/made/").text, owner.get("/saves/1/").text
    for playlist in made:
        assert playlist.id in listing
        assert f"Created · {len(playlist.entries)} songs added" in journal

    # With no new sign-in, so the stored token must still decrypt.
    wait_for_heading(owner, owner.post("/saves/1/undo/").url, "Undone")
    assert world.users["alice"].follows == own
    undone = owner.post(f"{PLAN}undo/", version=version_of(owner, PLAN))
    assert "Moved 1 song" in undone.text


def test_it_is_backed_up_and_migrated_with_nothing_lost(site, world, tmp_path):
    before = site.as_first_release().sql(MIGRATIONS)
    rows = {RENAMED.get(table, table): first_column(site, table) for table in site.tables()}
    site.file.chmod(0o644)
    with site.serving() as owner:
        assert [table for table in rows if rows[table] - first_column(site, table)] == []
        all_is_there_and_undo_works(owner, world)
        for page in ("/inbox/", "/playlists/", "/create/", "/lyrics/", "/history/"):
            owner.get(page)
    assert site.file.stat().st_mode & 0o777 == 0o600
    (backup,) = site.backups()
    copy = zipfile.ZipFile(backup).extract("playlister.sqlite3", tmp_path)
    assert sqlite3.connect(copy).execute(MIGRATIONS).fetchall() == before != site.sql(MIGRATIONS)


def test_its_backup_goes_into_a_running_playlister_that_has_another_key(site, world, tmp_path):
    old = Site(site.env | {"PLAYLISTER_DATA_DIR": str(tmp_path / "old")}, world)
    backup = old.as_first_release().succeed("backup")
    with site.serving() as owner:
        assert site.backups() == []  # an empty database needs none before it is migrated
        site.succeed("restore", backup)
        owner.get(owner.owner_link)
        all_is_there_and_undo_works(owner, world)


def test_with_no_room_for_the_backup_nothing_is_migrated(site):
    before = site.as_first_release().sql(MIGRATIONS)
    done = site.run("web", command=SMALL_DISK)
    assert done.returncode == 1
    assert "has room for" in done.stderr
    assert "waits for this backup" in done.stderr
    assert (site.sql(MIGRATIONS), site.backups()) == (before, [])


def test_old_automatic_backups_go_but_a_failing_migration_crowds_none_out(either_site):
    site = either_site
    site.migrate("contenttypes")
    site.sql("CREATE TABLE auth_permission (id integer)")  # in the way of the next migration
    (site.folder / "backups").mkdir()
    names = ["playlister-0.zip", *(f"before-migration-1-{n}.zip" for n in range(5))]
    for age, name in enumerate([*names, "before-migration-2-0.zip"]):
        (site.folder / "backups" / name).touch()
        os.utime(site.folder / "backups" / name, (age, age))
    assert "Cannot use the database" in site.run("web").stderr
    *kept, new, by_hand = site.backups()
    assert [path.name for path in [by_hand, *kept]] == [names[0], *names[2:]]
    assert zipfile.ZipFile(new).testzip() is None


def test_a_database_of_a_newer_playlister_is_left_alone_and_an_earlier_backup_mends_that(
    either_site,
):
    site = either_site
    site.migrate("accounts", "0001")
    backup = site.succeed("backup")
    site.sql("INSERT INTO django_migrations VALUES (999, 'later', '0001_initial', '2099-01-01')")
    site.sql("CREATE TABLE later_thing (id integer)")
    assert "playlister restore FILE" in site.run("web").stderr
    assert "from a newer Playlister" in site.run("restore", site.succeed("backup")).stderr
    site.succeed("restore", backup)
    site.migrate("--check")
    site.sql("CREATE TABLE later_thing (id integer)")  # it is gone, so upgrading again will work
