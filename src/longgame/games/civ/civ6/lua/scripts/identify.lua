-- In InGame, before the library is installed: what kind of game this is, and which match last played it.
local problem = GameConfiguration.IsAnyMultiplayer() and "multiplayer" or not GameInfo.Resolutions and "ruleset" or ""
return '["' .. problem .. '","' .. (LongGame and LongGame.mark or "") .. '"]'
