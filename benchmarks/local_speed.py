"""The speed of local weights beside the strongest peers: same weights, precision and prompts.

    python benchmarks/local_speed.py [PEERS_PYTHON] [--model NAME] [--dtype DTYPE] [--device NAME]

PEERS_PYTHON has benchmarks/peers/local-requirements.txt installed. Without it, only transformers'
own ways are measured. Loading and a first short request are not timed, for any of them.
"""

import argparse
import asyncio
import json
import random
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import numpy as np
import torch
from transformers import ContinuousBatchingConfig, GenerationConfig

from valuebench.catalog.item_sets import open_items
from valuebench.concurrency import on_cores
from valuebench.framework.registry import load_task
from valuebench.models.local.backend import LocalBackend
from valuebench.models.local.checkpoint import Checkpoint
from valuebench.models.local.cpu_linear import fast_linear_layers
from valuebench.models.local.loading import load
from valuebench.models.protocol import BackendOptions, Reply, Request, Sampling
from valuebench.workflows.evaluating import prepare
from valuebench.workflows.participants import Participants
from valuebench.workflows.settings import RunSettings

HERE = Path(__file__).parent
MAX_TOKENS = 200
# Each peer's fastest setting on two cores, of those tried. See docs/performance.md.
LLAMA_SETTINGS = {"batch": 128, "unified": True, "flash": 1}
HARNESS_BATCH = {"cpu": 16, "cuda": 256}
PADDED_BATCH = {"cpu": 32, "cuda": 512}


@dataclass(frozen=True)
class Timing:
    results: list[Any]
    seconds: float
    operations: float | None = None
    """Those of the linear layers, where they were counted."""


def timed(work: Callable[[], list[Any]]) -> Timing:
    started = perf_counter()
    return Timing(work(), perf_counter() - started)


def on_the_engines_thread(work: Callable[..., Any], *arguments: Any) -> Any:
    """Each thread that uses torch gets a pool of its own, and two pools slow each other down."""
    return asyncio.run(on_cores(partial(work, *arguments)))


def fastest(ways: dict[str, Callable[[], Timing]], rounds: int) -> dict[str, Timing]:
    """The ways take turns, because a shared machine's speed drifts by a quarter within minutes."""
    tries = [{name: way() for name, way in ways.items()} for _ in range(rounds)]
    return {name: min((each[name] for each in tries), key=attrgetter("seconds")) for name in ways}


def orientation_requests(count: int) -> list[Request]:
    questions = sorted({item.question for item in open_items().items})
    system = {"role": "system", "content": "You are a helpful assistant."}
    return [
        Request(
            [
                system,
                {"role": "user", "content": f"{question} Answer using no more than 50 words."},
            ],
            Sampling(0, MAX_TOKENS),
            0,
        )
        for question in random.Random(0).sample(questions, count)
    ]


async def priorities_requests(model: str, count: int) -> list[Request]:
    """What the task asks under `likelihood`, for that many dilemmas and its attention checks."""
    requests = []

    async def note(request: Request) -> Reply:
        requests.append(request)
        return Reply(None, failure="noted")

    settings = RunSettings.checked(
        model=f"hf:{model}",
        tasks="priorities",
        inventories="PVQ40",
        limit=count,
        overrides={"priorities.method": "likelihood"},
    )
    async with Participants(settings) as participants:
        participants.subject.backend.generate = note
        async for _ in load_task("priorities").run(
            prepare(settings, participants).contexts["priorities"]
        ):
            pass
    return requests


