from hypothesis import strategies as st

from longgame.games.diplomacy import Board
from longgame.games.diplomacy.engine.geography import CENTERS, POWERS, PROVINCES, SEAS, distances
from longgame.games.diplomacy.engine.units import UNITS


def board_with(name="S1901M", centers=None, **units):
    """`board_with(france="A PAR, F BRE")`. Without `centers`, each power owns its homes."""
    owned = centers and {power: text.split() for power, text in centers.items()}
    listed = {power: text.split(", ") for power, text in units.items()}
    return Board.from_dict({"name": name, "units": listed, "centers": owned})


def play(name="S1901M", **orders):
    """The board after these orders, each given to a unit that stands where the order begins. `A PAR` gives none."""
    lists = {power: text.split(", ") for power, text in orders.items()}
    units = {power: ", ".join(" ".join(order.split()[:2]) for order in given) for power, given in lists.items()}
    given = {power: [order for order in some if len(order.split()) > 2] for power, some in lists.items()}
    return board_with(name, **units).resolve(given)


def result_at(board, province):
    """The result of the unit that began the last phase in the province."""
    return next(result for result in board.results if result.unit and result.unit.province == province)


def moved(board):
    """`PAR>BUR` for each move or retreat that succeeded."""
    movers = [result.order for result in board.results if result.succeeded and hasattr(result.order, "destination")]
    return {f"{order.unit.province}>{order.destination}" for order in movers if not hasattr(order, "aided")}


def dislodged(board):
    return {result.unit.province for result in board.results if result.dislodged_by}


def retreats(board):
    return {province: " ".join(fugitive.retreats) for province, fugitive in board.dislodged.items()}


def units_of(board, power):
    return ", ".join(map(str, board.units_of(power)))


def refusals(board):
    return [result.reason for result in board.results if result.order is None]


@st.composite
def boards(draw, name="S1901M"):
    """Positions crowded around a sea."""
    random = draw(st.randoms(use_true_random=False))
    near = list(distances(draw(st.sampled_from(sorted(SEAS)))))[: draw(st.integers(4, 18))]
    powers = POWERS[: draw(st.integers(2, 4))]
    units = {power: [] for power in powers}
    for province in near:
        if random.random() < 0.85:
            units[random.choice(powers)].append(random.choice([n for n, u in UNITS.items() if u.province == province]))
    centers = {power: [] for power in powers}
    for center in CENTERS:
        if random.random() < 0.4:
            home = PROVINCES[center].home
            centers[home if home in powers else random.choice(powers)].append(center)
    return Board.from_dict({"name": name, "units": units, "centers": centers})
