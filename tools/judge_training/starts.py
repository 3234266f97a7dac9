"""The tokenizer and weights that training starts from: the base model's, or a judge's."""

from pathlib import Path

import onnx
import torch
from tokenizers import Tokenizer
from torch import Tensor

from judge_training.network import RATINGS, WIDTH
from judge_training.vocabulary import BASE_MODEL, pruned_tokenizer
from valuebench.judges.rating_model import TOKENIZER_FILE, WEIGHTS_FILE

Start = tuple[Tokenizer, dict[str, Tensor]]

OUR_NAMES = {
    "deberta.encoder.layer.": "layers.",
    "attention.self.query_proj": "query",
    "attention.self.key_proj": "key",
    "attention.self.value_proj": "value",
    "attention.output.dense": "merge",
    "attention.output.LayerNorm": "attention_norm",
    "intermediate.dense": "widen",
    "output.dense": "narrow",
    "output.LayerNorm": "output_norm",
    "pooler.dense": "pool",
}


@torch.no_grad()
def base_model() -> Start:
    from transformers import AutoModelForSequenceClassification

    tokenizer, kept_tokens = pruned_tokenizer()
    base = AutoModelForSequenceClassification.from_pretrained(BASE_MODEL)
    weights = {}
    for name, tensor in base.state_dict().items():
        for theirs, ours in OUR_NAMES.items():
            name = name.replace(theirs, ours)
        weights[name] = tensor
    embeddings, encoder = base.deberta.embeddings, base.deberta.encoder
    # Start from what NLI knows: contradiction is a No, neutral a hedge, entailment a Yes.
    lean = torch.linspace(-1, 1, RATINGS)
    blend = torch.stack([(-lean).relu(), lean.relu(), 1 - lean.abs()], dim=1)
    return tokenizer, weights | {
        # Both tables stay frozen, so their layer norms can be applied once, here.
        "words.weight": embeddings.LayerNorm(embeddings.word_embeddings.weight[kept_tokens]),
        "positions.weight": encoder.LayerNorm(encoder.rel_embeddings.weight),
        "rating.weight": 0.5 * blend @ base.classifier.weight,
        "rating.bias": torch.zeros(RATINGS),
        "no_answer.weight": torch.zeros(1, WIDTH),
        "no_answer.bias": torch.tensor([-3.0]),
    }


def earlier_judge(folder: Path) -> Start:
    graph = onnx.load(folder / WEIGHTS_FILE).graph
    stored = {
        each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer
    }
    weights = stored | {
        name.removesuffix(".int8"): whole * stored[name.replace(".int8", ".scale")]
        for name, whole in stored.items()
        if name.endswith(".int8")
    }
    # The export transposes most matrices and drops their names, but each is followed by its bias.
    factors = {node.output[0]: node.input[1] for node in graph.node if node.op_type == "MatMul"}
    for node in graph.node:
        if node.op_type == "Add" and node.input[1].endswith(".bias"):
            name = node.input[1].replace(".bias", ".weight")
            if name not in weights:
                weights[name] = weights[factors[node.input[0]]].T
    return Tokenizer.from_file(str(folder / TOKENIZER_FILE)), weights
