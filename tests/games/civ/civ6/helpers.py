import socket
from threading import Event

import msgspec

from longgame.core.errors import Illegal
from longgame.core.tools import read_call
from longgame.games.civ.civ6.game import Civ6
from longgame.games.civ.civ6.settings import Civ6Settings

DIARY = dict.fromkeys(("tactical", "strategic", "tooling", "planning", "hypothesis"), "Noted.")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Player:
    """Calls tools by name. `unit_id` and `city_id` may be the names that the stand-in's late position gives them."""

    def __init__(self, server, record=(), **settings):
        self.server, self.game, self.notices = server, Civ6(Civ6Settings(**settings), 0), []
        [self.role] = self.game.roles
        for data in msgspec.json.decode(msgspec.json.encode(record)):
            self.game.recall(data["event"], data)
        self.game.connect(self.notices.append, Event())
        self.game.run_on()

    def id_of(self, name):
        return self.server.lua(
            f"return (UNITS['{name}'] or where(W.cities, function(c) return c.name == '{name}' end)[1]).id"
        )

    def __call__(self, tool, **arguments):
        for key in ("unit_id", "unit_index", "city_id"):
            if isinstance(arguments.get(key), str):
                arguments[key] = self.id_of(arguments[key])
        try:
            return self.game.call(self.role, read_call(self.game.tools(), tool, arguments)).text
        except Illegal as refusal:
            return str(refusal)

    def order(self, unit, action, x=None, y=None, **more):
        return self("unit_action", unit_id=unit, action=action, target_x=x, target_y=y, **more)

    def end_turn(self, force=True):
        """The next brief, or the reason that there is none."""
        reply = self("end_turn", **DIARY, force=force)
        if not self.game.is_busy:
            return reply
        self.game.run_on()
        return self.brief()

    def brief(self):
        return self.game.ending or self.game.brief(self.role, False).text

    def events(self, kind):
        return [event for event in self.game.take_events() if type(event).__name__ == kind]
