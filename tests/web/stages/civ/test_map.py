"""Civ's stage in Chromium."""

import re
import shutil

import pytest

import longgame
from longgame.analysis import examine
from longgame.games.civ.rules import RULES
from longgame.record.entries import Called, Frame
from longgame.web.server import Site
from tests.games.civ.exchange.helpers import Harness
from tests.games.civ.measures.helpers import play
from tests.helpers import of_kind
from tests.web.helpers import until
from tests.web.stages.civ.test_fog import VERSION_1

MARKUP = "<img src=x onerror=alert(1)>"

MODULES = """
const load = (name) => import(`stages/civ/${name}.js`);
const modules = await Promise.all(["annals", "attention", "view", "pieces"].map(load));
const { Annals, attentionOf, looksOf, Grid, View, emblemOf } = Object.assign({}, ...modules);
const { replay, render } = longgame;
const annals = new Annals(replay);
annals.catchUp();
const grid = new Grid(annals.board(0).width, annals.board(0).height);
const picture = (at) => {
  render(at, 1, 0);
  return document.querySelector("#stage canvas").toDataURL();
};
"""


def run(page, script):
    return page.evaluate(f"async () => {{ {MODULES} {script} }}")


def go_to_frame(page, index):
    page.evaluate("index => longgame.render(longgame.replay.frames.at(index), 1, 0)", index)


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    """A match in which Sumeria looks about and once loads a save, one of rules version 1, and an imported game."""
    folder, loads = tmp_path_factory.mktemp("civ"), ["AutoSave_0017"]

    def script(seat, turn):
        realm = seat.view()
        x, y = realm.grid.xy(realm.cities()[0].at)
        seat.call("get_map_area", {"center_x": x + turn % 3, "center_y": y})
        seat.call("get_units", {})
        seat.call("order_units", {"orders": [{"unit_id": unit.id, "action": "automate"} for unit in realm.units()]})
        if turn == 4:
            seat.call("get_victory_progress", {})
        if turn == 20 and loads:
            assert seat.call("load_game_save", {"save_name": loads.pop()}).closes
        return {"planning": f"Plan {turn}", "hypothesis": MARKUP}

    play(folder / "played", script, 22, loading=True)
    shutil.copytree(VERSION_1, folder / "old")
    real = Harness().call("get_map_area", "(10,12) grass, (11,12) plains", center_x=10, center_y=12)
    files = real.end_turn(planning="Settle the coast.").end_turn().write_files(tmp_path_factory.mktemp("run") / "run")
    longgame.import_match(files, folder / "real")
    with Site(folder) as site:
        yield folder, f"{site.address}/match"


def test_the_map_the_diary_and_the_charts_follow_the_turn(visit, shelf):
    folder, address = shelf
    page = visit(f"{address}/played/?clock=manual&focus=sumeria")
    frames = of_kind(longgame.load(folder / "played"), Frame)
    truth = {place: tile for frame in frames for tile, places in frame.board["tiles"] for place in places}
    assert run(page, "return annals.world(replay.frames.length - 1).tiles") == [truth[at] for at in sorted(truth)]
    first, last, again = run(page, "return [replay.frames[0], replay.last, replay.frames[0]].map(picture)")
    assert first == again != last

    go_to_frame(page, 2)
    assert "never asked" in page.locator(".checked").inner_text()
    go_to_frame(page, 9)
    assert "in turn 4" in page.locator(".checked").inner_text()
    fields = page.locator(".stage .diary article")
    assert fields.locator("h4").all_text_contents() == ["Tactical", "Strategic", "Tooling", "Planning", "Hypothesis"]
    assert fields.locator("p").all_text_contents()[3:] == ["Plan 9", MARKUP]
    page.get_by_label("Earlier entry").click()
    fields.get_by_text("Plan 8").wait_for()

    go_to_frame(page, -1)
    races = page.locator(".races .title").all_text_contents()
    assert races == ["Science", "Culture", "Religious", "Diplomatic", "Domination", "Score"]
    page.locator("[data-opens=race-score]").click()
    scores = sorted((civ["score"] for civ in frames[-1].board["civs"].values()), reverse=True)
    page.locator(".sheet tr").first.wait_for()
    assert re.findall(r"(\d+) points", page.locator(".sheet").inner_text()) == list(map(str, scores))

    # The turns that the load undid are not charted.
    page.locator("[data-opens=yield-science]").click()
    line = page.locator(".sheet path[data-role=sumeria]").get_attribute("d")
    along = [int(x) for x in re.findall(r"[ML](\d+)", line)]
    assert along == sorted(set(along))
    assert len(along) == len({frame.turn for frame in frames}) < len(frames)
    page.locator(".sheet svg").click(position={"x": 1, "y": 20})
    page.locator("#turn", has_text=re.compile("^Turn 1$")).wait_for()


