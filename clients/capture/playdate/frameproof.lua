-- Captures a Playdate game's frames in the Simulator, and their manifest, for `frameproof check`.
-- It has not been run on the Playdate SDK.
--
--   import "frameproof"
--   local capture = Frameproof.new("/path/to/game/capture")
--   capture:frame({x = camera.x, y = camera.y, tick = tick}, drawGame, {{"hud", drawHud}})
--   capture:finish()
--
-- Lua can write pictures to the host, but no other files. So `finish` prints the manifest on one
-- line, after "frameproof-manifest: ", for your script to save as manifest.json in the folder.
Frameproof = {}
Frameproof.__index = Frameproof

local gfx = playdate.graphics

-- `folder` is on the host, and must exist.
function Frameproof.new(folder)
  return setmetatable({folder = folder, frames = {}}, Frameproof)
end

function Frameproof:save(file, ground, draw)
  local image = gfx.image.new(400, 240, ground)
  gfx.pushContext(image)
  draw()
  gfx.popContext()
  playdate.simulator.writeToFile(image, self.folder .. "/" .. file)
  return file
end

-- `view` has the camera's x and y in whole pixels, the tick, and a name if you want one. `draw`
-- draws the whole frame. `layers` lists {name, function that draws only that layer} in drawing
-- order; each is drawn over black and over white, which records XOR ink too.
function Frameproof:frame(view, draw, layers)
  local x, y, tick = view.x or 0, view.y or 0, view.tick or 0
  local stem = string.format("%05d", #self.frames)
  local entry = {
    file = self:save(stem .. ".png", gfx.kColorWhite, draw),
    name = view.name or string.format("tick%d_x%d_y%d", tick, x, y),
    camera = {x = x, y = y},
    tick = tick,
  }
  for index, layer in ipairs(layers or {}) do
    local prefix = string.format("%s-layer%d", stem, index)
    entry.layers = entry.layers or {}
    entry.layers[index] = {
      name = layer[1],
      overBlack = self:save(prefix .. "-black.png", gfx.kColorBlack, layer[2]),
      overWhite = self:save(prefix .. "-white.png", gfx.kColorWhite, layer[2]),
    }
  end
  self.frames[#self.frames + 1] = entry
end

function Frameproof:finish()
  print("frameproof-manifest: " .. json.encode({target = "ONE_BIT", frames = self.frames}))
end
