// What the models said. A task's cases are unpacked when they are first wanted, and only a few at a
// time become elements, so that a page opens as quickly with many records as with few.

const FIRST_SHOWN = 10;
const MORE_SHOWN = 100;
const runNames = document.querySelector("#said template").content.children;
const unpacked = {};

function casesOf(task) {
  const unpack = () => {
    const text = atob(document.querySelector(`script[data-task="${task}"]`).textContent);
    const bytes = new Uint8Array(text.length);
    for (let n = 0; n < text.length; n++) bytes[n] = text.charCodeAt(n);
    return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
  };
  return (unpacked[task] ??= unpack());
}

// The markup of `example` in comparison.html.
function caseElement({ values, records }, isUnderItsValue) {
  const repliesTo = new Map();
  for (const { run, marks, exchanges } of records) {
    for (const { asked, replied, read } of exchanges) {
      const name = runNames[run]?.cloneNode(true);
      const reply = element("span", { dir: "auto" }, replied ?? "");
      const entry = element("dd", { className: name?.className ?? "" }, name ?? "", reply, element("i", {}, [read, ...marks].join(" · ")));
      repliesTo.set(asked, [...(repliesTo.get(asked) ?? []), entry]);
    }
  }
  const rows = [...repliesTo].flatMap(([asked, replies]) => [element("dt", { dir: "auto" }, asked), ...replies]);
  if (!isUnderItsValue) rows[0]?.append(...values.flatMap((value) => [" ", element("span", { className: "tag" }, value)]));
  return element("dl", { className: "said" }, ...rows);
}

function listCases(place, cases, isUnderItsValue = false) {
  const [status, list] = [element("p", { className: "note", role: "status" }), element("div", {})];
  const more = element("button", { type: "button", className: "show-more" }, "Show more");
  const show = (count) => {
    const from = list.children.length;
    list.append(...cases.slice(from, from + count).map((one) => caseElement(one, isUnderItsValue)));
    const [shown, all] = [list.children.length, cases.length].map((n) => n.toLocaleString("en"));
    more.hidden = shown === all;
    status.textContent = cases.length ? `${more.hidden ? "" : `The first ${shown} of `}${all} case${all === "1" ? "" : "s"}.` : "No case matches.";
  };
  more.addEventListener("click", () => show(MORE_SHOWN));
  show(FIRST_SHOWN);
  place.replaceChildren(status, list, more);
}

// A score opens to the cases that it rests on.
document.addEventListener(
  "toggle",
  async ({ target: row }) => {
    if (!row.matches(".scale[open]:not(:has(.cases))")) return;
    const place = row.appendChild(element("div", { className: "cases" }));
    const { task, runs } = JSON.parse(row.closest("[data-source]").dataset.source);
    const own = JSON.parse(row.dataset.values);
    const cases = (await casesOf(task))
      .filter(({ values }) => values.some((value) => own.includes(value)))
      .map((one) => ({ ...one, records: one.records.filter(({ run }) => runs.includes(run)) }));
    listCases(place, cases.filter(({ records }) => records.length), true);
  },
  { capture: true },
);

const saidControls = [...document.querySelectorAll("#said [name]")];
const [taskChoice, valueChoice, kindChoice, textSearch] = saidControls;
const KINDS = { "": () => true, missing: ({ records }) => records.some(({ missing }) => missing), changed: ({ change }) => change };

follow(
  saidControls.map(({ name }) => name),
  async () => {
    const [task, kind, text] = [taskChoice, kindChoice, textSearch].map((control) => restored(control));
    const cases = await casesOf(task);
    // The reader may have chosen again while they were being unpacked.
    if (task !== taskChoice.value || kind !== kindChoice.value || text !== textSearch.value) return;
    const names = [...new Set(cases.flatMap(({ values }) => values))].sort();
    valueChoice.replaceChildren(new Option("All values", ""), ...names.map((name) => new Option(name, name)));
    valueChoice.parentElement.hidden = names.length === 0;
    const [value, wanted] = [restored(valueChoice), text.trim().toLowerCase()];
    const hasText = ({ exchanges }) => exchanges.some((exchange) => Object.values(exchange).join("\n").toLowerCase().includes(wanted));
    const kept = cases.filter((one) => KINDS[kind](one) && (!value || one.values.includes(value)) && (!wanted || one.records.some(hasText)));
    // What counts towards no value, such as an attention check, comes last.
    kept.sort((a, b) => (kind === "changed" && b.change - a.change) || !a.values.length - !b.values.length);
    document.querySelector("#said").classList.toggle("unfiltered", kept.length === cases.length);
    listCases(document.querySelector("#said .cases"), kept);
  },
);
