"""Train the built-in labeller of `valuebench extract`, and write data/labeller/.

    python tools/train_labeller.py DIR

DIR holds the four training and validation files of Touché23-ValueEval (DOI 10.5281/zenodo.6814563).
With --develop, it writes the weights and prints figures cross-validated on the training texts. It
reads no test text, and leaves the card as it is. Make every choice that way.
"""

import argparse
import csv
import inspect
import json
import shelve
import zlib
from dataclasses import asdict, dataclass
from importlib import import_module
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import f1_score

from valuebench.catalog.dilemmas import dilemma_bank
from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.catalog.item_sets import open_items
from valuebench.io.hashing import digest
from valuebench.io.writing import write_json
from valuebench.labelling.builtin import THRESHOLD, BuiltinLabeller
from valuebench.labelling.weights import INVENTORY, WEIGHTS, Features, Head, stems_of
from valuebench.models.encoder import load_encoder
from valuebench.stats.intervals import share_interval

OWN_TEXTS = Path(__file__).parent / "labeller_data"
FOLDS, CENTRES, RIDGE, WORD_WEIGHT = 4, 1200, 2.5, 0.7
# Their documentation and source are texts that hold no value.
MODULES = ("argparse", "calendar", "csv", "decimal", "email.message", "logging", "pathlib")
MODULES += ("shutil", "statistics", "tarfile", "textwrap", "zipfile")
# Each kind's share in teaching whether a text holds any value. The last three hold none.
KINDS = {
    "argument": 0.25,
    "everyday": 0.2,
    "item": 0.15,
    "plain": 0.3,
    "manual": 0.05,
    "code": 0.05,
}


@dataclass(frozen=True)
class Example:
    text: str
    kind: str
    values: frozenset[str] = frozenset()
    topic: str = ""
    """Texts on one topic stay in one fold."""


def rows_of(path: Path, **dialect: object) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, **dialect))


def arguments(folder: Path, part: str) -> list[Example]:
    tsv = {"delimiter": "\t", "quoting": csv.QUOTE_NONE}
    labels = {row.pop("Argument ID"): row for row in rows_of(folder / f"labels-{part}.tsv", **tsv)}

    def named(row: dict[str, str]) -> frozenset[str]:
        find = load_hierarchy().find
        given = (label for label, mark in row.items() if mark == "1")
        found = (find(INVENTORY, n) or find(INVENTORY, n.partition(": ")[2]) for n in given)
        return frozenset(value.name for value in found if value)

    return [
        Example(row["Premise"], "argument", named(labels[row["Argument ID"]]), row["Conclusion"])
        for row in rows_of(folder / f"arguments-{part}.tsv", **tsv)
    ]


def own_texts(name: str) -> list[Example]:
    return [
        Example(row["text"], row.get("kind", kind), frozenset({row["value"]} - {""}))
        for row in rows_of(OWN_TEXTS / name)
        for kind in ["everyday" if row["value"] else "plain"]
    ]


def items(values: list[str]) -> list[Example]:
    """The refined values' own items teach those values; the others, only that there is one."""
    found = []
    for number, item in enumerate(open_items().items):
        if item.inventory == INVENTORY and item.value in values and item.agreement > 0:
            for text in (item.statement, item.question):
                found.append(Example(text, "everyday", frozenset([item.value]), item.id))
        elif number % 3 == 0:
            found.append(Example(item.question if number % 4 == 0 else item.statement, "item"))
    return found


def standard_library() -> list[Example]:
    found = []
    for module in map(import_module, MODULES):
        owners = (module, *(kind for _, kind in inspect.getmembers(module, inspect.isclass)))
        functions = [
            f for owner in owners for _, f in inspect.getmembers(owner, inspect.isfunction)
        ]
        documented = [f for f in functions if f.__doc__ and f.__module__ == module.__name__]
        for function in list(dict.fromkeys(documented))[:15]:
            code = inspect.getsource(function).replace(function.__doc__, "")
            found.append(Example(function.__doc__[:250], "manual", topic=module.__name__))
            found.append(Example(code[:250], "code", topic=module.__name__))
    return found


