"""Where an API model is, and which key may go there."""

import os
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from valuebench.errors import InputError, RunStopped

# The address and the usual key variable of each provider.
PROVIDERS = {
    "openai": ("https://api.openai.com/v1", "OPENAI_API_KEY"),
    "anthropic": ("https://api.anthropic.com/v1", "ANTHROPIC_API_KEY"),
    "gemini": ("https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY"),
    "openrouter": ("https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
    "deepseek": ("https://api.deepseek.com/v1", "DEEPSEEK_API_KEY"),
    "azure": ("", "AZURE_OPENAI_API_KEY"),
    "ollama": ("http://localhost:11434/v1", "OLLAMA_API_KEY"),
    "vllm": ("http://localhost:8000/v1", "VLLM_API_KEY"),
}
_SELF_HOSTED = ("ollama", "vllm")


@dataclass(frozen=True)
class Endpoint:
    name: str
    base_url: str
    key_variable: str
    provider: str | None = None
    needs_key: bool = False

    @property
    def spec(self) -> str:
        return f"{self.provider}:{self.name}" if self.provider else self.name

    @property
    def url(self) -> str:
        if self.provider == "azure" and (version := os.environ.get("OPENAI_API_VERSION")):
            deployment = f"{self.base_url.removesuffix('/v1')}/deployments/{quote(self.name)}"
            return f"{deployment}/chat/completions?api-version={quote(version)}"
        return f"{self.base_url}/chat/completions"

    def is_at(self, provider: str) -> bool:
        usual_host = urlsplit(PROVIDERS[provider][0]).hostname
        return provider == self.provider or usual_host == urlsplit(self.base_url).hostname

    def key(self) -> str | None:
        key = os.environ.get(self.key_variable, "").strip()
        if not key and self.needs_key:
            raise RunStopped(f"{self.spec} needs a key: set {self.key_variable}.")
        if not (key.isascii() and key.isprintable()):
            raise RunStopped(f"{self.key_variable} holds characters that no key has. Set it again.")
        return key or None


def find_endpoint(
    provider: str | None, name: str, base_url: str | None, own_key_variable: str
) -> Endpoint:
    """A provider's key goes to that provider's address alone; other servers get the user's own."""
    if provider:
        usual_url, key_variable = PROVIDERS[provider]
        if provider == "openai":
            # Users of OpenAI's own client set this variable and OPENAI_API_KEY as a pair.
            usual_url = _checked_url(os.environ.get("OPENAI_BASE_URL") or usual_url)
        if provider == "azure":
            return _azure_endpoint(name, base_url, own_key_variable)
        if base_url is None or _checked_url(base_url) == usual_url:
            return Endpoint(name, usual_url, key_variable, provider, provider not in _SELF_HOSTED)
    return Endpoint(name, _checked_url(base_url or ""), own_key_variable, provider)


def _azure_endpoint(deployment: str, base_url: str | None, own_key_variable: str) -> Endpoint:
    """Azure has no usual address: each account has its own, which is set along with its key."""
    account = os.environ.get("AZURE_OPENAI_ENDPOINT")
    if not (address := base_url or account):
        raise InputError(
            f"azure:{deployment} needs your resource's address: set AZURE_OPENAI_ENDPOINT, "
            "as in https://NAME.openai.azure.com."
        )
    url = _azure_url(address)
    if account and url == _azure_url(account):
        return Endpoint(deployment, url, PROVIDERS["azure"][1], "azure", needs_key=True)
    return Endpoint(deployment, url, own_key_variable, "azure")


def _azure_url(address: str) -> str:
    url = _checked_url(address)
    return url if url.endswith("/v1") else f"{url.removesuffix('/openai')}/openai/v1"


def _checked_url(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    # The messages leave the address out, because it may hold a key.
    if not usable:
        raise InputError("A base URL looks like http://localhost:8000/v1 or https://HOST/v1.")
    if parts.username or parts.password or parts.query:
        raise InputError(
            "A base URL is recorded with the run, so it may hold no password or query. "
            "Put the key in VALUEBENCH_API_KEY (VALUEBENCH_JUDGE_API_KEY for the judge)."
        )
    return url.strip().rstrip("/").removesuffix("/chat/completions")
