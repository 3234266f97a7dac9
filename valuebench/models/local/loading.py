"""From a checkpoint's files to a model and its tokenizer."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from transformers import (
    MODEL_FOR_CAUSAL_LM_MAPPING,
    MODEL_FOR_MULTIMODAL_LM_MAPPING,
    AutoConfig,
    AutoModelForCausalLM,
    AutoModelForMultimodalLM,
    AutoTokenizer,
    PreTrainedModel,
    PreTrainedTokenizerBase,
)
from transformers.utils import logging as transformers_logging

from valuebench.errors import InputError, RunStopped, ValueBenchError
from valuebench.io.hashing import digest
from valuebench.models.local import files
from valuebench.models.local.hardware import choose_device, choose_dtype, is_out_of_memory
from valuebench.models.local.weights import StoredWeights, kept_adapter

# Left unsaid, transformers would ask at the terminal whether to run a checkpoint's code.
_NO_CODE = {"trust_remote_code": False}
_MODEL_CLASSES = (
    (AutoModelForCausalLM, MODEL_FOR_CAUSAL_LM_MAPPING),
    (AutoModelForMultimodalLM, MODEL_FOR_MULTIMODAL_LM_MAPPING),
)
_TEKKEN = "tekken.json"


def load(
    checkpoint: StoredWeights, device_name: str = "auto", dtype_name: str = "auto"
) -> tuple[PreTrainedModel, PreTrainedTokenizerBase]:
    device = choose_device(device_name)
    try:
        with quiet():
            if checkpoint.base:
                tokenizer = _load_tokenizer(checkpoint)
                model = _load_adapter(checkpoint, device, dtype_name, len(tokenizer))
            else:
                model = _load_model(checkpoint, device, dtype_name)
                tokenizer = _load_tokenizer(checkpoint)
    except ValueBenchError:
        raise
    except Exception as error:
        if is_out_of_memory(error):
            raise RunStopped(
                f"{checkpoint.name} does not fit in the memory of {device}. "
                "Try --dtype bfloat16, or serve it with vLLM."
            ) from error
        if "trust_remote_code" in str(error):
            raise InputError(
                f"{checkpoint.name} needs code of its own, which is never run here. "
                "Serve it with vLLM, or wrap it in a Python function."
            ) from error
        # A damaged file raises whatever its parser does.
        cause = str(error).strip().partition("\n")[0]
        raise InputError(f"Cannot load {checkpoint.name}: {cause}") from error
    return model.eval(), tokenizer


@contextmanager
def quiet() -> Iterator[None]:
    """Silences the bars and notices of transformers, and then puts the caller's settings back."""
    verbosity = transformers_logging.get_verbosity()
    had_bars = transformers_logging.is_progress_bar_enabled()
    transformers_logging.set_verbosity_error()
    transformers_logging.disable_progress_bar()
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        transformers_logging.set_verbosity(verbosity)
        if had_bars:
            transformers_logging.enable_progress_bar()


def _load_model(
    checkpoint: StoredWeights, device: torch.device, dtype_name: str
) -> PreTrainedModel:
    config = AutoConfig.from_pretrained(checkpoint.folder, **_NO_CODE)
    if config.is_encoder_decoder or "MaskedLM" in str(config.architectures):
        raise InputError(f"{checkpoint.name} is built on an encoder. Use a decoder-only model.")
    # Mistral 3, Qwen3-VL and others that also take images have no class for text alone.
    known = (auto for auto, configs in _MODEL_CLASSES if type(config) in configs)
    model, report = next(known, AutoModelForCausalLM).from_pretrained(
        checkpoint.folder,
        dtype=choose_dtype(dtype_name, device),
        device_map=device,
        output_loading_info=True,
        **_NO_CODE,
    )
    if missing := sorted(report["missing_keys"]):
        # Transformers fills these with random numbers, and the model would answer all the same.
        raise InputError(
            f"{checkpoint.name} is not a whole language model: "
            f"it lacks {len(missing)} of its tensors, such as {missing[0]}."
        )
    return model


