-- Relations with civilizations and city-states, and the sessions in which leaders talk.
local L = LongGame
local add, id, need, null, orders, views = L.add, L.id, L.need, L.null, L.orders, L.views

function views.met()
  local met = L.map()
  for _, player in ipairs(PlayerManager.GetWasEverAliveIDs()) do
    if player ~= L.me() and (Players[player]:IsMajor() or Players[player]:IsMinor()) and L.has_met(player) then
      met[player] = PlayerConfigurations[player]:GetCivilizationTypeName()
    end
  end
  return met
end

function L.other(player)
  return need(
    views.met()[player] and Players[player]:IsAlive() and Players[player],
    "You have met no one with that number."
  )
end

-- Each gesture, and the name of both its check and its session.
local GESTURES = {
  { "delegation", "DIPLOMATIC_DELEGATION" },
  { "embassy", "RESIDENT_EMBASSY" },
  { "denounce", "DENOUNCE" },
  { "surprise_war", "DECLARE_SURPRISE_WAR" },
  { "formal_war", "DECLARE_FORMAL_WAR" },
  { "holy_war", "DECLARE_HOLY_WAR" },
  { "liberation_war", "DECLARE_LIBERATION_WAR" },
  { "reconquest_war", "DECLARE_RECONQUEST_WAR" },
  { "protectorate_war", "DECLARE_PROTECTORATE_WAR" },
  { "colonial_war", "DECLARE_COLONIAL_WAR" },
  { "territorial_war", "DECLARE_TERRITORIAL_WAR" },
}

function L.may(action, other)
  local can, results = L.player():GetDiplomacy():IsDiplomaticActionValid("DIPLOACTION_" .. action, other, true)
  return can, L.why(results, "FailureReasons", "The rules do not allow that now. get_diplomacy lists what they do.")
end

local function attitude(other)
  return id("DiplomaticStates", "StateType", Players[other]:GetDiplomaticAI():GetDiplomaticStateIndex(L.me()))
end

function L.proposals_open(other)
  local ours = L.player():GetDiplomacy()
  if ours:IsAtWarWith(other) then
    return { ours:CanMakePeaceWith(other) and "peace" or nil }
  end
  local kinds = { "deal" }
  add(kinds, L.may("DECLARE_FRIENDSHIP", other) and "friendship" or nil)
  add(kinds, attitude(other) == "DIPLO_STATE_DECLARED_FRIEND" and "alliance" or nil)
  return kinds
end

local function mission(diplomacy, host)
  return diplomacy:HasEmbassyAt(host) and "embassy" or diplomacy:HasDelegationAt(host) and "delegation" or null
end

function views.relations(other)
  local me, turn, rules = L.me(), Game.GetCurrentGameTurn(), Game.GetGameDiplomacy()
  local ours, theirs, state = L.player():GetDiplomacy(), Players[other]:GetDiplomacy(), attitude(other)
  local function lasts(since, turns)
    return since > 0 and since + turns >= turn and since + turns or null
  end
  local at_war, pact, allied = ours:IsAtWarWith(other), rules:GetDenounceTimeLimit(), state == "DIPLO_STATE_ALLIED"
  local denounced, grievances = state == "DIPLO_STATE_DENOUNCED", ours:GetGrievancesAgainst(other)
  local wars, gestures = {}, {}
  for _, third in ipairs(PlayerManager.GetAliveMajorIDs()) do
    add(wars, third ~= me and L.has_met(third) and theirs:IsAtWarWith(third) and third or nil)
  end
  for _, gesture in ipairs(GESTURES) do
    add(gestures, L.may(gesture[2], other) and gesture[1] or nil)
  end
  return {
    at_war_since = at_war and ours:GetAtWarChangeTurn(other) or null,
    truce_until = not at_war and lasts(ours:GetAtWarChangeTurn(other), rules:GetMinPeaceDuration()) or null,
    friends_until = allied and turn + ours:GetAllianceTurnsUntilExpiration(other)
      or state == "DIPLO_STATE_DECLARED_FRIEND" and ours:GetDeclaredFriendshipTurn(other) + pact
      or null,
    alliance = allied and id("Alliances", "AllianceType", ours:GetAllianceType(other)) or null,
    we_denounce_until = denounced and lasts(ours:GetDenounceTurn(other), pact) or null,
    they_denounce_until = denounced and lasts(theirs:GetDenounceTurn(me), pact) or null,
    their_borders_open_until = L.borders_open_until(other, me),
    our_borders_open_until = L.borders_open_until(me, other),
    borders_closed = not at_war and not ours:HasOpenBordersFrom(other) and Players[other]:GetCulture():HasCivic(
      GameInfo.Civics["CIVIC_EARLY_EMPIRE"].Index
    ),
    our_grievances = math.max(0, grievances),
    their_grievances = math.max(0, -grievances),
    our_mission = mission(ours, other),
    their_mission = mission(theirs, me),
    wars = wars,
    gestures = gestures,
    proposals = L.proposals_open(other),
    awaiting = {},
    declined_on = null,
  }
end

