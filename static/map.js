// The map of a plan's songs: hover, zoom, highlight, colour by a feature, and lasso to move.

import { colour, config, darkness, plotly, theme } from "./charts.js";
import { paintDots } from "./dots.js";
import { fillTable } from "./table.js";

const ASK_EVERY_MS = 2000;
const MOST_SVG_POINTS = 1500; // beyond this, only a canvas stays smooth
const MOST_LABELS = 24;
const TOUCH = matchMedia("(pointer: coarse)").matches; // there, dragging must scroll the page
const HINT = `Similar songs lie close. ${TOUCH ? "Tap" : "Drag to zoom in, and click"} a song to open or move it.`;

// Plotly reads tags such as <a> in its labels.
const asText = (text) => text.replace(/[&<>]/g, (c) => `&#${c.charCodeAt(0)};`);
const shortened = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const fetched = async (url) => (await fetch(url)).json();

// The median itself may lie among another playlist's songs.
function middleSong({ x, y }, rows) {
  const [across, up] = [x, y].map((axis) => median(rows.map((row) => axis[row])));
  const distance = (row) => Math.hypot(x[row] - across, y[row] - up);
  const row = rows.reduce((a, b) => (distance(b) < distance(a) ? b : a));
  return [x[row], y[row]];
}

function labels(songs, width) {
  const members = songs.playlists.map(() => []);
  songs.playlist.forEach((label, row) => members[label]?.push(row));
  const span = (values) => values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b));
  const [perPixelX, lineY] = [span(songs.x) / width, span(songs.y) / 17];
  const placed = [];
  for (const [label, rows] of members.slice(0, MOST_LABELS).entries()) {
    const text = shortened(songs.playlists[label].name, 24);
    const [x, y] = middleSong(songs, rows);
    const reach = text.length * 3.6 * perPixelX;
    const clash = placed.some((p) => Math.abs(p.x - x) < p.reach + reach && Math.abs(p.y - y) < lineY);
    if (!clash) placed.push({ x, y, reach, text });
  }
  const style = { showarrow: false, font: { size: 11.5, weight: 650, color: colour("ink") } };
  return placed.map(({ x, y, text }) => ({ x, y, text: asText(text), ...style }));
}

function markers(songs, feature) {
  const size = Math.max(3, Math.min(9, 190 / Math.sqrt(songs.x.length)));
  if (!feature) {
    const none = colour("edge");
    return { size, opacity: 0.85, color: songs.playlist.map((n) => songs.playlists[n]?.colour ?? none) };
  }
  const values = songs.features[feature];
  const scale = [[0, "#3b82f6"], [0.5, "#b69ad6"], [1, "#f0642d"]];
  const opacity = values.map((value) => (value === null ? 0.08 : 0.85));
  return { size, opacity, color: values.map((v) => v ?? NaN), colorscale: scale, colorbar: { thickness: 8, outlinewidth: 0 } };
}

export async function draw(panel) {
  const find = (name) => panel.querySelector(`[data-${name}]`);
  const [plot, caption, picked] = [panel.querySelector(".plot"), find("caption"), find("picked")];
  let Plotly, songs, hover, searchable;
  let [lasso, view] = [false, 0];
  const homeOf = (row) => songs.playlists[songs.playlist[row]]?.name ?? "Set aside";

  async function load() {
    [Plotly, songs] = await Promise.all([plotly, fetched(panel.dataset.map)]);
    searchable = songs.title.map((title, row) => `${title} ${songs.artists[row]}`.toLowerCase());
    hover = songs.title.map((title, row) => {
      const [first, second] = [title, songs.artists[row]].map((text) => asText(shortened(text, 50)));
      return `<b>${first}</b><br>${second}<br><i>${asText(homeOf(row))}</i>`;
    });
    view += 1;
    await paint();
  }

  function highlighted() {
    const query = find("highlight").value.trim().toLowerCase();
    return query ? searchable.flatMap((text, row) => (text.includes(query) ? [row] : [])) : null;
  }

  function tabulate() {
    if (!find("table").open) return;
    const features = [find("colour-by").value].filter(Boolean);
    const columns = ["Song", "Artists", "Playlist", "Across", "Up", ...features];
    fillTable(find("table"), columns, highlighted() ?? [...songs.x.keys()], (row) => [
      ...[songs.title[row], songs.artists[row], homeOf(row), songs.x[row], songs.y[row]],
      ...features.map((feature) => songs.features[feature][row]),
    ]);
  }

  function paint() {
    tabulate();
    const hits = highlighted();
    const sharpening = songs.final || !("editable" in panel.dataset) ? "" : " A sharper map is being drawn.";
    const hint = lasso ? "Draw round the songs that you want to move." : HINT + sharpening;
    caption.textContent = hits ? `Songs highlighted: ${hits.length}` : hint;
    const marker = markers(songs, find("colour-by").value);
    if (songs.x.length > MOST_SVG_POINTS) marker.maxdisplayed = 1; // hover and lasso still see them all
    const trace = {
      mode: "markers",
      x: songs.x,
      y: songs.y,
      hovertext: hover,
      hoverinfo: "text",
      marker,
      selectedpoints: hits,
      selected: { marker: { size: marker.size + 3, opacity: 1 } },
      unselected: { marker: { opacity: 0.12 } },
    };
    const layout = {
      template: theme(),
      xaxis: { visible: false },
      yaxis: { visible: false },
      dragmode: lasso ? "lasso" : TOUCH ? false : "zoom",
      annotations: hits ? [] : labels(songs, plot.clientWidth),
      uirevision: view,
    };
    return Plotly.react(plot, [trace], layout, config);
  }

  function pick(rows) {
    picked.hidden = !rows.length;
    picked.elements.songs.value = rows.map((row) => songs.id[row]).join(",");
    const [name, [row]] = [find("picked-name"), rows];
    name.textContent = rows.length === 1 ? `${songs.title[row]} · ${songs.artists[row]}` : `${rows.length} songs`;
    if (rows.length === 1 && songs.track[row]) name.href = `https://open.spotify.com/track/${songs.track[row]}`;
    else name.removeAttribute("href");
    picked.scrollIntoView({ block: "nearest" });
  }

  try {
    await load();
  } catch {
    caption.textContent = "The map could not be drawn. Reload the page to try again.";
    return;
  }
  if (songs.x.length > MOST_SVG_POINTS) {
    paintDots(plot);
    for (const event of ["plotly_afterplot", "plotly_selected", "plotly_deselect"]) plot.on(event, () => paintDots(plot));
  }
  for (const label of Object.keys(songs.features)) {
    find("colour-by").add(new Option(`Colour by ${label.toLowerCase()}`, label));
  }
  for (const event of ["plotly_click", "plotly_selected"]) {
    plot.on(event, (data) => data && pick(data.points.map((point) => point.pointIndex)));
  }
  find("table").addEventListener("toggle", tabulate);
  find("highlight").addEventListener("input", paint);
  find("colour-by").addEventListener("change", paint);
  darkness.addEventListener("change", () => panel.isConnected && paint());
  find("lasso")?.addEventListener("click", ({ target }) => {
    target.ariaPressed = lasso = !lasso;
    paint();
  });
  find("reset").addEventListener("click", () => {
    find("highlight").value = "";
    view += 1;
    pick([]);
    paint();
  });

  while (panel.isConnected && !songs.final && "editable" in panel.dataset) {
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
    const ready = await fetched(`${panel.dataset.map}?ready`).catch(() => ({}));
    // Not under the person's hand, while they are picking songs.
    if (ready.final && panel.isConnected && picked.hidden && !lasso) await load();
  }
}
