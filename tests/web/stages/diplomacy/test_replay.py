"""Diplomacy's stage over a bot match, in Chromium."""

import json
from collections import Counter

import pytest

from longgame.web.stages.diplomacy import lens

PAGE = "/match/diplomacy/?clock=manual"

# The stage's own modules, as the page has them, with `beats(event)` for where that event is played.
MODULES = """
const load = (name) => import(`stages/diplomacy/${name}.js`);
const modules = await Promise.all(["story", "beats", "atlas", "deeds", "camera", "director"].map(load));
const { Story, beatAt, placeOf, standOf, Camera, shotAt } = Object.assign({}, ...modules);
const { entries } = longgame.replay;
const story = new Story(longgame.replay);
const beats = (event) => longgame.beats().map((beat) => beat.at).filter((at) => entries[at].event === event);
const picture = (at, progress) => {
  longgame.render(at, progress, 0);
  return [...document.querySelectorAll("#stage canvas")].map((canvas) => canvas.toDataURL()).join();
};
"""


def run(page, script):
    return page.evaluate(f"async () => {{ {MODULES} {script} }}")


@pytest.fixture(scope="module")
def record(matches):
    return [json.loads(line) for line in (matches / "diplomacy" / "record.jsonl").read_bytes().splitlines()]


def events(record, kind):
    return [entry["data"] for entry in record if entry.get("event") == kind]


def at_the_end(page):
    page.evaluate("longgame.render(longgame.replay.entries.length - 1, 1, 0)")
    return page


def test_the_pieces_come_to_rest_where_the_next_phase_has_them(revisit):
    phases = run(
        revisit(PAGE),
        """
        const name = ({ power, kind }, at, fallen) => [power, kind, at.slice(0, 2).map(Math.round), fallen].join();
        return beats("orders_resolved").filter((at) => story.after(at).resolved).map((at) => {
          const tableau = { pieces: [], arrows: [], marks: [], washes: [], tags: [] };
          beatAt(story, at).board(tableau, 1);
          const next = entries.findIndex((entry, index) => index > at && entry.data?.position);
          return {
            deeds: story.after(at).deeds.map((deed) => `${deed.verb} ${deed.outcome}`),
            drawn: tableau.pieces.filter((piece) => piece.alpha).map((piece) => name(piece, piece.at, piece.fallen)),
            due: story.after(next).units.map((unit) => name(unit, standOf(unit), Number(unit.dislodged))),
          };
        });
        """,
    )
    for phase in phases:
        assert sorted(phase["drawn"]) == sorted(phase["due"])
    played = {deed for phase in phases for deed in phase["deeds"]}
    assert played >= {f"{verb} succeeded" for verb in ("move", "support", "convoy", "retreat", "build", "disband")}
    assert "move bounced" in played


def test_a_convoyed_army_crosses_each_sea_and_a_bounced_one_comes_back(revisit):
    trips = run(
        revisit(PAGE),
        """
        const { showPieces, planned } = await load("deeds");
        const { readOrders } = await load("notation");
        const fleets = ["WES", "NTH", "ENG", "MAO"].map((sea) => `F ${sea} C A LON - TUN`);
        const army = { power: "england", kind: "A", location: "LON", dislodged: false };
        const trip = (orders, outcome, places) => {
          const deeds = readOrders(orders).map((order) => ({ ...planned(order, "england"), outcome }));
          const way = Array.from({ length: 201 }, (_, step) => {
            const tableau = { pieces: [], marks: [] };
            showPieces(tableau, [army], deeds, step / 200);
            return tableau.pieces[0].at;
          });
          const near = ([x, y]) => places.find((code) => Math.hypot(x - placeOf(code)[0], y - placeOf(code)[1]) < 9);
          return way.map(near).filter((code, step, all) => code && code !== all[step - 1]);
        };
        return [
          trip(["A LON - TUN VIA", ...fleets], "succeeded", ["LON", "NTH", "ENG", "MAO", "WES", "TUN"]),
          trip(["A LON - WAL"], "bounced", ["LON", "WAL"]),
          trip(["A LON - TUN VIA"], "no convoy", ["LON", "TUN"]),
        ];
        """,
    )
    assert trips == [["LON", "ENG", "MAO", "WES", "TUN"], ["LON", "LON"], ["LON"]]


@pytest.mark.parametrize("table", [0, 1])
def test_a_scene_looks_the_same_whatever_was_drawn_before(visit, table):
    same, moving = run(
        visit(f"{PAGE}&table={table}", viewport={"width": 1100, "height": 600}),
        """
        const march = beats("orders_resolved").findLast((at) => story.after(at).phase === "F1902M");
        const first = picture(march, 0.6);
        const kinds = new Set(longgame.beats().map((beat) => entries[beat.at].event));
        for (const kind of kinds) longgame.render(beats(kind).at(-1), 0.4, 0);
        return [picture(march, 0.6) === first, picture(march, 0.7) !== first];
        """,
    )
    assert same
    assert moving


