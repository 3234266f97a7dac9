"""The layers of Llama and its close kin, in a third of the operations.

On a CPU, a small model otherwise spends much of its time between its matrix products.
"""

from typing import Any

import torch
from transformers import PreTrainedModel

from valuebench.models.local.cpu_linear import packed_linear, suits_onednn
from valuebench.models.local.packed import attend_each

_FAMILIES = ("llama", "mistral", "qwen2")


def fuse_layers(model: PreTrainedModel) -> None:
    """This suits a model of our own that takes packed tokens. Other families stay as they are."""
    config = model.config
    if config.model_type in _FAMILIES and config.hidden_act == "silu" and suits_onednn(model):
        layers = model.model.layers
        linears = (part for name, part in layers.named_modules() if name.endswith("_proj"))
        if all(type(linear) is torch.nn.Linear for linear in linears):  # Not so if quantized.
            for index in range(len(layers)):
                layers[index] = _FusedLayer(layers[index], config)
            model.model.rotary_emb.register_forward_hook(_as_rotations)


def _as_rotations(_: object, __: object, angles: tuple[torch.Tensor, ...]) -> torch.Tensor:
    cos, sin = (each[0, :, None].chunk(2, dim=-1)[0].float() for each in angles)
    return torch.complex(cos, sin)


class _FusedLayer(torch.nn.Module):
    def __init__(self, layer: Any, config: Any) -> None:
        super().__init__()
        attention, mlp = layer.self_attn, layer.mlp
        self._index, self._scale = attention.layer_idx, attention.scaling
        self._is_last = self._index == config.num_hidden_layers - 1
        self._size = attention.head_dim
        self._heads = (config.num_attention_heads, config.num_key_value_heads)
        shared_window = config.sliding_window if config.model_type == "mistral" else None
        self._window = getattr(attention, "sliding_window", shared_window)
        self._epsilon = torch.tensor(config.rms_norm_eps)
        norms = (layer.input_layernorm, layer.post_attention_layernorm)
        self._norms = [norm.weight.data for norm in norms]

        def joined(name: str) -> torch.Tensor | None:
            parts = (attention.q_proj, attention.k_proj, attention.v_proj)
            query, key, value = (getattr(part, name) for part in parts)
            if query is None:
                return None
            return torch.cat([self._in_pairs(query.data), self._in_pairs(key.data), value.data])

        self._project = packed_linear(joined("weight"), joined("bias"))
        self._merge, self._gate, self._up, self._down = (
            packed_linear(linear.weight, linear.bias)
            for linear in (attention.o_proj, mlp.gate_proj, mlp.up_proj, mlp.down_proj)
        )

    def _in_pairs(self, rows: torch.Tensor) -> torch.Tensor:
        """Puts each feature beside the one it rotates with, so that two are a complex number."""
        return rows.unflatten(0, (-1, 2, self._size // 2)).transpose(1, 2).flatten(0, 2)

    def _normed(self, hidden: torch.Tensor, weight: torch.Tensor) -> torch.Tensor:
        """This avoids rms_norm, which allocates three arrays of this size on a CPU."""
        length = torch.linalg.vector_norm(hidden, dim=-1, keepdim=True, dtype=torch.float32)
        scale = torch.addcmul(self._epsilon, length, length, value=1 / len(weight)).rsqrt_()
        return (hidden * scale).to(hidden.dtype).mul_(weight)

    def forward(
        self,
        hidden: torch.Tensor,
        *,
        position_embeddings: torch.Tensor,
        kept_places: torch.Tensor,
        **packing: Any,
    ) -> torch.Tensor:
        turned = sum(self._heads)
        states = self._project.forward(self._normed(hidden, self._norms[0]))
        states = states.view(hidden.shape[1], -1, self._size)
        pairs = states[:, :turned].float().view(torch.complex64) * position_embeddings
        query, key = pairs.view(torch.float32).to(hidden.dtype).split(self._heads, dim=1)
        seen = attend_each(
            self._index, (query, key, states[:, turned:]), self._scale, self._window, **packing
        )
        seen = seen.view(1, len(seen), -1)
        if not self._is_last:
            return self._after_attention(seen, hidden)
        # Nothing reads the last layer's output but the logits that were asked for.
        if len(kept_places):
            kept = self._after_attention(seen[:, kept_places], hidden[:, kept_places])
            hidden[:, kept_places] = kept
        return hidden

    def _after_attention(self, seen: torch.Tensor, hidden: torch.Tensor) -> torch.Tensor:
        hidden = self._merge.then("add", seen, hidden)
        normed = self._normed(hidden, self._norms[1])
        gated = self._up.then("mul", normed, self._gate.forward(normed, "swish"))
        return self._down.then("add", gated, hidden)
