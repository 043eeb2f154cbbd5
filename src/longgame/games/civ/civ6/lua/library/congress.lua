-- The World Congress. It opens once a turn is ended, as one more turn of ours, so votes wait here for it to open.
local L = LongGame
local add, need, null, orders, views = L.add, L.need, L.null, L.orders, L.views

-- The resolutions to be voted on, and those that have passed.
local function resolutions()
  local agenda, passed = {}, {}
  for _, resolution in ipairs(Game.GetWorldCongress():GetResolutions(L.me()) or {}) do
    local row, of_players = GameInfo.Resolutions[resolution.Type], resolution.TargetType == "PlayerType"
    local function target(name)
      local player = of_players and tonumber(name)
      return player and (L.has_met(player) and player or -1) or L.text(name)
    end
    if row and resolution.ChosenOption then
      local is_first = resolution.ChosenLabel == "A"
        or L.text(resolution.ChosenOption) == L.text(row.Effect1Description)
      add(
        passed,
        { resolution = row.ResolutionType, option = is_first and 1 or 2, target = target(resolution.ChosenThing) }
      )
    elseif row then
      local targets = {}
      for _, name in ipairs(resolution.PossibleTargets or {}) do
        add(targets, target(name))
      end
      add(agenda, { resolution = row.ResolutionType, of_players = of_players, targets = targets })
    end
  end
  return agenda, passed
end

local function signature(agenda)
  local parts = {}
  for _, item in ipairs(agenda) do
    add(parts, item.resolution .. table.concat(item.targets, ","))
  end
  return table.concat(parts, ";")
end

-- The game counts a vote's target by its place in the resolution's list, from 0, even when it is a player.
local function selection(agenda, vote)
  for _, item in ipairs(agenda) do
    for position, target in ipairs(item.resolution == vote.resolution and item.targets or {}) do
      if vote.target >= 0 and vote.target == (item.of_players and target or position - 1) then
        return position - 1
      end
    end
  end
end

local ballot, cast_on = nil, nil

local function cast(votes)
  local agenda, favor = resolutions(), L.player():GetFavor()
  local costs, P = Game.GetWorldCongress():GetVotesandFavorCost(L.me()), PlayerOperations
  for _, vote in ipairs(votes) do
    local count = math.min(vote.votes, costs.MaxVotes or vote.votes)
    while count > 1 and (costs[count - 1] or math.huge) > favor do
      count = count - 1
    end
    favor = favor - (costs[count - 1] or 0)
    UI.RequestPlayerOperation(L.me(), P.WORLD_CONGRESS_RESOLUTION_VOTE, {
      [P.PARAM_RESOLUTION_TYPE] = GameInfo.Resolutions[vote.resolution].Hash,
      [P.PARAM_RESOLUTION_OPTION] = vote.option,
      [P.PARAM_RESOLUTION_SELECTION] = selection(agenda, vote),
      [P.PARAM_WORLD_CONGRESS_VOTES] = count,
    })
  end
  UI.RequestPlayerOperation(L.me(), P.WORLD_CONGRESS_SUBMIT_TURN, {})
  -- To submit does not end the session's turn.
  UI.RequestAction(ActionTypes.ACTION_ENDTURN)
  cast_on = Game.GetCurrentGameTurn()
end

local function queued()
  return ballot and ballot.turn >= Game.GetCurrentGameTurn() and ballot or nil
end

local function sits_for_us(player)
  return (player == nil or player == L.me()) and Game.GetWorldCongress():IsInSession()
end

-- A ballot made for another agenda is never cast: the session then waits, and the player is asked.
local function on_session(player)
  if sits_for_us(player) then
    local agenda = resolutions()
    if #agenda == 0 or (queued() and ballot.agenda == signature(agenda)) then
      cast(#agenda > 0 and ballot.votes or {})
    else
      ballot, cast_on = nil, nil
      L.call_out()
    end
  end
end

L.listen("congress", Events.WorldCongressStage1, on_session)
L.listen("congress_again", Events.WorldCongressStage2, function(player)
  if sits_for_us(player) then
    cast({})
  end
end)

function L.congress_waits()
  return Game.GetWorldCongress():IsInSession() and cast_on ~= Game.GetCurrentGameTurn()
end

local function next_session()
  local congress, turn = Game.GetWorldCongress(), Game.GetCurrentGameTurn()
  local status = Game.GetEras():GetCurrentEra() >= GlobalParameters.WORLD_CONGRESS_INITIAL_ERA
    and congress:GetMeetingStatus()
  return congress:IsInSession() and turn or status and status.TurnsLeft >= 0 and turn + status.TurnsLeft or nil
end

function views.congress()
  local agenda, passed = resolutions()
  return {
    next_session = next_session() or null,
    agenda = agenda,
    passed = passed,
    ballot = queued() and ballot.votes or null,
    waits = L.congress_waits(),
    vote_price = next_session() and Game.GetWorldCongress():GetVotesandFavorCost(L.me())[1] or null,
    favor = L.player():GetFavor(),
    favor_per_turn = L.round(L.player():GetFavorPerTurn()),
  }
end

function orders.queue_votes(order)
  local agenda, named = resolutions(), {}
  need(next_session(), "No session of the World Congress is called.")
  for _, vote in ipairs(order.ballot) do
    need(selection(agenda, vote), "That resolution or target is not on the agenda. See get_world_congress.")
    need((vote.option == 1 or vote.option == 2) and vote.votes >= 1, "An option is 1 or 2, with at least 1 vote.")
    need(not named[vote.resolution], "A resolution takes one vote of yours.")
    named[vote.resolution] = true
  end
  return function()
    ballot = { turn = next_session(), agenda = signature(agenda), votes = order.ballot }
    if L.congress_waits() then
      cast(order.ballot)
    end
  end
end
