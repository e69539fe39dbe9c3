"""Takes the docs' screenshots of the demo."""

from benchmarks.visitor import playlister
from tests.standin import World
from tests.support.browser import open_page, press
from tests.support.processes import ROOT, wait_for


def main() -> None:
    with playlister(World()) as (visitor, _), open_page() as page:
        url = visitor.post("/demo/").url
        visitor.wait_for(url, "Adjust the playlists")
        wait_for(lambda: visitor.get(url + "map/?ready").json()["final"])
        page.set_viewport_size({"width": 1280, "height": 1300})
        page.goto(visitor.owner_link)
        page.goto(url)
        page.locator(".map .annotation").first.wait_for()
        page.screenshot(path=ROOT / "docs/plan.png")

        page.set_viewport_size({"width": 900, "height": 720})
        page.get_by_role("link", name="Inbox").click()
        page.locator(".decision").wait_for()
        page.screenshot(path=ROOT / "docs/inbox.png")
        page.get_by_role("link", name="Create").click()
        page.get_by_label("Words", exact=True).fill("calm piano, no jazz")
        press(page, "Find songs")
        page.locator("#answer .songs").wait_for()
        page.screenshot(path=ROOT / "docs/create.png")


if __name__ == "__main__":
    main()
