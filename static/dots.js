// Paints a large Plotly trace's markers on a canvas beneath it. In SVG they would crawl, and
// Plotly's WebGL needs eval, which the Content-Security-Policy forbids.

function shades({ color, colorscale }) {
  if (!colorscale) return color;
  const known = color.filter(Number.isFinite);
  const [low, high] = [Math.min, Math.max].map((pick) => known.reduce((a, b) => pick(a, b), known[0]));
  const [first, middle, last] = colorscale.map(([, shade]) => shade);
  return color.map((value) => {
    const fromMiddle = Math.round((20 * (value - low)) / (high - low) - 10) || 0;
    return `color-mix(in srgb, ${fromMiddle < 0 ? first : last} ${Math.abs(10 * fromMiddle)}%, ${middle})`;
  });
}

export function paintDots(plot) {
  const canvas = plot.querySelector("canvas") ?? plot.insertBefore(document.createElement("canvas"), plot.firstChild);
  const [frame, area] = [plot, plot.querySelector(".nsewdrag")].map((each) => each.getBoundingClientRect());
  Object.assign(canvas, { width: area.width * devicePixelRatio, height: area.height * devicePixelRatio });
  canvas.style.cssText = `left: ${area.x - frame.x}px; top: ${area.y - frame.y}px; width: ${area.width}px`;

  const [{ x, y, marker, selectedpoints, selected, unselected }] = plot.data;
  const [[left, right], [bottom, top]] = [plot.layout.xaxis.range, plot.layout.yaxis.range];
  const [pen, colours, chosen] = [canvas.getContext("2d"), shades(marker), selectedpoints && new Set(selectedpoints)];
  // In order of colour, since setting one is slow.
  for (const [shade, rows] of Map.groupBy(x.keys(), (row) => colours[row])) {
    pen.fillStyle = shade;
    for (const row of rows) {
      const { size, opacity } = { ...marker, ...(chosen && (chosen.has(row) ? selected : unselected).marker) };
      const [across, down] = [(x[row] - left) / (right - left), (top - y[row]) / (top - bottom)];
      pen.globalAlpha = opacity[row] ?? opacity;
      pen.beginPath();
      pen.arc(across * canvas.width, down * canvas.height, (size / 2) * devicePixelRatio, 0, 2 * Math.PI);
      pen.fill();
    }
  }
}
