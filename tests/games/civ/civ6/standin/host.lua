-- The stand-in's Lua states. Each has globals of its own, and sees only the part of the API that is listed for it.
-- W is the world, plain data that a save copies. S is what a load wipes.
ALLOWED, CLASSES, USED, STATE = {}, {}, {}, nil

function hash(name)
  local sum = 0
  for i = 1, #name do sum = (sum * 131 + name:byte(i)) % 2000000011 end
  return sum + 1000
end

local function member(class, separator, name)
  local key = class .. separator .. name
  if not ALLOWED[STATE == "GameCore_Tuner" and "GameCore" or "InGame"][key] then return nil end
  USED[key] = true
  return CLASSES[class][name]
end

-- A method is a function, a constant, or ".field" of the object's data.
function class(name, methods)
  CLASSES[name] = methods
  for key, value in pairs(methods) do
    if type(value) == "string" and value:sub(1, 1) == "." then
      methods[key] = function(data) return data[value:sub(2)] end
    elseif type(value) ~= "function" then
      methods[key] = function() return value end
    end
  end
end

function new(name, data)
  return data and setmetatable({ data = data }, { __index = function(_, key)
    local method = member(name, ":", key)
    return method and function(self, ...) return method(self.data, ...) end
  end }) or nil
end

function as(name) return function(data) return new(name, data) end end

STATICS = {}
function static(name, functions)
  class(name, functions)
  STATICS[name] = setmetatable({}, { __index = function(_, key) return member(name, ".", key) end })
end

function members(name, list)
  local index = 0
  return function()
    index = index + 1
    if list[index] then return index, new(name, list[index]) end
  end
end

function where(list, test)
  local found = {}
  for _, item in ipairs(list) do if test(item) then found[#found + 1] = item end end
  return found
end

function map(list, change)
  local made = {}
  for i, item in ipairs(list) do made[i] = change(item) end
  return made
end

function remove(list, item)
  for i, each in ipairs(list) do if each == item then return table.remove(list, i) end end
end

-- An enum's member is its own name, so that a request can be read. These are added up, so they are numbers.
local FLAGS = { NONE = 0, ATTACK = 1, MOVE_IGNORE_UNEXPLORED_DESTINATION = 2, NORMAL = 1, QUICKSAVE = 4, LOAD_METADATA = 8 }
local function enum(name)
  return setmetatable({}, { __index = function(_, key)
    local is_flag = name == "UnitOperationMoveModifiers" or name == "SaveLocationOptions"
    return ALLOWED.InGame[name .. "." .. key] and (is_flag and FLAGS[key] or key) or nil
  end })
end

local function event_table(root)
  return setmetatable({}, { __index = function(_, name)
    if not ALLOWED.InGame[root .. "." .. name] then return nil end
    S.listeners[name] = S.listeners[name] or {}
    local listeners = S.listeners[name]
    return setmetatable({
      Add = function(listener) listeners[#listeners + 1] = listener end,
      Remove = function(listener) remove(listeners, listener) end,
    }, { __call = function() end })
  end })
end

function fire(name, ...)
  local state = STATE
  STATE = "InGame"
  for _, listener in ipairs({ unpack(S.listeners[name] or {}) }) do listener(...) end
  STATE = state
end

local SAFE = { "assert", "error", "getmetatable", "ipairs", "math", "next", "pairs", "pcall", "select", "setmetatable",
  "string", "table", "tonumber", "tostring", "type", "unpack" }

local function environment(name)
  local env = { Events = event_table("Events"), LuaEvents = event_table("LuaEvents"), ExposedMembers = S.exposed }
  for _, key in ipairs(SAFE) do env[key] = _G[key] end
  for key, value in pairs(STATICS) do env[key] = value end
  for key in pairs(ALLOWED.InGame) do
    local root = key:match("^(%w+)%.")
    if root and not env[root] and name ~= "GameCore_Tuner" then env[root] = enum(root) end
  end
  env.GameInfo, env.GlobalParameters, env.EndTurnBlockingTypes = GameInfo, PARAMETERS, BLOCKING
  env.Players = setmetatable({}, { __index = function(_, id) return new("Player", W.players[id]) end })
  env.PlayerConfigurations = setmetatable({}, { __index = function(_, id) return new("PlayerConfiguration", W.players[id]) end })
  env.PlayersVisibility = setmetatable({}, { __index = function(_, id) return new("PlayerVisibility", W.players[id]) end })
  env.ContextPtr = new("Control", { name = name })
  env.error = function(text) error("Runtime Error: " .. text .. "\nstack traceback:\n\t[C]: in function", 0) end
  env.Close = function() S.popups[name] = nil end
  env.print = function(text)
    assert(not tostring(text):find("%%"), "the game's log has crashed it")
    OUT[#OUT + 1] = "O\0" .. name .. ": " .. tostring(text)
  end
  env.loadstring = function(code, label)
    local chunk, problem = loadstring(code, label)
    return chunk and setfenv(chunk, env), problem
  end
  return env
end

-- The states are numbered anew at each load.
local GENERATION = 0
function boot(names)
  GENERATION = GENERATION + 1
  S = { listeners = {}, exposed = {}, pending = {}, popups = {}, states = {}, names = {}, talks = {}, deals = {} }
  for position, name in ipairs(names) do
    S.states[position * 7 + GENERATION], S.names[position * 7 + GENERATION] = environment(name), name
  end
end

function list_states()
  local words = {}
  for index, name in pairs(S.names) do words[#words + 1] = index .. "\0" .. name end
  return table.concat(words, "\0")
end

-- Every request takes effect some commands later.
LAG = 2
function later(work, ticks) S.pending[#S.pending + 1] = { work = work, left = ticks or LAG } end

function tick()
  local pending = S.pending
  for _, request in ipairs({ unpack(pending) }) do
    request.left = request.left - 1
    if request.left <= 0 and S.pending == pending then
      remove(pending, request)
      request.work()
    end
  end
end

function execute(index, code)
  OUT = {}
  tick()
  STATE = S.names[index]
  if not STATE then return { "ERR:no such state" } end
  if STATE == "InGame" and not W.active then ASKED_OUT_OF_TURN = (ASKED_OUT_OF_TURN or 0) + 1 end
  local chunk, problem = loadstring(code, "tuner")
  if chunk then _, problem = pcall(setfenv(chunk, S.states[index])) end
  OUT[#OUT + 1] = problem and "ERR:" .. tostring(problem) or nil
  return OUT
end

function serialize(value)
  if type(value) ~= "table" then return type(value) == "string" and ("%q"):format(value) or tostring(value) end
  local parts = {}
  for key, item in pairs(value) do parts[#parts + 1] = "[" .. serialize(key) .. "]=" .. serialize(item) end
  return "{" .. table.concat(parts, ",") .. "}"
end
