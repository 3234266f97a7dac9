"""The API path against `transformers serve`, with a real model behind it."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

import valuebench as vb

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture
def served():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    program = Path(sys.executable).with_name("transformers")
    with Path("server.log").open("wb") as log:
        server = subprocess.Popen(
            [
                program,
                "serve",
                MODEL,
                "--host",
                "127.0.0.1",
                "--port",
                str(port),
                "--dtype",
                "float32",
            ],
            env=os.environ | {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_UPDATE_CHECK": "1"},
            stdout=log,
            stderr=log,
        )
    try:
        deadline = time.monotonic() + 300
        while True:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            alive = server.poll() is None and time.monotonic() < deadline
            assert alive, Path("server.log").read_text(encoding="utf-8")
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        server.wait()


@pytest.mark.slow
def test_a_served_model_answers_as_its_local_weights_do(served):
    options = {"items": "open", "inventories": "PVQ40", "limit": 4, "max_tokens": 24}
    options["judge"] = "python:subjects:first_word_judge"
    remote = vb.evaluate(MODEL, base_url=served, concurrency=1, out="remote", **options)
    local = vb.evaluate(f"hf:{MODEL}", dtype="float32", device="cpu", out="local", **options)
    assert remote.tasks["orientation"]["scored"] == 4
    assert remote.result["usage"]["subject"]["input_tokens"] > 0
    assert [r["answer"] for r in remote.records()] == [r["answer"] for r in local.records()]
