-- Proposals and deals, in both directions.
local L = LongGame
local add, id, need, null, orders, views = L.add, L.id, L.need, L.null, L.orders, L.views

-- How much of a strategic resource a deal moves, and for how many turns the rest of one runs.
local LOT, LASTING = 10, 30
L.LOT, L.LASTING = LOT, LASTING

local function is_strategic(row)
  return row.ResourceClassType == "RESOURCECLASS_STRATEGIC"
end

local function no_terms()
  return L.map({ resources = {}, others = {} })
end

-- Whatever our terms have no field for is told in words, so that no one accepts what it was not shown.
local function note(terms, item)
  local kind, amount = item:GetType(), item:GetAmount()
  local resource = kind == DealItemTypes.RESOURCES and GameInfo.Resources[item:GetValueType()]
  if kind == DealItemTypes.GOLD and item:GetDuration() > 0 and item:GetDuration() ~= LASTING then
    add(terms.others, amount .. " gold a turn for " .. item:GetDuration() .. " turns")
  elseif kind == DealItemTypes.GOLD then
    local field = item:GetDuration() > 0 and "gold_per_turn" or "gold"
    terms[field] = (terms[field] or 0) + amount
  elseif kind == DealItemTypes.FAVOR then
    terms.favor = amount
  elseif resource and amount == (is_strategic(resource) and LOT or 1) then
    add(terms.resources, resource.ResourceType)
  elseif resource then
    add(terms.others, amount .. " " .. resource.ResourceType)
  elseif kind == DealItemTypes.AGREEMENTS and item:GetSubType() == DealAgreementTypes.OPEN_BORDERS then
    terms.open_borders = true
  else
    local what = kind == DealItemTypes.CITIES and "the city"
      or kind == DealItemTypes.GREATWORK and "the great work"
      or "this:"
    add(terms.others, what .. " " .. L.text(item:GetSubTypeNameID()) .. " " .. L.text(item:GetValueTypeNameID()))
  end
end

-- A deal as the other's proposal to us.
local function read(deal, other)
  local terms = { sender = other, receiver = L.me(), kind = "deal", give = no_terms(), take = no_terms(), said = "" }
  for item in deal:Items() do
    local agreement = item:GetType() == DealItemTypes.AGREEMENTS and item:GetSubType()
    if agreement == DealAgreementTypes.MAKE_PEACE then
      terms.kind = "peace"
    elseif agreement == DealAgreementTypes.ALLIANCE then
      terms.kind, terms.alliance = "alliance", id("Alliances", "AllianceType", item:GetValueType())
    elseif agreement == DealAgreementTypes.JOINT_WAR then
      terms.joint_war = item:GetValueType()
    else
      note(item:GetFromPlayerID() == other and terms.give or terms.take, item)
    end
  end
  return terms
end

local function gist(direction, other)
  local deal = DealManager.GetWorkingDeal(direction, L.me(), other)
  return deal and L.encode(read(deal, other))
end

local function each_lasting(other, visit)
  for _, deal in ipairs(DealManager.GetPlayerDeals(L.me(), other) or {}) do
    for item in deal:Items() do
      local last = item:GetEnactedTurn() + item:GetDuration()
      if item:GetDuration() > 0 and last >= Game.GetCurrentGameTurn() then
        visit(item, last)
      end
    end
  end
end

function L.borders_open_until(giver, taker)
  local found = null
  each_lasting(giver == L.me() and taker or giver, function(item, last)
    local opens = item:GetType() == DealItemTypes.AGREEMENTS and item:GetSubType() == DealAgreementTypes.OPEN_BORDERS
    found = opens and item:GetFromPlayerID() == giver and last or found
  end)
  return found
end

local function each_rival(visit)
  for _, other in ipairs(PlayerManager.GetAliveMajorIDs()) do
    if other ~= L.me() then
      visit(other)
    end
  end
end

