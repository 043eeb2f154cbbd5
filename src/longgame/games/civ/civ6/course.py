"""The course of a match between the seat's decisions: new turns, loads, breakdowns and the end."""

from collections import Counter
from collections.abc import Callable

from msgspec import Struct, to_builtins

from longgame.core.errors import Paused
from longgame.core.events import NOBODY, Event
from longgame.core.game import Data, Standing
from longgame.games.civ import chronicle
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.civ6 import machine, news
from longgame.games.civ.civ6.events import Began, BrokeDown, Charted, Errands
from longgame.games.civ.civ6.instructions import SAY
from longgame.games.civ.civ6.journal import Journal
from longgame.games.civ.civ6.keeper import Keeper
from longgame.games.civ.civ6.orders import Civ6Realm
from longgame.games.civ.civ6.scribe import Scribe
from longgame.games.civ.civ6.settings import Civ6Settings
from longgame.games.civ.civ6.wire import Lost, Wiped
from longgame.games.civ.rules.shown import showing
from longgame.games.civ.tools import briefs
from longgame.games.civ.tools.alerts import alerts

MOST_BREAKDOWNS = 3
MOST_REFUSALS = 5
"""In one turn. Past either the match pauses, as the same would only happen again, at a price."""

_SCOREBOARD_EVERY = 10


class _Outcome(Struct):
    victory: str
    winners: list[int]


