"""A real Playlister server on the stand-in, and someone who uses it over HTTP."""

import re
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr
from io import StringIO
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import requests

from tests.standin import World, serve
from tests.support.isolation import sealed
from tests.support.processes import PLAYLISTER, serving, wait_for

PRODUCT_PACING = {"PLAYLISTER_SPOTIFY_CALLS_PER_SECOND": "", "PLAYLISTER_LOOKUP_INTERVAL": ""}


class Visitor:
    def __init__(self, owner_link: str) -> None:
        self.owner_link = owner_link
        self.session = requests.Session()
        self.get(owner_link)

    def get(self, path: str) -> requests.Response:
        response = self.session.get(urljoin(self.owner_link, path))
        response.raise_for_status()
        return response

    def post(
        self, path: str, files: Any = None, headers: Any = None, **data: Any
    ) -> requests.Response:
        data["csrfmiddlewaretoken"] = self.session.cookies["playlister_csrf"]
        response = self.session.post(
            urljoin(self.owner_link, path), data, files=files, headers=headers
        )
        response.raise_for_status()
        if refusal := re.search(r'class="notice error"[^>]*>([^<]*)', response.text):
            raise SystemExit(refusal[1])
        return response

    def sign_in(self, name: str) -> None:
        self.session.post(self.post("/accounts/spotify/login/").url, {"user": name})

    def upload(self, path: Path) -> requests.Response:
        return self.post("/import/", files={"files": (path.name, path.read_bytes())})

    def wait_for(self, url: str, words: str) -> str:
        return str(wait_for(lambda: words in (page := self.get(url).text) and page, 1800, 0.2))

    def organize(self) -> str:
        """The address of the finished plan."""
        url = self.post("/organize/").url
        self.wait_for(url, "Organize again")
        return url


@contextmanager
def playlister(
    world: World, data: Path | None = None, command: Sequence[str] = PLAYLISTER
) -> Iterator[tuple[Visitor, int]]:
    """The owner of a new Playlister, and its process id. It keeps its real pace if `world` does."""
    with serve(world) as url, tempfile.TemporaryDirectory() as folder:
        env = sealed(data or folder, url) | (PRODUCT_PACING if world.traffic.paced else {})
        with redirect_stderr(StringIO()), serving(env, command=command) as server:
            yield Visitor(server.owner_link()), server.popen.pid


@contextmanager
def timed(label: str) -> Iterator[None]:
    started = time.perf_counter()
    yield
    print(f"{label}: {time.perf_counter() - started:.2f} s", flush=True)
