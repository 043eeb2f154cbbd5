"""How the bot votes in the World Congress."""

from longgame.games.civ.api import commands as c
from longgame.games.civ.api.affairs import Prospects
from longgame.games.civ.api.views import Victory
from longgame.games.civ.bots.appraisal import worth_of_effects
from longgame.games.civ.bots.outlook import Outlook
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.society import Resolution
from longgame.games.civ.rules.voting import votes_for

_BRAKES: dict[str, Victory] = {
    "RESOLUTION_WORLD_RELIGION": "religious",
    "RESOLUTION_HERITAGE_ORGANIZATION": "culture",
    "RESOLUTION_PUBLIC_WORKS": "science",
}
"""The race that option B of each holds back."""
_IDLE_SHARE = 0.1
_CROWD, _DESPERATE = 5, 0.9
"""With this many civilizations about, and a leader this far along, others can be counted on to vote against it too."""


def ballot(outlook: Outlook) -> c.QueueVotes:
    congress = outlook.realm.congress()
    agenda = [RULES.resolutions[name] for name in congress.agenda]
    stakes = [1 + resolution.points for resolution in agenda]
    votes = []
    for resolution, stake in zip(agenda, stakes, strict=True):
        rival = outlook.dangers.get("diplomatic") or outlook.dangers.get(_BRAKES.get(resolution.id, "score"))
        share = stake / sum(stakes) if rival or outlook.ambition == "diplomatic" else _IDLE_SHARE
        option, target = _side(outlook, resolution, rival)
        votes.append(c.Vote(resolution.id, option, target, votes_for(int(congress.favor * share))))
    return c.QueueVotes(tuple(votes))


def _side(outlook: Outlook, resolution: Resolution, rival: Prospects | None) -> tuple[int, int]:
    if resolution.choices:
        worths = [
            worth_of_effects(outlook, resolution.effects_of(1, n), outlook.cities)
            for n in range(len(resolution.choices))
        ]
        # Where it is indifferent, its own number decides, so that bots do not all agree by accident.
        return 1, max(range(len(worths)), key=lambda n: (worths[n], (n + outlook.realm.player) % len(worths)))
    if rival is None:
        return 1, outlook.realm.player
    # Votes for themselves count for option A, so alone it is surer to outbid the leader than to oppose it.
    others = sum(votes_for(other.favor) for other in outlook.prospects[1:])
    has_company = len(outlook.prospects) >= _CROWD and rival.progress["diplomatic"] >= _DESPERATE
    is_brake = rival is outlook.dangers.get(_BRAKES.get(resolution.id, "score"))
    opposes = is_brake or has_company or votes_for(outlook.own.favor) > others
    return (2, rival.player) if opposes else (1, outlook.realm.player)
