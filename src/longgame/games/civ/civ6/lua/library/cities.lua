-- The views of one's own cities.
local L = LongGame
local add, id, null, views = L.add, L.id, L.null, L.views

function L.city(city_id)
  return L.need(L.player():GetCities():FindID(city_id), "You have no city with that id. get_cities lists them.")
end

-- The four kinds of thing that a city builds. `books` gives one's cost and progress.
L.KINDS = {
  {
    rows = "Units",
    column = "UnitType",
    build = CityOperationTypes.PARAM_UNIT_TYPE,
    buy = CityCommandTypes.PARAM_UNIT_TYPE,
    directive = CityProductionDirectives.TRAIN,
    books = function(queue, index)
      return queue:GetUnitCost(index), queue:GetUnitProgress(index)
    end,
  },
  {
    rows = "Buildings",
    column = "BuildingType",
    build = CityOperationTypes.PARAM_BUILDING_TYPE,
    buy = CityCommandTypes.PARAM_BUILDING_TYPE,
    directive = CityProductionDirectives.CONSTRUCT,
    books = function(queue, index)
      return queue:GetBuildingCost(index), queue:GetBuildingProgress(index)
    end,
  },
  {
    rows = "Districts",
    column = "DistrictType",
    build = CityOperationTypes.PARAM_DISTRICT_TYPE,
    directive = CityProductionDirectives.ZONE,
    books = function(queue, index)
      return queue:GetDistrictCost(index), queue:GetDistrictProgress(index)
    end,
  },
  {
    rows = "Projects",
    column = "ProjectType",
    build = CityOperationTypes.PARAM_PROJECT_TYPE,
    directive = CityProductionDirectives.PROJECT,
    books = function(queue, index)
      return queue:GetProjectCost(index), queue:GetProjectProgress(index)
    end,
  },
}

function L.item(item)
  for _, kind in ipairs(L.KINDS) do
    if GameInfo[kind.rows][item] then
      return GameInfo[kind.rows][item], kind
    end
  end
  L.need(false, "This game has no " .. item .. ".")
end

local function build_of(queue, kind, row)
  local cost, progress = kind.books(queue, row.Index)
  local turns = queue:GetTurnsLeft(row[kind.column])
  return {
    item = row[kind.column],
    cost = L.round(cost),
    progress = math.floor(progress),
    turns = turns > 0 and turns or null,
  }
end

-- An entry that names nothing, as the game sometimes leaves, is no build.
function L.queue_of(city)
  local queue, builds = city:GetBuildQueue(), {}
  for position = 0, queue:GetSize() - 1 do
    local entry = queue:GetAt(position)
    for _, kind in ipairs(entry and L.KINDS or {}) do
      local row = entry.Directive == kind.directive and GameInfo[kind.rows][entry[kind.column]]
      if row then
        local build, spot = build_of(queue, kind, row), row.RequiresPlacement and entry.Location
        build.at = spot and spot.x >= 0 and Map.GetPlot(spot.x, spot.y):GetIndex() or null
        add(builds, build)
      end
    end
  end
  return builds
end

function L.fates_of(city)
  local cities, diplomacy = L.player():GetCities(), L.player():GetDiplomacy()
  local captured, rebelled = cities:GetNextCapturedCity(), cities:GetNextRebelledCity()
  if rebelled and rebelled:GetID() == city:GetID() then
    return { "keep", "reject" }
  elseif not captured or captured:GetID() ~= city:GetID() then
    return {}
  end
  local fates, loser = { "keep" }, city:GetJustConqueredFrom()
  local founder, previous = city:GetOriginalOwner(), city:GetOwnerBeforeOccupation()
  if city:CanRaze() then
    add(fates, "raze")
  end
  if founder ~= previous and founder ~= loser and diplomacy:CanLiberateCityTo(founder) then
    add(fates, "liberate_founder")
  end
  if previous ~= loser and diplomacy:CanLiberateCityTo(previous) then
    add(fates, "liberate_previous")
  end
  return fates
end

L.FOCUSES = { "food", "production", "gold", "science", "culture", "faith" }

function L.yield_of(name)
  return GameInfo.Yields["YIELD_" .. string.upper(name)].Index
end

local function focus_of(city)
  for _, name in ipairs(L.FOCUSES) do
    if city:GetCitizens():IsFavoredYield(L.yield_of(name)) then
      return name
    end
  end
  return "default"
end

function L.buildings_of(city)
  local buildings = city:GetBuildings()
  return L.ids("Buildings", "BuildingType", function(row)
    return buildings:HasBuilding(row.Index)
  end)
end

local function view_of(city)
  local view, growth = L.banner(city), city:GetGrowth()
  view.id, view.capital, view.coastal = city:GetID(), city:IsCapital(), Map.GetPlotByIndex(view.at):IsCoastalLand()
  view.yields = L.yields(function(yield)
    return city:GetYield(yield)
  end)
  view.food_surplus, view.housing = growth:GetFoodSurplus(), growth:GetHousing()
  view.food, view.food_needed = math.floor(growth:GetFood()), math.floor(growth:GetGrowthThreshold())
  view.growth_turns = growth:GetTurnsUntilGrowth() > 0 and view.food_surplus > 0 and growth:GetTurnsUntilGrowth()
    or null
  view.amenities, view.amenities_needed = growth:GetAmenities(), growth:GetAmenitiesNeeded()
  view.mood = string.lower(L.text(GameInfo.Happinesses[growth:GetHappiness()].Name))
  view.focus, view.queue, view.buildings = focus_of(city), L.queue_of(city), L.buildings_of(city)
  view.districts, view.district_slots = L.map(), city:GetDistricts():GetNumAllowedDistrictsRequiringPopulation()
  for _, district in city:GetDistricts():Members() do
    local kind = id("Districts", "DistrictType", district:GetType())
    if kind ~= "DISTRICT_WONDER" then
      view.districts[kind] = L.at(district)
    end
  end
  view.tiles, view.worked = {}, {}
  for _, place in ipairs(Map.GetCityPlots():GetPurchasedPlots(city)) do
    add(view.tiles, place)
    if city:GetCitizens():IsPlotWorked(L.xy(place)) then
      add(view.worked, place)
    end
  end
  view.full_walls = L.centre(city):GetMaxDamage(DefenseTypes.DISTRICT_OUTER)
  view.can_strike = view.walls > 0 and CityManager.CanStartCommand(city, CityCommandTypes.RANGE_ATTACK) == true
  view.fates, view.loyalty = L.fates_of(city), math.floor(city:GetCulturalIdentity():GetLoyalty())
  return view
