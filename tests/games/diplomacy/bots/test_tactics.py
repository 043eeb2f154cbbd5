import pytest

from tests.games.diplomacy.bots.helpers import Table

pytestmark = pytest.mark.parametrize("seed", range(3))


def test_supports_an_attack_on_a_guarded_centre(seed):
    units = {"france": ["A SPA", "F MAO"], "england": ["A POR"]}
    table = Table("france", units, {"france": ["SPA", "MAR", "BRE"], "england": ["POR"]}, name="F1901M", seed=seed)
    table.orders()
    assert table.game.board.centers["POR"] == "france"


def test_convoys_an_army_off_an_island(seed):
    units = {"england": ["A LON", "F ENG", "F NTH"], "turkey": ["A ANK"]}
    centers = {"england": ["LON", "EDI", "LVP"], "turkey": ["ANK"]}
    table = Table("england", units, centers, seed=seed)
    table.orders()
    [army] = [unit for unit in table.game.board.units_of("england") if unit.kind == "A"]
    assert army.province in ("BEL", "HOL", "DEN", "NWY", "BRE")


def test_covers_an_exposed_centre(seed):
    units = {"turkey": ["A SYR"], "italy": ["F EAS"]}
    table = Table("turkey", units, {"turkey": ["SMY", "ANK", "CON"], "italy": ["NAP"]}, name="F1901M", seed=seed)
    assert table.orders().orders == ["A SYR - SMY"]


def test_retreats_into_a_free_centre(seed):
    units = {"france": ["A BUR"], "germany": ["A MUN", "A RUH"]}
    table = Table("france", units, name="F1901M", seed=seed)
    table.orders(france=["A BUR H"], germany=["A MUN - BUR", "A RUH S A MUN - BUR"])
    assert table.orders().orders == ["A BUR R BEL"]


def test_two_units_never_retreat_to_one_province(seed):
    units = {"france": ["A BUR", "A HOL"], "germany": ["A MUN", "A RUH", "A KIE", "F HEL"]}
    table = Table("france", units, name="F1901M", seed=seed)
    attacks = ["A MUN - BUR", "A RUH S A MUN - BUR", "A KIE - HOL", "F HEL S A KIE - HOL"]
    table.orders(france=["A BUR H", "A HOL H"], germany=attacks)
    table.orders()
    assert len(table.game.board.units_of("france")) == 2


def test_builds_all_it_can_and_a_fleet_on_an_island(seed):
    table = Table("england", {"england": ["A YOR"], "turkey": ["A ANK"]}, name="W1901A", seed=seed)
    orders = table.orders().orders
    assert len(orders) == 2
    assert any(order.startswith("F") for order in orders)


def test_disbands_the_unit_that_is_of_least_use(seed):
    units = {"austria": ["A VIE", "F BAR"], "russia": ["A GAL"]}
    table = Table("austria", units, {"austria": ["VIE"], "russia": ["WAR"]}, name="W1901A", seed=seed)
    assert table.orders().orders == ["F BAR D"]
