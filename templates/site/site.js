// Searching the models and the values.

const modelSearch = document.querySelector("[name=model]");
// A heat map makes its rows anew when its table or inventory changes.
const tableChoices = [...document.querySelectorAll(".heat-map select, .panels select")].map(({ name }) => name);

// Says that a table lacks the models that were searched for, and leads to the tables that have them.
function noMatch(table, wanted) {
  const choice = table.closest(".heat-map, .panels")?.querySelector("select");
  const others = [...(choice?.options ?? [])].filter((option) => !option.selected && hasWantedModel(option));
  const links = others.flatMap(({ text, value }, n) => [n ? "; " : " ", element("a", { href: `?${new URLSearchParams({ [choice.name]: value })}` }, text)]);
  const words = links.length ? `“${wanted}” is not in this table, but in:` : `No model with a result in this task matches “${wanted}”.`;
  return element("p", { className: `${links.length ? "warning" : "note"} no-match` }, words, ...links);
}

follow([modelSearch.name, ...tableChoices], () => {
  const [wanted, names] = [restored(modelSearch), wantedModels()];
  for (const row of document.querySelectorAll("[data-model]")) row.hidden = wanted.trim() !== "" && !names.includes(row.dataset.model);
  sayFound(document.querySelector("nav [role=status]"), names.length, "model", wanted);
  if (wanted.trim()) document.querySelector("#models").open = true;
  document.querySelectorAll(".no-match").forEach((note) => note.remove());
  for (const table of document.querySelectorAll(".scroll:has([data-model]):not(:has([data-model]:not([hidden])))")) table.after(noMatch(table, wanted));
});

const valueSearch = document.querySelector("[name=value]");

follow([valueSearch.name], () => {
  const wanted = restored(valueSearch);
  const searched = wanted.trim() !== "";
  const textOf = (item) => `${item.closest("details").querySelector("summary").textContent} ${item.firstChild.textContent}`;
  const kept = found([...document.querySelectorAll(".trees li")], textOf, wanted);
  let count = 0;
  for (const tree of document.querySelectorAll(".trees details")) {
    const own = kept.filter((item) => tree.contains(item));
    // A match keeps its parents and its children in view.
    for (const item of tree.querySelectorAll("li")) item.hidden = !own.some((match) => item.contains(match) || match.contains(item));
    tree.hidden = own.length === 0;
    tree.open = searched && !tree.hidden;
    // A value with two parents is listed under each.
    count += new Set(own.map((item) => item.querySelector("b").textContent)).size;
  }
  document.querySelector(".trees").classList.toggle("searched", searched);
  if (searched) document.querySelector("#values > details").open = true;
  sayFound(document.querySelector("#values [role=status]"), count, "value", wanted);
});
