-- Research, government, resources, governors and eras.
local L = LongGame
local add, id, need, null, orders, views = L.add, L.id, L.need, L.null, L.orders, L.views

function L.request(operation, parameters)
  return function()
    UI.RequestPlayerOperation(L.me(), operation, parameters)
  end
end

-- The two trees behind one set of names.
local function tree_of(name, player)
  local techs, culture = player:GetTechs(), player:GetCulture()
  if name == "tech" then
    return {
      rows = "Technologies",
      column = "TechnologyType",
      current = techs:GetResearchingTech(),
      queue = function()
        return techs:GetResearchQueue()
      end,
      knows = function(index)
        return techs:HasTech(index)
      end,
      is_open = function(index)
        return techs:CanResearch(index)
      end,
      figures = function(index)
        local cost, progress = techs:GetResearchCost(index), techs:GetResearchProgress(index)
        return cost, progress, techs:GetTurnsToResearch(index), techs:HasBoostBeenTriggered(index)
      end,
    }
  end
  return {
    rows = "Civics",
    column = "CivicType",
    current = culture:GetProgressingCivic(),
    queue = function()
      return culture:GetCivicQueue()
    end,
    knows = function(index)
      return culture:HasCivic(index)
    end,
    is_open = function(index)
      return culture:CanProgress(index)
    end,
    figures = function(index)
      local cost, progress = culture:GetCultureCost(index), culture:GetCulturalProgress(index)
      return cost, progress, culture:GetTurnsToProgressCivic(index), culture:HasBoostBeenTriggered(index)
    end,
  }
end

-- The game goes on naming a civic that is done, until another is chosen.
local function is_to_learn(tree, index)
  return index ~= -1 and (GameInfo[tree.rows][index].Repeatable or not tree.knows(index))
end

function L.studying(name, player)
  local tree = tree_of(name, player)
  return is_to_learn(tree, tree.current) and id(tree.rows, tree.column, tree.current) or null
end

function L.known(name, player)
  local tree = tree_of(name, player)
  return L.ids(tree.rows, tree.column, function(row)
    return tree.knows(row.Index)
  end)
end

function views.studies(name)
  local tree, studies = tree_of(name, L.player()), { known = L.known(name, L.player()), plan = {}, open = {} }
  local function subject(index)
    local cost, progress, turns, boosted = tree.figures(index)
    return {
      id = id(tree.rows, tree.column, index),
      cost = L.round(cost),
      progress = math.floor(progress),
      turns = turns > 0 and turns or null,
      boosted = boosted,
      boost_count = 0,
    }
  end
  for row in GameInfo[tree.rows]() do
    if tree.is_open(row.Index) and is_to_learn(tree, row.Index) then
      add(studies.open, subject(row.Index))
    end
  end
  if is_to_learn(tree, tree.current) then
    add(studies.plan, subject(tree.current))
  end
  local queue = tree.queue() or {}
  for position = 0, #queue do
    if queue[position] and queue[position] ~= tree.current and is_to_learn(tree, queue[position]) then
      add(studies.plan, subject(queue[position]))
    end
  end
  return studies
end

function orders.study(order)
  local tech, P = GameInfo.Technologies[order.subject], PlayerOperations
  local row = tech or L.row("Civics", order.subject)
  need(is_to_learn(tree_of(tech and "tech" or "civic", L.player()), row.Index), "You know that already.")
  local parameters = { [P.PARAM_INSERT_MODE] = order.queue and P.VALUE_APPEND or P.VALUE_EXCLUSIVE }
  if tech then
    parameters[P.PARAM_TECH_TYPE] = L.player():GetTechs():GetResearchPath(row.Hash)
  else
    parameters[P.PARAM_CIVIC_TYPE] = L.player():GetCulture():GetCivicPath(row.Hash)
  end
  return L.request(tech and P.RESEARCH or P.PROGRESS_CIVIC, parameters)
end

