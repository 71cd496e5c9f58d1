-- Captures a Playdate game's frames in the Simulator, and their manifest, for `frameproof check`.
-- It follows the SDK's reference, and has not been run on the SDK.
--
--   import "frameproof"
--   local capture = Frameproof.new("/path/to/PlaydateSDK/Disk/Data/com.example.game")
--   capture:frame({x = camera.x, y = camera.y, tick = tick}, drawGame, {{"hud", {scoreSprite}}})
--   capture:finish()
Frameproof = {}
Frameproof.__index = Frameproof

local gfx = playdate.graphics
local FOLDER = "frameproof"

-- `dataFolder` is the game's data folder, as the host names it. Pictures can be written only by a
-- host's path and the manifest only into that folder, so both go in its subfolder "frameproof".
-- That is emptied first, so a game that crashes leaves no old capture to pass.
function Frameproof.new(dataFolder)
  playdate.file.delete(FOLDER, true)
  playdate.file.mkdir(FOLDER)
  return setmetatable({dataFolder = dataFolder, frames = {}}, Frameproof)
end

local function redrawAllSprites() gfx.sprite.addDirtyRect(0, 0, 400, 240) end

-- sprite.update() is the only way to draw sprites, and it would also move them on.
local function withSpritesPaused(draw)
  local paused = {}
  for _, sprite in ipairs(gfx.sprite.getAllSprites()) do
    if sprite:updatesEnabled() then paused[#paused + 1] = sprite end
    sprite:setUpdatesEnabled(false)
  end
  draw()
  for _, sprite in ipairs(paused) do sprite:setUpdatesEnabled(true) end
end

local function drawOnly(sprites)
  local wanted, hidden = {}, {}
  for _, sprite in ipairs(sprites) do wanted[sprite] = true end
  for _, sprite in ipairs(gfx.sprite.getAllSprites()) do
    if sprite:isVisible() and not wanted[sprite] then
      hidden[#hidden + 1] = sprite
      sprite:setVisible(false)
    end
  end
  gfx.sprite.update()
  for _, sprite in ipairs(hidden) do sprite:setVisible(true) end
end

-- Draws on the screen itself, as sprites do. Without a `ground`, the game's own is used.
function Frameproof:save(file, draw, ground)
  local own, offsetX, offsetY = gfx.getBackgroundColor(), gfx.getDrawOffset()
  local clearBehindSprites = own == gfx.kColorClear
  gfx.pushContext()
  gfx.setDrawOffset(offsetX, offsetY)
  gfx.setBackgroundColor(ground and not clearBehindSprites and ground or own)
  gfx.clear(ground or clearBehindSprites and gfx.kColorWhite or own)
  redrawAllSprites()
  withSpritesPaused(type(draw) == "table" and function() drawOnly(draw) end or draw)
  playdate.simulator.writeToFile(gfx.getWorkingImage(), self.dataFolder .. "/" .. FOLDER .. "/" .. file)
  gfx.popContext()
  gfx.setDrawOffset(offsetX, offsetY)
  gfx.setBackgroundColor(own)
  redrawAllSprites()
  return file
end

-- `view` has the camera's x and y in pixels, the tick, and a name if you want one. `draw` draws the
-- whole frame. `layers` lists, in drawing order, {name, function that draws only that layer} or
-- {name, its sprites}. Each is drawn over black and over white, which records XOR ink too.
function Frameproof:frame(view, draw, layers)
  local x, y, tick = view.x or 0, view.y or 0, view.tick or 0
  local stem = string.format("%05d", #self.frames)
  local entry = {
    -- Adding 0 turns -0 into 0.
    name = view.name or string.format("tick%d_x%.9g_y%.9g", tick, x + 0, y + 0),
    camera = {x = x, y = y},
    tick = tick,
  }
  for index, layer in ipairs(layers or {}) do
    local prefix = string.format("%s-layer%d", stem, index)
    entry.layers = entry.layers or {}
    entry.layers[index] = {
      name = layer[1],
      overBlack = self:save(prefix .. "-black.png", layer[2], gfx.kColorBlack),
      overWhite = self:save(prefix .. "-white.png", layer[2], gfx.kColorWhite),
    }
  end
  -- Last, so that the screen is left showing it.
  entry.file = self:save(stem .. ".png", draw)
  self.frames[#self.frames + 1] = entry
end

function Frameproof:finish()
  local last = assert(self.frames[#self.frames], "no frame was captured")
  assert(playdate.file.exists(FOLDER .. "/" .. last.file),
    self.dataFolder .. " is not this game's data folder, which is Disk/Data/BUNDLE_ID in the SDK")
  json.encodeToFile(FOLDER .. "/manifest.json", false, {target = "ONE_BIT", frames = self.frames})
end