function views.opinion(holder)
  local reasons = {}
  for _, modifier in ipairs(Players[holder]:GetDiplomaticAI():GetDiplomaticModifiers(L.me()) or {}) do
    add(reasons, { L.text(modifier.Text), L.round(modifier.Score) })
  end
  return reasons
end

-- By the other player: the last thing that it said, how many things it has said, and whether we began the talk.
L.talks = {}

function L.talk_with(other)
  L.talks[other] = L.talks[other] or { heard = 0 }
  return L.talks[other]
end

-- GameCore can read this, so that InGame need not be asked whether anything waits.
function L.call_out()
  ExposedMembers.LongGameCalls = (ExposedMembers.LongGameCalls or 0) + 1
end

-- The deal screen asks by itself what a leader thinks of a draft. The reply to that answers no proposal.
L.listen("statement", Events.DiplomacyStatement, function(from, to, statement)
  if to == L.me() and statement.RespondingToDealAction ~= DealProposalAction.INSPECT then
    local talk = L.talk_with(from)
    talk.heard, talk.deal_action = talk.heard + 1, statement.DealAction
    talk.subject = DiplomacyManager.GetKeyName(statement.StatementType)
    talk.has_sealed = DiplomacyManager.GetKeyName(statement.StatementSubType) == "AI_ACCEPT_DEAL"
    L.call_out()
  end
end)

function L.session(other)
  local session = DiplomacyManager.FindOpenSessionID(L.me(), other)
  return session and session >= 0 and session or nil
end

function L.is_talking()
  for _, other in ipairs(PlayerManager.GetWasEverAliveMajorIDs()) do
    if other ~= L.me() and L.session(other) then
      return true
    end
  end
  return false
end

-- A session would wait behind any other that is open, and be dropped when we left.
function L.approach(other, subject)
  need(not L.is_talking(), "A leader waits for your answer. See get_pending_diplomacy and get_pending_trades.")
  return function()
    L.talk_with(other).ours, L.talk_with(other).deal_action = true, nil
    DiplomacyManager.RequestSession(L.me(), other, subject)
  end
end

function orders.leave(order)
  return function()
    L.talk_with(order.other).ours = nil
    if L.session(order.other) then
      DiplomacyManager.CloseSession(L.session(order.other))
    end
  end
end

function L.between(other)
  return { [PlayerOperations.PARAM_PLAYER_ONE] = L.me(), [PlayerOperations.PARAM_PLAYER_TWO] = other }
end

function orders.make_gesture(order)
  if not L.other(order.other):IsMajor() then
    local may = string.find(order.gesture, "_war$") and L.player():GetDiplomacy():CanDeclareWarOn(order.other)
    need(may, "On a city-state you can only declare war, and only if no pact forbids it.")
    return L.request(PlayerOperations.DIPLOMACY_DECLARE_WAR, L.between(order.other))
  end
  for _, gesture in ipairs(GESTURES) do
    if gesture[1] == order.gesture then
      need(L.may(gesture[2], order.other))
      return L.approach(order.other, gesture[2])
    end
  end
end

function L.is_city_state(player)
  return Players[player]:IsMinor() and Players[player]:GetInfluence():CanReceiveInfluence()
end

function views.embassies()
  local me, ours, diplomacy, minors = L.me(), L.player():GetInfluence(), L.player():GetDiplomacy(), {}
  for _, player in ipairs(PlayerManager.GetWasEverAliveIDs()) do
    local minor = Players[player]
    if minor:IsMinor() and L.has_met(player) and (L.is_city_state(player) or not minor:IsAlive()) then
      local influence, capital, most = minor:GetInfluence(), minor:GetCities():GetCapitalCity(), 0
      for _, rival in ipairs(PlayerManager.GetAliveMajorIDs()) do
        most = math.max(most, rival ~= me and influence:GetTokensReceived(rival) or 0)
      end
      local suzerain = influence:GetSuzerain()
      add(minors, {
        player = player,
        id = PlayerConfigurations[player]:GetCivilizationTypeName(),
        at = capital and L.knows(L.at(capital)) and L.at(capital) or null,
        conquered = not minor:IsAlive(),
        at_war_since = diplomacy:IsAtWarWith(player) and diplomacy:GetAtWarChangeTurn(player) or null,
        envoys = influence:GetTokensReceived(me),
        most_envoys = most,
        suzerain = suzerain == -1 and null or L.has_met(suzerain) and suzerain or -1,
      })
    end
  end
  return {
    city_states = minors,
    envoys = ours:GetTokensToGive(),
    influence = math.floor(ours:GetPointsEarned()),
    influence_needed = math.floor(ours:GetPointsThreshold()),
    influence_per_turn = L.round(ours:GetPointsPerTurn()),
  }
end

function orders.send_envoy(order)
  local influence = L.player():GetInfluence()
  need(L.other(order.other) and L.is_city_state(order.other), "That is no city-state.")
  need(influence:GetTokensToGive() > 0, "You have no envoy to send.")
  need(influence:CanGiveTokensToPlayer(order.other), "It takes no envoy from you now.")
  return L.request(PlayerOperations.GIVE_INFLUENCE_TOKEN, { [PlayerOperations.PARAM_PLAYER_ONE] = order.other })
end
