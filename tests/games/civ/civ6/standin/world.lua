-- The stand-in's positions and its few rules. Player 0 is ours, 1 and 2 are rivals, 3 is a city-state.
function index_of(rows, id) return GameInfo[rows][id].Index end
function plot_at(x, y) return y >= 0 and y < W.height and W.plots[y * W.width + x % W.width] or nil end

function distance(x1, y1, x2, y2)
  local best = math.huge
  for shift = -1, 1 do
    local across, up = x1 - math.floor(y1 / 2) - x2 + math.floor(y2 / 2) + shift * W.width, y1 - y2
    best = math.min(best, (math.abs(across) + math.abs(up) + math.abs(across + up)) / 2)
  end
  return best
end

function around(x, y, radius)
  local plots = {}
  for dy = -radius, radius do for dx = -radius, radius do
    local plot = plot_at(x + dx, y + dy)
    if plot and distance(x, y, plot.x, plot.y) <= radius then plots[#plots + 1] = plot end
  end end
  return plots
end

function owned(list, player) return where(list, function(each) return each.owner == player end) end
function on(list, x, y) return where(list, function(each) return each.x == x and each.y == y end) end
function by_id(list, player, id) return where(owned(list, player), function(each) return each.id == id end)[1] end
function row_of(unit) return GameInfo.Units[unit.kind] end
function tie(a, b) return W.ties[math.min(a, b) .. ":" .. math.max(a, b)] or {} end
function at_war(a, b) return a ~= b and (a == 63 or b == 63 or tie(a, b).war == true) end

function meet(a, b)
  W.ties[math.min(a, b) .. ":" .. math.max(a, b)] = { met = true, changed = 0, state = "NEUTRAL", alliance = -1, deals = {} }
end

function declare_war(a, b)
  tie(a, b).war, tie(a, b).changed = true, W.turn
  fire("DiplomacyDeclareWar", a, b)
end

function look()
  for id, player in pairs(W.players) do
    player.visible = {}
    for _, list in ipairs({ W.units, W.cities }) do for _, each in ipairs(owned(list, id)) do
      for _, plot in ipairs(around(each.x, each.y, 2)) do player.visible[plot.index], player.revealed[plot.index] = true, true end
    end end
  end
end

local function next_id()
  W.serial = W.serial + 1
  return 65536 * W.serial + W.serial
end

function spawn(owner, kind, x, y, more)
  local row = GameInfo.Units["UNIT_" .. kind]
  local unit = { id = next_id(), owner = owner, kind = row.Index, x = x, y = y, moves = row.BaseMoves, damage = 0, attacks = 1,
    charges = row.BuildCharges, spreads = row.SpreadCharges, promotions = {}, operation = -1, activity = "AWAKE", religion = 1 }
  for key, value in pairs(more or {}) do unit[key] = value end
  W.units[#W.units + 1] = unit
  return unit
end

function found(owner, name, x, y)
  local city = { id = next_id(), owner = owner, founder = owner, name = name, x = x, y = y, population = 1, queue = {}, buildings = {},
    damage = 0, walls = 0, capital = #owned(W.cities, owner) == 0, favoured = {}, religion = -1, progress = 0 }
  W.cities[#W.cities + 1] = city
  for _, plot in ipairs(around(x, y, 1)) do plot.owner, plot.city = owner, city.id end
  plot_at(x, y).district = 0
  return city
end

function city_of(plot) return where(W.cities, function(city) return city.id == plot.city end)[1] end

function notify(blocking, message)
  if blocking then BLOCKING["ENDTURN_BLOCKING_" .. blocking] = hash(blocking) end
  W.notifications[#W.notifications + 1] = { id = next_id(), blocking = blocking and hash(blocking) or 0, name = blocking, message = message or "Look" }
end

function unblock(name)
  W.notifications = where(W.notifications, function(each) return each.name ~= name end)
end

local function player(id, civ, leader, kind)
  W.players[id] = { id = id, civ = "CIVILIZATION_" .. civ, leader = "LEADER_" .. leader, major = kind == nil, minor = kind == "minor", barbarian = id == 63,
    alive = true, gold = 0, faith = 0, favor = 0, score = 10 + id, revealed = {}, projects = {}, resources = {}, envoys = {}, tokens = 0,
    Technologies = { known = {}, plan = {}, progress = 0 }, Civics = { known = {}, plan = {}, progress = 0 }, government = -1, slots = {},
    pantheon = -1, religion = -1, beliefs_earned = 0, titles = 0, governors = {}, dedications = {}, may_dedicate = 0, weapons = 0,
    tourists = 0, staycationers = 5, points = 0, light_years = 0, diplomatic = 0 }
end

function opening(width, height)
  W = { turn = 1, active = true, width = width, height = height, plots = {}, players = {}, units = {}, cities = {}, ties = {}, serial = 0,
    notifications = {}, religions = {}, era = 0, offered = { 1, 2 }, congress = { agenda = {}, passed = {}, votes = {}, turn = -1 }, routes = {}, received = {} }
  for index = 0, width * height - 1 do
    local x, y = index % width, math.floor(index / width)
    W.plots[index] = { index = index, x = x, y = y, terrain = y == 0 and 3 or y == height - 1 and 2 or x % 3 == 0 and 1 or 0, river = x == 4,
      feature = -1, resource = -1, improvement = -1, district = -1, wonder = -1, owner = -1 }
  end
  plot_at(5, 4).resource, plot_at(3, 4).resource, plot_at(4, 3).feature, plot_at(2, 5).feature, plot_at(6, 4).improvement = 1, 2, 0, 1, 3
  player(0, "SUMERIA", "GILGAMESH")
  player(1, "EGYPT", "CLEOPATRA")
  player(2, "GREECE", "GORGO")
  player(3, "KABUL", "MINOR_CIV_KABUL", "minor")
  player(63, "BARBARIAN", "BARBARIAN", "barbarian")
  spawn(0, "SETTLER", 4, 4)
  spawn(0, "WARRIOR", 4, 5)
  found(1, "Thebes", 10, 4)
  found(2, "Sparta", 15, 7)
  found(3, "Kabul", 8, 8)
  look()
end

-- A position with something for every tool.
function late(width, height)
  opening(width, height)
  W.units, W.turn, W.era = {}, 100, 1
  local us, uruk = W.players[0], found(0, "Uruk", 4, 4)
  uruk.walls, uruk.population, uruk.buildings[1] = 100, 6, true
  found(0, "Ur", 1, 7)
  meet(0, 1)
  meet(0, 3)
  us.gold, us.faith, us.favor, us.tokens, us.titles, us.may_dedicate, us.weapons, us.points = 2000, 900, 45, 2, 3, 1, 2, 70
  us.Technologies.known, us.Civics.known, us.government, us.civic_turn = { [0] = true, true, true }, { [0] = true, true }, 0, 100
  us.resources = { [1] = 2, [2] = 25 }
  local egypt = W.players[1]
  egypt.gold, egypt.resources, egypt.Civics.known, egypt.tourists, egypt.diplomatic = 300, { [0] = 2 }, { [1] = true }, 4, 19
  egypt.projects, egypt.light_years, egypt.weapons = { [0] = 1, 1, 1, 1 }, 12, 3
  plot_at(3, 5).improvement, plot_at(3, 3).improvement, plot_at(3, 3).pillaged = 2, 0, true
  plot_at(9, 4).district, plot_at(10, 5).improvement = 1, 0
  UNITS = {
    warrior = spawn(0, "WARRIOR", 5, 5, { may_promote = true }), archer = spawn(0, "ARCHER", 4, 5), settler = spawn(0, "SETTLER", 7, 1),
    builder = spawn(0, "BUILDER", 5, 4), trader = spawn(0, "TRADER", 4, 4), spy = spawn(0, "SPY", 4, 4), bomber = spawn(0, "BOMBER", 4, 4),
    apostle = spawn(0, "APOSTLE", 8, 4), band = spawn(0, "ROCK_BAND", 8, 4), raider = spawn(0, "WARRIOR", 10, 5),
    prophet = spawn(0, "GREAT_PROPHET", 4, 4, { person = 0 }), admiral = spawn(0, "GREAT_ADMIRAL", 4, 4, { person = 1 }),
  }
  W.offered = { 2 }
  spawn(63, "WARRIOR", 6, 5)
  spawn(1, "SPY", 4, 4)
  notify("COMMEMORATION_AVAILABLE")
  W.congress.turn = 103
  W.congress.agenda = { { Type = hash("WC_RES_DIPLOVICTORY"), TargetType = "PlayerType", PossibleTargets = { "2", "1", "0" } },
    { Type = hash("WC_RES_LUXURY"), TargetType = "ResourceType", PossibleTargets = { "Turtles", "Amber" } } }
  look()
end

function walk(unit)
  while unit.goal and unit.moves > 0 do
    local goal, best = W.plots[unit.goal], nil
    for _, plot in ipairs(around(unit.x, unit.y, 1)) do
      if not best or distance(plot.x, plot.y, goal.x, goal.y) < distance(best.x, best.y, goal.x, goal.y) then best = plot end
    end
    unit.x, unit.y, unit.moves = best.x, best.y, unit.moves - 1
    unit.goal = best ~= goal and unit.goal or nil
  end
end

local function study(tree, rows)
  if tree.plan[1] then
    tree.progress = tree.progress + 5
    if tree.progress >= GameInfo[rows][tree.plan[1]].Cost / 2 then
      tree.known[table.remove(tree.plan, 1)], tree.progress = true, 0
      return true
    end
  end
end

local function build(city)
  local item = city.queue[1]
  city.progress = item and city.progress + 8 or 0
  if item and city.progress >= GameInfo[item.rows][item.index].Cost / 2 then
    city.progress = 0
    table.remove(city.queue, 1)
    if item.rows == "Units" then spawn(city.owner, GameInfo.Units[item.index].UnitType:sub(6), city.x, city.y) end
    if item.rows == "Buildings" then city.buildings[item.index] = true end
  end
end

-- What the others do in a turn, by its number. A test fills it in.
PLOTS = {}

function next_turn()
  if S.hung or next(S.talks) or W.congress.sitting or S.popups.NaturalDisasterPopup then return later(next_turn, 1) end
  local us = W.players[0]
  W.turn, W.active, W.sent = W.turn + 1, true, false
  if study(us.Technologies, "Technologies") then S.popups.TechCivicCompletedPopup = true end
  if study(us.Civics, "Civics") then us.civic_turn, us.government = W.turn, math.max(0, us.government) end
  for _, city in ipairs(owned(W.cities, 0)) do
    build(city)
    city.population = city.population + (W.turn % 6 == 0 and 1 or 0)
  end
  for _, unit in ipairs(W.units) do
    unit.moves, unit.attacks = row_of(unit).BaseMoves, 1
    unit.activity = unit.activity == "HOLD" and "AWAKE" or unit.activity
    unit.operation = unit.operation_ends and unit.operation_ends > W.turn and unit.operation or -1
    walk(unit)
  end
  us.gold, us.score = us.gold + 4, us.score + 1
  look()
end

function end_turn(forced)
  -- As in the game, a second request is not dropped: it ends the next turn too.
  if not W.active then return later(function() end_turn(forced) end, 1) end
  if W.unyielding or (not forced and where(W.notifications, function(each) return each.name end)[1]) then return end
  W.active, W.sent = false, true
  if W.congress.turn == W.turn then
    W.congress.sitting, W.congress.agenda = true, W.congress.surprise or W.congress.agenda
    later(function() W.active, W.sent = true, false fire("WorldCongressStage1", 0) end)
  end
  local plot = PLOTS[W.turn]
  PLOTS[W.turn] = nil
  later(function()
    if plot then plot() end
    look()
    later(next_turn, 2)
  end, 2)
end

-- A session ends once the votes are submitted and its turn is ended.
function adjourn()
  local congress = W.congress
  if congress.submitted then
    congress.passed = map(congress.agenda, function(item)
      return { Type = item.Type, TargetType = item.TargetType, ChosenOption = "Less of it", ChosenLabel = "B", ChosenThing = item.PossibleTargets[2] }
    end)
    congress.sitting, congress.submitted, congress.agenda, congress.turn = false, nil, {}, W.turn + 30
    W.active, W.sent = false, true
  end
  return true
end

function speak(other, subject, deal_action, subtype, answered)
  S.talks[other], S.popups.DiplomacyActionView = S.talks[other] or other + 500, true
  fire("DiplomacyStatement", other, 0, { StatementType = subject, StatementSubType = subtype, DealAction = deal_action, RespondingToDealAction = answered })
end

-- A leader comes with a deal: a list of {from, type, subtype, value, amount, duration}.
function offer(other, items)
  S.deals["INCOMING" .. other] = { items = items }
  speak(other, "MAKE_DEAL")
end

function enact(other, deal)
  local ties = tie(0, other)
  for _, item in ipairs(deal.items) do
    local giver, taker = W.players[item.from], W.players[other - item.from]
    if item.subtype == "MAKE_PEACE" then ties.war, ties.changed = false, W.turn
    elseif item.subtype == "ALLIANCE" then ties.state, ties.alliance = "ALLIED", item.value
    elseif item.subtype == "JOINT_WAR" then declare_war(0, item.value)
    elseif item.duration > 0 then
      item.enacted = W.turn
      ties.deals[#ties.deals + 1] = { items = { item } }
    elseif item.type == "GOLD" then giver.gold, taker.gold = giver.gold - item.amount, taker.gold + item.amount
    elseif item.type == "FAVOR" then giver.favor, taker.favor = giver.favor - item.amount, taker.favor + item.amount
    elseif item.type == "RESOURCES" then giver.resources[item.value] = giver.resources[item.value] - item.amount end
  end
end

IN_GAME = { "GameCore_Tuner", "InGame", "TechCivicCompletedPopup", "NaturalDisasterPopup", "WonderBuiltPopup", "DiplomacyActionView", "DiplomacyDealView" }

function to_menu()
  W = { active = true }
  boot({ "MainMenu" })
end

function restore(text)
  boot({})
  later(function()
    W = loadstring("return " .. text)()
    -- Otherwise it waits for a click on Continue Game.
    if AUTO_START then boot(IN_GAME) end
  end, 1)
end