function views.deals()
  local deals = {}
  each_rival(function(other)
    each_lasting(other, function(item, last)
      local giver, terms = item:GetFromPlayerID(), no_terms()
      note(terms, item)
      add(deals, { giver = giver, taker = giver == other and L.me() or other, terms = terms, ["until"] = last })
    end)
  end)
  return deals
end

function views.tradable(player)
  local giver, terms = Players[player], no_terms()
  local treasury, resources = giver:GetTreasury(), giver:GetResources()
  terms.gold, terms.favor = math.floor(treasury:GetGoldBalance()), giver:GetFavor()
  terms.gold_per_turn = math.max(0, math.floor(treasury:GetGoldYield() - treasury:GetTotalMaintenance()))
  terms.open_borders = giver:GetCulture():HasCivic(GameInfo.Civics["CIVIC_EARLY_EMPIRE"].Index)
  terms.resources = L.ids("Resources", "ResourceType", function(row)
    local least = is_strategic(row) and LOT or row.ResourceClassType == "RESOURCECLASS_LUXURY" and 1
    return least
      and resources:GetResourceAmount(row.Index) >= least
      and L.player():GetResources():IsResourceVisible(row.Hash)
  end)
  return terms
end

local function check_terms(giver, terms)
  local most, who = views.tradable(giver), giver == L.me() and "You" or "It"
  for _, field in ipairs({ "gold", "gold_per_turn", "favor" }) do
    local amount = terms[field] or 0
    need(amount >= 0 and amount <= most[field], who .. " can give from 0 to " .. most[field] .. " " .. field .. ".")
  end
  need(most.open_borders or not terms.open_borders, who .. " cannot open borders before CIVIC_EARLY_EMPIRE.")
  for _, resource in ipairs(terms.resources or {}) do
    need(L.has(most.resources, resource), who .. " cannot give " .. resource .. ". See get_trade_options.")
  end
end

local function draft(order)
  local me, other = L.me(), order.other
  DealManager.ClearWorkingDeal(DealDirection.OUTGOING, me, other)
  local deal = DealManager.GetWorkingDeal(DealDirection.OUTGOING, me, other)
  local function item(kind, giver, duration)
    local added = need(deal:AddItemOfType(kind, giver), "The game does not allow those terms.")
    added:SetDuration(duration)
    return added
  end
  local function agree(giver, agreement, duration, value)
    local added = item(DealItemTypes.AGREEMENTS, giver, duration)
    added:SetSubType(agreement)
    if value then
      added:SetValueType(value)
    end
  end
  for giver, terms in pairs({ [me] = order.give, [other] = order.take }) do
    for _, sum in ipairs({
      { "gold", DealItemTypes.GOLD, 0 },
      { "gold_per_turn", DealItemTypes.GOLD, LASTING },
      { "favor", DealItemTypes.FAVOR, 0 },
    }) do
      if terms[sum[1]] then
        item(sum[2], giver, sum[3]):SetAmount(terms[sum[1]])
      end
    end
    for _, name in ipairs(terms.resources or {}) do
      local row = GameInfo.Resources[name]
      local added = item(DealItemTypes.RESOURCES, giver, is_strategic(row) and 0 or LASTING)
      added:SetValueType(row.Index)
      added:SetAmount(is_strategic(row) and LOT or 1)
    end
    if terms.open_borders then
      agree(giver, DealAgreementTypes.OPEN_BORDERS, LASTING)
    end
  end
  if order.kind == "peace" then
    agree(me, DealAgreementTypes.MAKE_PEACE, 0)
  elseif order.alliance then
    agree(me, DealAgreementTypes.ALLIANCE, LASTING, L.row("Alliances", order.alliance).Index)
  elseif order.joint_war then
    agree(me, DealAgreementTypes.JOINT_WAR, LASTING, order.joint_war)
  end
  need(deal:GetItemCount() > 0, "A deal needs some terms.")
  need(deal:Validate() == DealValidationResult.VALID, "The game does not allow those terms.")
end

