-- The screens that wait for a click. Several hold the engine, which then carries out no order and ends no turn.
local L = LongGame

-- The deal screen is not among them: to close it is to decline the deal.
local POPUPS = {
  "TechCivicCompletedPopup",
  "BoostUnlockedPopup",
  "NaturalWonderPopup",
  "NaturalDisasterPopup",
  "WonderBuiltPopup",
  "ProjectBuiltPopup",
  "EraCompletePopup",
  "EraReviewPopup",
  "HistoricMoments",
  "DedicationPopup",
  "RockBandPopup",
  "RockBandMoviePopup",
  "GreatWorkShowcase",
  "EspionagePopup",
  "EventPopup",
  "InGamePopup",
  "WorldCrisisPopup",
  "WorldCongressIntro",
  "WorldCongressPopup",
  "WorldCongressBetweenTurns",
  "ExpansionIntro",
  "DiplomacyActionView",
}

-- A leader's screen stays up, and holds the engine, after a talk that we began. During a talk it is left alone.
function L.views.popups()
  local open = {}
  for _, name in ipairs(POPUPS) do
    local popup = ContextPtr:LookUpControl("/InGame/" .. name)
    if popup and not popup:IsHidden() and not (name == "DiplomacyActionView" and L.is_talking()) then
      L.add(open, name)
    end
  end
  return open
end

-- These also hold up the others' turns, during which InGame is asked only when it calls.
L.listen("disaster", LuaEvents.NaturalDisasterPopup_Shown, L.call_out)
L.listen("natural_wonder", LuaEvents.NaturalWonderPopup_Shown, L.call_out)
L.listen("wonder", LuaEvents.WonderBuiltPopup_Shown, L.call_out)
L.listen("project", LuaEvents.ProjectBuiltPopup_Shown, L.call_out)
L.listen("concert", LuaEvents.RockBandMoviePopup_Shown, L.call_out)
