// Finding values, and ordering them across inventories.

function readOverlay(overlay) {
  const cards = [...overlay.querySelectorAll(".inventory")];
  const rows = cards.flatMap((card) =>
    [...card.querySelectorAll(".scale")].map((row) => {
      const name = row.querySelector("summary > span");
      const heading = card.querySelector("h3");
      const names = [name.firstChild.textContent, heading.textContent, row.dataset.above ?? ""].join(" ");
      name.append(element("small", { className: "origin" }, heading.firstChild.textContent));
      // With several runs, the first decides the order.
      const score = parseFloat(row.querySelector(".measure").querySelector("strong")?.textContent);
      return { row, names, score, home: row.parentElement };
    }),
  );
  return { cards, rows, ordered: overlay.querySelector(".ordered") };
}

for (const scores of document.querySelectorAll(".scores:has(.controls)")) {
  const [find, order] = scores.querySelectorAll(".controls [name]");
  const overlays = [...scores.querySelectorAll(".overlay")].map(readOverlay);
  follow([order.name], () => {
    const direction = { highest: -1, lowest: 1 }[restored(order)];
    const byScore = (a, b) => isNaN(a.score) - isNaN(b.score) || direction * (a.score - b.score) || 0;
    for (const { rows, ordered } of overlays) {
      if (direction) ordered.querySelector(".scales").append(...rows.toSorted(byScore).map(({ row }) => row));
      else for (const { row, home } of rows) home.append(row);
    }
  });
  follow([find.name, order.name], () => {
    const wanted = restored(find);
    const kept = new Set(found(overlays.flatMap(({ rows }) => rows), ({ names }) => names, wanted));
    for (const { cards, rows, ordered } of overlays) {
      for (const one of rows) one.row.hidden = !kept.has(one);
      for (const card of [ordered, ...cards]) card.hidden = !card.querySelector(".scale:not([hidden])");
    }
    sayFound(scores.querySelector(":scope > [role=status]"), kept.size, "value", wanted);
  });
}