end

function views.cities()
  local cities = {}
  for _, city in L.player():GetCities():Members() do
    add(cities, view_of(city))
  end
  return cities
end

function views.loyalty(city_id)
  local identity, reasons, told = L.city(city_id):GetCulturalIdentity(), {}, 0
  for _, source in ipairs(identity:GetIdentitySourcesBreakdown() or {}) do
    for name, amount in pairs(source) do
      if L.round(amount) ~= 0 then
        add(reasons, { string.lower((string.gsub(L.text(name), "([a-z])([A-Z])", "%1 %2"))), L.round(amount) })
        told = told + L.round(amount)
      end
    end
  end
  local rest = L.round(identity:GetLoyaltyPerTurn()) - told
  if rest ~= 0 then
    add(reasons, { "other", rest })
  end
  return reasons
end

-- Whether the item could ever be built here or, with `now`, can be started; and the game's reasons if not.
function L.can_build(city, row, now)
  local what = row.UnitType
    and { UnitType = row.Hash, MilitaryFormationType = MilitaryFormationTypes.STANDARD_MILITARY_FORMATION }
  if not now then
    return not row.MustPurchase and city:GetBuildQueue():CanProduce(what or row.Hash, true)
  end
  local can, results = city:GetBuildQueue():CanProduce(what or row.Hash, false, true)
  return can, L.why(results, CityCommandResults.FAILURE_REASONS, "The city cannot build that now.")
end

function L.purchase_of(row, kind, currency)
  local parameters = { [kind.buy] = row.Hash, [CityCommandTypes.PARAM_YIELD_TYPE] = L.yield_of(currency) }
  if row.UnitType then
    parameters[CityCommandTypes.PARAM_MILITARY_FORMATION_TYPE] = MilitaryFormationTypes.STANDARD_MILITARY_FORMATION
  end
  return parameters
end

function L.price(city, row, currency)
  local formation = row.UnitType and MilitaryFormationTypes.STANDARD_MILITARY_FORMATION or nil
  return L.round(city:GetGold():GetPurchaseCost(L.yield_of(currency), row.Hash, formation))
end

function views.build_options(city_id)
  local city, options = L.city(city_id), {}
  for _, kind in ipairs(L.KINDS) do
    for row in GameInfo[kind.rows]() do
      local prices, buildable = L.map(), L.can_build(city, row) == true
      for _, currency in ipairs(kind.buy and { "gold", "faith" } or {}) do
        local is_for_sale = currency == "faith" or row.PurchaseYield == "YIELD_GOLD"
        local parameters = L.purchase_of(row, kind, currency)
        if is_for_sale and CityManager.CanStartCommand(city, CityCommandTypes.PURCHASE, true, parameters, false) then
          prices[currency] = L.price(city, row, currency)
        end
      end
      if buildable or next(prices) then
        local option = build_of(city:GetBuildQueue(), kind, row)
        local can, why = L.can_build(city, row, true)
        option.prices, option.buildable, option.obstacle = prices, buildable, buildable and not can and why or null
        add(options, option)
      end
    end
  end
  return options
end

function L.plots_for(city, row, kind)
  local results = CityManager.GetOperationTargets(city, CityOperationTypes.BUILD, { [kind.build] = row.Hash })
  return results and results[CityOperationResults.PLOTS] or {}
end

function views.sites(city_id, item)
  local city, sites = L.city(city_id), {}
  local row, kind = L.item(item)
  for _, place in ipairs(L.plots_for(city, row, kind)) do
    local plot = Map.GetPlotByIndex(place)
    local adjacency = L.yields(function(yield)
      return row.DistrictType and plot:GetAdjacencyYield(L.me(), city_id, row.Index, yield) or 0
    end)
    add(sites, { at = place, adjacency = adjacency, displaced = L.plot_yields(plot) })
  end
  return sites
end

function views.tile_offers(city_id)
  local city, offers = L.city(city_id), {}
  local results =
    CityManager.GetCommandTargets(city, CityCommandTypes.PURCHASE, { [CityCommandTypes.PARAM_PLOT_PURCHASE] = 1 })
  for _, place in ipairs(results and results[CityCommandResults.PLOTS] or {}) do
    local price = L.round(city:GetGold():GetPlotPurchaseCost(place))
    add(offers, { at = place, price = price, yields = L.plot_yields(Map.GetPlotByIndex(place)) })
  end
  return offers
end

function views.strike_targets(city_id)
  local city, fights = L.city(city_id), L.map()
  local results = CityManager.GetCommandTargets(city, CityCommandTypes.RANGE_ATTACK, {}) or {}
  for position, modifier in ipairs(results[CityCommandResults.MODIFIERS] or {}) do
    local place = results[CityCommandResults.PLOTS][position]
    if modifier == CityCommandResults.MODIFIER_IS_TARGET and L.has_enemy(place) then
      fights[place] = L.preview(L.centre(city), nil, place)
    end
  end
  return fights
end
