// The heat map of one inventory. It tells overlay.js what to draw through `view` and an event.
"use strict";

const boards = JSON.parse(document.getElementById("heat-maps").textContent);
const [boardChoice, inventoryChoice, modelSearch, heat] = ["board", "inventory", "find-model", "heat"].map(
  (id) => document.getElementById(id),
);
// `ticked` maps a model's position to its look, which it keeps while others come and go.
const view = { board: null, inventory: null, ticked: new Map() };

// Halves go to the even digit, as they do in the run's own tables.
const fixed = (digits) =>
  new Intl.NumberFormat("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    roundingMode: "halfEven",
  }).format;
const [oneDigit, twoDigits] = [fixed(1), fixed(2)];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function scoreCell(cell) {
  if (cell === null) return element("td", { className: "missing" }, "not asked");
  const [score, low, high, scored, total] = cell;
  const made = score === null ? element("td", { className: "missing" }, "missing") : element("td", {}, twoDigits(score));
  if (low !== null && high !== null) made.append(element("small", {}, `${oneDigit(low)}–${oneDigit(high)}`));
  if (scored < total) made.append(element("small", { className: "coverage" }, `${scored} of ${total}`));
  if (score !== null && 2 * scored >= total) {
    made.style.background = `color-mix(in oklab, var(--${score < 5 ? "less" : "more"}) ${20 * Math.abs(score - 5)}%, var(--middle))`;
  }
  return made;
}

function tick(position, wanted) {
  view.ticked.delete(position);
  let look = 0;
  while ([...view.ticked.values()].includes(look)) look += 1;
  if (wanted) view.ticked.set(position, look);
  heat.dispatchEvent(new Event("viewchange"));
}

function modelRow({ name, tags }, position) {
  const box = element("input", { type: "checkbox", checked: view.ticked.has(position) });
  box.addEventListener("change", () => tick(position, box.checked));
  const label = element("span", {}, name, ...tags.map((tag) => element("small", {}, tag)));
  const heading = element("th", { scope: "row" }, element("label", {}, box, label));
  return element("tr", {}, heading, ...view.inventory.cells.map((column) => scoreCell(column[position])));
}

function filterModels() {
  const wanted = modelSearch.value.trim().toLowerCase();
  view.board.models.forEach(({ name }, position) => {
    heat.tBodies[0].rows[position].hidden = !name.toLowerCase().includes(wanted);
  });
}

function showInventory() {
  view.inventory = view.board.inventories[inventoryChoice.selectedIndex];
  const { code, title, values } = view.inventory;
  document.getElementById("heat-title").replaceChildren(code, " ", element("small", {}, title));
  const headings = ["Model", ...values].map((text) => element("th", { scope: "col" }, text));
  heat.replaceChildren(
    element("thead", {}, element("tr", {}, ...headings)),
    element("tbody", {}, ...view.board.models.map(modelRow)),
  );
  filterModels();
  heat.dispatchEvent(new Event("viewchange"));
}

function showBoard() {
  view.board = boards[boardChoice.selectedIndex];
  view.ticked = new Map(view.board.models.slice(0, 3).map((_, position) => [position, position]));
  inventoryChoice.replaceChildren(
    ...view.board.inventories.map(({ code, title }) => {
      return new Option(title ? `${code}: ${title}` : code, code, false, code === view.inventory?.code);
    }),
  );
  document.getElementById("heat-basis").textContent = view.board.label;
  document.getElementById("heat-notes").textContent = view.board.notes.join(" ");
  showInventory();
}

boardChoice.append(...boards.map(({ label }) => new Option(label)));
boardChoice.addEventListener("change", showBoard);
inventoryChoice.addEventListener("change", showInventory);
modelSearch.addEventListener("input", filterModels);
showBoard();
