-- The orders of cities, and the views of their trade and their great works.
local L = LongGame
local add, need, orders, views = L.add, L.need, L.orders, L.views

local LONGEST_QUEUE = 8

function orders.produce(order)
  local city = L.city(order.city)
  local row, kind = L.item(order.item)
  need(L.can_build(city, row), "The city cannot build that. get_city_production lists what it can.")
  need(L.can_build(city, row, true))
  local parameters, queue = { [kind.build] = row.Hash }, city:GetBuildQueue()
  if row.RequiresPlacement and not queue:HasBeenPlaced(row.Hash) then
    need(order.at, "That needs a tile. get_district_advisor and get_wonder_advisor list them.")
    need(L.has(L.plots_for(city, row, kind), order.at), "It cannot go on that tile. The advisors list those that suit.")
    parameters[CityOperationTypes.PARAM_X], parameters[CityOperationTypes.PARAM_Y] = L.xy(order.at)
  end
  if order.clear or #L.queue_of(city) == 0 then
    parameters[CityOperationTypes.PARAM_INSERT_MODE] = CityOperationTypes.VALUE_EXCLUSIVE
  elseif order.queue then
    need(queue:GetSize() < LONGEST_QUEUE, "The queue is full.")
    parameters[CityOperationTypes.PARAM_INSERT_MODE] = CityOperationTypes.VALUE_APPEND
  else
    parameters[CityOperationTypes.PARAM_INSERT_MODE] = CityOperationTypes.VALUE_REPLACE_AT
    parameters[CityOperationTypes.PARAM_QUEUE_DESTINATION_LOCATION] = 0
  end
  return function()
    CityManager.RequestOperation(city, CityOperationTypes.BUILD, parameters)
  end
end

local function command(city, name, parameters)
  return function()
    CityManager.RequestCommand(city, name, parameters)
  end
end

function orders.purchase(order)
  local city = L.city(order.city)
  local row, kind = L.item(order.item)
  need(kind.buy, "Only units and buildings can be bought.")
  local parameters = L.purchase_of(row, kind, order.currency)
  local can, results = CityManager.CanStartCommand(city, CityCommandTypes.PURCHASE, false, parameters, true)
  need(
    can,
    L.why(results, CityCommandResults.FAILURE_REASONS, "It cannot be bought now. get_city_production has prices.")
  )
  return command(city, CityCommandTypes.PURCHASE, parameters)
end

function orders.buy_tile(order)
  local city, parameters = L.city(order.city), { [CityCommandTypes.PARAM_PLOT_PURCHASE] = 1 }
  parameters[CityCommandTypes.PARAM_X], parameters[CityCommandTypes.PARAM_Y] = L.xy(order.at)
  local can = CityManager.CanStartCommand(city, CityCommandTypes.PURCHASE, parameters)
  need(can, "That tile is not for sale, or costs more than you have. See get_purchasable_tiles.")
  return command(city, CityCommandTypes.PURCHASE, parameters)
end

function orders.set_focus(order)
  local city = L.city(order.city)
  return function()
    for _, name in ipairs(L.FOCUSES) do
      if city:GetCitizens():IsFavoredYield(L.yield_of(name)) ~= (name == order.focus) then
        CityManager.RequestCommand(city, CityCommandTypes.SET_FOCUS, {
          [CityCommandTypes.PARAM_FLAGS] = 0,
          [CityCommandTypes.PARAM_YIELD_TYPE] = L.yield_of(name),
          [CityCommandTypes.PARAM_DATA0] = name == order.focus and 1 or 0,
        })
      end
    end
  end
end

function orders.strike(order)
  local city, parameters = L.city(order.city), L.aimed_at(order.target)
  local can = L.has_enemy(order.target) and CityManager.CanStartCommand(city, CityCommandTypes.RANGE_ATTACK, parameters)
  need(can, "The city cannot strike there. get_cities lists its targets.")
  return command(city, CityCommandTypes.RANGE_ATTACK, parameters)
end

