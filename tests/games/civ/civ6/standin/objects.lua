-- The game's objects, under the names that the public reference gives their classes.
local function us() return W.players[0] end
local function row(rows, key) return GameInfo[rows][key] end
local function of_row(column) return function(unit) return row_of(unit)[column] end end
local function size(set) local n = 0 for _ in pairs(set) do n = n + 1 end return n end

class("Player", {
  IsAlive = ".alive", IsMajor = ".major", IsMinor = ".minor", IsBarbarian = ".barbarian", GetTeam = ".id", GetScore = ".score", GetFavor = ".favor",
  GetFavorPerTurn = 2, GetEra = 0, IsTurnActive = function() return W.active end,
  GetUnits = as("PlayerUnits"), GetCities = as("PlayerCities"), GetDistricts = as("PlayerDistricts"), GetTechs = as("PlayerTechs"),
  GetCulture = as("PlayerCulture"), GetReligion = as("PlayerReligion"), GetTreasury = as("PlayerTreasury"), GetStats = as("PlayerStats"),
  GetResources = as("PlayerResources"), GetDiplomacy = as("TeamDiplomacy"), GetDiplomaticAI = as("AiDiplomacy"), GetTrade = as("PlayerTrade"),
  GetInfluence = as("PlayerInfluence"), GetGovernors = as("PlayerGovernors"), GetWMDs = as("PlayerWMDs"), GetGreatPeoplePoints = as("PlayerGreatPeoplePoints"),
})
class("PlayerConfiguration", { GetCivilizationTypeName = ".civ", GetLeaderTypeName = ".leader", GetHandicapTypeID = hash("DIFFICULTY_PRINCE") })
class("PlayerVisibility", {
  IsVisible = function(p, x, y) return p.visible[y * W.width + x] == true end,
  IsRevealed = function(p, x, y) return p.revealed[y * W.width + x] == true end,
  IsUnitVisible = function(_, unit) return not row_of(unit.data).Spy end,
})
class("PlayerUnits", {
  Members = function(p) return members("Unit", owned(W.units, p.id)) end,
  FindID = function(p, id) return new("Unit", by_id(W.units, p.id, id)) end,
  GetNextExtractingArchaeologist = function() return new("Unit", owned(W.units, 0)[1]) end,
})
local function waiting(why) return function(p) return new("City", where(owned(W.cities, p.id), function(c) return c.waits == why end)[1]) end end
class("PlayerCities", {
  Members = function(p) return members("City", owned(W.cities, p.id)) end,
  FindID = function(p, id) return new("City", by_id(W.cities, p.id, id)) end,
  GetCapitalCity = function(p) return new("City", owned(W.cities, p.id)[1]) end,
  GetNextCapturedCity = waiting("captured"), GetNextRebelledCity = waiting("rebelled"),
})
class("PlayerDistricts", { FindID = function(_, index) return new("District", W.plots[index]) end })

local function is_open(rows, prerequisites, subject, needed)
  return function(p, index)
    for each in GameInfo[prerequisites]() do
      if each[subject] == row(rows, index)[1] and not p[rows].known[index_of(rows, each[needed])] then return false end
    end
    return not p[rows].known[index]
  end
