"""Answers the tools that only look."""

from itertools import islice

from longgame.core.errors import Illegal
from longgame.games.diplomacy.course import captures
from longgame.games.diplomacy.engine.board import Board
from longgame.games.diplomacy.engine.errors import UnknownName
from longgame.games.diplomacy.engine.geography import ARMY, FLEET, POWERS, PROVINCES, neighbors
from longgame.games.diplomacy.manual import phrase
from longgame.games.diplomacy.notation import read_power, read_province
from longgame.games.diplomacy.notation.grammar import read_drafts
from longgame.games.diplomacy.notation.words import MAX_TEXT
from longgame.games.diplomacy.reading import read_phase
from longgame.games.diplomacy.state import Page, State
from longgame.games.diplomacy.tools import MOST_ORDERS, LookUp
from longgame.games.diplomacy.wording import (
    board_lines,
    fleeing,
    latest,
    letter_line,
    named,
    paragraphs,
    result_lines,
    said,
    section,
    verdict_lines,
)

_MOVEMENTS_OF_DEALINGS = 10

# In characters.
_MOST_TALK = 8000
_MOST_REFUSALS = 1000


def try_orders(board: Board, role: str, written: list[str]) -> str:
    """Each order goes to the power whose unit it names, so a guess needs no more than the order itself."""
    owners = {province: power for power in POWERS for province in board.options(power)}
    orders: dict[str, list[str]] = {}
    for text in written:
        drafts = list(islice(read_drafts(text), MOST_ORDERS)) if len(text) <= MAX_TEXT else []
        for draft in drafts:
            powers = [owners[place] for place in (draft.unit.provinces if draft.unit else ()) if place in owners]
            orders.setdefault(powers[0] if powers and role not in powers else role, []).append(draft.text)
        if not drafts:
            orders.setdefault(role, []).append(text)
    after = board.resolve(orders)
    played = [result for result in after.results if result.order]
    lines = result_lines(result for result in played if result.given or result.dislodged_by or result.disbanded)
    lines += map(fleeing, after.dislodged.values())
    if taken := captures(board, after):
        lines.append("; ".join(map(str, taken)))
    refused = [f"Left out: {result}" for result in after.results if not result.order]
    return "\n".join([phrase("trial"), *lines, *latest(refused, _MOST_REFUSALS)])


def look_up(state: State, role: str, call: LookUp) -> str:
    """Raises `Illegal` for a name that is not known."""
    try:
        other = read_power(call.power) if call.power.strip() else None
        parts = [_province(state.board, read_province(call.province))] if call.province.strip() else []
        if call.phase.strip():
            parts.append(_phase(state, role, _page_named(state, call.phase), other))
        elif other:
            parts.append(_dealings(state, role, other))
    except UnknownName as error:
        raise Illegal(str(error)) from None
    return paragraphs(parts) or f"Give a phase ({_span(state)}), a power or a province."


def _span(state: State) -> str:
    return f"from {state.pages[0].position.name} to {state.page.position.name}"


def _page_named(state: State, text: str) -> Page:
    name = str(read_phase(text, state.board.phase))
    if name not in state.pages_by_name:
        raise UnknownName(f"The game has had no phase {name}. Its phases run {_span(state)}.")
    return state.pages_by_name[name]


def _phase(state: State, role: str, page: Page, other: str | None) -> str:
    parts = [
        section(f"The board in {page.position.name}", board_lines(page.board, role)),
        section("Talks and promises", latest(_talk_lines(page, role, other), _MOST_TALK)),
        section("Your diary", latest([said(entry) for entry in page.diaries.get(role, ())], _MOST_TALK)),
    ]
    if page is not state.page:
        parts.append(section("Results", [*result_lines(page.outcome.results), page.correction]))
    return paragraphs(parts)


def _dealings(state: State, role: str, other: str) -> str:
    pages = [*state.recent(_MOVEMENTS_OF_DEALINGS), state.page]
    lines = [f"{page.position.name} {line}" for page in pages for line in _talk_lines(page, role, other)]
    return section(f"You and {named(other)} since {pages[0].position.name}", latest(lines, _MOST_TALK) or ["Nothing."])


def _talk_lines(page: Page, role: str, other: str | None) -> list[str]:
    """What the power knows of the page's talks: all of it, or what passed between it and one other."""
    letters = [one for one in page.letters_known_to(role) if other in (None, one.sender, one.to)]
    verdicts = [one for one in page.verdicts if one.pledge.known_to(role)]
    verdicts = [one for one in verdicts if other in (None, one.pledge.sender, one.pledge.to)]
    return [letter_line(letter, role) for letter in letters] + verdict_lines(verdicts, role)


def _province(board: Board, code: str) -> str:
    province = PROVINCES[code]
    facts: list[str] = [province.terrain]
    if province.center:
        facts.append(f"a centre of {named(board.centers[code])}" if code in board.centers else "an unowned centre")
    if province.home:
        facts.append(f"home to {named(province.home)}")
    if code in board.units:
        facts.append(f"held by {named(board.occupiers[code])}'s {board.units[code]}")
    lines = [f"{code} ({province.name}): {', '.join(facts)}."]
    for kind, location in [(ARMY, code), *((FLEET, coast) for coast in province.coasts or [code])]:
        if moves := neighbors(location, kind):
            lines.append(f"{kind} {location} - {'|'.join(moves)}")
    return "\n".join(lines)
