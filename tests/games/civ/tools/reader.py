"""A stand-in for a model, for `tests.wire`. It knows the game only from the text that it is sent, as a script does."""

import re

from tests.wire import call, calls

CHECKPOINTS = {
    10: ("get_empire_resources", "get_trade_routes"),
    20: ("get_diplomacy", "get_victory_progress"),
    30: ("get_strategic_map", "get_global_settle_advisor"),
}
MOST_CITIES = 10
SENTENCE = "Keep settling along the river, fill each campus, and watch the neighbour whose army is growing. "
DIARY = dict.fromkeys(("tactical", "strategic", "tooling", "planning", "hypothesis"), SENTENCE * 2)
_ASKING = re.compile(r"It is turn (\d+) of \d+\. .*end_turn\.$")


def play(request):
    """Looks in one reply, as the playbook says, and acts in the next."""
    if _ASKING.search(request.last):
        return calls(*look(request.last))
    asked = max(index for index, message in enumerate(request.messages) if message.role == "assistant")
    if any(name == "end_turn" for name, _ in request.messages[asked].calls):
        return call("end_turn", **DIARY, force=True)
    results = [message.text for message in request.messages[asked + 1 :]]
    return calls(*act(request.messages[asked - 1].text, results), call("end_turn", **DIARY))


def look(brief):
    turn = int(_ASKING.search(brief)[1])
    yield from (call("get_game_overview"), call("get_units"), call("get_cities"))
    for period, tools in CHECKPOINTS.items():
        yield from (call(tool) for tool in tools if turn % period == 0)
    for line in re.findall(r"Choose production.*", brief):
        for city in re.findall(r"\[id:(\d+)", line):
            yield call("get_city_production", city_id=city)
            yield call("get_district_advisor", city_id=city, district_type="DISTRICT_CAMPUS")
    if "Fill empty policy" in brief:
        yield call("get_policies")
    for settler in re.findall(r"SETTLER \(\d+,\d+\) \[id:(\d+)", brief):
        yield call("get_settle_advisor", unit_id=settler)


def act(brief, results):
    text = "\n".join(results)
    for subject in re.findall(r"Choose a \w+ with set_research: (\w+)", brief):
        yield call("set_research", tech_or_civic=subject)
    for player in re.findall(r"\[player (\d+)\] proposes", brief):
        yield call("respond_to_diplomacy", other_player_id=player, response="POSITIVE")
    for player in re.findall(r"\[player (\d+)\] offers", brief):
        yield call("respond_to_trade", other_player_id=player, accept=False)
    if cards := _cards(text):
        yield call("set_policies", assignments=cards)
    cities = int(re.search(r"Cities: (\d+)", text)[1])
    for options, advice in zip(results, [*results[1:], ""], strict=True):
        if "Each is: item" in options:
            yield _build(options, advice, cities + text.count("UNIT_SETTLER at"))
    if orders := list(_orders(brief, results, cities)):
        yield call("order_units", orders=orders)


def _cards(text):
    spare = dict(re.findall(r"^(POLICY_\w+) \((\w+)\)", text, re.MULTILINE))
    chosen = []
    for slot, kind in re.findall(r"^(\d+) (\w+): EMPTY", text, re.MULTILINE):
        if card := next((card for card in spare if kind in (spare[card], "WILDCARD")), None):
            chosen.append(f"{slot}={card}")
            del spare[card]
    return ",".join(chosen)


def _build(options, advice, settlements):
    city = re.search(r"\[id:(\d+)", options)[1]
    possible = options.partition("Not now")[0]
    site = re.search(r"^\((\d+),(\d+)\)", advice, re.MULTILINE)
    if "UNIT_SETTLER" in possible and settlements < MOST_CITIES:
        return call("set_city_production", city_id=city, item_type="UNIT", item_name="UNIT_SETTLER")
    if site and "DISTRICT_CAMPUS" in re.findall(r"\bDISTRICT_\w+", possible):
        place = {"target_x": site[1], "target_y": site[2]}
        return call("set_city_production", city_id=city, item_type="DISTRICT", item_name="DISTRICT_CAMPUS", **place)
    kind, item = re.search(r"^(Building|Project)s: (\w+)", possible, re.MULTILINE).groups()
    if kind == "Project" and int(re.search(r"(\d+)\S* production", options)[1]) % 2:
        kind, item = "UNIT", re.findall(r"UNIT_(?!SETTLER|TRADER)\w+", possible)[-1 if settlements % 2 else 0]
    return call("set_city_production", city_id=city, item_type=kind, item_name=item)


def _orders(brief, results, cities):
    advice = (result for result in results if result.startswith("Where it stands"))
    idle = "".join(re.findall(r"idle units: (.*)", brief))
    for kind, unit in re.findall(r"(\w+) \(\d+,\d+\) \[id:(\d+)", idle):
        if kind != "SETTLER":
            yield {"unit_id": unit, "action": "automate" if kind == "BUILDER" or int(unit) % 4 == 1 else "sleep"}
        elif not cities:
            yield {"unit_id": unit, "action": "found_city"}
        elif site := re.search(r"^\((\d+),(\d+)\).*(away|here)$", next(advice, ""), re.MULTILINE):
            yield {"unit_id": unit, "action": "found_city", "target_x": site[1], "target_y": site[2]}
        else:
            yield {"unit_id": unit, "action": "skip"}
