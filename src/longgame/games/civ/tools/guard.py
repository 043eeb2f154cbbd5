"""Stops a player that goes round in circles from spending without end."""

import msgspec
from msgspec import Struct

from longgame.core.errors import Illegal
from longgame.core.tools import Tool
from longgame.games.civ.tools.cities import GetDistrictAdvisor, GetWonderAdvisor
from longgame.games.civ.tools.diplomacy import SendMessage

# Each pair: how many in a turn bring a warning, and how many are allowed.
_SAME_QUERY = (3, 5)
_SAME_ACTION = (5, 15)
_ADVICE = (10, 20)
_MESSAGES = (8, 10)
_CALLS = (900, 1000)


class Guard(Struct):
    """Counts one turn's calls that were not refused. A query's count starts again after any action."""

    queries: dict[str, int] = {}
    actions: dict[str, int] = {}
    advice: int = 0
    messages: int = 0
    calls: int = 0

    def check(self, call: Tool) -> str:
        """A warning to add to the reply, if one is due. Raises `Illegal` for a call too many."""
        if call.read_only:
            tallies = [(self.queries.get(_key(call), 0), _SAME_QUERY, "times the same query, with no action between")]
        else:
            tallies = [(self.actions.get(_key(call), 0), _SAME_ACTION, "times the same call this turn")]
        if _is_advice(call):
            tallies.append((self.advice, _ADVICE, "calls of the district and wonder advisors this turn"))
        if isinstance(call, SendMessage):
            tallies.append((self.messages, _MESSAGES, "messages this turn"))
        tallies.append((self.calls, _CALLS, "calls this turn"))
        warning = ""
        for made, (warned, allowed), what in tallies:
            if made >= allowed:
                raise Illegal(f"The limit is {allowed} {what}. Use what you know, or call end_turn.")
            if made + 1 >= warned:
                warning = f"Warning: {made + 1} {what}. The limit is {allowed}."
        return warning

    def allows(self, call: Tool) -> bool:
        try:
            self.check(call)
        except Illegal:
            return call.closing
        return True

    def count(self, call: Tool) -> None:
        if not call.read_only:
            self.queries.clear()
        counts, key = self.queries if call.read_only else self.actions, _key(call)
        counts[key] = counts.get(key, 0) + 1
        self.advice += _is_advice(call)
        self.messages += isinstance(call, SendMessage)
        self.calls += 1


def _key(call: Tool) -> str:
    return call.name + msgspec.json.encode(call).decode()


def _is_advice(call: Tool) -> bool:
    return isinstance(call, GetDistrictAdvisor | GetWonderAdvisor)
