"""The LÖVE helper, against screenshots of the game's own window."""

import shutil
import subprocess

import pytest
from PIL import Image
from support import ROOT, write

CONF = """function love.conf(t)
  t.window.width, t.window.height = 48, 32
  t.modules.audio, t.modules.sound = false, false
  %s
end"""

# The game is captured before it has ever been shown. Its window is saved on its third frame.
MAIN = """local g = love.graphics
function love.errorhandler(message) io.stderr:write(message) os.exit(1) end
%s
local frameproof = require("frameproof")
local low = g.newCanvas(24, 16)
local function box(...) g.setColor(...) g.rectangle("fill", 3, 2, 9, 7) g.setColor(1, 1, 1) end
local function hud() g.push() g.translate(6, 4) box(1, 1, 0, 0.4) g.pop() end
%s
local camera = 0
local function draw() world() g.rectangle("fill", 40 - camera, 28, 2, 2) hud() end
function love.load()
  local capture = frameproof.new(".", 48, 32)
  for index, x in ipairs({0, 1, 0}) do
    camera = x
    capture:frame({x = x, name = "frame" .. index}, draw, {{"hud", hud}})
  end
  capture:finish()
end
local shown = 0
function love.draw()
  draw()
  shown = shown + 1
  if shown ~= 3 then return end
  g.captureScreenshot(function(pixels)
    local file = io.open("window.png", "wb")
    file:write(pixels:encode("png"):getString())
    file:close()
    love.event.quit()
  end)
end"""

THROUGH_CANVAS = "g.setCanvas(low) g.clear(0, 0.5, 0) box(1, 0, 0) %s g.draw(low, 0, 0, 0, 2)"


def world(body):
    return f"local function world() {body} end"


def play(game, conf="", first=""):
    write("game/conf.lua", CONF % conf)
    write("game/main.lua", MAIN % (first, game))
    shutil.copy(ROOT / "clients/capture/love/frameproof.lua", "game")
    return subprocess.run(
        ["xvfb-run", "-a", "love", "game"], capture_output=True, text=True, timeout=200
    )


GAMES = {
    "background": "g.setBackgroundColor(0.2, 0.4, 0.8, 0) " + world("box(0, 0, 0, 0.5)"),
    "background set in draw": world("g.setBackgroundColor(0.2, 0.4, 0.8) box(0, 0, 0)"),
    "clear": "g.setBackgroundColor(0, 0, 1) " + world("g.clear() box(1, 0, 0, 0.5)"),
    "own canvas": world(THROUGH_CANVAS % "g.setCanvas()"),
    "reset": world(THROUGH_CANVAS % "g.reset()"),
    "restored canvas and stencil": world(
        "local old = g.getCanvas() assert(old == nil) "
        + THROUGH_CANVAS % "g.setCanvas(old)"
        + ' g.stencil(function() g.rectangle("fill", 0, 0, 6, 6) end)'
        + ' g.setStencilTest("equal", 1) box(0, 0, 1) g.setStencilTest()'
    ),
    "renderTo": "g.setBackgroundColor(0.5, 0, 0) "
    + world("low:renderTo(function() g.clear() box(0, 1, 0, 0.5) end) g.draw(low)"),
}


@pytest.mark.parametrize(
    "name, conf", [*((name, "") for name in GAMES), ("background", "t.gammacorrect = true")]
)
def test_a_capture_is_what_the_window_shows(cli, name, conf):
    done = play(GAMES[name], conf)
    assert done.returncode == 0, done.stderr
    window = Image.open("window.png").convert("RGBA")
    assert len(window.getcolors()) > 2
    for file in ("00000.png", "00002.png"):
        assert Image.open(file).convert("RGBA").tobytes() == window.tobytes()
    if not conf:
        cli.claim('capture: "manifest.json" claims { pan_invariance { layers: "hud" } }', code=0)


@pytest.mark.parametrize("around", ["%s", 'g.push("all") %s g.pop()'])
def test_drawing_that_escapes_the_capture_is_an_error(around):
    done = play(world(around % (THROUGH_CANVAS % "kept()")), first="local kept = g.setCanvas")
    assert done.returncode == 1 and 'require("frameproof") before' in done.stderr