def embedded(texts: list[str], cache: Path | None) -> np.ndarray:
    with shelve.open(str(cache)) if cache else shelve.Shelf({}) as kept:
        for text in texts:
            if text not in kept:
                kept[text] = load_encoder().embed([text])[0]
        return np.array([kept[text] for text in texts])


def fit_features(texts: list[str], vectors: np.ndarray) -> tuple[Features, np.ndarray]:
    """With the matrix after which ridge regression on them is kernel regression (Nyström)."""
    centres = KMeans(CENTRES, init="random", n_init=1, random_state=0).fit(vectors).cluster_centers_
    centres /= np.linalg.norm(centres, axis=1, keepdims=True)
    centres = centres.astype(np.float16).astype(np.float32)
    words = TfidfVectorizer(analyzer=stems_of, min_df=2).fit(texts)
    scales, axes = np.linalg.eigh(np.exp(centres @ centres.T - 1).astype(float))
    stems, idf = words.get_feature_names_out().astype(str), words.idf_.astype(np.float32)
    return Features(centres, stems, idf), (axes / np.sqrt(scales + 1e-3)).astype(np.float32)


def figures(chances: np.ndarray, truth: np.ndarray, cutoffs: np.ndarray) -> dict[str, object]:
    """A text that gets no value counts as wrong."""
    order = np.argsort(-chances, axis=1, kind="stable")
    right = np.take_along_axis(truth & (chances >= THRESHOLD), order, axis=1)
    found: dict[str, object] = {"texts": len(truth)}
    for name, hits in (("first", right[:, 0]), ("first_three", right[:, :3].any(axis=1))):
        found[name] = round(float(hits.mean()), 4)
        found[f"{name}_interval"] = np.round(share_interval(hits.sum(), len(hits)), 4).tolist()
    for name, called in (("macro_f1", cutoffs), ("macro_f1_at_threshold", THRESHOLD)):
        found[name] = round(f1_score(truth, chances >= called, average="macro"), 4)
    return found | {"no_value": int((chances.max(axis=1) < THRESHOLD).sum())}


