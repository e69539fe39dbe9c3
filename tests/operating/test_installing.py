"""Installed away from the checkout, with this environment's dependencies and no network."""

import base64
import json
import re
import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest

from tests.operating.sites import main_job
from tests.support.processes import ROOT

OFFLINE = ("--no-deps", "--no-index", "--no-build-isolation", "--no-compile")


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def source(tmp_path):
    """Only what .dockerignore lets into the image, so that is shown to be enough too."""
    (source := tmp_path / "source").mkdir()
    for name in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    return source


def as_wheel(source):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", source)
    return next(source.glob("dist/*.whl"))


def as_git_url(source):
    shutil.copy(ROOT / ".gitignore", source)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.com")
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "All"]):
        run(*git, *words, cwd=source)
    return f"git+{source.as_uri()}"


def install(requirement, home):
    """Gives the content of each file that it has put there."""
    venv.create(home, symlinks=True)
    (packages,) = home.glob("lib/*/site-packages")
    # A path in a .pth file brings our libraries, but not the editable install, itself a .pth file.
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    run(home / "bin/python", "-m", "pip", "install", "--ignore-installed", *OFFLINE, requirement)
    return {
        str(path.relative_to(packages)): path.read_bytes()
        for path in packages.rglob("*")
        if path.is_file() and path.name not in ("RECORD", "direct_url.json")  # where it came from
    }


def test_a_wheel_and_a_git_url_install_the_same_and_that_does_the_main_job(
    source, site, world, tmp_path
):
    files = install(as_git_url(source), tmp_path / "from-git")
    home = tmp_path / "from-wheel"
    assert install(as_wheel(source), home) == files
    assert "playlister/templates/base.html" in files
    static = {path.relative_to(source): path.read_bytes() for path in source.glob("static/*.*")}
    shutil.rmtree(source)

    with site.serving(command=[home / "bin/playlister"], cwd=tmp_path) as owner:
        page = owner.get(main_job(owner, world)).text
        linked = set(re.findall(r'"(/static/[^"]+)"', page))
        assert "/static/base.css" in linked
        assert all(owner.get(url).content for url in linked)
        assert {path: owner.get(f"/{path}").content for path in static} == static

    messages = site.task_messages()
    arguments = [json.loads(base64.b64decode(message["body"]))[:2] for message in messages]
    assert {(type(job), len(named)) for (job,), named in arguments} == {(int, 0)}
    assert site.secrets_in(json.dumps(messages), owner.owner_link) == []
