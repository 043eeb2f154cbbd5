"""Draws the line between what a power knows and what it does not. Nothing else reaches its briefs."""

from longgame.games.diplomacy.engine.geography import POWERS
from longgame.games.diplomacy.press import Tally, standing_pledges, unanswered
from longgame.games.diplomacy.settings import DiplomacySettings
from longgame.games.diplomacy.state import Desk, State
from longgame.games.diplomacy.tools import ALL
from longgame.games.diplomacy.view import View

_MOVEMENTS_OF_VERDICTS = 4


def open_round(state: State, settings: DiplomacySettings) -> int | None:
    """The round of talks that is being held, if one is."""
    talking = state.page.is_movement and state.rounds_held < settings.rounds
    return state.rounds_held + 1 if talking else None


def may_vote(state: State, settings: DiplomacySettings) -> bool:
    return settings.draws and state.page.is_movement and open_round(state, settings) is None


def their_word(state: State, role: str) -> dict[str, Tally]:
    word = {}
    for power in POWERS:
        tallies = state.tallies.get(power, {})
        if power != role and (role in tallies or ALL in tallies):
            word[power] = tallies.get(role, Tally()) + tallies.get(ALL, Tally())
    return word


def view_of(state: State, settings: DiplomacySettings, role: str) -> View:
    memory, desk = state.memories[role], state.desks.get(role, Desk())
    letters = state.page.letters_known_to(role)
    since = state.recent(1)
    last_talks = since[0].letters_known_to(role) if since else ()
    verdicts = (verdict for page in state.recent(_MOVEMENTS_OF_VERDICTS) for verdict in page.verdicts)
    return View(
        role=role,
        settings=settings,
        board=state.board,
        round=open_round(state, settings),
        may_vote=may_vote(state, settings),
        letters=letters,
        pledges=standing_pledges(letters, state.board),
        unanswered=unanswered(last_talks, role),
        last_talks=last_talks,
        previous=since[0].board if since else None,
        results=tuple(result for page in since for result in page.outcome.results),
        corrections=tuple(page.correction for page in since if page.correction),
        verdicts=tuple(verdict for verdict in verdicts if verdict.pledge.known_to(role)),
        their_word=their_word(state, role),
        own_word=dict(sorted(state.tallies.get(role, {}).items())),
        goals=memory.goals,
        relationships=dict(memory.relationships),
        summary=memory.summary,
        diary=tuple(memory.diary),
        summary_due=memory.summary_due,
        standing=(*desk.orders, *(letter.to for letter in desk.letters)),
    )
