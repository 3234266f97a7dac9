"""Follow the tutorial word for word in a fresh clone, and check that it prints what it shows.

python tools/check_tutorial.py [FOLDER]     with a folder, the clone is made there and is kept
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LEFT_OUT = "…"


def blocks(page: str, kind: str) -> str:
    return "".join(re.findall(rf"^```{kind}\n(.*?)^```", page, re.M | re.S))


def not_printed(page: str, output: str) -> list[str]:
    """Spaces are ignored, as they depend on the width of the terminal."""
    printed = " ".join(output.split())
    shown = [" ".join(line.split()) for line in blocks(page, "text").splitlines()]
    return [line for line in shown if line != LEFT_OUT and line not in printed]


def follow(clone: Path) -> None:
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    page = (clone / "docs/tutorial.md").read_text(encoding="utf-8")
    ended = subprocess.run(
        ["bash", "-ec", blocks(page, "sh")],
        cwd=clone,
        env={name: value for name, value in os.environ.items() if name != "PYTHONPATH"},
        stdout=subprocess.PIPE,
        text=True,
    )
    print(ended.stdout)
    if ended.returncode:
        sys.exit(f"A command of the tutorial ended with status {ended.returncode}.")
    if absent := not_printed(page, ended.stdout):
        sys.exit("\n".join(["The tutorial shows lines that were not printed:", *absent]))
    print("The tutorial printed every line that it shows.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        follow(Path(sys.argv[1] if sys.argv[1:] else temporary))