function orders.propose(order)
  if not L.other(order.other):IsMajor() then
    need(
      order.kind == "peace" and L.player():GetDiplomacy():CanMakePeaceWith(order.other),
      "It will not hear of that now."
    )
    return L.request(PlayerOperations.DIPLOMACY_MAKE_PEACE, L.between(order.other))
  end
  need(
    L.has(L.proposals_open(order.other), order.kind),
    "You cannot propose that now. get_diplomacy lists what you may."
  )
  local approach = L.approach(order.other, order.kind == "friendship" and "DECLARE_FRIEND" or "MAKE_DEAL")
  if order.kind ~= "friendship" then
    check_terms(L.me(), order.give)
    check_terms(order.other, order.take)
    need(not order.joint_war or L.other(order.joint_war), "")
    draft(order)
  end
  return approach
end

-- Drafted again, because the game's deal screen may clear the draft as it opens.
function orders.send_deal(order)
  draft(order)
  return function()
    local talk = L.talk_with(order.other)
    talk.deal_action, talk.has_sealed, talk.proposed = nil, false, gist(DealDirection.OUTGOING, order.other)
    DealManager.SendWorkingDeal(DealProposalAction.PROPOSED, L.me(), order.other)
  end
end

-- The deal screen copies a counter-offer over our draft, so the reply is compared with what was sent.
function views.talk(other)
  local talk = L.talk_with(other)
  local agrees = talk.deal_action == DealProposalAction.ACCEPTED
    and gist(DealDirection.INCOMING, other) == talk.proposed
  return { open = L.session(other) ~= nil, heard = talk.heard, agrees = agrees, has_sealed = talk.has_sealed == true }
end

-- Only our own terms are ever sealed, and never a counter-offer.
function orders.seal_deal(order)
  need(views.talk(order.other).agrees, "It has changed its terms.")
  return function()
    DealManager.SendWorkingDeal(DealProposalAction.ACCEPTED, L.me(), order.other)
  end
end

local DEALINGS = { "MAKE_DEAL", "MAKE_DEMAND", "MAKE_PEACE", "MAKE_ALLIANCE", "RENEW_ALLIANCE" }

local function proposal_of(other)
  local subject = L.talk_with(other).subject
  local deal = (not subject or L.has(DEALINGS, subject))
    and DealManager.GetWorkingDeal(DealDirection.INCOMING, L.me(), other)
  if deal and deal:GetItemCount() > 0 then
    return read(deal, other), true
  end
  local said = ""
  if subject ~= "DECLARE_FRIEND" then
    local words = ContextPtr:LookUpControl("/InGame/DiplomacyActionView/LeaderResponseText")
    local warning = subject == "WARNING_TOO_MANY_TROOPS_NEAR_ME" and ": NEGATIVE declares war" or ""
    said = "(" .. (subject or "an audience") .. warning .. ") " .. L.text(words and words:GetText())
  end
  return { sender = other, receiver = L.me(), kind = "friendship", give = no_terms(), take = no_terms(), said = said }
end

function views.proposals()
  local proposals = {}
  each_rival(function(other)
    add(proposals, L.session(other) and not L.talk_with(other).ours and proposal_of(other) or nil)
  end)
  return proposals
end

function orders.answer(order)
  local refusal = "It has made no such proposal. See get_pending_diplomacy."
  local session = need(L.other(order.other) and L.session(order.other), refusal)
  local proposal, is_deal = proposal_of(order.other)
  need(proposal.kind == order.kind, refusal)
  return function()
    if is_deal then
      DealManager.CopyIncomingToOutgoingWorkingDeal(L.me(), order.other)
      DealManager.SendWorkingDeal(
        order.accept and DealProposalAction.ACCEPTED or DealProposalAction.REJECTED,
        L.me(),
        order.other
      )
    else
      DiplomacyManager.AddResponse(session, L.me(), order.accept and "POSITIVE" or "NEGATIVE")
    end
  end
end