class Course:
    """Each public method returns once the seat must decide or `ending` is set, and raises `Lost` if the game is."""

    realm: Civ6Realm
    scribe: Scribe

    def __init__(self, settings: Civ6Settings, keeper: Keeper, journal: Journal, emit: Callable[[Event], None]) -> None:
        self._settings, self._keeper, self._journal, self._emit = settings, keeper, journal, emit
        self._role = settings.role
        self.frame: Data = {}
        self.ending: str | None = None
        self.standings: list[Standing] = []
        """Every civilization's, once the game has ended."""
        self.headline = ""
        """Why the seat must decide, if it is not simply a new turn."""
        self._ended: news.Moment | None = None
        self._breakdowns: Counter[int] = Counter()
        self._refusals: Counter[int] = Counter()

    def start(self) -> None:
        """With the game that is loaded."""
        self._sit_down()
        played = self.realm.civ.removeprefix("CIVILIZATION_").lower()
        if self._settings.civ and played != self._role:
            raise Paused(f"That game is played as {played}, and not as {self._role}.")
        if self.realm.turn > self.realm.turns:
            raise Paused(f"That game is in turn {self.realm.turn}, so turns cannot be {self.realm.turns}.")
        if not self._keeper.bridge.status().our_turn or self._keeper.bridge.pulse().over:
            raise Paused("That game is over, or it is not your turn in it.")
        self._begin_turn([])

    def rejoin(self) -> None:
        """Go on in the game as it stands, if it is where the record left it."""
        keeper, journal = self._keeper, self._journal
        if not (keeper.is_running() and keeper.has_game() and keeper.last_mark() == journal.mark):
            raise Wiped("It was not as the match had left it.")
        keeper.bridge.install()
        if keeper.bridge.pulse().turn not in (journal.turn, journal.turn + 1):
            raise Wiped("It had been played on since the match paused.")
        self._sit_down()
        self.realm.turn, self.realm.tidings = journal.turn, journal.latest.news if journal.latest else []
        self._recall()
        self._await(journal.turn - 1, look_now=True)

    def next_turn(self) -> None:
        self._await(self._journal.turn, look_now=not self.realm.end_is_confirmed)

    def recover(self, lost: Lost) -> None:
        keeper, journal = self._keeper, self._journal
        self._breakdowns[journal.turn] += 1
        self._emit(BrokeDown((self._role,), journal.turn, str(lost)))
        if self._breakdowns[journal.turn] > MOST_BREAKDOWNS:
            raise Paused(f"The game was lost again and again in turn {journal.turn}. {lost}")
        if not journal.saves:
            raise Paused(f"{lost} The game has confirmed no save to go back to.")
        keeper.notice(f"{lost} Loading {journal.save_names()[0]}.")
        self.go_back(journal.save_names()[0], restart=not isinstance(lost, Wiped))

    def go_back(self, save: str, restart: bool) -> None:
        keeper, journal = self._keeper, self._journal
        [began] = (each for each in journal.saves if each.save == save)
        if restart and keeper.is_running():
            keeper.stop()
        keeper.load(save)
        self._sit_down()
        if self.realm.turn != began.turn:
            raise Paused(f"The game that was loaded is in turn {self.realm.turn}, so it is not {save}.")
        self._emit(chronicle.Loaded((self._role,), journal.turn, self._role, began.turn))
        self._recall()
        self._begin_turn(began.news, save)
        self.headline = SAY["loaded"]

    def concede(self) -> None:
        self.ending, self.standings = "conceded", self.scribe.standings(conceded=True)

    def chronicle_orders(self) -> None:
        log, self.realm.log = self.realm.log, []
        for deed in self.scribe.deeds(self._journal.turn, ((self.realm.player, notice) for notice in log)):
            self._emit(deed)
        self._note_errands()
        self._note_sights()

    def _recall(self) -> None:
        self.realm.errands = dict(self._journal.errands)
        self.realm.recall(self._journal.seen.copy())
        self.realm.look_around()

    def _note_sights(self) -> None:
        now, noted = self.realm.seen, self._journal.seen
        if now != noted:
            land = [(place, *sight) for place, sight in now.land.items() if sight != noted.land.get(place)]
            cities = [city for place, city in now.cities.items() if city != noted.cities.get(place)]
            self._emit(Charted(NOBODY, land, cities, sorted(noted.cities.keys() - now.cities.keys())))

    def _note_errands(self) -> None:
        if (errands := self.realm.errands) != self._journal.errands:
            self._emit(Errands(NOBODY, [(type(order).__name__, to_builtins(order)) for order in errands.values()]))

    def _sit_down(self) -> None:
        realm = Civ6Realm(self._keeper.bridge, self._settings.turns)
        if objections := realm.setup.objections():
            raise Paused(objections)
        self.realm, self.scribe, self._ended = realm, Scribe(realm, self._role), None
        realm.on_ending = self._note_the_end

    def _note_the_end(self) -> None:
        self._ended = news.Moment.now(self.realm)
        self.realm.look_around()

    def _await(self, after: int, look_now: bool) -> None:
        realm, journal = self.realm, self._journal
        outcome = self._keeper.await_turn(after, realm.is_asked, look_now)
        realm.forget()
        turn = self._keeper.bridge.pulse().turn
        realm.was_refused, realm.is_paused = outcome == "refused", outcome == "asked"
        self.headline = SAY.get(outcome, "")
        if outcome in ("asked", "refused"):
            self._refusals[journal.turn] += realm.was_refused
            if self._refusals[journal.turn] > MOST_REFUSALS:
                raise Paused(f"The game will not end turn {journal.turn}. See what it shows, and deal with that.")
        elif outcome == "over" or turn > realm.turns:
            self._tell_what_happened()
            self._finish(outcome == "over")
        elif turn > journal.turn:
            tidings = self._tell_what_happened()
            realm.turn = turn
            with showing(realm.rules):
                tidings += realm.run_errands()
            self._begin_turn(tidings)

    def _tell_what_happened(self) -> list[Notice]:
        """Nothing is known of a turn that was ended before the match was resumed."""
        now, tidings = news.Moment.now(self.realm), list[Notice]()
        if self._ended:
            tidings, told = news.between(self.scribe.census, self._ended, now, self.realm.player)
            for deed in self.scribe.deeds(self._journal.turn, told):
                self._emit(deed)
        self.scribe.census, self._ended = now.census, None
        return tidings

    def _begin_turn(self, tidings: list[Notice], save: str | None = None) -> None:
        """The match moves to the turn only in the last lines, once nothing more can fail."""
        realm, journal, role, turn = self.realm, self._journal, self._role, self.realm.turn
        realm.tidings = tidings
        self._keeper.bridge.close_popups()
        if save is None and self._keeper.save(journal.name_for(turn)):
            save = journal.name_for(turn)
        realm.look_around()
        with showing(realm.rules):
            warnings = tuple(alert.name for alert in alerts(realm))
        if turn != journal.turn:
            self.frame = self.scribe.frame(turn)
        kept, standings = journal.save_names(), self.scribe.standings()
        self._note_errands()
        self._note_sights()
        self._emit(Began(NOBODY, turn, journal.mark, save, tidings, next(s for s in standings if s.role == role)))
        for name in set(kept) - set(journal.save_names()):
            machine.drop_save(name)
        self.chronicle_orders()
        if turn % _SCOREBOARD_EVERY == 0:
            self._emit(chronicle.scoreboard(turn, standings))
        if parts := briefs.pushed(turn, self._settings.sensorium):
            self._emit(chronicle.Shown(NOBODY, turn, role, parts, warnings))

    def _finish(self, is_decided: bool) -> None:
        realm, scribe, turn = self.realm, self.scribe, self._journal.turn
        outcome = realm.ask("outcome", _Outcome) if is_decided else _Outcome("score", [])
        self.frame = scribe.frame(turn)
        self.standings = scribe.standings(outcome.winners)
        if is_decided and not outcome.winners:
            self.ending = "eliminated"
            self._emit(chronicle.Deed((self._role,), turn, "eliminated", self._role))
            return
        best = [standing.role for standing in self.standings if standing.rank == 1]
        winner = self._role if realm.player in outcome.winners else best[0] if len(best) == 1 else None
        self.ending = outcome.victory
        self._emit(chronicle.GameOver((self._role,), turn, outcome.victory, winner))
