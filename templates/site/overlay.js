// The ticked models on a radar, or as dots with intervals where a radar suits badly.
"use strict";

const chart = document.getElementById("chart");
// These follow the classes c0 to c6 and m0 to m4 of the legend.
const COLOURS = 7;
const SYMBOLS = ["circle", "square", "triangle-up", "diamond", "triangle-down"];
const DASHES = ["solid", "7px,3px", "2px,3px", "9px,3px,2px,3px", "12px,5px"];
const GRID = "#e3e1da";

// Plotly reads some markup in its labels.
const asText = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const wrapped = (text, width) =>
  (text.match(new RegExp(`\\S.{0,${width - 1}}(?:(?=\\s|$)|(?<=-))|\\S{1,${width + 4}}`, "gu")) ?? [])
    .map(asText)
    .join("<br>");

function series([position, look]) {
  const { name } = view.board.models[position];
  const shape = look % SYMBOLS.length;
  const key = element("li", { className: `c${look % COLOURS} m${shape}` }, element("span", { className: "key" }), name);
  document.getElementById("chart-legend").append(key);
  const color = getComputedStyle(key).getPropertyValue("--series");
  const cells = view.inventory.cells.map((column) => column[position] ?? [null, null, null]);
  const hints = cells.map(([score, , , scored, total], n) =>
    score === null ? "" : `${asText(name)}<br>${asText(view.inventory.values[n])}: ${twoDigits(score)}, from ${scored} of ${total} answers`,
  );
  const marker = { color, symbol: SYMBOLS[shape], size: 8 };
  return { cells, hints, marker, line: { color, dash: DASHES[shape], width: 2 } };
}

function radar(all, narrow) {
  const { spokes } = view.inventory;
  const values = spokes.map((n) => view.inventory.values[n]);
  const angles = values.map((_, n) => (360 * n) / values.length);
  const round = (list) => [...list, list[0]];
  const traces = all.map(({ cells, hints, marker, line }) => ({
    type: "scatterpolar",
    mode: "lines+markers",
    r: round(spokes.map((n) => cells[n][0])),
    theta: round(angles),
    text: round(spokes.map((n) => hints[n])),
    hoverinfo: "text",
    marker,
    line,
  }));
  const side = narrow ? 78 : 130;
  const polar = {
    hole: 0.1,
    radialaxis: { range: [0, 10], tickvals: [2.5, 5, 7.5, 10], ticktext: ["", "5", "", "10"], ticks: "", angle: 90 - 180 / values.length, tickangle: 90 - 180 / values.length, showline: false, gridcolor: GRID },
    angularaxis: { tickvals: angles, ticktext: values.map((value) => wrapped(value, narrow ? 11 : 18)), rotation: 90, direction: "clockwise", ticks: "outside", tickcolor: "transparent", gridcolor: GRID, linecolor: GRID },
  };
  const layout = { polar, height: narrow ? 300 : 460, margin: { l: side, r: side, t: 48, b: 48 } };
  return [traces.length ? traces : [{ type: "scatterpolar", r: [] }], layout];
}

function dots(all, narrow) {
  const { values } = view.inventory;
  const traces = all.map(({ cells, hints, marker }, n) => ({
    type: "scatter",
    mode: "markers",
    x: cells.map(([score]) => score),
    y: values.map((_, row) => row + 0.7 * ((n + 0.5) / all.length - 0.5)),
    error_x: {
      array: cells.map(([score, , high]) => (high === null ? 0 : high - score)),
      arrayminus: cells.map(([score, low]) => (low === null ? 0 : score - low)),
      color: `${marker.color}55`,
      thickness: 4,
      width: 0,
    },
    text: hints,
    hoverinfo: "text",
    cliponaxis: false,
    marker,
  }));
  const layout = {
    height: 50 + values.length * Math.max(34, 14 + 11 * all.length),
    margin: { l: 10, r: 12, t: 28, b: 10 },
    xaxis: { range: [0, 10], dtick: 2.5, side: "top", zeroline: false, gridcolor: GRID, fixedrange: true },
    yaxis: { range: [values.length - 0.5, -0.5], tickvals: values.map((_, row) => row), ticktext: values.map((value) => wrapped(value, narrow ? 16 : 40)), ticks: "outside", tickcolor: "transparent", automargin: true, zeroline: false, showgrid: false, fixedrange: true },
  };
  return [traces, layout];
}

function draw() {
  document.getElementById("chart-legend").replaceChildren();
  const narrow = chart.clientWidth < 560;
  const { spokes, values } = view.inventory;
  document.getElementById("chart-note").hidden = [0, values.length].includes(spokes.length);
  const [traces, layout] = (spokes.length ? radar : dots)([...view.ticked].map(series), narrow);
  const font = { family: getComputedStyle(chart).fontFamily, size: narrow ? 10 : 13, color: "#1d252c" };
  const shared = { width: chart.clientWidth, font, showlegend: false, dragmode: false };
  Plotly.react(chart, traces, { ...layout, ...shared }, { displayModeBar: false });
}

heat.addEventListener("viewchange", draw);
addEventListener("resize", draw);
draw();
