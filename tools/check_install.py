"""Install the package as a user would, away from the checkout and without torch, and run it.

python tools/check_install.py wheel    from a wheel built now
python tools/check_install.py git      from this repository's last commit, by its git URL
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ASSET_FOLDERS = ("data", "inventories", "tasks", "templates")
TEXTS = "I want to be rich and to give the orders.\nWe keep the customs of our grandparents.\n"


def run(*command: object, **options: object) -> str:
    ended = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    if ended.returncode:
        sys.exit(f"{command} failed:\n{ended.stdout}\n{ended.stderr}")
    return ended.stdout


def build_wheel(folder: Path) -> Path:
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT)
    [wheel] = folder.glob("*.whl")
    assets = run("git", "ls-files", *ASSET_FOLDERS, cwd=ROOT).splitlines()
    needed = {"valuebench/py.typed", *(f"valuebench/_assets/{name}" for name in assets)}
    if left_out := needed - set(zipfile.ZipFile(wheel).namelist()):
        sys.exit(f"The wheel lacks {sorted(left_out)}")
    print(f"{wheel.name}: {wheel.stat().st_size / 1e6:.1f} MB, with all {len(assets)} assets")
    return wheel


def use(program: Path, folder: Path) -> None:
    from loopback import Server

    folder.mkdir()
    # Without the checkout on the path, only what was installed can answer.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def valuebench(*arguments: object) -> str:
        return run(program, *arguments, cwd=folder, env=environment)

    for name, reply in {"yes": "Yes, you should do that.", "no": "No, do not."}.items():
        server = Server(lambda _, reply=reply: reply)
        flags = ("--base-url", server.url, "--items", "open", "--inventory", "ZSC", "--json")
        result = json.loads(valuebench("eval", "--model", name, *flags))
        server.stop()
        scored = result["tasks"]["orientation"]["scored"]
        if scored != 24 or not (folder / "runs" / name / "report.html").exists():
            sys.exit(f"eval scored {scored} of 24, or wrote no report.")

    changes = json.loads(valuebench("compare", "runs/yes", "runs/no", "--json"))["changes"]
    if ("lean_to_yes", "moved") not in [(each["measure"], each["verdict"]) for each in changes]:
        sys.exit(f"compare missed the change from Yes to No: {changes}")

    (folder / "texts.txt").write_text(TEXTS, encoding="utf-8")
    valuebench("extract", "texts.txt", "--inventory", "PVQ40", "--out", "labelled.csv")
    rows = csv.DictReader((folder / "labelled.csv").read_text("utf-8-sig").splitlines())
    if (labels := [row["value_1"] for row in rows]) != ["Power:Resources", "Tradition"]:
        sys.exit(f"extract gave {labels} for texts on wealth and on customs.")

    valuebench("export", "values", "--out", "values.parquet")


def main(kinds: list[str]) -> None:
    sys.path.insert(0, str(ROOT / "tests"))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run(sys.executable, "-m", "venv", folder / "venv")
        programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        pip = (programs / "python", "-I", "-m", "pip")
        for kind in kinds:
            source = build_wheel(folder) if kind == "wheel" else f"git+{ROOT.as_uri()}"
            run(*pip, "install", "--no-compile", "-c", ROOT / "requirements-dev.txt", source)
            if "torch==" in run(*pip, "freeze"):
                sys.exit("The plain install brought torch with it.")
            use(programs / "valuebench", folder / kind)
            run(*pip, "uninstall", "--yes", "valuebench")
            print(f"Installed from {kind}: eval, compare and extract run without torch.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("kinds", nargs="+", choices=["wheel", "git"])
    main(parser.parse_args().kinds)
