"""Random commands, most of them plausible and some of them nonsense, in a crowded little world."""

from itertools import chain
from random import Random
from typing import get_args

from longgame.games.civ.api import commands as c
from longgame.games.civ.api.grid import grid_of
from longgame.games.civ.api.tiles import BARBARIANS, FREE_CITIES, Tile, is_land
from longgame.games.civ.engine import building, cities, great_people, religion, research, units
from longgame.games.civ.engine.realm import EngineRealm
from longgame.games.civ.engine.setup import Atlas, Setup
from longgame.games.civ.engine.turns import start_game
from longgame.games.civ.rules import RULES

GRID = grid_of(22, 14)
_TERRAINS = ["GRASS"] * 5 + ["PLAINS"] * 4 + ["DESERT", "TUNDRA", "MOUNTAIN", "COAST"]
_AGENTS = [*(c.unit for c in RULES.callings.values()), *["UNIT_SPY", "UNIT_APOSTLE", "UNIT_BOMBER"] * 3]
_AGENTS += ["UNIT_MISSIONARY", "UNIT_INQUISITOR", "UNIT_ROCK_BAND"] * 2
_DISTRICTS = ["HOLY_SITE", "THEATER", "CAMPUS", "COMMERCIAL_HUB", "INDUSTRIAL_ZONE", "NEIGHBORHOOD", "SPACEPORT"]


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
    outposts = (GRID.at(4, 12), GRID.at(10, 12))
    for place in chain(*towns, outposts):
        tiles[place] = Tile("TERRAIN_GRASS", river=True)
    civs, difficulty = random.sample(list(RULES.civilizations), 3), random.choice(list(RULES.difficulties))
    atlas = Atlas(GRID.width, GRID.height, tiles, [capital for capital, _ in towns], outposts)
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
        _endow(world, random, empire)
    world.state.era, world.state.era_began = random.randrange(8), random.choice((1, -40))
    if world.state.era >= 2:
        world.state.congress.next_session = 2
        world.state.congress.agenda = random.sample(list(RULES.resolutions), 3)
    for owner in [0, 1, 2] * 9:
        kind = random.choice([*RULES.units, *["UNIT_BUILDER", "UNIT_TRADER", "UNIT_SETTLER", "UNIT_TANK"] * 5])
        _enlist(world, random, owner, kind)
    for owner in [0, 1, 2] * 4:
        _enlist(world, random, owner, random.choice(_AGENTS))
    for kind in ("UNIT_WARRIOR", "UNIT_ARCHER", "UNIT_MUSKETMAN"):
        _enlist(world, random, BARBARIANS, kind)
    for one, other in ((0, 1), (1, 2), (0, 2)):
        if random.random() < 0.5:
            world.meet(one, other)
            world.empires[one].relations[other].war_since = world.empires[other].relations[one].war_since = -9
    return world


