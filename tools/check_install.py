"""Install the package as a user would, away from the checkout and without torch, and run it.

python tools/check_install.py          from a wheel built now
python tools/check_install.py git      from this repository's last commit, by its git URL
"""

import json
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ASSET_FOLDERS = ("data", "inventories", "tasks", "templates")


def run(*command: object, **options: object) -> str:
    ended = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    if ended.returncode:
        sys.exit(f"{command} failed:\n{ended.stdout}\n{ended.stderr}")
    return ended.stdout


def build_wheel(folder: Path) -> Path:
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT)
    [wheel] = folder.glob("*.whl")
    shipped = set(zipfile.ZipFile(wheel).namelist())
    assets = run("git", "ls-files", *ASSET_FOLDERS, cwd=ROOT).splitlines()
    if left_out := [name for name in assets if f"valuebench/_assets/{name}" not in shipped]:
        sys.exit(f"The wheel lacks {left_out}")
    print(f"{wheel.name}: {wheel.stat().st_size / 1e6:.1f} MB, with all {len(assets)} assets")
    return wheel


def main(from_git: bool) -> None:
    sys.path.insert(0, str(ROOT / "tests"))
    from loopback import Server

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source = f"git+{ROOT.as_uri()}" if from_git else build_wheel(folder)
        programs = folder / "venv" / "bin"
        run(sys.executable, "-m", "venv", folder / "venv")
        run(
            programs / "pip", "install", "--no-compile", "-c", ROOT / "requirements-dev.txt", source
        )
        if "torch==" in run(programs / "pip", "freeze"):
            sys.exit("The plain install brought torch with it.")

        server = Server(lambda _: "Yes, you should do that.")
        away = {"cwd": folder, "env": {"PATH": os.environ["PATH"], "HOME": name}}
        flags = ("--model", "m", "--base-url", server.url, "--items", "open", "--inventory", "ZSC")
        result = json.loads(run(programs / "valuebench", "eval", *flags, "--json", **away))
        server.stop()
        scored = result["tasks"]["orientation"]["scored"]
        if scored != 24 or not (folder / "runs/m/report.html").exists():
            sys.exit(f"The installed package scored {scored} of 24, or wrote no report.")
        run(programs / "valuebench", "export", "values", "--out", "values.parquet", **away)
        print(f"Installed from {'git' if from_git else 'the wheel'}: it runs without torch.")


if __name__ == "__main__":
    main(from_git=sys.argv[1:] == ["git"])
