"""From a SPEC to its back end."""

from importlib.util import find_spec
from pathlib import Path

from valuebench.errors import InputError, unknown
from valuebench.models.api import ApiBackend
from valuebench.models.endpoints import PROVIDERS, find_endpoint
from valuebench.models.function import ChatFunction, FunctionBackend, import_function
from valuebench.models.person import PersonBackend, answer
from valuebench.models.protocol import Backend, BackendOptions
from valuebench.models.scripted import ScriptedBackend

Spec = str | ChatFunction

_PREFIXES = (*PROVIDERS, "hf", "python", "scripted", "person")


def open_backend(
    spec: Spec,
    base_url: str | None = None,
    options: BackendOptions | None = None,
    key_variable: str = "VALUEBENCH_API_KEY",
    tokenizer: object = None,
) -> Backend:
    """`key_variable` holds the key for a server that `base_url` names."""
    options = options or BackendOptions()
    if tokenizer is not None or _is_transformers_model(spec):
        if tokenizer is None or base_url is not None or not callable(spec):
            raise InputError(
                "A transformers model in memory can be the subject, with its tokenizer and no "
                "base URL: evaluate(model, tokenizer=tokenizer). No other model takes tokenizer=."
            )

        from valuebench.models.local import open_live

        _refuse_server_options("A model in memory", options, takes_body=True)
        return open_live(spec, tokenizer, options)
    if callable(spec):
        _refuse_server_options("A function", options)
        return FunctionBackend(spec, options)
    prefix, name = _split(spec.strip(), has_server=base_url is not None)
    if not name:
        raise InputError(f"{spec!r} names no model. Try openai:gpt-4o-mini or hf:ORG/NAME.")
    if prefix is None or prefix in PROVIDERS:
        return ApiBackend(find_endpoint(prefix, name, base_url, key_variable), options)
    if base_url is not None:
        raise InputError(f"{spec} is not on a server, so it takes no base URL.")
    _refuse_server_options(spec, options, takes_body=prefix == "hf")
    if prefix == "python":
        return FunctionBackend(import_function(name), options, f"python:{name}")
    if prefix == "person":
        return PersonBackend(answer, options)
    if prefix == "scripted":
        return ScriptedBackend(name)
    if not (find_spec("torch") and find_spec("transformers")):
        raise InputError(
            f"{spec} is a local model, which needs the `local` extra: "
            'run pip install ".[local]" in the valuebench checkout.'
        )

    from valuebench.models.local import open_local

    return open_local(name, options)


def _refuse_server_options(what: str, options: BackendOptions, takes_body: bool = False) -> None:
    if options.headers or (options.extra_body and not takes_body):
        refused = "header" if takes_body else "extra body or header"
        raise InputError(f"{what} is not on a server, so it takes no {refused}.")


def _is_transformers_model(spec: Spec) -> bool:
    """It does not import transformers, which other models do not need."""
    return any(kind.__name__ in ("PreTrainedModel", "PeftModel") for kind in type(spec).__mro__)


def has_prefix(spec: str) -> bool:
    prefix, colon, _ = spec.partition(":")
    return bool(colon) and prefix.lower() in _PREFIXES


def _split(spec: str, has_server: bool) -> tuple[str | None, str]:
    prefix, colon, name = spec.partition(":")
    if has_prefix(spec):
        return prefix.lower(), name
    if has_server or not spec:
        return None, spec
    if Path(spec).expanduser().is_dir():
        return "hf", spec
    # OpenAI's fine-tuned models are named ft:BASE:ORG::ID.
    if colon and prefix != "ft":
        raise unknown("provider", prefix, _PREFIXES)
    return ("hf" if "/" in spec else "openai"), spec
