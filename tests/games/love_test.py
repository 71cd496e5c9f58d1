"""The LÖVE adapter, and its example game."""

import shutil
import subprocess
from pathlib import Path

import pytest
from examples import FAULTS, assert_only_its_claim_fails, edit, frames, virtual_display
from support import ROOT, snapshot, write

EXAMPLE = "clients/games/examples/love"
GAME = 'game { command: ["love", "."] copies: 1 %s }'
CONF = """function love.conf(t)
  t.identity = "ours"
  t.window.width, t.window.height = 48, 32
  t.modules.audio, t.modules.sound = false, false
end"""


@pytest.fixture(scope="module")
def display():
    with virtual_display() as name:
        yield name


@pytest.fixture(autouse=True)
def desktop(display, monkeypatch, tmp_path):
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "saves"))


@pytest.fixture
def example():
    for folder in (EXAMPLE, "clients/capture/love"):
        shutil.copytree(ROOT / folder, folder, copy_function=shutil.copyfile)
    return f"{EXAMPLE}/suite.txtpb"


def game(code, options=""):
    shutil.copyfile(ROOT / "clients/capture/love/frameproof.lua", "frameproof.lua")
    write("conf.lua", CONF)
    start = f'local frameproof = require("frameproof").start({{{options}}})'
    write("main.lua", f"{start}\nlocal g = love.graphics\n{code}")


@pytest.mark.parametrize("fault", ["", *FAULTS])
def test_the_example_fails_only_for_a_fault(cli, example, fault):
    edit(example, '"."]', f'".", "{fault}"]')
    assert_only_its_claim_fails(cli, example, fault)


def test_the_starting_suite_passes(cli, example):
    write(example, (ROOT / "clients/games/adapters/love/suite.txtpb.in").read_text())
    cli("approve", example)
    cli("check", example)


def test_variables_reach_the_game(cli, example):
    write(
        f"{EXAMPLE}/strings.csv", "key,en,de\nfuel,1 %,Übriger Treibstoff in Litern und Prozent\n"
    )
    claim = """text_fits { layers: "hud" box { width: 160 height: 20 }
      table: "strings.csv" variable: "label" }"""
    write(example, f'cases {{ name: "c" goldens: false {GAME % ""} claims {{ {claim} }} }}')
    said = cli("check", example, code=1)
    assert 'column "de"' in said and 'column "en"' not in said


# `shown` is drawn as the red of one pixel each.
STATE = """
local shown
function restart() shown = {0, 0, 0, 0, 0, 0} end
restart()
function love.run() error("the game's own loop ran") end
function love.keypressed(key) if key == "space" then shown[1] = shown[1] + 10 end end
function love.keyreleased(key) if key == "space" then shown[1] = shown[1] + 1 end end
function love.update(dt)
  if love.keyboard.isDown("a", "space") then shown[2] = shown[2] + dt * 100 end
  if love.keyboard.isScancodeDown({"left"}) then shown[3] = shown[3] + 1 end
  shown[4] = love.timer.getTime() * 100
  shown[5], shown[6] = math.random(255), love.math.random(255)
end
function love.draw()
  math.random() love.math.random()
  for x, red in ipairs(shown) do
    g.setColor(red / 255, 0, 0)
    g.rectangle("fill", x - 1, 0, 1, 1)
  end
end"""


def reds(frame):
    return list(frame.getchannel("R").tobytes()[:6])


@pytest.mark.parametrize("restart", ["", "restart = function() restart() end"])
def test_keys_time_and_chance_are_the_same_however_a_tick_is_reached(cli, restart):
    game(STATE, "ticksPerSecond = 10, " + restart)
    inputs = (
        GAME % 'inputs { ticks: 2 buttons: ["space", "left"] } inputs { ticks: 3 buttons: "left" }'
    )
    played = [reds(frame) for frame in frames(cli, inputs)]
    assert sorted(state[:4] for state in played)[-2:] == [[11, 20, 4, 40], [11, 20, 5, 50]]
    shutil.rmtree("approved")
    jumps = "frames { views { tick: 5 } views { tick: 5 seed: 1 } }"
    first, second = (reds(frame) for frame in frames(cli, inputs + jumps))
    assert (first in played) != (second in played)
    assert first[:4] == second[:4] and first[4] != second[4] and first[5] != second[5]


