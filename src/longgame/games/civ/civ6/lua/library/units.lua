-- The views of one's own units, and of what they could do.
local L = LongGame
local add, id, null, views = L.add, L.id, L.null, L.views

function L.each_unit(visit)
  for _, unit in L.player():GetUnits():Members() do
    if L.is_on_map(unit) then
      visit(unit, GameInfo.Units[unit:GetUnitType()])
    end
  end
end

function L.unit(unit_id)
  local unit = L.player():GetUnits():FindID(unit_id)
  return L.need(unit and L.is_on_map(unit) and unit, "You have no unit with that id. get_units lists them.")
end

-- Several members of the game's enums are nil in the tuner, so operations and commands are found in the database.
function L.operation(name)
  return L.row("UnitOperations", "UNITOPERATION_" .. name).Hash
end

function L.command(name)
  return L.row("UnitCommands", "UNITCOMMAND_" .. name).Hash
end

function L.aimed_at(place)
  local x, y = L.xy(place)
  return { [UnitOperationTypes.PARAM_X] = x, [UnitOperationTypes.PARAM_Y] = y }
end

function L.routes()
  local routes = {}
  for _, city in L.player():GetCities():Members() do
    for _, route in ipairs(city:GetTrade():GetOutgoingRoutes()) do
      routes[route.TraderUnitID] = route
    end
  end
  return routes
end

local function order_of(unit, row, routes)
  local activity = UnitManager.GetActivityType(unit)
  if routes[unit:GetID()] then
    return "route"
  elseif row.Spy and unit:GetSpyOperation() ~= -1 then
    return "spy"
  elseif unit:IsAutomated() then
    return "explore"
  elseif UnitManager.GetQueuedDestination(unit) then
    return "move"
  elseif activity == ActivityTypes.ACTIVITY_HOLD then
    return "skip"
  elseif activity == ActivityTypes.ACTIVITY_HEAL then
    return "heal"
  elseif activity == ActivityTypes.ACTIVITY_SENTRY then
    return "alert"
  elseif activity == ActivityTypes.ACTIVITY_SLEEP then
    return "sleep"
  elseif activity ~= ActivityTypes.ACTIVITY_AWAKE and unit:GetCombat() > 0 then
    return "fortify" -- Until the next turn, the game says only that it is busy with an operation.
  end
  return null
end

local function promotion_ids(indexes)
  return L.ids_at("UnitPromotions", "UnitPromotionType", indexes)
end

function L.promotion_choices(unit)
  local can, results = UnitManager.CanStartCommand(unit, L.command("PROMOTE"), true, true)
  return promotion_ids(can and results and results[UnitCommandResults.PROMOTIONS] or nil)
end

function L.is_great(unit)
  local person = unit:GetGreatPerson()
  return person ~= nil and person:IsGreatPerson()
end

local function identity_of(unit)
  if L.is_great(unit) then
    return id("GreatPersonIndividuals", "GreatPersonIndividualType", unit:GetGreatPerson():GetIndividual())
  end
  return unit:GetReligiousStrength() > 0 and L.religion(unit:GetReligionType()) or null
end

function views.units()
  local units, routes = {}, L.routes()
  L.each_unit(function(unit, row)
    local experience = unit:GetExperience()
    local is_armed = unit:GetCombat() + unit:GetRangedCombat() + unit:GetBombardCombat() > 0
    add(units, {
      id = unit:GetID(),
      kind = row.UnitType,
      at = L.at(unit),
      health = unit:GetMaxDamage() - unit:GetDamage(),
      moves = unit:GetMovesRemaining(),
      full_moves = unit:GetMaxMoves(),
      range = unit:GetRange(),
      charges = unit:GetBuildCharges() + unit:GetSpreadCharges(),
      order = order_of(unit, row, routes),
      destination = UnitManager.GetQueuedDestination(unit) or null,
      embarked = unit:IsEmbarked(),
      fortified = unit:GetFortifyTurns(),
      can_attack = is_armed and unit:GetAttacksRemaining() > 0 and unit:GetMovesRemaining() > 0,
      experience = experience:GetExperiencePoints(),
      next_promotion = experience:GetExperienceForNextLevel(),
      promotions = promotion_ids(experience:GetPromotions()),
      promotion_choices = L.promotion_choices(unit),
      identity = identity_of(unit),
    })
  end)
  return units
