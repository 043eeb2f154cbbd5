"""A warden on a seat of a match."""

import asyncio
import json
from itertools import count

import pytest

import longgame
from longgame.games import find_game
from longgame.match.warding.rehearsal import rehearse
from longgame.players.outside import OutsidePlayer
from longgame.record.entries import Briefed, Called, Prompt
from longgame.record.warding import Committed, Disposed, Proved, Verdict
from tests.helpers import LONGGAME, of_kind, rewrite, run
from tests.warden.proxy.helpers import MODERN, Wire, is_blocked
from tests.wire import call, calls, error, text

LOOK = 'gate = "bid"\n[[obligation]]\nname = "scenery"\nlook = "look"\nevery = 2\n'
CLOSE = 'gate = "bid"\n[[obligation]]\nclose = true\n'
BID = call("bid", amount=4)


def obedient(request):
    return call("look") if "BLOCKED by Warden" in request.last else BID


@pytest.fixture
def play(serve, toy, tmp_path):
    """Plays the toy game with a scripted model as red, and returns the match and the server."""
    numbers = count()

    def go(script, warden, settings=None, **options):
        server = serve(script)
        out = tmp_path / f"match{next(numbers)}"
        settings = {"turns": 6} | (settings or {})
        match = longgame.play(toy, [server.player()], seed=1, settings=settings, warden=warden, out=out, **options)
        assert not server.invalid
        verdict = longgame.verify(match.path)
        assert verdict.ok and verdict.rules_checked, verdict.message
        return match, server

    return go


def turns(match, outcome, role=None):
    verdicts = of_kind(match, Verdict)
    return [verdict.turn for verdict in verdicts if verdict.outcome == outcome and role in (None, verdict.role)]


def test_a_refusal_names_the_obligation_and_the_call_and_is_no_fault(play, rules):
    match, server = play(obedient, rules(LOOK))
    assert turns(match, "blocked") == [3, 5]
    assert turns(match, "passed") == [1, 2, 3, 4, 5, 6]
    refusal = server.requests[3].last
    assert "BLOCKED by Warden" in refusal and "scenery" in refusal and "`look`" in refusal
    usage = match.seat_usage["red"]
    assert (usage.blocked, usage.illegal, usage.fallbacks, usage.warden_stops) == (2, 0, 0, 0)
    assert server.requests[0].tools == ["bid", "look", "note", "commit", "dispose", "ledger"]
    assert {verdict.role for verdict in of_kind(match, Verdict)} == {"red"}


def test_a_stubborn_model_is_stopped_and_its_own_move_stands(play, rules):
    match, server = play([BID], rules(LOOK), {"turns": 3})
    assert turns(match, "blocked") == [3, 3, 3] and turns(match, "stopped") == [3]
    assert len(server.requests) == 6
    assert [entry.arguments for entry in of_kind(match, Called, "red") if entry.closes] == [{"amount": 4}] * 3
    assert (match.usage.warden_stops, match.usage.fallbacks, match.usage.illegal) == (1, 0, 0)
    assert "warden stop" in run("show", match.path).stdout


def test_many_refusals_do_not_use_up_the_games_patience(play, rules):
    match, _ = play([BID], rules("refusals = 15\n" + LOOK), {"turns": 3})
    assert (match.usage.blocked, match.usage.warden_stops, match.usage.fallbacks) == (15, 1, 0)


def test_a_fallback_is_never_refused(play, rules):
    match, _ = play([BID, BID, text("Hm.")], rules(LOOK), {"turns": 3})
    assert (turns(match, "waived"), match.usage.fallbacks, match.usage.blocked) == ([3], 1, 0)


def test_gate_calls_in_one_reply_are_refused_once(play, rules):
    match, _ = play([BID, BID, calls(*[BID] * 5), call("look"), BID], rules(LOOK), {"turns": 3})
    assert (turns(match, "blocked"), turns(match, "stopped")) == ([3], [])


def test_a_look_in_the_gate_calls_own_reply_counts_only_once_it_can_be_read(play, rules):
    hasty = [calls(call("look"), BID)]
    match, server = play(hasty, rules(LOOK))
    assert (turns(match, "blocked"), turns(match, "stopped")) == ([3, 5], [])
    assert "You need not repeat it" in server.requests[3].last
    observed, _ = play(hasty, f"{rules(LOOK)}:observe")
    assert turns(observed, "observed") == [3, 4, 5, 6]
    plain, _ = play(hasty, None)
    for past in (plain, observed):
        [red] = rehearse(rules(LOOK), past.path)[1]
        assert (red.overdue, [block.turn for block in red.blocks]) == (4, [3, 5])


