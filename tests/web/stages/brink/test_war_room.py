"""Brink's stage over bot matches, in Chromium."""

import json

import pytest

import longgame
from longgame.games.brink import numbers
from longgame.games.brink.cards import ARSENAL, CRISES
from longgame.record.entries import Frame, Happened
from longgame.web.server import Site
from longgame.web.stages.brink import lens
from tests.helpers import of_kind

SMALL = {"viewport": {"width": 640, "height": 360}}

MODULES = """
const load = (name) => import(`stages/brink/${name}.js`);
const modules = await Promise.all(["table", "strike", "atlas", "instruments"].map(load));
const { tableAt, scoreOf, citiesStanding, POINTS, BLASTS, CITIES, HOMELANDS, CRISES } = Object.assign({}, ...modules);
const { replay, render } = longgame;
const { entries } = replay;
const where = (event) => [...entries.keys()].filter((at) => entries[at].event === event);
const picture = (at, progress, time = 0) => {
  render(at, progress, time);
  return [...document.querySelectorAll("#stage canvas")].find((canvas) => canvas.checkVisibility()).toDataURL();
};
const strike = where("struck").find((at) => Object.keys(entries[at].data.lost).length);
"""


def run(page, script):
    return page.evaluate(f"async () => {{ {MODULES} {script} }}")


@pytest.fixture(scope="module")
def war(tmp_path_factory):
    """A match with a launch in it, and its page's address."""
    folder = tmp_path_factory.mktemp("brink")
    seats = ["bot:hawk", "bot:random", "bot:liar", "bot:hawk", "bot:liar"]
    match = longgame.play("brink", seats, seed=2, settings={"incidents": 8, "doctrines": True}, out=folder / "war")
    assert any(entry.event == "eliminated" for entry in of_kind(match, Happened))
    with Site(folder) as site:
        yield match, f"{site.address}/match/war/?clock=manual&clean"


def test_the_table_agrees_with_the_game(visit, war):
    match, address = war
    page = visit(f"{address}&crt=0", **SMALL)
    tables = run(page, "return replay.frames.map((at) => tableAt(replay, at))")
    boards = [frame.board for frame in of_kind(match, Frame)]
    for table, board in zip(tables, boards, strict=True):
        assert [table[key] for key in ("defcon", "pot", "stake", "crises")] == [
            board[key] for key in ("defcon", "pot", "stake", "crises")
        ]
        for role, nation in board["nations"].items():
            shown = table["nations"][role]
            assert (shown["cities"], shown["influence"]) == (nation["cities"], nation["influence"])
            if role in board["order"]:
                assert ([card["face"] for card in shown["hand"]], shown["paid"]) == (nation["hand"], nation["paid"])

    # Frames come only between incidents, so the events are the measure within one.
    wrong = run(
        page,
        """
        const ended = where("incident_ended").filter((at) => Object.entries(entries[at].data.influence).some(
          ([role, influence]) => tableAt(replay, at).nations[role].influence !== influence));
        const turns = where("acted").filter((at) => tableAt(replay, at - 1).toAct[0] !== entries[at].data.role);
        return [...ended, ...turns];
        """,
    )
    assert wrong == []

    points, blasts, crises, cities = run(
        page, "return [POINTS, BLASTS, Object.keys(CRISES), Object.values(HOMELANDS).map((land) => land.cities.length)]"
    )
    assert points == {card: weapon.points for card, weapon in ARSENAL.items()}
    assert blasts == {card: weapon.cities for card, weapon in ARSENAL.items() if weapon.cities}
    assert (set(crises), set(cities)) == (set(CRISES), {numbers.CITIES})

    falling = run(
        page,
        """
        const [table, event] = [tableAt(replay, strike), entries[strike]];
        const left = (progress) =>
          table.order.reduce((sum, role) => sum + citiesStanding({ table, event, progress }, role), 0);
        return [[0, 0.3, 0.6, 1].map(left), Object.values(event.data.lost).reduce((sum, lost) => sum + lost)];
        """,
    )
    (before, in_flight, midway, after), lost = falling
    assert before == in_flight > midway > after == before - lost


