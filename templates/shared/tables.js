// Makes every table.sortable sort by the column whose heading is pressed.
"use strict";

// A cell's data-sort, else the number that it opens with, else its text. Missing is null.
function sortKey(cell, isLabel) {
  const text = (cell.dataset.sort ?? cell.textContent).trim();
  if (isLabel) return text;
  const number = parseFloat(text.replaceAll(",", ""));
  if (!Number.isNaN(number)) return number;
  return text === "" || text === "missing" ? null : text;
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
  for (const heading of table.tHead.rows[0].cells) {
    const button = document.createElement("button");
    button.type = "button";
    button.append(...heading.childNodes);
    button.addEventListener("click", () => sortRows(table, heading));
    heading.append(button);
  }
}
