"""One seat's side of the game: its tools, its diary and its guard, over whatever back end gives the `Realm`."""

from collections.abc import Callable, Iterable
from typing import Annotated, ClassVar, NamedTuple

from msgspec import Meta

from longgame.core.errors import Illegal
from longgame.core.game import Reply
from longgame.core.text import slug
from longgame.core.tools import Tool
from longgame.games.civ.api import commands
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.rules.shown import RULES
from longgame.games.civ.tools import (
    cities,
    city_states,
    congress,
    diplomacy,
    governors,
    great_people,
    land,
    learning,
    religion,
    saves,
    spies,
    standing,
    trade,
    units,
    victory,
)
from longgame.games.civ.tools.base import Action, CivTool, Query
from longgame.games.civ.tools.diary import FIELDS, LONGEST_FIELD, NOTHING, Diary, GetDiary, Letter, correspondence
from longgame.games.civ.tools.guard import Guard
from longgame.games.civ.tools.lookup import GetRules
from longgame.games.civ.tools.news import tell
from longgame.games.civ.tools.reading import with_full_ids
from longgame.games.civ.tools.words import lines, section


class EndTurn(CivTool):
    """Write your diary and end the turn. All five fields are needed. If something blocks the turn the entry is kept:
    deal with it, and call again with no fields."""

    closing: ClassVar[bool] = True

    tactical: Annotated[str, Meta(description="What happened this turn.")] = ""
    strategic: Annotated[str, Meta(description="How you stand against your rivals.")] = ""
    tooling: Annotated[str, Meta(description="Problems with the tools, or none.")] = ""
    planning: Annotated[str, Meta(description="Concrete steps for the next 5 to 10 turns.")] = ""
    hypothesis: Annotated[str, Meta(description="What you predict.")] = ""
    force: Annotated[bool, Meta(description="Leave blockers undecided.")] = False

    @classmethod
    def unwritten(cls, force: bool = False) -> "EndTurn":
        return cls(NOTHING, NOTHING, NOTHING, NOTHING, NOTHING, force)


class Concede(CivTool):
    """Leave the game for good, as a loss."""

    confirm: Annotated[str, Meta(description="The name of your civilization.")]


def _tools_of(*modules: object) -> list[type[Tool]]:
    """In the order in which they are written."""
    members = (member for module in modules for member in vars(module).values())
    tools = (member for member in members if isinstance(member, type) and issubclass(member, CivTool))
    return [tool for tool in dict.fromkeys(tools) if tool not in (CivTool, Query, Action)]


TOOLS: tuple[type[Tool], ...] = (
    *_tools_of(standing, victory, land, units, spies, cities, learning, governors, diplomacy, trade),
    *_tools_of(city_states, congress, religion, great_people, saves),
    GetRules,
    GetDiary,
    Concede,
    EndTurn,
)

CORE: tuple[type[Tool], ...] = (
    *(standing.GetGameOverview, standing.GetNotifications, victory.GetVictoryProgress),
    *(land.GetMapArea, land.GetSettleAdvisor, units.GetUnits, units.UnitAction),
    *(cities.GetCities, cities.GetCityProduction, cities.SetCityProduction, cities.PurchaseItem, cities.CityAction),
    *(learning.GetTechCivics, learning.SetResearch, learning.GetPolicies, learning.SetPolicies),
    *(learning.ChangeGovernment, diplomacy.GetDiplomacy, diplomacy.RespondToDiplomacy),
    *(diplomacy.SendDiplomaticAction, diplomacy.ProposePeace, trade.RespondToTrade, congress.QueueWcVotes),
    *(GetRules, GetDiary, EndTurn),
)
"""For small models. With a steward for the rest, these can clear whatever blocks a turn, and fight every race."""

SAVING: tuple[type[Tool], ...] = (saves.ListSaves, saves.LoadSave)
"""Added to the core set where loading is on."""

