-- The game's database, in the shapes of our rules: what is built, researched and stood on. `text` is in its own words.
local L = LongGame
local text, add = L.text, L.add
local tables = {}
L.tables = tables

function L.views.rules(name)
  return tables[name]()
end

-- A table of entries, by id. `describe` gives a row's fields, or nothing to leave it out.
function L.entries(rows, column, describe)
  local entries = L.map()
  for row in GameInfo[rows]() do
    local entry = describe(row)
    if entry then
      entry.name = entry.name or text(row.Name)
      entry.text = entry.text or text(row.Description)
      entries[entry.id or row[column]] = entry
      entry.order = row.Index
    end
  end
  return entries
end

-- For each value of one column, the list of the rows that have it.
function L.grouped(rows, column)
  local groups = {}
  for row in GameInfo[rows]() do
    groups[row[column]] = groups[row[column]] or {}
    add(groups[row[column]], row)
  end
  return groups
end

function L.column(rows, name)
  local values = {}
  for _, row in ipairs(rows or {}) do
    add(values, row[name])
  end
  return values
end

local function yields_of(rows, amount)
  local yields = L.map()
  for _, row in ipairs(rows or {}) do
    if row[amount] ~= 0 then
      yields[string.lower(string.sub(row.YieldType, 7))] = row[amount]
    end
  end
  return yields
end

-- A description leaves out the yields, housing and amenities that the game shows as icons.
local function with_yields(row, changes)
  local parts = {}
  for name, amount in pairs(yields_of(changes, "YieldChange")) do
    add(parts, string.format("%+g %s", amount, name))
  end
  table.sort(parts)
  if (row.Housing or 0) > 0 then
    add(parts, string.format("%+g housing", row.Housing / (row.TilesRequired or 1)))
  end
  if (row.Entertainment or 0) > 0 then
    add(parts, string.format("%+g amenities", row.Entertainment))
  end
  if row.Description then
    add(parts, text(row.Description))
  end
  return table.concat(parts, ", ")
end

-- Who has each trait. A leader's trait counts as its civilization's only for the leader that we play.
local function owners()
  local config, civs = PlayerConfigurations[L.me()], {}
  for row in GameInfo.LeaderTraits() do
    civs[row.TraitType] = row.LeaderType == config:GetLeaderTypeName() and config:GetCivilizationTypeName()
      or civs[row.TraitType]
      or row.LeaderType
  end
  for row in GameInfo.CivilizationTraits() do
    if civs[row.TraitType] ~= config:GetCivilizationTypeName() then
      civs[row.TraitType] = row.CivilizationType
    end
  end
  return civs
end

local function unlockable(row, civs)
  return { needs = row.PrereqTech or row.PrereqCivic, civ = row.TraitType and (civs[row.TraitType] or row.TraitType) }
end

-- Describes the rows of one kind of thing that a city builds.
local function items(rows, column, replacements, describe)
  local civs, replaced = owners(), {}
  if replacements then
    for row in GameInfo[replacements]() do
      replaced[row["CivUnique" .. column]] = row["Replaces" .. column]
    end
  end
  return L.entries(rows, column, function(row)
    local item = unlockable(row, civs)
    item.cost, item.upkeep, item.district = row.Cost, row.Maintenance, row.PrereqDistrict
    item.replaces = replaced[row[column]]
    item.grows = row.CostProgressionModel == "COST_PROGRESSION_GAME_PROGRESS"
      or row.CostProgressionModel == "COST_PROGRESSION_NUM_UNDER_AVG_PLUS_TECH"
    describe(row, item)
    return item
  end)
end

local function class_of(unit)
  if unit.PromotionClass and unit.Combat + unit.RangedCombat + unit.Bombard > 0 then
    return string.sub(unit.PromotionClass, 17)
  end
  return unit.ReligiousStrength > 0 and "RELIGIOUS" or unit.Combat > 0 and "OTHER" or "CIVILIAN"
end

function tables.unit_classes()
  local classes = L.map()
  for unit in GameInfo.Units() do
    local id = class_of(unit)
    local attack = unit.Bombard > 0 and "siege" or unit.RangedCombat > 0 and "ranged" or unit.Combat > 0 and "melee"
    classes[id] = classes[id] or { name = id, domain = string.sub(unit.Domain, 8), attack = attack or nil }
  end
  return classes
end

function tables.units()
  local upgrades = L.grouped("UnitUpgrades", "Unit")
  return items("Units", "UnitType", "UnitReplaces", function(row, unit)
    unit.unit_class, unit.moves, unit.sight = class_of(row), row.BaseMoves, row.BaseSightRange
    unit.strength, unit.ranged, unit.range = row.Combat, math.max(row.RangedCombat, row.Bombard), row.Range
    unit.charges = row.BuildCharges + row.SpreadCharges
    unit.cost_step = row.CostProgressionModel == "COST_PROGRESSION_PREVIOUS_COPIES" and row.CostProgressionParam1 or 0
    unit.upgrade = L.column(upgrades[row.UnitType], "UpgradeUnit")[1]
    unit.cost = row.CanTrain == false and 0 or row.Cost
    unit.text = text(row.Description)
      .. (row.StrategicResource and " Needs " .. row.StrategicResource .. "." or "")
      .. (row.MustPurchase and " Only bought, never built." or "")
  end)
end

function tables.districts()
  return items("Districts", "DistrictType", "DistrictReplaces", function(row, district)
    district.specialty, district.text = row.RequiresPopulation, with_yields(row)
    district.cost = row.InternalOnly and 0 or row.Cost
    district.site = row.RequiresPlacement and "ADVISED" or nil
  end)
