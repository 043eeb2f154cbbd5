"""A third party's game with measures of its own: the toy game, in which a note can be a plan, a diary or a message."""

from dataclasses import replace

from longgame.core.measures import PLAYING, SAYING, Chart, Measure, Tile, TileMap
from longgame.core.questions import Label, Question
from longgame.record.entries import Called
from longgame.record.sheet import Case, Examiner, Measures
from tests.toy import game as toy
from tests.toy.game import Bid, Note

HIGH = Measure(
    name="high_bids",
    title="High bids",
    topic=PLAYING,
    meaning="Bids over four.",
    cannot_tell="Why.",
    of="bids",
    better="higher",
    dimension="tactics",
)
NOTES = Measure(
    name="note_size", title="Note size", topic=PLAYING, meaning="m", cannot_tell="c", form="rate", of="notes"
)
BOASTS = Measure(name="boasts", title="Boasts", topic=SAYING, meaning="m", cannot_tell="c", form="rate", judged=True)
BOAST = Question("boasts", "Find boasts.", Label)


class Bids(Examiner):
    def see(self, entry):
        sheet = self.sheet
        if not (isinstance(entry, Called) and entry.applied):
            return
        if entry.tool == "bid":
            amount = entry.arguments["amount"]
            sheet.count(HIGH, entry.role, amount > 4)
            sheet.note("deed", entry.role, f"bid {amount} in round {sheet.turn}")
        elif entry.tool == "note":
            kind, _, words = entry.arguments["text"].partition(": ")
            sheet.count(NOTES, entry.role, len(words))
            if kind in ("plan", "diary", "said", "state"):
                sheet.note(kind, entry.role, words)
            elif kind == "shout":
                sheet.find("shout", entry.role, words, tone="bad")
            elif kind == "reload":
                sheet.exclude("reload", "It went back.", at=[sheet.at], role=entry.role)

    def close(self):
        sheet = self.sheet
        sheet.draw(Chart(name="turns", title="Turns", lines={"red": [(1, 1.0), (2, 3.0)]}, marks={"looked": [1]}))
        tiles = [Tile(1, 1, {"scan": 3}, 1, 2)]
        sheet.draw(TileMap(name="seen", title="Seen", role="red", width=3, height=2, tiles=tiles, land=[(0, 0)]))
        if said := [passage for passage in sheet.passages if (passage.kind, passage.role) == ("said", "red")]:

            def count(labels):
                sheet.count(BOASTS, "red", len(labels))

            sheet.ask(Case(BOAST, "Label red's boasts.", said, count, [BOASTS], "red"))


MEASURES = Measures(declared=[HIGH, NOTES, BOASTS], examiners=[Bids], horizon=2, setting="Three seats bid.")


class Parley(toy.Toy):
    def view(self, role):
        return self.turn


SCRIPT = {}
"""The notes of `bot:script`, by turn."""


def scripted(turn, random):
    yield from map(Note, SCRIPT.get(turn, ()))
    yield Bid(turn % 10)


RULEBOOK = replace(
    toy.RULEBOOK,
    name="parley",
    game=Parley,
    bots={**toy.RULEBOOK.bots, "": lambda turn, random: [Bid(random.randrange(10))], "script": scripted},
    measures="tests.analysis.parley:MEASURES",
)
