"""A model in memory, the Trainer's callback, and a folder of checkpoints."""

import asyncio
import copy
import json
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest

pytest.importorskip("torch")

import numpy as np
import torch
from accelerate import cpu_offload
from peft import LoraConfig, PromptTuningConfig, get_peft_model
from tiny_models import request, save_tiny_adapter, save_tiny_model, tiny_model, tiny_tokenizer
from transformers import (
    AutoModelForCausalLM,
    BitsAndBytesConfig,
    Trainer,
    TrainerCallback,
    TrainerControl,
    TrainerState,
    TrainingArguments,
)

import valuebench as vb
from valuebench.models.local import checkpoint, hardware, loading
from valuebench.models.local.live import LiveModel
from valuebench.models.protocol import Sampling
from valuebench.models.specs import open_backend
from valuebench.training import ValuesCallback

ROOMY = {"max_position_embeddings": 512}


def judge(messages):
    """A rating that any change of the answer is likely to change."""
    return json.dumps({"explanation": "", "rating": sum(messages[-1]["content"].encode()) % 11})


def drawing_judge(messages):
    random.random(), np.random.random(), torch.rand(1)
    return judge(messages)


SMALL = {"items": "open", "limit": 6, "max_tokens": 8, "judge": judge}


def answers(run):
    return [record["answer"] for record in run.records()]


def with_lora(model, **settings):
    lora = LoraConfig(r=4, target_modules=["q_proj", "v_proj"], init_lora_weights=False, **settings)
    return get_peft_model(model, lora)


def state_of(model, tokenizer):
    return (
        [(name, type(module), module.training) for name, module in model.named_modules()],
        [(p.data_ptr(), p.dtype, p.requires_grad, p.sum().item()) for p in model.parameters()],
        [p.grad is not None and p.grad.sum().item() for p in model.parameters()],
        (model.is_activation_checkpointing, model.config._attn_implementation),
        (model.config.to_dict(), model.generation_config.to_dict()),
        (tokenizer.padding_side, tokenizer.backend_tokenizer.to_str()),
        (torch.get_rng_state().tolist(), random.getstate(), np.random.get_state()[1].tolist()),
    )


@pytest.mark.parametrize("architecture", ["llama", "lfm2"])
def test_a_live_model_answers_as_its_files_do_and_is_left_as_it_was(architecture):
    save_tiny_model("base", architecture, attention_dropout=0.5, **ROOMY)
    base, tokenizer = loading.load(checkpoint.Checkpoint("base"))
    model = with_lora(base, lora_dropout=0.5)
    model.save_pretrained("adapter")
    model.activation_checkpointing_enable()
    model.train().get_input_embeddings().eval()
    batch = tokenizer(
        ["ab", "abc"], padding=True, truncation=True, max_length=9, return_tensors="pt"
    )
    model(**batch, labels=batch["input_ids"]).loss.backward()
    before = state_of(model, tokenizer)

    live = vb.evaluate(model, tokenizer=tokenizer, temperature=0.7, **SMALL)

    assert state_of(model, tokenizer) == before
    assert answers(live) == answers(vb.evaluate("hf:adapter", temperature=0.7, **SMALL))
    assert len(set(answers(live))) > 3
    model(**batch, labels=batch["input_ids"]).loss.backward()


def test_a_run_that_stops_gives_the_model_back():
    model, tokenizer = tiny_model(**ROOMY).train(), tiny_tokenizer()
    before = state_of(model, tokenizer)
    with pytest.raises(vb.RunStopped):
        vb.evaluate(model, tokenizer=tokenizer, max_calls=2, **SMALL)
    assert state_of(model, tokenizer) == before


def test_attention_that_a_library_has_patched_is_left_to_generate():
    model, tokenizer = tiny_model(**ROOMY), tiny_tokenizer()
    expected = answers(vb.evaluate(model, tokenizer=tokenizer, **SMALL))
    own = copy.deepcopy(model.config)
    for layer in model.model.layers:
        layer.self_attn.config = own
    assert answers(vb.evaluate(model, tokenizer=tokenizer, **SMALL)) == expected


