"""The compose file, as far as it can be tried without a Docker engine."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import psycopg2
import pytest
import requests

from benchmarks.visitor import Visitor
from tests.operating.sites import main_job
from tests.support.person import fail
from tests.support.processes import ROOT, running, wait_for

SECRETS = {"POSTGRES_PASSWORD": "invented", "PLAYLISTER_SECRET_KEY": "k" * 32}


@pytest.fixture
def config(tmp_path):
    """Runs `docker compose config` in a folder that has no .env."""
    command = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    if not shutil.which(command[0]) or subprocess.run([*command, "version"]).returncode:
        pytest.skip("Docker Compose is not installed")
    file = shutil.copy(ROOT / "docker-compose.yml", tmp_path)
    return lambda values: subprocess.run(
        [*command, "--file", file, "config", "--format", "json"],
        env={name: os.environ[name] for name in ("PATH", "HOME")} | values,
        capture_output=True,
        text=True,
    )


def instruction(name):
    lines = (ROOT / "Dockerfile").read_text().splitlines()
    return [line.partition(" ")[2] for line in lines if line.startswith(name)][-1]


@pytest.mark.parametrize("secret", SECRETS)
def test_no_secret_has_a_default(config, secret):
    done = config(SECRETS | {secret: ""})
    assert done.returncode
    assert f"Put {secret} in .env" in done.stderr


def test_every_service_has_a_health_check_and_only_the_web_a_port_on_loopback(config):
    services = json.loads(config(SECRETS).stdout)["services"]
    assert all("healthcheck" in each and "user" not in each for each in services.values())
    assert int(instruction("USER")) != 0
    ports = [(name, p["host_ip"]) for name, s in services.items() for p in s.get("ports", ())]
    assert ports == [("web", "127.0.0.1")]
    for name in ("web", "postgres"):
        assert [volume["type"] for volume in services[name]["volumes"]] == ["volume"]


def test_its_commands_do_the_main_job_with_two_workers_that_share_no_disk(
    config, site, servers, world, tmp_path
):
    port = site.env["PLAYLISTER_PORT"]
    site.env |= servers
    services = json.loads(config(SECRETS | {"PLAYLISTER_PORT": port}).stdout)["services"]
    (program,) = json.loads(instruction("ENTRYPOINT"))
    program = shutil.which(program, path=sysconfig.get_path("scripts"))

    def healthy(name):
        _, _, *words, _, part = services[name]["healthcheck"]["test"]
        check = [sys.executable, *words, f"127.0.0.1:{port}", part]
        return subprocess.run(check, capture_output=True).returncode == 0

    with ExitStack() as stack:

        def start(name, disk):
            # Only what the containers' network and disks would give is put in anew.
            here = {"PLAYLISTER_PORT": port, "PLAYLISTER_HOST": "127.0.0.1"} | servers
            here["PLAYLISTER_DATA_DIR"] = str(tmp_path / "disks" / disk)
            env = site.env | services[name]["environment"] | here
            return stack.enter_context(running(env, *services[name]["command"], command=[program]))

        owner = Visitor(link := (web := start("web", "web")).owner_link())
        assert (healthy("web"), healthy("worker"), healthy("scheduler")) == (True, False, False)
        parts = [web, start("worker", "one"), start("worker", "two"), start("scheduler", "three")]
        wait_for(lambda: healthy("worker") and healthy("scheduler"), every=0.5)
        # Failures are what gets logged, and each of these requests carries a secret.
        faults = [
            fail(world, "drop", service="lastfm"),
            fail(world, "status", route="/me/tracks"),
            fail(world, "status", status=401, body="json", route="/me/playlists"),
        ]
        main_job(owner, world)
        assert all(fault.fired for fault in faults)
        assert "Broker: Redis" in site.succeed("doctor", "--no-lookup")
        logs = "".join(part.output for part in parts)
        assert re.search(r"WARNING \S+ Job \d+ \(.+\): interrupted: HTTP 502", logs)
        assert "Traceback" not in logs
        assert [list(disk.iterdir()) for disk in tmp_path.glob("disks/*")] == [[]] * len(parts)

        shut_out(urlsplit(servers["DATABASE_URL"]).path.strip("/"))
        reply = requests.get(f"http://127.0.0.1:{port}/healthz")
        assert (reply.status_code, reply.json()) == (503, {"database": False})
        assert not healthy("web")
        assert requests.get(link).status_code == 500
        logs = "".join(part.output for part in parts)
        assert site.secrets_in(logs.replace(link, "", 1), link) == []


def shut_out(database):
    with closing(psycopg2.connect(os.environ["TEST_DATABASE_URL"])) as server:
        server.cursor().execute(f"ALTER DATABASE {database} ALLOW_CONNECTIONS false")
        server.commit()
        kept_open = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s"
        server.cursor().execute(kept_open, [database])
