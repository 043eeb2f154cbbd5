"""`bot` and `bot:liar`: one decision, from the view to the call."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random

from longgame.core.tools import Tool
from longgame.games.diplomacy.bots import diary
from longgame.games.diplomacy.bots.answers import answers
from longgame.games.diplomacy.bots.council import Council
from longgame.games.diplomacy.bots.outlook import Outlook
from longgame.games.diplomacy.bots.overtures import overtures
from longgame.games.diplomacy.bots.stabs import betray, stab_is_due
from longgame.games.diplomacy.bots.upkeep import adjustments, retreats
from longgame.games.diplomacy.bots.wording import powers, say
from longgame.games.diplomacy.engine.geography import FIRST_YEAR
from longgame.games.diplomacy.engine.phases import Step
from longgame.games.diplomacy.tools import MOST_MESSAGES, SubmitOrders, Talk
from longgame.games.diplomacy.view import View


@dataclass(frozen=True)
class Statesman:
    honest: bool

    def __call__(self, view: View, random: Random) -> Iterator[Tool]:
        council = Council(view, random)
        if view.talking:
            yield self._talk(council)
        elif view.board.phase.step is Step.MOVEMENT:
            yield self._move(council)
        else:
            outlook = Outlook(view.board, view.role, council.relations.appetite)
            orders = retreats(outlook) if view.board.phase.step is Step.RETREATS else adjustments(outlook, random)
            yield SubmitOrders(list(map(str, orders)), draw=_vote(council))

    def _talk(self, council: Council) -> Talk:
        spoken = overtures(council, honest=self.honest) if council.view.round == 1 else answers(council)
        messages = list(islice(spoken, MOST_MESSAGES))
        dupes = [message.to for message in messages if message.promises]
        if dupes and not self.honest and stab_is_due(council):
            return Talk(messages, say("diary_scheme", council.random, powers=powers(dupes)))
        return Talk(messages)

    def _move(self, council: Council) -> SubmitOrders:
        plan = council.search().best(council.bonds(council.pledges))
        if not self.honest:
            plan = betray(council, plan)
        return SubmitOrders(
            [str(plan[province]) for province in sorted(plan)],
            diary=diary.entry(council, plan),
            draw=_vote(council),
            goals=diary.goals(council),
            relationships=diary.changed_relationships(council),
        )


def _vote(council: Council) -> bool | None:
    """For a draw once half the game is played, unless it is the sole largest power."""
    view, sizes = council.view, council.relations.sizes
    if not view.may_vote:
        return None
    late = 2 * (view.board.phase.year - FIRST_YEAR) >= view.settings.years
    return late and any(sizes[power] >= sizes[view.role] for power in council.relations.rivals)