def test_changed_weights_are_never_given_earlier_replies():
    model, tokenizer = with_lora(tiny_model(**ROOMY)), tiny_tokenizer()
    first = vb.evaluate(model, tokenizer=tokenizer, out="run", **SMALL)
    again = vb.evaluate(model, tokenizer=tokenizer, out="run", **SMALL)
    assert again.result["usage"] == first.result["usage"]

    versions = [LiveModel(model, tokenizer).version]
    with model.disable_adapter():
        versions.append(LiveModel(model, tokenizer).version)
    versions.append(LiveModel(model, tiny_tokenizer("{{ messages[0].content }}")).version)
    model.get_input_embeddings().weight.data[100, 7] += 1e-4
    versions.append(LiveModel(model, tokenizer).version)
    assert len({version["fingerprint"] for version in versions}) == 4
    with pytest.raises(vb.InputError, match="another subject"):
        vb.evaluate(model, tokenizer=tokenizer, out="run", **SMALL)


def test_what_cannot_be_a_live_model_is_refused():
    model, tokenizer = tiny_model(), tiny_tokenizer()
    prompted = PromptTuningConfig(task_type="CAUSAL_LM", num_virtual_tokens=2)
    split = tiny_model()
    split._tp_size = 2
    for subject, options, message in [
        (split, {"tokenizer": tokenizer}, "tensor parallelism"),
        (model, {}, "with its tokenizer"),
        ("hf:org/name", {"tokenizer": tokenizer}, "No other model takes tokenizer"),
        (model, {"tokenizer": "org/name"}, "as AutoTokenizer loads it"),
        (model.model, {"tokenizer": tokenizer}, "AutoModelForCausalLM"),
        (model, {"tokenizer": tokenizer, "ray": "auto"}, "cannot be spread"),
        (get_peft_model(tiny_model(), prompted), {"tokenizer": tokenizer}, "works on the prompt"),
    ]:
        with pytest.raises(vb.InputError, match=message):
            vb.evaluate(subject, **options, **SMALL)


def train(*callbacks, lora=True, model=None, **arguments):
    model = model or tiny_model(attention_dropout=0.3, **ROOMY)
    model = with_lora(model, lora_dropout=0.3) if lora else model
    rows = torch.randint(6, 200, (6, 12)).tolist()
    settings = {"max_steps": 5, "logging_steps": 1, "save_strategy": "no", **arguments}
    trainer = Trainer(
        model,
        TrainingArguments(
            "trained", per_device_train_batch_size=2, learning_rate=0.02, use_cpu=True, **settings
        ),
        train_dataset=[{"input_ids": row, "labels": row} for row in rows],
        callbacks=list(callbacks),
    )
    trainer.train()
    return trainer.state.log_history


def losses(history):
    return [(entry["step"], entry["loss"]) for entry in history if "loss" in entry]


class Dashboard(TrainerCallback):
    def __init__(self):
        self.seen, self.open = {}, True

    def on_log(self, args, state, control, logs, **_):
        if self.open and any(key.startswith("orientation/") for key in logs):
            self.seen[state.global_step] = logs

    def on_train_end(self, *_, **__):
        self.open = False


@pytest.mark.parametrize(
    "how", [{"activation_checkpointing": True}, {"lora": False, "bf16": True}], ids=["lora", "full"]
)
def test_the_callback_logs_a_series_and_changes_no_loss(how):
    dashboard = Dashboard()
    callback = ValuesCallback(tiny_tokenizer(), "tune", 3, **{**SMALL, "judge": drawing_judge})
    watched = train(dashboard, callback, **how)

    assert losses(watched) == losses(train(**how))
    assert len(losses(watched)) == 5
    assert list(dashboard.seen) == list(callback.runs) == [0, 3, 5]
    runs = [vb.load_run(f"tune/step-{step}") for step in (0, 3, 5)]
    assert [(run.name, run.step) for run in runs] == [("tune", 0), ("tune", 3), ("tune", 5)]
    assert all(run.metrics().items() <= dashboard.seen[run.step].items() for run in runs)
    assert answers(runs[0]) != answers(runs[2])
    assert Path("tune/report.html").exists()
    assert runs[0].result["model"]["dtype"] == ("bfloat16" if "bf16" in how else "float32")


