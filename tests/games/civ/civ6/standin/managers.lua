-- The game's global functions. A request takes effect later, and not at all while a popup is open.
local function us() return W.players[0] end
local function nothing() end

function request(name, work)
  W.received[#W.received + 1] = name
  local holding = next(S.popups)
  if holding == "DiplomacyActionView" and next(S.talks) then holding = next(S.popups, holding) end
  if not holding and not W.ignoring then later(function() work() look() end) end
end

local function ids(test)
  return function() return where({ 0, 1, 2, 3, 63 }, function(id) return test(W.players[id]) end) end
end
static("PlayerManager", { GetAliveIDs = ids(function(p) return p.alive end), GetWasEverAliveIDs = ids(function() return true end),
  GetAliveMajorIDs = ids(function(p) return p.alive and p.major end), GetWasEverAliveMajorIDs = ids(function(p) return p.major end) })
local function the(name) return function() return new(name, {}) end end
static("Game", { GetLocalPlayer = 0, GetCurrentGameTurn = function() return W.turn end, GetGameEndTurn = 251, IsVictoryEnabled = true,
  GetWinningTeam = function() return W.winner, W.victory end, GetArtifactByIndex = { ActingPlayerID = 1 },
  GetFalloutManager = the("GameFalloutManager"), GetGameDiplomacy = the("GameDiplomacy"), GetEras = the("GameEras"), GetReligion = the("GameReligion"),
  GetGreatPeople = the("GameGreatPeople"), GetTradeManager = the("TradeManager"), GetWorldCongress = the("CongressManager") })
static("GameConfiguration", { IsAnyMultiplayer = function() return W.multiplayer == true end, GetGameSpeedType = hash("GAMESPEED_ONLINE") })
static("UserConfiguration", { IsAutoEndTurn = function() return W.auto_end == true end, TutorialLevel = function() return W.advisor or -1 end })
static("Locale", { Lookup = function(key) return TEXTS[key] or key end, HasTextKey = function(key) return TEXTS[key] ~= nil end })
static("DB", { Query = { { ResourceType = "RESOURCE_AMBER", ImprovementType = "IMPROVEMENT_MINE" } } })
static("Map", { GetPlot = function(x, y) return new("Plot", plot_at(x, y)) end, GetPlotByIndex = function(index) return new("Plot", W.plots[index]) end,
  GetGridSize = function() return W.width, W.height end, GetPlotCount = function() return W.width * W.height end, IsWrapX = true, GetMapSize = 0,
  GetPlotDistance = distance, GetCityPlots = the("CityPlots"), GetNeighborPlots = function(x, y, radius) return map(around(x, y, radius), as("Plot")) end })
static("Cities", { GetCityInPlot = function(x, y) return new("City", on(W.cities, x, y)[1]) end,
  GetPlotPurchaseCity = function(plot) return new("City", city_of(plot.data)) end })
static("Units", { GetUnitsInPlot = function(plot) return map(on(W.units, plot.data.x, plot.data.y), as("Unit")) end })
static("ImprovementBuilder", { CanHaveImprovement = function(plot, index)
  return index == ((plot.data.resource == 1 or plot.data.terrain == 1) and 1 or 0)
end })
static("NotificationManager", { GetList = function() return map(W.notifications, function(each) return each.id end) end,
  Find = function(_, id) return new("Notification", where(W.notifications, function(each) return each.id == id end)[1]) end,
  Dismiss = function(_, id) W.notifications = where(W.notifications, function(each) return each.id ~= id end) end })

-- Fights

local function foe_at(x, y)
  return where(on(W.cities, x, y), function(c) return c.owner ~= 0 end)[1] or where(on(W.units, x, y), function(u) return u.owner ~= 0 and not row_of(u).Spy end)[1]
end

-- The preview says 30 and 20, and the fight gives 34 and 18, so that a test can tell which was reported.
local function fight(attacker, x, y, is_melee)
  local foe = foe_at(x, y)
  foe.damage = foe.damage + 34
  if attacker then attacker.moves, attacker.attacks, attacker.damage = 0, 0, attacker.damage + (is_melee and 18 or 0) end
  if foe.population and foe.damage >= 200 and is_melee then
    foe.owner, foe.waits, foe.damage = 0, "captured", 100
    for _, plot in ipairs(plots_of(foe)) do plot.owner = 0 end
  elseif not foe.population and foe.damage >= 100 then
    remove(W.units, foe)
  end
end

local function nuke(x, y)
  us().weapons = us().weapons - 1
  for _, plot in ipairs(around(x, y, 1)) do plot.fallout = true end
end

static("CombatManager", {
  IsAttackChangeWarState = function(_, x, y)
    local owner = (foe_at(x, y) or {}).owner
    return { owner and not at_war(0, owner) and owner or nil }
  end,
  SimulateAttackInto = function(attacker, kind, x, y)
    local foe, taken = foe_at(x, y), (kind or attacker.population) and 0 or 20
    return foe and {
      ATTACKER = { COMBAT_STRENGTH = 23, STRENGTH_MODIFIER = 2, DAMAGE_TO = taken, FINAL_DAMAGE_TO = attacker.damage + taken, MAX_HIT_POINTS = 100 },
      DEFENDER = { COMBAT_STRENGTH = 23, STRENGTH_MODIFIER = 0, DAMAGE_TO = 30, FINAL_DAMAGE_TO = foe.damage + 30, MAX_HIT_POINTS = foe.population and 200 or 100, DEFENSE_DAMAGE_TO = 0 },
    }
  end,
})

-- Units. Each order is whether it can be given, and what it does.

local function is(kind) return function(unit) return row_of(unit).UnitType == "UNIT_" .. kind end end
local function always() return true end
local function here(unit) return plot_at(unit.x, unit.y) end
local function stance(activity) return { always, function(unit) unit.activity, unit.goal = activity, nil end } end
local function work(test, change)
  return { function(unit) return is("BUILDER")(unit) and unit.activity == "AWAKE" and test(here(unit)) end, function(unit, p) change(here(unit), unit, p) unit.moves = 0 end }
end
local function in_range(unit, p) return distance(unit.x, unit.y, p.PARAM_X, p.PARAM_Y) <= row_of(unit).Range end
local function mission(name)
  return { function(unit) return is("SPY")(unit) and unit.operation == -1 end, function(unit, p)
    unit.x, unit.y, unit.operation, unit.operation_ends = p.PARAM_X, p.PARAM_Y, index_of("UnitOperations", "UNITOPERATION_" .. name), W.turn + 1
  end }
end
local function jump(unit, p) unit.x, unit.y, unit.moves = p.PARAM_X, p.PARAM_Y, 0 end

local ORDERS = {
  MOVE_TO = { always, function(unit, p)
    -- Without both flags nothing happens, as in the game that the original reported.
    if foe_at(p.PARAM_X, p.PARAM_Y) then return p.PARAM_MODIFIERS == 3 and fight(unit, p.PARAM_X, p.PARAM_Y, true) end
    unit.goal, unit.activity = plot_at(p.PARAM_X, p.PARAM_Y).index, "AWAKE"
    walk(unit)
  end },
  RANGE_ATTACK = { in_range, function(unit, p) fight(unit, p.PARAM_X, p.PARAM_Y) end },
  AIR_ATTACK = { in_range, function(unit, p) fight(unit, p.PARAM_X, p.PARAM_Y) end },
  WMD_STRIKE = { function(unit, p) return is("BOMBER")(unit) and p.PARAM_WMD_TYPE == 0 end, function(_, p) nuke(p.PARAM_X, p.PARAM_Y) end },
  REBASE = { is("BOMBER"), jump }, TELEPORT_TO_CITY = { is("TRADER"), jump },
  FORTIFY = { function(unit) return row_of(unit).PromotionClass == "PROMOTION_CLASS_MELEE" end, stance("OPERATION")[2] }, WAKE = stance("AWAKE"),
  SKIP_TURN = stance("HOLD"), HEAL = stance("HEAL"), ALERT = stance("SENTRY"), SLEEP = stance("SLEEP"),
  AUTOMATE_EXPLORE = { function(unit) return row_of(unit).Combat > 0 end, function(unit) unit.exploring = true end },
  FOUND_CITY = { function(unit) return is("SETTLER")(unit) and here(unit).owner == -1 end, function(unit)
    remove(W.units, unit)
    found(0, W.next_name or "Uruk " .. #W.cities, unit.x, unit.y)
  end },
  BUILD_IMPROVEMENT = work(always, function(plot, unit, p) plot.improvement, unit.charges = GameInfo.Improvements[p.PARAM_IMPROVEMENT_TYPE].Index, unit.charges - 1 end),
  REPAIR = work(function(plot) return plot.pillaged end, function(plot) plot.pillaged = nil end),
  REMOVE_IMPROVEMENT = work(function(plot) return plot.improvement ~= -1 end, function(plot) plot.improvement = -1 end),
  REMOVE_FEATURE = work(function(plot) return plot.feature ~= -1 end, function(plot) plot.feature = -1 end),
  BUILD_ROUTE = work(always, function(plot) plot.road = true end),
  PILLAGE = { function(unit) return here(unit).improvement ~= -1 end, function(unit) here(unit).pillaged = true end },
  MAKE_TRADE_ROUTE = { is("TRADER"), function(unit, p)
    local to = on(W.cities, p.PARAM_X0, p.PARAM_Y0)[1]
    W.routes[1] = { TraderUnitID = unit.id, OriginCityID = on(W.cities, p.PARAM_X1, p.PARAM_Y1)[1].id, DestinationCityPlayer = to.owner, DestinationCityID = to.id }
  end },
  SPREAD_RELIGION = { is("APOSTLE"), function(unit) unit.spreads, city_of(here(unit)).religion = unit.spreads - 1, unit.religion end },
  EVANGELIZE_BELIEF = { is("APOSTLE"), function(unit) remove(W.units, unit) end },
  FOUND_RELIGION = { is("GREAT_PROPHET"), function(unit) remove(W.units, unit) us().beliefs_earned = 2 end },
  TOURISM_BOMB = { function(unit) return unit.name and here(unit).district == 1 end, function(unit) unit.moves, us().tourists = 0, us().tourists + 2 end },
  SPY_TRAVEL_NEW_CITY = mission("SPY_TRAVEL_NEW_CITY"), SPY_COUNTERSPY = mission("SPY_COUNTERSPY"),
  SPY_SIPHON_FUNDS = mission("SPY_SIPHON_FUNDS"), SPY_BREACH_DAM = mission("SPY_BREACH_DAM"),
  PROMOTE = { function(unit) return unit.may_promote, { PROMOTIONS = { 0 } } end, function(unit, p) unit.promotions, unit.may_promote = { p.PARAM_PROMOTION_TYPE }, nil end },
  UPGRADE = { function(unit) return is("WARRIOR")(unit), { UNIT_TYPE = index_of("Units", "UNIT_SUMERIAN_WAR_CART") } end, function(unit)
    remove(W.units, unit)
    us().gold = us().gold - 35
    spawn(0, "SUMERIAN_WAR_CART", unit.x, unit.y)
  end },
  DELETE = { always, function(unit) unit.x = -9999 later(function() remove(W.units, unit) end, 20) end },
  PROJECT_PRODUCTION = { is("BUILDER"), function(unit) remove(W.units, unit) end },
  ACTIVATE_GREAT_PERSON = { function(unit) return unit.person and here(unit).district == 0 end, function(unit) remove(W.units, unit) end },
  NAME_UNIT = { always, function(unit, p) unit.name = p.PARAM_NAME end },
}

local function name_of(key) return ((GameInfo.UnitOperations[key] or GameInfo.UnitCommands[key])[1]:gsub("^%u+_", "")) end
local function can(unit, key, parameters)
  local allowed, results = ORDERS[name_of(key)][1](unit.data, parameters)
  return (allowed and unit.data.moves > 0) == true, results
end
local function order(unit, key, parameters)
  request(name_of(key), function() ORDERS[name_of(key)][2](unit.data, parameters) end)
end
static("UnitManager", {
  CanStartOperation = function(unit, key, _, parameters) return can(unit, key, parameters) end, CanStartCommand = function(unit, key) return can(unit, key) end,
  RequestOperation = order, RequestCommand = order,
  GetActivityType = function(unit) return "ACTIVITY_" .. unit.data.activity end, GetQueuedDestination = function(unit) return unit.data.goal end,
  GetResultProbability = { ESPIONAGE_SUCCESS_UNDETECTED = 0.5, ESPIONAGE_SUCCESS_MUST_ESCAPE = 0.13 },
  GetMoveToPathEx = function(unit, goal)
    local ghost, path = { x = unit.data.x, y = unit.data.y, goal = goal }, { plots = { here(unit.data).index }, turns = { 1 } }
    while ghost.goal and W.plots[goal].terrain < 2 and here(ghost).index ~= goal do
      ghost.moves = 1
      walk(ghost)
      path.turns[#path.turns + 1] = 1 + math.max(0, math.ceil((#path.plots - unit.data.moves) / 2))
      path.plots[#path.plots + 1] = here(ghost).index
    end
    return path
  end,
})

-- Cities

local function indexes(plots) return map(plots, function(plot) return plot.index end) end
local function for_sale(city) return where(around(city.x, city.y, 2), function(plot) return plot.owner == -1 end) end
local function purse_of(p) return p.PARAM_YIELD_TYPE == 5 and "faith" or "gold" end
local function item_in(p) return item_of(p.PARAM_UNIT_TYPE or p.PARAM_BUILDING_TYPE or p.PARAM_DISTRICT_TYPE or p.PARAM_PROJECT_TYPE) end

local COMMANDS = {
  RANGE_ATTACK = function(_, p) fight(nil, p.PARAM_X, p.PARAM_Y) end,
  WMD_STRIKE = function(_, p) nuke(p.PARAM_X1, p.PARAM_Y1) end,
  SET_FOCUS = function(city, p) city.favoured[p.PARAM_YIELD_TYPE] = p.PARAM_DATA0 == 1 end,
  DESTROY = function(city, p) city.waits = nil return p.PARAM_FLAGS ~= "KEEP" and remove(W.cities, city) end,
  PURCHASE = function(city, p)
    if p.PARAM_PLOT_PURCHASE then
      plot_at(p.PARAM_X, p.PARAM_Y).owner, plot_at(p.PARAM_X, p.PARAM_Y).city, us().gold = 0, city.id, us().gold - 55
      return
    end
    local item = item_in(p)
    us()[purse_of(p)] = us()[purse_of(p)] - 2 * item.Cost
    if item.UnitType then spawn(0, item.UnitType:sub(6), city.x, city.y) else city.buildings[item.Index] = true end
  end,
}
static("CityManager", {
  GetCity = as("City"), GetDistrictAt = function(x, y) return plot_at(x, y).district ~= -1 and new("District", plot_at(x, y)) or nil end,
  GetOperationTargets = function(city) return { PLOTS = indexes(where(plots_of(city.data), function(plot) return plot.district == -1 end)) } end,
  GetCommandTargets = function(city, name)
    local plots = name == "PURCHASE" and for_sale(city.data) or where(around(city.data.x, city.data.y, 2), function(plot) return foe_at(plot.x, plot.y) end)
    return { PLOTS = indexes(plots), MODIFIERS = map(plots, function() return "MODIFIER_IS_TARGET" end) }
  end,
  CanStartCommand = function(city, name, first, p)
    if name == "RANGE_ATTACK" then return city.data.walls > 0 end
    if name == "WMD_STRIKE" then return plot_at(first.PARAM_X0, first.PARAM_Y0).improvement == 2 end
    if type(first) == "table" then return plot_at(first.PARAM_X, first.PARAM_Y).owner == -1 and us().gold >= 55 end
    local item = item_in(p)
    local is_sold = can_produce(city.data, item.Hash) and item.PurchaseYield == "YIELD_" .. purse_of(p):upper()
    return is_sold and (first or us()[purse_of(p)] >= 2 * item.Cost), { FAILURE_REASONS = { "You cannot afford it." } }
  end,
  RequestCommand = function(city, name, p) request(name, function() COMMANDS[name](city.data, p) end) end,
  RequestOperation = function(city, name, p) request(name, function()
    local item, rows = item_in(p)
    local entry, mode = { rows = rows, index = item.Index, spot = p.PARAM_X and { x = p.PARAM_X, y = p.PARAM_Y } }, p.PARAM_INSERT_MODE
    city.data.queue = mode == "VALUE_EXCLUSIVE" and {} or city.data.queue
    city.data.queue[mode == "VALUE_APPEND" and #city.data.queue + 1 or 1] = entry
  end) end,
})

-- The player

local function plan(rows, key)
  return function(p)
    local tree = us()[rows]
    tree.plan = p.PARAM_INSERT_MODE == "VALUE_APPEND" and tree.plan or {}
    for _, index in ipairs(p[key]) do tree.plan[#tree.plan + 1] = index end
  end
end
local function governor(p) return where(us().governors, function(each) return each.kind == p.PARAM_GOVERNOR_TYPE end)[1] end
local function recruit(p)
  remove(W.offered, p.PARAM_GREAT_PERSON_INDIVIDUAL_TYPE)
  us().gold = us().gold - (p.PARAM_YIELD_TYPE and 300 or 0)
  spawn(0, "GREAT_ADMIRAL", 4, 4, { person = p.PARAM_GREAT_PERSON_INDIVIDUAL_TYPE })
end
local OPERATIONS = {
  RESEARCH = plan("Technologies", "PARAM_TECH_TYPE"), PROGRESS_CIVIC = plan("Civics", "PARAM_CIVIC_TYPE"),
  APPOINT_GOVERNOR = function(p) us().titles = us().titles - 1 table.insert(us().governors, { kind = p.PARAM_GOVERNOR_TYPE }) end,
  ASSIGN_GOVERNOR = function(p) governor(p).city = p.PARAM_CITY_DEST end, PROMOTE_GOVERNOR = function(p) governor(p).promoted = true end,
  COMMEMORATE = function(p) us().dedications = { p.PARAM_COMMEMORATION_TYPE } unblock("COMMEMORATION_AVAILABLE") end,
  FOUND_PANTHEON = function(p) us().pantheon = GameInfo.Beliefs[p.PARAM_BELIEF_TYPE].Index end,
  FOUND_RELIGION = function(p)
    us().religion = GameInfo.Religions[p.PARAM_RELIGION_TYPE].Index
    W.religions[1], owned(W.cities, 0)[1].religion = { Religion = us().religion, Founder = 0, Beliefs = {} }, us().religion
  end,
  ADD_BELIEF = function(p) table.insert(W.religions[1].Beliefs, GameInfo.Beliefs[p.PARAM_BELIEF_TYPE].Index) end,
  RECRUIT_GREAT_PERSON = recruit, PATRONIZE_GREAT_PERSON = recruit, REJECT_GREAT_PERSON = function(p) remove(W.offered, p.PARAM_GREAT_PERSON_INDIVIDUAL_TYPE) end,
  GIVE_INFLUENCE_TOKEN = function(p) local minor = W.players[p.PARAM_PLAYER_ONE] us().tokens, minor.envoys[0] = us().tokens - 1, (minor.envoys[0] or 0) + 1 end,
  DIPLOMACY_DECLARE_WAR = function(p) declare_war(0, p.PARAM_PLAYER_TWO) end, DIPLOMACY_MAKE_PEACE = function(p) tie(0, p.PARAM_PLAYER_TWO).war = false end,
  WORLD_CONGRESS_RESOLUTION_VOTE = function(p)
    local vote = { GameInfo.Resolutions[p.PARAM_RESOLUTION_TYPE][1], p.PARAM_RESOLUTION_OPTION, p.PARAM_RESOLUTION_SELECTION, p.PARAM_WORLD_CONGRESS_VOTES }
    if W.congress.sitting then table.insert(W.congress.votes, table.concat(vote, " ")) end
  end,
  WORLD_CONGRESS_SUBMIT_TURN = function() W.congress.submitted = true end,
  WORLD_CONGRESS_LOOKED_AT_AVAILABLE = function() unblock("WORLD_CONGRESS_LOOK") end,
  SET_ESCAPE_ROUTE = function() unblock("SPY_CHOOSE_ESCAPE_ROUTE") end, CHOOSE_ARTIFACT_PLAYER = function() unblock("ARTIFACT") end,
}
static("UI", {
  RequestPlayerOperation = function(_, name, p) request(name, function() OPERATIONS[name](p) end) end,
  RequestAction = function(name, p)
    request(name, function() return W.congress.sitting and adjourn() or end_turn(p and p.REASON == "UserForced") end)
  end,
  HasSentTurnComplete = function() return W.sent == true end, CloseFileListQuery = nothing,
  IsProcessingMessages = function() return W.active and where(S.pending, function(each) return each.left <= LAG end)[1] ~= nil end,
  QuerySaveGameList = function()
    later(function() fire("FileListQueryResults", map({ DISK.names() }, function(name) return { Name = name .. ".Civ6Save" } end), 9) end)
    return 9
  end,
})
static("Automation", { SetAutoStartEnabled = function(is_on) AUTO_START = is_on end })
static("Network", {
  SaveGame = function(file) later(function() if not W.cannot_save then DISK.write(file.Name, serialize(W)) fire("SaveComplete") end end) end,
  LeaveGame = nothing, LoadGame = function(file) if not CANNOT_LOAD then restore(DISK.read(file.Name)) end end,
})

-- Leaders. One seals any deal in which it gives no gold or, if `W.wary`, waits for us to. It answers any other with terms of its own.

local function deal_of(direction, other)
  S.deals[direction .. other] = S.deals[direction .. other] or { items = {} }
  return S.deals[direction .. other]
end
local GESTURES = {
  DIPLOMATIC_DELEGATION = function(ties) ties.delegation, us().gold = true, us().gold - 25 end,
  DENOUNCE = function(ties) ties.state, ties.since = "DENOUNCED", W.turn end,
  DECLARE_FRIEND = function(ties) if not W.aloof then ties.state, ties.since = "DECLARED_FRIEND", W.turn end end,
  DECLARE_SURPRISE_WAR = function(_, other) declare_war(0, other) end,
  MAKE_DEAL = function(_, other) S.deals["OUTGOING" .. other] = nil end,
}
static("DiplomacyManager", {
  FindOpenSessionID = function(_, other) return S.talks[other] end, GetKeyName = function(key) return key end,
  -- The leader's screen closes with a session only if the leader began it.
  CloseSession = function(session)
    S.talks[session - 500], S.deals["INCOMING" .. session - 500] = nil, nil
    S.popups.DiplomacyActionView, S.approached = S.approached, nil
  end,
  RequestSession = function(_, other, subject) request(subject, function() S.approached = true GESTURES[subject](tie(0, other), other) speak(other, subject) end) end,
  AddResponse = function(session, _, response) request(response, function()
    if response == "POSITIVE" and S.befriending then GESTURES.DECLARE_FRIEND(tie(0, session - 500)) end
    speak(session - 500, "GOODBYE")
  end) end,
})
static("DealManager", {
  GetWorkingDeal = function(direction, _, other) return new("Deal", deal_of(direction, other)) end,
  ClearWorkingDeal = function(direction, _, other) S.deals[direction .. other] = nil end,
  GetPlayerDeals = function(_, other) return map(tie(0, other).deals or {}, as("Deal")) end,
  CopyIncomingToOutgoingWorkingDeal = function(_, other) S.deals["OUTGOING" .. other] = deal_of("INCOMING", other) end,
  SendWorkingDeal = function(action, _, other)
    -- What the deal screen asked about the draft is answered first.
    if action == "PROPOSED" then later(function() speak(other, "MAKE_DEAL", "REJECTED", "NONE", "INSPECT") end, 1) end
    request(action, function() later(function()
      local ours = deal_of("OUTGOING", other)
      local is_fair = not where(ours.items, function(item) return item.from == other and item.type == "GOLD" end)[1]
      local is_sealed = action == "ACCEPTED" or (action == "PROPOSED" and is_fair and not W.wary)
      if is_sealed then enact(other, ours) end
      if action == "PROPOSED" then
        -- The deal screen copies the reply over our draft.
        local reply = is_fair and ours or { items = { { type = "GOLD", from = 0, amount = 999, duration = 0 } } }
        S.deals["INCOMING" .. other], S.deals["OUTGOING" .. other] = reply, reply
      end
      speak(other, "MAKE_DEAL", "ACCEPTED", is_sealed and "AI_ACCEPT_DEAL" or "NONE")
    end, 2) end)
  end,
})
