"""A match of Civilization VI on Civ's stage. Its rivals have no seats."""

from contextlib import closing

import longgame
from longgame.games.civ.civ6 import machine
from longgame.web.server import Site
from tests.games.civ.civ6.server import Server
from tests.web.stages.civ.test_map import go_to_frame


def test_rivals_have_colours_of_their_own_and_the_seat_is_shown_only_those_it_met(visit, tmp_path, monkeypatch):
    with closing(Server(tmp_path / "game", "late")) as server:
        monkeypatch.setenv(machine.TUNER, str(server.port))
        monkeypatch.setenv(machine.FOLDER, str(tmp_path / "game"))
        longgame.play("civ6", settings={"turns": 101}, out=tmp_path / "matches" / "real")

    def lines(page):
        go_to_frame(page, 1)
        paths = page.locator("#stage path[data-role]")
        return dict(
            paths.evaluate_all("paths => paths.map((path) => [path.dataset.role, path.getAttribute('stroke')])")
        )

    with Site(tmp_path / "matches") as site:
        everyone = lines(visit(f"{site.address}/match/real/?clock=manual"))
        assert everyone.keys() == {"player", "egypt", "greece"} and len(set(everyone.values())) == 3
        assert lines(visit(f"{site.address}/match/real/?clock=manual&as=player")).keys() == {"player", "egypt"}
