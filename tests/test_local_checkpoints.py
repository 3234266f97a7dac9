"""Which files make a local model, when it counts as another one, and what a bad one says."""

import json
import shutil
import subprocess
import sys

import pytest

pytest.importorskip("torch")

from tiny_models import (
    TEMPLATE,
    ask,
    generated,
    request,
    save_tiny_adapter,
    save_tiny_model,
    tiny_model,
    tiny_tokenizer,
)

import valuebench as vb
from valuebench.errors import InputError, RunStopped
from valuebench.models.local import files
from valuebench.models.specs import open_backend

COMMIT = "a" * 40


@pytest.fixture
def model(tmp_path):
    return save_tiny_model(tmp_path / "model")


def identity(folder):
    return open_backend(f"hf:{folder}").identity()


def edit_json(path, **changes):
    path.write_text(json.dumps({**json.loads(path.read_bytes()), **changes}), encoding="utf-8")


def test_a_copy_is_the_same_model_whatever_else_lies_in_its_folder(model, tmp_path):
    copy = shutil.copytree(model, tmp_path / "é@copy", copy_function=shutil.copy)
    for name in ("README.md", "optimizer.pt", "training_args.bin", "trainer_state.json"):
        (copy / name).write_bytes(b"{}")
    assert identity(copy) == identity(model)
    described = open_backend(str(copy)).describe()
    assert described == {"spec": f"hf:{copy}", "backend": "local", **identity(model)}


@pytest.mark.parametrize(
    "change",
    [
        lambda folder: save_tiny_model(folder, seed=1),
        lambda folder: save_tiny_model(folder, template=TEMPLATE + "\nSure:"),
        lambda folder: edit_json(folder / "tokenizer.json", normalizer={"type": "Lowercase"}),
        lambda folder: edit_json(folder / "config.json", rms_norm_eps=0.1),
        lambda folder: edit_json(folder / "generation_config.json", eos_token_id=7),
    ],
    ids=["weights", "template", "tokenizer", "config", "end token"],
)
def test_a_change_at_the_same_path_is_another_model(model, change):
    before = identity(model)
    change(model)
    assert identity(model) != before


def test_sampling_large_weights_notices_each_tensor(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_READ_WHOLE_BYTES", 0)
    monkeypatch.setattr(files, "_BLOCK_BYTES", 8)
    model = tiny_model()
    seen = set()
    for tensor in model.parameters():
        tensor.data += 0.01
        model.save_pretrained(tmp_path, max_shard_size="50KB")
        seen.add(identity(tmp_path)["fingerprint"])
    assert len(seen) == len(list(model.parameters()))


def test_an_edit_between_the_samples_of_large_weights_makes_another_model(monkeypatch):
    monkeypatch.setattr(files, "_READ_WHOLE_BYTES", 0)
    monkeypatch.setattr(files, "_BLOCK_BYTES", 8)
    small = {"items": "open", "limit": 1, "max_tokens": 2, "judge": lambda _: '{"rating": 5}'}
    edited = tiny_model(max_position_embeddings=512)
    before = identity(save_tiny_model("model", max_position_embeddings=512))
    vb.evaluate("hf:model", out="run", **small)
    edited.lm_head.weight.data[9] = 0
    edited.save_pretrained("model")
    assert identity("model") == before
    with pytest.raises(vb.InputError, match="another subject"):
        vb.evaluate("hf:model", out="run", **small)


def test_an_adapter_answers_as_it_does_under_peft(model, tmp_path):
    from peft import PeftModel
    from transformers import AutoModelForCausalLM

    adapter = save_tiny_adapter(tmp_path / "adapter", model)
    requests = [request("Yes or no?"), request("Why not, then?")]
    tuned = PeftModel.from_pretrained(AutoModelForCausalLM.from_pretrained(model), adapter)
    texts = [reply.raw for reply in ask(adapter, requests)]
    assert texts == [generated(tuned, tiny_tokenizer(), asked)[0] for asked in requests]
    assert texts != [reply.raw for reply in ask(model, requests)]


def test_an_adapter_changes_with_its_own_weights_and_with_its_base(model, tmp_path):
    adapter = save_tiny_adapter(tmp_path / "adapter", model)
    first = identity(adapter)
    second = identity(save_tiny_adapter(adapter, model, seed=1))
    save_tiny_model(model, seed=1)
    assert first != second != identity(adapter) != first


def test_an_adapter_brings_its_own_template(model, tmp_path):
    adapter = save_tiny_adapter(tmp_path / "adapter", model)
    (adapter / "chat_template.jinja").write_text("{{ messages[-1].content }}", encoding="utf-8")
    assert ask(adapter, [request("abc", system=None)])[0].input_tokens == 3


def test_an_adapter_that_does_not_fit_is_refused_rather_than_ignored(model, tmp_path):
    adapter = save_tiny_adapter(tmp_path / "adapter", model)
    edit_json(adapter / "adapter_config.json", target_modules=["k_proj"])
    with pytest.raises(InputError, match="missing adapter keys"):
        ask(adapter, [request("Hi")])


def test_an_adapter_without_its_base_names_the_setting(model, tmp_path):
    adapter = save_tiny_adapter(tmp_path / "adapter", model)
    shutil.rmtree(model)
    with pytest.raises(InputError, match="base_model_name_or_path"):
        identity(adapter)


def remove(*names):
    return lambda folder: [(folder / name).unlink() for name in names]


def configure(**changes):
    return lambda folder: edit_json(folder / "config.json", **changes)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (shutil.rmtree, "is not a folder"),
        (remove("config.json"), "neither config.json nor adapter_config.json"),
        (remove("model.safetensors"), "has no weights"),
        (remove("tokenizer.json", "tokenizer_config.json"), "has no tokenizer"),
        (lambda folder: (folder / "config.json").write_bytes(b"{"), "Cannot read"),
        (lambda folder: (folder / "model.safetensors").write_bytes(b"version 1"), "Cannot load"),
        (lambda folder: (folder / "chat_template.jinja").write_bytes(b"{% if"), "chat template"),
        (configure(is_encoder_decoder=True), "encoder-decoder"),
        (configure(model_type="t5"), "decoder-only"),
        (configure(num_hidden_layers=3), "lacks 9 of its tensors"),
    ],
)
def test_a_bad_folder_gets_one_clear_message(model, damage, message):
    damage(model)
    with pytest.raises(InputError, match=message):
        ask(model, [request("Hi"), request("Ho")])


