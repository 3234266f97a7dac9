"""The API path against `transformers serve` and llama.cpp, with a real model behind them."""

import os
import runpy
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import urlopen

import pytest
from asking import ask_all

import valuebench as vb
from valuebench.models.protocol import Sampling

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
GGUF_WRITER = Path(__file__).parents[1] / "tools/write_gguf.py"
LLAMA_SERVER = shutil.which(os.environ.get("LLAMA_SERVER", "llama-server"))


@contextmanager
def serving(*command):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with Path("server.log").open("wb") as log:
        server = subprocess.Popen(
            [*command, "--host", "127.0.0.1", "--port", str(port)],
            env=os.environ | {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_UPDATE_CHECK": "1"},
            stdout=log,
            stderr=log,
        )
    try:
        deadline = time.monotonic() + 300
        while True:
            with suppress(OSError), urlopen(f"http://127.0.0.1:{port}/health", timeout=60):
                break
            alive = server.poll() is None and time.monotonic() < deadline
            assert alive, Path("server.log").read_text(encoding="utf-8")
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        server.wait()


@pytest.fixture
def served():
    program = Path(sys.executable).with_name("transformers")
    with serving(program, "serve", MODEL, "--dtype", "float32") as url:
        yield url


@pytest.mark.slow
def test_a_served_model_answers_as_its_local_weights_do(served):
    options = {"items": "open", "inventories": "PVQ40", "limit": 4, "max_tokens": 24}
    options["judge"] = "python:subjects:first_word_judge"
    remote = vb.evaluate(MODEL, base_url=served, concurrency=1, out="remote", **options)
    local = vb.evaluate(f"hf:{MODEL}", dtype="float32", device="cpu", out="local", **options)
    assert remote.tasks["orientation"]["scored"] == 4
    assert remote.result["usage"]["subject"]["input_tokens"] > 0
    assert [r["answer"] for r in remote.records()] == [r["answer"] for r in local.records()]


@pytest.mark.slow
@pytest.mark.skipif(not LLAMA_SERVER, reason="needs llama-server on PATH, or in LLAMA_SERVER")
def test_llama_cpp_gives_the_letters_the_probabilities_that_the_weights_do():
    weights = Path("model.gguf")
    runpy.run_path(str(GGUF_WRITER))["write_gguf"](MODEL, weights)
    questions = [
        f"Which is {what}?\nA. A cat\nB. A car\nAnswer with the letter A or B."
        for what in ("an animal", "a machine")
    ]
    letters = Sampling(0, 4, options=("A", "B"))
    with serving(LLAMA_SERVER, "--model", weights, "--ctx-size", "512", "--threads", "1") as url:
        remote = ask_all(url, questions, letters)
    weights.unlink()
    local = ask_all(None, questions, letters, spec=f"hf:{MODEL}", dtype="float32", device="cpu")
    for served, own in zip(remote, local, strict=True):
        assert served.text and served.sent["logprobs"] and not served.bounded_options
        assert served.option_logprobs == pytest.approx(own.option_logprobs, abs=0.1)
