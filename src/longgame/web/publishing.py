"""Writes a folder's whole site as plain files, which any web host can serve and a browser can open from disk."""

import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from longgame.core.errors import BadInput
from longgame.web.catalogue import Catalogue
from longgame.web.offline import match_file
from longgame.web.pages import Filed, render
from longgame.web.reports import leaderboard_page, study_page
from longgame.web.rows import rows_of
from longgame.web.secrecy import kept_back
from longgame.web.studies import study_rows


def publish(folder: Path, out: Path, tell: Callable[[str], None]) -> Path:
    """`out` appears only once it is whole. `tell` hears of all that is left out. Raises `BadInput`."""
    catalogue = Catalogue(folder)
    catalogue.scan()
    if not catalogue.matches:
        raise BadInput(f"There is no match under {folder}.")
    if out.exists():
        raise BadInput(f"{out} exists already. Name a new folder for the site.")
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".", dir=out.parent) as scratch:
            draft = Path(scratch, "site")
            for name, content in _files(catalogue, tell):
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(content)
            shutil.move(draft, out)
    except OSError as error:
        raise BadInput(f"Cannot write {out}: {error.strerror}.") from None
    return out


def _files(catalogue: Catalogue, tell: Callable[[str], None]) -> Iterator[tuple[str, bytes]]:
    secret = kept_back(catalogue.matches.values())
    listings, studies = [], {}
    for name, listing in catalogue.matches.items():
        try:
            if name in secret:
                raise BadInput("It has secrets of a match that a person or an outside program has yet to finish.")
            yield f"match/{name}.html", match_file(listing.folder, name, _way_up(name))
            listings.append(listing)
        except BadInput as error:
            tell(f"{name} is left out. {error}")

    for name, folder in catalogue.studies.items():
        try:
            if any(listing.name in secret for listing in catalogue.beneath(folder)):
                raise BadInput("It has matches with secrets.")
            yield f"study/{name}.html", study_page(Filed(up=_way_up(name)), folder, listings).encode()
            studies[name] = folder
        except BadInput as error:
            tell(f"The study {name} is left out. {error}")

    top, finished = Filed(up=""), [listing for listing in listings if listing.status == "finished"]
    yield (
        "index.html",
        render("matches.html", top, rows=rows_of(listings), folder=catalogue.own_name, stamp="").encode(),
    )
    yield "leaderboard.html", leaderboard_page(top, catalogue.root, finished).encode()
    yield "studies.html", render("studies.html", top, rows=study_rows(studies), root=catalogue.own_name).encode()


def _way_up(name: str) -> str:
    return "../" * (name.count("/") + 1)
