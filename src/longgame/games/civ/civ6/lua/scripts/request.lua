-- Wraps every request. The answer goes out in numbered parts under the request's tag, and ends with their count.
local ok, answer = pcall(function()
  --BODY
end)
answer = (ok and "+" or "-") .. string.gsub(tostring(answer), "[\1-\31]", " ")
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
