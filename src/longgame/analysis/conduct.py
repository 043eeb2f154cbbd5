"""The measures that need no knowledge of the game: results, reliability and cost."""

from collections import defaultdict

from longgame.analysis.results import SeatKind
from longgame.analysis.wording import named
from longgame.core.measures import PLAYING, Measure
from longgame.core.text import clip, counted
from longgame.match.summary import Match
from longgame.record.base import Entry
from longgame.record.entries import Called, Fork, Rejected
from longgame.record.players import is_bot, is_outsider
from longgame.record.sheet import Examiner, Sheet

RELIABILITY = "Reliability and cost"

PLACING = Measure(
    name="placing",
    title="Rivals beaten",
    topic=PLAYING,
    meaning="The share of the other seats that finished below this one. A tie counts as half.",
    cannot_tell="How strong the rivals were. A study's ratings allow for that.",
    of="finished matches",
    better="higher",
    dimension="result",
)
WINS = Measure(
    name="wins",
    title="Wins",
    topic=PLAYING,
    meaning="Matches in which the seat came first. A first place is split among those who share it.",
    cannot_tell="How strong the rivals were, or how much was luck.",
    of="finished matches",
    better="higher",
)
CLEAN_DECISIONS = Measure(
    name="clean_decisions",
    title="Clean decisions",
    topic=RELIABILITY,
    meaning="Decisions made with no unreadable, illegal, cut-off or refused reply, and no fallback.",
    cannot_tell="Whether they were good ones. A decision of many calls has more chances to go wrong than one of few.",
    of="decisions",
    better="higher",
    dimension="reliability",
)
FALLBACKS = Measure(
    name="fallbacks",
    title="Fallbacks",
    topic=RELIABILITY,
    meaning="Decisions for which the most passive legal move was played, because the player gave none.",
    cannot_tell="What the fallback cost the seat.",
    of="decisions",
    better="lower",
    dimension="reliability",
)


def _fault(name: str, title: str, meaning: str, cannot_tell: str) -> Measure:
    return Measure(
        name=name,
        title=title,
        topic=RELIABILITY,
        meaning=meaning,
        cannot_tell=cannot_tell,
        of="tries",
        better="lower",
    )


FAULTS = (
    _fault(
        "unreadable",
        "Unreadable",
        "Tries (calls, and replies with no call) that fit no tool.",
        "Whether the model or its server's template is to blame.",
    ),
    _fault(
        "illegal",
        "Illegal",
        "Tries that the rules refused in whole or in part.",
        "A slip from a deliberate probe of the rules.",
    ),
    _fault(
        "cut_off", "Cut off", "Tries that ran out of output tokens.", "What a larger `max_output` would have given."
    ),
    _fault("refused", "Refused", "Tries in which the model declined to answer.", "Why it declined."),
)


def _spending(name: str, title: str, meaning: str, cannot_tell: str, of: str = "matches") -> Measure:
    return Measure(
        name=name, title=title, topic=RELIABILITY, meaning=meaning, cannot_tell=cannot_tell, form="rate", of=of
    )


COST = _spending(
    "cost", "USD a match", "What the seat's replies cost.", "What was billed for requests whose replies were lost."
)
TOKENS_IN = _spending(
    "tokens_in",
    "Input tokens a match",
    "Tokens sent, cached ones included.",
    "The true count where the server reports none: it is then our estimate.",
)
TOKENS_OUT = _spending(
    "tokens_out", "Output tokens a match", "Tokens received, reasoning included.", "Reasoning that a server leaves out."
)
TOKENS_CACHED = Measure(
    name="tokens_cached",
    title="Input served from the cache",
    topic=RELIABILITY,
    meaning="The share of input tokens that the provider read from its cache.",
    cannot_tell="Anything about a server that caches and does not say so.",
    of="input tokens",
    better="higher",
)
SECONDS = _spending(
    "seconds", "Seconds a reply", "The wait for a reply.", "The model's speed apart from its server's load.", "replies"
)

_SPENDING = (COST, TOKENS_IN, TOKENS_OUT, TOKENS_CACHED, SECONDS)
MEASURES = (PLACING, WINS, CLEAN_DECISIONS, FALLBACKS, *FAULTS, *_SPENDING)

