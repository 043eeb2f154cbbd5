-- A player's own code. It arrives as data, and what it prints is returned, so it cannot pass for another answer.
local code = ...
local printed = {}
local chunk = assert(loadstring("local print = ...; " .. code, "run_lua"))
chunk(function(...)
  local words = { ... }
  for index = 1, select("#", ...) do
    words[index] = tostring(words[index])
  end
  printed[#printed + 1] = table.concat(words, "\t")
end)
local text = string.gsub(table.concat(printed, "\n"), '[%z\1-\31"\\]', function(character)
  return string.format("\\u%04x", string.byte(character))
end)
return '"' .. text .. '"'
