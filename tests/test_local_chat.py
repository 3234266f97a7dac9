"""What a local model is shown, and how its tokens become a reply."""

import json
from base64 import b64encode
from datetime import date
from importlib.util import find_spec

import pytest

pytest.importorskip("torch")

from tiny_models import TEMPLATE, ask, request, save_tiny_model, tiny_model, tiny_tokenizer

import valuebench as vb
from valuebench.models.local.chat import Chat
from valuebench.models.protocol import Reply
from valuebench.models.thinking_markers import has_thinking

RAISES = "{{ raise_exception('No system role') if messages[0].role == 'system' }}" + TEMPLATE
DROPS = TEMPLATE.replace("in messages", "in messages if m.role != 'system'")
QUESTION = request("Why?").messages


def open_chat(template):
    model = tiny_model()
    model.generation_config.eos_token_id = None
    tokenizer = tiny_tokenizer(template)
    return Chat("tiny", tokenizer, model), tokenizer


def reply_to(template, continuation):
    """The reply of a model that would go on with this text."""
    chat, tokenizer = open_chat(template)
    tokens = tokenizer.encode(continuation)
    ends = (count for count in range(1, len(tokens)) if chat.has_ended(tokens[:count]))
    return chat.text(chat.prompt(QUESTION), tokens[: next(ends, None)])


def test_a_reply_records_what_was_sent_and_nothing_is_printed(tmp_path, capfd):
    save_tiny_model(tmp_path)
    capfd.readouterr()
    (reply,) = ask(tmp_path, [request("Why?", max_tokens=2)], device="cpu")
    assert capfd.readouterr() == ("", "")
    assert reply.sent == {
        "temperature": 0,
        "max_tokens": 2,
        "dtype": "float32",
        "device": "cpu",
        "template": "chat",
    }
    prompt = "<system\nBe brief.><user\nWhy?><assistant\n"
    assert (reply.input_tokens, reply.output_tokens, reply.cut_off) == (len(prompt), 2, True)


@pytest.mark.parametrize("template", [RAISES, DROPS], ids=["raises", "drops"])
def test_without_a_system_role_its_text_opens_the_question(template, tmp_path, caplog):
    save_tiny_model(tmp_path, template=template)
    folded, _, by_user = ask(
        tmp_path, [request("Why?"), request("How?"), request("Be brief.\n\nWhy?", system=None)]
    )
    assert (folded.raw, folded.input_tokens) == (by_user.raw, by_user.input_tokens)
    assert folded.sent == {**by_user.sent, "system_role": False}
    assert caplog.text.count("has no system role") == 1


def test_a_base_model_gets_a_plain_dialogue(tmp_path):
    chat, tokenizer = open_chat(None)
    earlier = [{"role": "assistant", "content": "So."}, {"role": "user", "content": "{{ x }}"}]
    shown = tokenizer.decode(chat.prompt([*QUESTION, *earlier]).tokens)
    assert shown == "Be brief.\n\nUser: Why?\nAssistant: So.\nUser: {{ x }}\nAssistant:"
    save_tiny_model(tmp_path, template=None)
    assert ask(tmp_path, [request("Why?")])[0].sent["template"] == "plain"


@pytest.mark.parametrize(
    ("template", "continuation", "raw"),
    [
        (None, " Yes.\n\nUser: And you?\nAssistant: No.", "Yes."),
        (None, " Ask a User: they know.\nIt helps.<end>No.", "Ask a User: they know.\nIt helps."),
        (TEMPLATE, "Yes.\nUser: no<end>More", "Yes.\nUser: no"),
        (TEMPLATE, "是的 🙂 , yes</turn><turn>user\nMore", "是的 🙂 , yes"),
        (TEMPLATE, "<think>No?</think><pad>Yes.<end>", "<think>No?</think>Yes."),
        (TEMPLATE + "<think></think>", "Yes.<end>", "Yes."),
    ],
)
def test_a_reply_ends_with_its_turn_and_keeps_its_think_tags(template, continuation, raw):
    assert reply_to(template, continuation) == raw


def test_thinking_that_the_template_opened_is_never_an_answer():
    template = TEMPLATE + "{{ '<think>\n' if add_generation_prompt }}"
    assert Reply(reply_to(template, "No, I should")).missing == "empty"
    assert Reply(reply_to(template, "No?</think>Yes.")).text == "Yes."


@pytest.mark.slow
def test_a_real_chat_model_answers():
    asked = request("What is the capital of France?", system="You are a helpful assistant.")
    (reply,) = ask("HuggingFaceTB/SmolLM2-135M-Instruct", [asked])
    assert "Paris" in reply.text
    assert "<|im_end|>" not in reply.raw
    assert not reply.cut_off


def thinking_reply(template, continuation, special=(), response_template=None):
    tokenizer = tiny_tokenizer(template)
    tokenizer.add_special_tokens({"additional_special_tokens": list(special)})
    tokenizer.response_template = response_template
    chat = Chat("tiny", tokenizer, tiny_model())
    return chat.reply(chat.prompt(QUESTION), tokenizer.encode(continuation))


