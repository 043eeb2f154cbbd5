-- The game as a whole: sending orders, what blocks a turn, ending one, saving, and the end.
local L = LongGame
local add, need, null, orders, views = L.add, L.need, L.null, L.orders, L.views

local VICTORIES = {
  { "VICTORY_TECHNOLOGY", "science" },
  { "VICTORY_CULTURE", "culture" },
  { "VICTORY_RELIGIOUS", "religious" },
  { "VICTORY_DIPLOMATIC", "diplomatic" },
  { "VICTORY_CONQUEST", "domination" },
  { "VICTORY_SCORE", "score" },
}

function views.setup()
  local width, height = Map.GetGridSize()
  local config, victories = PlayerConfigurations[L.me()], {}
  for _, victory in ipairs(VICTORIES) do
    add(victories, Game.IsVictoryEnabled(victory[1]) and victory[2] or nil)
  end
  local unwanted = {}
  add(unwanted, UserConfiguration.IsAutoEndTurn() and "Auto End Turn" or nil)
  add(unwanted, (UserConfiguration.TutorialLevel() or -1) >= 0 and "Advisor" or nil)
  return {
    player = L.me(),
    civ = config:GetCivilizationTypeName(),
    difficulty = L.id("Difficulties", "DifficultyType", config:GetHandicapTypeID()),
    width = width,
    height = height,
    wraps = Map.IsWrapX(),
    last_turn = Game.GetGameEndTurn() > 0 and Game.GetGameEndTurn() - 1 or null,
    victories = victories,
    unwanted_options = unwanted,
  }
end

function views.outcome()
  local team, kind = Game.GetWinningTeam()
  local outcome = { victory = "unknown", winners = {} }
  for _, victory in ipairs(VICTORIES) do
    outcome.victory = L.id("Victories", "VictoryType", kind) == victory[1] and victory[2] or outcome.victory
  end
  for _, player in ipairs(PlayerManager.GetAliveMajorIDs()) do
    add(outcome.winners, Players[player]:GetTeam() == team and player or nil)
  end
  return outcome
end

local function is_our_turn()
  return L.player():IsTurnActive() and not UI.HasSentTurnComplete()
end

local saving, saved = "", ""

function views.status()
  return {
    turn = Game.GetCurrentGameTurn(),
    our_turn = is_our_turn(),
    busy = UI.IsProcessingMessages(),
    saved = saved,
    popups = views.popups(),
  }
end

local AT_ANY_TIME = { "answer", "leave", "queue_votes", "save" }

local function prepared(name, order)
  need(is_our_turn() or L.has(AT_ANY_TIME, name), "It is not your turn in the game. Call end_turn.")
  return orders[name](order)
end

-- It answers with the open popups, which saves asking for them before the order is sent.
function views.check(name, order)
  prepared(name, order)
  return views.popups()
end

function views.order(name, order)
  prepared(name, order)()
  return true
end

-- One view of each unit or city, in a single answer.
function views.of_each(owned, name)
  local answers = L.map()
  for _, each in (owned == "unit" and L.player():GetUnits() or L.player():GetCities()):Members() do
    if owned ~= "unit" or L.is_on_map(each) then
      answers[each:GetID()] = views[name](each:GetID())
    end
  end
  return answers
end

local function each_notification(visit)
  for _, notification_id in ipairs(NotificationManager.GetList(L.me()) or {}) do
    local notification = NotificationManager.Find(L.me(), notification_id)
    if notification then
      local blocking = nil
      for name, value in pairs(EndTurnBlockingTypes) do
        blocking = value == notification:GetEndTurnBlocking() and string.match(name, "^ENDTURN_BLOCKING_(.+)")
          or blocking
      end
      visit(notification, blocking)
    end
  end
end

function views.notifications()
  local notifications = {}
  each_notification(function(notification, blocking)
    local text = L.text(notification:GetMessage()) .. ": " .. L.text(notification:GetSummary())
    add(notifications, { id = notification:GetID(), text = text, blocking = blocking or null })
  end)
  return notifications
end

function L.is_prompted(wanted)
  local found = false
  each_notification(function(_, blocking)
    found = found or blocking == wanted
  end)
  return found
end

