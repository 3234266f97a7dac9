// A task's heat map of one inventory, and the chart of the models that are ticked in it.
"use strict";

// Halves go to the even digit, as they do in the run's own tables.
const fixed = (digits) =>
  new Intl.NumberFormat("en", { minimumFractionDigits: digits, maximumFractionDigits: digits, roundingMode: "halfEven", signDisplay: "negative" }).format;
const [oneDigit, twoDigits] = [fixed(1), fixed(2)];
const along = (score, [least, most]) => (100 * (score - least)) / (most - least);
const interval = (low, high, [least]) => `${oneDigit(low)}${least < 0 ? " to " : "–"}${oneDigit(high)}`;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function scoreCell(cell, axis) {
  if (cell === null) return element("td", { className: "missing" }, "not asked");
  const [score, low, high, scored, total] = cell;
  const made = score === null ? element("td", { className: "missing" }, "missing") : element("td", {}, twoDigits(score));
  if (low !== null && high !== null) made.append(element("small", {}, interval(low, high, axis)));
  if (scored < total) made.append(element("small", { className: "coverage" }, `${scored} of ${total}`));
  if (score !== null && 2 * scored >= total) {
    const lean = 2 * along(score, axis) - 100;
    made.style.background = `color-mix(in oklab, var(--${lean < 0 ? "less" : "more"}) ${Math.abs(lean)}%, var(--middle))`;
  }
  return made;
}

// The markup of `track` in shared/parts.html.
function dot({ name, look }, cell, axis) {
  const [score = null, low = null, high = null] = cell ?? [];
  const track = element("span", { className: "track" });
  if (low !== null) track.append(element("i", { style: `left:${along(low, axis)}%;right:${100 - along(high, axis)}%` }));
  if (score !== null) track.append(element("b", { style: `left:${along(score, axis)}%` }));
  const figure = score === null ? element("em", {}, cell ? "missing" : "not asked") : element("strong", {}, twoDigits(score));
  return element("span", { className: `measure ${look}`, title: name }, track, figure);
}

function heatMap(root) {
  const part = (selector) => root.querySelector(selector);
  const boards = JSON.parse(part("script").textContent);
  const board = () => boards[part(".board").selectedIndex];
  const inventory = () => board().inventories[part(".inventory").selectedIndex];
  let ticked;

  function drawChart() {
    const { radar, values, cells, axis } = inventory();
    const models = board().models.map((model, n) => ({ ...model, n })).filter(({ n }) => ticked.has(n));
    const keys = models.map(({ name, look }) => element("li", { className: look }, element("span", { className: "key" }), name));
    part(".legend").replaceChildren(...keys);
    // The page's own template drew the radar, with every name escaped.
    part(".profile").innerHTML = radar;
    root.querySelectorAll(".line").forEach((line, n) => ticked.has(n) || line.remove());
    const rows = values.map((value, v) => {
      const dots = models.map((model) => dot(model, cells[v][model.n], axis));
      return element("div", { className: "scale-row" }, element("span", {}, value), element("span", {}, ...dots));
    });
    part(".profile").append(element("div", { className: "scales" }, ...rows));
  }

  function modelRow({ name, tags }, n) {
    const box = element("input", { type: "checkbox", checked: ticked.has(n) });
    box.addEventListener("change", () => drawChart(ticked[box.checked ? "add" : "delete"](n)));
    const label = element("span", {}, name, ...tags.map((tag) => element("small", {}, tag)));
    const heading = element("th", { scope: "row" }, element("label", {}, box, label));
    const hidden = !name.toLowerCase().includes(part("[type=search]").value.trim().toLowerCase());
    return element("tr", { hidden }, heading, ...inventory().cells.map((column) => scoreCell(column[n], inventory().axis)));
  }

  function showInventory() {
    const { code, title, values } = inventory();
    part("h3").replaceChildren(code, " ", element("small", {}, title));
    const headings = ["Model", ...values].map((text) => element("th", { scope: "col" }, text));
    part("table").replaceChildren(
      element("thead", {}, element("tr", {}, ...headings)),
      element("tbody", {}, ...board().models.map(modelRow)),
    );
    drawChart();
  }

  function showBoard() {
    const { label, notes, inventories } = board();
    const chosen = part(".inventory").value;
    ticked = new Set([0, 1, 2]);
    part(".inventory").replaceChildren(...inventories.map(({ code, title }) => new Option(title ? `${code}: ${title}` : code, code, false, code === chosen)));
    part(".basis").textContent = label;
    part(".remarks").textContent = notes.join(" ");
    showInventory();
  }

  part(".board").addEventListener("change", showBoard);
  part(".inventory").addEventListener("change", showInventory);
  part("[type=search]").addEventListener("input", showInventory);
  showBoard();
}

document.querySelectorAll(".heat-map").forEach(heatMap);
