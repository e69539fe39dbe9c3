"""One installation of Playlister, run as real processes and seen from outside."""

import json
import re
import sqlite3
import sys
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg2

from benchmarks.visitor import Visitor
from tests.standin.oauth import SCOPES
from tests.standin.world import Grant, Playlist
from tests.support.processes import run_verb, serving, wait_for

FIRST_RELEASE = Path(__file__).parent / "first_release"
KEY = "an-invented-key-for-the-first-release-fixture"


class Site:
    def __init__(self, env, world):
        self.env, self.world = env, world
        self.folder = Path(env["PLAYLISTER_DATA_DIR"])
        self.file = self.folder / "playlister.sqlite3"

    def run(self, *words, **options):
        done = run_verb(self.env, *words, **options)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def succeed(self, *words, **options):
        done = self.run(*words, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    def migrate(self, *words):
        django = (sys.executable, "-m", "django", "migrate", "--settings=playlister.settings")
        self.succeed("--skip-checks", *words, command=django)

    @contextmanager
    def serving(self, **options):
        with serving(self.env, **options) as server:
            yield Visitor(link := server.owner_link())
            assert "Traceback" not in server.output
            assert self.secrets_in(server.output.replace(link, "", 1), link) == []

    def secrets_in(self, text, owner_link):
        key_file = self.folder / "secret-key"
        secrets = [
            owner_link.partition("token=")[2],
            self.env["PLAYLISTER_SECRET_KEY"] or key_file.read_text().strip(),
            self.env["PLAYLISTER_SPOTIFY_CLIENT_SECRET"],
            self.env["PLAYLISTER_LASTFM_API_KEY"],
            *self.world.access_tokens,
            *(grant.refresh_token for grant in self.world.grants),
        ]
        return [secret for secret in secrets if secret in text]

    def task_messages(self):
        """SQLite's broker keeps those that it has delivered."""
        with closing(sqlite3.connect(self.folder / "broker.sqlite3")) as broker:
            rows = broker.execute("SELECT payload FROM kombu_message").fetchall()
        return [json.loads(payload) for (payload,) in rows]

    def sql(self, statement):
        url = self.env["DATABASE_URL"]
        with closing(psycopg2.connect(url) if url else sqlite3.connect(self.file)) as database:
            (cursor := database.cursor()).execute(statement)
            rows = cursor.fetchall() if cursor.description else []
            database.commit()
        return rows

    def tables(self):
        listed = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        return [name for (name,) in self.sql(listed)]

    def backups(self):
        return sorted(self.folder.glob("backups/*"))

    def as_first_release(self):
        self.folder.mkdir(mode=0o700)
        (self.folder / "secret-key").write_text(KEY + "\n")
        with closing(sqlite3.connect(self.file)) as database:
            database.executescript((FIRST_RELEASE / "playlister.sql").read_text(encoding="utf-8"))
        return self


def as_first_release_left_it(world):
    """Gives the playlists that it had made."""
    left = json.loads((FIRST_RELEASE / "spotify.json").read_text(encoding="utf-8"))
    world.grants.append(
        Grant("alice", list(SCOPES), world.now(), refresh_token=left["refresh_token"])
    )
    for made in left["made"]:
        uris = made.pop("uris")
        world.playlists[made["id"]] = Playlist(
            **made, owner="alice", public=False, entries=world.new_entries(uris)
        )
        world.users["alice"].follows.insert(0, made["id"])
    return [world.playlists[made["id"]] for made in left["made"]]


def version_of(visitor, plan):
    return re.search(r'name="version" value="(\d+)"', visitor.get(plan).text)[1]


def playlist_keys(visitor, plan):
    return sorted(set(re.findall(r"/playlists/(\d+)/", visitor.get(plan).text)))


def approve(visitor, plan):
    """Save every playlist. Gives the address of the save."""
    keys, version = playlist_keys(visitor, plan), version_of(visitor, plan)
    return visitor.post(f"{plan}save/", version=version, playlists=keys, name_prefix="P:").url


def wait_for_heading(visitor, url, text):
    wait_for(lambda: f">{text}</h1>" in visitor.get(url).text, every=0.3)


def each_like_is_saved_once(world):
    alice = world.users["alice"]
    made = [p for p in map(world.playlists.get, alice.follows) if p.name.startswith("P:")]
    saved = Counter(entry.uri for playlist in made for entry in playlist.entries)
    return saved == Counter(entry.uri for entry in alice.likes)


def organize(visitor):
    visitor.sign_in("alice")
    plan = visitor.post("/organize/").url
    wait_for(lambda: "Organize again" in visitor.get(plan).text, every=0.3)
    return plan


def main_job(visitor, world):
    plan = organize(visitor)
    wait_for_heading(visitor, approve(visitor, plan), "Saved to Spotify")
    assert each_like_is_saved_once(world)
    return plan
