-- A small game: steer a balloon with the arrow keys. With --capture DIR it saves frames and quits.
-- With --drifting-hud it has the bug that Frameproof is there to catch.
local WIDTH, HEIGHT = 160, 96
local camera, tick, hudDrifts = {x = 0, y = 0}, 0, false
local g = love.graphics

local function drawWorld()
  g.push("all")
  g.translate(-camera.x, -camera.y)
  g.setColor(0.43, 0.75, 0.78)
  g.rectangle("fill", camera.x, camera.y, WIDTH, HEIGHT)
  for column = math.floor(camera.x / 12) - 1, math.floor((camera.x + WIDTH) / 12) do
    local height = 14 + column * 37 % 41
    g.setColor(0.25, 0.3 + column % 3 * 0.1, 0.4)
    g.rectangle("fill", column * 12, HEIGHT - height, 11, height + HEIGHT)
  end
  g.pop()
end

local function drawBalloon()
  local y = 30 + tick % 4
  g.setColor(0.85, 0.38, 0.23)
  g.rectangle("fill", 75, y, 10, 11)
  g.setColor(0.46, 0.34, 0.23)
  g.rectangle("fill", 78, y + 13, 4, 3)
end

local function drawHud()
  g.push("all")
  if hudDrifts then g.translate(-camera.x, -camera.y) end
  g.setColor(0, 0, 0, 0.6)
  g.rectangle("fill", 2, 2, 62, 17)
  g.setColor(1, 1, 1)
  g.print("Fuel " .. 99 - tick % 100, 5, 3)
  g.pop()
end

local function drawGame()
  drawWorld()
  drawBalloon()
  drawHud()
end

local function capture(folder)
  local frames = require("frameproof").new(folder, WIDTH, HEIGHT)
  for now = 0, 1 do
    for x = 0, 20, 10 do
      tick, camera.x = now, x
      frames:frame({x = camera.x, y = camera.y, tick = tick}, drawGame,
        {{"world", drawWorld}, {"balloon", drawBalloon}, {"hud", drawHud}})
    end
  end
  frames:finish()
  love.event.quit()
end

function love.load(arguments)
  -- In your own game, put frameproof.lua beside main.lua.
  package.path = love.filesystem.getSource() .. "/../?.lua;" .. package.path
  local folder
  for index, argument in ipairs(arguments) do
    hudDrifts = hudDrifts or argument == "--drifting-hud"
    if argument == "--capture" then folder = arguments[index + 1] end
  end
  if not folder then return end
  -- LÖVE's own handler would wait for someone to close its window.
  function love.errorhandler(message)
    io.stderr:write(message, "\n")
    os.exit(1)
  end
  capture(folder)
end

function love.update()
  tick = tick + 1
  if love.keyboard.isDown("left") then camera.x = camera.x - 1 end
  if love.keyboard.isDown("right") then camera.x = camera.x + 1 end
end

function love.draw()
  g.scale(4)
  drawGame()
end
