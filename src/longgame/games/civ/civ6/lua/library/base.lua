-- What both states share. A view returns data. An order checks a command and returns the function that sends it.
local L = { views = {}, orders = {}, null = {}, hooks = LongGame and LongGame.hooks or {} }
LongGame = L

local MAP = {}

-- Marks a table as a JSON object even when it is empty.
function L.map(entries)
  return setmetatable(entries or {}, MAP)
end

local function escape(character)
  return string.format("\\u%04x", string.byte(character))
end

function L.encode(value)
  local kind = type(value)
  if value == nil or value == L.null then
    return "null"
  elseif kind == "boolean" then
    return tostring(value)
  elseif kind == "number" then
    return string.format(value == math.floor(value) and "%.0f" or "%.3f", value)
  elseif kind ~= "table" then
    return '"' .. string.gsub(tostring(value), '[\1-\31"\\]', escape) .. '"'
  end
  local parts = {}
  if getmetatable(value) ~= MAP and (value[1] ~= nil or next(value) == nil) then
    for index, item in ipairs(value) do
      parts[index] = L.encode(item)
    end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, item in pairs(value) do
    parts[#parts + 1] = L.encode(tostring(key)) .. ":" .. L.encode(item)
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

function L.call(name, ...)
  return L.encode(L.views[name](...))
end

-- The words are fenced, since the game may add a place and a stack trace to any error.
function L.need(condition, refusal)
  if not condition then
    error("REFUSED<<" .. refusal .. ">>", 0)
  end
  return condition
end

function L.me()
  return Game.GetLocalPlayer()
end

function L.player()
  return Players[L.me()]
end

function L.add(list, item)
  list[#list + 1] = item
end

function L.has(list, wanted)
  for _, item in ipairs(list or {}) do
    if item == wanted then
      return true
    end
  end
  return false
end

function L.round(number)
  return math.floor(number + 0.5)
end

-- The game's text for a key, on one line and without its icons and colours.
function L.text(key)
  if key == nil or key == "" then
    return ""
  end
  local text = string.gsub(Locale.Lookup(key), "%[NEWLINE%]", " ")
  if string.find(text, "^LOC_[%w_]+$") then
    return "" -- The game's data names a few texts that it does not have.
  end
  text = string.gsub(string.gsub(text, "%[[A-Z][A-Z][%w_:,]*%]", ""), "[\1-\32]+", " ")
  return (string.gsub(string.gsub(text, "^ ", ""), " $", ""))
end

-- The id in a table's row, or null for the -1 with which the game says none.
function L.id(rows, column, index)
  local row = index and index ~= -1 and GameInfo[rows][index]
  return row and row[column] or L.null
end

-- The ids at a list of indexes, which the game may give as nil.
function L.ids_at(rows, column, indexes)
  local ids = {}
  for _, index in ipairs(indexes or {}) do
    L.add(ids, L.id(rows, column, index))
  end
  return ids
end

-- The ids of the rows that pass a test.
function L.ids(rows, column, passes)
  local ids = {}
  for row in GameInfo[rows]() do
    if passes(row) then
      L.add(ids, row[column])
    end
  end
  return ids
end

function L.row(rows, id)
  return L.need(GameInfo[rows][id], "This game has no " .. id .. ".")
end

local YIELDS = { "YIELD_FOOD", "YIELD_PRODUCTION", "YIELD_GOLD", "YIELD_SCIENCE", "YIELD_CULTURE", "YIELD_FAITH" }

function L.yields(amount_of)
  local amounts = {}
  for place, name in ipairs(YIELDS) do
    amounts[place] = amount_of(GameInfo.Yields[name].Index) or 0
  end
  return amounts
end

function L.at(object)
  return Map.GetPlot(object:GetX(), object:GetY()):GetIndex()
end

function L.xy(place)
  local plot = Map.GetPlotByIndex(place)
  return plot:GetX(), plot:GetY()
end

function L.distance(object, place)
  return Map.GetPlotDistance(object:GetX(), object:GetY(), L.xy(place))
end

function L.sees(place)
  return PlayersVisibility[L.me()]:IsVisible(L.xy(place))
end

function L.knows(place)
  return PlayersVisibility[L.me()]:IsRevealed(L.xy(place))
end

-- The game's own reasons for saying no, or else the one given.
function L.why(results, key, otherwise)
  local reasons = {}
  for _, reason in ipairs(type(results) == "table" and results[key] or {}) do
    L.add(reasons, L.text(reason))
  end
  return #reasons > 0 and table.concat(reasons, " ") or otherwise
end

-- The library may be installed again in a state that has not been wiped, and must then hear each event only once.
function L.listen(name, event, listener)
  if L.hooks[name] then
    event.Remove(L.hooks[name])
  end
  L.hooks[name] = listener
  event.Add(listener)
end
