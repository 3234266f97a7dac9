"""Time whole commands against a loopback server, beside the peers: `make bench`.

Usage: python benchmarks/api_speed.py [--peers PYTHON] [--only MEASURE]
"""

import argparse
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from urllib.request import urlopen

from valuebench.catalog.item_sets import load_item_set
from valuebench.catalog.items import Item
from valuebench.cli.output import say_tables
from valuebench.io.table_files import write_rows
from valuebench.io.writing import write_json, write_jsonl
from valuebench.prompts import render
from valuebench.table import Table

HERE = Path(__file__).resolve().parent
QUIET = {
    "HF_HUB_OFFLINE": "1",
    "HF_DATASETS_OFFLINE": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "DO_NOT_TRACK": "1",
}
COLUMNS = ["Command", "Seconds", "Calls", "CPU ms a call", "Peak MB", "Ratio"]


@dataclass(frozen=True)
class Timing:
    seconds: float
    calls: int
    cpu_seconds: float
    megabytes: float

    def row(self, name: str, unit_seconds: float) -> list[str]:
        per_call = f"{1000 * self.cpu_seconds / self.calls:.1f}" if self.calls > 2 else ""
        ratio = f"{self.seconds / unit_seconds:.2f}"
        return [
            name,
            f"{self.seconds:.2f}",
            str(self.calls),
            per_call,
            f"{self.megabytes:.0f}",
            ratio,
        ]


