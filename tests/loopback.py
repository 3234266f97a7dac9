"""An OpenAI-compatible server on loopback, whose behaviour a test supplies."""

import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Received:
    body: dict
    headers: dict
    number: int
    path: str

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]


@dataclass
class Raw:
    """A response as it goes out. A body that is not text is sent as JSON."""

    status: int
    body: object
    headers: dict = field(default_factory=dict)
    seconds_a_byte: float = 0


DROP = object()


def completion(content, finish="stop", usage=None, **message):
    choice = {"message": {"role": "assistant", "content": content, **message}}
    usage = usage or {"prompt_tokens": 20, "completion_tokens": 10}
    return Raw(200, {"choices": [{**choice, "finish_reason": finish}], "usage": usage})


def error(status, message, headers=None, **fields):
    return Raw(status, {"error": {"message": message, **fields}}, headers or {})


class Server(ThreadingHTTPServer):
    """`behave(received)` returns the reply's text, a Raw, or DROP to cut the connection."""

    daemon_threads = True
    request_queue_size = 256

    def __init__(self, behave):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.behave = behave
        self.received = []
        self.lock = threading.Lock()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def handle_error(self, request, client_address):
        """Clients that hang up are part of the tests."""

    def stop(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        with self.server.lock:
            received = Received(body, headers, len(self.server.received), self.path)
            self.server.received.append(received)
        response = self.server.behave(received)
        if response is DROP:
            self.close_connection = True
            return
        if not isinstance(response, Raw):
            response = completion(response)
        is_text = isinstance(response.body, str)
        payload = (response.body if is_text else json.dumps(response.body)).encode()
        self.send_response(response.status)
        self.send_header("Content-Type", "text/html" if is_text else "application/json")
        self.send_header("Content-Length", str(len(payload)))
        for name, value in response.headers.items():
            self.send_header(name, value)
        self.end_headers()
        while response.seconds_a_byte and payload:
            self.wfile.write(payload[:1])
            payload = payload[1:]
            time.sleep(response.seconds_a_byte)
        self.wfile.write(payload)

    def log_message(self, *_):
        pass
