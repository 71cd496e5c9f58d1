"""The Playdate's capture helper, against a stand-in for the SDK."""

import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image
from support import ROOT, write

# `step` is one turn of the game's own loop, and `shown` saves what the player then sees.
GAME = """dofile("playdate_stand_in.lua")
import "frameproof"
local gfx = playdate.graphics
local function sprite(x, y, color)
  local new = gfx.sprite.new()
  new:setBounds(x, y, 20, 10)
  function new:draw() gfx.setColor(color) gfx.fillRect(0, 0, self.width, self.height) end
  new:add()
  return new
end
local rock, snow = sprite(60, 50, gfx.kColorBlack), sprite(70, 55, gfx.kColorWhite)
local bird, ghost = sprite(200, 90, gfx.kColorXOR), sprite(300, 90, gfx.kColorXOR)
local hud = sprite(4, 4, gfx.kColorXOR)
function bird:update() self:setBounds(self.x + 3, self.y, 20, 10) end
function rock:update() error("a sprite that the game had paused was updated") end
rock:setUpdatesEnabled(false)
ghost:setVisible(false)
hud:setIgnoresDrawOffset(true)
local draw = gfx.sprite.update
local layers = {{"world", {rock, snow, bird, ghost}}, {"hud", {hud}}}
local folder = "data"
%s
local function pan(capture)
  for x = 0, 16, 8 do
    gfx.setDrawOffset(-x, 0)
    capture:frame({x = x}, draw, layers)
  end
  gfx.setDrawOffset(0, 0)
end
local function shown(name) playdate.simulator.writeToFile(gfx.getWorkingImage(), name) end
gfx.clear()
draw()
shown("before.png")
if arg[1] == "capture" then
  local capture = Frameproof.new(folder)
  pan(capture)
  capture:finish()
end
draw()
shown("after.png")
"""

CAPTURE = 'capture: "data/frameproof/manifest.json" claims { %s }'
STILL = CAPTURE % 'pan_invariance { layers: "hud" }'
SCROLLS = CAPTURE % 'scroll { layers: "world" }'
GROUNDS = {
    "white": "",
    "black": "gfx.setBackgroundColor(gfx.kColorBlack)",
    "drawn behind the sprites": """gfx.setBackgroundColor(gfx.kColorClear)
      local function road() gfx.setColor(gfx.kColorBlack) gfx.fillRect(30, 200, 90, 5) end
      function draw()
        gfx.clear(gfx.kColorWhite) road() gfx.sprite.addDirtyRect(0, 0, 400, 240) gfx.sprite.update()
      end
      table.insert(layers, 1, {"road", road})
      for _, each in ipairs({bird, hud}) do each.draw = rock.draw end""",
}


def play(more="", capture=True):
    shutil.copy(ROOT / "clients/capture/playdate/frameproof.lua", ".")
    shutil.copy(ROOT / "tests/games/playdate_stand_in.lua", ".")
    command = ["lua5.4", write("main.lua", GAME % more), "capture" if capture else "play"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=100)
    for file in Path().rglob("*.png"):
        Image.open(file).copy().save(file)
    return done


def pixels(file):
    return Image.open(file).tobytes()


@pytest.mark.parametrize("ground", GROUNDS)
def test_a_game_of_sprites_is_captured_as_shown_and_goes_on_unchanged(cli, ground):
    play(GROUNDS[ground], capture=False).check_returncode()
    undisturbed = pixels("after.png")
    done = play(GROUNDS[ground])
    assert (done.returncode, done.stdout) == (0, ""), done.stderr
    assert pixels("data/frameproof/00000.png") == pixels("before.png") != undisturbed
    assert pixels("after.png") == undisturbed
    assert cli.claim(STILL, code=0)["figures"]["firstStamp"] == 200
    cli.claim(SCROLLS, code=0)


def test_a_hud_sprite_that_follows_the_draw_offset_fails(cli):
    play("hud:setIgnoresDrawOffset(false)").check_returncode()
    assert '"hud" changed with the camera' in cli.claim(STILL, code=1)["reason"]


def test_a_crash_leaves_no_old_manifest():
    play().check_returncode()
    assert play('layers[2][2] = function() error("crashed") end').returncode == 1
    assert not Path("data/frameproof/manifest.json").exists()


def test_another_folder_than_the_data_folder_is_an_error():
    assert "is not this game's data folder" in play('folder = "elsewhere"').stderr
    assert not Path("data/frameproof/manifest.json").exists()
