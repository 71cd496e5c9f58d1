-- Captures a LÖVE 11 game's frames, and their manifest, for `frameproof check`.
--
--   local capture = require("frameproof").new("capture", 160, 96)
--   capture:frame({x = camera.x, y = camera.y, tick = tick}, drawGame, {{"hud", drawHud}})
--   capture:finish()
local Capture = {}
Capture.__index = Capture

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
  local canvas = love.graphics.newCanvas(width, height, {dpiscale = 1})
  return setmetatable({folder = folder, canvas = canvas, frames = {}}, Capture)
end

function Capture:save(file, ground, draw)
  love.graphics.push("all")
  love.graphics.origin()
  love.graphics.setCanvas({self.canvas, stencil = true})
  love.graphics.clear(ground, ground, ground, 1)
  draw()
  love.graphics.pop()
  local pixels = self.canvas:newImageData()
  write(self.folder .. "/" .. file, pixels:encode("png"):getString())
  pixels:release()
  return quoted(file)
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
      quoted(layer[1]), self:save(prefix .. "-black.png", 0, layer[2]), self:save(prefix .. "-white.png", 1, layer[2]))
  end
  local name = view.name or ("tick%d_x%d_y%d"):format(tick, x, y)
  self.frames[#self.frames + 1] =
    ('{"file": %s, "name": %s, "camera": {"x": %d, "y": %d}, "tick": %d, "layers": [%s]}'):format(
      self:save(stem .. ".png", 0, draw), quoted(name), x, y, tick, table.concat(entries, ", "))
end

function Capture:finish()
  write(self.folder .. "/manifest.json", '{"frames": [\n' .. table.concat(self.frames, ",\n") .. "\n]}\n")
end

return Capture