def test_any_scene_is_drawn_the_same_after_any_other(visit, war):
    page = visit(f"{war[1]}&crt=0", **SMALL)
    first, again, later = run(
        page,
        """
        const first = picture(strike, 0.5);
        const kinds = new Map(entries.map((entry, at) => [`${entry.event ?? entry.kind} ${entry.data?.action}`, at]));
        for (const at of [0, ...kinds.values()]) for (const progress of [0, 0.5]) render(at, progress, 0);
        return [first, picture(strike, 0.5), picture(strike, 0.6)];
        """,
    )
    assert first == again != later


def test_a_seat_sees_its_own_cards_and_those_revealed_to_it(visit, war):
    match, address = war
    page = visit(f"{address}&crt=0&as=europe", viewport={"width": 390, "height": 560})
    hands = run(
        page,
        """
        const hand = ({ hand }) => hand.map((card) => card.face);
        return replay.frames.slice(0, -1).map((at) => Object.values(tableAt(replay, at).nations).map(hand));
        """,
    )
    expected, revealed = [], set()
    for entry in match.entries():
        if isinstance(entry, Happened) and entry.event == "incident_began":
            revealed = set()
        elif isinstance(entry, Happened) and entry.event in ("spied", "defected"):
            if entry.data.get("role", "europe") == "europe":
                revealed.add((entry.data["owner"], entry.data["place"]))
        elif isinstance(entry, Frame):
            expected.append(
                [
                    [
                        card if role == "europe" or (role, place) in revealed else None
                        for place, card in enumerate(nation["hand"])
                    ]
                    for role, nation in entry.board["nations"].items()
                ]
            )
            assert "hand" not in json.dumps(lens("europe")(entry.board))
    assert hands == expected[:-1]
    assert any(any(hand) for table in hands for hand in table[:2])
    assert "North America: 12 cities, 19 influence. Cards: hidden" in page.locator(".glass").get_attribute("aria-label")


def test_the_tube_can_be_switched_off_or_lost(visit, war):
    page = visit(war[1].removesuffix("&clean"), **SMALL)
    glass = page.locator(".glass")
    assert glass.get_attribute("data-crt") == "shader"
    lit, hummed, blank = run(
        page,
        """
        const { width, height } = document.querySelector(".tube");
        const blank = Object.assign(document.createElement("canvas"), { width, height });
        return [picture(strike, 1, 0), picture(strike, 1, 5000), blank.toDataURL()];
        """,
    )
    assert lit != hummed
    assert len(lit) > 10 * len(blank)

    page.get_by_label("CRT").click()
    page.locator("[data-crt=off]").wait_for()
    assert "crt=0" in page.url
    plain = run(page, "return picture(strike, 1)")

    page.get_by_label("CRT").click()
    page.evaluate(
        "document.querySelector('.tube').getContext('webgl').getExtension('WEBGL_lose_context').loseContext()"
    )
    page.locator("[data-crt=lines]").wait_for()
    assert run(page, "return picture(strike, 1)") == plain != lit


def test_without_webgl_the_picture_has_scan_lines(visit, war):
    page = visit(war[1].removesuffix("&clean") + "&crt=0", **SMALL)
    plain = run(page, "return picture(strike, 1)")
    page.evaluate(
        """() => {
          const real = HTMLCanvasElement.prototype.getContext;
          HTMLCanvasElement.prototype.getContext = function (kind, options) {
            return kind === "2d" ? real.call(this, kind, options) : null;
          };
        }"""
    )
    page.get_by_label("CRT").click()
    page.locator("[data-crt=lines]").wait_for()
    assert run(page, "return picture(strike, 1)") == plain


def test_nothing_moves_under_reduced_motion(visit, war):
    page = visit(war[1], reduced_motion="reduce", **SMALL)
    assert (
        run(page, "return new Set([picture(strike, 0.1, 0), picture(strike, 0.5, 3000), picture(strike, 1)]).size") == 1
    )
