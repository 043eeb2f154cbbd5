"""Writes a power's briefs from its view.

A full brief begins with what changes least, the diary, so that a provider's cache reaches into it.
"""

from itertools import groupby

from longgame.core.game import Brief
from longgame.core.text import counted
from longgame.games.diplomacy import survey
from longgame.games.diplomacy.choices import with_choices
from longgame.games.diplomacy.course import captures
from longgame.games.diplomacy.engine.orders import Build, Hold
from longgame.games.diplomacy.engine.phases import Season, Step
from longgame.games.diplomacy.manual import phrase
from longgame.games.diplomacy.press import unanswered
from longgame.games.diplomacy.view import View
from longgame.games.diplomacy.wording import (
    address,
    board_lines,
    latest,
    letter_line,
    listed,
    named,
    paragraphs,
    result_lines,
    said,
    section,
    verdict_lines,
)

_CARRIED_OVER = 3000
"""The most characters of the last phase's messages in a brief."""


def write_brief(view: View, full: bool) -> Brief:
    rounds_held = _rounds_held(view)
    parts = [_memory(view)] if full else []
    if full or not rounds_held:
        parts += [*_last_phase(view), _board(view), _options(view)]
    for number in range(1 if full else max(1, rounds_held), rounds_held + 1):
        parts.append(_talks(view, number, full))
    parts.append("\n".join(_ask_to_talk(view) if view.talking else _ask_for_orders(view)))
    return with_choices(view, paragraphs(parts))


def _rounds_held(view: View) -> int:
    if view.round:
        return view.round - 1
    return view.settings.rounds if view.board.phase.step is Step.MOVEMENT else 0


# What went before


def _memory(view: View) -> str:
    lines = [f"Summary: {said(view.summary)}"] if view.summary else []
    lines += [f"{note.phase}: {said(note.text)}" for note in view.diary]
    if view.goals:
        lines.append(f"Goals: {said(view.goals)}")
    if view.relationships:
        stances = (f"{named(power)} {stance}" for power, stance in view.relationships.items())
        lines.append(f"Relationships: {', '.join(stances)}")
    return section("Your diary", lines)


def _last_phase(view: View) -> list[str]:
    if view.previous is None:
        return []
    last = view.previous.name
    if not any(note.phase == last for note in view.diary):
        # A power that kept no diary would otherwise forget all that it had agreed.
        title, letters = "Talks of", view.last_talks
    else:
        title, letters = "Unanswered from", view.unanswered if view.board.phase.step is Step.MOVEMENT else ()
    # Their promises have lapsed, and are told of below with their fates.
    lines = [f"{address(one, view.role)}: {said(one.text)}" for one in letters if one.text]
    parts = [section(f"{title} {last}", latest(lines, _CARRIED_OVER))]
    for phase, results in groupby(view.results, key=lambda result: result.phase):
        parts.append(section(f"Results of {phase}", result_lines(results)))
    parts += view.corrections
    parts.append(section("Centres taken", ["; ".join(map(str, captures(view.previous, view.board)))]))
    return [*parts, _promises(view, last)]


def _promises(view: View, phase: str) -> str:
    """That a power kept its own is no news to it."""
    news = (one for one in view.verdicts if one.phase == phase and not (one.kept and one.pledge.sender == view.role))
    lines = verdict_lines(news, view.role)
    if word := [f"{named(power)} {it.kept} of {it.kept + it.broken}" for power, it in view.their_word.items()]:
        lines.append(f"Kept to you in the whole game: {', '.join(word)}")
    return section("Past promises", lines)


# The position


def _board(view: View) -> str:
    phase = view.board.phase
    lines = board_lines(view.board, view.role)
    if threats := survey.threats(view.board, view.role):
        lines.append(f"Foreign units in or next to your centres: {', '.join(threats)}")
    if phase.season is Season.FALL:
        seized = "; ".join(map(str, survey.seizures(view.board)))
        lines.append(phrase("fall") + f" As units stand: {seized}." * bool(seized))
    if phase.year == view.settings.last_year:
        lines.append(phrase("last_year"))
    return section(f"The board in {phase.title} ({phase})", lines)


def _options(view: View) -> str:
    board, role = view.board, view.role
    options, due = board.options(role), board.adjustment(role)
    if due > 0:
        builds = [str(order) for orders in options.values() for order in orders if isinstance(order, Build)]
        return section("Your legal orders", [phrase("builds", count=counted(due, "unit")), "; ".join(builds)])
    lines = [phrase("disbands", count=counted(-due, "unit"))] if due else []
    if options and board.phase.step is Step.RETREATS:
        lines.append(phrase("retreats"))
    for province, orders in options.items():
        unit = board.dislodged[province].unit if province in board.dislodged else board.units[province]
        lines += [
            str(orders[0]) if due else survey.compact(unit, orders),
            f"  {survey.surroundings(board, role, unit)}",
        ]
    return section("Your legal orders", lines or [phrase("no_orders")])


# This phase's talks


def _talks(view: View, number: int, with_own: bool) -> str:
    """A short brief leaves out the power's own messages, which stand just before it in the conversation."""
    letters = [one for one in view.letters if one.round == number and (with_own or one.sender != view.role)]
    return section(f"Messages of round {number}", [letter_line(one, view.role) for one in letters] or ["None."])


def _ask_to_talk(view: View) -> list[str]:
    lines = []
    if overdue := {one.sender for one in unanswered(view.letters, view.role) if one.round < _rounds_held(view)}:
        lines.append(f"Still unanswered from earlier rounds: {listed(sorted(overdue))}.")
    if view.standing:
        lines.append(f"Your messages to {listed(view.standing)} stand.")
    ask = "last_round" if view.round == view.settings.rounds else "round"
    return [*lines, phrase(ask, phase=view.board.name, round=view.round, rounds=view.settings.rounds)]


def _ask_for_orders(view: View) -> list[str]:
    lines = []
    if own := [f"{pledge} (to {named(pledge.to)})" for pledge in view.pledges if pledge.sender == view.role]:
        lines.append(f"You promised: {'; '.join(own)}.")
    if view.board.phase.step is Step.MOVEMENT and (idle := _left_without_orders(view)):
        lines.append(phrase("left_out", units=", ".join(idle)))
    if view.standing:
        lines.append(f"These orders stand: {'; '.join(view.standing)}.")
    if view.summary_due:
        lines.append(phrase("summary_due"))
    return [*lines, phrase("orders_or_draw" if view.may_vote else "orders", phase=view.board.name)]


def _left_without_orders(view: View) -> list[str]:
    """A model never reads the reply that said so, since its conversation ended with the phase."""
    own = (result for result in view.results if result.power == view.role and not result.given)
    return [str(result.order.unit) for result in own if isinstance(result.order, Hold)]