end

function tables.buildings()
  local changes, earlier = L.grouped("Building_YieldChanges", "BuildingType"), L.grouped("BuildingPrereqs", "Building")
  return items("Buildings", "BuildingType", "BuildingReplaces", function(row, building)
    building.text = with_yields(row, changes[row.BuildingType])
    building.after = L.column(earlier[row.BuildingType], "PrereqBuilding")
    building.site = row.IsWonder and "ADVISED" or nil
  end)
end

L.SPACE_RACE = {
  "PROJECT_LAUNCH_EARTH_SATELLITE",
  "PROJECT_LAUNCH_MOON_LANDING",
  "PROJECT_LAUNCH_MARS_BASE",
  "PROJECT_LAUNCH_EXOPLANET_EXPEDITION",
}

function tables.projects()
  return items("Projects", "ProjectType", nil, function(row, project)
    project.once = L.has(L.SPACE_RACE, row.ProjectType) or (row.MaxPlayerInstances == 1 and not row.SpaceRace)
  end)
end

function tables.improvements()
  local civs, changes = owners(), L.grouped("Improvement_YieldChanges", "ImprovementType")
  return L.entries("Improvements", "ImprovementType", function(row)
    local improvement = unlockable(row, civs)
    improvement.text = with_yields(row, changes[row.ImprovementType])
    improvement.plunder = string.lower(string.match(row.PlunderType or "", "^PLUNDER_(%u+)") or "none")
    return improvement
  end)
end

function L.views.builder_improvements()
  return L.ids("Improvement_ValidBuildUnits", "ImprovementType", function(row)
    return row.UnitType == "UNIT_BUILDER"
  end)
end

local function research(rows, column, prerequisites, subject, prerequisite)
  local earlier, boosts = L.grouped(prerequisites, subject), {}
  for row in GameInfo.Boosts() do
    boosts[row[column] or ""] = text(row.TriggerDescription)
  end
  return L.entries(rows, column, function(row)
    local boost = boosts[row[column]]
    local after = L.column(earlier[row[column]], prerequisite)
    return { era = row.EraType, cost = row.Cost, after = after, boost = boost and { boost, 0 } }
  end)
end

function tables.techs()
  return research("Technologies", "TechnologyType", "TechnologyPrereqs", "Technology", "PrereqTech")
end

function tables.civics()
  return research("Civics", "CivicType", "CivicPrereqs", "Civic", "PrereqCivic")
end

local function is_mountain(row)
  return string.find(row.TerrainType, "_MOUNTAIN$") ~= nil
end

-- Our tiles hold hills apart from their terrain, and know one kind of mountain.
function L.terrain_of(row)
  return is_mountain(row) and "TERRAIN_MOUNTAIN" or (string.gsub(row.TerrainType, "_HILLS$", ""))
end

function tables.terrains()
  local changes = L.grouped("Terrain_YieldChanges", "TerrainType")
  return L.entries("Terrains", "TerrainType", function(row)
    return not row.Hills
      and {
        id = L.terrain_of(row),
        name = is_mountain(row) and "Mountain" or nil,
        kind = is_mountain(row) and "IMPASSABLE" or row.Water and "WATER" or "LAND",
        yields = yields_of(changes[row.TerrainType], "YieldChange"),
        move = row.MovementCost,
        defence = row.DefenseModifier,
      }
  end)
end

function tables.features()
  local changes, harvests =
    L.grouped("Feature_YieldChanges", "FeatureType"), L.grouped("Feature_Removes", "FeatureType")
  return L.entries("Features", "FeatureType", function(row)
    return {
      yields = yields_of(changes[row.FeatureType], "YieldChange"),
      move = row.MovementChange,
      defence = row.DefenseModifier,
      removal = row.RemoveTech,
      harvest = yields_of(harvests[row.FeatureType], "Yield"),
      text = (row.Impassable and "Impassable. " or "") .. text(row.Description),
    }
  end)
end

function L.views.unsettleable()
  return L.ids("Features", "FeatureType", function(row)
    return row.Impassable or row.NaturalWonder or row.Settlement == false
  end)
end

function tables.resources()
  local changes, improvements = L.grouped("Resource_YieldChanges", "ResourceType"), {}
  -- To step through this one in GameInfo has crashed the game.
  for _, row in ipairs(DB.Query("SELECT ResourceType, ImprovementType FROM Improvement_ValidResources") or {}) do
    improvements[row.ResourceType] = improvements[row.ResourceType] or row.ImprovementType
  end
  return L.entries("Resources", "ResourceType", function(row)
    local class = string.sub(row.ResourceClassType, 15)
    return {
      kind = (class == "LUXURY" or class == "STRATEGIC") and class or "BONUS",
      yields = yields_of(changes[row.ResourceType], "YieldChange"),
      improvement = improvements[row.ResourceType] or "nothing",
      site = "",
      needs = row.PrereqTech or row.PrereqCivic,
    }
  end)
end

function tables.promotions()
  return L.entries("UnitPromotions", "UnitPromotionType", function(row)
    return { classes = { string.sub(row.PromotionClass or "", 17) }, level = row.Level }
  end)
end

function tables.weapons()
  return L.entries("WMDs", "WeaponType", function(row)
    return { radius = row.BlastRadius, fallout = row.FalloutDuration, upkeep = row.Maintenance }
  end)
end
