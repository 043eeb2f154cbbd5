"""The site's addresses. The list and the match page hold nothing secret: what does comes from `/api/`."""

from collections.abc import Sequence
from contextlib import AbstractContextManager

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from longgame.core.errors import BadInput
from longgame.web.assets import MEDIA_TYPES, assets
from longgame.web.guard import guarded
from longgame.web.library import Library, Missing, Secret
from longgame.web.pages import Served, render
from longgame.web.replay import replay_of
from longgame.web.report_routes import ReportRoutes
from longgame.web.rows import rows_of
from longgame.web.sight import ALL, Sight
from longgame.web.stages import find_stage


def make_app(library: Library, more: Sequence[Route] = ()) -> ASGIApp:
    """A seat's site has `more` routes of its own, in place of the reports."""
    site = _Site(library)
    routes = [
        Route("/", site.matches),
        Route("/match/{name:path}/", site.match),
        Route("/api/replay/{name:path}", site.replay),
        Route("/api/texts/{name:path}", site.texts),
        Route("/api/moments/{name:path}", site.moments),
        Route("/api/stamp", site.stamp),
        Route("/longgame/{file:path}", _asset),
        Route("/stages/{stage}/{file:path}", _asset),
        *(more or ReportRoutes(library).routes),
    ]
    return guarded(Starlette(routes=routes, exception_handlers={BadInput: site.refuse, 404: site.refuse}))


def token_of(request: Request) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ")


def as_json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


class _Site:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._served = Served()
        self._served.navigation = library.key.role is None

    def matches(self, request: Request) -> Response:
        catalogue = self._library.catalogue
        stamp = self._stamp()
        rows = rows_of(catalogue.matches.values())
        return self._page("matches.html", rows=rows, folder=catalogue.own_name, stamp=stamp)

    def stamp(self, request: Request) -> Response:
        return as_json(self._stamp())

    def _stamp(self) -> str:
        """Changes when a match begins, pauses or ends."""
        catalogue = self._library.catalogue
        catalogue.scan()
        return str(hash(frozenset((name, listing.status) for name, listing in catalogue.matches.items())))

    def match(self, request: Request) -> Response:
        listing = self._library.listing(request.path_params["name"])
        stage, seated = find_stage(listing.game), self._library.key.role is not None
        return self._page("match.html", name=listing.name, game=listing.game, stage=stage, seated=seated, packed={})

    def replay(self, request: Request) -> Response:
        query = request.query_params
        after, edition = _count(request, "after"), query.get("edition", "")
        with self._sight(request, query.get("as", "")) as (sight, viewpoints):
            return as_json(replay_of(sight, viewpoints, after=after, edition=edition))

    def texts(self, request: Request) -> Response:
        with self._sight(request, request.query_params.get("as", "")) as (sight, _):
            return as_json(sight.texts(_count(request, "chunk")))

    def moments(self, request: Request) -> Response:
        from longgame.web.analyses import moments_of

        with self._sight(request, ALL) as (sight, _):
            folder = sight.recording.folder
        return as_json(moments_of(folder))

    def refuse(self, request: Request, error: Exception) -> Response:
        if isinstance(error, HTTPException):
            error = Missing("There is no such page.")
        status = 404 if isinstance(error, Missing) else 403 if isinstance(error, Secret) else 400
        if request.url.path.startswith("/api/"):
            return as_json({"error": str(error)}, status)
        heading = {403: "This is a secret for now", 404: "Nothing here"}.get(status, "This cannot be shown")
        page = render("refusal.html", self._served, heading=heading, reason=str(error), locked=status == 403)
        return HTMLResponse(page, status)

    def _sight(self, request: Request, viewpoint: str) -> AbstractContextManager[tuple[Sight, list[str]]]:
        return self._library.sight(request.path_params["name"], viewpoint, token_of(request))

    def _page(self, template: str, **values: object) -> Response:
        return HTMLResponse(render(template, self._served, **values))


async def _asset(request: Request) -> Response:
    """A page asks for dozens of these small files, and a thread for each costs more than reading it."""
    stage = request.path_params.get("stage")
    path = assets(find_stage(stage) if stage else None).get(request.url.path[1:])
    if path is None:
        raise HTTPException(404)
    return Response(path.read_bytes(), media_type=MEDIA_TYPES[path.suffix])


def _count(request: Request, name: str) -> int:
    given = request.query_params.get(name, "0")
    if not (given.isascii() and given.isdigit() and len(given) < 12):
        raise BadInput(f"{name} must be a whole number.")
    return int(given)
