"""What a script sees of a request and what it can answer, the same for every wire format."""

import json
from dataclasses import dataclass, field, replace
from hashlib import sha256


@dataclass
class Message:
    """`role` is user, assistant or tool. `calls` holds an assistant's (name, arguments)."""

    role: str
    text: str
    calls: list = field(default_factory=list)


@dataclass
class Request:
    """`provider` is "server" for MODEL@URL. `format` is "schema", "json" or None. `raw` is the body's bytes."""

    provider: str
    path: str
    headers: dict
    raw: bytes
    body: dict
    model: str = ""
    system: str = ""
    messages: list = field(default_factory=list)
    tools: list = field(default_factory=list)
    schema: dict | None = None
    format: str | None = None
    max_output: int | None = None
    thinks: bool = False

    @property
    def last(self):
        """The text of the last message, a user's or a tool's."""
        return self.messages[-1].text

    @property
    def text(self):
        """Everything that the model is told, the system text included."""
        return "\n".join([self.system, *(message.text for message in self.messages)])

    @property
    def tag(self):
        """Makes ids that depend on the conversation alone, so that a resumed match gets the same ones."""
        return seal(f"{len(self.messages)} {self.last}")[:12]


@dataclass
class Reply:
    """`usage` is (input, cached, output), or None to count four characters a token, or False to report none."""

    text: str = ""
    calls: list = field(default_factory=list)
    finish: str = "done"
    thinking: str = "Let me think."
    usage: tuple | bool | None = None
    model: str | None = None
    delay: float = 0.0
    status: int = 200
    body: object = None
    headers: dict = field(default_factory=dict)
    dropped: bool = False

    def but(self, **changes):
        """The same reply with other fields, such as `call("act").but(delay=2, usage=(1000, 0, 50))`."""
        return replace(self, **changes)


def text(words):
    return Reply(text=words)


def call(name, /, **arguments):
    return raw_call(name, json.dumps(arguments))


def raw_call(name, arguments):
    """A call whose arguments are any string. Formats that carry an object get an empty one if it is not JSON."""
    return Reply(calls=[(name, arguments)])


def calls(*replies):
    """Several calls in one reply."""
    return Reply(calls=[one for reply in replies for one in reply.calls])


def cut_off(words=""):
    return Reply(text=words, finish="cut_off")


def refusal(words=""):
    return Reply(text=words, finish="refused")


def error(status, body="Something went wrong.", headers=None):
    """A string is put in the provider's own error envelope. A dict is sent as JSON, and bytes as they are."""
    return Reply(status=status, body=body, headers=headers or {})


def garbage(body=b"<html>Welcome to nginx!</html>"):
    return Reply(body=body)


def drop():
    """Close the connection with no answer."""
    return Reply(dropped=True)


def stall():
    """Say nothing until the server stops."""
    return Reply(dropped=True, delay=3600)


class Invalid(Exception):
    """The real API would answer 400."""


def require(condition, message):
    if not condition:
        raise Invalid(message)


def seal(words):
    """Stands in for a provider's signature, and needs no memory to check."""
    return sha256(words.encode(errors="replace")).hexdigest()[:32]


def as_object(arguments):
    try:
        value = json.loads(arguments)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def call_ids(request, reply, prefix):
    """An id ends in `t` if reasoning came with its call, which shows later that the reasoning must come back."""
    return [f"{prefix}{request.tag}{number}{'t' if request.thinks else 'p'}" for number in range(len(reply.calls))]


def usage_of(request, reply, caches=True):
    """(input, cached, output, reasoning). All before the last reply counts as cached."""
    reasoning = len(reply.thinking) // 4 if request.thinks else 0
    if reply.usage:
        return (*reply.usage, min(reasoning, reply.usage[2]))
    prefix = len(request.system) + len(json.dumps(request.body.get("tools", "")))
    sizes = [len(message.text) + len(str(message.calls)) for message in request.messages]
    replies = [index for index, message in enumerate(request.messages) if message.role == "assistant"]
    cached = (prefix + sum(sizes[: replies[-1]])) // 4 if replies and caches else 0
    output = 1 + reasoning + (len(reply.text) + len(str(reply.calls))) // 4
    longest = request.max_output or output
    output = longest if reply.finish == "cut_off" else min(output, longest)
    return 1 + (prefix + sum(sizes)) // 4, cached, output, min(reasoning, output)
