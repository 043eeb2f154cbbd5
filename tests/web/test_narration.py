"""Headlines and voices on the match page."""

from itertools import pairwise

import pytest

import longgame
from longgame.record.entries import Frame
from longgame.web.server import Site
from tests.helpers import of_kind
from tests.web.helpers import client, packets, paused, until
from tests.wire import text

MARKUP = "<img src=x onerror=alert(1)></script> wins"

FAKE_VOICES = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
const voices = [{ name: "Cloud", localService: false }, { name: "Ann" }, { name: "Bob" }];
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => voices.map((voice) => ({ lang: "en-GB", localService: true, default: false, ...voice })),
  speak: (line) => said.push(line),
  cancel: () => (window.hushed = true),
} });
"""


def test_a_models_headline_takes_the_templates_place_and_stays_text(visit, serve, tmp_path):
    replies = iter([text(MARKUP), text("")])
    press = serve(lambda request: next(replies)).player()
    match = longgame.play("brink", seed=3, settings={"incidents": 2}, commentator=press, out=tmp_path / "match")
    page = visit(longgame.export_match(match.path, "html", tmp_path / "match.html").as_uri())
    headline = page.locator("#paper strong")
    assert headline.inner_text() == ""
    page.keyboard.press("]")
    until(lambda: headline.inner_text() == MARKUP)
    page.keyboard.press("End")
    until(lambda: headline.inner_text() == of_kind(match, Frame)[-1].headline)
    assert not page.locator("img").count()
    for name, packet in packets(tmp_path / "match.html").items():
        assert ("onerror" in str(packet)) == (name in ("replay-all", "replay-public"))


def test_no_headline_reaches_someone_who_could_be_a_player(tmp_path):
    assert any(frame.headline for frame in of_kind(paused(tmp_path / "match"), Frame))
    with Site(tmp_path) as site, client(site) as anyone:
        host = {"authorization": f"Bearer {site.token}"}
        assert '"headline"' not in anyone.get("/api/replay/match").text
        assert '"headline"' not in anyone.get("/api/replay/match?as=asia", headers=host).text
        assert '"headline"' in anyone.get("/api/replay/match?as=public", headers=host).text


def test_the_replay_waits_for_the_dealer_and_each_seat_has_a_voice(visit):
    page = visit("/match/brink/?voice=1&speed=2&crt=0")
    page.evaluate(FAKE_VOICES)
    cues = page.evaluate("longgame.script()")
    speakers = {}
    for before, cue in pairwise(cues):
        if len(cue["lines"]) == 1:
            speakers.setdefault(cue["lines"][0]["voice"], (before["at"], cue))
    assert {"dealer", "europe", "asia"} <= speakers.keys()

    voices = set()
    for start, cue in (speakers[name] for name in ("europe", "asia", "dealer")):
        page.evaluate("at => { longgame.playhead.stopAt(at); said.length = 0; }", start)
        page.evaluate("new Promise(requestAnimationFrame).then(() => longgame.playhead.toggle())")
        line = until(lambda: page.evaluate("said[0] && [said[0].text, said[0].voice.name, said[0].pitch]"))
        assert line[0] == cue["lines"][0]["words"] and line[1] != "Cloud"
        voices.add(tuple(line[1:]))
    assert len(voices) == 3 and page.evaluate("hushed")

    place = "longgame.playhead.advance(%d), longgame.playhead.at"
    assert page.evaluate(f"({place % 60_000})") == cue["at"]
    assert page.evaluate(f"(said[0].onend(), {place % 1})") > cue["at"]


@pytest.mark.parametrize("game", ["brink", "diplomacy"])
def test_the_script_has_every_headline_once_and_no_notation(visit, matches, game):
    page = visit(f"/match/{game}/?clean&clock=manual")
    lines = [line for cue in page.evaluate("longgame.script()") for line in cue["lines"]]
    headlines = [frame.headline for frame in of_kind(longgame.load(matches / game), Frame) if frame.headline]
    assert [line["words"].lower() for line in lines if line["voice"] == "commentator"] == list(
        map(str.lower, headlines)
    )
    dealt = " ".join(line["words"] for line in lines if line["voice"] == "dealer")
    assert dealt.endswith("The match is over.") and "==" not in dealt and " - " not in dealt
    assert not any(cue["lines"] for cue in page.evaluate("longgame.script(4)"))
