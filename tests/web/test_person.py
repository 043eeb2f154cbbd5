import json
import re
import signal
import subprocess
import sys
from urllib.parse import urlsplit

import httpx2
import pytest

import longgame
from longgame.record.entries import Briefed, Called
from tests.helpers import of_kind
from tests.web.helpers import running, until


def your_move(page):
    """Waits for the next decision. False if the match is over instead."""
    heading = page.locator(".seat h2", has_text=re.compile("Your move|is over"))
    return "Your move" in heading.inner_text()


def send(page):
    with page.expect_response(lambda response: response.request.method == "POST") as answer:
        page.locator(".seat .primary").click()
    outcome = answer.value.json()
    until(lambda: page.locator(".outcome").text_content() == outcome["text"])
    return outcome


def choose(page, field, choice):
    page.locator(f"fieldset[name={field}]").last.get_by_label(choice, exact=True).click()


def calls(tmp_path, role):
    return of_kind(longgame.load(tmp_path / "match"), Called, role)


def test_a_person_plays_a_whole_incident_of_brink(seated, tmp_path):
    page, process = seated("brink", "asia", "--set", "incidents=1", "--seed", 4)
    assert "token" not in page.url
    assert your_move(page)
    assert page.locator("#seats").inner_text().count("bot") == 0

    assert send(page)["refused"]
    choose(page, "action", "raise")
    page.locator("#move").get_by_label("Broadcast").fill("We shall not blink.")
    page.get_by_label("Add to hotline").click()
    choose(page, "to", "europe")
    choose(page, "pledge", "no launch")
    assert send(page)["closes"]
    while your_move(page):
        page.locator("fieldset[name=action]").get_by_label(re.compile("^(check|call|hold)$")).first.click()
        assert send(page)["closes"]

    page.keyboard.press("End")
    assert "Asia" in page.locator(".card.result").inner_text()
    assert process.wait() == 0
    first = next(call for call in calls(tmp_path, "asia") if call.applied)
    talk = {"broadcast": "We shall not blink.", "hotline": [{"to": "europe", "pledge": "no_launch"}]}
    assert first.arguments == {"action": "raise", **talk}
    assert longgame.verify(tmp_path / "match").ok


def test_a_person_plays_a_phase_of_diplomacy(seated, tmp_path):
    page, _ = seated("diplomacy", "france", "--set", "rounds=1")
    assert your_move(page)
    page.get_by_label("Add to messages").click()
    choose(page, "to", "england")
    page.locator("#move").get_by_label("Text").fill("The Channel stays empty?")
    page.get_by_label("Add to promises").click()
    page.get_by_label("Stay out").select_option("ENG")
    assert send(page)["closes"]

    orders = ["F BRE - MAO", "A PAR - PIC"]
    for order in orders:
        page.locator("fieldset[name=orders] select", has=page.get_by_text(order, exact=True)).select_option(order)
    assert send(page)["closes"]
    page.locator("#turn", has_text="F1901M").or_(page.locator("#turn", has_text="Fall")).wait_for()

    talk, submit = calls(tmp_path, "france")
    message = {"to": "england", "text": "The Channel stays empty?", "promises": [{"stay_out": "ENG"}]}
    assert (talk.arguments, submit.arguments) == ({"messages": [message]}, {"orders": orders})


