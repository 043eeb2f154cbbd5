from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.diplomacy_agreement import concerted_orders
from longgame.games.diplomacy import Board
from longgame.games.diplomacy.engine.errors import UnknownName
from longgame.games.diplomacy.engine.geography import POWERS, PROVINCES, full_name
from longgame.games.diplomacy.engine.orders import Build, Move
from longgame.games.diplomacy.engine.units import KIND_NAMES
from longgame.games.diplomacy.notation import AmbiguousOrder, read_order, read_orders, read_power, read_province
from tests.games.diplomacy.engine.helpers import boards

DAIDE_CODES = {"ENG": "ECH", "LYO": "GOL", "BOT": "GOB"}


def daide(location):
    province, _, coast = location.partition("/")
    return f"({province} {coast}S)" if coast else DAIDE_CODES.get(province, province)


def judge(location):
    province, _, coast = location.partition("/")
    return province.title() + (f"({coast.lower()})" if coast else "")


# How a style writes a place, a unit, the mark of a convoyed move, and each kind of order in the sequence of KINDS.
KINDS = ["Hold", "Move", "SupportHold", "SupportMove", "Convoy", "Retreat", "Disband", "Build", "Waive"]
STYLES = {
    "lower case": (
        str.lower,
        lambda kind, place: f"{kind.lower()} {place}",
        " via",
        "{u} h|{u}-{d}|{u} s {a}|{u} s {a}-{d}|{u} c {a}-{d}|{u} r {d}|{u} d|{u} b|waive",
    ),
    "bullets and arrows": (
        full_name,
        lambda kind, place: f"{KIND_NAMES[kind].title()} in {place}",
        " (by convoy)",
        "- **{u}** holds.|1. {u} → {d}|• {u} supports {a} to hold|* {u} supports {a} ⇒ {d}|`{u} convoys {a} – {d}`"
        "|{u} retreats to {d}.|Disband {u}|Build a new {u}|Waive.",
    ),
    "judge": (
        judge,
        lambda kind, place: f"{kind} {place}",
        " via convoy",
        "{u} stands|{u} -> {d}|{u} SUPPORT {a}|{u} s {a} m {d}|{u} CONVOY {a} -> {d}"
        "|{u} - {d}|remove {u}|build {u}|waive",
    ),
    "webDiplomacy": (
        full_name,
        lambda kind, place: f"{KIND_NAMES[kind]} at {place}",
        " via convoy",
        "The {u} hold.|The {u} move to {d}|The {u} support hold at {from}.|The {u} support move to {d} from {from}."
        "|The {u} convoy to {d} from {from}.|The {u} retreat to {d}.|Destroy the {u}.|Build {u}.|Postpone build.",
    ),
    "DAIDE": (
        daide,
        lambda kind, place: f"(ENG {'AMY' if kind == 'A' else 'FLT'} {place})",
        " VIA (NTH ECH)",
        "{u} HLD|{u} MTO {d}|{u} SUP {a}|{u} SUP {a} MTO {d}|{u} CVY {a} CTO {d}|{u} RTO {d}|{u} DSB|{u} BLD|ENG WVE",
    ),
}


def write(order, style):
    place, unit, via, forms = STYLES[style]
    parts = {}
    if hasattr(order, "unit"):
        parts["u"] = unit(order.unit.kind, place(order.unit.location))
    if hasattr(order, "aided"):
        parts |= {"a": unit(order.aided.kind, place(order.aided.location)), "from": place(order.aided.location)}
    if hasattr(order, "destination"):
        parts["d"] = place(order.destination)
    text = forms.split("|")[KINDS.index(type(order).__name__)].format(**parts)
    return text + via if isinstance(order, Move) and order.via else text


@st.composite
def positions(draw):
    """Boards in each kind of phase."""
    board = draw(boards(draw(st.sampled_from(["S1901M", "S1901M", "W1901A"]))))
    if draw(st.booleans()):
        random = draw(st.randoms(use_true_random=True))
        later = [board.resolve(concerted_orders(board, random)) for _ in range(10)]
        return next((one for one in later if one.dislodged), board)
    return board


def all_orders(board):
    return [(power, order) for power in POWERS for orders in board.options(power).values() for order in orders]


@settings(max_examples=30)
@given(positions())
def test_every_legal_order_is_read_back_in_every_style(board):
    for power, order in all_orders(board):
        for style in STYLES:
            assert read_order(board, power, write(order, style)) == order


@settings(max_examples=30)
@given(positions())
def test_without_unit_types_an_order_is_itself_or_ambiguous(board):
    for power, order in all_orders(board):
        text = " ".join(word for word in str(order).split() if word not in ("A", "F"))
        try:
            assert read_order(board, power, text) == order
        except AmbiguousOrder as error:
            assert str(order) in error.nearest
            assert isinstance(order, Build) or "TYR" in text


@given(boards(), st.sampled_from(list(STYLES)), st.sampled_from([", ", "; ", "\n", "\r\n"]), st.randoms())
def test_a_whole_sheet_is_read_back(board, style, separator, random):
    for power, orders in concerted_orders(board, random).items():
        sheet = read_orders(board, power, separator.join(write(order, style) for order in orders))
        assert (sheet.orders, sheet.refused) == (orders, [])


WORDS = "A F - S C H R D B VIA WAIVE from ENG NOR TYR LIV /nc (sc) north , ; : . 1 France CTO PAR MAR BUR BRE"
jumble = st.lists(st.sampled_from(WORDS.split()) | st.sampled_from(list(PROVINCES)), max_size=10).map(" ".join)


@settings(max_examples=400)
@given(st.sampled_from([Board(), Board.from_dict(Board().to_dict() | {"name": "W1901A"})]), st.text() | jumble)
def test_any_text_gives_legal_orders_or_errors(board, text):
    sheet = read_orders(board, "france", text)
    legal = [order for orders in board.legal_orders("france").values() for order in orders]
    assert all(str(order) in legal for order in sheet.orders)
    assert all(str(error).isprintable() or not text.isprintable() for error in sheet.refused)
    assert all(order in legal for error in sheet.refused for order in error.nearest)
    assert sheet.orders or sheet.refused or not text.strip()


@given(positions(), st.randoms(use_true_random=True))
def test_every_illegal_order_has_a_reason_of_its_own(board, random):
    places = [*board.units, *board.dislodged, *random.sample(list(PROVINCES), 3), "SPA/NC", "BUL/SC", "NOR", "TYR"]
    forms = ["{} H", "{} - {}", "{} - {} VIA", "{} - {} - {}", "{} S {}", "{} S {} - {}", "{} C {} - {}", "{} R {}"]
    forms += ["{} D", "A {} B", "F {} B"]
    texts = [random.choice(forms).format(*random.choices(places, k=3)) for _ in range(30)]
    for error in read_orders(board, "austria", texts).refused:
        assert error.reason != "it is not among the legal orders", error.text


@given(st.text() | jumble)
def test_any_text_is_a_name_or_an_error(text):
    with suppress(UnknownName):
        assert read_power(text) in POWERS
    with suppress(UnknownName):
        assert read_province(text) in PROVINCES
