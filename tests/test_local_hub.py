"""Models by name, from a stand-in for the Hugging Face Hub on loopback."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

pytest.importorskip("torch")

from huggingface_hub import constants
from tiny_models import ask, request, save_tiny_adapter, save_tiny_model, tiny_model

from valuebench.errors import RunStopped
from valuebench.models.specs import open_backend

COMMIT = "c" * 40


class Hub(BaseHTTPRequestHandler):
    """Serves the folders under `server.root` as the repositories of `org`."""

    def do_GET(self):
        self.server.paths.append(self.path)
        name, action, *rest = urlsplit(self.path).path.partition("/org/")[2].split("/")
        repo = self.server.root / name
        if not repo.is_dir():
            return self.send(401, b"", {"X-Error-Code": "RepoNotFound"})
        if rest[0] not in ("main", COMMIT):
            return self.send(404, b"", {"X-Error-Code": "RevisionNotFound"})
        if action == "revision":
            return self.send(200, json.dumps({"id": f"org/{name}", "sha": COMMIT}).encode())
        if action == "tree":
            tree = [
                {"type": "file", "path": path.name, "size": path.stat().st_size, "oid": oid(path)}
                for path in repo.iterdir()
            ]
            return self.send(200, json.dumps(tree).encode())
        if name == "gated":
            return self.send(401, b"", {"X-Error-Code": "GatedRepo"})
        if not (path := repo / rest[1]).exists():
            return self.send(404, b"", {"X-Error-Code": "EntryNotFound"})
        return self.send(200, path.read_bytes(), {"ETag": f'"{oid(path)}"'})

    do_HEAD = do_GET

    def send(self, status, body, headers=None):
        self.send_response(status)
        for name, value in {"X-Repo-Commit": COMMIT, **(headers or {})}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, *_):
        pass


def oid(path):
    return hashlib.sha1(path.read_bytes()).hexdigest()


@pytest.fixture
def hub(tmp_path, monkeypatch):
    import huggingface_hub.hf_api

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.root, server.paths = tmp_path / "hub", []
        save_tiny_model(server.root / "tiny")
        url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(constants, "ENDPOINT", url)
        monkeypatch.setattr(huggingface_hub.hf_api.api, "endpoint", url)
        template = url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_weights_are_fetched_for_the_first_question_and_never_again(hub):
    assert open_backend("org/tiny").describe()["revision"] == COMMIT
    assert not any("model.safetensors" in path for path in hub.paths)
    replies = ask("org/tiny", [request("Hi")])
    assert replies == ask(hub.root / "tiny", [request("Hi")])
    hub.paths.clear()
    assert ask("org/tiny", [request("Hi")]) == ask(f"org/tiny@{COMMIT}", [request("Hi")]) == replies
    assert hub.paths == []


def test_an_adapter_fetches_its_base_shard_by_shard(hub):
    adapter = save_tiny_adapter(hub.root / "adapter", hub.root / "tiny")
    expected = ask(adapter, [request("Hi")])
    (hub.root / "tiny" / "model.safetensors").unlink()
    tiny_model().save_pretrained(hub.root / "tiny", max_shard_size="50KB")
    config = adapter / "adapter_config.json"
    settings = {**json.loads(config.read_bytes()), "base_model_name_or_path": "org/tiny"}
    config.write_text(json.dumps(settings), encoding="utf-8")
    assert ask("org/adapter", [request("Hi")]) == expected
    assert open_backend("org/adapter").identity()["base"] == {
        "name": "org/tiny",
        "revision": COMMIT,
    }


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("org/tinny", "neither a folder nor a model on the Hugging Face Hub"),
        ("org/gated", "is gated. Accept its terms"),
        ("org/tiny@v2", "no such revision"),
    ],
)
def test_a_model_that_cannot_be_had_says_why(hub, name, message):
    save_tiny_model(hub.root / "gated")
    with pytest.raises(RunStopped, match=message):
        open_backend(name).identity()


def test_offline_and_not_cached_says_so(hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(RunStopped, match="cannot be fetched"):
        open_backend("org/tiny").identity()
