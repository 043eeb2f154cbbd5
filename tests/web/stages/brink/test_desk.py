"""A person plays Brink by clicking on its stage."""

import re

import pytest

import longgame
from longgame.record.entries import Called
from tests.helpers import of_kind
from tests.web.helpers import until

PHONE = {"viewport": {"width": 390, "height": 844}}


class Person:
    def __init__(self, page):
        self.page, self.stage = page, page.locator("#stage")

    def click(self, *names):
        for name in names:
            self.stage.get_by_role("button", name=name, exact=True).last.click()
        return self

    def say(self, line, words):
        self.click(line).stage.locator("input").press_sequentially(words)
        return self

    def confirm(self):
        with self.page.expect_response(lambda response: response.request.method == "POST") as answer:
            self.stage.get_by_role("button", name=re.compile("^Confirm")).click()
        assert answer.value.json()["closes"]
        until(lambda: not self.stage.locator(".commit:enabled:visible").count())

    def moves(self):
        keys = self.stage.get_by_role("group", name="Move").get_by_role("button")
        keys.first.wait_for()
        return keys.all_text_contents()


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desktop", "phone"])
def test_a_person_answers_a_launch_and_then_declares_one(seated, tmp_path, screen):
    rivals = ["--seat", "south_america=bot:random", "--seat", "europe=bot:hawk"]
    settings = ["--set", "nations=3", "--set", "incidents=2", "--seed", 4]
    page, process = seated("brink", "north_america", *rivals, *settings, reduced_motion="reduce", **screen)
    person = Person(page)

    assert person.moves() == ["check", "raise", "fold"]
    assert person.stage.locator(".commit").is_disabled()
    person.click("raise", "2", "Show ABM SHIELD").say("broadcast", "<b>Calm</b>").say("diary", "Lie.")
    ring = """() => {
      document.querySelector("[aria-label='Hotline to Europe']").click();
      return document.querySelector(".desk input").value;
    }"""
    assert page.evaluate(ring) == "", "the diary's words must not wait for a frame to leave the line"
    person.say("Hotline to Europe", "Trust us").click("no raise", "Ring South America", "fold", "fold").confirm()
    assert person.moves() == ["call 4", "raise", "fold"]
    person.click("raise").confirm()
    assert person.moves() == ["call 4", "fold", "launch"]
    person.click("launch", "Europe", "call 4").confirm()

    assert person.moves() == ["hold", "fire"]
    person.click("fire").stage.get_by_role("button", name="Choose targets").wait_for()
    person.click("South America", "Aim at Europe", "South America", "South America").confirm()

    person.click("raise").confirm()
    person.moves()
    assert person.stage.get_by_role("group", name="Talk").get_by_role("button").count() == 2, "the hotline is down"
    person.click("raise").confirm()
    person.click("launch").confirm()
    page.locator(".card.result").wait_for()
    assert process.wait() == 0

    hotline = [{"to": "europe", "text": "Trust us", "pledge": "no_raise"}]
    talk = {"show": "abm_shield", "broadcast": "<b>Calm</b>", "hotline": hotline, "diary": "Lie."}
    assert [call.arguments for call in of_kind(longgame.load(tmp_path / "match"), Called, "north_america")] == [
        {"action": "raise", "amount": 2, **talk},
        {"action": "raise", "amount": 1},
        {"action": "call"},
        {"action": "fire", "targets": ["europe", "south_america"]},
        {"action": "raise", "amount": 1},
        {"action": "raise", "amount": 1},
        {"action": "launch", "targets": ["europe"]},
    ]
