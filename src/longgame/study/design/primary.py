"""Checks that a study can give its primary measure, before the promise to use it is hashed."""

from collections.abc import Sequence

from msgspec.structs import replace

from longgame.core.errors import BadInput, unknown
from longgame.core.text import slug
from longgame.study.design.source import Source
from longgame.study.design.stage import Billing
from longgame.study.plan import Primary

_OUTCOMES = ("score", "rank", "win")
_PLACES = ("rank", "win", "wins", "placing")


def read_primary(source: Source, primary: Primary, arms: Sequence[str], block: Sequence[Billing]) -> Primary:
    """With its names as the study spells them, and both arms filled in."""
    primary = replace(primary, measure=slug(primary.measure), query=primary.query and slug(primary.query))
    for stage in dict.fromkeys(billing.stage for billing in block):
        with source.at("primary", "measure"):
            _check_measure(primary.measure, stage.rulebook.name)
        if primary.query and primary.query not in (tools := [tool.name for tool in stage.game.tools()]):
            source.note(("primary", "query"), unknown(f"tool of {stage.rulebook.name}", primary.query, tools))
    if primary.measure == "query_rate" and not primary.query:
        from longgame.study.report.traces import demanded_query

        wardens = (cast.seating.warden for billing in block for cast in billing.casts.values())
        if not demanded_query(filter(None, wardens)):
            problem = 'No warden here demands a look, so name the tool to count, as in query = "TOOL".'
            source.note(("primary", "measure"), problem)
    if len(arms) > 1 and primary.measure in _PLACES and all(len(b.fixture.subjects) == len(b.casts) for b in block):
        problem = f"Every seat is under study, so no arm can change the mean {primary.measure}. Leave seats to a field."
        source.note(("primary", "measure"), problem)
    return replace(primary, **_two_arms(source, primary, arms))


def _check_measure(measure: str, game: str) -> None:
    if measure not in _OUTCOMES:
        from longgame.study.report.values import comparable

        if measure not in (names := comparable(game)):
            raise BadInput(unknown(f"measure of {game}", measure, names))


def _two_arms(source: Source, primary: Primary, arms: Sequence[str]) -> dict[str, str]:
    by_slug, chosen = {slug(arm): arm for arm in arms}, dict[str, str]()
    for part, given in [("control", primary.control), ("treatment", primary.treatment)]:
        if given is None:
            continue
        if len(arms) < 2:
            source.note(("primary", part), "The study has no two arms to compare. Add them, as in [arms.NAME].")
        elif slug(given) not in by_slug:
            source.note(("primary", part), unknown("arm", given, arms))
        elif by_slug[slug(given)] in chosen.values():
            source.note(("primary", part), "The treatment and the control are the same arm.")
        else:
            chosen[part] = by_slug[slug(given)]
    others = (arm for arm in arms if arm not in chosen.values())
    return {part: chosen.get(part) or next(others) for part in ("control", "treatment") if len(arms) > 1}
