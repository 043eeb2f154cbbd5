"""Draws anew everything that is hidden from one nation, so that a leak shows as a difference."""

from random import Random
from typing import get_args

from longgame.core.events import hears
from longgame.games.brink.cards import ARSENAL_DECK, CRISIS_DECK, Card, draw, points, shuffle
from longgame.games.brink.events import Dealt, Spied
from longgame.games.brink.legal import rivals_in
from longgame.games.brink.nations import Role
from longgame.games.brink.numbers import HAND, ROUNDS
from longgame.games.brink.state import Credit, Dossier, Sighting, State, Volley, known_cards
from longgame.games.brink.talk import talk
from longgame.games.brink.tools import Act, Message, Promise


def disguise(state: State, role: Role, random: Random) -> None:
    """Change the state in place into another that the role could not tell from it."""
    _redeal(state, role, random)
    _forget_unheard(state, role)
    for rival in state.table.order:
        if rival != role:
            _invent_secrets(state, rival, role, random)


def _redeal(state: State, role: Role, random: Random) -> None:
    table, dossier = state.table, state.dossiers[role]
    known = known_cards(table, dossier) | {(role, place): card for place, card in enumerate(dossier.hand)}
    cards = {spot: face for spot, face in known.items() if face != "unverified_silo"}
    pool = list(ARSENAL_DECK)
    for card in cards.values():
        pool.remove(card)
    random.shuffle(pool)
    for spot in sorted(known.keys() - cards.keys()):
        lookalike: Card = next(card for card in pool if card in ("missile_silo", "dud"))
        pool.remove(lookalike)
        cards[spot] = lookalike

    deck = state.deck = shuffle(random)
    for owner in deck.places:
        deck.places[owner] = [cards.get((owner, place)) or pool.pop() for place in range(HAND)]
    for owner, held in state.dossiers.items():
        held.hand = deck.places[owner][: len(held.hand)]

    unturned = list(CRISIS_DECK)
    for crisis in table.crises:
        unturned.remove(crisis)
    deck.crises = table.crises + draw(unturned, ROUNDS - len(table.crises), random)


def _forget_unheard(state: State, role: Role) -> None:
    heard = [hears(event.audience, role) for event in state.log]
    state.log = [event for event, kept in zip(state.log, heard, strict=True) if kept]
    state.read = {reader: sum(heard[:read]) for reader, read in state.read.items()}
    state.pledges = [pledge for pledge in state.pledges if role in (pledge.role, pledge.to)]
    for rival, old in state.dossiers.items():
        if rival != role:
            state.dossiers[rival] = Dossier(
                hand=old.hand,
                spied=[],
                response=old.response,
                diary=[],
                scored=[scored for scored in old.scored if hears(scored.audience, role)],
                credit_of={other: credit for other, credit in old.credit_of.items() if other == role},
                credit_with={other: credit for other, credit in old.credit_with.items() if other == role},
            )


def _invent_secrets(state: State, rival: Role, role: Role, random: Random) -> None:
    table, dossier = state.table, state.dossiers[rival]
    state.log.append(Dealt((rival,), rival, dossier.hand.copy(), points(dossier.hand)))
    targets = rivals_in(table, rival)
    if "spy_satellite" in dossier.hand and targets:
        owner = random.choice(targets)
        place, card = random.choice(list(enumerate(state.dossiers[owner].hand)))
        dossier.spied.append(Sighting(owner, place, card))
        state.log.append(Spied((rival,), rival, owner, place, card))
    if dossier.response:
        dossier.response = Volley(rival, tuple(random.sample(targets, random.randint(0, len(targets)))))

    others = [other for other in table.order if other not in (rival, role) and random.random() < 0.5]
    promises: tuple[Promise, ...] = get_args(Promise)
    messages = [Message(other, f"Secret {random.random()}", random.choice(promises)) for other in others]
    talk(state, rival, Act("check", hotline=messages, diary=f"Secret {random.random()}"))
    for other in others:
        credit = Credit(random.randrange(5), random.randrange(5))
        dossier.credit_with[other] = state.dossiers[other].credit_of[rival] = credit
