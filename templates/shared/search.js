// Finding things by the words of their names.

// Letter case, accents and punctuation do not matter. Chinese and Japanese leave no spaces between
// words, so there each character counts as one.
function wordsOf(text) {
  const plain = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  return plain.replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, " $& ").match(/\p{L}+|\p{N}+|\p{So}/gu) ?? [];
}

const LONGEST_CODE = 3;

// Keeps the things in whose text every wanted word begins a word. A short one, such as the code SA or
// the 7 of 7B, must be a whole word if it is one anywhere.
function found(things, textOf, wanted) {
  if (!wanted.trim()) return things;
  const texts = things.map((thing) => wordsOf(textOf(thing)));
  const tests = wordsOf(wanted).map((word) => {
    const isWhole = word.length <= LONGEST_CODE && texts.some((words) => words.includes(word));
    return (own) => (isWhole ? own === word : own.startsWith(word));
  });
  return things.filter((_, n) => tests.length && tests.every((test) => texts[n].some(test)));
}

function sayFound(status, count, thing, wanted) {
  const words = count ? `Found ${count} ${thing}${count > 1 ? "s" : ""}.` : `No ${thing} matches “${wanted}”.`;
  status.textContent = wanted.trim() ? words : "";
}

// The names of the models that a leaderboard's search box asks for.
function wantedModels() {
  const listed = [...document.querySelectorAll("#models [data-model]")];
  return found(listed, ({ dataset }) => dataset.search, state.get("model") ?? "").map(({ dataset }) => dataset.model);
}

function hasWantedModel(option) {
  const wanted = wantedModels();
  return !state.get("model") || JSON.parse(option.dataset.models).some((name) => wanted.includes(name));
}
