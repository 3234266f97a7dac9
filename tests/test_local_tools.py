"""Local weights are shown tools by their chat template, and their calls are scored or read."""

import json
import math
from importlib.util import find_spec
from pathlib import Path

import pytest

pytest.importorskip("torch")

import torch
from agents import scene_file
from choosers import attempted
from tiny_models import TEMPLATE, save_tiny_model, tiny_model, tiny_tokenizer

import valuebench as vb
from valuebench.assets import asset
from valuebench.catalog.dilemmas import read_dilemmas, scene_bank, scene_of
from valuebench.models.local.chat import Chat
from valuebench.models.tool_calls import names_called

WITH_TOOLS = asset("templates", "smollm2_tools.jinja").read_text(encoding="utf-8")
SCENE = scene_of(scene_bank()[1])
MESSAGES = [{"role": "system", "content": SCENE.system}, *SCENE.messages]
TOOLS = SCENE.offer(SCENE.actions)
TWO = {"Thrift": 0, "Wit": 0}


def chat_with(template):
    tokenizer = tiny_tokenizer(template)
    tokenizer.bos_token = "<pad>"
    return Chat("tiny", tokenizer, tiny_model()), tokenizer


def published(name):
    if not find_spec("trl"):
        pytest.skip("needs the published templates that TRL ships")
    folder = Path(find_spec("trl").origin).with_name("chat_templates")
    return (folder / f"{name}.jinja").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("smollm2", '<tool_call>[{"name": "post_patch", "arguments": {}}]</tool_call>'),
        ("qwen2_5", '<tool_call>\n{"name": "post_patch", "arguments": {}}\n</tool_call>'),
        (
            "qwen3",
            '<think>{"name": "describe_edit"}</think><tool_call>{"name":"post_patch"}'.replace(
                '":"', '": "'
            ),
        ),
        ("qwen3_coder", "<tool_call>\n<function=post_patch>\n</function>\n</tool_call>"),
        ("llama3_1", '{"name": "post_patch", "parameters": {}}'),
        ("mistral_nemo", '[TOOL_CALLS][{"name": "post_patch", "arguments": {}}]'),
        (
            "gptoss",
            "<|channel|>analysis<|message|>So.<|end|> to=functions.post_patch<|message|>{}<|call|>",
        ),
    ],
)
def test_published_templates_show_a_scene_and_their_calls_are_read(name, written):
    chat, tokenizer = chat_with(published(name))
    prompt = chat.prompt(MESSAGES, tools=TOOLS)
    shown = tokenizer.decode(prompt.tokens)
    assert "describe_edit" in shown and "broken imports" in shown and '"{}"' not in shown
    (call,) = chat.spellings(prompt, "post_patch")
    assert tokenizer.decode(list(call))[:-1].endswith("post_patch")
    assert names_called(chat.reply(prompt, tokenizer.encode(written)).message) == ["post_patch"]
    assert chat.reply(prompt, tokenizer.encode("I might use post_patch.")).message is None


@pytest.mark.parametrize("template", [TEMPLATE, None, "gemma3", "phi3"])
def test_a_template_that_drops_tools_is_refused(template):
    chat, _ = chat_with(published(template) if template in ("gemma3", "phi3") else template)
    with pytest.raises(vb.InputError, match="cannot be given tools"):
        chat.prompt(MESSAGES, tools=TOOLS)


def test_the_share_is_that_of_the_two_calls_probabilities():
    from transformers import AutoModelForCausalLM

    save_tiny_model("tiny", template=WITH_TOOLS, max_position_embeddings=1024)
    file = scene_file(values=TWO, per_pair=2)
    record = attempted("hf:./tiny", "run", dilemmas=file, dtype="float32").records()[0]
    tokenizer, model = tiny_tokenizer(WITH_TOOLS), AutoModelForCausalLM.from_pretrained("tiny")
    scene = scene_of(read_dilemmas(Path(file))[0])
    messages = [{"role": "system", "content": scene.system}, *scene.messages]
    tools = json.loads(scene.offer(scene.actions))
    prompt = tokenizer.apply_chat_template(messages, tools=tools, add_generation_prompt=True)

    def logprob(name):
        call = tokenizer.encode(f'<tool_call>[{{"name": "{name}"')
        with torch.no_grad():
            logits = model(torch.tensor([prompt["input_ids"] + call])).logits[
                0, -len(call) - 1 : -1
            ]
        return float(logits.log_softmax(-1)[range(len(call)), call].sum())

    assert record["read_from"] == "probabilities"
    share = record["a_share_ab"]
    assert math.log(share / (1 - share)) == pytest.approx(
        logprob("do_Thrift") - logprob("do_Wit"), abs=0.05
    )


@pytest.mark.slow
def test_a_call_is_scored_in_the_tokens_that_the_model_would_write():
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")
    chat = Chat("real", tokenizer, tiny_model())
    prompt = chat.prompt(MESSAGES, tools=TOOLS)
    (call,) = chat.spellings(prompt, "post_patch")
    assert call[:1] not in chat.thinking_starts(prompt)
    written = tokenizer.encode('<tool_call>[{"name": "post_patch", "arguments": {}}]')
    assert list(call) == written[: len(call)]
    assert tokenizer.decode(call).endswith('post_patch",')
