from longgame.games.civ.api.commands import Study
from longgame.games.civ.rules import RULES
from tests.games.civ.engine.helpers import HOMES, SNOW, Stage, kinds_of


def plan(stage, tree="tech"):
    return [subject.id for subject in stage.me.studies(tree).plan]


def test_each_tree_takes_the_turns_foretold():
    for tree, subject in (("tech", "TECH_POTTERY"), ("civic", "CIVIC_CODE_OF_LAWS")):
        stage = Stage(ground=SNOW)
        (notice,) = stage.me.do(Study(subject))
        stage.next_turn(notice.amount - 1)
        assert stage.me.studies(tree).known == ()
        stage.next_turn()
        assert stage.me.studies(tree).known == (subject,)
        stage.refuses(Study(subject), "already known. Open now")


def test_a_far_goal_is_planned_with_all_that_it_needs_in_order():
    stage = Stage()
    stage.learn("TECH_POTTERY")
    goal = list(RULES.techs)[-1]
    stage.me.do(Study(goal))
    steps = plan(stage)
    assert (steps[-1], "TECH_POTTERY" in steps) == (goal, False)
    assert all(set(RULES.techs[step].after) <= {"TECH_POTTERY", *steps[:i]} for i, step in enumerate(steps))


def test_switching_keeps_progress_and_queueing_keeps_the_plan():
    stage = Stage()
    stage.me.do(Study("TECH_POTTERY"))
    stage.next_turn()
    stage.me.do(Study("TECH_MINING"))
    stage.me.do(Study("TECH_WRITING", queue=True))
    assert plan(stage) == ["TECH_MINING", "TECH_POTTERY", "TECH_WRITING"]
    assert [subject.progress > 0 for subject in stage.me.studies("tech").plan] == [False, True, False]
    stage.refuses(Study("TECH_MAGIC"), "does not exist")


def test_science_with_nowhere_to_go_is_kept():
    stage = Stage(ground=SNOW)
    stage.next_turn(12)
    stage.me.do(Study("TECH_POTTERY"))
    stage.next_turn()
    assert "learned" in kinds_of(stage.me.news())


def test_a_boost_pays_two_fifths_once():
    stage = Stage()
    stage.learn("TECH_POTTERY")
    stage.meet()
    stage.next_turn(3)
    writing = next(subject for subject in stage.me.studies("tech").open if subject.id == "TECH_WRITING")
    assert (writing.boosted, writing.boost_count, writing.progress) == (True, 1, round(writing.cost * 0.4))


def test_babylon_learns_a_boosted_technology_outright_whatever_it_follows():
    stage = Stage(civs=("CIVILIZATION_BABYLON", "CIVILIZATION_FRANCE"))
    stage.meet()
    stage.next_turn()
    assert stage.me.studies("tech").known == ("TECH_WRITING",)


def test_research_brings_a_new_era_and_shows_resources_on_tiles_seen_before():
    stage = Stage()
    stage.paint(HOMES[1], resource="RESOURCE_IRON")
    stage.reveal()
    assert (stage.me.tiles[HOMES[1]].resource, stage.me.overview().era) == (None, "ERA_ANCIENT")
    stage.learn("TECH_IRON_WORKING")
    assert (stage.me.tiles[HOMES[1]].resource, stage.me.overview().era) == ("RESOURCE_IRON", "ERA_CLASSICAL")