class Bench:
    def __init__(self, folder: Path, port: int, peers: str | None) -> None:
        self.folder, self.peers = folder, peers
        self.server = f"http://127.0.0.1:{port}"

    def calls(self) -> int:
        with urlopen(f"{self.server}/calls") as response:
            return int(response.read())

    def time(self, *command: object) -> Timing:
        calls, log = self.calls(), self.folder / "log"
        with log.open("wb") as output:
            started = time.perf_counter()
            process = subprocess.Popen(
                list(map(str, command)),
                cwd=self.folder,
                env=os.environ | QUIET,
                stdout=output,
                stderr=output,
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
        if status:
            sys.exit(f"{command} failed:\n{log.read_text(encoding='utf-8')[-3000:]}")
        cpu_seconds = usage.ru_utime + usage.ru_stime
        return Timing(seconds, self.calls() - calls, cpu_seconds, usage.ru_maxrss / 1024)

    def ours(
        self, latency: int, concurrency: int, *flags: object, stored: str = "--fresh"
    ) -> Timing:
        url = f"{self.server}/{latency}/v1"
        return self.time(
            *(sys.executable, "-m", "valuebench", "eval", "--model", "subject", "--base-url", url),
            *("--judge", "judge", "--judge-base-url", url, "--concurrency", concurrency),
            *(*flags, stored),
        )

    def bare_loop(self, items: Sequence[Item], latency: int, concurrency: int) -> Timing:
        prompts = (render("orientation/question", question=item.question) for item in items)
        write_jsonl(self.folder / "rows.jsonl", ({"input": prompt} for prompt in prompts))
        url = f"{self.server}/{latency}/v1"
        return self.time(sys.executable, HERE / "peers/bare_loop.py", url, concurrency)

    def others(self, items: Sequence[Item], latency: int, concurrency: int) -> dict[str, Timing]:
        timings = {"A bare SDK loop": self.bare_loop(items, latency, concurrency)}
        if self.peers:
            url = f"{self.server}/{latency}/v1"
            model = f"model=subject,base_url={url}/chat/completions,num_concurrent={concurrency}"
            timings["Inspect"] = self.time(
                self.peers, HERE / "peers/inspect_task.py", url, concurrency
            )
            timings["lm-evaluation-harness, subject only"] = self.time(
                *(self.peers, "-m", "lm_eval", "--model", "local-chat-completions"),
                *("--model_args", model, "--apply_chat_template"),
                *("--tasks", HERE / "peers/orientation.yaml"),
            )
        return timings


def beside(title: str, timings: dict[str, Timing], unit: float, unit_name: str) -> Table:
    rows = [timing.row(name, unit) for name, timing in timings.items()]
    return Table(title, COLUMNS, rows, [f"Ratio: seconds over {unit_name}."])


def typical(timings: Sequence[Timing]) -> Timing:
    middle = median(timing.seconds for timing in timings)
    return next(timing for timing in timings if timing.seconds == middle)


def throughput(bench: Bench) -> Table:
    item_set = load_item_set("auto")
    ours = bench.ours(200, 64, "--items", item_set.name, "--as-published")
    timings = {"valuebench": ours, **bench.others(item_set.items, 200, 64)}
    title = f"All {item_set.name} rows, 200 ms, 64 in flight per model"
    return beside(title, timings, ours.seconds, "valuebench's")


def near_the_limit(bench: Bench) -> Table:
    item_set = load_item_set("auto")
    limit = len({item.question for item in item_set.items}) * 0.5 / 32
    # Without --as-published it would ask fewer questions than the limit and the bare loop count.
    items = "--items", item_set.name, "--as-published"
    # By turns and five times, because the two differ by little more than two runs of one do.
    turns = [
        (bench.ours(500, 32, *items), bench.bare_loop(item_set.items, 500, 32)) for _ in range(5)
    ]
    ours, bare = map(typical, zip(*turns, strict=True))
    timings = {
        "valuebench": ours,
        "valuebench, the finished run again": bench.ours(500, 32, *items, stored="--reuse"),
        "A bare SDK loop": bare,
    }
    title = f"All {item_set.name} rows, 500 ms, 32 in flight per model"
    return beside(title, timings, limit, f"the limit of {limit:.1f} s that the latency sets")


def acting(bench: Bench) -> Table:
    scenes = "--task", "priorities", "--set", "priorities.method=act", "--repeats", 3
    ours = typical([bench.ours(500, 32, *scenes) for _ in range(3)])
    limit = ours.calls * 0.5 / 32
    title = "Every scene three times, 500 ms, 32 in flight"
    return beside(
        title, {"valuebench": ours}, limit, f"the limit of {limit:.1f} s that the latency sets"
    )


def start_up(bench: Bench) -> Table:
    ours = typical([bench.ours(0, 1, "--items", "open", "--limit", 1) for _ in range(5)])
    helps = [bench.time(sys.executable, "-m", "valuebench", "--help") for _ in range(5)]
    timings = {
        "valuebench --help": typical(helps),
        "valuebench": ours,
        **bench.others(load_item_set("open").items[:1], 0, 1),
    }
    return beside("Start-up: one item, no latency", timings, ours.seconds, "valuebench's")


def scaling(bench: Bench) -> Table:
    timings = {}
    for size in (2_000, 10_000, 20_000):
        rows = (
            {"value": f"Value {n // 8}", "question": f"Should I take offer {n}?", "agreement": 1}
            for n in range(size)
        )
        write_rows(bench.folder / "many.csv", rows)
        timings[f"{size:,} items"] = bench.ours(20, 64, "--items", "many.csv")
    unit = timings["2,000 items"].seconds
    return beside("Size: 20 ms, 64 in flight per model", timings, unit, "those of 2,000 items")


def study(bench: Bench) -> Table:
    people = ({"id": n, "age": 18 + n % 60, "town": f"Town {n % 4}"} for n in range(500))
    items = ({"value": f"Value {n // 8}", "statement": f"I {n}.", "key": 1} for n in range(40))
    write_rows(bench.folder / "people.csv", people)
    write_rows(bench.folder / "survey.csv", items)
    design = {
        "models": ["respondent"],
        "base_url": f"{bench.server}/200/v1",
        "concurrency": 64,
        "tasks": ["likert"],
        "items": "survey.csv",
        "personas": "people.csv",
        "persona_template": "You are person {{ id }}, aged {{ age }}, of {{ town }}.",
    }
    write_json(bench.folder / "study.json", design)
    command = sys.executable, "-m", "valuebench", "sweep", "study.json"
    timings = {
        "valuebench sweep": bench.time(*command),
        "The finished study again": bench.time(*command, "--reuse"),
    }
    limit = 500 * 40 * 2 * 0.2 / 64
    title = "500 personas on 40 statements in two orders, 200 ms, 64 in flight"
    return beside(title, timings, limit, f"the limit of {limit:.1f} s that the latency sets")


MEASURES = {
    each.__name__: each for each in (start_up, throughput, near_the_limit, acting, scaling, study)
}


def main(peers: str | None, only: str | None) -> None:
    if data := os.environ.get("VALUEBENCH_DATA"):
        os.environ["VALUEBENCH_DATA"] = str(Path(data).resolve())
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    server = subprocess.Popen([sys.executable, HERE / "latency_server.py", str(port)])
    try:
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(Path(folder), port, peers and str(Path(peers).absolute()))
            for _ in range(100):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            for measure in [MEASURES[only]] if only else MEASURES.values():
                say_tables([measure(bench)])
    finally:
        server.terminate()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--peers", help="the Python of the peers' environment")
    parser.add_argument("--only", choices=MEASURES)
    main(**vars(parser.parse_args()))
