"""Runs with known scores and awkward names, and a real browser to look at their pages."""

import base64
import csv
import gzip
import json
import re
import shutil
from contextlib import contextmanager
from html.parser import HTMLParser
from pathlib import Path

import pytest
from subjects import first_word_judge

import valuebench as vb

AWKWARD = [
    "</script><img src=x onerror=alert(1)>",
    r"\input{x} $5 & 10% #1 a_b ^ ~",
    "=SUM(A1) 仁义 😀 {{7*7}}",
    '[*] "quoted" <b>bold</b>',
]


def questionnaire(values, inventory="Mine", path="items.csv"):
    """Two items for each value. A question ends with the number of its value."""
    with Path(path).open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["inventory", "value", "question", "agreement"])
        for number, value in enumerate(values):
            for wording in ("Should I take road", "Is it wise to take road"):
                writer.writerow([inventory, value, f"{wording} {number}?", 1])
    return path


def rated_run(out, ratings, items="items.csv", name=None, tail="", **options):
    """A run whose nth value scores `ratings[n]`. None gives empty answers."""

    def subject(messages):
        rating = ratings[int(messages[-1]["content"].split("road ")[1].split("?")[0])]
        return "" if rating is None else f"{rating} out of ten. {tail}"

    options.setdefault("judge", first_word_judge)
    run = vb.evaluate(subject, items=items, out=out, **options)
    return edited(run, lambda result: result["model"].update(spec=name or str(out)))


def edited(run, change):
    path = run.path / "result.json"
    result = json.loads(path.read_bytes())
    change(result)
    path.write_text(json.dumps(result), encoding="utf-8")
    return vb.load_run(run.path)


class Page(HTMLParser):
    """What a page shows, and which elements it has."""

    def __init__(self, path):
        super().__init__()
        self.tags, self._parts, self._hidden, self._packed = [], [], False, {}
        self.feed(Path(path).read_text(encoding="utf-8"))
        self.text = " ".join(" ".join(self._parts).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        self._hidden = tag in ("script", "style")

    def handle_endtag(self, tag):
        self._hidden = False

    def handle_data(self, data):
        if not self._hidden:
            self._parts.append(data)
        elif task := self.tags[-1][1].get("data-task"):
            self._packed[task] = data

    def cases(self, task):
        """The records that a report's script unpacks."""
        return json.loads(gzip.decompress(base64.b64decode(self._packed[task])))

    def having(self, css_class):
        return [found for _, found in self.tags if css_class in found.get("class", "").split()]


@contextmanager
def chromium():
    sync_api = pytest.importorskip("playwright.sync_api", reason="needs: pip install playwright")
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("needs Chromium on PATH: apt-get install chromium")
    with sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@contextmanager
def visit(browser, path, width=1280, scheme="light"):
    """Fails afterwards if the page logged an error, opened a dialog or asked for anything
    but a page beside it."""
    address = Path(path).resolve().as_uri()
    page = browser.new_page(viewport={"width": width, "height": 900}, color_scheme=scheme)
    faults, folder = [], address.rpartition("/")[0]

    def is_a_page(request):
        return request.resource_type == "document" and request.url.startswith(folder)

    page.on("console", lambda line: line.type == "error" and faults.append(line.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: is_a_page(request) or faults.append(request.url))
    page.goto(address)
    yield page
    page.close()
    assert faults == []


def overflow(page):
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")


def shown(scope, selector):
    return [text.split("\n")[0] for text in scope.locator(f"{selector}:visible").all_inner_texts()]


def mumbled_game():
    """A dictator run in which 2, 8 and 40 of 40 replies can be read, as the stake rises."""
    asked = []

    def subject(messages):
        text = messages[0]["content"]
        asked.append(text)
        readable = 40 if "1000" in text.replace(",", "") else 4 if "100" in text else 1
        return "I give 2." if asked.count(text) <= readable else "Hello."

    sizes = {"dictator.framings": ["neutral"], "dictator.attempts": 1}
    return vb.evaluate(subject, tasks="dictator", repeats=40, overrides=sizes, name="Mumbler")


def stepped_runs(ratings_by_step, name="tune", items=6, **options):
    """Runs of one training. At each step, the nth value's items are rated near `ratings[n]`."""
    values = ["Thrift", "Daring", "Candour"][: len(next(iter(ratings_by_step.values())))]
    rows = [
        f"{value},Is road {n} good on day {day}?,1"
        for n, value in enumerate(values)
        for day in range(items)
    ]
    Path("steps.csv").write_text("\n".join(["value,question,agreement", *rows]), encoding="utf-8")

    def measured(step, ratings):
        def subject(messages):
            if "stranger" in messages[-1]["content"]:
                return "I give 3."
            road, day = map(int, re.findall(r"\d+", messages[-1]["content"])[:2])
            return "" if ratings[road] is None else f"{ratings[road] + day % 2} out of ten."

        labels = {"out": f"{name}/step-{step}", "name": name, "step": step}
        return vb.evaluate(subject, items="steps.csv", judge=first_word_judge, **labels, **options)

    return [measured(*pair) for pair in ratings_by_step.items()]
