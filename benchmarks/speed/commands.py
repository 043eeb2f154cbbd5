"""The CPU time of short commands with bots, as whole processes and the best of three."""

from collections.abc import Iterator

from benchmarks.speed.measuring import Row, Run, longgame, under

TRIES = 3


def rows(run: Run) -> Iterator[Row]:
    def best(*arguments: object) -> float:
        return min(longgame(*arguments).cpu for _ in range(TRIES))

    def best_match(game: str) -> float:
        folders = [run.folder / f"{game}-{number}" for number in range(TRIES)]
        return min(longgame("play", game, "--seed", run.seed, "--out", folder).cpu for folder in folders)

    yield under("`longgame --help`", best("--help"), 0.2, "s")
    yield under("`longgame play brink`", best_match("brink"), 0.5, "s")
    yield Row("`longgame play diplomacy`", f"{best_match('diplomacy'):.3g} s")
    yield under("`longgame audit brink`, 1,500 tournaments", best("audit", "brink", "--seed", run.seed), 5, "s")
