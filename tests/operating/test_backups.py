import copy
import zipfile
from pathlib import Path

import pytest

from tests.operating.sites import (
    KEY,
    approve,
    each_like_is_saved_once,
    organize,
    playlist_keys,
    version_of,
    wait_for_heading,
)
from tests.support.processes import wait_for

SONGS = "SELECT count(*) FROM library_song"
PUBLISHING = "SELECT id FROM jobs_job WHERE kind = 'publish' AND state IN ('queued', 'running')"


def rename(owner, plan, name):
    url = f"{plan}playlists/{playlist_keys(owner, plan)[0]}/edit/"
    owner.post(url, version=version_of(owner, plan), action="rename", name=name)
    return int(version_of(owner, plan))


def test_a_backup_from_the_middle_of_a_save_is_restored_live_and_writes_nothing(either_site, world):
    site = either_site
    with site.serving() as owner:
        plan = organize(owner)
        rename(owner, plan, "From before")
        with world.lock:  # Spotify answers nothing meanwhile
            save = approve(owner, plan)
            backup = site.succeed("backup")
        wait_for_heading(owner, save, "Saved to Spotify")
        last_version = rename(owner, plan, "From after")
        in_spotify = copy.deepcopy((world.playlists, world.users))

        said = site.succeed("restore", backup)
        assert "will not go on: 1" in said
        assert "Sign in first" in owner.get(plan).text
        owner.get(owner.owner_link)
        assert "From before" in owner.get(plan).text
        assert "A backup was restored, which stopped this" in owner.post(f"{save}retry/").text
        wait_for(lambda: not site.sql(PUBLISHING))
        assert (world.playlists, world.users) == in_spotify
        assert each_like_is_saved_once(world)
        assert rename(owner, plan, "From later still") > last_version

        site.sql(
            "UPDATE jobs_pace SET blocked_until = '2099-01-01 00:00:00' WHERE service = 'spotify'"
        )
        (replaced,) = [path for path in site.backups() if str(path) in said]
        site.succeed("restore", replaced)
        owner.get(owner.owner_link)
        assert "From after" in owner.get(plan).text
        assert site.sql("SELECT service FROM jobs_pace WHERE blocked_until > '2098-01-01'") == [
            ("spotify",)
        ]


def test_autopilot_goes_on_after_a_restore(site):
    waiting = "SELECT 1 FROM jobs_job WHERE kind = 'autopilot' AND state = 'waiting'"
    with site.serving() as owner:
        owner.sign_in("alice")
        owner.post("/autopilot/switch/", hours=24)
        owner.wait_for("/autopilot/", "last run")
        site.succeed("restore", site.succeed("backup"))
        wait_for(lambda: site.sql(waiting))


def test_a_backup_is_private_holds_the_key_and_overwrites_nothing(site, tmp_path):
    assert "nothing to back up" in site.run("backup").stderr
    site.folder.rename(tmp_path / "unused")
    site.as_first_release().succeed("backup", "--out", out := tmp_path / "copy.zip")
    assert out.stat().st_mode & 0o777 == 0o600
    assert zipfile.ZipFile(out).read("secret-key").decode() == KEY
    assert "exists already" in site.run("backup", "--out", site.file).stderr
    assert "Cannot write in" in site.run("backup", "--out", tmp_path / "no/copy.zip").stderr

    site.env["PLAYLISTER_SECRET_KEY"] = KEY  # then it is for whoever set it to keep
    out = Path(site.succeed("backup", "--out", tmp_path))
    assert out.parent == tmp_path
    assert "secret-key" not in zipfile.ZipFile(out).namelist()


def with_member(backup, out, name, change):
    with zipfile.ZipFile(backup) as source, zipfile.ZipFile(out, "w") as target:
        for member in source.namelist():
            data = source.read(member)
            target.writestr(member, change(data) if member == name else data)
    return out


def test_a_bad_file_is_refused_before_anything_changes(site, tmp_path):
    backup = Path(site.as_first_release().succeed("backup"))
    (tmp_path / "cut").write_bytes(backup.read_bytes()[:-2000])
    with_member(backup, tmp_path / "torn", site.file.name, lambda data: data[:-50_000])
    with_member(backup, tmp_path / "other", "manifest.json", lambda d: d.replace(b"SQLite", b"X"))
    site.sql("DELETE FROM library_song")
    reasons = {"cut": "damaged", "torn": "damaged", "other": "backup of X", "none": "Cannot read"}
    for name, reason in reasons.items():
        done = site.run("restore", tmp_path / name)
        assert (done.returncode, reason in done.stderr) == (1, True)
    assert (site.sql(SONGS), site.backups()) == ([(0,)], [backup])


def test_a_restore_that_fails_midway_changes_nothing(either_site, tmp_path):
    site = either_site
    site.migrate("contenttypes")
    site.sql("INSERT INTO django_content_type VALUES (99, 'some', 'thing')")
    backup = site.succeed("backup")
    site.sql("DELETE FROM django_content_type")
    site.sql("CREATE TABLE auth_permission (id integer)")  # in the way of the next migration
    assert "Nothing was changed" in site.run("restore", backup).stderr
    assert site.sql("SELECT * FROM django_content_type") == []


@pytest.mark.parametrize("whole_bytes", [0, 100_000])
def test_a_damaged_database_gets_advice_that_works(site, whole_bytes):
    backup, songs = site.as_first_release().succeed("backup"), site.sql(SONGS)
    data = site.file.read_bytes()
    site.file.write_bytes(data[:whole_bytes].ljust(len(data), b"?"))
    assert "move playlister.sqlite3* out" in site.run("restore", backup).stderr
    site.file.unlink()
    site.succeed("restore", backup)
    assert site.sql(SONGS) == songs
