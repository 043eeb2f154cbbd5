"""Draws anew all that one power cannot know, so that the conformance run can look for leaks."""

from random import Random

from longgame.games.diplomacy.engine.geography import POWERS, PROVINCES
from longgame.games.diplomacy.memory import Jottings, Memory
from longgame.games.diplomacy.press import Letter, Pledge, Tally, Verdict
from longgame.games.diplomacy.state import Desk, State
from longgame.games.diplomacy.tools import ALL
from longgame.games.diplomacy.view import Note


def disguise(state: State, role: str, random: Random) -> None:
    others = [power for power in POWERS if power != role]

    def words() -> str:
        return f"secret {random.getrandbits(32):x}"

    def letter(sender: str, to: str) -> Letter:
        pledge = Pledge(sender, to, "stay_out", random.choice(list(PROVINCES)))
        return Letter(sender, to, max(1, state.rounds_held), words(), (pledge,))

    for page in state.pages:
        hidden = [letter(*random.sample(others, 2)) for _ in range(random.randrange(4))]
        page.letters = [*page.letters_known_to(role), *hidden]
        page.verdicts = [verdict for verdict in page.verdicts if verdict.pledge.known_to(role)]
        page.verdicts += [Verdict(page.position.name, one.pledges[0], random.random() < 0.5) for one in hidden]
        page.diaries |= {power: [words()] for power in others}

    for power in others:
        diary = [Note(state.page.position.name, words())]
        state.memories[power] = Memory(words(), {role: random.choice(("enemy", "ally"))}, words(), diary)
        tallies = state.tallies.get(power, {})
        state.tallies[power] = {to: tallies[to] for to in (role, ALL) if to in tallies}
        state.tallies[power][random.choice(others)] = Tally(random.randrange(9), random.randrange(9))
        if desk := state.desks.get(power):
            orders = [random.choice(orders) for orders in state.board.legal_orders(power).values()]
            state.desks[power] = Desk([letter(power, role)], orders, not desk.draw, Jottings([words()]), desk.closed)