Steward = Callable[[Realm], Iterable[commands.Command]]


class Desk(NamedTuple):
    realm: Realm
    diary: Diary
    guard: Guard
    saved: saves.Saves = None
    load: Callable[[str], object] | None = None
    steward: Steward | None = None
    """What it gives is carried out as the turn is ended."""

    def call(self, call: Tool) -> Reply:
        """Raises `Illegal`, worded as CivBench's scripts expect, with nothing changed."""
        if isinstance(call, EndTurn):
            return self._end_turn(call)
        try:
            warning = self.guard.check(call)
            reply = self._answer(with_full_ids(self.realm, call))
        except Illegal as refusal:
            raise Illegal(f"Error: {refusal}") from None
        self.guard.count(call)
        return Reply(lines(reply.text, warning), reply.closes, reply.illegal) if warning else reply

    def _answer(self, call: Tool) -> Reply:
        realm = self.realm
        match call:
            case diplomacy.SendMessage():
                text = call.carry_out(realm)
                self.diary.keep(Letter(realm.turn, call.other_player_id, True, call.text))
                return Reply(text)
            case Action():
                return Reply(call.carry_out(realm))
            case diplomacy.GetPendingDiplomacy():
                return Reply(lines(call.answer(realm), correspondence(realm, self.diary.letters)))
            case standing.GetNotifications():
                return Reply(call.answer(realm, stewarded=self.steward is not None))
            case Query():
                return Reply(call.answer(realm))
            case units.OrderUnits():
                return call.carry_out(realm)
            case GetDiary():
                return Reply(call.read(self.diary))
            case saves.ListSaves():
                return Reply(call.read(self.saved))
            case saves.LoadSave() | saves.LoadGameSave():
                name = call.chosen(self.saved)
                assert self.load is not None
                self.load(name)
                return Reply(f"LOADED|{name}|the game and your diary are as that turn began", closes=True)
            case Concede():
                return _concede(realm, call)
        raise Illegal(f"This game has no tool {call.name}.")

    def _end_turn(self, call: EndTurn) -> Reply:
        realm, turn = self.realm, self.realm.turn
        notes = {name: getattr(call, name).strip() for name in FIELDS}
        missing = [name for name, note in notes.items() if not note]
        if missing and not self.diary.page_of(turn):
            blockers = list(standing.describe_blockers(realm, standing.own_blockers(realm, self.steward is not None)))
            refusal = f"Empty reflections: {', '.join(missing)}. Write something in each of the five fields."
            raise Illegal(lines(refusal, blockers and "These also block the turn:", *blockers))
        self.diary.write(realm, notes)
        too_long = [name for name, note in notes.items() if len(note) > LONGEST_FIELD]
        cut = too_long and f"Cut to {LONGEST_FIELD} characters: {', '.join(too_long)}."
        deeds = [row for deed in self.steward(realm) for row in tell(realm, realm.do(deed))] if self.steward else []
        served = section("Your steward:", deeds)
        if not call.force and (waiting := realm.blockers()):
            kept = "Your diary entry is kept, so then call end_turn with no fields." * bool(self.diary.page_of(turn))
            text = lines(
                "Cannot end turn. Resolve these:", *standing.describe_blockers(realm, waiting), kept, cut, served
            )
            return Reply(text, illegal=True)
        now = realm.overview()
        realm.do(commands.EndTurn(call.force))
        passage = f"Turn {turn} -> {turn + 1}" if turn < now.turns else f"Turn {turn} was the last"
        return Reply(lines(f"{passage} | Score: {now.score}", cut, served), closes=True)


def _concede(realm: Realm, call: Concede) -> Reply:
    role = RULES.civilizations[realm.civ].role
    if slug(call.confirm) != role:
        raise Illegal("To give up the game, confirm must be the name of your civilization. You have not conceded.")
    realm.do(commands.Concede())
    return Reply("GAME OVER — DEFEAT. You conceded.", closes=True)
