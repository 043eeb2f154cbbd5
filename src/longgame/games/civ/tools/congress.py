"""The tools for the World Congress."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from longgame.core.errors import Illegal, Unreadable
from longgame.core.schema import read_struct
from longgame.core.text import counted
from longgame.games.civ.api import commands
from longgame.games.civ.api.affairs import Congress, Verdict
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.rules.shown import RULES
from longgame.games.civ.rules.voting import price_of, votes_for
from longgame.games.civ.tools.base import Action, Query
from longgame.games.civ.tools.effects import describe_option
from longgame.games.civ.tools.reading import look_up
from longgame.games.civ.tools.words import Peoples, joined, lines, listed, name_of, section, signed

_LONGEST_BALLOT = 2000


def hash_of(resolution: str) -> int:
    return list(RULES.resolutions).index(resolution) + 1


class GetWorldCongress(Query):
    """The next session, its resolutions, favor, and everyone's diplomatic victory points."""

    def answer(self, realm: Realm) -> str:
        congress, peoples, numbers = realm.congress(), Peoples(realm), RULES.numbers.congress
        rate = sum(amount for _, amount in congress.favor_sources)
        sources = ", ".join(f"{why} {amount:+}" for why, amount in congress.favor_sources)
        field = sorted(realm.prospects(), key=lambda civ: -civ.diplomatic_points)
        standings = (f"{peoples.name(c.player)} {c.diplomatic_points} ({c.favor} favor)" for c in field)
        return lines(
            joined(f"Favor: {congress.favor} ({signed(rate)}/turn)", sources),
            listed(f"Victory points, of {numbers.points}", standings),
            describe_session(realm, congress),
            section(
                "The last session passed these. Their effects last until the next session:",
                (_verdict(v, peoples) for v in congress.in_force),
            ),
        )


def describe_session(realm: Realm, congress: Congress) -> str:
    if congress.next_session is None:
        return f"The World Congress is called when the world enters {RULES.numbers.congress.era}."
    peoples, most = Peoples(realm), votes_for(congress.favor)
    when = "this turn" if congress.next_session == realm.turn else f"at the end of turn {congress.next_session}"
    prices = ", ".join(f"{votes} cost {price_of(votes)}" for votes in sorted({2, 3, 5, max(most, 2)}))
    players = [f"{civ.player} {peoples.name(civ.player)}" for civ in realm.prospects()]
    aimed = any(not RULES.resolutions[name].choices for name in congress.agenda)
    queued = (
        _choice(vote.resolution, vote.option, vote.target, peoples, counted(vote.votes, "vote"))
        for vote in congress.ballot or ()
    )
    return lines(
        f"World Congress fires {when}. Vote with queue_wc_votes; [] abstains. On each resolution 1 vote is free, "
        f"{prices} favor. You have {congress.favor}. The option with more votes wins, and then the target with most "
        "among them. A vote for both earns a victory point.",
        *map(_resolution, congress.agenda),
        aimed and listed("  Players as targets", players),
        congress.ballot is not None and (listed("Queued", queued, "; ") or "You abstain."),
    )


def _resolution(name: str) -> str:
    resolution = RULES.resolutions[name]
    choices = (f"{index} {name_of(choice)}" for index, choice in enumerate(resolution.choices))
    return joined(
        f"  {resolution.name} [hash:{hash_of(name)}]",
        *(f"option {option}: {describe_option(resolution, option)}" for option in (1, 2)),
        listed("targets", choices) or "target: a player",
    )


def _choice(name: str, option: int, target: int, peoples: Peoples, votes: str) -> str:
    choices = RULES.resolutions[name].choices
    return (
        f"{name_of(name)}, option {option} on {name_of(choices[target]) if choices else peoples.name(target)} ({votes})"
    )


def _verdict(verdict: Verdict, peoples: Peoples) -> str:
    resolution = RULES.resolutions[verdict.resolution]
    votes = f"won {max(verdict.votes)} to {min(verdict.votes)}" if verdict.votes else "passed"
    votes += f", with {counted(verdict.backing, 'vote')} for that target" * bool(verdict.backing)
    choice = _choice(verdict.resolution, verdict.option, verdict.target, peoples, votes)
    return f"{choice}: {describe_option(resolution, verdict.option, verdict.target if resolution.choices else None)}"


class _Vote(Struct, forbid_unknown_fields=True):
    hash: int | str
    option: int
    target: int
    votes: int = 1


class _Ballot(Struct):
    votes: list[_Vote]


_EXAMPLE = '[{"hash":2,"option":1,"target":0,"votes":3}]'


class QueueWcVotes(Action):
    """Store your secret votes for the next session, in place of any before."""

    votes: Annotated[str, Meta(max_length=_LONGEST_BALLOT, description=f"JSON, such as {_EXAMPLE}")]

    def command(self, realm: Realm) -> commands.Command:
        try:
            ballot = read_struct(_Ballot, {"votes": msgspec.json.decode(self.votes)})
        except (msgspec.DecodeError, Unreadable, RecursionError) as error:
            raise Illegal(f"Cannot read the votes. {error}. Write them like this: {_EXAMPLE}") from None
        return commands.QueueVotes(
            tuple(commands.Vote(_read_hash(realm, v.hash), v.option, v.target, v.votes) for v in ballot.votes)
        )

    def carry_out(self, realm: Realm) -> str:
        told, favor = super().carry_out(realm), realm.congress().favor
        is_short = sum(price_of(vote.votes) for vote in realm.congress().ballot or ()) > favor
        return joined(
            told, is_short and f"you have {favor} now: they are paid in order, and cut to what is left", by="|"
        )


def _read_hash(realm: Realm, written: int | str) -> str:
    by_number = next((name for name in RULES.resolutions if str(hash_of(name)) == str(written)), None)
    if name := by_number or look_up(str(written), RULES.resolutions):
        return name
    agenda = (f"{hash_of(name)} ({name_of(name)})" for name in realm.congress().agenda)
    raise Illegal(joined("No resolution has that hash.", listed("On the agenda", agenda), by=" "))