function views.politics()
  local culture, slots = L.player():GetCulture(), {}
  for slot = 0, culture:GetNumPolicySlots() - 1 do
    local kind = L.slot_of(GameInfo.GovernmentSlots[culture:GetSlotType(slot)].GovernmentSlotType)
    add(slots, { kind, id("Policies", "PolicyType", culture:GetSlotPolicy(slot)) })
  end
  return {
    government = id("Governments", "GovernmentType", culture:GetCurrentGovernment()),
    slots = slots,
    cards = L.ids("Policies", "PolicyType", function(row)
      return culture:CanPolicyBeSlotted(row.Hash)
        and not culture:IsPolicyObsolete(row.Hash)
        and not culture:IsPolicyBanned(row.Hash)
    end),
    governments = L.ids("Governments", "GovernmentType", function(row)
      return culture:IsGovernmentUnlocked(row.Hash)
    end),
    may_reform = culture:CivicCompletedThisTurn() and not culture:PolicyChangeMade(),
    pantheon = id("Beliefs", "BeliefType", L.player():GetReligion():GetPantheon()),
    pantheon_price = L.round(Game.GetReligion():GetMinimumFaithNextPantheon()),
    free_beliefs = L.free_beliefs(true),
  }
end

function orders.set_policies(order)
  local politics, cards, clear, fill = views.politics(), {}, {}, {}
  for position, slot in ipairs(politics.slots) do
    cards[position - 1] = slot[2]
  end
  for written, card in pairs(order.cards) do
    local slot = tonumber(written)
    need(cards[slot], "The slots are numbered from 0 to " .. #politics.slots - 1 .. ".")
    need(
      politics.may_reform or cards[slot] == null or cards[slot] == card,
      "Cards change only in the turn after a civic."
    )
    cards[slot] = card or null
    if card then
      local kind = politics.slots[slot + 1][1]
      need(L.has(politics.cards, card), card .. " is not open to you.")
      need(
        kind == "WILDCARD" or kind == L.slot_of(GameInfo.Policies[card].GovernmentSlotType),
        card .. " does not fit slot " .. slot .. "."
      )
    end
  end
  local used = {}
  for slot = 0, #politics.slots - 1 do
    add(clear, slot)
    if cards[slot] ~= null then
      need(not used[cards[slot]], cards[slot] .. " would be in two slots.")
      used[cards[slot]], fill[slot] = true, GameInfo.Policies[cards[slot]].Hash
    end
  end
  return function()
    L.player():GetCulture():RequestPolicyChanges(clear, fill)
  end
end

function orders.change_government(order)
  local culture, politics = L.player():GetCulture(), views.politics()
  need(L.has(politics.governments, order.government), "That government is not open to you.")
  need(politics.government ~= order.government, "That is your government already.")
  local may = culture:CivicCompletedThisTurn()
    and culture:CanChangeGovernmentAtAll()
    and not culture:GovernmentChangeMade()
  need(may, "The government changes only once, in the turn after a civic.")
  return function()
    culture:RequestChangeGovernment(GameInfo.Governments[order.government].Hash)
  end
end

function views.holdings()
  local resources = L.player():GetResources()
  local holdings = { luxuries = L.map(), stockpiles = L.map(), extraction = L.map(), stockpile_cap = 1 }
  for row in GameInfo.Resources() do
    local name = row.ResourceType
    if row.ResourceClassType == "RESOURCECLASS_LUXURY" and resources:GetResourceAmount(name) > 0 then
      holdings.luxuries[name] = resources:GetResourceAmount(name)
    elseif row.ResourceClassType == "RESOURCECLASS_STRATEGIC" then
      holdings.stockpile_cap = math.max(holdings.stockpile_cap, resources:GetResourceStockpileCap(name))
      if resources:IsResourceVisible(row.Hash) then
        holdings.stockpiles[name] = resources:GetResourceAmount(name)
        holdings.extraction[name] = resources:GetResourceAccumulationPerTurn(name)
          + resources:GetResourceImportPerTurn(name)
          + resources:GetBonusResourcePerTurn(name)
      end
    end
  end
  return holdings
end

function views.governors()
  local staff, posts = L.player():GetGovernors(), {}
  local _, governors = staff:GetGovernorList()
  local sets = L.grouped("GovernorPromotionSets", "GovernorType")
  for _, governor in ipairs(governors or {}) do
    local row, city = GameInfo.Governors[governor:GetType()], governor:GetAssignedCity()
    local post = { governor = row.GovernorType, promotions = {}, offered = {} }
    post.city = city and city:GetOwner() == L.me() and city:GetID() or null
    post.turns_left = governor:IsEstablished() and 0
      or math.max(0, governor:GetTurnsToEstablish() - governor:GetTurnsOnSite())
    for _, name in ipairs(L.column(sets[row.GovernorType], "GovernorPromotion")) do
      local promotion = GameInfo.GovernorPromotions[name]
      if governor:HasPromotion(promotion.Hash) then
        add(post.promotions, not promotion.BaseAbility and name or nil)
      elseif staff:CanEarnPromotion(row.Hash, promotion.Hash) then
        add(post.offered, name)
      end
    end
    add(posts, post)
  end
  local barred = L.ids("Governors", "GovernorType", function(row)
    return not staff:CanEverAppointGovernor(row.Hash)
  end)
  return { titles = staff:GetGovernorPoints() - staff:GetGovernorPointsSpent(), posts = posts, barred = barred }
end

local function post_of(governor)
  for _, post in ipairs(views.governors().posts) do
    if post.governor == governor then
      return post
    end
  end
end

local function of_governor(order)
  return { [PlayerOperations.PARAM_GOVERNOR_TYPE] = L.row("Governors", order.governor).Index }
end

function orders.appoint_governor(order)
  need(not post_of(order.governor), "That governor is appointed already.")
  need(not L.has(views.governors().barred, order.governor), "That governor cannot serve you.")
  need(L.player():GetGovernors():CanAppoint(), "You have no title to spend.")
  return L.request(PlayerOperations.APPOINT_GOVERNOR, of_governor(order))
end

function orders.assign_governor(order)
  local parameters, post = of_governor(order), need(post_of(order.governor), "That governor is not appointed.")
  need(post.city ~= order.city, "That governor is there already.")
  parameters[PlayerOperations.PARAM_PLAYER_ONE] = L.me()
  parameters[PlayerOperations.PARAM_CITY_DEST] = L.city(order.city):GetID()
  return L.request(PlayerOperations.ASSIGN_GOVERNOR, parameters)
end

function orders.promote_governor(order)
  local parameters, post = of_governor(order), need(post_of(order.governor), "That governor is not appointed.")
  need(views.governors().titles > 0, "You have no title to spend.")
  need(L.has(post.offered, order.promotion), "That promotion is not open. get_governors lists those that are.")
  parameters[PlayerOperations.PARAM_GOVERNOR_PROMOTION_TYPE] = GameInfo.GovernorPromotions[order.promotion].Index
  return L.request(PlayerOperations.PROMOTE_GOVERNOR, parameters)
end

function L.age_of(player)
  local eras = Game.GetEras()
  return eras:HasHeroicGoldenAge(player) and "heroic"
    or eras:HasGoldenAge(player) and "golden"
    or eras:HasDarkAge(player) and "dark"
    or "normal"
end

local function dedications(indexes)
  return L.ids_at("CommemorationTypes", "CommemorationType", indexes)
end

function views.era()
  local eras, me = Game.GetEras(), L.me()
  local is_last = eras:GetCurrentEra() == eras:GetFinalEra()
  return {
    era = id("Eras", "EraType", eras:GetCurrentEra()),
    ends = is_last and null or { eras:GetCurrentEraMinimumEndTurn(), eras:GetCurrentEraMaximumEndTurn() },
    age = L.age_of(me),
    score = eras:GetPlayerCurrentScore(me),
    normal_at = eras:GetPlayerDarkAgeThreshold(me),
    golden_at = eras:GetPlayerGoldenAgeThreshold(me),
    dedications = dedications(eras:GetPlayerActiveCommemorations(me)),
    -- The game's own screen asks for this number only while it prompts.
    dedications_left = L.is_prompted("COMMEMORATION_AVAILABLE") and eras:GetPlayerNumAllowedCommemorations(me) or 0,
    offered = dedications(eras:GetPlayerCommemorateChoices(me)),
  }
end

function orders.dedicate(order)
  local era = views.era()
  need(era.dedications_left > 0, "No dedication is to be chosen now.")
  need(
    L.has(era.offered, order.dedication) and not L.has(era.dedications, order.dedication),
    "That one is not on offer."
  )
  local index = GameInfo.CommemorationTypes[order.dedication].Index
  return L.request(PlayerOperations.COMMEMORATE, { [PlayerOperations.PARAM_COMMEMORATION_TYPE] = index })
end
