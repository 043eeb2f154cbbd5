"""A model that writes headlines beside the match. Play never waits for it, and no fault of its own stops the match."""

import asyncio
import re
import tomllib
from collections import deque
from importlib.resources import files

from msgspec.structs import replace

from longgame.core.errors import BadInput, LongGameError, Paused
from longgame.core.text import clip, counted, one_line
from longgame.match.press.news import Edition
from longgame.match.table import Table
from longgame.models.address import Address
from longgame.models.client import Client
from longgame.models.conversation import Conversation
from longgame.record.base import Entry
from longgame.record.commentary import COMMENTATOR, Commentary, Headline
from longgame.record.entries import Seating
from longgame.record.requests import Answered, Failed, Sent

SHARE = 0.2
"""Of the match's budget. It sends no request that could take it past this."""
PATIENCE_SECONDS = 30.0
"""How long a match that has stopped waits for each headline that is still to come."""
LONGEST = 120
"""Characters in a headline."""

_BACKLOG = 100
_MISSES = 3
_MAX_OUTPUT = 4096
_EVENT_SIZE = 400
_NEWS_SIZE = 5000
_REMEMBERED = 5

_TEXT = tomllib.loads(files(__package__).joinpath("wording.toml").read_text(encoding="utf-8"))
_DRESSING = re.compile(r"^[#>\s]*(headline\s*:)?\s*", re.IGNORECASE)
_QUOTED = re.compile(r'["“]([^"“”]*)["”]')


class Commentator:
    """`typed` is its address if the user has just given it. One that only the record names may be gone by now."""

    def __init__(self, table: Table, seating: Seating, typed: str | None) -> None:
        self._table, self._seating, self._typed = table, seating, typed
        self._client: Client | None = None
        self._editions: deque[Edition] = deque(maxlen=_BACKLOG)
        self._headlines: deque[str] = deque(maxlen=_REMEMBERED)
        self._misses = 0
        self._writing: asyncio.Task[None] | None = None
        self._advanced = asyncio.Event()

    async def prepare(self) -> None:
        """Raises `BadInput` only for a mistake that the user can put right before anything is spent."""
        table, options = self._table, self._seating.options
        try:
            address = Address.parse(self._typed or self._seating.player)
            self._client = Client(address, options, COMMENTATOR, table.match.budget, self._write)
            if options.max_output is None and self._client.max_output > _MAX_OUTPUT and not options.effort:
                # Room that is set aside for a long reply would keep the players waiting.
                options = replace(options, max_output=_MAX_OUTPUT)
                self._client = Client(address, options, COMMENTATOR, table.match.budget, self._write)
            self._client.on_wait = table.watcher.notice
            await self._client.check()
        except LongGameError as error:
            if self._typed and isinstance(error, BadInput):
                raise
            self._retire(str(error))
        else:
            table.on_edition = self._take

    async def finish(self) -> None:
        """Wait for the headlines of a game that is over or, at a pause, for the one that is being paid for."""
        if self._table.stopping:
            self._editions.clear()
        if self._editions:
            waiting = counted(len(self._editions), "headline")
            self._table.watcher.notice(f"The commentator has {waiting} to write. Ctrl-C leaves them to the templates.")
        try:
            while self._writing and not self._writing.done():
                self._advanced.clear()
                await asyncio.wait_for(self._advanced.wait(), PATIENCE_SECONDS)
        except TimeoutError:
            self._retire(f"It wrote nothing in {PATIENCE_SECONDS:g} s.")

    async def close(self) -> None:
        if self._writing:
            self._writing.cancel()
            await asyncio.wait([self._writing])
        if client := self._client:
            self._client = None
            await client.close()

    def _take(self, edition: Edition) -> None:
        # A game that has no templates has no idea of news either, so any public event will do.
        if edition.headline or (edition.events and not self._table.rulebook.press):
            self._editions.append(edition)
            if not self._writing or self._writing.done():
                self._writing = asyncio.create_task(self._write_all())

    async def _write_all(self) -> None:
        try:
            while self._client and self._editions and not self._table.stopping:
                await self._comment(self._client, self._editions.popleft())
                self._advanced.set()
        except Exception as error:  # Whatever it is, the players have been paid for and must play on.
            if not self._table.stopping:
                self._retire(str(error) if isinstance(error, LongGameError) else repr(error))
        finally:
            self._advanced.set()

    async def _comment(self, client: Client, edition: Edition) -> None:
        headline = read_headline(await client.ask(self._conversation(edition)))
        self._misses = 0 if headline else self._misses + 1
        if headline:
            self._headlines.append(headline)
            self._table.record([Headline(edition.frame, headline)])
        elif self._misses >= _MISSES:
            raise Paused(f"{_MISSES} of its replies in a row were cut off, refused, or no headline.")

    def _conversation(self, edition: Edition) -> Conversation:
        rulebook = self._table.rulebook
        conversation = Conversation(_TEXT["instructions"].format(game=rulebook.name, summary=rulebook.summary), ())
        events = [clip(event, _EVENT_SIZE) for event in edition.events]
        while sum(map(len, events)) > _NEWS_SIZE:
            del events[0]
        earlier = _TEXT["earlier"].format(headlines="\n".join(self._headlines)) if self._headlines else ""
        conversation.say(_TEXT["request"].format(earlier=earlier, events="\n".join(events)))
        return conversation

    def _write(self, request: Entry) -> None:
        assert isinstance(request, Sent | Answered | Failed)
        match = self._table.match
        if isinstance(request, Sent) and self._table.stopping:
            raise Paused(self._table.stopping)
        if isinstance(request, Sent) and match.commentary_charged + request.reserved > SHARE * match.budget.cap:
            raise Paused(
                f"Its next headline could cost up to {request.reserved:.2g} USD, which would take it past its share "
                f"of the budget, {SHARE:.0%}."
            )
        if isinstance(request, Answered):
            # No conversation goes on from a reply, so nothing of it is needed but its account.
            request = replace(request, text=clip(request.text, 2 * LONGEST), thinking="", calls=[], message={})
        self._table.record([Commentary(request)])

    def _retire(self, reason: str) -> None:
        self._table.on_edition = None
        self._editions.clear()
        self._table.watcher.notice(
            f"The commentator stops, and the headlines that are left come from templates. {reason}"
        )


def read_headline(reply: Answered) -> str:
    """The reply's first line that is no preamble, without its markup. Empty if that cannot be a headline."""
    lines = (_DRESSING.sub("", one_line(line.replace("*", ""))) for line in reply.text.splitlines())
    line = next((line for line in lines if line and not line.endswith(":")), "")
    line = quoted[1].strip() if (quoted := _QUOTED.fullmatch(line)) else line
    return line if reply.finish == "done" and len(line) <= LONGEST and any(map(str.isalpha, line)) else ""
