-- The rest of the game's database: governments, faiths, peoples, offices, and its numbers and manual.
local L = LongGame
local text, add, entries, tables = L.text, L.add, L.entries, L.tables

local function plain(rows, column)
  return function()
    return entries(rows, column, function()
      return {}
    end)
  end
end

tables.alliances = plain("Alliances", "AllianceType")
tables.religions = function()
  return entries("Religions", "ReligionType", function(row)
    return not row.Pantheon and {}
  end)
end

function tables.agendas()
  local agendas = entries("Agendas", "AgendaType", function()
    return { measure = "military" }
  end)
  agendas.AGENDA_UNKNOWN = { name = "Agenda", text = "not known", measure = "military" }
  return agendas
end

function tables.difficulties()
  return entries("Difficulties", "DifficultyType", function()
    return { text = "as in the game's setup screen" }
  end)
end

function L.slot_of(slot_type)
  return slot_type == "SLOT_GREAT_PERSON" and "WILDCARD" or string.sub(slot_type, 6)
end

function tables.governments()
  local counts = L.grouped("Government_SlotCounts", "GovernmentType")
  return entries("Governments", "GovernmentType", function(row)
    local slots = L.map()
    for _, count in ipairs(counts[row.GovernmentType] or {}) do
      slots[L.slot_of(count.GovernmentSlotType)] = count.NumSlots
    end
    local bonus = text(row.InherentBonusDesc) .. " " .. text(row.AccumulatedBonusShortDesc)
    return { needs = row.PrereqCivic or "CIVIC_CODE_OF_LAWS", slots = slots, text = bonus }
  end)
end

function tables.policies()
  return entries("Policies", "PolicyType", function(row)
    return { needs = row.PrereqCivic or row.PrereqTech, slot = L.slot_of(row.GovernmentSlotType) }
  end)
end

function tables.beliefs()
  return entries("Beliefs", "BeliefType", function(row)
    local class = string.sub(row.BeliefClassType, 14)
    return { kind = class == "WORSHIP" and "ENHANCER" or class }
  end)
end

local function traits(rows)
  local told = {}
  for _, id in ipairs(L.column(rows, "TraitType")) do
    local trait = GameInfo.Traits[id]
    if trait and trait.Description then
      add(told, text(trait.Description))
    end
  end
  return table.concat(told, " ")
end

-- A civilization under a leader. Each is listed under its first, so that the list does not give away who is playing.
local function describer()
  local own, leaders = L.grouped("CivilizationTraits", "CivilizationType"), L.grouped("LeaderTraits", "LeaderType")
  local agendas = L.grouped("HistoricalAgendas", "LeaderType")
  return function(civ, leader)
    return {
      name = text(GameInfo.Civilizations[civ].Name),
      leader = text(GameInfo.Leaders[leader].Name),
      ability = traits(own[civ]) .. " " .. traits(leaders[leader]),
      agenda = L.column(agendas[leader], "AgendaType")[1] or "AGENDA_UNKNOWN",
      cities = {},
      text = "",
    }
  end
end

function tables.civilizations()
  local describe, leaders = describer(), L.grouped("CivilizationLeaders", "CivilizationType")
  return entries("Civilizations", "CivilizationType", function(row)
    local leader = L.column(leaders[row.CivilizationType], "LeaderType")[1]
    return leader
      and row.StartingCivilizationLevelType == "CIVILIZATION_LEVEL_FULL_CIV"
      and describe(row.CivilizationType, leader)
  end)
end

function L.views.civilization(player)
  local config = PlayerConfigurations[player]
  return describer()(config:GetCivilizationTypeName(), config:GetLeaderTypeName())
end

local MINORS = { "SCIENTIFIC", "CULTURAL", "RELIGIOUS", "TRADE", "INDUSTRIAL", "MILITARISTIC" }

function tables.city_state_kinds()
  local kinds = L.map()
  for order, kind in ipairs(MINORS) do
    local tiers = {}
    for _, size in ipairs({ "SMALL", "MEDIUM", "LARGE" }) do
      add(tiers, text("LOC_MINOR_CIV_" .. kind .. "_TRAIT_" .. size .. "_INFLUENCE_BONUS"))
    end
    local name = string.sub(kind, 1, 1) .. string.lower(string.sub(kind, 2))
    kinds["MINOR_" .. kind] = { name = name, district = "", tiers = tiers, order = order }
  end
  return kinds
end

function tables.city_states()
  local leaders = L.grouped("CivilizationLeaders", "CivilizationType")
  local bonuses = L.grouped("LeaderTraits", "LeaderType")
  return entries("Civilizations", "CivilizationType", function(row)
    local leader = L.column(leaders[row.CivilizationType], "LeaderType")[1]
    if leader and row.StartingCivilizationLevelType == "CIVILIZATION_LEVEL_CITY_STATE" then
      local kind = string.sub(GameInfo.Leaders[leader].InheritFrom or "", 18)
      return { kind = "MINOR_" .. (L.has(MINORS, kind) and kind or "TRADE"), text = traits(bonuses[leader]) }
    end
  end)
