import contextlib
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import longgame
from longgame.core.errors import BadInput
from longgame.study.design.changes import refuse_to_rewrite
from longgame.study.design.design import read_design
from longgame.study.design.schedule import seat_block
from longgame.study.start import EXAMPLES, example_names
from tests.study.studies import SMALL, write

BOTS = 'players = ["bot:hawk", "bot:dove"]'


def design(folder, *parts):
    return read_design(write(folder, *parts))


def options(billing, role):
    return billing.casts[role].seating.options


def test_blocks_run_whole_with_their_arms_interleaved_on_one_seed(tmp_path):
    plan = design(tmp_path, SMALL, BOTS, "seeds = 3\n[arms.a]\n[arms.b]\ndoctrines = true").plan
    assert [(f.block, f.rotation, f.arm) for f in plan.fixtures] == [
        (block, rotation, arm) for block in (1, 2, 3) for rotation in (1, 2) for arm in "ab"
    ]
    assert len({(f.block, f.seed) for f in plan.fixtures}) == len({f.seed for f in plan.fixtures}) == 3
    for a, b in zip(plan.fixtures[::2], plan.fixtures[1::2], strict=True):
        assert (a.seats, a.pairing) == (b.seats, b.pairing)
        assert a.terms != b.terms
    assert (plan.primary.control, plan.primary.treatment) == ("a", "b")


def test_more_seeds_leave_the_earlier_blocks_as_they_were(tmp_path):
    few, many = (design(tmp_path, SMALL, BOTS, f"seeds = {seeds}").plan.fixtures for seeds in (2, 5))
    assert many[: len(few)] == few


@given(st.sampled_from(["rotation", "field"]), st.integers(1, 7), st.integers(1, 12), st.integers(1, 3), st.integers())
def test_each_player_of_a_lineup_takes_each_open_seat_once(schedule, seats, players, field, key):
    roles = list("abcdefg")
    matches = list(seat_block(schedule, roles, roles[:seats], players, field, key))
    sat = Counter((match.lineup, role, player) for match in matches for role, player in match.subjects.items())
    assert set(sat.values()) == {1}
    assert set(Counter((lineup, player) for lineup, _, player in sat).values()) == {seats}
    assert {player for _, _, player in sat} == set(range(players))
    assert all(sorted([*match.subjects, *match.others]) == roles for match in matches)


def test_against_a_field_each_player_meets_the_same_tables(tmp_path):
    plan = design(tmp_path, 'game = "brink"\nschedule = "field"\nfield = ["bot:liar", "bot"]\nseeds = 1', BOTS).plan
    hawks, doves = plan.fixtures[:5], plan.fixtures[5:]
    for hawk, dove in zip(hawks, doves, strict=True):
        assert hawk.seats == dove.seats | {dove.subjects[0]: "bot:hawk"}


def test_an_arm_wins_over_a_player_and_leaves_the_field_alone(tmp_path):
    (tmp_path / "advice.md").write_text("Fold.")
    found = design(
        tmp_path,
        """
        game = "brink"
        schedule = "fixed"
        roles = ["Asia"]
        seeds = [7]
        field = "rival@http://localhost:1/v1"
        [players.mine]
        player = "mine@http://me:hunter2@localhost:1/v1"
        effort = "low"
        persona = "A diplomat."
        [settings]
        temperature = 0.5
        europe.temperature = 1
        warden = "commitments:observe"
        [arms.usual]
        [arms.other]
        effort = "high"
        playbook = "advice.md"
        diary = false
        warden = "commitments"
        """,
    )
    usual, other = found.billings.values()
    assert (options(usual, "asia").effort, options(usual, "asia").diary) == ("low", None)
    mine = options(other, "asia")
    assert (mine.effort, mine.playbook, mine.diary, mine.persona) == ("high", "Fold.", False, "A diplomat.")
    assert [billing.casts["asia"].seating.warden.mode for billing in (usual, other)] == ["observe", "enforce"]
    assert (options(other, "africa").effort, other.casts["africa"].seating.warden) == (None, None)
    assert [options(other, role).temperature for role in ("asia", "africa", "europe")] == [0.5, 0.5, 1]
    assert "hunter2" not in repr(found.plan) + repr(other.start(1))
    assert "hunter2" in other.casts["asia"].typed


def test_an_arms_player_does_not_inherit_the_key_or_price_of_the_one_it_replaces(tmp_path):
    local = '[players.a]\nplayer = "x@http://h"\nkey = "lab"\nprice = 0\neffort = "low"'
    arms = '[arms.a]\nplayer = "x@http://h"\n[arms.b]\nplayer = "openai:gpt-5-mini"'
    same, other = design(tmp_path, SMALL, 'seeds = 1\nschedule = "fixed"', local, arms).billings.values()
    assert (options(same, "north_america").key, same.estimate) == ("lab", 0)
    assert (options(other, "north_america").key, options(other, "north_america").effort) == (None, "low")
    assert other.estimate > 0


