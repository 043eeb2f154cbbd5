-- Every civilization's figures, met or not. What a player is shown of them is decided outside the game.
local L = LongGame
local add, id, null, views = L.add, L.id, L.null, L.views

local function figures_of(player_id)
  local player, eras = Players[player_id], Game.GetEras()
  local stats, culture, religion, treasury =
    player:GetStats(), player:GetCulture(), player:GetReligion(), player:GetTreasury()
  local figures = {
    player = player_id,
    civ = PlayerConfigurations[player_id]:GetCivilizationTypeName(),
    playing = player:IsAlive(),
    score = player:GetScore(),
    military = L.round(stats:GetMilitaryStrength()),
    techs = stats:GetNumTechsResearched(),
    civics = stats:GetNumCivicsCompleted(),
    science = player:GetTechs():GetScienceYield(),
    culture = culture:GetCultureYield(),
    gold_per_turn = treasury:GetGoldYield() - treasury:GetTotalMaintenance(),
    light_years = math.floor(stats:GetScienceVictoryPoints()),
    light_years_per_turn = L.round(stats:GetScienceVictoryPointsPerTurn()),
    tourism = L.round(stats:GetTourism()),
    domestic_tourists = math.floor(culture:GetStaycationers()),
    visiting_tourists = math.floor(culture:GetTouristsTo()),
    religion = L.religion(religion:GetReligionTypeCreated()),
    follows = L.religion(religion:GetReligionInMajorityOfCities()),
    diplomatic_points = math.floor(stats:GetDiplomaticVictoryPoints()),
    favor = player:GetFavor(),
    favor_per_turn = L.round(player:GetFavorPerTurn()),
    age = L.age_of(player_id),
    era_score = eras:GetPlayerCurrentScore(player_id),
  }
  figures.space_projects, figures.flocks, figures.has_own_capital = {}, L.map(), false
  figures.cities, figures.population, figures.capitals = 0, 0, 0
  figures.suzerainties, figures.alliances, figures.nuclear_devices = 0, 0, 0
  for _, project in ipairs(L.SPACE_RACE) do
    add(figures.space_projects, stats:GetNumProjectsAdvanced(GameInfo.Projects[project].Index) > 0 and project or nil)
  end
  for _, city in player:GetCities():Members() do
    local creed = L.religion(city:GetReligion():GetMajorityReligion())
    figures.cities, figures.population = figures.cities + 1, figures.population + city:GetPopulation()
    if city:IsOriginalCapital() and Players[city:GetOriginalOwner()]:IsMajor() then
      figures.capitals = figures.capitals + 1
      figures.has_own_capital = figures.has_own_capital or city:GetOriginalOwner() == player_id
    end
    if creed ~= null then
      figures.flocks[creed] = (figures.flocks[creed] or 0) + 1
    end
  end
  for _, other in ipairs(PlayerManager.GetAliveIDs()) do
    if Players[other]:IsMinor() and Players[other]:GetInfluence():GetSuzerain() == player_id then
      figures.suzerainties = figures.suzerainties + 1
    elseif other ~= player_id and Players[other]:IsMajor() and player:GetDiplomacy():GetAllianceType(other) ~= -1 then
      figures.alliances = figures.alliances + 1
    end
  end
  for weapon in GameInfo.WMDs() do
    figures.nuclear_devices = figures.nuclear_devices + player:GetWMDs():GetWeaponCount(weapon.Index)
  end
  return figures
end

function views.figures()
  local all = {}
  for _, player in ipairs(PlayerManager.GetWasEverAliveMajorIDs()) do
    add(all, figures_of(player))
  end
  return all
end

function views.purse()
  local player = L.player()
  local treasury, religion = player:GetTreasury(), player:GetReligion()
  return {
    gold = math.floor(treasury:GetGoldBalance()),
    faith = math.floor(religion:GetFaithBalance()),
    faith_per_turn = religion:GetFaithYield(),
    upkeep = L.round(treasury:GetTotalMaintenance() - treasury:GetUnitMaintenance()),
    unit_upkeep = L.round(treasury:GetUnitMaintenance()),
    era = id("Eras", "EraType", player:GetEra()),
  }
end

