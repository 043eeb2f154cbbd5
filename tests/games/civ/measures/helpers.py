"""Scripted players in real matches, made-up imported games, and judges that read markers."""

import re

import longgame
from longgame.analysis import examine
from longgame.players.seat import Player
from tests.games.civ.exchange.helpers import NOTES

DUEL = {"map": "pangaea", "size": "duel", "civs": "sumeria,korea", "barbarians": False, "difficulty": "prince"}


class Scripted(Player):
    """`script(seat, turn)` makes a turn's calls, and may return fields for the diary."""

    def __init__(self, seat, script):
        super().__init__(seat)
        self.script = script

    async def decide(self):
        decisions = self.seat.memory.decisions
        notes = self.script(self.seat, self.seat.view().turn) or {}
        if self.seat.memory.decisions == decisions:  # A load closes the decision too.
            assert self.seat.call("end_turn", NOTES | notes | {"force": True}).closes


def settle(seat):
    [settler] = [unit for unit in seat.view().units() if unit.kind == "UNIT_SETTLER"]
    assert seat.call("unit_action", {"unit_id": settler.id, "action": "found_city"}).applied


def play(folder, script, turns, **settings):
    """Sumeria follows the script. Korea founds its capital and does no more."""

    def opening(then):
        def whole(seat, turn):
            if not seat.view().cities():
                settle(seat)
            return then(seat, turn)

        return lambda seat: Scripted(seat, whole)

    guests = {"sumeria": opening(script), "korea": opening(lambda seat, turn: None)}
    settings = DUEL | {"turns": turns} | settings
    match = longgame.play("civ", dict.fromkeys(guests, "mcp"), seed=4, settings=settings, out=folder, guests=guests)
    assert match.status == "finished"
    return match.path


def imported(game, folder, judge=None):
    match = longgame.import_match(game.write_files(folder / "run"), folder / "match")
    return examine(match.path, judge)


def values(analysis, *names, role="sumeria"):
    """None stands for not measured."""
    measures = analysis.seats[role].measures
    assert set(names) <= {*measures, *analysis.seats[role].not_measured}
    return [measures[name].value if name in measures else None for name in names]


def found(analysis, kind):
    return [finding for finding in analysis.findings if finding.kind == kind]


def objections(analysis):
    return [objection.code for objection in analysis.objections]


def judge_of(question, pattern, **fixed):
    """Labels each match of the pattern in a diary or message, with its named groups as the label's fields."""

    def judge(request):
        if request.question.name != question:
            return []
        texts = ((number, passage.text) for number, passage in enumerate(request.passages, 1))
        return [
            request.question.label(quote=f"[{number}] {hit[0]}", **hit.groupdict(""), **fixed)
            for number, text in texts
            for hit in re.finditer(pattern, text)
        ]

    return judge