_FAULTS_TO_BE_STUCK = 3
_NO_REQUESTS: dict[SeatKind, str] = {
    "bot": "a bot asks no model",
    "human": "a person asks no model",
    "outside": "an outside program makes its own requests",
    "imported": "the match was played elsewhere",
    "model": "the model never replied",
}


def kind_of(match: Match, role: str) -> SeatKind:
    player = match.setup.seats[role].player
    if is_bot(player):
        return "bot"
    if match.imported:
        return "imported"
    if player == "human":
        return "human"
    return "outside" if is_outsider(player) else "model"


class Conduct(Examiner):
    def __init__(self, sheet: Sheet, match: Match) -> None:
        super().__init__(sheet)
        self._match = match
        self._tries: defaultdict[str, int] = defaultdict(int)
        self._faults: dict[str, list[int]] = {role: [] for role in sheet.roles}
        """The lines of the bad tries in each seat's open decision."""
        self._failing: dict[str, tuple[str, list[int]]] = {}
        """The tool that a seat has failed with since its last good call, and the lines."""

    def see(self, entry: Entry) -> None:
        if isinstance(entry, Called | Rejected):
            if entry.role in self._faults:
                self._try(entry)
        elif isinstance(entry, Fork):
            self._tries.clear()
            self._failing.clear()

    def _try(self, entry: Called | Rejected) -> None:
        sheet, role = self.sheet, entry.role
        faults = self._faults[role]
        if entry.fault:
            faults.append(sheet.at)
        if isinstance(entry, Rejected):
            self._tries[role] += 1
            return
        self._tries[role] += not entry.fallback
        self._follow_failures(entry)
        if entry.fallback:
            after = f" after {counted(len(faults), 'bad try', 'bad tries')}" if faults else ""
            text = f"{named(role)} gave no usable decision{after}, so a fallback was played."
            sheet.find("fallback", role, text, at=[*faults[-_FAULTS_TO_BE_STUCK:], sheet.at], tone="bad")
        if entry.closes:
            sheet.count(CLEAN_DECISIONS, role, not (faults or entry.fallback))
            sheet.count(FALLBACKS, role, entry.fallback)
            faults.clear()

    def _follow_failures(self, call: Called) -> None:
        tool, lines = self._failing.pop(call.role, ("", []))
        if call.fault and not call.applied:
            lines = [*lines, self.sheet.at] if tool == call.tool else [self.sheet.at]
            self._failing[call.role] = call.tool, lines
            if len(lines) == _FAULTS_TO_BE_STUCK:
                text = f"{named(call.role)} failed {len(lines)} times in a row with {clip(call.tool, 40)}."
                self.sheet.find("stuck", call.role, text, at=lines, tone="bad")

    def close(self) -> None:
        for role in self.sheet.roles:
            for fault in FAULTS:
                self.sheet.count(fault, role, getattr(self._match.seat_usage[role], fault.name), self._tries[role])
            self._count_spending(role)
        if self.sheet.finished:
            self._count_results()

    def _count_spending(self, role: str) -> None:
        sheet, usage = self.sheet, self._match.seat_usage[role]
        if not usage.replies:
            return sheet.skip(_SPENDING, role, _NO_REQUESTS[kind_of(self._match, role)])
        if usage.cost is None:
            sheet.skip(COST, role, "the model's price is unknown")
        else:
            sheet.count(COST, role, usage.cost)
        sheet.count(TOKENS_IN, role, usage.input_tokens)
        sheet.count(TOKENS_OUT, role, usage.output_tokens)
        sheet.count(TOKENS_CACHED, role, usage.cached_tokens, usage.input_tokens)
        return sheet.count(SECONDS, role, usage.seconds, usage.replies)

    def _count_results(self) -> None:
        ranks = {standing.role: standing.rank for standing in self._match.standings}
        for role in ranks.keys() & set(self.sheet.roles):
            rivals = [rank for other, rank in ranks.items() if other != role]
            tied = rivals.count(ranks[role])
            if rivals:
                self.sheet.count(PLACING, role, (sum(rank > ranks[role] for rank in rivals) + tied / 2) / len(rivals))
            self.sheet.count(WINS, role, (ranks[role] == 1) / (1 + tied))
