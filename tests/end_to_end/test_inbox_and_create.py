"""The inbox and the Create page, in a real browser with a real worker."""

import re

from playwright.sync_api import expect

from playlister.library.demo import demo_collection
from tests.support.browser import lasso_the_left_half, press, sign_in
from tests.support.libraries import write_library
from tests.support.processes import serving, wait_for

LABELS_OVERLAP = """() => {
  const boxes = [...document.querySelectorAll(".textpoint text")]
    .filter((label) => label.checkVisibility({ visibilityProperty: true }))
    .map((label) => label.getBoundingClientRect());
  return boxes.some((a, i) => boxes.slice(i + 1).some((b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom));
}"""


def test_the_inbox_by_keyboard_and_a_playlist_from_songs_and_words(env, world, tastes, page):
    carol = world.load_user("carol", tastes.path)
    playlists = {world.playlists[key].name: world.playlists[key] for key in carol.follows}
    title, last = page.locator(".decision h2"), page.locator(".last")

    def playing():
        link = page.get_by_role("link", name="Play on Spotify").get_attribute("href")
        return "spotify:track:" + link.rpartition("/")[2]

    def key(name, said):
        page.keyboard.press(name)
        expect(last).to_contain_text(said)

    with serving(env) as server:
        sign_in(page, server.owner_link(), "carol")
        page.get_by_role("link", name="Inbox").click()
        title.wait_for()

        song, home = playing(), playlists[page.locator(".home b").first.inner_text()]
        key("1", f"went to {home.name}")
        assert playing() != song
        wait_for(lambda: home.entries[-1].uri == song)
        key("u", "Undone")
        assert playing() == song
        wait_for(lambda: home.entries[-1].uri != song)

        key("s", "is skipped")
        key("n", "is set aside")
        song = playing()
        page.keyboard.press("a")
        page.keyboard.type("kitchen")  # whose letters are not taken for keys
        key("Enter", "went to Kitchen dancing")
        wait_for(lambda: playlists["Kitchen dancing"].entries[-1].uri == song)

        page.get_by_role("link", name="Playlists").click()
        page.set_viewport_size({"width": 360, "height": 740})
        page.get_by_role("link", name="Gym").click()
        page.locator(".chart .plot").scroll_into_view_if_needed()
        page.locator(".textpoint text").last.wait_for()
        wait_for(lambda: not page.evaluate(LABELS_OVERLAP))

        page.get_by_role("link", name="Create").click()
        rows, seed = page.locator("#answer .songs li"), title_of(world, song)
        page.get_by_label("Add a song to start from").fill(seed)
        page.locator("#matches button").first.click()
        expect(rows.first).to_contain_text(seed)
        page.get_by_label("Words", exact=True).fill("jazz")
        press(page, "Find songs")
        expect(page.locator("#answer .badge")).to_contain_text("jazz")
        rows.nth(3).get_by_text("Not this").click()
        expect(page.locator(".choice.less")).to_be_visible()
        songs = rows.all_inner_texts()
        page.reload()
        assert rows.all_inner_texts() == songs
        press(page, "Make this playlist")
        press(page, "Save to Spotify")
        page.get_by_role("heading", name="Saved to Spotify").wait_for()
        assert len(world.playlists[carol.follows[0]].entries) == len(songs)


def title_of(world, uri):
    return world.catalogue.songs[uri.rpartition(":")[2]].title


def test_a_large_map_is_painted_and_can_be_lassoed_and_read_as_a_table(env, page, tmp_path):
    file = write_library(tmp_path / "large.csv", demo_collection(1600))
    painted = """() => {
      const canvas = document.querySelector(".map canvas");
      const image = canvas?.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return image?.data.some(Boolean);
    }"""
    with serving(env) as server:
        page.goto(server.owner_link())
        page.get_by_role("link", name="Import a file").click()
        page.locator("input[type=file]").set_input_files(file)
        press(page, "Import")
        press(page, "Organize my Liked Songs")
        page.get_by_text("Adjust the playlists").wait_for()
        wait_for(lambda: page.evaluate(painted))
        lasso_the_left_half(page)
        expect(page.locator("[data-picked-name]")).to_contain_text(re.compile(r"\d{3,} songs"))

        page.get_by_text("As a table").click()
        rows = page.locator(".map tbody tr")
        expect(rows).to_have_count(200)
        press(page, "Show more songs")
        expect(rows).to_have_count(400)
        page.get_by_label("Highlight songs").fill("no such song")
        expect(rows).to_have_count(0)
