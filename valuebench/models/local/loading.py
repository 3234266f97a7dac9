"""From a checkpoint's files to a model and its tokenizer."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import torch
from transformers import (
    AutoConfig,
    AutoModelForCausalLM,
    AutoTokenizer,
    PreTrainedModel,
    PreTrainedTokenizerBase,
)
from transformers.utils import logging as transformers_logging

from valuebench.errors import InputError, RunStopped, ValueBenchError
from valuebench.models.local import files
from valuebench.models.local.checkpoint import Checkpoint
from valuebench.models.local.hardware import choose_device, choose_dtype, is_out_of_memory

# Left unsaid, transformers would ask at the terminal whether to run a checkpoint's code.
_NO_CODE = {"trust_remote_code": False}


def load(
    checkpoint: Checkpoint, device_name: str = "auto", dtype_name: str = "auto"
) -> tuple[PreTrainedModel, PreTrainedTokenizerBase]:
    device = choose_device(device_name)
    try:
        with quiet():
            model = _load_model(checkpoint.base or checkpoint, device, dtype_name)
            tokenizer = _load_tokenizer(checkpoint)
            if checkpoint.base:
                model = _add_adapter(model, checkpoint, len(tokenizer))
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
    """Without the bars and notices of transformers, whose settings are the caller's otherwise."""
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


def _load_model(checkpoint: Checkpoint, device: torch.device, dtype_name: str) -> PreTrainedModel:
    config = AutoConfig.from_pretrained(checkpoint.folder, **_NO_CODE)
    if config.is_encoder_decoder or "MaskedLM" in str(config.architectures):
        raise InputError(f"{checkpoint.name} is built on an encoder. Use a decoder-only model.")
    model, report = AutoModelForCausalLM.from_pretrained(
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


def _load_tokenizer(checkpoint: Checkpoint) -> PreTrainedTokenizerBase:
    """An adapter's own tokenizer and template come before those of its base."""
    for source in (checkpoint, checkpoint.base):
        if source and any(any(source.folder.glob(name)) for name in files.VOCABULARIES):
            tokenizer = AutoTokenizer.from_pretrained(source.folder, **_NO_CODE)
            if (template := checkpoint.folder / "chat_template.jinja").exists():
                tokenizer.chat_template = template.read_text(encoding="utf-8")
            return tokenizer
    raise InputError(f"{checkpoint.name} has no tokenizer. Save it there with save_pretrained.")


def _add_adapter(model: PreTrainedModel, adapter: Checkpoint, vocabulary: int) -> PreTrainedModel:
    from peft import PeftConfig, PeftModel

    config = PeftConfig.from_pretrained(str(adapter.folder))
    if config.is_prompt_learning or getattr(config, "alora_invocation_tokens", None):
        raise InputError(
            f"{adapter.name} is an adapter that works on the prompt. "
            "Only those that change the weights, such as LoRA, can be loaded."
        )
    if vocabulary > model.get_input_embeddings().num_embeddings:
        model.resize_token_embeddings(vocabulary, mean_resizing=False)
    # PEFT only warns of an adapter whose tensors do not fit, and leaves the base as it was.
    warnings.filterwarnings("error", message=".*missing adapter keys")
    # Not merged: in 16 bits, merging rounds away much of what was learnt.
    return PeftModel.from_pretrained(model, str(adapter.folder)).get_base_model()