function orders.launch(order)
  local city, weapon = L.city(order.city), L.row("WMDs", order.weapon)
  need(L.player():GetWMDs():GetWeaponCount(weapon.Index) > 0, "You have no such weapon.")
  L.keeps_the_peace(city, order.target, weapon.Index)
  for _, silo in ipairs(L.silos(city)) do
    local parameters = { [CityCommandTypes.PARAM_WMD_TYPE] = weapon.Index }
    parameters[CityCommandTypes.PARAM_X0], parameters[CityCommandTypes.PARAM_Y0] = L.xy(silo)
    parameters[CityCommandTypes.PARAM_X1], parameters[CityCommandTypes.PARAM_Y1] = L.xy(order.target)
    if CityManager.CanStartCommand(city, CityCommandTypes.WMD_STRIKE, parameters) then
      return command(city, CityCommandTypes.WMD_STRIKE, parameters)
    end
  end
  need(false, "The city has no missile silo that can strike there.")
end

local FATES = {
  keep = CityDestroyDirectives.KEEP,
  reject = CityDestroyDirectives.REJECT,
  raze = CityDestroyDirectives.RAZE,
  liberate_founder = CityDestroyDirectives.LIBERATE_FOUNDER,
  liberate_previous = CityDestroyDirectives.LIBERATE_PREVIOUS_OWNER,
}

function orders.decide_fate(order)
  local city = L.city(order.city)
  local fates = L.fates_of(city)
  need(#fates > 0, "That city waits for no decision.")
  need(L.has(fates, order.fate), "Choose from: " .. table.concat(fates, ", ") .. ".")
  return command(city, CityCommandTypes.DESTROY, { [UnitOperationTypes.PARAM_FLAGS] = FATES[order.fate] })
end

local function route_of(trader, origin, destination)
  local trade = Game.GetTradeManager()
  local from, from_city, to, to_city = L.me(), origin:GetID(), destination:GetOwner(), destination:GetID()
  local base = trade:CalculateOriginYieldsFromPotentialRoute(from, from_city, to, to_city)
  local path = trade:CalculateOriginYieldsFromPath(from, from_city, to, to_city)
  local bonus = trade:CalculateOriginYieldsFromModifiers(from, from_city, to, to_city)
  return {
    unit = trader,
    origin = L.text(origin:GetName()),
    destination = L.text(destination:GetName()),
    to = L.at(destination),
    owner = to,
    yields = L.yields(function(yield)
      return base[yield + 1] + path[yield + 1] + bonus[yield + 1]
    end),
    turns_left = 0,
  }
end

function views.trade()
  local running, routes, idle = L.routes(), {}, {}
  L.each_unit(function(unit, row)
    local route = running[unit:GetID()]
    if route then
      local destination = Players[route.DestinationCityPlayer]:GetCities():FindID(route.DestinationCityID)
      add(routes, destination and route_of(unit:GetID(), L.city(route.OriginCityID), destination) or nil)
    elseif row.MakeTradeRoute then
      add(idle, unit:GetID())
    end
  end)
  return { capacity = L.player():GetTrade():GetOutgoingRouteCapacity(), routes = routes, idle_traders = idle }
end

function views.route_offers(unit_id)
  local unit, offers = L.unit(unit_id), {}
  need(GameInfo.Units[unit:GetUnitType()].MakeTradeRoute, "That unit is no trader.")
  local origin = Cities.GetCityInPlot(unit:GetX(), unit:GetY())
  if origin and origin:GetOwner() == L.me() then
    L.each_city(function(city, owner)
      if L.knows(L.at(city)) and Game.GetTradeManager():CanStartRoute(L.me(), origin:GetID(), owner, city:GetID()) then
        add(offers, route_of(unit_id, origin, city))
      end
    end)
  end
  return offers
end

-- A city's great works and its slots for them, by the kind of slot.
function L.gallery_of(city)
  local buildings, works, slots = city:GetBuildings(), L.map(), L.map()
  for _, building in ipairs(L.buildings_of(city)) do
    local index = GameInfo.Buildings[building].Index
    for slot = 0, (buildings:GetNumGreatWorkSlots(index) or 0) - 1 do
      local kind =
        string.sub(GameInfo.GreatWorkSlotTypes[buildings:GetGreatWorkSlotType(index, slot)].GreatWorkSlotType, 15)
      slots[kind] = (slots[kind] or 0) + 1
      works[kind] = (works[kind] or 0) + (buildings:GetGreatWorkInSlot(index, slot) ~= -1 and 1 or 0)
    end
  end
  return { city = city:GetID(), works = works, slots = slots, tourism = L.round(city:GetCulture():GetTourism()) }
end

function views.galleries()
  local galleries = {}
  for _, city in L.player():GetCities():Members() do
    add(galleries, L.gallery_of(city))
  end
  return galleries
end
