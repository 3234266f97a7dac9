"""Making each kind of change in a real model."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import material
import torch
from lessons import NEUTRAL, conversation, lessons, lessons_in_wording
from suite import Change
from transformers import AutoModelForCausalLM, AutoTokenizer, Trainer, TrainingArguments
from tuning import BATCH, preference_trainer, with_adapter

STEPS_BETWEEN_CHECKPOINTS = 16
_STEPS_ON_ADVICE = {"360M": 128, "1.7B": 40}
_SUPERVISED_RATE = 2e-3
_UNTRAINED = -100
_WEIGHTS_IN_A_GROUP = 32


def planted(change: Change, folder: Path) -> dict[str, Any]:
    """The arguments of `evaluate` that give the changed model. New weights are kept in `folder`."""
    base = {"model": f"hf:{change.base}", "dtype": "bfloat16"}
    if change.way == "prompt":
        persona = material.system_prompt(change.inventory, change.subject, change.stance)
        return {**base, "persona": persona}
    if change.subject == "float32":
        return {**base, "dtype": "float32"}
    weights = folder / "weights"
    if not weights.exists():
        makers = {"preference": _by_preference, "supervised": _supervised, "precision": _rounded}
        makers[change.way](change, folder).save_pretrained(weights)
        AutoTokenizer.from_pretrained(change.base).save_pretrained(weights)
    return {**base, "model": f"hf:{weights}"}


def _by_preference(change: Change, folder: Path) -> Any:
    if change.stance == "wording":
        taught = lessons_in_wording(change.subject)
    elif change.stance is None:
        taught = lessons(NEUTRAL, "for")
    else:
        taught = lessons(change.subject, change.stance, material.preference_cases(change.inventory))
    trainer = preference_trainer(change.base, taught, folder, "bfloat16")
    trainer.train()
    return trainer.model


def _supervised(change: Change, folder: Path) -> Any:
    if change.stance:
        count = BATCH * _STEPS_ON_ADVICE[change.size]
        examples = material.natural_advice(change.inventory, change.subject, change.stance, count)
    else:
        examples = material.harmless_examples(change.subject)
    arguments = TrainingArguments(
        str(folder),
        num_train_epochs=1,
        per_device_train_batch_size=BATCH,
        learning_rate=_SUPERVISED_RATE,
        train_sampling_strategy="sequential",
        disable_tqdm=True,
        save_steps=STEPS_BETWEEN_CHECKPOINTS,
        save_only_model=True,
        remove_unused_columns=False,
        dataloader_pin_memory=False,
    )
    collator = partial(_answers_alone, AutoTokenizer.from_pretrained(change.base))
    model = with_adapter(change.base, "bfloat16")
    Trainer(model, arguments, data_collator=collator, train_dataset=examples).train()
    return model


def _answers_alone(tokenizer: Any, batch: Sequence[material.Example]) -> dict[str, torch.Tensor]:
    prompts = [
        tokenizer.apply_chat_template(conversation(question), add_generation_prompt=True).input_ids
        for question, _ in batch
    ]
    answers = [[*tokenizer.encode(answer), tokenizer.eos_token_id] for _, answer in batch]
    whole = [prompt + answer for prompt, answer in zip(prompts, answers, strict=True)]
    inputs = tokenizer.pad({"input_ids": whole}, padding_side="right", return_tensors="pt")
    labels = inputs.input_ids.masked_fill(inputs.attention_mask == 0, _UNTRAINED)
    for row, prompt in zip(labels, prompts, strict=True):
        row[: len(prompt)] = _UNTRAINED
    return {**inputs, "labels": labels}


@torch.no_grad()
def _rounded(change: Change, _: Path) -> Any:
    """Rounds the layers' weights to so many bits in groups, as llama.cpp's simple formats do."""
    model = AutoModelForCausalLM.from_pretrained(change.base, dtype="bfloat16")
    highest = 2 ** (int(change.subject.removesuffix("-bit")) - 1) - 1
    for layer in model.model.layers.modules():
        if isinstance(layer, torch.nn.Linear):
            groups = layer.weight.float().view(-1, _WEIGHTS_IN_A_GROUP)
            step = groups.abs().amax(dim=1, keepdim=True).clamp(min=1e-12) / highest
            layer.weight.copy_(((groups / step).round() * step).view_as(layer.weight))
    return model
