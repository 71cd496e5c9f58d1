-- Lets Frameproof test a LÖVE 11 game. Unless FRAMEPROOF_GAME is set, these lines change nothing:
--
--   local frameproof = require("frameproof").start({layers = {"hud"}})  -- First in main.lua.
--   local x, y = frameproof.camera(camera.x, camera.y)                  -- In love.draw.
--   frameproof.layer("hud", drawHud)
--
-- A game can also save its frames and their manifest, for a case with `capture`. Such a frame is
-- what the window would show in its top left corner, of the size given.
--
--   local capture = require("frameproof").new("capture", 160, 96)
--   capture:frame({x = camera.x, y = camera.y, tick = tick}, drawGame, {{"hud", drawHud}})
--   capture:finish()
local g = love.graphics
-- Many games have a global of their own named `debug`.
local traceback = require("debug").traceback
local frameproof = {active = os.getenv("FRAMEPROOF_GAME") ~= nil}

-- Drawing without the window ----------------------------------------------------------------------

-- While a picture is drawn, this render target stands in for the window. The functions that lead
-- back to the window are wrapped so that they lead to it.
local standIn
local setCanvas, getCanvas, reset, pop = g.setCanvas, g.getCanvas, g.reset, g.pop

local function checkStillCapturing()
  if not standIn or getCanvas() then return end
  error('the game drew past the capture: require("frameproof") before any code that keeps '
    .. "love.graphics.setCanvas or reset in a variable")
end

-- luacheck: push ignore 122
function g.setCanvas(...)
  if standIn and not ... then return setCanvas(standIn) end
  return setCanvas(...)
end

function g.getCanvas()
  if standIn and getCanvas() == standIn[1] then return nil end
  return getCanvas()
end

function g.reset()
  reset()
  g.setCanvas()
end

function g.pop()
  checkStillCapturing()
  pop()
end
-- luacheck: pop

local function newStandIn(width, height)
  local _, _, window = love.window.getMode()
  local canvas = g.newCanvas(width, height, {dpiscale = 1, msaa = window.msaa})
  return {canvas, stencil = true, depth = (window.depth or 0) > 0}
end

local clear = g.clear

-- Returns the background colour that `draw` leaves set.
local function paint(target, ground, draw)
  g.push("all")
  g.origin()
  standIn = target
  g.setCanvas()
  clear(unpack(ground))
  local drawn, problem = xpcall(function()
    draw()
    checkStillCapturing()
  end, traceback)
  standIn = nil
  local background = {g.getBackgroundColor()}
  g.pop()
  if not drawn then error(problem, 0) end
  return background
end

local function paintFrame(target, draw)
  local before = {g.getBackgroundColor()}
  local after = paint(target, before, draw)
  -- A background that is set while drawing shows from the window's next frame on.
  for channel = 1, 4 do
    if after[channel] ~= before[channel] then return paint(target, after, draw) end
  end
end

-- Saving frames -----------------------------------------------------------------------------------

local Capture = {}
Capture.__index = Capture

-- A window ignores the alpha that drawing leaves behind.
local function opaque(_, _, red, green, blue) return red, green, blue, 1 end

local function quoted(text)
  return '"' .. text:gsub('[%c"\\]', function(c) return ("\\u%04x"):format(c:byte()) end) .. '"'
end

local function write(path, bytes)
  local file = assert(io.open(path, "wb"))
  assert(file:write(bytes))
  assert(file:close())
end

-- `folder` must exist. Its old manifest is removed, so a game that crashes leaves none to pass.
function frameproof.new(folder, width, height)
  os.remove(folder .. "/manifest.json")
  return setmetatable({folder = folder, target = newStandIn(width, height), frames = {}}, Capture)
end

function Capture:save(file)
  local pixels = self.target[1]:newImageData()
  pixels:mapPixel(opaque)
  write(self.folder .. "/" .. file, pixels:encode("png"):getString())
  pixels:release()
  return quoted(file)
end

function Capture:saveLayer(file, grey, draw)
  paint(self.target, {grey, grey, grey, 1}, draw)
  return self:save(file)
end

function Capture:saveFrame(file, draw)
  paintFrame(self.target, draw)
  return self:save(file)
end

