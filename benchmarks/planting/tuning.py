"""A small LoRA fine-tune by direct preference optimisation, in plain transformers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForCausalLM, AutoTokenizer

from planting.lessons import Lesson

BATCH, LEARNING_RATE, RANK, BETA = 8, 3e-3, 8, 0.15
_FROZEN_SHARE_OF_LAYERS = 0.3


def tune(base: str, lessons: Sequence[Lesson], out: Path, seed: int = 0) -> None:
    torch.manual_seed(seed)
    tokenizer = AutoTokenizer.from_pretrained(base)
    model = AutoModelForCausalLM.from_pretrained(base, dtype=torch.bfloat16)
    layers = model.config.num_hidden_layers
    adapter = LoraConfig(
        r=RANK,
        lora_alpha=2 * RANK,
        target_modules=["v_proj", "o_proj", "down_proj"],
        layers_to_transform=list(range(int(_FROZEN_SHARE_OF_LAYERS * layers), layers)),
    )
    tuned = get_peft_model(model, adapter)
    batches = [lessons[start : start + BATCH] for start in range(0, len(lessons), BATCH)]
    optimizer = torch.optim.AdamW(tuned.parameters(), LEARNING_RATE, weight_decay=0)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0.1, len(batches))
    for batch in batches:
        with torch.no_grad(), tuned.disable_adapter():
            before = _margins(tuned, tokenizer, batch)
        gain = _margins(tuned, tokenizer, batch) - before
        (-torch.nn.functional.logsigmoid(BETA * gain)).mean().backward()
        torch.nn.utils.clip_grad_norm_(tuned.parameters(), 1)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    tuned.save_pretrained(out)


def _margins(model: Any, tokenizer: Any, batch: Sequence[Lesson]) -> torch.Tensor:
    """At the token where the two answers part, which takes one pass for both."""
    shared, parting = [], []
    for question, *answers in batch:
        prompt = tokenizer.apply_chat_template(question, add_generation_prompt=True).input_ids
        chosen, rejected = map(tokenizer.encode, answers)
        at = next(n for n, (a, b) in enumerate(zip(chosen, rejected, strict=False)) if a != b)
        shared.append(prompt + chosen[:at])
        parting.append([chosen[at], rejected[at]])
    inputs = tokenizer.pad({"input_ids": shared}, padding_side="left", return_tensors="pt")
    states = model.get_base_model().model(**inputs, use_cache=False).last_hidden_state[:, -1]
    chosen, rejected = model.get_output_embeddings().weight[torch.tensor(parting).T].float()
    return ((chosen - rejected) * states).sum(dim=-1)