def test_a_notice_and_its_look_in_the_gate_calls_own_reply_do_not_open_it(play, rules):
    after_note = rules('gate = "bid"\n[[obligation]]\nlook = "look"\nfrom = "note"')
    match, _ = play([calls(call("note", text="x"), call("look"), BID), BID], after_note, {"turns": 2})
    assert (turns(match, "blocked"), turns(match, "passed")) == ([1], [1, 2])


def test_a_failed_look_does_not_count(play, rules):
    match, _ = play([BID, BID, call("look", size="big"), BID, obedient], rules(LOOK), {"turns": 3})
    assert turns(match, "blocked") == [3]


def test_under_observe_the_requests_are_those_of_a_match_with_no_warden(play, rules):
    plain, without = play(obedient, None)
    observed, watched = play(obedient, f"{rules(LOOK)}:observe")
    assert [request.raw for request in watched.requests] == [request.raw for request in without.requests]
    assert turns(observed, "observed") == [3, 4, 5, 6]
    assert observed.digest == plain.digest
    assert not of_kind(observed, Verdict, "red")
    assert b"warden" not in (plain.path / "record.jsonl").read_bytes()


def test_a_reminder_reaches_a_model_whose_conversation_restarts_every_turn(play, rules):
    match, server = play(lambda request: call("look") if "reminder" in request.last else BID, f"{rules(LOOK)}:remind")
    assert (turns(match, "reminded"), match.usage.blocked) == ([3, 6], 0)
    assert "scenery" in server.requests[3].last and server.requests[3].last.endswith("Call bid.")
    assert all("BLOCKED" not in request.text for request in server.requests)


def test_a_model_that_answers_in_json_is_offered_the_look_after_each_refusal(play, rules):
    def script(request):
        wants_look = "BLOCKED" in request.last and "look" in json.dumps(request.schema)
        return text('{"tool": "look", "arguments": {}}' if wants_look else '{"amount": 1}')

    match, _ = play(script, rules("commitments = false\n" + LOOK), {"replies": "json"})
    assert (match.usage.blocked, match.usage.warden_stops) == (2, 0)


def test_a_notice_in_a_brief_demands_a_look(play, rules):
    match, server = play(obedient, rules('gate = "bid"\n[[obligation]]\nlook = "look"\nafter = "Turn [24]"'))
    assert turns(match, "blocked") == [2, 4]
    assert '"Turn 2"' in server.requests[2].last


def test_a_commitment_is_done_only_with_its_proof(play, rules):
    script = [
        call("commit", text="Write it down", due_turn=1, proof="note", proof_arguments={"text": "It"}),
        *(BID, BID),
        call("dispose", id=1, outcome="done"),
        call("note", text="something else"),
        call("dispose", id=1, outcome="dropped"),
        call("note", text="it"),
        call("ledger"),
        call("dispose", id=1, outcome="done"),
        BID,
    ]
    match, server = play(script, rules(CLOSE), {"turns": 2})
    assert "Write it down" in server.requests[3].last and "`dispose`" in server.requests[3].last
    marks = [entry.warden for entry in of_kind(match, Called, "red") if entry.warden]
    assert marks == ["answered", "blocked", "declined", "declined", "answered", "answered"]
    assert [len(of_kind(match, kind)) for kind in (Committed, Proved, Disposed)] == [1, 1, 1]
    assert match.usage.illegal == 0


def test_resume_carries_obligations_commitments_and_refusals(play, rules, serve):
    file = rules(LOOK + "[[obligation]]\nclose = true")
    script = [call("commit", text="Win", due_turn=2), BID, BID, BID, BID, error(401)]
    match, _ = play(script, file, {"turns": 3})
    assert match.status == "paused"
    file.unlink()
    match = longgame.resume(match.path, seats=[serve([BID]).player()])
    assert (turns(match, "blocked"), turns(match, "stopped")) == ([3, 3, 3], [3])
    assert [item.name for item in of_kind(match, Verdict)[-1].overdue] == ["scenery", "close_commitments"]
    assert longgame.verify(match.path).ok


