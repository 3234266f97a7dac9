// Sorting a table by the column whose heading is pressed, and fitting tables to paper.
"use strict";

// A cell's data-sort, else the number that it opens with, else its text. Missing is null.
function sortKey(cell, isLabel) {
  const text = (cell.dataset.sort ?? cell.textContent).trim().replace(/(?<=\d),(?=\d{3})/g, "");
  if (!isLabel && ["", "missing"].includes(text)) return null;
  // A label is a number only as a whole: "10" is one, and "7B chat" is not.
  const number = isLabel ? Number(text.replace(/%$/, "") || NaN) : parseFloat(text.replace(/^</, ""));
  return Number.isNaN(number) ? text : number;
}

function sortRows(table, heading) {
  const column = heading.cellIndex;
  const labels = Number(table.className.match(/labels-(\d+)/)?.[1] ?? 1);
  const isLabel = column < labels;
  const before = heading.getAttribute("aria-sort");
  const ascending = before ? before === "descending" : isLabel;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");

  const keyed = [...table.tBodies[0].rows].map((row) => [sortKey(row.cells[column], isLabel), row]);
  keyed.sort(([a], [b]) => {
    // What is missing comes last in either direction.
    if (a === null || b === null) return (a === null) - (b === null);
    const numbers = typeof a === "number" && typeof b === "number";
    const order = numbers ? a - b : String(a).localeCompare(String(b), "en", { numeric: true });
    return ascending ? order : -order;
  });
  table.tBodies[0].append(...keyed.map(([, row]) => row));
}

for (const table of document.querySelectorAll("table.sortable")) {
  for (const heading of table.tHead.querySelectorAll("th")) {
    const button = document.createElement("button");
    button.type = "button";
    button.append(...heading.childNodes);
    button.addEventListener("click", () => sortRows(table, heading));
    heading.append(button);
  }
}

// Paper cannot be scrolled or unfolded. So what holds results opens, and a wide table shrinks.
const PAPER_WIDTH = 670;
let unfolded = [];

addEventListener("beforeprint", () => {
  unfolded = [...document.querySelectorAll("details:not([open]):has(table, .forest, .curve, .profile)")];
  for (const details of unfolded) details.open = true;
  const tables = [...document.querySelectorAll("table")];
  for (const table of tables) table.style.width = "min-content";
  const widths = tables.map((table) => table.offsetWidth);
  tables.forEach((table, n) => (table.style.cssText = `--fit: ${Math.min(0.9, PAPER_WIDTH / widths[n])}`));
});
addEventListener("afterprint", () => unfolded.forEach((details) => (details.open = false)));
