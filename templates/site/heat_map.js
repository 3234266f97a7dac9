// A task's heat map of one inventory, and the chart of the models that are ticked in it.

// Halves go to the even digit, as they do in the run's own tables.
const fixed = (digits) =>
  new Intl.NumberFormat("en", { minimumFractionDigits: digits, maximumFractionDigits: digits, roundingMode: "halfEven", signDisplay: "negative" }).format;
const [oneDigit, twoDigits] = [fixed(1), fixed(2)];
const along = (score, [least, most]) => (100 * (score - least)) / (most - least);
const TICKED_AT_FIRST = 3;
const NARROW = 0.5;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function scoreCell(cell, axis) {
  if (cell === null) return element("td", { className: "missing" }, "not asked");
  const [score, low, high, scored, total, words] = cell;
  const made = score === null ? element("td", { className: "missing" }, words) : element("td", {}, twoDigits(score));
  const end = high > low && high - low < NARROW ? twoDigits : oneDigit;
  if (low !== null && high !== null) made.append(element("small", {}, `${end(low)}${low < 0 ? " to " : "–"}${end(high)}`));
  if (words && score !== null) made.append(element("small", {}, words));
  if (scored < total) made.append(element("small", { className: "coverage" }, `${scored} of ${total}`));
  if (score !== null && 2 * scored >= total) made.style.setProperty("--lean", `${2 * along(score, axis) - 100}%`);
  return made;
}

// The markup of `measure` in shared/profile.html.
function dot({ name, look }, cell, axis) {
  const [score = null, low = null, high = null] = cell ?? [];
  const track = element("span", { className: "track" });
  if (low !== null) track.append(element("i", { style: `left:${along(low, axis)}%;right:${100 - along(high, axis)}%` }));
  if (score !== null) track.append(element("b", { style: `left:${along(score, axis)}%` }));
  const figure = score === null ? element("em", {}, cell?.[5] ?? "not asked") : element("strong", {}, twoDigits(score));
  return element("span", { className: `measure ${look}` }, element("small", { className: "who" }, name), track, figure);
}

function heatMap(root) {
  const part = (selector) => root.querySelector(selector);
  const boards = JSON.parse(part("script").textContent);
  const [boardChoice, inventoryChoice] = root.querySelectorAll("select");
  const tick = root.dataset.tick;
  let board, inventory;

  // Ticks are of models, so they hold in every table. Where none of them stands, the first do.
  function ticked() {
    const wanted = state.getAll(tick);
    const names = board.models.map(({ name }) => name);
    const here = names.filter((name) => wanted.includes(name));
    return here.length || wanted.includes("") ? here : names.slice(0, TICKED_AT_FIRST);
  }

  function modelRow({ name, page, search, tags }, n) {
    const box = element("input", { type: "checkbox", autocomplete: "off", ariaLabel: `Chart ${name}` });
    box.addEventListener("change", () => {
      const names = box.checked ? [...ticked(), name] : ticked().filter((other) => other !== name);
      choose(tick, names.length ? names : [""]);
    });
    const marks = [...tags, ...(inventory.trained[n] ? ["the judge was trained on these answers"] : [])];
    const label = element("span", {}, element("a", { href: page }, name), ...marks.map((tag) => element("small", {}, tag)));
    const cells = inventory.cells.map((column) => scoreCell(column[n], inventory.axis));
    const row = element("tr", {}, element("th", { scope: "row" }, element("div", {}, box, label)), ...cells);
    row.dataset.model = search;
    return row;
  }

  function showTable() {
    restored(boardChoice);
    board = boards[boardChoice.selectedIndex];
    inventoryChoice.replaceChildren(...board.inventories.map(({ code, title }) => new Option(title ? `${code}: ${title}` : code, code)));
    restored(inventoryChoice);
    inventory = board.inventories[inventoryChoice.selectedIndex];
    for (const results of [inventoryChoice.parentElement, ...root.querySelectorAll(".results")]) results.hidden = !inventory;
    part(".label").textContent = board.label;
    const paragraphs = (className, texts = []) => texts.map((text) => element("p", { className }, text));
    part(".remarks").replaceChildren(...paragraphs("warning", board.warnings), ...paragraphs("note", inventory?.notes), ...paragraphs("note", board.notes));
    part("h3").replaceChildren(inventory?.code ?? "No results", " ", element("small", {}, inventory?.title ?? ""));
    if (!inventory) return;
    const headings = ["Model", ...inventory.values].map((text) => element("th", { scope: "col" }, text));
    part("table").replaceChildren(element("thead", {}, element("tr", {}, ...headings)), element("tbody", {}, ...board.models.map(modelRow)));
  }

  function showChart() {
    if (!inventory) return;
    const { radar, values, cells, axis } = inventory;
    const names = ticked();
    const isTicked = board.models.map(({ name }) => names.includes(name));
    root.querySelectorAll("tbody input").forEach((box, n) => (box.checked = isTicked[n]));
    const models = board.models.map((model, n) => ({ ...model, n })).filter(({ n }) => isTicked[n]);
    const key = ({ name, look }) =>
      element("li", { className: look }, element(radar ? "button" : "span", radar ? { ariaPressed: "false" } : {}, element("span", { className: "key" }), name));
    part(".legend").replaceChildren(...models.map(key));
    // The page's own template drew the radar, with every name escaped.
    part(".profile").innerHTML = radar;
    root.querySelectorAll(".line").forEach((line, n) => isTicked[n] || line.remove());
    const rows = values.map((value, v) => {
      const dots = models.map((model) => dot(model, cells[v][model.n], axis));
      return element("div", { className: "scale-row" }, element("span", {}, value), element("span", {}, ...dots));
    });
    part(".profile").append(element("div", { className: "scales" }, ...(models.length ? rows : ["No model is ticked."])));
  }

  follow([boardChoice.name, inventoryChoice.name], showTable);
  follow([boardChoice.name, inventoryChoice.name, tick], showChart);
}

document.querySelectorAll(".heat-map").forEach(heatMap);
