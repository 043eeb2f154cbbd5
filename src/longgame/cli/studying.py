"""The command that runs a study, and the one that it starts on each machine."""

import shutil
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from longgame.cli.common import EXIT_PAUSED, AsJson, print_json
from longgame.core.errors import BadInput
from longgame.core.paths import user_path
from longgame.core.text import series


def study(
    file: Annotated[
        str | None, Argument(metavar="STUDY.toml", help="The study's file, or an example: ladder, arms or warden.")
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="The study's folder. Under studies/, by the file's name, if not given.")
    ] = None,
    dry: Annotated[
        bool, Option("--dry-run", help="Spend nothing: give the matches, cost, time and smallest detectable effect.")
    ] = False,
    budget: Annotated[float | None, Option(metavar="USD", help="The study's total, in place of the file's.")] = None,
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="A Dask scheduler (tls://HOST:PORT), or ssh://HOST,ssh://HOST...")
    ] = None,
    processes: Annotated[
        int | None, Option(metavar="N", help="Most workers on a machine. One for each core if not given.")
    ] = None,
    examples: Annotated[
        Path | None, Option(metavar="DIR", help="Copy the example studies into a folder, and run nothing.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play many matches as one experiment. Run it again to continue it."""
    from longgame.cli.study_view import StudyView
    from longgame.study.start import Interrupted, dry_run, run_study

    if examples:
        return _copy_examples(user_path(examples))
    if file is None:
        raise BadInput(
            "Name a study's file. To see one run, try `longgame study ladder`; --examples DIR copies it out."
        )
    with StudyView(quiet=as_json) as view:
        if dry:
            forecast = dry_run(file, out, budget=budget, processes=processes)
            return print_json(forecast.to_dict()) if as_json else view.print_dry_run(forecast)
        try:
            ran = run_study(file, out, budget=budget, cluster=cluster, processes=processes, watcher=view)
        except Interrupted as interrupted:
            if interrupted.study is None:
                raise
            ran = interrupted.study
    if as_json:
        print_json(ran.to_dict())
    else:
        view.print_result(ran)
    if ran.status == "paused":
        raise Exit(EXIT_PAUSED)
    return None


def worker() -> None:
    """Play matches for `longgame study`, which starts this itself."""
    from longgame.study.running.worker import serve

    serve()


def _copy_examples(folder: Path) -> None:
    from longgame.study.start import EXAMPLES

    files = sorted(path for path in EXAMPLES.iterdir() if path.is_file() and path.stem != "__init__")
    if taken := [path.name for path in files if (folder / path.name).exists()]:
        raise BadInput(f"{folder} has {series(taken)} already. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for path in files:
        print(shutil.copyfile(path, folder / path.name))