local function dismiss(notification)
  NotificationManager.Dismiss(L.me(), notification:GetID())
end

-- How each prompt that no tool answers is settled: always in the way that changes least.
local settle = {}

function settle.CONSIDER_GOVERNMENT_CHANGE()
  L.player():GetCulture():SetGovernmentChangeConsidered(true)
end

function settle.GIVE_INFLUENCE_TOKEN()
  L.player():GetInfluence():SetGivingTokensConsidered(true)
end

function settle.GOVERNOR_OPPORTUNITY()
  L.player():GetGovernors():SetTitleConsidered(true)
end
settle.GOVERNOR_APPOINTMENT, settle.GOVERNOR_PROMOTION = settle.GOVERNOR_OPPORTUNITY, settle.GOVERNOR_OPPORTUNITY

function settle.WORLD_CONGRESS_LOOK()
  UI.RequestPlayerOperation(L.me(), PlayerOperations.WORLD_CONGRESS_LOOKED_AT_AVAILABLE, {})
end

-- On foot, which is the slowest and the safest.
function settle.SPY_CHOOSE_ESCAPE_ROUTE()
  local route = { [PlayerOperations.PARAM_DISTRICT_TYPE] = GameInfo.Districts["DISTRICT_CITY_CENTER"].Index }
  UI.RequestPlayerOperation(L.me(), PlayerOperations.SET_ESCAPE_ROUTE, route)
end

function settle.ARTIFACT()
  local digger = L.player():GetUnits():GetNextExtractingArchaeologist()
  if digger then
    local origin = Game.GetArtifactByIndex(digger:GetArchaeology():GetArtifactIndex()).ActingPlayerID
    UI.RequestPlayerOperation(
      L.me(),
      PlayerOperations.CHOOSE_ARTIFACT_PLAYER,
      { [PlayerOperations.PARAM_PLAYER_ONE] = origin }
    )
  end
end

settle.GOVERNOR_IDLE, settle.EMERGENCY_NEEDS_ATTENTION = dismiss, dismiss
settle.WORLD_CONGRESS_SPECIAL_SESSION, settle.SPY_CHOOSE_DRAGNET_PRIORITY = dismiss, dismiss

function orders.tidy_up()
  return function()
    local skip = L.operation("SKIP_TURN")
    L.each_unit(function(unit)
      if
        unit:IsReadyToMove()
        and not UnitManager.GetQueuedDestination(unit)
        and UnitManager.CanStartOperation(unit, skip, nil, false, false)
      then
        UnitManager.RequestOperation(unit, skip)
      end
    end)
    each_notification(function(notification, blocking)
      if settle[blocking or ""] then
        settle[blocking](notification)
      end
    end)
  end
end

-- It names the turn that it ends, so that it can never end the next one too. What still blocks is overridden, as the
-- game's own key for that does.
function orders.end_turn(order)
  need(order.turn == Game.GetCurrentGameTurn(), "That turn is over.")
  return function()
    ExposedMembers.LongGameCalls = 0
    UI.RequestAction(ActionTypes.ACTION_ENDTURN, { REASON = "UserForced" })
  end
end

-- The event names no file, and the game's own autosaves raise it too. Only the list of saves shows that ours was made.
local queries = {}

L.listen("save", Events.SaveComplete, function()
  if saving ~= saved then
    local options = SaveLocationOptions.NORMAL + SaveLocationOptions.LOAD_METADATA
    queries[UI.QuerySaveGameList(SaveLocations.LOCAL_STORAGE, SaveTypes.SINGLE_PLAYER, options)] = true
  end
end)

L.listen("saves", LuaEvents.FileListQueryResults, function(files, query)
  for _, file in ipairs(files) do
    local name = string.gsub(string.gsub(file.Name, "^.*[/\\]", ""), "%.Civ6Save$", "")
    if name == saving then
      saved = saving
    end
  end
  if queries[query] then
    queries[query] = nil
    UI.CloseFileListQuery(query)
  end
end)

function orders.save(order)
  return function()
    saving = order.name
    Network.SaveGame({
      Name = order.name,
      Location = SaveLocations.LOCAL_STORAGE,
      Type = SaveTypes.SINGLE_PLAYER,
      IsAutosave = false,
      IsQuicksave = false,
    })
  end
end
