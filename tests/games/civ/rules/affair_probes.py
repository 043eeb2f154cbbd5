"""The probes for the stats of religion, culture, diplomacy, loyalty, spies and nuclear weapons."""

from longgame.games.civ.api import commands as c
from longgame.games.civ.engine import great_people, religion
from longgame.games.civ.rules import RULES
from tests.games.civ.engine.helpers import FIELD
from tests.games.civ.rules.probes import PROBES, probe

__all__ = ["PROBES"]


@probe("sacrifice_percent")
def _(s, it):
    s.me.do(c.Produce(s.capital.id, "PROJECT_PUBLIC_LEVY"))
    return s.me.do(c.Sacrifice(s.spawn("UNIT_BUILDER", s.capital.at + 1).id))


# Religion


@probe("convert_YIELD")
def _(s, it):
    s.arrange(["HOLY_CITY"])
    return s.me.overview().income


@probe("pressure_percent")
def _(s, it):
    s.arrange(["HOLY_CITY"])
    s.towns(2)
    return s.me.congregations()[-1].pressure


@probe("spread", "purge")
def _(s, it):
    town = s.towns(2)[-1]
    religion.press(s.world, town, "RELIGION_ISLAM", 600)
    s.grow(40, town)
    s.me.do(c.Preach(s.unit(it.item, town.at, identity="RELIGION_SHINTO").id))
    return s.me.congregations()[-1].followers


@probe("zeal", "debater")
def _(s, it):
    ours = s.unit(it.item, FIELD, identity="RELIGION_SHINTO")
    theirs = s.spawn("UNIT_APOSTLE", FIELD + 1, s.other, identity="RELIGION_ISLAM")
    return s.rival.forecast(theirs.id, FIELD), s.me.obstacle(c.Attack(ours.id, FIELD + 1))


@probe("evangelist")
def _(s, it):
    s.arrange(["HOLY_CITY"])
    return s.me.do(c.Evangelize(s.unit(it.item, FIELD, identity=s.empire.religion).id, "BELIEF_HOLY_ORDER"))


# Great people and tourism


@probe(*(calling.stat for calling in RULES.callings.values()))
def _(s, it):
    s.next_turn()
    return s.me.candidates()


@probe("great_points_percent")
def _(s, it):
    [calling] = map(RULES.callings.get, it.tags)
    s.have(calling.district or "DISTRICT_THEATER")
    s.have(next(name for name, item in RULES.buildings.items() if calling.stat in [e.stat for e in item.effects]))
    s.next_turn(4)
    return s.me.candidates()


@probe("writing_slots", "art_slots", "music_slots")
def _(s, it):
    return s.me.galleries()


@probe("work_culture", "work_tourism")
def _(s, it):
    s.have("BUILDING_BROADCAST_CENTER")
    great_people.add_works(s.world, s.capital, *it.tags, 1)
    return s.city().yields, s.me.prospects()[0].tourism


def attract(s):
    for wonder in ("BUILDING_STONEHENGE", "BUILDING_PYRAMIDS", "BUILDING_ORACLE"):
        s.have(wonder)
    s.meet()


@probe("wonder_tourism", "tourism", "tourism_percent")
def _(s, it):
    attract(s)
    return s.me.prospects()[0].tourism


@probe("visitor_percent")
def _(s, it):
    s.meet()
    s.install("BUILDING_EIFFEL_TOWER", s.their_capital.at + 1, s.their_capital)
    s.next_turn()
    return s.me.prospects()[1].tourists_per_turn


@probe("concert")
def _(s, it):
    return s.me.do(c.Perform(s.unit(it.item, s.their_capital.at + 1).id))


# Diplomacy


@probe("influence", "envoys")
def _(s, it):
    s.next_turn()
    return s.me.embassies()


@probe("favor", "diplomatic_points")
def _(s, it):
    s.next_turn()
    return s.me.prospects()[0]


@probe("alliances")
def _(s, it):
    s.learn("CIVIC_CIVIL_SERVICE", player=s.other)
    s.agree("friendship")
    return s.me.do(c.Propose(s.other, "alliance", alliance="ALLIANCE_MILITARY"))


@probe("casus_belli")
def _(s, it):
    s.meet()
    s.learn("TECH_EDUCATION")
    s.me.do(c.MakeGesture(s.other, "denounce"))
    s.next_turn(RULES.numbers.denounce_notice)
    return s.me.do(c.MakeGesture(s.other, "colonial_war"))


# Loyalty, spies and weapons


@probe("governor_titles")
def _(s, it):
    return s.me.governors()


@probe("loyalty")
def _(s, it):
    s.capital.loyalty = 50
    s.next_turn()
    return s.city().loyalty


@probe("spies")
def _(s, it):
    return s.me.espionage()


@probe("spy_odds")
def _(s, it):
    s.reveal()
    return s.me.missions(s.spawn("UNIT_SPY", s.capital.at).id, s.their_capital.at)


@probe("spy_defence")
def _(s, it):
    s.meet()
    spies = [s.spawn("UNIT_SPY", s.capital.at, s.other) for _ in range(20)]
    s.world.empires[s.other].gold = 1e5
    s.pass_to(s.other)
    for spy in spies:
        s.rival.do(c.SendSpy(spy.id, spy.at, "MISSION_NEUTRALIZE_GOVERNOR"))
    s.next_turn(RULES.missions["MISSION_NEUTRALIZE_GOVERNOR"].turns + 1)
    return s.rival.espionage()


@probe("nuclear_range", "silo_range")
def _(s, it):
    s.empire.arsenal["WMD_NUCLEAR_DEVICE"] = 1
    if it.item:
        s.unit(it.item, FIELD)
    return s.me.arsenal()