def test_a_person_plays_civ_through_forms_that_offer_its_ids_and_names(seated, tmp_path):
    page, process = seated("civ", "sumeria", "--set", "scenario=cry_havoc", "--set", "turns=2", "--seed", 3)
    assert your_move(page)
    picker = page.get_by_label("Tool", exact=True)
    picker.evaluate(
        """(picker) => [...picker.options].forEach(({ value }) => {
          picker.value = value;
          picker.dispatchEvent(new Event("change"));
        })"""
    )

    def take(label, offer):
        field = page.locator("#move").get_by_label(label, exact=True)
        field.focus()
        offers = field.evaluate("({ list }) => [...list.options].map(({ text, value }) => [text || value, value])")
        field.fill(next(value for text, value in offers if text.startswith(offer)))
        return len(offers)

    def look(tool):
        picker.select_option(tool)
        assert not send(page)["refused"]

    look("get_units")
    picker.select_option("unit_action")
    assert take("Unit id", "UNIT_SETTLER") == 2
    page.locator("#move").get_by_label("Action", exact=True).select_option("found_city")
    assert not send(page)["refused"]
    look("get_cities")
    picker.select_option("get_city_production")
    assert take("City id", "Uruk") == 1
    assert not send(page)["refused"]
    picker.select_option("set_city_production")
    take("City id", "Uruk")
    take("Item name", "UNIT_SCOUT")
    choose(page, "item_type", "UNIT")
    assert not send(page)["refused"]
    look("get_tech_civics")
    picker.select_option("set_research")
    for study in ("TECH_POTTERY", "CIVIC_CODE"):
        take("Tech or civic", study)
        assert not send(page)["refused"]

    picker.select_option("end_turn")
    page.locator("#move").get_by_label("Planning").fill("Wait and see.")
    assert send(page)["closes"]
    until(lambda: your_move(page) and page.locator("#move").get_by_label("Planning").input_value() == "-")
    assert send(page)["closes"]
    assert process.wait() == 0
    plans = [call.arguments["planning"] for call in calls(tmp_path, "sumeria") if call.closes]
    assert plans == ["Wait and see.", "-"]


@pytest.fixture
def table(toy, tmp_path):
    """A match of two turns whose red seat can be played at the terminal or through the seat's API."""
    command = ["play", toy, "--seat", "red=human", "--set", "turns=2", "--out", tmp_path / "match"]
    with running(*command, stdin=subprocess.PIPE) as (process, address), seat_api(address) as api:
        until(lambda: api.get("seat").json()["decision"] == 0)
        yield process, api


def seat_api(address):
    parts = urlsplit(address)
    headers = {"authorization": f"Bearer {parts.query.removeprefix('token=')}"}
    return httpx2.Client(base_url=f"http://{parts.netloc}/api/", headers=headers, trust_env=False, timeout=60)


def bid(api, decision, **options):
    return api.post("seat", json={"decision": decision, "tool": "bid", "arguments": {"amount": 7}}, **options)


def test_the_terminal_plays_until_the_browser_does(table, tmp_path):
    process, api = table
    print("bid 3", file=process.stdin, flush=True)
    until(lambda: api.get("seat").json()["decision"] == 1)
    assert bid(api, 0).json()["refused"]
    assert bid(api, 1).json()["closes"]
    api.post("seat/leave")
    assert process.wait() == 0
    assert [call.arguments["amount"] for call in calls(tmp_path, "red")] == [3, 7]


def test_the_seat_needs_its_token_and_opens_no_other(table, tmp_path):
    _, api = table
    stranger = {"headers": {"authorization": "Bearer guess"}}
    assert api.get("seat", **stranger).status_code == bid(api, 0, **stranger).status_code == 403
    assert api.get("replay/match", **stranger).json()["viewpoints"] == ["public"]
    assert api.get("replay/match").json()["viewpoints"] == ["red", "public"]
    for path in ("replay/match?as=all", "replay/match?as=blue", "texts/match?as=blue", "moments/match"):
        assert api.get(path).status_code == 403
    assert bid(api, 0, headers={"origin": "http://elsewhere.example"}).status_code == 403
    assert not calls(tmp_path, "red")


def test_a_malformed_call_is_refused_and_a_brief_is_recorded_once(table, tmp_path):
    _, api = table
    for body in (b"{", b"[" * 100_000, b'{"decision": 0}', b'"\xff"', json.dumps("x" * 5_000_000)):
        assert api.post("seat", content=body).status_code == 400
    briefs = [api.get("seat").json()["brief"] for _ in range(3)]
    assert briefs[0]["choices"] == {"amount": list(range(10))}
    assert "brief" not in api.get("seat?has=0").json()
    # The terminal has had one too.
    assert len(of_kind(longgame.load(tmp_path / "match"), Briefed, "red")) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_ctrl_c_pauses_and_resume_gives_a_new_address(table, tmp_path):
    process, api = table
    assert bid(api, 0).json()["closes"]
    process.send_signal(signal.SIGINT)
    assert process.wait() == 3
    with running("resume", tmp_path / "match", "--browser") as (resumed, address), seat_api(address) as again:
        assert again.get("seat", headers=api.headers).status_code == 403
        until(lambda: again.get("seat").json()["decision"] == 1)
        assert bid(again, 1).json()["closes"]
        again.post("seat/leave")
        assert resumed.wait() == 0
