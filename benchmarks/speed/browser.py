"""How quickly Chromium draws the map."""

from benchmarks.visitor import Visitor, timed
from tests.support.browser import open_page

ZOOM_AND_HOVER = """async () => {
  const plot = document.querySelector(".map .plot"), [low, high] = plot._fullLayout.xaxis.range;
  const frame = () => new Promise(requestAnimationFrame), steps = 20, started = performance.now();
  for (let step = 1; step <= steps; step++) {
    await Plotly.relayout(plot, {"xaxis.range": [low + (high - low) * step / 50, high]});
    await frame();
  }
  const zoomed = performance.now();
  for (let step = 1; step <= steps; step++) {
    Plotly.Fx.hover(plot, {xval: plot.data[0].x[step], yval: plot.data[0].y[step]}, "xy");
    await frame();
  }
  return [(zoomed - started) / steps, (performance.now() - zoomed) / steps];
}"""


def time_the_map(visitor: Visitor, url: str) -> None:
    with open_page(bypass_csp=True) as page:
        page.goto(visitor.owner_link)
        with timed("Plan page to a drawn map"):
            page.goto(url)
            page.get_by_text("Similar songs lie close").wait_for()
            page.locator(".map .annotation").first.wait_for()
        zoom, hover = page.evaluate(ZOOM_AND_HOVER)
        print(f"Map: {zoom:.0f} ms a zoom, {hover:.0f} ms a hover")
