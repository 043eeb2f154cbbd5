"""A person plays Diplomacy by clicking on the map, in Chromium."""

import json
from random import Random

from longgame.games.diplomacy import Board
from longgame.games.diplomacy.engine.geography import POWERS
from tests.web.helpers import until

CROWDED_WEST = {
    "name": "S1901M",
    "units": {"FRANCE": ["A BRE", "F ENG", "F MAO", "A GAS", "A PAR", "A BUR", "A MAR"], "TURKEY": ["A SMY"]},
}
RUSSIA_DISLODGED = {
    "name": "F1901R",
    "units": {"RUSSIA": ["*F CON", "*A BOH"], "TURKEY": ["A CON"], "AUSTRIA": ["A BOH"]},
    "retreats": {"RUSSIA": {"F CON": ["BUL/EC", "BUL/SC", "AEG"], "A BOH": ["SIL"]}},
}


class Person:
    """Clicks, or taps, where the stage shows what is on offer."""

    def __init__(self, seated, folder, role, start, *settings, **options):
        pairs = [f"start={json.dumps(start)}", *settings]
        self.page, _ = seated("diplomacy", role, *(word for pair in pairs for word in ("--set", pair)), **options)
        self.record, self.role, self.touch = folder / "match" / "record.jsonl", role, options.get("has_touch")

    def sees(self, words):
        self.page.locator(".desk p", has_text=words).wait_for()

    def clicks(self, *things):
        for thing in things:
            self.page.evaluate("new Promise(requestAnimationFrame)")
            if thing.isupper():
                target = self.page.locator(f".targets [data-province={thing}]")
                box = until(target.bounding_box)
                press = self.page.touchscreen.tap if self.touch else self.page.mouse.click
                press(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            else:
                self.page.locator(".desk").get_by_role("button", name=thing, exact=True).click()

    def recorded(self, event, phase):
        def find():
            entries = map(json.loads, self.record.read_bytes().split(b"\n")[:-1])
            found = [entry["data"] for entry in entries if entry.get("event") == event]
            return [
                data
                for data in found
                if data["phase"] == phase and self.role in (data.get("power"), data.get("sender"))
            ]

        return until(find)

    def orders_played(self, phase):
        (resolved,) = self.recorded("orders_resolved", phase)
        return {result["order"] for result in resolved["results"] if result["given"]}


def test_a_person_talks_promises_and_gives_every_kind_of_movement_order(seated, tmp_path):
    person = Person(seated, tmp_path, "france", CROWDED_WEST, "rounds=2", "years=1")
    person.clicks("Italy", "Say nothing")
    person.sees("Choose a power")
    person.clicks("England", "Write to another", "Germany", "MAR", "PIE", "Stay out of…", "MUN")
    person.page.get_by_role("textbox", name="Text").fill("Munich is safe.")
    person.clicks("Write to another", "All", "PAR", "Hold", "Send messages")
    sent = [
        (message["round"], message["to"], message["message"], [promise["subject"] for promise in message["promises"]])
        for message in person.recorded("message_sent", "S1901M")
    ]
    assert sent == [(2, "germany", "Munich is safe.", ["A MAR - PIE", "MUN"]), (2, "all", "", ["A PAR H"])]

    person.sees("0 of 7 ordered")
    person.clicks("BRE", "LON")
    person.clicks("ENG", "Convoy", "BRE", "LON")
    person.clicks("MAO", "SPA", "South coast")
    person.clicks("GAS", "Support", "MAO", "SPA", "Either coast")
    person.clicks("BUR", "Support", "PAR", "To hold")
    person.clicks("PAR", "PIC", "PAR", "Hold")
    person.clicks("MAR", "SPA", "Take back A MAR - SPA", "MAR", "Support", "Cancel")
    person.page.locator(".targets [data-province=MAR]").press("Enter")
    person.page.locator(".targets [data-province=PIE]").press("Enter")
    person.sees("7 of 7 ordered")
    person.clicks("Submit orders")
    assert person.orders_played("S1901M") == {
        "A BRE - LON VIA",
        "F ENG C A BRE - LON",
        "F MAO - SPA/SC",
        "A GAS S F MAO - SPA",
        "A BUR S A PAR",
        "A PAR H",
        "A MAR - PIE",
    }


def test_a_person_retreats_and_builds_on_the_table_with_a_phone(seated, tmp_path):
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
    person = Person(seated, tmp_path, "russia", RUSSIA_DISLODGED, "rounds=0", "years=2", **phone)
    person.sees("Click a dislodged unit")
    person.page.get_by_text("3D table").click()
    person.clicks("CON", "BUL", "East coast", "BOH", "Disband", "Submit orders")
    assert person.orders_played("F1901R") == {"F CON R BUL/EC", "A BOH D"}

    person.sees("0 of 4 builds")
    person.clicks("STP", "Build a fleet", "North coast", "MOS", "Build an army", "Submit orders")
    assert person.orders_played("W1901A") == {"F STP/NC B", "A MOS B"}


def test_every_legal_order_of_a_random_game_can_be_given_by_clicks(visit):
    random, lists = Random(1), []
    for board in (Board.from_dict(CROWDED_WEST), Board.from_dict(RUSSIA_DISLODGED), Board()):
        for _ in range(12):
            legal = {power: board.legal_orders(power).values() for power in POWERS}
            lists += [sorted({order for orders in each for order in orders} - {"WAIVE"}) for each in legal.values()]
            board = board.resolve({power: [random.choice(orders) for orders in legal[power]] for power in POWERS})
    reached = visit("/match/diplomacy/?clock=manual").evaluate(
        """async (lists) => {
          const { Picker } = await import("stages/diplomacy/picker.js");
          const { readOrders } = await import("stages/diplomacy/notation.js");
          return lists.map((legal) => {
            const picker = new Picker(readOrders(legal));
            const from = (clicks) => {
              picker.clicks = clicks;
              return picker.offers.flatMap((offer) => {
                picker.clicks = clicks;
                return picker.click(offer)?.text ?? from(picker.clicks);
              });
            };
            return from([]).sort();
          });
        }""",
        lists,
    )
    assert reached == lists
    assert {order.split()[2] for legal in lists for order in legal} == set("H-SCRDB")