-- The lengths of the runs of places that fail a test and pass it, by turns.
local function runs(passes)
  local width, height = Map.GetGridSize()
  local lengths, inside = { 0 }, false
  for place = 0, width * height - 1 do
    if passes(place % width, math.floor(place / width)) ~= inside then
      inside = not inside
      add(lengths, 0)
    end
    lengths[#lengths] = lengths[#lengths] + 1
  end
  return lengths
end

function views.sight(player)
  local visibility = PlayersVisibility[player]
  local explored = runs(function(x, y)
    return visibility:IsRevealed(x, y)
  end)
  return { explored, runs(function(x, y)
    return visibility:IsVisible(x, y)
  end) }
end

local declared = {}

L.listen("war", Events.DiplomacyDeclareWar, function(aggressor, victim)
  declared[aggressor .. ":" .. victim], declared[victim .. ":" .. aggressor] = true, nil
end)

local function estate_of(player_id, wonders)
  local player, config = Players[player_id], PlayerConfigurations[player_id]
  local estate = { player = player_id, civ = config:GetCivilizationTypeName() or "", city_list = {}, units = L.map() }
  estate.food, estate.production, estate.territory, estate.wonders = 0, 0, 0, {}
  for _, city in player:GetCities():Members() do
    local banner, build = L.banner(city), L.queue_of(city)[1]
    local is_original = city:IsOriginalCapital() and Players[city:GetOriginalOwner()]:IsMajor()
    local loyalty = math.floor(city:GetCulturalIdentity():GetLoyalty())
    add(estate.city_list, {
      banner.at,
      banner.name,
      banner.population,
      banner.health,
      banner.walls,
      is_original,
      build and build.item or null,
      loyalty,
      banner.religion,
    })
    estate.food = estate.food + city:GetYield(L.yield_of("food"))
    estate.production = estate.production + city:GetYield(L.yield_of("production"))
    estate.territory = estate.territory + #Map.GetCityPlots():GetPurchasedPlots(city)
    for _, wonder in ipairs(wonders) do
      add(estate.wonders, city:GetBuildings():HasBuilding(GameInfo.Buildings[wonder].Index) and wonder or nil)
    end
  end
  for _, unit in player:GetUnits():Members() do
    if L.is_on_map(unit) then
      local kind = id("Units", "UnitType", unit:GetUnitType())
      estate.units[kind] = estate.units[kind] or {}
      add(estate.units[kind], L.at(unit))
      add(estate.units[kind], unit:GetMaxDamage() - unit:GetDamage())
    end
  end
  if player:IsMinor() and player:GetInfluence():GetSuzerain() ~= -1 then
    estate.suzerain = player:GetInfluence():GetSuzerain()
  elseif player:IsMajor() then
    estate.gold, estate.faith =
      math.floor(player:GetTreasury():GetGoldBalance()), math.floor(player:GetReligion():GetFaithBalance())
    estate.faith_per_turn, estate.era = player:GetReligion():GetFaithYield(), id("Eras", "EraType", player:GetEra())
    estate.government = id("Governments", "GovernmentType", player:GetCulture():GetCurrentGovernment())
    estate.research = { L.studying("tech", player), L.studying("civic", player) }
    estate.hidden = L.ids("Resources", "ResourceType", function(row)
      return not player:GetResources():IsResourceVisible(row.Hash)
    end)
    estate.known = L.known("tech", player)
    for _, civic in ipairs(L.known("civic", player)) do
      add(estate.known, civic)
    end
    estate.met, estate.wars, estate.attacked = {}, {}, {}
    for _, other in ipairs(PlayerManager.GetWasEverAliveMajorIDs()) do
      if other ~= player_id then
        add(estate.met, player:GetDiplomacy():HasMet(other) and other or nil)
        add(estate.wars, player:GetDiplomacy():IsAtWarWith(other) and other or nil)
        add(estate.attacked, declared[player_id .. ":" .. other] and other or nil)
      end
    end
  end
  return estate
end

function views.estates()
  local estates = {}
  local wonders = L.ids("Buildings", "BuildingType", function(row)
    return row.IsWonder
  end)
  for _, player in ipairs(PlayerManager.GetWasEverAliveIDs()) do
    add(estates, estate_of(player, wonders))
  end
  return estates
end