end

local function calling_of(class)
  return "CALLING_" .. string.sub(class, 20)
end

local WORKS = { CALLING_WRITER = "WRITING", CALLING_ARTIST = "ART", CALLING_MUSICIAN = "MUSIC" }

function tables.callings()
  return entries("GreatPersonClasses", "GreatPersonClassType", function(row)
    local id = calling_of(row.GreatPersonClassType)
    return { id = id, unit = row.UnitType, district = row.DistrictType, work = WORKS[id] }
  end)
end

-- Only the game's list of those on offer words what each does, so the texts are filled in from there.
function tables.great_people()
  local works = {}
  for row in GameInfo.GreatWorks() do
    works[row.GreatPersonIndividualType or ""] = (works[row.GreatPersonIndividualType or ""] or 0) + 1
  end
  return entries("GreatPersonIndividuals", "GreatPersonIndividualType", function(row)
    local calling = calling_of(row.GreatPersonClassType)
    local is_known = WORKS[calling] or calling == "CALLING_PROPHET"
    return {
      calling = calling,
      era = row.EraType,
      works = works[row.GreatPersonIndividualType],
      text = is_known and "" or "its gift is told once it is on offer",
    }
  end)
end

function tables.governors()
  local sets = L.grouped("GovernorPromotionSets", "GovernorType")
  return entries("Governors", "GovernorType", function(row)
    for _, id in ipairs(L.column(sets[row.GovernorType], "GovernorPromotion")) do
      if GameInfo.GovernorPromotions[id].BaseAbility then
        return { text = text(GameInfo.GovernorPromotions[id].Description) }
      end
    end
    return {}
  end)
end

function tables.governor_promotions()
  local sets = L.grouped("GovernorPromotionSets", "GovernorPromotion")
  return entries("GovernorPromotions", "GovernorPromotionType", function(row)
    return { governor = L.column(sets[row.GovernorPromotionType], "GovernorType")[1] or "" }
  end)
end

function tables.dedications()
  return entries("CommemorationTypes", "CommemorationType", function(row)
    local name, feat = text(row.CategoryDescription), text(row.NormalAgeBonusDescription)
    return { name = name, feat = feat, points = 0, text = text(row.GoldenAgeBonusDescription) }
  end)
end

function tables.resolutions()
  return entries("Resolutions", "ResolutionType", function(row)
    return {
      era = row.EarliestEra or "ERA_MEDIEVAL",
      a = text(row.Effect1Description),
      b = text(row.Effect2Description),
    }
  end)
end

function L.mission_of(operation)
  local name = string.match(operation.OperationType, "^UNITOPERATION_SPY_(.+)")
  return name and name ~= "TRAVEL_NEW_CITY" and "MISSION_" .. name or nil
end

local HOSTS = { MISSION_COUNTERSPY = "own", MISSION_FABRICATE_SCANDAL = "city_state" }

function tables.missions()
  return entries("UnitOperations", "OperationType", function(row)
    local id, name = L.mission_of(row), text(row.Description)
    return id
      and {
        id = id,
        name = name,
        text = "",
        outcome = name,
        turns = 0,
        owner = HOSTS[id],
        district = row.TargetDistrict,
      }
  end)
end

function L.views.numbers()
  local diplomacy, parameters = Game.GetGameDiplomacy(), GlobalParameters
  local eras = L.ids("Eras", "EraType", function()
    return true
  end)
  return {
    speed = GameInfo.GameSpeeds[GameConfiguration.GetGameSpeedType()].CostMultiplier / 100,
    eras = eras,
    city_spacing = parameters.CITY_MIN_RANGE + 1,
    route_reach = L.player():GetTrade():GetLandRangeRefuel(),
    treaty_turns = diplomacy:GetMinPeaceDuration(),
    pact_turns = L.LASTING,
    resource_lot = L.LOT,
    light_years = L.player():GetStats():GetScienceVictoryPointsTotalNeeded(),
    diplomatic_points = parameters.DIPLOMATIC_VICTORY_POINTS_REQUIRED,
    congress_era = eras[parameters.WORLD_CONGRESS_INITIAL_ERA + 1],
    suzerain = parameters.INFLUENCE_TOKENS_MINIMUM_FOR_SUZERAIN,
    governor_loyalty = GameInfo.Governors[0].IdentityPressure,
  }
end

-- The Civilopedia's concepts: each page's title and paragraphs.
function L.views.subjects()
  local subjects = {}
  for page in GameInfo.CivilopediaPages() do
    local stem = "LOC_PEDIA_CONCEPTS_PAGE_" .. page.PageId .. "_CHAPTER_CONTENT_PARA_"
    local paragraphs = {}
    while page.SectionId == "CONCEPTS" and Locale.HasTextKey(stem .. (#paragraphs + 1)) do
      add(paragraphs, text(stem .. (#paragraphs + 1)))
    end
    if #paragraphs > 0 then
      add(subjects, { text(page.Name), table.concat(paragraphs, " ") })
    end
  end
  return subjects
end
