"""A person's way through every feature, on a real server."""

import re
from pathlib import Path

import requests

from benchmarks.speed.meter import Server, request
from benchmarks.visitor import Visitor

QUERIES = ("rainy sunday jazz", "90s rap for the gym", "sad, no vocals", "en español", "loud rock")
LEANS = ("genre", "mood", "era", "language", "liked")


def _field(page: str, name: str) -> list[str]:
    return re.findall(rf'name="{name}" value="(\d+)"', page)


def _pages(visitor: Visitor, base: str, addresses: dict[str, str]) -> None:
    for label, address in addresses.items():
        request(label, lambda _, address=address: visitor.get(base + address))


def organize(visitor: Visitor, server: Server, file: Path) -> str:
    with server.job("import"):
        visitor.upload(file)
    with server.job("organize, nothing cached"):
        url = visitor.organize()
    with server.job("then the t-SNE map"):
        server.wait_until_idle()
    with server.job("organize again"):
        visitor.organize()
    server.wait_until_idle()
    return url


def shape_the_plan(visitor: Visitor, server: Server, url: str) -> None:
    request("the plan's unseen warm-up", lambda _: visitor.get(url + "prepare/"), 1)
    request("first page", lambda _: visitor.get("/"))
    _pages(visitor, url, {"plan": "", "map data": "map/", "proposed playlist": "playlists/1/"})
    song = re.findall(r"why/(\d+)/", visitor.get(url + "playlists/1/").text)[0]
    _pages(
        visitor,
        url,
        {
            "cover": "playlists/1/cover.jpg",
            "a card's songs": "playlists/1/songs/",
            "search": "search/?q=a",
            "why here": f"why/{song}/",
            "set aside": "set-aside/",
            "compare": "compare/",
            "library charts": "library/",
        },
    )
    _pages(visitor, url, {"export as CSV": "download.csv", "export as a zip": "download.zip"})
    request("back up the library", lambda _: visitor.get("/backup.csv"), 5)
    page = visitor.get(url)

    def act(rest: str, **data: object) -> requests.Response:
        nonlocal page
        page = visitor.post(url + rest, version=_field(page.text, "version")[0], **data)
        return page

    request("rename", lambda n: act("playlists/1/edit/", action="rename", name=f"Name {n}"))
    request("move a song", lambda n: act("move/", songs=song, to=2 + n % 2))
    request("split", lambda n: act(f"playlists/{4 + n}/edit/", action="split"), 3)
    request("merge", lambda n: act(f"playlists/{4 + n}/edit/", action="merge", into=3), 3)
    request("undo an edit", lambda _: act("undo/"))
    request("change the number", lambda n: act("options/", count=15 + n), 5)
    request("change the lean", lambda n: act("options/", automatic=True, lean=LEANS[-n]), 3)
    with server.job("then the t-SNE map"):
        server.wait_until_idle()


def save(visitor: Visitor, server: Server, url: str) -> None:
    with server.job("first sync with Spotify"):
        visitor.sign_in("alice")
        server.wait_until_idle()
    with server.job("sync, with no news"):
        visitor.post("/sync/")
        server.wait_until_idle()
    visitor.organize()  # takes in what only Spotify knew
    server.wait_until_idle()
    with server.job("organize again, from Spotify"):
        visitor.organize()
    server.wait_until_idle()
    page = visitor.get(url).text
    with server.job("save the plan"):
        data = {"version": _field(page, "version")[0], "playlists": _field(page, "playlists")}
        saved = visitor.post(url + "save/", name_prefix="P", **data).url
        server.wait_until_idle()
    _pages(visitor, "", {"saved": saved, "saved plan": url, "made playlists": "/made/"})
    request("what an update would change", lambda _: visitor.get(url + "changes/"))
    with server.job("undo the save"):
        visitor.post(saved + "undo/")
        server.wait_until_idle()


def learn(visitor: Visitor, server: Server) -> None:
    with server.job("first inbox"):
        visitor.wait_for("/inbox/", "to file")
    with server.job("then words and genres"):
        server.wait_until_idle()


def file_songs(visitor: Visitor, server: Server) -> None:
    _pages(
        visitor,
        "/",
        {"inbox": "inbox/", "confident": "inbox/confident/", "playlists": "playlists/"},
    )
    page = visitor.get("/inbox/")
    playlist = _field(page.text, "home")[0]
    request("playlist", lambda _: visitor.get(f"/playlists/{playlist}/"))

    def decide(_: int) -> requests.Response:
        nonlocal page
        choice = {name: _field(page.text, name)[0] for name in ("song", "home")}
        page = visitor.post("/inbox/decide/", headers={"HX-Request": "true"}, **choice)
        return page

    request("inbox decision", decide)
    server.wait_until_idle()
    with server.job("a decision, learned from"):
        decide(0)
        server.wait_until_idle()
    with server.job("autopilot, on every like"):
        visitor.post("/autopilot/switch/", hours=24, old_likes_too=True)
        visitor.wait_for("/autopilot/", "last run")
        server.wait_until_idle()
    _pages(visitor, "/", {"autopilot": "autopilot/", "history": "history/"})


def create(visitor: Visitor, server: Server) -> None:
    seeds = _field(visitor.get("/create/search/?q=a").text, "seeds")
    request("create, empty", lambda _: visitor.get("/create/"))
    request("its unseen warm-up", lambda _: visitor.get("/create/?words=warm"), 1)
    request("find a seed", lambda n: visitor.get(f"/create/search/?q={'aeiou'[n % 5]}"))
    request("create from words", lambda n: visitor.get(f"/create/?words={QUERIES[n % 5]}"))
    request(
        "create from songs", lambda n: visitor.get(f"/create/?seeds={','.join(seeds[n % 5 :])}")
    )
    _pages(
        visitor,
        "/",
        {
            "rediscover": "create/?among=forgotten",
            "discover": "discover/",
            "song": f"songs/{seeds[0]}/",
            "word": "words/?word=rock",
            "followed playlists": "followed/",
            "lyrics": "lyrics/",
            "lyrics pictures": "lyrics/pictures/",
            "genres from lyrics": "lyrics/genres/",
        },
    )
    with server.job("make the playlist"):
        visitor.post("/create/make/", name="Made", songs=seeds)
        server.wait_until_idle()
