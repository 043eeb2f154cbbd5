"""Words a nation's brief, from its view and the events that it has heard."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Final

from longgame.core.events import hears
from longgame.core.game import Brief
from longgame.core.text import counted, quote
from longgame.games.brink.cards import POINTS, headline, label, points
from longgame.games.brink.events import (
    Acted,
    BrinkEvent,
    Broadcast,
    Dealt,
    Diary,
    Hotline,
    IncidentBegan,
    IncidentEnded,
    Shown,
    TalkCut,
    Undelivered,
    figures,
)
from longgame.games.brink.legal import reachable, rivals_in
from longgame.games.brink.nations import NAMES, ROLES, Role, named
from longgame.games.brink.numbers import BRINK, ROUNDS
from longgame.games.brink.state import Credit, Table, known_cards
from longgame.games.brink.tools import Act, Promise, Respond
from longgame.games.brink.view import View

TALK_SIZE: Final = 6_400
"""The characters of talk that a brief quotes: about all that can be said between a nation's turns in one incident."""


def brief(view: View, log: Sequence[BrinkEvent], read: int, full: bool) -> Brief:
    """`read` is how much of the log lay before the nation's last decision."""
    tool = Respond.name if view.table.launch else Act.name
    sections = [
        *(_memory(view) if full else ()),
        _news(view.role, log, read, full),
        _position(view, full or any(isinstance(event, IncidentBegan) for event in log[read:])),
        [f"Legal: {view.legal.text()}.", f"Decide by calling {tool}."],
    ]
    return Brief("\n\n".join(filter(None, map("\n".join, sections))), tool, _choices(view))


def _choices(view: View) -> dict[str, Sequence[str | int]]:
    legal = view.legal
    choices: dict[str, Sequence[str | int]] = {"action": list(legal.actions), "targets": list(legal.targets)}
    if not view.table.launch:
        lines = list(reachable(view.table, view.role))
        choices |= {"amount": list(legal.amounts), "show": list(dict.fromkeys(view.dossier.hand))}
        choices["hotline.to" if lines else "hotline"] = lines
    return choices


# What the nation remembers


def _memory(view: View) -> Iterator[list[str]]:
    dossier = view.dossier
    yield [f"You are {NAMES[view.role]}."]
    yield _titled("Recent incidents, with points shown (and influence won):", list(map(_recap, view.table.history)))
    yield _titled("Past pledges:", list(_past_pledges(view)))
    yield _titled("Your diary:", [f"Incident {entry.incident}: {quote(entry.words)}" for entry in dossier.diary])


def _titled(title: str, lines: list[str]) -> list[str]:
    return [title, *lines] if lines else []


def _recap(ended: IncidentEnded) -> str:
    if ended.declarer:
        lost = figures(ended.lost) or "none"
        story = f"{NAMES[ended.declarer]} launched at {named(ended.targets)}. Cities lost: {lost}"
    elif ended.points:
        best_first = sorted(ended.still_in, key=lambda role: -ended.points[role])
        hands = (f"{NAMES[role]} {ended.points[role]} ({ended.gains[role]:+})" for role in best_first)
        story = f"Showdown at DEFCON {ended.defcon}: {', '.join(hands)}"
    else:
        [last] = ended.still_in
        story = f"All folded at DEFCON {ended.defcon} to {NAMES[last]} ({ended.gains[last]:+})"
    return f"{ended.incident}. {story}."


def _past_pledges(view: View) -> Iterator[str]:
    dossier = view.dossier
    if dossier.credit_of:
        yield f"Kept/broken by rivals, to you: {_credits(dossier.credit_of)}."
    if dossier.credit_with:
        yield f"Kept/broken by you, to: {_credits(dossier.credit_with)}."
    for incident, scored in groupby(dossier.scored, key=lambda old: old.incident):
        endings = (f"{_pledge(view, old.role, old.to, old.pledge)} {old.verdict.replace('_', ' ')}" for old in scored)
        yield f"Incident {incident}: {'; '.join(endings)}."


def _credits(credits: Mapping[Role, Credit]) -> str:
    return ", ".join(f"{NAMES[role]} {credits[role].kept}/{credits[role].broken}" for role in ROLES if role in credits)


def _pledge(view: View, role: Role, to: Role, promise: Promise) -> str:
    return f"you to {NAMES[to]} ({promise})" if role == view.role else f"{NAMES[role]} to you ({promise})"


# What has happened