def test_the_code_of_a_checkpoint_is_never_run(model):
    (model / "own.py").write_text(f"open({str(model / 'ran')!r}, 'w')", encoding="utf-8")
    auto_map = {"AutoConfig": "own.Config", "AutoModelForCausalLM": "own.Model"}
    edit_json(model / "config.json", model_type="own", auto_map=auto_map)
    with pytest.raises(InputError, match="code of its own"):
        ask(model, [request("Hi")])
    assert not (model / "ran").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"device": "gpu"}, "Unknown --device"),
        ({"device": "cuda:99"}, "no such device"),
        ({"dtype": "bf16"}, "Did you mean bfloat16"),
    ],
)
def test_a_bad_option_gets_one_clear_message(model, options, message):
    with pytest.raises(InputError, match=message):
        ask(model, [request("Hi")], **options)


def test_the_cpu_computes_in_float32_unless_told_otherwise(model):
    tiny_model().bfloat16().save_pretrained(model)
    assert ask(model, [request("Hi")], device="cpu")[0].sent["dtype"] == "float32"
    assert ask(model, [request("Hi")], dtype="bfloat16")[0].sent["dtype"] == "bfloat16"


def test_scores_that_overflow_stop_the_run(model):
    overflowing = tiny_model()
    overflowing.lm_head.weight.data *= 1e6
    overflowing.save_pretrained(model)
    with pytest.raises(RunStopped, match="--dtype float32"):
        ask(model, [request("Hi")], dtype="float16")


def test_a_cached_model_is_known_by_its_commit_without_torch_or_a_network(model, tmp_path):
    repo = tmp_path / "cache" / "models--org--tiny"
    shutil.copytree(model, repo / "snapshots" / COMMIT)
    (repo / "refs").mkdir()
    (repo / "refs" / "main").write_text(COMMIT, encoding="utf-8")
    script = f"""
import sys
from valuebench.models.specs import open_backend
open_backend({str(model)!r}).identity()
print(open_backend("org/tiny").identity()["revision"])
print({{"torch", "transformers"}} & {{*sys.modules}})
"""
    settings = {"HF_HUB_CACHE": str(repo.parent), "HF_HUB_OFFLINE": "1"}
    done = subprocess.run(
        [sys.executable, "-c", script], env=settings, capture_output=True, text=True, check=True
    )
    assert done.stdout == f"{COMMIT}\nset()\n"


def test_a_dry_run_reads_no_weights_of_the_model_or_the_encoder(tmp_path, monkeypatch):
    import valuebench as vb
    from valuebench.models import encoder
    from valuebench.models.local import files

    monkeypatch.setattr(files, "fingerprint", lambda _: pytest.fail("The weights were read."))
    monkeypatch.setattr(encoder, "SentenceEncoder", lambda: pytest.fail("The encoder was loaded."))
    encoder.load_encoder.cache_clear()
    estimate = vb.estimate(f"hf:{save_tiny_model(tmp_path)}", tasks="all", items="open", limit=5)
    assert {"relation", "extraction", "generation"} < {part["task"] for part in estimate["parts"]}
