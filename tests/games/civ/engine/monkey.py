"""Random commands, most of them plausible and some of them nonsense, in a crowded little world."""

from itertools import chain
from random import Random
from typing import get_args

from longgame.games.civ.api import commands as c
from longgame.games.civ.api.grid import grid_of
from longgame.games.civ.api.tiles import BARBARIANS, Tile, is_land
from longgame.games.civ.engine import cities, research, units
from longgame.games.civ.engine.realm import EngineRealm
from longgame.games.civ.engine.setup import Atlas, Setup
from longgame.games.civ.engine.turns import start_game
from longgame.games.civ.rules import RULES

GRID = grid_of(22, 14)
_TERRAINS = ["GRASS"] * 5 + ["PLAINS"] * 4 + ["DESERT", "TUNDRA", "MOUNTAIN", "COAST"]


def _tile(random, place):
    if GRID.rows[place] < 3:
        return Tile("TERRAIN_COAST" if GRID.rows[place] else "TERRAIN_OCEAN")
    tile = Tile(f"TERRAIN_{random.choice(_TERRAINS)}")
    if not is_land(tile):
        return tile
    return Tile(
        tile.terrain,
        hills=random.random() < 0.2,
        river=random.random() < 0.2,
        feature=random.choice(["FEATURE_FOREST", "FEATURE_JUNGLE", "FEATURE_MARSH", *[None] * 9]),
        resource=random.choice(list(RULES.resources)) if random.random() < 0.2 else None,
        landmark="village" if random.random() < 0.03 else None,
    )


def crowded_world(random: Random):
    """Three rich empires, some way through the trees, with weak cities and with armies at each other's gates."""
    tiles = [_tile(random, place) for place in range(GRID.size)]
    towns = [[GRID.at(x, 3), GRID.at(x + 1, 8)] for x in (2, 7, 12)]
    for place in chain(*towns):
        tiles[place] = Tile("TERRAIN_GRASS", river=True)
    civs, difficulty = random.sample(list(RULES.civilizations), 3), random.choice(list(RULES.difficulties))
    atlas = Atlas(GRID.width, GRID.height, tiles, [capital for capital, _ in towns])
    world = start_game(Setup(tuple(civs), difficulty=difficulty), atlas, random.randrange(99))
    progress = random.random() ** 2
    for empire, places in zip(world.civs, towns, strict=True):
        cities.found(world, next(iter(empire.units.values())))
        if not world.occupant(places[1]):
            cities.found(world, units.raise_unit(world, empire.id, "UNIT_SETTLER", places[1]))
        for table in (RULES.techs, RULES.civics):
            for subject in list(table)[: int(len(table) * progress)]:
                research.learn(world, empire, subject)
        empire.gold, empire.faith = 3000.0, 300.0
        empire.stockpiles = {name: 40 for name, entry in RULES.resources.items() if entry.kind == "STRATEGIC"}
        for city in empire.cities.values():
            cities.resize(world, city, random.randint(1, 9))
    for owner in [0, 1, 2] * 9:
        kind = random.choice([*RULES.units, *["UNIT_BUILDER", "UNIT_TRADER", "UNIT_SETTLER", "UNIT_TANK"] * 5])
        _enlist(world, random, owner, kind)
    for kind in ("UNIT_WARRIOR", "UNIT_ARCHER", "UNIT_MUSKETMAN"):
        _enlist(world, random, BARBARIANS, kind)
    for one, other in ((0, 1), (1, 2), (0, 2)):
        if random.random() < 0.5:
            world.meet(one, other)
            world.empires[one].relations[other].war_since = world.empires[other].relations[one].war_since = -9
    return world


def _enlist(world, random, owner, kind):
    if world.layer_of(kind) is None:
        places = [city.at for city in world.empires[owner].cities.values()]
    else:
        afloat = RULES.class_of(kind).domain == "SEA"
        free = (place for place in range(GRID.size) if not world.occupant(place) and place not in world.cities)
        places = [p for p in free if (world.tiles[p].terrain == "TERRAIN_COAST" if afloat else is_land(world.tiles[p]))]
        places = [place for place in places if GRID.xy(place)[0] < 15]
    if places:
        unit = units.raise_unit(world, owner, kind, random.choice(places))
        unit.experience, unit.health = random.choice((0, 50)), random.choice((30, 100))
        units.refresh(world, unit)