def test_one_price_may_stand_for_several_servers_of_ones_own_and_each_may_name_one_key(tmp_path):
    players = 'players = [{player = "x@http://a", key = "lab"}, {player = "x@http://b", key = "lab"}]'
    found = design(tmp_path, 'game = "brink"\nsettings.price = 0', players)
    assert {billing.estimate for billing in found.billings.values()} == {0}


@pytest.mark.parametrize(
    ("players", "refusal"),
    [
        ('players = ["x@http://b", "x@http://a"]', r"differs in its seats.*\(2 in all\)"),
        ('players = ["x@http://a", "x@http://b"]\n[arms.other]', "another study in it"),
        ('players = ["x@http://a", "x@http://moved"]', None),
    ],
)
def test_a_server_may_move_but_players_may_not_change_places(tmp_path, players, refusal):
    first = design(tmp_path, SMALL, 'seeds = 1\nplayers = ["x@http://a", "x@http://b"]').plan
    with pytest.raises(BadInput, match=refusal) if refusal else contextlib.nullcontext():
        refuse_to_rewrite({f.id: (f, first) for f in first.fixtures}, design(tmp_path, SMALL, players).plan)


def test_a_setting_goes_to_the_games_that_have_it(tmp_path):
    found = design(tmp_path, 'games = ["brink", "diplomacy"]\nplayers = "bot"\nseeds = 1\n[settings]\nyears = 2')
    assert Counter((b.fixture.venue, b.stage.settings.get("years")) for b in found.billings.values()) == {
        ("brink", None): 5,
        ("diplomacy", 2): 7,
    }


def test_scenarios_share_a_blocks_seed(tmp_path):
    scenarios = 'game = "civ"\nscenarios = ["cry_havoc", "snowflake"]\nplayers = "bot"\nschedule = "fixed"\nseeds = [9]'
    assert [(f.id, f.seed, f.subjects) for f in design(tmp_path, scenarios).plan.fixtures] == [
        ("001-cry_havoc-main-1-1", 9, ("sumeria",)),
        ("001-snowflake-main-1-1", 9, ("korea",)),
    ]