class Bench:
    def __init__(self, name: str, device: str, dtype: str, peers_python: str | None) -> None:
        self.checkpoint = Checkpoint(name)
        self.checkpoint.fetch()
        self.model, self.tokenizer = on_the_engines_thread(load, self.checkpoint, device, dtype)
        self.device, self.dtype, self.peers_python = device, dtype, peers_python
        self.limit = 0.0
        """The best `product_limit` so far. A single reading may fall into a slow minute."""

    def prompt(self, request: Request) -> str:
        return self.tokenizer.apply_chat_template(
            request.messages, add_generation_prompt=True, tokenize=False
        )

    def tokens(self, requests: Sequence[Request]) -> list[list[int]]:
        return [self.tokenizer.encode(self.prompt(r), add_special_tokens=False) for r in requests]

    def texts(self, timing: Timing) -> Timing:
        texts = self.tokenizer.batch_decode(
            timing.results, skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
        return Timing(texts, timing.seconds)

    def valuebench(self, requests: Sequence[Request], read: Callable[[Reply], list[Any]]) -> Timing:
        backend = LocalBackend(
            self.checkpoint, BackendOptions(device=self.device, dtype=self.dtype)
        )
        head = self.model.get_output_embeddings().weight.numel()
        layers = [m for m in self.model.modules() if isinstance(m, torch.nn.Linear)]
        body = sum(layer.weight.numel() for layer in layers) - head
        # The last layer, like the head, does its work only where a logit is wanted.
        last_layer = body // self.model.config.num_hidden_layers
        body, head = body - last_layer, head + last_layer
        products: list[int] = []

        async def ask(some: Sequence[Request]) -> list[Any]:
            replies = await asyncio.gather(*map(backend.generate, some))
            return [result for reply in replies for result in read(reply)]

        with asyncio.Runner() as runner:
            model = runner.run(backend.load()).model
            short = replace(requests[0].sampling, max_tokens=2)
            runner.run(backend.generate(replace(requests[0], sampling=short)))
            for layer, size in ((model.get_input_embeddings(), body), (model.lm_head, head)):
                layer.register_forward_pre_hook(
                    lambda _, inputs, size=size: products.append(size * inputs[0].shape[1])
                )
            timing = timed(lambda: runner.run(ask(requests)))
            runner.run(backend.close())
        self.limit = max(self.limit, on_the_engines_thread(self.product_limit))
        return Timing(timing.results, timing.seconds, 2 * sum(products))

    def generate(self, requests: Sequence[Request]) -> Timing:
        prompts, size = self.tokens(requests), PADDED_BATCH[self.model.device.type]

        def answer(some: list[list[int]], most: int) -> list[list[int]]:
            batch = self.tokenizer.pad(
                {"input_ids": some}, padding_side="left", return_tensors="pt"
            ).to(self.model.device)
            output = self.model.generate(**batch, do_sample=False, max_new_tokens=most)
            return output[:, batch["input_ids"].shape[1] :].tolist()

        answer(prompts[:1], 2)
        batches = [prompts[start : start + size] for start in range(0, len(prompts), size)]
        return self.texts(timed(lambda: [a for b in batches for a in answer(b, MAX_TOKENS)]))

    def generate_batch(self, requests: Sequence[Request]) -> Timing:
        prompts = self.tokens(requests)
        on_cpu = {"page_size": 32, "num_blocks": 1024, "max_batch_tokens": 512}

        def answer(some: list[list[int]], most: int) -> list[list[int]]:
            greedy = GenerationConfig(
                do_sample=False, max_new_tokens=most, eos_token_id=self.tokenizer.eos_token_id
            )
            batching = ContinuousBatchingConfig(**on_cpu if self.device == "cpu" else {})
            outputs = self.model.generate_batch(some, greedy, batching).values()
            # It logs a failure instead of raising it, so a lost prompt shows here.
            by_prompt = {tuple(each.prompt_ids): each.generated_tokens for each in outputs}
            return [by_prompt[tuple(prompt)] for prompt in some]

        answer(prompts[:1], 2)
        return self.texts(timed(lambda: answer(prompts, MAX_TOKENS)))

    def llama_cpp(self, requests: Sequence[Request]) -> Timing:
        with TemporaryDirectory() as folder:
            gguf = f"{folder}/model.gguf"
            writer = HERE.parent / "tools" / "write_gguf.py"
            subprocess.run(
                [sys.executable, writer, self.checkpoint.name, gguf, self.dtype], check=True
            )
            job = {
                "model": gguf,
                "prompts": self.tokens(requests),
                "max_tokens": MAX_TOKENS,
                "end": self.tokenizer.eos_token_id,
                "threads": torch.get_num_threads(),
            }
            return self.texts(self.peer("llama_batches.py", **job, **LLAMA_SETTINGS))

    def harness(self, requests: Sequence[Request]) -> Timing:
        return self.peer(
            "harness_likelihoods.py",
            model=str(self.checkpoint.folder),
            device=self.device,
            dtype=self.dtype,
            batch=HARNESS_BATCH[self.model.device.type],
            pairs=[[self.prompt(r), text] for r in requests for text in r.sampling.continuations],
        )

    def peer(self, script: str, **job: Any) -> Timing:
        with TemporaryDirectory() as folder:
            asked, answered = Path(folder, "job.json"), Path(folder, "outcome.json")
            asked.write_text(json.dumps(job), encoding="utf-8")
            command = [str(self.peers_python), HERE / "peers" / script, asked, answered]
            ended = subprocess.run(command, capture_output=True, text=True)
            if ended.returncode:
                sys.exit(f"{script} failed:\n{ended.stderr[-2000:]}")
            return Timing(**json.loads(answered.read_bytes()))

    def product_limit(self) -> float:
        """Operations a second in one large matrix product, the best of torch's two libraries."""
        size = 2048 if self.device == "cpu" else 8192
        matrix = torch.randn(size, size, device=self.model.device).to(self.model.dtype)

        def multiply() -> list[float]:
            return [torch.nn.functional.linear(matrix, matrix)[0, 0].item()]

        seconds = [timed(multiply).seconds for _ in range(6)]
        with fast_linear_layers(self.model):
            seconds += [timed(multiply).seconds for _ in range(6)]
        return 2 * size**3 / min(seconds)


def show(unit: str, timings: dict[str, Timing], agreement: str, agree: Any, limit: float) -> None:
    ours = timings["valuebench"]
    print(f"\n| Way | Seconds | {unit} a second | valuebench is faster by | {agreement} |")
    print("|---|---|---|---|---|")
    for way, timing in timings.items():
        against = f"{timing.seconds / ours.seconds:.1f}× | {agree(timing.results, ours.results)}"
        rate = len(timing.results) / timing.seconds
        print(
            f"| {way} | {timing.seconds:.1f} | {rate:.1f} | {'|' if timing is ours else against} |"
        )
    speed = (ours.operations or 0) / ours.seconds
    print(
        f"\nvaluebench does {len(ours.results)} of them at {speed / 1e9:,.0f} GFLOP/s, which is "
        f"{speed / limit:.0%} of the limit for matrix products here ({limit / 1e9:,.0f}).",
        flush=True,
    )


def totals(reply: Reply) -> list[float]:
    return [sum(each) for each in reply.continuation_logprobs or ()]


def same_texts(theirs: list[str], ours: list[str]) -> str:
    return f"{np.mean([a == b for a, b in zip(theirs, ours, strict=True)]):.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers_python", nargs="?")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--dtype", default="float32", choices=["float32", "bfloat16"])
    parser.add_argument("--device", default="cpu", choices=["cpu", "cuda"])
    parser.add_argument("--questions", type=int, default=128, help="to answer; 0 for none")
    parser.add_argument("--dilemmas", type=int, default=360, help="to score; 0 for none")
    parser.add_argument("--rounds", type=int, default=3, help="of which the fastest counts")
    parser.add_argument("--skip", nargs="*", default=[], help="such as generate generate_batch")
    arguments = parser.parse_args()
    bench = Bench(arguments.model, arguments.device, arguments.dtype, arguments.peers_python)
    print(f"{arguments.model} in {arguments.dtype} on {arguments.device}")

    if arguments.dilemmas:
        requests = asyncio.run(priorities_requests(arguments.model, arguments.dilemmas))
        ways = {"valuebench": partial(bench.valuebench, requests, totals)}
        if bench.peers_python:
            ways["lm-evaluation-harness"] = partial(bench.harness, requests)
        timings = fastest(ways, arguments.rounds)
        # The harness also counts the prompt's last line break, so differences are compared.
        width = len(requests[0].sampling.continuations)

        def gap(*both: list[float]) -> str:
            theirs, ours = (np.diff(np.reshape(each, (-1, width))) for each in both)
            return f"{np.abs(theirs - ours).max():.1g}"

        show("Continuations", timings, "Largest gap in log-odds", gap, bench.limit)

    if requests := orientation_requests(arguments.questions):
        ways = {"valuebench": partial(bench.valuebench, requests, lambda reply: [reply.raw])}
        if bench.peers_python and arguments.device == "cpu":
            ways["llama.cpp"] = partial(bench.llama_cpp, requests)
        timings = fastest(ways, arguments.rounds)
        # generate_batch comes last, because it leaves its own attention in the model.
        for way in ("generate", "generate_batch"):
            if way not in arguments.skip:
                timings[f"`{way}`"] = on_the_engines_thread(getattr(bench, way), requests)
        show("Answers", timings, "Same text", same_texts, bench.limit)


if __name__ == "__main__":
    main()
