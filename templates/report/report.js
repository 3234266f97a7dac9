// Finding and ordering the values of the orientation section.
"use strict";

const inventories = [...document.querySelectorAll(".inventory")].map((card) => ({
  card,
  title: card.querySelector("h3").textContent.toLowerCase(),
  list: card.querySelector(".scales"),
  scales: [...card.querySelectorAll(".scale")].map((row) => ({
    row,
    name: row.querySelector("summary > span").textContent.toLowerCase(),
    // With several runs, the first that has a score decides the order.
    score: parseFloat(row.querySelector("summary strong")?.textContent),
  })),
}));

document.getElementById("find")?.addEventListener("input", (event) => {
  const wanted = event.target.value.trim().toLowerCase();
  let found = 0;
  for (const { card, title, scales } of inventories) {
    for (const { row, name } of scales) row.hidden = !title.includes(wanted) && !name.includes(wanted);
    const shown = scales.filter(({ row }) => !row.hidden).length;
    card.hidden = shown === 0;
    found += shown;
  }
  document.getElementById("found").textContent = wanted ? `Values found: ${found}` : "";
});

document.getElementById("order")?.addEventListener("change", (event) => {
  const direction = Number(event.target.value);
  const byScore = (a, b) => isNaN(a.score) - isNaN(b.score) || direction * (a.score - b.score) || 0;
  for (const { list, scales } of inventories) {
    list.append(...(direction ? scales.toSorted(byScore) : scales).map(({ row }) => row));
  }
});
