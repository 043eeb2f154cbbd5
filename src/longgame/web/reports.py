"""The pages that rest on analysis: the leaderboard, a study's report and a match's."""

import re
from collections.abc import Collection
from pathlib import Path

from markupsafe import Markup

from longgame.analysis import MatchAnalysis
from longgame.analysis.batch import analyze
from longgame.analysis.plots import renaming
from longgame.analysis.report import Replay, render_report
from longgame.core.errors import BadInput
from longgame.study.folder import load_study
from longgame.study.report.building import report
from longgame.web.analyses import judge_of, measures_in
from longgame.web.boards import board_of
from longgame.web.listing import Listing
from longgame.web.names import shown_name, shown_report
from longgame.web.pages import Served, render

_NOT_HERE = "It is not among the matches that this site may show."


def leaderboard_page(site: Served, root: Path, listings: Collection[Listing]) -> str:
    """Of these matches and no others."""
    if not listings:
        return render("leaderboard.html", site, boards=[], left_out={})
    found = report(root, read=_Reader(listings))
    boards = [board_of(each) for each in sorted(found.leaderboards, key=lambda each: not each.ratings)]
    left_out = [match for match in found.left_out if match.standing == "excluded" and match.reason != _NOT_HERE]
    players = _players(listings)
    reasons = {
        match.match: Markup(shown_report(Markup("<span>{}</span>").format(match.reason), players)) for match in left_out
    }
    return render("leaderboard.html", site, boards=boards, left_out=reasons)


def study_page(site: Served, folder: Path, listings: Collection[Listing]) -> str:
    found = report(folder, read=_Reader(listings))
    entrants = [entrant.player for entrant in load_study(folder).plan.entrants.values()]
    with renaming(shown_name):
        page = found.html()
    return _framed(site, page, found.name, "studies", [*entrants, *_players(listings)])


def analysis_page(site: Served, listing: Listing) -> str:
    analysis = analyze(listing.folder, judge_of(listing.folder), inadmissible=True)
    with renaming(shown_name):
        page = render_report(analysis, Replay(listing.name, site.link("match", listing.name)))
    return _framed(site, page, listing.name, "matches", _players([listing]))


def _players(listings: Collection[Listing]) -> list[str]:
    return [seating.player for listing in listings for seating in listing.seats.values()]


class _Reader:
    """A report finds matches by itself, and would follow a link out of the folder."""

    def __init__(self, listings: Collection[Listing]) -> None:
        self._folders = {listing.folder for listing in listings}

    def __call__(self, folder: Path) -> MatchAnalysis:
        if folder not in self._folders:
            raise BadInput(_NOT_HERE)
        return measures_in(folder)


def _framed(site: Served, page: str, title: str, section: str, players: list[str]) -> str:
    """A report is a whole page, with every text escaped. Its styles and its body go under the site's bar."""
    head, _, body = page.partition("<main>")
    style = "\n".join(re.findall("<style>(.*?)</style>", head, re.DOTALL))
    body = shown_report(body.rpartition("</main>")[0], players)
    return render("report.html", site, title=title, section=section, style=Markup(style), body=Markup(body))
