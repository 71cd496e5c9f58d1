-- Captures a LÖVE 11 game's frames, and their manifest, for `frameproof check`.
--
--   local capture = require("frameproof").new("capture", 160, 96)
--   capture:frame({x = camera.x, y = camera.y, tick = tick}, drawGame, {{"hud", drawHud}})
--   capture:finish()
--
-- A frame is what the window would show in its top left corner, of the size given.
local g = love.graphics
local Capture = {}
Capture.__index = Capture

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
function Capture.new(folder, width, height)
  os.remove(folder .. "/manifest.json")
  local _, _, window = love.window.getMode()
  local canvas = g.newCanvas(width, height, {dpiscale = 1, msaa = window.msaa})
  local target = {canvas, stencil = true, depth = (window.depth or 0) > 0}
  return setmetatable({folder = folder, target = target, frames = {}}, Capture)
end

-- Returns the background colour that `draw` leaves set.
function Capture:paint(ground, draw)
  g.push("all")
  g.origin()
  standIn = self.target
  g.setCanvas()
  g.clear(unpack(ground))
  local drawn, problem = xpcall(function()
    draw()
    checkStillCapturing()
  end, debug.traceback)
  standIn = nil
  local background = {g.getBackgroundColor()}
  g.pop()
  if not drawn then error(problem, 0) end
  return background
end

function Capture:save(file)
  local pixels = self.target[1]:newImageData()
  pixels:mapPixel(opaque)
  write(self.folder .. "/" .. file, pixels:encode("png"):getString())
  pixels:release()
  return quoted(file)
end

function Capture:saveLayer(file, grey, draw)
  self:paint({grey, grey, grey, 1}, draw)
  return self:save(file)
end

function Capture:saveFrame(file, draw)
  local before = {g.getBackgroundColor()}
  local after = self:paint(before, draw)
  -- A background that is set while drawing shows from the window's next frame on.
  if table.concat(after, " ") ~= table.concat(before, " ") then self:paint(after, draw) end
  return self:save(file)
end

-- `view` has the camera's x and y in whole pixels, the tick, and a name if you want one. `draw`
-- draws the whole frame. `layers` lists {name, function that draws only that layer} in drawing
-- order; each is drawn over black and over white, which records translucency exactly.
function Capture:frame(view, draw, layers)
  local x, y, tick = view.x or 0, view.y or 0, view.tick or 0
  local stem = ("%05d"):format(#self.frames)
  local entries = {}
  for index, layer in ipairs(layers or {}) do
    local prefix = ("%s-layer%d"):format(stem, index)
    entries[index] = ('{"name": %s, "overBlack": %s, "overWhite": %s}'):format(
      quoted(layer[1]), self:saveLayer(prefix .. "-black.png", 0, layer[2]),
      self:saveLayer(prefix .. "-white.png", 1, layer[2]))
  end
  local name = view.name or ("tick%d_x%d_y%d"):format(tick, x, y)
  self.frames[#self.frames + 1] =
    ('{"file": %s, "name": %s, "camera": {"x": %d, "y": %d}, "tick": %d, "layers": [%s]}'):format(
      self:saveFrame(stem .. ".png", draw), quoted(name), x, y, tick, table.concat(entries, ", "))
end

function Capture:finish()
  write(self.folder .. "/manifest.json", '{"frames": [\n' .. table.concat(self.frames, ",\n") .. "\n]}\n")
end

return Capture
