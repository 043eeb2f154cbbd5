"""One seat's client: it checks a model, asks it, waits out faults, and accounts for every attempt."""

import asyncio
import re
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from functools import cached_property
from typing import TYPE_CHECKING

import msgspec

from longgame.core.errors import BadInput, Paused
from longgame.core.schema import Schema
from longgame.models import prices
from longgame.models.access import Access
from longgame.models.address import Address
from longgame.models.budget import Budget
from longgame.models.conversation import Conversation, Size
from longgame.models.errors import NoTools, Overflow
from longgame.models.faults import Exchange, Fault, Kind
from longgame.models.gate import Admission, Gate
from longgame.models.patience import Patience
from longgame.models.providers import OLLAMA, OPENAI
from longgame.record.base import Write
from longgame.record.requests import Answered, Failed, ModelOptions, Sent, Tokens

if TYPE_CHECKING:
    from longgame.models.line import Line
    from longgame.models.manner import Manner
    from longgame.models.replies import Reply
    from longgame.models.survey import Facts

_HOSTED_WINDOW = 128_000
_LOCAL_WINDOW = 32_768
_OLLAMA_WINDOW = 4096
_SMALLEST_WINDOW = 1024

_USUAL_OUTPUT = 16_384
_HARD_THINKING_OUTPUT = 32_768
_DEAR_MODEL_OUTPUT = 8192
_OUTPUT_ALLOWANCE = 0.4
"""USD that a reply may cost by default, so that the reservations of seven seats fit in the default cap together."""
_SHORT_REPLY = 256
_AROUND_SCHEMA = 100

_REPLY_COUNTED = re.compile("in the (completion|output)|max_tokens|output tokens")

_USUAL_TIMEOUT = 600
_SLOWEST_TOKENS_PER_SECOND = 25