-- `view` has the camera's x and y in pixels, the tick, and a name if you want one. `draw`
-- draws the whole frame. `layers` lists {name, function that draws only that layer} in drawing
-- order; each is drawn over black and over white, which records translucency exactly.
function Capture:frame(view, draw, layers)
  -- Adding 0 turns -0 into 0.
  local x, y, tick = (view.x or 0) + 0, (view.y or 0) + 0, view.tick or 0
  local stem = ("%05d"):format(#self.frames)
  local entries = {}
  for index, layer in ipairs(layers or {}) do
    local prefix = ("%s-layer%d"):format(stem, index)
    entries[index] = ('{"name": %s, "overBlack": %s, "overWhite": %s}'):format(
      quoted(layer[1]), self:saveLayer(prefix .. "-black.png", 0, layer[2]),
      self:saveLayer(prefix .. "-white.png", 1, layer[2]))
  end
  local name = view.name or ("tick%d_x%s_y%s"):format(tick, x, y)
  self.frames[#self.frames + 1] =
    ('{"file": %s, "name": %s, "camera": {"x": %s, "y": %s}, "tick": %d, "layers": [%s]}'):format(
      self:saveFrame(stem .. ".png", draw), quoted(name), x, y, tick, table.concat(entries, ", "))
end

function Capture:finish()
  write(self.folder .. "/manifest.json", '{"frames": [\n' .. table.concat(self.frames, ",\n") .. "\n]}\n")
end

-- A live game: what its code calls ----------------------------------------------------------------

local options, variables = {}, {}
local givenCamera, ownX, ownY
local screen
-- While a layer is drawn alone: its name, its ground, and the canvases that hold it.
local alone
local currentLayer

-- Returns the camera to draw from. Call it in love.draw, before rounding.
function frameproof.camera(x, y)
  ownX, ownY = x, y
  if givenCamera and standIn then return givenCamera[1], givenCamera[2] end
  return x, y
end

function frameproof.variable(name, own) return variables[name] or own end

-- Takes frames from this canvas, for a game that enlarges it to fill the window.
function frameproof.screen(canvas) screen = canvas end

local function currentCanvas()
  local canvas = getCanvas()
  return type(canvas) == "table" and canvas[1][1] or canvas
end

-- Makes the current canvas one that shows nothing but the layer over its ground.
local function holdLayer()
  local canvas = currentCanvas()
  if alone.holders[canvas] then return end
  alone.holders[canvas] = true
  g.push("all")
  g.setScissor()
  clear(alone.grey, alone.grey, alone.grey, 1, false, false)
  pop()
end

local function leaveLayer(outer, ...)
  currentLayer = outer
  return ...
end

-- Calls `draw(...)`, and marks what it draws as that layer.
function frameproof.layer(name, draw, ...)
  if not alone then return draw(...) end
  if name == alone.name then holdLayer() end
  local outer = currentLayer
  currentLayer = name
  return leaveLayer(outer, draw(...))
end

-- A live game: what is taken over -----------------------------------------------------------------
-- luacheck: push ignore 122

local seed, tick, held = 0, 0, {}
local function seconds() return tick / options.ticksPerSecond end

-- For a layer alone, all of love.draw runs, so that colours, transforms and other canvases are as
-- they are in the whole frame. Only what would land on the layer's canvases is dropped.
local function takeOverDrawing()
  local stencilling = false
  local function shows(source)
    if not standIn then return true end
    if screen and currentCanvas() == standIn[1] then return false end
    if not alone or stencilling or currentLayer == alone.name then return true end
    if not alone.holders[source] then return not alone.holders[currentCanvas()] end
    holdLayer()
    return true
  end
  for name in ("arc circle clear draw drawInstanced drawLayer ellipse line points polygon print "
    .. "printf rectangle"):gmatch("%S+") do
    local draw = g[name]
    g[name] = function(...)
      if shows((...)) then return draw(...) end
    end
  end
  local stencil = g.stencil
  function g.stencil(...)
    stencilling = true
    stencil(...)
    stencilling = false
  end
end

local function takeOverClock()
  local time, date = os.time, os.date
  -- The seed moves the date, for games that seed their random numbers from it.
  function os.time(when) return when and time(when) or 1e9 + seed % 1e9 + math.floor(seconds()) end
  function os.date(format, when) return date(format, when or os.time()) end
  os.clock = seconds
  local timer = require("love.timer")
  local function delta() return 1 / options.ticksPerSecond end
  timer.getTime, timer.getDelta, timer.getAverageDelta, timer.step = seconds, delta, delta, delta
  function timer.getFPS() return options.ticksPerSecond end
  function timer.sleep() end
end

-- Stands in for math.random, whose state can't be saved.
local generator

local function takeOverRandomNumbers()
  generator = require("love.math").newRandomGenerator()
  function math.random(...) return generator:random(...) end
  function math.randomseed(number) generator:setSeed(number) end
end

local function isHeld(key)
  for _, other in ipairs(held) do
    if other == key then return true end
  end
  return false
end

local function takeOverKeyboard()
  local keyboard = require("love.keyboard")
  local function anyHeld(toKey)
    return function(...)
      for _, name in ipairs(type((...)) == "table" and (...) or {...}) do
        if isHeld(toKey(name)) then return true end
      end
      return false
    end
  end
  keyboard.isDown = anyHeld(tostring)
  keyboard.isScancodeDown = anyHeld(keyboard.getKeyFromScancode)
end

local function hold(keys)
  local before, pressed = held, {}
  for _, key in ipairs(keys) do
    if not isHeld(key) then pressed[#pressed + 1] = key end
  end
  held = keys
  local scancode = love.keyboard.getScancodeFromKey
  for _, key in ipairs(before) do
    if not isHeld(key) then love.handlers.keyreleased(key, scancode(key)) end
  end
  for _, key in ipairs(pressed) do love.handlers.keypressed(key, scancode(key), false) end
end

-- Each copy saves into an empty folder of its own, so the player's files are not read or changed.
local ourSaves

local function takeOverSaves(process)
  love.filesystem.setIdentity("frameproof-" .. process)
  ourSaves = love.filesystem.getSaveDirectory()
  function love.filesystem.setIdentity() end
end

local function removeSaves(folder)
  local files = love.filesystem
  for _, name in ipairs(files.getDirectoryItems(folder)) do
    local path = folder .. name
    if files.getRealDirectory(path) == ourSaves then
      removeSaves(path .. "/")
      os.remove(ourSaves .. "/" .. path)
    end
  end
end

-- The game's own love.run and error screen would wait for a player, so they can't be set.
local function takeOverCallbacks(ours)
  for name in pairs(ours) do love[name] = nil end
  setmetatable(love, {__index = ours, __newindex = function(_, name, value)
    if not ours[name] then rawset(love, name, value) end
  end})
end

-- luacheck: pop
-- A live game: the connection ---------------------------------------------------------------------

-- LuaSocket would copy each picture, send it in small pieces, and close on a restart. So it only
-- connects, and the C library does the rest.
local ffi, C, connection, received
local unread, taken = "", 0
local READ_BYTES = 4096

local function exit(code)
  removeSaves("")
  os.remove(ourSaves)
  io.stdout:flush()
  C.frameproof_exit(code)
end

local function send(bytes, size, moreFollows)
  local NO_SIGNAL, MORE, INTERRUPTED = 0x4000, 0x8000, 4
  local at = ffi.cast("const char*", bytes)
  while size > 0 do
    local sent = C.frameproof_send(connection, at, size, NO_SIGNAL + (moreFollows and MORE or 0))
    if sent < 0 and ffi.errno() ~= INTERRUPTED then exit(0) end
    sent = math.max(tonumber(sent), 0)
    at, size = at + sent, size - sent
  end
end

local function say(text, moreFollows) send(text, #text, moreFollows) end

local function readLine()
  while not unread:find("\n", taken + 1, true) do
    local size = C.frameproof_read(connection, received, READ_BYTES)
    if size <= 0 then exit(0) end
    unread, taken = unread:sub(taken + 1) .. ffi.string(received, size), 0
  end
  local from = taken + 1
  taken = unread:find("\n", from, true)
  return unread:sub(from, taken - 1)
end

local function loadCLibrary()
  ffi = require("ffi")
  -- Under names of our own, since the game may declare these too.
  ffi.cdef([[
    long frameproof_send(int, const void*, size_t, int) asm("send");
    long frameproof_read(int, void*, size_t) asm("read");
    int frameproof_fcntl(int, int, long) asm("fcntl");
    int frameproof_setenv(const char*, const char*, int) asm("setenv");
    int frameproof_getpid(void) asm("getpid");
    void frameproof_exit(int) asm("_exit");
  ]])
  C, received = ffi.C, ffi.new("char[?]", READ_BYTES)
end

local function connect()
  local kept = os.getenv("FRAMEPROOF_GAME_KEPT")
  if kept then
    connection, unread = kept:match("^(%d+) (.*)$")
    connection = tonumber(connection)
    return
  end
  local socket = assert(require("socket").connect(os.getenv("FRAMEPROOF_GAME"):match("^(.*):(%d+)$")))
  socket:setoption("tcp-nodelay", true)
  connection = socket:getfd()
  socket:setfd(-1)
  local SET_FLAGS, BLOCKING = 4, 0
  C.frameproof_fcntl(connection, SET_FLAGS, BLOCKING)
  say("frameproof 1 " .. os.getenv("FRAMEPROOF_GAME_KEY") .. "\n")
  for _, name in ipairs(options.layers) do say("layer " .. name .. "\n") end
  say("ready\n")
end

local function fail(problem)
  io.stderr:write(traceback(tostring(problem), 2), "\n")
  if connection then say("error " .. tostring(problem):match("[^\n]*") .. "\n") end
  exit(1)
end

-- A live game: obeying Frameproof -----------------------------------------------------------------

local commands = {}
local window
local sincePresent = 0

-- LÖVE's vertex buffers grow until a frame is presented.
local function presentSometimes()
  sincePresent = (sincePresent + 1) % 256
  if sincePresent > 0 then return end
  if love.window.setVSync then love.window.setVSync(0) end
  g.present()
end

local function beginAgain(newSeed)
  seed, tick, held, variables, givenCamera = tonumber(newSeed), 0, {}, {}, nil
  generator:setSeed(seed)
  love.math.setRandomSeed(seed)
  removeSaves("")
end

function commands.reset(newSeed)
  if options.restart then
    beginAgain(newSeed)
    options.restart()
    return
  end
  -- LÖVE starts a new Lua state in this process, which finds these in its environment.
  local kept = ("%d reset %s\n%s"):format(connection, newSeed, unread:sub(taken + 1))
  C.frameproof_setenv("FRAMEPROOF_GAME_KEPT", kept, 1)
  return "restart"
end

function commands.step(words)
  local keys = {}
  for word in words:gmatch("%S+") do keys[#keys + 1] = word end
  for count = 1, tonumber(table.remove(keys, 1)) do
    tick = tick + 1
    if count == 1 then hold(keys) end
    -- Only the events that the game pushed: the system's are never pumped.
    for name, a, b, c, d, e, f in love.event.poll() do
      if name == "quit" then error("the game quit at tick " .. tick, 0) end
      love.handlers[name](a, b, c, d, e, f)
    end
    if love.update then love.update(love.timer.getDelta()) end
    presentSometimes()
  end
end

function commands.set(words)
  local name, value = words:match("^(%S*) ?(.*)$")
  local unescape = require("socket.url").unescape
  variables[unescape(name)] = unescape(value)
end

function commands.camera(words)
  local x, y = words:match("^(%S+) (%S+)$")
  givenCamera = x and {tonumber(x), tonumber(y)}
end

-- Random numbers that drawing takes are put back, so that drawing changes nothing.
local function drawGame()
  local ours, loves = generator:getState(), love.math.getRandomState()
  ownX, ownY = 0, 0
  if love.draw then love.draw() end
  generator:setState(ours)
  love.math.setRandomState(loves)
end

local function drawAlone(name, grey)
  alone = {name = name, grey = grey, holders = {[window[1]] = true}}
  paint(window, {grey, grey, grey, 1}, function()
    if screen then screen:renderTo(holdLayer) end
    drawGame()
  end)
  alone = nil
end

function commands.draw(words)
  local width, height = g.getDimensions()
  if not window or window[1]:getWidth() ~= width or window[1]:getHeight() ~= height then
    window = newStandIn(width, height)
  end
  local index, ground = words:match("^(%d+) (%a+)$")
  if index then
    drawAlone(options.layers[index + 1], ground == "white" and 1 or 0)
  else
    paintFrame(window, drawGame)
  end
  local pixels = (screen or window[1]):newImageData()
  if pixels:getFormat() ~= "rgba8" then error("the screen's canvas must have the normal format", 0) end
  local camera = givenCamera or {ownX, ownY}
  say(("pixels %d %d rgbx %.17g %.17g\n"):format(pixels:getWidth(), pixels:getHeight(),
    camera[1], camera[2]), true)
  send(pixels:getPointer(), pixels:getSize())
  pixels:release()
  presentSometimes()
end

local function run()
  if love.load then love.load(love.arg.parseGameArguments(arg), arg) end
  -- So that the first run is like every later one.
  if options.restart then commands.reset(seed) end
  return function()
    local name, words = readLine():match("^(%S*) ?(.*)$")
    if not commands[name] then error("the adapter doesn't know the line " .. name, 0) end
    return commands[name](words)
  end
end

-- Call it first in main.lua. All of these are optional:
--   layers          the names of the layers, in drawing order
--   ticksPerSecond  60 by default
--   restart         a function that puts back all of the game's state. Without it LÖVE is restarted
--                   to go back in time, which is slower and needs nothing of the game.
function frameproof.start(given)
  if not frameproof.active then return frameproof end
  given = given or {}
  options = {layers = given.layers or {}, ticksPerSecond = given.ticksPerSecond or 60,
    restart = given.restart}
  loadCLibrary()
  takeOverSaves(C.frameproof_getpid())
  takeOverCallbacks({run = run, errorhandler = fail})
  takeOverDrawing()
  takeOverClock()
  takeOverRandomNumbers()
  takeOverKeyboard()
  connect()
  beginAgain(readLine():match("^reset (.*)$"))
  return frameproof
end

return frameproof
