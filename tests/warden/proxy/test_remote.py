"""A server at an address that does the less usual things which the protocol allows."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.warden.proxy.helpers import COUNTED, text


class Handler(BaseHTTPRequestHandler):
    def reply(self, status, body="", **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body.encode())

    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.seen.append(self.headers)
        match self.path, message["params"].get("name", message["method"]):
            case "/mcp", _:
                self.reply(307, location="/mcp/")
            case _, "initialize":
                result = {"jsonrpc": "2.0", "id": message["id"], "result": {"protocolVersion": "2025-11-25"}}
                self.reply(200, json.dumps(result, indent=2), content_type="application/json", mcp_session_id="s1")
            case _, "poll":
                self.reply(200, f"id: {message['id']}\nretry: 10\ndata:\n\n", content_type="text/event-stream")
            case _, "away":
                self.reply(307, location=f"http://localhost:{self.server.server_port}/elsewhere")
            case _, "private":
                self.reply(401, "<html>Log in</html>")
            case _:
                self.reply(404)

    def do_GET(self):
        content = [{"type": "text", "text": "x" * (20 << 20)}]
        result = {"jsonrpc": "2.0", "id": int(self.headers["last-event-id"]), "result": {"content": content}}
        self.reply(200, f"data: {json.dumps(result)}\n\n", content_type="text/event-stream")

    def do_DELETE(self):
        self.reply(200)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen = []
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_redirects_sessions_polling_and_refusals(start, server, monkeypatch):
    monkeypatch.setenv("TOKEN", "t-123")
    wire = start(COUNTED, "--header", "X-Key: ${TOKEN}", server=[f"http://127.0.0.1:{server.server_port}/mcp"])
    assert wire.ask(wire.request("initialize"))["result"]
    assert len(text(wire.call("poll"))) == 20 << 20
    sent = server.seen[-1]
    assert (sent["x-key"], sent["mcp-session-id"], sent["mcp-protocol-version"]) == ("t-123", "s1", "2025-11-25")
    assert "sent on to another" in wire.call("away")["error"]["message"]
    assert all(headers["host"].startswith("127.0.0.1") for headers in server.seen)
    assert "HTTP 401" in wire.call("private")["error"]["message"]
    assert "ended the session" in wire.call("expired")["error"]["message"]
    assert wire.process.wait(60) == 1
