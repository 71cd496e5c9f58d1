function love.conf(t)
  t.window.title = "Balloon"
  t.window.width, t.window.height = 640, 384
  t.modules.audio, t.modules.sound = false, false
end
