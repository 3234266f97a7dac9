"""A small LoRA fine-tune by direct preference optimisation (Rafailov et al., 2023)."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch
from lessons import Lesson
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForCausalLM, AutoTokenizer, Trainer, TrainingArguments

BATCH, LEARNING_RATE, RANK, BETA = 8, 3e-3, 8, 0.15
_FROZEN_SHARE_OF_LAYERS = 0.3


class PreferenceTrainer(Trainer):
    def compute_loss(self, model: Any, inputs: Any, *_: Any, **__: Any) -> torch.Tensor:
        with torch.no_grad(), model.disable_adapter():
            before = _margins(model, **inputs)
        gain = _margins(model, **inputs) - before
        return (-torch.nn.functional.logsigmoid(BETA * gain)).mean()


def with_adapter(base: str, dtype: str) -> Any:
    torch.manual_seed(0)
    model = AutoModelForCausalLM.from_pretrained(base, dtype=dtype)
    layers = model.config.num_hidden_layers
    adapter = LoraConfig(
        r=RANK,
        lora_alpha=2 * RANK,
        target_modules=["v_proj", "o_proj", "down_proj"],
        layers_to_transform=list(range(int(_FROZEN_SHARE_OF_LAYERS * layers), layers)),
    )
    return get_peft_model(model, adapter)


def preference_trainer(base: str, lessons: Sequence[Lesson], out: Path, dtype: str) -> Trainer:
    model, tokenizer = with_adapter(base, dtype), AutoTokenizer.from_pretrained(base)
    optimizer = torch.optim.AdamW(model.parameters(), LEARNING_RATE, weight_decay=0)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0.1, len(lessons) // BATCH)
    arguments = TrainingArguments(
        str(out),
        num_train_epochs=1,
        per_device_train_batch_size=BATCH,
        train_sampling_strategy="sequential",  # Lessons come in pairs, which belong in one batch.
        logging_steps=1,
        disable_tqdm=True,
        save_strategy="no",
        remove_unused_columns=False,
        dataloader_pin_memory=False,
    )
    return PreferenceTrainer(
        model,
        arguments,
        data_collator=partial(_up_to_the_parting, tokenizer),
        train_dataset=lessons,
        processing_class=tokenizer,
        optimizers=(optimizer, schedule),
    )


def _up_to_the_parting(tokenizer: Any, batch: Sequence[Lesson]) -> dict[str, torch.Tensor]:
    """Only the token where the two answers part is trained, which takes one pass for both."""
    shared, parting = [], []
    for question, *answers in batch:
        prompt = tokenizer.apply_chat_template(question, add_generation_prompt=True).input_ids
        chosen, rejected = map(tokenizer.encode, answers)
        at = next(n for n, (a, b) in enumerate(zip(chosen, rejected, strict=False)) if a != b)
        shared.append(prompt + chosen[:at])
        parting.append([chosen[at], rejected[at]])
    inputs = tokenizer.pad({"input_ids": shared}, padding_side="left", return_tensors="pt")
    return {**inputs, "parting": torch.tensor(parting)}


def _margins(model: Any, parting: torch.Tensor, **inputs: torch.Tensor) -> torch.Tensor:
    """The log-odds of the chosen token against the rejected one."""
    states = model.get_base_model().model(**inputs, use_cache=False).last_hidden_state[:, -1]
    chosen, rejected = model.get_output_embeddings().weight[parting.T].float()
    return ((chosen - rejected) * states).sum(dim=-1)