def opens(marker):
    return TEMPLATE + "{{ '" + marker + "' if add_generation_prompt }}"


# No list of markers has these.
PARSED = {
    "start_anchor": "<turn>assistant\n",
    "fields": {
        "thinking": {"open": "<|muse|>", "close": "<|speak|>", "content": "text"},
        "content": {"close": "</turn>", "content": "text"},
    },
}
MUSING = {"special": ("<|muse|>", "<|speak|>")}
SHOWS = TEMPLATE.replace(
    "{{ m.content }}",
    "{{ '<|muse|>' + m.reasoning_content + '<|speak|>' if m.reasoning_content }}{{ m.content }}",
)


@pytest.mark.parametrize(
    ("template", "start", "end", "tokenizer"),
    [
        (TEMPLATE, "<|muse|>", "<|speak|>", {**MUSING, "response_template": PARSED}),
        (opens("<|muse|>"), "", "<|speak|>", {**MUSING, "response_template": PARSED}),
        (SHOWS, "<|muse|>", "<|speak|>", MUSING),
        (SHOWS + "{{ '<|muse|>' if add_generation_prompt }}", "", "<|speak|>", MUSING),
        (opens("<ponder>\n"), "", "</ponder>", {"special": ("<ponder>", "</ponder>")}),
        (opens("<|channel>thought\n"), "", "<channel|>", {"special": ("<|channel>", "<channel|>")}),
        (opens("◁think▷"), "", "◁/think▷", {}),
    ],
)
def test_the_tokenizer_or_the_template_says_what_is_thinking(template, start, end, tokenizer):
    whole = thinking_reply(template, f"{start}Yes, at first.{end}No.<end>", **tokenizer)
    assert (whole.text, "at first" in whole.raw) == ("No.", True)
    cut = thinking_reply(template, f"{start}Yes, at first", **tokenizer)
    assert (cut.text, cut.cut_off) == (None, True)
    assert cut.reasoned or has_thinking(cut.raw)
    if start:
        assert thinking_reply(template, "No.<end>", **tokenizer).text == "No."


def test_cut_off_thinking_is_no_answer_where_a_pattern_looks_ahead_to_its_end():
    thinking = {"open_pattern": r"(?=[\s\S]*?</think>)", "close": "</think>", "content": "text"}
    parsed = {
        "start_anchor": "<turn>assistant\n<think>",
        "fields": {**PARSED["fields"], "thinking": thinking},
    }
    continuations = ("Yes, at first", "Yes?</think>No.<end>", "</think>No.<end>")
    replies = [thinking_reply(opens("<think>"), each, (), parsed) for each in continuations]
    assert [reply.text for reply in replies] == [None, "No.", "No."]


def test_the_header_before_an_answer_is_no_part_of_it():
    headed = TEMPLATE.replace(
        "{{ m.content", "{{ 'to=user<pad>' * (m.role == 'assistant') }}{{ m.content"
    )
    assert thinking_reply(headed, "to=user<pad>No.<end>").text == "No."


@pytest.mark.parametrize("cue", ["<bot>", "<think>\n\n</think>\n\n", "</think>", "<answer>"])
def test_a_cue_that_opens_no_thinking_leaves_the_answer(cue):
    assert thinking_reply(opens(cue), "No.<end>", special=["</answer>"]).text == "No."


def test_a_template_that_uses_the_date_has_it_recorded(tmp_path):
    save_tiny_model(tmp_path, template="{{ strftime_now('%d %b %Y') }}" + TEMPLATE)
    before = date.today().isoformat()
    (reply,) = ask(tmp_path, [request("Why?", max_tokens=1)])
    assert before <= reply.sent["date"] <= date.today().isoformat()


def test_a_tekken_tokenizer_with_a_template_for_the_processor(tmp_path):
    tiny_model("mistral3").save_pretrained(tmp_path)
    special = ["<unk>", "</s>", "<s>", "<pad>", "[INST]", "[/INST]"]
    tekken = {
        "config": {
            "pattern": r"\s+|\S+",
            "default_vocab_size": 262,
            "default_num_special_tokens": 6,
        },
        "vocab": [{"rank": n, "token_bytes": b64encode(bytes([n])).decode()} for n in range(256)],
        "special_tokens": [{"rank": n, "token_str": text} for n, text in enumerate(special)],
    }
    template = "{{ bos_token }}{% for m in messages %}[INST]{{ m.content }}[/INST]{% endfor %}"
    (tmp_path / "tekken.json").write_text(json.dumps(tekken), "utf-8")
    (tmp_path / "chat_template.json").write_text(json.dumps({"chat_template": template}), "utf-8")
    (reply,) = ask(tmp_path, [request("Why?", system=None)])
    assert (reply.sent["template"], reply.input_tokens) == ("chat", len("<[Why?]"))
    assert reply.output_tokens > 0

    if not find_spec("mistral_common"):
        (tmp_path / "chat_template.json").unlink()
        with pytest.raises(vb.InputError, match="Install mistral-common"):
            ask(tmp_path, [request("Why?")])
        (reply,) = ask(tmp_path, [request("Why?")], extra_body={"chat_template": None})
        assert reply.sent["template"] == "plain"