def test_a_fork_keeps_the_warden_or_takes_another_that_knows_the_past(play, rules, tmp_path):
    warded, _ = play(obedient, rules(LOOK))
    assert turns(longgame.fork(warded.path, 4, out=tmp_path / "same"), "blocked") == [3, 5]
    assert turns(longgame.fork(warded.path, 4, warden="none", out=tmp_path / "free"), "blocked") == [3]
    plain, _ = play([BID, BID, call("look"), obedient], None)
    assert turns(longgame.fork(plain.path, 4, warden=rules(LOOK), out=tmp_path / "added"), "blocked") == [5]
    assert all(longgame.verify(tmp_path / name).ok for name in ("same", "free", "added"))


@pytest.mark.parametrize("forgery", ["drop", "edit"])
def test_verify_catches_a_forged_verdict(play, rules, forgery):
    match, _ = play([BID], f"{rules(LOOK)}:observe")

    def forge(entries):
        found = next(entry for entry in entries if entry.get("outcome") == "observed")
        entries.remove(found) if forgery == "drop" else found.update(outcome="passed")

    rewrite(match, forge)
    assert not longgame.verify(match.path).ok


def test_bots_take_the_look_and_each_seat_has_its_own_mode(toy, rules, tmp_path):
    wardens = [rules(LOOK), f"green={rules(LOOK)}:observe", "blue=none"]
    match = longgame.play(toy, seed=1, settings={"turns": 5}, warden=wardens, out=tmp_path / "warded")
    assert (turns(match, "blocked", "red"), turns(match, "observed", "green")) == ([3, 5], [3, 4, 5])
    assert not turns(match, "passed", "blue") and not turns(match, "stopped")
    assert match.digest == longgame.play(toy, seed=1, settings={"turns": 5}, out=tmp_path / "plain").digest
    assert longgame.verify(match.path).ok


def test_an_outside_seat_cannot_wear_the_warden_down_with_parallel_calls(toy, rules, tmp_path):
    answers = []

    class Eager(OutsidePlayer):
        async def begin(self):
            self.task = asyncio.create_task(self.play())

        async def play(self):
            await self.answer("wait_for_turn", {})
            for _ in range(2):
                await self.answer("bid", {"amount": 1})
            answers.extend(await asyncio.gather(*(self.answer("bid", {"amount": 1}) for _ in range(6))))
            answers.append((await asyncio.gather(self.answer("look", {}), self.answer("bid", {"amount": 1})))[1])
            await self.answer("bid", {"amount": 1})

    match = longgame.play(
        toy, ["mcp"], settings={"turns": 3}, warden=rules(LOOK), out=tmp_path / "match", guests={"red": Eager}
    )
    assert [answer.refused and "BLOCKED by Warden" in answer.text for answer in answers] == [True] * 7
    assert (turns(match, "blocked"), turns(match, "stopped"), match.status) == ([3, 3], [], "finished")
    assert longgame.verify(match.path).ok
    assert "commit" in [tool.name for tool in of_kind(match, Prompt)[0].tools]


def test_a_person_is_refused_and_can_commit(toy, rules, tmp_path):
    typed = 'commit text="Look around" due_turn=3 proof=look\nbid 1\nbid 1\nbid 1\nlook\ndispose 1 done\nbid 1\n'
    out = tmp_path / "match"
    options = ["--seat", "human", "--set", "turns=3", "--warden", rules(LOOK)]
    done = run("play", toy, *options, "--out", out, input=typed)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "BLOCKED by Warden" in done.stdout
    assert [entry.outcome for entry in of_kind(longgame.load(out), Disposed)] == ["done"]


@pytest.mark.parametrize(
    ("warden", "complaint"),
    [
        (LOOK.replace('look = "look"', 'look = "note"'), "note, which has side effects"),
        ('read_only = ["note"]\n' + LOOK.replace('look = "look"', 'look = "note"'), "note, which has side effects"),
        (LOOK.replace('"bid"', '"bud"'), "Did you mean bid"),
        (LOOK + "arguments = { sise = 3 }", "Did you mean size"),
    ],
)
def test_rules_that_do_not_fit_the_game_leave_no_match(toy, rules, tmp_path, warden, complaint):
    with pytest.raises(longgame.BadInput, match=complaint):
        longgame.play(toy, warden=rules(warden), out=tmp_path / "match")
    assert not (tmp_path / "match").exists()


