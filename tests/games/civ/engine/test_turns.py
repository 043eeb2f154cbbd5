import pytest

from longgame.core.errors import Illegal
from longgame.games.civ.api.commands import Concede, Disband, EndTurn, Produce, Study
from longgame.games.civ.engine.victory import merits
from longgame.games.civ.rules import RULES
from tests.games.civ.engine.helpers import FIELD, HOMES, NUMBERS, SNOW, Stage, kinds_of


def ranking(stage):
    figures = merits(stage.world)
    return sorted(figures, key=figures.get, reverse=True)


@pytest.mark.parametrize("difficulty", RULES.difficulties.values(), ids=lambda entry: entry.id)
def test_rivals_start_with_what_the_difficulty_gives(difficulty):
    stage = Stage(settled=False, difficulty=difficulty.id)
    assert stage.kinds() == ["UNIT_SETTLER", *NUMBERS.start_units]
    extra = [kind for kind, count in difficulty.rival_units.items() for _ in range(count)]
    assert [unit.kind for unit in stage.rival.units()] == stage.kinds() + extra


def test_players_move_one_after_another():
    stage = Stage(civs=3)
    with pytest.raises(Illegal, match="not your turn"):
        stage.rival.do(Study("TECH_POTTERY"))
    order = []
    for _ in range(4):
        order.append((stage.me.turn, stage.world.state.active))
        stage.realms[stage.world.state.active].do(EndTurn(regardless=True))
    assert order == [(1, 0), (1, 1), (1, 2), (2, 0)]


def test_all_blockers_are_named_at_once_and_the_turn_ends_when_they_are_settled():
    stage = Stage()
    stage.refuses(EndTurn(), "production, tech, civic")
    for command in (Produce(stage.capital.id, "UNIT_SCOUT"), Study("TECH_MINING"), Study("CIVIC_CODE_OF_LAWS")):
        stage.me.do(command)
    stage.me.do(EndTurn())
    assert stage.world.state.active == 1


def test_the_treasury_gains_the_income_shown():
    stage = Stage()
    stage.spawn("UNIT_ARCHER", FIELD)
    before = stage.me.overview()
    stage.next_turn()
    assert stage.empire.gold == before.gold + before.income.gold
    assert before.income.gold == stage.city().yields.gold - RULES.units["UNIT_ARCHER"].upkeep


def test_with_an_empty_treasury_the_costliest_unit_deserts():
    stage = Stage()
    for step, kind in enumerate(("UNIT_ARCHER", "UNIT_MODERN_ARMOR", "UNIT_WARRIOR")):
        stage.spawn(kind, FIELD + step)
    stage.empire.gold = 0.0
    stage.next_turn()
    assert (stage.kinds(), kinds_of(stage.me.news()), stage.empire.gold) == (
        ["UNIT_ARCHER", "UNIT_WARRIOR"],
        ["deserted"],
        0,
    )


def test_an_empire_with_neither_city_nor_settler_is_out():
    stage = Stage(settled=False)
    stage.me.do(Disband(stage.me.units()[0].id))
    stage.next_turn()
    assert (stage.world.state.ending, stage.world.state.winner) == ("domination", 1)


def test_to_concede_is_to_lose_and_those_who_last_longer_rank_higher():
    stage = Stage(civs=3)
    stage.found(FIELD)
    assert kinds_of(stage.me.do(Concede())) == ["conceded"]
    for player in (1, 2):
        stage.realms[player].do(EndTurn(regardless=True))
    assert (stage.world.state.active, stage.world.state.ending) == (1, None)
    stage.rival.do(Concede())
    assert (stage.world.state.winner, ranking(stage)) == (2, [2, 1, 0])


def test_the_score_counts_research_cities_and_what_is_in_them():
    stage, points = Stage(), NUMBERS.score
    stage.learn("TECH_POTTERY", "CIVIC_CODE_OF_LAWS")
    stage.install("DISTRICT_CAMPUS", HOMES[0] + 1)
    stage.install("BUILDING_STONEHENGE", HOMES[0] - 1)
    assert stage.me.standing().score == sum(points.values())


@pytest.mark.parametrize(("towns", "winner"), [([FIELD], 1), ([], None)])
def test_at_the_turn_limit_the_best_score_wins_and_a_tie_has_no_winner(towns, winner):
    stage = Stage(ground=SNOW, turns=3)
    for place in towns:
        stage.found(place, 1)
    stage.next_turn(2)
    assert stage.world.state.ending is None
    stage.next_turn()
    assert (stage.world.state.ending, stage.world.state.winner, stage.me.turn) == ("score", winner, 3)


@pytest.mark.parametrize(("victories", "ending"), [(("science",), "science"), (("domination",), None)])
def test_the_space_race_is_run_in_order_and_won_when_the_expedition_arrives(victories, ending):
    stage = Stage(victories=victories)
    stage.learn(*RULES.techs)
    stage.build("DISTRICT_SPACEPORT", HOMES[0] + 1)
    *launches, laser = (project.id for project in RULES.projects.values() if project.district == "DISTRICT_SPACEPORT")
    stage.refuses(Produce(stage.capital.id, launches[1]), f"follows {launches[0]}")
    for project in (*launches, laser, laser):
        stage.build(project)
    stage.refuses(Produce(stage.capital.id, launches[0]), "only once")
    assert (stage.me.overview().explored_percent, stage.rival.news()[-1].kind) == (100, "space_project")
    stage.next_turn((NUMBERS.light_years - 1) // stage.rival.rivals()[0].standing.light_years_per_turn)
    assert stage.world.state.ending is None
    stage.next_turn()
    assert stage.world.state.ending == ending
