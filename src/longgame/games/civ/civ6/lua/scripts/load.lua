-- In InGame or MainMenu. The game in play is left only once the save is known to exist.
local wanted = ...
local query
local function on_list(files, id)
  if query and id ~= query then
    return
  end
  LuaEvents.FileListQueryResults.Remove(on_list)
  UI.CloseFileListQuery(id)
  LongGameLoad = "missing"
  for _, file in ipairs(files) do
    local name = string.gsub(string.gsub(file.Name, "^.*[/\\]", ""), "%.Civ6Save$", "")
    if name == wanted then
      LongGameLoad = "loading"
      Automation.SetAutoStartEnabled(true) -- Or the game waits for Continue Game, with the tuner silent.
      Network.LeaveGame()
      Network.LoadGame(file, ServerType.SERVER_TYPE_NONE)
      return
    end
  end
end
LongGameLoad = "looking"
LuaEvents.FileListQueryResults.Add(on_list)
local options = SaveLocationOptions.NORMAL + SaveLocationOptions.QUICKSAVE + SaveLocationOptions.LOAD_METADATA
query = UI.QuerySaveGameList(SaveLocations.LOCAL_STORAGE, SaveTypes.SINGLE_PLAYER, options)
return "true"
