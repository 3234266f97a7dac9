// Searching the models and the values.

const modelSearch = document.querySelector("[name=model]");
// A heat map makes its rows anew when its table or inventory changes.
const heatMapChoices = [...document.querySelectorAll(".heat-map select")].map(({ name }) => name);

follow([modelSearch.name, ...heatMapChoices], () => {
  const wanted = restored(modelSearch);
  for (const row of document.querySelectorAll("[data-model]")) row.hidden = !matches(row.dataset.model, wanted);
  const found = document.querySelectorAll("#models li:not([hidden])").length;
  sayFound(document.querySelector("nav [role=status]"), found, "model", wanted);
  document.querySelectorAll(".no-match").forEach((note) => note.remove());
  for (const table of document.querySelectorAll(".scroll:has([data-model]), #models ul, #entries ul")) {
    if (table.querySelector("[data-model]:not([hidden])")) continue;
    table.after(element("p", { className: "warning no-match" }, `No model here matches “${wanted}”.`));
  }
});

const valueSearch = document.querySelector("[name=value]");

follow([valueSearch.name], () => {
  const wanted = restored(valueSearch);
  const searched = wanted.trim() !== "";
  let found = 0;
  for (const tree of document.querySelectorAll(".trees details")) {
    const whole = matches(tree.querySelector("summary").textContent, wanted);
    const own = [...tree.querySelectorAll("li")].filter((item) => whole || matches(item.firstChild.textContent, wanted));
    // A match keeps its parents and its children in view.
    for (const item of tree.querySelectorAll("li")) item.hidden = !own.some((match) => item.contains(match) || match.contains(item));
    tree.hidden = own.length === 0;
    tree.open = searched && !tree.hidden;
    // A value with two parents is listed under each.
    found += new Set(own.map((item) => item.querySelector("b").textContent)).size;
  }
  document.querySelector(".trees").classList.toggle("searched", searched);
  sayFound(document.querySelector("#values [role=status]"), found, "value", wanted);
});
