"""The steps by which a game goes on, whether it is played here or read from a saved game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from longgame.core.events import EVERYONE, Event
from longgame.games.diplomacy import events
from longgame.games.diplomacy.engine.board import Board
from longgame.games.diplomacy.engine.geography import CENTERS, POWERS
from longgame.games.diplomacy.engine.phases import Season
from longgame.games.diplomacy.layout import Layout
from longgame.games.diplomacy.memory import Jottings
from longgame.games.diplomacy.press import Letter, Tally, judge, standing_pledges
from longgame.games.diplomacy.state import State
from longgame.games.diplomacy.view import Note


@dataclass(frozen=True)
class Course:
    """Each step changes the state and emits the events that tell of it."""

    state: State
    emit: Callable[[Event], None]

    @property
    def phase(self) -> str:
        return self.state.page.position.name

    def begin_phase(self) -> None:
        self.emit(events.PhaseBegan(EVERYONE, self.phase, self.state.page.position))

    def deliver(self, letters: Iterable[Letter]) -> None:
        page = self.state.page
        promised = dict.fromkeys(standing_pledges(page.letters, page.board))
        for letter in letters:
            page.letters.append(letter)
            promised |= dict.fromkeys(letter.pledges)
            self.emit(
                events.MessageSent(
                    letter.audience, self.phase, letter.round, letter.sender, letter.to, letter.text, letter.pledges
                )
            )
        standing = set(standing_pledges(page.letters, page.board))
        for pledge in promised:
            if pledge not in standing:
                self.emit(events.PromiseReplaced(pledge.audience, self.phase, pledge))

    def remember(self, power: str, jottings: Jottings, round: int | None = None) -> None:
        memory, private = self.state.memories[power], (power,)
        for entry in jottings.diary:
            memory.diary.append(Note(self.phase, entry))
            self.state.page.diaries.setdefault(power, []).append(entry)
            self.emit(events.DiaryWritten(private, self.phase, power, round, entry))
        if jottings.goals and jottings.goals != memory.goals:
            memory.goals = jottings.goals
            self.emit(events.GoalsSet(private, self.phase, power, jottings.goals))
        stances = sorted(jottings.relationships.items())
        if changes := {other: new for other, new in stances if new != memory.relationships.get(other, "neutral")}:
            stances = sorted((memory.relationships | changes).items())
            memory.relationships = {other: stance for other, stance in stances if stance != "neutral"}
            self.emit(events.RelationshipsChanged(private, self.phase, power, changes))
        if jottings.summary:
            memory.summary = jottings.summary
            self.emit(events.DiarySummarised(private, self.phase, power, jottings.summary))
            memory.prune()

    def vote(self, power: str) -> None:
        self.emit(events.DrawVoted((power,), self.phase, power))

    def adjudicate(self, orders: Mapping[str, list[str]]) -> Board:
        """Carry out the phase's orders and settle its promises. Returns the next position by the rules."""
        page = self.state.page
        page.orders = {power: orders[power] for power in POWERS if orders.get(power)}
        results = page.outcome.results
        for power in POWERS:
            if own := [events.OrderResult.of(result) for result in results if result.power == power]:
                self.emit(events.OrdersResolved(EVERYONE, self.phase, power, own))
        for pledge in standing_pledges(page.letters, page.board):
            given = [result.order for result in results if result.power == pledge.sender and result.order]
            verdict = judge(pledge, page.board, given)
            page.verdicts.append(verdict)
            if verdict.at_stake:
                word = self.state.tallies.setdefault(pledge.sender, {})
                word[pledge.to] = word.get(pledge.to, Tally()) + (Tally(kept=1) if verdict.kept else Tally(broken=1))
            self.emit(
                events.PromiseSettled(pledge.audience, self.phase, pledge, verdict.kept, verdict.deed, verdict.at_stake)
            )
        return page.outcome

    def shelve(self, orders: Mapping[str, list[str]]) -> None:
        """Record orders that will never be carried out."""
        for power in POWERS:
            if orders.get(power):
                self.emit(events.OrdersUnplayed((power,), self.phase, power, orders[power]))

    def move_on(self, board: Board) -> None:
        """Turn the page to the next position, with the centres and powers that are lost on the way."""
        state, before = self.state, self.state.board
        if changes := captures(before, board):
            counts = {power: len(board.centers_of(power)) for power in POWERS}
            self.emit(events.CentersChanged(EVERYONE, self.phase, changes, counts))
        # Until the year's end, a power with units may yet take a centre.
        year_is_over = board.phase.season is Season.WINTER or board.phase.year > before.phase.year
        for power in state.living:
            if not board.centers_of(power) and (year_is_over or power in board.eliminated):
                state.eliminated[power] = before.phase.year
                self.emit(events.Eliminated(EVERYONE, self.phase, power))
        for memory in state.memories.values():
            if memory.overflows:
                memory.prune()
        state.turn_page(board)

    def end(self, reason: events.Ending) -> None:
        board = self.state.board
        self.state.ending = reason
        self.emit(events.GameEnded(EVERYONE, self.phase, reason, board.winner, Layout.of(board)))


def captures(before: Board, after: Board) -> list[events.Capture]:
    old, new = before.centers, after.centers
    changed = (center for center in CENTERS if old.get(center) != new.get(center))
    return [events.Capture(center, new.get(center), old.get(center)) for center in changed]