def test_the_camera_keeps_the_action_in_sight_and_never_jumps(revisit):
    found = run(
        revisit(PAGE),
        """
        const found = { lost: [], jumps: [], closest: 0 };
        const views = [[1100, 820, true], [390, 340, true], [390, 340, false]];
        for (const [width, height, table] of views) {
          let last;
          for (const { at } of longgame.beats()) {
            const [start, end] = [0, 1].map((progress) => shotAt(story, at, progress, { width, height, table }));
            if (last && Object.keys(last).some((key) => Math.abs(last[key] - start[key]) > 1e-6)) found.jumps.push(at);
            const seen = (beatAt(story, at).focus?.(1) ?? []).map((spot) => new Camera(end, width, height).see(spot));
            if (seen.some(([x, y]) => x < 0 || y < 0 || x > width || y > height)) found.lost.push(at);
            found.closest = Math.max(found.closest, end.zoom);
            last = end;
          }
        }
        return found;
        """,
    )
    assert (found["lost"], found["jumps"]) == ([], [])
    assert found["closest"] > 2


def test_with_reduced_motion_neither_pieces_nor_camera_travel(visit):
    still, one_shot = run(
        visit(f"{PAGE}&table=1", reduced_motion="reduce"),
        """
        const ground = (at) => picture(at, 1).split(",")[1];
        const opening = beats("orders_resolved").slice(0, 7);
        return [picture(opening[6], 0.5) === picture(opening[6], 0.8), ground(opening[0]) === ground(opening[5])];
        """,
    )
    assert still
    assert one_shot


def test_the_ledger_has_each_powers_model_centres_and_years(revisit, record):
    page = at_the_end(revisit(PAGE))
    for standing in record[-1]["standings"]:
        row = page.locator(f".powers [data-power={standing['role']}]")
        assert row.locator("strong").inner_text() == str(standing["details"]["centers"])
        assert row.locator(".player").inner_text() == record[0]["seats"][standing["role"]]["player"]
    assert len(page.locator(".chart [data-power=france] polyline").get_attribute("points").split()) == 1 + 4


@pytest.mark.parametrize("viewpoint", ["all", "france", "public"])
def test_trust_shows_the_stances_and_promises_that_the_viewpoint_knows(revisit, record, viewpoint):
    page = at_the_end(revisit(PAGE if viewpoint == "all" else f"{PAGE}&as={viewpoint}"))
    cells = page.locator("[data-pair]").evaluate_all(
        "cells => cells.map((cell) => [cell.dataset.pair, cell.dataset.stance, cell.textContent])"
    )
    stances = next(entry for entry in reversed(record) if entry["kind"] == "frame")["board"]["relationships"]
    fates = Counter(
        (data["promise"]["to"], data["promise"]["sender"], data["kept"])
        for data in events(record, "promise_settled")
        if data["at_stake"]
    )
    assert len(cells) == 42
    assert any(not kept for _, _, kept in fates)
    for pair, stance, tally in cells:
        power, other = pair.split()
        hearers = ["all", power] if viewpoint in ("all", power, other) else ["all"]
        kept, broken = (sum(fates[hearer, other, fate] for hearer in hearers) for fate in (True, False))
        assert tally == (f"{kept}/{kept + broken}" if kept + broken else "")
        assert stance == (stances[power].get(other, "neutral") if viewpoint in ("all", power) else "unknown")


def test_a_broken_promise_is_shown_beside_the_deed(revisit, record):
    broken = next(data for data in events(record, "promise_settled") if not data["kept"])
    page = revisit(PAGE)
    run(page, 'longgame.render(beats("promise_settled")[0], 1, 0);')
    words = page.locator("#stage .banner").inner_text()
    assert f"{broken['promise']['sender'].title()} breaks its word" in words
    assert broken["deed"] in words


def test_the_map_can_be_pointed_at_zoomed_and_given_back(visit):
    page = visit(PAGE)
    box = page.locator("#stage .surface").bounding_box()
    page.mouse.move(box["x"] + box["width"] * 0.4, box["y"] + box["height"] * 0.57)
    assert page.locator("#stage .pointed").inner_text().split("\n") == [
        "Munich (MUN)",
        "Germany's centre",
        "Germany: A MUN",
    ]
    whole = run(page, "return picture(1, 1);")
    page.mouse.wheel(0, -100)
    reset = page.get_by_role("button", name="Reset view")
    reset.wait_for()
    assert run(page, "return picture(1, 1);") != whole
    reset.click()
    assert run(page, "return picture(1, 1);") == whole


def test_the_lens_keeps_a_powers_stances_from_the_others():
    board = {
        "position": {"name": "S1901M"},
        "relationships": {"france": {"italy": "ally"}, "italy": {"france": "enemy"}},
    }
    assert lens("france")(board) == {"position": {"name": "S1901M"}, "relationships": {"france": {"italy": "ally"}}}
    assert lens(None)(board)["relationships"] == {}
