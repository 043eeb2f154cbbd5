"""What a study's file changes in a plan that is under way. Whatever is allowed goes on the record."""

from collections.abc import Collection, Iterator, Mapping

import msgspec

from longgame.core.errors import BadInput
from longgame.core.text import counted, series
from longgame.study.plan import Fixture, Plan


def refuse_to_rewrite(begun: Mapping[str, tuple[Fixture, Plan]], plan: Plan) -> None:
    """`begun` has each match that has a record, with the plan that it was last part of."""
    kept = [fixture for fixture in plan.fixtures if fixture.id in begun]
    if begun and not kept:
        raise BadInput("The folder has another study in it: the file has none of its matches. Choose another --out.")
    if altered := [fixture for fixture in kept if _is_altered(fixture, *begun[fixture.id])]:
        fixture, (was, earlier) = altered[0], begun[altered[0].id]
        said = [*_tables(earlier, plan)]
        cause = "its seed" if was.seed != fixture.seed else "its seats" if was.seats != fixture.seats else ""
        raise BadInput(
            f"The file now describes another match than {fixture.id}, which has begun. "
            + (f"It differs in {cause}. " if cause else "")
            + " ".join(said or ([] if cause else ["The rules, or a file that the study names, have changed."]))
            + " Undo that, or give the changed study another --out. "
            + f"Or move away each match that it alters ({len(altered)} in all), to play those anew."
        )


def _is_altered(fixture: Fixture, was: Fixture, earlier: Plan) -> bool:
    if (was.seed, was.subjects, was.terms) != (fixture.seed, fixture.subjects, fixture.terms):
        return True
    # A player may be renamed or its server move, but two that differ only in their servers may not change places.
    return any(name != was.seats[role] and name in earlier.entrants for role, name in fixture.seats.items())


def describe_changes(old: Plan, new: Plan, begun: Collection[str]) -> list[str]:
    before, after = ({fixture.id for fixture in plan.fixtures} for plan in (old, new))
    changes = [*_primary(old, new), *_tables(old, new)]
    if len(old.blocks) != len(new.blocks):
        changes.append(f"The seed blocks went from {len(old.blocks)} to {len(new.blocks)}.")
    if dropped := (before - after).intersection(begun):
        changes.append(f"{counted(len(dropped), 'match', 'matches')} that had begun left the plan.")
    if old.name != new.name:
        changes.append(f"The name went from {old.name} to {new.name}.")
    return changes or ["Matches that had not begun were changed."]


def _primary(old: Plan, new: Plan) -> Iterator[str]:
    before, after = msgspec.structs.asdict(old.primary), msgspec.structs.asdict(new.primary)
    for key in before:
        if before[key] != after[key]:
            yield f"The primary {key} went from {before[key]} to {after[key]}."


def _tables(old: Plan, new: Plan) -> Iterator[str]:
    if old.schedule != new.schedule:
        yield f"The schedule went from {old.schedule} to {new.schedule}."
    tables: list[tuple[str, Mapping[str, object], Mapping[str, object]]] = [
        ("Games", old.venues, new.venues),
        ("Players", old.entrants, new.entrants),
        ("Arms", old.arms, new.arms),
    ]
    for what, before, after in tables:
        for how, names in [
            ("added", [name for name in after if name not in before]),
            ("removed", [name for name in before if name not in after]),
            ("changed", [name for name in after if before.get(name, after[name]) != after[name]]),
        ]:
            if names:
                yield f"{what} {how}: {series(names)}."