def random_command(realm: EngineRealm, random: Random) -> c.Command:
    """It uses only what the realm shows, so that two realms that show the same give the same command."""

    def pick(likely, anything=()):
        likely, anything = list(likely), list(anything)
        return random.choice(likely if likely and (not anything or random.random() < 0.85) else anything)

    def literal(kind):
        return random.choice(get_args(kind))

    anywhere, roll = range(-1, GRID.size + 1), random.random()
    if roll < 0.05:
        return c.Concede() if roll < 0.0005 else c.EndTurn(regardless=roll > 0.005)
    if roll < 0.6 and (own := realm.units()):
        unit = pick([unit for unit in own if unit.moves], own)
        near = pick(GRID.within(unit.at, random.choice((1, 2, 4))), anywhere)
        towns = [city.at for city in (*realm.cities(), *realm.foreign_cities())]
        foes = [other.at for other in (*realm.foreign_units(), *realm.foreign_cities())]
        site = pick([task.at for task in realm.tasks()], [near])
        works = realm.works(site) if 0 <= site < GRID.size else []
        id_ = unit.id if random.random() < 0.98 else 7
        suited = {
            "UNIT_SETTLER": [c.FoundCity(id_, pick([site.at for site in realm.city_sites()], [None, near]))],
            "UNIT_BUILDER": [c.Improve(id_, pick(works, ["build_route", "x", *RULES.improvements]), site)],
            "UNIT_TRADER": [c.StartRoute(id_, pick(towns, [near])), c.MoveTrader(id_, pick(towns, [near]))],
        }
        attack = c.Attack(
            id_, pick(realm.targets(unit.id) or [at for at in foes if GRID.distance(at, unit.at) < 4], [near])
        )
        others = [
            *[c.Move(id_, near), c.Move(id_, pick(towns, [near])), attack] * 2,
            c.Hold(id_, literal(c.Stance)),
            c.Automate(id_),
            c.Pillage(id_),
            c.Upgrade(id_),
            c.Improve(id_, "build_route"),
            c.Promote(id_, pick(unit.promotion_choices, RULES.promotions)),
            c.Disband(id_) if random.random() < 0.2 else attack,
        ]
        keen = suited.get(unit.kind, [attack] if realm.targets(unit.id) else [])
        return pick(keen, chain(others, *suited.values()) if random.random() < 0.2 else others)
    if roll < 0.8 and (own := realm.cities()):
        city = pick([city for city in own if city.fates], own)
        item = pick([option.item for option in realm.build_options(city.id)], ["x", *RULES.items])
        return random.choice(
            [
                c.Produce(city.id, item, pick(city.tiles, [None, -1]), random.random() < 0.3),
                c.Produce(city.id, item, pick(city.tiles)),
                c.Purchase(city.id, item, literal(c.Currency)),
                c.BuyTile(city.id, pick([offer.at for offer in realm.tile_offers(city.id)], anywhere)),
                c.SetFocus(city.id, literal(c.Focus)),
                c.Strike(city.id, pick(realm.strike_targets(city.id), anywhere)),
                *[c.DecideFate(city.id, literal(c.Fate))] * (20 if city.fates else 1),
            ]
        )
    politics, met = realm.politics(), [rival.standing.player for rival in realm.rivals()]
    other = pick(met, [-1, 0, 1, 2, 3, BARBARIANS])

    def terms(player):
        held = realm.tradable(player).resources if player in (realm.player, *met) else ()
        resources = tuple(pick(held, ["x", "RESOURCE_IRON"]) for _ in range(random.randrange(2)))
        return c.Terms(pick([0, 40], [-5, 10**6]), pick([0, 1], [-1, 900]), resources, random.random() < 0.2)

    answers = [c.Answer(p.sender, p.kind, random.random() < 0.8) for p in realm.proposals()]
    others = [
        c.Study(pick(RULES.research, ["x"]), random.random() < 0.3),
        c.SetPolicies({random.randrange(-1, len(politics.slots) + 1): pick(politics.cards, [None, "x"])}),
        c.ChangeGovernment(pick(politics.governments, ["x"])),
        c.ChoosePantheon(pick(RULES.beliefs, ["x"])),
        c.MakeGesture(other, literal(c.Gesture)),
        c.Propose(other, literal(c.ProposalKind)),
        c.Propose(other, literal(c.ProposalKind), terms(realm.player), terms(other)),
        c.Answer(other, literal(c.ProposalKind), accept=True),
        c.SendMessage(other, "Hello"),
    ]
    return pick(answers, others)
