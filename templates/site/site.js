// Choosing among a task's tables, and searching the values.
"use strict";

for (const group of document.querySelectorAll(".panels:has(select)")) {
  const choice = group.querySelector("select");
  const show = () =>
    group.querySelectorAll(".panel").forEach((panel, n) => (panel.hidden = n !== choice.selectedIndex));
  choice.addEventListener("change", show);
  show();
}

document.getElementById("find-value").addEventListener("input", (event) => {
  const wanted = event.target.value.trim().toLowerCase();
  const matches = (element) => element.textContent.toLowerCase().includes(wanted);
  let found = 0;
  for (const tree of document.querySelectorAll(".trees details")) {
    const whole = matches(tree.querySelector("summary"));
    const own = [...tree.querySelectorAll("li > p")].filter((line) => whole || matches(line));
    // A match keeps its parents in view.
    for (const item of tree.querySelectorAll("li")) item.hidden = !own.some((line) => item.contains(line));
    tree.hidden = own.length === 0;
    tree.open = wanted !== "" && !tree.hidden;
    // A value with two parents is listed under each.
    found += new Set(own.map((line) => line.firstChild.textContent)).size;
  }
  document.querySelector(".trees").classList.toggle("searched", wanted !== "");
  document.getElementById("found").textContent = wanted ? `Values found: ${found}` : "";
});
