-- A small database in the game's shape. Its numbers and words are made up, and many of its ids are not in our rules.
GameInfo = {}
PARAMETERS = { CITY_MIN_RANGE = 3, DIPLOMATIC_VICTORY_POINTS_REQUIRED = 23, WORLD_CONGRESS_INITIAL_ERA = 1,
  INFLUENCE_TOKENS_MINIMUM_FOR_SUZERAIN = 3 }
BLOCKING = setmetatable({ NO_ENDTURN_BLOCKING = 0 }, {})

local function rows(name, column, defaults, list)
  local by_key = {}
  for position, row in ipairs(list) do
    row = type(row) == "string" and { row } or row
    list[position], row.Index = row, position - 1
    if column then
      row[column], row.Hash = row[1], hash(row[1])
      row.Name = row.Name or row[1]:gsub("^[A-Z]+_", ""):lower():gsub("_", " "):gsub("^%l", string.upper)
      by_key[row[1]], by_key[row.Hash], by_key[row.Index] = row, row, row
    end
    for key, value in pairs(defaults) do if row[key] == nil then row[key] = value end end
  end
  GameInfo[name] = setmetatable(by_key, { __call = function()
    local index = 0
    return function() index = index + 1 return list[index] end
  end })
end

local function prefixed(prefix, words)
  local list = {}
  for word in words:gmatch("%S+") do list[#list + 1] = prefix .. word end
  return list
end

local function pairs_of(name, first, second, list)
  rows(name, nil, {}, map(list, function(pair) return { [first] = pair[1], [second] = pair[2] } end))
end

local function changes(name, column, list)
  rows(name, nil, {}, map(list, function(c) return { [column] = c[1], YieldType = "YIELD_" .. c[2], YieldChange = c[3], Yield = c[3] } end))
end

rows("Yields", "YieldType", {}, prefixed("YIELD_", "FOOD PRODUCTION GOLD SCIENCE CULTURE FAITH"))
rows("Eras", "EraType", {}, prefixed("ERA_", "ANCIENT MEDIEVAL FUTURE"))
rows("GameSpeeds", "GameSpeedType", { CostMultiplier = 50 }, { "GAMESPEED_ONLINE" })
rows("Difficulties", "DifficultyType", {}, { "DIFFICULTY_PRINCE" })
rows("Happinesses", "HappinessType", {}, { "HAPPINESS_CONTENT" })
rows("Maps", "MapSizeType", {}, { "MAPSIZE_DUEL" })
rows("Map_GreatPersonClasses", nil, {}, { { MapSizeType = "MAPSIZE_DUEL", GreatPersonClassType = "GREAT_PERSON_CLASS_PROPHET", MaxWorldInstances = 2 } })
rows("Victories", "VictoryType", {}, prefixed("VICTORY_", "SCORE TECHNOLOGY CULTURE RELIGIOUS DIPLOMATIC CONQUEST"))
rows("Terrains", "TerrainType", { MovementCost = 1, DefenseModifier = 0, Hills = false, Water = false }, {
  "TERRAIN_GRASS", { "TERRAIN_GRASS_HILLS", Hills = true }, "TERRAIN_GRASS_MOUNTAIN", { "TERRAIN_COAST", Water = true } })
changes("Terrain_YieldChanges", "TerrainType", { { "TERRAIN_GRASS", "FOOD", 2 } })
rows("Features", "FeatureType", { MovementChange = 1, DefenseModifier = 3, Settlement = true }, {
  { "FEATURE_FOREST", Name = "Woods", RemoveTech = "TECH_MINING" }, { "FEATURE_PAMUKKALE", NaturalWonder = true, Impassable = true } })
changes("Feature_YieldChanges", "FeatureType", { { "FEATURE_FOREST", "PRODUCTION", 1 } })
changes("Feature_Removes", "FeatureType", { { "FEATURE_FOREST", "PRODUCTION", 20 } })
rows("Resources", "ResourceType", { ResourceClassType = "RESOURCECLASS_LUXURY" }, { "RESOURCE_TURTLES", "RESOURCE_AMBER",
  { "RESOURCE_IRON", ResourceClassType = "RESOURCECLASS_STRATEGIC", PrereqTech = "TECH_MINING" },
  { "RESOURCE_SHIPWRECK", ResourceClassType = "RESOURCECLASS_ARTIFACT", PrereqTech = "TECH_SEASTEADS" } })
changes("Resource_YieldChanges", "ResourceType", { { "RESOURCE_AMBER", "CULTURE", 1 } })
rows("Improvements", "ImprovementType", { PlunderType = "PLUNDER_HEAL" }, { { "IMPROVEMENT_FARM", Housing = 1, TilesRequired = 2 },
  "IMPROVEMENT_MINE", "IMPROVEMENT_MISSILE_SILO", "IMPROVEMENT_GOODY_HUT", { "IMPROVEMENT_BARBARIAN_CAMP", PlunderType = "NO_PLUNDER" } })
changes("Improvement_YieldChanges", "ImprovementType", { { "IMPROVEMENT_FARM", "FOOD", 1 } })
pairs_of("Improvement_ValidBuildUnits", "ImprovementType", "UnitType", { { "IMPROVEMENT_FARM", "UNIT_BUILDER" }, { "IMPROVEMENT_MINE", "UNIT_BUILDER" } })

rows("Technologies", "TechnologyType", { EraType = "ERA_ANCIENT", Cost = 20 }, prefixed("TECH_", "POTTERY MINING WRITING SEASTEADS"))
pairs_of("TechnologyPrereqs", "Technology", "PrereqTech", { { "TECH_WRITING", "TECH_POTTERY" }, { "TECH_SEASTEADS", "TECH_WRITING" } })
rows("Civics", "CivicType", { EraType = "ERA_ANCIENT", Cost = 20 }, prefixed("CIVIC_", "CODE_OF_LAWS EARLY_EMPIRE EXODUS_IMPERATIVE"))
pairs_of("CivicPrereqs", "Civic", "PrereqCivic", { { "CIVIC_EARLY_EMPIRE", "CIVIC_CODE_OF_LAWS" } })
pairs_of("Boosts", "TechnologyType", "TriggerDescription", { { "TECH_WRITING", "Greet a {stranger}." } })

local unit = { Cost = 40, Maintenance = 0, BaseMoves = 2, BaseSightRange = 2, Combat = 0, RangedCombat = 0, Bombard = 0, Range = 0,
  BuildCharges = 0, SpreadCharges = 0, ReligiousStrength = 0, Domain = "DOMAIN_LAND", PurchaseYield = "YIELD_GOLD" }
rows("Units", "UnitType", unit, {
  { "UNIT_SETTLER", Cost = 80, CostProgressionModel = "COST_PROGRESSION_PREVIOUS_COPIES", CostProgressionParam1 = 30 },
  { "UNIT_BUILDER", BuildCharges = 3 }, { "UNIT_TRADER", MakeTradeRoute = true }, { "UNIT_SPY", Spy = true },
  { "UNIT_WARRIOR", Combat = 23, Cost = 30, PromotionClass = "PROMOTION_CLASS_MELEE", Description = "Fights [ICON_Strength] up close.[NEWLINE]Cheap." },
  { "UNIT_SUMERIAN_WAR_CART", Combat = 31, PromotionClass = "PROMOTION_CLASS_HEAVY_CAVALRY", TraitType = "TRAIT_CART" },
  { "UNIT_ARCHER", Combat = 14, RangedCombat = 27, Range = 2, PromotionClass = "PROMOTION_CLASS_RANGED" },
  { "UNIT_BOMBER", Combat = 80, Bombard = 100, Range = 10, Domain = "DOMAIN_AIR", WMDCapable = true, PromotionClass = "PROMOTION_CLASS_AIR_BOMBER", StrategicResource = "RESOURCE_IRON" },
  { "UNIT_APOSTLE", SpreadCharges = 3, ReligiousStrength = 110, MustPurchase = true, PurchaseYield = "YIELD_FAITH" },
  { "UNIT_ROCK_BAND", MustPurchase = true, PurchaseYield = "YIELD_FAITH" },
  { "UNIT_GREAT_PROPHET", CanTrain = false }, { "UNIT_GREAT_ADMIRAL", CanTrain = false } })
pairs_of("UnitUpgrades", "Unit", "UpgradeUnit", { { "UNIT_WARRIOR", "UNIT_SUMERIAN_WAR_CART" } })
rows("UnitReplaces", nil, {}, {})
rows("UnitPromotions", "UnitPromotionType", { Level = 1, PromotionClass = "PROMOTION_CLASS_MELEE", Description = "Hits harder." }, { "PROMOTION_ZWEIHANDER" })
rows("UnitOperations", "OperationType", { Description = "An errand" }, prefixed("UNITOPERATION_", [[MOVE_TO REBASE RANGE_ATTACK AIR_ATTACK FORTIFY
  SKIP_TURN HEAL ALERT SLEEP AUTOMATE_EXPLORE FOUND_CITY BUILD_IMPROVEMENT REPAIR REMOVE_IMPROVEMENT REMOVE_FEATURE BUILD_ROUTE PILLAGE
  MAKE_TRADE_ROUTE TELEPORT_TO_CITY SPREAD_RELIGION EVANGELIZE_BELIEF FOUND_RELIGION TOURISM_BOMB WMD_STRIKE SPY_TRAVEL_NEW_CITY
  SPY_COUNTERSPY SPY_SIPHON_FUNDS SPY_BREACH_DAM]]))
rows("UnitCommands", "CommandType", {}, prefixed("UNITCOMMAND_", "PROMOTE UPGRADE DELETE PROJECT_PRODUCTION ACTIVATE_GREAT_PERSON NAME_UNIT WAKE"))
rows("WMDs", "WeaponType", { BlastRadius = 1, FalloutDuration = 9, Maintenance = 13, ICBMStrikeRange = 11 }, { "WMD_NUCLEAR_DEVICE" })

rows("Districts", "DistrictType", { Cost = 54, Maintenance = 1, RequiresPopulation = false }, { { "DISTRICT_CITY_CENTER", InternalOnly = true },
  { "DISTRICT_CAMPUS", RequiresPlacement = true, RequiresPopulation = true, PrereqTech = "TECH_WRITING" },
  { "DISTRICT_SPACEPORT", RequiresPlacement = true, PrereqTech = "TECH_SEASTEADS" }, { "DISTRICT_WONDER", InternalOnly = true } })
rows("DistrictReplaces", nil, {}, {})
rows("Buildings", "BuildingType", { Cost = 60, Maintenance = 0, PurchaseYield = "YIELD_GOLD" }, { "BUILDING_MONUMENT", "BUILDING_AMPHITHEATER",
  { "BUILDING_ETEMENANKI", IsWonder = true, RequiresPlacement = true, Cost = 220, PurchaseYield = false, Description = "A tall tower." } })
rows("BuildingReplaces", nil, {}, {})
pairs_of("BuildingPrereqs", "Building", "PrereqBuilding", { { "BUILDING_AMPHITHEATER", "BUILDING_MONUMENT" } })
changes("Building_YieldChanges", "BuildingType", { { "BUILDING_MONUMENT", "CULTURE", 3 } })
rows("GreatWorkSlotTypes", "GreatWorkSlotType", {}, { "GREATWORKSLOT_WRITING" })
rows("GreatWorks", nil, {}, { {} })
rows("Projects", "ProjectType", { Cost = 900, PrereqDistrict = "DISTRICT_SPACEPORT", SpaceRace = true, PrereqTech = "TECH_SEASTEADS" },
  prefixed("PROJECT_", "LAUNCH_EARTH_SATELLITE LAUNCH_MOON_LANDING LAUNCH_MARS_BASE LAUNCH_EXOPLANET_EXPEDITION ORBITAL_LASER"))

rows("Governments", "GovernmentType", { InherentBonusDesc = "Keeps order." }, prefixed("GOVERNMENT_", "CHIEFDOM SYNTHETIC_TECHNOCRACY"))
rows("GovernmentSlots", "GovernmentSlotType", {}, prefixed("SLOT_", "MILITARY ECONOMIC"))
rows("Government_SlotCounts", nil, { GovernmentType = "GOVERNMENT_CHIEFDOM", NumSlots = 1 }, { { GovernmentSlotType = "SLOT_MILITARY" }, { GovernmentSlotType = "SLOT_ECONOMIC" } })
rows("Policies", "PolicyType", { PrereqCivic = "CIVIC_CODE_OF_LAWS", Description = "Helps a little." }, { { "POLICY_SURVEY", GovernmentSlotType = "SLOT_MILITARY" },
  { "POLICY_GOD_KING", GovernmentSlotType = "SLOT_ECONOMIC" }, { "POLICY_REVELATION", GovernmentSlotType = "SLOT_GREAT_PERSON" } })
rows("Religions", "ReligionType", {}, { { "RELIGION_PANTHEON", Pantheon = true }, "RELIGION_SIKHISM", "RELIGION_SHINTO", { "RELIGION_CUSTOM_1", RequiresCustomName = true } })
rows("Beliefs", "BeliefType", { Description = "Is a comfort." }, { { "BELIEF_FIRE_GODDESS", BeliefClassType = "BELIEF_CLASS_PANTHEON" },
  { "BELIEF_WARRIOR_MONKS", BeliefClassType = "BELIEF_CLASS_FOLLOWER" }, { "BELIEF_TITHE", BeliefClassType = "BELIEF_CLASS_FOUNDER" },
  { "BELIEF_GURDWARA", BeliefClassType = "BELIEF_CLASS_WORSHIP" } })
rows("GreatPersonClasses", "GreatPersonClassType", { DistrictType = "DISTRICT_CAMPUS" }, { { "GREAT_PERSON_CLASS_PROPHET", Name = "Great Prophet", UnitType = "UNIT_GREAT_PROPHET" },
  { "GREAT_PERSON_CLASS_ADMIRAL", Name = "Great Admiral", UnitType = "UNIT_GREAT_ADMIRAL" } })
rows("GreatPersonIndividuals", "GreatPersonIndividualType", { EraType = "ERA_ANCIENT", GreatPersonClassType = "GREAT_PERSON_CLASS_ADMIRAL" }, {
  { "GREAT_PERSON_INDIVIDUAL_LAOZI", Name = "Laozi", GreatPersonClassType = "GREAT_PERSON_CLASS_PROPHET" },
  { "GREAT_PERSON_INDIVIDUAL_ARTEMISIA", Name = "Artemisia" }, { "GREAT_PERSON_INDIVIDUAL_HIMERIOS", Name = "Himerios" } })
rows("Governors", "GovernorType", { IdentityPressure = 7 }, prefixed("GOVERNOR_", "THE_CARDINAL THE_BUILDER IBRAHIM"))
rows("GovernorPromotions", "GovernorPromotionType", { Description = "Governs well." }, { { "GOVERNOR_PROMOTION_BISHOP", BaseAbility = true }, "GOVERNOR_PROMOTION_LAYING_ON" })
pairs_of("GovernorPromotionSets", "GovernorType", "GovernorPromotion", { { "GOVERNOR_THE_CARDINAL", "GOVERNOR_PROMOTION_BISHOP" }, { "GOVERNOR_THE_CARDINAL", "GOVERNOR_PROMOTION_LAYING_ON" } })
rows("CommemorationTypes", "CommemorationType", { CategoryDescription = "To the stars", NormalAgeBonusDescription = "Score for looking up", GoldenAgeBonusDescription = "Look further" },
  prefixed("COMMEMORATION_", "SCIENTIFIC AERONAUTICAL"))
rows("Resolutions", "ResolutionType", { Effect1Description = "More of it", Effect2Description = "Less of it" }, prefixed("WC_RES_", "DIPLOVICTORY LUXURY"))
rows("Alliances", "AllianceType", {}, prefixed("ALLIANCE_", "RESEARCH MILITARY"))
rows("DiplomaticStates", "StateType", {}, prefixed("DIPLO_STATE_", "NEUTRAL DECLARED_FRIEND ALLIED DENOUNCED"))
rows("Agendas", "AgendaType", { Description = "Likes long rivers." }, { "AGENDA_NILE" })
pairs_of("HistoricalAgendas", "LeaderType", "AgendaType", { { "LEADER_CLEOPATRA", "AGENDA_NILE" } })
rows("Traits", "TraitType", {}, { "TRAIT_CART", { "TRAIT_EPIC", Description = "Tells old tales." }, { "TRAIT_KABUL", Description = "Drills your army." } })
pairs_of("CivilizationTraits", "CivilizationType", "TraitType", { { "CIVILIZATION_SUMERIA", "TRAIT_CART" }, { "CIVILIZATION_SUMERIA", "TRAIT_EPIC" } })
pairs_of("LeaderTraits", "LeaderType", "TraitType", { { "LEADER_MINOR_CIV_KABUL", "TRAIT_KABUL" } })
rows("Leaders", "LeaderType", {}, { "LEADER_GILGAMESH", "LEADER_CLEOPATRA", "LEADER_PERICLES", "LEADER_GORGO", { "LEADER_MINOR_CIV_KABUL", InheritFrom = "LEADER_MINOR_CIV_MILITARISTIC" } })
rows("Civilizations", "CivilizationType", { StartingCivilizationLevelType = "CIVILIZATION_LEVEL_FULL_CIV" }, { "CIVILIZATION_SUMERIA", "CIVILIZATION_EGYPT",
  "CIVILIZATION_GREECE", { "CIVILIZATION_KABUL", StartingCivilizationLevelType = "CIVILIZATION_LEVEL_CITY_STATE" } })
pairs_of("CivilizationLeaders", "CivilizationType", "LeaderType", { { "CIVILIZATION_SUMERIA", "LEADER_GILGAMESH" }, { "CIVILIZATION_EGYPT", "LEADER_CLEOPATRA" },
  { "CIVILIZATION_GREECE", "LEADER_PERICLES" }, { "CIVILIZATION_GREECE", "LEADER_GORGO" }, { "CIVILIZATION_KABUL", "LEADER_MINOR_CIV_KABUL" } })
rows("CivilopediaPages", nil, {}, { { SectionId = "CONCEPTS", PageId = "COMBAT_1", Name = "Combat" } })
TEXTS = { LOC_PEDIA_CONCEPTS_PAGE_COMBAT_1_CHAPTER_CONTENT_PARA_1 = "The stronger side tends to win.",
  LOC_MINOR_CIV_MILITARISTIC_TRAIT_SMALL_INFLUENCE_BONUS = "a little", LOC_MINOR_CIV_MILITARISTIC_TRAIT_MEDIUM_INFLUENCE_BONUS = "more",
  LOC_MINOR_CIV_MILITARISTIC_TRAIT_LARGE_INFLUENCE_BONUS = "a lot" }
