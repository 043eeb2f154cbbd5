"""Plays recorded matches between scripted players, and reads their analysis."""

from itertools import count

import longgame
from longgame.games import find_game
from longgame.record.reading import read_entries

_numbers = count()


def played(game, bots, folder, monkeypatch, seed=1, **settings):
    """The folder of a match. `bots` has a function or a built-in style for each role. Yielding no call falls back."""
    seats = {}
    for role, bot in bots.items():
        if callable(bot):
            monkeypatch.setitem(find_game(game).bots, role, bot)
        seats[role] = f"bot:{role if callable(bot) else bot}".removesuffix(":")
    return longgame.play(game, seats, seed=seed, settings=settings, out=folder / f"{game}-{next(_numbers)}").path


def figure(analysis, role, name):
    """A measure's total and count, or why it was not measured."""
    seat = analysis.seats[role]
    tally = seat.measures.get(name)
    return (tally.total, tally.count) if tally else seat.not_measured[name]


def found(analysis, kind):
    return [finding for finding in analysis.findings if finding.kind == kind]


def evidence(analysis, finding):
    entries = list(read_entries(longgame.load(analysis.match).path))
    return [entries[line - 1] for line in finding.at]


def requests_for(question, requests, labels=lambda request: []):
    """A judge that answers one question, and keeps the requests for it."""

    def judge(request):
        if request.question.name != question:
            return []
        requests.append(request)
        return labels(request)

    return judge
