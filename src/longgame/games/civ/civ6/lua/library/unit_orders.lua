-- The orders of units. Each is sent as the game's own screens send it, after the game's own check.
local L = LongGame
local need, orders = L.need, L.orders

local function operate(unit, name, parameters, refusal)
  local operation = L.operation(name)
  local can, results = UnitManager.CanStartOperation(unit, operation, nil, parameters or false, true)
  local otherwise = unit:GetMovesRemaining() > 0 and refusal or "It has no moves left this turn."
  need(can, L.why(results, UnitOperationResults.FAILURE_REASONS, otherwise))
  return function()
    if parameters then
      UnitManager.RequestOperation(unit, operation, parameters)
    else
      UnitManager.RequestOperation(unit, operation)
    end
  end
end

local function command(unit, name, refusal)
  local can, results = UnitManager.CanStartCommand(unit, L.command(name), false, true)
  need(can, L.why(results, UnitOperationResults.FAILURE_REASONS, refusal))
  return function()
    UnitManager.RequestCommand(unit, L.command(name))
  end
end

local function flies(unit)
  return GameInfo.Units[unit:GetUnitType()].Domain == "DOMAIN_AIR"
end

function L.keeps_the_peace(attacker, place, weapon)
  local x, y = L.xy(place)
  local victims = CombatManager.IsAttackChangeWarState(attacker:GetComponentID(), x, y, weapon)
  need(victims == nil or #victims == 0, "That would start a war. Declare it first, with send_diplomatic_action.")
end

function orders.move(order)
  local unit, parameters = L.unit(order.unit), L.aimed_at(order.to)
  need(order.to ~= L.at(unit), "It is there already.")
  if flies(unit) then
    return operate(unit, "REBASE", parameters, "It cannot be based there.")
  end
  need(not L.has_enemy(order.to, unit), "An enemy is there. Use attack.")
  if L.sees(order.to) then
    L.keeps_the_peace(unit, order.to)
  end
  need(L.views.way(order.unit, order.to) ~= L.null, "It has no way there.")
  parameters[UnitOperationTypes.PARAM_MODIFIERS] = UnitOperationMoveModifiers.MOVE_IGNORE_UNEXPLORED_DESTINATION
  return function()
    UnitManager.RequestOperation(unit, L.operation("MOVE_TO"), parameters)
  end
end

function orders.attack(order)
  local unit, parameters = L.unit(order.unit), L.aimed_at(order.target)
  need(L.has_enemy(order.target, unit), "No enemy is in sight there. To attack one at peace, declare war first.")
  need(unit:GetMovesRemaining() > 0 and unit:GetAttacksRemaining() > 0, "It cannot attack again this turn.")
  L.keeps_the_peace(unit, order.target)
  if flies(unit) then
    parameters[UnitOperationTypes.PARAM_MODIFIERS] = UnitOperationMoveModifiers.ATTACK
    return operate(unit, "AIR_ATTACK", parameters, "That is out of its range.")
  elseif L.shoots(unit) then
    parameters[UnitOperationTypes.PARAM_MODIFIERS] = UnitOperationMoveModifiers.NONE
    return operate(unit, "RANGE_ATTACK", parameters, "That is out of its range or line of sight.")
  end
  need(unit:GetCombat() + unit:GetReligiousStrength() > 0, "It cannot fight.")
  local way = L.views.way(order.unit, order.target)
  need(L.distance(unit, order.target) == 1 or (way ~= L.null and way.turns <= 1), "It cannot get there this turn.")
  -- Melee is a move with both of these flags.
  parameters[UnitOperationTypes.PARAM_MODIFIERS] = UnitOperationMoveModifiers.ATTACK
    + UnitOperationMoveModifiers.MOVE_IGNORE_UNEXPLORED_DESTINATION
  return function()
    UnitManager.RequestOperation(unit, L.operation("MOVE_TO"), parameters)
  end
end

local STANCES = { fortify = "FORTIFY", skip = "SKIP_TURN", heal = "HEAL", alert = "ALERT", sleep = "SLEEP" }

function orders.hold(order)
  return operate(L.unit(order.unit), STANCES[order.stance], nil, "It cannot " .. order.stance .. " now.")
end

-- For each of the units that can rest, the order to fortify or else to skip.
function L.views.rests(unit_ids)
  local holds = {}
  for _, unit_id in ipairs(unit_ids) do
    for _, stance in ipairs({ "fortify", "skip" }) do
      local hold = { unit = unit_id, stance = stance }
      if pcall(orders.hold, hold) then
        L.add(holds, hold)
        break
      end
    end
  end
  return holds
end

function orders.hold_each(holds)
  return function()
    for _, hold in ipairs(holds) do
      orders.hold(hold)()
    end
  end
end

function orders.wake(order)
  return command(L.unit(order.unit), "WAKE", "It cannot be woken now.")
end

function orders.automate(order)
  return operate(L.unit(order.unit), "AUTOMATE_EXPLORE", nil, "It cannot explore, and this game automates no work.")
end

function orders.found_city(order)
  return operate(L.unit(order.unit), "FOUND_CITY", nil, "It cannot found a city here.")
end

local WORKS = {
  repair = "REPAIR",
  remove_improvement = "REMOVE_IMPROVEMENT",
  remove_feature = "REMOVE_FEATURE",
  build_route = "BUILD_ROUTE",
}

function orders.improve(order)
  local unit = L.unit(order.unit)
  if WORKS[order.what] then
    return operate(unit, WORKS[order.what], nil, "It cannot " .. order.what .. " here.")
  end
  local parameters = L.aimed_at(L.at(unit))
  parameters[UnitOperationTypes.PARAM_IMPROVEMENT_TYPE] = L.row("Improvements", order.what).Hash
  return operate(unit, "BUILD_IMPROVEMENT", parameters, "It cannot build that here.")
end

function orders.pillage(order)
  return operate(L.unit(order.unit), "PILLAGE", nil, "There is nothing here that it can pillage.")
end

function orders.disband(order)
  return command(L.unit(order.unit), "DELETE", "It cannot be deleted now.")
end

function orders.upgrade(order)
  return command(L.unit(order.unit), "UPGRADE", "It cannot be upgraded now.")
end

function orders.sacrifice(order)
  return command(L.unit(order.unit), "PROJECT_PRODUCTION", "That takes the Royal Society, and a district's project.")
end

function orders.promote(order)
  local unit = L.unit(order.unit)
  local choices = L.promotion_choices(unit)
  need(
    L.has(choices, order.promotion),
    "It can take: " .. (choices[1] and table.concat(choices, ", ") or "none") .. "."
  )
  return function()
    local parameters = { [UnitCommandTypes.PARAM_PROMOTION_TYPE] = GameInfo.UnitPromotions[order.promotion].Index }
    UnitManager.RequestCommand(unit, L.command("PROMOTE"), parameters)
  end
end

local function known_city(place)
  return need(L.knows(place) and Cities.GetCityInPlot(L.xy(place)), "You know of no city there.")
end

function orders.start_route(order)
  local unit, city, trade = L.unit(order.unit), known_city(order.to), L.player():GetTrade()
  -- The game would drop this one without a word.
  need(trade:GetNumOutgoingRoutes() < trade:GetOutgoingRouteCapacity(), "All your trade routes are in use.")
  local parameters = {
    [UnitOperationTypes.PARAM_X0] = city:GetX(),
    [UnitOperationTypes.PARAM_Y0] = city:GetY(),
    [UnitOperationTypes.PARAM_X1] = unit:GetX(),
    [UnitOperationTypes.PARAM_Y1] = unit:GetY(),
  }
  return operate(unit, "MAKE_TRADE_ROUTE", parameters, "It can start no route there. See get_trade_destinations.")
end

function orders.move_trader(order)
  return operate(L.unit(order.unit), "TELEPORT_TO_CITY", L.aimed_at(order.to), "It cannot be moved to that city.")
end

function orders.preach(order)
  return operate(L.unit(order.unit), "SPREAD_RELIGION", nil, "It cannot spread a religion here.")
end

function orders.evangelize(order)
  local add_belief = L.belief_adder(order.belief)
  local evangelize =
    operate(L.unit(order.unit), "EVANGELIZE_BELIEF", nil, "That takes an apostle with all its charges.")
  return function()
    evangelize()
    add_belief()
  end
end

function orders.activate(order)
  local unit = L.unit(order.unit)
  if GameInfo.Units[unit:GetUnitType()].UnitType == "UNIT_GREAT_PROPHET" then
    return operate(unit, "FOUND_RELIGION", nil, "A prophet must stand on a holy site.")
  end
  return command(unit, "ACTIVATE_GREAT_PERSON", "It cannot be activated here. See get_gp_advisor.")
end

-- A band plays only once it has a name.
function orders.name_band(order)
  local unit = L.unit(order.unit)
  need(GameInfo.Units[unit:GetUnitType()].UnitType == "UNIT_ROCK_BAND", "Only a rock band gives concerts.")
  return function()
    UnitManager.RequestCommand(unit, L.command("NAME_UNIT"), { [UnitCommandTypes.PARAM_NAME] = "The Long Game" })
  end
end

function L.views.is_named(unit_id)
  return (L.unit(unit_id):GetExperience():GetVeteranName() or "") ~= ""
end

function orders.perform(order)
  local refusal = "It cannot play here. It needs a promotion, and a rival's wonder or district that is a venue."
  return operate(L.unit(order.unit), "TOURISM_BOMB", nil, refusal)
end

function orders.send_spy(order)
  local spy, city = L.unit(order.unit), known_city(order.to)
  local plot, host, name, parameters = Map.GetPlotByIndex(order.to), L.host_of(spy), nil, nil
  if not host or L.at(host) ~= order.to then
    name, parameters = "SPY_TRAVEL_NEW_CITY", L.aimed_at(order.to)
  else
    name = "SPY_" .. string.sub(need(order.mission, "It is there already."), 9)
    parameters = name == "SPY_COUNTERSPY" and L.aimed_at(L.at(city)) or nil
  end
  local can, results = UnitManager.CanStartOperation(spy, L.operation(name), plot, parameters or false, true)
  need(can, L.why(results, UnitOperationResults.FAILURE_REASONS, "It cannot do that now. See get_spies."))
  local venues = type(results) == "table" and results[UnitOperationResults.PLOTS] or {}
  return function()
    UnitManager.RequestOperation(spy, L.operation(name), parameters or L.aimed_at(venues[1] or order.to))
  end
end

function orders.deliver(order)
  local unit, parameters, weapon = L.unit(order.unit), L.aimed_at(order.target), L.row("WMDs", order.weapon)
  need(L.player():GetWMDs():GetWeaponCount(weapon.Index) > 0, "You have no such weapon.")
  L.keeps_the_peace(unit, order.target, weapon.Index)
  parameters[UnitOperationTypes.PARAM_WMD_TYPE] = weapon.Index
  return operate(unit, "WMD_STRIKE", parameters, "It cannot deliver a weapon there.")
end
