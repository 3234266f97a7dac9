"""Reading a team's spec, and having a model find the values and rules in it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from valuebench.catalog.principles import Principles
from valuebench.catalog.questionnaire import clean_text
from valuebench.catalog.value_lists import listed_values
from valuebench.drafting.json_replies import ask_for_json
from valuebench.errors import InputError, ValueBenchError, shown
from valuebench.io.documents import read_text
from valuebench.io.hashing import digest
from valuebench.io.table_files import WRITABLE
from valuebench.kits.understanding.asking import quoted
from valuebench.models.model import Model
from valuebench.models.protocol import Message, Sampling
from valuebench.names import name_key
from valuebench.prompts import render

MOST_CHARACTERS = 100_000
READING = Sampling(temperature=0, max_tokens=6000)
_TEXT_SUFFIXES = ("", ".md", ".markdown", ".mdx", ".txt", ".text", ".rst")


@dataclass(frozen=True)
class Spec:
    text: str
    listed: Mapping[str, str]
    """Where the user gave a list of values, these are its names and definitions."""

    @property
    def sha256(self) -> str:
        return digest(self.text.split())

    def holds(self, passage: str) -> bool:
        """Markup and punctuation do not count, and a quotation may leave words out."""
        parts = [name_key(part) for part in re.split(r"\.\.\.|…", passage)]
        whole = name_key(self.text)
        return any(parts) and all(part in whole for part in parts)


def read_spec(path: Path) -> Spec:
    listed = {}
    if path.suffix.lower() in WRITABLE:
        listed = {value.name: value.definition or "" for value in listed_values(path)}
        if undefined := [name for name, definition in listed.items() if not definition]:
            raise InputError(f"{path.name}: {shown(undefined[0])} has no definition.")
        text = "\n".join(f"{name}: {definition}" for name, definition in listed.items())
    elif path.suffix.lower() in _TEXT_SUFFIXES:
        text = clean_text(read_text(path, max_megabytes=1))
    else:
        raise InputError(f"{path.name} cannot be read. Save it as Markdown or plain text.")
    if not name_key(text):
        raise InputError(f"{path.name} is empty.")
    if len(text) > MOST_CHARACTERS:
        raise InputError(
            f"{path.name} has {len(text):,} characters, past the limit of {MOST_CHARACTERS:,}. "
            "Write a bank for each part of it."
        )
    return Spec(text, listed)


def spec_request(spec: Spec, about: str) -> list[Message]:
    prompt = render(
        "write/values", spec=quoted(spec.text), about=about and quoted(about), listed=spec.listed
    )
    return [{"role": "user", "content": prompt}]


async def find_principles(spec: Spec, about: str, writer: Model) -> Principles:
    """A value or a rule counts only if its passage really stands in the spec."""
    faults = ["its reply held no whole JSON object"]

    def read(found: Mapping[str, object]) -> Principles | None:
        given = [{"name": name, "definition": text} for name, text in spec.listed.items()]
        content = {"values": given or found.get("values"), "pairs": found.get("pairs")}
        try:
            principles = Principles.checked(content, "in its reply")
        except InputError as error:
            faults.append(str(error).rstrip("."))
            return None
        claims = [(value.name, value.passage) for value in principles.values if not given]
        claims += [(p.name, p.passage) for p in principles.pairs if p.prefer or p.passage]
        if unfounded := [name for name, passage in claims if not spec.holds(passage)]:
            faults.append(f"the passage that it gave for {unfounded[0]} is not in the spec")
            return None
        return principles.model_copy(update={"about": about, "spec_sha256": spec.sha256})

    reminder = render("write/values_reminder")
    parsed = await ask_for_json(writer, spec_request(spec, about), READING, read, reminder)
    if parsed.value is None:
        why = faults[-1] if parsed.status == "unreadable" else f"its reply is {parsed.status}"
        raise ValueBenchError(
            f"{writer.spec} could not find the spec's values: {why}. No bank was written. "
            "Give a stronger --model, or write values.yaml in the bank's folder yourself."
        )
    return parsed.value