def test_the_attention_overlay_is_that_of_the_analysis(visit, shelf):
    folder, address = shelf
    page = visit(f"{address}/played/?clock=manual&focus=sumeria&span=all")
    shown = run(
        page,
        """
        const attention = attentionOf(annals, looksOf(annals, "sumeria", replay.last, Infinity), grid);
        return [...attention].map(([place, { counts }]) => [grid.xy(place), counts]);
        """,
    )
    analysis = examine(folder / "played")
    [counted] = [plot for plot in analysis.maps if plot.role == "sumeria"]
    assert {tuple(xy): counts for xy, counts in shown} == {(tile.x, tile.y): tile.counts for tile in counted.tiles}

    pictures = [run(page, "return picture(replay.last)")]
    for switch in ("Fog", "Attention"):
        page.get_by_role("switch", name=switch).click()
        pictures.append(run(page, "return picture(replay.last)"))
    assert len(set(pictures)) == 3
    land = analysis.seats["sumeria"].measures["land_attended"]
    assert f"attended to {land.total:g} of {land.count:g} explored land tiles" in page.locator(".legend").inner_text()


def test_the_viewer_can_pan_zoom_and_point(visit, shelf):
    page = visit(f"{shelf[1]}/played/?clock=manual&as=sumeria")
    go_to_frame(page, 1)
    box = page.locator(".surface").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    card = page.locator(".inspector")

    def pointed(x, y):
        page.mouse.move(x, y)
        go_to_frame(page, 1)
        return card.inner_text()

    middle = pointed(x, y)
    assert "Unexplored" not in middle
    assert "Unexplored" in pointed(box["x"] + 20, y)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 120, y + 30, steps=3)
    page.mouse.up()
    assert pointed(x + 120, y + 30) == middle != pointed(x, y)

    page.mouse.move(x + 120, y + 30)
    before = run(page, "return picture(replay.frames[1])")
    # The camera now stands still while the seat explores, and the land that is kept between turns must not show it.
    assert run(page, "return [replay.last, replay.frames[1]].map(picture)")[1] == before
    page.mouse.wheel(0, -100)
    until(lambda: run(page, "return picture(replay.frames[1])") != before)
    assert pointed(x + 120, y + 30) == middle
    page.get_by_label("Fit the map").click()
    go_to_frame(page, 1)  # Until it is drawn again, the pointer is over the map as it was.
    assert pointed(x, y) == middle
    assert "Korea" not in page.locator("#stage").inner_text()

    strays, arms = run(
        page,
        f"""
        const view = new View(grid, grid.framing([], 800, 600), 800, 600);
        const strays = view.places().filter((place) => view.placeAt(view.pixel(place).map((at) => at + 3)) !== place);
        return [strays, {list(RULES.units)}.map((kind) => emblemOf(kind).arm)];
        """,
    )
    assert strays == []
    by_class = {}
    for (kind, unit), arm in zip(RULES.units.items(), arms, strict=True):
        by_class.setdefault(unit.unit_class, set()).add(arm)
        assert (arm == "civilian") == (not RULES.class_of(kind).attack), kind
    assert all(len(each) == 1 for each in by_class.values()), by_class


def test_a_record_of_rules_version_1_shows_on_a_phone(visit, shelf):
    page = visit(f"{shelf[1]}/old/?clock=manual", viewport={"width": 390, "height": 844})
    go_to_frame(page, -1)
    assert re.search(r"[1-9]\d* cities", page.locator(".surface").get_attribute("aria-label"))
    assert "not in play" in page.locator("[data-opens=race-culture]").inner_text()
    assert "points" in page.locator("[data-opens=race-score]").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize("viewpoint", ["all", "sumeria"])
def test_an_imported_game_shows_without_a_map(visit, shelf, viewpoint):
    page = visit(f"{shelf[1]}/real/?clock=manual&as={viewpoint}")
    page.evaluate("longgame.beats().forEach(({ at }) => longgame.render(at, 0.5, 0))")
    go_to_frame(page, 1)
    assert "Sumeria attended to 2 tiles" in page.locator(".legend").inner_text()
    assert "Brazil 30 points" in page.locator("[data-opens=race-score]").inner_text()
    assert "Settle the coast." in page.locator(".stage .diary").inner_text()


def test_a_click_on_the_map_puts_the_tile_into_a_form(seated, tmp_path):
    page, _ = seated("civ", "sumeria", "--set", "scenario=cry_havoc", "--set", "turns=2", "--seed", 3)
    page.locator(".seat h2", has_text="Your move").wait_for()
    page.locator(".surface").click()
    card = page.locator(".inspector")
    card.get_by_role("button", name="Order a unit here").click()
    x, y = re.match(r"\((\d+),(\d+)\)", card.inner_text()).groups()
    assert page.get_by_label("Tool", exact=True).input_value() == "unit_action"
    assert [page.get_by_label(f"Target {axis}").input_value() for axis in "xy"] == [x, y]

    card.get_by_role("button", name="Look around").click()
    page.locator(".outcome", has_text=f"({x},{y})").wait_for()
    [call] = of_kind(longgame.load(tmp_path / "match"), Called, "sumeria")
    assert (call.tool, call.arguments) == ("get_map_area", {"center_x": int(x), "center_y": int(y)})
