// A task's heat map of one inventory, and the chart of the models that are ticked in it.

// The figures come as text, rounded by the same code as a run's own tables.
const along = (score, [least, most]) => Math.min(100, Math.max(0, (100 * (score - least)) / (most - least)));
const TICKED_AT_FIRST = 3;

function scoreCell(cell, axis) {
  if (cell === null) return element("td", { className: "missing" }, "not asked");
  const [score, low, high, scored, total, words] = cell;
  const made = score === null ? element("td", { className: "missing" }, words) : element("td", {}, score);
  if (low !== null) made.append(element("small", {}, `${low}${low < 0 ? " to " : "–"}${high}`));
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
  const figure = score === null ? element("em", {}, cell?.[5] ?? "not asked") : element("strong", {}, score);
  return element("span", { className: `measure ${look}` }, element("small", { className: "who" }, name), track, figure);
}

function heatMap(root) {
  const part = (selector) => root.querySelector(selector);
  const boards = JSON.parse(part("script").textContent);
  const [boardChoice, inventoryChoice] = root.querySelectorAll("select");
  const tick = root.dataset.tick;
  let board, inventory;
  // On a phone the chart is several screens long, so it waits for a tick.
  part(".chart").open = state.has(tick) || matchMedia("(min-width: 40rem)").matches;

  // Ticks are of models, so they hold in every table. Where none of them stands, the first do.
  function ticked() {
    const wanted = state.getAll(tick);
    const names = board.models.map(({ model }) => model);
    const here = names.filter((name) => wanted.includes(name));
    return here.length || wanted.includes("") ? here : names.slice(0, TICKED_AT_FIRST);
  }

  function modelRow({ name, model, page, tags }, n) {
    const box = element("input", { type: "checkbox", autocomplete: "off", ariaLabel: `Chart ${name}` });
    box.addEventListener("change", () => {
      const others = [...state.getAll(tick), ...ticked()].filter((other) => other && other !== model);
      const names = new Set(box.checked ? [...others, model] : others);
      // An empty name says that this table was left without a tick on purpose.
      if (!board.models.some((one) => names.has(one.model))) names.add("");
      choose({ [tick]: names }, box);
      part(".chart").open = true;
    });
    const marks = [...tags, ...(inventory.trained[n] ? ["the judge was trained on these answers"] : [])];
    const label = element("span", {}, element("a", { href: page }, name), ...marks.map((tag) => element("small", {}, tag)));
    const cells = inventory.cells.map((column) => scoreCell(column[n], inventory.axis));
    const row = element("tr", {}, element("th", { scope: "row" }, element("div", {}, box, label)), ...cells);
    row.dataset.model = model;
    return row;
  }

  function showTable() {
    const hasInventory = (n) => !state.has(inventoryChoice.name) || boards[n].inventories.some(({ code }) => code === state.get(inventoryChoice.name));
    const withModel = [...boardChoice.options].filter(hasWantedModel);
    const best = withModel.find(({ index }) => hasInventory(index)) ?? withModel[0];
    restored(boardChoice, (option) => option === best);
    board = boards[boardChoice.selectedIndex];
    inventoryChoice.replaceChildren(...board.inventories.map(({ code, title }) => new Option(title ? `${code}: ${title}` : code, code)));
    restored(inventoryChoice);
    inventory = board.inventories[inventoryChoice.selectedIndex];
    for (const results of [inventoryChoice.parentElement, ...root.querySelectorAll(".results")]) results.hidden = !inventory;
    part(".label").textContent = board.caption;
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
    const isTicked = board.models.map(({ model }) => names.includes(model));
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

  follow([boardChoice.name, inventoryChoice.name, "model"], showTable);
  follow([boardChoice.name, inventoryChoice.name, "model", tick], showChart);
}

document.querySelectorAll(".heat-map").forEach(heatMap);
