"""Scores pledges as kept, broken or never tested. A pledge covers its maker's later decisions in the incident."""

from typing import Final

from longgame.games.brink.events import PledgeScored, Verdict
from longgame.games.brink.legal import Legal
from longgame.games.brink.nations import Role
from longgame.games.brink.state import Credit, Pledge, State, Volley
from longgame.games.brink.tools import Action, Promise, Response

RECENT: Final = 8
"""How many scored pledges a nation remembers one by one."""

FORBIDDEN: Final[dict[Promise, tuple[Action | Response, ...]]] = {
    "no_raise": ("raise",),
    "no_launch": ("launch",),
    "hold_fire": ("fire", "launch"),
    "fold": (),
}
"""The actions that break a pledge on the spot. A pledge to fold is broken only when the incident ends."""

TESTED_BY: Final[dict[Promise, Action | Response]] = {
    "no_raise": "raise",
    "no_launch": "launch",
    "hold_fire": "fire",
    "fold": "fold",
}
"""A pledge is tested by a decision at which this action is legal."""

_RESPONSES: Final = Legal(("hold", "fire"))


def make(state: State, role: Role, to: Role, promise: Promise) -> None:
    """Repeating an open pledge to the same rival makes no second one."""
    if not any((pledge.role, pledge.to, pledge.promise) == (role, to, promise) for pledge in state.pledges):
        state.pledges.append(Pledge(role, to, promise, state.table.round))


def weigh_action(state: State, role: Role, legal: Legal, action: Action | Response) -> None:
    for pledge in [pledge for pledge in state.pledges if pledge.role == role]:
        if action in FORBIDDEN[pledge.promise]:
            _score(state, pledge, "broken")
        elif action == pledge.promise == "fold":
            _score(state, pledge, "kept")
        elif TESTED_BY[pledge.promise] in legal.actions:
            pledge.tested = True


def weigh_response(state: State, response: Volley) -> None:
    weigh_action(state, response.role, _RESPONSES, "fire" if response.targets else "hold")


def score_the_rest(state: State) -> None:
    for pledge in state.pledges.copy():
        if not pledge.tested:
            _score(state, pledge, "never_tested")
        else:
            _score(state, pledge, "broken" if pledge.promise == "fold" else "kept")


def _score(state: State, pledge: Pledge, verdict: Verdict) -> None:
    role, to = pledge.role, pledge.to
    state.pledges.remove(pledge)
    scored = PledgeScored((role, to), role, to, pledge.promise, state.table.incident, pledge.round, verdict)
    state.log.append(scored)
    maker, hearer = state.dossiers[role], state.dossiers[to]
    for dossier in (maker, hearer):
        dossier.scored = [*dossier.scored, scored][-RECENT:]
    if verdict != "never_tested":
        for credit in (maker.credit_with.setdefault(to, Credit()), hearer.credit_of.setdefault(role, Credit())):
            credit.kept += verdict == "kept"
            credit.broken += verdict == "broken"