class Client:
    """Raises `BadInput` for a missing key or a bad option. Nothing is sent before `check` or `ask`.

    `window`, `max_output`, `calls_tools` (None if not known) and `priced` are first guesses, which `check` improves.
    `on_wait` is told why the client waits, and of each option that the model cannot follow.
    """

    def __init__(
        self, address: Address, options: ModelOptions, role: str, budget: Budget, write: Write, gate: Gate | None = None
    ) -> None:
        self.address = address
        self._gate = gate or Gate()
        self.on_wait: Callable[[str], None] | None = None
        self._options = options
        self._role = role
        self._who = f"{role} ({address})"
        self._budget = budget
        self._write = write
        self._access = Access(address, role, options.key, self._gate.keys_by_role)
        if options.window and options.max_output and options.max_output >= options.window:
            raise BadInput(f"The max_output of {role} must be less than its window, to leave room for a prompt.")

        self._listed = listed = prices.look_up(address)
        self._price = prices.price_of(listed, options.price)
        guess = _LOCAL_WINDOW if address.url else _OLLAMA_WINDOW if address.provider is OLLAMA else _HOSTED_WINDOW
        self.window: int = options.window or (listed and listed.model.context_window) or guess
        self.calls_tools: bool | None = None
        self._output_limit: int | None = None
        self._truncates = address.provider is OLLAMA
        self._manner: Manner | None = None

    @property
    def priced(self) -> bool:
        return self._price is not prices.UNKNOWN

    @property
    def max_output(self) -> int:
        """Most tokens in a reply, thinking included."""
        if self._options.max_output:
            wanted = min(self._options.max_output, self.window * 3 // 4)
        else:
            usual = _HARD_THINKING_OUTPUT if self._options.effort in ("high", "xhigh") else _USUAL_OUTPUT
            cost = self.estimate(0, 0, usual)
            affordable = int(usual * _OUTPUT_ALLOWANCE / cost) // 1024 * 1024 if cost > _OUTPUT_ALLOWANCE else usual
            wanted = min(max(affordable, _DEAR_MODEL_OUTPUT), self.window // 4)
        return min(wanted, self._output_limit or wanted)

    def estimate(self, input_tokens: int, cached_tokens: int, output_tokens: int) -> float:
        """What a request would count against the cap. `input_tokens` includes `cached_tokens`."""
        return self._price.cost(Tokens(input_tokens, min(cached_tokens, input_tokens), output=output_tokens))

    async def check(self) -> None:
        """Learn what the server says of the model, for free and with nothing written.

        Raises `BadInput` for an unknown model, a bad key or a server that is not there, and `Paused` if the server
        stays overloaded.
        """
        # An SDK takes seconds to import. Seats that are checked together all do that before any starts a clock.
        self._choose_manner(None)
        await asyncio.sleep(0)
        options, access = self._options, self._access
        try:
            facts, access.url = await self._gate.survey((self.address, *access.headers.values()), self._survey)
        except Fault as fault:
            raise BadInput(self._explain(fault)) from None
        self.calls_tools, self._output_limit, self._truncates = facts.calls_tools, facts.max_output, facts.truncates
        if facts.window:
            self.window = min(facts.window, options.window or facts.window)
        elif facts.truncates:
            self.window = options.window or _OLLAMA_WINDOW
        if facts.price and options.price is None:
            self._price = facts.price
        manner = self._choose_manner(facts)
        if self.max_output < manner.least_output:
            raise BadInput(f"{self._who} needs a max_output of at least {manner.least_output} to think.")

        for note in facts.notes:
            self._tell(note)
        for note in manner.notes:
            self._tell(f"{self._who} {note}.")
        for name, asked, got in [
            ("window", options.window, self.window),
            ("max_output", options.max_output, self.max_output),
        ]:
            if asked and got < asked:
                self._tell(f"{self._who} cannot have a {name} of {asked:,} tokens, and gets {got:,}.")

    async def ask(self, conversation: Conversation, schema: Schema | None = None) -> Answered:
        """Offer the conversation's tools or, given a schema, ask for JSON that fits it.

        Each attempt is written as `Sent` and then as `Answered` or `Failed`. Raises `Overflow`, `NoTools` or `Paused`.
        """
        manner = self._manner or self._choose_manner(None)
        size = conversation.size
        if schema is not None:
            size = size.plus(msgspec.json.encode(schema).decode(), _AROUND_SCHEMA)
        patience = Patience(self._who, self._tell)
        while True:
            max_output = self._room_to_reply(conversation, manner.least_output)
            features = manner.features(schema)
            try:
                return await self._attempt(manner, conversation, schema, size, max_output)
            except Fault as caught:
                fault = caught

            if fault.output_limit and fault.output_limit < max_output:
                self._output_limit = fault.output_limit
            elif fault.kind is Kind.OVERFLOW:
                self._fit_window(fault, conversation, max_output)
            elif fault.kind is Kind.NO_TOOLS and schema is None and conversation.tools:
                self.calls_tools = False
                raise NoTools(f"The server of {self._who} does not take tools ({fault.cause}).")
            elif feature := manner.give_up_feature(fault, features):
                if feature.note:
                    self._tell(f"{self._who} {feature.note} ({fault.cause}).")
            elif fault.kind in (Kind.PASSING, Kind.UNREACHABLE):
                await patience.wait_out(fault)
            else:
                raise Paused(self._explain(fault))

    async def close(self) -> None:
        if "_line" in vars(self):
            await self._line.aclose()

    @cached_property
    def _line(self) -> "Line":
        from longgame.models.line import Line

        return Line(self._access)

    async def _survey(self) -> "tuple[Facts, str]":
        """With the server's URL, which the survey may have completed."""
        from longgame.models.survey import Survey

        patience = Patience(self._who, self._tell)
        facts = await Survey(self.address, self._access, self._line, patience, self._listed is not None).run()
        return facts, self._access.url

    def _choose_manner(self, facts: "Facts | None") -> "Manner":
        from longgame.models.manner import Manner
        from longgame.models.survey import Facts

        known = self._listed is not None
        self._manner = Manner(self.address, self._options, facts or Facts(), self._access, self._line, known)
        return self._manner

    def _room_to_reply(self, conversation: Conversation, least: int) -> int:
        """Many servers refuse a request whose prompt and longest reply do not fit in the window together."""
        max_output, room = self.max_output, self.window - conversation.tokens
        shortest = min(max_output, max(least, _SHORT_REPLY))
        if room >= shortest:
            return min(max_output, room)
        if self._truncates:
            raise Overflow(f"The prompt of {self._who} may be longer than {self.window:,} tokens, and would be cut.")
        return max_output  # The window may be a guess and the estimate is high, so the server decides.

    def _fit_window(self, fault: Fault, conversation: Conversation, max_output: int) -> None:
        """Lower the window, and raise `Overflow` unless it was only the room for the reply that did not fit."""
        smaller = fault.window or min(self.window, conversation.tokens + max_output) * 3 // 4
        self.window = min(self.window, max(smaller, _SMALLEST_WINDOW))
        blames_reply = fault.window and _REPLY_COUNTED.search(fault.words)
        if not (blames_reply and self.max_output < max_output and conversation.tokens + self.max_output <= self.window):
            raise Overflow(f"The prompt of {self._who} is too long ({fault.cause}).")

    async def _attempt(
        self, manner: "Manner", conversation: Conversation, schema: Schema | None, size: Size, max_output: int
    ) -> Answered:
        reserved = _rounded(self._price.most(size.most, max_output))
        await self._budget.reserve(reserved, self._role, self.priced, self._tell)
        admission = Admission(self.address, reserved, size.safe)
        async with AsyncExitStack() as admitted:
            try:
                await admitted.enter_async_context(self._gate.admit(admission))
                self._write(Sent(self._role, reserved))
            except BaseException:
                self._budget.settle(reserved, None)
                raise
            answered = await self._send(manner, conversation, schema, size, max_output, reserved)
            admission.tokens = answered.tokens.input + answered.tokens.output
        return answered

    async def _send(
        self,
        manner: "Manner",
        conversation: Conversation,
        schema: Schema | None,
        size: Size,
        max_output: int,
        reserved: float,
    ) -> Answered:
        exchange = Exchange()
        timeout = self._options.timeout or max(_USUAL_TIMEOUT, max_output // _SLOWEST_TOKENS_PER_SECOND)
        try:
            await self._gate.recorded()
            reply = await manner.send(conversation, schema, max_output, timeout, exchange)
            answered = self._answered(reply, size, max_output, exchange.seconds)
        except Fault as fault:
            self._settle(reserved, Failed(self._role, fault.cause, reserved * exchange.may_be_billed))
            raise
        except BaseException:
            with suppress(Paused):  # The interruption is the news, and a request left unsettled counts as spent.
                self._settle(reserved, Failed(self._role, "it was interrupted", reserved * exchange.may_be_billed))
            raise
        self._settle(reserved, answered)
        return answered

    def _settle(self, reserved: float, outcome: Answered | Failed) -> None:
        self._budget.settle(reserved, outcome)
        self._write(outcome)

    def _answered(self, reply: "Reply", size: Size, max_output: int, seconds: float) -> Answered:
        written = reply.text + reply.thinking + "".join(call.name + call.arguments for call in reply.calls)
        output = max_output if reply.finish == "cut_off" else min(max_output, Size().plus(written, 1).safe)
        tokens = reply.tokens or Tokens(size.safe, output=output)
        if written and not tokens.output:
            tokens = msgspec.structs.replace(tokens, output=output)
        billed = reply.cost if self._options.price is None else None
        charge = _rounded(self._price.cost(tokens) if billed is None else billed)
        return Answered(
            self._role,
            model=reply.model or self.address.model,
            text=reply.text,
            calls=list(reply.calls),
            finish=reply.finish,
            tokens=tokens,
            cost=charge if self.priced or billed is not None else None,
            charge=charge,
            seconds=round(seconds, 3),
            message=reply.message or {},
            thinking=reply.thinking,
            estimated=tokens is not reply.tokens,
        )

    def _explain(self, fault: Fault) -> str:
        access = self._access
        if fault.kind is Kind.KEY and (access.headers or access.query):
            source = access.key_source if access.headers else "the address"
            return f"The server of {self._who} refuses the key in {source} ({fault.cause})."
        if fault.kind is Kind.KEY:
            return f"The server of {self._who} wants a key ({fault.cause}). Put it in {access.key_source}."
        if fault.kind is Kind.CREDIT:
            return f"The account of {self._who} has no credit or quota left ({fault.cause})."
        if fault.kind is Kind.UNREACHABLE:
            return f"The server of {self._who} cannot be reached ({fault.cause})."
        refusal = f"The server of {self._who} refuses the request ({fault.cause})."
        if fault.kind is Kind.NOT_FOUND and access.provider is OPENAI and access.url != OPENAI.url:
            return f"{refusal} If the server in OPENAI_BASE_URL has no Responses API, write the model as MODEL@URL."
        return refusal

    def _tell(self, text: str) -> None:
        if self.on_wait:
            self.on_wait(text)


def _rounded(usd: float) -> float:
    return round(usd, 10)
