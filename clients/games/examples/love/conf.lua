function love.conf(t)
  t.window.title = "Ferry"
  t.window.width, t.window.height = 320, 180
  t.modules.audio, t.modules.sound = false, false
end
