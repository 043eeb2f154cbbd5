"""The game of docs/new-game.md has no stage of its own."""

import longgame
from longgame.web.server import Site
from tests.docs.conftest import goofspiel  # noqa: F401


def test_the_plain_stage_shows_it_and_keeps_the_prizes_from_a_seat(goofspiel, visit, tmp_path):  # noqa: F811
    longgame.play(goofspiel, out=tmp_path / "match")
    with Site(tmp_path) as site:
        for viewpoint, sees_prizes in [("all", True), ("north", False)]:
            page = visit(f"{site.address}/match/match/?clean&clock=manual&as={viewpoint}")
            page.evaluate("longgame.render(longgame.beats()[4].at, 1, 0)")
            shown = page.locator(".stage-plain").inner_text()
            assert "north bid" in shown and ("prizes" in shown.lower()) == sees_prizes