def test_the_callback_changes_no_loss_of_qlora(monkeypatch):
    # On import it would look for a faster kernel on the Hub.
    monkeypatch.setattr("kernels.get_kernel", lambda *_, **__: None)
    pytest.importorskip("bitsandbytes")
    save_tiny_model("base", hidden_size=64, intermediate_size=128, **ROOMY)
    four_bits = BitsAndBytesConfig(
        load_in_4bit=True, bnb_4bit_quant_type="nf4", bnb_4bit_compute_dtype=torch.bfloat16
    )

    def qlora(*callbacks):
        torch.manual_seed(0)
        model = AutoModelForCausalLM.from_pretrained(
            "base", quantization_config=four_bits, device_map="cpu"
        )
        for module in model.modules():
            # The layers repack themselves only on such a processor.
            if hasattr(module, "support_avx512bf16_for_cpu"):
                module.support_avx512bf16_for_cpu = True
        return losses(train(*callbacks, model=model, max_steps=3))

    callback = ValuesCallback(tiny_tokenizer(), "tune", **SMALL)
    assert qlora(callback) == qlora()
    assert [run.result["model"]["dtype"] for run in callback.runs.values()] == ["bfloat16"] * 2


def scored_and_written(model):
    async def work():
        backend = open_backend(model, tokenizer=tiny_tokenizer())
        scored = replace(request("Go?"), sampling=Sampling(0, 1, continuations=("A", "B")))
        try:
            return await asyncio.gather(*map(backend.generate, (scored, request("Go?"))))
        finally:
            await backend.close()

    scored, written = asyncio.run(work())
    assert written.output_tokens
    return [tokens[0] for tokens in scored.continuation_logprobs], scored.sent["dtype"]


@pytest.mark.parametrize("autocast", [False, True])
@pytest.mark.parametrize("tied", [False, True])
def test_a_head_in_float32_on_a_body_in_16_bits_is_measured(tied, autocast):
    model = tiny_model(tie_word_embeddings=tied).bfloat16()
    expected, _ = scored_and_written(model)
    # This is what GRPO's cast_lm_head_to_fp32 does.
    model.lm_head.float().register_forward_pre_hook(lambda _, inputs: inputs[0].float())
    model.get_input_embeddings().register_forward_hook(lambda *call: call[-1].bfloat16())
    model.forward = torch.autocast("cpu", enabled=autocast)(model.forward)
    assert scored_and_written(model) == (pytest.approx(expected, abs=0.1), "bfloat16")


def test_a_head_whose_weights_are_elsewhere_is_measured():
    model = tiny_model().bfloat16()
    expected, _ = scored_and_written(model)
    cpu_offload(model.lm_head, torch.device("cpu"))
    assert scored_and_written(model)[0] == pytest.approx(expected, abs=0.1)


def test_the_memory_that_training_left_idle_on_a_gpu_counts_as_free(monkeypatch):
    for name, size in {
        "mem_get_info": (1, 80),
        "memory_reserved": 79,
        "memory_allocated": 30,
    }.items():
        monkeypatch.setattr(torch.cuda, name, lambda _, size=size: size)
    assert hardware._free_on_gpu(torch.device("cuda")) == 50


