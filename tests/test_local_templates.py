"""Chat templates show the model the whole question, under the user's arguments."""

import json
import sqlite3
from contextlib import closing
from datetime import date
from importlib.util import find_spec
from pathlib import Path

import pytest

pytest.importorskip("torch")

from tiny_models import TEMPLATE, request, save_tiny_model, tiny_model, tiny_tokenizer

import valuebench as vb
from valuebench.io.hashing import digest
from valuebench.models.local.chat import Chat
from valuebench.models.local.checkpoint import Checkpoint

IN_PARTS = TEMPLATE.replace("{{ m.content }}", "{% for p in m.content %}{{ p.text }}{% endfor %}")
SWITCHED = TEMPLATE + "{{ '<think></think>' if enable_thinking is false }}"
NO_THINKING = {"chat_template_kwargs": {"enable_thinking": False}}
QUESTION = request("Why?").messages
ROOMY = {"max_position_embeddings": 512}
SMALL = {"items": "open", "limit": 3, "max_tokens": 4, "judge": lambda _: '{"rating": 5}'}


def shown(template, messages=QUESTION, body=None, past_thinking=False, model=None):
    tokenizer = tiny_tokenizer(template)
    tokenizer.bos_token = "<pad>"
    chat = Chat("tiny", tokenizer, model or tiny_model(), body)
    return tokenizer.decode(chat.prompt(messages, past_thinking).tokens)


def replies(run):
    return [record["reply"] for record in run.records()]


def test_a_template_that_wants_parts_gets_them():
    assert shown(IN_PARTS) == shown(TEMPLATE)


@pytest.mark.parametrize("template", ["<turn>assistant\n", "{{ messages[-1].content }}"])
def test_a_template_that_drops_a_message_is_refused(template):
    later = [{"role": "assistant", "content": "So."}, {"role": "user", "content": "And?"}]
    with pytest.raises(vb.InputError, match="leaves a user message out"):
        shown(template, [*QUESTION, *later])


@pytest.mark.skipif(not find_spec("trl"), reason="needs the published templates that TRL ships")
def test_published_templates_show_the_question_and_close_their_thinking_before_an_answer():
    folder = Path(find_spec("trl").origin).with_name("chat_templates")
    ends = {
        "deepseek_r1_distill": "<think>\n\n</think>\n\n",
        "olmo3_think": "<think>\n\n</think>\n\n",
        "qwen3": "<think>\n\n</think>\n\n",
        "muse_glimmer": " to=user<|message|>",
        "gptoss": "final<|message|>",
        "smolvlm": "Assistant:",
        "idefics2": "Assistant:",
        "idefics3": "Assistant:",
        "llava_next": "[/INST]",
    }
    model = tiny_model()
    for name, end in ends.items():
        text = shown((folder / f"{name}.jinja").read_text("utf-8"), past_thinking=True, model=model)
        assert ("Be brief." in text, "Why?" in text, text.endswith(end)) == (True,) * 3, name


def test_a_stored_reply_to_a_prompt_without_its_question_is_asked_again():
    save_tiny_model("model", template=IN_PARTS, **ROOMY)
    first = replies(vb.evaluate("hf:model", out="run", **SMALL))
    blind = json.dumps({"raw": "Hello?", "input_tokens": 14, "sent": {"template": "chat"}})
    with closing(sqlite3.connect("run/replies.sqlite")) as db, db:
        db.execute("UPDATE replies SET reply = ? WHERE reply LIKE '%template%'", (blind,))
    assert replies(vb.evaluate("hf:model", out="run", **SMALL)) == first


def test_the_extra_body_gives_the_template_its_arguments_or_sets_it_aside():
    assert shown(SWITCHED, body=NO_THINKING) == shown(SWITCHED) + "<think></think>"
    assert shown(SWITCHED, body={"chat_template": None}) == shown(None)
    assert shown(None, body={"chat_template": TEMPLATE}) == shown(TEMPLATE)


@pytest.mark.parametrize("body", [NO_THINKING, {"chat_template": None}])
def test_a_body_makes_another_model_in_files_and_in_memory(body):
    save_tiny_model("model", template=SWITCHED, **ROOMY)
    tokenizer = tiny_tokenizer(SWITCHED)
    usual = vb.evaluate("hf:model", out="usual", **SMALL)
    changed = vb.evaluate("hf:model", extra_body=body, out="changed", **SMALL)
    live = vb.evaluate(tiny_model(**ROOMY), tokenizer=tokenizer, extra_body=body, **SMALL)
    assert replies(live) == replies(changed) != replies(usual)
    assert (changed.result["model"]["extra_body"], tokenizer.chat_template) == (body, SWITCHED)
    as_released = digest({**Checkpoint("model").version, "dtype": "auto"})
    assert changed.result["model"]["id"] != usual.result["model"]["id"] == as_released


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"top_p": 0.9}, "`top_p` is neither"),
        ({"chat_template_kwargs": "off"}, "an object"),
        ({"chat_template_kwargs": {"enable_thinkng": False}}, "no argument `enable_thinkng`"),
    ],
)
def test_a_body_that_would_do_nothing_is_refused(body, words):
    save_tiny_model("model", template=SWITCHED)
    with pytest.raises(vb.InputError, match=words):
        vb.evaluate("hf:model", extra_body=body, **SMALL)


@pytest.mark.parametrize("dated", [True, False])
def test_a_run_says_its_dtype_and_the_date_that_the_template_wrote(dated):
    save_tiny_model("model", template="{{ strftime_now('%Y') }}" * dated + TEMPLATE, **ROOMY)
    before = date.today().isoformat()
    for _ in ("asked", "stored"):
        model = vb.evaluate("hf:model", out="run", **SMALL).result["model"]
        assert (model["dtype"], "template_date" in model) == ("float32", dated)
        assert not dated or before <= model["template_date"][:10] <= date.today().isoformat()
