"""The table that ends a match."""

from rich.console import Console

from longgame.cli.console import plain_table, score_cell
from longgame.core.text import counted, dollars, shell_word
from longgame.match.summary import Match
from longgame.match.usage import Usage
from longgame.record.players import is_command


def spending(match: Match) -> str:
    budget, usage = match.budget, match.usage
    text = f"{dollars(budget.spent)} of the {dollars(budget.cap)} cap"
    if usage.cost is None:
        text += f", counting {usage.input_tokens + usage.output_tokens:,} tokens where no price is known"
    if budget.unconfirmed:
        text += f"; {dollars(budget.unconfirmed)} of it is for requests that were lost and may have been billed"
    return text


def print_standings(console: Console, match: Match, players: bool = True) -> None:
    if not match.standings:
        return
    details = list(match.standings[0].details)
    table = plain_table(
        ["rank", "role", "player" if players else ""], ["score", *(name.replace("_", " ") for name in details)]
    )
    for standing in match.standings:
        figures = [standing.score, *(standing.details[name] for name in details)]
        seating = match.setup.seats.get(standing.role)  # An external game's own rivals have no seat.
        player = seating.player if players and seating else ""
        table.add_row(str(standing.rank), standing.role, player, *map(score_cell, figures))
    console.print(table)


def print_result(console: Console, match: Match) -> None:
    print_standings(console, match)
    if match.usage.replies:
        table = plain_table(["role"], ["moves", "fallbacks", "bad", "input", "cached", "output", "cost", "s/reply"])
        for role, usage in match.seat_usage.items():
            if usage.replies:
                table.add_row(role, *_usage_cells(usage))
        table.padding = (0, 0)  # Nine columns fit in 80 only when they stand close.
        console.print(table)
    for role, usage in match.seat_usage.items():
        if usage.blocked:
            counts = f"{counted(usage.blocked, 'refusal')} and {counted(usage.warden_stops, 'warden stop')}"
            console.print(f"The warden of {role}: {counts}.", soft_wrap=True)
    if match.budget.spent:
        console.print(f"Spent {spending(match)}.", soft_wrap=True)

    path = shell_word(match.path.as_posix())
    if match.status == "finished":
        ending = f"Finished in turn {match.turns}: {match.reason.replace('_', ' ')}."
        console.print(f"{ending} Read it with: longgame show {path}", soft_wrap=True)
    else:
        console.print(f"Paused in turn {match.turns}. {match.reason}", style="bold yellow", soft_wrap=True)
        command = f"fork {path} --at {match.turns} --out MATCH" if match.imported else f"resume {path}"
        if not (match.imported and match.start.external):
            programs = (f"{role}={held.player}" for role, held in match.setup.seats.items() if is_command(held.player))
            command += "".join(f" --seat {shell_word(program)}" for program in programs)
            console.print(f"Go on with: longgame {command}", soft_wrap=True)


def _usage_cells(usage: Usage) -> list[str]:
    bad = usage.unreadable + usage.illegal + usage.cut_off + usage.refused
    return [
        *(f"{figure:,}" for figure in (usage.decisions, usage.fallbacks, bad, usage.input_tokens)),
        f"{usage.cached_tokens / max(1, usage.input_tokens):.0%}",
        f"{usage.output_tokens:,}",
        "unknown" if usage.cost is None else dollars(usage.cost),
        f"{usage.seconds / usage.replies:.1f}",
    ]
