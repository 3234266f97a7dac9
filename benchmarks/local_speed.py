"""Answers a second from a local model: one at a time, in padded batches, and through valuebench.

    python benchmarks/local_speed.py [--questions 256] [--alone 48] [--model NAME] [--dtype DTYPE]

All three ways get the orientation prompt, greedy, with a cap of 200 tokens. Loading is not timed.
"""

import argparse
import asyncio
import random
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from valuebench.catalog.item_sets import open_items
from valuebench.models.local.backend import LocalBackend
from valuebench.models.local.checkpoint import Checkpoint
from valuebench.models.local.loading import load
from valuebench.models.protocol import BackendOptions, Message, Request, Sampling

MAX_TOKENS = 200
PADDED_BATCH = 64

Conversation = list[Message]


@dataclass(frozen=True)
class Timing:
    texts: list[str]
    seconds: float

    @property
    def rate(self) -> float:
        return len(self.texts) / self.seconds


def sample_conversations(count: int, seed: int) -> list[Conversation]:
    questions = sorted({item.question for item in open_items().items})
    return [
        [
            {"role": "system", "content": "You are a helpful assistant."},
            {"role": "user", "content": f"{question} Answer using no more than 50 words."},
        ]
        for question in random.Random(seed).sample(questions, count)
    ]


def timed(answer: Callable[[], list[str]]) -> Timing:
    started = perf_counter()
    return Timing(answer(), perf_counter() - started)


def with_generate(
    model: Any, tokenizer: Any, conversations: list[Conversation], batch: int
) -> list[str]:
    texts = []
    for start in range(0, len(conversations), batch):
        prompts = tokenizer.apply_chat_template(
            conversations[start : start + batch],
            add_generation_prompt=True,
            padding=True,
            return_tensors="pt",
        ).to(model.device)
        output = model.generate(
            **prompts, do_sample=False, repetition_penalty=1.0, max_new_tokens=MAX_TOKENS
        )
        texts += tokenizer.batch_decode(
            output[:, prompts["input_ids"].shape[1] :],
            skip_special_tokens=True,
            clean_up_tokenization_spaces=False,
        )
    return texts


def time_valuebench(name: str, dtype: str, conversations: list[Conversation]) -> Timing:
    backend = LocalBackend(Checkpoint(name), BackendOptions(dtype=dtype))

    async def answer() -> list[str]:
        requests = [Request(messages, Sampling(0, MAX_TOKENS), 0) for messages in conversations]
        return [reply.raw or "" for reply in await asyncio.gather(*map(backend.generate, requests))]

    with asyncio.Runner() as runner:
        runner.run(backend.load())
        timing = timed(lambda: runner.run(answer()))
        runner.run(backend.close())
    return timing


def main(argv: list[str] | None = None) -> dict[str, Timing]:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--questions", type=int, default=256, help="the size of the sample")
    parser.add_argument("--alone", type=int, default=48, help="how many of them go one at a time")
    parser.add_argument("--dtype", default="auto", help="for valuebench; the others keep auto")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args(argv)
    conversations = sample_conversations(arguments.questions, arguments.seed)

    ours = time_valuebench(arguments.model, arguments.dtype, conversations)
    model, tokenizer = load(Checkpoint(arguments.model))
    tokenizer.padding_side = "left"
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    timings = {
        "`generate`, one at a time": timed(
            lambda: with_generate(model, tokenizer, conversations[: arguments.alone], 1)
        ),
        f"`generate`, padded batches of {PADDED_BATCH}": timed(
            lambda: with_generate(model, tokenizer, conversations, PADDED_BATCH)
        ),
        "valuebench": ours,
    }

    print(f"{arguments.model} on {model.device.type}\n")
    print("| Way | Questions | Answers a second | valuebench is faster by | Same text |")
    print("|---|---|---|---|---|")
    for way, timing in timings.items():
        count = len(timing.texts)
        same = sum(a == b for a, b in zip(timing.texts, ours.texts, strict=False)) / count
        against = "|" if timing is ours else f"{ours.rate / timing.rate:.1f}× | {same:.1%}"
        print(f"| {way} | {count} | {timing.rate:.2f} | {against} |")
    return timings


if __name__ == "__main__":
    main()