end

function views.way(unit_id, to)
  local path = UnitManager.GetMoveToPathEx(L.unit(unit_id), to)
  if not path or not path.plots or #path.plots < 2 then
    return null
  end
  local steps = {}
  for step = 2, #path.plots do
    add(steps, path.plots[step])
  end
  return { steps = steps, turns = path.turns[#path.turns] }
end

-- Whether there is something in sight there that the unit, or with no unit a city, could fight.
function L.has_enemy(place, attacker)
  if not L.sees(place) then
    return false
  end
  local is_debate = attacker ~= nil and attacker:GetReligiousStrength() > 0
  local city = Cities.GetCityInPlot(L.xy(place))
  local district = CityManager.GetDistrictAt(L.xy(place))
  local is_fort = city or (district and district:GetMaxDamage(DefenseTypes.DISTRICT_GARRISON) > 0)
  if is_fort and not is_debate and L.is_hostile(Map.GetPlotByIndex(place):GetOwner()) then
    return true
  end
  for _, unit in ipairs(Units.GetUnitsInPlot(Map.GetPlotByIndex(place))) do
    if unit:GetOwner() ~= L.me() and L.is_seen(unit) then
      if is_debate then
        if unit:GetReligiousStrength() > 0 and unit:GetReligionType() ~= attacker:GetReligionType() then
          return true
        end
      elseif L.is_hostile(unit:GetOwner()) then
        return true
      end
    end
  end
  return false
end

function L.shoots(unit)
  return math.max(unit:GetRangedCombat(), unit:GetBombardCombat()) > unit:GetCombat()
    or (unit:GetRange() > 0 and unit:GetRangedCombat() + unit:GetBombardCombat() > 0)
end

-- The game's own preview of a fight, from which the result strays by chance.
function L.preview(attacker, kind, place)
  local results = CombatManager.SimulateAttackInto(attacker:GetComponentID(), kind, L.xy(place))
  if not results then
    return nil
  end
  local P = CombatResultParameters
  local ours, theirs = results[P.ATTACKER], results[P.DEFENDER]
  local function left(side, full, damage)
    return math.max(0, (side[full] or 0) - (side[damage] or 0))
  end
  return {
    attack = ours[P.COMBAT_STRENGTH] + ours[P.STRENGTH_MODIFIER],
    defence = theirs[P.COMBAT_STRENGTH] + theirs[P.STRENGTH_MODIFIER],
    damage_dealt = theirs[P.DAMAGE_TO],
    damage_taken = ours[P.DAMAGE_TO],
    attacker_health = left(ours, P.MAX_HIT_POINTS, P.FINAL_DAMAGE_TO),
    defender_health = left(theirs, P.MAX_HIT_POINTS, P.FINAL_DAMAGE_TO),
    wall_damage = theirs[P.DEFENSE_DAMAGE_TO],
    walls_left = left(theirs, P.MAX_DEFENSE_HIT_POINTS, P.FINAL_DEFENSE_DAMAGE_TO),
  }
end

local function forecast(unit, place)
  local kind = nil
  if L.shoots(unit) and GameInfo.Units[unit:GetUnitType()].Domain ~= "DOMAIN_AIR" then
    kind = unit:GetBombardCombat() > unit:GetRangedCombat() and CombatTypes.BOMBARD or CombatTypes.RANGED
  end
  return L.has_enemy(place, unit) and L.preview(unit, kind, place)
end

function views.forecast(unit_id, place)
  return L.need(forecast(L.unit(unit_id), place), "There is nothing there that it could fight.")
end

function views.targets(unit_id)
  local unit, targets = L.unit(unit_id), {}
  if unit:GetMovesRemaining() == 0 or unit:GetCombat() + unit:GetRangedCombat() + unit:GetBombardCombat() == 0 then
    return targets
  end
  for _, plot in ipairs(Map.GetNeighborPlots(unit:GetX(), unit:GetY(), math.max(1, unit:GetRange()))) do
    local place = plot:GetIndex()
    if forecast(unit, place) and pcall(L.orders.attack, { unit = unit_id, target = place }) then
      add(targets, place)
    end
  end
  return targets
end

function views.upgrade_offer(unit_id)
  local unit, upgrade = L.unit(unit_id), L.command("UPGRADE")
  if not UnitManager.CanStartCommand(unit, upgrade, true) then
    return null
  end
  local can, results = UnitManager.CanStartCommand(unit, upgrade, false, true)
  local kind = id("Units", "UnitType", results and results[UnitCommandResults.UNIT_TYPE])
  local obstacle = can and null or L.why(results, UnitOperationResults.FAILURE_REASONS, "It cannot be upgraded now.")
  return kind ~= null and { kind = kind, price = unit:GetUpgradeCost(), obstacle = obstacle } or null
end

-- Where a great person or a rock band could act.
function views.stages(unit_id)
  local unit, stages = L.unit(unit_id), {}
  local is_band = GameInfo.Units[unit:GetUnitType()].UnitType == "UNIT_ROCK_BAND"
  L.need(is_band or L.is_great(unit), "That unit is neither a great person nor a rock band.")
  local performer = is_band and unit:GetRockBand() or unit:GetGreatPerson()
  for _, place in ipairs(performer:GetActivationHighlightPlots() or {}) do
    local city = Cities.GetPlotPurchaseCity(Map.GetPlotByIndex(place))
    if L.knows(place) then
      add(stages, { place, city and L.at(city) or place })
    end
  end
  return stages
end

function L.host_of(object)
  return Cities.GetPlotPurchaseCity(Map.GetPlotByIndex(L.at(object)))
end

function views.espionage()
  local spies = {}
  L.each_unit(function(unit, row)
    if row.Spy then
      local operation = unit:GetSpyOperation() ~= -1 and GameInfo.UnitOperations[unit:GetSpyOperation()]
      local at, mission = L.at(L.host_of(unit) or unit), operation and L.mission_of(operation)
      add(spies, {
        unit = unit:GetID(),
        at = at,
        rank = unit:GetExperience():GetLevel(),
        destination = operation and not mission and at or null,
        mission = mission or null,
        turns_left = operation and math.max(0, unit:GetSpyOperationEndTurn() - Game.GetCurrentGameTurn()) or 0,
      })
    end
  end)
  return { capacity = L.player():GetDiplomacy():GetSpyCapacity(), spies = spies }
end

function views.missions(unit_id, place)
  local spy, plot, odds = L.unit(unit_id), Map.GetPlotByIndex(place), L.map()
  for row in GameInfo.UnitOperations() do
    local mission = L.mission_of(row)
    if mission and UnitManager.CanStartOperation(spy, row.Hash, plot, false, true) then
      local chances = mission ~= "MISSION_COUNTERSPY" and UnitManager.GetResultProbability(row.Index, spy, plot) or {}
      local chance = (chances.ESPIONAGE_SUCCESS_UNDETECTED or 0) + (chances.ESPIONAGE_SUCCESS_MUST_ESCAPE or 0)
      odds[mission] = chance > 0 and L.round(100 * chance) or 100
    end
  end
  return odds
end

function L.silos(city)
  local silos = {}
  for _, place in ipairs(Map.GetCityPlots():GetPurchasedPlots(city)) do
    local improvement = id("Improvements", "ImprovementType", Map.GetPlotByIndex(place):GetImprovementType())
    if improvement == "IMPROVEMENT_MISSILE_SILO" then
      add(silos, place)
    end
  end
  return silos
end

function views.arsenal()
  local weapons, launchers, reach = L.map(), {}, nil
  for row in GameInfo.WMDs() do
    local held = L.player():GetWMDs():GetWeaponCount(row.Index)
    if held > 0 then
      weapons[row.WeaponType], reach = held, math.min(reach or row.ICBMStrikeRange, row.ICBMStrikeRange)
    end
  end
  if reach then
    L.each_unit(function(unit, row)
      if row.WMDCapable and unit:GetMovesRemaining() > 0 then
        local range = row.Domain == "DOMAIN_AIR" and unit:GetRange() or reach
        add(launchers, { id = unit:GetID(), is_city = false, at = L.at(unit), range = range })
      end
    end)
    for _, city in L.player():GetCities():Members() do
      local silo = L.silos(city)[1]
      if silo then
        add(launchers, { id = city:GetID(), is_city = true, at = silo, range = reach })
      end
    end
  end
  return { weapons = weapons, launchers = launchers }
end