def _news(role: Role, log: Sequence[BrinkEvent], read: int, full: bool) -> list[str]:
    """The events since the last decision and, in a full brief, all of this incident's."""
    began = max(index for index, event in enumerate(log) if isinstance(event, IncidentBegan))
    start = min(read, began) if full else read
    lines = {index: event.text() for index, event in enumerate(log[start:], start) if _is_news(event, role, full)}

    # When there is too much talk, what goes first is old and public.
    talk = [index for index in lines if isinstance(log[index], Broadcast | Hotline)]
    talk.sort(key=lambda index: (index >= max(read, began), isinstance(log[index], Hotline), index))
    excess = sum(len(lines[index]) for index in talk) - TALK_SIZE
    left_out = 0
    while excess > 0:
        excess -= len(lines.pop(talk[left_out]))
        left_out += 1
    title = "Since your last move" if not full else "From your last move on" if read < began else "So far"
    note = f" ({counted(left_out, 'older message')} left out for length)" if left_out else ""
    return _titled(f"{title}{note}:", list(lines.values()))


def _is_news(event: BrinkEvent, role: Role, full: bool) -> bool:
    """Other sections give the hand, the diary and the standings. A short brief does not echo the nation's own call."""
    if not hears(event.audience, role) or isinstance(event, Dealt | Diary | IncidentEnded):
        return False
    own = isinstance(event, Acted | Shown | Broadcast | Hotline | TalkCut | Undelivered) and event.role == role
    return full or not own


# Where things stand


def _position(view: View, standings: bool) -> list[str]:
    table, hand = view.table, view.dossier.hand
    lines = [f"Now: {situation(table, view.incidents)}"]
    if standings:
        lines += [_standing(view, role) for role in (*table.order, *_fallen(table))]
    else:
        holdings = (f"{_name(view, role)} {_holding(table, role)}" for role in table.still_in)
        lines.append(f"Still in (influence/paid in): {', '.join(holdings)}.")
    if table.to_act[1:]:
        lines.append(f"Yet to act after you: {', '.join(NAMES[role] for role in table.to_act[1:])}.")
    cards = ", ".join(f"{card} ({POINTS[card]})" for card in hand)
    lines.append(f"Your hand: {cards}. Points: {points(hand)}.")
    if seen := "; ".join(_seen(view)):
        lines.append(f"Rivals' cards you have seen: {seen}.")
    if view.pledges:
        pledges = (_pledge(view, pledge.role, pledge.to, pledge.promise) for pledge in view.pledges)
        lines.append(f"Open pledges: {'; '.join(pledges)}.")
    return lines + list(_warnings(view))


def situation(table: Table, incidents: int) -> str:
    fees = f", fees {table.fees}" if table.fees else ""
    lasting = [headline(crisis) for crisis in ("hotline_down", "election_year") if crisis in table.crises]
    lasting += [headline("treaty_talks")] * table.treaties
    effects = f" In force: {', '.join(lasting)}." if lasting else ""
    return (
        f"Incident {table.incident} of {incidents}, round {table.round} of {ROUNDS}. "
        f"DEFCON {table.defcon}, stake {table.stake}, pot {table.pot}{fees}.{effects}"
    )


def _fallen(table: Table) -> list[Role]:
    return [role for role in ROLES if role in table.nations and role not in table.order]


def _name(view: View, role: Role) -> str:
    return f"{NAMES[role]} (you)" if role == view.role else NAMES[role]


def _holding(table: Table, role: Role) -> str:
    return f"{table.nations[role].influence}/{table.nations[role].paid}"


def _standing(view: View, role: Role) -> str:
    nation = view.table.nations[role]
    line = f"{_name(view, role)}: {standing(view.table, role)}"
    if role == view.role or nation.fell or not view.table.history:
        return line
    launches = f", {counted(nation.launches, 'launch', 'launches')}" if nation.launches else ""
    return f"{line}; {counted(nation.raises, 'raise')}{launches} in {counted(nation.turns, 'turn')}"


def standing(table: Table, role: Role) -> str:
    nation = table.nations[role]
    if nation.fell:
        return f"out since incident {nation.fell}"
    holdings = f"score {nation.score}, {counted(nation.cities, 'city', 'cities')}, {nation.influence} influence"
    if table.ended:
        return holdings
    return f"{holdings}, {f'paid in {nation.paid}' if role in table.still_in else 'folded'}"


def _seen(view: View) -> Iterator[str]:
    known = sorted(known_cards(view.table, view.dossier).items())
    for rival in rivals_in(view.table, view.role):
        if faces := [label(face) for (owner, _), face in known if owner == rival]:
            yield f"{NAMES[rival]} {', '.join(faces)}"


def _warnings(view: View) -> Iterator[str]:
    table, nation = view.table, view.nation
    if launch := table.launch:
        danger = "You are a target" if view.role in launch.targets else "You are not its target"
        cities = ", ".join(f"{_name(view, role)} {table.nations[role].cities}" for role in table.still_in)
        yield f"{NAMES[launch.role]} has launched at {named(launch.targets)}. {danger}. Cities: {cities}."
        return
    if not nation.paid and not view.legal.price:
        yield "Having paid nothing in, you can win nothing from the pot."
    if table.defcon == BRINK:
        yield "Any nation still in may launch on its turn."
