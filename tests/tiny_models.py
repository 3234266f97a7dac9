"""Real architectures with a few random weights, saved as a user's checkpoint would be."""

import asyncio

from valuebench.models.protocol import BackendOptions, Request, Sampling
from valuebench.models.specs import open_backend

CONTEXT = 256
SPECIAL_TOKENS = ["<pad>", "<end>", "<turn>", "</turn>", "<think>", "</think>"]
TEMPLATE = (
    "{% for m in messages %}<turn>{{ m.role }}\n{{ m.content }}</turn>{% endfor %}"
    "{% if add_generation_prompt %}<turn>assistant\n{% endif %}"
)

_SIZES = {
    "hidden_size": 32,
    "intermediate_size": 64,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "max_position_embeddings": CONTEXT,
}
_GROUPED = {**_SIZES, "num_key_value_heads": 2}
_WINDOW = {"sliding_window": 16, "layer_types": ["sliding_attention", "full_attention"]}
CONFIGS = {
    "llama": _GROUPED,
    "gemma": {**_GROUPED, "head_dim": 16},
    "gemma3_text": {**_GROUPED, **_WINDOW, "head_dim": 16},
    "gpt2": {"n_embd": 32, "n_layer": 2, "n_head": 4, "n_positions": CONTEXT},
    "gpt_neox": _SIZES,
    "granite": {**_GROUPED, "attention_multiplier": 0.2, "logits_scaling": 2.0},
    "mistral": {**_GROUPED, "sliding_window": 16},
    "ministral3": {**_GROUPED, "head_dim": 16},
    "mistral3": {**_GROUPED, "head_dim": 16},
    "gemma3": {**_GROUPED, **_WINDOW, "head_dim": 16},
    "mixtral": {**_GROUPED, "num_local_experts": 4, "sliding_window": 16},
    "olmo2": _GROUPED,
    "phi3": {**_GROUPED, "sliding_window": 16},
    "qwen2": {**_GROUPED, **_WINDOW, "use_sliding_window": True},
    "qwen3": {**_GROUPED, **_WINDOW, "use_sliding_window": True, "head_dim": 16},
    "qwen3_moe": {
        **_GROUPED,
        "num_experts": 4,
        "num_experts_per_tok": 2,
        "moe_intermediate_size": 16,
    },
    "smollm3": {**_GROUPED, "no_rope_layers": [1, 0]},
    "bloom": {"hidden_size": 32, "n_layer": 2, "n_head": 4},
    "gemma2": {**_GROUPED, **_WINDOW, "head_dim": 16},
    "gemma4_text": {
        **_GROUPED,
        **_WINDOW,
        "head_dim": 8,
        "global_head_dim": 16,
        "vocab_size_per_layer_input": 262,
        "hidden_size_per_layer_input": 4,
    },
    "qwen3_vl": {
        **_GROUPED,
        "head_dim": 12,
        "rope_parameters": {"rope_type": "default", "mrope_section": [2, 2, 2]},
    },
    "lfm2": {**_GROUPED, "layer_types": ["conv", "full_attention"]},
    "mamba": {"hidden_size": 32, "num_hidden_layers": 2, "state_size": 4},
}
# For these, CONFIGS has the part for text.
_VISION = {
    "hidden_size": 8,
    "intermediate_size": 8,
    "num_hidden_layers": 1,
    "num_attention_heads": 1,
}
_SEEING = {
    "gemma3": _VISION,
    "mistral3": _VISION,
    "qwen3_vl": {
        "hidden_size": 8,
        "intermediate_size": 8,
        "depth": 1,
        "num_heads": 1,
        "out_hidden_size": 32,
        "deepstack_visual_indexes": [],
    },
}


def model_class(architecture):
    from transformers import AutoModelForCausalLM, AutoModelForMultimodalLM

    return AutoModelForMultimodalLM if architecture in _SEEING else AutoModelForCausalLM


def tiny_tokenizer(template=TEMPLATE):
    """A token a byte."""
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers
    from transformers import PreTrainedTokenizerFast

    tokens = SPECIAL_TOKENS + sorted(pre_tokenizers.ByteLevel.alphabet())
    tokenizer = Tokenizer(models.BPE({token: index for index, token in enumerate(tokens)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.add_special_tokens(SPECIAL_TOKENS)
    return PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, pad_token="<pad>", eos_token="<end>", chat_template=template
    )


def tiny_model(architecture="llama", seed=0, **settings):
    import torch
    from transformers import AutoConfig

    # Large and untied weights make every token of the prompt matter to the reply.
    weights = {"initializer_range": 0.3, "tie_word_embeddings": False}
    tokens = {"pad_token_id": 0, "bos_token_id": None, "eos_token_id": 1}
    settings = {
        "vocab_size": len(SPECIAL_TOKENS) + 256,
        **tokens,
        **weights,
        **CONFIGS[architecture],
        **settings,
    }
    if architecture in _SEEING:
        settings = {"text_config": settings, "vision_config": {**_SEEING[architecture]}, **weights}
    torch.manual_seed(seed)
    model = (
        model_class(architecture).from_config(AutoConfig.for_model(architecture, **settings)).eval()
    )
    for name, weight in model.named_parameters():
        if (
            architecture in ("llama", "mistral", "qwen2")
            and weight.dim() == 1
            and ".layers." in name
        ):
            # Biases start at 0 and norms at 1, which would hide a fused layer's mistakes.
            weight.data += 0.2 * torch.randn_like(weight)
    # Many end tokens, so that replies differ in length.
    model.generation_config.eos_token_id = [1, 3, *range(200, 210)]
    return model


def save_tiny_model(folder, architecture="llama", seed=0, template=TEMPLATE, **settings):
    tiny_model(architecture, seed, **settings).save_pretrained(folder)
    tiny_tokenizer(template).save_pretrained(folder)
    return folder


def save_tiny_adapter(folder, base, seed=0):
    import torch
    from peft import LoraConfig, get_peft_model
    from transformers import AutoModelForCausalLM

    model = AutoModelForCausalLM.from_pretrained(base)
    torch.manual_seed(seed)
    lora = LoraConfig(r=4, target_modules=["q_proj", "v_proj"], init_lora_weights=False)
    get_peft_model(model, lora).save_pretrained(folder)
    return folder


def request(question, system="Be brief.", temperature=0, max_tokens=20, seed=0):
    messages = [{"role": "system", "content": system}] if system else []
    messages.append({"role": "user", "content": question})
    return Request(messages, Sampling(temperature, max_tokens), seed)


def ask(model, requests, **options):
    """The replies of a freshly opened back end."""

    async def ask_all():
        backend = open_backend(f"hf:{model}", options=BackendOptions(**options))
        try:
            return await asyncio.gather(*map(backend.generate, requests))
        finally:
            await backend.close()

    return asyncio.run(ask_all())


def generated(model, tokenizer, asked):
    """The text and token count of transformers' own greedy `generate`, alone in its batch."""
    prompt = tokenizer.apply_chat_template(
        asked.messages, add_generation_prompt=True, return_tensors="pt"
    )
    output = model.generate(**prompt, do_sample=False, max_new_tokens=asked.sampling.max_tokens)
    tokens = output[0, prompt["input_ids"].shape[1] :].tolist()
    hidden = {0, 2, *model.generation_config.eos_token_id}
    return tokenizer.decode([token for token in tokens if token not in hidden]), len(tokens)