end
local function path(rows, prerequisites, subject, needed)
  local function to(p, key)
    local steps = {}
    for each in GameInfo[prerequisites]() do
      if each[subject] == row(rows, key)[1] and not p[rows].known[index_of(rows, each[needed])] then steps = to(p, each[needed]) end
    end
    steps[#steps + 1] = row(rows, key).Index
    return steps
  end
  return to
end
local function progress(rows) return function(p, index) return p[rows].plan[1] == index and p[rows].progress or 0 end end
class("PlayerTechs", {
  GetResearchingTech = function(p) return p.Technologies.plan[1] or -1 end, GetResearchQueue = function(p) return p.Technologies.plan end,
  HasTech = function(p, index) return p.Technologies.known[index] == true end, GetResearchProgress = progress("Technologies"),
  CanResearch = is_open("Technologies", "TechnologyPrereqs", "Technology", "PrereqTech"),
  GetResearchPath = path("Technologies", "TechnologyPrereqs", "Technology", "PrereqTech"),
  GetResearchCost = 10, GetTurnsToResearch = 2, HasBoostBeenTriggered = false, GetScienceYield = 5.25,
})
class("PlayerCulture", {
  GetProgressingCivic = function(p) return p.Civics.plan[1] or next(p.Civics.known) or -1 end, GetCivicQueue = function(p) return p.Civics.plan end,
  HasCivic = function(p, index) return p.Civics.known[index] == true end, GetCulturalProgress = progress("Civics"),
  CanProgress = is_open("Civics", "CivicPrereqs", "Civic", "PrereqCivic"), GetCivicPath = path("Civics", "CivicPrereqs", "Civic", "PrereqCivic"),
  GetCultureCost = 10, GetTurnsToProgressCivic = 2, HasBoostBeenTriggered = false, GetCultureYield = 5,
  GetCurrentGovernment = ".government", GetNumPolicySlots = function(p) return p.government == -1 and 0 or 2 end,
  GetSlotType = function(_, slot) return slot end, GetSlotPolicy = function(p, slot) return p.slots[slot] or -1 end,
  CanPolicyBeSlotted = function(p) return p.government ~= -1 end, IsPolicyObsolete = false, IsPolicyBanned = false,
  IsGovernmentUnlocked = function(p) return p.government ~= -1 end, CivicCompletedThisTurn = function(p) return p.civic_turn == W.turn end,
  PolicyChangeMade = false, GovernmentChangeMade = false, CanChangeGovernmentAtAll = true, GetStaycationers = ".staycationers", GetTouristsTo = ".tourists",
  SetGovernmentChangeConsidered = function() unblock("CONSIDER_GOVERNMENT_CHANGE") end,
  RequestChangeGovernment = function(p, key) request("government", function() p.government = row("Governments", key).Index end) end,
  RequestPolicyChanges = function(p, clear, fill) request("policies", function()
    for _, slot in ipairs(clear) do p.slots[slot] = nil end
    for slot, card in pairs(fill) do p.slots[slot] = row("Policies", card).Index end
    unblock("FILL_CIVIC_SLOT")
  end) end,
})
class("PlayerReligion", { GetFaithBalance = ".faith", GetFaithYield = 1.5, GetPantheon = ".pantheon", GetReligionTypeCreated = ".religion",
  GetNumBeliefsEarned = ".beliefs_earned", GetReligionInMajorityOfCities = ".religion",
  CanCreatePantheon = function(p) return p.pantheon == -1 and p.faith >= 17 end, GetHolyCityID = function(p) return owned(W.cities, p.id)[1] end })
class("PlayerTreasury", { GetGoldBalance = ".gold", GetGoldYield = 7.5, GetTotalMaintenance = 3, GetUnitMaintenance = 1 })
class("PlayerStats", { GetMilitaryStrength = function(p) return 20 * #owned(W.units, p.id) end, GetTourism = 8.4,
  GetNumTechsResearched = function(p) return size(p.Technologies.known) end, GetNumCivicsCompleted = function(p) return size(p.Civics.known) end,
  GetScienceVictoryPoints = function(p) return p.light_years + 0.5 * math.min(1, p.light_years) end, GetScienceVictoryPointsTotalNeeded = 40,
  GetScienceVictoryPointsPerTurn = function(p) return p.light_years > 0 and 2 or 0 end, GetDiplomaticVictoryPoints = ".diplomatic",
  GetNumProjectsAdvanced = function(p, index) return p.projects[index] or 0 end })
class("PlayerResources", { GetResourceAmount = function(p, key) return p.resources[row("Resources", key).Index] or 0 end,
  IsResourceVisible = function(p, key) local tech = row("Resources", key).PrereqTech return not tech or p.Technologies.known[index_of("Technologies", tech)] == true end,
  GetResourceStockpileCap = 70, GetResourceAccumulationPerTurn = 2, GetResourceImportPerTurn = 0, GetBonusResourcePerTurn = 0 })
class("PlayerTrade", { GetOutgoingRouteCapacity = 1, GetNumOutgoingRoutes = function() return #W.routes end, GetLandRangeRefuel = 14 })
class("PlayerWMDs", { GetWeaponCount = ".weapons" })
class("PlayerGreatPeoplePoints", { GetPointsTotal = ".points", GetPointsPerTurn = 1.5 })
class("PlayerInfluence", { GetTokensToGive = ".tokens", CanReceiveInfluence = ".minor", CanGiveTokensToPlayer = true, GetPointsEarned = 30.5,
  GetPointsThreshold = 100, GetPointsPerTurn = 3, GetTokensReceived = function(p, from) return p.envoys[from] or 0 end,
  GetSuzerain = function(p) return (p.envoys[0] or 0) >= 3 and 0 or -1 end, SetGivingTokensConsidered = function() unblock("GIVE_INFLUENCE_TOKEN") end })
class("PlayerGovernors", { GetGovernorList = function(p) return #p.governors > 0, map(p.governors, as("Governor")) end, GetGovernorPoints = ".titles",
  GetGovernorPointsSpent = 0, CanAppoint = function(p) return p.titles > 0 end, CanEarnPromotion = true,
  CanEverAppointGovernor = function(_, key) return key ~= hash("GOVERNOR_IBRAHIM") end,
  SetTitleConsidered = function() for _, name in ipairs({ "OPPORTUNITY", "APPOINTMENT", "PROMOTION" }) do unblock("GOVERNOR_" .. name) end end })
class("Governor", { GetType = ".kind", IsEstablished = false, GetTurnsToEstablish = 3, GetTurnsOnSite = 0,
  GetAssignedCity = function(g) return new("City", by_id(W.cities, 0, g.city)) end,
  HasPromotion = function(g, key) return g.promoted == true or row("GovernorPromotions", key).BaseAbility == true end })
class("TeamDiplomacy", {
  HasMet = function(p, other) return tie(p.id, other).met == true end, IsAtWarWith = function(p, other) return at_war(p.id, other) end,
  GetAtWarChangeTurn = function(p, other) return tie(p.id, other).changed end, CanDeclareWarOn = function(p, other) return not at_war(p.id, other) end,
  CanMakePeaceWith = function(p, other) return at_war(p.id, other) end, GetAllianceType = function(p, other) return tie(p.id, other).alliance or -1 end,
  HasDelegationAt = function(p, other) return p.id == 0 and tie(0, other).delegation == true end, HasEmbassyAt = false, HasOpenBordersFrom = false,
  GetDenounceTurn = function(p, other) return p.id == 0 and tie(0, other).since or -1 end, GetAllianceTurnsUntilExpiration = 15,
  GetDeclaredFriendshipTurn = function(p, other) return tie(p.id, other).since end, GetGrievancesAgainst = -25, GetSpyCapacity = 1, CanLiberateCityTo = true,
  IsDiplomaticActionValid = function(p, action, other)
    local ties = tie(p.id, other)
    local usual = { DIPLOMATIC_DELEGATION = not ties.delegation, DENOUNCE = true, DECLARE_SURPRISE_WAR = true, DECLARE_FRIENDSHIP = true }
    return ties.state == "NEUTRAL" and not ties.war and usual[action:sub(13)] == true, { FailureReasons = { "It is too soon." } }
  end })
class("AiDiplomacy", { GetDiplomaticStateIndex = function(p) return index_of("DiplomaticStates", "DIPLO_STATE_" .. tie(0, p.id).state) end,
  GetDiplomaticModifiers = { { Text = "First impressions", Score = -3 } } })

class("Unit", {
  GetID = ".id", GetX = ".x", GetY = ".y", GetOwner = ".owner", GetUnitType = ".kind", GetDamage = ".damage", GetMaxDamage = 100, IsDead = false,
  IsDelayedDeath = false, GetMovesRemaining = ".moves", GetMaxMoves = of_row("BaseMoves"), GetRange = of_row("Range"), GetCombat = of_row("Combat"),
  GetRangedCombat = of_row("RangedCombat"), GetBombardCombat = of_row("Bombard"), GetReligiousStrength = of_row("ReligiousStrength"),
  GetReligionType = ".religion", GetBuildCharges = ".charges", GetSpreadCharges = ".spreads", IsEmbarked = false, GetFortifyTurns = 0,
  GetAttacksRemaining = ".attacks", GetUpgradeCost = 35, GetSpyOperation = ".operation", GetSpyOperationEndTurn = ".operation_ends",
  IsAutomated = function(u) return u.exploring == true end, IsReadyToMove = function(u) return u.moves > 0 and u.activity == "AWAKE" end,
  GetComponentID = function(u) return u end, GetExperience = as("UnitExperience"), GetGreatPerson = as("UnitGreatPerson"),
  GetRockBand = as("UnitRockBand"), GetArchaeology = as("UnitArchaeology"),
})
class("UnitArchaeology", { GetArtifactIndex = 0 })
class("UnitExperience", { GetExperiencePoints = 15, GetExperienceForNextLevel = 45, GetPromotions = ".promotions", GetLevel = 1, GetVeteranName = ".name" })
class("UnitGreatPerson", { IsGreatPerson = function(u) return u.person ~= nil end, GetIndividual = ".person",
  GetActivationHighlightPlots = function() return map(owned(W.cities, 0), function(city) return plot_at(city.x, city.y).index end) end })
class("UnitRockBand", { GetActivationHighlightPlots = function() return { plot_at(9, 4).index } end })

class("Plot", {
  GetIndex = ".index", GetX = ".x", GetY = ".y", GetTerrainType = ".terrain", GetFeatureType = ".feature", GetResourceType = ".resource",
  GetImprovementType = ".improvement", GetDistrictType = ".district", GetWonderType = ".wonder", GetOwner = ".owner", IsRiver = ".river",
  IsImprovementPillaged = ".pillaged", IsRoute = ".road", IsCoastalLand = false,
  GetYield = function(plot, yield) return yield == 0 and 2 + (plot.improvement == 0 and 1 or 0) or yield == 1 and plot.terrain % 2 or 0 end,
  GetAdjacencyYield = function(plot, _, _, _, yield) return yield == 3 and plot.x % 3 or 0 end,
})
local function fort(plot) return plot.district == 0 and city_of(plot) or { damage = 0, walls = 0, undefended = true } end
class("District", { GetX = ".x", GetY = ".y", GetType = ".district", IsPillaged = false, GetDefenseStrength = 31, GetComponentID = function(plot) return fort(plot) end,
  GetMaxDamage = function(plot, layer) return layer == "DISTRICT_OUTER" and fort(plot).walls or fort(plot).undefended and 0 or 200 end,
  GetDamage = function(plot, layer) return layer == "DISTRICT_OUTER" and 0 or fort(plot).damage end })
function plots_of(city) return where(around(city.x, city.y, 3), function(plot) return plot.city == city.id end) end
class("City", {
  GetID = ".id", GetX = ".x", GetY = ".y", GetOwner = ".owner", GetName = ".name", GetPopulation = ".population", IsCapital = ".capital",
  IsOriginalCapital = ".capital", GetOriginalOwner = ".founder", GetOwnerBeforeOccupation = ".founder", GetJustConqueredFrom = ".founder", CanRaze = true,
  GetDistrictID = function(city) return plot_at(city.x, city.y).index end, GetComponentID = function(city) return city end,
  GetYield = function(city, yield) return yield < 3 and 4 + city.population or 1.5 end,
  GetGrowth = as("CityGrowth"), GetBuildQueue = as("CityBuildQueue"), GetBuildings = as("CityBuildings"), GetDistricts = as("CityDistricts"),
  GetCitizens = as("CityCitizens"), GetReligion = as("CityReligion"), GetCulturalIdentity = as("CityCulturalIdentity"), GetGold = as("CityGold"),
  GetTrade = as("CityTrade"), GetCulture = as("CityCulture"),
})
class("CityGrowth", { GetFoodSurplus = 2, GetHousing = 6.5, GetFood = 3.2, GetGrowthThreshold = 15, GetTurnsUntilGrowth = 6, GetAmenities = 1, GetAmenitiesNeeded = 1, GetHappiness = 0 })
class("CityCulture", { GetTourism = 4 })
class("CityTrade", { GetOutgoingRoutes = function(city) return where(W.routes, function(route) return route.OriginCityID == city.id end) end })
class("CityGold", { GetPlotPurchaseCost = 55, GetPurchaseCost = function(_, _, key) return 2 * item_of(key).Cost end })
class("CityCitizens", { IsFavoredYield = function(city, yield) return city.favoured[yield] == true end, IsPlotWorked = function(city, _, y) return y == city.y end })
class("CityReligion", { GetMajorityReligion = ".religion", GetReligionsInCity = function(city) return { { Religion = city.religion, Followers = 1 } } end })
class("CityCulturalIdentity", { GetLoyalty = function(city) return city.capital and 100 or 61.7 end, GetLoyaltyPerTurn = function(city) return city.capital and 8 or -7.2 end,
  GetIdentitySourcesBreakdown = { { Governors = 0 }, { PopulationPressure = -4.4 } } })
class("CityBuildings", { HasBuilding = function(city, index) return city.buildings[index] == true end, GetGreatWorkSlotType = 0,
  GetNumGreatWorkSlots = function(_, index) return index == 1 and 2 or 0 end, GetGreatWorkInSlot = function(_, _, slot) return slot == 0 and 4 or -1 end })
class("CityDistricts", { GetNumAllowedDistrictsRequiringPopulation = 2,
  Members = function(city) return members("District", where(plots_of(city), function(plot) return plot.district ~= -1 end)) end })

function item_of(key)
  for _, rows in ipairs({ "Units", "Buildings", "Districts", "Projects" }) do
    if row(rows, key) then return row(rows, key), rows end
  end
end
local DIRECTIVES = { Units = { "TRAIN", "UnitType" }, Buildings = { "CONSTRUCT", "BuildingType" }, Districts = { "ZONE", "DistrictType" }, Projects = { "PROJECT", "ProjectType" } }
local function cost(rows) return function(_, index) return row(rows, index).Cost / 2 end end
local function built(rows) return function(city, index) local first = city.queue[1] return first and first.rows == rows and first.index == index and city.progress or 0 end end
function can_produce(city, key)
  local item = item_of(key)
  return not (item.InternalOnly or item.CanTrain == false or (item.BuildingType and city.buildings[item.Index]))
    and (not item.PrereqTech or us().Technologies.known[index_of("Technologies", item.PrereqTech)] == true)
end
class("CityBuildQueue", {
  GetSize = function(city) return #city.queue end, HasBeenPlaced = false,
  GetAt = function(city, position)
    local item = city.queue[position + 1]
    return item.rows and { Directive = DIRECTIVES[item.rows][1], [DIRECTIVES[item.rows][2]] = item.index, Location = item.spot } or {}
  end,
  GetTurnsLeft = function(_, key) return math.ceil(item_of(key).Cost / 16) end,
  CanProduce = function(city, what, ever)
    local key = type(what) == "table" and what.UnitType or what
    return can_produce(city, key) and (ever or not item_of(key).StrategicResource), { FAILURE_REASONS = { "It needs more [ICON_RESOURCE_IRON] Iron." } }
  end,
  GetUnitCost = cost("Units"), GetBuildingCost = cost("Buildings"), GetDistrictCost = cost("Districts"), GetProjectCost = cost("Projects"),
  GetUnitProgress = built("Units"), GetBuildingProgress = built("Buildings"), GetDistrictProgress = built("Districts"), GetProjectProgress = built("Projects"),
})
class("CityPlots", { GetPurchasedPlots = function(_, city) return map(plots_of(city.data), function(plot) return plot.index end) end })

class("GameFalloutManager", { HasFallout = function(_, index) return W.plots[index].fallout end })
class("GameDiplomacy", { GetMinPeaceDuration = 5, GetDenounceTimeLimit = 15 })
class("GameEras", { GetCurrentEra = function() return W.era end, GetFinalEra = 2, GetCurrentEraMinimumEndTurn = 120, GetCurrentEraMaximumEndTurn = 140,
  HasHeroicGoldenAge = false, HasGoldenAge = false, HasDarkAge = false, GetPlayerCurrentScore = 9, GetPlayerDarkAgeThreshold = 11, GetPlayerGoldenAgeThreshold = 23,
  GetPlayerActiveCommemorations = function() return us().dedications end, GetPlayerNumAllowedCommemorations = function() return us().may_dedicate end,
  GetPlayerCommemorateChoices = { 1 } })
class("GameReligion", { GetReligions = function() return W.religions end, GetMinimumFaithNextPantheon = 17, IsTooManyForReligion = false,
  HasBeenFounded = function(_, index) return where(W.religions, function(faith) return faith.Religion == index end)[1] ~= nil end,
  IsInSomePantheon = function(_, index) return us().pantheon == index end,
  IsInSomeReligion = function(_, index) return W.religions[1] ~= nil and where(W.religions[1].Beliefs, function(b) return b == index end)[1] ~= nil end })
local function is_offered(person) return where(W.offered, function(each) return each == person end)[1] ~= nil end
local function timeline(people) return map(people, function(person) return { Individual = person, Class = 1, Cost = 60, ActionEffectText = "Calms the sea." } end) end
class("GameGreatPeople", { GetTimeline = function() return timeline(W.offered) end, GetPastTimeline = timeline({ 1 }),
  GetPatronizeCost = function(_, _, _, yield) return yield == 2 and 300 or 2147483647 end,
  CanRecruitPerson = function(_, _, person) return is_offered(person) and us().points >= 60 end,
  CanRejectPerson = function(_, _, person) return is_offered(person) and us().points >= 60 end,
  CanPatronizePerson = function(_, _, person, yield) return is_offered(person) and yield == 2 and us().gold >= 300 end })
class("TradeManager", { CanStartRoute = function(_, _, from, _, to) return from ~= to end, CalculateOriginYieldsFromPotentialRoute = { 1, 1, 2, 0, 0, 0 },
  CalculateOriginYieldsFromPath = { 0, 0, 0.5, 0, 0, 0 }, CalculateOriginYieldsFromModifiers = { 0, 0, 0, 1, 0, 0 } })
class("CongressManager", { IsInSession = function() return W.congress.sitting == true end, GetMeetingStatus = function() return { TurnsLeft = W.congress.turn - W.turn } end,
  GetVotesandFavorCost = { [0] = 0, 7, 21, 42, 70, MaxVotes = 5 }, GetResolutions = function() return W.congress.agenda[1] and W.congress.agenda or W.congress.passed end })
class("Notification", { GetID = ".id", GetMessage = ".message", GetSummary = "More on that", GetEndTurnBlocking = ".blocking" })
class("Deal", { Items = function(deal) local each = members("DealItem", deal.items) return function() return (select(2, each())) end end,
  GetItemCount = function(deal) return #deal.items end, Validate = "VALID",
  AddItemOfType = function(deal, kind, from)
    deal.items[#deal.items + 1] = { type = kind, from = from, amount = 0 }
    return new("DealItem", deal.items[#deal.items])
  end })
local function sets(field) return function(item, value) item[field] = value end end
class("DealItem", { GetType = ".type", GetSubType = ".subtype", GetValueType = ".value", GetAmount = ".amount", GetDuration = ".duration", GetFromPlayerID = ".from",
  GetEnactedTurn = ".enacted", GetSubTypeNameID = ".subtype", GetValueTypeNameID = ".name",
  SetDuration = sets("duration"), SetSubType = sets("subtype"), SetValueType = sets("value"), SetAmount = sets("amount") })
class("Control", { IsHidden = function(control) return not S.popups[control.name] end, GetText = function() return S.words or "Greetings." end,
  LookUpControl = function(_, path) return new("Control", { name = path:match("[^/]+$") }) end })
class("UIManager", { DequeuePopup = function(_, control) S.popups[control.data.name] = nil end })
STATICS.UIManager = new("UIManager", {})
