-- The parts of the Playdate SDK that the capture helper and its tests use, as the SDK's reference
-- describes them. The data folder is "data". Pictures are saved as plain PBM, whatever their name.
local WIDTH, HEIGHT = 400, 240
local gfx = {kColorBlack = 0, kColorWhite = 1, kColorClear = 2, kColorXOR = 3, image = {}, sprite = {}}
local screen, contexts, displayList, dirty = {}, {}, {}, {}
local state = {color = gfx.kColorBlack, x = 0, y = 0, target = screen}
local background = gfx.kColorWhite

local function copy(from)
  local to = {}
  for key, value in pairs(from) do to[key] = value end
  return to
end

local function fill(pixels, area, color)
  if color == gfx.kColorClear then return end
  local clip = state.clip or {0, 0, WIDTH, HEIGHT}
  for y = math.max(area[2], clip[2], 0), math.min(area[2] + area[4], clip[2] + clip[4], HEIGHT) - 1 do
    for x = math.max(area[1], clip[1], 0), math.min(area[1] + area[3], clip[1] + clip[3], WIDTH) - 1 do
      local at = y * WIDTH + x + 1
      pixels[at] = color == gfx.kColorXOR and 1 - pixels[at] or color
    end
  end
end

function gfx.setColor(color) state.color = color end
function gfx.setBackgroundColor(color) background = color end
function gfx.getBackgroundColor() return background end
function gfx.setDrawOffset(x, y) state.x, state.y = x, y end
function gfx.getDrawOffset() return state.x, state.y end
function gfx.getWorkingImage() return table.move(screen, 1, #screen, 1, {}) end
function gfx.popContext() state = table.remove(contexts) end

-- The reference says that drawing marks its area dirty, but that this may change. Here it doesn't.
function gfx.clear(color) fill(state.target, {0, 0, WIDTH, HEIGHT}, color or background) end

function gfx.fillRect(x, y, width, height)
  fill(state.target, {x + state.x, y + state.y, width, height}, state.color)
end

function gfx.image.new(_, _, color)
  local image = {}
  fill(image, {0, 0, WIDTH, HEIGHT}, color)
  return image
end

-- The reference doesn't say what a new context inherits. Here it loses the draw offset.
function gfx.pushContext(image)
  contexts[#contexts + 1] = state
  state = {color = state.color, x = 0, y = 0, target = image or screen}
end

local Sprite = {}
Sprite.__index = Sprite

function gfx.sprite.new() return setmetatable({updates = true, visible = true}, Sprite) end
function gfx.sprite.getAllSprites() return copy(displayList) end
function gfx.sprite.addDirtyRect(...) dirty[#dirty + 1] = {...} end

function Sprite:onScreen()
  local x, y = state.x, state.y
  if self.ignoresOffset then x, y = 0, 0 end
  return self.x + x, self.y + y, self.width, self.height
end

function Sprite:markDirty()
  if self.x then gfx.sprite.addDirtyRect(self:onScreen()) end
end

function Sprite:setBounds(x, y, width, height)
  self:markDirty()
  self.x, self.y, self.width, self.height = x, y, width, height
  self:markDirty()
end

function Sprite:add() displayList[#displayList + 1] = self end
function Sprite.update() end
function Sprite:setUpdatesEnabled(flag) self.updates = flag end
function Sprite:updatesEnabled() return self.updates end
function Sprite:setVisible(flag) self.visible = flag end
function Sprite:isVisible() return self.visible end
function Sprite:setIgnoresDrawOffset(flag) self.ignoresOffset = flag end

-- Updates each sprite, then redraws only the dirty rectangles: the background colour, and sprites.
function gfx.sprite.update()
  for _, sprite in ipairs(displayList) do
    if sprite.updates then sprite:update() end
  end
  local outer = state
  for _, area in ipairs(dirty) do
    fill(screen, area, background)
    for _, sprite in ipairs(displayList) do
      local x, y = sprite:onScreen()
      state = {color = gfx.kColorBlack, x = x, y = y, target = screen, clip = area}
      if sprite.visible then sprite:draw() end
      state = outer
    end
  end
  dirty = {}
end

local function write(path, text)
  local file = io.open(path, "wb")
  return file and file:write(text):close()
end

playdate = {graphics = gfx, file = {}, simulator = {}}
function playdate.file.mkdir(path) os.execute("mkdir -p data/" .. path) end
function playdate.file.delete(path, recursive) os.execute((recursive and "rm -rf" or "rm -df") .. " data/" .. path) end
function playdate.file.exists(path) return os.execute("test -e data/" .. path) == true end

function playdate.simulator.writeToFile(image, hostPath)
  local blackIsOne = table.concat(image):gsub(".", {["0"] = "1", ["1"] = "0"})
  write(hostPath, ("P1 %d %d\n%s"):format(WIDTH, HEIGHT, blackIsOne))
end

json = {encode = require("dkjson").encode}
function json.encodeToFile(path, _, value) write("data/" .. path, json.encode(value)) end

function import(name) dofile(name .. ".lua") end

gfx.clear()
