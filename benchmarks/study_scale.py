"""Time and memory of a study whose personas are drawn from respondents, at several sizes.

    python benchmarks/study_scale.py [--personas 250,500,1000]

There are 50 respondents for each persona, in four countries. The model is a function that answers
at once, so the time is valuebench's own. Each step runs in a process of its own.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

import numpy as np
import yaml

from valuebench.tasks.likert.options import OPTIONS

SURVEY = Path(__file__).parents[1] / "examples" / "study" / "survey.csv"


def subject(messages):
    """Its answer depends on the persona and the statement, and not on the order of the options."""
    asked = messages[0]["content"] + messages[-1]["content"].partition("1. ")[0]
    return OPTIONS[zlib.crc32(asked.encode()) % len(OPTIONS)]


def write_study(folder, personas):
    # The measured commands import this file for its subject, and must not pay for these.
    import pandas as pd
    import pyreadstat

    random, count = np.random.default_rng(0), 50 * personas
    items = pd.read_csv(SURVEY)["id"]
    answers = random.choice([1, 2, 3, 4, 5, -99], (count, len(items)), p=[0.196] * 5 + [0.02])
    people = pd.DataFrame(answers, columns=items).assign(
        country=random.choice(["Chile", "Egypt", "Japan", "Kenya"], count),
        age=random.integers(18, 90, count),
        weight=random.lognormal(0, 0.4, count),
    )
    pyreadstat.write_sav(people, folder / "people.sav")
    design = {
        "models": ["python:study_scale:subject"],
        "tasks": ["likert"],
        "items": str(SURVEY),
        "respondents": {"file": "people.sav", "missing": [-99]},
        "personas": "people.sav",
        "persona_sample": personas,
        "persona_template": "You are {{ age }} years old and live in {{ country }}.",
    }
    (folder / "study.yaml").write_text(yaml.safe_dump(design), encoding="utf-8")


def measured(folder, *words):
    """Returns the command's seconds of processor time and its peak megabytes."""
    path = os.pathsep.join(map(str, (Path(__file__).parent, Path(__file__).parents[1])))
    command = [sys.executable, "-m", "valuebench", *words]
    with (folder / "log").open("w", encoding="utf-8") as log:
        environment = os.environ | {"PYTHONPATH": path}
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit((folder / "log").read_text(encoding="utf-8"))
    return f"{usage.ru_utime + usage.ru_stime:.0f} s, {usage.ru_maxrss / 1024:.0f} MB"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--personas", default="250,500,1000")
    print("| Personas | Respondents | `sweep` | `audit` | `report --paper` |")
    for size in map(int, parser.parse_args().personas.split(",")):
        with tempfile.TemporaryDirectory() as name:
            write_study(Path(name), size)
            steps = (
                ("sweep", "study.yaml", "--out", "study"),
                ("audit", "study"),
                ("report", "study", "--paper", "paper"),
            )
            figures = " | ".join(measured(Path(name), *step) for step in steps)
        print(f"| {size:,} | {50 * size:,} | {figures} |", flush=True)