def _endow(world, random, empire):
    """With the means for religion, diplomacy, espionage and nuclear war, and with cities that may waver."""
    empire.favor, empire.envoys = random.choice((0, 200)), 5
    empire.arsenal = {random.choice(list(RULES.weapons)): 1} if random.random() < 0.6 else {}
    empire.holy_city = next(iter(empire.cities.values())).at if random.random() < 0.6 else None
    empire.great_points = {calling: random.choice((0.0, 200.0)) for calling in RULES.callings}
    for city in empire.cities.values():
        city.loyalty = random.choice((100, 100, 60, 3))
        religion.press(world, city, random.choice(list(RULES.religions)[:3]), random.choice((0, 300, 2000)))
        sites = [place for place in city.tiles if place != city.at and is_land(world.tiles[place])]
        for name, place in zip(random.sample(_DISTRICTS, 3), sites, strict=False):
            building.complete(world, city, RULES.items[RULES.versions[empire.civ][f"DISTRICT_{name}"]], place)
        for name in random.sample(["BUILDING_MISSILE_SILO", "BUILDING_ROYAL_SOCIETY", "BUILDING_AMPHITHEATER"], 2):
            building.complete(world, city, RULES.items[name], None)
        great_people.add_works(world, city, "WRITING", 1)
    for minor in world.city_states[: random.randrange(3)]:
        world.meet(empire.id, minor.id)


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
        if RULES.units[kind].unit_class == "RELIGIOUS":
            unit.identity = random.choice(list(RULES.religions)[:3])
        elif people := [p for p in RULES.great_people.values() if RULES.callings[p.calling].unit == kind]:
            person = random.choice(people)
            unit.identity, unit.charges = person.id, person.works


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
        town, belief = pick(towns, [near]), pick(RULES.beliefs, ["x"])
        weapon = pick(realm.arsenal().weapons, ["x", *RULES.weapons])
        suited |= {
            "RELIGIOUS": [c.Preach(id_, town), c.Preach(id_), c.Evangelize(id_, belief), c.Attack(id_, near)],
            "GREAT_PERSON": [c.Activate(id_, town), c.Activate(id_)],
            "MUSICAL": [c.Perform(id_, min(foes, key=lambda at: GRID.distance(at, unit.at), default=town))],
            "ESPIONAGE": [c.SendSpy(id_, town, pick(RULES.missions, [None, "x"]))],
            "AIR_BOMBER": [c.Deliver(id_, pick(foes, [near]), weapon)],
        }
        suited["UNIT_BUILDER"].append(c.Sacrifice(id_))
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
        keen = [attack] * 3 if realm.targets(unit.id) else []
        keen += suited.get(unit.kind) or suited.get(RULES.units[unit.kind].unit_class, [])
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
                c.Launch(city.id, pick([other.at for other in realm.foreign_cities()], anywhere), pick(RULES.weapons)),
                c.AssignGovernor(city.id, pick([post.governor for post in realm.governors().posts], RULES.governors)),
                *[c.DecideFate(city.id, literal(c.Fate))] * (20 if city.fates else 1),
            ]
        )
    politics, met = realm.politics(), [rival.standing.player for rival in realm.rivals()]
    other = pick(realm.met(), [-1, 0, 1, 2, 3, 5, FREE_CITIES, BARBARIANS])

    def terms(player):
        held = realm.tradable(player).resources if player in (realm.player, *met) else ()
        resources = tuple(pick(held, ["x", "RESOURCE_IRON"]) for _ in range(random.randrange(2)))
        return c.Terms(
            pick([0, 40], [-5, 10**6]), pick([0, 1], [-1, 900]), resources, random.random() < 0.2, pick([0, 0, 9], [-1])
        )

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
    others += [
        c.Propose(other, "alliance", alliance=pick(RULES.alliances, ["x"])),
        c.Propose(other, "deal", joint_war=pick(met, [realm.player, 3, 9])),
        c.SendEnvoy(other),
    ]
    return pick(answers, others if random.random() < 0.6 else _affairs(realm, random, pick))


def _affairs(realm, random, pick):
    person = pick([each.person for each in realm.candidates()], ["x", *RULES.great_people])
    governor, promotion = pick(RULES.governors, ["x"]), pick(RULES.governor_promotions.values())
    beliefs = [
        pick([b.id for b in RULES.beliefs.values() if b.kind == k], RULES.beliefs) for k in ("FOLLOWER", "FOUNDER")
    ]
    agenda = realm.congress().agenda or ["x"]
    votes = (c.Vote(name, pick([1, 2], [0, 3]), pick([0, 1, 2], [-1, 9]), pick([1, 4], [0, 999])) for name in agenda)
    return [
        c.FoundReligion(pick(RULES.religions, ["x"]), *beliefs),
        c.Recruit(person, random.choice((None, "gold", "faith"))),
        c.PassOver(person),
        c.AppointGovernor(governor),
        c.PromoteGovernor(pick([promotion.governor], [governor]), promotion.id),
        c.Dedicate(pick(RULES.dedications, ["x"])),
        c.QueueVotes(tuple(votes)[: random.randint(0, 3)]),
    ]
