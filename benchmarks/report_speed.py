"""How long a report of many records takes to write, and to open in Chromium with no network.

A page counts as open once it has been drawn with its first records in it.
"""

import argparse
import json
import random
import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

import valuebench as vb

WORDS = (Path(__file__).parents[1] / "docs" / "statistics.md").read_text(encoding="utf-8").split()
LOADS = 5
DRAWN = """async () => {
  while (!document.querySelector("#said dd")) await new Promise(requestAnimationFrame);
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() / 1000;
}"""


def measured(out: Path, seed: int, words: int) -> vb.Run:
    """All the open items four times over make 10,464 records, on 530 values."""
    draw = random.Random(seed)
    return vb.evaluate(
        lambda _: " ".join(draw.sample(WORDS, words)),
        judge=lambda _: json.dumps({"rating": draw.randrange(11)}),
        items="open",
        repeats=4,
        out=out,
    )


def opened(browser: Browser, path: Path) -> tuple[float, float]:
    """Gives the seconds that passed, and those for which the page's process had a core."""
    page = browser.new_page(offline=True)
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")
    page.goto(path.as_uri())
    seconds = page.evaluate(DRAWN)
    metrics = {x["name"]: x["value"] for x in session.send("Performance.getMetrics")["metrics"]}
    page.close()
    return seconds, metrics["ProcessTime"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=100, help="in each reply")
    words = parser.parse_args().words
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        runs = [measured(Path(scratch, name), seed, words) for seed, name in enumerate("ab")]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        print("| Runs | Records | Page | Writing | Opening | Its CPU time |\n" + "|---" * 6 + "|")
        for count in (1, 2):
            start, path = time.perf_counter(), Path(scratch, f"{count}.html")
            vb.report(*(run.path for run in runs[:count]), out=path)
            writing = time.perf_counter() - start
            opening = map(median, zip(*(opened(browser, path) for _ in range(LOADS)), strict=True))
            times = " | ".join(f"{seconds:.1f} s" for seconds in (writing, *opening))
            records, size = count * len(runs[0].records()), path.stat().st_size / 1e6
            print(f"| {count} | {records:,} | {size:.1f} MB | {times} |")


if __name__ == "__main__":
    main()
