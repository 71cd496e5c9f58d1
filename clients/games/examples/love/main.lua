-- A small game: steer a ferry along a quay with the arrow keys.
-- An argument gives it a fault: drifting-hud, seam, jitter or blinking-hud.

-- In your own game, put frameproof.lua beside main.lua, and leave out this line.
package.path = love.filesystem.getSource() .. "/../../../capture/love/?.lua;" .. package.path
local frameproof = require("frameproof").start({layers = {"world", "hud"}})

local WIDTH, TILE, QUAY = 320, 16, 132
local g = love.graphics
local fault, stone
local houses, ferryX, tick = {}, 100, 0

local function nearest(x) return math.floor(x + 0.5) end

function love.load(arguments)
  fault = arguments[1]
  g.setBackgroundColor(0.43, 0.75, 0.78)
  local pixels = love.image.newImageData(TILE, TILE)
  pixels:mapPixel(function(x, y)
    local shade = (y % 8 == 0 or x == 5) and 0.3 or 0.55
    return shade, shade, shade + 0.1, 1
  end)
  stone = g.newImage(pixels)
  stone:setFilter("nearest")
  for column = 0, 63 do houses[column] = love.math.random(0, 3) end
end

function love.update(dt)
  tick = tick + 1
  if love.keyboard.isDown("left") then ferryX = ferryX - 75 * dt end
  if love.keyboard.isDown("right") then ferryX = ferryX + 75 * dt end
end

local function drawWorld(cameraX, cameraY)
  -- The camera is rounded once, and everything is drawn from that.
  local left, top = nearest(cameraX), nearest(cameraY)
  local tileWidth = fault == "seam" and TILE + left - math.ceil(cameraX) or TILE
  g.setColor(1, 1, 1)
  for column = math.floor(left / TILE), math.floor((left + WIDTH) / TILE) do
    for row = -houses[column % 64], 2 do
      g.draw(stone, column * TILE - left, QUAY + row * TILE - top, 0, tileWidth / TILE, 1)
    end
  end
  local gullX = 141.3
  g.setColor(0.96, 0.92, 0.84)
  g.rectangle("fill", fault == "jitter" and nearest(gullX - cameraX) or nearest(gullX) - left,
    48 - top, 16, 6)
  g.setColor(0.85, 0.38, 0.23)
  g.rectangle("fill", nearest(ferryX) - left, QUAY + 20 - top, 28, 12)
end

local function drawHud(cameraX)
  if fault == "blinking-hud" and tick % 16 == 11 then return end
  local x = fault == "drifting-hud" and 4 - nearest(cameraX / 8) or 4
  g.setColor(0, 0, 0, 0.6)
  g.rectangle("fill", x, 2, 150, 14)
  g.setColor(1, 1, 1)
  g.print(frameproof.variable("label", "Fuel"), x + 3, 2)
  g.rectangle("fill", x + 46, 6, 100 - tick % 100, 6)
end

function love.draw()
  local cameraX, cameraY = frameproof.camera(ferryX - 100, 0)
  frameproof.layer("world", drawWorld, cameraX, cameraY)
  frameproof.layer("hud", drawHud, cameraX)
end
