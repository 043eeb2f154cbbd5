"""A stand-in for the game: the tuner's wire protocol in front of Lua 5.1, in which our real Lua runs.

python -m tests.games.civ.civ6.server PORT FOLDER [opening|late|menu]
"""

import socket
import struct
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from lupa.lua51 import LuaRuntime

from tests.games.civ.civ6.names import read_manifest

STANDIN = Path(__file__).with_name("standin")


def packet(tag, payload):
    return struct.pack("<Ii", len(payload) + 1, tag) + payload + b"\0"


def new_lua():
    lua = LuaRuntime(encoding=None, unpack_returned_tuples=True)
    for name in ("host", "database", "world", "objects", "managers"):
        lua.execute((STANDIN / f"{name}.lua").read_bytes(), name=f"={name}".encode())
    return lua


class Disk:
    """The game's folder of saves."""

    def __init__(self, folder):
        self.folder = Path(folder) / "Saves" / "Single"
        self.folder.mkdir(parents=True, exist_ok=True)

    def names(self):
        return tuple(path.stem.encode() for path in self.folder.iterdir())

    def write(self, name, text):
        (self.folder / f"{name.decode()}.Civ6Save").write_bytes(b"CIV6" + text)

    def read(self, file):
        return (self.folder / file.decode()).read_bytes()[4:]


class Server:
    """It serves one client at a time, on loopback. Another is accepted and then ignored, as when the game is busy.

    `meddle(code, frames)` may change what is sent back for a command. To return None drops the connection.
    """

    def __init__(self, folder, scene="opening", port=0, size=(20, 10)):
        self.disk, self.game = Disk(folder), new_lua()
        self.meddle = lambda code, frames: frames
        self.piece = 1 << 20
        self.refusals = 0
        self.commands = []
        self.seconds = self.cpu_seconds = 0.0
        """Spent in Lua."""
        self._lock, self._client = threading.RLock(), None
        names = self.game.globals()
        names.DISK = self.game.table_from(
            {name.encode(): getattr(self.disk, name) for name in ("names", "write", "read")}
        )
        for state in ("InGame", "GameCore"):
            allowed = {name.encode(): True for name, where, _ in read_manifest() if where == state}
            names.ALLOWED[state.encode()] = self.game.table_from(allowed)
        self.lua("to_menu()" if scene == "menu" else f"boot(IN_GAME) {scene}{size}")
        self._listener = socket.create_server(("127.0.0.1", port))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def lua(self, code):
        """Run code behind the API, where W is the world."""
        with self._lock:
            result = self.game.execute(code.encode())
            return result.decode() if isinstance(result, bytes) else result

    def received(self):
        """The name of each request that the game has been sent."""
        return self.lua("return table.concat(W.received, ' ')").split()

    def drop(self):
        with suppress(OSError, AttributeError):
            self._client.shutdown(socket.SHUT_RDWR)

    def close(self):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.drop()

    def _accept(self):
        one_at_a_time = threading.Lock()
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                if self.refusals:
                    self.refusals -= 1
                    client.close()
                else:
                    threading.Thread(target=self._serve, args=(client, one_at_a_time), daemon=True).start()

    def _serve(self, client, one_at_a_time):
        with one_at_a_time, client, client.makefile("rb") as stream, suppress(OSError, struct.error):
            self._client = client
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            client.sendall(packet(-1, b"O\0InGame: said before anyone asked"))
            while True:
                length, tag = struct.unpack("<Ii", stream.read(8))
                frames = self._answer(tag, stream.read(length)[:-1])
                if frames is None:
                    return
                data, piece = b"".join(frames), self.piece
                for start in range(0, len(data), piece):
                    client.sendall(data[start : start + piece])

    def _answer(self, tag, payload):
        with self._lock:
            names = self.game.globals()
            if tag == 4:
                names.tick()
                return [packet(4, b"Civ6\0A stand-in" if payload == b"APP:" else names.list_states())]
            _, index, code = payload.split(b":", 2)
            self.commands.append(code.decode())
            began, cpu = time.perf_counter(), time.thread_time()
            printed = list(names.execute(int(index), code).values())
            self.seconds += time.perf_counter() - began
            self.cpu_seconds += time.thread_time() - cpu
        return self.meddle(code.decode(), [*(packet(-1, line) for line in printed), packet(3, b"")])


if __name__ == "__main__":
    server = Server(sys.argv[2], *sys.argv[3:4], port=int(sys.argv[1]))
    print(server.port, flush=True)
    threading.Event().wait()
