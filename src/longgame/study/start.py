"""The two things to do with a study's file: a dry run, and a run."""

from contextlib import closing
from pathlib import Path

from longgame.core.errors import BadInput, unknown
from longgame.core.interrupts import wait_through_interrupts
from longgame.core.paths import user_path
from longgame.core.text import series
from longgame.match.terms import choose_budget
from longgame.models.address import Address
from longgame.record.players import is_model
from longgame.study.design.design import Design, read_design
from longgame.study.folder import Study
from longgame.study.forecast import Forecast, forecast_all, forecast_cost
from longgame.study.progress import StudyWatcher
from longgame.study.running.books import Books, look_ahead, open_study, replan
from longgame.study.running.coordinator import Coordinator
from longgame.study.running.links import Cluster, ThisMachine, cores, ssh_machine

EXAMPLES = Path(__file__).with_name("examples")
STUDIES = Path("studies")


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, raised again once every match is safely paused. `study` is None if it had not begun."""

    def __init__(self, study: Study | None) -> None:
        self.study = study


def dry_run(
    file: str | Path, out: str | Path | None = None, *, budget: float | None = None, processes: int | None = None
) -> Forecast:
    """Check a study's file and forecast what is left of it. It needs no key and no network. Raises `BadInput`."""
    path = find_file(file)
    study = open_study(_folder(path, out))
    design = _design(path, study)
    look_ahead(study)
    planned, total = replan(study, design.plan), choose_budget(budget, design.heading.budget)
    return forecast_all(design, study, planned, total, _count(processes) or cores())


def run_study(
    file: str | Path,
    out: str | Path | None = None,
    *,
    budget: float | None = None,
    cluster: str | None = None,
    processes: int | None = None,
    watcher: StudyWatcher | None = None,
) -> Study:
    """Start or continue a study, until it ends or pauses. The arguments are those of `longgame study`.

    Raises `BadInput`, before anything is spent, if it cannot be run as asked.
    """
    path, watcher = find_file(file), watcher or StudyWatcher()
    with closing(Books(_folder(path, out))) as books:
        design = _design(path, books.study)
        total = choose_budget(budget, design.heading.budget)
        books.catch_up()
        planned = replan(books.study, design.plan)
        watcher.begin(forecast_cost(design, books.study, planned, total))
        with closing(_open_cluster(cluster, _count(processes), design)) as machines:
            coordinator = Coordinator(design, books, total, machines, watcher)
            if wait_through_interrupts(lambda: coordinator.run(planned), coordinator.interrupt):
                raise Interrupted(books.study if books.study.plans else None)
    return books.study


def example_names() -> list[str]:
    return sorted(path.stem for path in EXAMPLES.glob("*.toml"))


def find_file(file: str | Path) -> Path:
    """A file of the user's, or else an example by its name."""
    path = user_path(file)
    if path.is_file():
        return path
    if str(file) in example_names():
        return EXAMPLES / f"{file}.toml"
    if path.is_dir():
        raise BadInput(f"{file} is a folder. Name the study's file, and its folder with --out.")
    if path.suffix or len(path.parts) > 1:
        raise BadInput(f"There is no file {file}. The examples are {series(example_names())}.")
    raise BadInput(f"There is no file {file}. {unknown('example', str(file), example_names())}")


def _folder(file: Path, out: str | Path | None) -> Path:
    return user_path(out) if out else STUDIES / file.stem


def _design(file: Path, study: Study) -> Design:
    return read_design(file, study.plan.seed if study.plans else None)


def _count(processes: int | None) -> int | None:
    if processes is not None and not 1 <= processes <= 1024:
        raise BadInput("The number of processes on a machine must be from 1 to 1,024.")
    return processes


def _open_cluster(address: str | None, processes: int | None, design: Design) -> Cluster:
    if address is None:
        return ThisMachine(processes)
    for typed in {cast.typed for billing in design.billings.values() for cast in billing.casts.values()}:
        if is_model(typed) and ((model := Address.parse(typed)).credentials.key or model.credentials.login):
            raise BadInput(
                f"The address of {model} has a key in it, and no key is sent to a cluster. "
                'Give the player key = "NAME", and set LONGGAME_KEY_NAME on each worker.'
            )
    parts = [part.strip() for part in address.split(",") if part.strip()]
    if parts and parts[0].startswith("ssh://"):
        return Cluster([ssh_machine(part, processes) for part in parts])
    if len(parts) != 1 or ":" not in parts[0]:
        raise BadInput("A cluster is a Dask scheduler, as in tls://HOST:8786, or SSH hosts, as in ssh://ONE,ssh://TWO.")
    from longgame.study.running.dask_cluster import DaskCluster

    return DaskCluster(parts[0], processes)
