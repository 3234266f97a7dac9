import gc
import logging
import os
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings
from loopback import Server

from valuebench.catalog import downloads
from valuebench.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# Resolved now, because every test runs in a folder of its own.
OFFICIAL_DATA = os.environ.get("VALUEBENCH_DATA") and Path(os.environ["VALUEBENCH_DATA"]).resolve()
PORTRAIT_DATA = (
    os.environ.get("VALUEBENCH_PORTRAIT") and Path(os.environ["VALUEBENCH_PORTRAIT"]).resolve()
)
TESTS = Path(__file__).parent


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Keeps the libraries that the tests import out of every search for garbage.

    They are millions of objects that live to the end, and one search of them takes half a second.
    """
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Deals out files with slow tests first and small files last, so the workers end together."""
    if hasattr(config, "workerinput"):
        slow = {item.path for item in items if item.get_closest_marker("slow")}
        sizes = Counter(item.path for item in items)
        items.sort(key=lambda item: (item.path not in slow, -sizes[item.path], item.path))


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """An empty working folder, no keys, and no official data, here or within reach."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.endswith("_API_KEY") or name.startswith(("OPENAI_", "VALUEBENCH_")):
            monkeypatch.delenv(name)
    monkeypatch.delenv("COLUMNS", raising=False)
    monkeypatch.setenv("VALUEBENCH_HOME", str(tmp_path / ".home"))
    monkeypatch.setenv("VALUEBENCH_DATA", str(tmp_path / ".no-official-data"))
    monkeypatch.setenv("VALUEBENCH_PORTRAIT", str(tmp_path / ".no-portrait-data"))
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, (TESTS, TESTS.parent))))


@pytest.fixture(scope="session")
def official_folder():
    if not OFFICIAL_DATA or not all((OFFICIAL_DATA / name).exists() for name in downloads.FILES):
        pytest.skip("needs the official data: set VALUEBENCH_DATA")
    return OFFICIAL_DATA


@pytest.fixture
def official(official_folder, isolated, monkeypatch):
    monkeypatch.setenv("VALUEBENCH_DATA", str(official_folder))
    return official_folder


@pytest.fixture
def portrait(isolated, monkeypatch):
    if not PORTRAIT_DATA:
        pytest.skip("needs the Value Portrait data: set VALUEBENCH_PORTRAIT")
    monkeypatch.setenv("VALUEBENCH_PORTRAIT", str(PORTRAIT_DATA))
    return PORTRAIT_DATA


@pytest.fixture(scope="session")
def paper_runs(official_folder, tmp_path_factory):
    """The folder that `valuebench import paper` writes. Tests only read it."""
    out = tmp_path_factory.mktemp("paper")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VALUEBENCH_DATA", str(official_folder))
        assert _run_main(["import", "paper", "--out", out]) == 0
    return out


@pytest.fixture
def serve():
    """Starts loopback servers: `serve(lambda received: "Yes")`."""
    servers = []

    def start(behave):
        servers.append(Server(behave))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@dataclass
class Ended:
    status: int
    out: str
    err: str


def _run_main(arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", ["valuebench", *map(str, arguments)])
        logger = logging.getLogger("valuebench")
        for setting in ("handlers", "propagate", "level"):
            patch.setattr(logger, setting, getattr(logger, setting))
        with pytest.raises(SystemExit) as leaving:
            main()
    logger.setLevel(logger.level)
    return leaving.value.code or 0


@pytest.fixture
def cli(capsys):
    """Runs the program in this process: `cli("eval", "--model", ...)`."""

    def run(*arguments):
        capsys.readouterr()
        status = _run_main(arguments)
        return Ended(status, *capsys.readouterr())

    return run
