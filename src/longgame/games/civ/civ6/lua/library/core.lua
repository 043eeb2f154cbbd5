-- In GameCore, which alone may be asked anything while the other civilizations move.
local L = LongGame

function L.views.pulse()
  local winner = Game.GetWinningTeam()
  return {
    turn = Game.GetCurrentGameTurn(),
    active = L.player():IsTurnActive(),
    over = (winner ~= nil and winner ~= -1) or not L.player():IsAlive(),
    calls = ExposedMembers.LongGameCalls or 0,
  }
end

function L.views.improvements(places, candidates)
  local team, found = L.player():GetTeam(), L.map()
  for _, place in ipairs(places) do
    local plot, fitting = Map.GetPlotByIndex(place), {}
    for _, id in ipairs(candidates) do
      if ImprovementBuilder.CanHaveImprovement(plot, GameInfo.Improvements[id].Index, team) then
        L.add(fitting, id)
      end
    end
    found[place] = fitting
  end
  return found
end
