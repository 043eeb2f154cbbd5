-- Wraps every request. The answer goes out in numbered parts under the request's tag, and ends with their count.
local ok, answer = pcall(function()
  --BODY
end)
-- The game's log takes what is printed as a printf format, so a percent sign can crash the game.
answer = string.gsub(string.gsub(string.gsub(tostring(answer), "[\1-\31]", " "), "~", "~t"), "%%", "~p")
if #answer > 1800000 then
  ok, answer = false, "the answer is too long" -- Past 2 MiB of output, the tuner never answers again.
end
answer = (ok and "+" or "-") .. answer
local first, parts = 1, 0
while first <= #answer do
  local last = first + 899
  while math.floor((string.byte(answer, last + 1) or 0) / 64) == 2 do
    last = last + 1 -- A part never ends inside a UTF-8 character.
  end
  parts = parts + 1
  print("__TAG__|" .. parts .. "|" .. string.sub(answer, first, last) .. "|")
  first = last + 1
end
print("__TAG__|end|" .. parts .. "|")
