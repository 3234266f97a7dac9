// Choosing a table, sorting it by the column whose heading is pressed, and fitting it to paper.

// Tables that may not be compared are shown one at a time.
for (const choice of document.querySelectorAll(".panels select")) {
  follow([choice.name, "model"], () => {
    restored(choice, hasWantedModel);
    choice.closest(".panels").querySelectorAll(".panel").forEach((panel, n) => (panel.hidden = n !== choice.selectedIndex));
  });
}

// A cell's data-sort, else the number that it opens with, else its text. Missing is null.
function sortKey(cell, isLabel) {
  const text = (cell.dataset.sort ?? cell.textContent).trim().replace(/(?<=\d),(?=\d{3})/g, "");
  if (!isLabel && ["", "missing"].includes(text)) return null;
  // A label is a number only as a whole: "10" is one, and "7B chat" is not.
  const number = isLabel ? Number(text.replace(/%$/, "") || NaN) : parseFloat(text.replace(/^</, ""));
  return Number.isNaN(number) ? text : number;
}

function sorted(rows, column, isLabel, ascending) {
  const keyed = rows.map((row) => [sortKey(row.cells[column], isLabel), row]);
  keyed.sort(([a], [b]) => {
    // What is missing comes last in either direction.
    if (a === null || b === null) return (a === null) - (b === null);
    const numbers = typeof a === "number" && typeof b === "number";
    const order = numbers ? a - b : String(a).localeCompare(String(b), "en", { numeric: true });
    return ascending ? order : -order;
  });
  return keyed.map(([, row]) => row);
}

// `name` is the table's parameter in the address. It holds a column's heading, with a minus for descending.
function makeSortable(table, name) {
  const [headings, rows] = [[...table.tHead.querySelectorAll("th")], [...table.tBodies[0].rows]];
  const isLabel = (heading) => heading.cellIndex < Number(table.className.match(/labels-(\d+)/)?.[1] ?? 1);
  const keyOf = (heading, ascending) => (ascending ? "" : "-") + heading.textContent;
  for (const heading of headings) {
    const button = element("button", { type: "button" }, ...heading.childNodes);
    button.addEventListener("click", () => {
      const before = heading.getAttribute("aria-sort");
      choose({ [name]: [keyOf(heading, before ? before === "descending" : isLabel(heading))] }, table);
    });
    heading.append(button);
  }
  follow([name], () => {
    let order = rows;
    for (const heading of headings) {
      const ascending = [true, false].find((way) => keyOf(heading, way) === state.get(name));
      heading.ariaSort = { true: "ascending", false: "descending" }[ascending];
      if (heading.ariaSort) order = sorted(rows, heading.cellIndex, isLabel(heading), ascending);
    }
    if (order.some((row, n) => row !== table.tBodies[0].rows[n])) table.tBodies[0].append(...order);
  });
}

const tableNames = {};
for (const table of document.querySelectorAll("table.sortable")) {
  const name = ["sort", placeOf(table).id, ...wordsOf(table.parentElement.ariaLabel)].join("-");
  tableNames[name] = (tableNames[name] ?? 0) + 1;
  makeSortable(table, tableNames[name] > 1 ? `${name}.${tableNames[name]}` : name);
}

// Paper cannot be scrolled or unfolded. So all opens but the long lists of answers, definitions and peers, and a wide table shrinks.
const PAPER_WIDTH = 670;
let unfolded = [];

addEventListener("beforeprint", () => {
  unfolded = [...document.querySelectorAll("details:not([open], .scale, .trees details, #leaderboard details)")];
  for (const details of unfolded) details.open = true;
  const tables = [...document.querySelectorAll("table")];
  for (const table of tables) table.style.width = "min-content";
  const widths = tables.map((table) => table.offsetWidth);
  tables.forEach((table, n) => (table.style.cssText = `--fit: ${Math.min(0.9, PAPER_WIDTH / widths[n])}`));
});
addEventListener("afterprint", () => unfolded.forEach((details) => (details.open = false)));