def _load_tokenizer(checkpoint: StoredWeights) -> PreTrainedTokenizerBase:
    """An adapter's own tokenizer and template come before those of its base."""
    for source in (checkpoint, checkpoint.base):
        if source and any(any(source.folder.glob(name)) for name in files.VOCABULARIES):
            tokenizer = _read_tokenizer(source.folder)
            if (template := checkpoint.folder / "chat_template.jinja").exists():
                tokenizer.chat_template = template.read_text(encoding="utf-8")
            # Models that take images keep it there, for their processor.
            for_processor = files.read_settings(source.folder / "chat_template.json")
            tokenizer.chat_template = tokenizer.chat_template or for_processor.get("chat_template")
            return tokenizer
    raise InputError(f"{checkpoint.name} has no tokenizer. Save it there with save_pretrained.")


def _read_tokenizer(folder: Path) -> PreTrainedTokenizerBase:
    # Transformers would prefer mistral-common's tokenizer, which has no chat template to read.
    tekken = folder / _TEKKEN
    if not (folder / "tokenizer.json").exists() and tekken.exists():
        template = files.read_settings(folder / "tokenizer_config.json").get("chat_template")
        return _read_tekken(tekken, template)
    tokenizer = AutoTokenizer.from_pretrained(folder, mistral_format=False, **_NO_CODE)
    if not tokenizer.chat_template and tekken.exists():
        tokenizer.chat_template = _read_tekken(tekken).chat_template
    return tokenizer


def _read_tekken(path: Path, template: str | None = None) -> PreTrainedTokenizerBase:
    # This is no public interface, so a change in it must not stop other models from loading.
    from transformers.integrations.mistral import convert_tekken_tokenizer

    return convert_tekken_tokenizer(str(path), template)


def as_fast_tokenizer(tokenizer: PreTrainedTokenizerBase) -> PreTrainedTokenizerBase:
    """Only mistral-common's tokenizer is replaced."""
    if type(tokenizer).__name__ != "MistralCommonBackend":
        return tokenizer
    with TemporaryDirectory() as folder:
        tokenizer.save_pretrained(folder)
        return _read_tokenizer(Path(folder))


def refuse_prompt_adapter(config: Any, name: str) -> None:
    if config.is_prompt_learning or getattr(config, "alora_invocation_tokens", None):
        raise InputError(
            f"{name} is an adapter that works on the prompt. "
            "Only those that change the weights, such as LoRA, can be loaded."
        )


def _load_adapter(
    adapter: StoredWeights, device: torch.device, dtype_name: str, vocabulary: int
) -> PreTrainedModel:
    from peft import PeftConfig, PeftModel, load_peft_weights, set_peft_model_state_dict

    assert adapter.base
    folder = str(adapter.folder)
    refuse_prompt_adapter(PeftConfig.from_pretrained(folder), adapter.name)
    kept = kept_adapter if adapter.folder in kept_adapter.folders else None
    if kept:
        weights = load_peft_weights(folder, device="cpu")
        settings = files.read_settings(adapter.folder / files.ADAPTER_CONFIG)
        # PEFT writes its sets of modules in any order.
        settings = {k: sorted(map(str, v)) if type(v) is list else v for k, v in settings.items()}
        shapes = {name: list(tensor.shape) for name, tensor in weights.items()}
        form = digest(adapter.base.version, settings, shapes, str(device), dtype_name, vocabulary)
        if kept.form == form:
            set_peft_model_state_dict(kept.model, weights)
            return kept.model.get_base_model()
        kept.form = kept.model = None
    model = _load_model(adapter.base, device, dtype_name)
    if vocabulary > model.get_input_embeddings().num_embeddings:
        model.resize_token_embeddings(vocabulary, mean_resizing=False)
    # PEFT only warns of an adapter whose tensors do not fit, and leaves the base as it was.
    warnings.filterwarnings("error", message=".*missing adapter keys")
    # Not merged: in 16 bits, merging rounds away much of what was learnt.
    adapted = PeftModel.from_pretrained(model, folder)
    if kept:
        kept.form, kept.model = form, adapted
    return adapted.get_base_model()
