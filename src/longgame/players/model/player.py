"""Asks a model for a decision until it gives a legal one or runs out of tries."""

from longgame.core.errors import Paused, Unreadable
from longgame.core.game import Brief, Workload
from longgame.core.text import slug
from longgame.models.address import Address
from longgame.models.budget import Budget
from longgame.models.client import Client
from longgame.models.errors import NoTools, Overflow
from longgame.models.gate import Gate
from longgame.players.model import wording
from longgame.players.model.json_mode import reply_schema
from longgame.players.model.replies import read_intents
from longgame.players.model.thread import Thread, recap
from longgame.players.seat import Player, Seat
from longgame.record.entries import Briefed, Fault, Prompt, Rejected, Replies, SeatOptions
from longgame.record.requests import Answered, Tokens

TRIES_PER_FAULT = 3
"""Bad replies of one kind in a row, after which the fallback is played."""

_MISSES_BEFORE_JSON = 2
_LOOKS_IN_JSON = 2
"""Under a schema a weak model picks tools at random, so a short decision offers the others only this often."""

_CHARACTERS_PER_TOKEN = 3.6
_THINKING_TOKENS = {"none": 0, "minimal": 100, "low": 400, None: 800, "medium": 1200, "high": 3000, "xhigh": 6000}


class ModelPlayer(Player):
    def __init__(
        self, seat: Seat, address: Address, options: SeatOptions, budget: Budget, gate: Gate | None = None
    ) -> None:
        super().__init__(seat)
        self.client = Client(address, options, seat.role, budget, seat.write, gate)
        self.client.on_wait = seat.notice
        self._options = options
        self._thread = Thread(seat.memory)
        self._set_prompt(options.replies or "tools", playbook=True)

    async def prepare(self) -> None:
        await self.client.check()
        recorded = self.seat.memory.prompt
        found_out = "json" if self.client.calls_tools is False else recorded and recorded.replies
        self._set_prompt(self._options.replies or found_out or "tools", playbook=True)

    async def close(self) -> None:
        await self.client.close()

    def estimate(self, workload: Workload) -> float:
        """What the seat's whole game should count against the cap, if the provider's cache holds."""
        each = self.typical_request(workload)
        return workload.calls * self.client.estimate(each.input, each.cached, each.output)

    def typical_request(self, workload: Workload) -> Tokens:
        prefix = (len(self._prompt.text) + len(str(self._prompt.tools))) / _CHARACTERS_PER_TOKEN
        reply = workload.reply_size / _CHARACTERS_PER_TOKEN
        exchange = workload.brief_size / _CHARACTERS_PER_TOKEN + reply
        cached = prefix + exchange * max(0, workload.calls_per_chapter - 1) / 2
        output = reply + _THINKING_TOKENS[self._options.effort]
        return Tokens(round(cached + exchange), round(cached), output=round(output))

    async def decide(self) -> None:
        memory = self.seat.memory
        decision = memory.decisions
        brief = self.seat.brief(full=False)
        while True:
            # A reply that is already on the record is used, never asked for again.
            if memory.answer:
                self._carry_out(memory.answer, brief)
            if memory.decisions > decision:
                return
            if self._seems_unable_to_call_tools():
                self._switch_to_json()
            elif memory.replies >= brief.patience or max(memory.faults.values(), default=0) >= TRIES_PER_FAULT:
                self.seat.fall_back()
                return
            await self._ask(brief)

    # Asking

    async def _ask(self, brief: Brief) -> None:
        while True:
            self._bring_up_to_date(brief)
            conversation = self._thread.conversation(self._prompt, self._result_limit)
            if conversation.tokens + self.client.max_output > self.client.window and self._can_restart():
                self._restart()
                continue
            try:
                await self.client.ask(conversation, self._schema(brief))
            except Overflow:
                self._shrink()
            except NoTools:
                if self._options.replies or self._prompt.replies == "json":
                    raise Paused(f"The server of {self.seat.role} does not accept tool calls.") from None
                self._switch_to_json()
            else:
                return

    def _bring_up_to_date(self, brief: Brief) -> None:
        memory = self.seat.memory
        if not memory.has_prompt(self._prompt):
            self.seat.write(self._prompt)
        if memory.chapter != self.seat.chapter:
            self._restart()
        elif not memory.briefed:
            self.seat.write(Briefed(self.seat.role, brief.text, False, self.seat.chapter))

    def _schema(self, brief: Brief) -> dict[str, object] | None:
        if self._prompt.replies == "tools":
            return None
        memory = self.seat.memory
        only_looks = all(tool.read_only or tool.closing for tool in self.seat.tools)
        last_chances = _LOOKS_IN_JSON if only_looks else brief.patience - TRIES_PER_FAULT
        return reply_schema(brief, self.seat.tools, must_close=memory.replies >= last_chances)

    # Fitting the window

    @property
    def _result_limit(self) -> int:
        """In characters, so about a quarter of the window."""
        return min(self.client.window, 100_000)

    def _can_restart(self) -> bool:
        return len(self.seat.memory.thread) > 1

    def _restart(self) -> None:
        seat = self.seat
        carried_over = recap(seat.memory, self._result_limit)
        seat.write(Briefed(seat.role, seat.brief(full=True).text, True, seat.chapter, carried_over))

    def _shrink(self) -> None:
        """Make the next request smaller than the one that overflowed, or pause when nothing is left to drop."""
        role = self.seat.role
        if self._can_restart():
            self._restart()
        elif self._has_playbook:
            self.seat.notice(f"{role} plays without the playbook, which does not fit in its model's window.")
            self._set_prompt(self._prompt.replies, playbook=False)
        else:
            raise Paused(
                f"The rules and one brief do not fit in the window of {role}'s model. "
                "Serve it with a larger context and resume, or fork the match with another player."
            )

    # Tool calls or JSON

    def _set_prompt(self, replies: Replies, playbook: bool) -> None:
        seat = self.seat
        text = f"{wording.how_to_reply(replies, seat.tools)}\n\n{seat.instructions(playbook)}"
        self._prompt = Prompt(seat.role, text, list(seat.tools) if replies == "tools" else [], replies)
        self._has_playbook = playbook and seat.instructions(True) != seat.instructions(False)

    def _seems_unable_to_call_tools(self) -> bool:
        """Some servers accept tools and silently drop them. Their model then never calls one, whatever it is told."""
        memory = self.seat.memory
        undecided = self._prompt.replies == "tools" and not (self._options.replies or self.client.calls_tools)
        return undecided and not memory.has_called_tools and memory.faults.total() >= _MISSES_BEFORE_JSON

    def _switch_to_json(self) -> None:
        self.seat.notice(f"The model of {self.seat.role} does not call tools, so it will answer in JSON.")
        self._set_prompt("json", self._has_playbook)

    # Acting on a reply

    def _carry_out(self, answer: Answered, brief: Brief) -> None:
        if answer.finish != "done":
            return self._reject(answer.finish, "", brief)
        try:
            intents = read_intents(answer, self.seat.tools, brief.tool)
        except Unreadable as error:
            return self._reject("unreadable", str(error), brief)

        results = self.seat.memory.results
        for intent in intents[len(results) :]:
            # The model meant to close on top of its other calls, so it must first hear that one of them failed.
            if slug(intent.tool) == brief.tool and any(result.fault for result in results):
                break
            # Sent again before the refusal has been read, a gate call would only use up the warden's patience.
            if any(result.warden == "blocked" and result.tool == slug(intent.tool) for result in results):
                break
            if self.seat.call(*intent, unread=sum(result.applied for result in results)).closes:
                break
        return None

    def _reject(self, fault: Fault, reason: str, brief: Brief) -> None:
        feedback = wording.feedback(fault, reason, self._prompt.replies, brief.tool)
        self.seat.write(Rejected(self.seat.role, fault, feedback))
