"""The tuner's wire protocol, with requests that are told apart from whatever else the game prints."""

import secrets
import socket
import struct
import time
from functools import cache
from importlib.resources import files
from itertools import count

HEADER = struct.Struct("<Ii")
"""The length of the payload with its closing NUL, and a tag."""
HANDSHAKE, COMMAND = 4, 3

_LONGEST_FRAME = 16 << 20
_LONGEST_ANSWER = 64 << 20


class Lost(Exception):
    """The game is not there as it was. The message is a sentence for whoever runs the match."""


class Closed(Lost):
    """Nothing listens on the port."""


class Dropped(Lost):
    """The connection broke, or an answer came with parts missing. A request may or may not have been carried out."""


class Silent(Lost):
    """No answer came in time. The connection can still be used, and a late answer is passed over."""


class Wiped(Lost):
    """The game answers, but a load has made its Lua states anew."""


class ScriptError(Exception):
    """The game ran our Lua, and it failed."""


@cache
def lua_file(name: str) -> str:
    return files(__package__).joinpath("lua", *f"{name}.lua".split("/")).read_text(encoding="utf-8")


def literal(value: object) -> str:
    """Data as a Lua expression. Of a string only letters and digits stand for themselves, so it cannot become code."""
    match value:
        case None:
            return "false"  # A nil would drop out of its table.
        case bool():
            return str(value).lower()
        case int():
            return str(value)
        case str():
            encoded = value.encode(errors="replace")
            return '"' + "".join(chr(b) if b == 95 or bytes([b]).isalnum() else f"\\{b:03}" for b in encoded) + '"'
        case dict():
            return "{" + ",".join(f"[{literal(key)}]={literal(item)}" for key, item in value.items()) + "}"
        case list() | tuple():
            return "{" + ",".join(map(literal, value)) + "}"
    raise TypeError(f"{type(value).__name__} cannot be sent to Lua")


def frame(tag: int, payload: bytes) -> bytes:
    return HEADER.pack(len(payload) + 1, tag) + payload + b"\0"


def _is_reply(tag: int, payload: bytes) -> bool:
    """Whether it is no print, error or bare acknowledgement of a command."""
    return not payload.startswith((b"O\0", b"ERR:")) and bool(payload or tag == HANDSHAKE)


def _states_in(reply: bytes) -> dict[str, int] | None:
    """None if it is no list of states. Of two with one name, the first counts."""
    words = [word.strip() for word in reply.replace(b"\n", b"\0").split(b"\0") if word.strip()]
    if not all(index.isdigit() and len(index) < 10 for index in words[::2]):
        return None
    pairs = reversed(list(zip(words[::2], words[1::2], strict=False)))
    return {name.decode(errors="replace"): int(index) for index, name in pairs}


class Tuner:
    """One connection. `states` has the index of each Lua state by its name, as of the last `find_states`."""

    def __init__(self, address: tuple[str, int], seconds: float) -> None:
        self._seconds = seconds
        self._buffer = bytearray()
        self._stem, self._serials = secrets.token_hex(6), count()
        self.states: dict[str, int] = {}
        try:
            self._socket = socket.create_connection(address, seconds)
        except OSError as error:
            raise Closed(f"Nothing answers at {address[0]}:{address[1]} ({error.strerror or error}).") from None
        try:
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._send(frame(HANDSHAKE, b"APP:"))
            self._reply(time.monotonic() + seconds)
            self.find_states()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._socket.close()

    def find_states(self) -> None:
        self._send(frame(HANDSHAKE, b"LSQ:"))
        deadline = time.monotonic() + self._seconds
        while (states := _states_in(self._reply(deadline))) is None:
            pass  # It was a late greeting.
        self.states = states

    def run(self, state: str, body: str) -> str:
        """What the body of a Lua function returns in that state, whole. It is sent once, whatever happens."""
        if state not in self.states:
            raise Lost(f"The game has no Lua state {state}, so no game is loaded.")
        tag = f"{self._stem}.{next(self._serials)}"
        self._command(state, lua_file("scripts/request").replace("__TAG__", tag).replace("--BODY", body))
        deadline = time.monotonic() + self._seconds
        parts: list[bytes] = []
        errors: list[bytes] = []
        size = 0
        while size < _LONGEST_ANSWER:
            kind, payload = self._receive(deadline)
            if payload.startswith(b"ERR:"):
                # It has no tag. It was ours if a request sent after ours is answered first.
                if not errors:
                    self._command(state, f'print("{tag}|fence||")')
                elif len(errors) == 1:
                    self._send(frame(HANDSHAKE, b"LSQ:"))  # If that one failed too, the state may be gone.
                errors.append(payload)
                continue
            states = _states_in(payload) if len(errors) > 1 and _is_reply(kind, payload) else None
            if states and states.get(state) != self.states[state]:
                self.states = states
                raise Wiped("Another game has been loaded.")
            # Our lines begin with the tag, so one that only quotes it is not ours.
            line = payload.partition(b": ")[2]
            if not (payload.startswith(b"O") and line.startswith(f"{tag}|".encode())):
                continue
            label, _, text = line[len(tag) + 1 :].rpartition(b"|")[0].partition(b"|")
            if label == b"fence" and errors:
                raise ScriptError(errors[-1][4:].decode(errors="replace").strip())
            if label == b"end" and text == b"%d" % len(parts):
                answer = b"".join(parts).replace(b"~p", b"%").replace(b"~t", b"~").decode(errors="replace")
                if answer.startswith("+"):
                    return answer[1:]
                raise ScriptError(answer[1:])
            if label != b"%d" % (len(parts) + 1):
                raise Dropped("An answer of the game came with parts missing.")
            parts.append(text)
            size += len(text)
        raise Dropped(f"An answer of the game is longer than the limit of {_LONGEST_ANSWER >> 20} MB.")

    def _command(self, state: str, lua: str) -> None:
        self._send(frame(COMMAND, f"CMD:{self.states[state]}:{lua}".encode(errors="replace")))

    def _reply(self, deadline: float) -> bytes:
        while True:
            tag, payload = self._receive(deadline)
            if _is_reply(tag, payload):
                return payload

    def _send(self, data: bytes) -> None:
        try:
            self._socket.settimeout(self._seconds)
            self._socket.sendall(data)
        except OSError as error:
            raise Dropped(f"The connection to the game broke ({error.strerror or error}).") from None

    def _receive(self, deadline: float) -> tuple[int, bytes]:
        """Nothing leaves the buffer until its frame is whole, so a time-out cannot put the stream out of step."""
        buffer = self._buffer
        while True:
            if len(buffer) >= HEADER.size:
                length, tag = HEADER.unpack_from(buffer)
                if length > _LONGEST_FRAME:
                    raise Dropped("What answers on that port does not speak the tuner's protocol.")
                if len(buffer) >= (end := HEADER.size + length):
                    payload = bytes(buffer[HEADER.size : end])
                    del buffer[:end]
                    return tag, payload.rstrip(b"\0")
            try:
                if (left := deadline - time.monotonic()) <= 0:
                    raise TimeoutError
                self._socket.settimeout(left)
                data = self._socket.recv(1 << 16)
            except TimeoutError:
                raise Silent(f"The game gave no answer in {self._seconds:g} s.") from None
            except OSError:
                data = b""
            if not data:
                raise Dropped("The game closed the connection.")
            buffer += data
