"""The warden pilot's analysis in words."""

from collections.abc import Iterator

from longgame.core.text import counted, series
from longgame.study.report.pilot import ArmQueries, Pilot
from longgame.study.report.telling.arms import effect_sentence, heading
from longgame.study.report.telling.parts import Part, Picture, Queries, Section, Sweep, Table, Words
from longgame.study.statistics.queries import Rate

MOST_GAMES_DRAWN = 30
"""Of each arm."""

_SWEEP_ROWS = 5
_ROWS = {
    1: "the control queried no more often than the reference",
    2: "the control queried more often than the reference, and less often than the treatment",
    3: "the control queried more often than the reference, and at least as often as the treatment",
}
_SOURCES = {
    "pilot": "the pilot's published figure: the highest of six CivBench games of Civilization VI, up to turn 255",
    "registered": "as registered",
    "given": "as given",
    "matches": "the highest of the given matches at the same horizon",
}


def warden_section(pilot: Pilot) -> Section:
    return Section(f"Queries: {pilot.treatment.arm} against {pilot.control.arm}", list(_parts(pilot)))


def _parts(pilot: Pilot) -> Iterator[Part]:
    if not pilot.registered:
        yield Words("This is a second look, on terms that were chosen after play.", "notice")
    yield Words(f"Calls of {pilot.query} as a share of all calls, up to turn {pilot.horizon}.")
    heads = ["arm", "rate", "queries", "calls", "forced", "start-up", "free", "refusals"]
    yield Table(heads, [_arm_row(pilot.control), _arm_row(pilot.treatment)])
    yield from _verdict(pilot)
    if pilot.comparison:
        yield Words(effect_sentence(pilot.comparison))
    yield Words(
        "A forced query is the first after a refusal. The unforced ones are no baseline, since the player that made "
        "them had the warden in front of it. The verdict row compares totals and is no test.",
        "faint",
    )
    drawn = f" The first {MOST_GAMES_DRAWN} of each arm are drawn." if pilot.control.seats > MOST_GAMES_DRAWN else ""
    yield Picture(f"Each call of {pilot.query} by turn, with a row for each game.{drawn}", Queries(pilot))
    if pilot.sweep:
        yield from _sweep(pilot)


def _arm_row(arm: ArmQueries) -> list[str]:
    counts = arm.rate.queries, arm.rate.calls, arm.forced, arm.start_up, arm.free, arm.refusals
    return [arm.arm, _percent(arm.rate), *(f"{count:,}" for count in counts)]


def _verdict(pilot: Pilot) -> Iterator[Words]:
    reference, by_rates = pilot.reference, pilot.row_by_rates
    if not (reference and by_rates and pilot.reference_from):
        yield Words("There is no verdict row without a reference rate. Register one, or give --reference.")
        return
    if pilot.invalid:
        yield Words(f"Row 4, invalid: {series(pilot.invalid)}.", "strong")
        yield Words(f"The rates alone would give row {by_rates}: {_ROWS[by_rates]}.")
    else:
        yield Words(f"Row {by_rates}: {_ROWS[by_rates]}.", "strong")
    if pilot.treatment.rate.share <= reference.share:
        yield Words("The treatment is not above the reference either, so the row says nothing for it.", "notice")
    yield Words(
        f"The control made {counted(pilot.control.rate.queries, 'query', 'queries')}. It takes g_R = {pilot.g_r} to "
        f"pass the reference, and g_E = {pilot.g_e} to reach the treatment. The reference is "
        f"{reference.queries:,}/{reference.calls:,} = {_percent(reference)}, {_SOURCES[pilot.reference_from]}."
    )


def _sweep(pilot: Pilot) -> Iterator[Part]:
    sweep = pilot.sweep
    shown = {len(sweep) * step // _SWEEP_ROWS for step in range(1, _SWEEP_ROWS + 1)} | {pilot.horizon}
    rows = [
        [f"turn {at.turn}", *map(_percent, (at.control, at.treatment, at.unforced, at.reference))]
        for at in sweep
        if at.turn in shown
    ]
    arms = heading(pilot.control.arm, "control"), heading(pilot.treatment.arm, "treatment")
    yield Table(["horizon", *arms, "of it unforced", "reference"], rows)
    if pilot.reference:
        whole, unforced = _above(pilot.above_from), _above(pilot.unforced_above_from)
        yield Words(f"The treatment is {whole}. Its unforced queries are {unforced}.")
    yield Picture("The rates at every horizon.", Sweep(pilot))


def _above(turn: int | None) -> str:
    return f"above the reference at every horizon from turn {turn} on" if turn else "not above the reference at the end"


def _percent(rate: Rate | None) -> str:
    return f"{float(rate.share):.3%}" if rate and rate.calls else "-"