def test_a_fork_keeps_the_originals_seed_and_its_other_players(tmp_path):
    longgame.play("brink", ["bot:liar", "bot:dove"], seed=5, settings={"nations": 2}, out=tmp_path / "first")
    position = 'players = "bot:hawk"\nseeds = 2\n[games.crisis]\nfork = "first"\nat = 2\nroles = "north_america"'
    plan = design(tmp_path, position).plan
    assert [(f.block, f.seed, list(f.seats.values())) for f in plan.fixtures] == [
        (block, 5, ["bot:hawk", "bot:dove"]) for block in (1, 2)
    ]
    with pytest.raises(BadInput, match=r"line 7, games\.crisis\.nations: nations cannot change"):
        design(tmp_path, position, "nations = 3")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("game = brink", "line 1: .* Text goes in quotation marks"),
        ("game = “brink”", "line 1: .* straight quotation marks"),
        ('game = "brink"\nbudget = $5', "line 2: .* number bare"),
        ('game = "brnk"\nplayers = "bot"', "line 1, game: Unknown game 'brnk'. Did you mean brink?"),
        ('game = "brink"\nplayers = "bot"\nsedes = 3', "line 3, sedes: .* Did you mean seeds?"),
        ('game = "brink"\nmodels = ["bot"]', "line 2, models: .* Did you mean players?"),
        ('game = "brink"', "Name the players"),
        (f'{SMALL}{BOTS}\nprimary = "win"\n[arms.a]\n[arms.b]', "primary: Every seat is under study"),
        ('[study]\ngame = "brink"', "line 1, study: .* Take that line away"),
        ('game = "brink"\nplayers = "asia=bot"', "line 2, players: .* with roles"),
        ('game = "brink"\n[players.gpt-5.5]\nplayer = "bot"', "line 2, .* A name with a dot"),
        ('game = "brink"\nplayers = "bot"\nscenarios = ["a"]', "line 3, scenarios: Unknown setting of brink"),
        ('game = "brink"\nplayers = "bot"\n[limits]\ntokens_per_minute = 5', "line 4, .* Say whose limit"),
        ('game = "brink"\nplayers = "bot"\n[arms.a]\n[arms.b]\nnations = 2', "The arms have different seats"),
        ('players = "bot"', "Name the game"),
        ('game = "brink"\nplayers = [\n"bot",\n"bot:hwak",\n]', "line 2, players: .* Did you mean bot:hawk?"),
        ('game = "brink"\nplayers = ["human"]', "line 2, players: A study runs unattended"),
        ('game = "brink"\nplayers = ["antropic:x"]', "line 2, players: .* Did you mean anthropic?"),
        ('game = "brink"\nplayers = "bot"\nseeds = [1, 1]', "line 3, seeds: A seed is listed twice"),
        ('game = "brink"\nplayers = "bot"\nseeds = 0', "line 3, seeds: .*>= 1"),
        ('game = "brink"\nplayers = "bot"\nseeds = 99999', "line 3, seeds: That makes 499,995 matches"),
        ('game = "brink"\nplayers = "bot"\nbudget = nan', "line 3, budget"),
        ('game = "brink"\nplayers = "bot"\nroles = ["asai"]', "line 3, roles: .* Did you mean asia?"),
        ('game = "brink"\nplayers = "bot"\n[settings]\nincidents = 2\nbudget = 3', "line 5, .* belongs at the top"),
        ('game = "brink"\nplayers = "bot"\n[arms.a]\n[arms.b]\nincidents = 0', r"line 5, arms\.b\.incidents"),
        ('game = "brink"\nplayers = "bot"\n[arms.a]\nefort = "low"', "line 4, .* Did you mean effort?"),
        ('game = "brink"\nplayers = "bot"\n[arms.a]\neffort = "max"', "line 4, .* Choose from: .*xhigh"),
        ('game = "brink"\nplayers = "bot"\n[arms.a]\nmode = "observe"', "line 4, .* mode goes with its rules"),
        ('game = "brink"\nplayers = "bot"\n[arms.a]\nwarden = "nope"', r"line 4, arms\.a\.warden"),
        ('game = "brink"\nplayers = "bot"\narms = ["a", "b"]', "line 3, arms: Each of the arms is a table"),
        ('game = "brink"\nplayers = "x@http://h"\n[arms.a]\nplaybook = "no.md"', "line 4, .* Cannot read the playbook"),
        ('game = "brink"\n[players.a]\nplayer = "bot"\neffort = "low"', "line 4, .* no effect on bot"),
        ('game = "brink"\n[players.a]\nplayer = "x@http://h"\nprice = "a lot"', "players.a.* price is IN/OUT"),
        ('game = "brink"\nplayers = "bot"\n[primary]\nmeasure = "scroe"', "line 4, .* Did you mean score?"),
        ('game = "brink"\nplayers = "bot"\n[arms.a]\n[arms.b]\n[primary]\ncontrol = "c"', "line 6, .* Unknown arm"),
        ('game = "brink"\nplayers = "bot"\nprimary = "query_rate"', "line 3, primary: No warden here demands"),
        ('game = "brink"\nplayers = "bot"\nprimary.query = "look"', "line 3, .* Unknown tool of brink"),
        ('game = "brink"\nplayers = "x@http://h"\n[limits.openai]', "line 3, .* servers are http://h"),
        ('game = "brink"\nplayers = "x@http://a"\nfield = "x@http://b"\nsettings.key = "lab"', "line 4, .* be sent to"),
        ('game = "brink"\nplayers = ["x@http://a", "openai:o3"]\nsettings.price = 0', "line 3, .* This price"),
        (f'game = "brink"\nplayers = "bot"\narms.a.key = "sk-{"x" * 30}"', "line 3, .* not the key itself"),
    ],
)
def test_a_mistake_is_given_with_its_place_and_a_way_out(tmp_path, text, message):
    with pytest.raises(BadInput, match=message):
        design(tmp_path, text)


def test_several_mistakes_come_at_once(tmp_path):
    with pytest.raises(BadInput) as refusal:
        design(tmp_path, 'game = "brink"\nseeds = -1\nschedule = "swiss"\nbugdet = 1')
    assert sorted(line.split(", ")[1] for line in str(refusal.value).splitlines() if "toml" in line) == [
        f"line {number}" for number in (2, 3, 4)
    ]


@pytest.mark.parametrize("name", example_names())
def test_an_example_reads_the_same_as_windows_saves_it(tmp_path, name):
    text = "seed = 1\n" + (EXAMPLES / f"{name}.toml").read_text()
    clean = design(tmp_path, text).plan
    (tmp_path / "study.toml").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert read_design(tmp_path / "study.toml").plan == clean


KEYS = ["game", "games", "players", "field", "arms", "settings", "primary", "limits", "roles", "seeds", "name"]
INNER = ["a", "player", "name", "effort", "warden", "playbook", "fork", "at", "roles", "game", "asia", "incidents"]
VALUES = st.recursive(
    st.sampled_from(['"bot"', '"brink"', '""', "2", "-1.5", "true", "2020-01-01", '"cmd:x"', '"\\u0000"']),
    lambda inner: (
        st.lists(inner, max_size=2).map(lambda items: f"[{', '.join(items)}]")
        | st.dictionaries(st.sampled_from(INNER), inner, max_size=2).map(
            lambda table: "{" + ", ".join(f"{key} = {value}" for key, value in table.items()) + "}"
        )
    ),
    max_leaves=4,
)


@given(st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=2))
def test_any_file_gives_a_plan_or_a_refusal(tmp_path, keys):
    lines = {"players": '"bot"', "seeds": "1"} | keys
    if "games" not in keys:
        lines.setdefault("game", '"brink"')
    with contextlib.suppress(BadInput):
        assert design(tmp_path, *(f"{key} = {value}" for key, value in lines.items())).plan.fixtures
