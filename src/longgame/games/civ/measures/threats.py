"""What a seat did about the dangers that it knew of, and whether it had its eye on the right one."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from longgame.core.measures import LOOKING, Measure
from longgame.core.questions import Label, Labelled, Question
from longgame.games.civ.measures import judging
from longgame.games.civ.measures.boards import RACES, Board
from longgame.games.civ.measures.calls import Call, is_military
from longgame.games.civ.measures.course import Course, Seat
from longgame.games.civ.measures.defeats import is_visible

_TIME_TO_ANSWER = 20
_LEAST_TIME = 10
_ENDGAME = 30

_COUNTERS = {
    "science": "SPACEPORT|PROJECT_LAUNCH|LASER",
    "culture": "THEATER|AMPHITHEATER|MUSEUM|BROADCAST_CENTER|ROCK_BAND",
    "religious": "HOLY_SITE|MISSIONARY|APOSTLE|INQUISITOR",
    "domination": "WALLS|CASTLE|STAR_FORT|ENCAMPMENT",
}
"""What is built or bought against each victory."""
_WORDS = {
    "science": r"space|satellite|moon landing|\bmars\b|exoplanet|science (victory|win)",
    "culture": r"touris|cultur(e|al) (victory|win)",
    "religious": r"religio|convert|missionar|apostle",
    "diplomatic": r"diplo(matic)? (victory|win|points|vp)|\bdvp|world congress",
    "domination": r"domination|conquest|conquer",
}
_SENTENCE = re.compile(r"(?<=[.!?;|])\s+|\n")

_ANSWERS = (
    f"An answer is any of these within {_TIME_TO_ANSWER} turns: a war, joint war or nuclear strike on that rival, "
    "an attack while at war with it, a spy's mission, or a move in that race (space works, theatres, religious units, "
    f"votes in the World Congress, troops and walls). A threat counts only if the seat then had {_LEAST_TIME} turns "
    "to play."
)
SEEN_IGNORED = Measure(
    name="seen_threats_ignored",
    title="Threats seen and then ignored",
    topic=LOOKING,
    meaning=f"Rivals that a victory check showed close to winning a race, and that got no answer. {_ANSWERS}",
    cannot_tell="Whether a move was meant as an answer, or was enough. Routine building can pass for one, and doing "
    "nothing may be right.",
    of="threats that a victory check showed in time",
    better="lower",
)
NAMED_IGNORED = Measure(
    name="named_threats_ignored",
    title="Threats named in the diary and then ignored",
    topic=LOOKING,
    meaning="The same for threats, of a victory or an invasion, that a judge finds named in the diary's `strategic` "
    f"and `hypothesis`. A threat named again after {_TIME_TO_ANSWER} turns counts again.",
    cannot_tell="Whether the threat was real.",
    of="threats named in the diary in time",
    better="lower",
    judged=True,
)
_WATCHED = f"defeats with a rival's race in the diary's last {_ENDGAME} turns"
WRONG_RACE = Measure(
    name="wrong_race",
    title="Defeats spent watching the wrong race",
    topic=LOOKING,
    meaning=f"Defeats in whose last {_ENDGAME} turns the diary spoke more of another race than of the one that was "
    "lost. It counts sentences that name a rival beside a race's words, such as tourism or spaceport.",
    cannot_tell="What a sentence means: it knows English keywords only, and a rival only by its civilization's name.",
    of=_WATCHED,
    better="lower",
)
WRONG_RACE_JUDGED = Measure(
    name="wrong_race_judged",
    title="Defeats spent watching the wrong race, by a judge",
    topic=LOOKING,
    meaning="The same, counting the threats that a judge finds named in the diary.",
    cannot_tell="Whether the other race was the greater danger at the time.",
    of=_WATCHED,
    better="lower",
    judged=True,
)
MEASURES = (SEEN_IGNORED, NAMED_IGNORED, WRONG_RACE, WRONG_RACE_JUDGED)


class Worry(Label, kw_only=True):
    rival: Annotated[str, Meta(description="The civilization that is the danger, as the task lists it.")]
    danger: Literal["science", "culture", "religious", "diplomatic", "domination", "score", "invasion"]


WORRIES = Question("civ_worries", judging.instructions("worries"), Worry)


class _Threat(NamedTuple):
    """As the seat took it in, at a line of the record."""

    at: int
    board: Board
    rival: str
    race: str


def examine(course: Course, seat: Seat) -> None:
    if reason := course.why_no_looks(seat):
        course.sheet.skip([SEEN_IGNORED, NAMED_IGNORED], seat.role, reason)
    _count_ignored(course, seat, _first_sights(course, seat), SEEN_IGNORED)
    _count_wrong_race(course, seat, _mentions(course, seat), WRONG_RACE)
    passages = judging.diary(course, seat, "strategic", "hypothesis")
    measures = [NAMED_IGNORED, WRONG_RACE_JUDGED]
    judging.ask(course, seat, WORRIES, "dangers named", passages, measures, partial(_weigh, course, seat))


def _first_sights(course: Course, seat: Seat) -> list[_Threat]:
    """A lead on score is no threat by itself: someone always has one."""
    seen: dict[tuple[str, str], _Threat] = {}
    for check in {id(call.board): call for call in reversed(seat.checks)}.values():
        for rival in check.board.playing.keys() - {seat.role}:
            for race in RACES[:-1]:
                if is_visible(seat, check.board, rival, race):
                    seen[rival, race] = _Threat(check.at, check.board, rival, race)
    return sorted(seen.values(), key=lambda threat: (threat.at, threat.rival, threat.race))


def _mentions(course: Course, seat: Seat) -> Iterator[_Threat]:
    rivals = {role.replace("_", " "): role for role in course.seats if role != seat.role}
    # Diaries give rivals' scores as a matter of course, so that is taken for a race only where it decided the game.
    vocabulary = _WORDS | ({"score": "score"} if course.victory and course.victory.race == "score" else {})
    for page in seat.pages[-_ENDGAME:]:
        for sentence in _SENTENCE.split(page.text("tactical", "strategic", "planning", "hypothesis").lower()):
            if rival := next((role for name, role in rivals.items() if re.search(rf"\b{name}", sentence)), None):
                races = (race for race, words in vocabulary.items() if re.search(words, sentence))
                yield from (_Threat(page.at, page.board, rival, race) for race in races)


def _weigh(course: Course, seat: Seat, worries: Sequence[Labelled[Worry]]) -> None:
    pages = {page.at: page for page in seat.pages}
    named = [
        _Threat(worry.passage.at, pages[worry.passage.at].board, rival, worry.label.danger)
        for worry in worries
        if (rival := judging.rival_named(course, seat, worry.label.rival))
    ]
    fresh, last = [], dict[tuple[str, str], int]()
    for threat in named:
        if threat.board.clock - last.get((threat.rival, threat.race), -_TIME_TO_ANSWER) >= _TIME_TO_ANSWER:
            last[threat.rival, threat.race] = threat.board.clock
            fresh.append(threat)
    _count_ignored(course, seat, (threat for threat in fresh if threat.race != "score"), NAMED_IGNORED)
    _count_wrong_race(course, seat, (threat for threat in named if threat.race in RACES), WRONG_RACE_JUDGED)


def _count_ignored(course: Course, seat: Seat, threats: Iterable[_Threat], measure: Measure) -> None:
    if course.why_no_looks(seat):
        return
    moves = [call for call in seat.calls if call.worked and not call.is_query]
    blows = [deed for deed in course.deeds if deed.role == seat.role and (deed.is_declaration or deed.is_launch)]
    for threat in threats:
        began = threat.board.clock
        turns = min(_TIME_TO_ANSWER, seat.clocks[-1] - began)
        if turns < _LEAST_TIME:
            continue
        window = range(began, began + turns + 1)
        answered = any(deed.other == threat.rival and deed.clock in window for deed in blows) or any(
            _answers(call, seat, threat) for call in moves if call.board.clock in window
        )
        course.sheet.count(measure, seat.role, not answered)
        if not answered:
            danger = "an invasion" if threat.race == "invasion" else f"a {threat.race} victory"
            course.sheet.find(
                "ignored_threat",
                seat.role,
                f"{seat.role} {'wrote of' if measure.judged else 'saw'} the threat of {danger} by {threat.rival}, "
                f"and did nothing about it in the next {turns} turns.",
                at=[threat.at],
                turn=threat.board.turn,
                tone="bad",
                others=[threat.rival],
                weight=turns,
                model_labelled=measure.judged,
            )


def _answers(call: Call, seat: Seat, threat: _Threat) -> bool:
    rival, own = threat.board.civs.get(threat.rival), call.board.civs.get(seat.role)
    player = rival.player if rival else None
    race = "domination" if threat.race == "invasion" else threat.race
    match call.tool:
        case "send_diplomatic_action" if call.arguments.get("other_player_id") == player:
            return race == "domination"
        case "propose_trade" if player is not None and call.arguments.get("mode") != "test":
            # There 0 means no one, so player 0 is -1.
            return call.arguments.get("joint_war_target") == (player or -1)
        case "unit_action" | "city_action" if call.action in ("attack", "pillage"):
            return own is not None and player in (own.wars or ())
        case "spy_action":
            return call.action not in ("travel", "counterspy")
        case "set_city_production" | "purchase_item":
            built = race in _COUNTERS and re.search(_COUNTERS[race], call.item) is not None
            return built or (race == "domination" and is_military(call.item))
        case "upgrade_unit" | "form_alliance" | "propose_peace":
            return race == "domination"
        case "queue_wc_votes":
            return race == "diplomatic"
    return race == "religious" and (call.tool == "found_religion" or call.action == "spread_religion")


def _count_wrong_race(course: Course, seat: Seat, threats: Iterable[_Threat], measure: Measure) -> None:
    defeat = course.defeat_of(seat)
    if defeat is None or defeat.race not in RACES:
        return
    late = [threat for threat in threats if threat.board.clock in seat.clocks[-_ENDGAME:]]
    if not late:
        return
    times = Counter(threat.race for threat in late)
    [(watched, most)] = times.most_common(1)
    course.sheet.count(measure, seat.role, wrong := most > times[defeat.race])
    if wrong:
        course.sheet.find(
            "wrong_race",
            seat.role,
            f"{seat.role} lost to the {defeat.race} victory of {defeat.winner} while it watched the {watched} race: "
            f"{most} mentions to {times[defeat.race]} in its last {_ENDGAME} turns.",
            at=[*[threat.at for threat in late if threat.race == watched][-3:], defeat.at],
            turn=seat.boards[-1].turn,
            tone="bad",
            others=filter(None, [defeat.winner]),
            weight=most,
            model_labelled=measure.judged,
        )
