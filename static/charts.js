// Draws Plotly figures in the page's colours.

export const plotly = new Promise((resolve, reject) => {
  const script = document.createElement("script");
  Object.assign(script, { src: document.body.dataset.plotly, onerror: reject });
  script.onload = () => resolve(window.Plotly);
  document.head.append(script);
});

export const darkness = matchMedia("(prefers-color-scheme: dark)");

// The variables hold light-dark(), which only the browser can resolve.
export function colour(name) {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

export function theme() {
  const [ink, quiet, line, panel] = ["ink", "quiet", "line", "panel"].map(colour);
  const axis = { gridcolor: line, linecolor: line, zerolinecolor: line, automargin: true, title: { standoff: 10 } };
  const layout = {
    font: { family: "Inter, system-ui, sans-serif", size: 12, color: quiet },
    paper_bgcolor: "transparent",
    plot_bgcolor: "transparent",
    margin: { l: 0, r: 0, t: 4, b: 0, pad: 4 },
    showlegend: false,
    legend: { orientation: "h", y: -0.18, yanchor: "top" },
    hoverlabel: { bgcolor: panel, bordercolor: line, font: { color: ink, family: "Inter" } },
    barcornerradius: 3,
    xaxis: axis,
    yaxis: axis,
    polar: {
      bgcolor: "transparent",
      angularaxis: { gridcolor: line, linecolor: line, ticks: "", direction: "clockwise" },
      radialaxis: { gridcolor: line, range: [0, 100], showticklabels: false, showline: false, ticks: "" },
    },
  };
  // Plotly would choose the figures' colour for a white page.
  return { layout, data: { heatmap: [{ textfont: { color: ink } }] } };
}

export const config = { displayModeBar: false, responsive: true, showTips: false };

// Only the browser knows how wide a label is. Those of later traces win.
function hideCoveredLabels(plot) {
  const taken = [];
  for (const label of [...plot.querySelectorAll(".textpoint text")].reverse()) {
    const box = label.getBoundingClientRect();
    const covered = taken.some((b) => box.left < b.right && b.left < box.right && box.top < b.bottom && b.top < box.bottom);
    label.style.visibility = covered ? "hidden" : "";
    if (!covered) taken.push(box);
  }
}

// Drawn when scrolled into view, which also waits for a closed <details> to open.
export function draw(element) {
  const { data, layout } = JSON.parse(element.dataset.figure);
  element.style.height = `${layout.height ?? 230}px`;
  const paint = async () =>
    (await plotly).react(element, data, { ...layout, template: theme(), dragmode: false }, config);
  const watcher = new IntersectionObserver(
    async (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      watcher.disconnect();
      await paint();
      hideCoveredLabels(element);
      element.on("plotly_afterplot", () => hideCoveredLabels(element));
      darkness.addEventListener("change", paint);
    },
    { rootMargin: "400px" },
  );
  watcher.observe(element);
}