# Only the HUD is marked, and it takes its colour from code outside it.
THROUGH_CANVAS = """
g.setDefaultFilter("nearest")
g.setBackgroundColor(0, 0, 1)
local low = g.newCanvas(24, 16)
%s
function love.draw()
  local x = math.floor(frameproof.camera(0, 0))
  g.setCanvas(low)
  g.clear()
  g.rectangle("fill", 5 - x, 0, 3, 16)
  g.setColor(1, 0, 0, 0.5)
  frameproof.layer("hud", g.rectangle, "fill", 2, 2, 6, 3)
  g.setColor(1, 1, 1)
  g.rectangle("fill", 20 - x, 8, 2, 2)
  g.setCanvas()
  g.setBlendMode("alpha", "premultiplied")
  g.draw(low, 0, 0, 0, 2)
  g.rectangle("fill", 40 - x, 28, 2, 2)
end"""


@pytest.mark.parametrize("screen, stamp", [("", 72), ("frameproof.screen(low)", 18)])
def test_a_layer_is_found_in_the_games_own_canvas(cli, screen, stamp):
    game(THROUGH_CANVAS % screen, 'layers = {"hud"}')
    pan = 'frames { pan { to { x: 4 } } } claims { pan_invariance { layers: "hud" } }'
    assert cli.claim(GAME % "" + pan, code=0)["figures"]["firstStamp"] == stamp


@pytest.mark.parametrize("conf", ["", "t.gammacorrect = true"])
def test_a_frame_has_the_background_colour(cli, conf):
    game("function love.draw() g.setBackgroundColor(0.2, 0.4, 0.8, 0) end")
    edit("conf.lua", "\nend", f" {conf} end")
    assert frames(cli, GAME % "")[0].getcolors() == [(48 * 32, (51, 102, 204, 255))]


def test_the_players_saves_are_neither_read_nor_changed(cli):
    write("saves/love/ours/slots/1", "the player's")
    before = snapshot("saves")
    game("""love.filesystem.setIdentity("ours")
      assert(not love.filesystem.getInfo("slots/1"))
      love.filesystem.createDirectory("slots")
      assert(love.filesystem.write("slots/1", "the test's"))""")
    frames(cli, GAME % "" + "frames { views { tick: 1 } views { seed: 1 } }")
    assert snapshot("saves") == before and Path("main.lua").exists()


def test_the_players_saves_survive_a_game_that_finds_its_way_back_to_them(cli):
    write("saves/love/ours/slot", "the player's")
    game('setIdentity("ours")')
    edit("conf.lua", "\nend", " setIdentity = love.filesystem.setIdentity end")
    frames(cli, GAME % "")
    assert Path("saves/love/ours/slot").exists()


@pytest.mark.parametrize(
    "code, said",
    [
        ("function love.errorhandler() end function love.draw() missing() end", "main.lua:3"),
        ("function love.update() love.event.quit() end", "the game quit at tick 2"),
    ],
)
def test_an_error_is_reported_at_once(cli, code, said):
    game(code)
    write("suite.txtpb", f'cases {{ name: "case" {GAME % ""} frames {{ ticks: 2 }} }}')
    assert said in cli("approve", code=2)


def test_a_game_may_have_a_global_named_debug(cli):
    game("debug = 0\nfunction love.draw() g.clear(1, 0, 0) end")
    write("suite.txtpb", f'cases {{ name: "c" {GAME % ""} }}')
    assert "1 golden written" in cli("approve")


def test_it_does_nothing_without_frameproof():
    game("""function love.draw()
      frameproof.layer("hud", print, frameproof.variable("a", "own"), frameproof.camera(1, 2))
      print(love.filesystem.getIdentity(), love.timer.getTime() > 0)
      os.exit(0)
    end""")
    said = subprocess.check_output(["love", "."], text=True, timeout=60)
    assert said.split() == ["own", "1", "2", "ours", "true"]


def test_init_puts_a_game_under_test_with_one_line(cli):
    game = """local x = 0
    function love.update() x = x + (love.keyboard.isDown("right") and %d or 0) end
    function love.draw() love.graphics.rectangle("fill", x, 9, 5, 5) end"""
    line = 'require("frameproof").start()\n'
    write("game/main.lua", line + game % 1)
    cli("init", "--engine", "love", "game")
    assert len(cli.json("approve", "game")["written"]) == 3
    cli("check")
    write("game/main.lua", line + game % 2)
    assert cli.json("check", code=1)["totals"]["changed"] == 3
