"""The loopback server. Each provider has a path of its own on it, and MODEL@URL has /v1."""

import json
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.wire import catalog, chat, gemini, messages, responses
from tests.wire.script import Invalid, Reply, Request, error, text

MODELS = {
    "server": ["mock", "other"],
    "openai": ["gpt-5.5", "gpt-5-mini", "gpt-5.2", "gpt-4.1-mini", "gpt-6-astra"],
    "anthropic": ["claude-sonnet-5", "claude-haiku-4-5", "claude-fable-5-1"],
    "gemini": ["gemini-3-flash-preview", "gemini-2.5-flash"],
    "deepseek": ["deepseek-v4-pro"],
    "openrouter": ["google/gemini-3-flash-preview", "anthropic/claude-sonnet-4.5"],
    "xai": ["grok-4.5"],
    "moonshot": ["kimi-k2.6"],
    "ollama": ["qwen3:8b", "llama3.2:latest"],
}
"""The models that each provider has. The first is the one that `ModelServer.player` names."""

_FORMATS = {"openai": responses, "xai": responses, "anthropic": messages, "gemini": gemini}
_ASKING = ("/chat/completions", "/responses", "/messages", ":generateContent")
_KEY_HEADERS = {"anthropic": "x-api-key", "gemini": "x-goog-api-key"}


class ModelServer:
    """Answers each valid request to a model as the script says, and an invalid one with 400, as the provider would.

    `requests` holds the valid ones and `invalid` the complaints about the rest. `visits` holds every request,
    look-ups included, and `pages` maps a path to the reply (or a script) to give in place of a look-up's own.
    `key` is one that MODEL@URL must send. `window` and `calls_tools` are what the look-ups say. With `keep` false
    nothing is kept, for long benchmarks.
    """

    def __init__(self, script, *, key=None, window=None, calls_tools=True, pages=None, keep=True, port=0):
        self.script = script
        self.keys = {provider: f"sk-{provider}-0123456789abcdef" for provider in MODELS} | {
            "server": key,
            "ollama": None,
        }
        self.window = window
        self.calls_tools = calls_tools
        self.pages = pages or {}
        self.models = {provider: list(names) for provider, names in MODELS.items()}
        self.loaded = set()
        self.requests, self.invalid, self.visits = [], [], []
        self._keep = keep
        self._crashes = []
        self._http = _Http(("127.0.0.1", port), _Handler)
        self._http.owner = self
        self.root = f"http://127.0.0.1:{self._http.server_port}"
        self.url = f"{self.root}/v1"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, kind, *_):
        self._http.stop()
        if self._crashes:
            raise self._crashes[0]

    def player(self, provider="server"):
        """The address of a model of that provider or, with none, a MODEL@URL."""
        return f"mock@{self.url}" if provider == "server" else f"{provider}:{self.models[provider][0]}"

    def environment(self):
        """Variables that point every provider at this server, with keys that it accepts."""
        variables = {
            "ANTHROPIC_BASE_URL": f"{self.root}/anthropic",
            "GOOGLE_GEMINI_BASE_URL": f"{self.root}/gemini",
            "OLLAMA_HOST": f"{self.root}/ollama",
        }
        for provider in ("openai", "deepseek", "openrouter", "xai", "moonshot", "ollama"):
            variables[f"{provider.upper()}_BASE_URL"] = f"{self.root}/{provider}/v1"
        keyed = set(MODELS) - {"server", "ollama"}
        return variables | {f"{provider.upper()}_API_KEY": self.keys[provider] for provider in keyed}

    def _answer(self, path, headers, raw):
        """The reply, and the wire format to write it in."""
        prefix = path.split("/")[1]
        provider = prefix if prefix in MODELS else "server"
        request = Request(provider, path, headers, raw, json.loads(raw or b"{}"))
        if self._keep:
            self.visits.append(request)
        wire = _FORMATS.get(provider, chat)
        try:
            reply = self._reply(request, wire, path.partition("?")[0])
        except Exception as crash:
            self._crashes.append(crash)
            reply = error(400, "The test's script crashed.")
        if isinstance(reply.body, str):
            return reply.but(body=wire.error_body(reply.status, reply.body))
        return reply if reply.body is not None or reply.dropped else reply.but(body=wire.write(request, reply))

    def _reply(self, request, wire, path):
        if path in self.pages:
            return _follow(self.pages[path], request)
        if refusal := self._check_key(request, path):
            return refusal
        if not path.endswith(_ASKING):
            found = catalog.page(self, request.provider, path.removeprefix(f"/{request.provider}"), request.body)
            return Reply(body=found) if found else error(404, "Not found.")
        try:
            wire.read(request)
        except Invalid as complaint:
            self.invalid.append(str(complaint))
            return error(400, str(complaint))
        if request.max_output == 1:
            return text("Hello")  # The probe of a client's check is no part of the script.
        if self._keep:
            self.requests.append(request)
        return _follow(self.script, request)

    def _check_key(self, request, path):
        provider = request.provider
        given = request.headers.get(_KEY_HEADERS.get(provider, "authorization"), "").removeprefix("Bearer ")
        if self.keys[provider] in (None, given) or path == "/openrouter/v1/models":
            return None
        if provider == "gemini":
            return error(400, "API key not valid. Please pass a valid API key.")
        return error(400 if provider == "xai" else 401, f"Incorrect API key provided: {given}.")


def _follow(script, request):
    if isinstance(script, list):
        script = script.pop(0) if len(script) > 1 else script[0]
    return script(request) if callable(script) else script


class _Http(ThreadingHTTPServer):
    request_queue_size = 1024

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.stopping = threading.Event()
        self.connections = set()

    def stop(self):
        self.shutdown()
        self.stopping.set()
        for connection in list(self.connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.server.connections.add(self.connection)
        with suppress(ConnectionError):  # Tests kill clients in the middle of a request.
            super().handle()
        self.server.connections.discard(self.connection)

    def do_POST(self):
        length = int(self.headers.get("content-length", 0))
        raw = self.rfile.read(length)
        headers = {name.lower(): value for name, value in self.headers.items()}
        reply = self.server.owner._answer(self.path, headers, raw) if len(raw) == length else Reply(dropped=True)
        if self.server.stopping.wait(reply.delay) or reply.dropped:
            self.close_connection = True
            return
        content = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        for name, value in (
            {"content-type": "application/json", "content-length": len(content)} | reply.headers
        ).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)
        self.close_connection = "content-length" in reply.headers

    do_GET = do_POST

    def log_message(self, *_):
        pass
