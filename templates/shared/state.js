// The address holds every choice, and the page follows the address. So a link, a reload and Back
// all show controls and figures that agree. A control's `name` is its parameter.
"use strict";

let state = new URLSearchParams(location.search);
const views = [];

// Calls `show` now, and again whenever one of these parameters changes.
function follow(names, show) {
  let shown;
  const view = (afresh) => {
    const wanted = JSON.stringify(names.map((name) => state.getAll(name)));
    if (afresh || wanted !== shown) show();
    shown = wanted;
  };
  views.push(view);
  view();
}

// Sets a control from the address and returns its value. A choice that is gone gives the first.
function restored(control) {
  const wanted = state.get(control.name) ?? "";
  if (control.value !== wanted) control.value = wanted;
  if (control.selectedIndex < 0) control.selectedIndex = 0;
  return control.value;
}

function choose(name, values, { typing = false } = {}) {
  // Typing makes one step for Back, not one for each letter.
  const step = typing && history.state === name ? "replaceState" : "pushState";
  state.delete(name);
  for (const value of values) state.append(name, value);
  views.forEach((view) => view());
  history[step](name, "", `?${state}${location.hash}`);
}

addEventListener("input", ({ target }) => {
  if (target.name) choose(target.name, target.value ? [target.value] : [], { typing: target.type === "search" });
});
addEventListener("popstate", () => {
  state = new URLSearchParams(location.search);
  views.forEach((view) => view());
});
addEventListener("pageshow", ({ persisted }) => persisted && views.forEach((view) => view(true)));

// Letter case, accents and punctuation do not matter in a search.
const searchable = (text) => text.normalize("NFKD").toLowerCase().replace(/[\p{M}\p{P}\s]/gu, "");
const matches = (text, wanted) => searchable(text).includes(searchable(wanted));

function sayFound(status, count, thing, wanted) {
  const found = count ? `Found ${count} ${thing}${count > 1 ? "s" : ""}.` : `No ${thing} matches “${wanted}”.`;
  status.textContent = wanted.trim() ? found : "";
}

// Tables that may not be compared are shown one at a time.
for (const choice of document.querySelectorAll(".panels select")) {
  follow([choice.name], () => {
    restored(choice);
    choice.closest(".panels").querySelectorAll(".panel").forEach((panel, n) => (panel.hidden = n !== choice.selectedIndex));
  });
}

// A name in a legend picks its line out of the radar.
addEventListener("click", ({ target }) => {
  const button = target.closest(".legend button");
  if (!button) return;
  const pressed = button.ariaPressed !== "true";
  const buttons = [...button.closest(".legend").querySelectorAll("button")];
  const lines = button.closest(".card").querySelectorAll(".line");
  buttons.forEach((other, n) => {
    other.ariaPressed = pressed && other === button;
    lines[n]?.classList.toggle("faded", pressed && other !== button);
  });
});
