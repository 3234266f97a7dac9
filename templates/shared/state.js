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

// Sets a control from the address and returns its value. A menu for which the address has no choice,
// or one that is gone, takes its first option that `suits`, or else its first.
function restored(control, suits = () => true) {
  const wanted = state.get(control.name) ?? "";
  if (control.value !== wanted) control.value = wanted;
  if (control.selectedIndex < 0) control.selectedIndex = Math.max(0, [...control.options].findIndex(suits));
  return control.value;
}

// The address also names the place on the page where the choice was made, so that a link opens there.
function choose(choices, source, { typing = false } = {}) {
  // Typing makes one step for Back, not one for each letter.
  const names = Object.keys(choices).join();
  const step = typing && history.state === names ? "replaceState" : "pushState";
  for (const [name, values] of Object.entries(choices)) {
    state.delete(name);
    for (const value of values) state.append(name, value);
  }
  const place = placeOf(source);
  history[step](names, "", `?${state}${place ? `#${place.id}` : location.hash}`);
  views.forEach((view) => view());
}

const placeOf = (part) => part?.closest("section, div[id]");

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

addEventListener("input", ({ target }) => {
  if (target.name) choose({ [target.name]: target.value ? [target.value] : [] }, target, { typing: target.type === "search" });
});
// A link that is only a query changes those choices, and leaves the others as they are.
addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="?"]');
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const choices = [...new URLSearchParams(link.search)].map(([name, value]) => [name, value ? [value] : []]);
  const place = link.hash ? document.getElementById(link.hash.slice(1)) : placeOf(link);
  choose(Object.fromEntries(choices), place);
  place.scrollIntoView();
  place.querySelector("label:not([hidden]) select")?.focus({ preventScroll: true });
});
// A link that was typed by hand may name a choice and no place.
addEventListener("load", () => {
  if (location.hash || scrollY) return;
  [...state.keys()].map((name) => placeOf(document.getElementsByName(name)[0])).find(Boolean)?.scrollIntoView();
});
addEventListener("popstate", () => {
  state = new URLSearchParams(location.search);
  views.forEach((view) => view());
});
addEventListener("pageshow", ({ persisted }) => persisted && views.forEach((view) => view(true)));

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
