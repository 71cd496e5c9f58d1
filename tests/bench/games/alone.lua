-- Follows the LÖVE example's main.lua. It draws the game at eighths of a pixel and reads each
-- picture back, without Frameproof.
function love.run()
  local g, x = love.graphics, 0
  require("frameproof").camera = function() return x, 0 end
  love.math.setRandomSeed(0)
  love.load({})
  local canvas = g.newCanvas()
  for picture = 1, tonumber(arg[2]) do
    g.setCanvas(canvas)
    g.clear(g.getBackgroundColor())
    love.draw()
    g.setCanvas()
    canvas:newImageData():release()
    -- Or LÖVE's vertex buffers would grow without end.
    if picture % 256 == 0 then g.present() end
    x = x + 0.125
  end
  print("drawn")
  return function() return 0 end
end
