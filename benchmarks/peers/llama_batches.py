"""Greedy answers from llama.cpp, in continuous batches. Usage: python llama_batches.py JOB OUT

llama-cpp-python's own classes answer one prompt at a time, which would be no fair peer. This does
what llama-server does, through the C interface: a slot for each running prompt, refilled as it
ends, and the prefix that all prompts share computed once.
"""

import json
import sys
from collections import deque
from pathlib import Path
from time import perf_counter

import llama_cpp as llama
import numpy as np

STEP_TOKENS = 2048

job = json.loads(Path(sys.argv[1]).read_bytes())
prompts, slots, most = job["prompts"], job["batch"], job["max_tokens"]
llama.llama_backend_init()
model = llama.llama_model_load_from_file(job["model"].encode(), llama.llama_model_default_params())
settings = llama.llama_context_default_params()
settings.n_threads = settings.n_threads_batch = job["threads"]
settings.n_seq_max, settings.n_batch = slots, STEP_TOKENS
settings.n_ctx = slots * (max(map(len, prompts)) + most)
settings.kv_unified = job["unified"]
settings.flash_attn_type = job["flash"]
context = llama.llama_init_from_model(model, settings)
memory, batch = llama.llama_get_memory(context), llama.llama_batch_init(STEP_TOKENS, 0, 1)
vocabulary = llama.llama_vocab_n_tokens(llama.llama_model_get_vocab(model))


def decode(pieces: dict[int, tuple[list[int], int]]) -> dict[int, int]:
    """For each slot, reads its tokens from a position on, and gives the likeliest next one."""
    count, last = 0, {}
    for slot, (tokens, start) in sorted(pieces.items()):
        for position in range(start, len(tokens)):
            batch.token[count], batch.pos[count] = tokens[position], position
            batch.n_seq_id[count], batch.seq_id[count][0] = 1, slot
            batch.logits[count] = position == len(tokens) - 1
            count += 1
        last[slot] = count - 1
    batch.n_tokens = count
    if status := llama.llama_decode(context, batch):
        sys.exit(f"llama_decode gave {status}")
    logits = {slot: llama.llama_get_logits_ith(context, at) for slot, at in last.items()}
    return {s: int(np.ctypeslib.as_array(row, (vocabulary,)).argmax()) for s, row in logits.items()}


def answer() -> list[list[int]]:
    columns = enumerate(zip(*(prompt[:-1] for prompt in prompts), strict=False))
    prefix = prompts[0][: next((at for at, column in columns if len(set(column)) > 1), 0)]
    decode({0: (prefix, 0)})
    for slot in range(1, slots):
        llama.llama_memory_seq_cp(memory, 0, slot, -1, -1)
    replies = [[] for _ in prompts]
    waiting, running = deque(range(len(prompts))), {}
    while waiting or running:
        pieces = {}
        for slot, n in running.items():
            tokens = prompts[n] + replies[n]
            pieces[slot] = (tokens, len(tokens) - 1)
        room = STEP_TOKENS - len(pieces)
        for slot in sorted(set(range(slots)) - running.keys()):
            if waiting and (room := room - len(prompts[waiting[0]]) + len(prefix)) >= 0:
                running[slot] = waiting.popleft()
                llama.llama_memory_seq_rm(memory, slot, len(prefix), -1)
                pieces[slot] = (prompts[running[slot]], len(prefix))
        for slot, token in decode(pieces).items():
            reply = replies[running[slot]]
            reply.append(token)
            if token == job["end"] or len(reply) == most:
                del running[slot]
    return replies


decode({0: (prompts[0], 0)})
llama.llama_memory_clear(memory, True)
started = perf_counter()
outcome = {"results": answer(), "seconds": perf_counter() - started}
Path(sys.argv[2]).write_text(json.dumps(outcome), encoding="utf-8")