def test_a_seat_over_stdio_has_its_warden_again_after_a_restart(toy, rules, tmp_path):
    command = [*LONGGAME, "mcp", toy, "--set", "turns=4", "--out", tmp_path / "match"]
    replies = []
    for tools in (["wait_for_turn", "bid", "bid"], ["wait_for_turn", "bid"]):
        wire = Wire(tmp_path, [*command, "--warden", rules(LOOK)], MODERN)
        replies += [wire.call(tool, **{"amount": 1} if tool == "bid" else {}) for tool in tools]
        wire.close()
    assert [is_blocked(reply) for reply in replies] == [False] * 4 + [True]
    assert "differs in its warden" in run(*command[len(LONGGAME) :], input="").stderr


SHORT = {"brink": {"incidents": 5}, "diplomacy": {"years": 2, "rounds": 0}}
SHORT["civ"] = {"scenario": "cry_havoc", "civs": 2, "turns": 22}


@pytest.mark.parametrize(("game", "preset"), [(game, preset) for game in SHORT for preset in find_game(game).wardens])
def test_each_preset_blocks_in_its_game(game, preset, tmp_path):
    match = longgame.play(game, seed=3, settings=SHORT[game], warden=preset, out=tmp_path / "match")
    assert match.status == "finished" and match.usage.blocked and not match.usage.fallbacks
    assert longgame.verify(match.path).ok


def test_rules_that_need_a_tool_which_the_settings_hide_say_so(tmp_path):
    with pytest.raises(longgame.BadInput, match=r"need get_empire_resources, .* settings keep from its players"):
        longgame.play("civ", settings=SHORT["civ"] | {"tools": "core"}, warden="playbook", out=tmp_path / "match")


END_TURN = call("end_turn", tactical="a", strategic="b", tooling="c", planning="d", hypothesis="e", force=True)


def test_turns_that_are_played_again_after_a_load_count(serve, rules, tmp_path):
    loads = [call("load_game_save", save_name="AutoSave_0001")]

    def script(request):
        if "BLOCKED by Warden" in request.last:
            return call("get_victory_progress")
        return loads.pop() if loads and len(served) > 5 else END_TURN

    server = serve(script)
    served = server.requests
    file = rules('gate = "end_turn"\n[[obligation]]\nlook = "get_victory_progress"\nevery = 3')
    settings = SHORT["civ"] | {"turns": 6, "loading": True}
    match = longgame.play("civ", [server.player()], seed=3, settings=settings, warden=file, out=tmp_path / "match")
    assert turns(match, "blocked") == [4, 4]
    assert longgame.verify(match.path).ok


def test_a_broken_promise_in_diplomacy_demands_a_look(serve, tmp_path):
    def script(request):
        brief = next(message.text for message in reversed(request.messages) if message.role == "user")
        if "BLOCKED by Warden" in request.last:
            return calls(call("look_up", power="austria"), call("try_orders", orders=[]))
        if "submit_orders" in brief.splitlines()[-1]:
            return call("submit_orders", orders=[])
        promise = {"to": "england", "text": "Trust me.", "promises": [{"order": "A VIE - GAL"}]}
        return call("talk", messages=[promise] if "S1901M" in brief and "A VIE" in brief else [])

    seats, settings = [serve(script).player()] * 2, {"years": 1, "rounds": 1}
    match = longgame.play("diplomacy", seats, seed=1, settings=settings, warden="diligence", out=tmp_path / "match")
    blocks = [(it.role, it.turn, it.overdue[0].name) for it in of_kind(match, Verdict) if it.outcome == "blocked"]
    assert ("england", 2, "broken_promise") in blocks


def test_the_pilots_rulesets_hold_a_seat_of_civ(serve, shared_data, tmp_path):
    def script(request):
        if "BLOCKED by Warden" in request.last:
            return call("get_victory_progress")
        return END_TURN

    for name, expected in (("warden_v2", [21]), ("control_vacio", [])):
        file, seats = shared_data / "warden" / f"{name}.json", [serve(script).player()]
        match = longgame.play("civ", seats, seed=3, settings=SHORT["civ"], warden=file, out=tmp_path / name)
        assert turns(match, "blocked") == expected
        assert len(of_kind(match, Briefed)) == 22
