-- The map, and what stands on it. Scans send only the places that have changed since the last.
local L = LongGame
local add, id, null = L.add, L.id, L.null

local LANDMARKS = { IMPROVEMENT_GOODY_HUT = "village", IMPROVEMENT_BARBARIAN_CAMP = "camp" }

local function tile_of(plot, understands)
  local terrain, resource = GameInfo.Terrains[plot:GetTerrainType()], plot:GetResourceType()
  local improvement = id("Improvements", "ImprovementType", plot:GetImprovementType())
  local wonder = id("Buildings", "BuildingType", plot:GetWonderType())
  local district = plot:GetDistrictType() ~= -1 and CityManager.GetDistrictAt(plot:GetX(), plot:GetY())
  local tile = {
    terrain = L.terrain_of(terrain),
    hills = terrain.Hills or nil,
    river = plot:IsRiver() or nil,
    feature = id("Features", "FeatureType", plot:GetFeatureType()),
    resource = resource ~= -1 and understands(resource) and id("Resources", "ResourceType", resource) or nil,
    improvement = not LANDMARKS[improvement] and improvement or nil,
    district = wonder == null and id("Districts", "DistrictType", plot:GetDistrictType()) or nil,
    wonder = wonder,
    pillaged = plot:IsImprovementPillaged() or (district and district:IsPillaged()) or nil,
    road = plot:IsRoute() or nil,
    landmark = LANDMARKS[improvement],
    owner = plot:GetOwner(),
    fallout = Game.GetFalloutManager():HasFallout(plot:GetIndex()) or nil,
  }
  local marks = {}
  for key, value in pairs(tile) do
    if value == null then
      tile[key] = nil
    else
      add(marks, key .. tostring(value))
    end
  end
  table.sort(marks)
  return tile, table.concat(marks)
end

function L.plot_yields(plot)
  return L.yields(function(yield)
    return plot:GetYield(yield)
  end)
end

local charted, drawn = {}, {}

-- What the player sees now, and has just come to know. A place under fog stays as it was last sent.
function L.views.chart(afresh)
  charted = afresh and {} or charted
  local visibility, resources = PlayersVisibility[L.me()], L.player():GetResources()
  local function understands(resource)
    return resources:IsResourceVisible(GameInfo.Resources[resource].Hash)
  end
  local width, height = Map.GetGridSize()
  local changes, in_sight = {}, {}
  for place = 0, width * height - 1 do
    local x, y = place % width, math.floor(place / width)
    local visible = visibility:IsVisible(x, y)
    if visible or (not charted[place] and visibility:IsRevealed(x, y)) then
      local plot = Map.GetPlotByIndex(place)
      local tile, mark = tile_of(plot, understands)
      local yields = L.plot_yields(plot)
      -- What is sent of a place under fog may be set aside, so it is sent again once it is in sight.
      mark = visible and mark .. table.concat(yields, " ") or "fog"
      if charted[place] ~= mark then
        charted[place] = mark
        add(changes, { place, tile, yields })
      end
      if visible then
        add(in_sight, place)
      end
    end
  end
  return { changes = changes, in_sight = in_sight }
end

local function anything()
  return true
end

-- The whole truth, for the record alone.
function L.views.canvas(afresh)
  drawn = afresh and {} or drawn
  local changes = {}
  for place = 0, Map.GetPlotCount() - 1 do
    local tile, mark = tile_of(Map.GetPlotByIndex(place), anything)
    if drawn[place] ~= mark then
      drawn[place] = mark
      add(changes, { place, tile })
    end
  end
  return changes
end

function L.is_hostile(player)
  return player ~= L.me() and (Players[player]:IsBarbarian() or L.player():GetDiplomacy():IsAtWarWith(player))
end

function L.is_on_map(unit)
  return unit:GetX() >= 0 and not unit:IsDead() and not unit:IsDelayedDeath()
end

-- Spies and submarines stay hidden on a tile that is in sight.
function L.is_seen(unit)
  return L.is_on_map(unit) and L.sees(L.at(unit)) and PlayersVisibility[L.me()]:IsUnitVisible(unit)
end

function L.religion(index)
  local row = index and index ~= -1 and GameInfo.Religions[index]
  return row and not row.Pantheon and row.ReligionType or null
end

function L.views.foreign_units()
  local seen = {}
  for _, owner in ipairs(PlayerManager.GetAliveIDs()) do
    for _, unit in Players[owner]:GetUnits():Members() do
      if owner ~= L.me() and L.is_seen(unit) then
        add(seen, {
          owner = owner,
          kind = id("Units", "UnitType", unit:GetUnitType()),
          at = L.at(unit),
          health = unit:GetMaxDamage() - unit:GetDamage(),
          embarked = unit:IsEmbarked(),
          hostile = L.is_hostile(owner),
          religion = unit:GetReligiousStrength() > 0 and L.religion(unit:GetReligionType()) or null,
        })
      end
    end
  end
  return seen
end

function L.centre(city)
  return Players[city:GetOwner()]:GetDistricts():FindID(city:GetDistrictID())
end

-- What a city's banner shows.
function L.banner(city)
  local centre = L.centre(city)
  local function left(layer)
    return centre:GetMaxDamage(layer) - centre:GetDamage(layer)
  end
  return {
    name = L.text(city:GetName()),
    at = L.at(city),
    population = city:GetPopulation(),
    health = left(DefenseTypes.DISTRICT_GARRISON),
    walls = left(DefenseTypes.DISTRICT_OUTER),
    strength = L.round(centre:GetDefenseStrength()),
    religion = L.religion(city:GetReligion():GetMajorityReligion()),
  }
end

function L.each_city(visit)
  for _, owner in ipairs(PlayerManager.GetAliveIDs()) do
    for _, city in Players[owner]:GetCities():Members() do
      visit(city, owner)
    end
  end
end

function L.views.foreign_cities()
  local known = {}
  L.each_city(function(city, owner)
    if owner ~= L.me() and L.knows(L.at(city)) then
      local sighting = L.banner(city)
      sighting.owner, sighting.turn, sighting.districts = owner, Game.GetCurrentGameTurn(), {}
      sighting.original_capital = city:IsOriginalCapital() and Players[city:GetOriginalOwner()]:IsMajor()
      add(known, sighting)
    end
  end)
  return known
end
