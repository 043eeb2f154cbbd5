"""Orders that take a session with a leader: open it, hear the answer, see what changed, and leave."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from longgame.games.civ.api import commands
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.api.views import Dialogue

if TYPE_CHECKING:
    from longgame.games.civ.civ6.orders import Civ6Realm


class _Talk(Struct):
    """`heard` counts what the leader has said. It `agrees` only to our terms, unchanged, and may seal them itself."""

    open: bool
    heard: int
    agrees: bool
    has_sealed: bool


def _talk(realm: "Civ6Realm", other: int) -> _Talk:
    return realm.ask("talk", _Talk, other)


def _dealings(realm: "Civ6Realm", other: int) -> Callable[[], bool]:
    """Whether anything between the two has changed since now."""

    def state() -> object:
        if minors := [minor for minor in realm.embassies().city_states if minor.player == other]:
            return minors
        # What may be done next is left out, as a refusal changes that too.
        ties = [replace(r, gestures=(), proposals=()) for r in realm.rivals() if r.standing.player == other]
        return ties, realm.deals(), realm.tradable(realm.player), realm.holdings()

    before = state()
    return lambda: state() != before


def negotiate(
    realm: "Civ6Realm", command: commands.MakeGesture | commands.Propose | commands.Answer
) -> list[Notice] | None:
    """None if the outcome did not show."""
    realm.check(command)
    match command:
        case commands.Answer():
            return _answer(realm, command)
        case commands.Propose() if command.kind != "friendship" and _is_leader(realm, command.other):
            return _bargain(realm, command)
    return _approach(realm, command)


def leave(realm: "Civ6Realm", other: int) -> None:
    realm.send({"other": other}, "leave")
    realm.confirm(lambda: not _talk(realm, other).open)
    realm.bridge.close_popups()
    realm.forget()


@contextmanager
def _audience(realm: "Civ6Realm", other: int) -> Iterator[None]:
    """The leader's screen holds the engine, so what a talk has changed may show only after it."""
    try:
        yield
    finally:
        leave(realm, other)


def _is_leader(realm: "Civ6Realm", other: int) -> bool:
    return realm.met()[other] in realm.rules.civilizations


def _reply(realm: "Civ6Realm", other: int) -> Callable[[], bool]:
    """Whether the leader has spoken since now."""
    heard = _talk(realm, other).heard
    return lambda: _talk(realm, other).heard > heard


def _answer(realm: "Civ6Realm", answer: commands.Answer) -> list[Notice] | None:
    other, changed, replied = answer.other, _dealings(realm, answer.other), _reply(realm, answer.other)
    [proposal] = (each for each in realm.proposals() if each.sender == other)
    with _audience(realm, other):
        realm.send(answer)
        realm.watch(lambda: replied() or changed() or not _talk(realm, other).open)
    if isinstance(proposal, Dialogue) and proposal.said:
        return [Notice("done", "answered")]
    if not answer.accept:
        return [Notice("you_declined", answer.kind, other=other)]
    accepted = Notice("you_accepted", answer.kind, other=other, detail=proposal.alliance or "")
    return [accepted] if realm.watch(changed) else None


def _approach(realm: "Civ6Realm", command: commands.MakeGesture | commands.Propose) -> list[Notice] | None:
    """A leader that speaks, and changes nothing, has said no."""
    other, gold = command.other, realm.purse().gold
    changed, replied = _dealings(realm, other), _reply(realm, other)
    what = command.gesture if isinstance(command, commands.MakeGesture) else command.kind
    with _audience(realm, other):
        realm.send(command)
        realm.watch(changed)
    if not changed():
        return [Notice("they_declined", what, other=other)] if replied() else None
    if isinstance(command, commands.Propose):
        return [Notice("they_accepted", what, other=other)]
    if what.endswith("_war"):
        return [Notice("war_declared", what, other=other)]
    return [Notice("gesture_made", what, gold - realm.purse().gold, other=other)]


def _bargain(realm: "Civ6Realm", deal: commands.Propose) -> list[Notice] | None:
    other, changed = deal.other, _dealings(realm, deal.other)
    with _audience(realm, other):
        # A greeting is awaited first, so that it is not taken for the answer.
        greeted = _reply(realm, other)
        realm.send(deal, "propose")
        if not (realm.watch(greeted) or _talk(realm, other).open):
            return None
        replied = _reply(realm, other)
        realm.send(deal, "send_deal")
        has_replied, talk = realm.watch(replied), _talk(realm, other)
        if not (talk.has_sealed or changed()):
            if not talk.agrees:
                return [Notice("they_declined", deal.kind, other=other)] if has_replied else None
            realm.send(deal, "seal_deal")
            realm.watch(changed)
    accepted = Notice("they_accepted", deal.kind, other=other, detail=deal.alliance or "")
    return [accepted] if realm.watch(changed) else None