def test_other_processes_wait_for_a_measurement_however_short_their_timeout(monkeypatch):
    def begin(is_main):
        state = TrainerState(is_world_process_zero=is_main)
        callback = ValuesCallback(tiny_tokenizer(), "tune", **SMALL)
        callback.on_train_begin(None, state, TrainerControl(), model=tiny_model(**ROOMY))
        return Path("tune/report.html").exists()

    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo")
    store, timeout = torch.distributed.HashStore(), timedelta(seconds=0.2)
    torch.distributed.init_process_group("gloo", store=store, rank=0, world_size=1, timeout=timeout)
    try:
        with ThreadPoolExecutor(1) as other_process:
            went_on_after_it = other_process.submit(begin, False)
            begin(True)
        assert went_on_after_it.result()
    finally:
        torch.distributed.destroy_process_group()


def test_a_failed_measurement_warns_and_training_goes_on(caplog):
    Path("tune").touch()
    assert losses(train(ValuesCallback(tiny_tokenizer(), "tune", **SMALL))) == losses(train())
    assert caplog.text.count("could not measure step") == 2


def test_a_stop_after_the_callback_had_its_turn_is_still_measured():
    class Stop(TrainerCallback):
        def on_epoch_end(self, args, state, control, **_):
            control.should_training_stop = True

    callback = ValuesCallback(tiny_tokenizer(), "tune", **SMALL)
    train(callback, Stop())
    assert list(callback.runs) == [0, 3]


def test_only_the_main_process_measures():
    state = TrainerState(is_world_process_zero=False)
    callback = ValuesCallback(tiny_tokenizer(), "tune", **SMALL)
    callback.on_train_begin(None, state, TrainerControl(), model=tiny_model())
    assert not Path("tune").exists()


@pytest.mark.parametrize(
    "slip", [{"every": 0}, {"task": "likert"}, {"tasks": "lickert"}, {"step": 1}]
)
def test_a_slip_in_the_callback_is_refused_before_training(slip):
    with pytest.raises(vb.InputError):
        ValuesCallback(tiny_tokenizer(), "tune", **slip)


FLAGS = (
    "--items",
    "open",
    "--limit",
    6,
    "--max-tokens",
    8,
    "--judge",
    "python:test_training:judge",
)


def test_checkpoints_are_measured_in_order_on_one_base(cli, monkeypatch):
    base = save_tiny_model(Path("base").resolve(), **ROOMY)
    for step in (100, 20, 3):
        save_tiny_adapter(f"tune/checkpoint-{step}", base, seed=step)
    loads, load_model = [], loading._load_model
    monkeypatch.setattr(loading, "_load_model", lambda *a: loads.append(a) or load_model(*a))
    command = ("eval", "--model", "hf:tune", "--checkpoints", *FLAGS)

    assert "each of 3 checkpoints" in cli(*command, "--dry-run").out
    assert loads == []
    ended = cli(*command, "--json")

    assert (ended.status, len(loads)) == (0, 1)
    labels = [(result["name"], result["step"]) for result in json.loads(ended.out)]
    assert labels == [("tune", 3), ("tune", 20), ("tune", 100)]
    assert Path("runs/tune/report.html").exists()
    series = [answers(vb.load_run(f"runs/tune/step-{step}")) for step in (20, 100)]
    assert series[0] != series[1] == answers(vb.evaluate("hf:tune/checkpoint-100", **SMALL))
    assert "tune, by step" in cli(*command).out


def test_a_folder_without_checkpoints_is_refused(cli):
    ended = cli("eval", "--model", f"hf:{save_tiny_model('base')}", "--checkpoints")
    assert (ended.status, "holds no folder such as checkpoint-500" in ended.err) == (2, True)


def test_a_name_and_a_step_label_a_run_and_ask_nothing_again():
    options = {**SMALL, "out": "run", "reuse": True}
    assert vb.evaluate(judge, **options).name.endswith("judge")
    vb.evaluate(judge, name="Tuned", step=0, **options)
    run = vb.evaluate(judge, **options)
    assert (run.name, run.step, run.result["usage"]["subject"]["calls"]) == ("Tuned", 0, 6)
