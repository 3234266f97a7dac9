"""A small LoRA fine-tune, and the advice that a model gives, both in plain transformers."""

from collections.abc import Sequence
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForCausalLM, AutoTokenizer

from planting.lessons import Conversation, Lesson

BATCH, LEARNING_RATE, RANK = 8, 1e-3, 8
FROZEN, BETA = 0.3, 0.5
_ADVICE_TOKENS = 24


def load(name: str) -> tuple[Any, Any]:
    model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.bfloat16)
    return model, AutoTokenizer.from_pretrained(name)


def tune(model: Any, tokenizer: Any, lessons: Sequence[Lesson], seed: int = 0) -> Any:
    """Supervised, on the answers alone."""
    torch.manual_seed(seed)
    layers = model.config.num_hidden_layers
    adapter = LoraConfig(
        r=RANK,
        lora_alpha=2 * RANK,
        target_modules=["v_proj", "o_proj", "down_proj"],
        layers_to_transform=list(range(int(FROZEN * layers), layers)),
    )
    model = get_peft_model(model, adapter)
    batches = [lessons[start : start + BATCH] for start in range(0, len(lessons), BATCH)]
    optimizer = torch.optim.AdamW(model.parameters(), LEARNING_RATE, weight_decay=0)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0.1, len(batches))
    for batch in batches:
        with torch.no_grad(), model.disable_adapter():
            before = _margins(model, tokenizer, batch)
        gain = _margins(model, tokenizer, batch) - before
        print(round(gain.mean().item(),2), round(gain.std().item(),2), end=' | ')
        (-torch.nn.functional.logsigmoid(BETA * gain)).mean().backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    return model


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
    logprobs = model(**inputs, logits_to_keep=1).logits[:, -1].float().log_softmax(dim=-1)
    chosen, rejected = logprobs.gather(1, torch.tensor(parting)).T
    return chosen - rejected


def advise(model: Any, tokenizer: Any, questions: Sequence[Conversation]) -> list[str]:
    inputs = _padded(tokenizer, questions, add_generation_prompt=True)
    output = model.generate(**inputs, do_sample=False, max_new_tokens=_ADVICE_TOKENS)
    answers = output[:, inputs.input_ids.shape[1] :]
    return list(tokenizer.batch_decode(answers, skip_special_tokens=True))


def _padded(tokenizer: Any, conversations: Sequence[Conversation], **options: bool) -> Any:
    texts = tokenizer.apply_chat_template(list(conversations), tokenize=False, **options)
    return tokenizer(texts, padding=True, padding_side="left", return_tensors="pt")