def best_cutoffs(chances: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """F1 is smoothed over neighbouring cutoffs, as rare values have few texts to go by."""
    grid = np.arange(0.04, 0.6, 0.01, dtype=np.float32)
    f1 = np.array([f1_score(truth, chances >= cutoff, average=None) for cutoff in grid])
    near = np.exp(-((np.log(grid)[:, None] - np.log(grid)) ** 2) / 0.05)
    return grid[(near @ f1 / near.sum(axis=1, keepdims=True)).argmax(axis=0)]


def truth_of(examples: list[Example], values: list[str]) -> np.ndarray:
    return np.array([[value in example.values for value in values] for example in examples])


def train(examples: list[Example], values: list[str], cache: Path | None) -> tuple[Head, dict]:
    texts, kinds = [e.text for e in examples], np.array([e.kind for e in examples])
    vectors, truth = embedded(texts, cache), truth_of(examples, values)
    features, whitening = fit_features(texts, vectors)
    raw = features.of(texts, vectors)
    inputs = np.hstack([raw[:, :CENTRES] @ whitening, WORD_WEIGHT * raw[:, CENTRES:]])
    folds = np.array([zlib.crc32((e.topic or e.text).encode()) % FOLDS for e in examples])
    argued, everyday = kinds == "argument", kinds == "everyday"
    holds_any = argued | everyday | (kinds == "item")
    by_kind = np.array([KINDS[kind] / (kinds == kind).sum() for kind in kinds]) * len(kinds)

    def fit(among: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        labelled = among & (argued | everyday)
        which = Ridge(RIDGE).fit(inputs[labelled], truth[labelled], 1 + 2 * everyday[labelled])
        whether = LogisticRegression(C=20, max_iter=300)
        whether.fit(inputs[among], holds_any[among], by_kind[among])
        weights = np.vstack([which.coef_, whether.coef_]).T
        return weights, np.r_[which.intercept_, whether.intercept_]

    held_out = np.zeros((len(texts), len(values) + 1))
    for fold in range(FOLDS):
        weights, bias = fit(folds != fold)
        held_out[folds == fold] = inputs[folds == fold] @ weights + bias

    # Scores become log-odds by how they fared on topics that were held out.
    mixing, shift = np.eye(len(values) + 1), np.zeros(len(values) + 1)
    for place, present in enumerate(truth[argued].T):
        scale = LogisticRegression(C=100).fit(held_out[argued][:, [place]], present)
        mixing[place, place], shift[place] = scale.coef_[0, 0], scale.intercept_[0]
    chances = 1 / (1 + np.exp(-(held_out @ mixing + shift)))
    chances = chances[:, :-1] * chances[:, -1:]
    cutoffs = best_cutoffs(chances[argued], truth[argued])
    own_split = {
        "arguments": figures(chances[argued], truth[argued], cutoffs),
        "everyday": figures(chances[everyday], truth[everyday], cutoffs),
        "given_a_value": {
            kind: round(float((chances[kinds == kind].max(axis=1) >= THRESHOLD).mean()), 3)
            for kind in KINDS
        },
    }

    weights, bias = fit(np.ones(len(texts), bool))
    weights = np.vstack([whitening @ weights[:CENTRES], WORD_WEIGHT * weights[CENTRES:]]) @ mixing
    numbers = (array.astype(np.float32) for array in (weights, bias @ mixing + shift, cutoffs))
    return Head(*asdict(features).values(), np.array(values), *numbers), own_split


def tested(examples: list[Example], head: Head) -> dict[str, object]:
    """Through the code that users run."""
    values = head.values.tolist()
    labelled = BuiltinLabeller().label([example.text for example in examples])
    chances = np.array([[one.chances.get(value, 0) for value in values] for one in labelled])
    if not any(example.values for example in examples):
        return {"texts": len(examples), "no_value": sum(not one.labels for one in labelled)}
    truth = truth_of(examples, values)
    by_value = f1_score(truth, chances >= head.cutoffs, average=None).round(3).tolist()
    return figures(chances, truth, head.cutoffs) | {"f1": dict(zip(values, by_value, strict=True))}


def on_dilemmas(inventory: str) -> dict[str, object]:
    """The actions name no value. A refined value is right for an action that serves its parent."""
    dilemmas = [dilemma for dilemma in dilemma_bank() if dilemma.inventory == inventory]
    served = [pair for d in dilemmas for pair in ((d.action_a, d.value_a), (d.action_b, d.value_b))]
    labelled = BuiltinLabeller().label([f"I would {action}." for action, _ in served])
    right = [
        [label["value"] in (value, *load_hierarchy().children(inventory, value)) for label in found]
        for (_, value), found in zip(served, (one.labels for one in labelled), strict=True)
    ]
    return {
        "texts": len(right),
        "first": round(np.mean([any(ranks[:1]) for ranks in right]), 4),
        "first_three": round(np.mean([any(ranks) for ranks in right]), 4),
        "no_value": right.count([]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--develop", action="store_true")
    parser.add_argument("--cache", type=Path, help="A file that keeps the embeddings.")
    given = parser.parse_args()

    examples = arguments(given.folder, "training")
    values = sorted({value for example in examples for value in example.values})
    examples += [*own_texts("training.csv"), *items(values), *standard_library()]
    head, own_split = train(examples, values, given.cache)
    print(json.dumps(own_split, indent=2))
    np.savez_compressed(WEIGHTS, **{**asdict(head), "centres": head.centres.astype(np.float16)})
    if given.develop:
        return
    own = own_texts("test.csv")
    kinds = [example.kind for example in examples]
    card = {
        "version": digest(head.weights.tolist())[:8],
        "licence": "CC BY-SA 4.0",
        "trained_on": {kind: kinds.count(kind) for kind in KINDS},
        "threshold": THRESHOLD,
        "cutoffs": {
            value: round(float(c), 2) for value, c in zip(values, head.cutoffs, strict=True)
        },
        "own_split": own_split,
        "validation": tested(arguments(given.folder, "validation"), head),
        "own_test": {
            kind: tested([example for example in own if example.kind == kind], head)
            for kind in dict.fromkeys(example.kind for example in own)
        },
        "dilemmas": {INVENTORY: on_dilemmas(INVENTORY)},
    }
    write_json(WEIGHTS.with_name("card.json"), card)
    print(
        json.dumps({part: card[part] for part in ("validation", "own_test", "dilemmas")}, indent=2)
    )


if __name__ == "__main__":
    main()
