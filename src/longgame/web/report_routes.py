"""The addresses of the leaderboard, studies and analyses. What they need is imported when one is first asked for."""

from collections.abc import Callable, Collection
from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from longgame.study.journal import JOURNAL
from longgame.web.library import Library, Missing, Secret
from longgame.web.listing import Listing
from longgame.web.pages import Served, render
from longgame.web.secrecy import kept_back
from longgame.web.slow import SlowPages


class ReportRoutes:
    def __init__(self, library: Library) -> None:
        self._library, self._catalogue = library, library.catalogue
        self._site, self._slow = Served(), SlowPages()
        self.routes = [
            Route("/leaderboard", self._leaderboard),
            Route("/studies", self._studies),
            Route("/study/{name:path}/", self._study),
            Route("/analysis/{name:path}/", self._analysis),
        ]

    def _leaderboard(self, request: Request) -> Response:
        from longgame.web.reports import leaderboard_page

        self._catalogue.scan()
        listings = self._catalogue.matches.values()
        secret = kept_back(listings)
        counted = [listing for listing in listings if listing.status == "finished" and listing.name not in secret]
        return self._slowly(request, counted, lambda: leaderboard_page(self._site, self._catalogue.root, counted))

    def _studies(self, request: Request) -> Response:
        from longgame.web.studies import study_rows

        self._catalogue.scan()
        rows = study_rows(self._catalogue.studies)
        return HTMLResponse(render("studies.html", self._site, rows=rows, root=self._catalogue.own_name))

    def _study(self, request: Request) -> Response:
        from longgame.web.reports import study_page

        self._catalogue.scan()
        folder = self._catalogue.studies.get(request.path_params["name"])
        if folder is None:
            raise Missing("There is no such study in this folder.")
        listings = self._catalogue.beneath(folder)
        self._admit(request, listings)
        return self._slowly(request, listings, lambda: study_page(self._site, folder, listings), folder / JOURNAL)

    def _analysis(self, request: Request) -> Response:
        from longgame.web.reports import analysis_page

        self._catalogue.scan()
        listing = self._library.listing(request.path_params["name"])
        self._admit(request, [listing])
        return self._slowly(request, [listing], lambda: analysis_page(self._site, listing))

    def _admit(self, request: Request, listings: Collection[Listing]) -> None:
        secret = kept_back(self._catalogue.matches.values())
        is_host = self._library.key.fits(request.query_params.get("token", ""))
        if not is_host and any(listing.name in secret for listing in listings):
            raise Secret("A person or an outside program holds a seat, so this report needs the host's token.")

    def _slowly(
        self, request: Request, listings: Collection[Listing], make: Callable[[], str], *more: Path
    ) -> Response:
        from longgame.web.analyses import stamp_of

        stamp = {listing.name: stamp_of(listing.folder) for listing in listings}, [path.stat().st_size for path in more]
        page = self._slow.get(request.url.path, stamp, make)
        return HTMLResponse(page or render("waiting.html", self._site, count=len(listings)))
